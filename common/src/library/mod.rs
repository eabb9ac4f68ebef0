//! The levels and tombs that the game and the studio both see: those that are shipped, and the
//! user's own in a folder. Nothing here overwrites different work or deletes any.

mod backup;
mod names;
mod post;

use std::{
    collections::BTreeMap,
    marker::PhantomData,
    path::{Path, PathBuf},
};

use include_dir::{Dir, include_dir};

use crate::{
    document::Document,
    level::Level,
    link,
    store::{self, Stamp, StoreError},
    text,
    tomb::Tomb,
};
pub use names::plain as plain_name;
pub use post::{Post, Received};

const BIN: &str = "bin";
const SITE: &str = "site.txt";

/// A kind of document that has a folder in the library.
pub trait Shelved: Document {
    const FOLDER: &str;
    const SHIPPED: Dir<'static>;
    /// Makes a link to a site that carries it, if it is of a kind that fits in one.
    const LINK: Option<fn(&str, &Self) -> String> = None;

    fn title(&self) -> &str;
}

impl Shelved for Level {
    const FOLDER: &str = "levels";
    const SHIPPED: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/../levels");

    fn title(&self) -> &str {
        &self.header().title
    }
}

impl Shelved for Tomb {
    const FOLDER: &str = "tombs";
    const SHIPPED: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/../tombs");
    const LINK: Option<fn(&str, &Self) -> String> = Some(link::of_tomb);

    fn title(&self) -> &str {
        &self.header.title
    }
}

#[derive(Clone, Debug)]
pub struct Library {
    home: PathBuf,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Of its file, without the ending.
    pub name: String,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Shipped,
    /// Shipped, with the user's copy standing in for it.
    Changed,
    Own,
}

impl Library {
    pub fn at(home: impl Into<PathBuf>) -> Self {
        Self { home: home.into() }
    }

    pub fn home(&self) -> &Path {
        &self.home
    }

    /// The address that links made on this machine lead to; empty until one is set.
    pub fn site(&self) -> String {
        let bytes = store::read(&self.home.join(SITE)).unwrap_or_default();
        text::decode(&bytes).unwrap_or_default().trim().to_owned()
    }

    pub fn set_site(&self, address: &str) -> Result<(), StoreError> {
        store::replace(&self.home.join(SITE), address.as_bytes())
    }

    pub fn folder<D: Shelved>(&self) -> PathBuf {
        self.home.join(D::FOLDER)
    }

    /// Where the user's document of this name is, or would be.
    pub fn path<D: Shelved>(&self, name: &str) -> PathBuf {
        names::path::<D>(&self.folder::<D>(), name)
    }

    /// By name.
    pub fn entries<D: Shelved>(&self) -> Vec<Entry> {
        let mut origins: BTreeMap<_, _> = shipped::<D>()
            .map(|(name, _)| (name, Origin::Shipped))
            .collect();
        for name in names::in_folder::<D>(&self.folder::<D>()) {
            (origins.entry(name))
                .and_modify(|origin| *origin = Origin::Changed)
                .or_insert(Origin::Own);
        }
        (origins.into_iter())
            .map(|(name, origin)| Entry { name, origin })
            .collect()
    }

    pub fn open<D: Shelved>(&self, name: &str) -> Result<(D, Kept<D>), StoreError> {
        let path = self.path::<D>(name);
        let original = shipped::<D>().find(|(shipped, _)| shipped == name);
        let (document, stamp) = match original {
            Some((_, bytes)) if !store::exists(&path) => (store::parse(&path, bytes)?, None),
            _ => store::open(&path).map(|(document, stamp)| (document, Some(stamp)))?,
        };
        let kept = Kept {
            library: self.clone(),
            name: name.to_owned(),
            stamp,
            of: PhantomData,
        };
        Ok((document, kept))
    }

    /// Keeps a document under a free name made from `wanted`, and gives that name.
    pub fn add<D: Shelved>(&self, wanted: &str, document: &D) -> Result<String, StoreError> {
        let name = self.free_name::<D>(wanted);
        store::save(&self.path::<D>(&name), document, None)?;
        Ok(name)
    }

    /// Moves the user's document to the bin. For a shipped one, that brings back the original.
    pub fn remove<D: Shelved>(&self, name: &str) -> Result<(), StoreError> {
        let in_bin = self.in_bin::<D>(&names::free(name, &self.binned::<D>()));
        store::rename(&self.path::<D>(name), &in_bin)
    }

    pub fn binned<D: Shelved>(&self) -> Vec<String> {
        names::in_folder::<D>(&self.home.join(BIN))
    }

    /// Takes a document out of the bin, and gives the name that it now has.
    pub fn restore<D: Shelved>(&self, name: &str) -> Result<String, StoreError> {
        let restored = self.name_to_return_to::<D>(name);
        store::rename(&self.in_bin::<D>(name), &self.path::<D>(&restored))?;
        Ok(restored)
    }

    fn in_bin<D: Shelved>(&self, name: &str) -> PathBuf {
        names::path::<D>(&self.home.join(BIN), name)
    }

    fn free_name<D: Shelved>(&self, wanted: &str) -> String {
        let taken = self.entries::<D>().into_iter().map(|entry| entry.name);
        names::free(wanted, &Vec::from_iter(taken))
    }

    /// A changed copy of a shipped document may take its old place again.
    fn name_to_return_to<D: Shelved>(&self, name: &str) -> String {
        names::free(name, &names::in_folder::<D>(&self.folder::<D>()))
    }
}

fn shipped<D: Shelved>() -> impl Iterator<Item = (String, &'static [u8])> {
    (D::SHIPPED.files()).filter_map(|file| Some((names::of::<D>(file.path())?, file.contents())))
}

/// An open document's place in the library, and what was last read or written there.
#[derive(Clone, Debug)]
pub struct Kept<D> {
    library: Library,
    name: String,
    stamp: Option<Stamp>,
    of: PhantomData<D>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Saved {
    InPlace,
    /// Something else had changed the file, so this work now goes by another name.
    Beside(String),
}

impl<D: Shelved> Kept<D> {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn save(&mut self, document: &D) -> Result<Saved, StoreError> {
        let save = |name: &str, stamp| store::save(&self.library.path::<D>(name), document, stamp);
        match save(&self.name, self.stamp) {
            Err(StoreError::Changed { .. }) => {
                let name = self.library.free_name::<D>(&self.name);
                (self.stamp, self.name) = (Some(save(&name, None)?), name);
                Ok(Saved::Beside(self.name.clone()))
            }
            saved => {
                self.stamp = Some(saved?);
                Ok(Saved::InPlace)
            }
        }
    }
}
