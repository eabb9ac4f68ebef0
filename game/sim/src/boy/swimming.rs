//! In water over his chest. His body stays upright for the solids, and is ducked while he is under.

use common::boy::*;
use glam::Vec3;

use super::{Activity, Boy, Stance, body, level};
use crate::{TICK, input::Intent, solids::Space};

/// How much shallower than he floats the water must be for him to stand again.
const MARGIN: f32 = 0.05;
/// The share of a plunge's speed that the water takes in a second.
const PLUNGE_DRAG: f32 = 7.0;

impl Boy {
    /// The share of his speed that shallow water leaves him.
    pub(super) fn wading_share(&self) -> f32 {
        let deep = (self.water - WADE_DEPTH) / (SWIM_DEPTH - WADE_DEPTH);
        1.0 - (1.0 - WADE_SHARE) * deep.clamp(0.0, 1.0)
    }

    pub(super) fn take_to_water(&mut self) {
        let is_helpless = matches!(self.activity, Activity::Down { .. });
        if self.water > SWIM_DEPTH && self.velocity.y <= 0.0 && !is_helpless {
            self.let_go_of_the_ground();
            self.activity = Activity::Swimming { is_under: false };
            self.is_wet = true;
        }
    }

    /// One tick afloat or under.
    pub(super) fn swim(&mut self, space: &Space, intent: Intent, was_under: bool) {
        let stick = level(intent.stick);
        let has_room = body(DUCKED_HEIGHT - 0.01, HEIGHT).overlap(space, self.at) < 1e-3;
        let is_deep = self.water > SWIM_DEPTH + if was_under { 0.1 } else { 0.4 };
        let is_under = intent.holds_duck || is_deep || !has_room;
        self.height = if is_under { DUCKED_HEIGHT } else { HEIGHT };
        self.stance = Stance::Upright;
        self.activity = Activity::Swimming { is_under };

        let speeds = if is_under {
            UNDERWATER_SPEEDS
        } else {
            SWIM_SPEEDS
        };
        let wanted = stick.normalize_or_zero() * pace(stick.length(), speeds);
        let rise = match (intent.holds_duck, intent.holds_jump) {
            (true, _) => -SINK_SPEED,
            (false, false) if is_under => DRIFT_SPEED,
            _ => ((self.water - SWIM_DEPTH) * 6.0).clamp(-SINK_SPEED, SINK_SPEED),
        };
        self.velocity = (self.velocity.with_y(0.0))
            .move_towards(wanted, SWIM_ACCELERATION * TICK)
            .with_y(self.velocity.y + (rise - self.velocity.y) * PLUNGE_DRAG * TICK);
        self.turn_to(stick);

        let body = body(STEP, self.height);
        body.push_out(space, &mut self.at);
        for hit in body.slide(space, &mut self.at, self.velocity.with_y(0.0) * TICK) {
            self.velocity -= hit.normal * self.velocity.dot(hit.normal).min(0.0);
        }
        if !body.rise(space, &mut self.at, self.velocity.y * TICK) {
            self.velocity.y = 0.0;
        }
        let floor = body.floor(space, self.at, 0.0);
        if let Some(floor) = floor {
            (self.at.y, self.velocity.y) = (floor.height, self.velocity.y.max(0.0));
        }
        self.fell_from = self.at.y;

        let depth = space.water_depth(self.at);
        if depth < WADE_DEPTH || (floor.is_some() && depth < SWIM_DEPTH - MARGIN) {
            (self.activity, self.velocity.y) = (Activity::Free, 0.0);
            self.footing = floor.map(|floor| floor.owner);
        } else if !is_under {
            self.get_out(space, stick, intent.pressed_jump);
        }
    }

    /// By a ladder or the side; with neither, jump heaves him up as far as it can.
    fn get_out(&mut self, space: &Space, stick: Vec3, jumps: bool) {
        let ladder = stick
            .try_normalize()
            .and_then(|way| self.take_ladder(space, way));
        if let Some((ledge, climb)) = ladder {
            self.activity = Activity::Climbing { ledge, climb };
        } else if jumps {
            self.activity = self
                .clamber_at(space, self.front(), 0.0)
                .unwrap_or(Activity::Free);
            self.velocity.y = HEAVE_SPEED;
        }
    }
}

fn pace(push: f32, [gentle, full]: [f32; 2]) -> f32 {
    if push > RUN_STICK {
        full
    } else {
        gentle * super::gentleness(push)
    }
}
