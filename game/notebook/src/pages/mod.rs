//! The five parts of the notebook. Each is given its left and right page.

mod journal;
mod me;
mod notes;
mod papyrus;
pub mod places;

use egui::{Rect, Ui, vec2};
use widgets::thumb::{GAP, Key, TARGET};

#[derive(Default)]
pub struct Pages {
    pub journal: journal::Page,
    pub me: me::Page,
    pub places: places::Page,
    pub papyrus: papyrus::Page,
    pub notes: notes::Page,
}

impl Pages {
    /// Drops whatever was half done when the book was put away.
    pub fn reopen(&mut self) {
        self.journal = journal::Page::default();
        self.places.put_away();
        self.me.put_away();
        self.notes.put_away();
    }
}

/// The next row of `ui`, cut into `count`.
fn cells(ui: &mut Ui, count: usize) -> impl Iterator<Item = Rect> + use<> {
    let row = ui.allocate_space(vec2(ui.available_width(), TARGET)).1;
    let pitch = (row.width() + GAP) / count as f32;
    (0..count).map(move |cell| {
        Rect::from_min_size(
            row.min + vec2(pitch * cell as f32, 0.0),
            vec2(pitch - GAP, TARGET),
        )
    })
}

/// A row of buttons, each an icon over a word and named `NAME:WORD`, of which one is chosen.
fn sections<T: Copy + PartialEq>(ui: &mut Ui, name: &str, all: &[(T, &str, &str)], chosen: &mut T) {
    for (rect, &(section, icon, word)) in cells(ui, all.len()).zip(all) {
        let key = Key::new(icon, word).stacked().chosen(section == *chosen);
        if key.at(ui, rect, format!("{name}:{word}")).clicked() {
            *chosen = section;
        }
    }
}

/// Takes the last row of `ui` away from what follows, and gives a `Ui` for it.
fn foot(ui: &mut Ui) -> Ui {
    let whole = ui.max_rect();
    ui.set_max_height(whole.height() - TARGET - GAP);
    widgets::thumb::within(ui, "foot", whole.with_min_y(whole.bottom() - TARGET))
}
