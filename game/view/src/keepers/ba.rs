//! The Ba. Its dormant pose is its perch, and it is modelled in flight.

use std::f32::consts::{PI, TAU};

use bevy::{math::ops, prelude::*};
use sim::{BaPhase, TICK};

use super::{Glimmers, Scene, rigging::*};
use crate::{ToBevy, rig::*};

const SHINE: Vec4 = vec4(0.05, 0.15, 0.15, 0.0);

#[derive(Clone, Default)]
pub struct Ba {
    flying: f32,
    calling: f32,
    /// In wingbeats.
    beat: f32,
    /// Of the body, and of the head on it.
    attitude: Spring<Vec3>,
    look: Spring<Vec3>,
    front: Vec3,
}

impl Ba {
    pub fn step(&mut self, ba: &sim::Ba, scene: &Scene) -> Pose {
        let (rigging, skeleton, place) = (scene.rigging, &scene.rigging.skeleton, scene.place);
        let is_flying = matches!(
            ba.phase.is,
            BaPhase::Flying | BaPhase::Spirited | BaPhase::Gone
        );
        let flying = fade(&mut self.flying, is_flying, 0.25);
        let is_calling = ba.phase.is == BaPhase::Calling && ba.phase.seconds() < 0.8;
        let calling = fade(&mut self.calling, is_calling, 0.25);
        // It stands on the air and beats hard when it is slow.
        let hovering = 1.0 - (ba.walker.speed() / 4.0).min(1.0);
        self.beat = (self.beat + TICK * (3.2 + 1.2 * hovering)).fract();
        let front = place.rotation * Vec3::Z;
        let turning = std::mem::replace(&mut self.front, front).cross(front).y / TICK;
        let wanted = vec3(
            -0.1 - 0.7 * hovering,
            0.0,
            (-0.15 * turning).clamp(-0.7, 0.7),
        );
        let attitude = self.attitude.follow(wanted, 12.0, 0.9);
        let wave = |lag: f32| ops::sin(TAU * self.beat - lag);

        let mut pose = rigging.rest(place);
        rigging.bend(&mut pose, [("body", attitude)]);
        pose.bones[1].translation.y -= 0.025 * wave(0.4);
        let stroke = 0.2 + flying * 0.7 * wave(0.0) + calling * (0.35 + 0.08 * wave(0.0));
        let tip = flying * 0.55 * wave(1.1) + 0.2 * calling;
        rigging.bend(
            &mut pose,
            [
                ("head", Vec3::X * -attitude.x),
                ("legs", Vec3::X * 1.2 * (1.0 - hovering) + Vec3::X * 0.5),
                ("tail", Vec3::X * (0.12 * wave(1.5) - 0.3 * hovering)),
                ("wing_l", vec3(-0.5 * calling, 0.0, stroke)),
                ("wing_r", vec3(-0.5 * calling, 0.0, -stroke)),
                ("pinion_l", Vec3::Z * tip),
                ("pinion_r", Vec3::Z * -tip),
                ("arm_l", Vec3::X * (1.6 - 1.0 * calling)),
                ("arm_r", Vec3::X * (1.6 - 1.0 * calling)),
            ],
        );
        let spread = ["wing", "pinion", "arm"].map(|name| skeleton.pair(name));
        rigging.lull(&mut pose, |bone| {
            (1.0 - flying)
                * (1.0 - 0.9 * calling * f32::from(spread.as_flattened().contains(&bone)))
        });

        // It watches him, with its head cocked first one way and then the other.
        let head = &mut pose.bones[skeleton.bone("head")];
        let to_boy =
            place.rotation.inverse() * (scene.world.boy().hand().to_bevy() - head.translation);
        let cock = 0.2 * ops::sin(scene.world.tick() as f32 * TICK * 1.3).round();
        let wanted = vec3(
            -ops::atan2(to_boy.y, to_boy.xz().length()).clamp(-0.4, 0.4) - 0.3 * calling,
            ops::atan2(to_boy.x, to_boy.z).clamp(-1.0, 1.0),
            cock,
        );
        head.rotation *= turned(self.look.follow(wanted * (1.0 - flying), 14.0, 0.8));

        // It narrows to a thread of light, which then draws in.
        let thin = eased(ba.presence).max(VANISHED);
        let scale = vec3(thin, (4.0 * thin).min(1.0), thin);
        let middle = pose.bones[1].translation;
        for bone in &mut pose.bones {
            bone.translation = middle + (bone.translation - middle) * scale;
            bone.scale = Vec3::splat(thin);
        }
        pose
    }
}

/// Its halo flares as it comes and goes.
pub fn shine(ba: &sim::Ba, pose: &Pose, glimmers: &mut Glimmers) {
    if ba.presence > 0.0 {
        let flare = ops::sin(PI * ba.presence);
        let middle = pose.bones[1].translation + Vec3::Y * 0.08;
        glimmers
            .halos
            .push((middle, 0.7, SHINE * (ba.presence + 3.0 * flare)));
    }
}
