//! On a rope, or on the grappling hook's, he is a weight on a line.

use common::{boy::*, number::ticks};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{AIR_CLEARANCE, Activity, Boy, Feat, body, level};
use crate::{TICK, input::Intent, solids::Space};

/// How near the top his hands can climb.
const SHORTEST: f32 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Swing {
    pub anchor: Vec3,
    /// From the anchor to his hands.
    pub length: f32,
    /// How fast he is climbing; negative as he lets himself down.
    pub climbing: f32,
    pub line: Line,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Line {
    Rope(u32),
    /// It is reeled in to `clear_at`, the length at which he clears the floor, and is `reach` long.
    Hook {
        clear_at: Option<f32>,
        reach: f32,
    },
}

impl Boy {
    /// Where his hands are on a rope.
    pub fn rope_hands(&self) -> Vec3 {
        self.at + Vec3::Y * ROPE_HANG
    }

    pub fn swing(&self) -> Option<Swing> {
        match self.activity {
            Activity::Swinging(swing) => Some(swing),
            _ => None,
        }
    }

    pub(super) fn catch_rope(&mut self, space: &Space) -> bool {
        let hands = self.rope_hands();
        let gap = |index: u32| space.ropes[index as usize].nearest(hands) - hands;
        let is_standing = self.is_standing();
        (self.lately.rope)
            .take_if(|&mut left| is_standing || gap(left).length() > 2.0 * ROPE_REACH);
        let is_caught = |&index: &u32| {
            let rope = &space.ropes[index as usize];
            let is_near = || {
                let gap = gap(index);
                let is_ahead = gap.dot(self.velocity.with_y(0.0)) > 0.0;
                gap.length() < if is_ahead { ROPE_REACH } else { ROPE_CATCH }
            };
            Some(index) != self.lately.rope
                && hands.y < rope.top().y - SHORTEST
                && hands.distance(rope.top()) <= rope.length + 0.15
                && is_near()
        };
        let caught = (0..space.ropes.len() as u32).find(is_caught);
        let Some(index) = caught.filter(|_| !is_standing) else {
            return false;
        };
        self.take_line(space.ropes[index as usize].top(), Line::Rope(index));
        true
    }

    /// The hook has bitten at `anchor`.
    pub(crate) fn swing_from(&mut self, anchor: Vec3, reach: f32) {
        let lift = if self.is_standing() { HOOK_LIFT } else { 0.0 };
        let clear_at = Some((anchor.y - self.rope_hands().y - lift).max(SHORTEST));
        self.take_line(anchor, Line::Hook { clear_at, reach });
    }

    fn take_line(&mut self, anchor: Vec3, line: Line) {
        self.let_go_of_the_ground();
        self.activity = Activity::Swinging(Swing {
            anchor,
            length: anchor.distance(self.rope_hands()),
            climbing: 0.0,
            line,
        });
    }

    /// One tick on a line.
    pub(super) fn swing_on(&mut self, space: &Space, intent: Intent, mut swing: Swing) {
        let stick = level(intent.stick);
        if intent.pressed_jump {
            self.velocity += Vec3::Y * LEAP_UP + stick * LEAP_OUT;
            self.velocity.y = self.velocity.y.max(LEAP_UP / 2.0);
            self.leave_line(swing);
            return self.begin(Feat::Leap);
        }
        let is_reeling = swing.reel();
        let longest = match swing.line {
            Line::Rope(index) => space.ropes[index as usize].length,
            Line::Hook { reach, .. } => reach,
        };
        swing.climbing = match (intent.holds_act, intent.holds_duck) {
            _ if is_reeling => 0.0,
            (_, true) => -ROPE_DOWN_SPEED,
            (true, false) if swing.length > SHORTEST => ROPE_UP_SPEED,
            _ => 0.0,
        };
        swing.length = (swing.length - swing.climbing * TICK).max(SHORTEST);
        if intent.holds_duck && swing.length > longest {
            return self.leave_line(swing);
        }

        self.throw_weight(swing, stick);
        let was = self.at;
        let is_on_floor = self.follow_line(space, swing);
        // What is in his way also stops him climbing.
        let reached = swing.anchor.distance(self.rope_hands());
        swing.length = swing.length.max(reached - 0.1);
        self.fell_from = self.at.y;
        let is_stuck = is_reeling && self.at.distance(was) < 1e-3;
        if (is_on_floor && !is_reeling) || is_stuck {
            return self.leave_line(swing);
        }
        self.activity = Activity::Swinging(swing);

        // He keeps facing one way while he swings to and fro.
        if self.velocity.with_y(0.0).length() < 1.0 || stick.dot(self.front()) > 0.0 {
            self.turn_to(stick);
        }
        if intent.holds_act {
            self.climb_off(space, stick, swing.length <= SHORTEST + 0.1);
        }
    }

    /// With the swing it builds it, up to the limit, and against it checks it.
    fn throw_weight(&mut self, swing: Swing, stick: Vec3) {
        let out = (self.rope_hands() - swing.anchor).normalize_or(Vec3::NEG_Y);
        let push = stick.reject_from_normalized(out);
        let rate = if push.dot(self.velocity) < 0.0 {
            ROPE_BRAKE
        } else {
            ROPE_PUMP
        };
        self.velocity += (push * rate - Vec3::Y * GRAVITY) * TICK;
        self.velocity *= 1.0 - ROPE_DRAG * TICK;
        let below_limit = (-out.y - SWING_LIMIT) * swing.length;
        let fastest = (2.0 * GRAVITY * below_limit.max(0.05)).sqrt();
        let radial = out * self.velocity.dot(out);
        self.velocity = radial + (self.velocity - radial).clamp_length_max(fastest);
    }

    /// Moves him as far as the line and the solids let him, and says whether he met a floor.
    fn follow_line(&mut self, space: &Space, swing: Swing) -> bool {
        let hands = self.rope_hands();
        let free = hands + self.velocity * TICK - swing.anchor;
        if free.length() > swing.length {
            let out = free.normalize();
            self.velocity -= out * self.velocity.dot(out).max(0.0);
        }
        let motion = swing.anchor + free.clamp_length_max(swing.length) - hands;
        let body = body(AIR_CLEARANCE, HEIGHT);
        body.push_out(space, &mut self.at);
        for hit in body.slide(space, &mut self.at, motion.with_y(0.0)) {
            self.velocity -= hit.normal * self.velocity.dot(hit.normal).min(0.0);
        }
        if !body.rise(space, &mut self.at, motion.y) {
            self.velocity.y = 0.0;
        }
        let floor = body.floor(space, self.at, 0.0);
        self.at.y = floor.map_or(self.at.y, |floor| floor.height);
        floor.is_some()
    }

    /// Onto a ledge that he is steered at, or any that is near once he can climb no higher.
    fn climb_off(&mut self, space: &Space, stick: Vec3, is_at_top: bool) {
        let (front, left) = (self.front(), Vec3::Y.cross(self.front()));
        let around = [front, left, -left, -front];
        let ways =
            (stick.try_normalize().into_iter()).chain(around.into_iter().filter(|_| is_at_top));
        let mut tries = ways.flat_map(|way| [0.0, 0.3, 0.6].map(|lean| (way, lean)));
        if let Some(activity) = tries.find_map(|(way, lean)| self.clamber_at(space, way, lean)) {
            (self.activity, self.velocity) = (activity, Vec3::ZERO);
        }
    }

    fn leave_line(&mut self, swing: Swing) {
        self.activity = Activity::Free;
        self.lets_go_for = ticks(LET_GO_TIME) / 3;
        if let Line::Rope(index) = swing.line {
            self.lately.rope = Some(index);
        }
    }
}

impl Swing {
    /// Shortens the hook's line until it has lifted him, and says whether it is doing so.
    fn reel(&mut self) -> bool {
        let Line::Hook { clear_at, .. } = &mut self.line else {
            return false;
        };
        clear_at.take_if(|clear_at| self.length <= *clear_at);
        if clear_at.is_some() {
            self.length -= REEL_SPEED * TICK;
        }
        clear_at.is_some()
    }
}
