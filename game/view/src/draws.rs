//! Counts the draw calls that the last frame would take under WebGL2.

use std::any::TypeId;

use bevy::{
    camera::visibility::{CascadesVisibleEntities, VisibleEntities},
    ecs::system::SystemParam,
    mesh::skinning::SkinnedMesh,
    platform::collections::HashSet,
    prelude::*,
};

use crate::Eye;

#[derive(SystemParam)]
pub struct Draws<'w, 's> {
    eyes: Query<'w, 's, &'static VisibleEntities, With<Eye>>,
    suns: Query<'w, 's, (&'static DirectionalLight, &'static CascadesVisibleEntities)>,
    meshes: Query<'w, 's, (&'static Mesh3d, Has<SkinnedMesh>)>,
}

impl Draws<'_, '_> {
    /// For the eye and for one cascade of shadows. The interface is not counted.
    pub fn count(&self) -> usize {
        let seen = (self.eyes.iter()).flat_map(|seen| seen.iter(TypeId::of::<Mesh3d>()));
        let shadowing = (self.suns.iter().filter(|(sun, _)| sun.shadow_maps_enabled))
            .flat_map(|(_, cascades)| cascades.entities.values().flatten())
            .flat_map(|cascade| &cascade.entities);
        self.batches(seen) + self.batches(shadowing)
    }

    /// Copies of one mesh are drawn together, unless it is skinned.
    fn batches<'a>(&self, entities: impl Iterator<Item = &'a Entity>) -> usize {
        let batch = |entity: &Entity| {
            let (mesh, is_skinned) = self.meshes.get(*entity).ok()?;
            Some((mesh.id(), is_skinned.then_some(*entity)))
        };
        entities.filter_map(batch).collect::<HashSet<_>>().len()
    }
}
