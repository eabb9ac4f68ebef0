//! The rules of play, each tried through `Input` alone.

mod climbing;
mod determinism;
mod feats;
mod hands;
mod keepers;
mod moving;
mod player;
mod puzzles;
mod shipped;
mod swinging;
mod water;
