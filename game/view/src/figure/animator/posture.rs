//! How he holds himself on his feet and in the air.

use bevy::{math::ops, prelude::*};
use common::boy::{JUMP_SPEED, SHAKE_TIME, SWIM_DEPTH, WADE_DEPTH, WALK_SPEED};
use sim::{Activity, Feat, Stance, TICK};

use super::{
    Animator,
    body::{RIGHT, SIDES, hand_turn, palm_out},
    handling,
    hands::{Errand, Grasp},
    trimmings::Regard,
    walking::running,
};
use crate::{
    ToBevy,
    rig::{Pose, eased},
};

/// From the head's joint to the wrist of a left hand that holds his cap on.
const ON_CAP: Vec3 = vec3(0.15, 0.19, -0.02);

/// What a moment asks of his body, before it is eased.
#[derive(Clone, Copy)]
pub struct Posture {
    /// How far the hips are below standing height, and ahead of his middle.
    pub crouch: f32,
    pub advance: f32,
    /// Forward, in radians: his whole trunk, and his chest beyond that.
    pub lean: f32,
    pub hunch: f32,
    /// To his left: his trunk, and his head.
    pub twist: f32,
    pub toss: f32,
    /// How freely his shoulders swing with his stride, from 0 to 1.
    pub swagger: f32,
    /// Which leg he rests on, from -1, the right, to 1.
    pub weight: f32,
    /// How briskly he takes it up, in radians a second.
    pub pace: f32,
    /// From each shoulder, in the body's space.
    pub hands: [Vec3; 2],
    /// How far each foot is set from its usual place.
    pub stance: [Vec3; 2],
}

impl Animator {
    /// `ledge` is the edge of one that he is about to catch.
    pub(super) fn posture(&self, world: &sim::World, ledge: Option<Vec3>) -> Posture {
        let (boy, stride) = (world.boy(), self.walking.stride());
        let free = self.at_ease(world);
        let sneaking = Posture {
            crouch: 0.17,
            advance: -0.06,
            lean: 0.75,
            hunch: 0.2,
            weight: 0.0,
            hands: SIDES.map(|side| vec3(0.09 * side, -0.2, 0.08 - 0.07 * side * stride)),
            ..free
        };
        let is_ducked = boy.stance != Stance::Upright;
        match boy.activity {
            Activity::Free if is_ducked => sneaking,
            Activity::Pushing { block, .. } => {
                let stoop = 0.72 - push_height(world, block);
                Posture {
                    crouch: 0.05 + 0.3 * stoop,
                    advance: 0.0,
                    lean: 0.62 + 1.5 * stoop,
                    swagger: 0.0,
                    weight: 0.0,
                    stance: [Vec3::Z * -0.15; 2],
                    ..free
                }
            }
            Activity::Pulling { .. } => {
                let grip = self.lever_grip(world);
                let far = grip.map_or(0.0, |grip| {
                    ((grip - self.walking.walker.at).xz().length() - 0.34).clamp(-0.2, 0.35)
                });
                Posture {
                    crouch: 0.05 + 0.1 * far,
                    pace: 26.0,
                    advance: 0.7 * far - 0.02 + far.min(0.0) * 0.4,
                    lean: 0.1 + 2.0 * far,
                    stance: [Vec3::ZERO, Vec3::Z * -0.1],
                    twist: grip.map_or(0.0, |_| 0.45),
                    swagger: 0.0,
                    weight: 0.0,
                    ..free
                }
            }
            Activity::Handling { .. } => {
                handling::posture(boy, if is_ducked { sneaking } else { free })
            }
            Activity::Doing {
                feat: Feat::Shake,
                ticks,
            } => shaking(ticks as f32 * TICK, free),
            _ if boy.is_standing() => wading(boy.water, stride, free),
            _ => {
                let falling = (0.4 - boy.velocity.y / JUMP_SPEED).clamp(0.0, 1.6);
                // He arches back from a wall, or from an edge that stands out over him.
                let chest = boy.at + glam::Vec3::Y * 0.8;
                let gap = ledge.map_or_else(
                    || {
                        0.6 * world.clear_share(chest, chest + boy.front() * 0.6, 0.02)
                            - 0.03 * boy.velocity.dot(boy.front())
                    },
                    |edge| (edge - boy.at.to_bevy()).dot(boy.front().to_bevy()),
                );
                let back = (0.36 - gap).clamp(0.0, 0.4);
                Posture {
                    crouch: 0.0,
                    advance: free.advance - 0.65 * back,
                    pace: 20.0 + 50.0 * back,
                    lean: 0.14 - 0.06 * falling - back,
                    weight: 0.0,
                    // He stretches as he rises, and curls over the top.
                    hunch: 0.25 - 0.5 * (boy.velocity.y / JUMP_SPEED).abs().min(0.9),
                    hands: SIDES.map(|side| {
                        let ahead = -side * stride;
                        vec3(
                            side * (0.08 + 0.11 * falling),
                            0.19 * falling - 0.12 + 0.12 * ahead,
                            0.04 + 0.25 * ahead,
                        )
                    }),
                    ..free
                }
            }
        }
    }

    fn at_ease(&self, world: &sim::World) -> Posture {
        let (time, speed) = (
            world.tick() as f32 * TICK,
            self.walking.walker.velocity.length(),
        );
        let (moving, running) = ((speed / WALK_SPEED).min(1.0), running(speed));
        let breath = ops::sin(time * 2.0) * (1.0 - moving);
        // He rests on one leg for some seconds, and then on the other.
        let weight = (-3.0 * ops::cos(time * 0.55)).clamp(-1.0, 1.0) * (1.0 - moving);
        let hands = SIDES.map(|side| {
            let swing = -side * self.walking.stride();
            let resting = hanging(side)
                + vec3(
                    0.012 * weight + 0.004 * side * breath,
                    0.004 * breath,
                    -0.02 * side * weight,
                );
            let walking = resting + vec3(0.0, 0.045 * swing * swing, 0.2 * swing - 0.03) * moving;
            let pumping = vec3(
                side * (0.05 - 0.03 * swing),
                -0.19 + 0.06 * swing + 0.035 * swing * swing,
                0.01 + 0.15 * swing,
            );
            walking.lerp(pumping, running)
        });
        Posture {
            crouch: 0.003 - 0.001 * breath + 0.003 * moving - 0.012 * running,
            advance: 0.012 * (1.0 - moving) + 0.065 * running,
            lean: -0.04 + 0.1 * moving + 0.27 * running + 0.17 * self.sprinting,
            hunch: 0.06 * (1.0 - moving) - 0.028 * breath,
            twist: -0.07 * weight,
            toss: 0.0,
            swagger: 1.0 - 0.5 * self.sprinting,
            weight,
            pace: 20.0,
            hands,
            stance: [Vec3::ZERO; 2],
        }
    }

    pub(super) fn regard(&self, world: &sim::World, ledge: Option<Vec3>) -> Regard {
        let walking = &self.walking;
        let boy = world.boy();
        let stoop = handling::stoop(boy)
            .filter(|(_, time)| *time < 1.1)
            .map(|(place, _)| place);
        let hook = boy
            .hook_at
            .or_else(|| world.hook_target())
            .filter(|_| boy.swing().is_none());
        if let Some(work) = ledge
            .or(self.lever_grip(world))
            .or(stoop)
            .or(hook.map(|hook| hook.to_bevy()))
        {
            return Regard::At(work);
        }
        match boy.activity {
            Activity::Free if self.sprinting == 0.0 && !self.shaping.is_at_work() => {
                let idling = ops::sin(world.tick() as f32 * TICK * 0.6);
                let is_idle = walking.walker.velocity == Vec3::ZERO && idling.abs() > 0.85;
                Regard::About(0.6 * idling * f32::from(is_idle) + 0.07 * walking.turning)
            }
            _ => Regard::Ahead,
        }
    }

    /// What a hand is on, once the rest of him is in `pose`.
    pub(super) fn grasp(
        &mut self,
        world: &sim::World,
        pose: &Pose,
        side: usize,
        ledge: Option<Vec3>,
    ) -> Option<Grasp> {
        let (boy, rotation) = (world.boy(), self.walking.walker.rotation);
        let (shoulder, outward) = (
            self.body.shoulder(pose, side),
            rotation * Vec3::X * SIDES[side],
        );
        if let Some(wrists) = self.shaping.holds {
            return Some(Grasp::flat(
                Errand::Ledge,
                wrists[side],
                rotation * palm_out(side, 1.9),
                0.4,
            ));
        }
        // A rope takes both hands, unless he is carrying something that he has not thrown.
        let is_full = boy.held.is_some() && boy.hook_at.is_none();
        if boy.swing().is_some() && !(side == RIGHT && is_full) {
            let roping = &self.shaping.roping;
            return Some(Grasp::round(
                Errand::Rope,
                side,
                roping.fists[side],
                roping.up,
                shoulder,
            ));
        }
        let carrying = if side == RIGHT {
            let is_free = match boy.activity {
                Activity::Free => boy.stance != Stance::Crawling,
                Activity::Handling { .. }
                | Activity::Swinging(_)
                | Activity::Doing {
                    feat: Feat::Shake | Feat::Leap | Feat::Kneel | Feat::WallKick,
                    ..
                } => true,
                Activity::Pushing { .. } => is_full,
                _ => false,
            };
            self.handling.right_hand(boy, &self.body, pose, is_free)
        } else {
            self.handling.left_hand(boy, &self.body, pose)
        };
        if carrying.is_some() {
            return carrying;
        }
        if let Some(edge) = ledge {
            let wrist = shoulder
                + (edge + outward * 0.22 + Vec3::Y * 0.03 - shoulder).clamp_length_max(0.31);
            return Some(Grasp::flat(
                Errand::Reaching,
                wrist,
                rotation * palm_out(side, 2.4),
                0.1,
            ));
        }
        match boy.activity {
            Activity::Pushing { hands, way, block } => {
                let beside = glam::Vec3::Y.cross(way) * 0.15 * SIDES[side] - way * 0.035;
                let wrist = hands + beside.with_y(push_height(world, block));
                Some(Grasp::flat(
                    Errand::Block,
                    wrist.to_bevy(),
                    rotation * palm_out(side, 2.7),
                    0.0,
                ))
            }
            Activity::Pulling { .. } if side == RIGHT => Some(Grasp::round(
                Errand::Lever,
                side,
                self.lever_grip(world)?,
                -outward,
                shoulder + Vec3::Y * 0.1,
            )),
            Activity::Free if side == usize::from(!is_full) && boy.is_sprinting() => {
                let head = pose.bones[self.body.head];
                let turn = hand_turn(side, vec3(-0.65 * SIDES[side], 0.76, 0.0), Vec3::NEG_Z);
                Some(Grasp::flat(
                    Errand::Cap,
                    head * (ON_CAP * vec3(SIDES[side], 1.0, 1.0)),
                    head.rotation * turn,
                    0.3,
                ))
            }
            _ => None,
        }
    }

    fn lever_grip(&self, world: &sim::World) -> Option<Vec3> {
        let (lever, travel) = world.being_pulled()?;
        let is_done = matches!(world.boy().activity, Activity::Pulling { ticks, .. } if ticks + 3 >= Activity::PULL_TICKS);
        let model = self.models.of(&lever.kind).filter(|_| !is_done)?;
        let grip = model.bone("grip")?;
        let placement = world.terrain().place(lever) * model.motion(grip, travel);
        Some(placement.point(model.bones[grip].at).to_bevy())
    }
}

/// The deeper it is, the more he holds his arms up out of it and drives with his shoulders.
fn wading(water: f32, stride: f32, free: Posture) -> Posture {
    let deep = eased((water - WADE_DEPTH) / (0.7 * SWIM_DEPTH - WADE_DEPTH));
    let held_up = |side: f32| {
        vec3(
            0.17 * side,
            (water - 0.68).max(-0.07),
            0.07 - 0.08 * side * stride,
        )
    };
    Posture {
        lean: free.lean + 0.2 * deep,
        swagger: free.swagger + 1.2 * deep,
        hands: [0, 1].map(|side| free.hands[side].lerp(held_up(SIDES[side]), deep)),
        ..free
    }
}

/// Like a dog: it starts at his head and runs down to his hands.
fn shaking(time: f32, free: Posture) -> Posture {
    let force = eased(time / 0.2) * eased((SHAKE_TIME - time) / 0.35);
    let wave = |lag: f32| force * ops::sin(time * 27.0 - lag);
    Posture {
        crouch: 0.06 * force,
        advance: -0.04 * force,
        lean: 0.55 * force,
        hunch: 0.3 * force,
        twist: 0.8 * wave(0.0),
        toss: 0.8 * wave(0.2),
        weight: 0.0,
        pace: 34.0,
        hands: [0, 1].map(|side| {
            free.hands[side] + vec3(0.12 * SIDES[side], 0.15, 0.05) * force
                - Vec3::Z * 0.16 * SIDES[side] * wave(1.0)
        }),
        ..free
    }
}

fn push_height(world: &sim::World, block: u32) -> f32 {
    world.block_size(block).min(0.82) - 0.1
}

/// Where a resting hand is, from its shoulder.
pub fn hanging(side: f32) -> Vec3 {
    vec3(0.06 * side, -0.305, 0.03)
}
