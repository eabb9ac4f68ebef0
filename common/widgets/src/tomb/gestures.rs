//! What a drag on the plan would do, and the buttons beside a selected room.

use std::collections::BTreeSet;

use common::{
    id::Id,
    tomb::{Outcome, Trigger},
};
use egui::{Align2, Pos2, Rect, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use super::{
    Action, Hand,
    menus::Growth,
    pen::{Pen, wash},
    sheet::{PITCH, Sheet},
    symbols,
};
use crate::{
    probe,
    theme::{self, paper},
    thumb,
};

const HANDLE_RADIUS: f32 = 11.0;
/// The side of a thumb's button, and the least distance from one to the next.
const THUMB_HANDLE: f32 = 88.0;
const THUMB_PITCH: f32 = 101.0;

pub fn box_select(pen: Pen, sheet: &Sheet, rect: Rect) -> Action {
    pen.outline(rect, 0.0, 1.5, paper::SELECTED);
    let is_inside = |id: &Id| {
        sheet
            .bounds_of(*id)
            .is_some_and(|bounds| rect.contains_rect(bounds))
    };
    Action::Pick(sheet.survey.tomb.ids().filter(is_inside).collect())
}

/// Draws the ghost of a dragged room or branch, and returns the move unless it is to its own square.
pub fn drop_room(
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
pub fn drop_token(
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
pub fn handles_ui(ui: &Ui, pen: Pen, sheet: &Sheet, selection: &BTreeSet<Id>) -> Option<Action> {
    let room = *selection.first().filter(|_| selection.len() == 1)?;
    let rect = sheet.rect_of(room)?;
    let pressed = Growth::round(&sheet.survey, room)
        .into_iter()
        .filter(|growth| {
            let step = vec2(growth.side.x as f32, growth.side.y as f32);
            let at = handle_place(pen.hand, pen.to_screen.scaling, sheet, rect, step);
            handle_ui(ui, pen, at, growth.icon(), &growth.name)
        });
    Some(Action::Edit(
        Vec::from_iter(pressed).first()?.outcome(sheet.survey.tomb),
    ))
}

/// The middle of the button on one side of a room.
fn handle_place(hand: Hand, scale: f32, sheet: &Sheet, room: Rect, step: Vec2) -> Pos2 {
    match (hand, sheet.is_section) {
        (Hand::Mouse, true) => room.right_bottom() + vec2(0.0, HANDLE_RADIUS),
        (Hand::Mouse, false) => room.center() + step * PITCH / 2.0,
        (Hand::Thumb, true) => room.right_bottom() + vec2(24.0, THUMB_HANDLE / 2.0 / scale + 8.0),
        (Hand::Thumb, false) => {
            room.center()
                + step
                    * (room.size() / 2.0 + Vec2::splat(THUMB_HANDLE / 2.0 / scale))
                        .max(Vec2::splat(THUMB_PITCH / scale))
        }
    }
}

/// What a room takes up with a thumb's buttons round it.
pub fn with_handles(scale: f32, sheet: &Sheet, room: Rect) -> Rect {
    let middles = [Vec2::splat(-1.0), Vec2::splat(1.0)]
        .map(|step| handle_place(Hand::Thumb, scale, sheet, room, step));
    Rect::from_points(&middles)
        .expand((THUMB_HANDLE / 2.0 + 2.0) / scale)
        .union(room)
}

/// A round button at a point of the sheet. It keeps its size at any zoom.
fn handle_ui(ui: &Ui, pen: Pen, at: Pos2, icon: &str, name: &str) -> bool {
    let centre = pen.to_screen * at;
    let (radius, side) = match pen.hand {
        Hand::Mouse => (HANDLE_RADIUS, 2.0 * HANDLE_RADIUS + 4.0),
        Hand::Thumb => (27.0, THUMB_HANDLE),
    };
    let whole = Rect::from_center_size(centre, Vec2::splat(side));
    let rect = whole.intersect(pen.painter.clip_rect());
    if pen.hand == Hand::Thumb && rect != whole {
        return false;
    }
    let fill = if ui.rect_contains_pointer(rect) && pen.hand == Hand::Mouse {
        theme::SELECTED
    } else {
        paper::FLOOR
    };
    pen.painter
        .circle(centre, radius, fill, (2.0, paper::SELECTED));
    pen.painter.text(
        centre,
        Align2::CENTER_CENTER,
        icon,
        egui::FontId::proportional(radius + 2.0),
        paper::INK,
    );
    if pen.hand == Hand::Thumb {
        return thumb::target(ui, rect, format_args!("button:{name}")).clicked();
    }
    let response = ui.interact(rect, ui.id().with(name), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
    probe::mark(ui, format_args!("button:{name}"), rect);
    response.on_hover_text(name).clicked()
}
