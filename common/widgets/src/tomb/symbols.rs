//! The signs that the sheet and its legend are drawn with.

use common::tomb::{Barrier, Mummy, Passage, Role, Room, Thing, Trigger, report::Trouble};
use egui::{Align2, Color32, Pos2, Rect, Vec2, pos2, vec2};

use super::{
    pen::{Pen, arc, wash},
    sheet::{HEADROOM, Link, PASSAGE_WIDTH, TOKEN_RADIUS},
};
use crate::{icons, theme::paper};

/// What a way is, seen from above. `falls` says whether its second end is the lower.
pub fn passage_from_above(pen: Pen, kind: Passage, [from, to]: [Pos2; 2], falls: bool) {
    let across = (to - from).normalized().rot90() * PASSAGE_WIDTH / 2.0;
    let at = |along: f32, side: f32| from.lerp(to, along) + across * side;
    let band = |start, end| Rect::from_two_pos(at(start, -1.0), at(end, 1.0));
    let fractions = |count: u8, start: f32, end: f32| {
        (0..count).map(move |index| start + (end - start) * f32::from(index) / f32::from(count - 1))
    };
    match kind {
        Passage::Doorway => [-1.0, 1.0].into_iter().for_each(|side| {
            pen.fill(
                Rect::from_two_pos(at(0.44, side), at(0.56, side * 0.65)),
                0.0,
                paper::INK,
            )
        }),
        Passage::Crawl | Passage::Drop => {}
        Passage::Stairs => {
            fractions(7, 0.1, 0.9).for_each(|along| {
                pen.line([at(along, -1.0), at(along, 1.0)], 0.9, paper::INK_WEAK)
            });
            let [top, foot] = if falls {
                [at(0.25, 0.0), at(0.85, 0.0)]
            } else {
                [at(0.75, 0.0), at(0.15, 0.0)]
            };
            pen.line([top, top.lerp(foot, 0.9)], 1.3, paper::INK);
            pen.arrowhead(foot, foot - top, 8.0, paper::INK);
        }
        Passage::Water => {
            pen.fill(band(0.0, 1.0), 0.0, paper::WATER);
            for side in [-0.5, 0.0, 0.5] {
                let crests = fractions(11, 0.1, 0.9).zip([-0.1, 0.1].into_iter().cycle());
                pen.line(
                    crests.map(|(along, swell)| at(along, side + swell)),
                    0.9,
                    paper::FLOOR,
                );
            }
        }
        Passage::Ladder => {
            pen.fill(band(0.14, 0.86), 0.0, paper::SHADE);
            [-0.45, 0.45]
                .into_iter()
                .for_each(|side| pen.line([at(0.08, side), at(0.92, side)], 1.5, paper::INK));
            fractions(6, 0.16, 0.84)
                .for_each(|along| pen.line([at(along, -0.45), at(along, 0.45)], 1.2, paper::INK));
        }
        Passage::Rope => {
            pen.fill(band(0.14, 0.86), 0.0, paper::SHADE);
            pen.line([at(0.25, -1.0), at(0.25, 1.0)], 2.5, paper::INK);
            let twists = fractions(9, 0.25, 0.8).zip([0.0, 0.22, 0.0, -0.22].into_iter().cycle());
            pen.line(
                twists.map(|(along, side)| at(along, side)),
                1.8,
                paper::ROPE,
            );
            pen.disc(at(0.8, 0.0), 2.6, paper::ROPE);
        }
        Passage::Pit => {
            pen.fill(band(0.2, 0.8), 0.0, paper::INK);
            pen.ring(at(0.5, 0.0), 5.0, 1.8, paper::FLOOR);
        }
        Passage::Sand => {
            pen.fill(band(0.0, 1.0), 0.0, paper::SAND);
            for (along, shift) in fractions(8, 0.1, 0.9).zip([-0.15, 0.15].into_iter().cycle()) {
                [-0.6, 0.0, 0.6]
                    .into_iter()
                    .for_each(|side| pen.disc(at(along, side + shift), 0.9, paper::INK_WEAK));
            }
        }
    }
}

/// What a way is, seen from the side. Its hollows already give most of its shape.
pub fn passage_in_section(pen: Pen, link: &Link) {
    let [from, to] = link.ends;
    let x = |along| from.lerp(to, along).x;
    match link.way.kind {
        Passage::Water => pen.fill(link.air[1].with_min_y(from.y + 2.0), 0.0, paper::WATER),
        Passage::Pit => {
            let ring = link.air[1].center_top() + vec2(0.0, 11.0);
            pen.fill(link.air[1].with_min_y(from.y + 8.0), 0.0, paper::INK);
            pen.line(
                [link.air[1].center_top(), ring - vec2(0.0, 4.0)],
                1.5,
                paper::INK,
            );
            pen.ring(ring, 4.5, 1.6, paper::INK);
        }
        Passage::Ladder => {
            [0.4, 0.62].into_iter().for_each(|rail| {
                pen.line(
                    [pos2(x(rail), from.y - 10.0), pos2(x(rail), to.y)],
                    1.5,
                    paper::INK,
                )
            });
            (0..10)
                .map(|rung| from.y - 4.0 + rung as f32 * 8.0)
                .for_each(|y| pen.line([pos2(x(0.4), y), pos2(x(0.62), y)], 1.1, paper::INK));
        }
        Passage::Rope => {
            let ends = [
                pos2(x(0.52), from.y - HEADROOM + 3.0),
                pos2(x(0.52), to.y - 10.0),
            ];
            pen.line(ends, 2.0, paper::ROPE);
            ends.into_iter()
                .for_each(|end| pen.disc(end, 2.8, paper::ROPE));
        }
        Passage::Sand => {
            pen.polygon(
                [from, pos2(x(0.8), to.y + 6.0), pos2(x(0.8), from.y)],
                paper::SAND,
            );
            pen.dashes(
                [pos2(x(0.65), to.y - HEADROOM), pos2(x(0.65), to.y + 14.0)],
                1.8,
                paper::SAND,
            );
        }
        Passage::Doorway | Passage::Stairs | Passage::Crawl | Passage::Drop => {}
    }
}

/// A drop, or a way between rooms that are not neighbours.
pub fn leap(pen: Pen, [from, to]: [Pos2; 2], colour: Color32) {
    let curve = arc(from, to);
    pen.dashes(curve, 1.8, colour);
    pen.arrowhead(to, to - curve[14], 9.0, colour);
}

pub fn trouble(pen: Pen, at: Pos2, trouble: Trouble) {
    let (icon, _, tint) = icons::of_trouble(trouble);
    pen.disc(at, 10.0, tint);
    pen.sign(at, Align2::CENTER_CENTER, icon, 14.0, paper::FLOOR);
}

/// A slab across a way, or Medjed's eye.
pub fn door(pen: Pen, at: Pos2, span: Vec2, has_medjed: bool, is_open: bool) {
    let slab = Rect::from_center_size(at, span.abs().max(Vec2::splat(7.0)));
    match (has_medjed, is_open) {
        (true, _) => {
            pen.disc(at, 10.0, if is_open { paper::FLOOR } else { paper::LOCK });
            let (eye, colour) = if is_open {
                (icons::EYE_CLOSED, paper::LOCK)
            } else {
                (icons::EYE, paper::FLOOR)
            };
            pen.sign(at, Align2::CENTER_CENTER, eye, 15.0, colour);
        }
        (false, true) => pen.outline(slab.shrink(1.0), 0.0, 1.0, wash(paper::LOCK, 0.5)),
        (false, false) => pen.fill(slab, 1.0, paper::LOCK),
    }
}

/// The letter that a lock and its keys share.
pub fn badge(pen: Pen, at: Pos2, letter: &str, radius: f32) {
    // A badge that had to grow much would hide what it is on.
    let grown = pen.lettered(1.45 * radius) / 1.45;
    if pen.can_letter(1.45 * radius) && grown < 1.4 * radius {
        let radius = grown;
        pen.disc(at, radius + 1.0, paper::FLOOR);
        pen.disc(at, radius, paper::LOCK);
        pen.text(
            at,
            Align2::CENTER_CENTER,
            letter,
            1.45 * radius,
            paper::FLOOR,
        );
    }
}

/// A thing is a coin.
pub fn thing(pen: Pen, at: Pos2, thing: &Thing) {
    pen.disc(at, TOKEN_RADIUS, paper::THING);
    pen.sign(
        at,
        Align2::CENTER_CENTER,
        icons::of_object(thing.kind),
        15.0,
        paper::FLOOR,
    );
}

/// A switch is a plaque, which fills in when it is done.
pub fn switch(pen: Pen, at: Pos2, kind: Trigger, is_done: bool) {
    let plaque = Rect::from_center_size(at, Vec2::splat(2.0 * TOKEN_RADIUS - 3.0));
    let (ground, ink) = if is_done {
        (paper::LOCK, paper::FLOOR)
    } else {
        (paper::FLOOR, paper::LOCK)
    };
    pen.fill(plaque, 2.0, ground);
    pen.outline(plaque, 2.0, 1.4, paper::LOCK);
    pen.sign(
        at,
        Align2::CENTER_CENTER,
        icons::of_trigger(kind),
        15.0,
        ink,
    );
}

pub fn falcon(pen: Pen, at: Pos2) {
    pen.disc(at, TOKEN_RADIUS, paper::GOLD);
    pen.ring(at, TOKEN_RADIUS, 1.2, paper::INK);
    pen.sign(at, Align2::CENTER_CENTER, icons::BIRD, 16.0, paper::INK);
}

pub fn boy(pen: Pen, at: Pos2, colour: Color32) {
    pen.disc(at, 15.0, paper::FLOOR);
    pen.disc(at, 13.0, colour);
    pen.sign(
        at,
        Align2::CENTER_CENTER,
        icons::PERSON_SIMPLE_WALK,
        19.0,
        paper::FLOOR,
    );
}

/// The icons of what a room holds outside the plan, each with its name.
pub fn dangers(room: &Room) -> impl Iterator<Item = (&'static str, &'static str)> {
    let inside = &room.inside;
    let all = [
        (inside.mummy != Mummy::None, icons::SKULL, "Mummy"),
        (inside.pen() == Barrier::Trench, icons::TRAY, "Trench"),
        (inside.pen() == Barrier::Kerb, icons::MINUS, "Kerb"),
        (
            inside.pen() == Barrier::Piers,
            icons::COLUMNS,
            "Close piers",
        ),
        (inside.pit, icons::ARROW_FAT_LINES_DOWN, "Fatal pit"),
        (inside.dark, icons::MOON, "Dark"),
        (inside.apophis, icons::WAVE_SINE, "Apophis"),
    ];
    all.into_iter()
        .filter(|danger| danger.0)
        .map(|(_, icon, name)| (icon, name))
}

/// The pillars, well head or sarcophagus by which a surveyor would know the room.
pub fn furniture(pen: Pen, role: Role, rect: Rect, is_section: bool) {
    let at = |x: f32, y: f32| rect.lerp_inside(vec2(x, y));
    let piece = |from: Pos2, to: Pos2| {
        pen.fill(Rect::from_two_pos(from, to), 1.0, paper::SHADE);
        pen.outline(Rect::from_two_pos(from, to), 1.0, 0.8, paper::INK_FAINT);
    };
    let columns = [0.14, 0.38, 0.62, 0.86];
    match (role, is_section) {
        (Role::Hall, false) => {
            for pillar in columns.into_iter().flat_map(|x| [at(x, 0.1), at(x, 0.9)]) {
                pen.fill(
                    Rect::from_center_size(pillar, Vec2::splat(6.0)),
                    0.0,
                    paper::INK_WEAK,
                );
            }
        }
        (Role::Hall, true) => columns
            .into_iter()
            .for_each(|x| piece(at(x - 0.025, 0.3), at(x + 0.025, 1.0))),
        (Role::Gallery, false) => [0.08, 0.92]
            .into_iter()
            .for_each(|y| pen.line([at(0.0, y), at(1.0, y)], 0.8, paper::INK_FAINT)),
        (Role::Gallery, true) => {
            for (x, y) in [(0.04, 0.18), (0.08, 0.12), (0.12, 0.06)] {
                pen.fill(Rect::from_two_pos(at(0.0, 0.0), at(x, y)), 0.0, paper::INK);
                pen.fill(
                    Rect::from_two_pos(at(1.0, 0.0), at(1.0 - x, y)),
                    0.0,
                    paper::INK,
                );
            }
        }
        (Role::Well, false) => [13.0, 9.0]
            .into_iter()
            .for_each(|radius| pen.ring(at(0.42, 0.64), radius, 1.0, paper::INK_FAINT)),
        (Role::Burial, false) => piece(at(0.26, 0.47), at(0.74, 0.77)),
        (Role::Burial, true) => piece(at(0.28, 0.78), at(0.72, 1.0)),
        _ => {}
    }
}
