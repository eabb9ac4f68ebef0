// Shades everything solid. A vertex says which surface it has, so the whole level is one material.
#import bevy_pbr::{forward_io::VertexOutput, mesh_functions}
#import falcon::light::{day, hash}
#import falcon::{hides, patterns, rock, shading, tomb}
#import falcon::shading::{MURAL, GILDED, ASHLAR, HEWN, ABYSS, PAVED, STARRED, LIP, SECTION, ROCK, SCREE, BLOCK}
#import falcon::shading::{SAND, STONE, MASONRY, CARVED, PAINTED, FRIEZE, WOOD, CLOTH, HAIR, STITCHED, STRIPED, WOUND, LOZENGED, SCALED}

const SAND_COLOUR = vec3(0.768, 0.515, 0.238);
const GOLD = vec3(0.85, 0.52, 0.09);
const THREAD = vec3(0.75, 0.66, 0.48);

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
    let foot = mesh_functions::get_world_from_local(in.instance_index)[3].xyz;
    let seed = floor(hash(floor(foot.xz * 4.0)) * 64.0);
    let on_face = select(in.uv, at.xz, surface == SAND);
    let pixel = max(length(dpdx(on_face)), length(dpdy(on_face)));

    let world_pixel = sqrt(length(dpdx(at)) * length(dpdy(at)));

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
        case WOUND: { pattern = hides::wound(on_face, pixel); }
        case LOZENGED: { pattern = hides::lozenged(on_face, in.uv_b.y, pixel); }
        case SCALED: { colour = hides::scaled(on_face, in.uv_b.y, colour, pixel); }
        case MURAL, GILDED: { pattern = tomb::mural(on_face, in.uv_b.y, colour, pixel); }
        case ASHLAR: { pattern = tomb::ashlar(on_face, in.uv_b.y, at.y - on_face.y, colour, pixel); }
        case HEWN, ABYSS: { pattern = tomb::hewn(select(vec2(on_face.x, at.y), on_face, abs(form.y) > 0.8), colour, pixel); }
        case PAVED: { pattern = tomb::paved(on_face, in.uv_b.y, colour, pixel); }
        case STARRED: { pattern = tomb::starred(on_face, in.uv_b.y, colour, pixel); }
        case LIP: { pattern = patterns::stone(on_face, pixel); pattern.tint *= colour; }
        case SECTION: { pattern = tomb::section(on_face, colour, pixel); }
        case ROCK: { pattern = rock::bedded(at, form, colour, SAND_COLOUR, world_pixel); }
        case SCREE: { pattern = rock::scree(at, on_face.x, colour, world_pixel); }
        case BLOCK: { pattern = rock::block(at, form, on_face, in.uv_b.y, colour, SAND_COLOUR, world_pixel); }
        default: {}
    }
    // The patterns of tombs and rock bring their own colours.
    colour = select(colour, vec3(1.0), surface >= MURAL) * pattern.tint;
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

    var lit = shading::shaded(shading::Point(at, form, normal, colour, surface, pixel, in.position.xy, 1.0));
    if surface == ABYSS {
        // It falls through a dull red into black.
        let depth = select(-on_face.y, 7.0, form.y > 0.8);
        lit = mix(lit, colour * colour * vec3(0.4, 0.07, 0.08) * exp(-1.1 * depth), smoothstep(-0.1, 0.5, depth));
    }
    return vec4(lit, 1.0);
}
