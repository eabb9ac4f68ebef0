// The dark under roofs, and the fires that light it.
#define_import_path falcon::shelter
#import bevy_pbr::{clustered_forward as clusters, mesh_view_bindings::{view, clustered_lights}}
#import falcon::light::{day, noise, IN_EDITOR, NO_TOMB}

// The light where no daylight comes, which leaves stone blue-black.
const GLOOM: vec3<f32> = vec3(0.018, 0.038, 0.17);

// As in `vault.rs`: how far he sees underground.
const SIGHT: f32 = 30.0;

// As in `shelter.rs`.
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var roofs: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var roofs_sampler: sampler;

// From 0 under the sky to 1 far in from any opening.
fn darkness(at: vec3<f32>) -> f32 {
    if day.court.showing != NO_TOMB {
        let from_court = distance(at.xz, clamp(at.xz, day.court.min.xz, day.court.max.xz));
        return (1.0 - exp(-max(from_court - 0.2, 0.0) / 2.2)) * step(at.y, day.court.surface) * f32(day.court.showing != IN_EDITOR);
    }
    if day.shelter.z == 0.0 {
        return 0.0;
    }
    let map = textureSampleLevel(roofs, roofs_sampler, (at.xz - day.shelter.xy) / day.shelter.zw, 0.0);
    let ceiling = map.g / max(map.r, 1e-4);
    return saturate(map.r / max(map.b, 1e-4)) * smoothstep(0.15, 0.05, at.y - ceiling);
}

const SHAFT: vec3<f32> = vec3(1.0, 0.74, 0.4);

// How far a place is into the shaft of light over the falcon, which narrows towards the ceiling.
fn in_shaft(at: vec3<f32>) -> f32 {
    let off = at - day.court.falcon;
    let radius = 1.7 - 0.26 * off.y;
    return smoothstep(radius, 0.3 * radius, length(off.xz)) * step(abs(off.y - 2.5), 2.6);
}

// The dust in that shaft, between the eye and a place.
fn shaft_dust(at: vec3<f32>) -> vec3<f32> {
    let way = at - view.world_position;
    let share = saturate(dot(day.court.falcon.xz - view.world_position.xz, way.xz) / max(dot(way.xz, way.xz), 1e-4));
    let nearest = view.world_position + way * share;
    let streaks = 0.7 + 0.5 * noise((nearest - day.court.falcon).xz * 7.0 / (1.7 - 0.26 * min(nearest.y - day.court.falcon.y, 5.5)));
    return SHAFT * 0.06 * streaks * in_shaft(nearest);
}

// It wraps a little way round a form, and has no shadows.
fn firelight(at: vec3<f32>, normal: vec3<f32>, on_screen: vec2<f32>) -> vec3<f32> {
    let depth = (view.view_from_world * vec4(at, 1.0)).z;
    let near = clusters::unpack_clusterable_object_index_ranges(clusters::view_fragment_cluster_index(on_screen, depth, false));
    var sum = vec3(0.0);
    for (var i = near.first_point_light_index_offset; i < near.first_spot_light_index_offset; i++) {
        let fire = &clustered_lights.data[clusters::get_clusterable_object_id(i)];
        let way = (*fire).position_radius.xyz - at;
        let squared = dot(way, way);
        let reach = saturate(1.0 - squared * (*fire).color_inverse_square_range.w);
        let smoothly = saturate(0.8 * dot(normal, normalize(way)) + 0.25) * reach * reach * reach / (1.7 + 0.7 * squared);
        // In a tomb, pale walls throw some of it back.
        let bounced = 0.02 * reach * reach * reach * f32(day.court.showing != NO_TOMB);
        let banded = 0.07 * smoothstep(0.02, 0.023, smoothly) + 0.2 * smoothstep(0.11, 0.12, smoothly);
        sum += (*fire).color_inverse_square_range.rgb * mix(smoothly + bounced, banded, day.banded);
    }
    return sum;
}
