// Light that hangs in the air or lies on a floor. Its colours are premultiplied, so that it can both
// tint pale sand and glow in the dark.
#import bevy_pbr::forward_io::VertexOutput

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    // Rings run along the first coordinate, as strongly as the second says.
    let ring = pow(fract(in.uv.x), 5.0) * smoothstep(1.0, 0.94, fract(in.uv.x));
    return in.color * (1.0 + ring * in.uv.y);
}
