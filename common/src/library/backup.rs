//! Everything that the game keeps, as one file.

use std::{collections::BTreeMap, path::Path};

use serde::{Deserialize, Serialize};

use super::{BIN, Library, Shelved, names};
use crate::{
    level::Level,
    store::{self, StoreError},
    text::{self, MAX_FILE_BYTES, ReadError, Source},
    tomb::{Tomb, times::Times},
};

const VERSION: u32 = 1;
const ENDING: &str = ".ron";
const FOLDERS: [&str; 5] = ["", Level::FOLDER, Tomb::FOLDER, BIN, Times::BEST_RUNS];
/// It names folders of one machine, and is not the game's.
const STUDIO_SETTINGS: &str = "studio.ron";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Backup {
    version: u32,
    /// The text of each file, by its folder and name.
    folders: BTreeMap<String, BTreeMap<String, String>>,
}

impl Backup {
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        let source = Source::new(bytes, VERSION)?;
        let backup: Self = source.parse()?;
        let stray = backup
            .files()
            .find(|(folder, name, _)| !belongs(folder, name));
        if let Some((folder, name, _)) = stray {
            let cause = format!("\"{folder}/{name}\" is not a file that the game keeps");
            return Err(source.error(None, "folders", cause));
        }
        Ok(backup)
    }

    fn files(&self) -> impl Iterator<Item = (&str, &str, &str)> {
        self.folders.iter().flat_map(|(folder, files)| {
            (files.iter()).map(move |(name, text)| (&**folder, &**name, &**text))
        })
    }
}

fn belongs(folder: &str, name: &str) -> bool {
    let is_one_name =
        !name.contains(['/', '\\']) && Path::new(name).file_name() == Some(name.as_ref());
    FOLDERS.contains(&folder) && is_one_name && name.ends_with(ENDING) && name != STUDIO_SETTINGS
}

impl Library {
    /// The text of a backup, and why each file that is not in it could not be read.
    pub fn backup(&self) -> Result<(String, Vec<StoreError>), StoreError> {
        let (mut folders, mut left_out) = (BTreeMap::<_, BTreeMap<_, _>>::new(), Vec::new());
        for folder in FOLDERS {
            for path in store::list(&self.home.join(folder)) {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                if !belongs(folder, &name) {
                    continue;
                }
                match text_of(&path) {
                    Ok(text) => {
                        _ = folders
                            .entry(folder.into())
                            .or_default()
                            .insert(name.into(), text)
                    }
                    Err(error) => left_out.push(error),
                }
            }
        }
        let backup = Backup {
            version: VERSION,
            folders,
        };
        let style = ron::ser::PrettyConfig::new()
            .new_line("\n")
            .struct_names(true);
        let text = ron::ser::to_string_pretty(&backup, style)
            .expect("plain data always serialises")
            + "\n";
        if text.len() > MAX_FILE_BYTES {
            return Err(StoreError::TooLarge {
                path: "The backup".into(),
            });
        }
        Ok((text, left_out))
    }

    /// Adds what is missing, and says how many files that was. Different work of the same name is
    /// kept beside it, the better of two times wins, and settings that are replaced go to the bin.
    pub(super) fn restore_backup(&self, backup: &Backup) -> Result<usize, StoreError> {
        let theirs = backup
            .files()
            .find(|&(folder, name, _)| (folder, name) == ("", Times::FILE));
        let theirs = theirs.and_then(|(.., text)| Times::parse(text.as_bytes()).ok());
        let ours = Times::read(&self.home).ok();
        let mut restored = 0;
        for (folder, name, text) in backup.files() {
            let (within, file) = (self.home.join(folder), Path::new(name));
            let path = within.join(name);
            let is_new = if text_of(&path).is_ok_and(|here| here == text) {
                false
            } else if let Some(name) = names::of::<Level>(file) {
                put_beside::<Level>(&within, &name, text)?
            } else if let Some(name) = names::of::<Tomb>(file) {
                put_beside::<Tomb>(&within, &name, text)?
            } else if let (Times::FILE, Some(ours), Some(theirs)) = (name, &ours, &theirs) {
                Times::update(&self.home, |times| times.absorb(theirs))? != *ours
            } else if folder == Times::BEST_RUNS {
                let key = name.split('.').next().unwrap_or_default();
                let best = |times: &Option<Times>| times.as_ref()?.best(key);
                let is_beaten = best(&ours)
                    .is_some_and(|ours| best(&theirs).is_none_or(|theirs| ours <= theirs));
                let is_wanted = !is_beaten || !store::exists(&path);
                is_wanted && store::replace(&path, text.as_bytes()).map(|()| true)?
            } else {
                self.set_aside(&path)?;
                store::replace(&path, text.as_bytes()).map(|()| true)?
            };
            restored += usize::from(is_new);
        }
        Ok(restored)
    }

    /// Moves a file that is no document to the bin, if there is such a file.
    fn set_aside(&self, path: &Path) -> Result<(), StoreError> {
        if !store::exists(path) {
            return Ok(());
        }
        let stem = |path: &Path| {
            path.file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned()
        };
        let bin = self.home.join(BIN);
        let taken = Vec::from_iter(store::list(&bin).iter().map(|path| stem(path)));
        store::rename(path, &bin.join(names::free(&stem(path), &taken) + ENDING))
    }
}

fn text_of(path: &Path) -> Result<String, StoreError> {
    text::decode(&store::read(path)?).map_err(|cause| StoreError::Refused {
        path: path.into(),
        cause,
    })
}

/// Says whether the text was new to the folder. It need not be a document that opens.
fn put_beside<D: Shelved>(folder: &Path, name: &str, text: &str) -> Result<bool, StoreError> {
    let taken = names::in_folder::<D>(folder);
    let is_the_same =
        |other: &String| text_of(&names::path::<D>(folder, other)).is_ok_and(|here| here == text);
    let mut copies = taken
        .iter()
        .filter(|other| names::stem(other) == names::stem(&names::plain(name)));
    if copies.any(is_the_same) {
        return Ok(false);
    }
    store::replace(
        &names::path::<D>(folder, &names::free(name, &taken)),
        text.as_bytes(),
    )?;
    Ok(true)
}
