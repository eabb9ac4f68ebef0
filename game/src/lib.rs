//! The game, as plugins that the `game` binary and the studio share.
//!
//! [`PlayPlugin`] plays whatever is in a [`Playing`] resource. [`window`] opens a window, takes
//! screenshots, and writes the report that window tests read.

mod controls;
pub mod editing;
pub mod exchange;
pub mod gallery;
mod hud;
mod orbit;
pub mod outing;
pub mod platform;
mod play;
pub mod shell;
pub mod window;

use common::{document::Document, level::Level};
pub use play::{PlayCamera, PlayPlugin, Playing};
pub use sim::Place;

/// The name of the level that the game plays when it is given none.
pub const FIRST_LEVEL: &str = "the-desert";

/// That level, as it is shipped.
pub fn shipped_level() -> Level {
    Level::read(include_bytes!("../../levels/the-desert.level.ron"))
        .expect("a test reads the shipped levels")
}
