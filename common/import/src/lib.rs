//! Reads the JSON levels, tombs and collections of tombs that *Outside* saves.
//!
//! Nothing is dropped silently. A kind that we lack becomes a `Foreign` item that holds its source,
//! and a field with no counterpart becomes a comment. `kinds.ron` says what becomes what.

mod fields;
mod level;
mod tomb;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use common::{
    level::Level,
    store::{self, StoreError},
    text::{self, ReadError},
    tomb::Tomb,
};
use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};

#[derive(Debug, Default)]
pub struct Imported {
    pub works: Vec<Work>,
    /// How many items, or rooms, there were.
    pub items: usize,
    /// The kinds that we lack, such as `temple:edfu`.
    pub unknown: BTreeSet<String>,
    /// What could not be carried over as it was, each with how many times.
    pub losses: BTreeMap<String, usize>,
}

#[derive(Debug)]
pub enum Work {
    Level(Box<Level>),
    Tomb(Box<Tomb>),
}

/// Enough of any of the three files to tell which it is.
#[derive(Deserialize)]
#[serde(expecting = "a level, a tomb or a collection of tombs")]
struct Outline {
    items: Option<IgnoredAny>,
    rooms: Option<IgnoredAny>,
    tombs: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Collection {
    tombs: BTreeMap<String, tomb::Source>,
}

/// Whether a file's name says that it is for [`open`].
pub fn is_named(path: &Path) -> bool {
    (path.extension()).is_some_and(|ending| ending.eq_ignore_ascii_case("json"))
}

pub fn open(path: &Path) -> Result<Imported, StoreError> {
    let title = path.file_stem().unwrap_or_default().to_string_lossy();
    read(&title, &store::read(path)?).map_err(|cause| StoreError::Refused {
        path: path.into(),
        cause,
    })
}

/// A level has no title of its own, so it is given `title`.
pub fn read(title: &str, bytes: &[u8]) -> Result<Imported, ReadError> {
    let (text, mut imported) = (text::decode(bytes)?, Imported::default());
    let outline: Outline = parse(&text)?;
    if outline.items.is_some() {
        let level = level::convert(title, parse(&text)?, &mut imported);
        imported.works.push(Work::Level(Box::new(level)));
    } else if outline.rooms.is_some() {
        imported.add_tomb(None, &parse(&text)?);
    } else if outline.tombs.is_some() {
        for (name, tomb) in parse::<Collection>(&text)?.tombs {
            imported.add_tomb(Some(&name), &tomb);
        }
    } else {
        return Err(refusal(
            1,
            1,
            "it has no `items`, `rooms` or `tombs`, so it is not a file of Outside's",
        ));
    }
    Ok(imported)
}

impl Imported {
    fn add_tomb(&mut self, name: Option<&str>, source: &tomb::Source) {
        let tomb = tomb::convert(name, source, self);
        self.works.push(Work::Tomb(Box::new(tomb)));
    }

    /// Counts a loss, and gives the comment that keeps what was lost.
    fn lose(&mut self, of: &str, key: &str, was: &serde_json::Value) -> String {
        *self.losses.entry(format!("`{key}` of {of}")).or_default() += 1;
        // As JSON, which has no line breaks to end the comment early.
        format!("// In the source, {}: {was}", serde_json::Value::from(key))
    }

    /// What a person should know of it, in a sentence or two.
    pub fn findings(&self) -> Vec<String> {
        let unknown = Vec::from_iter(self.unknown.iter().cloned());
        let losses = (self.losses.iter()).map(|(what, count)| format!("{what} ({count})"));
        let lists = [
            (
                "Kept whole as markers, since these kinds are lacking",
                unknown,
            ),
            (
                "Kept as comments, since they could not be carried over",
                losses.collect(),
            ),
        ];
        (lists.into_iter().filter(|(_, list)| !list.is_empty()))
            .map(|(heading, list)| {
                format!(
                    "{heading}: {}.",
                    list.join(", ").replace(char::is_control, " ")
                )
            })
            .collect()
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, ReadError> {
    serde_json::from_str(text).map_err(|error| {
        let (words, place) = (
            error.to_string(),
            format!(" at line {} column {}", error.line(), error.column()),
        );
        refusal(error.line(), error.column(), words.trim_end_matches(&place))
    })
}

fn refusal(line: usize, column: usize, cause: &str) -> ReadError {
    ReadError {
        line: line.max(1),
        column: column.max(1),
        cause: cause.chars().take(400).collect(),
        is_newer: false,
    }
}

/// Outside writes a whole number as `3` or as `3.0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "f64")]
struct Whole(i64);

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let fits = number.fract() == 0.0 && number.abs() < 1e15;
        fits.then_some(Self(number as i64))
            .ok_or_else(|| format!("{number} should be a whole number"))
    }
}
