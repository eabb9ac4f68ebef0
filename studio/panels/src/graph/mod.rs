//! The wiring graph: a node for each item that takes part in a puzzle, and a wire for each link.
//!
//! egui-snarl draws the nodes in view and drags the wires. It holds nothing that matters: each frame
//! it is told what the document says, and whatever is done in it comes back as an edit.

mod board;
mod canvas;
mod gestures;
pub mod layout;
mod menu;
mod node;
mod trial;

use common::{level::Level, signal::Circuit};
use egui::{Align, Layout, Rect, Ui, UiBuilder};
use widgets::{controls, icons, probe, theme};

use crate::{Desk, Requests};
use board::Board;
use canvas::Canvas;
use gestures::Gestures;
use trial::Trial;

pub struct Graph {
    board: Board,
    canvas: Canvas,
    gestures: Gestures,
    trial: Option<Trial>,
    /// Whether puzzle parts with no link yet have nodes, even when they are not selected.
    shows_unwired: bool,
    seen_selection: u64,
}

impl Default for Graph {
    fn default() -> Self {
        Self {
            board: Board::default(),
            canvas: Canvas::default(),
            gestures: Gestures::default(),
            trial: None,
            shows_unwired: true,
            seen_selection: 0,
        }
    }
}

impl Graph {
    /// The circuit being tried out in the graph, if a trigger has been flipped.
    pub fn trial(&self) -> Option<&Circuit> {
        self.trial.as_ref().map(Trial::circuit)
    }

    /// `playing` is the circuit of the world being played, which then lights the wires.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        desk: &Desk<Level>,
        playing: Option<&Circuit>,
        requests: &mut Requests<Level>,
    ) {
        let whole = ui.available_rect_before_wrap();
        let (tools, area) =
            whole.split_left_right_at_x(whole.left() + theme::ROW_HEIGHT + theme::GAP);
        probe::mark(ui, "graph", area);

        let newcomers = self
            .board
            .read(desk, self.shows_unwired, self.canvas.view());
        self.follow(desk, newcomers, area);
        match &mut self.trial {
            Some(trial) if playing.is_none() => trial.advance(ui.ctx(), desk),
            _ => self.trial = None,
        }

        let circuit = playing.or(self.trial.as_ref().map(Trial::circuit));
        let scene = node::Scene {
            desk,
            board: &self.board,
            circuit,
            can_flip: playing.is_none(),
        };
        let mut canvas_ui = ui.new_child(UiBuilder::new().max_rect(area));
        let drawn = self.canvas.show(&mut canvas_ui, &scene);
        if self.board.nodes().is_empty() {
            let hint = "Place a lever and a door, then drag from one's pin to the other's.\nRight-click here to add logic.";
            controls::empty_hint(
                &mut ui.new_child(UiBuilder::new().max_rect(area)),
                icons::GRAPH,
                hint,
            );
        }
        self.gestures
            .act(ui, &scene, &drawn, &mut self.canvas, requests);
        if let Some(id) = drawn.flipped {
            self.trial.get_or_insert_with(|| Trial::new(desk)).flip(id);
        }

        let tools = UiBuilder::new()
            .max_rect(tools.shrink(theme::GAP / 2.0))
            .layout(Layout::top_down(Align::Center));
        self.tools_ui(&mut ui.new_child(tools), desk, area, requests);
    }

    /// Keeps in view what has just appeared, or has just been chosen in another panel.
    fn follow(&mut self, desk: &Desk<Level>, newcomers: Rect, area: Rect) {
        let is_new = std::mem::replace(&mut self.seen_selection, desk.selection_revision())
            != desk.selection_revision();
        if self.canvas.view().is_none() {
            if self.board.bounds().is_finite() {
                self.canvas.open_on(self.board.bounds(), area);
            }
        } else if is_new && desk.selection().len() == 1 && !self.gestures.is_pressing() {
            let chosen = desk.selection().first().and_then(|&id| self.board.node(id));
            self.canvas
                .bring_into_view(chosen.map_or(newcomers, |node| node.rect));
        } else {
            self.canvas.bring_into_view(newcomers);
        }
    }

    fn tools_ui(
        &mut self,
        ui: &mut Ui,
        desk: &Desk<Level>,
        area: Rect,
        requests: &mut Requests<Level>,
    ) {
        let add = controls::icon_button(ui, icons::PLUS, "Add logic", false);
        if add.clicked() {
            self.gestures.offer_logic(
                add.rect.right_top(),
                self.board.free_spot(self.canvas.view()),
            );
        }
        if controls::icon_button(ui, icons::MAGIC_WAND, "Tidy the graph", false).clicked() {
            let (edit, bounds) = self.board.tidy(desk.document());
            requests.apply(edit);
            self.canvas.fit(bounds, area);
        }
        if controls::icon_button(ui, icons::CORNERS_OUT, "Fit the graph", false).clicked() {
            self.canvas.fit(self.board.bounds(), area);
        }
        if controls::icon_button(
            ui,
            icons::PLUGS,
            "Show parts with no link",
            self.shows_unwired,
        )
        .clicked()
        {
            self.shows_unwired = !self.shows_unwired;
        }
        if self.trial.is_some()
            && controls::icon_button(
                ui,
                icons::ARROW_COUNTER_CLOCKWISE,
                "Reset the signals",
                false,
            )
            .clicked()
        {
            self.trial = None;
        }
    }
}
