//! A place to a spread: its drawing and his tasks on the left, and what he met there on the right.

use common::glyphs::{Flow, Writing};
use egui::{Align2, Rect, Ui, Vec2, vec2};
use widgets::{
    glyphs,
    thumb::{self, SMALL, icon, ink},
};

use crate::{
    Here,
    journal::{Chapter, Entry, Journal},
    leaf,
    sketch::Sketch,
};

/// Left of an entry, for its box or its little drawing.
const INDENT: f32 = 54.0;

#[derive(Default)]
pub struct Page {
    /// Counted back from the place that he is in.
    back: usize,
}

impl Page {
    pub fn ui(&mut self, [mut left, mut right]: [Ui; 2], journal: &Journal, here: &Here) {
        let blank = Chapter {
            title: here.title.clone(),
            sketch: Sketch::Desert,
            entries: Vec::new(),
        };
        let (own, others): (Vec<_>, Vec<_>) =
            (journal.chapters.iter().rev()).partition(|chapter| chapter.title == here.title);
        let chapters = [vec![own.first().copied().unwrap_or(&blank)], others].concat();
        if chapters.len() > 1 {
            let count = chapters.len();
            let page = format!("{} of {count}", count - self.back % count);
            let by = thumb::stepper(&mut super::foot(&mut left), "journal:place", "Place", &page).1;
            self.back = (self.back + count).saturating_add_signed(-by as isize) % count;
        }
        let chapter = chapters[self.back % chapters.len()];
        let is_task = |entry: &&Entry| matches!(entry, Entry::Task { .. });

        thumb::reading(&mut left, &format!("journal:tasks:{}", self.back), |ui| {
            thumb::heading(ui, &chapter.title);
            let drawing = ui.allocate_space(vec2(ui.available_width(), 300.0)).1;
            chapter.sketch.paint(ui.painter(), drawing);
            chapter
                .entries
                .iter()
                .filter(is_task)
                .for_each(|entry| entry_ui(ui, entry));
        });
        thumb::reading(
            &mut right,
            &format!("journal:entries:{}", self.back),
            |ui| {
                let mut entries = chapter
                    .entries
                    .iter()
                    .filter(|entry| !is_task(entry))
                    .rev()
                    .peekable();
                if entries.peek().is_none() {
                    thumb::label(
                        ui,
                        "Nothing yet. Whatever I read or find here, I will write down.",
                    );
                }
                for entry in entries {
                    entry_ui(ui, entry);
                    ui.add_space(14.0);
                }
            },
        );
    }
}

fn entry_ui(ui: &mut Ui, entry: &Entry) {
    let signs = |text: &str| Writing {
        repeats: false,
        ..Writing::of(text)
    };
    let (icon, heading, writing, words) = match entry {
        Entry::Task { words, .. } => ("", "", None, words.as_str()),
        Entry::Note(words) => (icon::EYE, "", None, words.as_str()),
        Entry::Read(words) => (icon::SIGNPOST, "", None, words.as_str()),
        Entry::Find(words) => (icon::MAGNIFYING_GLASS, "Found", None, words.as_str()),
        Entry::Leaf(name) => (
            icon::SCROLL,
            "A leaf, with a name",
            Some(Writing::of_name(*name)),
            "",
        ),
        Entry::Riddle(text) => (icon::QUESTION, "The sphinx asks", Some(signs(text)), ""),
        Entry::Writing(text) => (icon::FEATHER, "Cut in the stone", Some(signs(text)), ""),
    };
    let room = ui.available_rect_before_wrap();
    let margin = Rect::from_center_size(room.min + vec2(20.0, 19.0), Vec2::splat(28.0));
    ink::icon(ui.painter(), margin.center(), icon, 34.0, ink::FAINT);
    if let Entry::Task { is_done, .. } = entry {
        ink::frame(ui.painter(), margin, (2.0, ink::PENCIL));
        if *is_done {
            ink::tick(ui.painter(), margin, ink::PENCIL);
        }
    }
    let beside = Rect::from_min_size(
        room.min + vec2(INDENT, 0.0),
        vec2(room.width() - INDENT, 1e4),
    );
    ui.scope_builder(egui::UiBuilder::new().max_rect(beside), |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        if !heading.is_empty() {
            let line = ui.allocate_space(vec2(ui.available_width(), 36.0)).1;
            ink::write(
                ui.painter(),
                line,
                Align2::LEFT_CENTER,
                heading,
                SMALL,
                ink::FAINT,
            );
        }
        let Some(writing) = writing else {
            thumb::label(ui, words);
            return;
        };
        let squares: usize = writing.groups.iter().map(|group| group.squares.len()).sum();
        let rows = (squares as f32 / 9.0).ceil().min(6.0);
        let width = ui.available_width().min(64.0 * squares as f32);
        let band = ui.allocate_space(vec2(width, 60.0 * rows)).1;
        if ui.is_rect_visible(band) {
            glyphs::paint(
                ui.painter(),
                &writing,
                band,
                Flow::default(),
                Some(leaf::INK),
            );
        }
        if !writing.translation.is_empty() {
            thumb::label(ui, &format!("“{}”", writing.translation));
        }
    });
}
