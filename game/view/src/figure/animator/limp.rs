//! Going limp, and getting up from wherever that leaves him.

use bevy::prelude::*;
use common::boy::FALLING_GRAVITY;
use sim::TICK;

use super::body::{Body, SIDES};
use crate::{
    ToBevy,
    rig::{Part, Pose, Ragdoll, fade},
};

/// On the ground he folds up at the pace of a real fall; through the air he keeps up with the game's.
const GRAVITY: f32 = 13.0;
/// In radians a second.
const TOPPLE: f32 = 0.8;
/// How long he takes to gather his limbs.
const GATHER_TIME: f32 = 0.4;

#[derive(Clone, Default)]
pub struct Limp {
    ragdoll: Option<Ragdoll>,
    /// How he last lay, and the share of that which is still in his pose.
    lay: Option<Pose>,
    share: f32,
}

impl Limp {
    pub fn is_at_work(&self) -> bool {
        self.lay.is_some()
    }

    /// `earlier` is his last two poses, the latest last.
    pub fn apply(&mut self, pose: &mut Pose, body: &Body, world: &sim::World, earlier: &[Pose; 2]) {
        let (boy, skeleton) = (world.boy(), &body.skeleton);
        if boy.is_limp() {
            let ragdoll = (self.ragdoll).get_or_insert_with(|| {
                {
                    // He is already tipping to one side, so that he never folds up squarely.
                    let side = SIDES[world.tick() as usize % 2];
                    let tip = Quat::from_rotation_y(boy.facing)
                        * vec3(0.7, 0.8 * side, 0.6 * side)
                        * TOPPLE
                        * TICK;
                    let before = Transform::from_translation(earlier[0].root)
                        .with_rotation(Quat::from_scaled_axis(tip));
                    Ragdoll::new(
                        skeleton,
                        &parts(body),
                        &earlier[1],
                        &earlier[0].placed(before),
                    )
                }
            });
            ragdoll.carry(boy.carried.to_bevy());
            let gravity = if boy.is_standing() {
                GRAVITY
            } else {
                FALLING_GRAVITY
            };
            ragdoll.step(
                world,
                boy.at.to_bevy() + Vec3::Y * 0.2,
                boy.velocity.to_bevy(),
                gravity,
            );
            ragdoll.pose(skeleton, pose);
            (self.lay, self.share) = (Some(pose.clone()), 1.0);
            return;
        }
        self.ragdoll = None;
        let share = fade(&mut self.share, false, GATHER_TIME);
        self.lay.take_if(|_| share == 0.0);
        if let Some(lay) = &self.lay {
            let lay = lay.placed(Transform::from_translation(pose.root));
            let floor = |bone: usize| {
                lay.bones[bone].translation.y.min(pose.root.y + 0.04) + 0.14 * share * (1.0 - share)
            };
            let limbs: Vec<_> = body
                .legs
                .iter()
                .chain(&body.arms)
                .map(|limb| (*limb, limb.bones.map(floor)))
                .collect();
            skeleton.mix(pose, &lay, share);
            // A limb that would swing through the ground is drawn along it.
            for (limb, [_, hinge_floor, end_floor]) in limbs {
                let [_, hinge, end] = limb.bones.map(|bone| pose.bones[bone]);
                let target = end.translation.with_y(end.translation.y.max(end_floor));
                let sunk = (hinge_floor - hinge.translation.y).max(0.0);
                let bends = skeleton.hinge_for(pose, limb, pose, target) + Vec3::Y * 12.0 * sunk;
                skeleton.reach(pose, limb, target, bends);
                skeleton.turn(pose, limb.bones[2], end.rotation);
            }
        }
    }
}

/// He weighs about 25 kg. Limits are pitch, twist and roll, for his left side.
fn parts(body: &Body) -> Vec<Part> {
    let rest = |bone| body.skeleton.rest(bone);
    let part = |bone, ends, radius, mass, least: [f32; 3], most: [f32; 3]| Part {
        bone,
        ends,
        radius,
        mass,
        limits: [least.into(), most.into()],
        axes: Quat::IDENTITY,
    };
    let across = |x: f32, y| [vec3(-x, y, 0.0), vec3(x, y, 0.0)];
    let mut parts = vec![
        part(
            body.hips,
            across(0.025, 0.01),
            0.09,
            5.0,
            [0.0; 3],
            [0.0; 3],
        ),
        part(
            body.chest,
            across(0.025, 0.12),
            0.082,
            6.0,
            [-0.3, -0.5, -0.3],
            [0.7, 0.5, 0.3],
        ),
        part(
            body.head,
            [vec3(0.0, 0.11, 0.0), vec3(0.0, 0.14, 0.0)],
            0.112,
            3.0,
            [-0.5, -1.0, -0.4],
            [0.6, 1.0, 0.4],
        ),
    ];
    for (side, outward) in SIDES.into_iter().enumerate() {
        let ([thigh, shin, foot], [arm, forearm, hand]) =
            (body.legs[side].bones, body.arms[side].bones);
        // Each starts a little along its bone, to leave its neighbours room.
        let along = |from, to, end: f32| [0.3, end].map(|share| (rest(to) - rest(from)) * share);
        let raised = |part| Part {
            axes: Quat::from_rotation_z(0.48 * outward),
            ..part
        };
        let limbs = [
            part(
                thigh,
                along(thigh, shin, 0.9),
                0.052,
                2.2,
                [-1.7, -0.4, -0.15],
                [0.25, 0.6, 0.6],
            ),
            part(
                shin,
                along(shin, foot, 0.85),
                0.045,
                1.3,
                [0.05, 0.0, 0.0],
                [2.2, 0.0, 0.0],
            ),
            part(
                foot,
                [vec3(0.0, -0.035, 0.0), vec3(0.0, -0.035, 0.08)],
                0.036,
                0.7,
                [-0.3, -0.2, -0.15],
                [0.7, 0.2, 0.15],
            ),
            raised(part(
                arm,
                along(arm, forearm, 0.9),
                0.035,
                0.9,
                [-1.9, -0.8, -0.4],
                [0.6, 0.8, 1.2],
            )),
            raised(part(
                forearm,
                along(forearm, hand, 1.45),
                0.03,
                0.8,
                [-2.0, -0.15, -0.15],
                [0.1, 0.15, 0.15],
            )),
        ];
        parts.extend(limbs.map(|part| {
            let [a, b] = part.limits.map(|limit| limit * vec3(1.0, outward, outward));
            Part {
                limits: [a.min(b), a.max(b)],
                ..part
            }
        }));
    }
    parts
}
