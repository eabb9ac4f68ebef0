//! A tomb: its rooms, ways, things and switches, down one axis or on a floor plan.
//!
//! A [`Survey`] works out what the file leaves implied (numbers, depths, names). From it come the
//! [`faults`] that stop a tomb being built, and the [`plan`] that the [`solver`] judges.
//! [`report::Report`] puts all of that into words.

mod arrange;
pub mod bits;
mod compile;
mod copy;
pub mod daily;
pub mod dice;
mod draft;
mod edit;
pub mod faults;
mod file;
pub mod generate;
mod locks;
mod parts;
pub mod plan;
pub mod repairs;
pub mod report;
pub mod rules;
mod set;
pub mod solver;
mod survey;
pub mod times;

use std::{collections::BTreeMap, mem};

use crate::{
    document::Document,
    id::Id,
    problem::Problem,
    settings::{choice, line},
    text::{FileComments, ReadError},
};
pub use compile::{Compiled, Incomplete};
pub use draft::Draft;
pub use edit::Outcome;
pub use locks::{Keys, Lock};
pub use parts::*;
pub use survey::{Spot, Survey, capitalised};

pub const VERSION: u32 = 1;

crate::choices! {
    pub enum Shape {
        /// One room after another, which can be played from the side.
        Axis = "Down an axis",
        /// On a floor plan, with side rooms and loops.
        Branching = "Branching",
    }

    /// How a tomb is played.
    pub enum View {
        Side = "Side-on",
        Walked = "Walk through",
    }
}

crate::settings! {
    pub struct Header {
        /// What players see it called.
        title: String = String::new() => line("Title"),
        /// An axis is one room after another. A branching tomb stands on a floor plan.
        shape: Shape = Shape::Axis => choice("Shape", Shape::CHOICES),
    }
}

/// Each part is kept under its own id, and no two parts share one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tomb {
    pub header: Header,
    pub rooms: BTreeMap<Id, Room>,
    pub ways: BTreeMap<Id, Way>,
    pub things: BTreeMap<Id, Thing>,
    pub switches: BTreeMap<Id, Switch>,
    pub comments: FileComments,
}

impl View {
    /// As it is typed on a command line.
    pub fn word(self) -> &'static str {
        match self {
            Self::Side => "side",
            Self::Walked => "3d",
        }
    }
}

impl std::str::FromStr for View {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let mut views = Self::ALL.iter().copied();
        views
            .find(|view| view.word().eq_ignore_ascii_case(word))
            .ok_or("give side or 3d")
    }
}

impl Tomb {
    pub fn survey(&self) -> Survey<'_> {
        Survey::of(self)
    }

    pub fn is_axis(&self) -> bool {
        self.header.shape == Shape::Axis
    }

    /// The ids of all its parts.
    pub fn ids(&self) -> impl Iterator<Item = Id> {
        let (rooms, ways) = (self.rooms.keys(), self.ways.keys());
        rooms
            .chain(ways)
            .chain(self.things.keys())
            .chain(self.switches.keys())
            .copied()
    }

    /// The room that a part is, lies in, or leads out of.
    pub fn room_of(&self, id: Id) -> Option<Id> {
        (self.rooms.get(&id).map(|room| room.id))
            .or_else(|| Some(self.ways.get(&id)?.from))
            .or_else(|| Some(self.things.get(&id)?.room))
            .or_else(|| Some(self.switches.get(&id)?.room))
    }

    pub fn rooms_with(&self, role: Role) -> impl Iterator<Item = &Room> {
        self.rooms
            .values()
            .filter(move |room| room.role() == Some(role))
    }

    /// The lofts and crypts of a room. One that can be built has at most one.
    pub fn annexes_of(&self, room: Id) -> impl Iterator<Item = &Room> {
        self.rooms
            .values()
            .filter(move |annex| annex.site.host() == Some(room))
    }

    pub fn has_loft(&self, room: Id) -> bool {
        self.rooms
            .values()
            .any(|annex| annex.site == Site::Over(room))
    }

    pub fn ways_at(&self, room: Id) -> impl Iterator<Item = &Way> {
        self.ways
            .values()
            .filter(move |way| way.beyond(room).is_some())
    }

    pub fn things_in(&self, room: Id) -> impl Iterator<Item = &Thing> {
        self.things.values().filter(move |thing| thing.room == room)
    }

    pub fn switches_in(&self, room: Id) -> impl Iterator<Item = &Switch> {
        self.switches
            .values()
            .filter(move |switch| switch.room == room)
    }

    /// The switches that open a way.
    pub fn switches_of(&self, way: &Way) -> impl Iterator<Item = &Switch> {
        way.opened_by.iter().filter_map(|id| self.switches.get(id))
    }

    pub fn ways_opened_by(&self, switch: Id) -> impl Iterator<Item = &Way> {
        self.ways
            .values()
            .filter(move |way| way.opened_by.contains(&switch))
    }

    /// Whether a guardian, a sphinx or Medjed keeps a way.
    pub fn is_kept(&self, way: &Way) -> bool {
        way.medjed || self.switches_of(way).any(|switch| switch.kind.is_keeper())
    }

    /// The first limit that it is past: the list at fault, and the cause.
    fn past_limit(&self) -> Option<(&'static str, String)> {
        let limits = [
            (
                "rooms",
                self.rooms.len(),
                plan::MAX_ROOMS,
                ", lofts and crypts included",
            ),
            // In the plan each loft and crypt adds a way.
            (
                "ways",
                self.ways.len(),
                plan::MAX_WAYS - plan::MAX_ROOMS,
                "",
            ),
            ("things", self.things.len(), plan::MAX_THINGS, ""),
            (
                "switches",
                self.switches.len() + 1,
                plan::MAX_SWITCHES,
                ", the falcon included",
            ),
        ];
        let (list, _, limit, note) = limits
            .into_iter()
            .find(|&(_, count, limit, _)| count > limit)?;
        Some((list, format!("a tomb holds at most {limit} {list}{note}")))
    }
}

/// The tombs that come with the game, the gentlest first.
pub fn shipped() -> impl Iterator<Item = Tomb> {
    let texts = [
        include_str!("../../../tombs/scribes-stair.tomb.ron"),
        include_str!("../../../tombs/serpents-mile.tomb.ron"),
        include_str!("../../../tombs/drowned-gallery.tomb.ron"),
        include_str!("../../../tombs/rope-makers-house.tomb.ron"),
        include_str!("../../../tombs/three-keepers.tomb.ron"),
        include_str!("../../../tombs/queens-wings.tomb.ron"),
    ];
    texts
        .into_iter()
        .map(|text| Tomb::read(text.as_bytes()).expect("the tests read every shipped tomb"))
}

impl Document for Tomb {
    /// The limits keep a tomb small, so a change is simply the whole of it.
    type Change = Self;

    const ENDING: &str = ".tomb.ron";

    fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        file::read(bytes)
    }

    fn write(&self) -> String {
        file::write(self)
    }

    fn has(&self, id: Id) -> bool {
        self.rooms.contains_key(&id)
            || self.ways.contains_key(&id)
            || self.things.contains_key(&id)
            || self.switches.contains_key(&id)
    }

    fn problems(&self) -> Vec<Problem<Self>> {
        report::Report::of(self, solver::Budget::STANDARD).problems()
    }

    fn swap(&mut self, change: &mut Self) {
        mem::swap(self, change);
    }

    fn already_has(&self, change: &Self) -> bool {
        self == change
    }

    fn absorb(_first: &mut Self, _later: Self) {}

    fn change_into(&self, other: Self) -> Self {
        other
    }
}
