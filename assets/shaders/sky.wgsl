#import bevy_pbr::mesh_view_bindings::view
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
    colour = water::drowned(colour, water::crossed(view.world_position + ray * 500.0, view.world_position), 1.0);
    // A little grain hides the steps of the gradient.
    return vec4(colour * (0.996 + 0.008 * hash(in.position.xy)), 1.0);
}
