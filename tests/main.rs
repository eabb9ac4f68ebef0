//! The real `studio` and `game`, each on an X display of its own, worked with real clicks and keys.
#![cfg(target_os = "linux")]

mod editors;
mod files;
mod puzzle;
mod tombs;
mod viewport;
mod window;
