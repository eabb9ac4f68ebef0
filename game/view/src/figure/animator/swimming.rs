//! Treading water, and the four strokes. The surface is [`SWIM_DEPTH`] above his feet.

use std::f32::consts::{PI, TAU};

use bevy::{math::ops, prelude::*};
use common::boy::{SWIM_DEPTH, SWIM_SPEEDS};
use sim::{Boy, TICK};

use super::{
    body::SIDES,
    keys::{Shape, both, keyed, shape},
};
use crate::rig::fade;

/// The height of his hips as he lies on the surface, and how much lower he lies in his own space
/// when he is under.
const AFLOAT: f32 = SWIM_DEPTH - 0.08;
const UNDER: f32 = 0.45;

// These are drawn from the height of his hips.
const GLIDE: Shape = shape(
    [0.0, -0.15],
    [1.38, 0.0, -0.12],
    [-0.9, 0.0, 2.6],
    both(0.05, -0.08, -0.67),
    both(0.05, 0.04, 0.44),
);
const PULL: Shape = shape(
    [-0.01, -0.15],
    [1.28, 0.0, -0.2],
    [-0.85, 0.0, 2.5],
    both(0.06, -0.1, -0.65),
    both(0.36, 0.0, 0.26),
);
const GATHER: Shape = shape(
    [-0.03, -0.13],
    [1.1, 0.0, -0.25],
    [-0.7, 0.0, 1.6],
    both(0.11, -0.05, -0.39),
    both(0.08, -0.04, 0.21),
)
.twisted(0.0, 0.0, 0.9);
const KICK: Shape = shape(
    [0.0, -0.15],
    [1.35, 0.0, -0.12],
    [-0.9, 0.0, 1.7],
    both(0.3, -0.09, -0.55),
    both(0.05, 0.03, 0.39),
)
.twisted(0.0, 0.0, 0.4);

#[derive(Clone, Default)]
pub struct Swimming {
    /// In strokes.
    phase: f32,
    /// From zero to one, as he sets off, puts on speed and goes under.
    moving: f32,
    racing: f32,
    under: f32,
}

impl Swimming {
    pub fn shape(&mut self, boy: &Boy, is_under: bool) -> Shape {
        let speed = boy.velocity.with_y(0.0).length();
        let rise = boy.velocity.y * f32::from(is_under);
        let moving = fade(&mut self.moving, speed > 0.3 || rise.abs() > 0.7, 0.4);
        let racing = fade(&mut self.racing, speed > 1.25 * SWIM_SPEEDS[0], 0.35);
        let under = fade(&mut self.under, is_under, 0.45);
        self.phase = (self.phase + TICK * (0.85 + 0.2 * racing)).fract();

        let breast = keyed(
            self.phase,
            &[
                (0.12, GLIDE),
                (0.4, PULL),
                (0.62, GATHER),
                (0.82, KICK),
                (1.0, GLIDE),
            ],
        );
        let stroke = breast.towards(crawl(self.phase, under), racing);
        let shape = treading(self.phase).towards(stroke, moving);
        let (height, dive) = (
            AFLOAT - UNDER * under,
            ops::atan2(-rise, speed + 0.9) * moving,
        );
        Shape {
            // Under water he has no need to hold his face up.
            ends: shape.ends + Vec3::X * 0.35 * under * moving,
            ..shape.moved(|point| point + Vec3::Y * height)
        }
        .whirled(dive, 0.0, height)
    }
}

/// He sculls with his hands, and pedals.
fn treading(phase: f32) -> Shape {
    let (sweep, bob) = ops::sin_cos(TAU * phase);
    let ankles = SIDES.map(|side| {
        vec3(
            0.13 * side,
            -0.65 + 0.08 * side * sweep,
            -0.04 + 0.11 * side * bob,
        )
    });
    let wrists = SIDES.map(|side| vec3(side * (0.27 + 0.08 * sweep), -0.09, 0.09 - 0.09 * sweep));
    shape(
        [-0.23 + 0.012 * bob, -0.06],
        [0.25, 0.0, 0.0],
        [-0.35, 0.0, 0.7],
        ankles,
        wrists,
    )
    .twisted(0.0, 0.0, 0.3)
}

/// A flutter kick. On the surface his arms go over in turn, and `under` it they are held out ahead.
fn crawl(phase: f32, under: f32) -> Shape {
    let roll = ops::sin(TAU * phase) * (1.0 - under);
    let flutter = ops::sin(3.0 * TAU * phase);
    let wrists = [0, 1].map(|side| {
        let (down, ahead) = ops::sin_cos(TAU * phase + PI * side as f32);
        let wide = 0.16 - 0.07 * down - 0.04 * ahead;
        vec3(SIDES[side] * wide, 0.05 - 0.29 * down, 0.13 + 0.3 * ahead)
    });
    let over = shape(
        [0.0, -0.15],
        [1.45, 0.0, -0.08],
        [-0.7, 0.55 * roll.max(0.0), 2.7],
        SIDES.map(|side| vec3(0.06 * side, -0.01 + 0.13 * side * flutter, -0.65)),
        wrists,
    )
    .twisted(-0.25 * roll, -0.3 * roll, 0.0);
    over.towards(
        Shape {
            wrists: both(0.07, 0.0, 0.46),
            ..over
        },
        under,
    )
}
