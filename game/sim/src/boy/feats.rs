//! The moves that take over his body for a while: what starts each, what it does, and what ends it.

use std::f32::consts::TAU;

use common::{boy::*, number::ticks};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Activity, Boy, Stance};
use crate::{TICK, input::Intent, solids::Space};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Feat {
    Slide,
    /// Thrown out flat from a running jump; it ends in a roll.
    Dive,
    Roll,
    BackTuck,
    Spin {
        is_clockwise: bool,
    },
    WallKick,
    /// Off a rope, with what the swing gave him.
    Leap,
    /// The landings, from the lowest. Above these he rolls at once.
    Kneel,
    Sprawl,
    /// A sprawl that is steered out of.
    Scramble,
    Stumble,
    Winded,
    Dizzy,
    Sit,
    Sleep,
    GetUp,
    /// From lying limp.
    Rise,
    /// Shaking himself dry.
    Shake,
}

impl Feat {
    /// How many ticks it lasts; none if something else ends it.
    pub fn ticks(self) -> Option<u32> {
        Some(ticks(match self {
            Self::Slide | Self::Dive | Self::BackTuck | Self::Leap | Self::Sit | Self::Sleep => {
                return None;
            }
            Self::Roll => ROLL_TIME,
            Self::Spin { .. } => SPIN_TIME,
            Self::WallKick => 0.15,
            Self::Kneel => KNEEL_TIME,
            Self::Sprawl => SPRAWL_TIME,
            Self::Scramble => SCRAMBLE_TIME,
            Self::Stumble => STUMBLE_TIME,
            Self::Winded => WINDED_TIME,
            Self::Dizzy => DIZZY_TIME,
            Self::GetUp => GET_UP_TIME,
            Self::Rise => RISE_TIME,
            Self::Shake => SHAKE_TIME,
        }))
    }

    /// Whether he is no taller than a slide.
    pub(super) fn is_low(self) -> bool {
        matches!(
            self,
            Self::Slide | Self::Dive | Self::Roll | Self::Sprawl | Self::Sleep
        )
    }

    /// Whether a jump cuts it short.
    pub(super) fn allows_jump(self) -> bool {
        matches!(
            self,
            Self::Slide | Self::Spin { .. } | Self::Winded | Self::Shake
        )
    }

    /// Whether it needs the ground under him.
    fn is_grounded(self) -> bool {
        !matches!(
            self,
            Self::Dive
                | Self::Roll
                | Self::BackTuck
                | Self::WallKick
                | Self::Leap
                | Self::Spin { .. }
        )
    }
}

/// What he has been doing lately, which some moves wait on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Lately {
    /// Ticks spent running without a break.
    pub running: u32,
    /// Seconds of sprinting that he has yet to get his breath back from.
    exertion: f32,
    /// Ticks with nothing pressed, and ticks ducked and still.
    pub idle: u32,
    ducked: u32,
    /// Ticks since he jumped from a run, while he is still in that jump.
    pub leaping: Option<u32>,
    /// Out of the last wall that he kicked since he stood.
    pub kicked: Option<Vec3>,
    /// The rope that he let go of, until he is clear of it.
    pub rope: Option<u32>,
    /// How far the stick has gone round one way, in radians, and for how many ticks.
    winding: (f32, u32),
    stick: Vec2,
    /// Spins that he has not yet got over.
    giddiness: f32,
}

impl Boy {
    pub fn feat(&self) -> Option<(Feat, u32)> {
        match self.activity {
            Activity::Doing { feat, ticks } => Some((feat, ticks)),
            _ => None,
        }
    }

    pub fn is_sprinting(&self) -> bool {
        self.lately.running >= ticks(SPRINT_DELAY)
    }

    /// Whether he would drop what he is doing to use his hands.
    pub(crate) fn is_at_leisure(&self) -> bool {
        self.is_standing()
            && matches!(
                self.activity,
                Activity::Free
                    | Activity::Doing {
                        feat: Feat::Winded | Feat::Shake,
                        ..
                    }
            )
    }

    pub(super) fn begin(&mut self, feat: Feat) {
        self.activity = Activity::Doing { feat, ticks: 0 };
    }

    fn speed(&self) -> f32 {
        self.velocity.with_y(0.0).length()
    }

    /// Ends or changes the feat under way, or begins one.
    pub(super) fn choose_feat(&mut self, intent: Intent) {
        self.remember(intent);
        match self.feat() {
            Some((feat, done)) => match self.sequel(feat, done + 1, intent) {
                Some(next) if next == feat => {
                    self.activity = Activity::Doing {
                        feat,
                        ticks: done + 1,
                    }
                }
                Some(next) => self.begin(next),
                None => self.activity = Activity::Free,
            },
            None if self.activity == Activity::Free => {
                if let Some(feat) = self.opening(intent) {
                    self.begin(feat);
                }
            }
            None => {}
        }
    }

    fn remember(&mut self, intent: Intent) {
        let (is_sprinting, is_standing) = (self.is_sprinting(), self.is_standing());
        let is_fast = self.speed() > WALK_SPEED;
        let keeps_run = self.stance == Stance::Upright
            && self.activity == Activity::Free
            && self.water < WADE_DEPTH;
        let is_rolling = matches!(self.feat(), Some((Feat::Dive | Feat::Roll, _)));
        let lately = &mut self.lately;
        let count = |ticks: u32, goes_on: bool| if goes_on { ticks.saturating_add(1) } else { 0 };

        let is_run = intent.stick.length() > RUN_STICK
            && (keeps_run || is_rolling)
            && (is_fast || lately.running < 10);
        if is_standing || !is_run {
            lately.running = count(lately.running, is_run);
        }
        lately.exertion = (lately.exertion + if is_sprinting { TICK } else { -TICK })
            .clamp(0.0, WINDED_AFTER + 1.0);
        lately.idle = count(
            lately.idle,
            !intent.is_active && !intent.holds_duck && is_standing,
        );
        lately.ducked = count(
            lately.ducked,
            intent.holds_duck && intent.stick == Vec2::ZERO && is_standing,
        );
        lately.leaping = lately
            .leaping
            .filter(|_| !is_standing)
            .map(|ticks| ticks + 1);
        lately.kicked.take_if(|_| is_standing);
        lately.giddiness = (lately.giddiness - TICK / DIZZY_TIME).max(0.0);

        let last = std::mem::replace(&mut lately.stick, intent.stick);
        let is_pushed = last.length().min(intent.stick.length()) > RUN_STICK;
        let turn = if is_pushed {
            last.angle_to(intent.stick)
        } else {
            0.0
        };
        let (wound, time) = lately.winding;
        // Flicking straight across is no way round.
        let goes_on =
            is_pushed && turn * wound >= 0.0 && turn.abs() < TAU / 3.0 && time < ticks(SPIN_WINDOW);
        lately.winding = if goes_on {
            (wound + turn, time + u32::from(wound != 0.0))
        } else {
            (0.0, 0)
        };
    }

    fn opening(&mut self, intent: Intent) -> Option<Feat> {
        if !self.is_standing() {
            let is_early = self
                .lately
                .leaping
                .is_some_and(|since| since <= ticks(DIVE_WINDOW));
            return (intent.pressed_duck && is_early).then(|| {
                self.velocity.y = self.velocity.y.min(DIVE_RISE);
                Feat::Dive
            });
        }
        let speed = self.speed();
        let lately = &mut self.lately;
        if intent.pressed_duck && speed >= SLIDE_FROM {
            Some(Feat::Slide)
        } else if self.stance == Stance::Upright && lately.winding.0.abs() >= SPIN_WINDING * TAU {
            lately.giddiness += 1.0;
            Some(Feat::Spin {
                is_clockwise: std::mem::take(&mut lately.winding).0 > 0.0,
            })
        } else if lately.exertion > WINDED_AFTER
            && !intent.is_active
            && !intent.holds_duck
            && speed == 0.0
        {
            lately.exertion = 0.0;
            Some(Feat::Winded)
        } else if self.is_wet && self.water == 0.0 && lately.idle > ticks(0.3) {
            self.is_wet = false;
            Some(Feat::Shake)
        } else {
            let is_weary = lately.idle >= ticks(SLEEP_AFTER) || lately.ducked == ticks(SIT_HOLD);
            (is_weary && self.stance != Stance::Crawling).then_some(Feat::Sit)
        }
    }

    /// What follows `feat` once it has lasted `done` ticks: itself, another, or nothing.
    fn sequel(&mut self, feat: Feat, done: u32, intent: Intent) -> Option<Feat> {
        let is_over = feat.ticks().is_some_and(|ticks| done >= ticks);
        match feat {
            _ if feat.is_grounded() && !self.is_standing() => None,
            Feat::Slide if self.speed() <= SLIDE_UNTIL => None,
            Feat::Winded | Feat::Shake if intent.is_active || intent.holds_duck => None,
            Feat::Sprawl
                if intent.stick != Vec2::ZERO
                    && done < ticks(SPRAWL_TIME - SCRAMBLE_TIME)
                    && done >= ticks(0.2) =>
            {
                Some(Feat::Scramble)
            }
            Feat::Stumble if is_over => Some(Feat::Roll),
            Feat::Spin { .. } if is_over && self.lately.giddiness > DIZZY_SPINS => {
                self.lately.giddiness = 0.0;
                Some(Feat::Dizzy)
            }
            Feat::Dizzy if is_over => Some(Feat::GetUp),
            Feat::Sit | Feat::Sleep if intent.is_active => Some(Feat::GetUp),
            Feat::Sit
                if done >= ticks(SIT_HOLD)
                    && (intent.holds_duck || self.lately.idle >= ticks(SLEEP_AFTER)) =>
            {
                Some(Feat::Sleep)
            }
            _ => (!is_over).then_some(feat),
        }
    }

    /// The velocity that a feat steers him towards, how quickly, and the way he turns to face.
    pub(super) fn steering(&self, feat: Feat, space: &Space, stick: Vec3) -> (Vec3, f32, Vec3) {
        let now = self.velocity.with_y(0.0);
        match feat {
            Feat::Slide => (Vec3::ZERO, SLIDE_FRICTION, now),
            Feat::Dive | Feat::WallKick => (now, 0.0, now),
            Feat::BackTuck => (now, 0.0, Vec3::ZERO),
            Feat::Leap => {
                let fastest = now.length().max(RUN_SPEED);
                (
                    (now + stick * RUN_SPEED).clamp_length_max(fastest),
                    AIR_ACCELERATION / 2.0,
                    now,
                )
            }
            Feat::Roll | Feat::Stumble => {
                // He never rolls off an edge that he is not steered over.
                let has_floor = self
                    .body()
                    .floor(space, self.at + self.front() * 0.6, STEP)
                    .is_some();
                let speed = if has_floor || stick != Vec3::ZERO {
                    now.length().max(ROLL_SPEED)
                } else {
                    0.0
                };
                (self.front() * speed, REVERSING, self.front() + 0.04 * stick)
            }
            Feat::Scramble => (
                stick.normalize_or_zero() * RUN_SPEED,
                RUN_SPEED / SCRAMBLE_TIME,
                stick,
            ),
            _ => (Vec3::ZERO, BRAKING, Vec3::ZERO),
        }
    }

    /// Springs from a wall that he faces. A second kick needs a wall across from the first, so that
    /// a shaft can be climbed but a corner cannot.
    pub(super) fn kick_wall(&mut self, space: &Space) -> bool {
        let wall = space
            .cast(&self.body().solid(self.at), self.front() * WALL_KICK_REACH)
            .first()
            .map(|hit| hit.normal);
        let is_fit = |out: &Vec3| {
            out.y.abs() < 0.3
                && !space.scenery.is_smooth(self.at)
                && out.dot(self.front()) < -0.6
                && self.lately.kicked.is_none_or(|last| last.dot(*out) < -0.5)
        };
        let Some(out) = wall.filter(is_fit).map(|out| out.with_y(0.0).normalize()) else {
            return false;
        };
        self.spring(out);
        true
    }

    /// Leaps from a wall or a ladder, turning as he goes.
    pub(super) fn spring(&mut self, out: Vec3) {
        self.velocity = (out * RUN_SPEED * WALL_KICK_OUT).with_y(JUMP_SPEED * WALL_KICK_UP);
        (self.lately.kicked, self.lately.leaping) = (Some(out), None);
        self.begin(Feat::WallKick);
    }

    /// Takes a fall that he survives.
    pub(super) fn land(&mut self, height: f32) {
        let [kneel, sprawl, stumble, roll] = LANDING_HEIGHTS;
        match self.feat() {
            Some((Feat::Dive, _)) => self.begin(Feat::Roll),
            _ if self.is_limp() => {}
            _ if height >= roll => self.begin(Feat::Roll),
            _ if height >= stumble => self.begin(Feat::Stumble),
            _ if height >= sprawl => self.begin(Feat::Sprawl),
            _ if height >= kneel => self.begin(Feat::Kneel),
            Some((Feat::BackTuck | Feat::Leap, _)) => self.activity = Activity::Free,
            _ => {}
        }
    }
}
