//! What he carries: how it is held, picked up, put down, thrown and swung, and where it is drawn.

use bevy::prelude::*;
use common::boy::STEP;
use shapes::{Models, Placement};
use sim::{Boy, Deed, Grip};

use super::{
    body::{Body, RIGHT, fist, hand_turn},
    hands::{Errand, Grasp},
    posture::Posture,
};
use crate::{
    ToBevy,
    rig::{Pose, Spring, eased, fade},
};

/// From his right fist along a haft to his left.
const SECOND_FIST: f32 = -0.072;
/// From a grip to the end of the longest thing that he carries.
const LONGEST: f32 = 0.75;
/// From his middle to where he lets go of a thing that he puts down.
const PUT: Vec3 = vec3(0.0, STEP, sim::STOOP_STANCE);
/// How many ticks early a key is asked for, since springs follow it.
const LEAD: f32 = 2.5;

/// A moment of a deed.
#[derive(Clone, Copy)]
struct Key {
    /// His right fist, from his chest's joint and in its space.
    fist: Vec3,
    /// The yaw, pitch and roll from upright of what it holds.
    slant: Vec3,
    /// Advance, lean and twist.
    trunk: Vec3,
    /// His left hand from its shoulder, if it is free.
    left: Vec3,
}

const fn key(fist: [f32; 3], slant: [f32; 3], trunk: [f32; 3], left: [f32; 3]) -> Key {
    Key {
        fist: Vec3::from_array(fist),
        slant: Vec3::from_array(slant),
        trunk: Vec3::from_array(trunk),
        left: Vec3::from_array(left),
    }
}

const LOOSE: [f32; 3] = [0.08, -0.28, 0.03];
const LOW: Key = key([-0.19, -0.1, 0.14], [0.0, 0.9, 0.0], [0.0; 3], LOOSE);
const TORCH: Key = key([-0.23, 0.25, 0.25], [-0.15, 0.12, 0.14], [0.0; 3], LOOSE);
const SHOULDERED: Key = key([-0.085, 0.08, 0.19], [0.1, -0.7, 0.55], [0.0; 3], LOOSE);

/// Timed so that the deed's moment is at 1. His left hand points the way, and is pulled in as he throws.
const THROW: [(f32, Key); 6] = [
    (
        0.0,
        key(
            [-0.22, 0.1, 0.1],
            [0.0, -0.5, 0.0],
            [-0.02, 0.0, -0.3],
            [0.04, -0.15, 0.18],
        ),
    ),
    (
        0.45,
        key(
            [-0.36, 0.29, -0.08],
            [-0.5, -1.7, 0.3],
            [-0.06, -0.25, -1.1],
            [-0.03, 0.08, 0.3],
        ),
    ),
    (
        0.72,
        key(
            [-0.31, 0.36, -0.1],
            [-0.3, -1.9, 0.2],
            [0.02, -0.2, -1.0],
            [0.0, 0.08, 0.3],
        ),
    ),
    (
        1.0,
        key(
            [-0.21, 0.52, 0.15],
            [0.0, -0.9, 0.0],
            [0.11, 0.3, 0.25],
            [0.14, -0.13, 0.08],
        ),
    ),
    (
        1.35,
        key(
            [-0.09, 0.33, 0.35],
            [0.4, 0.8, 0.0],
            [0.18, 0.9, 0.7],
            [0.13, -0.14, -0.16],
        ),
    ),
    (
        2.0,
        key(
            [-0.1, -0.08, 0.22],
            [0.3, 1.1, 0.0],
            [0.08, 0.3, 0.3],
            LOOSE,
        ),
    ),
];
/// His arms stay up after the hook's line.
const PAYING_OUT: Key = key(
    [-0.13, 0.46, 0.22],
    [0.0, -0.5, 0.0],
    [0.1, -0.05, 0.25],
    [-0.03, 0.02, 0.22],
);
/// Down across him from over his right shoulder.
const SWING: [(f32, Key); 6] = [
    (0.0, SHOULDERED),
    (
        0.5,
        key(
            [-0.19, 0.3, 0.1],
            [-0.3, -1.35, 0.6],
            [-0.05, -0.18, -0.85],
            LOOSE,
        ),
    ),
    (
        0.68,
        key(
            [-0.17, 0.33, 0.13],
            [-0.3, -1.25, 0.6],
            [0.0, -0.1, -0.75],
            LOOSE,
        ),
    ),
    (
        1.0,
        key(
            [-0.02, 0.13, 0.32],
            [-0.1, 2.1, 0.45],
            [0.1, 0.65, 0.2],
            LOOSE,
        ),
    ),
    (
        1.3,
        key(
            [0.04, 0.05, 0.28],
            [0.9, 2.15, 0.35],
            [0.12, 0.7, 0.8],
            LOOSE,
        ),
    ),
    (
        2.0,
        key(
            [-0.05, 0.06, 0.23],
            [0.2, 0.1, 0.4],
            [0.04, 0.12, 0.15],
            LOOSE,
        ),
    ),
];

fn keyed(time: f32, keys: &[(f32, Key)]) -> Key {
    keys.windows(2).fold(keys[0].1, |was, pair| {
        let (share, to) = (
            ((time - pair[0].0) / (pair[1].0 - pair[0].0)).clamp(0.0, 1.0),
            pair[1].1,
        );
        Key {
            fist: was.fist.lerp(to.fist, share),
            slant: was.slant.lerp(to.slant, share),
            trunk: was.trunk.lerp(to.trunk, share),
            left: was.left.lerp(to.left, share),
        }
    })
}

/// What a throw or a swing asks for just now.
fn stroke(boy: &Boy) -> Option<Key> {
    let (deed, ticks) = boy.deed()?;
    let time = (ticks as f32 + LEAD) / deed.moment() as f32;
    match deed {
        Deed::Throw => Some(keyed(time, &THROW)),
        Deed::Cast { bites: true, .. } => Some(keyed(
            time,
            &[THROW[0], THROW[1], THROW[2], (1.1, PAYING_OUT)],
        )),
        Deed::Cast { .. } => Some(keyed(time.min(1.2), &THROW)),
        Deed::Swing => Some(keyed(time, &SWING)),
        Deed::PickUp { .. } | Deed::PutDown => None,
    }
}

/// Where he is reaching to pick up or put down, and the deed's time, with its moment at 1.
pub fn stoop(boy: &Boy) -> Option<(Vec3, f32)> {
    let (deed, ticks) = boy.deed()?;
    let place = match deed {
        Deed::PickUp { from, .. } => from.to_bevy(),
        Deed::PutDown => boy.at.to_bevy() + Quat::from_rotation_y(boy.facing) * PUT,
        _ => return None,
    };
    Some((place + Vec3::Y * 0.05, ticks as f32 / deed.moment() as f32))
}

/// `free` is how he would stand with nothing to do.
pub fn posture(boy: &Boy, free: Posture) -> Posture {
    let busy = Posture {
        swagger: 0.0,
        weight: 0.0,
        pace: 34.0,
        ..free
    };
    if let Some((place, time)) = stoop(boy) {
        let low = ((0.8 - place.y + boy.at.y) / 0.75).clamp(0.0, 1.0)
            * eased(1.5 * (1.0 - (time - 0.9).abs()));
        return Posture {
            crouch: free.crouch.lerp(0.32, low),
            lean: free.lean.lerp(1.25, low),
            hunch: free.hunch.lerp(0.3, low),
            twist: 0.25 * low,
            hands: [
                free.hands[0].lerp(vec3(0.1, -0.08, -0.2), low),
                free.hands[1],
            ],
            ..busy
        };
    }
    let Some(key) = stroke(boy) else { return free };
    Posture {
        crouch: 0.03 + 0.1 * key.trunk.y.max(0.0),
        advance: key.trunk.x,
        lean: key.trunk.y,
        twist: key.trunk.z,
        hands: [key.left, free.hands[1]],
        stance: [vec3(0.02, 0.0, 0.24), Vec3::ZERO],
        ..busy
    }
}

#[derive(Clone, Default)]
pub struct Handling {
    /// The fist and the slant, while his arm is given over to them.
    carry: Option<[Spring<Vec3>; 2]>,
    /// Where the grip of what he picks up or puts down lies, from his fist, and how far it is there.
    lying: Transform,
    settled: f32,
}

impl Handling {
    /// `is_free` is false while the rest of him needs his arms, when the thing just goes with his hand.
    pub fn right_hand(
        &mut self,
        boy: &Boy,
        body: &Body,
        pose: &Pose,
        is_free: bool,
    ) -> Option<Grasp> {
        let carried = match boy.held.map(|held| held.grip) {
            Some(Grip::Torch) => Some(TORCH),
            Some(Grip::Haft) => Some(SHOULDERED),
            _ => stoop(boy).map(|_| LOW),
        };
        let Some(key) = stroke(boy).or(carried).filter(|_| is_free) else {
            self.carry = None;
            return None;
        };
        let [fist, slant] = self
            .carry
            .get_or_insert([key.fist, key.slant].map(Spring::at));
        let pace = if stroke(boy).is_some() { 55.0 } else { 16.0 };
        let mut point = pose.bones[body.chest] * fist.follow(key.fist, pace, 1.0);
        let mut slant = slant.follow(key.slant, pace, 1.0);
        if let Some((place, time)) = stoop(boy) {
            let there = eased(1.05 - 1.05 * (time - 1.0).abs());
            (point, slant) = (
                point.lerp(place, there),
                slant.lerp(vec3(0.0, 1.4, 0.0), there),
            );
        }
        let turn = Quat::from_rotation_y(boy.facing)
            * Quat::from_euler(EulerRot::YZX, slant.x, slant.z, slant.y);
        Some(Grasp::round(
            Errand::Thing,
            RIGHT,
            point,
            turn * Vec3::Y,
            point - turn * Vec3::Z,
        ))
    }

    /// On a tool's haft, below his right.
    pub fn left_hand(&self, boy: &Boy, body: &Body, pose: &Pose) -> Option<Grasp> {
        let is_needed =
            boy.held?.grip == Grip::Haft && self.carry.is_some() && stoop(boy).is_none();
        let haft = in_fist(body, pose);
        let point = haft * (Vec3::Y * SECOND_FIST);
        is_needed.then(|| Grasp::round(Errand::Thing, 0, point, *haft.up(), point + *haft.left()))
    }

    /// Where the grip of what he holds is drawn. It turns between lying and his fist as he stoops.
    pub fn held(
        &mut self,
        world: &sim::World,
        models: &Models,
        body: &Body,
        pose: &Pose,
    ) -> Option<Transform> {
        let (boy, fist) = (world.boy(), in_fist(body, pose));
        let lying = match boy.deed() {
            Some((Deed::PickUp { thing, .. }, _)) if boy.held.is_none() => {
                self.settled = 1.0;
                let found = world.things().nth(thing as usize);
                found.map(|(item, thing)| (item, thing.placement()))
            }
            Some((Deed::PutDown, _)) => world.held().map(|item| {
                let rotation = glam::Quat::from_rotation_y(boy.facing);
                (
                    item,
                    Placement {
                        at: boy.at + rotation * crate::ToShapes::to_shapes(PUT),
                        rotation,
                    },
                )
            }),
            _ => None,
        };
        let is_lying = lying.is_some();
        if let Some((item, placement)) = lying {
            let model = models.of(&item.kind)?;
            let grip = model.bone("grip")?;
            let upright = model.motion(grip, 1.0).rotation.to_bevy();
            let grip = Transform::from_translation(model.bones[grip].at.to_bevy())
                .with_rotation(upright.inverse());
            self.lying =
                GlobalTransform::from(placement.to_bevy() * grip).reparented_to(&fist.into());
        }
        let settled = fade(&mut self.settled, is_lying, 0.25);
        let slipped = Transform::from_translation(self.lying.translation * settled)
            .with_rotation(Quat::IDENTITY.slerp(self.lying.rotation, settled));
        let mut grip = fist * slipped;
        // As he rolls or lies, its far end rests on the ground.
        let (along, lowest) = (
            *grip.up(),
            (pose.root.y + 0.02 - grip.translation.y) / LONGEST,
        );
        if along.y < lowest {
            let raised = (along.with_y(0.0).normalize_or(boy.front().to_bevy())
                * (1.0 - lowest * lowest).max(0.0).sqrt())
            .with_y(lowest);
            grip.rotate(Quat::from_rotation_arc(along, raised.normalize()));
        }
        boy.held.map(|_| grip)
    }
}

/// A grip in his right fist: +y is the way of his thumb, and +x, a tool's edge, of his knuckles.
fn in_fist(body: &Body, pose: &Pose) -> Transform {
    let grip = Transform::from_translation(fist(RIGHT))
        .with_rotation(hand_turn(RIGHT, Vec3::X, Vec3::Y).inverse());
    pose.bones[body.arms[RIGHT].bones[2]] * grip
}
