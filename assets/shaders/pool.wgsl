// The surface of any water, from above and from below.
#define_import_path falcon::pool
#import bevy_pbr::mesh_view_bindings::view
#import falcon::light::{day, haze_colour, hazed}
#import falcon::{shelter, water}

// How the swell rises over 4 cm to the east and to the south, and its height.
fn swell_at(at: vec2<f32>, seconds: f32) -> vec3<f32> {
    let here = water::swell(at, seconds);
    return vec3(water::swell(at + vec2(0.04, 0.0), seconds) - here, water::swell(at + vec2(0.0, 0.04), seconds) - here, here);
}

// Premultiplied. `flow` is in metres a second, as east and south, and `chop` is one in a tank.
fn surface(at: vec3<f32>, on_screen: vec2<f32>, from_edge: f32, flow: vec2<f32>, chop: f32, seconds: f32) -> vec4<f32> {
    let eye = view.world_position;
    let to_eye = normalize(eye - at);
    var waves = swell_at(at.xz, seconds);
    if any(flow != vec2(0.0)) {
        // Two copies are carried down in turn, and each fades out before it is put back.
        let turn = fract(seconds / 3.0);
        let first = swell_at(at.xz - flow * 3.0 * turn, seconds);
        waves = mix(first, swell_at(at.xz + 17.0 - flow * 3.0 * fract(turn + 0.5), seconds), abs(2.0 * turn - 1.0));
    }
    let swell = waves.z;
    let slope = waves.xy * chop * (1.0 + day.gale);
    // Far ripples flatten before they shimmer.
    let tilt = slope * 1.7 / (1.0 + distance(eye, at) / 18.0);
    let normal = normalize(vec3(-tilt.x, 1.0, -tilt.y));
    let daylight = 1.0 - shelter::darkness(at);
    if to_eye.y < 0.0 {
        // From below it is a mirror, but for a bright window overhead.
        let window = smoothstep(0.35, 0.6, -dot(normal, to_eye));
        let under = mix(water::RIVER * (1.6 + 9.0 * tilt.x), vec3(0.8, 0.95, 0.95), window) * (0.04 + 0.96 * daylight);
        return vec4(water::drowned(under, vec2(distance(eye, at), 0.0), daylight), 1.0) * (0.95 - 0.5 * window);
    }
    let mirrored = reflect(-to_eye, normal);
    let sky = mix(haze_colour(mirrored), day.zenith.rgb, smoothstep(0.0, 0.45, mirrored.y));
    let gloss = 0.05 + 0.6 * pow(1.0 - saturate(dot(normal, to_eye)), 4.0);
    // A pale line laps at the edge, and thin crests wander over the rest.
    let foam = chop * (0.5 * smoothstep(0.02, 0.0, from_edge - 0.06 * swell) + 0.1 * chop * smoothstep(0.03, 0.0, abs(swell - 1.0)));
    let glint = smoothstep(0.992, 0.997, dot(mirrored, day.to_sun)) * daylight * daylight;
    let cover = saturate(gloss + foam + glint);
    let seen = (sky * gloss + vec3(0.8, 0.92, 0.88) * foam) * (0.03 + 0.97 * daylight * daylight) + day.sunlight.rgb * vec3(1.0, 0.95, 0.8) * glint;
    let fire = shelter::firelight(at, mirrored, on_screen) * (0.03 + 0.5 * smoothstep(0.05, 0.12, tilt.x + tilt.y) * gloss) * (1.0 - daylight);
    return vec4(hazed(seen / cover, at, eye) * cover + fire, cover);
}
