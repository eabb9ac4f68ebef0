//! What a check finds in a document that opens.

use std::fmt;

use serde::Serialize;

use crate::{
    document::{Document, Edit},
    id::Id,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// It cannot play as its author meant.
    Error,
    /// Probably unfinished work.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

impl Severity {
    pub fn count_among<D: Document>(self, problems: &[Problem<D>]) -> usize {
        problems
            .iter()
            .filter(|problem| problem.severity == self)
            .count()
    }
}

#[derive(Clone)]
pub struct Problem<D: Document> {
    pub severity: Severity,
    pub message: String,
    /// Where to look; none if it concerns the whole document.
    pub place: Option<Id>,
    pub fix: Option<Edit<D>>,
}

impl<D: Document> Problem<D> {
    pub fn error(place: Option<Id>, message: String) -> Self {
        Self {
            severity: Severity::Error,
            message,
            place,
            fix: None,
        }
    }

    pub fn warning(place: Option<Id>, message: String) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(place, message)
        }
    }

    pub fn fixed_by(self, fix: Edit<D>) -> Self {
        Self {
            fix: Some(fix),
            ..self
        }
    }
}
