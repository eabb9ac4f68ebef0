//! The mummified jackal: a plank of a body on four stiff legs, with its head held low.

use std::f32::consts::PI;

use bevy::{math::ops, prelude::*};
use common::keepers::JACKAL;
use sim::{Blow, HunterPhase, TICK};

use super::{Scene, rigging::*};
use crate::rig::*;

#[derive(Clone)]
pub struct Jackal {
    /// In the order of a trot: each hind foot, and then the forefoot across from it.
    pub legs: Legs<4>,
    /// How the body is shifted and turned, how the neck is, and how wide the jaw is.
    shift: Spring<Vec3>,
    attitude: Spring<Vec3>,
    neck: Spring<Vec3>,
    jaw: Spring<f32>,
    /// How far it has got up, from 0 to 1.
    risen: f32,
    loose_ends: LooseEnds,
}

fn manner(skeleton: &Skeleton, limbs: [Limb; 4], speed: f32) -> Manner<4> {
    Manner {
        stride_time: 0.5_f32.lerp(0.27, (speed / JACKAL.speed).min(1.0)),
        running: 0.0,
        treads: std::array::from_fn(|leg| Tread {
            home: skeleton.rest(limbs[leg].bones[2]).with_y(0.0),
            splay: 0.0,
            beat: [0.44, 0.06][leg % 2],
            lift: 1.1,
        }),
    }
}

impl Jackal {
    pub fn new(scene: &Scene) -> Self {
        let skeleton = &scene.rigging.skeleton;
        let hind = skeleton.limbs(["thigh", "hock", "foot"], Vec3::NEG_Z);
        let fore = skeleton.limbs(["arm", "forearm", "paw"], Vec3::NEG_Z);
        let limbs = [hind[0], fore[1], hind[1], fore[0]];
        let stiff = Looseness {
            pace: 12.0,
            weight: 0.0,
            drag: 3.0,
            bend: 0.5,
        };
        Self {
            legs: Legs::new(
                scene,
                limbs,
                0.03,
                vec3(0.0, 0.6, 0.84),
                &manner(skeleton, limbs, 0.0),
            ),
            shift: default(),
            attitude: default(),
            neck: default(),
            jaw: default(),
            risen: f32::from(!scene.is_dormant),
            loose_ends: LooseEnds::new(
                skeleton,
                [("rag_l", LINEN), ("rag_r", LINEN), ("tail", stiff)],
            ),
        }
    }

    pub fn step(&mut self, hunter: &sim::Hunter, scene: &Scene) -> Pose {
        let (rigging, skeleton) = (scene.rigging, &scene.rigging.skeleton);
        let (time, clock) = (hunter.phase.seconds(), scene.world.tick() as f32 * TICK);
        let timing = Blow::Spring.timing();
        let leap = (time - timing.warning) / timing.stroke;
        // The head weaves in starts, and the jaw clacks shut.
        let weave = 0.3 * (1.4 * ops::sin(3.7 * clock)).round();
        let hanging = if (clock * 2.3).fract() < 0.2 {
            0.0
        } else {
            0.35
        };
        let (shift, attitude, neck, jaw) = match hunter.phase.is {
            HunterPhase::Dormant => default(),
            HunterPhase::Striking(_) if leap < 0.0 => (
                vec3(0.0, -0.15, -0.14),
                Vec3::X * 0.16,
                Vec3::X * 0.75,
                1.05,
            ),
            HunterPhase::Striking(_) if leap < 1.0 => (
                Vec3::ZERO,
                Vec3::X * (0.7 * leap - 0.42),
                Vec3::X * 0.8,
                0.95,
            ),
            HunterPhase::Striking(_) if leap < 1.7 => {
                (vec3(0.0, -0.1, 0.05), Vec3::X * 0.12, Vec3::X * 1.0, 0.0)
            }
            HunterPhase::Staggered if time < 0.4 => (
                vec3(0.06, -0.14, 0.0),
                vec3(0.0, 0.3, -0.5),
                vec3(0.2, 0.8, 0.0),
                0.7,
            ),
            HunterPhase::Baffled => (
                Vec3::Y * -0.04,
                Vec3::X * -0.06,
                vec3(0.05, weave, 0.0),
                hanging,
            ),
            _ => (
                Vec3::Y * -0.02,
                Vec3::X * 0.04,
                vec3(0.95, weave, 0.0),
                hanging,
            ),
        };
        let is_springing =
            hunter.phase.is == HunterPhase::Striking(Blow::Spring) && (0.0..1.0).contains(&leap);
        let arc = if is_springing {
            0.3 * ops::sin(PI * leap)
        } else {
            0.0
        };
        let manner = manner(
            skeleton,
            self.legs.limbs,
            self.legs.walker.velocity.length(),
        );
        let stretched = manner
            .treads
            .map(|tread| tread.home + vec3(0.0, 0.07 + 0.25 * arc, 0.2 * tread.home.z.signum()));
        let flying = (is_springing || !hunter.walker.is_standing).then_some((arc, stretched));
        let place = self.legs.step(scene, &hunter.walker, &manner, flying);

        let mut pose = rigging.rest(place);
        let neck = self.neck.follow(neck, 24.0, 0.8);
        let jaw = self.jaw.follow(jaw, 40.0, 0.8);
        rigging.bend(
            &mut pose,
            [("body", self.attitude.follow(attitude, 20.0, 0.8))],
        );
        pose.bones[1].translation += place.rotation * self.shift.follow(shift, 18.0, 0.8);
        pose.bones[1].translation.y -= self.legs.gait.dip(skeleton, &pose).min(0.2);
        let head = vec3(-0.85 * neck.x - 0.35 * jaw, 0.0, 0.0);
        rigging.bend(
            &mut pose,
            [
                ("neck", neck),
                ("head", head),
                ("jaw", Vec3::X * jaw),
                ("glow", Vec3::ZERO),
            ],
        );
        self.legs.pose(skeleton, &mut pose);
        self.risen = match hunter.phase.is {
            HunterPhase::Dormant => 0.0,
            HunterPhase::Waking => time / JACKAL.waking,
            // Struck where it lay, it scrambles up.
            _ => self.risen + 1.6 * TICK,
        };
        if self.risen < 1.0 {
            self.rise(&mut pose, self.risen, scene);
        }
        self.loose_ends.swing(skeleton, &mut pose);
        pose
    }

    /// Its eyes light, then its forequarters come up, and then the rest.
    fn rise(&self, pose: &mut Pose, share: f32, scene: &Scene) {
        let skeleton = &scene.rigging.skeleton;
        let [fore, hind] = [0.12, 0.55].map(|from| in_jerks((share - from) / 0.45, 2.0));
        let (standing, glow) = (pose.clone(), skeleton.bone("glow"));
        scene.rigging.lull(pose, |bone| {
            1.0 - if bone == glow {
                during(0.0, 0.15, share)
            } else {
                hind
            }
        });
        let lying = scene.rigging.dormant(pose.bones[0]);
        let [haunch, shoulder] = [0, 1].map(|leg| skeleton.rest(self.legs.limbs[leg].bones[0]));
        let drop = standing.bones[1].translation.y - lying.bones[1].translation.y;
        let tilt = Quat::from_axis_angle(
            pose.bones[0].rotation * Vec3::X,
            -(fore - hind) * drop / (shoulder.z - haunch.z),
        );
        let pivot = pose.bones[1] * (haunch - skeleton.rest(1)).with_x(0.0);
        pose.bones[1..]
            .iter_mut()
            .for_each(|bone| bone.rotate_around(pivot, tilt));
        for (limb, risen) in self.legs.limbs.into_iter().zip([hind, fore, hind, fore]) {
            let [from, to] = [&lying, &standing].map(|pose| pose.bones[limb.bones[2]]);
            let target = from.translation.lerp(to.translation, risen);
            let hinge = skeleton
                .hinge_for(pose, limb, &lying, target)
                .lerp(skeleton.hinge_for(pose, limb, &standing, target), risen);
            skeleton.reach(pose, limb, target, hinge);
            skeleton.turn(pose, limb.bones[2], from.rotation.slerp(to.rotation, risen));
        }
    }
}
