//! What the window needs from the editor of one open document, whatever its kind.

use std::{path::Path, sync::Arc};

use common::{
    document::Document, id::Id, level::Level, problem::Severity, signal::Circuit,
    store::StoreError, tomb::Tomb,
};
use egui::{Context, Rect, TextureId, Ui};
use glam::Vec3;
use panels::{Selection, palette::Palette};
use shapes::Models;

use crate::{
    command::Command,
    files::{Open, OpenFile, recovery::Slot},
    level::{LevelEditor, viewport::Camera},
    preferences::Snapping,
    shell::dock::{Tab, Workbench},
    tomb::TombEditor,
};

pub trait Editor {
    fn file(&self) -> &dyn OpenFile;
    fn file_mut(&mut self) -> &mut dyn OpenFile;
    fn selection(&self) -> &Selection;
    fn workbench(&self) -> Workbench;
    /// None while the checks are still running.
    fn problem_count(&self, severity: Severity) -> Option<usize>;

    /// Called every frame, before anything of it is shown.
    fn begin_frame(&mut self, _ctx: &Context) {}
    fn tab_ui(&mut self, ui: &mut Ui, tab: Tab, shared: &mut Shared);
    /// Carries out what its panels asked for. Called every frame, after the tabs.
    fn end_frame(&mut self, ctx: &Context, shared: &mut Shared);
    /// Another document is coming to the front: stop playing, and finish any gesture.
    fn leave(&mut self);

    fn can(&self, command: Command) -> bool;
    /// Whether a command that is a switch or a tool is in force.
    fn is_on(&self, command: Command) -> bool;
    fn run(&mut self, command: Command, ctx: &Context, shared: &mut Shared);

    /// What the pointer and keys do now, for the status bar.
    fn hint(&self, shared: &Shared) -> String;
    /// A few words on the document's size, for the status bar.
    fn summary(&self) -> String;
    /// What the engine is to show for it.
    fn staging(&self) -> Option<Staging<'_>>;
    fn as_tomb(&self) -> Option<&Tomb> {
        None
    }
    /// What is played, if that is not simply the staged level.
    fn outing(&self) -> Option<game::outing::Outing> {
        None
    }
}

/// What every editor shares during a frame.
pub struct Shared<'a> {
    pub engine: Engine<'a>,
    pub palette: Palette,
    pub snapping: Snapping,
    pub shows_links: bool,
    /// False while a text field, a menu or a dialog has the keys.
    pub hears_keys: bool,
    /// Commands from an editor's own menus, to run when the frame is done.
    pub commands: Vec<Command>,
    /// A tab to bring to the front.
    pub wanted_tab: Option<Tab>,
}

/// What the engine lends to the editors.
pub struct Engine<'a> {
    /// The picture of the last [`Staging`].
    pub picture: TextureId,
    pub models: Arc<Models>,
    /// The signals of the world being played.
    pub circuit: Option<&'a Circuit>,
    /// Draws the game's own words over its picture.
    pub hud: &'a mut dyn FnMut(&mut Ui, Rect),
    pub clipboard: &'a mut dyn FnMut() -> Option<String>,
}

pub struct Staging<'a> {
    pub level: &'a Level,
    /// What the level stands in, if it is a tomb's.
    pub tomb: Option<&'a Arc<shapes::tomb::Built>>,
    /// Differs whenever `level` does.
    pub revision: (u64, u64),
    pub camera: Camera,
    /// Where the picture goes; none while its tab is hidden.
    pub rect: Option<Rect>,
    pub selection: &'a Selection,
    pub selection_revision: u64,
    pub hovered: Option<Id>,
    /// What is shown worked, and how far, while the wiring is tried out.
    pub travels: Vec<(Id, f32)>,
    pub play: Option<Play>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Play {
    FromTheStart,
    From { at: Vec3, turn: f32 },
}

pub fn open(path: &Path, home: &Path) -> Result<Box<dyn Editor>, StoreError> {
    if Tomb::is_named(path) {
        Ok(Box::new(TombEditor::new(Open::read(path, home)?)))
    } else {
        Ok(Box::new(LevelEditor::new(Open::read(path, home)?)))
    }
}

/// None for a file that is no document's copy.
pub fn recover(slot: Slot) -> Option<Result<Box<dyn Editor>, StoreError>> {
    if Tomb::is_named(slot.path()) {
        Some(Open::recover(slot).map(|open| Box::new(TombEditor::new(open)) as _))
    } else if Level::is_named(slot.path()) {
        Some(Open::recover(slot).map(|open| Box::new(LevelEditor::new(open)) as _))
    } else {
        None
    }
}
