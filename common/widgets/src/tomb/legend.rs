//! The key to the sheet's signs. It lists only those that the tomb in hand uses.

use std::collections::BTreeSet;

use common::tomb::{Passage, Tomb, report::Report};
use egui::{Align2, Pos2, Rect, Stroke, Ui, emath::TSTransform, pos2, vec2};

use super::{
    Hand,
    pen::Pen,
    sheet::{self, PASSAGE_WIDTH},
    symbols,
};
use crate::{
    icons,
    theme::{self, GAP, paper},
};

const ROW: f32 = 22.0;
/// The signs are drawn smaller than on the sheet.
const SCALE: f32 = 0.72;
const SIGN_WIDTH: f32 = 18.0;
const WAY_WIDTH: f32 = 32.0;

struct Entry<'a> {
    name: &'static str,
    width: f32,
    /// Draws the sign about the origin.
    sign: Box<dyn Fn(Pen) + 'a>,
}

fn entry<'a>(name: &'static str, width: f32, sign: impl Fn(Pen) + 'a) -> Entry<'a> {
    Entry {
        name,
        width,
        sign: Box::new(sign),
    }
}

/// Draws the legend along the foot of `area`, and returns its height. Where it would crowd out the
/// plan it is left off.
pub fn show(ui: &Ui, area: Rect, tomb: &Tomb) -> f32 {
    strip(ui, area, entries(tomb), false)
}

/// The key to the report's tints. It lies over the plan, which so keeps still as verdicts change.
pub fn show_troubles(ui: &Ui, area: Rect, report: &Report) {
    let troubles: BTreeSet<_> = report.trouble.values().copied().collect();
    let entries = troubles.into_iter().map(|trouble| {
        entry(icons::of_trouble(trouble).1, SIGN_WIDTH, move |pen| {
            symbols::trouble(pen, Pos2::ZERO, trouble)
        })
    });
    if !report.trouble.is_empty() {
        strip(ui, area, entries.collect(), true);
    }
}

fn strip(ui: &Ui, area: Rect, entries: Vec<Entry>, is_snug: bool) -> f32 {
    let painter = ui.painter_at(area);
    let mut cursor = vec2(GAP, 0.0);
    let placed: Vec<_> = (entries.into_iter())
        .map(|entry| {
            let name = painter.layout_no_wrap(entry.name.to_owned(), theme::small(), paper::INK);
            let width = entry.width + GAP / 2.0 + name.size().x;
            if cursor.x + width > area.width() - GAP {
                cursor = vec2(GAP, cursor.y + ROW);
            }
            let corner = cursor;
            cursor.x += width + 1.5 * GAP;
            (entry, name, corner)
        })
        .collect();
    let mut strip = area.with_min_y(area.bottom() - cursor.y - ROW - GAP);
    if strip.height() > area.height() * 0.4 {
        return 0.0;
    }
    if is_snug && cursor.y == 0.0 {
        strip.set_width(cursor.x);
    }
    painter.rect_filled(strip, 0.0, paper::FLOOR);
    painter.hline(
        strip.x_range(),
        strip.top(),
        Stroke::new(1.0, paper::INK_WEAK),
    );
    for (entry, name, corner) in placed {
        let left = strip.min + corner + vec2(0.0, (ROW + GAP) / 2.0);
        (entry.sign)(Pen {
            painter: &painter,
            hand: Hand::Mouse,
            to_screen: TSTransform::new(left.to_vec2() + vec2(entry.width / 2.0, 0.0), SCALE),
        });
        painter.galley(
            left + vec2(entry.width + GAP / 2.0, -name.size().y / 2.0),
            name,
            paper::INK,
        );
    }
    strip.height()
}

fn entries(tomb: &Tomb) -> Vec<Entry<'_>> {
    let at = Pos2::ZERO;
    let mut entries = vec![entry("Falcon", SIGN_WIDTH, move |pen| {
        symbols::falcon(pen, at)
    })];
    // A section names each way under it.
    let passages: BTreeSet<Passage> = tomb
        .ways
        .values()
        .map(|way| way.kind)
        .filter(|&kind| !tomb.is_axis() || kind == Passage::Drop)
        .collect();
    entries.extend(passages.into_iter().map(|kind| {
        entry(
            if kind == Passage::Stairs {
                "Stairs down"
            } else {
                kind.label()
            },
            WAY_WIDTH,
            move |pen| passage(pen, kind),
        )
    }));
    for (name, has_medjed) in [("Shut door", false), ("Medjed", true)] {
        if tomb
            .ways
            .values()
            .any(|way| !way.opened_by.is_empty() && way.medjed == has_medjed)
        {
            entries.push(entry(name, SIGN_WIDTH, move |pen| {
                symbols::door(pen, at, vec2(0.0, PASSAGE_WIDTH - 4.0), has_medjed, false)
            }));
        }
    }
    if tomb.ways.values().any(|way| way.is_locked()) {
        entries.push(entry("A lock and its keys", SIGN_WIDTH, move |pen| {
            symbols::badge(pen, at, "A", 9.0)
        }));
    }
    let mut things: Vec<_> = tomb.things.values().collect();
    things.sort_by_key(|thing| thing.kind);
    things.dedup_by_key(|thing| thing.kind);
    entries.extend(things.into_iter().map(|thing| {
        entry(thing.kind.label(), SIGN_WIDTH, move |pen| {
            symbols::thing(pen, at, thing)
        })
    }));
    let triggers: BTreeSet<_> = tomb.switches.values().map(|switch| switch.kind).collect();
    entries.extend(triggers.into_iter().map(|kind| {
        entry(
            if kind.is_sphinx() {
                "Sphinx"
            } else {
                kind.label()
            },
            SIGN_WIDTH,
            move |pen| symbols::switch(pen, at, kind, false),
        )
    }));
    let dangers: BTreeSet<_> = tomb.rooms.values().flat_map(symbols::dangers).collect();
    entries.extend(dangers.into_iter().map(|(icon, name)| {
        entry(name, SIGN_WIDTH, move |pen| {
            pen.sign(at, Align2::CENTER_CENTER, icon, 19.0, paper::INK_WEAK)
        })
    }));
    entries.dedup_by_key(|entry| entry.name);
    entries
}

fn passage(pen: Pen, kind: Passage) {
    let ends = [
        pos2(-WAY_WIDTH / SCALE / 2.0, 0.0),
        pos2(WAY_WIDTH / SCALE / 2.0, 0.0),
    ];
    if kind == Passage::Drop {
        return symbols::leap(pen, ends, paper::INK);
    }
    // A shade narrower than on the sheet, so that it clears the row above.
    let pen = Pen {
        to_screen: pen.to_screen * TSTransform::from_scaling(0.85),
        ..pen
    };
    let air = sheet::plan_air(kind, ends);
    pen.fill(air.expand2(vec2(0.0, 2.0)), 0.0, paper::INK);
    pen.fill(air, 0.0, paper::FLOOR);
    symbols::passage_from_above(pen, kind, ends, true);
}
