//! The editor of one tomb: its panels, and what the commands do to it.

pub mod new;
mod par;
mod viewport;

use common::{
    document::{Document, History, Refusal},
    id::Id,
    number::counted,
    problem::Severity,
    tomb::{Tomb, rules::Position},
};
use egui::{Context, Ui};
use game::outing::Outing;
use panels::{Requests, Selection, tomb::TombPanels};
use sim::World;
use widgets::probe::Probed;

use crate::{
    command::Command::{self, *},
    editor::{self, Editor, Shared, Staging},
    files::{Open, OpenFile},
    shell::dock::{Tab, Workbench},
};

use par::Par;
use viewport::Viewport;

pub struct TombEditor {
    open: Open<Tomb>,
    requests: Requests<Tomb>,
    panels: TombPanels,
    viewport: Viewport,
    par: Option<Par>,
    play: Option<Playing>,
}

#[derive(Clone, Copy)]
enum Playing {
    /// From the door, or from a step of the report's way.
    ByHand(Option<Position>),
    Watching,
}

impl TombEditor {
    pub fn new(open: Open<Tomb>) -> Self {
        Self {
            open,
            requests: Requests::default(),
            panels: TombPanels::default(),
            viewport: Viewport::new(),
            par: None,
            play: None,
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
            (Frame, _) if self.viewport.shown_in.is_some() => {
                let rooms: Selection = selection
                    .iter()
                    .filter_map(|&id| tomb.room_of(id))
                    .collect();
                self.viewport
                    .frame(|room| rooms.is_empty() || rooms.contains(&room));
            }
            (Frame, _) if selection.is_empty() => self.panels.floor_plan.fit(),
            (Frame, _) => self.panels.floor_plan.show_selection(),
            (Play | PlayFromHere | Watch, _) => {
                self.open.desk.with_history(History::commit);
                self.viewport.follow(&self.open.desk);
                self.viewport
                    .built
                    .as_ref()
                    .map_err(|cause| Refusal(format!("It cannot be built yet. {cause}")))?;
                let from = self.panels.scrubbed().filter(|_| command == PlayFromHere);
                if command == PlayFromHere && from.is_none() {
                    return Err(Refusal(
                        "Choose a step of the way in the report first.".into(),
                    ));
                }
                // Otherwise Space would also press whatever was last used.
                ctx.memory_mut(|memory| memory.stop_text_input());
                shared.wanted_tab = Some(Tab::Viewport);
                self.play = Some(if command == Watch {
                    Playing::Watching
                } else {
                    Playing::ByHand(from)
                });
            }
            (Stop, _) => self.play = None,
            _ => {}
        }
        Ok(())
    }

    fn paste(&mut self, verb: &str, copied: &Tomb) -> Result<(), Refusal> {
        desk::tomb::paste(&self.open.desk, verb, copied, &mut self.requests)
    }

    /// The bot's time, over the report, once the tomb is known to have a way through.
    fn par_ui(&self, ui: &mut Ui, shared: &mut Shared) {
        let Some(par) = &self.par else { return };
        ui.horizontal_wrapped(|ui| {
            let watch = egui::Button::new(format!("{}  {}", Watch.icon(), Watch.label()));
            if ui
                .add_enabled(self.can(Watch), watch)
                .probed(ui, "button:Watch it played")
                .clicked()
            {
                shared.commands.push(Watch);
            }
            match par.go() {
                Some(go) => ui.label(&go.words).probed(ui, "par"),
                None => ui.weak("The bot is playing…"),
            };
        });
        ui.separator();
    }

    fn handle_requests(&mut self, ctx: &Context) {
        if self.play.is_some() {
            self.requests.forbid_edits("Stop playing to edit the tomb.");
        }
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
        if self.viewport.follow(&self.open.desk) {
            (self.par, self.play) = (None, None);
        }
        let has_way = self
            .panels
            .report()
            .is_some_and(|report| report.way.is_some());
        if let (None, Ok(built), true) = (&self.par, &self.viewport.built, has_way) {
            self.par = Some(Par::of(ctx, self.tomb().clone(), built.clone()));
        }
        self.par.iter_mut().for_each(Par::follow);
    }

    fn tab_ui(&mut self, ui: &mut Ui, tab: Tab, shared: &mut Shared) {
        if tab == Tab::Report {
            self.par_ui(ui, shared);
        }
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
            Tab::Viewport if self.play.is_some() => self.viewport.show_play(ui, shared),
            Tab::Viewport => self.viewport.show(ui, desk, shared, requests),
        }
    }

    fn end_frame(&mut self, ctx: &Context, _: &mut Shared) {
        self.handle_requests(ctx);
        self.viewport.end_frame();
        if std::mem::take(&mut self.open.desk.wants_framing) {
            self.panels.floor_plan.show_selection();
        }
    }

    fn leave(&mut self) {
        self.play = None;
        self.open.desk.with_history(History::commit);
    }

    fn can(&self, command: Command) -> bool {
        match command {
            Stop => self.play.is_some(),
            _ if self.play.is_some() => false,
            Watch => self.par.as_ref().and_then(Par::go).is_some(),
            Cut | Copy | Duplicate | Delete => !self.selection().is_empty(),
            Rename => self.chosen_room().is_some(),
            QuarterTurn => self.chosen_room().is_some() && !self.tomb().is_axis(),
            _ => matches!(
                command,
                Paste | SelectAll | Add | Frame | Play | PlayFromHere
            ),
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
            _ if self.play.is_some() => {
                "Playing. W A S D move, Space jumps, E acts, H asks the Ba. Esc stops."
            }
            _ if self.viewport.shown_in.is_some() => {
                "Click a room to select it. Right-drag orbits, with Shift pans. F frames."
            }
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
        let (built, desk) = (self.viewport.built.as_ref().ok()?, &self.open.desk);
        Some(Staging {
            level: &built.level,
            tomb: Some(built),
            revision: (self.viewport.builds, 0),
            camera: self.viewport.camera,
            rect: self.viewport.shown_in,
            selection: desk.selection(),
            selection_revision: desk.selection_revision(),
            hovered: None,
            travels: Vec::new(),
            play: self.play.map(|_| editor::Play::FromTheStart),
        })
    }

    fn as_tomb(&self) -> Option<&Tomb> {
        Some(self.tomb())
    }

    fn outing(&self) -> Option<Outing> {
        let (tomb, built) = (self.tomb().clone(), self.viewport.built.clone().ok()?);
        Some(match self.play? {
            Playing::ByHand(None) => Outing::trial(tomb, World::in_tomb(built)),
            Playing::ByHand(Some(position)) => {
                Outing::trial(tomb, World::in_tomb_at(built, position))
            }
            Playing::Watching => Outing::watched(
                tomb,
                World::in_tomb(built),
                self.par.as_ref()?.go()?.inputs.clone(),
            ),
        })
    }
}
