//! A rope as a chain of points, which hangs and swings by itself and trails below whoever is on it.

use common::boy::GRAVITY;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::TICK;

const LINKS: usize = 12;
/// The share of its speed that each point keeps from tick to tick.
const DAMPING: f32 = 0.985;
/// How fast it is drawn into the hands that have caught it.
const GATHER_SPEED: f32 = 16.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rope {
    /// From where it is tied, down.
    pub points: [Vec3; LINKS + 1],
    before: [Vec3; LINKS + 1],
    pub length: f32,
    is_still: bool,
}

impl Rope {
    pub(crate) fn hanging(top: Vec3, length: f32) -> Self {
        let points = std::array::from_fn(|index| top - Vec3::Y * length * share(index));
        Self {
            points,
            before: points,
            length,
            is_still: true,
        }
    }

    pub fn top(&self) -> Vec3 {
        self.points[0]
    }

    pub(crate) fn nearest(&self, to: Vec3) -> Vec3 {
        let on_link = |link: &[Vec3]| {
            let along = link[1] - link[0];
            let share = (to - link[0]).dot(along) / along.length_squared().max(1e-6);
            link[0] + along * share.clamp(0.0, 1.0)
        };
        let distance = |point: &Vec3| point.distance_squared(to);
        (self.points.windows(2).map(on_link))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .unwrap_or(self.top())
    }

    /// One tick. Down to the `hands` that hold it, it is pulled straight.
    pub(crate) fn step(&mut self, hands: Option<Vec3>) {
        if self.is_still && hands.is_none() {
            return;
        }
        let (top, link) = (self.top(), self.length / LINKS as f32);
        let (way, taut) = hands.map_or((Vec3::NEG_Y, 0.0), |hands| {
            (hands - top).normalize_and_length()
        });
        let was = self.points;
        // The point just past his hands is held too, so that the rope runs through them.
        let held = ((taut / link).ceil() as usize).min(LINKS);
        for index in 1..=LINKS {
            let point = &mut self.points[index];
            if index <= held {
                *point = point.move_towards(top + way * link * index as f32, GATHER_SPEED * TICK);
            } else {
                *point += (*point - self.before[index]) * DAMPING - Vec3::Y * GRAVITY * TICK * TICK;
            }
        }
        for _ in 0..2 * LINKS {
            for index in held + 1..=LINKS {
                let along = self.points[index] - self.points[index - 1];
                let excess = along - along.clamp_length_max(link);
                let given = if index == held + 1 { 0.0 } else { 0.5 };
                self.points[index - 1] += excess * given;
                self.points[index] -= excess * (1.0 - given);
            }
        }
        self.before = was;
        let is_plumb = |point: &Vec3| (*point - top).with_y(0.0).length() < 0.004;
        self.is_still = hands.is_none()
            && self.points.iter().all(is_plumb)
            && self.points[LINKS].distance(was[LINKS]) < 1e-4;
    }
}

fn share(index: usize) -> f32 {
    index as f32 / LINKS as f32
}
