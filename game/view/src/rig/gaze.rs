//! What a creature looks at, and how its eyes and head come round to it.

use bevy::{math::ops, prelude::*};
use sim::TICK;

use super::Spring;

/// How long one thing holds a look, and how long it is then before it earns another.
const GLANCE_TIME: f32 = 2.4;
const BORED_TIME: f32 = 9.0;
/// Points this close together are one thing, which may be moving.
const SAME_THING: f32 = 0.6;
/// How far eyes turn in their sockets, across and up.
const EYE_RANGE: Vec2 = vec2(0.45, 0.25);

/// Chooses among things worth a glance, for a few seconds at a time.
#[derive(Clone, Default)]
pub struct Attention {
    /// What has been looked at, the latest last, and how long ago each look began.
    seen: Vec<(Vec3, f32)>,
}

impl Attention {
    /// One tick. Of the `things` in view it keeps to the one it has, or takes the nearest fresh one.
    pub fn choose(&mut self, eye: Vec3, things: impl Iterator<Item = Vec3>) -> Option<Vec3> {
        self.seen.retain_mut(|(_, age)| {
            *age += TICK;
            *age < BORED_TIME
        });
        let is_same = |a: Vec3, b: Vec3| a.distance(b) < SAME_THING;
        let mut things: Vec<_> = things.collect();
        if let Some((at, ..GLANCE_TIME)) = self.seen.last_mut()
            && let Some(thing) = things.iter().find(|thing| is_same(**thing, *at))
        {
            *at = *thing;
            return Some(*thing);
        }
        things.retain(|thing| !self.seen.iter().any(|(at, _)| is_same(*thing, *at)));
        let nearest =
            (things.into_iter()).min_by(|a, b| a.distance(eye).total_cmp(&b.distance(eye)))?;
        self.seen.push((nearest, 0.0));
        Some(nearest)
    }
}

/// The eyes go first, and come back to the middle as the head catches up.
#[derive(Clone)]
pub struct Gaze {
    /// How far the head turns, across and up, in radians.
    range: Vec2,
    pace: f32,
    head: Spring<Vec2>,
    eyes: Spring<Vec2>,
}

impl Gaze {
    pub fn new(range: Vec2, pace: f32) -> Self {
        Self {
            range,
            pace,
            head: default(),
            eyes: default(),
        }
    }

    /// One tick of looking along `way`, in the space of the head before it turns. Gives the head's
    /// turn, and the eyes' turn in the head.
    pub fn follow(&mut self, way: Vec3) -> [Quat; 2] {
        let wanted = vec2(
            ops::atan2(way.x, way.z),
            ops::atan2(way.y, way.xz().length()),
        );
        let head = (self.head).follow(
            (0.85 * wanted).clamp(-self.range, self.range),
            self.pace,
            0.9,
        );
        let eyes = self
            .eyes
            .follow((wanted - head).clamp(-EYE_RANGE, EYE_RANGE), 60.0, 1.0);
        [head, eyes].map(|turn| Quat::from_euler(EulerRot::YXZ, turn.x, -turn.y, 0.0))
    }
}
