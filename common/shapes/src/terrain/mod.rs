//! The sand: rolling dunes, flattened by level ground and heaped by placed dunes, out to far hills.
//!
//! It is a function of the level, sampled at the corners of a one-metre grid and flat between
//! them. Nothing is stored, so a [`Terrain`] is quick to make and has no edge. It is drawn as
//! [`Tile`]s, and the finest of those are exactly what is stood on.

mod landforms;
mod tile;

use std::{collections::HashMap, sync::Arc};

use common::level::{Item, Kind, Level};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use crate::{Bounds, Placement};
use landforms::{Desert, Shaper};
pub use tile::Tile;

/// The side of the squares by which nearby pads and dunes are found.
const BIN: f32 = 32.0;
/// How far a ray is followed.
const FARTHEST: f32 = 4000.0;

#[derive(Clone, Debug)]
pub struct Terrain {
    desert: Desert,
    /// In the order they apply.
    shapers: Arc<[Shaper]>,
    bins: Arc<HashMap<IVec2, Vec<usize>>>,
}

impl Terrain {
    pub fn new(level: &Level) -> Self {
        let mut shapers: Vec<_> = level.items().filter_map(|item| Shaper::of(item)).collect();
        shapers.sort_by(|a, b| a.order().total_cmp(&b.order()));
        let mut bins: HashMap<_, Vec<_>> = HashMap::new();
        for (index, shaper) in shapers.iter().enumerate() {
            let reach = shaper.reach();
            let (from, to) = (bin(reach.min.xz()), bin(reach.max.xz()));
            for (x, z) in (from.x..=to.x).flat_map(|x| (from.y..=to.y).map(move |z| (x, z))) {
                bins.entry(IVec2::new(x, z)).or_default().push(index);
            }
        }
        Self {
            desert: Desert::of(level.header()),
            shapers: shapers.into(),
            bins: Arc::new(bins),
        }
    }

    pub fn height(&self, x: f32, z: f32) -> f32 {
        self.surface(vec2(x, z)).0
    }

    /// The height and upward normal of the triangle over a point.
    pub fn surface(&self, at: Vec2) -> (f32, Vec3) {
        let cell = at.floor();
        let within = at - cell;
        let (near, far) = (self.sample(cell), self.sample(cell + 1.0));
        let slope = if within.x > within.y {
            let east = self.sample(cell + Vec2::X);
            vec2(east - near, far - east)
        } else {
            let south = self.sample(cell + Vec2::Y);
            vec2(far - south, south - near)
        };
        (
            near + slope.dot(within),
            vec3(-slope.x, 1.0, -slope.y).normalize(),
        )
    }

    /// The height that an item's `at.y` counts from: zero for level ground, the sand beneath the
    /// placed dunes for a dune, and the sand for everything else.
    pub fn base(&self, item: &Item) -> f32 {
        match item.kind {
            Kind::Pad(_) => 0.0,
            Kind::Dune(_) => self.shaped(item.at.xz(), Shaper::is_pad),
            _ => self.height(item.at.x, item.at.z),
        }
    }

    /// Where an item's model stands.
    pub fn place(&self, item: &Item) -> Placement {
        Placement {
            at: item.at + Vec3::Y * self.base(item),
            rotation: item.rotation(),
        }
    }

    /// How many `direction`s from `origin` a ray meets the sand; zero from beneath it.
    pub fn raycast(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        self.raycast_within(origin, direction, FARTHEST)
    }

    /// As [`Terrain::raycast`], but looking no farther than `metres`.
    pub fn raycast_within(&self, origin: Vec3, direction: Vec3, metres: f32) -> Option<f32> {
        let unit = direction.try_normalize().filter(|_| origin.is_finite())?;
        let clearance = |distance: f32| {
            let at = origin + unit * distance;
            at.y - self.height(at.x, at.z)
        };
        let (mut above, mut below) = (0.0, 0.0);
        while let gap @ 0.0.. = clearance(below) {
            if below >= metres {
                return None;
            }
            above = below;
            below = metres.min(below + (gap / 3.0).max(0.2 + below / 200.0));
        }
        for _ in 0..16 {
            let middle = (above + below) / 2.0;
            *(if clearance(middle) < 0.0 {
                &mut below
            } else {
                &mut above
            }) = middle;
        }
        Some(above / direction.length())
    }

    /// Boxes, of endless height, outside which the sand is as it was in `earlier`.
    pub fn changed_since(&self, earlier: &Self) -> Vec<Bounds> {
        if self.desert != earlier.desert {
            return vec![Bounds::centred(Vec3::ZERO, Vec3::MAX)];
        }
        let only_in = |one: &Self, other: &Self| -> Vec<_> {
            let lacking = one
                .shapers
                .iter()
                .filter(|shaper| !other.near(shaper.centre()).any(|near| near == *shaper));
            lacking.map(Shaper::reach).collect()
        };
        [only_in(self, earlier), only_in(earlier, self)].concat()
    }

    fn near(&self, at: Vec2) -> impl Iterator<Item = &Shaper> {
        self.bins
            .get(&bin(at))
            .into_iter()
            .flatten()
            .map(|&index| &self.shapers[index])
    }

    fn sample(&self, at: Vec2) -> f32 {
        self.shaped(at, |_| true)
    }

    fn shaped(&self, at: Vec2, counts: impl Fn(&Shaper) -> bool) -> f32 {
        let shapers = self.near(at).filter(|shaper| counts(shaper));
        shapers.fold(self.desert.height(at), |height, shaper| {
            shaper.apply(at, height)
        })
    }
}

fn bin(at: Vec2) -> IVec2 {
    (at / BIN).floor().as_ivec2()
}
