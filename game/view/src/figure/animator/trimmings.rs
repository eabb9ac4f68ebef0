//! What follows once his body is posed: where he looks, and his cap, hair and hem.

use bevy::{math::ops, prelude::*};
use sim::TICK;

use super::body::{Body, HEAD};
use crate::{
    ToBevy, ToShapes,
    rig::{Attention, Chain, Gaze, Looseness, Pose, Spring, Walker},
};

/// How far off he notices things.
const NOTICE: f32 = 5.0;
const HAIR: Looseness = Looseness {
    pace: 17.0,
    weight: 1.5,
    drag: 0.5,
    bend: 0.4,
};
const HEM: Looseness = Looseness {
    pace: 20.0,
    weight: 3.0,
    drag: 1.2,
    bend: 0.25,
};

#[derive(Clone)]
pub struct Looking {
    attention: Attention,
    gaze: Gaze,
    eyes: Quat,
}

/// What his eyes are free to do.
pub enum Regard {
    /// They keep to the way that his head is held.
    Ahead,
    /// On his work.
    At(Vec3),
    /// He glances at what he passes, and otherwise this many radians to his left.
    About(f32),
}

impl Default for Looking {
    fn default() -> Self {
        Self {
            attention: default(),
            gaze: Gaze::new(vec2(1.05, 0.6), 10.0),
            eyes: Quat::IDENTITY,
        }
    }
}

impl Looking {
    pub fn apply(
        &mut self,
        pose: &mut Pose,
        body: &Body,
        world: &sim::World,
        walker: &Walker,
        regard: Regard,
    ) {
        let head = pose.bones[body.head];
        let eye = head * HEAD;
        let is_in_view = |thing: &Vec3| {
            let (way, distance) = (*thing - eye).normalize_and_length();
            matches!(regard, Regard::About(_))
                && (0.5..NOTICE).contains(&distance)
                && way.dot(walker.rotation * Vec3::Z) > 0.0
                && world.clear_share(
                    eye.to_shapes(),
                    (eye + way * (distance - 0.8).max(0.1)).to_shapes(),
                    0.02,
                ) == 1.0
        };
        let things = world.interests().map(|thing| thing.to_bevy());
        let glance = self.attention.choose(eye, things.filter(is_in_view));
        let way = match (regard, glance) {
            (Regard::At(thing), _) | (_, Some(thing)) => head.rotation.inverse() * (thing - eye),
            (Regard::About(turn), _) => Quat::from_rotation_y(turn) * Vec3::Z,
            (Regard::Ahead, _) => Vec3::Z,
        };
        let [turn, eyes] = self.gaze.follow(way);
        self.eyes = eyes;
        body.pose_head(pose, head.rotation * turn);
    }
}

#[derive(Clone)]
pub struct Trimmings {
    eyes: [usize; 2],
    cap: usize,
    chains: Vec<Chain>,
    /// How far the cap has lifted from his head and slid across it, in the head's space.
    jolt: Spring<Vec3>,
    /// Where his head was in the last tick, and its velocity.
    head: Option<(Vec3, Vec3)>,
}

impl Trimmings {
    pub fn new(body: &Body) -> Self {
        let skeleton = &body.skeleton;
        let hanging = |name, length: f32, looseness| {
            Chain::new(
                skeleton,
                &[skeleton.bone(name)],
                Vec3::NEG_Y * length,
                looseness,
            )
        };
        Self {
            eyes: skeleton.pair("eye"),
            cap: skeleton.bone("cap"),
            chains: vec![
                hanging("hair_back", 0.1, HAIR),
                hanging("hair_l", 0.09, HAIR),
                hanging("hair_r", 0.095, HAIR),
                hanging("hem", 0.2, HEM),
            ],
            jolt: default(),
            head: None,
        }
    }

    /// `tipped` is how far the cap is pulled over his face, from 0 to 1.
    pub fn apply(
        &mut self,
        pose: &mut Pose,
        body: &Body,
        looking: &Looking,
        is_cap_held: bool,
        tipped: f32,
    ) {
        let (skeleton, head) = (&body.skeleton, pose.bones[body.head]);
        // Whatever else his recipe hangs on him rides along.
        let moved: Vec<_> = [body.hips, body.chest, body.neck, body.head]
            .into_iter()
            .chain(
                body.legs
                    .iter()
                    .chain(&body.arms)
                    .flat_map(|limb| limb.bones),
            )
            .chain(body.fingers)
            .collect();
        for bone in (1..pose.bones.len()).filter(|bone| !moved.contains(bone)) {
            skeleton.bend(pose, bone, Quat::IDENTITY);
        }
        for eye in self.eyes {
            skeleton.bend(pose, eye, looking.eyes);
        }
        for chain in &mut self.chains {
            chain.swing(skeleton, pose);
        }

        let (was, was_going) = self.head.unwrap_or((head.translation, Vec3::ZERO));
        let going = (head.translation - was) / TICK;
        self.head = Some((head.translation, going));
        if !is_cap_held {
            self.jolt.speed -=
                0.3 * (head.rotation.inverse() * (going - was_going)).clamp_length_max(2.0);
        }
        let jolt = self
            .jolt
            .follow(Vec3::ZERO, 20.0, 0.25)
            .clamp_length_max(0.03);
        // It rocks about the middle of his head, and so never sinks into it.
        let rock = Quat::from_scaled_axis(vec3(
            4.0 * (jolt.z - jolt.y.max(0.0)) + 1.25 * tipped,
            0.0,
            -4.0 * jolt.x,
        ));
        let seat = skeleton.rest(self.cap) - skeleton.rest(body.head) - HEAD;
        let lift = jolt.y.max(0.0) + 0.018 * ops::sqrt(tipped);
        pose.bones[self.cap] = head
            * Transform::from_translation(HEAD + rock * (seat + Vec3::Y * lift))
                .with_rotation(rock);
    }
}
