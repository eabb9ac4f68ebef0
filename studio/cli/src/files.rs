//! Turns the paths on a command line into files, and visits them with a progress bar.

use std::{
    io,
    path::{Path, PathBuf},
};

use common::{document::Document, level::Level};
use indicatif::{ProgressBar, ProgressFinish};
use walkdir::WalkDir;

use crate::Outcome;

/// Visits each named file, and each document under a named folder. One bad file stops no other.
pub fn visit(
    paths: &[PathBuf],
    mut each: impl FnMut(&Path) -> io::Result<Outcome>,
) -> io::Result<Outcome> {
    let mut worst = Outcome::Well;
    let mut files = Vec::new();
    for path in paths {
        match documents_at(path) {
            Ok(found) => files.extend(found),
            Err(cause) => {
                eprintln!("{}: {cause}", path.display());
                worst = Outcome::Unreadable;
            }
        }
    }
    let progress = ProgressBar::new(files.len() as u64).with_finish(ProgressFinish::AndClear);
    for file in &files {
        worst = worst.max(progress.suspend(|| each(file))?);
        progress.inc(1);
    }
    Ok(worst)
}

fn documents_at(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut found = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name() {
        let file = entry?.into_path();
        if Level::is_named(&file) && file.is_file() {
            found.push(file);
        }
    }
    if found.is_empty() {
        return Err(io::Error::other(format!("holds no {} file", Level::ENDING)));
    }
    Ok(found)
}
