// The far side of a model, swollen by a few pixels.
#import bevy_pbr::{mesh_functions, mesh_view_bindings::view}

// Its alpha is the line's width, as a share of the picture's height.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> line: vec4<f32>;

@vertex
fn vertex(
    @builtin(instance_index) instance: u32,
    @location(0) at: vec3<f32>,
    @location(1) outward: vec3<f32>,
) -> @builtin(position) vec4<f32> {
    let world_from_local = mesh_functions::get_world_from_local(instance);
    let world = world_from_local * vec4(at, 1.0);
    let width = 2.0 * line.a * (view.clip_from_world * world).w / view.clip_from_view[1][1];
    return view.clip_from_world * (world + world_from_local * vec4(outward * width, 0.0));
}

@fragment
fn fragment() -> @location(0) vec4<f32> {
    return vec4(line.rgb, 1.0);
}
