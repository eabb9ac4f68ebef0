//! Trying a level's wiring without playing it, on the game's own circuit.

use std::{collections::BTreeSet, sync::Arc};

use common::{
    id::Id,
    level::{Item, Level},
    number::TICKS_PER_SECOND,
    signal::{Circuit, Progress},
};

use crate::Desk;

/// A tick in which a signal moves is held this long, so that it can be seen to travel.
const SECONDS_PER_HOP: f32 = 0.2;
/// After a pause in drawing, no more than this is caught up.
const MAX_SECONDS_OWED: f32 = 1.0;

pub struct Trial {
    circuit: Circuit,
    /// The triggers that are flipped, to flip again when the wiring changes.
    flipped: BTreeSet<Id>,
    movers: Vec<(Arc<Item>, Progress)>,
    revision: u64,
    seconds_owed: f32,
}

impl Trial {
    pub fn new(desk: &Desk<Level>) -> Self {
        let circuit = Circuit::new(desk.document());
        let movers = desk
            .document()
            .items()
            .filter(|item| Progress::suits(&item.kind));
        Self {
            movers: movers
                .map(|item| (item.clone(), Progress::initial(item, &circuit)))
                .collect(),
            circuit,
            flipped: BTreeSet::new(),
            revision: desk.settled_revision(),
            seconds_owed: 0.0,
        }
    }

    pub fn circuit(&self) -> &Circuit {
        &self.circuit
    }

    /// How far each thing that has moved has got.
    pub fn travels(&self) -> Vec<(Id, f32)> {
        let moved = self
            .movers
            .iter()
            .filter(|(_, progress)| progress.travel > 0.0);
        moved
            .map(|(item, progress)| (item.id, progress.travel))
            .collect()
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
            self.circuit.step();
            let mut has_moved = false;
            for (item, progress) in &mut self.movers {
                has_moved |= std::mem::replace(progress, progress.advanced(item, &self.circuit))
                    != *progress;
                progress.report(item, &mut self.circuit);
            }
            if *self.circuit.state() == before && !has_moved {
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
