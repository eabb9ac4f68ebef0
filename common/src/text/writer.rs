//! Canonical RON: one line for each field and each list entry, with defaults left out.

use std::fmt::{self, Display};

use super::{Comments, FileComments};
use crate::settings::Settings;

const INDENT: &str = "    ";

/// A struct on one line: `(width: 3, stone: Dark)`.
#[derive(Default)]
pub struct Fields(Vec<String>);

impl Fields {
    pub fn with(mut self, key: &str, value: impl Display) -> Self {
        self.0.push(format!("{key}: {value}"));
        self
    }

    pub fn with_if(self, wanted: bool, key: &str, value: impl Display) -> Self {
        if wanted { self.with(key, value) } else { self }
    }

    /// Adds a string, unless it is empty.
    pub fn with_text(self, key: &str, text: &str) -> Self {
        self.with_if(!text.is_empty(), key, format_args!("{text:?}"))
    }

    /// Adds the settings that differ from their defaults.
    pub fn with_settings(self, settings: &dyn Settings) -> Self {
        settings
            .values()
            .into_iter()
            .fold(self, |fields, (setting, value)| {
                let changed = settings.default_of(setting.key).as_ref() != Some(&value);
                fields.with_if(changed, setting.key, value)
            })
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Display for Fields {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({})", self.0.join(", "))
    }
}

/// A list on one line: `[a, b]`.
pub fn list(values: impl IntoIterator<Item = impl Display>) -> String {
    let values: Vec<_> = values.into_iter().map(|value| value.to_string()).collect();
    format!("[{}]", values.join(", "))
}

/// Writes a document from top to bottom.
pub struct FileWriter<'a> {
    text: String,
    comments: &'a FileComments,
}

impl<'a> FileWriter<'a> {
    pub fn new(name: &str, version: u32, comments: &'a FileComments) -> Self {
        let mut writer = Self {
            text: String::new(),
            comments,
        };
        writer.comments(0, &comments.opening);
        writer.line(0, &format!("{name}("));
        writer.fields(Fields::default().with("version", version));
        writer
    }

    /// Writes each field on a line of its own.
    pub fn fields(&mut self, fields: Fields) {
        for field in fields.0 {
            self.line(1, &format!("{field},"));
        }
    }

    pub fn list<'c>(
        &mut self,
        key: &str,
        entries: impl IntoIterator<Item = (&'c Comments, impl Display)>,
    ) {
        self.line(1, &format!("{key}: ["));
        for (comments, entry) in entries {
            self.comments(2, comments);
            self.line(2, &format!("{entry},"));
        }
        self.line(1, "],");
    }

    pub fn finish(mut self) -> String {
        self.line(0, ")");
        self.comments(0, &self.comments.closing);
        self.text
    }

    fn comments(&mut self, depth: usize, comments: &Comments) {
        for comment in comments {
            self.line(depth, comment);
        }
    }

    fn line(&mut self, depth: usize, line: &str) {
        self.text.extend(std::iter::repeat_n(INDENT, depth));
        self.text.push_str(line);
        self.text.push('\n');
    }
}
