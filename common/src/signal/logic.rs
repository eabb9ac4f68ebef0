//! What each logic item does in one tick. A reset wins over anything that comes with it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::{
    level::Kind,
    number::{TICKS_PER_SECOND, ticks},
};

/// What the links into an item carry.
pub trait Readings {
    /// For each link into `input`: whether it was on, and whether it is.
    fn links(&self, input: &str) -> impl Iterator<Item = (bool, bool)>;

    fn any(&self, input: &str) -> bool {
        self.links(input).any(|(_, on)| on)
    }

    /// False with no links, so that an unwired door stays shut.
    fn every(&self, input: &str) -> bool {
        self.any(input) && self.links(input).all(|(_, on)| on)
    }

    /// How many links have just come on.
    fn events(&self, input: &str) -> u32 {
        self.links(input)
            .filter(|&(was_on, on)| on && !was_on)
            .count() as u32
    }

    fn fired(&self, input: &str) -> bool {
        self.events(input) > 0
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    /// A timer's ticks left, a counter's count, a sequence's steps done, or a delay's clock.
    count: u32,
    /// When a delay's output is to change, by its clock.
    changes_due: VecDeque<u32>,
}

/// The output of an item that has no memory.
pub fn gate(kind: &Kind, links: &impl Readings) -> Option<bool> {
    match kind {
        Kind::And(_) => Some(links.every("in")),
        Kind::Or(_) => Some(links.any("in")),
        Kind::Not(_) => Some(!links.any("in")),
        _ => None,
    }
}

/// `outputs` arrive as they were, with pulses off.
pub fn step(kind: &Kind, links: &impl Readings, memory: &mut Memory, outputs: &mut [bool]) {
    let was_on = outputs[0];
    let reset = links.fired("reset");
    outputs[0] = match kind {
        Kind::Delay(delay) => memory.delay(was_on, links.any("in"), ticks(delay.seconds)),
        Kind::Timer(timer) => {
            if reset {
                memory.count = 0;
            } else if links.fired("start") {
                memory.count = ticks(timer.seconds);
            } else {
                outputs[1] = memory.count == 1;
                memory.count = memory.count.saturating_sub(1);
            }
            memory.count > 0
        }
        Kind::Latch(_) => !reset && (was_on || links.fired("set")),
        Kind::Toggle(_) => !reset && was_on != (links.events("flip") % 2 == 1),
        Kind::Counter(counter) => {
            let count = memory.count.saturating_add(links.events("add"));
            memory.count = if reset {
                0
            } else {
                count.saturating_sub(links.events("subtract"))
            };
            memory.count >= counter.target
        }
        Kind::Sequence(_) => {
            let steps = &kind.inputs()[1..];
            let fired = |step: usize| links.fired(steps[step].key);
            let done = memory.count as usize;
            if reset {
                memory.count = 0;
            } else if done < steps.len() && fired(done) {
                memory.count += 1;
            } else if done < steps.len() && (0..steps.len()).any(fired) {
                outputs[1] = true;
                memory.count = u32::from(fired(0));
            }
            memory.count as usize >= steps.len()
        }
        _ => gate(kind, links).unwrap_or(was_on),
    };
}

impl Memory {
    fn delay(&mut self, was_on: bool, input: bool, delay_ticks: u32) -> bool {
        let heading_for = was_on != (self.changes_due.len() % 2 == 1);
        if input != heading_for {
            self.changes_due
                .push_back(self.count.wrapping_add(delay_ticks));
        }
        // The clock runs only while something is on its way, so an idle delay does not change.
        self.count = if self.changes_due.is_empty() {
            0
        } else {
            self.count.wrapping_add(1)
        };
        was_on
            != self
                .changes_due
                .pop_front_if(|due| *due == self.count)
                .is_some()
    }
}

pub fn progress(kind: &Kind, memory: &Memory) -> Option<String> {
    let seconds = |ticks: u32| format!("{:.1} s", ticks as f32 / TICKS_PER_SECOND as f32);
    match kind {
        Kind::Timer(_) if memory.count > 0 => Some(seconds(memory.count)),
        Kind::Delay(_) => memory
            .changes_due
            .front()
            .map(|due| seconds(due.wrapping_sub(memory.count))),
        Kind::Counter(counter) => Some(format!("{} of {}", memory.count, counter.target)),
        Kind::Sequence(sequence) => Some(format!("{} of {}", memory.count, sequence.steps)),
        _ => None,
    }
}
