// Signs cut into a panel or painted on it: a quad each, which reads the slope of its cut from how far
// each point is from the sign's edge. Lengths are in hundredths of the sign's square.
#import bevy_pbr::{mesh_functions, mesh_view_bindings::view}
#import falcon::light::{day, noise}
#import falcon::{patterns, shading}

// As in `writing/mod.rs`.
struct Corner {
    @builtin(instance_index) instance: u32,
    @location(0) at: vec3<f32>,
    @location(1) normal: vec3<f32>,
    // The panel's right, and the metres in a length, which are negative for a sign that faces right.
    @location(2) across: vec4<f32>,
    // In the atlas or from the middle of a frame, and then in metres on the panel.
    @location(3) places: vec4<f32>,
    // The paint, and how much of it there is.
    @location(4) pigment: vec4<f32>,
    // The stone, and its wear.
    @location(5) stone: vec4<f32>,
    // A frame's half size and its radius, which is negative for a sign; and the relief, from -1 to 1.
    @location(6) form: vec4<f32>,
}

struct Quad {
    @builtin(position) position: vec4<f32>,
    @location(0) at: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) across: vec4<f32>,
    @location(3) places: vec4<f32>,
    @location(4) pigment: vec4<f32>,
    @location(5) stone: vec4<f32>,
    @location(6) form: vec4<f32>,
}

const HALF_LINE = 2.25;
const DEPTH = 3.6;

@vertex
fn vertex(in: Corner) -> Quad {
    let placed = mesh_functions::get_world_from_local(in.instance);
    let at = (placed * vec4(in.at, 1.0)).xyz;
    // Drawn a little nearer than it is, so that its wall never shows through.
    let near = mix(at, view.world_position, 0.0006);
    let across = vec4((placed * vec4(in.across.xyz, 0.0)).xyz, in.across.w);
    return Quad(view.clip_from_world * vec4(near, 1.0), at, (placed * vec4(in.normal, 0.0)).xyz, across, in.places, in.pigment, in.stone, in.form);
}

fn from_edge(place: vec2<f32>, form: vec4<f32>) -> f32 {
    if form.z < 0.0 {
        return patterns::sign_at(place, 0.0).x;
    }
    let out = abs(place) - form.xy + form.z;
    return abs(length(max(out, vec2(0.0))) + min(max(out.x, out.y), 0.0) - form.z) - HALF_LINE;
}

// A sunk sign has steep walls and swells again in the middle. A raised one is rounded all over.
fn height(edge: f32, relief: f32) -> f32 {
    return relief * smoothstep(1.4, -2.0, edge) + 0.5 * abs(relief) * smoothstep(-1.5, -8.0, edge);
}

@fragment
fn fragment(in: Quad) -> @location(0) vec4<f32> {
    let place = in.places.xy;
    let on_panel = in.places.zw;
    let blur = max(max(length(dpdx(place)), length(dpdy(place))), 0.01);
    let pixel = blur * abs(in.across.w);
    let averaged = textureSample(patterns::signs, patterns::signs_sampler, place / vec2<f32>(textureDimensions(patterns::signs))).g;
    let edge = from_edge(place, in.form);
    // From afar a sign is only how much of each pixel it covers.
    let far = smoothstep(2.0, 6.0, blur);
    let thinned = saturate(1.0 - (edge + HALF_LINE) / min(blur, 12.0)) * min(2.0 * HALF_LINE / blur, 1.0);
    let inside = mix(saturate(0.5 - edge / blur), select(thinned, averaged, in.form.z < 0.0), far);

    let wear = in.stone.a;
    let blotches = 0.65 * noise(on_panel * 1.7 + in.at.xz * 0.3) + 0.35 * noise(on_panel * 6.0);
    let flakes = blotches + 0.12 * patterns::mottle(on_panel, 0.045, pixel) + 0.06 * patterns::mottle(on_panel, 0.013, pixel);
    let kept = 1.0 - 0.9 * smoothstep(1.15, 1.5, blotches + 0.85 * wear);
    let paint = in.pigment.a * (1.0 - 0.3 * wear) * mix(1.0, 0.2, smoothstep(-0.01 - 6.0 * pixel, 0.01 + 6.0 * pixel, flakes + 0.75 * wear - 1.08));
    let relief = in.form.w * kept * (1.0 - 0.35 * wear);

    let form = normalize(in.normal);
    let right = in.across.xyz * sign(in.across.w);
    let down = cross(in.across.xyz, form);
    let reach = vec2(clamp(0.7 * blur, 1.0, 3.0), 0.0);
    let rise = vec2(
        height(from_edge(place + reach.xy, in.form), relief) - height(from_edge(place - reach.xy, in.form), relief),
        height(from_edge(place + reach.yx, in.form), relief) - height(from_edge(place - reach.yx, in.form), relief),
    ) * DEPTH / (2.0 * reach.x) * patterns::fade(22.0, blur);
    let normal = normalize(form - right * rise.x - down * rise.y);

    // The lip of a cut shades its floor, and a raised sign the stone beside it.
    let sunward = vec2(dot(day.to_sun, right), dot(day.to_sun, down)) * DEPTH / max(dot(day.to_sun, form), 0.55);
    let beyond = saturate(0.5 - from_edge(place + sunward * abs(relief), in.form) / max(blur, 1.5));
    let shaded = mix(saturate((beyond - inside) * sign(relief)), 0.4 * inside, far) * saturate(3.0 * abs(relief));

    // Dust darkens the foot of each wall, so that a cut shows even in flat light.
    let foot = mix(smoothstep(2.2 + 0.5 * blur, 0.0, abs(edge - 1.2 * sign(relief))), 0.8 * inside, far) * abs(relief);
    var colour = in.stone.rgb * patterns::stone(on_panel, pixel).tint * (1.0 + inside * relief * select(0.07, 0.22, relief < 0.0));
    let outlined = 1.0 - 0.45 * smoothstep(-1.6, -0.4, edge) * (1.0 - far);
    colour = mix(colour, in.pigment.rgb * outlined, paint * inside) * (1.0 - foot * vec3(0.36, 0.42, 0.42));
    let cover = max(max(inside * max(paint, kept * abs(in.form.w)), shaded), saturate(2.0 * foot + 2.0 * length(rise)));
    if cover < 0.004 {
        discard;
    }
    let point = shading::Point(in.at, form, normal, colour, shading::STONE, pixel, in.position.xy, 1.0 - 0.85 * shaded);
    return vec4(shading::shaded(point), cover * patterns::fade(160.0, blur));
}
