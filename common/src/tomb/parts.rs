//! The four kinds of part that a tomb is made of.

use std::collections::BTreeSet;

use glam::IVec2;
use serde::Deserialize;

use super::plan::Carried;
use crate::{
    id::Id,
    settings::{Setting, choice, line, switch},
    text::Comments,
};

/// A square of the floor plan: `x` is east and `y` is south.
pub type Cell = IVec2;

/// The steps from a square to its neighbours: north, east, south and west.
pub const SIDES: [Cell; 4] = [Cell::NEG_Y, Cell::X, Cell::Y, Cell::NEG_X];

/// How many squares the floor plan reaches from its middle.
pub const PLAN_REACH: i32 = 999;

crate::choices! {
    pub enum Role {
        Entrance = "Entrance",
        Corridor = "Corridor",
        Well = "Well",
        Hall = "Pillared hall",
        Gallery = "High gallery",
        Antechamber = "Antechamber",
        Burial = "Burial chamber",
    }

    pub enum Mummy {
        None = "None",
        Shambler = "Shambler",
        Priest = "Priest",
        Brute = "Brute",
        Crawler = "Crawler",
        Child = "Child",
        Royal = "Royal",
    }

    pub enum Barrier {
        Auto = "To suit the mummy",
        Trench = "Trench",
        Kerb = "Kerb",
        Piers = "Close piers",
        None = "None",
    }

    pub enum Passage {
        Doorway = "Doorway",
        Stairs = "Stairs",
        Crawl = "Crawl",
        Water = "Water",
        Ladder = "Ladder",
        Rope = "Rope",
        Pit = "Hook pit",
        Sand = "Sand",
        /// Out of a loft and over the wall, with no way back.
        Drop = "Drop",
    }

    pub enum Object {
        Torch = "Torch",
        Hook = "Hook",
        Jar = "Jar",
        Block = "Block",
    }

    pub enum Trigger {
        Seal = "Seal stone",
        Weight = "Block and plate",
        Plate = "Plate",
        Brazier = "Brazier",
        Offering = "Offering table",
        SphinxJar = "Sphinx (jar)",
        SphinxTorch = "Sphinx (torch)",
        SphinxHook = "Sphinx (hook)",
        Guardian = "Guardian",
        Leaf = "Leaf",
    }
}

crate::settings! {
    /// What a room is like. None of it but the role bears on the proof.
    pub struct Interior {
        /// Shown in place of its role.
        name: String = String::new() => line("Name"),
        /// He comes in at the entrance, and the falcon lies in the burial chamber.
        role: Role = Role::Corridor => choice("Role", Role::CHOICES),
        /// No torches burn on its walls.
        dark: bool = false => switch("Dark"),
        /// A fatal pit across the floor, to be jumped.
        pit: bool = false => switch("Pit"),
        /// Who wakes as he passes.
        mummy: Mummy = Mummy::None => choice("Mummy", Mummy::CHOICES),
        /// What holds the mummy back.
        barrier: Barrier = Barrier::Auto => choice("Barrier", Barrier::CHOICES),
        /// The serpent comes out when the falcon is taken. Nothing proves that he can be outrun.
        apophis: bool = false => switch("Apophis"),
    }
}

impl Interior {
    /// What holds its mummy back, with [`Barrier::Auto`] worked out.
    pub fn pen(&self) -> Barrier {
        match (self.barrier, self.mummy) {
            (_, Mummy::None) => Barrier::None,
            (Barrier::Auto, Mummy::Priest | Mummy::Crawler) => Barrier::Kerb,
            (Barrier::Auto, Mummy::Brute) => Barrier::Piers,
            (Barrier::Auto, _) => Barrier::Trench,
            (chosen, _) => chosen,
        }
    }
}

/// Where a room is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    /// On a square of its own. Down an axis the ways alone give the order, and this is unused.
    At(Cell),
    /// A loft, up a ledge from the room it is over.
    Over(Id),
    /// A crypt, down a ledge from the well it is under.
    Under(Id),
}

impl Site {
    /// The room whose square a loft or crypt shares.
    pub fn host(self) -> Option<Id> {
        match self {
            Self::At(_) => None,
            Self::Over(host) | Self::Under(host) => Some(host),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Room {
    pub id: Id,
    pub site: Site,
    /// A loft or crypt has only the defaults.
    pub inside: Interior,
    pub comments: Comments,
}

impl Room {
    /// None for a loft or crypt.
    pub fn role(&self) -> Option<Role> {
        self.site.host().is_none().then_some(self.inside.role)
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Way {
    pub id: Id,
    /// The end nearer the entrance, where its door stands.
    pub from: Id,
    pub to: Id,
    pub kind: Passage,
    /// It closes a loop. Depths follow from the other ways, and this one must suit them.
    #[serde(default)]
    pub second: bool,
    /// Medjed's gaze bars it in place of a door.
    #[serde(default)]
    pub medjed: bool,
    /// It is open once all of these switches are done.
    #[serde(default)]
    pub opened_by: BTreeSet<Id>,
    /// Where its node was put in the wiring graph.
    #[serde(default)]
    pub node: Option<(i32, i32)>,
    #[serde(skip)]
    pub comments: Comments,
}

impl Way {
    pub const KIND: Setting = choice("Kind", Passage::CHOICES)
        .named("kind", "How he gets through, and what he can carry.");
    pub const MEDJED: Setting = switch("Medjed").named(
        "medjed",
        "His gaze bars the way until its switches shut his eyes.",
    );

    /// Where it leads from `room`, if it touches that room.
    pub fn beyond(&self, room: Id) -> Option<Id> {
        [(self.from, self.to), (self.to, self.from)]
            .into_iter()
            .find(|end| end.0 == room)
            .map(|end| end.1)
    }

    /// Whether it is the way into `to`, along which that room is laid.
    pub fn is_way_in(&self) -> bool {
        !self.second && self.kind != Passage::Drop
    }

    /// Whether something must be found or done before he can pass.
    pub fn is_locked(&self) -> bool {
        !self.opened_by.is_empty() || self.kind == Passage::Pit
    }
}

impl Passage {
    /// How many levels of 1.6 m it goes down.
    pub fn descent(self) -> i32 {
        match self {
            Self::Doorway | Self::Crawl | Self::Water | Self::Pit | Self::Drop => 0,
            Self::Stairs => 1,
            Self::Ladder | Self::Rope => 3,
            Self::Sand => -2,
        }
    }

    /// What it is called in a sentence.
    pub fn noun(self) -> String {
        if self == Self::Stairs {
            "stairway".into()
        } else {
            self.label().to_lowercase()
        }
    }

    pub fn takes_a_lock(self) -> bool {
        matches!(
            self,
            Self::Doorway | Self::Stairs | Self::Water | Self::Sand
        )
    }

    /// What it asks of him, in words.
    pub fn rule(self) -> &'static str {
        match self {
            Self::Doorway => "Level. Anything can be carried through, and a block pushed.",
            Self::Stairs => "One level down. Anything can be carried.",
            Self::Crawl => "Level. Anything can be carried.",
            Self::Water => "Level. He swims with empty hands.",
            Self::Ladder => "Three levels down. He climbs with empty hands.",
            Self::Rope => "Three levels down. Things can be carried down, never up.",
            Self::Pit => "Level. He crosses only with a hook in hand.",
            Self::Sand => "Two levels up, once its switches have let the sand in.",
            Self::Drop => "Out of a loft and over the wall, with no way back.",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Thing {
    pub id: Id,
    pub kind: Object,
    pub room: Id,
    /// The room that a block is pushed into.
    #[serde(default)]
    pub to: Option<Id>,
    #[serde(skip)]
    pub comments: Comments,
}

impl Thing {
    pub const KIND: Setting = choice("Kind", Object::CHOICES)
        .named("kind", "He carries one thing at a time. A block is pushed.");
}

impl From<Carried> for Object {
    fn from(kind: Carried) -> Self {
        match kind {
            Carried::Torch => Self::Torch,
            Carried::Hook => Self::Hook,
            Carried::Jar => Self::Jar,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Switch {
    pub id: Id,
    pub kind: Trigger,
    pub room: Id,
    /// The leaf that bears a guardian's name.
    #[serde(default)]
    pub leaf: Option<Id>,
    /// Where its node was put in the wiring graph.
    #[serde(default)]
    pub node: Option<(i32, i32)>,
    #[serde(skip)]
    pub comments: Comments,
}

impl Switch {
    pub const KIND: Setting = choice("Kind", Trigger::CHOICES)
        .named("kind", "What he must do. Once done, it stays done.");
}

impl Trigger {
    /// What must be brought to it.
    pub fn wants(self) -> Option<Object> {
        match self {
            Self::Brazier | Self::SphinxTorch => Some(Object::Torch),
            Self::Offering | Self::SphinxJar => Some(Object::Jar),
            Self::SphinxHook => Some(Object::Hook),
            Self::Plate => Some(Object::Block),
            Self::Seal | Self::Weight | Self::Guardian | Self::Leaf => None,
        }
    }

    pub fn is_sphinx(self) -> bool {
        matches!(self, Self::SphinxJar | Self::SphinxTorch | Self::SphinxHook)
    }

    /// Whether it is a creature that sits by the way it opens.
    pub fn is_keeper(self) -> bool {
        self == Self::Guardian || self.is_sphinx()
    }

    /// What it is called in a sentence.
    pub fn noun(self) -> String {
        if self.is_sphinx() {
            "sphinx".into()
        } else {
            self.label().to_lowercase()
        }
    }

    /// What it asks of him, in words.
    pub fn rule(self) -> &'static str {
        match self {
            Self::Seal => "He treads on it.",
            Self::Weight => "He pushes its own block onto it.",
            Self::Plate => "It needs a block pushed in from the room before.",
            Self::Brazier => "He lights it with a torch, and keeps the torch.",
            Self::Offering | Self::SphinxJar => "It takes a jar, and keeps it.",
            Self::SphinxTorch => "It takes a torch, and keeps it.",
            Self::SphinxHook => "It takes a hook, and keeps it.",
            Self::Guardian => "He must be named, and his name is on a leaf.",
            Self::Leaf => "It bears a guardian's name, and takes no hand.",
        }
    }
}
