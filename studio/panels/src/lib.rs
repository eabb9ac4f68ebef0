//! The studio's panels. Each is a function of an egui `Ui` and a [`Desk`], and changes nothing
//! itself: it leaves [`Requests`] for the desk to carry out when the frame is done.

pub mod graph;
pub mod history;
pub mod outliner;
pub mod palette;
pub mod problems;
pub mod properties;
mod renaming;
pub mod tomb;

pub use desk::{Desk, Notice, Requests, Selection};
