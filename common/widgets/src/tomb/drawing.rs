//! Inks a tomb onto its sheet, from the rock up.

use std::collections::BTreeSet;

use common::{
    id::Id,
    tomb::{
        Role, Site,
        report::{Report, Trouble},
    },
};
use egui::{Align2, Pos2, Rect, Vec2, pos2, vec2};

use super::{
    pen::{Pen, wash},
    playback::Instant,
    sheet::{Chamber, HEADROOM, LEVEL, Link, PITCH, Sheet, WALL},
    symbols,
    ties::Ties,
};
use crate::{icons, theme::paper};

/// How far the hatching of cut rock reaches round a plan's walls.
const ROCK: f32 = 12.0;
const LABEL_SIZE: f32 = 12.5;

pub struct Drawing<'a> {
    pub pen: Pen<'a>,
    pub sheet: &'a Sheet<'a>,
    pub report: Option<&'a Report>,
    pub instant: Option<&'a Instant<'a>>,
    pub selection: &'a BTreeSet<Id>,
    pub hovered: Option<Id>,
}

impl Drawing<'_> {
    pub fn draw(&self) {
        let (pen, sheet) = (self.pen, self.sheet);
        let ties = Ties::of(sheet, self.report);
        let hollows = self.hollows();
        self.ground(&hollows);
        hollows
            .iter()
            .for_each(|hollow| pen.fill(hollow.expand(WALL), 1.0, paper::INK));
        hollows
            .iter()
            .for_each(|hollow| pen.fill(hollow.expand(0.3), 0.0, paper::FLOOR));
        sheet.links.iter().for_each(|link| self.passage(link));
        sheet
            .chambers
            .iter()
            .for_each(|chamber| self.chamber(chamber));
        let trail = self.instant.map(|instant| (instant, instant.trail(sheet)));
        if let Some((instant, trail)) = &trail {
            trail
                .windows(2)
                .for_each(|leg| pen.line([leg[0], leg[1]], 3.0, wash(instant.colour(), 0.5)));
        }
        self.ties(&ties);
        sheet
            .chambers
            .iter()
            .for_each(|chamber| self.letter_room(chamber));
        sheet.links.iter().for_each(|link| self.lock(link, &ties));
        sheet
            .tokens
            .iter()
            .for_each(|(&id, &at)| self.token(id, at, &ties));
        self.highlights();
        if let Some((instant, trail)) = &trail {
            instant.draw_pieces(pen, sheet, trail[trail.len() - 1]);
        }
    }

    /// Everything that is cut out of the rock.
    fn hollows(&self) -> Vec<Rect> {
        let sheet = self.sheet;
        let mut hollows: Vec<Rect> = sheet
            .links
            .iter()
            .flat_map(|link| link.air.clone())
            .collect();
        hollows.extend(
            sheet
                .links
                .iter()
                .filter_map(|link| sheet.continuation(link.way)),
        );
        for &Chamber { room, rect } in &sheet.chambers {
            let shaft =
                |top, bottom| Rect::from_x_y_ranges(rect.left()..=rect.left() + 18.0, top..=bottom);
            match (room.site, sheet.is_section) {
                (Site::At(_), _) => hollows.push(rect),
                (Site::Over(_), true) => {
                    hollows.extend([rect, shaft(rect.bottom(), rect.bottom() + 2.0 * WALL)])
                }
                (Site::Under(_), true) => {
                    hollows.extend([rect, shaft(rect.top() - LEVEL, rect.top())])
                }
                (_, false) => {}
            }
        }
        hollows
    }

    /// Squared paper and hatched rock for a plan; levels and a hillside for a section.
    fn ground(&self, hollows: &[Rect]) {
        let (pen, view) = (self.pen, self.pen.view());
        let rules = |range: egui::Rangef, step: f32| {
            ((range.min / step).floor() as i32..=(range.max / step).ceil() as i32)
                .map(move |line| line as f32 * step)
        };
        if self.sheet.is_section {
            rules(view.y_range(), 2.0 * LEVEL)
                .for_each(|y| pen.rule(pos2(view.left(), y), pos2(view.right(), y), paper::GRID));
        } else {
            let half = PITCH / 2.0;
            rules(view.x_range(), PITCH.x).for_each(|x| {
                pen.rule(
                    pos2(x - half.x, view.top()),
                    pos2(x - half.x, view.bottom()),
                    paper::GRID,
                )
            });
            rules(view.y_range(), PITCH.y).for_each(|y| {
                pen.rule(
                    pos2(view.left(), y - half.y),
                    pos2(view.right(), y - half.y),
                    paper::GRID,
                )
            });
        }
        hollows
            .iter()
            .for_each(|hollow| pen.fill(hollow.expand(ROCK), 4.0, paper::ROCK));
        hollows
            .iter()
            .for_each(|hollow| pen.hatch(hollow.expand(ROCK - 1.0), 7.0, paper::HATCH));
    }

    fn passage(&self, link: &Link) {
        let (pen, way) = (self.pen, link.way);
        if link.air.is_empty() {
            return;
        }
        if self.sheet.is_section {
            symbols::passage_in_section(pen, link);
            if let Some(stub) = self.sheet.continuation(way) {
                self.break_mark(link.ends[1], 1.0, "to", way.to);
                self.break_mark(stub.left_bottom(), -1.0, "from", way.from);
            }
            let caption = link.bounds().center_bottom() + vec2(0.0, ROCK + 2.0);
            pen.text(
                caption,
                Align2::CENTER_TOP,
                &way.kind.label().to_lowercase(),
                11.0,
                paper::INK_WEAK,
            );
        } else {
            let falls = self
                .sheet
                .survey
                .descent(way)
                .is_some_and(|levels| levels > 0);
            symbols::passage_from_above(pen, way.kind, link.ends, falls);
        }
    }

    /// Cuts the rock away beyond the end of a strip, and says which room the section goes on at.
    fn break_mark(&self, foot: Pos2, outwards: f32, preposition: &str, room: Id) {
        let (pen, reach) = (self.pen, ROCK + 1.0);
        let ends = [foot + vec2(0.0, reach), foot - vec2(0.0, HEADROOM + reach)];
        pen.fill(
            Rect::from_two_pos(ends[0], ends[1] + vec2(outwards * reach, 0.0)),
            0.0,
            paper::SHEET,
        );
        pen.dashes(ends, 1.2, paper::INK_WEAK);
        let number = self
            .sheet
            .survey
            .spot(room)
            .map_or(0, |spot| spot.index + 1);
        let anchor = if outwards > 0.0 {
            Align2::LEFT_CENTER
        } else {
            Align2::RIGHT_CENTER
        };
        pen.text(
            foot + vec2(outwards * 4.0, -HEADROOM / 2.0),
            anchor,
            &format!("{preposition} {number}"),
            LABEL_SIZE,
            paper::INK_WEAK,
        );
    }

    fn chamber(&self, &Chamber { room, rect }: &Chamber) {
        let (pen, sheet) = (self.pen, self.sheet);
        if room.role().is_none() && !sheet.is_section {
            pen.fill(
                rect,
                0.0,
                if matches!(room.site, Site::Over(_)) {
                    paper::FLOOR
                } else {
                    paper::SHADE
                },
            );
        }
        if room.inside.dark {
            pen.fill(rect, 0.0, paper::DARK);
        }
        if room.role() == Some(Role::Entrance) {
            self.open_air(rect);
        }
        let trouble = self.report.and_then(|report| report.trouble.get(&room.id));
        if let Some(&trouble) = trouble {
            let (_, _, tint) = icons::of_trouble(trouble);
            pen.fill(rect, 0.0, wash(tint, 0.26));
            if trouble == Trouble::Unreached {
                pen.hatch(rect, 9.0, wash(tint, 0.4));
            }
        }
        match room.role() {
            Some(role) => symbols::furniture(pen, role, rect, sheet.is_section),
            None => {
                if !sheet.is_section {
                    pen.dashed_outline(rect, 1.6, paper::INK);
                }
                let (name, at, anchor) = match room.site {
                    Site::Over(_) => (
                        "loft",
                        rect.right_top() - vec2(0.0, WALL),
                        Align2::RIGHT_BOTTOM,
                    ),
                    _ => (
                        "crypt",
                        rect.right_bottom() + vec2(0.0, WALL),
                        Align2::RIGHT_TOP,
                    ),
                };
                pen.text(
                    at - vec2(
                        0.0,
                        if sheet.is_section {
                            anchor.y().to_sign() * (ROCK - WALL)
                        } else {
                            0.0
                        },
                    ),
                    anchor,
                    name,
                    11.0,
                    paper::INK_WEAK,
                );
            }
        }
        if let Some(&trouble) = trouble {
            symbols::trouble(pen, rect.left_top(), trouble);
        }
    }

    /// The entrance is a court under the sky.
    fn open_air(&self, rect: Rect) {
        let pen = self.pen;
        if self.sheet.is_section {
            let sky = Rect::from_min_max(rect.min - Vec2::splat(ROCK + 1.0), rect.max);
            pen.fill(sky, 0.0, paper::SHEET);
            pen.fill(
                Rect::from_two_pos(sky.right_top(), rect.right_bottom() + vec2(WALL, -HEADROOM)),
                0.0,
                paper::INK,
            );
            pen.line(
                [sky.left_bottom() - vec2(24.0, 0.0), rect.right_bottom()]
                    .map(|end| end + vec2(0.0, WALL / 2.0)),
                WALL,
                paper::INK,
            );
            pen.sign(
                sky.left_top() + vec2(8.0, 8.0),
                Align2::CENTER_CENTER,
                icons::SUN,
                20.0,
                paper::INK_WEAK,
            );
        } else {
            pen.fill(rect, 0.0, wash(paper::SAND, 0.3));
        }
    }

    fn letter_room(&self, &Chamber { room, rect }: &Chamber) {
        let (pen, survey) = (self.pen, &self.sheet.survey);
        let Some((spot, role)) = survey.spot(room.id).zip(room.role()) else {
            return;
        };
        if role == Role::Burial && !self.instant.is_some_and(Instant::has_falcon) {
            symbols::falcon(pen, rect.lerp_inside(vec2(0.5, 0.62)));
        }
        if !pen.can_letter(LABEL_SIZE) {
            return pen.text(
                rect.left_top() + vec2(8.0, 0.0),
                Align2::LEFT_TOP,
                &(spot.index + 1).to_string(),
                34.0,
                paper::INK,
            );
        }
        let top = if self.sheet.is_section {
            rect.top() + 11.0 + if role == Role::Gallery { 16.0 } else { 0.0 }
        } else {
            rect.center().y - 18.0
        };
        pen.text_within(
            pos2(rect.center().x, top),
            Align2::CENTER_CENTER,
            &survey.name(room.id),
            LABEL_SIZE,
            paper::INK,
            rect.width() - 4.0,
        );
        let dangers: Vec<&str> = symbols::dangers(room).map(|(icon, _)| icon).collect();
        let y = if self.sheet.is_section {
            rect.bottom() - 12.0
        } else {
            rect.center().y + 11.0
        };
        pen.sign(
            pos2(rect.left() + 5.0, y),
            Align2::LEFT_CENTER,
            &dangers.concat(),
            14.0,
            paper::INK_WEAK,
        );
        if !self.sheet.is_section {
            let height = format!("{:.1} m", -spot.depth as f32 * 1.6).replace('-', "−");
            pen.text(
                rect.left_bottom() + vec2(-WALL, ROCK),
                Align2::LEFT_TOP,
                &height,
                10.0,
                paper::INK_WEAK,
            );
        }
    }
}
