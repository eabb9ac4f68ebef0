//! Walking the boy through a report, step by step.

use common::{
    id::Id,
    tomb::{
        Compiled, Way,
        bits::has,
        report::{Moment, Report, Walkthrough},
        rules::{Place, Position, Step},
    },
};
use egui::{Pos2, vec2};

use super::{pen::Pen, sheet::Sheet, symbols};
use crate::theme::paper;

const STEPS_A_SECOND: f32 = 2.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Route {
    /// The route into a trap, if there is one, since that is the news.
    #[default]
    Trap,
    Way,
}

/// Where the report's scrubber stands. An editor starts it afresh with each new report.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Playback {
    pub route: Route,
    /// Steps made so far, with the fraction of the one being made. None while the plan shows the
    /// tomb untouched.
    pub at: Option<f32>,
    pub is_playing: bool,
}

impl Playback {
    /// The chosen route, or the only one there is.
    pub fn walkthrough(self, report: &Report) -> Option<(Route, &Walkthrough)> {
        let trap = report.trap.as_ref().filter(|_| self.route == Route::Trap);
        trap.map(|trap| (Route::Trap, trap))
            .or_else(|| Some((Route::Way, report.way.as_ref()?)))
    }

    /// The step that it is nearest to, if it is in use.
    pub fn moment(self, report: &Report) -> Option<&Moment> {
        self.walkthrough(report)?
            .1
            .moments
            .get(self.at?.round() as usize)
    }

    /// Moves on, if it is playing. To be called once a frame.
    pub fn advance(&mut self, ctx: &egui::Context, report: &Report) {
        let Some((_, walkthrough)) = self.walkthrough(report).filter(|_| self.is_playing) else {
            return;
        };
        let (end, seconds) = (
            walkthrough.steps() as f32,
            ctx.input(|input| input.stable_dt),
        );
        let at = end.min(self.at.unwrap_or(0.0) + seconds.min(0.25) * STEPS_A_SECOND);
        (self.at, self.is_playing) = (Some(at), at < end);
        ctx.request_repaint();
    }
}

/// One instant of a walkthrough, for drawing.
pub struct Instant<'a> {
    compiled: &'a Compiled,
    walkthrough: &'a Walkthrough,
    route: Route,
    /// Whole steps made, and how far through the next he is.
    step: usize,
    fraction: f32,
}

impl<'a> Instant<'a> {
    pub fn of(report: &'a Report, playback: Playback) -> Option<Self> {
        let (route, walkthrough) = playback.walkthrough(report)?;
        let at = playback.at?.clamp(0.0, walkthrough.steps() as f32);
        Some(Self {
            compiled: report.compiled.as_ref()?,
            walkthrough,
            route,
            step: at as usize,
            fraction: at.fract(),
        })
    }

    fn position(&self) -> &Position {
        &self.walkthrough.moments[self.step].position
    }

    pub fn is_done(&self, switch: Id) -> bool {
        self.compiled
            .switches
            .iter()
            .position(|&id| id == switch)
            .is_some_and(|index| has(self.position().done(), index))
    }

    /// Whether a way was shut, and is open by now.
    pub fn has_opened(&self, way: &Way) -> bool {
        !way.opened_by.is_empty() && way.opened_by.iter().all(|&switch| self.is_done(switch))
    }

    /// Whether a thing has left the place where it started.
    pub(super) fn has_moved(&self, thing: Id) -> bool {
        let index = self.compiled.things.iter().position(|&id| id == thing);
        index.is_some_and(|index| {
            self.position().place(index) != Place::In(self.compiled.plan.things[index].room)
        })
    }

    /// The corners of his path during step `index`, counted from 1.
    fn path(&self, sheet: &Sheet, index: usize) -> Vec<Pos2> {
        let moments = &self.walkthrough.moments;
        let [from, to] =
            [index - 1, index].map(|index| self.compiled.rooms[moments[index].position.room()]);
        let mut corners = vec![sheet.stand(from)];
        if let Some(Step::Go { way } | Step::Push { way, .. }) = moments[index].step {
            if let Some(link) = sheet.link(self.compiled.ways[way]) {
                let lift = vec2(
                    0.0,
                    if sheet.is_section && !link.air.is_empty() {
                        -14.0
                    } else {
                        0.0
                    },
                );
                let ends = link.ends.map(|end| end + lift);
                let stub = sheet
                    .continuation(link.way)
                    .map(|stub| stub.left_bottom() + lift);
                corners.extend(ends.into_iter().chain(stub));
                if link.way.from != from {
                    corners[1..].reverse();
                }
            }
            corners.push(sheet.stand(to));
        }
        corners
    }

    /// His path so far. It ends where he is.
    pub(super) fn trail(&self, sheet: &Sheet) -> Vec<Pos2> {
        let mut trail = vec![sheet.stand(self.compiled.rooms[self.compiled.plan.entrance])];
        trail.extend((1..=self.step).flat_map(|index| self.path(sheet, index)));
        if self.fraction > 0.0 {
            let path = self.path(sheet, self.step + 1);
            let legs = || {
                path.windows(2)
                    .map(|leg| (leg[0], leg[1], leg[0].distance(leg[1])))
            };
            let mut left = self.fraction * legs().map(|leg| leg.2).sum::<f32>();
            for (from, to, length) in legs().filter(|leg| leg.2 > 0.0) {
                trail.extend((left > 0.0).then(|| from.lerp(to, (left / length).min(1.0))));
                left -= length;
            }
        }
        trail.dedup();
        trail
    }

    pub(super) fn colour(&self) -> egui::Color32 {
        if self.route == Route::Trap {
            paper::TROUBLE
        } else {
            paper::BOY
        }
    }

    /// Draws him at `boy`, and the things that have moved wherever they are now.
    pub(super) fn draw_pieces(&self, pen: Pen, sheet: &Sheet, boy: Pos2) {
        let tomb = sheet.survey.tomb;
        let next = self
            .walkthrough
            .moments
            .get(self.step + 1)
            .and_then(|next| next.step)
            .filter(|_| self.fraction > 0.0);
        symbols::boy(pen, boy, self.colour());
        for (index, id) in self.compiled.things.iter().enumerate() {
            let at = match self.position().place(index) {
                _ if matches!(next, Some(Step::Push { thing, .. }) if thing == index) => {
                    boy + vec2(24.0, 0.0)
                }
                Place::Held => boy + vec2(21.0, -2.0),
                Place::In(room) if self.has_moved(*id) => {
                    sheet.stand(self.compiled.rooms[room])
                        + vec2(-26.0 - 4.0 * (index % 4) as f32, 4.0)
                }
                Place::In(_) | Place::UsedUp => continue,
            };
            symbols::thing(pen, at, &tomb.things[id]);
        }
        if self.has_falcon() {
            symbols::falcon(pen, boy + vec2(-21.0, -2.0));
        }
    }

    pub(super) fn has_falcon(&self) -> bool {
        has(self.position().done(), self.compiled.plan.falcon())
    }
}
