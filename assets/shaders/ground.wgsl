// The ground: its brinks, its ripples, each kind of cover, the sand that blows over it, and mirages.
#import bevy_pbr::mesh_view_bindings::{view, globals}
#import falcon::light::{day, hash, haze_colour, noise}
#import falcon::{patterns::{fade, mottle}, patterns, shading}

// As `level::Ripples`.
const SOFT = 0u;
const MIXED = 1u;
const FINE = 2u;
const TAU = 6.2832;

// As `terrain::Corner`, packed in `ground.rs`.
struct Corner {
    @location(0) at: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) hard: vec2<f32>,
    @location(3) loose: vec2<f32>,
    @location(4) lie: vec4<f32>,
    @location(5) soil: vec4<f32>,
}

struct Ground {
    @builtin(position) position: vec4<f32>,
    @location(0) at: vec3<f32>,
    @location(1) slope: vec2<f32>,
    // How much it is of dirt, rock, snow (or below zero, grass) and gravel.
    @location(2) covers: vec4<f32>,
    // The fall of the lee as east and south, the fold, and the depth of water.
    @location(3) lie: vec4<f32>,
    // Its colour, and how deeply it is rippled.
    @location(4) soil: vec4<f32>,
}

@vertex
fn vertex(in: Corner) -> Ground {
    return Ground(view.clip_from_world * vec4(in.at, 1.0), in.at, -in.normal.xz / in.normal.y, vec4(in.hard, in.loose), in.lie, in.soil);
}

fn upward(slope: vec2<f32>) -> vec3<f32> {
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}

fn dial(cell: vec2<f32>) -> vec2<f32> {
    let angle = TAU * hash(cell);
    return vec2(cos(angle), sin(angle));
}

// The slope of crests `apart` metres apart. Each patch has its own phase, so where patches
// disagree a crest forks or ends.
fn forking(wind: vec2<f32>, apart: f32, pixel: f32) -> f32 {
    let seen = 1.0 - smoothstep(0.05 * apart, 0.3 * apart, pixel);
    if seen <= 0.0 {
        return 0.0;
    }
    let place = vec2(wind.x + 0.31 * wind.y, wind.y) / (apart * vec2(4.6, 5.5));
    let cell = floor(place);
    let t = smoothstep(vec2(0.0), vec2(1.0), place - cell);
    let own = mix(mix(dial(cell), dial(cell + vec2(1.0, 0.0)), t.x), mix(dial(cell + vec2(0.0, 1.0)), dial(cell + 1.0), t.x), t.y);
    let phase = TAU * wind.x / apart + atan2(own.y, own.x + 1e-5);
    // A long back and a short, steep lee.
    return (sin(phase) + 0.38 * cos(2.0 * phase)) * smoothstep(0.0, 0.45, length(own)) * seen;
}

// The slope that ripples add, downwind. `swept` is from 0 on a dune to 1 on the flats.
fn ripples(at: vec2<f32>, wind: vec2<f32>, pixel: f32, pixel_downwind: f32, swept: f32) -> f32 {
    if day.ripples == SOFT {
        return 0.075 * patterns::ripples(at, pixel);
    }
    if day.ripples == FINE {
        return 0.1 * forking(wind, 0.17, pixel_downwind) + 0.02 * forking(wind, 1.3, pixel_downwind);
    }
    if day.ripples == MIXED {
        let look = noise(wind * vec2(0.045, 0.07) + 3.0) - 0.35 * swept;
        let waves = smoothstep(0.3, 0.6, look);
        let bare = smoothstep(0.12, 0.42, noise(wind * vec2(0.06, 0.11) + 17.0));
        let near = 0.095 * (1.0 - 0.75 * waves) * forking(wind, 0.19, pixel_downwind) + 0.08 * waves * forking(wind, 0.55, pixel_downwind);
        return near * (0.15 + 0.85 * bare) + 0.018 * forking(wind, 2.6, pixel_downwind);
    }
    return 0.0;
}

// How far a place is from the edge of its plate of dried mud, and that plate's own number.
fn plates(at: vec2<f32>) -> vec2<f32> {
    var nearest = vec3(8.0, 8.0, 0.0);
    for (var index = 0; index < 9; index++) {
        let cell = floor(at) + vec2(f32(index % 3), f32(index / 3)) - 1.0;
        let own = hash(cell);
        let far = distance(at, cell + 0.1 + 0.8 * vec2(own, fract(own * 57.0)));
        nearest = select(vec3(nearest.x, min(nearest.y, far), nearest.z), vec3(far, nearest.x, own), far < nearest.x);
    }
    return vec2(nearest.y - nearest.x, nearest.z);
}

// Stones strewn one to a cell, on a share of the cells: how they tint the ground.
fn pebbles(at: vec2<f32>, cell_size: f32, share: f32, pixel: f32) -> vec3<f32> {
    let cell = floor(at / cell_size);
    let own = hash(cell);
    let radius = 0.09 + 0.13 * fract(own * 131.0);
    let off = (fract(at / cell_size) - 0.3 - 0.4 * fract(own * vec2(917.0, 373.0))) / radius;
    let soft = 0.1 + pixel / (cell_size * radius);
    let seen = step(own, share) * fade(cell_size * 0.7, pixel);
    // No stone is round.
    let chipped = length(off) + 0.3 * (noise(off * 1.3 + 40.0 * own) - 0.3);
    let stone = smoothstep(1.0 + soft, 1.0 - soft, chipped) * seen;
    let shadow = smoothstep(0.9 + soft, 0.7 - soft, length(off + 0.7 * day.to_sun.xz)) * seen;
    // Flint and chalk, greyer than the sand, since a stone of its colour reads as a hole in it.
    let rock = select(vec3(0.4, 0.42, 0.6), vec3(1.08, 1.3, 1.9), fract(own * 71.0) > 0.5) * (0.85 + 0.25 * fract(own * 29.0));
    let face = rock * (1.0 + 0.35 * dot(off, day.to_sun.xz));
    return mix(mix(vec3(1.0), vec3(0.5, 0.46, 0.72), shadow), face, stone);
}

// From 0 to 1: snakes of sand that the wind drives over the ground.
fn blown(wind: vec2<f32>, pixel: f32) -> f32 {
    let gone = wind.x - globals.time * (2.0 + 6.0 * day.gale);
    let gusts = smoothstep(0.62 - 0.5 * day.gale, 0.95 - 0.4 * day.gale, noise(vec2(gone * 0.035, wind.y * 0.11)));
    let weave = wind.y + 0.9 * noise(vec2((wind.x + gone) * 0.14, wind.y * 0.3));
    let snakes = 0.65 * noise(vec2(gone * 0.22, weave * 2.1)) + 0.35 * noise(vec2(gone * 0.7, weave * 6.5));
    return gusts * mix(0.25, smoothstep(0.45, 0.85, snakes), fade(1.2, pixel));
}

// From 0 to 1: where far, flat ground is hidden by a pool of sky.
fn mirage(at: vec3<f32>, form: vec3<f32>) -> f32 {
    let ray = at - view.world_position;
    let far = length(ray);
    let low = smoothstep(0.075, 0.03, abs(ray.y) / far) * smoothstep(55.0, 130.0, far) * smoothstep(0.985, 0.998, form.y);
    let way = ray.xz / far;
    let waver = noise(way * 60.0 + vec2(globals.time * 1.7, ray.y / far * 900.0));
    let pools = noise(way * 9.0 + vec2(0.0, ray.y / far * 260.0)) + 0.22 * waver;
    return low * smoothstep(0.0, 0.2, pools + day.mirage - 1.0);
}

@fragment
fn fragment(in: Ground) -> @location(0) vec4<f32> {
    let at = in.at;
    let pixel = max(length(dpdx(at.xz)), length(dpdy(at.xz)));
    let wind = vec2(dot(at.xz, day.downwind), dot(at.xz, day.downwind.yx * vec2(1.0, -1.0)));
    let pixel_downwind = fwidth(wind.x);
    let rounded = day.brink + fwidth(in.lie.z);
    let lee = smoothstep(-rounded, rounded, in.lie.z);
    let slope = in.slope - in.lie.xy * lee;
    let form = upward(slope);
    let to_eye = normalize(view.world_position - at);

    var colour = in.soil.rgb * patterns::sand(at.xz, pixel).tint;
    // Slip faces are smooth, but for the streaks of sand that has run down them.
    let steep = smoothstep(0.95, 0.87, form.y);
    let wet = smoothstep(-0.1, -0.02, in.lie.w);
    let rippled = ripples(at.xz, wind, pixel, pixel_downwind, saturate(in.covers.w * 5.0)) * in.soil.a * (1.0 - steep);
    var relief = day.downwind * rippled;
    colour *= 1.0 + vec3(0.45, 0.55, 0.5) * rippled;
    let streaks = mottle(wind * vec2(0.1, 1.0), 1.1, pixel) + 0.5 * mottle(wind * vec2(0.06, 1.0), 0.3, pixel);
    colour *= 1.0 + steep * vec3(0.03, 0.04, 0.04) * streaks;

    // Hard ground comes through sand in patches, not by degrees.
    let ragged = 0.22 * mottle(at.xz, 0.9, pixel) + 0.1 * mottle(at.xz, 0.23, pixel);
    let hard = smoothstep(vec2(0.35), vec2(0.6), in.covers.xy + ragged);
    if hard.x > 0.0 {
        let plate = plates(at.xz * 2.1 + 0.3 * mottle(at.xz, 0.3, pixel));
        let crack = smoothstep(0.07 + 2.0 * pixel, 0.0, plate.x) * fade(0.3, pixel) * smoothstep(0.2, 0.55, noise(at.xz * 0.3));
        colour *= 1.0 + hard.x * (0.14 * (plate.y - 0.5) * fade(0.6, pixel) + 0.1 * mottle(at.xz, 2.7, pixel) - 0.5 * crack);
    }
    if hard.y > 0.0 {
        let bed = 2.2 * at.y + 5.0 * noise(at.xz * 0.11) + 0.9 * noise(at.xz * 0.5) + 0.15 * noise(at.xz * 2.3);
        let band = (hash(vec2(floor(bed * 2.0), 3.0)) - 0.5) * fade(2.5, pixel);
        let ledge = smoothstep(0.1 + pixel, 0.0, fract(bed * 2.0)) * fade(0.35, pixel);
        colour *= 1.0 + hard.y * (vec3(0.26, 0.46, 0.62) * band + 0.05 * mottle(at.xz, 0.04, pixel) - 0.3 * ledge);
    }
    if in.covers.z > 0.0 {
        relief += in.covers.z * day.downwind * (0.06 * mottle(wind * vec2(1.0, 0.35), 0.7, pixel) + 0.04 * mottle(at.xz, 0.05, pixel));
    }
    if in.covers.z < 0.0 {
        let tufts = 0.25 * mottle(at.xz, 0.9, pixel) + 0.42 * mottle(at.xz, 0.24, 0.4 * pixel) + 0.25 * mottle(at.xz, 0.06, 0.6 * pixel);
        let grass = mix(vec3(0.11, 0.16, 0.055), vec3(0.34, 0.32, 0.1), saturate(0.5 + 0.4 * mottle(at.xz + 9.0, 1.3, pixel) - tufts));
        colour = mix(colour, grass, 0.9 * smoothstep(0.36, 0.6 + pixel, tufts - in.covers.z) * smoothstep(0.0, -0.15, in.covers.z));
    }
    if in.covers.w > 0.02 {
        let strewn = in.covers.w * in.covers.w;
        colour *= pebbles(at.xz, 0.09, 0.55 * strewn, pixel) * pebbles(at.xz + 7.3, 0.37, 0.3 * strewn, pixel);
        colour *= 1.0 + in.covers.w * (0.12 * mottle(at.xz, 0.03, pixel) + 0.09 * mottle(wind * vec2(0.4, 1.0), 1.7, pixel));
    }
    // Here and there a grain catches the sun.
    let glint = step(0.9965, hash(floor(at.xz * 70.0) + floor(to_eye.xz * 14.0))) * fade(0.05, pixel);
    colour *= 1.0 + glint * (0.35 * in.soil.a + saturate(in.covers.z));
    colour *= 1.0 - wet * vec3(0.2, 0.22, 0.2);
    if day.gale > 0.0 {
        let veil = blown(wind, pixel) * (1.0 - steep) * smoothstep(-0.1, -0.5, in.lie.w);
        colour = mix(colour, day.dust.rgb, veil * (0.4 + 0.3 * day.gale));
        relief *= 1.0 - 0.8 * veil;
    }

    let point = shading::Point(at, form, upward(slope + relief), colour, shading::SAND, pixel, in.position.xy, 1.0);
    var lit = shading::shaded_under(point, at.y + in.lie.w);
    if day.mirage > 0.0 {
        lit = mix(lit, mix(haze_colour(-to_eye), day.zenith.rgb, 0.3) * 1.06, 0.85 * mirage(at, form));
    }
    return vec4(lit, 1.0);
}
