//! Levels through the crate's public face, as one test executable.

mod arbitrary;
mod edits;
mod files;
mod library;
mod signals;
mod store;

use common::{document::Document, id::Id, level::Level};

fn id(text: &str) -> Id {
    text.parse().unwrap()
}

/// The text of a level whose items begin on line 4.
fn text_of(items: &str) -> String {
    format!("Level(\n    version: 1,\n    items: [\n{items}\n    ],\n)\n")
}

fn level_of(items: &str) -> Level {
    Level::read(text_of(items).as_bytes()).unwrap()
}
