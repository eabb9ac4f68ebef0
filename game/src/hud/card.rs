//! A card before or after a tomb, as a page of the notebook.

use egui::{Rect, Ui, vec2};
use notebook::sketch::Sketch;
use widgets::thumb::{self, Button, GAP, Key, TARGET, icon, ink};

use super::Offers;
use crate::outing::cards::{Card, Row};

const SIZE: egui::Vec2 = vec2(1160.0, 6.0 * (TARGET + GAP) - GAP + 2.0 * MARGIN);
const MARGIN: f32 = 28.0;

/// Says which row has been worked, and which way.
pub fn show(ui: &mut Ui, safe: Rect, card: &mut Card, offers: Offers) -> Option<(Row, i32)> {
    thumb::cover(ui, 0.7);
    let paper = Rect::from_center_size(safe.center(), SIZE);
    ink::paper(ui.painter(), paper);
    let (left, right) = paper.shrink(MARGIN).split_left_right_at_fraction(0.52);
    let mut left = thumb::within(ui, "card words", left.with_max_x(left.right() - MARGIN));
    thumb::reading(&mut left, "card:words", |ui| {
        thumb::heading(ui, &card.title);
        if card.message.is_empty() {
            let drawing = ui.allocate_space(vec2(ui.available_width(), 320.0)).1;
            Sketch::Doorway.paint(ui.painter(), drawing);
        } else {
            let message = thumb::label(ui, &card.message).expand(8.0);
            ink::line(
                ui.painter(),
                message.left_bottom(),
                message.right_bottom(),
                (2.5, ink::RED),
            );
            ui.add_space(GAP);
        }
        card.lines()
            .iter()
            .for_each(|line| _ = thumb::label(ui, line));
    });

    let (mut rows, mut worked) = (thumb::within(ui, "card rows", right), None);
    let foot = right.with_min_y(right.bottom() - TARGET);
    for (row, label, value) in card.rows(offers) {
        let name = format!("card:{row:?}");
        if let Some(value) = value {
            let (response, by) = thumb::stepper(&mut rows, &name, label, &value);
            let by = by + i32::from(response.clicked());
            worked = worked.or((by != 0).then_some((row, by)));
            continue;
        }
        let response = match row {
            Row::Enter => Key::new(icon::DOOR_OPEN, label).chosen(true).at(
                &rows,
                foot.with_max_x(foot.right() - 190.0 - GAP),
                name,
            ),
            Row::Close => Key::new("", label).on(Button::B).at(
                &rows,
                foot.with_min_x(foot.right() - 190.0),
                name,
            ),
            _ => Key::new("", label).wide(&mut rows, name),
        };
        if matches!(row, Row::Enter | Row::Copy) {
            thumb::mark_first(&response);
        }
        worked = worked.or(response.clicked().then_some((row, 0)));
    }
    if let Some(text) = card.copied.take() {
        ui.ctx().copy_text(text);
    }
    worked
}
