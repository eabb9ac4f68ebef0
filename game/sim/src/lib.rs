//! The rules of play. A [`World`] is made from a level and stepped sixty times a second by an
//! [`Input`]; the same level and inputs give the same [`World::hash`].
//!
//! Nothing here draws or reads a clock. Solids come from the models in `shapes`, and are queried
//! with rapier's shape casts under a mover of our own.

mod blocks;
mod boy;
mod fixtures;
mod input;
mod mover;
mod solids;
mod world;

pub use boy::{Activity, Boy, Climb, Feat, Ledge, Mishap, Stance};
pub use input::Input;
pub use world::{BadSnapshot, Place, Snapshot, World};

/// The length of a tick, in seconds.
pub const TICK: f32 = 1.0 / common::number::TICKS_PER_SECOND as f32;
