//! Ways to face, in radians as an item's turn.

use std::f32::consts::{PI, TAU};

use glam::Vec3;

pub fn of(way: Vec3) -> f32 {
    libm::atan2f(way.x, way.z)
}

/// The shorter turn from `facing` to `way`; none to a way that is not level at all.
pub fn between(facing: f32, way: Vec3) -> f32 {
    if way.with_y(0.0) == Vec3::ZERO {
        return 0.0;
    }
    (of(way) - facing + PI).rem_euclid(TAU) - PI
}

/// `facing`, turned towards `way` by no more than `most`.
pub fn turned(facing: f32, way: Vec3, most: f32) -> f32 {
    (facing + between(facing, way).clamp(-most, most)).rem_euclid(TAU)
}
