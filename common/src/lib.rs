//! What levels and tombs are: their files, edits, signals and checks.
//!
//! Nothing here knows an engine or a screen. Start with [`level::Level`] for the data,
//! [`document::History`] for changing it, and [`signal::Circuit`] for what its links do.

pub mod boy;
pub mod document;
pub mod glyphs;
pub mod id;
pub mod keepers;
pub mod level;
pub mod library;
pub mod link;
pub mod number;
pub mod problem;
pub mod settings;
pub mod signal;
pub mod store;
pub mod text;
pub mod tomb;
pub mod wardrobe;
