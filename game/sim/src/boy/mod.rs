//! How the boy moves. His numbers are in [`common::boy`].

mod climbing;
mod deeds;
mod feats;
mod ladders;
mod swimming;
mod swinging;

use common::{boy::*, number::ticks};
use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec3};
use serde::{Deserialize, Serialize};
use shapes::SolidForm;

use crate::{
    TICK, bearing,
    input::Intent,
    mover::Body,
    solids::{Hit, Owner, Space},
};

pub use climbing::{Climb, Ledge};
pub use deeds::{Deed, Held, STOOP_STANCE, Worn};
pub use feats::Feat;
use feats::Lately;
pub use ladders::Ladder;
pub use swinging::{Line, Swing};

/// How far above his feet he collides in the air; he scrambles onto a ledge that he nearly clears.
const AIR_CLEARANCE: f32 = 0.1;
/// Squeezed deeper than this, he is crushed.
const CRUSH_DEPTH: f32 = 0.15;
/// How fast a blow throws him.
const CAUGHT_SPEED: f32 = 3.5;
/// How squarely he must walk into a block to push it, as a cosine.
const PUSH_AIM: f32 = 0.7;
/// From his middle to the face of a block that he pushes: the length of his arms.
const PUSH_STANCE: f32 = 0.42;
/// From his middle to the middle of a lever that he pulls.
const PULL_STANCE: f32 = 0.46;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Boy {
    /// Between his feet.
    pub at: Vec3,
    /// His own, apart from what carries him.
    pub velocity: Vec3,
    /// In radians, as an item's turn.
    pub facing: f32,
    pub activity: Activity,
    pub stance: Stance,
    /// From his feet to the top of what collides.
    pub height: f32,
    /// How far what he stands on carried him in the last tick.
    pub carried: Vec3,
    /// How many times he has restarted.
    pub restarts: u32,
    pub held: Option<Held>,
    /// Where the grappling hook is while it is out on its line.
    pub hook_at: Option<Vec3>,
    pub worn: Worn,
    /// How far under water his feet are.
    pub water: f32,
    /// He has been swimming, and has not yet shaken himself.
    pub is_wet: bool,
    /// Where he last stood with something in his hand, dry and clear of an edge.
    pub(crate) last_stood: Vec3,
    pub(crate) footing: Option<Owner>,
    /// The ticks for which he could still jump, and for which a press of jump still counts.
    can_jump_for: u32,
    wants_jump_for: u32,
    /// The ticks until he can take hold of a ledge or ladder again.
    lets_go_for: u32,
    /// The highest he has been since he last stood.
    fell_from: f32,
    lately: Lately,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stance {
    Upright,
    Sneaking,
    Crawling,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Activity {
    Free,
    /// Leaning on a block. `hands` is the point of its face before him, level with his feet.
    Pushing {
        block: u32,
        way: Vec3,
        hands: Vec3,
    },
    /// Stepping up to a lever and throwing it.
    Pulling {
        fixture: u32,
        ticks: u32,
    },
    /// `ticks` counts from its start.
    Doing {
        feat: Feat,
        ticks: u32,
    },
    /// On a ledge or a ladder.
    Climbing {
        ledge: Ledge,
        climb: Climb,
    },
    Swinging(Swing),
    /// His feet float [`SWIM_DEPTH`] below the surface unless he `is_under`.
    Swimming {
        is_under: bool,
    },
    /// `ticks` counts from its start.
    Handling {
        deed: Deed,
        ticks: u32,
    },
    /// Dropped like a rag doll, because the player asked.
    Limp {
        ticks: u32,
    },
    /// Lying where he came to grief, before he restarts.
    Down {
        mishap: Mishap,
        ticks: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mishap {
    Fell,
    Crushed,
    Caught,
}

impl Activity {
    /// How long he takes to reach a lever, and to reach and throw it.
    pub const REACH_TICKS: u32 = 18;
    pub const PULL_TICKS: u32 = 38;
    pub const DOWN_TICKS: u32 = 70;
}

impl Boy {
    /// Stands him at `at`, or on top of whatever is in the way there.
    pub(crate) fn new(space: &Space, mut at: Vec3, facing: f32) -> Self {
        let body = body(STEP, HEIGHT);
        at.y = at.y.max(space.sand(at));
        while body.overlap(space, at) > CRUSH_DEPTH {
            at.y += STEP;
        }
        body.push_out(space, &mut at);
        // From however high he is put, he begins on the floor below.
        let floor = loop {
            match body.floor(space, at, HEIGHT) {
                Some(floor) => break floor,
                None => at.y -= HEIGHT,
            }
        };
        Self {
            at: at.with_y(floor.height),
            velocity: Vec3::ZERO,
            facing,
            activity: Activity::Free,
            stance: Stance::Upright,
            height: HEIGHT,
            lately: Lately::default(),
            carried: Vec3::ZERO,
            restarts: 0,
            held: None,
            hook_at: None,
            worn: Worn::default(),
            water: 0.0,
            is_wet: false,
            last_stood: at.with_y(floor.height),
            footing: Some(floor.owner),
            can_jump_for: 0,
            wants_jump_for: 0,
            lets_go_for: 0,
            fell_from: floor.height,
        }
    }

    /// `fresh`, with what he carries and wears.
    pub(crate) fn restarted_as(&self, fresh: Self) -> Self {
        Self {
            restarts: self.restarts + 1,
            held: self.held,
            worn: self.worn,
            ..fresh
        }
    }

    /// Whether he has no hold of his limbs.
    pub fn is_limp(&self) -> bool {
        matches!(self.activity, Activity::Limp { .. } | Activity::Down { .. })
    }

    /// Whether he has come to grief, and is about to restart.
    pub fn is_down(&self) -> bool {
        matches!(self.activity, Activity::Down { .. })
    }

    /// Strikes him down, away from a point. False if he was already down.
    pub(crate) fn be_caught(&mut self, from: Vec3) -> bool {
        if self.is_down() {
            return false;
        }
        self.come_to_grief(Mishap::Caught);
        let away = (self.at - from).with_y(0.0).normalize_or(-self.front());
        (self.velocity, self.footing) = ((away * CAUGHT_SPEED).with_y(CAUGHT_SPEED * 0.7), None);
        true
    }

    /// A creature's body pushes him aside, but not off what he is holding on to.
    pub(crate) fn be_shoved(&mut self, space: &Space, by: Vec3) {
        if !matches!(
            self.activity,
            Activity::Climbing { .. } | Activity::Swinging(_)
        ) {
            self.body().slide(space, &mut self.at, by);
            self.at.y = self.at.y.max(space.sand(self.at));
        }
    }

    /// Something is after him, so he does not rest.
    pub(crate) fn be_startled(&mut self) {
        if matches!(self.feat(), Some((Feat::Sit | Feat::Sleep, _))) {
            self.begin(Feat::GetUp);
        }
        self.lately.idle = self.lately.idle.min(ticks(1.0));
    }

    /// Whether he is in the air with his hands to himself.
    pub(crate) fn is_flying(&self) -> bool {
        !self.is_standing()
            && (self.activity == Activity::Free
                || matches!(self.feat(), Some((Feat::WallKick, 3..) | (Feat::Leap, _))))
    }

    pub fn is_standing(&self) -> bool {
        self.footing.is_some()
    }

    /// The way he faces.
    pub fn front(&self) -> Vec3 {
        Quat::from_rotation_y(self.facing) * Vec3::Z
    }

    /// One tick. `bound` is half the side of the square that he stays in.
    pub(crate) fn step(&mut self, space: &Space, mut intent: Intent, bound: f32) {
        self.keep_to_line(space, &mut intent);
        self.go_limp_or_get_up(intent);
        match self.activity {
            Activity::Climbing { ledge, climb } => self.climb(space, intent, bound, (ledge, climb)),
            Activity::Swinging(swing) => self.swing_on(space, intent, swing),
            Activity::Swimming { is_under } => self.swim(space, intent, is_under),
            _ => self.go_on_foot(space, intent),
        }
        let limit = Vec3::splat(bound).with_y(f32::MAX);
        let inside = self.at.clamp(-limit, limit);
        if inside != self.at {
            self.velocity = Vec3::select(inside.cmpeq(self.at), self.velocity, Vec3::ZERO);
            let reach = if self.is_standing() { STEP } else { 0.0 };
            let floor = self.body().floor(space, inside, reach);
            self.at = inside.with_y(floor.map_or(inside.y, |floor| floor.height));
        }
        self.water = space.scenery.water_depth(self.at);
        let has_floor_under_middle =
            || space.clear_share(self.at + Vec3::Y * 0.1, self.at - Vec3::Y * 0.05, 0.01) < 1.0;
        if self.held.is_some()
            && self.is_standing()
            && self.water == 0.0
            && has_floor_under_middle()
        {
            self.last_stood = self.at;
        }
        if !matches!(
            self.activity,
            Activity::Climbing { .. } | Activity::Swimming { .. }
        ) {
            self.take_to_water();
        }
    }

    /// Where he is seen from the side, he is drawn onto the line and steered only along it.
    fn keep_to_line(&mut self, space: &Space, intent: &mut Intent) {
        let Some(zone) = space.scenery.side_view(self.at) else {
            return;
        };
        let (front, stick) = (zone.front(), level(intent.stick));
        let mut along = stick.reject_from_normalized(front);
        match self.activity {
            // Up the picture is up the ladder.
            Activity::Climbing {
                ledge,
                climb: Climb::Ladder { .. },
            } => along += ledge.out * stick.dot(front),
            Activity::Climbing { .. } | Activity::Pulling { .. } => {}
            _ => {
                let stray = (zone.placement.at - self.at).dot(front);
                let back = front * stray.clamp(-RUN_SPEED * TICK, RUN_SPEED * TICK);
                self.body().slide(space, &mut self.at, back);
                self.velocity = self.velocity.reject_from_normalized(front);
            }
        }
        intent.stick = along.xz();
    }

    fn go_limp_or_get_up(&mut self, intent: Intent) {
        match self.activity {
            Activity::Limp { ticks: lain } => {
                let is_asked = intent.pressed_limp || intent.is_active;
                if is_asked && lain >= ticks(LIMP_TIME) && self.can_jump_for > 0 {
                    self.begin(Feat::Rise);
                }
            }
            Activity::Down { .. } | Activity::Swimming { .. } => {}
            _ if intent.pressed_limp => self.activity = Activity::Limp { ticks: 0 },
            _ => {}
        }
    }

    /// For whatever holds him up instead.
    fn let_go_of_the_ground(&mut self) {
        self.footing = None;
        (self.can_jump_for, self.wants_jump_for) = (0, 0);
        self.lately = Lately::default();
    }

    fn go_on_foot(&mut self, space: &Space, intent: Intent) {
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
        if self.body().overlap(space, self.at) > CRUSH_DEPTH {
            self.come_to_grief(Mishap::Crushed);
        }
        self.take_hold(space, intent);
    }

    fn body(&self) -> Body {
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

    fn turn_to(&mut self, face: Vec3) {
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
            self.fell_from = if space.scenery.water_depth(self.at) > SLIDING_HEIGHT {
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

    pub(crate) fn come_to_grief(&mut self, mishap: Mishap) {
        if !matches!(self.activity, Activity::Down { .. }) {
            self.activity = Activity::Down { mishap, ticks: 0 };
        }
    }
}

fn body(clearance: f32, height: f32) -> Body {
    Body {
        form: SolidForm::Cylinder,
        rotation: Quat::IDENTITY,
        half_width: RADIUS,
        height,
        clearance,
    }
}

/// The share of a walk that a light push of the stick asks for.
fn gentleness(push: f32) -> f32 {
    (push / (RUN_STICK * 0.8)).min(1.0)
}

fn level(stick: Vec2) -> Vec3 {
    vec3(stick.x, 0.0, stick.y)
}
