//! The solids round a place, for a rag doll to fall against.

use glam::Vec3;
use shapes::{Bounds, Placement, Solid};

use crate::World;

impl World {
    /// Every solid that may be within `reach` of a point, as it is placed now.
    pub fn solids_near(&self, point: Vec3, reach: f32) -> Vec<Solid> {
        let space = self.space();
        let scenery = (space.scenery.solids.iter())
            .map(|(solid, owner, _)| solid.placed(Placement::at(space.offset(*owner))));
        let is_near = |solid: &Solid| {
            let Bounds { min, max } = solid.bounds().grown(reach);
            point.clamp(min, max) == point
        };
        (scenery.chain(space.blocks.iter().map(|block| block.solid())))
            .filter(is_near)
            .collect()
    }
}
