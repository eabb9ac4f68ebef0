//! How he holds himself in each activity.

use bevy::{math::ops, prelude::*};
use common::boy::{JUMP_SPEED, WALK_SPEED};
use sim::{Activity, Stance, TICK};

use super::{Animator, SIDES};
use crate::{
    ToBevy,
    figure::gait::{self, Walker},
};

/// From the wrist to the middle of the palm.
const PALM: f32 = 0.045;

/// From his right shoulder to the side of his cap.
const ON_CAP: Vec3 = vec3(-0.045, 0.25, 0.03);

/// What a moment asks of his body, before it is eased.
pub struct Posture {
    /// How far the hips are below standing height, and ahead of his middle.
    pub crouch: f32,
    pub advance: f32,
    /// Forward, in radians.
    pub lean: f32,
    /// From each shoulder, in the body's space.
    pub hands: [Vec3; 2],
    /// What each hand holds instead, in the level's space.
    pub holds: [Option<Vec3>; 2],
}

impl Animator {
    pub(super) fn posture(&self, world: &sim::World, walker: &Walker) -> Posture {
        let boy = world.boy();
        let speed = walker.velocity.length();
        let (moving, running) = ((speed / WALK_SPEED).min(1.0), gait::running(speed));
        let breath = ops::sin(world.tick() as f32 * TICK * 2.2) * (1.0 - moving);
        let hands = SIDES.map(|side| {
            let swing = -side * self.stride(walker);
            let walking = hanging(side) + vec3(0.0, 0.03 * swing * swing, 0.15 * swing) * moving;
            let pumping = vec3(
                side * (0.05 - 0.03 * swing),
                -0.19 + 0.06 * swing + 0.035 * swing * swing,
                0.01 + 0.15 * swing,
            );
            walking.lerp(pumping, running)
        });
        let free = Posture {
            crouch: 0.002 + 0.001 * breath + 0.004 * moving - 0.012 * running,
            advance: 0.065 * running,
            lean: 0.01 * breath + 0.06 * moving + 0.27 * running + 0.17 * self.sprinting,
            hands: self.keeping_cap_on(hands),
            holds: [None; 2],
        };
        match boy.activity {
            Activity::Free if boy.stance != Stance::Upright => Posture {
                crouch: 0.17,
                advance: -0.06,
                lean: 0.85,
                hands: SIDES
                    .map(|side| vec3(0.09 * side, -0.2, 0.08 - 0.07 * side * self.stride(walker))),
                ..free
            },

            Activity::Climbing { .. }
            | Activity::Swinging(_)
            | Activity::Swimming { .. }
            | Activity::Handling { .. }
            | Activity::Limp { .. } => free,
            Activity::Free | Activity::Doing { .. } | Activity::Down { .. }
                if boy.is_standing() =>
            {
                free
            }
            Activity::Free | Activity::Doing { .. } | Activity::Down { .. } => {
                let falling = (0.4 - boy.velocity.y / JUMP_SPEED).clamp(0.0, 1.6);
                let hands = self.keeping_cap_on(SIDES.map(|side| {
                    vec3(
                        side * (0.1 + 0.11 * falling),
                        0.15 * falling - 0.19,
                        0.04 - 0.18 * side * self.stride(walker),
                    )
                }));
                Posture {
                    crouch: 0.0,
                    lean: 0.14 - 0.06 * falling,
                    hands,
                    ..free
                }
            }
            Activity::Pushing { hands, way, block } => {
                let height = world.block_size(block).min(0.82) - 0.1;
                let holds = SIDES.map(|side| {
                    Some(
                        (hands
                            + (glam::Vec3::Y.cross(way) * 0.15 * side - way * 0.035)
                                .with_y(height))
                        .to_bevy(),
                    )
                });
                let stoop = 0.72 - height;
                Posture {
                    crouch: 0.05 + 0.3 * stoop,
                    advance: 0.0,
                    lean: 0.62 + 1.5 * stoop,
                    holds,
                    ..free
                }
            }
            Activity::Pulling { ticks, .. } => {
                let grip = self
                    .grip(world)
                    .filter(|_| ticks + 3 < Activity::PULL_TICKS);
                let far = grip.map_or(0.0, |grip| {
                    ((grip - self.root).xz().length() - 0.34).clamp(-0.15, 0.35)
                });
                let holds = [
                    None,
                    grip.map(|grip| grip - walker.rotation * Vec3::Z * PALM),
                ];
                Posture {
                    crouch: 0.05 + 0.1 * far,
                    advance: 0.7 * far - 0.02,
                    lean: 0.1 + 2.0 * far,
                    holds,
                    ..free
                }
            }
        }
    }

    /// As he sprints, one hand goes round by the front to his cap.
    fn keeping_cap_on(&self, [left, right]: [Vec3; 2]) -> [Vec3; 2] {
        let done = SmoothStepCurve.sample_clamped(self.sprinting);
        [
            left,
            right.lerp(ON_CAP, done) + vec3(-0.2, 0.0, 0.6) * done * (1.0 - done),
        ]
    }

    fn grip(&self, world: &sim::World) -> Option<Vec3> {
        let (lever, travel) = world.being_pulled()?;
        let model = self.models.of(&lever.kind)?;
        let grip = model.bone("grip")?;
        Some(
            (world.terrain().place(lever) * model.motion(grip, travel))
                .point(model.bones[grip].at)
                .to_bevy(),
        )
    }
}

/// Where a resting hand is, from its shoulder.
pub fn hanging(side: f32) -> Vec3 {
    vec3(0.055 * side, -0.312, 0.025)
}
