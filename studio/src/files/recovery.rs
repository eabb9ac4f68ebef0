//! Copies of unsaved work, for the next studio to find if this one is killed.
//!
//! A copy is an ordinary document in the `recovery` folder. Beside it, a small file says where it
//! came from, and is locked while its studio lives, so that a second studio leaves it alone.

use std::{
    ffi::OsString,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, Sender},
    thread::{self, JoinHandle},
    time::Duration,
};

use common::{
    document::{Document, History},
    id::Id,
    store::{self, Stamp},
};
use serde::{Deserialize, Serialize};

/// The least time between two copies, so that a drag does not keep the disk busy.
const PAUSE: Duration = Duration::from_millis(250);

/// The file that a document belongs in, and what was in it when it was last read or written.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Origin {
    /// Not a `PathBuf`, which can be stored only if it is Unicode.
    path: Option<OsString>,
    pub stamp: Option<Stamp>,
}

impl Origin {
    pub fn new(path: &Path, stamp: Option<Stamp>) -> Self {
        Self {
            path: Some(super::absolute(path).into()),
            stamp,
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref().map(Path::new)
    }
}

/// The place of one copy.
pub struct Slot {
    path: PathBuf,
    lock: Option<File>,
}

impl Slot {
    pub fn new(home: &Path, ending: &str) -> Self {
        Self {
            path: home
                .join("recovery")
                .join(format!("{}{ending}", Id::random())),
            lock: None,
        }
    }

    /// The copies whose studios are no longer running.
    pub fn abandoned(home: &Path) -> Vec<Self> {
        let files = fs::read_dir(home.join("recovery"))
            .into_iter()
            .flatten()
            .flatten();
        let copies = files
            .map(|file| Self {
                path: file.path(),
                lock: None,
            })
            .filter(|slot| slot.path.extension() == Some("ron".as_ref()));
        copies
            .filter_map(|mut slot| slot.claim().is_ok().then_some(slot))
            .collect()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Without its record a copy is still worth having, as an untitled document.
    pub fn origin(&self) -> Origin {
        let text = fs::read_to_string(self.path.with_extension("origin")).unwrap_or_default();
        ron::from_str(&text).unwrap_or_default()
    }

    fn claim(&mut self) -> io::Result<()> {
        if self.lock.is_none() {
            fs::create_dir_all(self.path.with_file_name(""))?;
            let lock = File::create(self.path.with_extension("lock"))?;
            lock.try_lock()?;
            self.lock = Some(lock);
        }
        Ok(())
    }

    fn write(&mut self, text: &str, origin: &Origin) -> Result<(), Box<dyn std::error::Error>> {
        self.claim()?;
        store::replace(
            &self.path.with_extension("origin"),
            ron::to_string(origin)?.as_bytes(),
        )?;
        Ok(store::replace(&self.path, text.as_bytes())?)
    }

    fn clear(&mut self) {
        if self.lock.take().is_some() {
            for extension in ["ron", "origin", "lock"] {
                // One left behind is only offered again.
                let _ = fs::remove_file(self.path.with_extension(extension));
            }
        }
    }
}

/// Keeps one document's copy current, on a thread of its own.
pub struct Recovery<D> {
    /// Work to copy, or none if it is all saved.
    work: Option<Sender<Option<(D, Origin)>>>,
    errors: Receiver<String>,
    writer: Option<JoinHandle<()>>,
    /// The revision of the unsaved work last sent.
    sent: Option<u64>,
}

impl<D: Document + Send + 'static> Recovery<D> {
    pub fn new(mut slot: Slot) -> Self {
        let (work, inbox) = mpsc::channel::<Option<(D, Origin)>>();
        let (report, errors) = mpsc::channel();
        let writer = thread::spawn(move || {
            let mut has_failed = false;
            while let Ok(first) = inbox.recv() {
                let Some((document, origin)) = inbox.try_iter().last().unwrap_or(first) else {
                    slot.clear();
                    continue;
                };
                let error = slot.write(&document.write(), &origin).err();
                if let Some(error) = error.as_ref().filter(|_| !has_failed) {
                    let _ = report.send(error.to_string());
                }
                has_failed = error.is_some();
                thread::sleep(PAUSE);
            }
        });
        Self {
            work: Some(work),
            errors,
            writer: Some(writer),
            sent: None,
        }
    }

    /// Returns what went wrong with an earlier copy, once.
    pub fn follow(&mut self, history: &History<D>, origin: &Origin) -> Option<String> {
        let unsaved = (!history.is_saved()).then(|| history.revision());
        if std::mem::replace(&mut self.sent, unsaved) != unsaved {
            self.send(unsaved.map(|_| (history.document().clone(), origin.clone())));
        }
        self.errors.try_recv().ok()
    }

    pub fn discard(&mut self) {
        self.send(None);
    }

    fn send(&self, work: Option<(D, Origin)>) {
        if let Some(writer) = &self.work {
            let _ = writer.send(work);
        }
    }
}

/// Waits for the last write. The copy stays unless it was discarded, so a panic loses nothing either.
impl<D> Drop for Recovery<D> {
    fn drop(&mut self) {
        self.work = None;
        if let Some(writer) = self.writer.take() {
            let _ = writer.join();
        }
    }
}
