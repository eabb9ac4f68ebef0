//! The parts that any creature's animator is made of. Each is stepped once a tick, reads its
//! proportions from a [`Skeleton`], and writes into a [`Pose`].

mod chain;
mod gait;
mod gaze;
mod ragdoll;
mod skeleton;
mod spring;

pub use chain::{Chain, Looseness};
pub use gait::{Gait, Manner, Tread, Walker};
pub use gaze::{Attention, Gaze};
pub use ragdoll::{Part, Ragdoll};
pub use skeleton::{Limb, Pose, Skeleton, frame};
pub use spring::Spring;

use bevy::prelude::*;

/// From 0 to 1 without a jerk at either end, and level beyond them.
pub fn eased(share: f32) -> f32 {
    SmoothStepCurve.sample_clamped(share)
}

/// Moves a share one tick towards one or zero, so that the whole way takes `seconds`.
pub fn fade(share: &mut f32, is_on: bool, seconds: f32) -> f32 {
    let step = sim::TICK / seconds;
    *share = (*share + if is_on { step } else { -step }).clamp(0.0, 1.0);
    eased(*share)
}
