// Lights a point of anything solid: sun, shade, fire, water and haze.
#define_import_path falcon::shading
#import bevy_pbr::{mesh_view_bindings::{view, lights, globals}, shadows}
#import falcon::light::{day, escapes, hazed, IN_EDITOR, NO_TOMB, TOMB_DARK}
#import falcon::{patterns, shelter, water}

// As `shapes::Surface`, after `Plain`.
const SAND: i32 = 1;
const STONE: i32 = 2;
const MASONRY: i32 = 3;
const CARVED: i32 = 4;
const PAINTED: i32 = 5;
const FRIEZE: i32 = 6;
const WOOD: i32 = 7;
const LEAF: i32 = 8;
const METAL: i32 = 9;
const CLOTH: i32 = 10;
const SKIN: i32 = 11;
const HAIR: i32 = 12;
const STITCHED: i32 = 13;
const STRIPED: i32 = 14;
const WOUND: i32 = 15;
const LOZENGED: i32 = 16;
const SCALED: i32 = 17;
const SHINING: i32 = 18;
const GLOWING: i32 = 19;
const MURAL: i32 = 20;
const GILDED: i32 = 21;
const ASHLAR: i32 = 22;
const HEWN: i32 = 23;
const ABYSS: i32 = 24;
const PAVED: i32 = 25;
const STARRED: i32 = 26;
const LIP: i32 = 27;
const SECTION: i32 = 28;
const ROCK: i32 = 29;
const SCREE: i32 = 30;
const BLOCK: i32 = 31;

const PIT_COLOUR: vec3<f32> = vec3(0.006, 0.007, 0.02);

// As in `skyline.rs`: the mean height close by, the mean height farther round, a pit's brim, and the water's surface.
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var skyline: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var skyline_sampler: sampler;

// From 0 to 1: how far a place is into a corner, among walls, and down a pit.
fn enclosure(at: vec3<f32>, form: vec3<f32>) -> vec3<f32> {
    let on_map = (at.xz + 0.6 * form.xz) / day.level_size;
    let above = max(textureSampleLevel(skyline, skyline_sampler, on_map + 0.5, 0.0).rgb - at.y, vec3(0.0));
    let is_mapped = smoothstep(0.5, 0.46, max(abs(on_map.x), abs(on_map.y))) * f32(textureDimensions(skyline).x > 1u);
    return (1.0 - exp(-above * vec3(1.3, 0.6, 2.2))) * is_mapped;
}

struct Point {
    at: vec3<f32>,
    // The way that it faces, without its pattern and with it.
    form: vec3<f32>,
    normal: vec3<f32>,
    colour: vec3<f32>,
    surface: i32,
    // The metres that a pixel covers.
    pixel: f32,
    on_screen: vec2<f32>,
    // The share of the sun that its own relief lets by.
    sunned: f32,
}

// The surface of the pond or river over a place, or far below it if there is none.
fn flood_over(at: vec3<f32>) -> f32 {
    let size = vec2<f32>(textureDimensions(skyline));
    let on_map = at.xz / day.level_size + 0.5;
    let is_mapped = size.x > 1.0 && all(abs(on_map - 0.5) < vec2(0.5));
    return select(-1e4, textureLoad(skyline, vec2<i32>(saturate(on_map) * 0.9999 * size), 0).a, is_mapped);
}

fn shaded(point: Point) -> vec3<f32> {
    return shaded_under(point, flood_over(point.at));
}

fn shaded_under(point: Point, flood: f32) -> vec3<f32> {
    let at = point.at;
    let form = point.form;
    let normal = point.normal;
    let surface = point.surface;
    let pixel = point.pixel;
    let to_eye = normalize(view.world_position - at);
    var colour = point.colour;
    // A step towards the eye is a step into open air, even from a crack.
    let dark = shelter::darkness(at + 0.15 * vec3(form.x, 0.0, form.z) + 0.25 * to_eye);
    // Beyond the reach of shadows, a roof still keeps the sun out.
    var unshadowed = 1.0 - dark;
    if lights.n_directional_lights > 0u && (lights.directional_lights[0].flags & 1u) != 0u {
        let depth = (view.view_from_world * vec4(at, 1.0)).z;
        let sun = &lights.directional_lights[0];
        let reach = (*sun).cascades[max((*sun).num_cascades, 1u) - 1u].far_bound;
        let shadow = shadows::fetch_directional_shadow(0u, vec4(at, 1.0), form, depth, point.on_screen);
        unshadowed = mix(shadow, unshadowed, smoothstep(reach * 0.8, reach, -depth));
    }
    let in_tomb = day.court.showing != NO_TOMB;
    if in_tomb {
        unshadowed *= escapes(at + 0.05 * form, day.to_sun) * smoothstep(0.6, 0.3, dark);
    }
    let is_figure = surface >= CLOTH && surface <= GLOWING;
    let facing = dot(normal, day.to_sun);
    // A quick step into the light, then a slow rise, so that even a low sun lights level ground.
    var sun = 0.4 * smoothstep(0.0, select(0.12, 0.3, surface == SAND), min(facing, dot(form, day.to_sun) + 0.05));
    sun += 0.8 * (1.0 - exp(-1.05 * max(facing, 0.0) / clamp(day.to_sun.y, 0.25, 0.7)));
    if surface == LEAF {
        sun = max(sun, 0.55 * abs(facing) + 0.15);
    }
    sun *= unshadowed * point.sunned;
    sun = mix(sun, 0.95 * smoothstep(0.4, 0.46, sun), day.banded);

    // Shade is lit by the violet sky from above, and by warm sand from below and from opposite the sun.
    // The sky is taken to be brighter to one side, so that forms still turn in the shade.
    // Far ground is drawn coarsely, and so lies lower at a crest than the map has it.
    var raised = 0.014 * distance(at, view.world_position) * f32(surface == SAND);
    // The map has a pond as a pit. That deepens its colour from the bank, but must hide neither a swimmer nor the bed from him.
    if is_figure || view.world_position.y < day.flood {
        raised += max(flood - at.y, 0.0);
    }
    let enclosed = enclosure(at + vec3(0.0, raised, 0.0), form);
    let sideways = normalize(day.to_sun.zx * vec2(1.0, -1.0) + 0.5 * day.to_sun.xz);
    let bounce = saturate(0.5 - 0.5 * normal.y) * (0.7 - 0.55 * dot(normal.xz, day.to_sun.xz));
    var shade = day.shade.rgb * (0.72 + 0.36 * normal.y + 0.22 * dot(normal.xz, sideways)) + vec3(0.3, 0.2, 0.08) * bounce;
    // Ripples keep a little of their shape without the sun.
    shade *= 1.0 + 0.9 * dot(normal - form, day.to_sun) * f32(surface == SAND);
    // Pale stone would turn lilac under the light that turns sand violet.
    shade *= mix(vec3(1.0), vec3(1.2, 1.22, 0.76), smoothstep(0.3, 0.7, colour.b / colour.r) * f32(!is_figure));
    shade *= (1.0 - enclosed.x * vec3(0.46, 0.48, 0.4)) * (1.0 - enclosed.y * vec3(0.36, 0.35, 0.2));
    var gloom = shelter::GLOOM * (0.85 + 0.25 * normal.y + 0.25 * dot(normal.xz, sideways));
    gloom *= select(vec3(1.0), vec3(0.6, 0.68, 0.72), in_tomb);
    if is_figure {
        // He can always be seen.
        gloom = select(vec3(0.13, 0.15, 0.27), vec3(0.24, 0.24, 0.36), in_tomb) * (0.6 + 0.5 * dot(normal, to_eye) + 0.25 * normal.y);
        shade = mix(shade, vec3(0.86, 0.74, 0.66), 0.6) * mix(0.8 + 0.3 * dot(normal, to_eye), 0.78, day.banded);
    }
    // By ratios, so that the dark comes on evenly to the eye.
    shade = gloom * pow(max(shade, vec3(1e-3)) / gloom, vec3(1.0 - dark));
    let crossing = water::crossed_under(at, view.world_position, flood);
    if crossing.y > 0.0 {
        let net = water::caustics(at.xz + (day.to_sun.xz * 0.5 + form.xz) * crossing.y, globals.time) * exp(-0.3 * crossing.y) * smoothstep(0.0, 0.25, crossing.y) * patterns::fade(0.3, pixel);
        colour *= 1.0 + net * (0.25 + 0.5 * unshadowed);
    }
    var lit = colour * (mix(shade, day.sunlight.rgb, min(sun, 1.0)) + day.sunlight.rgb * max(sun - 0.9, 0.0) * 0.55);
    lit *= 1.0 - enclosed.x * min(sun, 1.0) * vec3(0.14, 0.19, 0.2) * f32(!is_figure);

    let gleam = saturate(dot(normal, normalize(to_eye + day.to_sun)));
    let rim = pow(1.0 - saturate(dot(form, to_eye)), 4.0);
    if surface == METAL {
        // It mirrors the bright horizon, and the darker ground below that.
        let mirrored = reflect(-to_eye, normal).y;
        lit = lit * (0.62 + 0.4 * smoothstep(-0.35, 0.15, mirrored)) + colour * (0.1 + 0.4 * rim) * (1.0 - 0.7 * dark);
        lit += sqrt(colour) * pow(gleam, 40.0) * 0.6 * unshadowed;
    } else if surface == SAND {
        lit += day.sunlight.rgb * vec3(0.2, 0.17, 0.11) * pow(gleam, 10.0) * rim * sun;
    } else if is_figure {
        let edge = mix(smoothstep(0.12, 0.5, rim), smoothstep(0.2, 0.26, rim), day.banded);
        lit += day.horizon.rgb * sqrt(colour) * edge * (0.08 - 0.03 * dark + 0.34 * saturate(facing + 0.4) * unshadowed);
        // A soft sheen keeps the form of dark skin.
        lit += day.sunlight.rgb * f32(surface == SKIN) * pow(gleam, 9.0) * 0.035 * unshadowed * (1.0 - day.banded);
        // A broken band of light across the curls.
        lit += colour * f32(surface == HAIR) * smoothstep(0.86, 0.97, gleam) * 0.55 * unshadowed;
    }
    lit = mix(lit, PIT_COLOUR, enclosed.z);
    // The sun outshines a fire.
    lit += colour * shelter::firelight(at, mix(normal, form, 0.85 * day.banded), point.on_screen) * mix(0.2 - 0.12 * min(sun, 1.0), 1.0, max(dark, enclosed.z));
    if day.court.showing == IN_EDITOR {
        // An even lamp, by which the whole tomb can be read.
        lit = colour * vec3(1.0, 0.93, 0.86) * (0.62 + 0.2 * normal.y + 0.14 * normal.z - 0.08 * normal.x + 0.12 * dot(normal, to_eye));
    } else if surface == SECTION {
        lit = colour * mix(vec3(1.5, 1.15, 0.9), vec3(0.13, 0.16, 0.27), dark);
    } else if surface == GILDED {
        lit += colour * colour * vec3(0.12, 0.1, 0.1);
    } else if surface == LIP {
        lit += colour * vec3(0.09, 0.09, 0.12) * (0.7 + 0.3 * form.y + 0.25 * form.x) * dark;
    }
    if in_tomb && day.court.showing != IN_EDITOR {
        lit += colour * shelter::SHAFT * shelter::in_shaft(at) * (0.5 + 0.3 * normal.y + 0.2 * dot(normal, to_eye));
        lit += shelter::shaft_dust(at);
    }
    if in_tomb && surface == METAL {
        // Gold catches the light of any fire.
        lit += sqrt(colour) * colour * (shelter::firelight(at, reflect(-to_eye, normal), point.on_screen) * 1.3 + vec3(0.06, 0.02, 0.0)) * dark;
    }
    lit = select(max(lit, colour * 0.6 * f32(surface == SHINING)), colour, surface == GLOWING);
    // Water hides a figure less than it hides stone.
    lit = water::drowned(lit, crossing * select(1.0, 0.4, is_figure), 1.0 - dark);
    // Highlights roll off instead of clipping.
    lit = min(lit, vec3(0.8)) + 0.2 * (1.0 - exp(-max(lit - 0.8, vec3(0.0)) / 0.2));
    if in_tomb {
        let far = smoothstep(0.55, 1.0, distance(at, view.world_position) / shelter::SIGHT);
        return mix(mix(hazed(lit, at, view.world_position), lit, max(dark, f32(day.court.showing == IN_EDITOR))), TOMB_DARK, far * dark * dark);
    }
    return mix(hazed(lit, at, view.world_position), lit, max(0.7 * enclosed.z, 0.9 * dark));
}
