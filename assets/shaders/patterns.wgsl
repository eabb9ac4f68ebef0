// What each surface looks like close to. Sizes are in metres, and `pixel` is how many of them one
// pixel covers, so that detail can fade before it shimmers.
#define_import_path falcon::patterns
#import falcon::light::{day, hash, noise}

struct Pattern {
    tint: vec3<f32>,
    // How far the surface stands out.
    relief: f32,
}

fn fade(size: f32, pixel: f32) -> f32 {
    return 1.0 - smoothstep(size * 0.15, size * 0.6, pixel);
}

// From -1 to 1.
fn mottle(at: vec2<f32>, size: f32, pixel: f32) -> f32 {
    return (noise(at / size) * 2.0 - 1.0) * fade(size, pixel);
}

// The slope that ripples add, downwind.
fn ripples(at: vec2<f32>, pixel: f32) -> f32 {
    let wind = vec2(dot(at, day.downwind.xy), dot(at, day.downwind.yx * vec2(1.0, -1.0)));
    let wander = 2.6 * noise(wind * vec2(0.45, 0.5)) + 0.75 * noise(wind * vec2(1.3, 1.7));
    let phase = (wind.x / 0.3 + wander) * 6.2832;
    let patches = smoothstep(0.2, 0.75, noise(wind * vec2(0.16, 0.09) + 3.0));
    return sin(phase + 0.6 * cos(phase)) * (0.2 + 0.8 * patches) * fade(0.28, pixel);
}

fn sand(at: vec2<f32>, pixel: f32) -> Pattern {
    let wind = vec2(dot(at, day.downwind.xy) * 0.3, dot(at, day.downwind.yx * vec2(1.0, -1.0)));
    let drifts = mottle(wind, 7.0, pixel) + 0.4 * mottle(wind, 1.1, pixel);
    return Pattern(1.0 + vec3(0.03, 0.045, 0.07) * drifts + 0.05 * mottle(at, 0.016, pixel), 0.0);
}

fn stone(at: vec2<f32>, pixel: f32) -> Pattern {
    let blotches = mottle(at, 0.9, pixel);
    let beds = mottle(vec2(at.x * 0.07, at.y + 0.06 * blotches), 0.07, pixel);
    let grain = mottle(at, 0.035, pixel);
    let tint = 1.0 + vec3(0.05, 0.065, 0.08) * blotches + 0.04 * beds + 0.03 * grain;
    return Pattern(tint, 0.0012 * beds + 0.0005 * grain + 0.008 * blotches);
}

fn masonry(at: vec2<f32>, seed: f32, pixel: f32) -> Pattern {
    let course = floor(at.y / 0.5);
    let long = 0.95 + 0.6 * hash(vec2(course, 1.0));
    let along = at.x / long + 0.5 * course + 0.3 * hash(vec2(course, seed));
    let own = hash(vec2(floor(along) + seed, course));
    let inside = (0.5 - abs(fract(vec2(along, at.y / 0.5)) - 0.5)) * vec2(long, 0.5);
    // Corners wear round, and some stones more than others.
    let wear = 0.03 + 0.05 * noise(at * 2.3 + seed) * own;
    let edge = wear - length(max(wear - inside, vec2(0.0)));
    let seen = fade(0.22, pixel);
    let joint = (1.0 - smoothstep(0.002, 0.012 + pixel, edge)) * seen;
    var face = stone(at + own * 31.0, pixel);
    face.tint *= 1.0 + vec3(0.17, 0.21, 0.25) * (own - 0.5) * fade(0.9, pixel);
    face.tint *= mix(vec3(1.0), vec3(0.56, 0.5, 0.52), joint * 0.02 / (0.02 + pixel * 0.5));
    face.relief = (face.relief * (1.0 - joint) + 0.012 * smoothstep(0.0, 0.032, edge)) * fade(0.08, pixel);
    return face;
}

// As in `writing/atlas.rs`: columns of text for a wall, or every sign for a panel.
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var signs: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(6) var signs_sampler: sampler;

// How many of its pixels a place in `signs` is from an edge, and how much of it is covered.
fn sign_at(place: vec2<f32>, level: f32) -> vec2<f32> {
    let read = textureSampleLevel(signs, signs_sampler, place / vec2<f32>(textureDimensions(signs)), level);
    return vec2((read.r - 0.5) * 16.0, read.g);
}

// Ruled columns of text, as many as fit the face.
fn carved(at: vec2<f32>, half_face: f32, seed: f32, pixel: f32) -> Pattern {
    var face = stone(at, pixel);
    let columns = floor((2.0 * half_face - 0.1) / 0.3);
    if columns < 1.0 {
        return face;
    }
    let size = (2.0 * half_face - 0.14) / columns;
    let across = (at.x + half_face - 0.07) / size;
    let own = hash(vec2(floor(across), seed));
    let place = vec2((floor(across) + seed) % 8.0 + fract(across), floor(own * 32.0) - at.y / size) * 64.0;
    let blur = pixel / size * 64.0;
    let read = sign_at(place, log2(max(blur, 1.0)));
    let sign = mix(smoothstep(0.5 + 0.6 * blur, -0.5 - 0.6 * blur, read.x), read.y, smoothstep(0.8, 1.6, blur));
    let from_rule = abs(across - clamp(round(across), 0.0, columns)) * size;
    let rule = smoothstep(0.007 + pixel * 0.6, 0.001 - pixel * 0.6, from_rule);

    // The wind has scoured patches away, and a little paint is left where it has been gentlest.
    let shelter = noise(at * 0.9 + seed) + 0.12 * mottle(at, 0.12, pixel);
    let cut = max(sign * f32(across > 0.0 && across < columns), rule) * fade(0.16, pixel) * (0.12 + 0.88 * smoothstep(0.16, 0.42, shelter));
    let paint = select(vec3(0.24, 0.45, 0.6), vec3(0.72, 0.3, 0.22), own < 0.4);
    let pigment = mix(vec3(0.54, 0.44, 0.43), paint, smoothstep(0.62, 0.74, shelter) * (1.0 - rule));
    face.tint *= mix(vec3(1.0), pigment, cut);
    face.relief -= 0.004 * cut * fade(0.04, pixel);
    return face;
}

// Paint that has flaked to the plaster.
fn painted(at: vec2<f32>, colour: vec3<f32>, pixel: f32) -> vec3<f32> {
    let flaked = smoothstep(0.72, 0.85, mottle(at, 0.21, pixel) * 0.8 + 0.5 * mottle(at, 0.03, pixel));
    return mix(colour, vec3(0.62, 0.46, 0.28), 0.04 + 0.5 * flaked);
}

// Upright leaves, blue, red, blue and green, with plaster between them.
fn frieze(at: vec2<f32>, plaster: vec3<f32>, pixel: f32) -> vec3<f32> {
    let along = at.x / 0.17;
    let leaf = i32(floor(along)) & 3;
    let colour = select(select(vec3(0.1, 0.3, 0.27), vec3(0.42, 0.13, 0.06), leaf == 1), vec3(0.07, 0.17, 0.29), (leaf & 1) == 0);
    let soft = 0.02 + pixel / 0.17;
    let striped = mix(colour, plaster * vec3(0.8, 0.66, 0.5), smoothstep(0.34 - soft, 0.34 + soft, abs(fract(along) - 0.5)));
    return painted(at, mix(vec3(0.33, 0.28, 0.24), striped, fade(0.3, pixel)), pixel);
}

fn cloth(at: vec2<f32>, pixel: f32) -> f32 {
    return 1.0 + 0.06 * mottle(at, 0.008, pixel) + 0.05 * mottle(at, 0.07, pixel);
}

// How much thread is seen. `inside` is how far a point is from a strip's side, and from its end.
fn stitches(inside: vec2<f32>, pixel: f32) -> f32 {
    let seam = smoothstep(0.001 + pixel * 0.5, 0.0004, abs(min(inside.x, inside.y) - 0.005));
    return seam * smoothstep(-0.5, 0.0, sin(max(inside.x, inside.y) * 620.0)) * fade(0.012, pixel);
}

fn wood(at: vec2<f32>, pixel: f32) -> Pattern {
    let grain = mottle(vec2(at.x * 0.06, at.y + 0.02 * noise(at * 3.0)), 0.018, pixel);
    return Pattern(vec3(1.0 + 0.13 * grain + 0.08 * mottle(at, 0.4, pixel)), 0.0006 * grain);
}
