//! The short names by which links find items.

use std::{fmt, str::FromStr};

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

const MAX_LENGTH: usize = 24;
const MADE_LENGTH: usize = 8;
/// Leaves out the letters that pass for digits.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

/// Editors make random ids, so two people never make the same one. A typed id may be a word.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Id(ArrayString<MAX_LENGTH>);

#[derive(Debug, thiserror::Error)]
#[error("{0:?} cannot be an id: use 1 to {MAX_LENGTH} of a-z, A-Z, 0-9, - and _")]
pub struct BadId(String);

impl Id {
    pub fn random() -> Self {
        Self::from_bits(fastrand::u64(..))
    }

    /// The id of something a program makes: the same source always gives the same id.
    pub fn derived(source: &str) -> Self {
        Self::from_bits(xxhash_rust::xxh3::xxh3_64(source.as_bytes()))
    }

    fn from_bits(bits: u64) -> Self {
        let mut text = ArrayString::new();
        for place in 0..MADE_LENGTH {
            text.push(char::from(ALPHABET[(bits >> (5 * place)) as usize % 32]));
        }
        Self(text)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Id {
    type Err = BadId;

    fn from_str(text: &str) -> Result<Self, BadId> {
        let allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
        match ArrayString::from(text) {
            Ok(id) if !text.is_empty() && text.chars().all(allowed) => Ok(Self(id)),
            _ => Err(BadId(text.chars().take(2 * MAX_LENGTH).collect())),
        }
    }
}

impl TryFrom<String> for Id {
    type Error = BadId;

    fn try_from(text: String) -> Result<Self, BadId> {
        text.parse()
    }
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        id.as_str().to_owned()
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
