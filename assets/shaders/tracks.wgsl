// Prints, dents, furrows and running sand, each laid over the ground and lit as it is.
#import bevy_pbr::mesh_view_bindings::view
#import falcon::light::{day, noise}
#import falcon::{patterns, shading}

// As in `tracks.rs`.
const PRINT = 0u;
const DENT = 1u;
const FURROW = 2u;
const TONGUE = 3u;

struct Mark {
    @builtin(position) position: vec4<f32>,
    @location(0) at: vec3<f32>,
    @location(1) normal: vec3<f32>,
    // From -1 to 1, across and along.
    @location(2) inside: vec2<f32>,
    @location(3) way: vec2<f32>,
    // Its form, its age in seconds, how crisp it is, and its seed.
    @location(4) @interpolate(flat, either) own: vec4<f32>,
    // The ground's colour, and how much of the mark is left.
    @location(5) soil: vec4<f32>,
}

@vertex
fn vertex(
    @location(0) at: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) inside: vec2<f32>,
    @location(3) way: vec2<f32>,
    @location(4) own: vec4<f32>,
    @location(5) soil: vec4<f32>,
) -> Mark {
    // Drawn nearer than it is, so that the ground does not come through it.
    let nearer = at + normalize(view.world_position - at) * 0.05 + normal * 0.008;
    return Mark(view.clip_from_world * vec4(nearer, 1.0), at, normal, inside, way, own, soil);
}

// A hollow with a collar, by how far out a place is: the rim is at 0.6 and the edge at 1.
fn hollow(out: f32, crisp: f32) -> f32 {
    let collar = smoothstep(0.4, 0.68, out) * smoothstep(1.0, 0.68, out);
    return 0.3 * (1.0 - 0.7 * crisp) * collar - smoothstep(0.66, mix(0.1, 0.5, crisp), out);
}

// Its height at a place inside it, from -1, and how much of the ground it hides there.
fn relief(inside: vec2<f32>, own: vec4<f32>) -> vec2<f32> {
    let crisp = own.z;
    let crumbs = (noise(inside * 2.6 + own.w) - 0.5) * (0.26 - 0.2 * crisp);
    var out = length(inside) + crumbs;
    switch u32(own.x) {
        case PRINT: {
            let sole = length((inside - vec2(0.0, 0.17)) * vec2(1.7, 1.75));
            let heel = length((inside + vec2(0.0, 0.33)) * vec2(2.1, 3.1));
            out = mix(length(inside * vec2(1.1 - 0.2 * inside.y, 1.0)), min(sole, heel), crisp) + crumbs;
        }
        case FURROW: {
            let ends = smoothstep(1.0, 0.4, abs(inside.y));
            return vec2(0.7 * hollow(abs(inside.x) + 0.5 * crumbs, crisp), smoothstep(1.0, 0.75, abs(inside.x))) * ends;
        }
        case TONGUE: {
            // Its rounded front creeps down and slows, and leaves a scar where it broke away.
            let front = -0.7 + 1.55 * (1.0 - exp(-own.y * 0.9));
            let across = inside.x + 0.5 * (noise(vec2(inside.y * 1.7, own.w)) - 0.5);
            let wide = 0.45 + 0.3 * smoothstep(-1.0, 0.6, inside.y);
            out = length(vec2(across / wide, max(inside.y - front + 0.3, 0.0) / 0.3)) + 0.6 * crumbs;
            let body = smoothstep(1.0, 0.55, out) * smoothstep(-1.0, -0.7, inside.y);
            let rills = 0.2 * noise(vec2(across * 6.0 + own.w, (inside.y - front) * 2.5));
            return vec2(body * (mix(-0.3, 0.9, smoothstep(front - 1.1, front - 0.2, inside.y)) + rills), smoothstep(0.0, 0.25, body));
        }
        default: {}
    }
    return vec2(hollow(out, crisp), smoothstep(1.0, 0.75, max(out, length(inside))));
}

@fragment
fn fragment(in: Mark) -> @location(0) vec4<f32> {
    let pixel = max(length(dpdx(in.at.xz)), length(dpdy(in.at.xz)));
    let here = relief(in.inside, in.own);
    let rise = (vec2(relief(in.inside + vec2(0.03, 0.0), in.own).x, relief(in.inside + vec2(0.0, 0.03), in.own).x) - here.x) / 0.03;
    let along = select(0.7, 0.45, u32(in.own.x) == TONGUE);
    let slope = (vec2(-in.way.y, in.way.x) * rise.x + in.way * rise.y * along) * 0.17 * in.soil.a;
    let form = normalize(in.normal);
    let normal = normalize(form - vec3(slope.x, 0.0, slope.y));
    // Sand that is turned up is darker than sand that has lain in the sun.
    let deep = saturate(-here.x) * in.soil.a;
    let turned = 1.0 - vec3(0.16, 0.2, 0.16) * deep + 0.07 * saturate(here.x);
    let colour = in.soil.rgb * patterns::sand(in.at.xz, pixel).tint * turned;
    let lit = shading::shaded(shading::Point(in.at, form, normal, colour, shading::SAND, pixel, in.position.xy, 1.0 - 0.3 * deep));
    return vec4(lit, 1.0) * here.y * min(2.0 * in.soil.a, 1.0);
}
