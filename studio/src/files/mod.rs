//! Open documents and their files: saving, noticing outside changes, and recovery after a kill.

pub mod picker;
pub mod recovery;

use std::{
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use common::{
    document::{Document, Edit, History},
    store::{self, Stamp, StoreError},
};
use panels::{Desk, Notice};

use recovery::{Origin, Recovery, Slot};

/// A document on its desk, and the file it came from.
pub struct Open<D: Document> {
    pub desk: Desk<D>,
    /// What it is called until it has a file.
    name: String,
    origin: Origin,
    /// The file's time and size when it was last looked at.
    last_seen: Option<(SystemTime, u64)>,
    recovery: Recovery<D>,
}

impl<D: Document + Send + 'static> Open<D> {
    pub fn untitled(name: &str, document: D, home: &Path) -> Self {
        let recovery = Recovery::new(Slot::new(home, D::ENDING));
        Self {
            desk: Desk::new(document),
            name: name.to_owned(),
            origin: Origin::default(),
            last_seen: None,
            recovery,
        }
    }

    pub fn read(path: &Path, home: &Path) -> Result<Self, StoreError> {
        let (document, stamp) = store::open(path)?;
        Ok(Self {
            origin: Origin::new(path, Some(stamp)),
            ..Self::untitled("", document, home)
        })
    }

    /// Opens a killed studio's work as an unsaved step on top of its file, which is left alone.
    pub fn recover(slot: Slot) -> Result<Self, StoreError> {
        let (work, _) = store::open::<D>(slot.path())?;
        let origin = slot.origin();
        let saved = origin.path().and_then(|path| store::open::<D>(path).ok());
        let mut desk = Desk::new(saved.map_or_else(|| work.clone(), |(saved, _)| saved));
        desk.with_history(|history| {
            replace(history, "Recover unsaved work", work);
            if history.is_empty() {
                history.mark_unsaved();
            }
        });
        let mut open = Self {
            desk,
            name: "Recovered".into(),
            origin,
            last_seen: None,
            recovery: Recovery::new(slot),
        };
        open.tell(
            "Unsaved work was recovered. Save to keep it, or close it to let it go.".into(),
            false,
        );
        Ok(open)
    }

    fn tell(&mut self, text: String, is_refusal: bool) {
        self.desk.notice = Some(Notice { text, is_refusal });
    }

    fn write(&mut self, path: &Path, expected: Option<Stamp>) -> Result<(), StoreError> {
        let stamp = store::save(path, self.desk.document(), expected)?;
        self.origin = Origin::new(path, Some(stamp));
        self.desk.with_history(History::mark_saved);
        self.tell(format!("Saved {}", path.display()), false);
        Ok(())
    }

    /// Makes the file's present contents a step, so that undo brings back what was here.
    fn load(&mut self, path: &Path, label: &str) -> Result<(), StoreError> {
        let (theirs, stamp) = store::open(path)?;
        self.origin = Origin::new(path, Some(stamp));
        self.desk.with_history(|history| {
            replace(history, label, theirs);
            history.mark_saved();
        });
        Ok(())
    }
}

fn replace<D: Document>(history: &mut History<D>, label: &str, contents: D) {
    history.apply(Edit::new(label, history.document().change_into(contents)));
}

/// What the window does with an open document of any kind.
pub trait OpenFile {
    fn name(&self) -> String;
    fn path(&self) -> Option<&Path>;
    fn ending(&self) -> &'static str;
    fn is_saved(&self) -> bool;
    fn take_notice(&mut self) -> Option<Notice>;

    /// The names of the steps that undo and redo would make.
    fn undo_and_redo(&self) -> [Option<&str>; 2];
    fn undo(&mut self);
    fn redo(&mut self);

    /// Writes it to `path`. Its own file must be as it was read; any other must be absent, unless
    /// `may_replace` is set and the file is one that could be opened.
    fn save(&mut self, path: &Path, may_replace: bool) -> Result<(), StoreError>;
    /// Takes what is in its file now; undo brings back what was here.
    fn take_theirs(&mut self) -> Result<(), StoreError>;
    /// Saves over a file that was changed; undo brings back what was in it.
    fn keep_mine(&mut self) -> Result<(), StoreError>;

    /// Follows a change to its file if nothing here is unsaved, and otherwise only says so.
    fn look_at_file(&mut self);
    /// Keeps a copy of unsaved work where the next studio will find it. Cheap enough for every frame.
    fn keep_recoverable(&mut self);
    /// Removes that copy, when the work is closed on purpose.
    fn discard(&mut self);
}

impl<D: Document + Send + 'static> OpenFile for Open<D> {
    fn name(&self) -> String {
        let Some(file) = self.path().and_then(Path::file_name) else {
            return self.name.clone();
        };
        file.to_string_lossy()
            .trim_end_matches(D::ENDING)
            .to_owned()
    }

    fn path(&self) -> Option<&Path> {
        self.origin.path()
    }

    fn ending(&self) -> &'static str {
        D::ENDING
    }

    fn is_saved(&self) -> bool {
        self.desk.history().is_saved()
    }

    fn take_notice(&mut self) -> Option<Notice> {
        self.desk.notice.take()
    }

    fn undo_and_redo(&self) -> [Option<&str>; 2] {
        let history = self.desk.history();
        [history.position().checked_sub(1), Some(history.position())]
            .map(|step| history.label(step?))
    }

    fn undo(&mut self) {
        self.desk.with_history(History::undo);
    }

    fn redo(&mut self) {
        self.desk.with_history(History::redo);
    }

    fn save(&mut self, path: &Path, may_replace: bool) -> Result<(), StoreError> {
        let expected = if self.path() == Some(&absolute(path)) {
            self.origin.stamp
        } else if may_replace && path.exists() {
            Some(store::open::<D>(path)?.1)
        } else {
            None
        };
        let written = self.write(path, expected);
        // There is no choice between two versions if the other cannot be read.
        if let Err(StoreError::Changed { .. }) = written {
            store::open::<D>(path)?;
        }
        written
    }

    fn take_theirs(&mut self) -> Result<(), StoreError> {
        let Some(path) = self.path().map(Path::to_owned) else {
            return Ok(());
        };
        self.load(&path, "Load the changed file")
    }

    fn keep_mine(&mut self) -> Result<(), StoreError> {
        let Some(path) = self.path().map(Path::to_owned) else {
            return Ok(());
        };
        let mine = self.desk.document().clone();
        self.take_theirs()?;
        self.desk
            .with_history(|history| replace(history, "Put my version back", mine));
        self.write(&path, self.origin.stamp)
    }

    fn look_at_file(&mut self) {
        let Some(path) = self.path().map(Path::to_owned) else {
            return;
        };
        let seen = fs::metadata(&path)
            .and_then(|file| Ok((file.modified()?, file.len())))
            .ok();
        if std::mem::replace(&mut self.last_seen, seen) == seen {
            return;
        }
        let name = self.name();
        if seen.is_none() {
            // What is open here is now the only copy.
            self.desk.with_history(History::mark_unsaved);
            return self.tell(
                format!("The file of {name} is gone. Saving will write it again."),
                true,
            );
        }
        if store::read(&path).is_ok_and(|bytes| Some(Stamp::of(&bytes)) == self.origin.stamp) {
            return;
        }
        if !self.is_saved() {
            return self.tell(
                format!("The file of {name} was changed. Saving will ask which version to keep."),
                true,
            );
        }
        match self.take_theirs() {
            Ok(()) => self.tell(
                format!("The file of {name} was changed, and is loaded. Undo takes that back."),
                false,
            ),
            Err(error) => self.tell(
                format!("The file was changed, and cannot be loaded. {error}"),
                true,
            ),
        }
    }

    fn keep_recoverable(&mut self) {
        if let Some(error) = self.recovery.follow(self.desk.history(), &self.origin) {
            self.tell(
                format!("Unsaved work could not be copied for recovery, so save soon. {error}"),
                true,
            );
        }
    }

    fn discard(&mut self) {
        self.recovery.discard();
    }
}

/// One spelling for a file, however it was named.
pub fn absolute(path: &Path) -> PathBuf {
    fs::canonicalize(path)
        .or_else(|_| std::path::absolute(path))
        .unwrap_or_else(|_| path.to_owned())
}

#[cfg(test)]
mod tests;
