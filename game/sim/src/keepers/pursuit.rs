//! Finding the boy: by a clear line if there is one, and otherwise along his own trail.

use std::collections::VecDeque;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Scene;

const SPACING: f32 = 0.6;
const MOST_MARKS: usize = 800;
/// A pursuer looks about it once in this many ticks, and this far, along the level.
const GLANCE_TICKS: u32 = 6;
const SIGHT: f32 = 40.0;
/// The height and thickness of a line that counts as clear.
const LINE_HEIGHT: f32 = 0.42;
const LINE_RADIUS: f32 = 0.12;

/// Where he has been since he last restarted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Trail {
    marks: VecDeque<Vec3>,
    /// How many older marks have been forgotten.
    forgotten: u32,
}

impl Trail {
    pub fn pass(&mut self, at: Vec3) {
        if self
            .marks
            .back()
            .is_none_or(|last| last.distance(at) > SPACING)
        {
            self.marks.push_back(at);
        }
        if self.marks.len() > MOST_MARKS {
            self.marks.pop_front();
            self.forgotten += 1;
        }
    }

    fn mark(&self, number: u32) -> Option<Vec3> {
        self.marks
            .get(number.saturating_sub(self.forgotten) as usize)
            .copied()
    }

    /// The number of the next mark that he will make.
    fn end(&self) -> u32 {
        self.forgotten + self.marks.len() as u32
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Pursuit {
    /// The mark that it is making for; none while it makes straight for him.
    mark: Option<u32>,
    ticks: u32,
}

impl Pursuit {
    /// Where to head from `at` in this tick.
    pub fn aim(&mut self, scene: &Scene, at: Vec3) -> Vec3 {
        let trail = scene.trail;
        let is_clear = |to: Vec3| {
            let lift = Vec3::Y * LINE_HEIGHT;
            at.distance(to) < SIGHT
                && scene.space.clear_share(at + lift, to + lift, LINE_RADIUS) == 1.0
        };
        if self.ticks.is_multiple_of(GLANCE_TICKS) {
            // The newest marks are tried closely, and older ones more and more sparsely.
            let oldest = self.mark.map_or(trail.forgotten, |mark| mark + 1);
            let mut newer =
                (0..40).map_while(|back| trail.end().checked_sub(1 + back + back * back / 4));
            let is_seen = |mark: &u32| *mark >= oldest && trail.mark(*mark).is_some_and(is_clear);
            self.mark = if is_clear(scene.boy.at) {
                None
            } else {
                newer.find(is_seen).or(self.mark)
            };
        }
        self.ticks = self.ticks.wrapping_add(1);
        while let Some(mark) = self.mark.and_then(|number| trail.mark(number)) {
            if (mark - at).with_y(0.0).length() > SPACING {
                return mark;
            }
            self.mark = self.mark.map(|number| number.max(trail.forgotten) + 1);
        }
        scene.boy.at
    }

    pub fn is_on_trail(&self) -> bool {
        self.mark.is_some()
    }
}
