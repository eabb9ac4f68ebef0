//! Keeps a document in the library as it changes.

use common::{
    document::Edit,
    library::{Kept, Library, Origin, Saved, Shelved},
    store::StoreError,
};
use desk::Desk;

/// In seconds, between tries at a save that failed.
const RETRY: f64 = 3.0;

/// A document to edit, and where its changes go.
pub struct Work<D> {
    pub(crate) document: D,
    library: Library,
    kept: Option<Kept<D>>,
}

impl<D: Shelved> Work<D> {
    /// As the library opened it.
    pub fn kept(library: Library, (document, kept): (D, Kept<D>)) -> Self {
        Self {
            document,
            library,
            kept: Some(kept),
        }
    }

    /// One that is not in the library. It is added at its first change.
    pub(crate) fn loose(library: Library, document: D) -> Self {
        Self {
            document,
            library,
            kept: None,
        }
    }
}

pub struct Keeping<D> {
    pub library: Library,
    kept: Option<Kept<D>>,
    /// None until it is in the library.
    pub origin: Option<Origin>,
    /// What was last read or written; none if there is something to write whatever is changed.
    stored: Option<D>,
    /// The revision that was last compared with `stored`.
    seen: Option<u64>,
    /// Why the last save failed, and when to try again.
    failure: Option<(String, f64)>,
    /// The name that the work took when something else had changed its file, until that is dismissed.
    pub moved_to: Option<String>,
}

impl<D: Shelved> Keeping<D> {
    pub fn of(work: Work<D>) -> Self {
        let mut keeping = Self {
            library: work.library,
            kept: work.kept,
            origin: None,
            stored: Some(work.document),
            seen: None,
            failure: None,
            moved_to: None,
        };
        keeping.find_origin();
        keeping
    }

    pub fn name(&self) -> Option<&str> {
        self.kept.as_ref().map(Kept::name)
    }

    pub fn failure(&self) -> Option<&str> {
        self.failure.as_ref().map(|(cause, _)| cause.as_str())
    }

    /// Has it written though nothing has changed, as a document that was just made.
    pub fn insist(&mut self) {
        (self.stored, self.seen) = (None, None);
    }

    pub fn retry_now(&mut self) {
        self.seen = None;
    }

    /// Saves what is new, once no gesture is open. To be called every frame.
    pub fn follow(&mut self, ctx: &egui::Context, desk: &Desk<D>) {
        let (now, revision) = (
            ctx.input(|input| input.time),
            Some(desk.history().revision()),
        );
        let is_due =
            self.seen != revision || self.failure.as_ref().is_some_and(|(_, due)| now >= *due);
        if is_due && !desk.history().is_previewing() {
            self.seen = revision;
            let failure = self.save(desk.document()).err();
            self.failure = failure.map(|error| (error.to_string(), now + RETRY));
        }
    }

    fn save(&mut self, document: &D) -> Result<(), StoreError> {
        if self.stored.as_ref() == Some(document) {
            return Ok(());
        }
        if let Some(kept) = &mut self.kept {
            if let Saved::Beside(name) = kept.save(document)? {
                self.moved_to = Some(name);
                self.origin = None;
            }
        } else {
            let name = self.library.add(document.title(), document)?;
            self.kept = Some(self.library.open(&name)?.1);
        }
        self.stored = Some(document.clone());
        if matches!(self.origin, None | Some(Origin::Shipped)) {
            self.find_origin();
        }
        Ok(())
    }

    fn find_origin(&mut self) {
        let mut entries = self.library.entries::<D>().into_iter();
        self.origin = entries
            .find(|entry| Some(&*entry.name) == self.name())
            .map(|entry| entry.origin);
    }

    /// Moves the user's copy to the bin.
    pub fn remove(&self) -> Result<(), StoreError> {
        self.name()
            .map_or(Ok(()), |name| self.library.remove::<D>(name))
    }

    /// Bins the copy of a shipped document, and gives the step that brings the original back.
    pub fn back_to_the_original(&mut self, document: &D) -> Result<Edit<D>, StoreError> {
        self.remove()?;
        let work = Work::<D>::kept(
            self.library.clone(),
            self.library.open(self.name().unwrap_or_default())?,
        );
        let change = document.change_into(work.document.clone());
        *self = Self::of(work);
        Ok(Edit::new("Go back to the original", change))
    }
}
