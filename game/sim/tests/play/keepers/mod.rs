//! What lives in a tomb, and its furniture. The keeper under test is the item "it".

mod apophis;
mod ba;
mod furniture;
mod guardians;
mod hunters;
mod medjed;
mod sphinx;

use common::{
    level::{Item, kind::*},
    number::ticks,
};
use glam::Vec3;
use sim::{Input, Keeper};

use crate::player::*;

/// `away` metres north of the start, facing it.
fn it(kind: impl Into<Kind>, away: f32) -> Item {
    item("it", kind, [0.0, 0.0, -away])
}

/// Within reach of the start.
fn lever() -> Item {
    item("lever", Lever::default(), [0.7, 0.0, 0.0])
}

impl Player {
    fn keeper(&self) -> &Keeper {
        let mut keepers = self.0.keepers();
        keepers.find(|(item, _)| item.id == id("it")).unwrap().1
    }

    fn its_place(&self) -> Vec3 {
        self.keeper().walker().unwrap().at
    }

    /// How many seconds pass before he is caught, if he is within `seconds`.
    fn caught_within(&mut self, input: Input, seconds: f32) -> Option<f32> {
        let tick = (0..ticks(seconds)).find(|_| {
            self.0.step(input);
            self.0.boy().is_down()
        });
        tick.map(|tick| tick as f32 * sim::TICK)
    }

    /// Jumps and clambers when `input` alone gets him nowhere.
    fn scrambling(&self, input: Input) -> Input {
        let boy = self.0.boy();
        let is_balked = boy.velocity.length() < 0.2 && self.0.tick().is_multiple_of(10);
        let is_held_up = self.is_standing() || boy.activity != sim::Activity::Free;
        Input {
            jump: boy.velocity.y > 0.0 || (is_balked && is_held_up),
            ..input
        }
    }

    fn is_safe_for(&mut self, seconds: f32) -> bool {
        self.caught_within(still(), seconds).is_none()
    }
}
