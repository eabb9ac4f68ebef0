//! A tomb set in stone: boxes of air, the solids round them, and ordinary level items.
//!
//! Each room ends in a square bay whose middle is on a grid, and is laid back from there along its
//! way in. Ways run along the grid's lines. So every room and way is a [`strip::Strip`] with one
//! line down its middle, which is the line that he keeps to when seen from the side.

mod contents;
mod dressing;
mod goods;
mod grid;
mod reach;
mod rooms;
pub mod shell;
mod stone;
mod strip;
mod ways;

use common::{
    id::Id,
    level::{Ground, Header, Item, Level, Weather, kind},
    tomb::{Compiled, Role, Survey, Tomb, View},
};
use glam::Vec3;

use crate::Bounds;
pub use goods::Goods;

/// The height of one level of a floor plan.
pub const LEVEL: f32 = 1.6;
/// The side of the largest level.
const LONGEST: f32 = 800.0;

/// Rooms, ways, things and switches have the indices of the plan.
#[derive(Clone, Debug)]
pub struct Built {
    pub view: View,
    pub compiled: Compiled,
    /// What stands in it. A thing or a switch has the id of its part of the tomb.
    pub level: Level,
    /// These do not overlap.
    pub air: Vec<Air>,
    pub stone: Vec<Bounds>,
    pub goods: Vec<Goods>,
    pub rooms: Vec<Chamber>,
    pub ways: Vec<Crossing>,
    pub switches: Vec<Control>,
    pub lanes: Vec<Lane>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Air {
    pub bounds: Bounds,
    /// The room that it is part of or leads to, and what it should look like.
    pub near: usize,
    pub look: Look,
    pub floor: Floor,
    /// Its walls give no hold to hands or feet.
    pub is_smooth: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// The entrance is open to the sky.
    Room(Role),
    Passage,
    /// Crawls, wells, pits, lofts and crypts.
    Rough,
}

/// What standing in a box of air means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Floor {
    /// He is in the room, and things may lie here.
    Of(usize),
    /// He is in the room, but things do not stay here.
    Beside(usize),
    /// He is still in the room that he came from.
    Between,
    /// So is he here, where he can carry nothing.
    EmptyHanded,
    Deadly,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chamber {
    /// The ends of a line along its floor, by which everything in it can be reached.
    pub line: [Vec3; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Crossing {
    /// Safe places at its ends, in the plan's rooms `a` and `b`. He restarts at the one he came to.
    pub ends: [Vec3; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Control {
    /// The item, and its output that comes on when the switch is done.
    pub item: Id,
    pub output: &'static str,
    /// Where he stands to do it.
    pub stand: Vec3,
    /// Among the lanes, that of the block that presses it.
    pub lane: Option<usize>,
}

/// A block slides only between two points, and begins at the first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lane {
    pub block: Id,
    pub ends: [Vec3; 2],
    /// For one of the plan's blocks: how far along the lane it changes rooms.
    pub threshold: Option<f32>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unbuildable {
    #[error("{0}")]
    Fault(String),
    #[error("a tomb that branches cannot be seen from the side")]
    NoSide,
    #[error("the tomb would be {0} m across, and the limit is {LONGEST} m")]
    TooLong(u32),
}

/// A tomb on its way to being built.
struct Works<'a> {
    survey: &'a Survey<'a>,
    compiled: &'a Compiled,
    view: View,
    /// Settles what the tomb leaves open, such as its guardians' names.
    seed: u64,
    items: Vec<Item>,
    air: Vec<Air>,
    rooms: Vec<Chamber>,
    ways: Vec<Crossing>,
    switches: Vec<Option<Control>>,
    lanes: Vec<Lane>,
}

impl<'a> Works<'a> {
    fn new(survey: &'a Survey<'a>, compiled: &'a Compiled, view: View, seed: u64) -> Self {
        Self {
            survey,
            compiled,
            view,
            seed,
            items: Vec::new(),
            air: Vec::new(),
            rooms: vec![Chamber::default(); compiled.rooms.len()],
            ways: vec![Crossing::default(); compiled.ways.len()],
            switches: vec![None; compiled.switches.len()],
            lanes: Vec::new(),
        }
    }

    /// A room's index in the plan.
    fn index(&self, room: Id) -> usize {
        self.survey.spot(room).map_or(0, |spot| spot.index)
    }

    /// For an item that is no part of the tomb's file.
    fn fresh_id(&self) -> Id {
        Id::derived(&format!("built {}", self.items.len()))
    }

    fn cross(&mut self, way: Id, ends: [Vec3; 2]) {
        if let Some(index) = self.compiled.ways.iter().position(|&id| id == way) {
            self.ways[index] = Crossing { ends };
        }
    }
}

impl Built {
    pub fn of(tomb: &Tomb, view: View) -> Result<Self, Unbuildable> {
        let survey = tomb.survey();
        if let Some(fault) = survey.faults().into_iter().next() {
            return Err(Unbuildable::Fault(fault.words));
        }
        if view == View::Side && !tomb.is_axis() {
            return Err(Unbuildable::NoSide);
        }
        let fault = |cause: common::tomb::Incomplete| Unbuildable::Fault(cause.to_string());
        let (compiled, seed) = (
            survey.compile().map_err(fault)?,
            tomb.fingerprint().map_err(fault)?,
        );
        let mut works = Works::new(&survey, &compiled, view, seed);
        works.lay_out();

        let extent = (works.air.iter().map(|air| air.bounds))
            .reduce(Bounds::union)
            .unwrap_or_default();
        let size = 2.0 * extent.min.abs().max(extent.max).with_y(0.0).max_element() + 8.0;
        if size > LONGEST {
            return Err(Unbuildable::TooLong(size as u32));
        }
        if view == View::Side {
            let side = kind::SideView {
                width: 400.0,
                height: 200.0,
                depth: rooms::SIDE_WIDTH,
            };
            for x in [-199.0, 199.0] {
                works
                    .items
                    .push(Item::new(works.fresh_id(), side.clone()).placed([x, 0.0, 0.0], 0.0));
            }
        }
        let header = Header {
            title: tomb.header.title.clone(),
            ground: Ground {
                size,
                dune_height: 0.0,
                seed: (seed % 1000) as u32,
                ..Ground::default()
            },
            weather: Weather {
                sun_height: 52.0,
                ..Weather::default()
            },
            ..Header::default()
        };
        let missing = || Unbuildable::Fault("a switch has no place to stand".into());
        Ok(Self {
            view,
            goods: works.goods(),
            level: Level::new(header, works.items),
            stone: stone::around(&works.air),
            air: works.air,
            rooms: works.rooms,
            ways: works.ways,
            switches: works
                .switches
                .into_iter()
                .collect::<Option<_>>()
                .ok_or_else(missing)?,
            lanes: works.lanes,
            compiled,
        })
    }

    /// The air that something standing at a point is in.
    pub fn air_at(&self, foot: Vec3) -> Option<&Air> {
        let point = Bounds::centred(foot + Vec3::Y * 0.15, Vec3::ZERO);
        self.air.iter().find(|air| air.bounds.overlaps(point))
    }

    /// The room whose floor a point is on.
    pub fn room_at(&self, foot: Vec3) -> Option<usize> {
        match self.air_at(foot)?.floor {
            Floor::Of(room) | Floor::Beside(room) => Some(room),
            _ => None,
        }
    }
}

impl Chamber {
    /// The point of its line that is nearest to another.
    pub fn nearest(&self, to: Vec3) -> Vec3 {
        let [from, along] = [self.line[0], self.line[1] - self.line[0]];
        from + along * ((to - from).dot(along) / along.length_squared().max(1e-6)).clamp(0.0, 1.0)
    }
}

impl Lane {
    pub fn way(&self) -> Vec3 {
        (self.ends[1] - self.ends[0]).normalize_or_zero()
    }

    /// How far along it a point is.
    pub fn along(&self, point: Vec3) -> f32 {
        (point - self.ends[0]).dot(self.way())
    }
}
