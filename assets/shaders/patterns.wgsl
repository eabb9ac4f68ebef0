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

fn stroke(at: vec2<f32>, a: vec2<f32>, b: vec2<f32>) -> f32 {
    return distance(at, mix(a, b, saturate(dot(at - a, b - a) / dot(b - a, b - a))));
}

// How far a point is from one of sixteen signs, in a square from -1 to 1.
fn glyph(p: vec2<f32>, which: i32) -> f32 {
    let both = vec2(abs(p.x), p.y);
    switch which {
        // Life.
        case 0: {
            let ring = abs(length((p - vec2(0.0, 0.42)) * vec2(1.35, 1.0)) - 0.32);
            return min(ring, min(stroke(p, vec2(0.0, 0.05), vec2(0.0, -0.75)), stroke(both, vec2(0.0), vec2(0.42, 0.0))));
        }
        // Water.
        case 1: { return max(abs(abs(p.y + 0.24 * abs(fract(p.x * 2.2) - 0.5) * 2.0 - 0.12) - 0.3), abs(p.x) - 0.68); }
        // The sun.
        case 2: { return min(abs(length(p) - 0.52), length(p) - 0.08); }
        // An eye.
        case 3: { return min(abs(length(vec2(p.x, abs(p.y) + 0.62)) - 0.95), length(p) - 0.13); }
        // A loaf over a bolt.
        case 4: { return min(max(length(p - vec2(0.0, 0.05)) - 0.42, 0.12 - p.y), stroke(both, vec2(0.0, -0.45), vec2(0.65, -0.45))); }
        // Two reeds.
        case 5: {
            let reed = vec2(abs(p.x + 0.05) - 0.34, p.y);
            return min(stroke(reed, vec2(-0.05, -0.75), vec2(-0.05, 0.0)), (length((reed - vec2(0.0, 0.2)) / vec2(0.1, 0.5)) - 1.0) * 0.1);
        }
        // A falcon.
        case 6: {
            let body = stroke(p, vec2(0.18, 0.25), vec2(-0.55, -0.45)) - 0.14 * saturate(p.x + 0.8);
            let head = min(distance(p, vec2(0.25, 0.55)) - 0.1, stroke(p, vec2(0.3, 0.55), vec2(0.5, 0.48)));
            let legs = min(stroke(p, vec2(0.05, 0.0), vec2(0.1, -0.7)), stroke(p, vec2(0.1, -0.7), vec2(0.42, -0.7)));
            return min(body, min(head, legs));
        }
        // A viper.
        case 7: {
            let back = max(abs(p.y + 0.25 - 0.13 * sin(p.x * 6.0)), abs(p.x + 0.1) - 0.6);
            return min(back, min(stroke(p, vec2(0.5, -0.22), vec2(0.48, 0.3)), stroke(p, vec2(0.48, 0.3), vec2(0.7, 0.34)) - 0.04));
        }
        // A seated man.
        case 8: {
            let body = min(stroke(p, vec2(-0.2, 0.15), vec2(-0.25, -0.55)) - 0.13, stroke(p, vec2(-0.1, -0.55), vec2(0.3, -0.15)) - 0.07);
            let limbs = min(stroke(p, vec2(0.33, -0.15), vec2(0.42, -0.7)), stroke(p, vec2(-0.1, 0.15), vec2(0.45, 0.3)));
            return min(distance(p, vec2(-0.14, 0.58)) - 0.13, min(body, limbs));
        }
        // A house.
        case 9: { return max(abs(max(both.x - 0.62, abs(p.y) - 0.42)), min(0.2 - both.x, -p.y)); }
        // A pillar.
        case 10: { return min(stroke(p, vec2(0.0, -0.7), vec2(0.0, 0.65)) - 0.05, stroke(vec2(p.x, abs(abs(p.y - 0.4) - 0.13) - 0.13), vec2(-0.33, 0.0), vec2(0.33, 0.0))); }
        // A scarab.
        case 11: {
            let legs = min(stroke(both, vec2(0.0, 0.1), vec2(0.5, 0.65)), min(stroke(both, vec2(0.0), vec2(0.6, -0.1)), stroke(both, vec2(0.2, -0.3), vec2(0.45, -0.72))));
            return min(legs, stroke(p, vec2(0.0, 0.15), vec2(0.0, -0.25)) - 0.24);
        }
        // A leg.
        case 12: { return min(stroke(p, vec2(-0.25, 0.68), vec2(-0.25, -0.6)), stroke(p, vec2(-0.25, -0.62), vec2(0.45, -0.66))) - 0.05; }
        // A star.
        case 13: { return min(stroke(both, vec2(0.0), vec2(0.0, 0.7)), min(stroke(both, vec2(0.0), vec2(0.64, 0.22)), stroke(both, vec2(0.0), vec2(0.42, -0.58)))); }
        // A crook.
        case 14: { return min(max(abs(distance(p, vec2(0.05, 0.45)) - 0.25), 0.35 - p.y), stroke(p, vec2(-0.2, 0.4), vec2(-0.05, -0.75))); }
        // A basket.
        default: { return min(max(distance(p, vec2(0.0, 0.1)) - 0.62, p.y + 0.05), stroke(both, vec2(0.0, 0.5), vec2(0.3, 0.5))); }
    }
}

// Ruled columns of signs, as many as fit the face. As a scribe would, it fills each square with one
// sign, two flat ones or two thin ones, and rings some words as names.
fn carved(at: vec2<f32>, half_face: f32, seed: f32, pixel: f32) -> Pattern {
    var face = stone(at, pixel);
    let columns = floor((2.0 * half_face - 0.1) / 0.3);
    if columns < 1.0 {
        return face;
    }
    let size = (2.0 * half_face - 0.14) / columns;
    let across = (at.x + half_face - 0.07) / size;
    let grid = vec2(across, (at.y - 0.05) / size + floor(3.0 * hash(vec2(floor(across), seed))));
    let square = floor(grid) + vec2(seed * 7.0, 0.0);
    let within = fract(grid) * 2.0 - 1.0;

    let word = hash(vec2(square.x, floor(grid.y / 3.0) + 50.0));
    let is_name = word < 0.13;
    let grouping = hash(square + 19.0);
    let split = vec2(f32(grouping > 0.8), f32(grouping < 0.35));
    let half = step(vec2(0.0), within) * split;
    let shrink = (1.0 + 0.85 * split + 0.2 * split.yx) * select(1.1, 1.5, is_name);
    let inside = (within - (half - 0.5 * split) * select(0.9, 0.66, is_name)) * shrink;
    let sign = (glyph(inside, i32(hash(square + half * 31.0) * 16.0)) - 0.08) / max(shrink.x, shrink.y);
    let ring = abs(stroke(vec2(within.x, fract(grid.y / 3.0) * 6.0), vec2(0.0, 0.85), vec2(0.0, 5.15)) - 0.76) - 0.04;
    let rule = min(1.0 - abs(within.x) - 0.025, select(1.0, ring, is_name));
    let outside = max(-grid.x, grid.x - columns) * 2.0;
    let from_cut = select(min(sign, rule), outside - 0.025, outside > 0.0) * size / 2.0;

    // The wind has scoured patches away, and a little paint is left in the names.
    let kept = smoothstep(0.16, 0.42, noise(at * 0.9 + seed) + 0.12 * mottle(at, 0.12, pixel));
    let cut = smoothstep(0.003 + pixel * 0.6, -0.003 - pixel * 0.6, from_cut) * fade(0.16, pixel) * (0.12 + 0.88 * kept);
    let pigment = select(vec3(0.58, 0.48, 0.47), select(vec3(0.24, 0.45, 0.6), vec3(0.72, 0.3, 0.22), word < 0.06), is_name && outside <= 0.0 && min(sign, ring) < 0.1);
    face.tint *= mix(vec3(1.0), pigment, cut);
    face.relief -= 0.006 * cut * fade(0.04, pixel);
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
