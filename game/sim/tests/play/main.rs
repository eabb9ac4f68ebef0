//! The rules of play, each tried through `Input` alone.

mod climbing;
mod determinism;
mod feats;
mod moving;
mod player;
mod puzzles;
mod shipped;
