//! The text files under `assets/`. They are embedded, and can also be read from the source tree.

use std::{collections::BTreeMap, fs, path::Path};

use include_dir::{Dir, include_dir};

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets");
const SOURCE_TREE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets");

/// The text of each file in one folder, by its name without the ending.
pub type Folder = BTreeMap<String, String>;

pub fn embedded(folder: &str) -> Folder {
    let files = EMBEDDED.get_dir(folder).into_iter().flat_map(Dir::files);
    files
        .filter_map(|file| Some((name(file.path())?, file.contents_utf8()?.to_owned())))
        .collect()
}

/// The folder as it is now in the source tree that this program was built from, if that is here.
pub fn on_disk(folder: &str) -> Option<Folder> {
    let entries = fs::read_dir(Path::new(SOURCE_TREE).join(folder)).ok()?;
    let read = |path: &Path| Some((name(path)?, fs::read_to_string(path).ok()?));
    Some(
        entries
            .filter_map(|entry| read(&entry.ok()?.path()))
            .collect(),
    )
}

/// None for what text editors leave beside a file.
fn name(path: &Path) -> Option<String> {
    let is_asset = matches!(path.extension()?.to_str()?, "ron" | "wgsl");
    Some(path.file_stem().filter(|_| is_asset)?.to_str()?.to_owned())
}
