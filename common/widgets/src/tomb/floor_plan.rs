//! The floor plan as a widget: its view, and what pointing and dragging mean on it.

use std::collections::BTreeSet;

use common::{
    document::Document,
    id::Id,
    tomb::{Tomb, report::Report},
};
use egui::{
    Align2, Button, CursorIcon, Key, PointerButton, Pos2, Rect, Response, Sense, Ui, Vec2,
    emath::TSTransform, vec2,
};

use super::{
    Action, Playback,
    drawing::Drawing,
    gestures::{box_select, drop_room, drop_token, handles_ui},
    legend, menus,
    pen::Pen,
    playback::Instant,
    sheet::Sheet,
};
use crate::{
    icons,
    probe::{self, Probed},
    theme::{self, paper},
};

const MIN_SCALE: f32 = 0.08;
const MAX_SCALE: f32 = 2.5;
/// Fitting never makes a small tomb larger than this.
const FIT_SCALE: f32 = 1.3;
/// Kept clear round a fitted tomb, in the sheet's units.
const MARGIN: f32 = 52.0;
/// Kept clear above it for the title and the buttons, in points.
const HEADING: f32 = 32.0;
const FIRST_ROOMS: &str = "Add the first rooms";

/// All that a frame of the floor plan is drawn from.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub tomb: &'a Tomb,
    pub selection: &'a BTreeSet<Id>,
    /// Of this very tomb; none while it is being worked out.
    pub report: Option<&'a Report>,
    pub playback: Playback,
}

#[derive(Clone, Copy)]
enum Drag {
    Pan,
    /// Selecting by a box from this corner.
    Box(Pos2),
    Room(Id),
    Token(Id),
}

#[derive(Default)]
pub struct FloorPlan {
    /// Whether dragging a room takes its whole branch along. Shift does the opposite.
    pub moves_branches: bool,
    pub hides_legend: bool,
    /// The point of the sheet at the middle of the view, and the scale. With none, the view keeps
    /// the whole tomb in sight.
    view: Option<(Pos2, f32)>,
    wants_selection: bool,
    drag: Option<Drag>,
    /// The part that the open context menu is for.
    menu_part: Option<Id>,
}

impl FloorPlan {
    /// Shows the whole tomb, and goes on doing so until the view is moved.
    pub fn fit(&mut self) {
        self.view = None;
    }

    /// Brings the selection into view on the next frame.
    pub fn show_selection(&mut self) {
        self.wants_selection = true;
    }

    pub fn show(&mut self, ui: &mut Ui, scene: Scene) -> Vec<Action> {
        let mut area = ui.available_rect_before_wrap();
        ui.advance_cursor_after_rect(area);
        ui.painter().rect_filled(area, 0.0, paper::SHEET);
        if !self.hides_legend {
            area.max.y -= legend::show(ui, area, scene.tomb);
        }
        let response = ui.interact(area, ui.id().with("floor plan"), Sense::click_and_drag());
        probe::mark(ui, "floor-plan", area);

        let sheet = Sheet::of(scene.tomb.survey());
        let instant = scene
            .report
            .and_then(|report| Instant::of(report, scene.playback));
        let to_screen = self.steer(ui, &response, &sheet, scene, instant.as_ref());
        let painter = ui.painter_at(area);
        let pen = Pen {
            painter: &painter,
            to_screen,
        };
        let pointer = response
            .interact_pointer_pos()
            .or(response.hover_pos())
            .map(|pointer| to_screen.inverse() * pointer);
        let hovered = pointer
            .filter(|_| self.drag.is_none())
            .and_then(|pointer| sheet.part_at(pointer));
        Drawing {
            pen,
            sheet: &sheet,
            report: scene.report,
            instant: instant.as_ref(),
            selection: scene.selection,
            hovered,
        }
        .draw();
        title_block(&painter, scene.tomb);
        if let Some(report) = scene.report.filter(|_| !self.hides_legend) {
            legend::show_troubles(ui, area, report);
        }
        for (id, rect) in scene
            .tomb
            .ids()
            .filter_map(|id| Some((id, sheet.bounds_of(id)?)))
        {
            probe::mark(
                ui,
                format_args!("part:{id}"),
                (to_screen * rect).intersect(area),
            );
        }

        if let Some(boy) = instant
            .as_ref()
            .and_then(|instant| instant.trail(&sheet).pop())
        {
            probe::mark(
                ui,
                "boy",
                Rect::from_center_size(to_screen * boy, Vec2::splat(2.0)),
            );
        }

        let mut actions = Vec::new();
        if sheet.survey.main_rooms().next().is_none() {
            let button = Button::new(format!("{} {FIRST_ROOMS}", icons::PLUS));
            let place = Rect::from_center_size(area.center(), vec2(200.0, 32.0));
            if ui
                .place(place, button)
                .probed(ui, format_args!("button:{FIRST_ROOMS}"))
                .clicked()
            {
                actions.push(Action::Edit(scene.tomb.add_first_rooms()));
            }
        }
        if self.drag.is_none() {
            actions.extend(handles_ui(ui, pen, &sheet, scene.selection));
        }
        actions.extend(self.drag_ui(ui, &response, pen, &sheet, scene.selection));
        if response.clicked()
            || (response.secondary_clicked()
                && hovered.is_some_and(|id| !scene.selection.contains(&id)))
        {
            actions.push(Action::Pick(hovered.into_iter().collect()));
        }
        if response.secondary_clicked() {
            self.menu_part = hovered;
        }
        if let Some(part) = self.menu_part.filter(|&part| scene.tomb.has(part)) {
            response.context_menu(|ui| actions.extend(menus::context_ui(ui, scene.tomb, part)));
        }
        if let Some(id) = hovered
            .filter(|id| !scene.tomb.rooms.contains_key(id) && !response.context_menu_opened())
        {
            response.on_hover_text_at_pointer(sheet.survey.title(id));
        }
        actions
    }

    /// Pans and zooms, and returns where the sheet now lies on the screen.
    fn steer(
        &mut self,
        ui: &Ui,
        response: &Response,
        sheet: &Sheet,
        scene: Scene,
        instant: Option<&Instant>,
    ) -> TSTransform {
        let area = response.rect.with_min_y(response.rect.top() + HEADING);
        let fitted = |bounds: Rect, most: f32| match bounds.is_finite() {
            true => (
                bounds.center(),
                (area.size() / bounds.expand(MARGIN).size())
                    .min_elem()
                    .clamp(MIN_SCALE, most.max(MIN_SCALE)),
            ),
            false => (Pos2::ZERO, 1.0),
        };
        let before = self
            .view
            .unwrap_or_else(|| fitted(sheet.bounds(), FIT_SCALE));
        let (mut centre, mut scale) = before;
        if std::mem::take(&mut self.wants_selection) {
            let chosen = scene
                .selection
                .iter()
                .filter_map(|&id| sheet.bounds_of(id))
                .reduce(Rect::union);
            (centre, scale) = chosen.map_or(before, |bounds| fitted(bounds, scale.max(0.9)));
        }
        if matches!(self.drag, Some(Drag::Pan)) {
            centre -= response.drag_delta() / scale;
        }
        if let Some(pointer) = response.hover_pos() {
            let (pinch, wheel) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta));
            let zoomed = (scale * pinch * (1.0 + wheel.y.clamp(-150.0, 150.0) / 300.0))
                .clamp(MIN_SCALE, MAX_SCALE);
            centre += (pointer - area.center()) * (1.0 / scale - 1.0 / zoomed)
                - vec2(wheel.x / zoomed, 0.0);
            scale = zoomed;
        }
        if let Some(boy) = instant
            .filter(|_| scene.playback.is_playing)
            .and_then(|instant| instant.trail(sheet).pop())
        {
            centre += boy
                - Rect::from_center_size(centre, area.size() / scale)
                    .shrink(MARGIN / 2.0)
                    .clamp(boy);
        }
        if (centre, scale) != before {
            self.view = Some((centre, scale));
        }
        TSTransform::new((area.center() - centre * scale).round(), scale)
    }

    /// Shows where a drag would land, and makes its edit when it ends.
    fn drag_ui(
        &mut self,
        ui: &Ui,
        response: &Response,
        pen: Pen,
        sheet: &Sheet,
        selection: &BTreeSet<Id>,
    ) -> Option<Action> {
        let (origin, modifiers, is_cancelled) = ui.input(|input| {
            (
                input.pointer.press_origin(),
                input.modifiers,
                input.key_pressed(Key::Escape),
            )
        });
        let from_screen = pen.to_screen.inverse();
        if response.drag_started() {
            self.drag = origin.map(|origin| {
                match sheet
                    .part_at(from_screen * origin)
                    .filter(|_| response.dragged_by(PointerButton::Primary))
                {
                    Some(id) if sheet.tokens.contains_key(&id) => Drag::Token(id),
                    Some(id) if sheet.survey.spot(id).is_some() => {
                        Drag::Room(sheet.survey.host(id))
                    }
                    _ if modifiers.shift => Drag::Box(from_screen * origin),
                    _ => Drag::Pan,
                }
            });
        }
        let drag = self.drag.filter(|_| !is_cancelled);
        self.drag = drag.filter(|_| response.dragged());
        let pointer = from_screen * response.interact_pointer_pos()?;
        let action = match drag? {
            Drag::Pan => None,
            Drag::Box(corner) => Some(box_select(pen, sheet, Rect::from_two_pos(corner, pointer))),
            Drag::Room(room) => drop_room(
                pen,
                sheet,
                room,
                pointer,
                self.moves_branches != modifiers.shift,
            )
            .map(Action::Edit),
            Drag::Token(token) => {
                drop_token(pen, sheet, token, selection, pointer).map(Action::Edit)
            }
        };
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        if let Some(Action::Edit(outcome)) = &action {
            let (words, colour) = outcome.as_ref().map_or_else(
                |refusal| (&refusal.0, paper::TROUBLE),
                |edit| (&edit.label, paper::INK),
            );
            caption(pen, words, colour);
        }
        action
            .filter(|_| response.drag_stopped() && response.rect.contains(pen.to_screen * pointer))
    }
}

/// The tomb's title and the kind of drawing, with north marked on a plan.
fn title_block(painter: &egui::Painter, tomb: &Tomb) {
    let title = if tomb.header.title.is_empty() {
        "Untitled tomb"
    } else {
        &tomb.header.title
    };
    let kind = if tomb.is_axis() {
        "SECTION".into()
    } else {
        format!("PLAN   {} N", icons::ARROW_UP)
    };
    let corner = painter.clip_rect().min + vec2(12.0, 8.0);
    let title = painter.text(
        corner,
        Align2::LEFT_TOP,
        title,
        egui::FontId::proportional(15.0),
        paper::INK,
    );
    painter.text(
        title.left_bottom(),
        Align2::LEFT_TOP,
        kind,
        theme::small(),
        paper::INK_WEAK,
    );
}

/// Says at the foot of the sheet what letting go would do.
fn caption(pen: Pen, words: &str, colour: egui::Color32) {
    let area = pen.painter.clip_rect();
    let galley = pen.painter.layout(
        words.to_owned(),
        theme::body(),
        paper::FLOOR,
        area.width() - 48.0,
    );
    let rect =
        Align2::CENTER_BOTTOM.anchor_size(area.center_bottom() - vec2(0.0, 16.0), galley.size());
    pen.painter
        .rect_filled(rect.expand2(vec2(10.0, 5.0)), theme::RADIUS, colour);
    pen.painter.galley(rect.min, galley, paper::FLOOR);
}
