//! The game's level and tomb editors. Each is a function of an egui `Ui` that fills the screen, keeps
//! every change in the library, and answers with a [`Wish`] when it wants something of its host.

mod bench;
mod fields;
mod frame;
mod keeping;
mod level;
mod lists;
mod tomb;

use common::tomb::{View, rules::Position};
use glam::Vec3;

pub use bench::Sender;
pub use frame::Layout;
pub use keeping::Work;
pub use level::LevelEditor;
pub use tomb::TombEditor;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wish {
    Leave,
    /// From a place with a turn, or from the level's start.
    PlayLevel(Option<(Vec3, f32)>),
    /// From a step of the report's way, or from the door.
    PlayTomb(View, Option<Position>),
}
