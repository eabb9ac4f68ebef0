//! Documents as text: reading RON with its comments and places, and writing it canonically.

mod lexer;
mod outline;
mod writer;

use std::collections::BTreeMap;

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use crate::{id::Id, settings::Settings};
use lexer::{Lexer, Token};
use outline::Outline;
pub use outline::{Comments, Entry, FileComments};
pub use writer::{Fields, FileWriter, list};

pub const MAX_FILE_BYTES: usize = 64 << 20;
/// The longest list in any document.
pub const MAX_ENTRIES: usize = 200_000;

const MAX_CAUSE_CHARS: usize = 2000;

/// Why a file was refused, and where. Lines and columns count characters from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {cause}")]
pub struct ReadError {
    pub line: usize,
    pub column: usize,
    pub cause: String,
    /// Whether a later program could read it.
    pub is_newer: bool,
}

impl ReadError {
    fn at(text: &str, offset: usize, cause: impl Into<String>) -> Self {
        let before = &text[..offset];
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        Self {
            line: before.matches('\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
            cause: cause.into(),
            is_newer: false,
        }
    }
}

/// Bytes as text with LF line ends. A byte-order mark chooses UTF-16.
pub fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    match text.find(char::REPLACEMENT_CHARACTER) {
        Some(offset) if damaged => Err(ReadError::at(
            &text,
            offset,
            "this is not UTF-8 text; save the file as UTF-8",
        )),
        _ => Ok(text),
    }
}

/// What a file says that it is, such as `Level`.
pub fn first_word(text: &str) -> &str {
    match Lexer::new(text).find(|(_, token)| !matches!(token, Token::Comment(_))) {
        Some((_, Token::Value(word))) => word,
        _ => "",
    }
}

/// A document's text, with what parsing forgets: comments, and where each list entry stands.
pub struct Source {
    text: String,
    outline: Outline,
}

impl Source {
    /// Refuses what should not even be parsed: merge markers, overlong lists, other versions.
    pub fn new(bytes: &[u8], known_version: u32) -> Result<Self, ReadError> {
        let text = decode(bytes)?;
        let outline = Outline::of(&text)?;
        match outline.version {
            Some((offset, version)) if version > known_version => {
                let cause = format!(
                    "format version {version} is newer than this program, which reads version \
                     {known_version}; update Gold Falcon to open it"
                );
                Err(ReadError {
                    is_newer: true,
                    ..ReadError::at(&text, offset, cause)
                })
            }
            Some((offset, 0)) => Err(ReadError::at(&text, offset, "format versions start at 1")),
            _ if text.trim().is_empty() => Err(ReadError::at(&text, 0, "the file is empty")),
            _ => Ok(Self { text, outline }),
        }
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, ReadError> {
        parse(&self.text).map_err(|mut error| {
            if self.outline.is_unclosed && error.line >= self.text.trim_end().lines().count() {
                error.cause += "; the file ends with brackets open, so it may have been cut short";
            }
            error
        })
    }

    pub fn comments(&self) -> &FileComments {
        &self.outline.comments
    }

    /// The entries of the top-level list called `key`, in order.
    pub fn entries(&self, key: &str) -> &[Entry] {
        self.outline.lists.get(key).map_or(&[], Vec::as_slice)
    }

    /// An error at the field `key` of an entry, or of the file itself.
    pub fn error(&self, entry: Option<&Entry>, key: &str, cause: impl Into<String>) -> ReadError {
        let span = entry.map_or(0..self.text.len(), |entry| entry.span.clone());
        let field =
            Lexer::new(&self.text[span.clone()]).find(|(_, token)| *token == Token::Key(key));
        ReadError::at(
            &self.text,
            span.start + field.map_or(0, |(offset, _)| offset),
            cause,
        )
    }

    /// Refuses settings outside their limits, and rounds the rest as a save would.
    pub fn admit(
        &self,
        entry: Option<&Entry>,
        settings: &mut dyn Settings,
    ) -> Result<(), ReadError> {
        if let Some((key, cause)) = settings.objection() {
            return Err(self.error(entry, key, cause));
        }
        settings.tidy();
        Ok(())
    }

    /// The error for an id that `first` has already taken.
    pub fn repeated_id(&self, id: Id, first: Option<&Entry>, second: Option<&Entry>) -> ReadError {
        let line = self.error(first, "id", "").line;
        self.error(
            second,
            "id",
            format!("the id \"{id}\" is already used on line {line}"),
        )
    }
}

/// RON in which `Door(width: 3)` needs no inner brackets and an option no `Some`.
pub fn options() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::UNWRAP_VARIANT_NEWTYPES | Extensions::IMPLICIT_SOME)
}

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, ReadError> {
    options().from_str(text).map_err(|error| ReadError {
        is_newer: false,
        line: error.span.start.line,
        column: error.span.start.col,
        // It may quote a word of any length.
        cause: in_plain_words(&error.code)
            .chars()
            .take(MAX_CAUSE_CHARS)
            .collect(),
    })
}

/// Adds what to do to the messages that the commonest slips get.
fn in_plain_words(error: &ron::Error) -> String {
    let advice = match error {
        ron::Error::ExpectedStructLike => {
            "a kind is written as in `Lever()`, and a place as in `(1, 0, 2)`"
        }
        ron::Error::UnexpectedChar('\0') => {
            "this may be UTF-16 with no byte-order mark; save it as UTF-8"
        }
        ron::Error::ExpectedString => "text goes between straight double quotes",
        ron::Error::ExpectedIdentifier => "fields and choices are written without quotes",
        ron::Error::ExpectedComma => {
            "a comma or a closing bracket is missing, or a count has a decimal point"
        }
        ron::Error::SuggestRawIdentifier(word) => {
            return format!("`{word}` is not a name; a number takes a decimal point, not a comma");
        }
        _ => return error.to_string(),
    };
    format!("{error}: {advice}")
}

/// The line on which each id is given, for pointing at a problem in the text.
pub fn lines_of_ids(text: &str) -> BTreeMap<Id, usize> {
    let mut lines = BTreeMap::new();
    let (mut line, mut counted_to) = (1, 0);
    let mut tokens = Lexer::new(text);
    while let Some((offset, token)) = tokens.next() {
        if token == Token::Key("id")
            && let Some((_, Token::Value(quoted))) = tokens.next()
            && let Ok(id) = quoted.trim_matches('"').parse()
        {
            line += text[counted_to..offset].matches('\n').count();
            counted_to = offset;
            lines.insert(id, line);
        }
    }
    lines
}
