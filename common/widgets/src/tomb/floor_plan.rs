//! The floor plan as a widget: its view, and what pointing and dragging mean on it.

use std::collections::BTreeSet;

use common::{
    document::Document,
    id::Id,
    tomb::{Tomb, report::Report},
};
use egui::{
    Align2, Button, CursorIcon, PointerButton, Pos2, Rect, Response, Sense, Ui, Vec2, vec2,
};

use super::{
    Action, Hand, Playback,
    drawing::Drawing,
    gestures::{box_select, drop_room, drop_token, handles_ui, with_handles},
    legend, menus,
    pen::Pen,
    playback::Instant,
    sheet::Sheet,
    view::{MARGIN, View},
};
use crate::{
    hands::{Gesture, Hands},
    icons,
    probe::{self, Probed},
    theme::{self, paper},
};

/// Fitting never makes a small tomb larger than this.
const FIT_SCALE: f32 = 1.3;
const THUMB_FIT_SCALE: f32 = 1.9;
/// Until a thumb moves the view, it comes this close to what is selected, so that names can be read.
const THUMB_LEAST_SCALE: f32 = 1.3;
/// How far from a part a thumb may land, in the sheet's units.
const THUMB_REACH: f32 = 22.0;
/// Kept clear above a fitted tomb for the title and the buttons, in points.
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
    pub hand: Hand,
    /// Whether dragging a room takes its whole branch along. Shift does the opposite.
    pub moves_branches: bool,
    pub hides_legend: bool,
    /// The point of the sheet at the middle of the view, and the scale. With none, the view keeps
    /// the whole tomb in sight.
    view: Option<(Pos2, f32)>,
    wants_selection: bool,
    /// The selection and the area when a thumb's view last made room for buttons.
    shown: Option<(Option<Id>, Rect)>,
    nudge: Option<(Vec2, f32)>,
    hands: Hands,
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

    /// For a stick and triggers: slides the view by points of the screen, and magnifies it.
    pub fn nudge(&mut self, by: Vec2, zoom: f32) {
        self.nudge = Some((by, zoom));
    }

    pub fn show(&mut self, ui: &mut Ui, scene: Scene) -> Vec<Action> {
        let mut area = ui.available_rect_before_wrap();
        ui.advance_cursor_after_rect(area);
        ui.painter().rect_filled(area, 0.0, paper::SHEET);
        if !self.hides_legend {
            area.max.y -= legend::show(ui, area, scene.tomb);
        }
        let response = ui.interact(area, ui.id().with("floor plan"), Sense::CLICK | Sense::DRAG);
        probe::mark(ui, "floor-plan", area);

        let sheet = Sheet::of(scene.tomb.survey());
        let instant = scene
            .report
            .and_then(|report| Instant::of(report, scene.playback));
        let boy = instant
            .as_ref()
            .and_then(|instant| instant.trail(&sheet).pop());
        let mut view = self.follow(area, &sheet, scene, boy);
        let (before, is_mouse) = (view, self.hand == Hand::Mouse);
        self.steer(&response, &mut view);
        let (mut actions, dropped) = self.feel(ui, &response, &sheet, scene.selection, &mut view);
        if view != before {
            self.view = Some((view.centre, view.scale));
        }
        let to_screen = view.to_screen();
        let painter = ui.painter_at(area);
        let pen = Pen {
            painter: &painter,
            to_screen,
            hand: self.hand,
        };
        let pointer = response
            .interact_pointer_pos()
            .or(response.hover_pos())
            .map(|pointer| to_screen.inverse() * pointer);
        let hovered = pointer
            .filter(|_| self.drag.is_none())
            .and_then(|pointer| self.part_at(&sheet, pointer));
        Drawing {
            pen,
            sheet: &sheet,
            report: scene.report,
            instant: instant.as_ref(),
            selection: scene.selection,
            hovered,
        }
        .draw();
        if is_mouse {
            title_block(&painter, scene.tomb);
        }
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

        if let Some(boy) = boy {
            probe::mark(
                ui,
                "boy",
                Rect::from_center_size(to_screen * boy, Vec2::splat(2.0)),
            );
        }

        if is_mouse && sheet.survey.main_rooms().next().is_none() {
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
        if let Some((drag, at)) = dropped.or(self.drag.zip(self.hands.dragging())) {
            let action = self.drag_ui(
                ui,
                pen,
                &sheet,
                scene.selection,
                drag,
                to_screen.inverse() * at,
            );
            actions.extend(action.filter(|_| dropped.is_some()));
        }
        if !is_mouse {
            return actions;
        }
        if response.secondary_clicked() && hovered.is_some_and(|id| !scene.selection.contains(&id))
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

    /// What taps picked, and the drag that was let go, with where.
    fn feel(
        &mut self,
        ui: &Ui,
        response: &Response,
        sheet: &Sheet,
        selection: &BTreeSet<Id>,
        view: &mut View,
    ) -> (Vec<Action>, Option<(Drag, Pos2)>) {
        let mut actions = Vec::new();
        let mut dropped = None;
        for gesture in self.hands.read(response) {
            let on_sheet = |at| view.to_screen().inverse() * at;
            match gesture {
                Gesture::Tap(at) => actions.push(Action::Pick(Vec::from_iter(
                    self.part_at(sheet, on_sheet(at)),
                ))),
                Gesture::Take(at, button) => {
                    self.drag = Some(self.begin_drag(ui, sheet, selection, on_sheet(at), button))
                }
                Gesture::Drag { from, to } if matches!(self.drag, Some(Drag::Pan)) => {
                    view.slide(to - from)
                }
                Gesture::Drag { .. } => {}
                Gesture::Release(at) => {
                    dropped = self
                        .drag
                        .take()
                        .map(|drag| (drag, at))
                        .filter(|_| response.rect.contains(at))
                }
                Gesture::Abandon => self.drag = None,
                Gesture::Pinch(pinch) => {
                    let [from, to] = pinch.middles();
                    view.zoom(pinch.spread(), from);
                    view.slide(to - from);
                }
            }
        }
        (actions, dropped)
    }

    /// A thumb also finds what it only comes near.
    fn part_at(&self, sheet: &Sheet, point: Pos2) -> Option<Id> {
        let nearest = || {
            let parts = sheet
                .survey
                .tomb
                .ids()
                .filter_map(|id| Some((id, sheet.bounds_of(id)?.distance_to_pos(point))));
            let near =
                parts.filter(|(_, distance)| self.hand == Hand::Thumb && *distance < THUMB_REACH);
            near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
        };
        sheet.part_at(point).or_else(nearest)
    }

    /// The view that shows the tomb, or the selection when that is asked for, or the boy as he walks.
    fn follow(&mut self, area: Rect, sheet: &Sheet, scene: Scene, boy: Option<Pos2>) -> View {
        let is_thumb = self.hand == Hand::Thumb;
        let (heading, largest) = if is_thumb {
            (0.0, THUMB_FIT_SCALE)
        } else {
            (HEADING, FIT_SCALE)
        };
        let area = area.with_min_y(area.top() + heading);
        let chosen = scene
            .selection
            .iter()
            .filter_map(|&id| sheet.bounds_of(id))
            .reduce(Rect::union);
        let wanted = std::mem::take(&mut self.wants_selection)
            .then_some(chosen)
            .flatten();
        self.view.take_if(|_| is_thumb && wanted.is_some());
        let before = self.view.map_or_else(
            || View::fitting(area, sheet.bounds(), largest),
            |(centre, scale)| View {
                area,
                centre,
                scale,
            },
        );
        let (mut view, is_moved) = (before, self.view.is_some());
        if is_thumb {
            if let Some(subject) = boy
                .or(chosen.map(|bounds| bounds.center()))
                .filter(|_| !is_moved)
            {
                view.close_in(THUMB_LEAST_SCALE, subject, sheet.bounds());
            }
            let about = Some((scene.selection.first().copied(), area));
            let has_changed = std::mem::replace(&mut self.shown, about) != about;
            if let Some(bounds) = chosen.filter(|_| has_changed || !is_moved) {
                view.bring_in(with_handles(view.scale, sheet, bounds));
            }
        } else if let Some(bounds) = wanted {
            view = View::fitting(area, bounds, view.scale.max(0.9));
        }
        if let Some(boy) = boy.filter(|_| scene.playback.is_playing || is_thumb) {
            view.bring_in(Rect::from_pos(boy).expand(MARGIN / 2.0));
        }
        if view != before && (is_moved || !is_thumb) {
            self.view = Some((view.centre, view.scale));
        }
        view
    }

    /// The wheel, a trackpad and a stick.
    fn steer(&mut self, response: &Response, view: &mut View) {
        if let Some((by, zoom)) = self.nudge.take() {
            view.slide(by);
            view.zoom(zoom, view.area.center());
        }
        let (pinch, wheel, is_touched) = response.ctx.input(|input| {
            (
                input.zoom_delta(),
                input.smooth_scroll_delta,
                input.any_touches(),
            )
        });
        if let Some(pointer) = response.hover_pos().filter(|_| !is_touched) {
            view.zoom(
                pinch * (1.0 + wheel.y.clamp(-150.0, 150.0) / 300.0),
                pointer,
            );
            view.slide(vec2(wheel.x, 0.0));
        }
    }

    fn begin_drag(
        &self,
        ui: &Ui,
        sheet: &Sheet,
        selection: &BTreeSet<Id>,
        origin: Pos2,
        button: PointerButton,
    ) -> Drag {
        let is_loose = |id: &Id| {
            button == PointerButton::Primary && (self.hand == Hand::Mouse || selection.contains(id))
        };
        let parts = [sheet.part_at(origin), sheet.room_at(origin)];
        match parts.into_iter().flatten().find(is_loose) {
            Some(id) if sheet.tokens.contains_key(&id) => Drag::Token(id),
            Some(id) if sheet.survey.spot(id).is_some() => Drag::Room(sheet.survey.host(id)),
            _ if self.hand == Hand::Mouse && ui.input(|input| input.modifiers.shift) => {
                Drag::Box(origin)
            }
            _ => Drag::Pan,
        }
    }

    /// Shows where a drag would land, and returns what letting go there does.
    fn drag_ui(
        &self,
        ui: &Ui,
        pen: Pen,
        sheet: &Sheet,
        selection: &BTreeSet<Id>,
        drag: Drag,
        pointer: Pos2,
    ) -> Option<Action> {
        let with_branch = self.moves_branches != ui.input(|input| input.modifiers.shift);
        let action = match drag {
            Drag::Pan => None,
            Drag::Box(corner) => Some(box_select(pen, sheet, Rect::from_two_pos(corner, pointer))),
            Drag::Room(room) => drop_room(pen, sheet, room, pointer, with_branch).map(Action::Edit),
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
        egui::FontId::proportional(theme::body().size.max(pen.hand.least_text())),
        paper::FLOOR,
        area.width() - 48.0,
    );
    let rect =
        Align2::CENTER_BOTTOM.anchor_size(area.center_bottom() - vec2(0.0, 16.0), galley.size());
    pen.painter
        .rect_filled(rect.expand2(vec2(10.0, 5.0)), theme::RADIUS, colour);
    pen.painter.galley(rect.min, galley, paper::FLOOR);
}
