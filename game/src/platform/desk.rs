//! The game as a program on a desk.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Mutex,
    thread,
};

use bevy::prelude::*;
use common::store::{self, StoreError};

use super::Arrival;

static ARRIVALS: Mutex<Vec<Arrival>> = Mutex::new(Vec::new());

/// Makes the store ready, and gives the folder of the library.
pub fn home() -> PathBuf {
    store::home()
}

pub fn arguments<Args: clap::Parser>() -> Args {
    Args::parse()
}

/// Says why the game cannot go on.
pub fn stop(why: &str) {
    eprintln!("{why}");
}

/// What the window, and the app round it, need here.
pub fn adapt(app: &mut App, _: &mut WindowPlugin) {
    app.add_systems(Update, |mut drops: MessageReader<FileDragAndDrop>| {
        for drop in drops.read() {
            if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
                arrive(path_buf);
            }
        }
    });
}

pub fn write_report(path: &Path, json: &str) -> io::Result<()> {
    // A rename, so that a reader never sees half a report. It need not outlive a power cut.
    let beside = path.with_added_extension("part");
    fs::write(&beside, json).and_then(|()| fs::rename(&beside, path))
}

pub fn is_phone() -> bool {
    false
}

/// Whether the store may be emptied without the player's asking.
pub fn may_be_cleared() -> bool {
    false
}

/// The address of the game's page, if this is one.
pub fn site() -> Option<String> {
    None
}

pub fn has_new_build() -> bool {
    false
}

pub fn look_for_new_build() {}

pub fn take_new_build() {}

/// Hands a file to the player, and says in a sentence where it went.
pub fn offer_file(home: &Path, name: &str, text: &str) -> Result<String, StoreError> {
    let (stem, ending) = name.split_at(name.find('.').unwrap_or(name.len()));
    let path_of = |copy| match copy {
        1 => home.join("exports").join(name),
        _ => home
            .join("exports")
            .join(format!("{stem} ({copy}){ending}")),
    };
    let is_free = |path: &PathBuf| {
        !store::exists(path) || store::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
    };
    let path = (1..)
        .map(path_of)
        .find(is_free)
        .expect("the numbers never end");
    store::replace(&path, text.as_bytes())?;
    Ok(format!("Saved as {}", path.display()))
}

/// Opens the chooser of files. What is chosen comes from [`take_arrival`].
pub fn ask_for_file() {
    let dialog = rfd::AsyncFileDialog::new().pick_file();
    thread::spawn(|| pollster::block_on(dialog).map(|file| arrive(file.path())));
}

fn arrive(path: &Path) {
    let arrival = Arrival {
        name: path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into(),
        bytes: store::read(path).map_err(|error| error.to_string()),
    };
    ARRIVALS
        .lock()
        .expect("nothing panics with it locked")
        .push(arrival);
}

pub fn take_arrival() -> Option<Arrival> {
    ARRIVALS
        .lock()
        .expect("nothing panics with it locked")
        .pop()
}
