//! Each panel alone in an egui_kittest harness, worked with pointer and keys.

mod bench;
mod graph;
mod lists;
mod properties;
mod tombs;
