//! What every kind of document has in common, and the history of edits made to one.

use std::path::Path;

use undo::Record;

use crate::{id::Id, problem::Problem, text::ReadError};

/// Steps kept for undo. A step holds only what it changed.
const HISTORY_LIMIT: usize = 10_000;

pub trait Document: Clone + PartialEq + Sized {
    /// New contents for some parts of the document.
    type Change: Clone;

    /// How its file names end, with the leading dot.
    const ENDING: &str;

    /// Whether a file's name says that it holds this kind of document.
    fn is_named(path: &Path) -> bool {
        path.to_string_lossy()
            .to_lowercase()
            .ends_with(Self::ENDING)
    }

    fn read(bytes: &[u8]) -> Result<Self, ReadError>;

    /// The canonical text: the same document always gives the same bytes.
    fn write(&self) -> String;

    /// Whether it holds something with this id.
    fn has(&self, id: Id) -> bool;

    fn problems(&self) -> Vec<Problem<Self>>;

    /// Exchanges the change's contents with the document's. Doing it again undoes it, so no
    /// edit needs an inverse, and it cannot fail.
    fn swap(&mut self, change: &mut Self::Change);

    /// Whether swapping `change` in would leave the document as it is.
    fn already_has(&self, change: &Self::Change) -> bool;

    /// Adds to `first` the parts that only `later` holds.
    fn absorb(first: &mut Self::Change, later: Self::Change);

    /// The change that turns this document into `other`.
    fn change_into(&self, other: Self) -> Self::Change;
}

/// Why an edit was not made, in words for the person who tried it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

/// One step of work, as every editor hands it over.
#[derive(Clone)]
pub struct Edit<D: Document> {
    pub label: String,
    pub change: D::Change,
}

impl<D: Document> Edit<D> {
    pub fn new(label: impl Into<String>, change: D::Change) -> Self {
        Self {
            label: label.into(),
            change,
        }
    }

    /// Joins several edits into one step. `build` makes them on a scratch copy, so each can
    /// depend on the one before.
    pub fn compound<E>(
        label: impl Into<String>,
        document: &D,
        build: impl FnOnce(&mut History<D>) -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut scratch = History::new(document.clone());
        build(&mut scratch)?;
        Ok(Self::new(label, document.change_into(scratch.document)))
    }
}

impl<D: Document> undo::Edit for Edit<D> {
    type Target = D;
    type Output = ();

    fn edit(&mut self, document: &mut D) {
        document.swap(&mut self.change);
    }

    fn undo(&mut self, document: &mut D) {
        document.swap(&mut self.change);
    }
}

/// A document and the only way to change it.
///
/// A gesture (a drag, or typing in a field) shows its edits at once with [`History::preview`],
/// and becomes one step at [`History::commit`]. Anything else commits an open gesture first.
pub struct History<D: Document> {
    document: D,
    record: Record<Edit<D>>,
    /// The open gesture, holding what it has replaced so far.
    gesture: Option<Edit<D>>,
    revision: u64,
}

impl<D: Document> History<D> {
    pub fn new(document: D) -> Self {
        let record = Record::builder().limit(HISTORY_LIMIT).build();
        Self {
            document,
            record,
            gesture: None,
            revision: 0,
        }
    }

    pub fn document(&self) -> &D {
        &self.document
    }

    /// Changes whenever the document does, so that whatever is derived from it can be kept.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn apply(&mut self, edit: Edit<D>) {
        self.commit();
        self.preview(edit);
        self.commit();
    }

    pub fn preview(&mut self, mut edit: Edit<D>) {
        if self.document.already_has(&edit.change) {
            return;
        }
        self.document.swap(&mut edit.change);
        self.revision += 1;
        match &mut self.gesture {
            Some(gesture) => D::absorb(&mut gesture.change, edit.change),
            None => self.gesture = Some(edit),
        }
    }

    pub fn is_previewing(&self) -> bool {
        self.gesture.is_some()
    }

    /// Ends the open gesture as one step, or as none if it ended where it began.
    pub fn commit(&mut self) {
        if let Some(mut gesture) = self.gesture.take()
            && !self.document.already_has(&gesture.change)
        {
            self.document.swap(&mut gesture.change);
            self.record.edit(&mut self.document, gesture);
        }
    }

    /// Takes back the open gesture, leaving no step.
    pub fn cancel(&mut self) {
        if let Some(mut gesture) = self.gesture.take() {
            self.document.swap(&mut gesture.change);
            self.revision += 1;
        }
    }

    pub fn undo(&mut self) {
        self.commit();
        self.go_to(self.position().saturating_sub(1));
    }

    pub fn redo(&mut self) {
        self.commit();
        self.go_to(self.position() + 1);
    }

    /// Undoes or redoes until `position` steps are in force.
    pub fn go_to(&mut self, position: usize) {
        self.commit();
        if position != self.position() && position <= self.len() {
            self.record.go_to(&mut self.document, position);
            self.revision += 1;
        }
    }

    /// How many steps are in force; the rest can be redone.
    pub fn position(&self) -> usize {
        self.record.head()
    }

    pub fn len(&self) -> usize {
        self.record.len()
    }

    pub fn is_empty(&self) -> bool {
        self.record.is_empty()
    }

    pub fn label(&self, step: usize) -> Option<&str> {
        Some(&self.record.get_entry(step)?.as_ref().label)
    }

    /// The position that matches the file, if any does.
    pub fn saved_position(&self) -> Option<usize> {
        self.record.saved()
    }

    pub fn is_saved(&self) -> bool {
        self.gesture.is_none() && self.record.is_saved()
    }

    /// To be called once a write has succeeded.
    pub fn mark_saved(&mut self) {
        self.commit();
        self.record.set_saved();
    }

    pub fn mark_unsaved(&mut self) {
        self.record.clear_saved();
    }
}
