//! A serpent's body: the path that its head has taken, as long as it is.

use std::collections::VecDeque;

use common::level::kind;
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};
use shapes::Placement;

/// From one point of the body to the next.
pub const SPACING: f32 = 0.25;
/// From one turn of a coil to the next.
const GIRTH: f32 = 0.56;

/// Points of the ground under it, from just behind the head to the tail.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Serpent(pub VecDeque<Vec3>);

impl Serpent {
    /// Coiled with its head in the middle, or straight down its hole.
    pub fn resting(settings: &kind::Apophis, home: Placement) -> Self {
        let mut angle = 0.0_f32;
        let point = |index: u32| {
            if settings.hole {
                return home.at - Vec3::Y * (1.2 + SPACING * index as f32);
            }
            let radius = 0.45 + GIRTH * angle / std::f32::consts::TAU;
            let local = Quat::from_rotation_y(angle) * Vec3::X * radius;
            angle += SPACING / radius;
            home.point(local)
        };
        Self((0..(settings.length / SPACING) as u32).map(point).collect())
    }

    /// Draws the body after a head that is now at `head`.
    pub fn follow(&mut self, head: Vec3) {
        while self.0[0].distance(head) >= SPACING {
            self.0.push_front(self.0[0].move_towards(head, SPACING));
            self.0.pop_back();
        }
    }
}
