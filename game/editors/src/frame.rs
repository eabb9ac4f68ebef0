//! What stands round the picture: a rail of keys under each thumb, a drawer, and slips of writing.

use egui::{Align2, KeyboardShortcut, Modifiers, Pos2, Rect, Sense, Ui, Vec2, vec2};
use widgets::{
    probe,
    thumb::{self, BODY, Button, GAP, Key, SMALL, TARGET, icon, ink},
};

const KEY: Vec2 = vec2(124.0, 100.0);
const DRAWER_WIDTH: f32 = 580.0;
/// The paper that shows round keys and rows.
const BORDER: f32 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Thumbs,
    /// For a mouse: everything is smaller, and the settings stay open beside the picture.
    Desk,
}

impl Layout {
    /// How many times more units the screen is to have.
    pub fn room(self) -> f32 {
        match self {
            Self::Thumbs => 1.0,
            Self::Desk => 1.7,
        }
    }
}

/// Where everything goes in one frame.
pub struct Frame {
    /// For one key at the top of the left side.
    pub corner: Rect,
    pub left: Rect,
    /// None while a thumb's drawer lies over it.
    pub right: Option<Rect>,
    pub drawer: Option<Rect>,
    /// What is left of the picture.
    pub free: Rect,
}

impl Frame {
    pub fn new(ui: &Ui, layout: Layout, has_drawer: bool) -> Self {
        let safe = thumb::safe(ui.ctx());
        let (left, rest) = safe.split_left_right_at_x(safe.left() + KEY.x);
        let from_right = |rect: Rect, width: f32| rect.split_left_right_at_x(rect.right() - width);
        let (rest, drawer) = match has_drawer || layout == Layout::Desk {
            true => {
                let (rest, drawer) = from_right(rest, DRAWER_WIDTH);
                (rest, Some(drawer))
            }
            false => (rest, None),
        };
        let (rest, right) = match (layout, drawer) {
            (Layout::Thumbs, Some(_)) => (rest, None),
            _ => {
                let clear = if drawer.is_some() { 3.0 * BORDER } else { 0.0 };
                let (rest, right) = from_right(from_right(rest, clear).0, KEY.x);
                (rest, Some(right))
            }
        };
        Self {
            corner: left.with_max_y(left.top() + KEY.y + 2.0 * BORDER),
            left,
            right,
            drawer,
            free: rest.shrink2(vec2(BORDER + GAP, 0.0)),
        }
    }
}

/// A key of a rail, and what pressing it means.
#[derive(Clone, Copy)]
pub struct Tool<T> {
    pub deed: T,
    pub icon: &'static str,
    pub word: &'static str,
    button: Option<Button>,
    shortcut: Option<KeyboardShortcut>,
    is_enabled: bool,
}

impl<T> Tool<T> {
    pub fn new(deed: T, icon: &'static str, word: &'static str) -> Self {
        Self {
            deed,
            icon,
            word,
            button: None,
            shortcut: None,
            is_enabled: true,
        }
    }

    pub fn on(self, button: Button) -> Self {
        Self {
            button: Some(button),
            ..self
        }
    }

    pub fn typed(self, modifiers: Modifiers, key: egui::Key) -> Self {
        Self {
            shortcut: Some(KeyboardShortcut::new(modifiers, key)),
            ..self
        }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    /// Ends a mode.
    pub fn done(deed: T) -> Self {
        Self::new(deed, icon::CHECK, "Done").on(Button::B)
    }

    pub fn remove(deed: T) -> Self {
        Self::new(deed, icon::TRASH, "Remove")
            .on(Button::X)
            .typed(Modifiers::NONE, egui::Key::Delete)
    }

    pub fn copy(deed: T) -> Self {
        Self::new(deed, icon::COPY, "Copy").typed(Modifiers::COMMAND, egui::Key::D)
    }

    pub fn frame(deed: T) -> Self {
        Self::new(deed, icon::CORNERS_OUT, "Frame").typed(Modifiers::NONE, egui::Key::F)
    }

    pub fn settings(deed: T) -> Self {
        Self::new(deed, icon::SLIDERS_HORIZONTAL, "Settings").on(Button::Y)
    }
}

/// Paper that keeps presses from the picture under it.
fn backing(ui: &Ui, name: &str, rect: Rect) {
    ink::paper(ui.painter(), rect);
    ui.interact(
        rect,
        ui.id().with((name, "paper")),
        Sense::CLICK | Sense::DRAG,
    );
}

/// Keys from the top down, standing on the foot of `column`, where a thumb rests. Each is named
/// `tool:WORD`. With no column only their shortcuts are heard.
pub fn rail<T: Copy>(ui: &Ui, name: &str, column: Option<Rect>, tools: &[Tool<T>]) -> Option<T> {
    let mut pressed = typed(ui, tools);
    let Some(column) = column else { return pressed };
    let pitch = KEY.y + GAP;
    let keys = column.with_min_y(column.bottom() - BORDER - tools.len() as f32 * pitch + GAP);
    backing(ui, name, keys.expand(BORDER).with_max_y(column.bottom()));
    for (index, tool) in tools.iter().enumerate() {
        let rect = Rect::from_min_size(keys.min + vec2(0.0, index as f32 * pitch), KEY);
        let key = Key::new(tool.icon, tool.word)
            .stacked()
            .enabled(tool.is_enabled);
        let key = tool.button.map_or(key, |button| key.on(button));
        let response = key.at(ui, rect, format_args!("tool:{}", tool.word));
        if response.clicked() {
            pressed = Some(tool.deed);
        }
        if index + 1 == tools.len() {
            thumb::mark_first(&response);
        }
    }
    pressed
}

fn typed<T: Copy>(ui: &Ui, tools: &[Tool<T>]) -> Option<T> {
    let is_covered = ui
        .ctx()
        .layer_id_at(ui.max_rect().center())
        .is_some_and(|top| top != ui.layer_id());
    let is_typed = |tool: &&Tool<T>| {
        let shortcut = tool.shortcut.filter(|_| !is_covered);
        shortcut.is_some_and(|shortcut| ui.input_mut(|input| input.consume_shortcut(&shortcut)))
    };
    tools
        .iter()
        .find(is_typed)
        .filter(|tool| tool.is_enabled)
        .map(|tool| tool.deed)
}

/// A page at the side, which leaves the picture live.
pub struct Drawer<'a> {
    pub rect: Rect,
    pub icon: &'a str,
    pub title: &'a str,
    /// Differs with what it is about, so that each page starts from its top.
    pub page: String,
    /// Without this it has no cross.
    pub can_close: bool,
    /// For a page of settings: whether they are explained, which a key at its top changes.
    pub explains: Option<&'a mut bool>,
}

impl Drawer<'_> {
    /// Returns whether it was closed. Its cross is `drawer:close`, and its list `drawer:scroll`.
    pub fn show(self, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) -> bool {
        let inside = self.rect.shrink2(vec2(0.0, BORDER));
        backing(ui, "drawer", self.rect.expand2(vec2(BORDER, 0.0)));
        let (top, body) = inside.split_top_bottom_at_y(inside.top() + TARGET);
        let (mut words, cross) = top.split_left_right_at_x(top.right() - TARGET);
        let painter = ui.painter();
        if let Some(explains) = self.explains {
            let rect = cross.translate(vec2(if self.can_close { -TARGET - GAP } else { 0.0 }, 0.0));
            *explains ^= Key::new(icon::QUESTION, "")
                .chosen(*explains)
                .at(ui, rect, "drawer:explain")
                .clicked();
            words.max.x = rect.left();
        }
        ink::icon(
            painter,
            words.left_center() + vec2(28.0, 0.0),
            self.icon,
            40.0,
            ink::PENCIL,
        );
        let words = words
            .with_min_x(words.left() + 64.0)
            .with_max_x(words.right() - GAP);
        let words = ink::write(
            painter,
            words,
            Align2::LEFT_CENTER,
            self.title,
            36.0,
            ink::PENCIL,
        );
        ink::line(
            painter,
            words.left_bottom(),
            words.right_bottom(),
            (2.0, ink::PENCIL),
        );

        let body = body.with_min_y(body.top() + GAP);
        thumb::scroll(&mut thumb::within(ui, &self.page, body), "drawer", contents);
        if !self.can_close {
            return false;
        }
        let close = Key::new(icon::X, "")
            .on(Button::B)
            .at(ui, cross, "drawer:close");
        let pass = ui.ctx().cumulative_pass_nr();
        let last_shown =
            ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(close.id, 0), pass));
        if last_shown + 1 != pass {
            thumb::mark(&close);
        }
        close.clicked()
    }
}

/// A few words on paper, with `side` of it at `at`. Returns the paper.
pub fn slip(
    ui: &Ui,
    name: &str,
    at: Pos2,
    side: Align2,
    width: f32,
    words: &str,
    colour: egui::Color32,
) -> Rect {
    let padding = vec2(16.0, 8.0);
    let size = if colour == ink::RED { BODY } else { SMALL };
    let words = ink::written(ui.painter(), words, size, width - 2.0 * padding.x);
    let rect = side.anchor_size(at, words.size() + 2.0 * padding);
    ink::paper(ui.painter(), rect);
    ui.painter().galley(rect.min + padding, words, colour);
    probe::mark(ui, name, rect);
    rect
}
