//! How doors, lifts, levers and plates move as their signals change. The game and the graph's trial
//! both use this, so a puzzle has the same timing in each.

use serde::{Deserialize, Serialize};

use super::Circuit;
use crate::{
    level::{Item, Kind},
    number::{TICKS_PER_SECOND, ticks},
};

/// How long a lift that goes to and fro waits at each end.
const SHUTTLE_REST: f32 = 1.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// From 0 at rest to 1 when fully worked.
    pub travel: f32,
    /// For a lift that goes to and fro.
    is_returning: bool,
    rests_for: u32,
}

impl Progress {
    /// Whether a kind has a body that signals move.
    pub fn suits(kind: &Kind) -> bool {
        kind.has_ports() && !kind.is_logic()
    }

    /// As play begins: what is worked has already moved.
    pub fn initial(item: &Item, circuit: &Circuit) -> Self {
        let shuttles = item.kind.is_switched("shuttles");
        Self {
            travel: f32::from(is_driven(item, circuit) && !shuttles),
            is_returning: false,
            rests_for: if shuttles { ticks(SHUTTLE_REST) } else { 0 },
        }
    }

    /// One tick later.
    pub fn advanced(mut self, item: &Item, circuit: &Circuit) -> Self {
        let seconds = match &item.kind {
            Kind::Door(door) => door.height / door.speed,
            Kind::Lift(lift) => lift.travel / lift.speed,
            Kind::SandFall(fall) => fall.seconds,
            Kind::Sphinx(_) => 3.0,
            Kind::Guardian(_) => 1.2,
            Kind::Checkpoint(_) => 0.8,
            Kind::Lever(_) => 0.25,
            _ => 0.12,
        };
        let mut goes_out = is_driven(item, circuit);
        if goes_out && matches!(&item.kind, Kind::Lift(lift) if lift.shuttles) {
            if self.travel == f32::from(!self.is_returning) {
                self.is_returning = !self.is_returning;
                self.rests_for = ticks(SHUTTLE_REST);
            }
            if self.rests_for > 0 {
                self.rests_for -= 1;
                return self;
            }
            goes_out = !self.is_returning;
        } else {
            (self.is_returning, self.rests_for) = (false, 0);
        }
        // Sand that has poured stays.
        if !goes_out && matches!(item.kind, Kind::SandFall(_)) {
            return self;
        }
        let step = if goes_out { 1.0 } else { -1.0 } / TICKS_PER_SECOND as f32 / seconds;
        self.travel = (self.travel + step).clamp(0.0, 1.0);
        self
    }

    /// Tells the circuit whether a door or a lift has got there.
    pub fn report(self, item: &Item, circuit: &mut Circuit) {
        if let [output, ..] = item.kind.outputs()
            && is_worked_by_links(&item.kind)
        {
            circuit.set(item.id, output.key, self.travel == 1.0);
        }
    }
}

/// Otherwise it moves with its own first output.
pub fn is_worked_by_links(kind: &Kind) -> bool {
    matches!(kind, Kind::Door(_) | Kind::Lift(_) | Kind::SandFall(_))
}

fn is_driven(item: &Item, circuit: &Circuit) -> bool {
    match item.kind.outputs().first() {
        Some(output) if !is_worked_by_links(&item.kind) => circuit.is_on(item.id, output.key),
        _ => circuit.is_worked(item.id),
    }
}
