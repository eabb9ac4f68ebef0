//! The ground: a desert of dunes, which items level, heap up, flood and paint.
//!
//! It is a function of the level, sampled at the corners of a one-metre grid and flat between
//! them. Nothing is stored, so a [`Terrain`] is quick to make and has no edge. It is drawn as
//! [`Tile`]s, and the finest of those are exactly what is stood on.

mod desert;
mod dunes;
mod outline;
mod shapers;
mod soil;
mod tile;

use std::sync::Arc;

use common::level::{Cover, Item, Kind, Level, Work};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use rustc_hash::FxHashMap;

use crate::{
    Bounds, Placement,
    noise::{self, ease},
};
use desert::Desert;
use dunes::Relief;
use shapers::{Effect, Shaper, Shore, Site};
pub use soil::Soil;
pub use tile::{Corner, Tile, TileMesh};

/// The side of the squares by which nearby shapers are found.
const BIN: f32 = 32.0;
/// How far from water the ground is damp or green.
const VERGE: f32 = 4.5;
/// How far a ray is followed.
const FARTHEST: f32 = 4000.0;
/// The upward part of the normal at which loose sand begins to run, 27°, and runs freely, 31°.
const RUNS: (f32, f32) = (0.891, 0.857);

#[derive(Clone, Debug)]
pub struct Terrain {
    desert: Desert,
    /// Level ground alone, from which whatever else levels or floods the ground is measured.
    pads: Arc<Layer>,
    shapers: Arc<Layer>,
    paints: Arc<Layer>,
}

/// Shapers in the order they apply, found by place.
#[derive(Debug, Default)]
struct Layer {
    all: Vec<Shaper>,
    bins: FxHashMap<IVec2, Vec<usize>>,
}

/// The ground at a corner of the grid.
struct Sample {
    height: f32,
    /// The part of that which is a dune with a brink.
    dune: Relief,
    /// The share of the field's dunes that may stand here.
    open: f32,
    shore: Option<Shore>,
}

impl Layer {
    fn new(mut all: Vec<Shaper>, desert: &Desert) -> Arc<Self> {
        all.sort_by(|a, b| a.order().total_cmp(&b.order()));
        let mut bins: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, shaper) in all.iter().enumerate() {
            let reach = shaper.reach(desert);
            let (from, to) = (bin(reach.min.xz()), bin(reach.max.xz()));
            for (x, z) in (from.x..=to.x).flat_map(|x| (from.y..=to.y).map(move |z| (x, z))) {
                bins.entry(IVec2::new(x, z)).or_default().push(index);
            }
        }
        let mut layer = Self { all, bins };
        layer.settle_waters();
        Arc::new(layer)
    }

    /// Waters that meet find one level, the lowest of theirs.
    fn settle_waters(&mut self) {
        let surface = |shaper: &Shaper| match shaper.effect {
            Effect::Water { surface, .. } => Some(surface),
            _ => None,
        };
        let waters = || self.all.iter().filter(|shaper| surface(shaper).is_some());
        let mut levels: FxHashMap<_, _> = waters()
            .filter_map(|water| Some((water.id, surface(water)?)))
            .collect();
        let meetings = waters().flat_map(|water| {
            let near = self
                .near(water.outline.centre)
                .iter()
                .map(|&index| &self.all[index]);
            near.filter(|other| {
                other.id != water.id
                    && surface(other).is_some()
                    && water.outline.meets(&other.outline)
            })
            .map(|other| [water.id, other.id])
        });
        let meetings: Vec<_> = meetings.collect();
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            for pair in &meetings {
                let [one, other] = pair.map(|id| levels[&id]);
                is_settled &= one == other;
                levels.extend(pair.map(|id| (id, one.min(other))));
            }
        }
        for shaper in &mut self.all {
            if let Effect::Water { surface, .. } = &mut shaper.effect {
                *surface = levels[&shaper.id];
            }
        }
    }

    fn near(&self, at: Vec2) -> &[usize] {
        self.bins.get(&bin(at)).map_or(&[], Vec::as_slice)
    }

    /// Those near a place, each with how far outside it the place is. Of a line, only its nearest piece.
    fn at(&self, at: Vec2) -> impl Iterator<Item = (&Shaper, f32)> {
        let lines = self
            .near(at)
            .chunk_by(|&a, &b| self.all[a].goes_on_in(&self.all[b]));
        lines.filter_map(move |pieces| {
            let pieces = pieces.iter().map(|&index| &self.all[index]);
            pieces
                .map(|piece| (piece, piece.outline.distance(at)))
                .reduce(|a, b| if b.1 < a.1 { b } else { a })
        })
    }

    fn lacking_from<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Shaper> {
        self.all.iter().filter(|&shaper| {
            let near = other.near(shaper.outline.centre);
            !near.iter().any(|&index| other.all[index] == *shaper)
        })
    }
}

impl Terrain {
    pub fn new(level: &Level) -> Self {
        let desert = Desert::of(level.header());
        let pads = level
            .items()
            .filter(|item| matches!(item.kind, Kind::Pad(_)));
        let pads = pads.flat_map(|pad| Shaper::all_of(pad, pad.at.y, &desert));
        let mut terrain = Self {
            pads: Layer::new(pads.collect(), &desert),
            shapers: Arc::default(),
            paints: Arc::default(),
            desert,
        };
        let desert = &terrain.desert;
        let (paints, shapers) = (level.items().filter(|item| item.kind.touches_ground()))
            .flat_map(|item| Shaper::all_of(item, terrain.base(item) + item.at.y, desert))
            .partition(|shaper| matches!(shaper.effect, Effect::Paint { .. }));
        terrain.shapers = Layer::new(shapers, desert);
        terrain.paints = Layer::new(paints, desert);
        terrain
    }

    pub fn height(&self, x: f32, z: f32) -> f32 {
        self.surface(vec2(x, z)).0
    }

    /// The height and upward normal of the triangle over a point.
    pub fn surface(&self, at: Vec2) -> (f32, Vec3) {
        let cell = at.floor();
        let within = at - cell;
        let sample = |at| self.sample(at).height;
        let (near, far) = (sample(cell), sample(cell + 1.0));
        let slope = if within.x > within.y {
            let east = sample(cell + Vec2::X);
            vec2(east - near, far - east)
        } else {
            let south = sample(cell + Vec2::Y);
            vec2(far - south, south - near)
        };
        (
            near + slope.dot(within),
            vec3(-slope.x, 1.0, -slope.y).normalize(),
        )
    }

    /// The height of the surface of the pond or river over a place, if there is one.
    pub fn water(&self, at: Vec2) -> Option<f32> {
        let is_water =
            |&index: &usize| matches!(self.shapers.all[index].effect, Effect::Water { .. });
        // Water comes last, and most places have none.
        self.shapers.near(at).last().filter(|last| is_water(last))?;
        let shore = self.site(&self.shapers, at).shore?;
        shore.may_be_wet().then_some(shore.surface)
    }

    /// What the ground is like at a place.
    pub fn soil(&self, at: Vec2) -> Soil {
        self.soil_of(at, &self.sample(at))
    }

    /// The way that the sand of a slip face runs when it is trodden on, as east and south. Its
    /// length is from zero, where the ground holds, to one.
    pub fn slip(&self, at: Vec2) -> Vec2 {
        let sample = self.sample(at);
        if sample.dune.fold <= 0.0 {
            return Vec2::ZERO;
        }
        let (soil, normal) = (self.soil_of(at, &sample), self.surface(at).1);
        let steep = ease((normal.y - RUNS.0) / (RUNS.1 - RUNS.0));
        normal.xz().normalize_or_zero() * steep * soil.give * f32::from(!soil.is_snow())
    }

    /// The height that an item's `at.y` counts from. That is zero for level ground; the ground with
    /// no dunes or water for whatever else shapes it; and the sand for all the rest.
    pub fn base(&self, item: &Item) -> f32 {
        let levels =
            || (item.kind.earthworks().iter()).any(|work| matches!(work.work, Work::Level(_)));
        match &item.kind {
            Kind::Pad(_) => 0.0,
            Kind::Paint(_) => self.height(item.at.x, item.at.z),
            kind if kind.shapes_ground() || levels() => self.site(&self.pads, item.at.xz()).floor,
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
        let layers = [
            (&self.shapers, &earlier.shapers),
            (&self.paints, &earlier.paints),
        ];
        let changed = (layers.into_iter())
            .flat_map(|(now, then)| now.lacking_from(then).chain(then.lacking_from(now)));
        changed.map(|shaper| shaper.reach(&self.desert)).collect()
    }

    /// Whether the ground is everywhere as it is in `other`. It is quick for a copy.
    pub fn is_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shapers, &other.shapers) || self.changed_since(other).is_empty()
    }

    /// Whether any water narrower than `width` lies in an area.
    fn has_water_in(&self, area: Bounds, width: f32) -> bool {
        let waters = (self.shapers.all.iter().rev())
            .take_while(|shaper| matches!(shaper.effect, Effect::Water { .. }));
        (waters.map(|water| water.outline))
            .any(|water| water.half.x < width && water.bounds(0.0).overlaps(area))
    }

    fn site(&self, layer: &Layer, at: Vec2) -> Site {
        let mut site = Site {
            floor: self.desert.floor(at),
            open: f32::from(self.desert.has_field()),
            heaped: Relief::NONE,
            bed: f32::MAX,
            shore: None,
        };
        for (shaper, outside) in layer.at(at) {
            shaper.shape(at, outside, &self.desert, &mut site);
        }
        site
    }

    fn sample(&self, at: Vec2) -> Sample {
        let site = self.site(&self.shapers, at);
        let dune = match site.open > 0.0 {
            true => site.heaped.or(self.desert.field(at).scaled(site.open)),
            false => site.heaped,
        };
        Sample {
            height: (site.floor + dune.height).min(site.bed),
            dune,
            open: site.open,
            shore: site.shore,
        }
    }

    fn soil_of(&self, at: Vec2, sample: &Sample) -> Soil {
        let cover = self.desert.ground.cover;
        let mut soil = Soil::of(cover);
        if cover == Cover::Sand && self.desert.has_field() {
            // The wind sweeps the flats between the dunes, and leaves them harder.
            let swept = ease(1.0 - sample.dune.height / 0.7) * (0.5 + 0.5 * sample.open);
            if swept > 0.0 {
                let patches = 0.3 + 0.7 * noise::smooth(at / 23.0, 7);
                soil = soil.under(Soil::of(Cover::Packed), swept * patches);
            }
        }
        if let Some(shore) = sample.shore.filter(|shore| shore.inland < VERGE) {
            let lush =
                ease(2.2 * noise::smooth(at / 5.0, 8) - 0.5) * f32::from(cover != Cover::Snow);
            let verge = ease(shore.inland / 1.2) * ease((VERGE - shore.inland) / 3.0);
            let damp = ease((3.0 - shore.inland) / 3.0) * (0.5 + 0.3 * ease(1.0 + shore.inland));
            soil = (soil.under(Soil::of(Cover::Damp), damp)).under(Soil::VERGE, 0.8 * lush * verge);
        }
        let paints = self
            .paints
            .at(at)
            .filter_map(|(shaper, outside)| shaper.paint(at, outside));
        let soil = paints.fold(soil, |soil, (cover, share)| {
            soil.under(Soil::of(cover), share)
        });
        match self.desert.hills(at) {
            0.0 => soil,
            hills => soil.under(Soil::HILLS, ease(hills / 40.0)),
        }
    }
}

fn bin(at: Vec2) -> IVec2 {
    (at / BIN).map(noise::floor).as_ivec2()
}
