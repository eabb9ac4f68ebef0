//! What a desk and a browser each do their own way. Both modules have the same functions.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desk;

#[cfg(target_family = "wasm")]
pub use browser::*;
#[cfg(not(target_family = "wasm"))]
pub use desk::*;

/// A file that the player has chosen or dropped on the window.
pub struct Arrival {
    pub name: String,
    /// Or why it cannot be read.
    pub bytes: Result<Vec<u8>, String>,
}
