//! What can be seen of a world, by whatever draws it or plays it.

use common::{
    boy,
    id::Id,
    level::{Item, Kind, Level},
    signal::Circuit,
};
use glam::{Quat, Vec3};
use shapes::{Placement, SolidForm, Terrain};

use crate::{Activity, Boy, World, mover::Body, solids::Space};

impl World {
    pub fn tick(&self) -> u32 {
        self.state.tick
    }

    pub fn boy(&self) -> &Boy {
        &self.state.boy
    }

    pub fn circuit(&self) -> &Circuit {
        &self.circuit
    }

    pub fn level(&self) -> &Level {
        &self.layout.level
    }

    pub fn terrain(&self) -> &Terrain {
        &self.layout.terrain
    }

    /// How far each door, lift, lever and the like has moved, from 0 to 1.
    pub fn travels(&self) -> impl Iterator<Item = (Id, f32)> {
        let fixtures = self.layout.fixtures.iter().zip(&self.state.progress);
        fixtures.map(|(fixture, progress)| (fixture.item.id, progress.travel))
    }

    /// Where each block to push is.
    pub fn blocks(&self) -> impl Iterator<Item = (Id, Placement)> {
        let blocks = self.layout.blocks.iter().zip(&self.state.blocks);
        blocks.map(|((id, _), block)| {
            (
                *id,
                Placement {
                    at: block.at,
                    rotation: block.rotation,
                },
            )
        })
    }

    /// The size of the block named in [`Activity::Pushing`].
    pub fn block_size(&self, block: u32) -> f32 {
        self.state.blocks[block as usize].size
    }

    /// The lever that the act button would pull.
    pub fn within_reach(&self) -> Option<&Item> {
        Some(&self.layout.fixtures[self.lever_in_reach()?].item)
    }

    /// The lever that he has hold of, and its travel.
    pub fn being_pulled(&self) -> Option<(&Item, f32)> {
        let Activity::Pulling { fixture, .. } = self.state.boy.activity else {
            return None;
        };
        Some((
            &self.layout.fixtures[fixture as usize].item,
            self.state.progress[fixture as usize].travel,
        ))
    }

    /// The words of the sign that he is reading.
    pub fn reading(&self) -> Option<&str> {
        let index = self.nearest(boy::READING_REACH, |fixture| {
            matches!(fixture.item.kind, Kind::Sign(_))
        })?;
        match &self.layout.fixtures[index].item.kind {
            Kind::Sign(sign) => Some(&sign.text),
            _ => None,
        }
    }

    /// The height of the floor within `reach` above or below a point, for placing a foot.
    pub fn floor_near(&self, point: Vec3, reach: f32) -> Option<f32> {
        let floor = probe(0.03, reach).floor(&self.space(), point, reach)?;
        // A probe that starts inside a wall meets it at once, and that is no floor.
        Some(floor.height).filter(|height| height - point.y < 0.99 * reach)
    }

    /// How much of the way `from` one point `to` another something of this radius can go, as for
    /// a camera. Thin posts do not count.
    pub fn clear_share(&self, from: Vec3, to: Vec3, radius: f32) -> f32 {
        let lower = Vec3::Y * radius;
        let solid = Space {
            sees_past_posts: true,
            ..self.space()
        }
        .cast(&probe(radius, 0.0).solid(from - lower), to - from)
        .first()
        .map(|hit| hit.amount);
        let sand = self
            .terrain()
            .raycast_within(from - lower, to - from, from.distance(to));
        solid.into_iter().chain(sand).fold(1.0, f32::min)
    }
}

fn probe(radius: f32, clearance: f32) -> Body {
    Body {
        form: SolidForm::Cylinder,
        rotation: Quat::IDENTITY,
        half_width: radius,
        height: clearance + 2.0 * radius,
        clearance,
    }
}
