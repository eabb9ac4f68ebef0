// What water does to everything seen through it, and how its surface moves.
#define_import_path falcon::water
#import falcon::light::{Water, day, noise}

const RIVER: vec3<f32> = vec3(0.05, 0.254, 0.262);
// The share of each colour that a metre takes.
const ABSORBED = vec3(0.75, 0.29, 0.3);

fn within(water: Water, at: vec3<f32>) -> vec3<f32> {
    let off = at - water.middle;
    return vec3(dot(off.xz, water.across), off.y, dot(off.xz, water.across.yx * vec2(-1.0, 1.0)));
}

// How many metres of water lie between the eye and a point, and how deep that point is.
fn crossed(at: vec3<f32>, eye: vec3<f32>) -> vec2<f32> {
    var found = vec2(0.0);
    for (var i = 0; i < 8 && day.waters[i].half.x > 0.0; i++) {
        let half = day.waters[i].half + vec3(0.03, 0.0, 0.03);
        let start = within(day.waters[i], eye);
        let end = within(day.waters[i], at);
        let way = end - start + 1e-6;
        let a = (-half - start) / way;
        let b = (half - start) / way;
        let enters = max(min(a, b), vec3(0.0));
        let leaves = min(max(a, b), vec3(1.0));
        found.x += max(min(leaves.x, min(leaves.y, leaves.z)) - max(enters.x, max(enters.y, enters.z)), 0.0) * length(way);
        if all(abs(end) < half + vec3(0.0, 0.05, 0.0)) {
            found.y = max(half.y - end.y, 0.0);
        }
    }
    return found;
}

// The same, with the pond or river whose surface is over the point, and the one that the eye is in.
fn crossed_under(at: vec3<f32>, eye: vec3<f32>, surface: f32) -> vec2<f32> {
    let found = crossed(at, eye);
    let depth = max(surface - at.y, 0.0);
    var share = depth / max(eye.y - at.y, depth + 1e-4);
    if eye.y < day.flood {
        // It is clearer from within, so that he can see where he swims.
        share = 0.55 * (day.flood - eye.y) / max(at.y - eye.y, day.flood - eye.y);
    }
    return vec2(found.x + share * distance(at, eye), max(found.y, depth));
}

// `daylight` is from 0 in the dark to 1.
fn drowned(colour: vec3<f32>, crossing: vec2<f32>, daylight: f32) -> vec3<f32> {
    if crossing.x <= 0.0 {
        return colour;
    }
    let murk = RIVER * mix(vec3(0.42, 0.56, 0.7), vec3(1.2), exp(-0.45 * crossing.y)) * (0.05 + 0.95 * daylight);
    return mix(murk, colour, exp(-ABSORBED * (min(crossing.x, 0.25) + 0.8 * crossing.x + 0.3 * crossing.y)));
}

fn swell(at: vec2<f32>, seconds: f32) -> f32 {
    let blown = day.downwind * seconds;
    return noise(at * 1.1 - blown * 0.45) + 0.5 * noise(at.yx * 2.7 + blown.yx * 0.6 + 9.0) + 0.2 * noise(at * 6.1 - blown * 1.3);
}

// The net of light that ripples throw on what is under them.
fn caustics(at: vec2<f32>, seconds: f32) -> f32 {
    let a = noise(at * 2.3 + seconds * vec2(0.35, 0.2));
    let b = noise(at.yx * 2.9 - seconds * vec2(0.25, 0.4) + 5.0);
    return pow(1.0 - abs(a - b), 12.0);
}
