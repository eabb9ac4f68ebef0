//! On his feet and in the air: his stance, steering, jumps, falls and pushing.

use common::{boy::*, number::ticks};
use glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use shapes::Terrain;

use super::{
    AIR_CLEARANCE, Activity, Boy, CRUSH_DEPTH, Feat, Mishap, Stance, body, gentleness, level,
};
use crate::{
    TICK, bearing,
    input::Intent,
    mover::Body,
    solids::{Hit, Owner, Space},
};

/// How squarely he must walk into a block to push it, as a cosine.
const PUSH_AIM: f32 = 0.7;
/// From his middle to the face of a block that he pushes: the length of his arms.
const PUSH_STANCE: f32 = 0.42;
/// From his middle to the middle of a lever that he pulls.
const PULL_STANCE: f32 = 0.46;

impl Boy {
    pub(super) fn go_on_foot(&mut self, space: &Space, intent: Intent) {
        self.at += self.carried;
        self.body().push_out(space, &mut self.at);
        let stick = level(intent.stick);
        self.choose_feat(intent);
        self.take_stance(space, intent.holds_duck);
        self.steer(space, stick);
        self.jump(space, intent.pressed_jump);

        let met = self
            .body()
            .slide(space, &mut self.at, self.velocity.with_y(0.0) * TICK);
        let stood_at = self.at.y;
        let is_tucking = matches!(
            self.feat(),
            Some((Feat::BackTuck | Feat::Dive | Feat::Leap, _))
        );
        self.fall(space, intent.holds_jump || is_tucking);
        // The next riser of a steep stair is no wall: he is already climbing it.
        for hit in met
            .iter()
            .filter(|_| self.footing.is_none() || self.at.y < stood_at + 0.05)
        {
            self.velocity -= hit.normal * self.velocity.dot(hit.normal).min(0.0);
        }
        self.lean(space, stick);
        if space.squeeze(&self.body().solid(self.at)) > CRUSH_DEPTH {
            self.come_to_grief(Mishap::Crushed);
        }
        self.take_hold(space, intent);
    }

    /// How far the sand carries him in this tick. A slip face lets go only under feet that move.
    pub(crate) fn slipping(&self, terrain: &Terrain) -> Vec3 {
        let stir = (self.velocity.xz().length() / WALK_SPEED).min(1.0);
        let slip = terrain.slip(self.at.xz()) * stir * SLIP_SPEED * TICK;
        if slip == Vec2::ZERO
            || !self.is_standing()
            || self.at.y > terrain.height(self.at.x, self.at.z) + 0.02
        {
            return Vec3::ZERO;
        }
        let to = self.at.xz() + slip;
        vec3(slip.x, terrain.height(to.x, to.y) - self.at.y, slip.y)
    }

    pub(super) fn body(&self) -> Body {
        body(
            if self.is_standing() {
                STEP
            } else {
                AIR_CLEARANCE
            },
            self.height,
        )
    }

    /// He is as low as he asks to be, and rises only as far as there is room.
    fn take_stance(&mut self, space: &Space, holds_duck: bool) {
        let fits = |height: f32, at: Vec3| {
            // Only what is above his present body can be in the way.
            height <= self.height || body(self.height - 0.01, height).overlap(space, at) < 1e-3
        };
        let wanted = match self.feat() {
            Some((feat, _)) if feat.is_low() => SLIDING_HEIGHT,
            _ if self.is_limp() => SLIDING_HEIGHT,
            _ if holds_duck && self.is_standing() && self.water < SLIDING_HEIGHT => DUCKED_HEIGHT,
            _ => HEIGHT,
        };
        let mut heights = [HEIGHT, DUCKED_HEIGHT]
            .into_iter()
            .filter(|&height| height <= wanted);
        let height = heights
            .find(|&height| fits(height, self.at))
            .unwrap_or(SLIDING_HEIGHT);
        // He is down on his knees before his head reaches a low roof.
        let has_room = |at: Vec3| body(SLIDING_HEIGHT, SNEAKING_ROOM).overlap(space, at) < 1e-3;
        let ahead = self.at + self.front() * 0.45;
        let is_low_ahead =
            || !has_room(ahead) && body(STEP, SLIDING_HEIGHT).overlap(space, ahead) < 1e-3;
        self.stance = match height {
            HEIGHT => Stance::Upright,
            _ if !has_room(self.at) || is_low_ahead() => Stance::Crawling,
            _ => Stance::Sneaking,
        };
        self.height = height;
    }

    /// His speed for a push of the stick: a walk from half way to a run, and slower below that.
    fn pace(&self, push: f32) -> f32 {
        let gentle = gentleness(push);
        let speed = match self.stance {
            Stance::Crawling => CRAWL_SPEED * gentle,
            Stance::Sneaking => SNEAK_SPEED * gentle,
            Stance::Upright if push <= RUN_STICK => WALK_SPEED * gentle,
            Stance::Upright if self.is_sprinting() => SPRINT_SPEED,
            Stance::Upright => RUN_SPEED,
        };
        speed * self.wading_share()
    }

    fn steer(&mut self, space: &Space, stick: Vec3) {
        let mut own_rate = None;
        let (wanted, face) = match self.activity {
            // Unsteered, he finishes turning away from what he has kicked.
            Activity::Free if stick == Vec3::ZERO => (stick, self.lately.kicked.unwrap_or(stick)),
            Activity::Free => (stick.normalize_or_zero() * self.pace(stick.length()), stick),
            Activity::Pushing { block, way, .. } => {
                let gap = space.blocks[block as usize].distance_along(self.at, way);
                (
                    way * ((gap - PUSH_STANCE) * 14.0).clamp(-1.0, RUN_SPEED),
                    way,
                )
            }
            Activity::Pulling { fixture, .. } => {
                self.step_up_to(space.fixtures[fixture as usize].placement.at, PULL_STANCE)
            }
            Activity::Handling { deed, ticks } => self.handling(deed, ticks, stick),
            Activity::Doing { feat, .. } => {
                let (wanted, rate, face) = self.steering(feat, space, stick);
                own_rate = Some(rate);
                (wanted, face)
            }
            _ => {
                own_rate = Some(if self.is_standing() {
                    LIMP_FRICTION
                } else {
                    0.0
                });
                (Vec3::ZERO, Vec3::ZERO)
            }
        };
        let now = self.velocity.with_y(0.0);
        let rate = if let Some(rate) = own_rate {
            rate
        } else if !self.is_standing() {
            AIR_ACCELERATION
        } else if wanted.dot(now) < 0.0 {
            REVERSING
        } else if wanted.length_squared() < now.length_squared() {
            BRAKING
        } else {
            ACCELERATION
        };
        self.velocity = now
            .move_towards(wanted, rate * TICK)
            .with_y(self.velocity.y);
        self.turn_to(face);
    }

    pub(super) fn turn_to(&mut self, face: Vec3) {
        self.facing = bearing::turned(self.facing, face, TURN_SPEED * TICK);
    }

    fn jump(&mut self, space: &Space, pressed: bool) {
        let count_down = |left: u32, renewed: bool, time| {
            if renewed {
                ticks(time)
            } else {
                left.saturating_sub(1)
            }
        };
        self.wants_jump_for = count_down(self.wants_jump_for, pressed, JUMP_BUFFER);
        self.can_jump_for = count_down(self.can_jump_for, self.is_standing(), COYOTE_TIME);
        let is_free = match self.activity {
            Activity::Free | Activity::Pushing { .. } => true,
            Activity::Doing { feat, .. } => feat.allows_jump(),
            _ => false,
        };
        if !is_free || self.wants_jump_for == 0 || self.stance == Stance::Crawling {
            return;
        }
        if self.can_jump_for > 0 {
            let speed = self.velocity.with_y(0.0).length();
            self.activity = Activity::Free;
            self.lately.leaping = (speed >= SLIDE_FROM).then_some(0);
            if self.stance == Stance::Sneaking && speed < SLIDE_UNTIL {
                self.velocity = self.front() * -TUCK_SPEED;
                self.begin(Feat::BackTuck);
            }
            self.velocity.y = JUMP_SPEED + self.carried.y.max(0.0) / TICK;
            self.footing = None;
        } else if !self.kick_wall(space) {
            return;
        }
        (self.wants_jump_for, self.can_jump_for) = (0, 0);
    }

    fn fall(&mut self, space: &Space, holds_jump: bool) {
        let body = self.body();
        let (mut reach, mut is_stopped) = (STEP, false);
        let was_in_air = !self.is_standing();
        if was_in_air {
            let before = self.velocity.y;
            let gravity = match (before > 0.0, holds_jump) {
                (true, true) => GRAVITY,
                (true, false) => RELEASED_GRAVITY,
                (false, _) => FALLING_GRAVITY,
            };
            self.velocity.y = (before - gravity * TICK).max(-FASTEST_FALL);
            is_stopped = !body.rise(space, &mut self.at, (before + self.velocity.y) / 2.0 * TICK);
            if is_stopped {
                self.velocity.y = 0.0;
            }
            // Wedged between slopes too steep to stand on, he can still jump out.
            if is_stopped && before <= 0.0 {
                self.can_jump_for = ticks(COYOTE_TIME);
                if self.feat().is_some() {
                    self.activity = Activity::Free;
                }
            }
            // Water up to his waist breaks any fall.
            self.fell_from = if space.water_depth(self.at) > SLIDING_HEIGHT {
                self.at.y
            } else {
                self.fell_from.max(self.at.y)
            };
            reach = 0.0;
        }
        let floor = body.floor(space, self.at, reach);
        self.footing = floor
            .filter(|_| self.velocity.y <= 0.0)
            .map(|floor| floor.owner);
        let Some(floor) = floor else {
            self.fell_from = if is_stopped {
                self.at.y
            } else {
                self.fell_from
            };
            return;
        };
        self.at.y = floor.height;
        let (sand, slope) = space.terrain.surface(self.at.xz());
        if sand >= self.at.y && slope.y < STEEPEST {
            body.slide(space, &mut self.at, slope.with_y(0.0) * RUN_SPEED * TICK);
            self.at.y = self.at.y.max(space.terrain.height(self.at.x, self.at.z));
            self.can_jump_for = 0;
            self.footing = None;
        }
        if self.is_standing() {
            if self.fell_from - self.at.y > FATAL_FALL {
                self.come_to_grief(Mishap::Fell);
            } else if was_in_air {
                self.land(self.fell_from - self.at.y);
            }
            self.velocity.y = 0.0;
            self.fell_from = self.at.y;
        }
    }

    /// Starts or stops pushing.
    fn lean(&mut self, space: &Space, stick: Vec3) {
        if !matches!(self.activity, Activity::Free | Activity::Pushing { .. }) {
            return;
        }
        let aim = stick.normalize_or_zero();
        let reach = PUSH_STANCE - RADIUS
            + if self.activity == Activity::Free {
                0.0
            } else {
                0.3
            };
        let ahead = (self.is_standing() && self.stance == Stance::Upright && aim != Vec3::ZERO)
            .then(|| self.body().first_wall(space, self.at, aim * reach));
        self.activity = Activity::Free;
        if let Some(Some(Hit {
            owner: Owner::Block(index),
            normal,
            ..
        })) = ahead
        {
            let block = &space.blocks[index as usize];
            let way = block.axis_nearest(-normal);
            if way.dot(aim) > PUSH_AIM && block.is_faced_from(self.at, way) {
                let hands = self.at + way * block.distance_along(self.at, way);
                self.activity = Activity::Pushing {
                    block: index,
                    way,
                    hands,
                };
            }
        }
    }
}
