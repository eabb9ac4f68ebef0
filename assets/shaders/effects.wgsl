// Water, fire, smoke and dust. Nothing is remembered between frames: each quad works out where it is
// from its source, its own number and the time. Colours are premultiplied, so no alpha means a glow.
#import bevy_pbr::mesh_view_bindings::view
#import falcon::light::{day, hash, noise}
#import falcon::{pool, shelter, water}

// As in `effects/mod.rs`.
struct Source {
    at: vec3<f32>,
    size: f32,
    drift: vec3<f32>,
    seed: f32,
    age: f32,
    form: u32,
    colour: vec3<f32>,
}

struct Sources {
    bursts: array<Source, 32>,
    fires: array<Source, 16>,
    seconds: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(1) var<uniform> sources: Sources;

// How a quad is drawn. The first three are also the forms of burst in `bursts.rs`.
const PUFF = 0u;
const DROP = 1u;
const RING = 2u;
const LICK = 3u;
const GLOW = 4u;
const POOL = 5u;
// A ring that is in no tank, and so has no wall to stop at.
const OPEN_RING = 6u;
// A form of burst, drawn as drops.
const GRAINS = 7u;

const UP = vec3(0.0, 1.0, 0.0);
const TAU = 6.2832;

struct Speck {
    form: u32,
    at: vec3<f32>,
    // Half its width and height.
    half: vec2<f32>,
    // Which way its top points.
    up: vec3<f32>,
    colour: vec4<f32>,
    // From 0 to 1.
    age: f32,
}

struct Quad {
    @builtin(position) position: vec4<f32>,
    @location(0) at: vec3<f32>,
    // From -1 to 1, or in metres from the middle of a pool.
    @location(1) inside: vec2<f32>,
    @location(2) colour: vec4<f32>,
    // Its form, seed and age.
    @location(3) @interpolate(flat, either) own: vec3<f32>,
}

fn dice(seed: f32, turn: f32) -> vec3<f32> {
    return vec3(hash(vec2(seed, turn)), hash(vec2(seed + 71.3, turn)), hash(vec2(seed, turn + 37.7)));
}

fn outwards(turns: f32) -> vec3<f32> {
    return vec3(cos(turns * TAU), 0.0, sin(turns * TAU));
}

fn is_in_tank(on_surface: vec3<f32>) -> bool {
    return water::crossed(on_surface - UP * 0.05, on_surface).y > 0.0;
}

// What lights smoke, dust and spray.
fn airlight(at: vec3<f32>) -> vec3<f32> {
    return mix(mix(day.sunlight.rgb, day.shade.rgb, 0.12), vec3(0.1, 0.09, 0.13), shelter::darkness(at));
}

// Eight puffs of smoke, a glow, thirty licks of flame and nine sparks.
fn of_fire(fire: Source, index: f32) -> Speck {
    let size = fire.size;
    let life = select(select(1.3, 0.42 + 0.4 * size, index < 39.0), 2.6, index < 8.0);
    let lives = sources.seconds / life + index * select(0.618, 0.125, index < 8.0);
    let age = fract(lives);
    let luck = dice(index * 3.1 + fire.seed, floor(lives) % 512.0);
    let breeze = vec3(day.downwind.x, 0.0, day.downwind.y);
    let aside = outwards(luck.x) * size;
    if index < 8.0 {
        let at = fire.at + UP * (0.7 * size + age * (0.5 + 2.0 * size)) + (0.25 * aside + (0.3 + size) * breeze * age + 0.5 * fire.drift) * age;
        let smoke = mix(vec3(0.2, 0.16, 0.16), vec3(0.46, 0.43, 0.46), age) * airlight(at) + vec3(0.3, 0.11, 0.02) * pow(1.0 - age, 4.0);
        return Speck(PUFF, at, vec2(size * (0.22 + 0.6 * age)), UP, vec4(smoke, 1.0) * 0.36 * smoothstep(0.0, 0.15, age) * (1.0 - age), 0.5 * age);
    }
    if index < 9.0 {
        let heart = fire.at + UP * 0.4 * size;
        let strength = mix(0.14, 0.3, shelter::darkness(heart)) * (0.85 + 0.3 * noise(vec2(sources.seconds * 9.0, fire.seed)));
        // Drawn nearer than it is, so that it does not cut into the ground.
        let at = heart + normalize(view.world_position - heart) * size;
        return Speck(GLOW, at, vec2(0.35 + 1.2 * size), UP, vec4(vec3(1.0, 0.4, 0.09) * strength, 0.0), 0.0);
    }
    if index < 39.0 {
        // The later licks make the pale heart.
        let heart = (index - 9.0) / 30.0;
        let wind = 0.12 * breeze * size + 0.085 * fire.drift;
        let rise = UP * size * (0.55 + 0.45 * luck.y) * (1.0 - 0.62 * heart) + wind * age * (1.0 - 0.5 * heart);
        let at = fire.at + UP * 0.13 * size + aside * (0.24 * size + 0.05) * sqrt(luck.z) * (1.0 - 0.75 * age) * (1.0 - 0.5 * heart) + rise * age;
        let half = size * vec2(0.21, 0.36) * (1.0 - 0.3 * heart) * smoothstep(-0.15, 0.18, age) * (1.0 - 0.75 * age * age);
        let heat = saturate(0.28 + 0.85 * heart - 0.4 * age);
        let colour = mix(mix(vec3(0.75, 0.07, 0.015), vec3(1.1, 0.36, 0.035), saturate(2.0 * heat)), vec3(1.2, 0.95, 0.42), saturate(2.0 * heat - 1.0));
        return Speck(LICK, at, half, rise + wind, vec4(colour, 0.85), age);
    }
    let swirl = outwards(luck.y + age * (0.6 + luck.z)) * 0.2 * size * age;
    let at = fire.at + UP * size * (0.3 + (1.2 + 1.6 * luck.y) * age) + swirl + (0.4 * aside + 0.4 * breeze * age + 0.4 * fire.drift) * age;
    let wink = (0.6 + 0.4 * sin(age * 40.0 + index)) * (1.0 - age * age);
    return Speck(DROP, at, vec2(0.005, 0.013) * (1.0 + size), UP + 0.4 * fire.drift, vec4(1.3, 0.6, 0.12, 0.8) * wink, age);
}

fn of_burst(burst: Source, index: f32) -> Speck {
    let luck = dice(index * 3.1, burst.seed);
    let aside = outwards((index + luck.x) * 0.382);
    let size = burst.size;
    let light = airlight(burst.at + 0.2 * UP);
    let wind = vec3(day.downwind.x, 0.0, day.downwind.y) * 4.0 * day.gale;
    if burst.form == PUFF {
        let age = saturate(burst.age / (0.45 + 0.4 * luck.y + 0.5 * size));
        let out = 1.0 - pow(1.0 - age, 3.0);
        let half = (0.05 + 0.2 * size) * (0.35 + out) * (0.7 + 0.6 * luck.z) * f32(index < 3.0 + 12.0 * size && age < 1.0);
        let at = burst.at + (aside * size * (0.3 + 0.5 * luck.z) + 0.12 * burst.drift) * out + UP * (0.7 * half + 0.12 * age * luck.y) + wind * burst.age * age;
        return Speck(PUFF, at, vec2(half), UP, vec4(mix(burst.colour, vec3(1.0), 0.27) * 1.12 * light, 1.0) * 0.6 * (1.0 - age), age);
    }
    if burst.form == GRAINS {
        // Flung out and ahead, they come straight back down.
        let thrown = aside * (0.2 + 0.9 * luck.z) * sqrt(size) + UP * (0.9 + 2.4 * size) * (0.4 + 0.6 * luck.y) + 0.3 * burst.drift * luck.x;
        let flown = (thrown + (0.6 * wind - UP * 4.9) * burst.age) * burst.age;
        let half = vec2(0.006, 0.012) * (0.8 + luck.z + size) * f32(flown.y > -0.02);
        return Speck(DROP, burst.at + aside * 0.07 + flown, half, thrown - UP * 9.8 * burst.age, vec4(burst.colour * (0.45 + 0.75 * luck.x) * light, 1.0), 0.0);
    }
    if burst.form == DROP && index < 8.0 {
        // White water, which heaps up and falls back.
        let age = saturate(burst.age / (0.35 + 0.5 * size * (0.5 + luck.y)));
        let at = burst.at + aside * size * (0.22 + 0.6 * age * luck.z) + UP * size * luck.y * 1.6 * age * (1.0 - age);
        return Speck(PUFF, at, vec2(0.6, 1.0) * size * (0.14 + 0.22 * age), UP + 0.5 * aside, vec4(vec3(0.9, 0.98, 0.97) * light, 1.0) * 0.7 * (1.0 - age * age), age);
    }
    if burst.form == DROP {
        let thrown = aside * (0.4 + 1.1 * luck.z) * sqrt(size) + UP * (1.2 + 2.6 * size) * (0.5 + 0.5 * luck.y) + 0.25 * burst.drift;
        let flown = (thrown - UP * 4.9 * burst.age) * burst.age;
        let half = vec2(0.6, 1.3) * (0.014 + 0.034 * size * luck.x) * f32(flown.y > 0.0 && index < 12.0 + 24.0 * size);
        return Speck(DROP, burst.at + aside * 0.14 + flown, half, thrown - UP * 9.8 * burst.age, vec4(vec3(0.85, 0.95, 0.95) * light, 1.0) * 0.85, 0.0);
    }
    let age = saturate((burst.age - 0.22 * index) / (1.1 + 0.6 * size));
    let half = (0.16 + (0.5 + 1.2 * size) * sqrt(age)) * f32(index < 1.0 + 2.0 * size && age > 0.0 && age < 1.0);
    let form = select(OPEN_RING, RING, is_in_tank(burst.at));
    return Speck(form, burst.at + UP * 0.004, vec2(half), UP, vec4(vec3(0.85, 0.95, 0.92) * light, 1.0) * (0.35 + 0.4 * size) * (1.0 - age) * (1.0 - age), age);
}

// What the wind carries past the eye: grains, and in a storm, clouds of dust.
fn of_wind(index: f32) -> Speck {
    let luck = dice(index * 1.7, 3.0);
    let way = vec3(day.downwind.x, 0.0, day.downwind.y);
    let is_cloud = index < 24.0;
    let room = select(vec3(16.0, 5.0, 16.0), vec3(56.0, 8.0, 56.0), is_cloud);
    let gone = way * sources.seconds * (3.0 + 10.0 * day.gale) * (0.7 + 0.6 * fract(index * 0.618));
    let within = fract(luck + (gone - view.world_position) / room) - 0.5;
    let at = view.world_position + within * room + UP * (0.15 * sin(sources.seconds * 2.0 + index) - 0.5);
    let seen = smoothstep(0.5, 0.3, max(abs(within.x), max(abs(within.y), abs(within.z)))) * (1.0 - shelter::darkness(at)) * f32(at.y > day.flood);
    let colour = vec4(day.dust.rgb * airlight(at), 1.0) * seen;
    if is_cloud {
        let thick = smoothstep(0.5, 1.0, day.gale) * smoothstep(3.0, 9.0, distance(at, view.world_position));
        return Speck(GLOW, at, vec2(9.0, 3.5) * f32(thick > 0.0), UP, colour * vec4(0.9, 0.85, 0.8, 1.0) * 0.55 * thick, 0.0);
    }
    // Only a storm lifts them above his head.
    let low = smoothstep(-0.6, -1.2, at.y - view.world_position.y - 4.0 * smoothstep(0.5, 1.0, day.gale));
    return Speck(DROP, at, vec2(0.005, 0.03 + 0.16 * day.gale) * f32(index < 600.0 * day.gale * day.gale), way * 9.0, colour * 0.6 * low, 0.0);
}

@vertex
fn vertex(@location(0) code: vec3<f32>) -> Quad {
    let source = u32(code.y);
    let index = floor(code.z / 4.0);
    let corner = vec2(code.z % 2.0, floor(code.z / 2.0) % 2.0) * 2.0 - 1.0;
    if code.x == 0.0 {
        let tank = day.waters[source];
        let inside = corner * tank.half.xz;
        let off = tank.across * inside.x + tank.across.yx * vec2(-1.0, 1.0) * inside.y;
        let at = tank.middle + vec3(off.x, tank.half.y, off.y);
        return Quad(view.clip_from_world * vec4(at, 1.0), at, inside, vec4(tank.half.xz, 0.0, 0.0), vec3(f32(POOL), 0.0, 0.0));
    }
    var speck: Speck;
    if code.x == 1.0 && sources.bursts[source].size > 0.0 {
        speck = of_burst(sources.bursts[source], index);
    } else if code.x == 2.0 && sources.fires[source].size > 0.0 {
        speck = of_fire(sources.fires[source], index);
    } else if code.x == 3.0 && day.gale > 0.0 {
        speck = of_wind(index);
    } else {
        return Quad();
    }
    let to_eye = normalize(view.world_position - speck.at);
    var across = normalize(cross(normalize(speck.up) + 0.3 * view.world_from_view[1].xyz, to_eye));
    var up = cross(to_eye, across);
    if speck.form == RING || speck.form == OPEN_RING {
        across = vec3(1.0, 0.0, 0.0);
        up = vec3(0.0, 0.0, 1.0);
    }
    let at = speck.at + across * corner.x * speck.half.x + up * corner.y * speck.half.y;
    // It thins out close to the eye, so as never to fill the picture.
    let colour = speck.colour * smoothstep(0.3, 1.2, distance(speck.at, view.world_position));
    return Quad(view.clip_from_world * vec4(at, 1.0), at, corner, colour, vec3(f32(speck.form), index * 7.3 + code.y, speck.age));
}

@fragment
fn fragment(in: Quad) -> @location(0) vec4<f32> {
    let seed = in.own.y;
    let age = in.own.z;
    let out = length(in.inside);
    var cover = 0.0;
    switch u32(in.own.x) {
        case POOL: {
            let from_edge = in.colour.xy - abs(in.inside);
            return pool::surface(in.at, in.position.xy, min(from_edge.x, from_edge.y), vec2(0.0), 1.0, sources.seconds);
        }
        case PUFF: {
            // A disc that swells and thins out into a ring.
            let ragged = out + 0.3 * noise(in.inside * 1.8 + seed);
            cover = smoothstep(1.0, 0.6, ragged) * mix(1.0, smoothstep(0.1, 0.8, ragged), smoothstep(0.3, 0.9, age));
            let firelight = shelter::firelight(in.at, UP, in.position.xy) * shelter::darkness(in.at);
            return vec4(in.colour.rgb + firelight * vec3(0.9, 0.7, 0.5) * in.colour.a, in.colour.a) * cover;
        }
        case DROP: { cover = smoothstep(1.0, 0.6, out); }
        case RING, OPEN_RING: {
            let is_afloat = u32(in.own.x) == OPEN_RING || is_in_tank(in.at);
            cover = smoothstep(0.06, 0.015, abs(out - 0.88 - 0.06 * noise(in.inside * 2.5 + seed))) * f32(is_afloat);
        }
        case LICK: {
            // A teardrop whose tip wavers, and which comes apart as it cools.
            let height = in.inside.y * 0.5 + 0.5;
            let waver = (noise(vec2(seed, height * 2.2 - age * 3.5)) - 0.5) * 1.3 * height;
            let width = 2.3 * sqrt(height) * (1.0 - height);
            let torn = age * age * noise(in.inside * vec2(1.5, 2.5) + seed - vec2(0.0, age * 3.0));
            cover = smoothstep(0.0, 0.28, width - abs(in.inside.x - waver) - 1.1 * torn) * smoothstep(1.0, 0.85, age);
        }
        default: { cover = pow(saturate(1.0 - out), 2.5); }
    }
    return in.colour * cover;
}
