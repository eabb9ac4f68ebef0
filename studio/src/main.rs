//! The studio: a window in which levels and tombs are made.
//!
//! `shell` is the window's furniture and `level` and `tomb` the editors inside it; all are plain
//! egui. Only `engine` knows Bevy.

mod command;
mod editor;
mod engine;
mod files;
mod level;
mod preferences;
mod shell;
mod tomb;

use std::path::PathBuf;

use bevy::app::AppExit;
use clap::Parser;
use game::window::WindowArgs;

const TITLE: &str = "Gold Falcon Studio";

/// Edits Gold Falcon levels and tombs.
#[derive(Parser)]
#[command(version)]
struct Args {
    /// The file to open; without one, the example level
    file: Option<PathBuf>,
    #[command(flatten)]
    window: WindowArgs,
}

fn main() -> AppExit {
    let args = Args::parse();
    match shell::Studio::new(common::store::home(), args.file.as_deref()) {
        Ok(studio) => engine::run(studio, &args.window),
        Err(error) => {
            eprintln!("{error}");
            AppExit::from_code(2)
        }
    }
}
