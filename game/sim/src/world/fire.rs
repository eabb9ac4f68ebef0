//! What is alight, and what it sets light to.

use common::{
    id::Id,
    keepers::{FIRE_LIGHT, TORCH_LIGHT},
};
use glam::Vec3;

use super::World;
use crate::{Grip, Web};

/// How near a flame a torch or a brazier catches from it, across and up or down.
const KINDLING_REACH: Vec3 = Vec3::new(1.0, 1.4, 1.0);
/// How much higher and farther forward than his hand the flame of a torch in it is.
const HELD_FLAME: (f32, f32) = (0.35, 0.25);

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
    pub const BRAZIER: f32 = 0.65;
    pub const CAMPFIRE: f32 = 0.9;

    /// How far off it keeps what fears light.
    pub fn light(&self) -> f32 {
        if self.size > Self::TORCH {
            FIRE_LIGHT
        } else {
            TORCH_LIGHT
        }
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
        let hearths = self.layout.hearths.iter().zip(&self.state.hearths);
        (hearths
            .filter(|(_, is_burning)| **is_burning)
            .map(|((flame, _), _)| *flame))
        .chain(torches)
    }

    pub(super) fn spread_fire(&mut self) {
        let (flames, bars): (Vec<_>, _) = (self.flames().collect(), self.bars());
        let space = self
            .layout
            .space(&self.state.progress, &self.state.blocks, &[]);
        let catches = |at: Vec3| {
            let kindles = |flame: &Flame| {
                ((at - flame.at) / KINDLING_REACH).length_squared() < 1.0
                    && space.sees(flame.at + Vec3::Y * 0.2, at + Vec3::Y * 0.2)
            };
            flames.iter().any(kindles) && space.water_depth(at) == 0.0
        };
        let things = self.layout.things.iter().zip(&mut self.state.things);
        for (laid, torch) in things.filter(|(laid, _)| laid.grip == Grip::Torch) {
            torch.is_burning = torch.is_burning || (!torch.is_kept && catches(torch.at));
            self.circuit.set(laid.item.id, "burning", torch.is_burning);
        }
        for ((flame, _), is_burning) in self.layout.hearths.iter().zip(&mut self.state.hearths) {
            *is_burning = *is_burning || (catches(flame.at) && !bars.forbid(flame.id));
            self.circuit.set(flame.id, "burning", *is_burning);
        }
        self.harm_webs(&flames);
    }

    fn harm_webs(&mut self, flames: &[Flame]) {
        let (boy, tick) = (&self.state.boy, self.state.tick);
        let in_hand = self.held().map(|item| item.id);
        let tip = |flame: &Flame| match Some(flame.id) == in_hand {
            true => flame.at + Vec3::Y * HELD_FLAME.0 + boy.front() * HELD_FLAME.1,
            false => flame.at + Vec3::Y * flame.size / 2.0,
        };
        let is_spreading = |web: &Web| {
            web.lit
                .is_some_and(|lit| tick == lit.tick + Web::BURN_TICKS / 2)
        };
        let webs = self.layout.webs.iter().zip(&self.state.webs);
        let spreading: Vec<_> = webs
            .filter(|(_, web)| is_spreading(web))
            .map(|((_, hung), _)| hung)
            .collect();
        for ((_, hung), web) in self.layout.webs.iter().zip(&mut self.state.webs) {
            web.torn = web.torn.or_else(|| hung.tear(boy, tick));
            web.lit = (web.lit)
                .or_else(|| {
                    flames
                        .iter()
                        .find_map(|flame| hung.kindle(tip(flame), tick))
                })
                .or_else(|| {
                    spreading
                        .iter()
                        .find_map(|other| hung.kindle_from(other, tick))
                });
        }
    }
}
