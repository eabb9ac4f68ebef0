//! Items that stay in their place and do something: plates, levers, doors, lifts, checkpoints,
//! signs and trigger areas. Each has one number, its travel from 0 to 1, by which its model's bones
//! move.

use std::sync::Arc;

use common::{
    boy,
    level::{Item, Kind},
    signal::{Circuit, Progress},
};
use glam::{Vec3, Vec3Swizzles, vec2, vec3};

use shapes::Placement;

use crate::{Activity, Boy, Zone, blocks::Block};

/// How far above or below a plate's foot something can stand and press it.
const PLATE_DEPTH: f32 = 0.3;
const SEAL_RADIUS: f32 = 0.65;
/// How far above or below him a lever or sign can be.
pub const ARM_HEIGHT: f32 = 1.0;

pub struct Fixture {
    pub item: Arc<Item>,
    pub placement: Placement,
    /// How far its moving solids go, in the level's space.
    pub slide: Vec3,
}

impl Fixture {
    /// Tells the circuit what it senses. A lever is worked by the boy instead.
    pub fn report(&self, progress: Progress, boy: &Boy, blocks: &[Block], circuit: &mut Circuit) {
        let id = self.item.id;
        let (output, on) = match &self.item.kind {
            Kind::Sign(_) | Kind::Inscription(_) => (
                "reading",
                self.distance_within(boy, boy::READING_REACH).is_some(),
            ),
            Kind::Checkpoint(_) if self.is_reached_by(boy) => ("reached", true),
            Kind::Trigger(area) => {
                let zone = Zone {
                    placement: self.placement,
                    size: vec3(area.width, area.height, area.depth),
                };
                let is_inside = zone.holds(boy.at);
                circuit.set(id, "inside", is_inside);
                ("visited", is_inside || circuit.is_on(id, "visited"))
            }
            Kind::Seal(_)
                if boy.is_standing() && self.distance_within(boy, SEAL_RADIUS).is_some() =>
            {
                ("on", true)
            }
            Kind::Plate(plate) => {
                let by_boy = !plate.only_blocks
                    && boy.is_standing()
                    && self.is_under(boy.at, boy::RADIUS / 2.0);
                let by_block = blocks.iter().any(|block| self.is_held_by(block));
                (
                    "on",
                    by_boy || by_block || (plate.latches && circuit.is_on(id, "on")),
                )
            }
            _ => return progress.report(&self.item, circuit),
        };
        circuit.set(id, output, on);
    }

    /// Whether it is a plate that this block presses.
    pub fn is_held_by(&self, block: &Block) -> bool {
        matches!(&self.item.kind, Kind::Plate(plate) if !plate.only_boy)
            && block.footing.is_some()
            && self.is_under(block.at, block.size / 4.0)
    }

    fn is_under(&self, foot: Vec3, margin: f32) -> bool {
        let Kind::Plate(plate) = &self.item.kind else {
            return false;
        };
        let offset = foot - self.placement.at;
        let half = vec2(plate.width, plate.depth) / 2.0 + margin;
        offset.y.abs() < PLATE_DEPTH
            && offset.length_squared() < 2.0 * half.length_squared()
            && (self.placement.rotation.inverse() * offset)
                .xz()
                .abs()
                .cmple(half)
                .all()
    }

    /// Whether it is a checkpoint that he is standing safely within.
    pub fn is_reached_by(&self, boy: &Boy) -> bool {
        matches!(&self.item.kind, Kind::Checkpoint(checkpoint) if boy.at.distance(self.placement.at) <= checkpoint.radius)
            && boy.is_standing()
            && !matches!(boy.activity, Activity::Down { .. })
    }

    pub fn distance_within(&self, boy: &Boy, reach: f32) -> Option<f32> {
        let mut offset = self.placement.at - boy.at;
        // An inscription is read from anywhere before it, and from below.
        if let Kind::Inscription(panel) = &self.item.kind {
            let local = self.placement.inverse().point(boy.at);
            let nearest = vec3(
                local.x.clamp(-panel.width / 2.0, panel.width / 2.0),
                local.y.clamp(-2.0, 0.0),
                0.0,
            );
            offset = Some(nearest - local).filter(|_| local.z > 0.0)?;
        }
        let distance = offset.xz().length();
        (distance <= reach && offset.y.abs() <= ARM_HEIGHT).then_some(distance)
    }
}
