//! The rules of play, each tried through `Input` alone.

mod climbing;
mod desert;
mod determinism;
mod feats;
mod first_level;
mod hands;
mod keepers;
mod moving;
mod player;
mod puzzles;
#[path = "../../../../common/tests/tombs/random_edits.rs"]
mod random_edits;
mod rock;
mod shipped;
mod swinging;
mod tombs;
mod water;
