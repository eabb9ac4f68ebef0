//! The part of a world that never changes.

use common::{
    id::Id,
    level::{Kind, Level},
    signal::Progress,
};
use glam::Vec3;
use shapes::{Models, Terrain};

use crate::{
    Boy, Place,
    blocks::Block,
    boy::Ladder,
    fixtures::Fixture,
    solids::{Owner, Scenery, Space},
};

/// What a world takes from its level, once.
pub struct Layout {
    pub level: Level,
    pub terrain: Terrain,
    pub scenery: Scenery,
    pub fixtures: Vec<Fixture>,
    /// Each as the level has it.
    pub blocks: Vec<(Id, Block)>,
}

impl Layout {
    pub fn of(level: &Level) -> Self {
        let terrain = Terrain::new(level);
        let models = Models::solids_only();
        let (mut solids, mut fixtures, mut blocks) = (Vec::new(), Vec::new(), Vec::new());
        let mut ladders = Vec::new();
        for item in level.items() {
            let Some(model) = models.of(&item.kind) else {
                continue;
            };
            let placement = terrain.place(item);
            if let Kind::PushBlock(block) = &item.kind {
                blocks.push((item.id, Block::new(placement, block.size)));
                continue;
            }
            if let Kind::Ladder(ladder) = &item.kind {
                ladders.push(Ladder::new(placement, ladder.height));
            }
            let mut slide = Vec3::ZERO;
            for solid in &model.solids {
                let mut owner = Owner::Ground;
                if solid.bone != 0 && Progress::suits(&item.kind) {
                    owner = Owner::Fixture(fixtures.len() as u32);
                    slide = placement.rotation * model.motion(solid.bone, 1.0).at;
                }
                solids.push((solid.placed(placement), owner));
            }
            if Progress::suits(&item.kind) {
                fixtures.push(Fixture {
                    item: item.clone(),
                    placement,
                    slide,
                });
            }
        }
        Self {
            level: level.clone(),
            terrain,
            scenery: Scenery::new(solids, &fixtures, ladders),
            fixtures,
            blocks,
        }
    }

    pub fn space<'a>(&'a self, progress: &'a [Progress], blocks: &'a [Block]) -> Space<'a> {
        Space {
            terrain: &self.terrain,
            scenery: &self.scenery,
            fixtures: &self.fixtures,
            progress,
            blocks,
            ignoring: None,
            sees_past_posts: false,
        }
    }

    /// How far east, west, north or south of the centre he can go.
    pub fn bound(&self) -> f32 {
        self.level.header().ground.size / 2.0
    }

    pub fn boy_at(&self, place: Place, progress: &[Progress], blocks: &[Block]) -> Boy {
        let limit = Vec3::splat(self.bound()).with_y(1000.0);
        Boy::new(
            &self.space(progress, blocks),
            place.at.max(-limit).min(limit),
            place.turn.to_radians(),
        )
    }
}
