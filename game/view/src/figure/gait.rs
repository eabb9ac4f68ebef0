//! Where feet go. A planted foot stays where it was put; a lifted one swings to where the body
//! will need it.

use std::f32::consts::PI;

use bevy::{
    math::{FloatPow, ops},
    prelude::*,
};
use common::boy::{RUN_SPEED, WALK_SPEED};
use sim::TICK;

/// How far the body travels over a planted foot.
const STANCE: f32 = 0.5;
/// A foot left farther than this from its place under the body must step now.
const FARTHEST: f32 = 0.35;
/// Standing, he shuffles a foot that is farther than this from its place.
const TIDY: f32 = 0.06;
/// From under the ankle to the ball of the foot, about which the heel lifts.
pub const TOE: Vec3 = vec3(0.0, 0.0, 0.085);

/// The body that the feet are carrying.
pub struct Walker {
    pub at: Vec3,
    pub rotation: Quat,
    /// Along the level.
    pub velocity: Vec3,
    /// Each foot's place when standing, in the body's space.
    pub stance: [Vec3; 2],
}

#[derive(Clone, Copy)]
pub struct Foot {
    /// Under the ankle, were the foot flat.
    pub at: Vec3,
    pub rotation: Quat,
    /// How far the heel is raised, in radians.
    pub heel: f32,
    /// Where it left the ground and how far through its swing it is.
    swing: Option<(Vec3, f32)>,
    /// In seconds; below zero once it has.
    lands_in: f32,
}

impl Foot {
    pub fn is_planted(&self) -> bool {
        self.swing.is_none()
    }

    /// How much weight it is ready for: one when planted, and none in the middle of a swing.
    pub fn bearing(&self) -> f32 {
        self.swing
            .map_or(1.0, |(_, done)| (2.0 * done - 1.0).squared().squared())
    }
}

#[derive(Clone)]
pub struct Gait {
    pub feet: [Foot; 2],
    /// How much of a step has passed since a foot last landed.
    pub phase: f32,
}

/// From zero at a walk to one at a run.
pub fn running(speed: f32) -> f32 {
    ((speed - WALK_SPEED) / (RUN_SPEED - WALK_SPEED)).clamp(0.0, 1.0)
}

impl Walker {
    fn home(&self, side: usize) -> Vec3 {
        self.at + self.rotation * self.stance[side]
    }
}

impl Gait {
    pub fn new(walker: &Walker) -> Self {
        let foot = |side| Foot {
            at: walker.home(side),
            rotation: walker.rotation,
            heel: 0.0,
            swing: None,
            lands_in: -1.0,
        };
        Self {
            feet: [foot(0), foot(1)],
            phase: 0.0,
        }
    }

    /// Moves the feet with whatever is carrying the body.
    pub fn carry(&mut self, by: Vec3) {
        for foot in &mut self.feet {
            foot.at += by;
            foot.swing = foot.swing.map(|(from, done)| (from + by, done));
        }
    }

    /// One tick in the air, easing each foot to a place in the body's space. They come down from
    /// there when he next walks, the one in front first.
    pub fn dangle(&mut self, walker: &Walker, places: [Vec3; 2]) {
        for (foot, place) in self.feet.iter_mut().zip(places) {
            foot.at = foot.at.lerp(walker.at + walker.rotation * place, 0.25);
            foot.rotation = foot.rotation.slerp(walker.rotation, 0.3);
            foot.heel = foot.heel.lerp(0.35 - 1.8 * place.z, 0.25);
            let is_trailing = place.z < 0.0 && walker.velocity.length() > WALK_SPEED;
            let (done, lands_in) = if is_trailing {
                (0.3, 0.25)
            } else {
                (0.85, 0.05)
            };
            (foot.swing, foot.lands_in) = (Some((foot.at, done)), lands_in);
        }
    }

    /// One tick on the ground. `floor` gives the height to stand at near a point, if there is one.
    pub fn walk(&mut self, walker: &Walker, floor: impl Fn(Vec3) -> Option<f32>) {
        let speed = walker.velocity.length();
        let step_time = 0.32.lerp(0.235, running(speed)) - 0.03 * (speed - RUN_SPEED).max(0.0);
        let planted_time = (STANCE / speed).min(1.16 * step_time);
        self.lift(walker, step_time, 2.0 * step_time - planted_time);
        self.phase += TICK / step_time;

        for (side, foot) in self.feet.iter_mut().enumerate() {
            let behind = (walker.home(side) - foot.at).dot(walker.rotation * Vec3::Z);
            let push_off = ((behind - 0.06) * 3.2).clamp(0.0, 0.9);
            foot.lands_in -= TICK;
            let Some((from, was_done)) = foot.swing else {
                foot.heel = foot.heel.lerp(push_off, 0.6);
                continue;
            };
            let left = foot.lands_in.max(0.0);
            let done = 1.0 - (1.0 - was_done) * left / (left + TICK);
            let mut target = walker.home(side)
                + walker.velocity * (left + (0.4 - 0.06 * running(speed)) * planted_time);
            // He stands on the ball of his foot, unless that is over an edge.
            let [heel, toe] =
                [target, target + foot.rotation * TOE].map(|at| floor(at).unwrap_or(walker.at.y));
            target.y = if heel > toe + 0.1 { heel } else { toe };
            if left == 0.0 {
                (foot.at, foot.swing, self.phase) = (target, None, 0.0);
                foot.heel *= 0.5;
                continue;
            }
            // Closing a share of what is left, it follows a target that moves without a jump.
            let ease = |t: f32| {
                SmoothStepCurve
                    .sample_clamped(t)
                    .lerp(t, 0.35 * running(speed))
            };
            let ground = from.lerp(
                target,
                (ease(done) - ease(was_done)) / (1.0 - ease(was_done)).max(1e-6),
            );
            let height = 0.03
                + 0.03 * speed.min(1.0)
                + 0.12 * running(speed)
                + 0.7 * (target.y - from.y).clamp(0.0, 0.2);
            // Running, the heel kicks up early in the swing.
            let arc = ops::sin(PI * ops::powf(done, 1.0 - 0.35 * running(speed))).max(0.0);
            foot.at = ground.with_y(foot.at.y.lerp(ground.y + height * arc, 0.75));
            foot.rotation = foot.rotation.slerp(walker.rotation, 0.35);
            foot.heel = foot.heel.lerp(
                (push_off + running(speed) * arc * (1.0 - done)) * (1.0 - done * done),
                0.5,
            );
            foot.swing = Some((ground, done));
        }
    }

    /// Lifts a foot in time to land one step after the other, or sooner if the body is leaving it
    /// behind.
    fn lift(&mut self, walker: &Walker, step_time: f32, swing_time: f32) {
        let astray = [0, 1].map(|side| {
            let foot = self.feet[side];
            let offset = walker.home(side) + walker.velocity * TICK - foot.at;
            offset.xz().length() + 0.08 * foot.rotation.angle_between(walker.rotation)
        });
        let is_moving = walker.velocity.length() > 0.1;
        for side in if astray[0] > astray[1] {
            [0, 1]
        } else {
            [1, 0]
        } {
            let other_lands_in = self.feet[1 - side].lands_in;
            let foot = &mut self.feet[side];
            let on_the_beat = other_lands_in + step_time;
            let is_next = foot.lands_in <= other_lands_in || foot.lands_in < -2.0 * step_time;
            let is_due = is_next && on_the_beat <= swing_time && (is_moving || astray[side] > TIDY);
            if foot.is_planted() && (is_due || astray[side] > FARTHEST) {
                foot.swing = Some((foot.at, 0.0));
                foot.lands_in = on_the_beat.clamp(0.7 * swing_time, 1.25 * swing_time);
            }
        }
    }
}
