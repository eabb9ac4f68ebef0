//! The theme and the egui widgets that every editor shares.
