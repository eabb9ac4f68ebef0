//! Trying a level's wiring without playing it, on the game's own circuit.

use std::collections::BTreeSet;

use common::{id::Id, level::Level, number::TICKS_PER_SECOND, signal::Circuit};

use crate::Desk;

/// A tick in which a signal moves is held this long, so that it can be seen to travel.
const SECONDS_PER_HOP: f32 = 0.2;
/// After a pause in drawing, no more than this is caught up.
const MAX_SECONDS_OWED: f32 = 1.0;

pub struct Trial {
    circuit: Circuit,
    /// The triggers that are flipped, to flip again when the wiring changes.
    flipped: BTreeSet<Id>,
    /// Doors and lifts, and the outputs that say they have got there.
    movers: Vec<(Id, &'static str)>,
    revision: u64,
    seconds_owed: f32,
}

impl Trial {
    pub fn new(desk: &Desk<Level>) -> Self {
        let worked = desk
            .document()
            .items()
            .filter(|item| !item.kind.is_logic() && !item.kind.inputs().is_empty());
        Self {
            circuit: Circuit::new(desk.document()),
            flipped: BTreeSet::new(),
            movers: worked
                .filter_map(|item| Some((item.id, item.kind.outputs().first()?.key)))
                .collect(),
            revision: desk.settled_revision(),
            seconds_owed: 0.0,
        }
    }

    pub fn circuit(&self) -> &Circuit {
        &self.circuit
    }

    pub fn flip(&mut self, id: Id) {
        if !self.flipped.remove(&id) {
            self.flipped.insert(id);
        }
        self.circuit.flip(id);
        self.seconds_owed = -SECONDS_PER_HOP;
    }

    pub fn advance(&mut self, ctx: &egui::Context, desk: &Desk<Level>) {
        if self.revision != desk.settled_revision() {
            for id in std::mem::replace(self, Self::new(desk)).flipped {
                self.flip(id);
            }
        }
        self.seconds_owed =
            (self.seconds_owed + ctx.input(|input| input.unstable_dt)).min(MAX_SECONDS_OWED);
        while self.seconds_owed > 0.0 {
            let before = self.circuit.state().clone();
            for &(id, output) in &self.movers {
                self.circuit.set(id, output, self.circuit.is_worked(id));
            }
            self.circuit.step();
            if *self.circuit.state() == before {
                self.seconds_owed = 0.0;
                return;
            } else if self.circuit.state().outputs() == before.outputs() {
                self.seconds_owed -= 1.0 / TICKS_PER_SECOND as f32;
            } else {
                self.seconds_owed = -SECONDS_PER_HOP;
            }
        }
        ctx.request_repaint();
    }
}
