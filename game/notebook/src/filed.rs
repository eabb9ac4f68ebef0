//! A small versioned file that several windows may change.

use std::path::{Path, PathBuf};

use common::{
    store::{self, StoreError},
    text::{self, Source},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

const VERSION: u32 = 1;

pub trait Record: Clone + Default + PartialEq + Serialize + DeserializeOwned {
    /// Of its file, without the ending.
    const NAME: &str;

    /// Makes in what is stored the changes that turned `was` into `now`.
    fn merge(&mut self, was: &Self, now: &Self);
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File<T> {
    version: u32,
    kept: T,
}

pub struct Filed<T> {
    pub now: T,
    path: PathBuf,
    /// What was last read or written.
    stored: T,
    /// What could not be kept, so that it is not tried and told again.
    refused: Option<T>,
}

impl<T: Record> Filed<T> {
    /// Nothing is read until it is synced.
    pub fn under(home: &Path) -> Self {
        Self {
            now: T::default(),
            path: home.join(format!("{}.ron", T::NAME)),
            stored: T::default(),
            refused: None,
        }
    }

    pub fn is_changed(&self) -> bool {
        self.now != *self.refused.as_ref().unwrap_or(&self.stored)
    }

    /// Merges with the file. Says what went wrong, unless it has just said so.
    pub fn sync(&mut self) -> Option<String> {
        let (stored, trouble) = match self.read() {
            Err(error @ StoreError::Refused { .. }) if !error.is_newer() => {
                match self.set_aside() {
                    Ok(aside) => {
                        let said =
                            format!("{error}\n\nIt has been set aside as {}.", aside.display());
                        self.stored = T::default();
                        (Ok(T::default()), Some(said))
                    }
                    Err(error) => (Err(error), None),
                }
            }
            read => (read, None),
        };
        match stored.and_then(|stored| self.write_over(stored)) {
            Ok(()) => trouble,
            Err(error) => (self.refused.replace(self.now.clone()).is_none()).then(|| {
                format!(
                    "{error}\n\nThe file is left as it is, so changes to the {} will not be kept.",
                    T::NAME
                )
            }),
        }
    }

    fn read(&self) -> Result<T, StoreError> {
        if !store::exists(&self.path) {
            return Ok(self.stored.clone());
        }
        let file =
            Source::new(&store::read(&self.path)?, VERSION).and_then(|source| source.parse());
        (file.map(|file: File<T>| file.kept)).map_err(|cause| StoreError::Refused {
            path: self.path.clone(),
            cause,
        })
    }

    fn write_over(&mut self, stored: T) -> Result<(), StoreError> {
        let mut kept = stored.clone();
        kept.merge(&self.stored, &self.now);
        if kept != stored {
            let style = ron::ser::PrettyConfig::new().new_line("\n");
            let file = File {
                version: VERSION,
                kept: &kept,
            };
            let text = text::options()
                .to_string_pretty(&file, style)
                .expect("plain data always serialises");
            store::replace(&self.path, (text + "\n").as_bytes())?;
        }
        (self.now, self.stored, self.refused) = (kept.clone(), kept, None);
        Ok(())
    }

    fn set_aside(&self) -> Result<PathBuf, StoreError> {
        let aside = (1..)
            .map(|copy| self.path.with_extension(format!("damaged-{copy}.ron")))
            .find(|path| !store::exists(path))
            .expect("the numbers never end");
        store::rename(&self.path, &aside)?;
        Ok(aside)
    }
}
