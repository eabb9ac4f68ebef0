//! His pose on his feet and in the air: a gait, with a trunk and arms that answer it.

use std::f32::consts::{PI, TAU};

use bevy::{math::ops, prelude::*};
use common::boy::{JUMP_SPEED, RUN_SPEED, STEP, WALK_SPEED};
use sim::{Boy, TICK};

use super::{
    body::{Body, SIDES},
    posture::{Posture, hanging},
};
use crate::{
    ToBevy, ToShapes,
    rig::{Gait, Manner, Pose, Spring, Tread, Walker},
};

/// From his ankle to the ball of his foot.
const TOE: f32 = 0.085;

#[derive(Clone)]
pub struct Walking {
    pub gait: Gait<2>,
    pub walker: Walker,
    /// In radians a second, to his left.
    pub turning: f32,
    /// Crouch, advance and lean.
    trunk: Spring<Vec3>,
    /// How far his legs' reach is pulling his hips down.
    dip: f32,
    bank: Spring<f32>,
    hunch: Spring<f32>,
    /// From the swing of his arms, and from what he is doing.
    twist: Spring<Vec2>,
    /// Which leg has his weight, from -1, the right, to 1.
    weight: Spring<f32>,
    hands: [Spring<Vec3>; 2],
    /// What his last posture asked of his feet.
    stance: [Vec3; 2],
}

/// From zero at a walk to one at a run.
pub fn running(speed: f32) -> f32 {
    ((speed - WALK_SPEED) / (RUN_SPEED - WALK_SPEED)).clamp(0.0, 1.0)
}

impl Walking {
    pub fn new(body: &Body, boy: &Boy) -> Self {
        let walker = walker(boy, boy.at.to_bevy());
        Self {
            gait: Gait::new(
                &body.skeleton,
                body.legs,
                TOE,
                &walker,
                &manner(boy, [Vec3::ZERO; 2]),
            ),
            walker,
            turning: 0.0,
            trunk: default(),
            dip: 0.0,
            bank: default(),
            hunch: default(),
            twist: default(),
            weight: default(),
            stance: default(),
            hands: SIDES.map(|side| Spring::at(hanging(side))),
        }
    }

    /// `was` is he in the last tick.
    pub fn move_feet(&mut self, world: &sim::World, was: &Boy) {
        let (boy, stance) = (world.boy(), self.stance);
        let (at, carried, root) = (boy.at.to_bevy(), boy.carried.to_bevy(), self.walker.at);
        self.turning = ((boy.facing - was.facing + PI).rem_euclid(TAU) - PI) / TICK;
        let floor = |point: Vec3| world.floor_near(point.to_shapes(), 2.0 * STEP);
        if boy.is_standing() {
            if !was.is_standing() {
                // His knees take the landing.
                self.trunk.speed += vec3(0.3, 0.0, 0.7) * -was.velocity.y.max(-14.0);
            }
            // The simulation takes a step in one tick; what is drawn eases up it.
            let ground = floor(at)
                .filter(|height| (at.y - height).abs() <= STEP)
                .unwrap_or(at.y);
            let rate = if was.is_standing() { 0.3 } else { 1.0 };
            let height = (root.y + carried.y).lerp(ground, rate);
            self.walker = walker(boy, at.with_y(height.clamp(at.y - STEP, at.y + STEP)));
            self.gait.carry(carried);
            self.gait.walk(&self.walker, &manner(boy, stance), floor);
            return;
        }
        self.walker = walker(boy, at.with_y(at.y + 0.8 * (root.y - was.at.y)));
        self.gait.carry(self.walker.at - root);
        // One knee leads on the way up, and both legs reach for the ground on the way down.
        let tuck = (boy.velocity.y / JUMP_SPEED + 1.1).clamp(0.0, 1.0);
        let lead = usize::from(self.stride() < 0.0);
        let places = [0, 1].map(|side| {
            let (reaching, tucked) = if side == lead {
                (vec3(0.0, 0.02, 0.1), vec3(0.0, 0.24, 0.14))
            } else {
                (vec3(0.0, 0.05, -0.1), vec3(0.0, 0.13, -0.24))
            };
            reaching.lerp(tucked, tuck).with_x(0.08 * SIDES[side])
        });
        self.gait.dangle(&self.walker, &manner(boy, stance), places);
    }

    /// How far ahead of the right foot the left is, from -1 to 1.
    pub fn stride(&self) -> f32 {
        let [left, right] = self.gait.feet.map(|foot| foot.at);
        ((left - right).dot(self.walker.rotation * Vec3::Z) / 0.5).clamp(-1.0, 1.0)
    }

    pub fn pose(&mut self, body: &Body, posture: &Posture) -> Pose {
        self.stance = posture.stance;
        let mut pose = body.skeleton.pose(self.walker.at);
        self.pose_trunk(&mut pose, body, posture);
        self.gait.pose_legs(&body.skeleton, &mut pose, &self.walker);
        for (side, hand) in self.hands.iter_mut().enumerate() {
            let wrist = body.shoulder(&pose, side)
                + self.walker.rotation * hand.follow(posture.hands[side], 42.0, 0.8);
            let elbow = body.elbow(&pose, side, wrist);
            body.skeleton
                .reach(&mut pose, body.arms[side], wrist, elbow);
        }
        pose
    }

    fn pose_trunk(&mut self, pose: &mut Pose, body: &Body, posture: &Posture) {
        let (walker, speed) = (self.walker, self.walker.velocity.length());
        let trunk = vec3(posture.crouch, posture.advance, posture.lean);
        let [crouch, advance, lean] = self.trunk.follow(trunk, posture.pace, 0.85).to_array();
        let bank = (self.bank).follow(
            (-0.012 * self.turning * speed).clamp(-0.25, 0.25),
            12.0,
            1.0,
        );
        let hunch = self.hunch.follow(posture.hunch, posture.pace, 0.8);
        let twist = vec2(0.2 * posture.swagger * self.stride(), posture.twist);
        let [swing, twist] = self.twist.follow(twist, 1.5 * posture.pace, 1.0).to_array();
        let [left, right] = self.gait.feet.map(|foot| foot.bearing());
        let stepping = (left - right) * (0.75 - 0.4 * running(speed));
        let weight =
            self.weight
                .follow(posture.weight + stepping, 5.0 + 14.0 * speed.min(1.0), 1.0);
        let turned =
            |yaw, pitch, roll| walker.rotation * Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll);

        // Running, he is lowest over a planted foot and highest between steps.
        let bounce =
            0.022 * running(speed) * ops::cos(TAU * ((2.0 * self.gait.phase).min(1.0) - 0.25));
        let height = body.skeleton.rest(body.hips).y - bounce - crouch;
        // The hip over the bearing leg juts and rises, and the shoulders tilt against it.
        pose.bones[body.hips] = Transform::from_translation(walker.point(vec3(
            0.035 * weight - 0.3 * bank,
            height,
            advance,
        )))
        .with_rotation(turned(
            0.55 * twist + 0.6 * -swing,
            0.55 * lean,
            bank + 0.1 * weight,
        ));
        self.dip = self
            .gait
            .dip(&body.skeleton, pose)
            .clamp(0.86 * self.dip, 0.3);
        let mut hips = pose.bones[body.hips];
        hips.translation.y -= self.dip;
        body.pose_back(
            pose,
            hips,
            turned(swing + twist, lean + hunch, 0.7 * bank - 0.045 * weight),
            turned(
                0.25 * twist + posture.toss,
                0.3 * lean,
                0.3 * bank + 0.04 * weight,
            ),
        );
    }
}

fn walker(boy: &Boy, at: Vec3) -> Walker {
    Walker {
        at,
        rotation: Quat::from_rotation_y(boy.facing),
        velocity: boy.velocity.to_bevy().with_y(0.0),
    }
}

fn manner(boy: &Boy, stance: [Vec3; 2]) -> Manner<2> {
    let speed = boy.velocity.with_y(0.0).length();
    // Standing, his toes turn out and one foot is ahead. Moving, he treads nearer one line.
    let still = 1.0 - speed.min(1.0);
    Manner {
        stride_time: 0.64.lerp(0.47, running(speed)) - 0.06 * (speed - RUN_SPEED).max(0.0),
        running: running(speed),
        treads: [0, 1].map(|side| Tread {
            home: stance[side] + SIDES[side] * vec3(0.06 + 0.035 * still, 0.0, 0.03 * still),
            splay: SIDES[side] * (0.04 + 0.2 * still),
            beat: 0.5,
            // He steps high through shallow water.
            lift: 1.0 + (4.0 * boy.water).min(1.2) * (1.0 - running(speed)),
        }),
    }
}
