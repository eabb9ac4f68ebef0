//! What is marked over the rooms once they are drawn: locks, keys, their ties, and highlights.

use common::{id::Id, tomb::Passage};
use egui::{Pos2, vec2};

use super::{
    drawing::Drawing,
    pen::{arc, wash},
    sheet::{HEADROOM, Link, PASSAGE_WIDTH, TOKEN_RADIUS, WALL},
    symbols,
    ties::Ties,
};
use crate::theme::paper;

impl Drawing<'_> {
    /// A line from each key to what wants it. Those of the part in hand stand out.
    pub(super) fn ties(&self, ties: &Ties) {
        let place = |id| {
            self.sheet
                .tokens
                .get(&id)
                .copied()
                .or_else(|| Some(self.badge_place(self.sheet.link(id)?)))
        };
        let is_in_hand = |id: &Id| self.selection.contains(id) || self.hovered == Some(*id);
        for &(key, wanter) in &ties.pairs {
            let Some((from, to)) = place(key).zip(place(wanter)) else {
                continue;
            };
            // On a plan a tie sags, which keeps it off the names along the tops of the rooms.
            let curve = if from.x < to.x && !self.sheet.is_section {
                arc(to, from)
            } else {
                arc(from, to)
            };
            let feeds_it = ties
                .pairs
                .iter()
                .any(|pair| pair.1 == key && is_in_hand(&pair.0));
            let colour = if self.sheet.survey.tomb.things.contains_key(&key) {
                paper::THING
            } else {
                paper::LOCK
            };
            if is_in_hand(&key) || feeds_it || ties.onward(wanter).iter().any(is_in_hand) {
                self.pen.line(curve, 2.2, colour);
            } else {
                self.pen.dashes(curve, 1.1, wash(colour, 0.55));
            }
        }
    }

    fn badge_place(&self, link: &Link) -> Pos2 {
        let along = (link.ends[1] - link.ends[0]).normalized();
        let clear = PASSAGE_WIDTH / 2.0 + 12.0;
        match self.sheet.is_section {
            true => link.door + vec2(8.0, -HEADROOM / 2.0 - 12.0),
            false if along.x == 0.0 => link.door + along * 8.0 + vec2(clear, 0.0),
            false => link.door + along * 8.0 + vec2(0.0, -clear),
        }
    }

    /// A way's door and letter, or the line that stands for a way with no passage.
    pub(super) fn lock(&self, link: &Link, ties: &Ties) {
        let (pen, way, [from, to]) = (self.pen, link.way, link.ends);
        if link.air.is_empty() {
            symbols::leap(
                pen,
                link.ends,
                if way.kind == Passage::Drop {
                    paper::INK
                } else {
                    paper::TROUBLE
                },
            );
        }
        // Sand has no slab: the heap is itself what its switches bring.
        if !way.opened_by.is_empty() && way.kind != Passage::Sand {
            let span = if self.sheet.is_section {
                vec2(0.0, HEADROOM)
            } else {
                (to - from).normalized().rot90() * PASSAGE_WIDTH
            };
            let is_open = self.instant.is_some_and(|instant| instant.has_opened(way));
            symbols::door(pen, link.door, span, way.medjed, is_open);
        }
        if let Some(letter) = ties.letter(way.id) {
            symbols::badge(pen, self.badge_place(link), &letter, 8.5);
        }
    }

    pub(super) fn token(&self, id: Id, at: Pos2, ties: &Ties) {
        let (pen, tomb) = (self.pen, self.sheet.survey.tomb);
        if let Some(switch) = tomb.switches.get(&id) {
            symbols::switch(
                pen,
                at,
                switch.kind,
                self.instant.is_some_and(|instant| instant.is_done(id)),
            );
        } else if self.instant.is_some_and(|instant| instant.has_moved(id)) {
            return pen.ring(at, TOKEN_RADIUS - 1.0, 1.0, wash(paper::THING, 0.4));
        } else {
            symbols::thing(pen, at, &tomb.things[&id]);
        }
        if let Some(letter) = ties.letter(id) {
            symbols::badge(pen, at + vec2(9.0, -11.0), &letter, 6.5);
        }
    }

    pub(super) fn highlights(&self) {
        let blamed = self
            .report
            .iter()
            .flat_map(|report| report.causes.iter().chain(&report.faults))
            .filter_map(|note| note.place);
        for id in blamed.filter(|id| !self.sheet.survey.tomb.rooms.contains_key(id)) {
            self.sheet
                .bounds_of(id)
                .into_iter()
                .for_each(|rect| self.pen.outline(rect.expand(1.5), 5.0, 2.0, paper::TROUBLE));
        }
        let frame = |id| {
            self.sheet.bounds_of(id).map(|rect| {
                rect.expand(if self.sheet.tokens.contains_key(&id) {
                    2.0
                } else {
                    WALL
                })
            })
        };
        if let Some(rect) = self.hovered.and_then(frame) {
            self.pen
                .outline(rect, 3.0, 2.5, wash(paper::SELECTED, 0.55));
        }
        for rect in self.selection.iter().copied().filter_map(frame) {
            self.pen.outline(rect, 3.0, 4.0, paper::SELECTED);
        }
    }
}
