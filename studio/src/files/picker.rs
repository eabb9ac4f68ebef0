//! Asks for a file: through the system's dialog, or here where the system has none.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use egui::{Key, ScrollArea, TextEdit, Ui};
use widgets::{
    controls::{self, ListRow},
    icons,
    probe::Probed,
    theme::{self, GAP, ROW_HEIGHT},
};

/// rfd gives the same answer for "cancelled" and "there is no dialog", but nobody cancels this fast.
const TOO_QUICK_FOR_A_PERSON: Duration = Duration::from_millis(600);

pub struct Picker {
    /// How a saved file's name must end; none when opening.
    ending: Option<&'static str>,
    system_dialog: Option<Receiver<(Option<PathBuf>, Duration)>>,
    folder: PathBuf,
    /// Folders first; none until the folder has been read.
    entries: Option<Vec<Entry>>,
    typed: String,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    is_file: bool,
    name: String,
    path: PathBuf,
}

pub enum Answer {
    /// `may_replace` if the system's dialog has already asked about a file that is there.
    Chosen {
        path: PathBuf,
        may_replace: bool,
    },
    Cancelled,
}

impl Picker {
    pub fn to_open(folder: PathBuf) -> Self {
        let dialog = rfd::AsyncFileDialog::new()
            .set_directory(&folder)
            .add_filter("Gold Falcon files", &["ron", "json"]);
        Self::new(dialog.pick_file(), folder, None, String::new())
    }

    pub fn to_save(folder: PathBuf, name: &str, ending: &'static str) -> Self {
        let dialog = rfd::AsyncFileDialog::new()
            .set_directory(&folder)
            .set_file_name(format!("{name}{ending}"));
        Self::new(dialog.save_file(), folder, Some(ending), name.to_owned())
    }

    fn new(
        dialog: impl Future<Output = Option<rfd::FileHandle>> + Send + 'static,
        folder: PathBuf,
        ending: Option<&'static str>,
        typed: String,
    ) -> Self {
        let (answer, system_dialog) = mpsc::channel();
        let asked = Instant::now();
        thread::spawn(move || {
            answer.send((
                pollster::block_on(dialog).map(PathBuf::from),
                asked.elapsed(),
            ))
        });
        Self {
            ending,
            system_dialog: Some(system_dialog),
            folder,
            entries: None,
            typed,
        }
    }

    pub fn title(&self) -> &'static str {
        if self.ending.is_some() {
            "Save as"
        } else {
            "Open"
        }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        let Some(dialog) = &self.system_dialog else {
            return self.browser_ui(ui);
        };
        match dialog.try_recv() {
            Ok((Some(path), _)) => return Some(self.chosen(path, true)),
            Ok((None, taken)) if taken > TOO_QUICK_FOR_A_PERSON => return Some(Answer::Cancelled),
            Err(mpsc::TryRecvError::Empty) => {}
            _ => self.system_dialog = None,
        }
        ui.ctx().request_repaint();
        ui.label("Choose the file in the system's dialog.");
        if controls::button(ui, "Choose it here instead").clicked() {
            self.system_dialog = None;
        }
        None
    }

    fn chosen(&self, path: PathBuf, was_confirmed: bool) -> Answer {
        let named = self
            .ending
            .map_or_else(|| path.clone(), |ending| with_ending(&path, ending));
        Answer::Chosen {
            may_replace: was_confirmed && named == path,
            path: named,
        }
    }

    fn browser_ui(&mut self, ui: &mut Ui) -> Option<Answer> {
        let is_fresh = self.entries.is_none();
        let mut go_to = None;
        ui.horizontal(|ui| {
            if controls::icon_button(ui, icons::ARROW_UP, "Folder above", false).clicked() {
                go_to = self.folder.parent().map(Path::to_owned);
            }
            ui.add(egui::Label::new(self.folder.to_string_lossy()).truncate());
        });
        egui::Frame::new()
            .fill(theme::PANEL)
            .corner_radius(theme::RADIUS)
            .inner_margin(GAP / 2.0)
            .show(ui, |ui| {
                go_to = self.entries_ui(ui).or(go_to.take());
            });

        let field = TextEdit::singleline(&mut self.typed)
            .hint_text("A name, or a whole path")
            .margin(egui::vec2(6.0, 4.0));
        let mut field = field.desired_width(f32::INFINITY).show(ui);
        if is_fresh {
            field.response.request_focus();
            field
                .state
                .cursor
                .set_char_range(Some(egui::text::CCursorRange::select_all(&field.galley)));
            field.state.store(ui.ctx(), field.response.id);
        }
        widgets::probe::mark(ui, "picker:name", field.response.rect);
        let entered =
            field.response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let choice = controls::dialog_buttons(
            ui,
            &[
                if self.ending.is_some() {
                    "Save"
                } else {
                    "Open"
                },
                "Cancel",
            ],
        );
        if choice == Some("Cancel") {
            return Some(Answer::Cancelled);
        }
        if (entered || choice.is_some()) && !self.typed.trim().is_empty() {
            go_to = Some(self.folder.join(self.typed.trim()));
            self.typed = if go_to.as_ref().is_some_and(|path| path.is_dir()) {
                String::new()
            } else {
                self.typed.clone()
            };
        }

        let path = go_to?;
        if !path.is_dir() {
            return Some(self.chosen(path, false));
        }
        (self.folder, self.entries) = (super::absolute(&path), None);
        None
    }

    /// Returns a folder that was clicked, or a file that was double-clicked.
    fn entries_ui(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let entries = self.entries.get_or_insert_with(|| list(&self.folder));
        let mut opened = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        let height =
            (ui.ctx().content_rect().height() - 240.0).clamp(2.0 * ROW_HEIGHT, 10.0 * ROW_HEIGHT);
        let scroll = ScrollArea::vertical()
            .id_salt(&self.folder)
            .auto_shrink(false)
            .min_scrolled_height(height)
            .max_height(height);
        scroll.show_rows(ui, ROW_HEIGHT, entries.len(), |ui, shown| {
            for Entry {
                is_file,
                name,
                path,
            } in &entries[shown]
            {
                let row = ListRow::new(if *is_file { icons::FILE } else { icons::FOLDER }, name);
                let row = ListRow {
                    is_selected: *name == self.typed,
                    ..row
                }
                .show(ui)
                .probed(ui, format_args!("picker:entry:{name}"));
                if row.clicked() && (!is_file || (row.double_clicked() && *name == self.typed)) {
                    opened = Some(path.clone());
                } else if row.clicked() {
                    self.typed.clone_from(name);
                }
            }
            if entries.is_empty() {
                ui.weak("No folders or Gold Falcon files here.");
            }
        });
        opened
    }
}

fn list(folder: &Path) -> Vec<Entry> {
    let entry = |file: fs::DirEntry| Entry {
        is_file: !file.path().is_dir(),
        name: file.file_name().to_string_lossy().into(),
        path: file.path(),
    };
    let mut entries: Vec<_> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(entry)
        .collect();
    entries.retain(|entry| {
        !entry.name.starts_with('.')
            && (!entry.is_file
                || entry.name.to_lowercase().ends_with(".ron")
                || import::is_named(&entry.path))
    });
    entries.sort();
    entries
}

/// "gate", "gate.ron" and "gate.level" all become "gate.level.ron".
fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut stem = path.to_owned();
    for part in ending.rsplit('.') {
        if stem
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case(part))
        {
            stem.set_extension("");
        }
    }
    stem.with_added_extension(&ending[1..])
}
