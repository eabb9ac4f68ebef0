//! What the studio and the game's editors share. They lay out their own screens, and leave
//! [`Requests`] for a [`Desk`] to carry out when the frame is done.

mod block;
mod desk;
pub mod level;
pub mod tomb;

pub use block::Block;
pub use desk::{Desk, Notice, Requests, Selection};
