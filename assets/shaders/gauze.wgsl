// What is seen through: cobwebs, which tear and burn, and a stream of falling sand.
#import bevy_pbr::{forward_io::VertexOutput, mesh_functions, mesh_view_bindings::view}
#import falcon::light::{day, hash, noise, hazed}
#import falcon::shelter

// As `Web` in `common`, and then sand.
const SHEET = 0u;
const CORNER = 1u;
const HANGING = 2u;
const DRAPE = 3u;
const SAND = 4u;

const TAU = 6.2831853;
const SILK = vec3(0.78, 0.76, 0.7);
const SAND_COLOUR = vec3(0.85, 0.6, 0.3);
const EMBER = vec3(1.6, 0.6, 0.12);

struct Gauze {
    // Where it was torn and where it was lit, and how many seconds ago; negative if it was not.
    torn: vec4<f32>,
    lit: vec4<f32>,
    size: vec2<f32>,
    seconds: f32,
    form: u32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(1) var<uniform> gauze: Gauze;

// Threads at each whole number of `count`. One narrower than a pixel is fainter, not thinner, and
// those too close to tell apart give way to their mean.
fn threads(count: f32, per_pixel: f32, per_metre: f32) -> f32 {
    let thick = 0.004 * per_metre;
    let wide = max(thick, per_pixel);
    let near = saturate(1.0 - abs(fract(count + 0.5) - 0.5) / wide) * sqrt(thick / wide);
    return mix(near, sqrt(thick * min(wide, 0.4)), smoothstep(0.2, 0.5, per_pixel));
}

// Spokes out from a hub, and finer threads that sag between them.
fn orb(from_hub: vec2<f32>, pixel: f32, seed: f32) -> f32 {
    let out = max(length(from_hub), 0.02);
    let way = from_hub / out;
    let spoke = (atan2(way.y, way.x) / TAU + 0.5) * 19.0 + 0.9 * noise(way * 2.5 + seed);
    let per_metre = 19.0 / TAU / out;
    let between = fract(spoke);
    let ring = sqrt(out * (1.0 + 0.42 * between * (1.0 - between))) * 21.0;
    let is_whole = step(0.24, hash(vec2(floor(spoke) % 19.0, round(ring)) + seed));
    let rings = threads(ring, pixel * 10.5 / sqrt(out), 7.0 / sqrt(out)) * is_whole;
    return max(threads(spoke, pixel * per_metre, 1.4 * per_metre), 0.8 * rings);
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let at = in.world_position.xyz;
    let placed = mesh_functions::get_world_from_local(in.instance_index);
    let local = (at - placed[3].xyz) * mat3x3(placed[0].xyz, placed[1].xyz, placed[2].xyz);
    let seed = floor(hash(floor(placed[3].xz * 4.0)) * 50.0) + round(local.z * 9.0) * f32(gauze.form == HANGING);
    let pixel = max(length(dpdx(at)), length(dpdy(at)));
    let size = gauze.size;
    let down = size.y - local.y;
    var p = local.xy;
    var colour = SILK;

    // A tear draws back from where he went through, and what is left swings.
    let drawn = select(0.0, 1.0 - exp(-7.0 * gauze.torn.w), gauze.torn.w >= 0.0);
    let aside = p.x - gauze.torn.x;
    let swing = drawn * exp(-1.6 * max(gauze.torn.w, 0.0)) * sin(9.0 * gauze.torn.w) * 0.12;
    let gap = drawn * (0.5 + swing) * smoothstep(-0.2, 1.1, down) * (0.65 + 0.7 * noise(vec2(p.y * 5.0, sign(aside) + seed)));
    p.x -= sign(aside) * gap * 0.7 * exp(-1.5 * abs(aside));
    p.x += 0.012 * sin(1.3 * gauze.seconds + 2.0 * p.y + seed) * min(down, 1.0) * select(1.0, 4.0, gauze.form == HANGING);

    let dust = noise(p * vec2(2.6, 1.7) + seed) * noise(p * vec2(9.0, 4.0) - seed);
    var cover = 0.0;
    switch gauze.form {
        case SHEET: {
            let edge = min(size.x / 2.0 - abs(p.x), down);
            cover = orb(p - size * vec2(0.08, 0.58), pixel, seed) + dust * (0.12 + 0.8 * exp(-3.5 * edge));
        }
        case CORNER: {
            let from_corner = vec2(p.x + size.x / 2.0, down);
            let left = 1.0 - dot(pow(max(from_corner / size, vec2(0.0)), vec2(0.8)), vec2(1.0));
            cover = (orb(from_corner, pixel, seed) + (0.2 + dust) * left) * smoothstep(0.0, 0.03, left);
        }
        case HANGING: {
            let strand = p.x * 11.0 + 1.6 * noise(vec2(p.x * 5.0, down * 1.4) + seed);
            let left = size.y * (0.15 + 0.85 * pow(noise(vec2(p.x * 3.3, seed)), 1.6)) - down;
            let tatter = smoothstep(0.0, 0.7, left) * (0.1 + 0.9 * dust);
            let reach = left + 0.3 * size.y * (hash(vec2(round(strand), seed)) - 0.6);
            cover = (threads(strand, pixel * 11.0, 14.0) * smoothstep(0.0, 0.1, reach) + tatter) * smoothstep(0.0, 0.2, size.x / 2.0 - abs(local.x));
        }
        case DRAPE: {
            let from_top = normalize(local.xz + 1e-4) * length(vec3(local.x, down, local.z));
            cover = orb(from_top, pixel, seed) + (0.16 + 0.8 * noise(from_top * 4.0 + seed) * noise(from_top * 11.0)) * smoothstep(0.0, 0.25, local.y);
        }
        default: {
            // Grains fall faster as they go.
            let fallen = sqrt(max(down, 0.0)) * 2.2 - gauze.seconds * 5.0;
            let grains = noise(vec2((local.x + 0.7 * local.z) * 45.0, fallen * 2.0)) + 0.5 * noise(vec2(local.z * 90.0, fallen * 7.0));
            let middle = abs(dot(normalize(in.world_normal), normalize(view.world_position - at)));
            cover = smoothstep(0.15, 1.1, grains * middle * 1.4) * f32(gauze.torn.w < 0.0);
            colour = SAND_COLOUR;
        }
    }
    let shred = threads(p.x * 23.0 + 2.0 * noise(p * 3.0), pixel * 23.0, 20.0) * step(0.55, noise(p * vec2(14.0, 2.0)));
    cover = mix(cover + 0.5 * drawn * exp(-22.0 * abs(abs(aside) - gap)), shred * smoothstep(0.7, 1.0, abs(aside) / max(gap, 1e-4)), f32(abs(aside) < gap) * drawn);
    cover = saturate(cover) * f32(gauze.form != SAND || gauze.torn.w < 0.0);

    // It burns away behind a glowing edge.
    let front = gauze.lit.w * (length(size) + 0.5) / 0.8;
    let unburnt = select(9.0, distance(local, gauze.lit.xyz) + 0.35 * noise(local.xy * 5.0) - front, gauze.lit.w >= 0.0);
    let glow = exp(-14.0 * abs(unburnt)) * saturate(cover * 3.0);
    cover *= smoothstep(0.0, 0.05, unburnt) * 0.85;

    // Silk is lit from both sides.
    let dark = shelter::darkness(at);
    let to_eye = normalize(view.world_position - at);
    let fire = max(shelter::firelight(at, to_eye, in.position.xy), shelter::firelight(at, -to_eye, in.position.xy));
    let gloom = vec3(0.07, 0.085, 0.17);
    let lit = colour * (gloom * pow(day.sunlight.rgb * 0.95 / gloom, vec3(1.0 - dark)) + 1.5 * fire * dark);
    return vec4(min(mix(hazed(lit, at, view.world_position), lit, dark), vec3(1.0)) * cover + EMBER * glow, cover);
}
