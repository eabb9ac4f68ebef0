//! The daily tomb: the same for everyone on the same day at Greenwich.

use super::{
    Shape, Tomb,
    generate::{Difficulty, Recipe},
};

const SECONDS_A_DAY: u64 = 86_400;
/// 1 January 2027, the day of daily tomb 1.
const FIRST_DAY: u32 = 20_819;
/// Keeps daily seeds apart from the small numbers that people type for practice.
const FIRST_SEED: u64 = 1 << 32;

/// A day in UTC, counted from 1 January 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(pub u32);

impl Day {
    /// The day in which a moment falls. The caller reads the clock, which a browser does its own way.
    pub fn at(unix_seconds: u64) -> Self {
        Self(u32::try_from(unix_seconds / SECONDS_A_DAY).unwrap_or(u32::MAX))
    }

    /// From a moment to the start of the next day.
    pub fn seconds_left(unix_seconds: u64) -> u64 {
        SECONDS_A_DAY - unix_seconds % SECONDS_A_DAY
    }

    /// As players count it.
    pub fn number(self) -> u32 {
        self.0.saturating_sub(FIRST_DAY) + 1
    }

    pub fn difficulty(self) -> Difficulty {
        use Difficulty::{Easy, Hard, Middling};
        // 1 January 1970 was a Thursday.
        [Easy, Middling, Hard, Hard, Easy, Middling, Middling][self.0 as usize % 7]
    }

    pub fn tomb(self, shape: Shape) -> Tomb {
        let mut tomb = self.recipe(shape).generate().tomb;
        tomb.header.title = format!("Daily tomb {}", self.number());
        tomb
    }

    pub fn recipe(self, shape: Shape) -> Recipe {
        Recipe {
            seed: FIRST_SEED + u64::from(self.0),
            difficulty: self.difficulty(),
            shape,
        }
    }
}
