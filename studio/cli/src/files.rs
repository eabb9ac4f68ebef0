//! Turns the paths on a command line into files, and visits them with a progress bar.

use std::{
    io,
    path::{Path, PathBuf},
};

use common::{document::Document, level::Level, tomb::Tomb};
use indicatif::{ProgressBar, ProgressFinish};
use walkdir::WalkDir;

use crate::Outcome;

/// How the names of all documents end.
pub const DOCUMENTS: &[&str] = &[Level::ENDING, Tomb::ENDING];

/// Visits each named file, and each with one of the `endings` under a named folder. One bad file
/// stops no other.
pub fn visit(
    paths: &[PathBuf],
    endings: &[&str],
    mut each: impl FnMut(&Path) -> io::Result<Outcome>,
) -> io::Result<Outcome> {
    let mut worst = Outcome::Well;
    let mut files = Vec::new();
    for path in paths {
        match documents_at(path, endings) {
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

fn documents_at(path: &Path, endings: &[&str]) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut found = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name() {
        let file = entry?.into_path();
        let name = file.to_string_lossy().to_lowercase();
        if endings.iter().any(|ending| name.ends_with(ending)) && file.is_file() {
            found.push(file);
        }
    }
    if found.is_empty() {
        return Err(io::Error::other(format!(
            "holds no {} file",
            endings.join(" or ")
        )));
    }
    Ok(found)
}
