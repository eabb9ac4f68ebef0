//! Medjed: a shroud that rocks over two shuffling feet, and eyes that widen and shut.

use bevy::prelude::*;
use sim::{MedjedPhase, TICK};

use super::{Scene, rigging::*};
use crate::rig::*;

#[derive(Clone)]
pub struct Medjed {
    pub legs: Legs<2>,
    roll: Spring<f32>,
    /// How far the hem trails him, and how far behind it is in turning.
    trail: Spring<Vec3>,
    twist: Spring<f32>,
    shut: f32,
    shown: f32,
}

fn manner() -> Manner<2> {
    Manner {
        stride_time: 0.42,
        running: 0.0,
        treads: [1.0, -1.0].map(|side| Tread {
            home: Vec3::X * 0.11 * side,
            splay: 0.25 * side,
            beat: 0.5,
            lift: 0.7,
        }),
    }
}

impl Medjed {
    pub fn new(scene: &Scene) -> Self {
        let limbs = (scene.rigging.skeleton).limbs(["thigh", "shin", "foot"], Vec3::Z);
        Self {
            legs: Legs::new(scene, limbs, 0.1, vec3(0.0, 1.0, 0.3), &manner()),
            roll: default(),
            trail: default(),
            twist: default(),
            shut: 0.0,
            shown: f32::from(!scene.item.kind.is_switched("unseen")),
        }
    }

    pub fn step(&mut self, medjed: &sim::Medjed, scene: &Scene) -> Pose {
        let (rigging, skeleton) = (scene.rigging, &scene.rigging.skeleton);
        let faced = self.legs.walker.rotation;
        let place = self.legs.step(scene, &medjed.walker, &manner(), None);
        let [left, right] = self.legs.gait.feet.map(|foot| foot.bearing());
        let roll = self.roll.follow(0.07 * (right - left), 16.0, 0.6);
        let mut pose = rigging.rest(place);
        rigging.bend(
            &mut pose,
            [("body", vec3(0.09 * eased(medjed.alarm), 0.0, roll))],
        );
        pose.bones[1].translation.y -= 0.25 * roll.abs();
        for bone in 2..pose.bones.len() {
            skeleton.bend(&mut pose, bone, Quat::IDENTITY);
        }
        self.legs.pose(skeleton, &mut pose);

        let turning = (faced * Vec3::Z).cross(place.rotation * Vec3::Z).y / TICK;
        let twist = self
            .twist
            .follow(-0.35 * turning.clamp(-1.5, 1.5), 7.0, 0.3);
        let pull = place.rotation * Vec3::X * roll * 0.6 - self.legs.walker.velocity * 0.11;
        let trail = self.trail.follow(pull, 9.0, 0.3);
        let is_seen = !scene.item.kind.is_switched("unseen") || medjed.shown_for > 0;
        let shown = fade(&mut self.shown, is_seen, if is_seen { 0.1 } else { 0.3 });
        let body = pose.bones[1].translation;
        for (bone, looseness) in skeleton.run("shroud").zip([0.0, 0.35, 1.0]) {
            let joint = &mut pose.bones[bone];
            joint.translation += trail * looseness;
            joint.rotate_y(twist * looseness);
            joint.scale = vec3(shown, (9.0 * shown).min(1.0), shown).max(Vec3::splat(VANISHED));
            joint.translation = joint.translation.lerp(body, 1.0 - joint.scale.y);
        }

        let is_blinking = medjed.phase.is != MedjedPhase::Staring && scene.world.tick() % 290 > 283;
        let shut = fade(
            &mut self.shut,
            medjed.phase.is == MedjedPhase::Shut || is_blinking,
            0.1,
        );
        let open = (1.0 + 0.55 * medjed.alarm) * (1.0 - shut);
        for side in 0..2 {
            let [eye, white, light, brow] =
                ["eye", "white", "light", "brow"].map(|name| skeleton.pair(name)[side]);
            pose.bones[eye].scale.y = open.max(0.2);
            pose.bones[white].scale = vec3(1.0, open.max(VANISHED), 1.0 - 0.9 * shut);
            pose.bones[light].scale.y = open.max(VANISHED);
            pose.bones[light].translation +=
                place.rotation * Vec3::Z * 0.02 * (3.0 * medjed.alarm).min(1.0) * (1.0 - shut);
            pose.bones[brow].translation.y += 0.03 * (open - 1.0);
        }
        pose
    }
}
