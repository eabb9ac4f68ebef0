//! The boy's bones, by name.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use crate::rig::{Limb, Pose, Skeleton, frame};

/// Left is +x.
pub const SIDES: [f32; 2] = [1.0, -1.0];
pub const RIGHT: usize = 1;
/// From the head's joint to its middle.
pub const HEAD: Vec3 = vec3(0.0, 0.13, 0.0);
/// How far his hands are rolled out from straight down, at rest.
const HAND_ROLL: f32 = 0.38;

#[derive(Clone)]
pub struct Body {
    pub skeleton: Skeleton,
    pub hips: usize,
    pub chest: usize,
    pub neck: usize,
    pub head: usize,
    pub legs: [Limb; 2],
    pub arms: [Limb; 2],
    pub fingers: [usize; 2],
}

impl Body {
    pub fn new(skeleton: Skeleton) -> Self {
        Self {
            hips: skeleton.bone("hips"),
            chest: skeleton.bone("chest"),
            neck: skeleton.bone("neck"),
            head: skeleton.bone("head"),
            legs: skeleton.limbs(["thigh", "shin", "foot"], Vec3::Z),
            arms: skeleton.limbs(["arm", "forearm", "hand"], Vec3::NEG_Z),
            fingers: skeleton.pair("fingers"),
            skeleton,
        }
    }

    pub fn pose_back(&self, pose: &mut Pose, hips: Transform, chest: Quat, head: Quat) {
        pose.bones[self.hips] = hips;
        self.skeleton.turn(pose, self.chest, chest);
        self.pose_head(pose, head);
    }

    /// The neck takes its share of the turn.
    pub fn pose_head(&self, pose: &mut Pose, head: Quat) {
        let neck = pose.bones[self.chest].rotation.slerp(head, 0.45);
        self.skeleton.turn(pose, self.neck, neck);
        self.skeleton.turn(pose, self.head, head);
    }

    pub fn shoulder(&self, pose: &Pose, side: usize) -> Vec3 {
        self.skeleton.joint(pose, self.arms[side].bones[0])
    }

    /// The way an elbow points as it reaches for `wrist`: down when the arm is held forward and back
    /// otherwise, and a little out.
    pub fn elbow(&self, pose: &Pose, side: usize, wrist: Vec3) -> Vec3 {
        let chest = pose.bones[self.chest].rotation;
        let way = chest.inverse() * (wrist - self.shoulder(pose, side)).normalize_or_zero();
        let outward = way.x * SIDES[side];
        chest
            * (Vec3::X.cross(way) + vec3(0.35 * SIDES[side], -0.5 * way.x.abs(), -outward.max(0.0)))
    }
}

/// A hand whose fingers and thumb point along two directions at right angles.
pub fn hand_turn(side: usize, fingers: Vec3, thumb: Vec3) -> Quat {
    frame(fingers, thumb)
        * frame(Vec3::NEG_Y, Vec3::Z).inverse()
        * Quat::from_rotation_z(-HAND_ROLL * SIDES[side])
}

/// A hand whose fingers are `raised` forward from hanging, with its palm down or to the front.
pub fn palm_out(side: usize, raised: f32) -> Quat {
    Quat::from_rotation_x(-raised)
        * Quat::from_rotation_y(-SIDES[side] * FRAC_PI_2)
        * hand_turn(side, Vec3::NEG_Y, Vec3::Z)
}

/// From a wrist to the middle of what its fist closes round, at rest.
pub fn fist(side: usize) -> Vec3 {
    Quat::from_rotation_z(HAND_ROLL * SIDES[side]) * vec3(-0.024 * SIDES[side], -0.05, 0.0)
}
