//! Reading and writing files without ever losing one.
//!
//! A write replaces the file whole or not at all, and only if the file is still the one its
//! writer read.

#[cfg(not(target_family = "wasm"))]
mod disk;

use std::{
    io,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use crate::{
    document::Document,
    link::LinkError,
    text::{MAX_FILE_BYTES, ReadError},
};

/// Where bytes are kept: the disk, unless something else has been [`mount`]ed.
pub trait Files: Sync {
    /// No more than `most` bytes.
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>>;
    fn exists(&self, path: &Path) -> bool;
    /// Whole or not at all, making its folder if need be.
    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    /// The files directly in a folder; none if there is no such folder.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;
}

static MOUNTED: OnceLock<&dyn Files> = OnceLock::new();

/// To be called before any file is touched.
pub fn mount(files: &'static dyn Files) {
    MOUNTED.get_or_init(|| files);
}

fn files() -> &'static dyn Files {
    #[cfg(not(target_family = "wasm"))]
    mount(&disk::Disk);
    *MOUNTED.get().expect("a browser mounts its store first")
}

/// Identifies a file's contents. Times are no use: a checkout can bring an older one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Stamp(u64);

impl Stamp {
    pub fn of(bytes: &[u8]) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(bytes))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{path}: cannot be read: {cause}")]
    Read { path: PathBuf, cause: io::Error },
    #[error("{path}: cannot be written: {cause}")]
    Write { path: PathBuf, cause: io::Error },
    #[error("{path}: is past the limit of {} MB a file", MAX_FILE_BYTES >> 20)]
    TooLarge { path: PathBuf },
    #[error("{path}:{cause}")]
    Refused { path: PathBuf, cause: ReadError },
    #[error("{path}: {cause}")]
    NotALink { path: PathBuf, cause: LinkError },
    #[error("{path}: was changed by something else since it was read")]
    Changed { path: PathBuf },
}

impl StoreError {
    /// Whether the file is in a format that only a later program reads.
    pub fn is_newer(&self) -> bool {
        matches!(self, Self::Refused { cause, .. } | Self::NotALink { cause: LinkError::Refused(cause), .. } if cause.is_newer)
    }
}

/// The folder that the game and the studio share: `FALCON_HOME`, or one in the user's data folder.
pub fn home() -> PathBuf {
    std::env::var_os("FALCON_HOME").map_or_else(
        || dirs::data_dir().unwrap_or_default().join("gold-falcon"),
        PathBuf::from,
    )
}

pub fn read(path: &Path) -> Result<Vec<u8>, StoreError> {
    let bytes = (files().read(path, MAX_FILE_BYTES + 1)).map_err(|cause| StoreError::Read {
        path: path.into(),
        cause,
    })?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(StoreError::TooLarge { path: path.into() });
    }
    Ok(bytes)
}

/// Reads a document from bytes that came from `path`.
pub fn parse<D: Document>(path: &Path, bytes: &[u8]) -> Result<D, StoreError> {
    D::read(bytes).map_err(|cause| StoreError::Refused {
        path: path.into(),
        cause,
    })
}

pub fn open<D: Document>(path: &Path) -> Result<(D, Stamp), StoreError> {
    let bytes = read(path)?;
    Ok((parse(path, &bytes)?, Stamp::of(&bytes)))
}

/// Writes `document`, unless a file is there other than the one stamped `expected`.
pub fn save<D: Document>(
    path: &Path,
    document: &D,
    expected: Option<Stamp>,
) -> Result<Stamp, StoreError> {
    if exists(path) && Some(Stamp::of(&read(path)?)) != expected {
        return Err(StoreError::Changed { path: path.into() });
    }
    let text = document.write();
    if text.len() > MAX_FILE_BYTES {
        return Err(StoreError::TooLarge { path: path.into() });
    }
    replace(path, text.as_bytes())?;
    Ok(Stamp::of(text.as_bytes()))
}

/// Replaces a file atomically, making its folder if need be.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    files().replace(path, bytes).map_err(unwritten(path))
}

/// Moves a file. Whatever is at `to` is lost, so the caller picks a free name.
pub fn rename(from: &Path, to: &Path) -> Result<(), StoreError> {
    files().rename(from, to).map_err(unwritten(to))
}

pub fn exists(path: &Path) -> bool {
    files().exists(path)
}

/// The files directly in a folder, in order.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let mut paths = files().list(folder);
    paths.sort();
    paths
}

fn unwritten(path: &Path) -> impl FnOnce(io::Error) -> StoreError {
    |cause| StoreError::Write {
        path: path.into(),
        cause,
    }
}
