//! The one page on which text is entered. Keys type into it; a pad or a finger has letters to choose.

use egui::{Align2, Rect, Response, TextEdit, Ui, vec2};

use super::{
    BODY, Button, Device, GAP, HEADING, Key, TARGET, cover, icon, ink, mark_first, pad, row, safe,
    sheets::over, text_scale,
};
use crate::probe;

/// Plain, and with capitals.
const LETTERS: [[&str; 4]; 2] = [
    ["1234567890-@", "qwertyuiop<>", "asdfghjkl'?:", "zxcvbnm,."],
    ["!\"#=%&*()/_+", "QWERTYUIOP[]", "ASDFGHJKL;{}", "ZXCVBNM|~"],
];

#[derive(Clone, Debug, Default)]
pub struct Words {
    pub title: String,
    pub text: String,
    pub has_lines: bool,
    /// Whether a lent [`Keyboard`] has been brought up for it.
    pub is_asked: bool,
    has_capitals: bool,
}

/// A host's own way of taking words, called in every pass until it answers.
#[derive(Clone, Copy)]
pub struct Keyboard(pub fn(&mut Words) -> Option<Written>);

impl Keyboard {
    /// From now on it stands in for the page, except for a gamepad.
    pub fn lend(self, ctx: &egui::Context) {
        ctx.data_mut(|data| data.insert_temp(egui::Id::NULL, self));
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Written {
    Done(String),
    Cancelled,
}

impl Words {
    pub fn new(title: &str, text: &str) -> Self {
        Self {
            title: title.into(),
            text: text.into(),
            has_lines: text.contains('\n'),
            ..Self::default()
        }
    }

    pub fn of_lines(title: &str) -> Self {
        Self {
            has_lines: true,
            ..Self::new(title, "")
        }
    }
}

/// Show it in every pass until it answers. Its targets are `words:done`, `words:cancel`,
/// `words:space`, `words:rub`, `words:capitals`, and `words:a` and so on.
pub fn words(ui: &Ui, words: &mut Words) -> Option<Written> {
    over(ui, "words", |ui| {
        cover(ui, 1.0);
        ink::squared(ui.painter(), ui.clip_rect().expand(4.0));
        let lent = ui.data(|data| data.get_temp::<Keyboard>(egui::Id::NULL));
        if let Some(Keyboard(take)) =
            lent.filter(|_| words.is_asked || pad(ui).device != Device::Pad)
        {
            return take(words);
        }
        let page = Rect::from_center_size(safe(ui.ctx()).center(), vec2(1188.0, 600.0));
        let cells = |column: usize, row: usize, wide: usize| {
            let pitch = TARGET + GAP;
            let corner = page.min + vec2(column as f32, row as f32) * pitch;
            Rect::from_min_size(corner, vec2(wide as f32 * pitch - GAP, TARGET))
        };
        let title = &words.title;
        ink::write(
            ui.painter(),
            cells(0, 0, 8),
            Align2::LEFT_CENTER,
            title,
            HEADING,
            ink::PENCIL,
        );
        let has_letters = matches!(pad(ui).device, Device::Pad | Device::Touch);
        let field = cells(0, 1, 12).union(cells(
            0,
            if has_letters || !words.has_lines {
                1
            } else {
                4
            },
            12,
        ));
        let (is_entered, is_escaped) = ui.input_mut(|input| {
            let mut taken =
                |key| !input.modifiers.shift && input.consume_key(egui::Modifiers::NONE, key);
            (taken(egui::Key::Enter), taken(egui::Key::Escape))
        });
        field_ui(ui, field, &mut words.text, has_letters);
        if has_letters {
            letters_ui(ui, words, cells);
        } else {
            super::hide_mark(ui);
        }
        let cancel = Key::new("", "Cancel").on(Button::B);
        let cancel = cancel.at(ui, cells(8, 0, 2), "words:cancel");
        let done = Key::new(icon::CHECK, "Done").chosen(true).on(Button::Start);
        if done.at(ui, cells(10, 0, 2), "words:done").clicked() || is_entered {
            return Some(Written::Done(words.text.clone()));
        }
        (cancel.clicked() || is_escaped).then_some(Written::Cancelled)
    })
}

fn field_ui(ui: &mut Ui, rect: Rect, text: &mut String, has_letters: bool) {
    ink::plate(ui.painter(), rect, false);
    probe::mark(ui, "words", rect);
    let inside = rect.shrink2(vec2(20.0, 8.0));
    if has_letters {
        // The end of it is what is being written.
        let line = ink::written(ui.painter(), &text.replace('\n', " "), BODY, f32::INFINITY);
        let end = inside.left() + line.size().x.min(inside.width());
        let place =
            Align2::RIGHT_CENTER.anchor_size(egui::pos2(end, inside.center().y), line.size());
        ui.painter_at(inside).galley(place.min, line, ink::PENCIL);
        ui.painter()
            .vline(end + 3.0, inside.y_range().shrink(14.0), (3.0, ink::RED));
        return;
    }
    super::scroll(&mut super::within(ui, "field", inside), "words", |ui| {
        let font = egui::FontId::proportional(BODY * text_scale(ui.ctx()));
        let field = TextEdit::multiline(text)
            .font(font)
            .frame(egui::Frame::NONE);
        let field = field.return_key(egui::KeyboardShortcut::new(
            egui::Modifiers::SHIFT,
            egui::Key::Enter,
        ));
        let field = ui.add(
            field
                .desired_rows(1)
                .margin(vec2(0.0, 14.0))
                .desired_width(f32::INFINITY),
        );
        if !field.has_focus() {
            field.request_focus();
        }
    });
}

fn letters_ui(ui: &Ui, words: &mut Words, cells: impl Fn(usize, usize, usize) -> Rect) {
    for (row, letters) in LETTERS[usize::from(words.has_capitals)].iter().enumerate() {
        for (column, letter) in letters.chars().enumerate() {
            let place = cells(column, row + 2, 1);
            let key = Key::new("", &letter.to_string()).at(ui, place, format!("words:{letter}"));
            if (row, column) == (1, 0) && words.text.is_empty() {
                mark_first(&key);
            }
            words.text.extend(key.clicked().then_some(letter));
        }
    }
    let key = |[icon, word]: [&str; 2], column, name, button| {
        let key = Key::new(icon, word).chosen(button == Button::Y && words.has_capitals);
        key.on(button).at(ui, cells(column, 5, 1), name).clicked()
    };
    let spaces = key(["", "space"], 9, "words:space", Button::RightShoulder);
    let rubs = key([icon::BACKSPACE, ""], 10, "words:rub", Button::X);
    words.has_capitals ^= key([icon::ARROW_FAT_UP, ""], 11, "words:capitals", Button::Y);
    words.text.extend(spaces.then_some(' '));
    if rubs {
        words.text.pop();
    }
}

/// A row that shows `text` and opens [`words`] on it. It is changed once, when that is done.
pub fn text_row(ui: &mut Ui, name: &str, label: &str, text: &mut String) -> Response {
    let shown = if text.is_empty() {
        "…"
    } else {
        text.lines().next().unwrap_or_default()
    };
    let mut response = row(ui, name, icon::PENCIL_SIMPLE, [shown, label], false);
    let open = ui.data_mut(|data| data.remove_temp::<Words>(response.id));
    let Some(mut open) = open else {
        if response.clicked() {
            ui.data_mut(|data| data.insert_temp(response.id, Words::new(label, text)));
        }
        return response;
    };
    match words(ui, &mut open) {
        None => _ = ui.data_mut(|data| data.insert_temp(response.id, open)),
        Some(Written::Done(written)) if written != *text => {
            *text = written;
            response.mark_changed();
        }
        Some(_) => {}
    }
    response
}
