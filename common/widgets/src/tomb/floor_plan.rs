//! The floor plan as a widget: its view, and what pointing and dragging mean on it.

use std::collections::BTreeSet;

use common::{
    document::Document,
    id::Id,
    tomb::{Outcome, SIDES, Tomb, Trigger, report::Report},
};
use egui::{
    Align2, CursorIcon, Key, PointerButton, Pos2, Rect, Response, Sense, Ui, Vec2, WidgetInfo,
    WidgetType, emath::TSTransform, vec2,
};

use super::{
    Action, Playback,
    drawing::Drawing,
    legend, menus,
    pen::{Pen, wash},
    playback::Instant,
    sheet::{PITCH, Sheet},
    symbols,
};
use crate::{
    icons, probe,
    theme::{self, paper},
};

const MIN_SCALE: f32 = 0.08;
const MAX_SCALE: f32 = 2.5;
/// Fitting never makes a small tomb larger than this.
const FIT_SCALE: f32 = 1.3;
/// Kept clear round a fitted tomb, in the sheet's units.
const MARGIN: f32 = 52.0;
const HANDLE_RADIUS: f32 = 11.0;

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
            area.max.y -= legend::show(ui, area, scene.tomb, scene.report).min(area.height() - 1.0);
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
        title_block(pen, area, scene.tomb);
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
        let area = response.rect;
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

fn box_select(pen: Pen, sheet: &Sheet, rect: Rect) -> Action {
    pen.outline(rect, 0.0, 1.5, paper::SELECTED);
    let is_inside = |id: &Id| {
        sheet
            .bounds_of(*id)
            .is_some_and(|bounds| rect.contains_rect(bounds))
    };
    Action::Pick(sheet.survey.tomb.ids().filter(is_inside).collect())
}

/// Draws the ghost of a dragged room or branch, and returns the move unless it is to its own square.
fn drop_room(
    pen: Pen,
    sheet: &Sheet,
    room: Id,
    pointer: Pos2,
    with_branch: bool,
) -> Option<Outcome> {
    let (survey, cell) = (&sheet.survey, sheet.cell_at(pointer));
    let offset = if sheet.is_section {
        sheet.rect_of(survey.room_at(cell)?.id)?.center_bottom()
            - sheet.rect_of(room)?.center_bottom()
    } else {
        Sheet::middle_of(cell) - Sheet::middle_of(survey.spot(room)?.cell)
    };
    let outcome = (offset != Vec2::ZERO).then(|| survey.tomb.move_room(room, cell, with_branch))?;
    let colour = if outcome.is_ok() {
        paper::SELECTED
    } else {
        paper::TROUBLE
    };
    let moved = if with_branch && !sheet.is_section {
        survey.branch(room)
    } else {
        vec![room]
    };
    for ghost in moved
        .into_iter()
        .filter_map(|room| sheet.rect_of(room))
        .map(|rect| rect.translate(offset))
    {
        pen.fill(ghost, 0.0, wash(colour, 0.3));
        pen.dashed_outline(ghost, 2.5, colour);
    }
    Some(outcome)
}

/// Draws a dragged thing or switch, and returns what dropping it here does: it moves into a room,
/// a switch is tied to a way, and a leaf to a guardian.
fn drop_token(
    pen: Pen,
    sheet: &Sheet,
    token: Id,
    selection: &BTreeSet<Id>,
    pointer: Pos2,
) -> Option<Outcome> {
    let tomb = sheet.survey.tomb;
    let kind_of = |id| tomb.switches.get(&id).map(|switch| switch.kind);
    let guardian = sheet.token_at(pointer).filter(|&id| {
        (kind_of(token), kind_of(id)) == (Some(Trigger::Leaf), Some(Trigger::Guardian))
    });
    let target = guardian
        .or_else(|| sheet.room_at(pointer))
        .or_else(|| kind_of(token).and(sheet.way_at(pointer)));
    target
        .and_then(|id| sheet.bounds_of(id))
        .into_iter()
        .for_each(|rect| pen.outline(rect.expand(3.0), 3.0, 3.0, paper::SELECTED));
    match kind_of(token) {
        Some(kind) => symbols::switch(pen, pointer, kind, false),
        None => symbols::thing(pen, pointer, tomb.things.get(&token)?),
    }
    let target = target.filter(|&target| tomb.room_of(token) != Some(target))?;
    let tokens = selection
        .iter()
        .copied()
        .filter(|id| selection.contains(&token) && sheet.tokens.contains_key(id));
    Some(if tomb.rooms.contains_key(&target) {
        tomb.move_into(&tokens.chain([token]).collect(), target)
    } else {
        tomb.connect(token, target)
    })
}

/// The buttons round the one selected room: add a room on a free side, or join a neighbour.
fn handles_ui(ui: &Ui, pen: Pen, sheet: &Sheet, selection: &BTreeSet<Id>) -> Option<Action> {
    let (survey, tomb) = (&sheet.survey, sheet.survey.tomb);
    let room = *selection
        .first()
        .filter(|&&room| selection.len() == 1 && survey.host(room) == room)?;
    let (spot, rect, free) = (
        survey.spot(room)?,
        sheet.rect_of(room)?,
        tomb.free_sides(room),
    );
    let mut action = None;
    for (side, compass) in SIDES.into_iter().zip(["north", "east", "south", "west"]) {
        let step = vec2(side.x as f32, side.y as f32);
        let at = if sheet.is_section {
            rect.right_top() + vec2(0.0, -4.0)
        } else {
            rect.center() + step * PITCH / 2.0
        };
        let neighbour = survey
            .room_at(spot.cell + side)
            .map(|room| room.id)
            .filter(|_| !sheet.is_section);
        if free.contains(&side) {
            let name = if sheet.is_section {
                "Add a room after this".into()
            } else {
                format!("Add a room to the {compass}")
            };
            if handle_ui(ui, pen, at, icons::PLUS, &name) {
                action = Some(tomb.add_room(room, side));
            }
        } else if let Some(Ok(join)) = neighbour.map(|neighbour| tomb.join(room, neighbour))
            && handle_ui(ui, pen, at, icons::LINK, &format!("Join to the {compass}"))
        {
            action = Some(Ok(join));
        }
    }
    action.map(Action::Edit)
}

/// A round button at a point of the sheet. It keeps its size at any zoom.
fn handle_ui(ui: &Ui, pen: Pen, at: Pos2, icon: &str, name: &str) -> bool {
    let centre = pen.to_screen * at;
    let rect = Rect::from_center_size(centre, Vec2::splat(2.0 * HANDLE_RADIUS + 4.0))
        .intersect(pen.painter.clip_rect());
    let response = ui.interact(rect, ui.id().with(name), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
    probe::mark(ui, format_args!("button:{name}"), rect);
    pen.painter.circle(
        centre,
        HANDLE_RADIUS,
        if response.hovered() {
            theme::SELECTED
        } else {
            paper::FLOOR
        },
        (2.0, paper::SELECTED),
    );
    pen.painter.text(
        centre,
        Align2::CENTER_CENTER,
        icon,
        theme::body(),
        paper::INK,
    );
    response.on_hover_text(name).clicked()
}

/// The tomb's title and the kind of drawing, with north marked on a plan.
fn title_block(pen: Pen, area: Rect, tomb: &Tomb) {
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
    let painter = pen.painter;
    let lines = [
        (
            title.to_owned(),
            egui::FontId::proportional(15.0),
            paper::INK,
        ),
        (kind, theme::small(), paper::INK_WEAK),
    ];
    let [title, kind] =
        lines.map(|(text, font, colour)| painter.layout_no_wrap(text, font, colour));
    let corner = area.min + vec2(12.0, 8.0);
    let block = Rect::from_min_size(
        corner,
        vec2(
            title.size().x.max(kind.size().x),
            title.size().y + kind.size().y,
        ),
    );
    painter.rect_filled(block.expand(4.0), 2.0, paper::SHEET);
    painter.galley(corner + vec2(0.0, title.size().y), kind, paper::INK);
    painter.galley(corner, title, paper::INK);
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
