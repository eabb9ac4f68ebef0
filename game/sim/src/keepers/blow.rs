//! The strikes of mummies and jackals: simple shapes with timings, which animation is fitted to.

use common::{
    boy,
    keepers::Hunt,
    level::{Kind, kind::Breed},
};
use serde::{Deserialize, Serialize};

use super::Walker;
use crate::Boy;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blow {
    /// The shambler rears and swipes one arm, and every third time both.
    Swipe {
        is_left: bool,
    },
    Clutch,
    /// The priest brings both hands down, far ahead but only straight ahead.
    Bow,
    /// The brute sweeps an arm round at chest height, and every third time brings both down.
    Sweep {
        is_left: bool,
    },
    Smash,
    /// The crawler throws itself at his ankles.
    Lunge,
    /// The child and the jackal spring at where he was.
    Spring,
    /// The king strikes with his crook, without stopping.
    Crook,
}

/// In seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    pub warning: f32,
    /// It lands, or misses, in this time.
    pub stroke: f32,
    pub recovery: f32,
}

impl Timing {
    pub fn total(self) -> f32 {
        self.warning + self.stroke + self.recovery
    }
}

impl Blow {
    /// The one that a kind strikes after so many others.
    pub(super) fn next(kind: &Kind, earlier: u32) -> Self {
        let (is_third, is_left) = (earlier % 3 == 2, earlier % 3 == 1);
        let Kind::Mummy(mummy) = kind else {
            return Self::Spring;
        };
        match mummy.breed {
            Breed::Shambler if is_third => Self::Clutch,
            Breed::Shambler => Self::Swipe { is_left },
            Breed::Priest => Self::Bow,
            Breed::Brute if is_third => Self::Smash,
            Breed::Brute => Self::Sweep { is_left },
            Breed::Crawler => Self::Lunge,
            Breed::Child => Self::Spring,
            Breed::Royal => Self::Crook,
        }
    }

    pub fn timing(self) -> Timing {
        let (warning, stroke, recovery) = match self {
            Self::Swipe { .. } => (0.55, 0.15, 0.6),
            Self::Clutch | Self::Bow => (0.65, 0.15, 0.85),
            Self::Sweep { .. } => (0.7, 0.2, 0.7),
            Self::Smash => (0.85, 0.15, 1.0),
            Self::Lunge => (0.45, 0.25, 0.9),
            Self::Spring => (0.4, 0.35, 0.6),
            Self::Crook => (0.7, 0.15, 0.7),
        };
        Timing {
            warning,
            stroke,
            recovery,
        }
    }

    /// Whether the whole body is thrown, and catches by touching.
    pub fn is_leap(self) -> bool {
        matches!(self, Self::Lunge | Self::Spring)
    }

    /// How squarely before it he must be, as a cosine.
    pub(super) fn arc(self) -> f32 {
        match self {
            Self::Bow => 0.95,
            Self::Smash | Self::Crook | Self::Lunge | Self::Spring => 0.87,
            Self::Swipe { .. } | Self::Clutch => 0.6,
            Self::Sweep { .. } => 0.1,
        }
    }

    /// The lowest and highest that it strikes, from its own feet.
    pub(super) fn heights(self) -> [f32; 2] {
        match self {
            Self::Sweep { .. } => [boy::DUCKED_HEIGHT + 0.08, 1.5],
            Self::Lunge => [0.0, 0.3],
            Self::Spring => [0.0, 0.7],
            _ => [0.1, 1.5],
        }
    }

    pub(super) fn lands(self, hunt: &Hunt, walker: &Walker, boy: &Boy) -> bool {
        let offset = boy.at - walker.at;
        let (way, distance) = offset.with_y(0.0).normalize_and_length();
        let [low, high] = self.heights();
        let is_in_reach = if self.is_leap() {
            distance <= hunt.build.radius + boy::RADIUS + 0.12
        } else {
            distance <= hunt.reach && way.dot(walker.front()) >= self.arc()
        };
        is_in_reach && offset.y < high && offset.y + boy.height > low
    }
}
