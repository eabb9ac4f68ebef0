//! Takes a hand from whatever the rest of his body was doing with it, and puts it on something.

use bevy::prelude::*;

use super::body::{Body, SIDES, fist, hand_turn};
use crate::rig::{Pose, Spring, Walker, eased, fade};

/// What a hand is about. It moves exactly with one errand, and is eased from one to the next.
#[derive(Clone, Copy, PartialEq)]
pub enum Errand {
    Block,
    Lever,
    Cap,
    Reaching,
    Ledge,
    Rope,
    Thing,
}

#[derive(Clone, Copy)]
pub struct Grasp {
    pub errand: Errand,
    pub wrist: Transform,
    /// From zero, a flat hand, to one, a fist.
    pub curl: f32,
}

impl Grasp {
    pub fn flat(errand: Errand, wrist: Vec3, rotation: Quat, curl: f32) -> Self {
        Self {
            errand,
            wrist: Transform::from_translation(wrist).with_rotation(rotation),
            curl,
        }
    }

    /// A fist round a shaft through `point`, with the thumb `along` it, reached for `from` somewhere.
    pub fn round(errand: Errand, side: usize, point: Vec3, along: Vec3, from: Vec3) -> Self {
        let fingers = (point - from)
            .reject_from(along)
            .normalize_or(along.any_orthonormal_vector());
        let rotation = hand_turn(side, fingers, along);
        Self::flat(errand, point - rotation * fist(side), rotation, 1.0)
    }
}

#[derive(Clone, Default)]
pub struct Hand {
    errand: Option<Errand>,
    /// Where it was in the last tick, in his own space.
    last: Transform,
    /// How far off it was when its errand changed, and the share of that which is left.
    astray: (Vec3, Quat),
    left: f32,
    /// How far the elbow has been taken over.
    firmness: f32,
    curl: Spring<f32>,
}

impl Hand {
    /// `ease` is how far the fingers curl with nothing to hold.
    pub fn apply(
        &mut self,
        pose: &mut Pose,
        body: &Body,
        side: usize,
        walker: &Walker,
        grasp: Option<Grasp>,
        ease: f32,
    ) {
        let (arm, skeleton) = (body.arms[side], &body.skeleton);
        let wanted = grasp.map_or(pose.bones[arm.bones[2]], |grasp| grasp.wrist);
        let inward = walker.rotation.inverse();
        let errand = grasp.map(|grasp| grasp.errand);
        if errand != std::mem::replace(&mut self.errand, errand) {
            self.astray = (
                self.last.translation - inward * (wanted.translation - walker.at),
                self.last.rotation * (inward * wanted.rotation).inverse(),
            );
            self.left = 1.0;
        }
        let seconds = match errand {
            Some(Errand::Ledge | Errand::Rope | Errand::Thing) => 0.13,
            Some(Errand::Cap) | None => 0.32,
            _ => 0.22,
        };
        let left = fade(&mut self.left, false, seconds);
        fade(&mut self.firmness, errand.is_some(), seconds);
        if left > 0.0 || errand.is_some() {
            // It goes round by the front, and not through his shoulder.
            let (offset, turn) = self.astray;
            let bow =
                vec3(0.6 * SIDES[side], 0.0, 1.2) * (offset.y.abs() - 0.15).max(0.0) * (1.0 - left);
            let wrist = wanted.translation + walker.rotation * (offset + bow) * left;
            let elbow = (skeleton.hinge_for(pose, arm, pose, wrist))
                .lerp(body.elbow(pose, side, wrist), eased(self.firmness));
            skeleton.reach(pose, arm, wrist, elbow);
            let turn = walker.rotation * Quat::IDENTITY.slerp(turn, left) * inward;
            skeleton.turn(pose, arm.bones[2], (turn * wanted.rotation).normalize());
        }
        let hand = pose.bones[arm.bones[2]];
        self.last = Transform::from_translation(inward * (hand.translation - walker.at))
            .with_rotation(inward * hand.rotation);
        self.curl
            .follow(grasp.map_or(ease, |grasp| grasp.curl), 30.0, 1.0);
    }

    pub fn curl_fingers(&self, pose: &mut Pose, body: &Body, side: usize) {
        let curl = Quat::from_rotation_z(-1.65 * SIDES[side] * self.curl.value);
        body.skeleton.bend(pose, body.fingers[side], curl);
    }
}
