// The sun, the sky and the haze, shared by every shader.
#define_import_path falcon::light

struct Water {
    middle: vec3<f32>,
    half: vec3<f32>,
    across: vec2<f32>,
}

// The part of a tomb that is open to the sky.
struct Court {
    min: vec3<f32>,
    // One of those below, or 2 from the side.
    showing: u32,
    max: vec3<f32>,
    // Everything higher is out of doors.
    surface: f32,
    // Where a shaft of light falls.
    falcon: vec3<f32>,
}

const NO_TOMB: u32 = 0u;
const WALKED: u32 = 1u;
const IN_EDITOR: u32 = 3u;
const TOMB_DARK: vec3<f32> = vec3(0.004, 0.005, 0.013);

struct Daylight {
    to_sun: vec3<f32>,
    // The share of light that the haze takes in a metre.
    haze: f32,
    sunlight: vec4<f32>,
    shade: vec4<f32>,
    horizon: vec4<f32>,
    zenith: vec4<f32>,
    // East and south.
    downwind: vec2<f32>,
    // The side of the level's square, in metres.
    level_size: f32,
    // One for two-band light, or zero.
    banded: f32,
    // The colour of what the wind carries.
    dust: vec4<f32>,
    // From 0 in a calm to 1 in a storm.
    gale: f32,
    mirage: f32,
    ripples: u32,
    // The depth of sand over which the light turns at a dune's brink.
    brink: f32,
    // One if the level has no edge, and then the height of the hills in its sky, from 0 to 1.
    endless: f32,
    ranges: f32,
    // The surface of the pond or river that the eye is in.
    flood: f32,
    // The corner of the map of roofs, and its size.
    shelter: vec4<f32>,
    court: Court,
    // The first with no size ends the list.
    waters: array<Water, 8>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> day: Daylight;

fn hash(cell: vec2<f32>) -> f32 {
    var p = fract(vec3(cell.xyx) * 0.1031);
    p += dot(p, p.yzx + 33.33);
    return fract((p.x + p.y) * p.z);
}

fn noise(at: vec2<f32>) -> f32 {
    let cell = floor(at);
    let t = smoothstep(vec2(0.0), vec2(1.0), at - cell);
    let near = mix(hash(cell), hash(cell + vec2(1.0, 0.0)), t.x);
    let far = mix(hash(cell + vec2(0.0, 1.0)), hash(cell + 1.0), t.x);
    return mix(near, far, t.y);
}

// From 0 to 1: whether a ray from a place in a tomb gets out by the top of its court.
fn escapes(at: vec3<f32>, ray: vec3<f32>) -> f32 {
    let out = at.xz + ray.xz * max(day.court.max.y - at.y, 0.0) / max(ray.y, 1e-4);
    let inside = min(out - day.court.min.xz, day.court.max.xz - out);
    return max(smoothstep(-0.04, 0.04, min(inside.x, inside.y)), step(day.court.surface, at.y));
}

// The colour that distance fades to, which is the sky's at the horizon.
fn haze_colour(ray: vec3<f32>) -> vec3<f32> {
    let sunward = dot(ray, day.to_sun) * 0.5 + 0.5;
    return day.horizon.rgb * mix(vec3(0.93, 0.92, 1.02), vec3(1.12, 1.06, 0.94), sunward * sunward);
}

fn hazed(colour: vec3<f32>, at: vec3<f32>, eye: vec3<f32>) -> vec3<f32> {
    let far = distance(at, eye);
    // Haze lies low, so hilltops stand out of it and an editor can look down through it.
    let thinning = 1.0 / (1.0 + max(at.y + eye.y * 1.5, 0.0) / 70.0);
    // What is near keeps its full contrast.
    let depth = far * far / (far + 70.0);
    // As in `tile.rs`: where the ground that is drawn comes to an end.
    let lost = mix(smoothstep(1500.0, 2000.0, length(at.xz)), smoothstep(550.0, 1000.0, distance(at.xz, eye.xz)), day.endless);
    let clear = exp(-depth * day.haze * thinning) * (1.0 - lost);
    // Blue is scattered first, which turns far shade violet.
    return mix(haze_colour((at - eye) / far), colour, pow(vec3(clear), vec3(0.9, 1.0, 1.25)));
}
