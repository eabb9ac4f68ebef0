//! The gate guardian, who watches from its seat, leans in to ask, and rises to strike.

use bevy::prelude::*;
use common::keepers::GUARDIAN_NOTICE;
use sim::{GuardianPhase, TICK};

use crate::{
    keepers::{Scene, rigging::*},
    rig::*,
};

/// How far off it follows him with its head.
const WATCHES: f32 = 3.0 * GUARDIAN_NOTICE;
/// The most that it pitches and turns its head, in radians.
const NECK: Vec2 = vec2(0.45, 1.4);

#[derive(Clone, Default)]
pub struct Guardian {
    /// Its own, since the world's stands still while it asks.
    clock: f32,
    look: Spring<Vec2>,
    wary: f32,
    asking: Spring<f32>,
    bow: Spring<f32>,
    /// How far it has lowered its knives.
    peace: Spring<f32>,
}

/// How far it has stood up, lifted its knives, and brought them down.
fn blow(guardian: &sim::Guardian) -> [f32; 3] {
    let (lands, ends) = (sim::Guardian::STRIKE_LANDS, sim::Guardian::STRIKE_TIME);
    let now = guardian.phase.seconds() * f32::from(guardian.phase.is == GuardianPhase::Striking);
    let falls = during(lands - 0.18, lands, now);
    [
        during(0.0, lands - 0.2, now) - during(lands + 0.35, ends, now),
        during(0.0, lands - 0.22, now) - falls,
        falls - during(lands + 0.25, ends - 0.1, now),
    ]
}

impl Guardian {
    pub fn step(&mut self, guardian: &sim::Guardian, scene: &Scene) -> Pose {
        let (rigging, skeleton, place) = (scene.rigging, &scene.rigging.skeleton, scene.place);
        self.clock = (self.clock + TICK) % (200.0 * std::f32::consts::PI);
        let is_named = guardian.phase.is == GuardianPhase::Named;
        let is_asking = guardian.phase.is == GuardianPhase::Asking;
        let (sight, away) = scene.sight_from("head");
        let wanted = sight.clamp(-NECK, NECK) * f32::from(away < WATCHES);
        let look = self.look.follow(wanted, 5.0, 0.9);
        let asking = self.asking.follow(is_asking.into(), 7.0, 0.8);
        let peace = self.peace.follow(is_named.into(), 4.0, 1.0);
        let depth = 1.0 - 0.75 * during(1.4, 2.4, guardian.phase.seconds());
        let bow = self.bow.follow(depth * f32::from(is_named), 5.0, 0.9);
        let wary = fade(&mut self.wary, away < GUARDIAN_NOTICE && !is_named, 0.4);
        let [risen, lifted, cut] = blow(guardian);
        let breath = ops::sin(1.5 * self.clock);

        let mut pose = scene.worked();
        let [hips, chest] = ["hips", "chest"].map(|name| skeleton.bone(name));
        let seat = skeleton.rest(hips).y;
        // It leans out over its feet before it lifts its weight.
        let lunge = 0.3 * cut * ops::sin(look.y);
        let rise = vec3(lunge, 0.52 * risen * risen - 0.2 * cut, 0.56 * risen) * seat;
        let stoop = 0.16 * asking + 0.25 * bow + 1.2 * risen * (1.0 - risen) + 0.42 * cut;
        let swivel = look.y * (0.2 * asking + 0.15 * bow + 0.5 * risen);
        pose.bones[hips].translation += place.rotation * rise;
        pose.bones[hips].rotation = place.rotation * turned(vec3(stoop, swivel, 0.0));
        let hunch = 0.2 * asking + 0.35 * bow - 0.25 * lifted + 0.35 * cut - 0.02 * breath;
        let twist = look.y * (0.12 + 0.25 * asking + 0.15 * bow + 0.5 * risen);
        let facing = place.rotation * turned(vec3(stoop + hunch, swivel + twist, 0.0));
        skeleton.turn(&mut pose, chest, facing);
        let gaze = vec3(look.x + 0.8 * bow, look.y, 0.2 * asking);
        let head = skeleton.bone("head");
        skeleton.turn(&mut pose, head, place.rotation * turned(gaze));

        let arms = skeleton.limbs(["arm", "forearm", "fist"], Vec3::NEG_Z);
        for (arm, side) in arms.into_iter().zip([1.0, -1.0]) {
            let is_armed = side < 0.0 || scene.item.kind.is_switched("two_knives");
            let force = if is_armed { 1.0 } else { 0.25 };
            let fit = during(0.6, 1.0, ops::sin(2.3 * self.clock + side));
            let twitch = wary * fit * 0.14 * ops::sin(26.0 * self.clock);
            // The upper arm undoes a stoop, to keep the fist out of the lap.
            let swing = force * (2.3 * lifted + 1.45 * cut) + 0.5 * asking + 0.55 * bow;
            let bends = [
                vec3(-swing, 0.0, side * (0.3 * lifted + 0.012 * breath)),
                vec3(force * cut - 0.14 * wary, -0.25 * side * cut, 0.0),
                vec3(
                    twitch + 1.05 * cut + 0.25 * asking + 1.25 * peace,
                    0.0,
                    0.5 * side * twitch,
                ),
            ];
            for (bone, angles) in arm.bones.into_iter().zip(bends) {
                skeleton.bend(&mut pose, bone, turned(angles));
            }
        }
        for leg in skeleton.limbs(["thigh", "shin", "foot"], vec3(0.0, 1.0, 1.0)) {
            let foot = leg.bones[2];
            let ankle = place * skeleton.rest(foot);
            skeleton.reach(&mut pose, leg, ankle, place.rotation * leg.bends);
            skeleton.turn(&mut pose, foot, place.rotation);
        }
        pose.bones[chest].scale = Vec3::ONE + vec3(0.015, 0.0, 0.035) * breath;

        // The great knives part and snap shut with its own.
        if risen > 0.0 {
            let part = Vec3::Z * (0.3 * lifted - 0.12 * cut);
            rigging.bend(&mut pose, [("blade_left", -part), ("blade_right", part)]);
        }
        pose
    }
}
