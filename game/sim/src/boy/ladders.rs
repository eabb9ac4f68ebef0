//! Ladders. The top rung is a ledge, so he gets on and off there by a clamber.

use common::boy::*;
use glam::Vec3;
use shapes::Placement;

use super::{
    Boy, Climb, Ledge,
    climbing::{AIM, clambered, fits},
    level,
};
use crate::{TICK, input::Intent, solids::Space};

/// From a ladder's back to the front of its rungs, as in its recipe.
const THICKNESS: f32 = 0.12;
/// How far to one side of its middle he can take it.
const HALF_WIDTH: f32 = 0.35;
/// How far below the top rung his feet are when his hand reaches it.
const LAST_DEPTH: f32 = 4.0 * RUNG;

#[derive(Clone, Copy)]
pub struct Ladder {
    top: Ledge,
    foot: f32,
}

impl Ladder {
    pub fn new(placement: Placement, height: f32) -> Self {
        Self {
            top: Ledge {
                edge: placement.point(Vec3::new(0.0, height, THICKNESS)),
                out: placement.rotation * Vec3::Z,
            },
            foot: placement.at.y,
        }
    }
}

impl Boy {
    pub(super) fn take_ladder(&self, space: &Space, way: Vec3) -> Option<(Ledge, Climb)> {
        let mut ladders = space.scenery.ladders.iter();
        ladders.find_map(|&Ladder { top, foot }| {
            let offset = self.at - top.edge;
            let (before, depth) = (offset.dot(top.out), -offset.y);
            if offset.dot(top.left()).abs() > HALF_WIDTH {
                return None;
            }
            let walks_in = way.dot(top.out) < -AIM
                && (0.0..RADIUS + CATCH_REACH).contains(&before)
                && depth >= LAST_DEPTH - 0.05
                && self.at.y > foot - STEP
                && self.fell_from - self.at.y <= FATAL_FALL;
            let walks_out = way.dot(top.out) > AIM
                && self.is_standing()
                && (-Ledge::LANDING..RADIUS).contains(&before)
                && depth.abs() < STEP;
            if walks_in && fits(space, top.below(depth - RUNG)) {
                return Some((top, Climb::Ladder { foot }));
            }
            let floor = walks_out.then(|| top.landing(space, LAST_DEPTH))??;
            let climb = Climb::Clambering {
                done: 1.0,
                pace: -BRISK_CLAMBER,
                floor,
            };
            Some((top, climb))
        })
    }

    /// The ladder under `top`, once he has let himself down far enough to climb it.
    pub(super) fn rungs_reached(&self, space: &Space, top: Ledge, done: f32) -> Option<Climb> {
        let mut ladders = space.scenery.ladders.iter();
        let foot = ladders.find(|ladder| ladder.top == top)?.foot;
        (done <= clambered(LAST_DEPTH)).then_some(Climb::Ladder { foot })
    }

    /// One tick on the rungs. The stick towards them is up, and away from them is down.
    pub(super) fn scale(
        &mut self,
        space: &Space,
        intent: Intent,
        top: Ledge,
        foot: f32,
    ) -> Option<(Ledge, Climb)> {
        if intent.pressed_jump {
            self.spring(top.out);
            return None;
        }
        let (depth, push) = (top.edge.y - self.at.y, level(intent.stick).dot(top.out));
        let rungs = depth / RUNG;
        // Left alone, he finishes the step that he has begun.
        let wanted = match push {
            ..-0.25 => LAST_DEPTH,
            0.25.. => depth + RUNG,
            _ if self.velocity.y > 0.01 => ((rungs + 0.01).floor() * RUNG).max(LAST_DEPTH),
            _ if self.velocity.y < -0.01 => (rungs - 0.01).ceil() * RUNG,
            _ => depth,
        };
        let most = LADDER_SPEED * TICK;
        let next = depth + (wanted - depth).clamp(-most, most);
        let is_down = next > depth + 1e-3
            && (self.at.y <= foot - STEP || self.body().floor(space, self.at, most).is_some());
        if intent.pressed_duck || is_down {
            return None;
        }
        if push < -0.25
            && next <= LAST_DEPTH + 1e-3
            && let Some(floor) = top.landing(space, next)
        {
            let climb = Climb::Clambering {
                done: clambered(next),
                pace: BRISK_CLAMBER,
                floor,
            };
            return Some((top, climb));
        }
        self.settle(top.below(depth));
        let place = self.at.with_y(top.edge.y - next);
        if fits(space, place) {
            self.at = place;
        }
        Some((top, Climb::Ladder { foot }))
    }
}
