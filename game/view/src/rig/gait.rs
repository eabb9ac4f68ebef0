//! Where feet go, for any number of legs. A planted foot stays where it was put; a lifted one swings
//! to where the body will need it. Lengths here are shares of a leg's.

use std::f32::consts::PI;

use bevy::{
    math::{FloatPow, ops},
    prelude::*,
};
use sim::TICK;

use super::{Limb, Pose, Skeleton, eased};

/// A foot left farther than this from its place under the body must step now.
const FARTHEST: f32 = 0.69;
/// Standing, a foot that is farther than this from its place is shuffled.
const TIDY: f32 = 0.12;
const STRAIGHT: f32 = 0.998;
/// The most of a stride that a foot is down for.
const PLANTED: f32 = 0.58;

/// The body that the feet are carrying.
#[derive(Clone, Copy)]
pub struct Walker {
    pub at: Vec3,
    pub rotation: Quat,
    /// Along the level.
    pub velocity: Vec3,
}

/// How it is walking just now.
pub struct Manner<const LEGS: usize> {
    /// The seconds in which every foot steps once.
    pub stride_time: f32,
    /// From zero at a walk to one at a run, when the heels kick up.
    pub running: f32,
    /// In the order in which the feet fall.
    pub treads: [Tread; LEGS],
}

#[derive(Clone, Copy)]
pub struct Tread {
    /// The foot's place when standing, in the body's space.
    pub home: Vec3,
    /// How far its toes are turned to the left, in radians.
    pub splay: f32,
    /// The share of a stride by which it lands after the foot before. Uneven shares limp or trot.
    pub beat: f32,
    /// How high it is lifted: one as a rule, and near zero to drag it.
    pub lift: f32,
}

#[derive(Clone, Copy)]
pub struct Foot {
    /// Under the ankle, were the foot flat.
    pub at: Vec3,
    rotation: Quat,
    /// How far the heel is raised, in radians.
    heel: f32,
    /// Where it left the ground and how far through its swing it is.
    swing: Option<(Vec3, f32)>,
    /// In seconds; below zero once it has.
    lands_in: f32,
    leg: Limb,
    /// Of its leg, in metres.
    length: f32,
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
pub struct Gait<const LEGS: usize> {
    pub feet: [Foot; LEGS],
    /// The share of a stride that has passed since a foot last landed.
    pub phase: f32,
    /// The least that its heels are raised, in radians.
    pub tiptoe: f32,
    /// From under an ankle to the ball of its foot, about which the heel lifts, in metres.
    toe: Vec3,
    /// The most that a bearing leg straightens. A moving knee is kept soft, or it would snap.
    straightest: f32,
}

impl Walker {
    /// From the body's space to the level's.
    pub fn point(&self, local: Vec3) -> Vec3 {
        self.at + self.rotation * local
    }

    fn home(&self, tread: Tread) -> (Vec3, Quat) {
        (
            self.point(tread.home),
            self.rotation * Quat::from_rotation_y(tread.splay),
        )
    }
}

impl<const LEGS: usize> Gait<LEGS> {
    /// Standing. `toe` is how far the ball of a foot is ahead of its ankle.
    pub fn new(
        skeleton: &Skeleton,
        legs: [Limb; LEGS],
        toe: f32,
        walker: &Walker,
        manner: &Manner<LEGS>,
    ) -> Self {
        let feet = std::array::from_fn(|index| {
            let ((at, rotation), leg) = (walker.home(manner.treads[index]), legs[index]);
            Foot {
                at,
                rotation,
                heel: 0.0,
                swing: None,
                lands_in: -9.0,
                leg,
                length: skeleton.length(leg),
            }
        });
        Self {
            feet,
            phase: 0.0,
            tiptoe: 0.0,
            toe: Vec3::Z * toe,
            straightest: STRAIGHT,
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
    /// there at the next walk; at a run, those in front come first.
    pub fn dangle(&mut self, walker: &Walker, manner: &Manner<LEGS>, places: [Vec3; LEGS]) {
        for (foot, place) in self.feet.iter_mut().zip(places) {
            foot.at = foot.at.lerp(walker.point(place), 0.25);
            foot.rotation = foot.rotation.slerp(walker.rotation, 0.3);
            foot.heel = foot.heel.lerp(0.35 - 0.9 * place.z / foot.length, 0.25);
            let is_trailing = place.z < 0.0 && manner.running > 0.0;
            let (done, lands_in) = if is_trailing {
                (0.3, 0.25)
            } else {
                (0.85, 0.05)
            };
            (foot.swing, foot.lands_in) = (Some((foot.at, done)), lands_in);
        }
    }

    /// One tick on the ground. `floor` gives the height to stand at near a point, if there is one.
    pub fn walk(
        &mut self,
        walker: &Walker,
        manner: &Manner<LEGS>,
        floor: impl Fn(Vec3) -> Option<f32>,
    ) {
        let (speed, running) = (walker.velocity.length(), manner.running);
        // The body goes no more than a leg's length over a planted foot.
        let planted_time = (self.feet[0].length / speed).min(PLANTED * manner.stride_time);
        self.lift(walker, manner, manner.stride_time - planted_time);
        self.phase += TICK / manner.stride_time;
        self.straightest = STRAIGHT - 0.016 * speed.min(1.0);

        for (foot, tread) in self.feet.iter_mut().zip(manner.treads) {
            let (home, rotation) = walker.home(tread);
            let behind = (home - foot.at).dot(walker.rotation * Vec3::Z) / foot.length;
            let push_off = ((behind - TIDY) * 1.6).clamp(self.tiptoe, 0.9);
            foot.lands_in -= TICK;
            let Some((from, was_done)) = foot.swing else {
                foot.heel = foot.heel.lerp(push_off, 0.6);
                continue;
            };
            let left = foot.lands_in.max(0.0);
            let done = 1.0 - (1.0 - was_done) * left / (left + TICK);
            let mut target =
                home + walker.velocity * (foot.lands_in + (0.42 - 0.06 * running) * planted_time);
            // It stands on the ball of the foot, unless that is over an edge.
            let [heel, toe] = [target, target + foot.rotation * self.toe]
                .map(|at| floor(at).unwrap_or(walker.at.y));
            target.y = if heel > toe + 0.1 { heel } else { toe };
            if left == 0.0 {
                (foot.at, foot.swing, self.phase) = (target, None, 0.0);
                foot.heel *= 0.5;
                continue;
            }
            // Closing a share of what is left, it follows a target that moves without a jump.
            let ease = |t: f32| eased(t).lerp(t, 0.35 * running);
            let ground = from.lerp(
                target,
                (ease(done) - ease(was_done)) / (1.0 - ease(was_done)).max(1e-6),
            );
            let height = tread.lift * foot.length * (0.06 + 0.06 * speed.min(1.0) + 0.24 * running)
                + 0.7 * (target.y - from.y).clamp(0.0, 0.2);
            // Running, the heel kicks up early in the swing.
            let arc = ops::sin(PI * ops::powf(done, 1.0 - 0.35 * running)).max(0.0);
            foot.at = ground.with_y(foot.at.y.lerp(ground.y + height * arc, 0.75));
            foot.rotation = foot.rotation.slerp(rotation, 0.35);
            let trailing = (push_off + running * arc * (1.0 - done)) * (1.0 - done * done);
            // The toes come up, for the heel to lead.
            let leading = 0.5 * tread.lift.min(1.0) * speed.min(1.0) * arc * done * done;
            foot.heel = foot
                .heel
                .lerp((trailing - leading).lerp(self.tiptoe, self.tiptoe), 0.5);
            foot.swing = Some((ground, done));
        }
    }

    /// Lifts a foot in time to land on its beat, or sooner if the body is leaving it behind.
    fn lift(&mut self, walker: &Walker, manner: &Manner<LEGS>, swing_time: f32) {
        let mut strays: [_; LEGS] = std::array::from_fn(|index| {
            let (foot, (home, rotation)) = (self.feet[index], walker.home(manner.treads[index]));
            let offset = home + walker.velocity * TICK - foot.at;
            (
                index,
                offset.xz().length() / foot.length + 0.16 * foot.rotation.angle_between(rotation),
            )
        });
        strays.sort_by(|a, b| b.1.total_cmp(&a.1));
        let is_moving = walker.velocity.length() > 0.1;
        for (index, astray) in strays {
            // The beat is counted on from whichever other foot lands last.
            let before = (1..LEGS).scan(0.0, |beats, back| {
                *beats += manner.treads[(index + LEGS + 1 - back) % LEGS].beat;
                Some((self.feet[(index + LEGS - back) % LEGS].lands_in, *beats))
            });
            let (latest, beats) = before
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .unwrap_or_default();
            let on_the_beat = latest + beats * manner.stride_time;
            let foot = &mut self.feet[index];
            let is_next = foot.lands_in <= latest || foot.lands_in < -manner.stride_time;
            let is_due = is_next && on_the_beat <= swing_time && (is_moving || astray > TIDY);
            if foot.is_planted() && (is_due || astray > FARTHEST) {
                foot.swing = Some((foot.at, 0.0));
                foot.lands_in = on_the_beat.clamp(0.7 * swing_time, 1.25 * swing_time);
            }
        }
    }

    /// How far the body must come down from `pose` for each planted foot to stay on the ground.
    pub fn dip(&self, skeleton: &Skeleton, pose: &Pose) -> f32 {
        let dips = self.feet.iter().map(|foot| {
            let offset = skeleton.joint(pose, foot.leg.bones[0]) - self.ankle(skeleton, foot);
            let height = ((self.straightest * foot.length).squared()
                - offset.xz().length_squared())
            .max(0.0);
            (offset.y - height.sqrt().max(0.4 * foot.length)) * foot.bearing()
        });
        dips.fold(0.0, f32::max)
    }

    /// Solves each leg for its foot, once the body has been posed.
    pub fn pose_legs(&self, skeleton: &Skeleton, pose: &mut Pose, walker: &Walker) {
        for foot in &self.feet {
            let knee = foot.rotation.slerp(walker.rotation, 0.6)
                * (foot.leg.bends + Vec3::Y * 0.2 * foot.leg.bends.z);
            skeleton.reach(pose, foot.leg, self.ankle(skeleton, foot), knee);
            skeleton.turn(
                pose,
                foot.leg.bones[2],
                foot.rotation * Quat::from_rotation_x(foot.heel),
            );
        }
    }

    fn ankle(&self, skeleton: &Skeleton, foot: &Foot) -> Vec3 {
        let above_toe = Vec3::Y * skeleton.rest(foot.leg.bones[2]).y - self.toe;
        foot.at + foot.rotation * (self.toe + Quat::from_rotation_x(foot.heel) * above_toe)
    }
}
