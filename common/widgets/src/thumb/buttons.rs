//! Buttons, and the line that names a gamepad's.

use std::fmt::Display;

use egui::{Align2, Rect, Response, Sense, Ui, Vec2, vec2};

use super::{BODY, Button, Device, GAP, SMALL, TARGET, ink, pad, pressed, target, unmarked_target};

const ICON: f32 = 40.0;
const PADDING: f32 = 18.0;

/// A button with an icon, a word or both.
#[derive(Clone, Copy, Default)]
#[must_use]
pub struct Key<'a> {
    icon: &'a str,
    word: &'a str,
    is_chosen: bool,
    is_disabled: bool,
    is_stacked: bool,
    is_unmarked: bool,
    shortcut: Option<Button>,
}

/// As wide as its word, at the next place in `ui`.
pub fn button(ui: &mut Ui, name: impl Display, icon: &str, word: &str) -> Response {
    Key::new(icon, word).show(ui, name)
}

impl<'a> Key<'a> {
    pub fn new(icon: &'a str, word: &'a str) -> Self {
        Self {
            icon,
            word,
            ..Self::default()
        }
    }

    /// Shows it as the one in force, or the one to press.
    pub fn chosen(self, is_chosen: bool) -> Self {
        Self { is_chosen, ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        let is_disabled = !is_enabled;
        Self {
            is_disabled,
            ..self
        }
    }

    /// With the icon over the word, for a toolbar or a tile.
    pub fn stacked(self) -> Self {
        Self {
            is_stacked: true,
            ..self
        }
    }

    /// The mark passes it by.
    pub fn unmarked(self) -> Self {
        Self {
            is_unmarked: true,
            ..self
        }
    }

    /// Pressed also by `button`, wherever the mark is. That is shown on it while a pad is in use.
    pub fn on(self, button: Button) -> Self {
        let shortcut = Some(button);
        Self { shortcut, ..self }
    }

    pub fn width(&self, ui: &Ui) -> f32 {
        let size = if self.is_stacked { SMALL } else { BODY };
        let word = ink::written(ui.painter(), self.word, size, f32::INFINITY)
            .size()
            .x;
        let has_both = !(self.icon.is_empty() || self.word.is_empty() || self.is_stacked);
        let beside = if has_both { ICON + 8.0 } else { 0.0 };
        (word + beside + 2.0 * PADDING + 2.0).ceil().max(TARGET)
    }

    pub fn show(self, ui: &mut Ui, name: impl Display) -> Response {
        let size = vec2(
            self.width(ui).min(ui.max_rect().width().max(TARGET)),
            TARGET,
        );
        let rect = ui.allocate_space(size).1;
        self.at(ui, rect, name)
    }

    /// Across the whole of `ui`.
    pub fn wide(self, ui: &mut Ui, name: impl Display) -> Response {
        let rect = ui.allocate_space(vec2(ui.available_width(), TARGET)).1;
        self.at(ui, rect, name)
    }

    pub fn at(self, ui: &Ui, rect: Rect, name: impl Display) -> Response {
        if ui.is_rect_visible(rect) {
            self.paint(ui, rect);
        }
        let mut response = match self.is_unmarked {
            true => unmarked_target(ui, rect, name, Sense::CLICK),
            false => target(ui, rect, name),
        };
        use egui::response::Flags;
        if self.is_disabled || !ui.is_enabled() {
            (response.flags).remove(Flags::CLICKED | Flags::FAKE_PRIMARY_CLICKED);
        } else if self.shortcut.is_some_and(|button| pressed(ui, button)) {
            response.flags.insert(Flags::FAKE_PRIMARY_CLICKED);
        } else {
            shade(ui, &response);
        }
        let device = pad(ui).device;
        if let Some(name) = (self.shortcut.filter(|_| device == Device::Pad))
            .and_then(|button| button.label(device))
        {
            let corner = rect.right_top() + vec2(6.0, -10.0);
            ink::cap(ui.painter(), corner, Align2::RIGHT_TOP, name, ink::FAINT);
        }
        response
    }

    fn paint(&self, ui: &Ui, rect: Rect) {
        let painter = ui.painter();
        ink::plate(painter, rect, self.is_chosen);
        let colour = ink::PENCIL.gamma_multiply(if self.is_disabled { 0.35 } else { 1.0 });
        let write = |rect, size| {
            ink::write(
                painter,
                rect,
                Align2::CENTER_CENTER,
                self.word,
                size,
                colour,
            )
        };
        let inside = rect.shrink2(vec2(8.0, 4.0));
        let icon_at = if self.word.is_empty() {
            rect.center()
        } else if self.icon.is_empty() {
            write(inside, BODY);
            return;
        } else if self.is_stacked {
            let spare = ((inside.height() - 110.0) / 3.0).max(0.0);
            let (above, below) = inside.split_top_bottom_at_y(inside.top() + ICON + 2.0 + spare);
            write(below, SMALL);
            above.center_bottom() - vec2(0.0, ICON / 2.0 - 1.0)
        } else {
            let words = write(inside.with_min_x(inside.left() + ICON + 8.0), BODY);
            words.left_center() - vec2(ICON / 2.0 + 8.0, 0.0)
        };
        ink::icon(painter, icon_at, self.icon, ICON, colour);
    }
}

/// Darkens what a finger is on, and a little what the mouse is over.
pub(super) fn shade(ui: &Ui, response: &Response) {
    let depth = match (response.is_pointer_button_down_on(), response.hovered()) {
        (true, _) => 0.16,
        (_, true) if pad(ui).device == Device::Mouse => 0.05,
        _ => return,
    };
    let shade = ink::PENCIL.gamma_multiply(depth);
    (ui.painter()).rect_filled(response.rect.shrink(2.0), 2.0, shade);
}

/// A strip of paper that says what buttons do, with `side` of it at `at`. It leaves out those that
/// the device in use lacks.
pub fn hints(ui: &Ui, at: egui::Pos2, side: Align2, hints: &[(Button, &str)]) {
    let (painter, device) = (ui.painter(), pad(ui).device);
    let font = egui::FontId::proportional(SMALL);
    let laid = |text: &str| painter.layout_no_wrap(text.into(), font.clone(), ink::PENCIL);
    let shown: Vec<_> = (hints.iter())
        .filter_map(|(button, does)| Some((button.label(device)?, laid(does))))
        .collect();
    let widths = (shown.iter())
        .map(|(name, does)| (laid(name).size().x + 20.0).max(38.0) + does.size().x + 2.5 * GAP);
    let strip = side.anchor_size(at, vec2(widths.sum::<f32>() + GAP / 2.0, 50.0));
    if !shown.is_empty() {
        ink::paper(painter, strip);
    }
    let mut next = strip.left_center() + Vec2::X * GAP;
    for (name, does) in shown {
        next.x = ink::cap(painter, next, Align2::LEFT_CENTER, name, ink::PENCIL).right() + 8.0;
        let size = does.size();
        painter.galley(next - vec2(0.0, size.y / 2.0), does, ink::PENCIL);
        next.x += size.x + 2.5 * GAP - 8.0;
    }
}
