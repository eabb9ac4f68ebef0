//! The six mummies, on one set of bones. The crawler walks on its hands.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::{math::ops, prelude::*};
use common::level::kind::Breed;
use sim::{Blow, HunterPhase, TICK};

use super::{
    Scene,
    rigging::*,
    stance::{Stance, Walk},
};
use crate::{ToBevy, rig::*};

/// To its left, and to its right.
const SIDES: [f32; 2] = [1.0, -1.0];
/// How far a hand turns on its wrist to lie on the chest.
const CLASP: f32 = 2.4;

#[derive(Clone)]
pub struct Mummy {
    breed: Breed,
    pub legs: Legs<2>,
    arms: [Limb; 2],
    /// Which foot bears it, how far the left is ahead, and how much faster than usual it is going.
    sway: Spring<Vec3>,
    look: Spring<Vec3>,
    dip: Spring<f32>,
    baffled: f32,
    loose_ends: LooseEnds,
}

fn manner(breed: Breed, skeleton: &Skeleton) -> Manner<2> {
    let walk = Walk::of(breed);
    let home = match breed {
        Breed::Crawler => vec3(0.32, 0.0, 0.12),
        _ => skeleton.rest(skeleton.bone("foot_l")).with_y(0.0),
    };
    Manner {
        stride_time: walk.stride_time,
        running: 0.0,
        treads: [0, 1].map(|side| Tread {
            home: home.with_x(home.x * SIDES[side]),
            // A dragged foot is turned out.
            splay: SIDES[side] * if walk.lifts[side] < 0.1 { 0.7 } else { 0.12 },
            beat: [walk.beat, 1.0 - walk.beat][side],
            lift: walk.lifts[side],
        }),
    }
}

impl Mummy {
    pub fn new(breed: Breed, scene: &Scene) -> Self {
        let skeleton = &scene.rigging.skeleton;
        let arms = skeleton.limbs(["arm", "forearm", "hand"], Vec3::NEG_Z);
        let (limbs, toe, trailing) = match breed {
            Breed::Crawler => {
                let splayed = [0, 1].map(|side| Limb {
                    bends: vec3(SIDES[side], 0.0, -1.0),
                    ..arms[side]
                });
                (
                    splayed,
                    0.18,
                    Looseness {
                        pace: 5.0,
                        weight: 0.0,
                        bend: 0.5,
                        ..LINEN
                    },
                )
            }
            _ => (
                skeleton.limbs(["thigh", "shin", "foot"], Vec3::Z),
                0.1,
                LINEN,
            ),
        };
        Self {
            breed,
            legs: Legs::new(
                scene,
                limbs,
                toe,
                Walk::of(breed).nose,
                &manner(breed, skeleton),
            ),
            arms,
            sway: default(),
            look: default(),
            dip: default(),
            baffled: 0.0,
            loose_ends: LooseEnds::new(
                skeleton,
                [
                    ("rag_l", LINEN),
                    ("rag_r", LINEN),
                    ("lock", LINEN),
                    ("train_l", trailing),
                    ("train_r", trailing),
                ],
            ),
        }
    }

    pub fn step(&mut self, hunter: &sim::Hunter, scene: &Scene) -> Pose {
        let (rigging, skeleton) = (scene.rigging, &scene.rigging.skeleton);
        let time = hunter.phase.seconds();
        let mut stance = self.walking(hunter, scene);
        let woken = match hunter.phase.is {
            HunterPhase::Dormant => 0.0,
            HunterPhase::Waking => time / self.breed.hunt().waking,
            _ => 1.0,
        };
        stance = stance.towards(stance.stretching(), 1.0 - during(0.7, 1.0, woken));
        // How far its hands have left the ground, if it crawls, and how far through a leap it is.
        let (mut thrown, mut leap) = (0.0, None);
        if let HunterPhase::Striking(blow) = hunter.phase.is {
            let timing = blow.timing();
            stance = stance.striking(blow, time);
            let stroke = (time - timing.warning) / timing.stroke;
            leap = (blow.is_leap() && (0.0..1.0).contains(&stroke)).then_some(stroke);
            thrown = during(-0.2, 0.5, stroke) - during(1.8, 3.2, stroke);
        }
        let arc = leap.map_or(0.0, |leap| ops::sin(PI * leap))
            * if self.breed == Breed::Child {
                0.3
            } else {
                0.08
            };
        let mut manner = manner(self.breed, skeleton);
        if let HunterPhase::Striking(blow) = hunter.phase.is
            && !blow.is_leap()
        {
            // It steps into the blow, with the foot across from the hand.
            let is_left = matches!(
                blow,
                Blow::Swipe { is_left: true } | Blow::Sweep { is_left: true }
            );
            manner.treads[usize::from(is_left)].home.z += 0.32;
            manner.treads[usize::from(!is_left)].home.z -= 0.14;
        }
        let is_crawling = self.breed == Breed::Crawler;
        let tucked = manner.treads.map(|tread| {
            tread.home + vec3(0.0, 0.03 + 0.3 * arc, if is_crawling { 0.2 } else { -0.03 })
        });
        let is_flying =
            leap.is_some() || !hunter.walker.is_standing || (is_crawling && thrown > 0.0);
        let is_scuttling = self.breed == Breed::Child && hunter.phase.is == HunterPhase::Hunting;
        self.legs.gait.tiptoe = 0.6 * f32::from(is_scuttling);
        let place = self.legs.step(
            scene,
            &hunter.walker,
            &manner,
            is_flying.then_some((arc, tucked)),
        );

        let mut pose = rigging.rest(place);
        rigging.bend(&mut pose, [("hips", stance.hips)]);
        pose.bones[1].translation += place.rotation * stance.shift;
        rigging.bend(&mut pose, [("chest", stance.chest)]);
        // It sinks at once to keep a foot down, and comes up gently.
        let needed = if is_crawling {
            0.0
        } else {
            self.legs.gait.dip(skeleton, &pose)
        };
        self.dip.value = self.dip.follow(needed, 14.0, 1.0).max(needed);
        pose.bones[1].translation.y -= self.dip.value;
        self.pose_body(&mut pose, &stance, scene);
        if is_crawling {
            let reaching = pose.clone();
            self.legs.pose(skeleton, &mut pose);
            for arm in self.arms {
                pose.bones[arm.bones[2]].rotate_local_x(-FRAC_PI_2);
            }
            skeleton.mix(&mut pose, &reaching, thrown);
        }
        if woken < 1.0 {
            // Its eyes light, its head comes up, and then the rest of it, in starts.
            let [glow, head] = ["glow", "head"].map(|name| skeleton.bone(name));
            rigging.lull(&mut pose, |bone| {
                1.0 - match bone {
                    _ if bone == glow => during(0.0, 0.12, woken),
                    _ if bone == head => during(0.1, 0.3, woken),
                    _ => in_jerks((woken - 0.15) / 0.6, 3.0),
                }
            });
        }
        if !is_crawling {
            self.legs.pose(skeleton, &mut pose);
        }
        self.loose_ends.swing(skeleton, &mut pose);
        pose
    }

    /// Its stance as its steps, its surges and the sight of him move it.
    fn walking(&mut self, hunter: &sim::Hunter, scene: &Scene) -> Stance {
        let walk = Walk::of(self.breed);
        let (feet, back) = (self.legs.gait.feet, scene.place.rotation.inverse());
        let speed = self.legs.walker.velocity.length() / self.breed.hunt().speed;
        let length = scene.rigging.skeleton.length(self.legs.limbs[0]);
        let now = vec3(
            feet[0].bearing() - feet[1].bearing(),
            (back * (feet[0].at - feet[1].at)).z / length,
            speed - speed.min(0.7),
        );
        let Vec3 {
            x: weight,
            y: stride,
            z: surge,
        } = self.sway.follow(now, 14.0, 0.8);
        let clock = scene.world.tick() as f32 * TICK;
        let baffled = fade(
            &mut self.baffled,
            hunter.phase.is == HunterPhase::Baffled,
            0.6,
        );
        let to_boy = back * (scene.world.boy().at - hunter.walker.at).to_bevy();
        // The child cocks its head whenever it stops, and any of them when it is baffled.
        let is_curious = self.breed == Breed::Child && speed < 0.3;
        let wanted = vec3(
            -ops::atan2(to_boy.y - 0.3, to_boy.xz().length().max(1.0)).clamp(-0.4, 0.6),
            ops::atan2(to_boy.x, to_boy.z).clamp(-0.7, 0.7) + 0.5 * baffled * ops::sin(1.3 * clock),
            baffled.max(is_curious.into()) * 0.4 * ops::sin(1.9 * clock).signum(),
        );

        let mut stance = walk.stance;
        stance.head += self.look.follow(wanted, 11.0, 0.8);
        stance.shift.x += 0.3 * walk.roll * weight;
        stance.hips += vec3(0.0, -0.5 * walk.swing * stride, -walk.roll * weight);
        stance.chest += vec3(
            walk.lurch * surge,
            walk.swing * stride,
            0.05 * baffled * ops::sin(1.7 * clock),
        );
        for (hand, side) in stance.hands.iter_mut().zip(SIDES) {
            *hand = Quat::from_rotation_x(side * walk.swing * stride - walk.lurch * surge * 0.5)
                * *hand;
            if walk.swing > 0.0 {
                // It gropes after him, and claws at a wall that is in the way.
                *hand = hand.slerp(
                    vec3(0.05, 0.1 + 0.3 * ops::sin(3.0 * clock + 1.5 * side), 0.85),
                    baffled,
                );
                let clawing = vec3(0.25, 0.45 + 0.25 * ops::sin(4.0 * clock + 1.5 * side), 0.24);
                *hand = hand.slerp(clawing, 1.0 - during(0.1, FEELER, self.legs.room));
            }
        }
        stance
    }

    /// Everything above the hips.
    fn pose_body(&self, pose: &mut Pose, stance: &Stance, scene: &Scene) {
        let (skeleton, facing) = (&scene.rigging.skeleton, scene.place.rotation);
        for bone in 2..pose.bones.len() {
            skeleton.bend(pose, bone, Quat::IDENTITY);
        }
        scene.rigging.bend(pose, [("chest", stance.chest)]);
        let [chest, neck, head, crook] =
            ["chest", "neck", "head", "crook"].map(|name| skeleton.bone(name));
        let looking = facing * turned(stance.head);
        skeleton.turn(pose, neck, pose.bones[chest].rotation.slerp(looking, 0.4));
        skeleton.turn(pose, head, looking);
        scene
            .rigging
            .bend(pose, [("jaw", Vec3::X * stance.jaw), ("glow", Vec3::ZERO)]);
        for (index, (arm, side)) in self.arms.into_iter().zip(SIDES).enumerate() {
            let hand = stance.hands[index] * vec3(side, 1.0, 1.0);
            let elbow =
                Quat::from_rotation_arc(Vec3::Z, hand.normalize()) * vec3(0.4 * side, -0.9, 0.0);
            let elbow = elbow.lerp(vec3(0.3 * side, -1.0, -0.15), stance.clasp[index]);
            let target = skeleton.joint(pose, arm.bones[0]) + facing * hand * skeleton.length(arm);
            skeleton.reach(pose, arm, target, facing * elbow);
            skeleton.bend(
                pose,
                arm.bones[2],
                Quat::from_rotation_y(side * CLASP * stance.clasp[index]),
            );
        }
        skeleton.bend(pose, crook, Quat::IDENTITY);
        let crook = &mut pose.bones[crook];
        crook.translation -= crook.rotation * Vec3::Y * stance.crook;
    }
}
