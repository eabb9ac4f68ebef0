// The surface of ponds and rivers.
#import bevy_pbr::mesh_view_bindings::{view, globals}
#import falcon::light::{day, noise}
#import falcon::pool

struct Pond {
    @builtin(position) position: vec4<f32>,
    @location(0) at: vec3<f32>,
    // Its flow east, its depth, and its flow south.
    @location(1) own: vec3<f32>,
}

@vertex
fn vertex(@location(0) at: vec3<f32>, @location(1) own: vec3<f32>) -> Pond {
    return Pond(view.clip_from_world * vec4(at, 1.0), at, own);
}

@fragment
fn fragment(in: Pond) -> @location(0) vec4<f32> {
    let depth = in.own.y;
    let flow = in.own.xz * (0.25 + 0.55 * smoothstep(0.0, 1.0, depth));
    // The wind ruffles it in patches, and it laps slowly at its shore.
    let chop = 0.2 + 0.4 * smoothstep(0.35, 0.75, noise(in.at.xz * 0.13 - day.downwind * globals.time * 0.08));
    let lap = 0.02 + 0.012 * sin(globals.time * 1.3 + 6.0 * noise(in.at.xz * 0.4));
    return pool::surface(in.at, in.position.xy, 5.0 * abs(depth - lap), flow, chop, globals.time) * smoothstep(0.0, 0.05, depth);
}
