//! Reading and writing files without ever losing one.
//!
//! A write replaces the file whole or not at all, and only if the file is still the one its
//! writer read.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

use crate::{
    document::Document,
    text::{MAX_FILE_BYTES, ReadError},
};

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
    #[error("{path}: was changed by something else since it was read")]
    Changed { path: PathBuf },
}

/// The folder that the game and the studio share: `FALCON_HOME`, or one in the user's data folder.
pub fn home() -> PathBuf {
    std::env::var_os("FALCON_HOME").map_or_else(
        || dirs::data_dir().unwrap_or_default().join("gold-falcon"),
        PathBuf::from,
    )
}

pub fn read(path: &Path) -> Result<Vec<u8>, StoreError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| StoreError::Read {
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
    if path.exists() && Some(Stamp::of(&read(path)?)) != expected {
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
    let write = || {
        // A rename would replace a symbolic link, and would ignore a file's protection.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        if fs::metadata(&target).is_ok_and(|file| file.permissions().readonly()) {
            return Err(io::Error::other("the file is read-only"));
        }
        if let Some(folder) = target.parent() {
            fs::create_dir_all(folder)?;
        }
        let mut file = AtomicWriteFile::open(target)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(|cause| StoreError::Write {
        path: path.into(),
        cause,
    })
}
