//! What is alight, and what it sets light to.

use common::id::Id;
use glam::Vec3;

use super::World;
use crate::Grip;

/// How near a flame a torch catches from it, across and up or down.
const KINDLING_REACH: Vec3 = Vec3::new(1.0, 1.4, 1.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flame {
    /// The item that burns.
    pub id: Id,
    /// Its foot. For a torch in his hand this is only roughly where it is drawn.
    pub at: Vec3,
    /// Its height.
    pub size: f32,
}

impl Flame {
    pub const TORCH: f32 = 0.35;
    pub const CAMPFIRE: f32 = 0.9;

    fn kindles(&self, at: Vec3) -> bool {
        ((at - self.at) / KINDLING_REACH).length_squared() < 1.0
    }
}

impl World {
    pub fn flames(&self) -> impl Iterator<Item = Flame> {
        let held = self.state.boy.held.map(|held| held.thing);
        let things = (self.layout.things.iter().zip(&self.state.things)).zip(0..);
        let torches =
            things
                .filter(|((_, thing), _)| thing.is_burning)
                .map(move |((laid, thing), index)| Flame {
                    id: laid.item.id,
                    at: if held == Some(index) {
                        thing.at
                    } else {
                        thing.placement().point(laid.flame)
                    },
                    size: Flame::TORCH,
                });
        self.layout.fires.iter().copied().chain(torches)
    }

    pub(super) fn spread_fire(&mut self) {
        for index in 0..self.state.things.len() {
            let (laid, thing) = (&self.layout.things[index], self.state.things[index]);
            if laid.grip != Grip::Torch {
                continue;
            }
            let catches = || {
                let is_lit_by = |flame: Flame| {
                    flame.kindles(thing.at)
                        && (self.space()).sees(flame.at + Vec3::Y * 0.3, thing.at + Vec3::Y * 0.1)
                };
                self.layout.scenery.water_depth(thing.at) == 0.0 && self.flames().any(is_lit_by)
            };
            let is_burning = thing.is_burning || catches();
            self.circuit.set(laid.item.id, "burning", is_burning);
            self.state.things[index].is_burning = is_burning;
        }
    }
}
