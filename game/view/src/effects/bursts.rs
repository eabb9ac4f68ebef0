//! Dust, spray and rings on water: each is thrown up at one moment, and is gone in a second or two.

use std::collections::VecDeque;

use bevy::prelude::*;
use common::boy::HEIGHT;
use sim::TICK;

use super::Source;
use crate::{Performance, ToBevy};

/// A new one takes the place of the oldest.
pub const MOST_BURSTS: usize = 32;
/// Ticks between rings as he moves through water, and as he keeps still in it.
const WAKE: u32 = 13;
const BOBBING: u32 = 55;

/// As in `effects.wgsl`.
#[derive(Clone, Copy)]
enum Form {
    Rings = 2,
}

#[derive(Default)]
pub struct Bursts {
    /// From the newest, each with the tick of its birth.
    born: VecDeque<(u32, Source)>,
    /// The last tick that was followed.
    tick: u32,
    last_ring: u32,
}

impl Bursts {
    pub fn follow(&mut self, performance: &Performance) {
        let world = performance.world();
        if world.tick() < self.tick {
            *self = default();
        }
        self.tick = world.tick();
        let (at, velocity) = (world.boy().at.to_bevy(), world.boy().velocity.to_bevy());
        let depth = world.water_depth(world.boy().at);
        let wait = if velocity.length() > 0.3 {
            WAKE
        } else {
            BOBBING
        };
        if depth > 0.0 && depth < HEIGHT && self.tick >= self.last_ring + wait {
            self.last_ring = self.tick;
            self.add(
                self.tick,
                Form::Rings,
                at + Vec3::Y * depth,
                0.2,
                Vec3::ZERO,
            );
        }
    }

    pub(super) fn sources(&self, seconds: f32) -> impl Iterator<Item = Source> {
        (self.born.iter()).map(move |&(tick, source)| Source {
            age: (seconds - tick as f32 * TICK).max(0.0),
            ..source
        })
    }

    /// `size` is from 0 to 1.
    fn add(&mut self, tick: u32, form: Form, at: Vec3, size: f32, drift: Vec3) {
        let (form, seed) = (form as u32, (tick % 509) as f32);
        self.born.push_front((
            tick,
            Source {
                at,
                size,
                drift,
                seed,
                form,
                age: 0.0,
            },
        ));
        self.born.truncate(MOST_BURSTS);
    }
}
