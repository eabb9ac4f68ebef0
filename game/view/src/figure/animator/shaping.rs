//! Chooses a [`Shape`], and eases the gait's pose into it and out again. Limbs are solved afresh for
//! targets part way between the two, so they keep their lengths.

use std::{
    f32::consts::TAU,
    mem::{Discriminant, discriminant},
};

use bevy::prelude::*;
use sim::{Activity, Boy, Climb, Feat, TICK};

use super::{
    body::{Body, HEAD, SIDES},
    climbing::climbing,
    feats::{self, Lying},
    keys::Shape,
    ropes::Roping,
    swimming::Swimming,
};
use crate::rig::{Limb, Pose, Spring, Walker, fade};

/// How near the middle of his head, his hips and a limb come to the ground.
const HEAD_RADIUS: f32 = 0.12;
const HIPS_RADIUS: f32 = 0.085;
const LIMB_RADIUS: f32 = 0.035;
const HAND_LENGTH: f32 = 0.12;

#[derive(Clone, Default)]
pub struct Shaping {
    parts: [Spring<Vec3>; Shape::PARTS],
    wanted: Shape,
    weight: f32,
    crawled: f32,
    /// The way out of a wall that he has kicked, and the seconds since.
    kicked: Option<(Vec3, f32)>,
    lying: Lying,
    swimming: Swimming,
    pub roping: Roping,
    /// The sort of climb that he was on in the last tick.
    climb: Option<Discriminant<Climb>>,
    /// How far below his feet the ground may be.
    drop: f32,
    /// Where his wrists are in the level, while they are on a ledge or on rungs.
    pub holds: Option<[Vec3; 2]>,
}

impl Shaping {
    pub fn is_at_work(&self) -> bool {
        self.weight > 0.0
    }

    /// He is to rise from this pose.
    pub fn lie(&mut self, lay: &Pose, body: &Body, walker: &Walker) {
        self.lying = Lying::of(lay, body, walker);
    }

    /// `lip` is how far the ledge that he holds stands out.
    pub fn apply(&mut self, pose: &mut Pose, body: &Body, boy: &Boy, walker: &Walker, lip: f32) {
        let (wanted, has_hold) = self.choose(boy, walker, lip);
        self.wanted = wanted.unwrap_or(self.wanted);
        let feat = boy.feat();
        let rises = feat == Some((Feat::Rise, 0)) || feat == Some((Feat::Rise, 1));
        if !self.is_at_work() || rises {
            self.parts = self.wanted.parts().map(Spring::at);
        }
        let seconds = match (wanted, boy.activity) {
            _ if rises => TICK,
            (None, _) => 0.21,
            _ if self.kicked.is_some() => 0.07,
            (_, Activity::Swimming { .. }) => 0.3,
            _ => 0.14,
        };
        let weight = fade(&mut self.weight, wanted.is_some(), seconds);
        self.holds = None;
        if !self.is_at_work() {
            self.swimming = default();
            return;
        }
        // After a whole turn he is upright again, and does not unwind.
        let [.., whirl] = &mut self.parts;
        whirl.value += ((self.wanted.whirl - whirl.value) / TAU).round() * TAU;
        let targets = self.wanted.parts();
        let pace = match feat {
            // He may be getting up from lying flat, and takes his time.
            Some((Feat::GetUp, _)) => 16.0,
            Some((Feat::WallKick, _)) => 130.0,
            _ => 40.0,
        };
        let shape = Shape::from_parts(std::array::from_fn(|part| {
            self.parts[part].follow(targets[part], pace, 1.0)
        }));
        self.holds = has_hold.then(|| shape.wrists.map(|wrist| walker.point(wrist)));
        blend(pose, body, walker, &shape, weight, walker.at.y - self.drop);
    }

    /// The shape that he is wanted in, if the gait will not do, and whether his hands have a hold.
    fn choose(&mut self, boy: &Boy, walker: &Walker, lip: f32) -> (Option<Shape>, bool) {
        self.crawled += walker.velocity.length() * TICK;
        self.drop *= 0.7;
        self.kicked = match (boy.feat(), self.kicked) {
            (Some((Feat::WallKick, 0)), _) | (Some((Feat::WallKick, _)), None) => {
                Some((walker.velocity.normalize_or_zero(), 0.0))
            }
            (_, Some((out, time @ ..0.26))) if !boy.is_standing() => Some((out, time + TICK)),
            _ => None,
        };
        let was = self.climb.take();
        let shape = match boy.activity {
            Activity::Climbing { ledge, climb } => {
                let (shape, has_hold) = climbing(boy, walker, ledge, climb, lip);
                (self.climb, self.drop) = (Some(discriminant(&climb)), 1.0);
                // Within one climb the springs are carried along with the shape, so that hands do
                // not lag behind their holds. They only ease him from one climb to the next.
                if was == self.climb {
                    let moves = shape.parts().into_iter().zip(self.wanted.parts());
                    for (part, (now, before)) in self.parts.iter_mut().zip(moves) {
                        part.value += now - before;
                    }
                }
                return (Some(shape), has_hold);
            }
            Activity::Swinging(swing) => Some(self.roping.shape(boy, walker, swing)),
            Activity::Swimming { is_under } => Some(self.swimming.shape(boy, is_under)),
            _ => (self.kicked)
                .map(|(out, time)| feats::kicking(walker.rotation.inverse() * out, time))
                .or_else(|| feats::shape_of(boy, self.crawled, self.lying)),
        };
        (shape, false)
    }
}

fn blend(pose: &mut Pose, body: &Body, walker: &Walker, shape: &Shape, weight: f32, ground: f32) {
    let (skeleton, gait) = (&body.skeleton, pose.clone());
    let (somersault, spin, middle) = (shape.whirl.x, shape.whirl.y, Vec3::Y * shape.whirl.z);
    let whole = walker.rotation * Quat::from_rotation_y(spin) * Quat::from_rotation_x(somersault);
    let untwisted =
        whole * Quat::from_rotation_x(shape.trunk.x) * Quat::from_rotation_z(shape.trunk.y);
    let hips = untwisted * Quat::from_rotation_y(shape.twist.x);
    let chest = hips * Quat::from_rotation_x(shape.trunk.z) * Quat::from_rotation_y(shape.twist.y);
    let head = chest * Quat::from_rotation_y(shape.ends.y) * Quat::from_rotation_x(shape.ends.x);
    let feet = hips * untwisted.inverse() * whole * Quat::from_rotation_x(shape.ends.z);
    let mixed = |bone: usize, rotation: Quat| {
        gait.bones[bone]
            .rotation
            .slerp(rotation, weight)
            .normalize()
    };
    let placed = |bone: usize, at: Vec3| {
        gait.bones[bone]
            .translation
            .lerp(walker.at + middle + whole * (at - middle), weight)
    };

    let mut hips = Transform::from_translation(placed(body.hips, shape.hips))
        .with_rotation(mixed(body.hips, hips));
    let (chest, head) = (mixed(body.chest, chest), mixed(body.head, head));
    body.pose_back(pose, hips, chest, head);
    // A roll goes over his head and his back, not through the ground.
    let lowest =
        ((pose.bones[body.head] * HEAD).y - HEAD_RADIUS).min(hips.translation.y - HIPS_RADIUS);
    let lift = Vec3::Y * (ground - lowest).max(0.0);
    hips.translation += lift;
    body.pose_back(pose, hips, chest, head);

    let left = hips.rotation * Vec3::X;
    for (side, outward) in SIDES.into_iter().enumerate() {
        // `hinge` is 1 for a knee and -1 for an elbow.
        let mut reach = |limb: Limb, end: Vec3, hinge: f32, spread: f32| {
            let tip = gait.bones[limb.bones[2]].translation;
            let target = (placed(limb.bones[2], end) + lift)
                .max(Vec3::MIN.with_y(tip.y.min(ground + LIMB_RADIUS)));
            let from = skeleton.joint(pose, limb.bones[0]);
            let way = (target - from).normalize_or_zero();
            let mut out = spread * outward * left;
            // Lying on his side, the lower limb rests on the ground.
            out.y = out.y.max(3.0 * (ground + 0.06 - from.y));
            let was_bent = skeleton.hinge_for(pose, limb, &gait, target);
            skeleton.reach(
                pose,
                limb,
                target,
                was_bent.lerp(hinge * way.cross(left) + out, weight),
            );
        };
        let ([.., foot], [.., hand]) = (body.legs[side].bones, body.arms[side].bones);
        reach(
            body.legs[side],
            shape.ankles[side],
            1.0,
            0.3 + shape.twist.z,
        );
        reach(body.arms[side], shape.wrists[side], -1.0, 0.3);
        skeleton.turn(pose, foot, mixed(foot, feet));

        // Near the ground, the fingers lie along it.
        let Transform {
            translation: wrist,
            rotation,
            ..
        } = pose.bones[hand];
        let fingers =
            rotation * (skeleton.rest(hand) - skeleton.rest(body.arms[side].bones[1])).normalize();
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
