//! The signs, words and texts of `assets/writing`.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::{Deserialize, Deserializer, de::DeserializeOwned};

use super::Drawing;
use crate::{
    level::kind::{Beast, Name},
    settings::{Typed, Value},
    text,
};

#[derive(Debug, PartialEq, Deserialize)]
#[serde(from = "(String, String, String, String, Pigment, Drawing)")]
pub struct Sign {
    /// Its number in Gardiner's list, such as `G17`.
    pub number: String,
    /// In the Manuel de Codage.
    pub typed: String,
    pub shows: String,
    /// Its sound or its meaning.
    pub says: String,
    pub pigment: Pigment,
    pub drawing: Drawing,
}

impl From<(String, String, String, String, Pigment, Drawing)> for Sign {
    fn from(row: (String, String, String, String, Pigment, Drawing)) -> Self {
        let (number, typed, shows, says, pigment, drawing) = row;
        Self {
            number,
            typed,
            shows,
            says,
            pigment,
            drawing,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Pigment {
    Black,
    Red,
    Yellow,
    Green,
    Blue,
    White,
}

impl Pigment {
    pub fn srgb(self) -> [u8; 3] {
        match self {
            Self::Black => [0x30, 0x2A, 0x2C],
            Self::Red => [0xB0, 0x48, 0x2F],
            Self::Yellow => [0xD4, 0x98, 0x30],
            Self::Green => [0x38, 0x7C, 0x62],
            Self::Blue => [0x2C, 0x58, 0x9C],
            Self::White => [0xF8, 0xF2, 0xE2],
        }
    }
}

fn built_in<T: DeserializeOwned>(source: &str) -> T {
    text::parse(source).unwrap_or_else(|error| panic!("in assets/writing: {error}"))
}

impl Sign {
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Sign>> =
            LazyLock::new(|| built_in(include_str!("../../../assets/writing/signs.ron")));
        &ALL
    }

    /// By its number, or by how it is typed.
    pub fn find(name: &str) -> Option<&'static Self> {
        (Self::all().iter()).find(|sign| sign.number == name || sign.typed == name)
    }

    /// Its place in [`Sign::all`].
    pub fn index(&self) -> usize {
        let index = Self::all()
            .iter()
            .position(|sign| sign.number == self.number);
        index.unwrap_or_default()
    }
}

/// Every spelling is in the Manuel de Codage.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lexicon {
    #[serde(deserialize_with = "by_word")]
    pub words: BTreeMap<String, String>,
    #[serde(deserialize_with = "by_word")]
    pub kings: BTreeMap<String, String>,
    pub texts: BTreeMap<String, NamedText>,
    guardians: BTreeMap<String, NamedText>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NamedText {
    pub signs: String,
    /// A text's translation, or the sound of a guardian's name.
    pub says: String,
    /// It is written over and over, until the panel is full.
    #[serde(default)]
    pub repeats: bool,
}

impl Lexicon {
    pub fn get() -> &'static Self {
        static ALL: LazyLock<Lexicon> =
            LazyLock::new(|| built_in(include_str!("../../../assets/writing/words.ron")));
        &ALL
    }
}

/// In the file, words that share a spelling share a key.
fn by_word<'a, D: Deserializer<'a>>(from: D) -> Result<BTreeMap<String, String>, D::Error> {
    let entries = BTreeMap::<String, String>::deserialize(from)?;
    let words = (entries.iter()).flat_map(|(words, signs)| {
        words
            .split(' ')
            .map(|word| (word.to_owned(), signs.clone()))
    });
    Ok(words.collect())
}

/// A guardian as a papyrus draws him.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vignette {
    body: Vec<(Pigment, Drawing)>,
    heads: BTreeMap<String, Vec<(Pigment, Drawing)>>,
}

impl Vignette {
    /// From the back to the front.
    pub fn layers(beast: Beast) -> impl Iterator<Item = &'static (Pigment, Drawing)> {
        static ALL: LazyLock<Vignette> =
            LazyLock::new(|| built_in(include_str!("../../../assets/writing/guardians.ron")));
        (ALL.body.iter()).chain(ALL.heads.get(&format!("{beast:?}")).into_iter().flatten())
    }
}

impl Name {
    pub fn all() -> impl Iterator<Item = Self> {
        (Self::CHOICES.iter()).filter_map(|choice| Self::from_value(Value::Choice(*choice)))
    }

    pub fn in_egyptian(self) -> &'static NamedText {
        &Lexicon::get().guardians[&format!("{self:?}")]
    }
}
