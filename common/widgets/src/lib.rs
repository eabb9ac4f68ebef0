//! The theme and the egui widgets that every editor shares. Nothing here knows an engine.

pub mod controls;
pub mod fields;
pub mod glyphs;
pub mod hands;
pub mod icons;
pub mod points;
pub mod probe;
pub mod theme;
pub mod thumb;
pub mod tomb;
