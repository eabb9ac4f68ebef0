//! What a drag on the plan would do, and the buttons beside a selected room.

use std::collections::BTreeSet;

use common::{
    id::Id,
    tomb::{Outcome, SIDES, Trigger},
};
use egui::{Align2, Pos2, Rect, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use super::{
    Action,
    pen::{Pen, wash},
    sheet::{PITCH, Sheet},
    symbols,
};
use crate::{
    icons, probe,
    theme::{self, paper},
};

const HANDLE_RADIUS: f32 = 11.0;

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
            rect.right_bottom() + vec2(0.0, HANDLE_RADIUS)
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
