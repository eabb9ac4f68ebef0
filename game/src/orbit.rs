//! The camera that circles the boy and keeps out of walls. In a side view it stands off to one side.

use std::f32::consts::{PI, TAU};

use bevy::{math::ops, prelude::*};
use view::{FIELD_OF_VIEW, Performance, ToShapes};

use crate::controls::Look;

/// Below the top of his head: the point it circles, which is inside him and so never inside a wall.
const PIVOT_DEPTH: f32 = 0.2;
/// It aims this much above him, in radians, to show more of what is ahead than of the ground.
const AIM_ABOVE: f32 = 0.13;
/// The room kept round it, which holds the corners of its near plane.
const RADIUS: f32 = 0.16;

/// Its tilt and distance in a side view.
const SIDE_ON: (f32, f32) = (0.12, 7.5);

/// With less room than this behind him, it rises to look down over his head.
const CRAMPED: f32 = 2.0;
/// How much farther it stands back, and higher it aims, to show what he swings from.
const LOOKING_UP: (f32, f32) = (3.5, 0.05);

pub struct Orbit {
    bearing: f32,
    /// The bearing that it is swinging round to by itself.
    bound_for: Option<f32>,
    /// How far it has so swung while the stick was held. Steering ignores that, so he runs on.
    unasked: f32,
    /// From 0 behind him to 1 in a side view.
    side_on: f32,
    /// From 0 to 1, while he is on a line or could throw the hook.
    looking_up: f32,
    /// What is added to its tilt for lack of room.
    risen: f32,
    /// Downwards, in radians.
    tilt: f32,
    wanted_distance: f32,
    distance: f32,
    pivot: Vec3,
}

impl Orbit {
    pub fn behind(performance: &Performance) -> Self {
        let side = side_bearing(performance);
        let mut orbit = Self {
            bearing: side.unwrap_or(performance.world().boy().facing),
            bound_for: None,
            unasked: 0.0,
            looking_up: 0.0,
            risen: 0.0,
            side_on: side.is_some().into(),
            tilt: 0.22,
            wanted_distance: 5.0,
            distance: f32::MAX,
            pivot: head(performance),
        };
        orbit.follow(performance, 0.0, true);
        orbit
    }

    /// The way that pushing the stick forward steers, as a turn in radians.
    pub fn bearing(&self) -> f32 {
        self.bearing - self.unasked
    }

    pub fn turn(&mut self, look: Look, performance: &Performance) {
        if look.steers_anew {
            self.unasked = 0.0;
        }
        if let Some(bearing) = side_bearing(performance) {
            self.bound_for = Some(bearing);
            return;
        }
        if look.recentres {
            self.bound_for = Some(performance.world().boy().facing);
        } else if look.turn.x != 0.0 {
            (self.bearing, self.bound_for) = (self.bearing - look.turn.x, None);
        }
        self.tilt = (self.tilt + look.turn.y).clamp(-0.35, 1.3);
        self.wanted_distance = (self.wanted_distance * ops::powf(0.9, look.zoom)).clamp(2.0, 12.0);
    }

    /// With nobody to turn it, it comes round behind him as he goes. Once a tick.
    pub fn trail(&mut self, performance: &Performance) {
        let boy = performance.world().boy();
        if side_bearing(performance).is_none() && boy.velocity.length() > 1.0 {
            self.bearing += 0.03 * ((boy.facing - self.bearing + PI).rem_euclid(TAU) - PI);
        }
    }

    /// It trails him softly, comes in at once when something is in the way, and backs off slowly.
    /// `is_steady` keeps it from standing back for a rope.
    pub fn follow(&mut self, performance: &Performance, seconds: f32, is_steady: bool) {
        let world = performance.world();
        // A tomb seen from the side is cut away on the camera's side.
        let is_outside = world.tomb().is_some() && world.side_view().is_some();
        let clear = |from: Vec3, to: Vec3| match is_outside {
            true => 1.0,
            false => world.clear_share(from.to_shapes(), to.to_shapes(), RADIUS),
        };
        let share = |rate: f32| 1.0 - ops::exp(-rate * seconds);
        if let Some(bearing) = self.bound_for {
            let left = (bearing - self.bearing + PI).rem_euclid(TAU) - PI;
            let is_there = left.abs() < 0.002;
            let turn = left * if is_there { 1.0 } else { share(9.0) };
            (self.bearing, self.unasked) = (self.bearing + turn, self.unasked + turn);
            self.bound_for.take_if(|_| is_there);
        }
        self.side_on = self
            .side_on
            .lerp(world.side_view().is_some().into(), share(5.0));

        let head = head(performance);
        let trailing =
            self.pivot + (head - self.pivot) * vec3(share(14.0), share(7.0), share(14.0));
        self.pivot = head.lerp(trailing, 0.98 * clear(head, trailing));
        let has_line = world.boy().swing().is_some() || world.hook_target().is_some();
        self.looking_up = self
            .looking_up
            .lerp((has_line && !is_steady).into(), share(2.5));
        let wanted =
            self.wanted_distance.lerp(SIDE_ON.1, self.side_on) + LOOKING_UP.0 * self.looking_up;
        let room_when =
            |risen: f32| wanted * clear(self.pivot, self.pivot + self.backwards(risen) * wanted);
        // Only a clear gain is worth leaving the player's own tilt for.
        let worth = |risen: &f32| room_when(*risen).min(CRAMPED) - 0.4 * risen;
        let rises = [0.0, 0.25, 0.5, 0.7]
            .into_iter()
            .max_by(|a, b| worth(a).total_cmp(&worth(b)));
        let risen = self.risen.lerp(rises.unwrap_or_default(), share(4.0));
        let room = room_when(risen);
        self.risen = risen;
        self.distance = room.min(self.distance.min(room).lerp(room, share(4.0)));
        // It looks past a post, but is never inside one.
        while !is_outside
            && self.distance > RADIUS
            && !world.has_room(self.place().to_shapes(), 0.9 * RADIUS)
        {
            self.distance -= RADIUS / 2.0;
        }
    }

    fn place(&self) -> Vec3 {
        self.pivot + self.backwards(self.risen) * self.distance
    }

    /// Where a point is in the picture `rect`, unless it is behind the camera.
    pub fn project(&self, point: Vec3, rect: egui::Rect) -> Option<egui::Pos2> {
        let seen = self.transform().rotation.inverse() * (point - self.place());
        let scale = rect.height() / 2.0 / ops::tan(FIELD_OF_VIEW / 2.0) / -seen.z;
        (seen.z < 0.0).then(|| rect.center() + egui::vec2(seen.x, -seen.y) * scale)
    }

    /// Which way an arrow on the screen points to `point`: upwards is ahead, unless he is seen side-on.
    pub fn way_to(&self, point: Vec3) -> egui::Vec2 {
        let seen = Quat::from_rotation_y(-self.bearing) * (point - self.pivot);
        egui::vec2(-seen.x, (-seen.z).lerp(-seen.y, self.side_on)).normalized()
    }

    /// Whether a wall has brought it so near that he would fill the picture.
    pub fn is_inside_boy(&self) -> bool {
        self.distance < 0.45
    }

    pub fn transform(&self) -> Transform {
        let mut transform = Transform::from_translation(self.place())
            .looking_to(-self.backwards(self.risen), Vec3::Y);
        transform.rotate_local_x(
            (AIM_ABOVE + LOOKING_UP.1 * self.looking_up) * (self.distance / 5.0).min(1.0),
        );
        transform
    }

    fn backwards(&self, risen: f32) -> Vec3 {
        let tilt = (self.tilt + risen).min(1.35).lerp(SIDE_ON.0, self.side_on);
        Quat::from_euler(EulerRot::YXZ, self.bearing, tilt, 0.0) * Vec3::NEG_Z
    }
}

fn side_bearing(performance: &Performance) -> Option<f32> {
    let front = performance.world().side_view()?.front();
    Some(ops::atan2(-front.x, -front.z))
}

fn head(performance: &Performance) -> Vec3 {
    performance.boy_at() + Vec3::Y * (performance.world().boy().height - PIVOT_DEPTH)
}
