//! The wiring graph, of a level or of a tomb.
//!
//! egui-snarl draws the nodes in view and drags the wires. It holds nothing that matters: each frame
//! it is told what the document says, and whatever is done in it comes back as an edit.

mod board;
mod canvas;
mod card;
mod gestures;
pub mod layout;
mod level;
mod menu;
mod node;
mod tomb;
mod trial;

use common::id::Id;
use egui::{Align, Layout, Rect, Ui, UiBuilder};
use widgets::{controls, icons, probe, theme};

use crate::{Desk, Requests};
use board::Board;
use canvas::Canvas;
use card::{Lights, Wired};
use gestures::{Gestures, Opening};
pub use level::Graph;
pub use tomb::TombGraph;

/// What the graphs of all documents have in common.
#[derive(Default)]
struct Wiring {
    board: Board,
    canvas: Canvas,
    gestures: Gestures,
    /// Whether parts with no link yet have nodes only while they are selected.
    hides_unwired: bool,
    seen_selection: u64,
}

/// What a frame of the graph leaves to its owner.
struct Shown {
    flipped: Option<Id>,
    opening: Option<Opening>,
    /// The column of tools, for more of them.
    tools: Ui,
}

impl Wiring {
    /// `hint` is what an empty graph says to do.
    fn show<D: Wired>(
        &mut self,
        ui: &mut Ui,
        desk: &Desk<D>,
        lights: Option<&dyn Lights>,
        can_flip: bool,
        hint: &str,
        requests: &mut Requests<D>,
    ) -> Shown {
        let whole = ui.available_rect_before_wrap();
        let (tools, area) =
            whole.split_left_right_at_x(whole.left() + theme::ROW_HEIGHT + theme::GAP);
        probe::mark(ui, "graph", area);

        self.board.page = canvas::page(area);
        let newcomers = self
            .board
            .read(desk, !self.hides_unwired, self.canvas.view());
        self.follow(desk, newcomers, area);
        let scene = node::Scene {
            selection: desk.selection(),
            board: &self.board,
            lights,
            can_flip,
        };
        let mut canvas_ui = ui.new_child(UiBuilder::new().max_rect(area));
        let drawn = self.canvas.show(&mut canvas_ui, &scene);
        if self.board.nodes().is_empty() {
            controls::empty_hint(
                &mut ui.new_child(UiBuilder::new().max_rect(area)),
                icons::GRAPH,
                hint,
            );
        }
        let opening =
            self.gestures
                .act(ui, (desk, &self.board), &drawn, &mut self.canvas, requests);

        let tools = UiBuilder::new()
            .max_rect(tools.shrink(theme::GAP / 2.0))
            .layout(Layout::top_down(Align::Center));
        let mut tools = ui.new_child(tools);
        self.tools_ui(&mut tools, desk, area, requests);
        Shown {
            flipped: drawn.flipped,
            opening,
            tools,
        }
    }

    /// Keeps in view what has just appeared, or has just been chosen in another panel.
    fn follow(&mut self, desk: &Desk<impl Wired>, newcomers: Rect, area: Rect) {
        let is_new = std::mem::replace(&mut self.seen_selection, desk.selection_revision())
            != desk.selection_revision();
        if self.canvas.view().is_none() {
            if self.board.bounds().is_finite() {
                self.canvas.open_on(self.board.opening_bounds(), area);
            }
        } else if is_new && desk.selection().len() == 1 && !self.gestures.is_pressing() {
            let chosen = desk.selection().first().and_then(|&id| self.board.node(id));
            self.canvas
                .bring_into_view(chosen.map_or(newcomers, |node| node.rect));
        } else {
            self.canvas.bring_into_view(newcomers);
        }
    }

    fn tools_ui<D: Wired>(
        &mut self,
        ui: &mut Ui,
        desk: &Desk<D>,
        area: Rect,
        requests: &mut Requests<D>,
    ) {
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
            !self.hides_unwired,
        )
        .clicked()
        {
            self.hides_unwired = !self.hides_unwired;
        }
    }
}
