//! The boy's notebook, which is the game's menu, and what it keeps. Nothing here knows an engine.

pub mod loading;
pub mod sketch;
