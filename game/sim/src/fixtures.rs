//! Items that stay in their place and do something: plates, levers, doors, lifts, checkpoints and
//! signs. Each has one number, its travel from 0 to 1, by which its model's bones move.

use std::sync::Arc;

use common::{
    boy,
    level::{Item, Kind},
    number::ticks,
    signal::Circuit,
};
use glam::{Vec3, Vec3Swizzles, vec2};
use serde::{Deserialize, Serialize};
use shapes::Placement;

use crate::{Activity, Boy, TICK, blocks::Block};

/// How long a lift that goes to and fro waits at each end.
const SHUTTLE_REST: f32 = 1.0;
/// How far above or below a plate's foot something can stand and press it.
const PLATE_DEPTH: f32 = 0.3;
/// How far above or below him a lever or sign can be.
const ARM_HEIGHT: f32 = 1.0;

pub struct Fixture {
    pub item: Arc<Item>,
    pub placement: Placement,
    /// How far its moving solids go, in the level's space.
    pub slide: Vec3,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub travel: f32,
    /// For a lift that goes to and fro.
    is_returning: bool,
    rests_for: u32,
}

impl Fixture {
    /// Whether the world, and not the circuit, has something to do for a kind.
    pub fn suits(kind: &Kind) -> bool {
        kind.has_ports() && !kind.is_logic()
    }

    /// Its state as play begins: what is worked has already moved.
    pub fn initial(&self, circuit: &Circuit) -> Progress {
        let shuttles = self.item.kind.is_switched("shuttles");
        let travel = f32::from(self.is_driven(circuit) && !shuttles);
        Progress {
            travel,
            rests_for: if shuttles { ticks(SHUTTLE_REST) } else { 0 },
            ..Progress::default()
        }
    }

    fn is_driven(&self, circuit: &Circuit) -> bool {
        match self.item.kind.outputs().first() {
            Some(output) if self.item.kind.inputs().is_empty() => {
                circuit.is_on(self.item.id, output.key)
            }
            _ => circuit.is_worked(self.item.id),
        }
    }

    pub fn advanced(&self, mut progress: Progress, circuit: &Circuit) -> Progress {
        let seconds = match &self.item.kind {
            Kind::Door(door) => door.height / door.speed,
            Kind::Lift(lift) => lift.travel / lift.speed,
            Kind::Checkpoint(_) => 0.8,
            Kind::Lever(_) => 0.25,
            _ => 0.12,
        };
        let mut goes_out = self.is_driven(circuit);
        if goes_out && matches!(&self.item.kind, Kind::Lift(lift) if lift.shuttles) {
            if progress.travel == f32::from(!progress.is_returning) {
                progress.is_returning = !progress.is_returning;
                progress.rests_for = ticks(SHUTTLE_REST);
            }
            if progress.rests_for > 0 {
                progress.rests_for -= 1;
                return progress;
            }
            goes_out = !progress.is_returning;
        } else {
            (progress.is_returning, progress.rests_for) = (false, 0);
        }
        let step = if goes_out { TICK } else { -TICK } / seconds;
        progress.travel = (progress.travel + step).clamp(0.0, 1.0);
        progress
    }

    /// Tells the circuit what it senses. A lever is worked by the boy instead.
    pub fn report(&self, progress: Progress, boy: &Boy, blocks: &[Block], circuit: &mut Circuit) {
        let id = self.item.id;
        let (output, on) = match &self.item.kind {
            Kind::Door(_) => ("opened", progress.travel == 1.0),
            Kind::Lift(_) => ("arrived", progress.travel == 1.0),
            Kind::Sign(_) => (
                "reading",
                self.distance_within(boy, boy::READING_REACH).is_some(),
            ),
            Kind::Checkpoint(_) if self.is_reached_by(boy) => ("reached", true),
            Kind::Plate(plate) => {
                let by_boy = boy.is_standing() && self.is_under(boy.at, boy::RADIUS / 2.0);
                let by_block = blocks.iter().any(|block| self.is_held_by(block));
                (
                    "on",
                    by_boy || by_block || (plate.latches && circuit.is_on(id, "on")),
                )
            }
            _ => return,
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
        let offset = self.placement.at - boy.at;
        let distance = offset.xz().length();
        (distance <= reach && offset.y.abs() <= ARM_HEIGHT).then_some(distance)
    }
}
