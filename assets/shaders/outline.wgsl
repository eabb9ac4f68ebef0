// The far side of a model, swollen by a few pixels. It comes twice: a bright line, and a thin dark
// one outside it, by which gold shows against sand.
#import bevy_pbr::{mesh_functions, mesh_view_bindings::view}

// Its alpha is the line's width, as a share of the picture's height.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> line: vec4<f32>;

struct Swollen {
    @builtin(position) position: vec4<f32>,
    @location(0) colour: vec3<f32>,
}

@vertex
fn vertex(
    @builtin(instance_index) instance: u32,
    @location(0) at: vec3<f32>,
    @location(1) outward: vec3<f32>,
    @location(2) is_outer: vec2<f32>,
) -> Swollen {
    let world_from_local = mesh_functions::get_world_from_local(instance);
    let world = world_from_local * vec4(at, 1.0);
    let metres_high = 2.0 * (view.clip_from_world * world).w / view.clip_from_view[1][1];
    let width = line.a * metres_high * (1.0 + 0.6 * is_outer.x);
    let swollen = world + world_from_local * vec4(outward * width, 0.0);
    // The dark line lies a little behind the bright one.
    let position = view.clip_from_world * swollen * vec4(1.0, 1.0, 1.0 - 0.0005 * is_outer.x, 1.0);
    return Swollen(position, mix(line.rgb, vec3(0.1, 0.05, 0.04), is_outer.x));
}

@fragment
fn fragment(in: Swollen) -> @location(0) vec4<f32> {
    return vec4(in.colour, 1.0);
}
