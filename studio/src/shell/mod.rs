//! The window around the editors: open documents, the dock, the bars and the dialogs. It is all
//! egui; `engine` runs it.

pub mod bars;
mod dialogs;
pub mod dock;
mod documents;
mod help;
mod library;
mod sending;
mod toast;

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use common::{level::Level, store::StoreError};
use egui::{Context, Ui};
use panels::{Notice, palette::Palette};

use crate::{
    command::Command,
    editor::{Editor, Engine, Shared},
    files::{Open, picker::Picker},
    level::LevelEditor,
    preferences::Preferences,
};
use dialogs::Dialog;
use dock::Workbench;
use toast::Toast;

/// How often open files and the preferences are compared with the disk.
const CHORE_PERIOD: Duration = Duration::from_secs(1);

pub struct Studio {
    home: PathBuf,
    /// Each with a number that is never used again.
    documents: Vec<(u64, Box<dyn Editor>)>,
    opened_count: u64,
    active: usize,
    /// Documents to close, the last first, once each is saved or given up.
    closing: Vec<u64>,
    is_quitting: bool,
    dialog: Option<Dialog>,
    toast: Toast,
    palette: Palette,
    preferences: Preferences,
    written_preferences: String,
    chores_done_at: Instant,
    /// Whether a text field or a menu had the keys when the last frame ended.
    keys_were_taken: bool,
}

impl Studio {
    /// Opens whatever a killed studio left, then `file`, or with neither the example level.
    pub fn new(home: PathBuf, file: Option<&Path>) -> Result<Self, StoreError> {
        let mut studio = Self {
            preferences: Preferences::load(&home),
            home,
            documents: Vec::new(),
            opened_count: 0,
            active: 0,
            closing: Vec::new(),
            is_quitting: false,
            dialog: None,
            toast: Toast::default(),
            palette: Palette::default(),
            written_preferences: String::new(),
            chores_done_at: Instant::now(),
            keys_were_taken: false,
        };
        studio.recover();
        match file {
            Some(file) => studio.try_open(file)?,
            None if studio.documents.is_empty() => studio.open_example(),
            None => {}
        }
        Ok(studio)
    }

    /// The document in front, and its number.
    pub fn active(&self) -> Option<(u64, &dyn Editor)> {
        self.documents
            .get(self.active)
            .map(|(number, editor)| (*number, editor.as_ref()))
    }

    fn editor(&self) -> Option<&dyn Editor> {
        Some(self.active()?.1)
    }

    fn editor_mut(&mut self) -> Option<&mut Box<dyn Editor>> {
        Some(&mut self.documents.get_mut(self.active)?.1)
    }

    fn workbench(&self) -> Workbench {
        self.editor().map_or(Workbench::Level, Editor::workbench)
    }

    pub fn has_quit(&self) -> bool {
        self.is_quitting && self.documents.is_empty()
    }

    pub fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    /// Whether the keys are wanted for something other than play.
    pub fn wants_keys(&self) -> bool {
        self.keys_were_taken || self.has_dialog()
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.toast.notice()
    }

    pub fn window_title(&self) -> String {
        let Some(file) = self.editor().map(Editor::file) else {
            return crate::TITLE.into();
        };
        format!(
            "{}{} – {}",
            if file.is_saved() { "" } else { "• " },
            file.name(),
            crate::TITLE
        )
    }

    pub fn show(&mut self, ui: &mut Ui, engine: Engine) {
        let ctx = &ui.ctx().clone();
        ctx.set_zoom_factor(self.preferences.zoom.clamp(0.5, 3.0));
        let mut palette = std::mem::take(&mut self.palette);
        palette.thumbnails.draw_missing(
            ctx,
            &engine.models,
            &common::level::Kind::all(),
            2 * panels::palette::PICTURE_SIZE as usize,
        );
        let mut shared = Shared {
            engine,
            palette,
            snapping: self.preferences.snapping,
            shows_links: self.preferences.shows_links,
            hears_keys: !self.wants_keys(),
            commands: self.pressed_commands(ctx),
            wanted_tab: None,
        };

        if let Some(editor) = self.editor_mut() {
            editor.begin_frame(ctx);
        }
        self.bars_ui(ui, &mut shared);
        let front = self
            .documents
            .get_mut(self.active)
            .map(|(number, editor)| (*number, editor.as_mut()));
        match front {
            Some((number, editor)) => {
                dock::show(
                    ui,
                    self.preferences.layout(editor.workbench()),
                    number,
                    editor,
                    &mut shared,
                );
                editor.end_frame(ctx, &mut shared);
            }
            None => self.welcome_ui(ui, &mut shared),
        }
        self.dialog_ui(ctx);
        for command in std::mem::take(&mut shared.commands) {
            if self.can(command) {
                self.run(command, ctx, &mut shared);
                ctx.request_repaint();
            }
        }
        if let Some(tab) = shared.wanted_tab {
            dock::bring_forward(self.preferences.layout(self.workbench()), tab);
        }
        self.palette = shared.palette;

        for dropped in ctx.input(|input| input.raw.dropped_files.clone()) {
            self.open(dropped.path());
        }
        self.continue_closing(ctx);
        self.do_chores();
        self.toast.show(ctx);
        self.keys_were_taken = ctx.text_edit_focused() || ctx.any_popup_open();
    }

    fn pressed_commands(&self, ctx: &Context) -> Vec<Command> {
        let is_heard = |command: &Command| {
            !self.has_dialog() && (!self.keys_were_taken || command.works_while_typing())
        };
        let pressed = Command::ALL
            .iter()
            .copied()
            .filter(|command| command.is_pressed(ctx));
        pressed
            .filter(|command| is_heard(command) && self.can(*command))
            .collect()
    }

    fn can(&self, command: Command) -> bool {
        use Command::*;
        let editor = self.editor();
        let is_editing = editor.is_some_and(|editor| !editor.can(Stop));
        match command {
            NewLevel | NewTomb | Open | OpenLibrary | OpenExample | Quit | ZoomIn | ZoomOut
            | ResetLayout | Help => true,
            Save | SaveAs | SaveToLibrary | Close => editor.is_some(),
            Send => editor.and_then(Editor::as_tomb).is_some(),
            NextDocument => self.documents.len() > 1,
            Snap | ShowLinks => is_editing && self.workbench() == Workbench::Level,
            Undo | Redo => is_editing && self.step_name(command).is_some(),
            _ => editor.is_some_and(|editor| editor.can(command)),
        }
    }

    /// The step that Undo or Redo would make.
    fn step_name(&self, command: Command) -> Option<&str> {
        let [undo, redo] = self.editor()?.file().undo_and_redo();
        match command {
            Command::Undo => undo,
            Command::Redo => redo,
            _ => None,
        }
    }

    fn is_on(&self, command: Command) -> bool {
        match command {
            Command::Snap => self.preferences.snapping.is_on,
            Command::ShowLinks => self.preferences.shows_links,
            _ => self.editor().is_some_and(|editor| editor.is_on(command)),
        }
    }

    fn run(&mut self, command: Command, ctx: &Context, shared: &mut Shared) {
        let (workbench, preferences) = (self.workbench(), &mut self.preferences);
        match command {
            Command::NewLevel => self.add(Box::new(LevelEditor::new(Open::untitled(
                "Untitled",
                Level::starter(),
                &self.home,
            )))),
            Command::NewTomb => self.dialog = Some(Dialog::NewTomb(Default::default())),
            Command::Open => {
                self.dialog = Some(Dialog::Open(Picker::to_open(self.likely_folder())))
            }
            Command::OpenLibrary => {
                self.dialog = Some(Dialog::Library(library::Shelves::of(&self.library())))
            }
            Command::SaveToLibrary => self.save_to_library(),
            Command::Send => {
                let tomb = self.editor().and_then(Editor::as_tomb).cloned();
                self.dialog = tomb.map(|tomb| {
                    Dialog::Send(Box::new(sending::Sending::of(tomb, &self.library())))
                });
            }
            Command::OpenExample => self.open_example(),
            Command::Save => self.save(),
            Command::SaveAs => self.ask_where_to_save(),
            Command::Close => {
                self.closing = Vec::from_iter(self.active().map(|(number, _)| number))
            }
            Command::NextDocument => self.activate((self.active + 1) % self.documents.len()),
            Command::Quit => self.quit(),
            Command::Snap => preferences.snapping.is_on ^= true,
            Command::ShowLinks => preferences.shows_links ^= true,
            Command::ZoomIn => preferences.zoom = (preferences.zoom + 0.125).min(3.0),
            Command::ZoomOut => preferences.zoom = (preferences.zoom - 0.125).max(0.5),
            Command::ResetLayout => *preferences.layout(workbench) = workbench.standard_layout(),
            Command::Help => self.dialog = Some(Dialog::Help),
            _ => match (command, self.editor_mut()) {
                (Command::Undo, Some(editor)) => editor.file_mut().undo(),
                (Command::Redo, Some(editor)) => editor.file_mut().redo(),
                (_, Some(editor)) => editor.run(command, ctx, shared),
                (_, None) => {}
            },
        }
    }

    fn do_chores(&mut self) {
        let is_due = self.chores_done_at.elapsed() > CHORE_PERIOD;
        for (_, editor) in &mut self.documents {
            if is_due && self.dialog.is_none() {
                editor.file_mut().look_at_file();
            }
            editor.file_mut().keep_recoverable();
            self.toast.offer(editor.file_mut().take_notice());
        }
        if is_due || self.has_quit() {
            self.chores_done_at = Instant::now();
            let error = self
                .preferences
                .save(&self.home, &mut self.written_preferences)
                .err();
            self.toast.offer(error.map(|error| Notice {
                text: error.to_string(),
                is_refusal: true,
            }));
        }
    }
}
