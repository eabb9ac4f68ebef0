//! The boy on screen: a skinned mesh whose bones are posed afresh each tick.

mod animator;
mod footing;
mod gait;
mod skeleton;
mod spring;

use std::sync::Arc;

use bevy::{
    camera::visibility::NoFrustumCulling,
    mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes},
    prelude::*,
};
use shapes::Models;

use crate::{Stage, ToBevy, ViewSystems, convert, look::Look};
pub use animator::Animator;
pub use skeleton::Pose;

const RECIPE: &str = "boy";

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<footing::Patch>::default())
        .init_resource::<Body>()
        .add_systems(Startup, footing::spawn)
        .add_systems(
            PostUpdate,
            (dress, pose).chain().in_set(ViewSystems::Surround),
        );
}

#[derive(Resource, Default)]
pub(crate) struct Body {
    /// He is drawn once in each, during play.
    pub poses: Vec<Pose>,
    /// Where the shade under him lies in this frame, if anywhere.
    footing: Option<Transform>,
    /// What his mesh was last built from.
    models: Option<Arc<Models>>,
    mesh: Handle<Mesh>,
    rest: Handle<SkinnedMeshInverseBindposes>,
    /// For each copy of him, an entity for each bone and then one for the mesh.
    copies: Vec<Vec<Entity>>,
}

impl Body {
    pub fn stand_on(&mut self, world: &sim::World, feet: Vec3) {
        self.footing = Some(footing::under(feet, world));
    }
}

fn dress(
    mut body: ResMut<Body>,
    stage: Res<Stage>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut rests: ResMut<Assets<SkinnedMeshInverseBindposes>>,
) -> Result {
    if !stage.is_playing()
        || body
            .models
            .as_ref()
            .is_some_and(|models| Arc::ptr_eq(models, stage.models()))
    {
        return Ok(());
    }
    body.models = Some(stage.models().clone());
    let Some(model) = stage.models().recipes().named(RECIPE) else {
        return Ok(());
    };
    let rest: Vec<_> = model
        .bones
        .iter()
        .map(|bone| Mat4::from_translation(-bone.at.to_bevy()))
        .collect();
    if body.copies.is_empty() {
        (body.mesh, body.rest) = (meshes.reserve_handle(), rests.reserve_handle());
    }
    meshes.insert(&body.mesh, convert::skinned(&model.mesh))?;
    rests.insert(&body.rest, rest.into())?;
    Ok(())
}

fn pose(
    mut commands: Commands,
    mut body: ResMut<Body>,
    stage: Res<Stage>,
    look: Res<Look>,
    mut patch: Single<&mut Transform, With<footing::Footing>>,
) {
    patch.set_if_neq(body.footing.take().unwrap_or(footing::HIDDEN));
    let Body {
        poses,
        mesh,
        rest,
        copies,
        ..
    } = &mut *body;
    if !stage.is_playing() {
        poses.clear();
    }
    for entity in copies.drain(poses.len().min(copies.len())..).flatten() {
        commands.entity(entity).despawn();
    }
    for pose in &poses[copies.len()..] {
        let mut entities: Vec<_> = pose
            .bones
            .iter()
            .map(|_| commands.spawn_empty().id())
            .collect();
        let skin = SkinnedMesh {
            inverse_bindposes: rest.clone(),
            joints: entities.clone(),
        };
        entities.push(
            commands
                .spawn((look.drawn(mesh.clone()), skin, NoFrustumCulling))
                .id(),
        );
        copies.push(entities);
    }
    for (pose, entities) in poses.iter().zip(copies) {
        for (bone, entity) in pose.bones.iter().zip(entities) {
            commands.entity(*entity).insert(*bone);
        }
    }
}
