//! The levels and tombs that the game on this machine lists, and links pasted into them.

use common::{
    level::Level,
    library::{Entry, Library, Origin, Post, Received, Shelved},
    tomb::Tomb,
};
use egui::{Label, ScrollArea, TextEdit, Ui};
use widgets::{
    controls::{self, ListRow},
    icons,
    probe::Probed,
    theme,
};

use super::Studio;
use crate::{editor::Editor, files::Open, level::LevelEditor, tomb::TombEditor};

pub struct Shelves {
    levels: Vec<Entry>,
    tombs: Vec<Entry>,
    pasted: String,
    /// Why what was pasted is refused.
    refusal: String,
}

impl Shelves {
    pub fn of(library: &Library) -> Self {
        Self {
            levels: library.entries::<Level>(),
            tombs: library.entries::<Tomb>(),
            pasted: String::new(),
            refusal: String::new(),
        }
    }
}

impl Studio {
    pub(super) fn library(&self) -> Library {
        Library::at(&self.home)
    }

    /// Some once it is answered.
    pub(super) fn library_ui(&mut self, ui: &mut Ui, shelves: &mut Shelves) -> Option<()> {
        ui.weak("The game on this machine lists these too.");
        let height = ui.ctx().content_rect().height() * 0.45;
        let (level, tomb) = (ScrollArea::vertical().max_height(height))
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                (
                    shelf_ui(ui, "Levels", icons::MAP_TRIFOLD, &shelves.levels),
                    shelf_ui(ui, "Tombs", icons::STAIRS, &shelves.tombs),
                )
            })
            .inner;
        if level.or(tomb).is_some() {
            level.inspect(|entry| self.open_level_in_library(&entry.name));
            tomb.inspect(|entry| self.open_tomb_in_library(&entry.name));
            return Some(());
        }
        let field = TextEdit::multiline(&mut shelves.pasted)
            .hint_text("Paste a link to a tomb, or the text of a level or tomb")
            .desired_width(f32::INFINITY)
            .desired_rows(2);
        (ScrollArea::vertical().id_salt("pasted").max_height(48.0))
            .show(ui, |ui| ui.add(field).probed(ui, "library:paste"));
        if !shelves.refusal.is_empty() {
            ui.add(Label::new(egui::RichText::new(&shelves.refusal).color(theme::ERROR)).wrap());
        }
        let answers = ["Add it", "Close"];
        let is_empty = shelves.pasted.trim().is_empty();
        if controls::dialog_buttons(ui, &answers[usize::from(is_empty)..])? == "Close" {
            return Some(());
        }
        let bytes = shelves.pasted.as_bytes();
        match self.library().receive(&Post { name: None, bytes }) {
            Ok(Received::Level { name, .. }) => self.open_level_in_library(&name),
            Ok(Received::Tomb { name, .. }) => self.open_tomb_in_library(&name),
            Ok(Received::Backup { .. }) => {
                *shelves = Shelves::of(&self.library());
                return None;
            }
            Err(error) => {
                shelves.refusal = error.to_string();
                return None;
            }
        }
        Some(())
    }

    fn open_level_in_library(&mut self, name: &str) {
        self.open_in_library(name, |open| Box::new(LevelEditor::new(open)));
    }

    fn open_tomb_in_library(&mut self, name: &str) {
        self.open_in_library(name, |open| Box::new(TombEditor::new(open)));
    }

    /// A shipped document has no file until it is saved.
    fn open_in_library<D: Shelved + Send + 'static>(
        &mut self,
        name: &str,
        editor: fn(Open<D>) -> Box<dyn Editor>,
    ) {
        let path = self.library().path::<D>(name);
        if path.exists() {
            return self.open(&path);
        }
        match self.library().open::<D>(name) {
            Ok((document, _)) => self.add(editor(Open::untitled(name, document, &self.home))),
            Err(error) => self.fail("The file was not opened", &error),
        }
    }

    pub(super) fn save_to_library(&mut self) {
        let Some(editor) = self.editor() else {
            return;
        };
        let (library, name) = (
            self.library(),
            common::library::plain_name(&editor.file().name()),
        );
        let path = match editor.as_tomb() {
            Some(_) => library.path::<Tomb>(&name),
            None => library.path::<Level>(&name),
        };
        self.save_to(&path, false);
    }
}

fn shelf_ui<'a>(ui: &mut Ui, heading: &str, icon: &str, entries: &'a [Entry]) -> Option<&'a Entry> {
    controls::heading(ui, heading);
    let mut chosen = None;
    for entry in entries {
        let detail = match entry.origin {
            Origin::Shipped => "shipped",
            Origin::Changed => "your copy",
            Origin::Own => "",
        };
        let row = ListRow {
            detail,
            ..ListRow::new(icon, &entry.name)
        }
        .show(ui);
        if row
            .probed(ui, format_args!("library:{}", entry.name))
            .clicked()
        {
            chosen = Some(entry);
        }
    }
    chosen
}
