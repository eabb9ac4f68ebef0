//! A card before or after a tomb, as a page of the notebook.

use egui::{Align2, FontId, Rect, Ui, vec2};

use super::{
    page::{DARK, PENCIL, Page, RED},
    screens::touchable,
};
use crate::{controls::Press, outing::cards::Card};

/// In units.
const WIDTH: f32 = 40.0;
const ROW: f32 = 3.5;
const WRITING: f32 = 1.5;

/// What a click asks for is done as a press on the row that it marks.
pub fn show(ui: &Ui, page: &Page, card: &mut Card) -> Option<Press> {
    page.painter
        .rect_filled(page.painter.clip_rect(), 0.0, DARK.gamma_multiply(0.55));
    let (lines, rows) = (card.lines(), card.rows());
    let notes = if card.message.is_empty() { 0.0 } else { 3.2 };
    let size = vec2(
        WIDTH,
        6.0 + 2.0 * lines.len() as f32 + ROW * rows.len() as f32 + notes,
    );
    let page = &page.fitting(size);
    let (unit, paper) = (
        page.unit,
        Rect::from_center_size(page.within.center(), size * page.unit),
    );
    page.paper(paper);
    let mut left = paper.shrink2(vec2(1.5, 0.7) * unit);
    let mut next = |height: f32| {
        let taken;
        (taken, left) = left.split_top_bottom_at_y(left.top() + height * unit);
        taken
    };
    page.centred(&card.title, next(3.8), 2.1);
    for line in &lines {
        page.centred(line, next(2.0), 1.15);
    }
    let rule = next(0.8);
    page.line(
        rule.left_center(),
        rule.right_center(),
        PENCIL.gamma_multiply(0.5),
        1.1,
    );

    let mut press = None;
    for (row, label, value) in rows {
        let rect = next(ROW);
        let response = touchable(ui, rect, &format!("card:{row:?}"));
        if response.clicked()
            || (response.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO))
        {
            card.marked = row;
        }
        if card.marked == row {
            page.frame(rect.shrink(0.25 * unit), RED, 0.14 * unit);
        }
        let Some(value) = value else {
            page.centred(label, rect, WRITING);
            press = press.or(response.clicked().then_some(Press::Confirm));
            continue;
        };
        let font = FontId::proportional(WRITING * unit);
        page.painter.text(
            rect.left_center() + vec2(1.2 * unit, 0.0),
            Align2::LEFT_CENTER,
            label,
            font,
            PENCIL,
        );
        let chooser = rect.split_left_right_at_fraction(0.42).1;
        page.centred(&value, chooser, WRITING);
        for side in [-1.0, 1.0] {
            let tip = chooser.center() + vec2(side * (chooser.width() / 2.0 - 1.4 * unit), 0.0);
            for tail in [-0.6, 0.6] {
                page.line(
                    tip + vec2(-0.7 * side, tail) * unit,
                    tip,
                    PENCIL,
                    0.14 * unit,
                );
            }
        }
        let clicked = response
            .interact_pointer_pos()
            .filter(|_| response.clicked());
        let is_back = |at: egui::Pos2| (chooser.left()..chooser.center().x).contains(&at.x);
        press = press.or(clicked.map(|at| {
            if is_back(at) {
                Press::Left
            } else {
                Press::Right
            }
        }));
    }
    page.centred_in(&card.message, next(notes), 0.95, RED);
    if let Some(text) = card.copied.take() {
        ui.ctx().copy_text(text);
    }
    press
}
