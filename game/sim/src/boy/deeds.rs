//! What he does with his hands, and has about him. The world carries the deeds out.

use common::{boy::*, level::kind::God, number::ticks};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Activity, Boy};
use crate::Grip;

/// From his middle to a thing that he picks up or puts down.
pub const STOOP_STANCE: f32 = 0.38;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Deed {
    PickUp {
        thing: u32,
        from: Vec3,
    },
    PutDown,
    Throw,
    Swing,
    /// Throwing the hook. It `bites` where it is going, or falls short there.
    Cast {
        to: Vec3,
        bites: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Held {
    pub thing: u32,
    pub grip: Grip,
}

/// What he has found and put on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Worn {
    pub helmet: Option<God>,
    pub backpack: bool,
}

impl Deed {
    /// The tick at which the thing is taken, let go or struck with.
    pub fn moment(self) -> u32 {
        match self {
            Self::Cast { .. } => ticks(THROW_TIME / 3.0),
            _ => self.ticks() / 2,
        }
    }

    /// How many ticks it lasts. A cast lasts until the hook arrives, and no longer than this.
    pub fn ticks(self) -> u32 {
        ticks(match self {
            Self::PickUp { .. } | Self::PutDown => PICK_UP_TIME,
            Self::Throw => THROW_TIME,
            Self::Swing => SWING_TIME,
            Self::Cast { .. } => 1.5,
        })
    }
}

impl Boy {
    pub fn deed(&self) -> Option<(Deed, u32)> {
        match self.activity {
            Activity::Handling { deed, ticks } => Some((deed, ticks)),
            _ => None,
        }
    }

    /// Where what he carries is, for the rules. It is always within his body.
    pub fn hand(&self) -> Vec3 {
        self.at + Vec3::Y * (self.height - 0.25) + self.front() * 0.1
    }

    /// Whether what he is doing takes both hands, so that he cannot keep what he carries.
    pub(crate) fn needs_both_hands(&self) -> bool {
        match self.activity {
            Activity::Climbing { .. } | Activity::Swimming { .. } => true,
            Activity::Swinging(swing) => {
                matches!(swing.line, super::Line::Rope(_)) && swing.climbing > 0.0
            }
            _ => false,
        }
    }

    /// The velocity that a deed steers him towards, and the way he turns to face.
    pub(super) fn handling(&self, deed: Deed, done: u32, stick: Vec3) -> (Vec3, Vec3) {
        let is_before = done < deed.moment();
        match deed {
            Deed::PickUp { from, .. } if is_before => self.step_up_to(from, STOOP_STANCE),
            // A run or a jump carries on into the swing.
            Deed::Cast { to, bites: true } => {
                let kept = if self.is_standing() { 0.9 } else { 1.0 };
                (self.velocity.with_y(0.0) * kept, (to - self.at).with_y(0.0))
            }
            Deed::Throw | Deed::Swing if is_before => (Vec3::ZERO, stick),
            _ => (Vec3::ZERO, Vec3::ZERO),
        }
    }

    pub(super) fn step_up_to(&self, place: Vec3, stance: f32) -> (Vec3, Vec3) {
        let to_it = (place - self.at).with_y(0.0);
        let speed = ((to_it.length() - stance) * 12.0).clamp(0.0, RUN_SPEED);
        (to_it.normalize_or_zero() * speed, to_it)
    }
}
