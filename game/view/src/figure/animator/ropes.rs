//! On a rope he hangs along it from his hands, and his legs go with the swing.

use std::f32::consts::TAU;

use bevy::{math::ops, prelude::*};
use sim::{Boy, Swing};

use super::{
    climbing::stepped,
    keys::{Shape, both, keyed, shape},
};
use crate::{
    ToBevy,
    rig::{Walker, fade},
};

/// How far he climbs while each hand makes one reach.
const STRIDE: f32 = 0.5;
/// How far above the place that the simulation holds him by each fist rests.
const FISTS: [f32; 2] = [0.15, 0.07];
/// The speed at which his legs are flung their farthest.
const FULL_SWING: f32 = 3.5;

// These are drawn from that place, with the rope upright.
const ARMS: [Vec3; 2] = both(0.04, 0.05, -0.04);
const HANGING: Shape = shape(
    [-0.46, -0.12],
    [-0.15, 0.0, 0.0],
    [-0.15, 0.0, 0.6],
    [vec3(0.04, -0.9, -0.03), vec3(-0.03, -0.93, -0.1)],
    ARMS,
);
const KICKED_OUT: Shape = shape(
    [-0.39, 0.0],
    [-0.85, 0.0, 0.3],
    [0.3, 0.0, -0.5],
    [vec3(0.06, -0.36, 0.5), vec3(-0.05, -0.45, 0.49)],
    ARMS,
);
const FOLDED_BACK: Shape = shape(
    [-0.44, -0.23],
    [0.4, 0.0, -0.25],
    [-0.3, 0.0, 1.9],
    [vec3(0.07, -0.62, -0.56), vec3(-0.06, -0.7, -0.55)],
    ARMS,
);
const CLAMPED: Shape = shape(
    [-0.43, -0.15],
    [-0.2, 0.0, 0.15],
    [-0.5, 0.0, 0.3],
    [vec3(0.04, -0.73, -0.03), vec3(-0.04, -0.78, -0.05)],
    ARMS,
);

#[derive(Clone, Default)]
pub struct Roping {
    /// From zero to one, as he starts to climb, and as he grips the rope with his feet.
    hauling: f32,
    clamping: f32,
    /// Where each fist is in the level, and the way up the rope.
    pub fists: [Vec3; 2],
    pub up: Vec3,
}

impl Roping {
    pub fn shape(&mut self, boy: &Boy, walker: &Walker, swing: Swing) -> Shape {
        let hauling = fade(&mut self.hauling, swing.climbing > 0.0, 0.15);
        let clamping = fade(&mut self.clamping, swing.climbing != 0.0, 0.2);
        let hands = boy.rope_hands().to_bevy();
        self.up = (swing.anchor.to_bevy() - hands).normalize_or(Vec3::Y);
        self.fists = [0, 1].map(|side| {
            let gone = side as f32 * STRIDE / 2.0 - swing.length;
            let (at, lift) = stepped(gone, STRIDE);
            let height = FISTS[side].lerp(at - gone + STRIDE / 4.0 + 0.03, hauling);
            hands
                + self.up * height
                + walker.rotation * Vec3::X * (0.5 - side as f32) * 0.12 * lift * hauling
        });

        let inward = walker.rotation.inverse();
        let onward = (inward * boy.velocity.to_bevy()).z / FULL_SWING;
        let swinging = keyed(
            onward,
            &[(-1.0, FOLDED_BACK), (0.0, HANGING), (1.0, KICKED_OUT)],
        );
        let (rock, hitch) = ops::sin_cos(TAU * swing.length / STRIDE);
        let inching = Shape {
            ankles: CLAMPED
                .ankles
                .map(|ankle| ankle + Vec3::Y * 0.11 * hitch * hauling),
            twist: vec3(0.0, 0.2 * rock * hauling, 0.5),
            ..CLAMPED
        };
        // Slack, the rope no longer says which way up he is.
        let up = (inward * self.up).with_y(self.up.y.max(0.5)).normalize();
        let (tilt, from_feet) = (
            Quat::from_rotation_arc(Vec3::Y, up),
            inward * (hands - walker.at),
        );
        let upright = swinging.towards(inching, clamping);
        Shape {
            trunk: upright.trunk + vec3(ops::asin(up.z), -ops::asin(up.x), 0.0),
            ends: upright.ends + Vec3::Z * ops::asin(up.z),
            ..upright.moved(|point| from_feet + tilt * point)
        }
    }
}
