// A line round a model's silhouette, in front of everything. The model comes in three layers, each
// just behind the last: a clear mask, a bright copy swollen by a few pixels, and a dark one swollen
// a little more, by which gold shows against sand.
#import bevy_pbr::{mesh_functions, mesh_view_bindings::view}

// Its alpha is the line's width, as a share of the picture's height.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> line: vec4<f32>;

struct Swollen {
    @builtin(position) position: vec4<f32>,
    @location(0) colour: vec4<f32>,
}

@vertex
fn vertex(
    @builtin(instance_index) instance: u32,
    @location(0) at: vec3<f32>,
    @location(1) outward: vec3<f32>,
    @location(2) layers: vec2<f32>,
) -> Swollen {
    let world_from_local = mesh_functions::get_world_from_local(instance);
    let layer = layers.x;
    let clip = view.clip_from_world * world_from_local * vec4(at, 1.0);
    let tilt = view.clip_from_world * world_from_local * vec4(outward, 0.0);
    let aspect = vec2(view.viewport.z / view.viewport.w, 1.0);
    let way = (tilt.xy * clip.w - clip.xy * tilt.w) * aspect;
    let width = 2.0 * (line.a * min(layer, 1.0) + 0.003 * max(layer - 1.0, 0.0));
    let swollen = clip.xy + way / max(length(way), 1e-9) / aspect * width * clip.w;
    // One depth for the whole item, so that a near item's line crosses a far one's mask.
    let depth = 0.5 + 4.0 / (10.0 + distance(world_from_local[3].xyz, view.world_position)) - 4e-6 * layer;
    let colour = select(line.rgb, vec3(0.07, 0.035, 0.03), layer > 1.5);
    return Swollen(vec4(swollen, depth * clip.w, clip.w), vec4(colour, min(layer, 1.0)));
}

@fragment
fn fragment(in: Swollen) -> @location(0) vec4<f32> {
    return in.colour;
}
