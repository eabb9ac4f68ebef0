//! Eases the gait's pose into a [`Shape`] and out again. Limbs are solved afresh for targets part way
//! between the two, so they keep their lengths.

use std::{
    f32::consts::TAU,
    mem::{Discriminant, discriminant},
};

use bevy::prelude::*;
use sim::{Activity, Boy, Climb, Feat, TICK};

use super::{
    Rig, SIDES,
    climbing::climbing,
    keys::{Shape, shape_of},
    palm_out,
};
use crate::figure::{
    gait::Walker,
    skeleton::{Limb, Pose},
    spring::Spring,
};

/// How much of the way in, and out, he goes in a tick.
const ENTERING: f32 = 0.12;
const LEAVING: f32 = 0.08;
/// From the neck to the middle of the head, and how near that and the hips come to the ground.
const HEAD: Vec3 = vec3(0.0, 0.13, 0.0);
const HEAD_RADIUS: f32 = 0.12;
const HIPS_RADIUS: f32 = 0.085;
const LIMB_RADIUS: f32 = 0.035;
const HAND_LENGTH: f32 = 0.12;

#[derive(Clone, Default)]
pub struct Shaping {
    parts: [Spring<Vec3>; 8],
    wanted: Shape,
    weight: f32,
    crawled: f32,
    /// The sort of climb that he was on in the last tick.
    climb: Option<Discriminant<Climb>>,
    /// How far below his feet the ground may be, and how firmly his hands lie on a hold.
    drop: f32,
    grip: f32,
}

impl Shaping {
    pub fn is_at_work(&self) -> bool {
        self.weight > 0.0
    }

    pub fn apply(&mut self, pose: &mut Pose, rig: &Rig, boy: &Boy, walker: &Walker) {
        self.crawled += walker.velocity.length() * TICK;
        let wanted = self
            .follow_climb(boy, walker)
            .or_else(|| shape_of(boy, self.crawled));
        self.wanted = wanted.unwrap_or(self.wanted);
        if !self.is_at_work() {
            self.parts = self.wanted.parts().map(Spring::at);
        }
        self.weight =
            (self.weight + if wanted.is_some() { ENTERING } else { -LEAVING }).clamp(0.0, 1.0);
        if !self.is_at_work() {
            return;
        }
        // After a whole turn he is upright again, and does not unwind.
        let [.., whirl] = &mut self.parts;
        whirl.value += ((self.wanted.whirl - whirl.value) / TAU).round() * TAU;
        let targets = self.wanted.parts();
        // He may be getting up from lying flat, and takes his time.
        let pace = if matches!(boy.feat(), Some((Feat::GetUp, _))) {
            14.0
        } else {
            40.0
        };
        let shape = Shape::from_parts(std::array::from_fn(|part| {
            self.parts[part].follow(targets[part], pace, 1.0)
        }));
        blend(
            pose,
            rig,
            walker,
            &shape,
            SmoothStepCurve.sample_clamped(self.weight),
            walker.at.y - self.drop,
        );
        for (arm, side) in rig.arms.iter().zip(SIDES) {
            let hand = &mut pose.bones[arm.bones[2]].rotation;
            *hand = hand.slerp(walker.rotation * palm_out(side, 1.8), self.grip);
        }
    }

    /// Within one climb the springs are carried along with the shape, so that hands do not lag
    /// behind their holds. They only ease him from one climb to the next.
    fn follow_climb(&mut self, boy: &Boy, walker: &Walker) -> Option<Shape> {
        let was = self.climb.take();
        let Activity::Climbing { ledge, climb } = boy.activity else {
            self.grip = (self.grip - ENTERING).max(0.0);
            self.drop *= 0.7;
            return None;
        };
        let (shape, has_hold) = climbing(boy, walker, ledge, climb);
        self.climb = Some(discriminant(&climb));
        self.grip = (self.grip + if has_hold { ENTERING } else { -ENTERING }).clamp(0.0, 1.0);
        self.drop = 1.0;
        if was == self.climb {
            let moves = shape.parts().into_iter().zip(self.wanted.parts());
            for (part, (now, before)) in self.parts.iter_mut().zip(moves) {
                part.value += now - before;
            }
        }
        Some(shape)
    }
}

fn blend(pose: &mut Pose, rig: &Rig, walker: &Walker, shape: &Shape, weight: f32, ground: f32) {
    let (skeleton, gait) = (&rig.skeleton, pose.clone());
    let (somersault, spin, middle) = (shape.whirl.x, shape.whirl.y, Vec3::Y * shape.whirl.z);
    let whole = walker.rotation * Quat::from_rotation_y(spin) * Quat::from_rotation_x(somersault);
    let hips = whole * Quat::from_rotation_x(shape.trunk.x) * Quat::from_rotation_z(shape.trunk.y);
    let chest = hips * Quat::from_rotation_x(shape.trunk.z);
    let head = chest * Quat::from_rotation_x(shape.ends.x) * Quat::from_rotation_y(shape.ends.y);
    let mixed = |bone: usize, rotation: Quat| gait.bones[bone].rotation.slerp(rotation, weight);
    let placed = |bone: usize, at: Vec3| {
        gait.bones[bone]
            .translation
            .lerp(walker.at + middle + whole * (at - middle), weight)
    };

    pose.bones[rig.hips] = Transform::from_translation(placed(rig.hips, shape.hips))
        .with_rotation(mixed(rig.hips, hips));
    skeleton.turn(pose, rig.chest, mixed(rig.chest, chest));
    skeleton.carry(pose, rig.neck);
    skeleton.turn(pose, rig.head, mixed(rig.head, head));
    skeleton.turn(pose, rig.cap, mixed(rig.cap, head));
    // A roll goes over his head and his back, not through the ground.
    let lowest = ((pose.bones[rig.head] * HEAD).y - HEAD_RADIUS)
        .min(pose.bones[rig.hips].translation.y - HIPS_RADIUS);
    let lift = Vec3::Y * (ground - lowest).max(0.0);
    for bone in [rig.hips, rig.chest, rig.head, rig.cap] {
        pose.bones[bone].translation += lift;
    }

    let left = pose.bones[rig.hips].rotation * Vec3::X;
    for (side, outward) in SIDES.into_iter().enumerate() {
        // `hinge` is 1 for a knee and -1 for an elbow.
        let mut reach = |limb: Limb, end: Vec3, hinge: f32| {
            let [root, middle, tip] = limb.bones.map(|bone| gait.bones[bone].translation);
            let target = (placed(limb.bones[2], end) + lift)
                .max(Vec3::MIN.with_y(tip.y.min(ground + LIMB_RADIUS)));
            let way = (target - skeleton.joint(pose, limb.bones[0])).normalize_or_zero();
            let gait_way = (tip - root).normalize_or_zero();
            let was_bent = Quat::from_rotation_arc(gait_way, way)
                * (middle - root).reject_from(gait_way).normalize_or_zero();
            skeleton.reach(
                pose,
                limb,
                target,
                was_bent.lerp(hinge * way.cross(left) + 0.3 * outward * left, weight),
            );
        };
        let ([.., foot], [.., hand]) = (rig.legs[side].bones, rig.arms[side].bones);
        reach(rig.legs[side], shape.ankles[side], 1.0);
        reach(rig.arms[side], shape.wrists[side], -1.0);
        skeleton.turn(
            pose,
            foot,
            mixed(foot, whole * Quat::from_rotation_x(shape.ends.z)),
        );

        // Near the ground, the fingers lie along it.
        let Transform {
            translation: wrist,
            rotation,
            ..
        } = pose.bones[hand];
        let fingers =
            rotation * (skeleton.rest(hand) - skeleton.rest(rig.arms[side].bones[1])).normalize();
        let too_low = (-fingers.y - (wrist.y - ground - LIMB_RADIUS) / HAND_LENGTH).clamp(0.0, 1.0);
        let raised = fingers
            .lerp(walker.rotation * Vec3::Z, too_low)
            .normalize_or(fingers);
        skeleton.turn(
            pose,
            hand,
            Quat::from_rotation_arc(fingers, raised) * rotation,
        );
    }
}
