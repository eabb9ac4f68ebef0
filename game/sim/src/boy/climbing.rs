//! Ledges: catching one, hanging, shimmying and clambering up. While he climbs he is moved along a
//! path that has been found clear, and not by the mover.

use common::{boy::*, number::ticks};
use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{AIR_CLEARANCE, Activity, Boy, body, level};
use crate::{TICK, input::Intent, mover::Body, solids::Space};

/// From a wall to his middle as he hangs.
const STAND_OFF: f32 = RADIUS + 0.01;
/// From his middle to each hand, and how much higher or lower a hand's hold can be.
const HAND_SPAN: f32 = 0.2;
const UNEVENNESS: f32 = 0.1;
/// The radius of what feels for a hold, and the room that fingers need above one.
const FINGER: f32 = 0.03;
const FINGER_ROOM: f32 = 0.15;
/// How fast he is drawn to where a climb wants him.
const SETTLING_SPEED: f32 = 4.0;
/// Something that comes this far into him knocks him off.
const KNOCK_DEPTH: f32 = 0.03;
/// How squarely the stick must point at or away from a wall, as a cosine.
pub(super) const AIM: f32 = 0.6;
/// The share of a clamber by which he has risen, and starts forward.
const RISEN: f32 = 0.72;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ledge {
    /// The point of its edge between his hands.
    pub edge: Vec3,
    /// Level, and out of the wall.
    pub out: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Climb {
    /// `shimmied` is how far he has gone to his left.
    Hanging { shimmied: f32 },
    /// `done` is from 0, hanging, to 1, standing at the height `floor`. `pace` is how many times as
    /// fast as usual, and is negative as he lets himself down onto a ladder.
    Clambering { done: f32, pace: f32, floor: f32 },
    /// The ledge is its top rung, and `foot` the height of its foot.
    Ladder { foot: f32 },
}

impl Ledge {
    /// How far in from the edge a clamber ends.
    pub const LANDING: f32 = 0.35;

    /// To his left as he faces it.
    pub fn left(&self) -> Vec3 {
        self.out.cross(Vec3::Y)
    }

    /// Where his feet are when they are `depth` below it.
    pub(super) fn below(&self, depth: f32) -> Vec3 {
        self.edge + self.out * STAND_OFF - Vec3::Y * depth
    }

    /// One that he could hold from `at`, facing `way`, between two heights above his feet.
    fn find(space: &Space, at: Vec3, way: Vec3, [low, high]: [f32; 2]) -> Option<Self> {
        let reach = RADIUS + CATCH_REACH - FINGER;
        let feeler = finger(low - FINGER, high).solid(at);
        let wall = *space.cast(&feeler, way * reach).first()?;
        let out = wall.normal.with_y(0.0).try_normalize()?;
        let facing = -out.dot(way);
        if facing < AIM || wall.normal.y.abs() > 0.3 || space.scenery.is_smooth(at) {
            return None;
        }
        let face = at - out * (wall.amount * reach * facing + FINGER);
        let mut ledge = Self { edge: face, out };
        ledge.edge.y = hold(space, face - out * FINGER, [at.y + low, at.y + high])?;
        let near = [ledge.edge.y - UNEVENNESS, ledge.edge.y + UNEVENNESS];
        let has_hold = |side: f32| {
            let hand = face - out * 2.0 * FINGER + ledge.left() * side * (HAND_SPAN + FINGER);
            hold(space, hand, near).is_some()
        };
        (has_hold(1.0) && has_hold(-1.0)).then_some(ledge)
    }

    /// The height that a clamber would end at, if there is room for one from `depth` below.
    pub(super) fn landing(&self, space: &Space, depth: f32) -> Option<f32> {
        let over = self.edge - self.out * Self::LANDING;
        let floor = body(STEP, HEIGHT).floor(space, over, STEP)?.height;
        let top = self.below(0.0).with_y(floor.max(self.edge.y));
        let path = [self.below(depth), top, over.with_y(top.y)];
        let is_clear = |leg: &[Vec3]| {
            let solid = body(AIR_CLEARANCE, HEIGHT).solid(leg[0]);
            space.cast(&solid, leg[1] - leg[0]).is_empty()
        };
        (path.windows(2).all(is_clear) && fits(space, over.with_y(floor))).then_some(floor)
    }
}

/// The share of a clamber at which his feet are `depth` below the edge.
pub(super) fn clambered(depth: f32) -> f32 {
    (RISEN * (1.0 - depth / HANG_DEPTH)).max(0.0)
}

pub(super) fn fits(space: &Space, at: Vec3) -> bool {
    body(AIR_CLEARANCE, HEIGHT).overlap(space, at) < KNOCK_DEPTH / 3.0
        && at.y >= space.terrain.height(at.x, at.z)
}

fn finger(from: f32, to: f32) -> Body {
    Body {
        half_width: FINGER,
        ..body(from, to)
    }
}

/// The height of something still and level to hold, at a point and between two heights.
fn hold(space: &Space, point: Vec3, [low, high]: [f32; 2]) -> Option<f32> {
    let feeler = finger(0.0, FINGER).solid(point.with_y(high));
    let tops = space.cast(&feeler, Vec3::Y * (low - high));
    tops.iter().find_map(|top| {
        let at = point.with_y(high + top.amount * (low - high));
        let is_fit = top.normal.y > 0.85
            && space.is_still(top.owner)
            && at.y > space.terrain.height(at.x, at.z)
            && finger(0.01, FINGER_ROOM).overlap(space, at) == 0.0;
        is_fit.then_some(at.y)
    })
}

impl Boy {
    /// Takes hold of a rope, or of a ladder or a ledge that he is steered at.
    pub(super) fn take_hold(&mut self, space: &Space, intent: Intent) {
        self.lets_go_for = self.lets_go_for.saturating_sub(1);
        let has_hands_free = self.activity == Activity::Free || self.is_flying();
        if !has_hands_free || self.lets_go_for > 0 || intent.holds_duck || self.height < HEIGHT {
            return;
        }
        if self.catch_rope(space) {
            return;
        }
        let Some(way) = level(intent.stick).try_normalize() else {
            return;
        };
        let taken = self
            .take_ladder(space, way)
            .or_else(|| self.catch(space, way));
        if let Some((ledge, climb)) = taken {
            self.activity = Activity::Climbing { ledge, climb };
            self.velocity = Vec3::ZERO;
            self.let_go_of_the_ground();
        }
    }

    /// A clamber onto a ledge that he can reach by leaning `way`, from a rope or from water.
    pub(super) fn clamber_at(&self, space: &Space, way: Vec3, lean: f32) -> Option<Activity> {
        let solid = body(AIR_CLEARANCE, HEIGHT).solid(self.at);
        let is_clear = space.cast(&solid, way * lean).is_empty();
        let from = is_clear.then_some(self.at + way * lean)?;
        let ledge = Ledge::find(space, from, way, [STEP, HIGHEST_CATCH])?;
        let depth = ledge.edge.y - self.at.y;
        let climb = Climb::Clambering {
            done: clambered(depth),
            pace: BRISK_CLAMBER,
            floor: ledge.landing(space, depth)?,
        };
        Some(Activity::Climbing { ledge, climb })
    }

    fn catch(&self, space: &Space, way: Vec3) -> Option<(Ledge, Climb)> {
        if self.is_standing() || self.fell_from - self.at.y > FATAL_FALL {
            return None;
        }
        let ledge = Ledge::find(space, self.at, way, [LOWEST_CATCH, HIGHEST_CATCH])?;
        let depth = ledge.edge.y - self.at.y;
        let rise = self.velocity.y.max(0.0);
        let will_clear = rise * rise / (2.0 * GRAVITY) > depth - AIR_CLEARANCE;
        // A jump is left to rise for as long as the ledge stays in reach.
        if will_clear || (rise > 0.0 && depth > LOWEST_CATCH + 0.15) {
            return None;
        }
        let landing = (depth < LOW_CATCH).then(|| ledge.landing(space, depth));
        let climb = match landing.flatten() {
            Some(floor) => Climb::Clambering {
                done: clambered(depth),
                pace: BRISK_CLAMBER,
                floor,
            },
            None if fits(space, ledge.below(HANG_DEPTH)) => Climb::Hanging { shimmied: 0.0 },
            None => return None,
        };
        Some((ledge, climb))
    }

    /// One tick on a ledge or a ladder.
    pub(super) fn climb(
        &mut self,
        space: &Space,
        intent: Intent,
        bound: f32,
        (ledge, climb): (Ledge, Climb),
    ) {
        let was = self.at;
        self.turn_to(-ledge.out);
        let next = match climb {
            Climb::Hanging { shimmied } => self.hang(space, intent, ledge, shimmied),
            Climb::Clambering { done, pace, floor } => {
                self.clamber(space, ledge, done + pace * TICK / CLAMBER_TIME, pace, floor)
            }
            Climb::Ladder { foot } => self.scale(space, intent, ledge, foot),
        };
        let is_knocked = body(STEP, HEIGHT).overlap(space, self.at) > KNOCK_DEPTH
            || self.at.xz().abs().max_element() > bound;
        self.at = if is_knocked { was } else { self.at };
        self.at.y = self.at.y.max(space.terrain.height(self.at.x, self.at.z));
        self.fell_from = self.at.y;
        match next.filter(|_| !is_knocked) {
            Some((ledge, climb)) => {
                self.velocity = (self.at - was) / TICK;
                self.activity = Activity::Climbing { ledge, climb };
            }
            None if self.feat().is_some() => self.lets_go_for = ticks(LET_GO_TIME),
            None => {
                let floor = self.body().floor(space, self.at, AIR_CLEARANCE);
                self.footing = floor.map(|floor| floor.owner);
                self.lets_go_for = if floor.is_some() {
                    0
                } else {
                    ticks(LET_GO_TIME)
                };
                (self.activity, self.velocity) = (Activity::Free, Vec3::ZERO);
            }
        }
    }

    pub(super) fn settle(&mut self, place: Vec3) {
        self.at = self.at.move_towards(place, SETTLING_SPEED * TICK);
    }

    fn hang(
        &mut self,
        space: &Space,
        intent: Intent,
        ledge: Ledge,
        shimmied: f32,
    ) -> Option<(Ledge, Climb)> {
        let stick = level(intent.stick);
        if intent.pressed_duck || stick.dot(ledge.out) > (0.8 * stick.length()).max(0.4) {
            return None;
        }
        let along = |by: f32| {
            let from = ledge.below(HANG_DEPTH) + ledge.left() * by;
            let heights = [HANG_DEPTH - UNEVENNESS, HANG_DEPTH + UNEVENNESS];
            Ledge::find(space, from, -ledge.out, heights)
                .filter(|next| next.out.dot(ledge.out) > 0.9 && fits(space, next.below(HANG_DEPTH)))
        };
        let push = stick.dot(ledge.left());
        let by = SHIMMY_SPEED * TICK * push.signum();
        let (ledge, shimmied) = match (push.abs() > 0.4).then(|| along(by)).flatten() {
            Some(next) => (next, shimmied + by),
            None => (ledge, shimmied),
        };
        // What he holds may have begun to move.
        let near = [ledge.edge.y - UNEVENNESS, ledge.edge.y + UNEVENNESS];
        hold(space, ledge.edge - ledge.out * FINGER, near)?;
        self.settle(ledge.below(HANG_DEPTH));
        let landing = intent
            .pressed_jump
            .then(|| ledge.landing(space, HANG_DEPTH));
        let climb = match landing.flatten() {
            Some(floor) => Climb::Clambering {
                done: 0.0,
                pace: 1.0,
                floor,
            },
            None => Climb::Hanging { shimmied },
        };
        Some((ledge, climb))
    }

    fn clamber(
        &mut self,
        space: &Space,
        ledge: Ledge,
        done: f32,
        pace: f32,
        floor: f32,
    ) -> Option<(Ledge, Climb)> {
        let risen = (done / RISEN).min(1.0);
        let over = ((done - RISEN) / (1.0 - RISEN)).clamp(0.0, 1.0);
        let lip = (floor - ledge.edge.y).max(0.0);
        let place = ledge.below(HANG_DEPTH - risen * (HANG_DEPTH + lip))
            - ledge.out * over * (STAND_OFF + Ledge::LANDING);
        self.settle(place);
        if pace < 0.0
            && let Some(climb) = self.rungs_reached(space, ledge, done)
        {
            return Some((ledge, climb));
        }
        (done < 1.0 || pace < 0.0).then_some((ledge, Climb::Clambering { done, pace, floor }))
    }
}
