//! What arrives from elsewhere: a document or a backup, as a file or as text, or a tomb in a link.

use std::path::Path;

use super::{Library, Shelved, backup::Backup, names};
use crate::{
    document::Document,
    level::Level,
    link,
    store::{self, StoreError},
    text::{self, MAX_FILE_BYTES},
    tomb::Tomb,
};

pub struct Post<'a> {
    /// Of the file; none for what was pasted.
    pub name: Option<&'a str>,
    pub bytes: &'a [u8],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Received {
    /// Each with its name in the library, and whether the very same work was there before.
    Level {
        name: String,
        was_here: bool,
    },
    Tomb {
        name: String,
        was_here: bool,
    },
    /// With how many of its files were not here before.
    Backup {
        restored: usize,
    },
}

impl Library {
    /// Goes by what the bytes hold, since a phone renames what it downloads.
    pub fn receive(&self, post: &Post) -> Result<Received, StoreError> {
        let path = Path::new(post.name.unwrap_or("The text"));
        if post.bytes.len() > MAX_FILE_BYTES {
            return Err(StoreError::TooLarge { path: path.into() });
        }
        let refused = |cause| StoreError::Refused {
            path: path.into(),
            cause,
        };
        let text = text::decode(post.bytes).map_err(refused)?;
        if let Some(bytes) = unfenced(&text).map(str::as_bytes) {
            return self.receive(&Post { bytes, ..*post });
        }
        let tomb = |(name, was_here)| Received::Tomb { name, was_here };
        let kind = match text::first_word(&text) {
            word @ ("Level" | "Tomb" | "Backup") => word,
            _ if Level::is_named(path) => "Level",
            _ if Tomb::is_named(path) => "Tomb",
            other => other,
        };
        match kind {
            "Level" => (self.take_in::<Level>(post, &store::parse(path, post.bytes)?))
                .map(|(name, was_here)| Received::Level { name, was_here }),
            "Tomb" => (self.take_in::<Tomb>(post, &store::parse(path, post.bytes)?)).map(tomb),
            "Backup" => {
                let restored = self.restore_backup(&Backup::read(post.bytes).map_err(refused)?)?;
                Ok(Received::Backup { restored })
            }
            _ => {
                let unnamed = Post {
                    name: None,
                    ..*post
                };
                let linked = link::tomb_in(&text).map_err(|cause| StoreError::NotALink {
                    path: path.into(),
                    cause,
                })?;
                self.take_in(&unnamed, &linked).map(tomb)
            }
        }
    }

    fn take_in<D: Shelved>(&self, post: &Post, document: &D) -> Result<(String, bool), StoreError> {
        let text = document.write();
        let is_the_same =
            |name: &String| (self.open::<D>(name)).is_ok_and(|(here, _)| here.write() == text);
        let mut here = self.entries::<D>().into_iter().map(|entry| entry.name);
        if let Some(name) = here.find(is_the_same) {
            return Ok((name, true));
        }
        let named = post.name.and_then(|name| names::of::<D>(Path::new(name)));
        Ok((
            self.add(named.as_deref().unwrap_or(document.title()), document)?,
            false,
        ))
    }
}

/// What is inside the Markdown fence that a chat puts round code.
fn unfenced(text: &str) -> Option<&str> {
    let (_language, inside) = text.trim().strip_prefix("```")?.split_once('\n')?;
    inside
        .strip_suffix("```")
        .filter(|inside| !inside.trim_start().starts_with("```"))
}
