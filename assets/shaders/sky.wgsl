#import bevy_pbr::mesh_view_bindings::{view, globals}
#import falcon::light::{day, escapes, haze_colour, hash, noise, IN_EDITOR, TOMB_DARK, WALKED}
#import falcon::water

struct Sky {
    @builtin(position) position: vec4<f32>,
    @location(0) ray: vec3<f32>,
}

// A ball round the eye, behind everything.
@vertex
fn vertex(@location(0) at: vec3<f32>) -> Sky {
    let clip = view.clip_from_world * vec4(at, 0.0);
    return Sky(vec4(clip.xy, 1e-7 * clip.w, clip.w), at);
}

// How high a range stands in one direction, from 0 to 1: tables of rock, with scree at their feet.
fn skyline(way: vec2<f32>, range: f32) -> f32 {
    let at = way * (2.6 + 0.5 * range) + 19.0 * range;
    let land = 0.6 * noise(at) + 0.25 * noise(at * 3.1) + 0.11 * noise(at * 9.0) + 0.04 * noise(at * 31.0);
    return 0.5 * smoothstep(0.25, 0.8, land) + 0.26 * smoothstep(0.49, 0.53, land) + 0.24 * smoothstep(0.64, 0.67, land) + 0.1 * land;
}

// The hills of an endless level, which he never comes nearer to. The farthest is drawn first.
fn behind_ranges(sky: vec3<f32>, ray: vec3<f32>) -> vec3<f32> {
    let soft = fwidth(ray.y);
    if day.ranges == 0.0 || ray.y < 0.0 || ray.y > 0.15 * day.ranges {
        return sky;
    }
    let heat = day.mirage * 0.004 * (noise(vec2(ray.y * 700.0 - globals.time * 4.0, ray.x * 20.0)) - 0.5);
    let way = normalize(ray.xz + heat * vec2(ray.z, -ray.x));
    let sunward = dot(way, normalize(day.to_sun.xz));
    let aside = vec2(way.y, -way.x);
    var colour = sky;
    for (var range = 0.0; range < 3.0; range += 1.0) {
        let most = day.ranges * (0.13 - 0.035 * range);
        let top = most * (skyline(way, range) + 0.16 - 0.1 * range);
        // Spurs fan out from the skyline, and the side of each that is towards the sun is lit.
        let down = top - ray.y;
        let spur = way + aside * down * 3.2 * (noise(way * 14.0 + range + down * 30.0) - 0.5);
        let rise = skyline(spur + aside * 0.004, range) - skyline(spur - aside * 0.004, range);
        let lit = smoothstep(-0.02, 0.02, -rise * dot(aside, day.to_sun.xz) - 0.012 * sunward);
        let rock = vec3(0.6, 0.38, 0.27) * mix(day.shade.rgb * vec3(1.2, 1.35, 1.05), day.sunlight.rgb, 0.65 * lit) * (0.86 + 0.28 * noise(vec2(ray.y / most * 13.0, way.x * 3.0)));
        let clear = (0.26 + 0.13 * range) * exp(-90.0 * day.haze) * smoothstep(0.0, 0.012 + 0.5 * top, ray.y) * 1.25;
        colour = mix(colour, mix(haze_colour(ray), rock, clear), smoothstep(-soft, soft, down));
    }
    return colour;
}

@fragment
fn fragment(in: Sky) -> @location(0) vec4<f32> {
    let ray = normalize(in.ray);
    if day.court.showing == IN_EDITOR || (day.court.showing == WALKED && escapes(view.world_position, ray) == 0.0) {
        return vec4(TOMB_DARK, 1.0);
    }
    let up = max(ray.y, 0.0);
    // By way of a pale turquoise, since haze and blue mix to grey.
    let pale = day.horizon.rgb * vec3(0.5, 0.72, 0.82) + day.zenith.rgb * 0.42;
    var colour = mix(haze_colour(ray), pale, smoothstep(0.0, 0.17, up));
    colour = mix(colour, day.zenith.rgb, 1.0 - exp(-max(up - 0.05, 0.0) * (1.5 + 11.0 * up)));

    let overhead = ray.xz / (up + 0.14);
    let along = vec2(dot(overhead, day.downwind.xy), dot(overhead, day.downwind.yx * vec2(1.0, -1.0)));
    let wisps = 0.6 * noise(along * vec2(0.35, 1.1) + 7.0) + 0.28 * noise(along * vec2(0.9, 3.7)) + 0.12 * noise(along * vec2(3.0, 9.0));
    colour = mix(colour, day.horizon.rgb * 1.1, 0.55 * smoothstep(0.56, 0.85, wisps) * smoothstep(0.03, 0.2, up));

    let from_sun = distance(ray, day.to_sun);
    let glow = 0.75 * exp(-from_sun * 5.5) * smoothstep(0.0, 0.1, up) + smoothstep(0.034, 0.028, from_sun);
    colour = mix(colour, vec3(1.15, 1.02, 0.78), min(glow, 1.0));
    colour = behind_ranges(colour, ray);
    colour = water::drowned(colour, water::crossed_under(view.world_position + ray * 500.0, view.world_position, -1e4), 1.0);
    // A little grain hides the steps of the gradient.
    return vec4(colour * (0.996 + 0.008 * hash(in.position.xy)), 1.0);
}
