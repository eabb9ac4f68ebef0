//! The editor of one level: its panels, its viewport, and what the commands do to it.

mod commands;
pub mod viewport;

use common::{document::History, level::Level, number::counted, problem::Severity};
use egui::{Context, Ui};
use panels::{Requests, Selection, graph::Graph, outliner::Outliner, properties::Properties};

use crate::{
    command::Command,
    editor::{Editor, Play, Shared, Staging},
    files::{Open, OpenFile},
    shell::{
        bars,
        dock::{Tab, Workbench},
    },
};
use viewport::{Tool, Viewport};

const CONTEXT_MENU: bars::Groups = {
    use Command::*;
    &[
        &[PlayFromHere],
        &[Copy, Paste, Duplicate, Delete],
        &[LinkTool, ScatterTool, QuarterTurn, Settle],
        &[Rename, Group, Hide, Lock],
    ]
};

pub struct LevelEditor {
    open: Open<Level>,
    requests: Requests<Level>,
    viewport: Viewport,
    graph: Graph,
    outliner: Outliner,
    properties: Properties,
    play: Option<Play>,
}

impl LevelEditor {
    pub fn new(open: Open<Level>) -> Self {
        Self {
            open,
            requests: Requests::default(),
            viewport: Viewport::new(),
            graph: Graph::default(),
            outliner: Outliner::default(),
            properties: Properties::default(),
            play: None,
        }
    }

    fn viewport_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        if self.play.is_some() {
            return self.viewport.show_play(ui, shared);
        }
        let response = self.viewport.show(
            ui,
            &self.open.desk,
            self.graph.trial(),
            shared,
            &mut self.requests,
        );
        response.context_menu(|ui| {
            shared.commands.extend(bars::menu_ui(
                ui,
                CONTEXT_MENU,
                |command| self.can(command),
                |_| false,
            ));
        });
    }

    fn handle_requests(&mut self, ctx: &Context) {
        let mut requests = std::mem::take(&mut self.requests);
        if self.play.is_some() {
            requests.forbid_edits("Stop playing first (Esc), then change the level.");
        }
        self.open.desk.handle(ctx, requests);
    }
}

impl Editor for LevelEditor {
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
        Workbench::Level
    }

    fn problem_count(&self, severity: Severity) -> Option<usize> {
        Some(severity.count_among(self.open.desk.problems()))
    }

    fn tab_ui(&mut self, ui: &mut Ui, tab: Tab, shared: &mut Shared) {
        let (desk, requests) = (&self.open.desk, &mut self.requests);
        if self.play.is_some() && matches!(tab, Tab::Palette | Tab::Properties | Tab::History) {
            ui.disable();
        }
        match tab {
            Tab::Viewport => self.viewport_ui(ui, shared),
            Tab::Wiring => self.graph.show(ui, desk, shared.engine.circuit, requests),
            Tab::Palette => shared.palette.show(ui),
            Tab::Outliner => self.outliner.show(ui, desk, requests),
            Tab::Properties => self.properties.show(ui, desk, requests),
            Tab::Problems => panels::problems::show(ui, desk, requests),
            Tab::History => panels::history::show(ui, desk, requests),
            Tab::Plan | Tab::Report => {}
        }
    }

    fn end_frame(&mut self, ctx: &Context, shared: &mut Shared) {
        if std::mem::take(&mut self.properties.wants_linking) {
            shared.commands.push(Command::LinkTool);
        }
        self.handle_requests(ctx);
        self.viewport
            .end_frame(&self.open.desk, &shared.engine.models);
        if std::mem::take(&mut self.open.desk.wants_framing) {
            self.viewport.frame(self.open.desk.selection());
        }
    }

    fn leave(&mut self) {
        self.play = None;
        self.open.desk.with_history(History::commit);
    }

    fn can(&self, command: Command) -> bool {
        self.allows(command)
    }

    fn is_on(&self, command: Command) -> bool {
        Tool::of(command) == Some(self.viewport.tool())
    }

    fn run(&mut self, command: Command, ctx: &Context, shared: &mut Shared) {
        if let Err(refusal) = self.obey(command, ctx, shared) {
            self.requests.refuse(refusal.0);
        }
        self.handle_requests(ctx);
    }

    fn hint(&self, shared: &Shared) -> String {
        match self.play {
            Some(_) => {
                "Playing. W A S D move, Space jumps, E acts, drag to look. Esc stops.".into()
            }
            None => self.viewport.hint(&self.open.desk, shared),
        }
    }

    fn summary(&self) -> String {
        let items = counted(self.open.desk.document().items().len(), "item");
        match self.selection().len() {
            0 => items,
            selected => format!("{selected} of {items} selected"),
        }
    }

    fn staging(&self) -> Option<Staging<'_>> {
        Some(Staging {
            travels: self.graph.travels(),
            ..self.viewport.staging(&self.open.desk, self.play)
        })
    }
}
