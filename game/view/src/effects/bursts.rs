//! Dust, spray and rings on water: each is thrown up at one moment, and is gone in a second or two.

use std::collections::VecDeque;

use bevy::prelude::*;
use common::boy::HEIGHT;
use sim::{Material, TICK};

use super::Source;
use crate::{Cue, Happening, Performance, ToBevy, ToShapes};

/// A new one takes the place of the oldest.
pub const MOST_BURSTS: usize = 32;
/// Ticks between rings as he moves through water, and as he keeps still in it.
const WAKE: u32 = 13;
const BOBBING: u32 = 55;

/// As in `effects.wgsl`.
#[derive(Clone, Copy)]
enum Form {
    Dust,
    Spray,
    Rings,
    Grains = 7,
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
        let since = std::mem::replace(&mut self.tick, world.tick());
        let (at, velocity) = (world.boy().at.to_bevy(), world.boy().velocity.to_bevy());
        let depth = world.water_depth(world.boy().at);
        for cue in performance.cues().filter(|cue| cue.tick > since) {
            let surface = cue.at + Vec3::Y * world.water_depth(cue.at.to_shapes());
            let is_his = cue.at.xz().distance(at.xz()) < HEIGHT;
            let drift = velocity.with_y(0.0) * f32::from(is_his);
            let colour = world
                .terrain()
                .soil(cue.at.xz().to_array().into())
                .colour
                .to_bevy();
            let is_on_ground = world.tomb().is_none()
                && cue.at.y < world.terrain().height(cue.at.x, cue.at.z) + 0.02;
            for (form, size) in thrown_up(cue, is_on_ground).into_iter().flatten() {
                let size = size.min(1.0);
                self.add(
                    cue.tick,
                    form,
                    Source {
                        at: surface,
                        size,
                        drift,
                        colour,
                        ..default()
                    },
                );
            }
        }
        let wait = if velocity.length() > 0.3 {
            WAKE
        } else {
            BOBBING
        };
        if depth > 0.0 && depth < HEIGHT && self.tick >= self.last_ring + wait {
            self.last_ring = self.tick;
            let rings = Source {
                at: at + Vec3::Y * depth,
                size: 0.2,
                ..default()
            };
            self.add(self.tick, Form::Rings, rings);
        }
    }

    pub(super) fn sources(&self, seconds: f32) -> impl Iterator<Item = Source> {
        (self.born.iter()).map(move |&(tick, source)| Source {
            age: (seconds - tick as f32 * TICK).max(0.0),
            ..source
        })
    }

    /// Its size is from 0 to 1.
    fn add(&mut self, tick: u32, form: Form, source: Source) {
        let (form, seed) = (form as u32, (tick % 509) as f32);
        self.born.push_front((
            tick,
            Source {
                seed,
                form,
                ..source
            },
        ));
        self.born.truncate(MOST_BURSTS);
    }
}

/// What a cue throws up, and how large.
fn thrown_up(cue: &Cue, is_on_ground: bool) -> [Option<(Form, f32)>; 2] {
    let (material, size) = match cue.what {
        Happening::Footfall(material) => (material, 0.3 * cue.strength),
        Happening::Landing(material) => (material, 0.15 + cue.strength),
        Happening::Skid(material) => (material, 0.2 + 0.4 * cue.strength),
        Happening::Knock(material) => (material, 0.1 + 0.3 * cue.strength),
        Happening::Thud => (Material::Sand, cue.strength),
        Happening::Splash => (Material::Water, 0.3 + cue.strength),
        Happening::Stroke => (Material::Water, 0.2 * cue.strength),
        _ => return [None; 2],
    };
    match material {
        Material::Sand => [Form::Dust, Form::Grains].map(|form| Some((form, size))),
        Material::Stone if is_on_ground => [Some((Form::Dust, size)), None],
        // It takes more than a footstep to raise dust from these.
        Material::Stone | Material::Wood => {
            [(size > 0.3).then_some((Form::Dust, 0.6 * size)), None]
        }
        Material::Water => [Form::Rings, Form::Spray].map(|form| Some((form, size))),
    }
}

#[cfg(test)]
mod tests {
    use common::{
        id::Id,
        level::{Ground, Header, Item, Level, kind::*},
    };
    use sim::Input;

    use super::*;

    /// The bursts left by two seconds of `input` from a start at a height, with or without water.
    fn bursts(height: f32, has_water: bool, input: Input) -> Vec<Source> {
        let start = Item::new(Id::derived("start"), Start {}).placed([0.0, height, 0.0], 0.0);
        let water = has_water
            .then(|| Item::new(Id::derived("tank"), Tank::default()).placed([3.3, 0.0, 0.0], 0.0));
        let ground = Ground {
            dune_height: 0.0,
            ..default()
        };
        let level = Level::new(
            Header {
                ground,
                ..default()
            },
            water.into_iter().chain([start]),
        );
        let (mut performance, mut bursts) =
            (Performance::new(sim::World::new(&level)), Bursts::default());
        for _ in 0..120 {
            performance.step(input);
            bursts.follow(&performance);
        }
        bursts.sources(2.0).collect()
    }

    #[test]
    fn a_run_leaves_a_trail_of_dust_and_standing_leaves_none() {
        assert!(bursts(0.0, false, default()).is_empty());
        let trail = bursts(0.0, false, Input::towards(glam::Vec2::X));
        let (trail, grains): (Vec<_>, Vec<_>) =
            (trail.into_iter()).partition(|puff| puff.form == Form::Dust as u32);
        assert!(trail.len() > 4 && grains.len() == trail.len());
        assert!(grains.iter().all(|spray| spray.form == Form::Grains as u32));
        assert!(
            trail.is_sorted_by(|newer, older| newer.at.x > older.at.x && newer.age < older.age)
        );
    }

    #[test]
    fn a_step_into_water_throws_up_spray_and_rings_at_its_surface() {
        let splash = bursts(3.25, true, Input::towards(glam::Vec2::X * 0.4));
        let has = |form: Form| splash.iter().any(|burst| burst.form == form as u32);
        assert!(has(Form::Spray) && has(Form::Rings) && !has(Form::Dust));
        assert!(
            splash
                .iter()
                .all(|burst| (burst.at.y - Tank::default().height).abs() < 0.01)
        );
    }
}
