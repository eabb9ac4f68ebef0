//! The text files under `assets/`. They are embedded, and can also be read from the source tree.

use std::{collections::BTreeMap, fs, path::Path};

use include_dir::{Dir, include_dir};

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets");
const SOURCE_TREE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets");

/// The text of each file in one folder, by its name without the ending. A file one folder further
/// in is named as `boy/hair` is.
pub type Folder = BTreeMap<String, String>;

pub fn embedded(folder: &str) -> Folder {
    let top = EMBEDDED.get_dir(folder).into_iter();
    let files = (top.clone().chain(top.flat_map(Dir::dirs))).flat_map(Dir::files);
    let read = |file: &include_dir::File| {
        let name = name(file.path(), Path::new(folder))?;
        Some((name, file.contents_utf8()?.to_owned()))
    };
    files.filter_map(read).collect()
}

/// The folder as it is now in the source tree that this program was built from, if that is here.
pub fn on_disk(folder: &str) -> Option<Folder> {
    let top = Path::new(SOURCE_TREE).join(folder);
    let paths = |folder: &Path| -> Option<Vec<_>> {
        let entries = fs::read_dir(folder).ok()?;
        Some(
            entries
                .filter_map(|entry| Some(entry.ok()?.path()))
                .collect(),
        )
    };
    let all = paths(&top)?
        .into_iter()
        .flat_map(|path| paths(&path).into_iter().flatten().chain([path]));
    let read = |path: &Path| Some((name(path, &top)?, fs::read_to_string(path).ok()?));
    Some(all.filter_map(|path| read(&path)).collect())
}

/// None for what text editors leave beside a file.
fn name(path: &Path, top: &Path) -> Option<String> {
    let (name, ending) = path.strip_prefix(top).ok()?.to_str()?.rsplit_once('.')?;
    matches!(ending, "ron" | "wgsl").then(|| name.replace('\\', "/"))
}
