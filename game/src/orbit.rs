//! The camera that circles the boy and keeps out of walls.

use bevy::{math::ops, prelude::*};
use view::{Performance, ToShapes};

use crate::controls::Look;

/// Below the top of his head: the point it circles, which is inside him and so never inside a wall.
const PIVOT_DEPTH: f32 = 0.2;
/// It aims this much above him, in radians, to show more of what is ahead than of the ground.
const AIM_ABOVE: f32 = 0.13;
/// The room kept round it, which holds the corners of its near plane.
const RADIUS: f32 = 0.16;

pub struct Orbit {
    bearing: f32,
    /// Downwards, in radians.
    tilt: f32,
    wanted_distance: f32,
    distance: f32,
    pivot: Vec3,
}

impl Orbit {
    pub fn behind(performance: &Performance) -> Self {
        let mut orbit = Self {
            bearing: performance.world().boy().facing,
            tilt: 0.22,
            wanted_distance: 5.0,
            distance: f32::MAX,
            pivot: head(performance),
        };
        orbit.follow(performance, 0.0);
        orbit
    }

    /// The way it looks, as a turn in radians.
    pub fn bearing(&self) -> f32 {
        self.bearing
    }

    pub fn turn(&mut self, look: Look, performance: &Performance) {
        self.bearing = if look.recentres {
            performance.world().boy().facing
        } else {
            self.bearing - look.turn.x
        };
        self.tilt = (self.tilt + look.turn.y).clamp(-0.35, 1.3);
        self.wanted_distance = (self.wanted_distance * ops::powf(0.9, look.zoom)).clamp(2.0, 12.0);
    }

    /// It trails him softly, comes in at once when something is in the way, and backs off slowly.
    pub fn follow(&mut self, performance: &Performance, seconds: f32) {
        let world = performance.world();
        let clear =
            |from: Vec3, to: Vec3| world.clear_share(from.to_shapes(), to.to_shapes(), RADIUS);
        let share = |rate: f32| 1.0 - ops::exp(-rate * seconds);
        let head = head(performance);
        let trailing =
            self.pivot + (head - self.pivot) * vec3(share(14.0), share(7.0), share(14.0));
        self.pivot = head.lerp(trailing, 0.98 * clear(head, trailing));
        let room = self.wanted_distance
            * clear(
                self.pivot,
                self.pivot + self.backwards() * self.wanted_distance,
            );
        self.distance = room.min(self.distance.min(room).lerp(room, share(4.0)));
    }

    /// Whether a wall has brought it so near that he would fill the picture.
    pub fn is_inside_boy(&self) -> bool {
        self.distance < 0.45
    }

    pub fn transform(&self) -> Transform {
        let mut transform =
            Transform::from_translation(self.pivot + self.backwards() * self.distance)
                .looking_to(-self.backwards(), Vec3::Y);
        transform.rotate_local_x(AIM_ABOVE * (self.distance / 5.0).min(1.0));
        transform
    }

    fn backwards(&self) -> Vec3 {
        Quat::from_euler(EulerRot::YXZ, self.bearing, self.tilt, 0.0) * Vec3::NEG_Z
    }
}

fn head(performance: &Performance) -> Vec3 {
    performance.boy_at() + Vec3::Y * (performance.world().boy().height - PIVOT_DEPTH)
}
