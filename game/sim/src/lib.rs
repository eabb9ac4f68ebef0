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
mod ropes;
mod solids;
mod things;
mod world;
mod zones;

pub use boy::{
    Activity, Boy, Climb, Deed, Feat, Held, Ledge, Line, Mishap, STOOP_STANCE, Stance, Swing, Worn,
};
pub use input::Input;
pub use ropes::Rope;
pub use solids::Material;
pub use things::{Grip, Thing};
pub use world::{BadSnapshot, Flame, Offer, Place, Snapshot, World};
pub use zones::Zone;

/// The length of a tick, in seconds.
pub const TICK: f32 = 1.0 / common::number::TICKS_PER_SECOND as f32;
