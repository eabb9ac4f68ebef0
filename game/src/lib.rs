//! The game, as plugins that the `game` binary and the studio share.
//!
//! [`PlayPlugin`] plays whatever is in a [`Playing`] resource. [`window`] opens a window, takes
//! screenshots, and writes the report that window tests read.

mod controls;
pub mod gallery;
mod hud;
mod orbit;
mod play;
pub mod window;

pub use play::{PlayCamera, PlayPlugin, Playing};
pub use sim::Place;

/// The level that the game plays when it is given none.
pub const SHIPPED_LEVEL: &str = include_str!("../../levels/the-sun-gate.level.ron");
