//! The leaves that he has found, and a scrap on which to write in signs.

use common::glyphs::{Flow, Writing};
use egui::{Align2, Rect, Ui, vec2};
use widgets::{
    glyphs,
    thumb::{self, BODY, SMALL, ink},
};

use super::foot;
use crate::{journal::Journal, leaf};

/// The alphabet is set out in rows of so many.
const COLUMNS: u8 = 9;

pub struct Page {
    leaf: usize,
    text: String,
}

impl Default for Page {
    fn default() -> Self {
        Self {
            leaf: 0,
            text: "The gold falcon".into(),
        }
    }
}

impl Page {
    pub fn ui(&mut self, [mut left, mut right]: [Ui; 2], journal: &Journal) {
        self.leaves_ui(&mut left, journal);
        thumb::text_row(
            &mut right,
            "papyrus:write",
            "Write something in signs",
            &mut self.text,
        );
        let writing = Writing {
            repeats: false,
            ..Writing::of(&self.text)
        };
        let room = right.available_rect_before_wrap();
        let (scrap, below) = room.split_top_bottom_at_y(room.bottom() - 336.0);
        let (advice, alphabet) = below.split_top_bottom_at_y(below.top() + 80.0);
        let painter = right.painter();
        leaf::sheet(painter, scrap, 7);
        glyphs::paint(painter, &writing, scrap.shrink(26.0), Flow::default(), None);
        let words = (writing.faults.first()).map_or(
            "A name between < and > is written in a ring, as a king's is.",
            String::as_str,
        );
        ink::write(
            painter,
            advice.shrink(5.0),
            Align2::CENTER_CENTER,
            words,
            SMALL,
            ink::FAINT,
        );
        let cell = alphabet.size() / vec2(COLUMNS.into(), 3.0);
        for (letter, place) in ('a'..='z').zip(0..) {
            let corner =
                alphabet.min + cell * vec2((place % COLUMNS).into(), (place / COLUMNS).into());
            let (sign, name) = Rect::from_min_size(corner, cell).split_top_bottom_at_fraction(0.56);
            let sound = Writing::of_sounds(&letter.to_string());
            glyphs::paint(
                painter,
                &sound,
                sign.shrink(4.0),
                Flow::default(),
                Some(leaf::INK),
            );
            ink::icon(
                painter,
                name.center() - vec2(0.0, 4.0),
                &letter.to_string(),
                SMALL,
                ink::FAINT,
            );
        }
    }

    fn leaves_ui(&mut self, ui: &mut Ui, journal: &Journal) {
        let count = journal.leaves.len();
        if count > 1 {
            let which = format!("{} of {count}", self.leaf % count + 1);
            let by = thumb::stepper(&mut foot(ui), "papyrus:leaf", "Leaf", &which).1;
            self.leaf = (self.leaf + count).saturating_add_signed(by as isize) % count;
        }
        let Some(&name) = journal.leaves.get(self.leaf % count.max(1)) else {
            thumb::heading(ui, "My leaves");
            thumb::label(
                ui,
                "None yet. The guardian of a gate lets by whoever can say its name, and each name is on a leaf of papyrus somewhere in its tomb.",
            );
            let room = ui.available_rect_before_wrap().shrink(24.0);
            let outline = [
                room.left_top(),
                room.right_top(),
                room.right_bottom(),
                room.left_bottom(),
                room.left_top(),
            ];
            (ui.painter()).extend(egui::Shape::dashed_line(
                &outline,
                (1.6, ink::FAINT),
                12.0,
                10.0,
            ));
            ink::icon(
                ui.painter(),
                room.center(),
                thumb::icon::SCROLL,
                90.0,
                ink::FAINT,
            );
            return;
        };
        let (painter, sheet) = (ui.painter(), ui.max_rect());
        leaf::sheet(painter, sheet, name as u32);
        let within = sheet.shrink(28.0);
        let band = |from: f32, to: f32| {
            Rect::from_min_max(
                within.lerp_inside(vec2(0.0, from)),
                within.lerp_inside(vec2(1.0, to)),
            )
        };
        leaf::guardian(painter, band(0.0, 0.54), name.beast());
        glyphs::paint(
            painter,
            &Writing::of_name(name),
            band(0.56, 0.74),
            Flow::default(),
            Some(leaf::INK),
        );
        let middle = Align2::CENTER_CENTER;
        ink::write(
            painter,
            band(0.75, 0.84),
            middle,
            &name.in_egyptian().says,
            SMALL,
            ink::RED,
        );
        ink::write(
            painter,
            band(0.84, 1.0),
            middle,
            name.label(),
            BODY,
            leaf::INK,
        );
    }
}
