//! The sphinx, of which only the head, the eyes and the right paw ever move.

use bevy::prelude::*;
use sim::SphinxPhase;

use crate::{
    keepers::{Glimmers, Scene, rigging::*},
    rig::*,
};

/// The bones of its eyes as it asks, is pleased and is angry, and the colour of each one's halo.
const LIGHTS: [(&str, Vec3); 3] = [
    ("asking", vec3(0.35, 0.8, 0.7)),
    ("pleased", vec3(1.0, 0.62, 0.12)),
    ("angry", vec3(1.0, 0.08, 0.03)),
];
/// Those eyes are modelled so many times too small, to lie hidden in the stone ones.
const HIDDEN: f32 = 10.0;
/// The most that it pitches and turns its head, in radians.
const NECK: Vec2 = vec2(0.24, 0.35);
/// The turn of its foreleg that brings the paw to the side of the slab.
const TO_SLAB: f32 = 0.3;

#[derive(Clone, Default)]
pub struct Sphinx {
    look: Spring<Vec2>,
    lit: [f32; 3],
}

/// How far its right foreleg is lifted, and turned inwards.
fn paw(sphinx: &sim::Sphinx) -> (f32, f32) {
    let until = |from, to| during(from, to, sphinx.phase.seconds());
    match sphinx.phase.is {
        SphinxPhase::Refusing { .. } => {
            let [meets, lands, ends] = sim::Sphinx::SWEEP;
            let (drawn, back) = (until(0.0, meets - 0.3), until(lands - 0.1, ends));
            let swung = until(meets - 0.25, meets + 0.25);
            (
                0.06 * drawn + 0.2 * until(meets, lands - 0.3) - 0.26 * until(lands, ends),
                (2.0 * swung * (TO_SLAB + 0.09) - 0.2 * drawn) * (1.0 - back),
            )
        }
        SphinxPhase::Smiting => {
            let [lands, ends] = sim::Sphinx::SMITE;
            let falls = ((sphinx.phase.seconds() - lands) / 0.16 + 1.0).clamp(0.0, 1.0);
            let back = until(lands + 0.25, ends);
            (
                until(0.0, lands - 0.25) - falls * falls + 0.4 * back * (1.0 - back),
                1.3 * TO_SLAB * (until(0.2, lands) - back),
            )
        }
        _ => (0.0, 0.0),
    }
}

impl Sphinx {
    pub fn step(&mut self, sphinx: &sim::Sphinx, scene: &Scene) -> Pose {
        let mood = match sphinx.phase.is {
            SphinxPhase::Asleep => None,
            SphinxPhase::Asking => Some(0),
            SphinxPhase::Pleased => Some(1),
            SphinxPhase::Refusing { .. } | SphinxPhase::Smiting => Some(2),
        };
        let is_done = sphinx.phase.is == SphinxPhase::Pleased && sphinx.phase.seconds() > 2.0;
        let sight = scene.sight_from("head").0.clamp(-NECK, NECK);
        let wanted = sight * f32::from(mood.is_some() && !is_done);
        let look = self.look.follow(wanted, 3.0, 1.0);
        let (lift, turn) = paw(sphinx);
        let mut pose = scene.worked();
        let bends = [("head", look.extend(0.0)), ("paw", vec3(-lift, turn, 0.0))];
        scene.rigging.bend(&mut pose, bends);
        let skeleton = &scene.rigging.skeleton;
        for (light, (name, _)) in LIGHTS.into_iter().enumerate() {
            let open = fade(&mut self.lit[light], mood == Some(light), 0.4);
            let wide = (4.0 * open).min(1.0);
            for eye in skeleton.pair(name) {
                skeleton.bend(&mut pose, eye, Quat::IDENTITY);
                pose.bones[eye].scale = (HIDDEN * vec3(wide, open, wide)).max(Vec3::ONE);
            }
        }
        pose
    }

    pub fn shine(&self, rigging: &Rigging, pose: &Pose, glimmers: &mut Glimmers) {
        let lights = LIGHTS.into_iter().zip(self.lit);
        for ((name, colour), lit) in lights.filter(|(_, lit)| *lit > 0.0) {
            let eyes = rigging.skeleton.pair(name).map(|eye| pose.bones[eye]);
            let apart = eyes[0].translation.distance(eyes[1].translation);
            for eye in eyes {
                let at = eye.translation + eye.rotation * Vec3::Z * 0.3 * apart;
                let halo = (at, 0.9 * apart, (0.8 * lit * colour).extend(0.3 * lit));
                glimmers.halos.push(halo);
            }
        }
    }
}
