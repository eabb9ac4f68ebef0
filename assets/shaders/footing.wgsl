// A soft dark patch, multiplied into the floor under a figure.
#import bevy_pbr::forward_io::VertexOutput

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> tint: vec4<f32>;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let strength = tint.a * (1.0 - smoothstep(0.0, 0.5, distance(in.uv, vec2(0.5))));
    return vec4(tint.rgb * strength, strength);
}
