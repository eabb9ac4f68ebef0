//! The rules of play. A [`World`] is made from a level and stepped sixty times a second by an
//! [`Input`]; the same level and inputs give the same [`World::hash`].
//!
//! Nothing here draws or reads a clock. Solids come from the models in `shapes`, and are queried
//! with rapier's shape casts under a mover of our own.

mod bearing;
mod blocks;
pub mod bot;
mod boy;
mod fixtures;
mod heap;
mod input;
mod keepers;
mod mover;
pub mod replay;
mod ropes;
mod solids;
mod things;
mod webs;
mod world;
mod zones;

pub use boy::{
    Activity, Boy, Climb, Deed, Feat, Held, Ledge, Line, Mishap, STOOP_STANCE, Stance, Swing, Worn,
};
pub use heap::Heap;
pub use input::{Input, Reply};
pub use keepers::{
    Apophis, ApophisPhase, Ba, BaPhase, Blow, Guardian, GuardianPhase, Hunter, HunterPhase, Keeper,
    Medjed, MedjedPhase, Phase, Sphinx, SphinxPhase, Timing, Walker,
};
pub use ropes::Rope;
pub use solids::Material;
pub use things::{Grip, Thing};
pub use webs::{Harm, Web};
pub use world::{BadSnapshot, Flame, Interlude, Offer, Place, Run, Snapshot, World, leaf_names};
pub use zones::Zone;

/// The length of a tick, in seconds.
pub const TICK: f32 = 1.0 / common::number::TICKS_PER_SECOND as f32;
