//! A patch of shade straight under the boy. It holds him to the ground where the sun casts no
//! shadow, and shows where a jump will land.

use bevy::{prelude::*, render::render_resource::AsBindGroup, shader::ShaderRef};

use crate::{ToShapes, reload::shader};

const RADIUS: f32 = 0.36;
/// It has shrunk to nothing when he is this far above the floor.
const HIGHEST: f32 = 3.0;
/// Keeps it out of the floor.
const LIFT: f32 = 0.02;

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct Patch {
    #[uniform(0)]
    tint: Vec4,
}

impl Material for Patch {
    fn fragment_shader() -> ShaderRef {
        shader("footing").into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Multiply
    }

    fn enable_shadows() -> bool {
        false
    }
}

#[derive(Component)]
pub struct Footing;

pub fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut patches: ResMut<Assets<Patch>>,
) {
    commands.spawn((
        Footing,
        Mesh3d(meshes.add(Plane3d::new(Vec3::Y, Vec2::splat(RADIUS)))),
        MeshMaterial3d(patches.add(Patch {
            tint: vec4(0.3, 0.24, 0.42, 0.55),
        })),
        HIDDEN,
    ));
}

/// Too small to see, but still drawn, so that its shader is ready when play begins.
pub const HIDDEN: Transform = Transform::from_scale(Vec3::splat(1e-4));

/// Lying on the floor under `feet`, and tilted with it unless that is over an edge.
pub fn under(feet: Vec3, world: &sim::World) -> Transform {
    let floor = |at: Vec3, reach| world.floor_near(at.to_shapes(), reach);
    let mut probes = (0..HIGHEST as u8 * 2).map(|step| feet - Vec3::Y * f32::from(step) / 2.0);
    let Some(height) = probes.find_map(|at| floor(at, 0.35)) else {
        return HIDDEN;
    };
    let centre = feet.with_y(height);
    let slope = |way: Vec3| {
        let [ahead, behind] = [way, -way]
            .map(|way| floor(centre + way * 0.1, 0.15).map_or(0.0, |side| side - height));
        if (ahead + behind).abs() < 0.03 {
            (ahead - behind) / 0.2
        } else {
            0.0
        }
    };
    Transform {
        translation: centre + Vec3::Y * LIFT,
        rotation: Quat::from_rotation_arc(
            Vec3::Y,
            vec3(-slope(Vec3::X), 1.0, -slope(Vec3::Z)).normalize(),
        ),
        scale: Vec3::splat((1.0 - (feet.y - height) / HIGHEST).clamp(1e-4, 1.0)),
    }
}
