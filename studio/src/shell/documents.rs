//! Opening, saving and closing documents.

use std::path::{Path, PathBuf};

use common::{document::Document, level::Level, store::StoreError, tomb::Tomb};
use import::Work;
use panels::Notice;

use super::{Dialog, Studio};
use crate::{
    editor::{self, Editor},
    files::{self, Open, picker::Picker, recovery::Slot},
    level::LevelEditor,
    tomb::TombEditor,
};

impl Studio {
    pub(super) fn add(&mut self, editor: Box<dyn Editor>) {
        self.opened_count += 1;
        self.documents.push((self.opened_count, editor));
        self.activate(self.documents.len() - 1);
    }

    pub(super) fn activate(&mut self, index: usize) {
        if index != self.active
            && let Some(left) = self.editor_mut()
        {
            left.leave();
        }
        self.active = index;
    }

    pub(super) fn recover(&mut self) {
        for recovered in Slot::abandoned(&self.home)
            .into_iter()
            .filter_map(editor::recover)
        {
            match recovered {
                Ok(editor) => self.add(editor),
                Err(error) => {
                    let text = format!(
                        "Some unsaved work could not be recovered, and is left where it is. {error}"
                    );
                    self.toast.offer(Some(Notice {
                        text,
                        is_refusal: true,
                    }));
                }
            }
        }
    }

    pub(super) fn open_example(&mut self) {
        let level = Level::read(include_bytes!("../../../levels/the-sun-gate.level.ron"))
            .expect("a test reads the shipped levels");
        let name = level.header().title.clone();
        self.add(Box::new(LevelEditor::new(Open::untitled(
            &name, level, &self.home,
        ))));
    }

    pub(super) fn add_tomb(&mut self, tomb: Tomb) {
        let title = tomb.header.title.clone();
        let name = if title.is_empty() { "Untitled" } else { &title };
        self.add(Box::new(TombEditor::new(Open::untitled(
            name, tomb, &self.home,
        ))));
    }

    pub(super) fn open(&mut self, path: &Path) {
        if let Err(error) = self.try_open(path) {
            self.fail("The file was not opened", &error);
        }
    }

    pub(super) fn try_open(&mut self, path: &Path) -> Result<(), StoreError> {
        match self.index_of(path) {
            _ if import::is_named(path) => self.import(path)?,
            Some(index) => self.activate(index),
            None => self.add(editor::open(path, &self.home)?),
        }
        self.preferences.note_recent(&files::absolute(path));
        Ok(())
    }

    /// What it holds opens unsaved, so that the source is never written over.
    fn import(&mut self, path: &Path) -> Result<(), StoreError> {
        let imported = import::open(path)?;
        let findings = imported.findings();
        for work in imported.works {
            match work {
                Work::Level(level) => {
                    let name = level.header().title.clone();
                    self.add(Box::new(LevelEditor::new(Open::untitled(
                        &name, *level, &self.home,
                    ))));
                }
                Work::Tomb(tomb) => self.add_tomb(*tomb),
            }
        }
        if !findings.is_empty() {
            self.dialog = Some(Dialog::Imported(findings));
        }
        Ok(())
    }

    fn index_of(&self, path: &Path) -> Option<usize> {
        let path = files::absolute(path);
        self.documents
            .iter()
            .position(|(_, editor)| editor.file().path() == Some(&path))
    }

    pub(super) fn save(&mut self) {
        match self
            .editor()
            .and_then(|editor| editor.file().path())
            .map(Path::to_owned)
        {
            Some(path) => self.save_to(&path, false),
            None => self.ask_where_to_save(),
        }
    }

    pub(super) fn ask_where_to_save(&mut self) {
        if let Some(file) = self.editor().map(Editor::file) {
            let name = file.name().replace(['/', '\\'], "-");
            self.dialog = Some(Dialog::SaveAs(Picker::to_save(
                self.likely_folder(),
                &name,
                file.ending(),
            )));
        }
    }

    pub(super) fn save_to(&mut self, path: &Path, may_replace: bool) {
        let open_at = self.index_of(path);
        if open_at.is_some_and(|index| index != self.active) {
            return self.fail(
                "The work was not saved",
                &format!("{} is open in another tab. Close it first.", path.display()),
            );
        }
        let Some(editor) = self.editor_mut() else {
            return;
        };
        match editor.file_mut().save(path, may_replace) {
            Ok(()) => self.preferences.note_recent(&files::absolute(path)),
            Err(StoreError::Changed { .. }) if open_at.is_some() => {
                self.dialog = Some(Dialog::Conflict)
            }
            Err(StoreError::Changed { path }) => self.dialog = Some(Dialog::Replace(path)),
            Err(error) => self.fail_to_save(&error),
        }
    }

    pub(super) fn fail_to_save(&mut self, error: &StoreError) {
        let advice = match error {
            StoreError::Refused { .. } => {
                "A file that cannot be opened is never replaced. Mend it, or use Save as."
            }
            _ => "Your changes are still here, and the file is as it was.",
        };
        self.fail("The work was not saved", &format!("{error}\n\n{advice}"));
    }

    pub(super) fn fail(&mut self, title: &'static str, why: &dyn ToString) {
        self.stop_closing();
        self.dialog = Some(Dialog::Failure {
            title,
            text: why.to_string(),
        });
    }

    /// Beside the open file, or the last one used, or else in the library.
    pub(super) fn likely_folder(&self) -> PathBuf {
        let open = self.editor().and_then(|editor| editor.file().path());
        let folders = open
            .into_iter()
            .chain(self.preferences.recent.iter().map(PathBuf::as_path))
            .filter_map(Path::parent);
        let library = self.home.join("library");
        // If it cannot be made, the save will say why.
        let _ = std::fs::create_dir_all(&library);
        folders
            .chain([library.as_path()])
            .find(|folder| folder.is_dir())
            .map(files::absolute)
            .unwrap_or_default()
    }

    pub fn quit(&mut self) {
        self.dialog = None;
        self.is_quitting = true;
        // Unsaved ones are asked about first, so that Cancel leaves the rest open.
        let mut documents: Vec<_> = self.documents.iter().collect();
        documents.sort_by_key(|(_, editor)| !editor.file().is_saved());
        self.closing = documents.into_iter().map(|(number, _)| *number).collect();
    }

    pub(super) fn stop_closing(&mut self) {
        self.closing.clear();
        self.is_quitting = false;
    }

    /// Closes what is waiting to close, until something must be asked.
    pub(super) fn continue_closing(&mut self, ctx: &egui::Context) {
        while let (None, Some(&number)) = (&self.dialog, self.closing.last()) {
            ctx.request_repaint();
            match self.documents.iter().position(|(open, _)| *open == number) {
                Some(index) if self.documents[index].1.file().is_saved() => self.close(index),
                Some(index) => {
                    self.activate(index);
                    self.dialog = Some(Dialog::Unsaved);
                }
                None => drop(self.closing.pop()),
            }
        }
    }

    pub(super) fn close(&mut self, index: usize) {
        self.documents.remove(index).1.file_mut().discard();
        if self.active > index || self.active == self.documents.len() {
            self.active = self.active.saturating_sub(1);
        }
    }
}
