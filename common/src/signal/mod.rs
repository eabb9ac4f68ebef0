//! What links carry, and the circuit that runs them.
//!
//! Each tick, every logic item reads what its links carried the tick before. So a signal takes one
//! tick to cross a gate, the order of items never matters, and a loop has a defined result: a
//! Not linked to itself changes every tick.

mod circuit;
mod logic;
mod travel;

pub use circuit::{Circuit, CircuitState};
pub use travel::{Progress, is_worked_by_links};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Output {
    /// Its name in files.
    pub key: &'static str,
    pub label: &'static str,
    /// On for one tick at a time, instead of on or off.
    pub is_pulse: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input {
    /// Its name in files.
    pub key: &'static str,
    pub label: &'static str,
    pub sense: Sense,
}

/// How an input reads its links.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    /// By whether they are on.
    Level,
    /// By whether they are on, for something slow that a pulse would not move.
    Hold,
    /// It acts once each time one of them comes on or pulses.
    Event,
}

impl Output {
    pub const fn level(key: &'static str, label: &'static str) -> Self {
        Self {
            key,
            label,
            is_pulse: false,
        }
    }

    pub const fn pulse(key: &'static str, label: &'static str) -> Self {
        Self {
            key,
            label,
            is_pulse: true,
        }
    }
}

impl Input {
    pub const fn level(key: &'static str, label: &'static str) -> Self {
        Self {
            key,
            label,
            sense: Sense::Level,
        }
    }

    pub const fn hold(key: &'static str, label: &'static str) -> Self {
        Self {
            key,
            label,
            sense: Sense::Hold,
        }
    }

    pub const fn event(key: &'static str, label: &'static str) -> Self {
        Self {
            key,
            label,
            sense: Sense::Event,
        }
    }

    pub fn takes(self, output: Output) -> bool {
        !(output.is_pulse && self.sense == Sense::Hold)
    }
}
