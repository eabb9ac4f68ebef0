//! How the boy moves. His numbers are in [`common::boy`].

mod climbing;
mod deeds;
mod feats;
mod ladders;
mod swimming;
mod swinging;
mod walking;

use common::{boy::*, number::ticks};
use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec3};
use serde::{Deserialize, Serialize};
use shapes::SolidForm;

use crate::{
    TICK,
    input::Intent,
    mover::Body,
    solids::{Owner, Space},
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
        self.water = space.water_depth(self.at);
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
