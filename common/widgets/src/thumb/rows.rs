//! Rows as wide as their `Ui`. With the mark on one that has a value, left and right change it.

use std::ops::RangeInclusive;

use egui::{Align2, Rect, Response, Ui, Vec2, pos2, vec2};

use super::{
    BODY, Button, GAP, Key, SMALL, TARGET, buttons::shade, icon, ink, is_marked, pressed, scroll,
    sheet, target,
};

/// A choice among more than these opens a list.
const FEW: usize = 4;

fn next_row(ui: &mut Ui) -> Rect {
    ui.allocate_space(vec2(ui.available_width(), TARGET)).1
}

/// `above` in small over `below`.
pub(super) fn two_lines(ui: &Ui, rect: Rect, align: Align2, [above, below]: [(&str, bool); 2]) {
    let halves = rect
        .shrink2(vec2(0.0, 6.0))
        .split_top_bottom_at_fraction(0.5);
    for (rect, (text, is_main)) in [(halves.0, above), (halves.1, below)] {
        let (size, colour) = if is_main {
            (BODY, ink::PENCIL)
        } else {
            (SMALL, ink::FAINT)
        };
        ink::write(ui.painter(), rect, align, text, size, colour);
    }
}

/// A line of a list, with an icon and a line of detail unless they are empty.
pub fn row(
    ui: &mut Ui,
    name: &str,
    icon: &str,
    [title, detail]: [&str; 2],
    is_chosen: bool,
) -> Response {
    let rect = next_row(ui);
    if ui.is_rect_visible(rect) {
        ink::plate(ui.painter(), rect, is_chosen);
        let indent = if icon.is_empty() { 20.0 } else { 76.0 };
        let middle = rect.left_center() + vec2(40.0, 0.0);
        ink::icon(ui.painter(), middle, icon, 40.0, ink::PENCIL);
        let words = rect
            .with_min_x(rect.left() + indent)
            .with_max_x(rect.right() - GAP);
        if detail.is_empty() {
            ink::write(
                ui.painter(),
                words,
                Align2::LEFT_CENTER,
                title,
                BODY,
                ink::PENCIL,
            );
        } else {
            two_lines(
                ui,
                words,
                Align2::LEFT_CENTER,
                [(title, true), (detail, false)],
            );
        }
    }
    let response = target(ui, rect, name);
    shade(ui, &response);
    response
}

pub fn toggle(ui: &mut Ui, name: &str, label: &str, is_on: &mut bool) -> Response {
    let (rect, painter) = (next_row(ui), ui.painter());
    ink::plate(painter, rect, false);
    let square = Rect::from_center_size(rect.left_center() + vec2(44.0, 0.0), Vec2::splat(36.0));
    ink::frame(painter, square, (2.2, ink::PENCIL));
    let words = rect
        .shrink2(vec2(GAP, 4.0))
        .with_min_x(rect.left() + TARGET);
    ink::write(
        painter,
        words,
        Align2::LEFT_CENTER,
        label,
        BODY,
        ink::PENCIL,
    );
    let mut response = target(ui, rect, name);
    shade(ui, &response);
    if response.clicked() {
        *is_on ^= true;
        response.mark_changed();
    }
    if *is_on {
        ink::tick(painter, square, ink::PENCIL);
    }
    response
}

/// A value between two buttons, named `NAME:less` and `NAME:more`. Returns the value's own
/// response, and -1, 0 or 1.
pub fn stepper(ui: &mut Ui, name: &str, label: &str, value: &str) -> (Response, i32) {
    stepped(
        ui,
        name,
        [label, value],
        [icon::CARET_LEFT, icon::CARET_RIGHT],
        None,
    )
}

fn stepped(
    ui: &mut Ui,
    name: &str,
    [label, value]: [&str; 2],
    icons: [&str; 2],
    share: Option<f32>,
) -> (Response, i32) {
    let (rect, painter) = (next_row(ui), ui.painter());
    let middle = rect.shrink2(vec2(TARGET + GAP, 0.0));
    if ui.is_rect_visible(rect) {
        ink::plate(painter, middle, false);
        if let Some(share) = share {
            let track = middle.shrink(4.0);
            let filled = track.with_max_x(track.lerp_inside(Vec2::splat(share)).x);
            painter.rect_filled(filled, 0.0, ink::WASH);
            for (y, down) in [(track.top(), 10.0), (track.bottom(), -10.0)] {
                let from = pos2(filled.right(), y);
                painter.line_segment([from, from + vec2(0.0, down)], (3.0, ink::PENCIL));
            }
        }
        let words = middle.shrink2(vec2(8.0, 0.0));
        two_lines(
            ui,
            words,
            Align2::CENTER_CENTER,
            [(label, false), (value, true)],
        );
    }
    let response = target(ui, middle, name);
    let mut by = 0;
    for (side, icon, ending, button, step) in [
        (Align2::LEFT_TOP, icons[0], "less", Button::Left, -1),
        (Align2::RIGHT_TOP, icons[1], "more", Button::Right, 1),
    ] {
        let place = side.align_size_within_rect(Vec2::splat(TARGET), rect);
        let key = Key::new(icon, "").unmarked();
        let is_tapped = key.at(ui, place, format!("{name}:{ending}")).clicked();
        if is_tapped || (is_marked(&response) && pressed(ui, button)) {
            by = step;
        }
    }
    (response, by)
}

/// One of `options`. A tap on the value takes the next, or lists them as `NAME:OPTION` if there are many.
pub fn choice(
    ui: &mut Ui,
    name: &str,
    label: &str,
    options: &[&str],
    chosen: &mut usize,
) -> Response {
    let was = *chosen;
    let (mut response, by) = stepper(ui, name, label, options.get(was).unwrap_or(&""));
    let by = by + i32::from(response.clicked() && options.len() <= FEW);
    if by != 0 {
        *chosen = (was as i32 + by).rem_euclid(options.len().max(1) as i32) as usize;
    }
    let was_open = ui
        .data_mut(|data| data.remove_temp::<()>(response.id))
        .is_some();
    if was_open || (response.clicked() && options.len() > FEW) {
        let list = sheet(ui, &format!("{name}:list"), label, 720.0, |ui| {
            scroll(ui, name, |ui| {
                let rows = options.iter().enumerate().filter(|&(index, option)| {
                    let row = row(
                        ui,
                        &format!("{name}:{option}"),
                        "",
                        [option, ""],
                        index == was,
                    );
                    if index == was {
                        super::mark_first(&row);
                    }
                    row.clicked()
                });
                rows.map(|(index, _)| index).max()
            })
        });
        *chosen = list.inner.unwrap_or(*chosen);
        if list.inner.is_none() && !list.is_dismissed {
            ui.data_mut(|data| data.insert_temp(response.id, ()));
        }
    }
    if *chosen != was {
        response.mark_changed();
    }
    response
}

/// A number in whole `step`s, written as `shown`. A finger drawn sideways over it slides it, and
/// one drawn up or down still scrolls.
pub fn slider(
    ui: &mut Ui,
    name: &str,
    [label, shown]: [&str; 2],
    value: &mut f32,
    range: RangeInclusive<f32>,
    step: f32,
) -> Response {
    let share = egui::remap_clamp(*value, range.clone(), 0.0..=1.0);
    let (mut response, by) = stepped(
        ui,
        name,
        [label, shown],
        [icon::MINUS, icon::PLUS],
        Some(share),
    );
    let was_sliding = ui
        .data_mut(|data| data.remove_temp::<()>(response.id))
        .is_some();
    let stroke = ui.input(|input| input.pointer.press_origin().zip(input.pointer.latest_pos()));
    let slid_to = stroke.filter(|&(from, to)| {
        let is_sideways = (to.x - from.x).abs() > (to.y - from.y).abs() + GAP;
        let is_on_it = response.interact_rect.contains(from)
            && ui
                .ctx()
                .layer_id_at(from)
                .is_none_or(|layer| layer == ui.layer_id());
        was_sliding || (is_sideways && is_on_it)
    });
    let wanted = match slid_to {
        Some((_, to)) => {
            ui.data_mut(|data| data.insert_temp(response.id, ()));
            egui::remap(to.x, response.rect.x_range(), range.clone())
        }
        None if by != 0 => *value + by as f32 * step,
        None => return response,
    };
    let wanted = ((wanted / step).round() * step).clamp(*range.start(), *range.end());
    if wanted != *value {
        *value = wanted;
        response.mark_changed();
    }
    response
}
