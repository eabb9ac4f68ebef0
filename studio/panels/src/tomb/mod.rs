//! The panels of a tomb. Its history and problems are listed as a level's are.

mod outliner;
mod palette;
mod properties;

use common::{
    problem::Problem,
    tomb::{Tomb, report::Report},
};
use desk::tomb::{Live, carry_out};
use egui::{Align, Layout, Rect, Ui, UiBuilder, vec2};
use widgets::{
    controls, icons,
    theme::{self, GAP, ROW_HEIGHT},
    tomb::{FloorPlan, Instant, Playback, Scene, report},
};

use crate::{Desk, Requests, graph::TombGraph, problems};

/// The state of all one tomb's panels, which share a report and its scrubber.
#[derive(Default)]
pub struct TombPanels {
    pub floor_plan: FloorPlan,
    pub palette: palette::Palette,
    pub outliner: outliner::Outliner,
    graph: TombGraph,
    live: Live,
    playback: Playback,
}

impl TombPanels {
    /// Keeps the report in step with the document. To be called every frame, before any panel.
    pub fn update(&mut self, ctx: &egui::Context, desk: &Desk<Tomb>) {
        if self.live.follow(ctx, desk) {
            self.playback = Playback::default();
        }
        if let Some(report) = self.live.report() {
            self.playback.advance(ctx, report);
        }
    }

    /// The report on the tomb as it stands; none while that is being worked out.
    pub fn report(&self) -> Option<&Report> {
        self.live.report()
    }

    /// The position that the report's scrubber is at, if it is in use.
    pub fn scrubbed(&self) -> Option<common::tomb::rules::Position> {
        Some(self.playback.moment(self.report()?)?.position)
    }

    /// None, like the report, while they are being worked out.
    pub fn problems(&self) -> Option<&[Problem<Tomb>]> {
        self.report().map(|_| self.live.problems())
    }

    pub fn floor_plan_ui(&mut self, ui: &mut Ui, desk: &Desk<Tomb>, requests: &mut Requests<Tomb>) {
        let area = ui.available_rect_before_wrap();
        let scene = Scene {
            tomb: desk.document(),
            selection: desk.selection(),
            report: self.live.report(),
            playback: self.playback,
        };
        let actions = self.floor_plan.show(ui, scene);
        carry_out(desk, actions, ui.input(|input| input.modifiers), requests);
        self.plan_tools_ui(ui, area, desk.document());
    }

    fn plan_tools_ui(&mut self, ui: &mut Ui, area: Rect, tomb: &Tomb) {
        let count = if tomb.is_axis() { 2.0 } else { 3.0 };
        let tray = egui::Align2::RIGHT_TOP.anchor_size(
            area.right_top() + vec2(-GAP, GAP),
            vec2(count, 1.0) * ROW_HEIGHT,
        );
        ui.painter()
            .rect_filled(tray.expand(2.0), theme::RADIUS, theme::PANEL);
        let ui = &mut ui.new_child(
            UiBuilder::new()
                .max_rect(tray)
                .layout(Layout::right_to_left(Align::Center)),
        );
        ui.spacing_mut().item_spacing.x = 0.0;
        let plan = &mut self.floor_plan;
        if controls::icon_button(ui, icons::CORNERS_OUT, "Fit the tomb", false).clicked() {
            plan.fit();
        }
        plan.hides_legend ^=
            controls::icon_button(ui, icons::LIST_BULLETS, "Legend", !plan.hides_legend).clicked();
        if !tomb.is_axis() {
            let name = "Drag whole branches (or hold Shift)";
            plan.moves_branches ^=
                controls::icon_button(ui, icons::TREE_STRUCTURE, name, plan.moves_branches)
                    .clicked();
        }
    }

    pub fn report_ui(&mut self, ui: &mut Ui, desk: &Desk<Tomb>, requests: &mut Requests<Tomb>) {
        let actions = report::show(
            ui,
            self.live.report(),
            self.live.offers(),
            &mut self.playback,
        );
        carry_out(desk, actions, ui.input(|input| input.modifiers), requests);
    }

    pub fn graph_ui(&mut self, ui: &mut Ui, desk: &Desk<Tomb>, requests: &mut Requests<Tomb>) {
        let instant = self
            .live
            .report()
            .and_then(|report| Instant::of(report, self.playback));
        self.graph.show(ui, desk, instant, requests);
    }

    pub fn problems_ui(&self, ui: &mut Ui, requests: &mut Requests<Tomb>) {
        match self.problems() {
            Some(found) => problems::list(ui, found, requests),
            None => controls::empty_hint(ui, icons::HOURGLASS, "Checking…"),
        }
    }

    pub fn properties_ui(&self, ui: &mut Ui, desk: &Desk<Tomb>, requests: &mut Requests<Tomb>) {
        properties::show(ui, desk, requests);
    }
}
