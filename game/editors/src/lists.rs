//! Rows and pages that both editors' lists are made of.

use egui::{Rect, Response, Ui, Vec2, vec2};
use widgets::thumb::{self, Button, GAP, Key, SMALL, TARGET, icon, ink};

const ICON_ROOM: f32 = 76.0;

/// Writing that explains, and so matters less.
pub fn aside(ui: &mut Ui, words: &str) {
    let words = ink::written(ui.painter(), words, SMALL, ui.available_width());
    let rect = ui.allocate_space(words.size()).1;
    ui.painter().galley(rect.min, words, ink::FAINT);
}

/// Over a few rows.
pub fn heading(ui: &mut Ui, words: &str) {
    let rect = thumb::label(ui, words);
    let end = egui::pos2(ui.max_rect().right() - 2.0 * GAP, rect.center().y + 3.0);
    ink::line(
        ui.painter(),
        egui::pos2(rect.right() + GAP, end.y),
        end,
        (1.4, ink::FAINT),
    );
}

/// A row as tall as its sentence needs.
pub fn sentence(ui: &mut Ui, name: &str, icon: &str, words: &str) -> Response {
    let width = ui.available_width();
    let words = ink::written(ui.painter(), words, SMALL, width - ICON_ROOM - GAP);
    let rect = ui
        .allocate_space(vec2(width, TARGET.max(words.size().y + 2.0 * GAP)))
        .1;
    let response = Key::new("", "").at(ui, rect, name);
    let middle = rect.left_center() + vec2(ICON_ROOM / 2.0, 0.0);
    ink::icon(ui.painter(), middle, icon, 40.0, ink::PENCIL);
    let corner = rect.left_center() + vec2(ICON_ROOM, -words.size().y / 2.0);
    ui.painter().galley(corner, words, ink::PENCIL);
    response
}

/// A row with a key at its end, named `NAME:cut`. Returns whether each was pressed.
pub fn row_with_cut(ui: &mut Ui, name: &str, icon: &str, words: [&str; 2]) -> (bool, bool) {
    let rect = ui.allocate_space(vec2(ui.available_width(), TARGET)).1;
    let (row, key) = rect.split_left_right_at_x(rect.right() - TARGET);
    let within = &mut thumb::within(ui, name, row.with_max_x(row.right() - GAP));
    let is_opened = thumb::row(within, name, icon, words, false).clicked();
    (
        is_opened,
        Key::new(icon::SCISSORS, "")
            .at(ui, key, format_args!("{name}:cut"))
            .clicked(),
    )
}

/// Tabs across the top of a sheet, named `page:LABEL`. The shoulders turn them.
pub fn tabs(ui: &mut Ui, labels: &[&str], page: &mut usize) {
    let count = labels.len();
    for (index, rect) in cells(ui, count, count, TARGET).enumerate() {
        let tab = Key::new("", labels[index]).chosen(index == *page);
        if tab
            .at(ui, rect, format_args!("page:{}", labels[index]))
            .clicked()
        {
            *page = index;
        }
    }
    for (button, by) in [
        (Button::LeftShoulder, count - 1),
        (Button::RightShoulder, 1),
    ] {
        if thumb::pressed(ui, button) {
            *page = (*page + by) % count;
        }
    }
}

/// Takes room for `count` cells in rows of `columns`.
pub fn cells(
    ui: &mut Ui,
    count: usize,
    columns: usize,
    height: f32,
) -> impl Iterator<Item = Rect> + use<> {
    let pitch = vec2((ui.available_width() + GAP) / columns as f32, height + GAP);
    let size = pitch * vec2(columns as f32, count.div_ceil(columns) as f32) - Vec2::splat(GAP);
    let corner = ui.allocate_space(size.max(Vec2::ZERO)).1.min;
    (0..count).map(move |index| {
        let place = vec2((index % columns) as f32, (index / columns) as f32);
        Rect::from_min_size(corner + place * pitch, pitch - Vec2::splat(GAP))
    })
}

pub struct Answer<'a> {
    pub name: String,
    pub icon: &'a str,
    /// A title, and a line of detail or none.
    pub words: [&'a str; 2],
}

/// A sheet of rows to choose among, each named `NAME:ANSWER`. Once it is answered: the row, if any.
pub fn ask(ui: &Ui, name: &str, title: &str, answers: &[Answer]) -> Option<Option<usize>> {
    let sheet = thumb::sheet(ui, name, title, 1000.0, |ui| {
        thumb::scroll(ui, name, |ui| {
            let pressed = answers.iter().enumerate().filter(|(_, answer)| {
                thumb::row(
                    ui,
                    &format!("{name}:{}", answer.name),
                    answer.icon,
                    answer.words,
                    false,
                )
                .clicked()
            });
            pressed.map(|(index, _)| index).max()
        })
    });
    (sheet.inner.is_some() || sheet.is_dismissed).then_some(sheet.inner)
}
