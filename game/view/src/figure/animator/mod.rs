//! Turns what the boy is doing into a pose. Everything eases through springs, so no pose snaps.

mod climbing;
mod keys;
mod posture;
mod shaping;

use std::{
    f32::consts::{PI, TAU},
    sync::Arc,
};

use bevy::{
    math::{FloatPow, ops},
    prelude::*,
};
use common::boy::{JUMP_SPEED, STEP};
use shapes::Models;
use sim::{Activity, Boy, TICK};

use super::{
    RECIPE,
    gait::{self, Gait, TOE, Walker},
    skeleton::{Limb, Pose, Skeleton},
    spring::Spring,
};
use crate::{ToBevy, ToShapes};
use posture::{Posture, hanging};
use shaping::Shaping;

/// Left is +x.
const SIDES: [f32; 2] = [1.0, -1.0];
/// In radians a tick. A knee or elbow whose target passes close by would otherwise flip.
const FASTEST_TURN: f32 = 0.75;

#[derive(Clone)]
struct Rig {
    skeleton: Skeleton,
    hips: usize,
    chest: usize,
    neck: usize,
    head: usize,
    cap: usize,
    legs: [Limb; 2],
    arms: [Limb; 2],
    /// Fingers, eyes, hair and hem, which move with their parents.
    carried: std::ops::Range<usize>,
}

impl Rig {
    fn new(models: &Models) -> Self {
        let model = models
            .recipes()
            .bones(RECIPE)
            .expect("the boy's recipe is embedded");
        let bone = |name: &str| {
            model
                .bone(name)
                .expect("the boy's recipe has every bone that is animated")
        };
        let pair = |names: [&str; 3], bends| {
            ["l", "r"].map(|side| Limb {
                bones: names.map(|name| bone(&format!("{name}_{side}"))),
                bends,
            })
        };
        Self {
            skeleton: Skeleton::of(&model),
            hips: bone("hips"),
            chest: bone("chest"),
            neck: bone("neck"),
            head: bone("head"),
            carried: bone("fingers_l")..model.bones.len(),
            cap: bone("cap"),
            legs: pair(["thigh", "shin", "foot"], Vec3::Z),
            arms: pair(["arm", "forearm", "hand"], Vec3::NEG_Z),
        }
    }
}

#[derive(Clone)]
pub struct Animator {
    rig: Rig,
    models: Arc<Models>,
    /// As he was in the last tick.
    boy: Boy,
    gait: Gait,
    root: Vec3,
    /// Crouch, advance and lean.
    trunk: Spring<Vec3>,
    /// How far his legs' reach is pulling his hips down.
    dip: f32,
    bank: Spring<f32>,
    twist: Spring<f32>,
    hands: [Spring<Vec3>; 2],
    /// What each hand last held, and how firmly it holds it.
    holds: [(Vec3, f32); 2],
    glance: Spring<f32>,
    cap: Spring<f32>,
    /// From zero to one, as a sprint takes hold.
    sprinting: f32,
    shaping: Shaping,
    last: Option<Pose>,
}

impl Animator {
    pub fn new(world: &sim::World, models: Models) -> Self {
        Self::standing(world.boy(), Rig::new(&models), Arc::new(models))
    }

    fn standing(boy: &Boy, rig: Rig, models: Arc<Models>) -> Self {
        Self {
            rig,
            models,
            gait: Gait::new(&walker(boy, boy.at.to_bevy())),
            boy: boy.clone(),
            root: boy.at.to_bevy(),
            trunk: default(),
            dip: 0.0,
            bank: default(),
            twist: default(),
            hands: SIDES.map(|side| Spring::at(hanging(side))),
            holds: default(),
            glance: default(),
            cap: default(),
            sprinting: 0.0,
            shaping: default(),
            last: None,
        }
    }

    /// Follows one tick of the world.
    pub fn step(&mut self, world: &sim::World) -> Pose {
        let boy = world.boy();
        if boy.restarts != self.boy.restarts {
            *self = Self::standing(boy, self.rig.clone(), self.models.clone());
        }
        let walker = self.move_feet(world);
        if boy.is_standing() && !self.boy.is_standing() {
            // His knees take the landing.
            self.trunk.speed += vec3(0.3, 0.0, 0.7) * -self.boy.velocity.y.max(-14.0);
        }
        self.sprinting =
            (self.sprinting + if boy.is_sprinting() { 0.04 } else { -0.05 }).clamp(0.0, 1.0);
        let posture = self.posture(world, &walker);
        let mut pose = self.rig.skeleton.pose(self.root);
        self.pose_trunk(&mut pose, world, &walker, &posture);
        self.pose_legs(&mut pose, &walker);
        self.pose_arms(&mut pose, &walker, &posture);
        self.shaping.apply(&mut pose, &self.rig, boy, &walker);
        if let Some(last) = &self.last {
            for limb in self.rig.legs.into_iter().chain(self.rig.arms) {
                self.rig
                    .skeleton
                    .restrain(&mut pose, last, limb, FASTEST_TURN);
            }
        }
        for bone in self.rig.carried.clone() {
            self.rig.skeleton.carry(&mut pose, bone);
        }
        self.last = Some(pose.clone());
        self.boy.clone_from(boy);
        pose
    }

    pub fn planted_feet(&self) -> [bool; 2] {
        self.gait
            .feet
            .map(|foot| foot.is_planted() && !self.shaping.is_at_work())
    }

    fn move_feet(&mut self, world: &sim::World) -> Walker {
        let boy = world.boy();
        let (at, carried) = (boy.at.to_bevy(), boy.carried.to_bevy());
        let floor = |point: Vec3| world.floor_near(point.to_shapes(), 2.0 * STEP);
        if boy.is_standing() {
            // The simulation takes a step in one tick; what is drawn eases up it.
            let ground = floor(at)
                .filter(|height| (at.y - height).abs() <= STEP)
                .unwrap_or(at.y);
            let rate = if self.boy.is_standing() { 0.3 } else { 1.0 };
            self.root = at.with_y(
                (self.root.y + carried.y)
                    .lerp(ground, rate)
                    .clamp(at.y - STEP, at.y + STEP),
            );
            let walker = walker(boy, self.root);
            self.gait.carry(carried);
            self.gait.walk(&walker, floor);
            return walker;
        }
        let root = at.with_y(at.y + 0.8 * (self.root.y - self.boy.at.y));
        self.gait
            .carry(root - std::mem::replace(&mut self.root, root));
        let walker = walker(boy, root);
        // One knee leads on the way up, and both legs reach for the ground on the way down.
        let tuck = (boy.velocity.y / JUMP_SPEED + 1.1).clamp(0.0, 1.0);
        let ahead = |side: usize| (self.gait.feet[side].at - root).dot(walker.rotation * Vec3::Z);
        let lead = usize::from(ahead(1) > ahead(0));
        let places = [0, 1].map(|side| {
            let (reaching, tucked) = if side == lead {
                (vec3(0.0, 0.02, 0.1), vec3(0.0, 0.24, 0.14))
            } else {
                (vec3(0.0, 0.05, -0.1), vec3(0.0, 0.13, -0.24))
            };
            reaching.lerp(tucked, tuck).with_x(0.08 * SIDES[side])
        });
        self.gait.dangle(&walker, places);
        walker
    }

    /// How far ahead of the right foot the left is, from -1 to 1.
    fn stride(&self, walker: &Walker) -> f32 {
        let [left, right] = self.gait.feet.map(|foot| foot.at);
        ((left - right).dot(walker.rotation * Vec3::Z) / 0.5).clamp(-1.0, 1.0)
    }

    fn pose_trunk(
        &mut self,
        pose: &mut Pose,
        world: &sim::World,
        walker: &Walker,
        posture: &Posture,
    ) {
        let boy = world.boy();
        let stride = self.stride(walker);
        let Rig {
            skeleton,
            hips,
            chest,
            head,
            cap,
            legs,
            ..
        } = &self.rig;
        let [crouch, advance, lean] = self
            .trunk
            .follow(
                vec3(posture.crouch, posture.advance, posture.lean),
                20.0,
                0.85,
            )
            .to_array();
        let turning = ((boy.facing - self.boy.facing + PI).rem_euclid(TAU) - PI) / TICK;
        let bank = self.bank.follow(
            (-0.012 * turning * walker.velocity.length()).clamp(-0.25, 0.25),
            12.0,
            1.0,
        );
        let is_holding = posture.holds.iter().any(Option::is_some);
        let twist = self.twist.follow(
            match posture.holds {
                [None, None] => 0.2 * stride,
                [None, Some(_)] => 0.45,
                _ => 0.0,
            },
            30.0,
            1.0,
        );
        let turned =
            |yaw, pitch, roll| walker.rotation * Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll);

        // Running, he is lowest over a planted foot and highest between steps.
        let bounce = 0.022
            * gait::running(walker.velocity.length())
            * ops::cos(TAU * (self.gait.phase.min(1.0) - 0.25));
        let rest = skeleton.rest(*hips) - Vec3::Y * bounce;
        pose.bones[*hips] = Transform::from_translation(
            self.root + walker.rotation * vec3(-0.3 * bank, rest.y - crouch, advance),
        )
        .with_rotation(turned(-0.6 * twist, 0.55 * lean, bank));
        // The hips come down as far as they must for each planted foot to stay on the ground.
        let dips = legs.iter().zip(&self.gait.feet).map(|(leg, foot)| {
            let offset = skeleton.joint(pose, leg.bones[0]) - ankle(skeleton, *leg, foot);
            let length = 0.998 * skeleton.lengths(*leg).iter().sum::<f32>();
            (offset.y
                - (length * length - offset.xz().length_squared())
                    .max(0.04)
                    .sqrt())
                * foot.bearing()
        });
        self.dip = dips.fold(0.8 * self.dip, f32::max).min(0.3);
        pose.bones[*hips].translation.y -= self.dip;
        skeleton.turn(pose, *chest, turned(twist, lean, 0.7 * bank));

        let interest = world
            .within_reach()
            .map(|item| walker.rotation.inverse() * (item.at.to_bevy() - self.root));
        let idling = 0.35
            * ops::sin(world.tick() as f32 * TICK * 0.6).cubed()
            * f32::from(walker.velocity == Vec3::ZERO && !is_holding);
        let glance = interest
            .map_or(idling + 0.06 * turning, |at| ops::atan2(at.x, at.z))
            .clamp(-0.9, 0.9);

        let head_turn = turned(self.glance.follow(glance, 9.0, 1.0), 0.3 * lean, 0.3 * bank);
        skeleton.carry(pose, self.rig.neck);
        skeleton.turn(pose, *head, head_turn);

        let lift = self.cap.follow(
            (-0.004 * boy.velocity.y - 0.01 * self.trunk.speed.x).clamp(-0.004, 0.03),
            26.0,
            0.35,
        );
        skeleton.turn(pose, *cap, head_turn * Quat::from_rotation_x(-4.0 * lift));
        pose.bones[*cap].translation.y += lift.max(0.0);
    }

    fn pose_legs(&self, pose: &mut Pose, walker: &Walker) {
        let skeleton = &self.rig.skeleton;
        for (leg, foot) in self.rig.legs.iter().zip(&self.gait.feet) {
            let knee = foot.rotation.slerp(walker.rotation, 0.6) * vec3(0.0, 0.2, 1.0);
            skeleton.reach(pose, *leg, ankle(skeleton, *leg, foot), knee);
            skeleton.turn(
                pose,
                leg.bones[2],
                foot.rotation * Quat::from_rotation_x(foot.heel),
            );
        }
    }

    fn pose_arms(&mut self, pose: &mut Pose, walker: &Walker, posture: &Posture) {
        let skeleton = &self.rig.skeleton;
        for (side, arm) in self.rig.arms.iter().enumerate() {
            let (held, firmness) = &mut self.holds[side];
            let hold = posture.holds[side];
            *held = hold.map_or(*held, |hold| hold - self.root);
            *firmness = (*firmness + if hold.is_some() { 0.07 } else { -0.06 }).clamp(0.0, 1.0);
            let firmness = SmoothStepCurve.sample_clamped(*firmness);

            let shoulder = skeleton.joint(pose, arm.bones[0]);
            let loose = shoulder
                + walker.rotation * self.hands[side].follow(posture.hands[side], 42.0, 0.8);
            let wrist = loose.lerp(self.root + *held, firmness);
            // An elbow points down when the arm is held forward and back otherwise, and a little out.
            let left = walker.rotation * Vec3::X;
            let way = (wrist - shoulder).normalize_or_zero();
            let elbow = left.cross(way)
                + walker.rotation * vec3(0.35 * SIDES[side], 0.0, -way.dot(left).abs());
            skeleton.reach(pose, *arm, wrist, elbow);
            if self.holds.iter().all(|(_, firmness)| *firmness > 0.0) {
                // Only a block takes both hands: palms flat on it, fingers up.
                let hand = &mut pose.bones[arm.bones[2]].rotation;
                *hand = hand.slerp(walker.rotation * palm_out(SIDES[side], 2.7), firmness);
            }
        }
    }
}

/// A hand whose fingers are `raised` forward from hanging, with its palm down or to the front.
fn palm_out(side: f32, raised: f32) -> Quat {
    Quat::from_rotation_x(-raised)
        * Quat::from_rotation_y(-side * PI / 2.0)
        * Quat::from_rotation_z(-0.38 * side)
}

fn walker(boy: &Boy, at: Vec3) -> Walker {
    let velocity = boy.velocity.to_bevy().with_y(0.0);
    // Moving, he treads nearer one line. Pushing, his feet are behind him.
    let apart = 0.085 - 0.025 * velocity.length().min(1.0);
    let back = if matches!(boy.activity, Activity::Pushing { .. }) {
        -0.15
    } else {
        0.0
    };
    Walker {
        at,
        rotation: Quat::from_rotation_y(boy.facing),
        velocity,
        stance: SIDES.map(|side| vec3(side * apart, 0.0, back)),
    }
}

fn ankle(skeleton: &Skeleton, leg: Limb, foot: &gait::Foot) -> Vec3 {
    let above_toe = Vec3::Y * skeleton.rest(leg.bones[2]).y - TOE;
    foot.at + foot.rotation * (TOE + Quat::from_rotation_x(foot.heel) * above_toe)
}
