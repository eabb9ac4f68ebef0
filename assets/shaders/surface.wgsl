// Shades everything solid. A vertex says which surface it has, so the whole level is one material.
#import bevy_pbr::{forward_io::VertexOutput, mesh_functions, mesh_view_bindings::{view, lights, globals}, shadows}
#import falcon::light::{day, hash, hazed}
#import falcon::{patterns, shelter, water}

// As `shapes::Surface`, after `Plain`.
const SAND = 1;
const STONE = 2;
const MASONRY = 3;
const CARVED = 4;
const PAINTED = 5;
const FRIEZE = 6;
const WOOD = 7;
const LEAF = 8;
const METAL = 9;
const CLOTH = 10;
const SKIN = 11;
const HAIR = 12;
const STITCHED = 13;
const STRIPED = 14;

const SAND_COLOUR = vec3(0.768, 0.515, 0.238);
const GOLD = vec3(0.85, 0.52, 0.09);
const THREAD = vec3(0.75, 0.66, 0.48);
const PIT_COLOUR = vec3(0.006, 0.007, 0.02);

// As in `skyline.rs`: the mean height close by, the mean height farther round, and a pit's brim.
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var skyline: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var skyline_sampler: sampler;

// From 0 to 1: how far a place is into a corner, among walls, and down a pit.
fn enclosure(at: vec3<f32>, form: vec3<f32>) -> vec3<f32> {
    let on_map = (at.xz + 0.6 * form.xz) / day.level_size;
    let above = max(textureSampleLevel(skyline, skyline_sampler, on_map + 0.5, 0.0).rgb - at.y, vec3(0.0));
    let is_mapped = smoothstep(0.5, 0.46, max(abs(on_map.x), abs(on_map.y))) * f32(textureDimensions(skyline).x > 1u);
    return (1.0 - exp(-above * vec3(1.3, 0.6, 2.2))) * is_mapped;
}

fn bumped(normal: vec3<f32>, at: vec3<f32>, relief: f32) -> vec3<f32> {
    let across = cross(dpdy(at), normal);
    let down = cross(normal, dpdx(at));
    let area = dot(dpdx(at), across);
    let slope = (dpdx(relief) * across + dpdy(relief) * down) * sign(area) / max(abs(area), 1e-12);
    return normalize(normal - slope / max(length(slope), 1.0));
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let at = in.world_position.xyz;
    let surface = i32(round(in.uv_b.x));
    let form = normalize(in.world_normal);
    let to_eye = normalize(view.world_position - at);
    let foot = mesh_functions::get_world_from_local(in.instance_index)[3].xyz;
    let seed = floor(hash(floor(foot.xz * 4.0)) * 64.0);
    let on_face = select(in.uv, at.xz, surface == SAND);
    let pixel = max(length(dpdx(on_face)), length(dpdy(on_face)));

    var colour = in.color.rgb;
    var pattern = patterns::Pattern(vec3(1.0), 0.0);
    switch surface {
        case SAND: { pattern = patterns::sand(on_face, pixel); }
        case STONE: { pattern = patterns::stone(on_face + 40.0 * colour.r, pixel); }
        case MASONRY: { pattern = patterns::masonry(on_face + vec2(0.0, foot.y), seed, pixel); }
        case CARVED: {
            // Nobody writes on a floor. Each item has its own text.
            let text = seed + floor(in.uv_b.y * 9.0 + 0.37);
            pattern = patterns::carved(on_face, in.uv_b.y * f32(abs(form.y) < 0.8), text, pixel);
        }
        case PAINTED: { colour = patterns::painted(on_face, colour, pixel); }
        case FRIEZE: { colour = patterns::frieze(on_face, colour, pixel); }
        case WOOD: { pattern = patterns::wood(on_face + 40.0 * colour.r, pixel); }
        case CLOTH: { colour *= patterns::cloth(on_face, pixel); }
        case HAIR: { colour *= 1.0 + 0.13 * patterns::mottle(on_face * vec2(1.0, 0.12), 0.005, pixel); }
        case STITCHED: { colour = mix(colour * patterns::cloth(on_face, pixel), THREAD, 0.7 * patterns::stitches(on_face, pixel)); }
        case STRIPED: { colour = mix(colour, GOLD, smoothstep(-0.1 - 90.0 * pixel, 0.1 + 90.0 * pixel, sin(on_face.y * 150.0))); }
        default: {}
    }
    colour *= pattern.tint;
    var normal = bumped(form, at, pattern.relief);

    if surface == SAND {
        // Slip faces are smooth.
        let slope = patterns::ripples(on_face, pixel) * smoothstep(0.86, 0.96, form.y);
        normal = normalize(form - vec3(day.downwind.x, 0.0, day.downwind.y) * slope * 0.075);
        colour *= 1.0 + vec3(0.035, 0.04, 0.035) * slope;
    } else if surface >= STONE && surface <= CARVED {
        // Sand gathers on ledges, and stone is darker where it meets the ground.
        let drift = patterns::mottle(at.xz, 1.3, pixel) + 0.4 * patterns::mottle(at.xz, 0.21, pixel);
        colour = mix(colour, SAND_COLOUR, 0.3 * smoothstep(0.8, 1.0, form.y) * smoothstep(-0.3, 0.9, drift));
        let low = exp(-max(at.y - foot.y, 0.0) * 1.7) * (1.0 - abs(form.y));
        colour *= 1.0 - low * vec3(0.2, 0.26, 0.26);
    }

    // A step towards the eye is a step into open air, even from a crack.
    let dark = shelter::darkness(at + 0.15 * vec3(form.x, 0.0, form.z) + 0.25 * to_eye);
    // Beyond the reach of shadows, a roof still keeps the sun out.
    var unshadowed = 1.0 - dark;
    if lights.n_directional_lights > 0u {
        let depth = (view.view_from_world * in.world_position).z;
        let sun = &lights.directional_lights[0];
        let reach = (*sun).cascades[max((*sun).num_cascades, 1u) - 1u].far_bound;
        let shadow = shadows::fetch_directional_shadow(0u, in.world_position, form, depth, in.position.xy);
        unshadowed = mix(shadow, unshadowed, smoothstep(reach * 0.8, reach, -depth));
    }
    let is_figure = surface >= CLOTH;
    let facing = dot(normal, day.to_sun);
    // A quick step into the light, then a slow rise, so that even a low sun lights level ground.
    var sun = 0.4 * smoothstep(0.0, select(0.12, 0.3, surface == SAND), min(facing, dot(form, day.to_sun) + 0.05));
    sun += 0.8 * (1.0 - exp(-1.05 * max(facing, 0.0) / clamp(day.to_sun.y, 0.25, 0.7)));
    if surface == LEAF {
        sun = max(sun, 0.55 * abs(facing) + 0.15);
    }
    sun *= unshadowed;
    sun = mix(sun, 0.95 * smoothstep(0.4, 0.46, sun), day.banded);

    // Shade is lit by the violet sky from above, and by warm sand from below and from opposite the sun.
    // The sky is taken to be brighter to one side, so that forms still turn in the shade.
    let enclosed = enclosure(at, form);
    let sideways = normalize(day.to_sun.zx * vec2(1.0, -1.0) + 0.5 * day.to_sun.xz);
    let bounce = saturate(0.5 - 0.5 * normal.y) * (0.7 - 0.55 * dot(normal.xz, day.to_sun.xz));
    var shade = day.shade.rgb * (0.72 + 0.36 * normal.y + 0.22 * dot(normal.xz, sideways)) + vec3(0.3, 0.2, 0.08) * bounce;
    // Ripples keep a little of their shape without the sun.
    shade *= 1.0 + 0.9 * dot(normal - form, day.to_sun) * f32(surface == SAND);
    // Pale stone would turn lilac under the light that turns sand violet.
    shade *= mix(vec3(1.0), vec3(1.2, 1.22, 0.76), smoothstep(0.3, 0.7, colour.b / colour.r) * f32(!is_figure));
    shade *= (1.0 - enclosed.x * vec3(0.46, 0.48, 0.4)) * (1.0 - enclosed.y * vec3(0.36, 0.35, 0.2));
    var gloom = shelter::GLOOM * (0.85 + 0.25 * normal.y + 0.25 * dot(normal.xz, sideways));
    if is_figure {
        // He can always be seen.
        gloom = vec3(0.13, 0.15, 0.27) * (0.6 + 0.5 * dot(normal, to_eye) + 0.25 * normal.y);
        shade = mix(shade, vec3(0.86, 0.74, 0.66), 0.6) * mix(0.8 + 0.3 * dot(normal, to_eye), 0.78, day.banded);
    }
    // By ratios, so that the dark comes on evenly to the eye.
    shade = gloom * pow(max(shade, vec3(1e-3)) / gloom, vec3(1.0 - dark));
    let crossing = water::crossed(at, view.world_position);
    if crossing.y > 0.0 {
        let net = water::caustics(at.xz + (day.to_sun.xz * 0.5 + form.xz) * crossing.y, globals.time) * exp(-0.3 * crossing.y) * patterns::fade(0.3, pixel);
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
    lit += colour * shelter::firelight(at, mix(normal, form, 0.85 * day.banded), in.position.xy) * mix(0.2 - 0.12 * min(sun, 1.0), 1.0, max(dark, enclosed.z));
    // Water hides a figure less than it hides stone.
    lit = water::drowned(lit, crossing * select(1.0, 0.4, is_figure), 1.0 - dark);
    // Highlights roll off instead of clipping.
    lit = min(lit, vec3(0.8)) + 0.2 * (1.0 - exp(-max(lit - 0.8, vec3(0.0)) / 0.2));
    return vec4(mix(hazed(lit, at, view.world_position), lit, max(0.7 * enclosed.z, 0.9 * dark)), 1.0);
}
