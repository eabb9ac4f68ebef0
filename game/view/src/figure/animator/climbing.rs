//! His shapes on ledges and ladders. They are drawn from the edge or the top rung, and not from his
//! feet, so that what he holds stays put while his body moves.

use std::f32::consts::PI;

use bevy::{math::ops, prelude::*};
use common::boy::RUNG;
use sim::{Boy, Climb, Ledge};

use super::{
    body::SIDES,
    feats::STANDING,
    keys::{Shape, both, keyed, shape},
};
use crate::{
    ToBevy,
    rig::{Walker, eased},
};

/// How far he shimmies while each limb makes one stroke.
const SHIMMY_STRIDE: f32 = 0.3;
/// The share of a clamber at which his hands leave the edge.
const HANDS_OFF: f32 = 0.72;
/// From the top of a rung's front to the wrist that holds it, and to the ankle that stands on it.
const WRIST_ON_RUNG: Vec3 = vec3(0.19, -0.01, -0.05);
const ANKLE_ON_RUNG: Vec3 = vec3(0.09, 0.055, -0.1);

const GRIP: [Vec3; 2] = both(0.185, 0.01, -0.035);
const PRESS: [Vec3; 2] = both(0.2, 0.035, 0.01);
const HANGING: Shape = shape(
    [-0.54, -0.2],
    [0.1, 0.0, 0.0],
    [-0.4, 0.0, 0.3],
    [vec3(0.12, -0.8, -0.15), vec3(-0.08, -1.02, -0.13)],
    GRIP,
);
const CLAMBER: [(f32, Shape); 6] = [
    (0.0, HANGING),
    (
        0.28,
        shape(
            [-0.24, -0.24],
            [0.3, 0.0, 0.2],
            [-0.4, 0.0, 0.2],
            [vec3(0.1, -0.66, -0.14), vec3(-0.1, -0.6, -0.14)],
            both(0.21, 0.025, -0.02),
        ),
    ),
    (
        0.48,
        shape(
            [0.03, -0.16],
            [0.7, 0.0, 0.25],
            [-0.5, 0.0, 0.5],
            [vec3(0.16, -0.26, -0.16), vec3(-0.08, -0.45, -0.14)],
            PRESS,
        ),
    ),
    (
        0.62,
        shape(
            [0.2, -0.19],
            [1.05, 0.12, 0.3],
            [-0.8, 0.0, 0.5],
            [vec3(0.26, 0.07, -0.13), vec3(-0.08, -0.28, -0.15)],
            PRESS,
        ),
    ),
    (
        HANDS_OFF,
        shape(
            [0.27, -0.13],
            [1.2, 0.05, 0.35],
            [-0.9, 0.0, 0.2],
            [vec3(0.11, 0.07, 0.08), vec3(-0.08, -0.05, -0.24)],
            PRESS,
        ),
    ),
    (
        0.86,
        shape(
            [0.42, 0.08],
            [0.65, 0.0, 0.2],
            [-0.5, 0.0, 0.15],
            [vec3(0.1, 0.07, 0.1), vec3(-0.085, 0.17, 0.08)],
            both(0.2, 0.36, 0.27),
        ),
    ),
];

/// His shape in his own space, and whether his hands have hold. The edge is drawn `lip` farther out than
/// its solid.
pub fn climbing(boy: &Boy, walker: &Walker, ledge: Ledge, climb: Climb, lip: f32) -> (Shape, bool) {
    let mut out = lip;
    let (shape, has_hold) = match climb {
        Climb::Hanging { shimmied } => {
            let is_moving = boy.velocity.dot(ledge.left()).abs() > 0.1;
            (hanging(shimmied, is_moving), true)
        }
        Climb::Clambering { done, pace, floor } => {
            let landing = vec3(0.0, floor - ledge.edge.y, Ledge::LANDING);
            let standing = STANDING.moved(|point| point + landing);
            out *= eased((1.0 - done) / (1.0 - HANDS_OFF));
            let (last, _) = CLAMBER[CLAMBER.len() - 1];
            let keys = [(last, keyed(done, &CLAMBER)), (1.0, standing)];
            let mut shape = keyed(done, &keys);
            if pace < 0.0 {
                // Coming down onto a ladder, one hand is on the next rung before the other lets go.
                shape.wrists[0].y -= RUNG * eased((0.25 - done) / 0.14);
            }
            (shape, done < HANDS_OFF)
        }
        Climb::Ladder { .. } => (on_rungs(boy.at.y - ledge.edge.y), true),
    };
    let facing = Quat::from_rotation_y(ops::atan2(-ledge.out.x, -ledge.out.z));
    let from_feet = ledge.edge.to_bevy() - walker.at;
    // While he is still turning to face it, the shape turns with him.
    let offset = facing.inverse() * from_feet - Vec3::Z * out;
    (shape.moved(|point| point + offset), has_hold)
}

/// A limb that keeps still for half of each `stride` and catches up in the other half: where it is
/// when the body has `gone` so far, and how far it is lifted, from 0 to 1.
pub fn stepped(gone: f32, stride: f32) -> (f32, f32) {
    let strokes = (gone / stride).floor();
    let swing = (2.0 * (gone / stride - strokes) - 1.0).max(0.0);
    (stride * (strokes + eased(swing)), ops::sin(PI * swing))
}

/// Each hand goes with the other side's foot.
fn hanging(shimmied: f32, is_moving: bool) -> Shape {
    let [first, second] = [0.25, 0.75].map(|phase| {
        let gone = shimmied + phase * SHIMMY_STRIDE;
        let (at, lift) = stepped(gone, SHIMMY_STRIDE);
        vec3(at - gone + SHIMMY_STRIDE / 4.0, 0.0, 0.0)
            + vec3(0.0, 0.02, -0.02) * lift * f32::from(is_moving)
    });
    Shape {
        trunk: HANGING.trunk + Vec3::Y * 0.6 * first.x,
        ankles: [HANGING.ankles[0] + second, HANGING.ankles[1] + first],
        wrists: [GRIP[0] + first, GRIP[1] + second],
        ..HANGING
    }
}

/// `feet` is how far above the top rung he is, so it is negative. Each limb takes every other rung.
fn on_rungs(feet: f32) -> Shape {
    let limb = |side: usize, rungs_up: f32, parity: usize, place: Vec3| {
        let odd = ((side + parity) % 2) as f32 * RUNG;
        let (at, lift) = stepped(feet + odd, 2.0 * RUNG);
        let rung = (at - odd + rungs_up * RUNG).min(0.0);
        place * vec3(SIDES[side], 1.0, 1.0) + vec3(0.0, rung, -0.06 * lift)
    };
    let sway = ops::cos(PI * feet / RUNG);
    shape(
        [feet + 0.52, -0.31],
        [0.08, 0.09 * sway, 0.0],
        [-0.4, 0.0, 0.1],
        [0, 1].map(|side| limb(side, 1.0, 0, ANKLE_ON_RUNG)),
        [0, 1].map(|side| limb(side, 4.0, 1, WRIST_ON_RUNG)),
    )
}
