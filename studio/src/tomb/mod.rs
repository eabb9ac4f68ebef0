//! The editor of one tomb: its panels, and what the commands do to it.

pub mod new;

use common::{
    document::{Document, History, Refusal},
    id::Id,
    number::counted,
    problem::Severity,
    tomb::Tomb,
};
use egui::{Context, Ui};
use panels::{Requests, Selection, tomb::TombPanels};

use crate::{
    command::Command::{self, *},
    editor::{Editor, Shared, Staging},
    files::{Open, OpenFile},
    shell::dock::{Tab, Workbench},
};

pub struct TombEditor {
    open: Open<Tomb>,
    requests: Requests<Tomb>,
    panels: TombPanels,
}

impl TombEditor {
    pub fn new(open: Open<Tomb>) -> Self {
        Self {
            open,
            requests: Requests::default(),
            panels: TombPanels::default(),
        }
    }

    fn tomb(&self) -> &Tomb {
        self.open.desk.document()
    }

    /// The one selected part, if it is a room with a square of its own.
    fn chosen_room(&self) -> Option<Id> {
        let only = self
            .selection()
            .first()
            .filter(|_| self.selection().len() == 1)?;
        self.tomb().rooms.get(only)?.role().map(|_| *only)
    }

    fn obey(
        &mut self,
        command: Command,
        ctx: &Context,
        shared: &mut Shared,
    ) -> Result<(), Refusal> {
        let (tomb, selection) = (self.open.desk.document(), self.open.desk.selection());
        if matches!(command, Copy | Cut) {
            ctx.copy_text(tomb.copy(selection).write());
        }
        match (command, self.chosen_room()) {
            (Cut | Delete, _) => self.requests.apply(tomb.delete(selection)?),
            (Paste, _) => self.paste("Paste", &pasted_tomb((shared.engine.clipboard)())?)?,
            (Duplicate, _) => self.paste("Duplicate", &tomb.copy(selection))?,
            (SelectAll, _) => self.requests.select(tomb.ids()),
            (QuarterTurn, Some(room)) => self.requests.apply(tomb.turn_branch(room)?),
            (Rename, Some(room)) => {
                self.panels.outliner.rename(&tomb.rooms[&room]);
                shared.wanted_tab = Some(Tab::Outliner);
            }
            (Add, _) => {
                self.panels.palette.wants_search = true;
                shared.wanted_tab = Some(Tab::Palette);
            }
            (Frame, _) if selection.is_empty() => self.panels.floor_plan.fit(),
            (Frame, _) => self.panels.floor_plan.show_selection(),
            _ => {}
        }
        Ok(())
    }

    /// Pastes into or beside the first selected room that will take the copy.
    fn paste(&mut self, verb: &str, copied: &Tomb) -> Result<(), Refusal> {
        let tomb = self.open.desk.document();
        let chosen: Selection = self
            .selection()
            .iter()
            .filter_map(|&id| tomb.room_of(id))
            .collect();
        let rooms = tomb
            .survey()
            .rooms
            .into_iter()
            .rev()
            .filter(|room| chosen.contains(&room.id));
        let outcomes = rooms.map(|room| tomb.paste(verb, copied, room.id));
        let edit = outcomes
            .min_by_key(Result::is_err)
            .ok_or_else(|| Refusal("Select a room to paste into or beside.".into()))??;
        let copies: Vec<Id> = tomb.added_by(&edit).collect();
        self.requests.apply(edit);
        self.requests.select(copies);
        Ok(())
    }

    fn handle_requests(&mut self, ctx: &Context) {
        self.open
            .desk
            .handle(ctx, std::mem::take(&mut self.requests));
    }
}

fn pasted_tomb(clipboard: Option<String>) -> Result<Tomb, Refusal> {
    let text = clipboard
        .filter(|text| text.contains("rooms"))
        .ok_or_else(|| Refusal("Copy some rooms or things first.".into()))?;
    Tomb::read(text.as_bytes()).map_err(|error| {
        Refusal(format!(
            "The clipboard does not hold parts of a tomb: {error}"
        ))
    })
}

impl Editor for TombEditor {
    fn file(&self) -> &dyn OpenFile {
        &self.open
    }

    fn file_mut(&mut self) -> &mut dyn OpenFile {
        &mut self.open
    }

    fn selection(&self) -> &Selection {
        self.open.desk.selection()
    }

    fn workbench(&self) -> Workbench {
        Workbench::Tomb
    }

    fn problem_count(&self, severity: Severity) -> Option<usize> {
        Some(severity.count_among(self.panels.problems()?))
    }

    fn begin_frame(&mut self, ctx: &Context) {
        self.panels.update(ctx, &self.open.desk);
    }

    fn tab_ui(&mut self, ui: &mut Ui, tab: Tab, _: &mut Shared) {
        let (panels, desk, requests) = (&mut self.panels, &self.open.desk, &mut self.requests);
        match tab {
            Tab::Plan => panels.floor_plan_ui(ui, desk, requests),
            Tab::Report => panels.report_ui(ui, desk, requests),
            Tab::Wiring => panels.graph_ui(ui, desk, requests),
            Tab::Palette => panels.palette.show(ui, desk, requests),
            Tab::Outliner => panels.outliner.show(ui, desk, requests),
            Tab::Properties => panels.properties_ui(ui, desk, requests),
            Tab::Problems => panels.problems_ui(ui, requests),
            Tab::History => panels::history::show(ui, desk, requests),
            Tab::Viewport => {}
        }
    }

    fn end_frame(&mut self, ctx: &Context, _: &mut Shared) {
        self.handle_requests(ctx);
        if std::mem::take(&mut self.open.desk.wants_framing) {
            self.panels.floor_plan.show_selection();
        }
    }

    fn leave(&mut self) {
        self.open.desk.with_history(History::commit);
    }

    fn can(&self, command: Command) -> bool {
        match command {
            Cut | Copy | Duplicate | Delete => !self.selection().is_empty(),
            Rename => self.chosen_room().is_some(),
            QuarterTurn => self.chosen_room().is_some() && !self.tomb().is_axis(),
            _ => matches!(command, Paste | SelectAll | Add | Frame),
        }
    }

    fn is_on(&self, _: Command) -> bool {
        false
    }

    fn run(&mut self, command: Command, ctx: &Context, shared: &mut Shared) {
        if let Err(refusal) = self.obey(command, ctx, shared) {
            self.requests.refuse(refusal.0);
        }
        self.handle_requests(ctx);
    }

    fn hint(&self, _: &Shared) -> String {
        let tomb = self.tomb();
        let hint = match self.selection().first() {
            Some(id) if tomb.switches.contains_key(id) => {
                "Drag it into a room to move it, or onto a way to open that too."
            }
            Some(id) if tomb.things.contains_key(id) => "Drag it into another room.",
            Some(id) if tomb.ways.contains_key(id) => {
                "Change its kind in Properties, or pick a lock in the palette."
            }
            Some(_) if tomb.is_axis() => {
                "+ adds a room after it. Drag it onto another to reorder. The palette adds locks and things."
            }
            Some(_) => {
                "+ adds a room. Drag moves it, Shift-drag its branch. The palette adds locks and things."
            }
            None => {
                "Click a room, way or thing. Drag the paper to pan, scroll to zoom, Shift-drag to select many."
            }
        };
        hint.into()
    }

    fn summary(&self) -> String {
        counted(self.tomb().rooms.len(), "room")
    }

    fn staging(&self) -> Option<Staging<'_>> {
        None
    }
}
