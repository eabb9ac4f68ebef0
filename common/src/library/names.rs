//! The names of documents in the library, which are also the names of their files.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use crate::{document::Document, store};

/// Short enough for any file system, in any script.
const MOST_CHARS: usize = 48;
/// Windows takes these for devices, whatever the ending.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

pub fn of<D: Document>(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_str()?.strip_suffix(D::ENDING)?;
    Some(name.to_owned())
}

pub fn in_folder<D: Document>(folder: &Path) -> Vec<String> {
    let paths = store::list(folder);
    paths.iter().filter_map(|path| of::<D>(path)).collect()
}

/// No name leads out of `folder`.
pub fn path<D: Document>(folder: &Path, name: &str) -> PathBuf {
    folder.join(name.replace(std::path::is_separator, "-") + D::ENDING)
}

/// `wanted` as a name that every file system takes.
pub fn plain(wanted: &str) -> String {
    let is_awkward = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
    let name: String = (wanted.replace(is_awkward, " ").chars())
        .take(MOST_CHARS)
        .collect();
    let name = name.trim_matches([' ', '.']);
    let stem = name.split('.').next().unwrap_or_default().to_lowercase();
    if name.is_empty() {
        "Untitled".into()
    } else if DEVICES.contains(&stem.trim_end_matches(char::is_numeric)) {
        format!("The {name}")
    } else {
        name.into()
    }
}

/// Without the number that makes it free.
pub fn stem(name: &str) -> &str {
    match name.rsplit_once(" (") {
        Some((stem, rest)) if rest.trim_start_matches(char::is_numeric) == ")" => stem,
        _ => name,
    }
}

/// `wanted`, numbered if need be. Case does not tell names apart, since some disks ignore it.
pub fn free(wanted: &str, taken: &[String]) -> String {
    let taken: BTreeSet<_> = taken.iter().map(|name| name.to_lowercase()).collect();
    let mut name = plain(wanted);
    let stem = stem(&name).to_owned();
    let mut copies = 1;
    while taken.contains(&name.to_lowercase()) {
        copies += 1;
        name = format!("{stem} ({copies})");
    }
    name
}
