//! Loose sand in a cone, on whatever floor it was poured onto.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Heap {
    pub foot: Vec3,
    pub radius: f32,
    pub height: f32,
}

impl Heap {
    /// The share of `motion` that is free before it goes into the heap, to within a hand.
    pub fn meets(&self, from: Vec3, motion: Vec3) -> Option<f32> {
        let is_near = from.distance(self.foot) < motion.length() + self.radius + self.height;
        let steps = if is_near {
            (motion.length() / 0.15).ceil()
        } else {
            0.0
        };
        let is_inside = |point: Vec3| self.over(point).is_some_and(|surface| point.y < surface);
        let inside =
            (1..=steps as u32).find(|&step| is_inside(from + motion * (step as f32 / steps)))?;
        Some((inside - 1) as f32 / steps)
    }

    /// The height of its surface over a point, unless that is beside it or on a floor below.
    pub fn over(&self, point: Vec3) -> Option<f32> {
        let out = (point - self.foot).xz().length();
        (out < self.radius && self.height > 0.0 && point.y > self.foot.y - 0.5)
            .then(|| self.foot.y + self.height * (1.0 - out / self.radius))
    }
}
