//! A text set out in signs, with what it means and what could not be written.

use super::{Lexicon, Square, codage::is_gardiner_number};
use crate::level::kind::Name;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Writing {
    pub groups: Vec<Group>,
    /// In English. Signs given outright add only the meaning after their `|`.
    pub translation: String,
    /// A sentence for each thing that could not be written.
    pub faults: Vec<String>,
    /// It is written over and over, until the panel is full.
    pub repeats: bool,
}

/// What the end of a line never parts: one square, or a name in its surround.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub squares: Vec<Square>,
    pub surround: Option<Surround>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surround {
    Cartouche,
    Serekh,
}

impl Writing {
    pub fn of(text: &str) -> Self {
        let mut writing = Self::default();
        let mut names = text.split([' ', '\n', '-', ':', '*']);
        if names.all(|name| name.is_empty() || is_gardiner_number(name)) {
            writing.add_codage(text);
            return writing;
        }
        let mut rest = text;
        while let Some(start) = rest.find(['<', '[', '(', '{', '@']) {
            writing.add_english(&rest[..start]);
            rest = writing.add_marked(rest.as_bytes()[start].into(), &rest[start + 1..]);
        }
        writing.add_english(rest);
        writing.translation = writing.translation.trim().to_owned();
        if writing.groups.is_empty() && writing.faults.is_empty() {
            writing.fault(format!("Nothing in “{}” has a sign.", text.trim()));
        }
        writing
    }

    /// Spelled out by sound, as a name is, with no ring round it.
    pub fn of_sounds(text: &str) -> Self {
        let mut writing = Self::default();
        let squares = writing.english(text, true);
        writing.add(squares);
        writing
    }

    pub fn of_name(name: Name) -> Self {
        let mut writing = Self::default();
        writing.add_codage(&name.in_egyptian().signs);
        writing.translation = name.label().to_owned();
        writing
    }

    fn add_english(&mut self, text: &str) {
        let squares = self.english(text, false);
        self.add(squares);
        self.translation.push_str(text);
    }

    /// Takes what `mark` begins from `rest`, and returns what is left.
    fn add_marked<'a>(&mut self, mark: char, rest: &'a str) -> &'a str {
        let closer = match mark {
            '<' => '>',
            '[' => ']',
            '(' => ')',
            '{' => '}',
            _ => {
                let end = rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_');
                let (name, rest) = rest.split_at(end.unwrap_or(rest.len()));
                self.add_named_text(name);
                return rest;
            }
        };
        let (inside, rest) = self.up_to(rest, mark, closer);
        if mark == '{' {
            let (codage, meaning) = inside.split_once('|').unwrap_or((inside, ""));
            self.add_codage(codage);
            self.translation.push_str(meaning.trim());
            return rest;
        }
        let mut squares = match Lexicon::get().kings.get(&inside.trim().to_lowercase()) {
            Some(codage) => self.squares(codage),
            None => self.english(inside, true),
        };
        match mark {
            '<' => self.surround(squares, Surround::Cartouche),
            '[' => self.surround(squares, Surround::Serekh),
            _ => {
                squares.extend(self.squares("A1"));
                self.add(squares);
            }
        }
        self.translation.push_str(inside.trim());
        rest
    }

    fn add_named_text(&mut self, name: &str) {
        let texts = &Lexicon::get().texts;
        let Some(text) = texts.get(&name.to_lowercase()) else {
            let names: Vec<_> = texts.keys().map(|name| format!("@{name}")).collect();
            let names = names.join(", ");
            return self.fault(format!("There is no text “@{name}”. There are {names}."));
        };
        self.add_codage(&text.signs);
        self.translation.push_str(&text.says);
        self.repeats |= text.repeats;
    }

    /// What comes before `closer`, and what after.
    pub(super) fn up_to<'a>(
        &mut self,
        text: &'a str,
        opener: char,
        closer: char,
    ) -> (&'a str, &'a str) {
        text.split_once(closer).unwrap_or_else(|| {
            self.fault(format!("A “{opener}” has no “{closer}”."));
            (text, "")
        })
    }

    pub(super) fn add(&mut self, squares: Vec<Square>) {
        self.groups.extend(squares.into_iter().map(|square| Group {
            squares: vec![square],
            surround: None,
        }));
    }

    /// A serekh has the falcon before it.
    pub(super) fn surround(&mut self, squares: Vec<Square>, surround: Surround) {
        if surround == Surround::Serekh {
            self.add_codage("G5");
        }
        let surround = Some(surround);
        self.groups.push(Group { squares, surround });
    }

    pub(super) fn fault(&mut self, fault: String) {
        if !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
    }
}
