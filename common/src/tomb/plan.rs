//! A tomb as a board game: rooms, ways, things and switches, with no geometry.

use serde::{Deserialize, Serialize};

use super::bits::{Bits, set_of};

/// The most rooms in a plan, lofts and crypts included.
pub const MAX_ROOMS: usize = 64;
/// The most ways in a plan.
pub const MAX_WAYS: usize = 256;
/// The most things in a plan.
pub const MAX_THINGS: usize = 16;
/// The most switches in a plan, the falcon included.
pub const MAX_SWITCHES: usize = 64;

/// What the solver, the hints and the played game agree on. Parts refer to each other by index.
///
/// The rules and the solver expect a plan that passes [`Plan::validate`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub rooms: usize,
    pub entrance: usize,
    pub ways: Vec<Way>,
    pub things: Vec<Thing>,
    pub switches: Vec<Switch>,
}

/// Joins two rooms. It is open when all its switches are done.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Way {
    pub a: usize,
    pub b: usize,
    pub kind: WayKind,
    pub switches: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum WayKind {
    Doorway,
    Stairs,
    Crawl,
    Sand,
    Water,
    Ladder,
    /// `a` is the top.
    Rope,
    /// `b` is the top.
    Ledge,
    /// `a` is the top.
    Drop,
    Pit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thing {
    #[serde(flatten)]
    pub kind: ThingKind,
    pub room: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum ThingKind {
    Torch,
    Hook,
    Jar,
    /// Slides between its own room and `to`.
    Block {
        to: usize,
    },
}

/// A kind of thing that he can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Carried {
    Torch,
    Hook,
    Jar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Switch {
    #[serde(flatten)]
    pub kind: SwitchKind,
    pub room: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum SwitchKind {
    Falcon,
    Seal,
    Leaf,
    /// A plate with its own block.
    Weight,
    /// A plate for a block from the next room.
    Plate,
    Brazier,
    Offering,
    Sphinx {
        wants: Carried,
    },
    Guardian {
        leaf: usize,
    },
}

/// Why a plan is malformed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlanError {
    #[error("{cause}")]
    Syntax { column: usize, cause: String },
    #[error("the plan has {count} {parts}, and the limit is {limit}")]
    TooMany {
        parts: &'static str,
        count: usize,
        limit: usize,
    },
    #[error("{owner} names {part} {index}, but the plan has only {count}, numbered from 0")]
    Missing {
        owner: String,
        part: &'static str,
        index: usize,
        count: usize,
    },
    #[error("{owner} leads from room {room} to itself")]
    LeadsNowhere { owner: String, room: usize },
    #[error("the plan has {0} falcons, and needs exactly one")]
    Falcons(usize),
    #[error("way {0} lists the falcon, which opens nothing")]
    FalconOpens(usize),
}

impl Plan {
    /// Reads and validates one line of JSON.
    pub fn from_json(line: &str) -> Result<Self, PlanError> {
        if !line.trim_start().starts_with('{') {
            return Err(PlanError::Syntax {
                column: 1,
                cause: "a plan is one JSON object on one line, as `falcon plan` prints it".into(),
            });
        }
        let plan: Self = serde_json::from_str(line).map_err(|error| {
            let place = format!(" at line {} column {}", error.line(), error.column());
            let cause = error.to_string().replace(&place, "");
            PlanError::Syntax {
                column: error.column(),
                cause,
            }
        })?;
        plan.validate()?;
        Ok(plan)
    }

    /// The plan as one line of JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a plan is plain data")
    }

    /// Checks the limits, that every index names something, and that there is one falcon.
    pub fn validate(&self) -> Result<(), PlanError> {
        for (parts, count, limit) in [
            ("rooms", self.rooms, MAX_ROOMS),
            ("ways", self.ways.len(), MAX_WAYS),
            ("things", self.things.len(), MAX_THINGS),
            ("switches", self.switches.len(), MAX_SWITCHES),
        ] {
            if count > limit {
                return Err(PlanError::TooMany {
                    parts,
                    count,
                    limit,
                });
            }
        }
        self.check_rooms(|| "the entrance".into(), self.entrance, None)?;
        for (index, way) in self.ways.iter().enumerate() {
            let owner = || format!("way {index}");
            self.check_rooms(owner, way.a, Some(way.b))?;
            for &switch in &way.switches {
                check_index(owner, "switch", switch, self.switches.len())?;
                if self.switches[switch].kind == SwitchKind::Falcon {
                    return Err(PlanError::FalconOpens(index));
                }
            }
        }
        for (index, thing) in self.things.iter().enumerate() {
            self.check_rooms(|| format!("thing {index}"), thing.room, thing.pushed_to())?;
        }
        for (index, switch) in self.switches.iter().enumerate() {
            let owner = || format!("switch {index}");
            self.check_rooms(owner, switch.room, None)?;
            if let SwitchKind::Guardian { leaf } = switch.kind {
                check_index(owner, "switch", leaf, self.switches.len())?;
            }
        }
        match self
            .switches
            .iter()
            .filter(|s| s.kind == SwitchKind::Falcon)
            .count()
        {
            1 => Ok(()),
            count => Err(PlanError::Falcons(count)),
        }
    }

    fn check_rooms(
        &self,
        owner: impl Fn() -> String,
        room: usize,
        to: Option<usize>,
    ) -> Result<(), PlanError> {
        check_index(&owner, "room", room, self.rooms)?;
        match to {
            Some(to) if to == room => Err(PlanError::LeadsNowhere {
                owner: owner(),
                room,
            }),
            Some(to) => check_index(&owner, "room", to, self.rooms),
            None => Ok(()),
        }
    }

    /// The index of the falcon among the switches.
    pub fn falcon(&self) -> usize {
        let falcon = self
            .switches
            .iter()
            .position(|s| s.kind == SwitchKind::Falcon);
        falcon.expect("a valid plan has a falcon")
    }
}

fn check_index(
    owner: impl Fn() -> String,
    part: &'static str,
    index: usize,
    count: usize,
) -> Result<(), PlanError> {
    if index < count {
        Ok(())
    } else {
        Err(PlanError::Missing {
            owner: owner(),
            part,
            index,
            count,
        })
    }
}

impl Way {
    /// The switches that must be done for it to be open.
    pub fn needs(&self) -> Bits {
        set_of(self.switches.iter().copied())
    }

    /// Where it leads from `room`, if it touches that room.
    pub fn beyond(&self, room: usize) -> Option<usize> {
        [(self.a, self.b), (self.b, self.a)]
            .into_iter()
            .find(|end| end.0 == room)
            .map(|end| end.1)
    }

    /// Whether, when open, he can take it from `room` with this in his hand.
    pub fn allows(&self, room: usize, hand: Option<Carried>) -> bool {
        match self.kind {
            WayKind::Doorway | WayKind::Stairs | WayKind::Crawl | WayKind::Sand => true,
            WayKind::Water | WayKind::Ladder => hand.is_none(),
            WayKind::Rope => room == self.a || hand.is_none(),
            WayKind::Ledge => room == self.b || hand.is_none(),
            WayKind::Drop => room == self.a,
            WayKind::Pit => hand == Some(Carried::Hook),
        }
    }

    /// Whether `thing` is a block that slides through this way.
    pub fn is_lane_of(&self, thing: &Thing) -> bool {
        self.kind == WayKind::Doorway
            && thing
                .pushed_to()
                .is_some_and(|to| self.beyond(thing.room) == Some(to))
    }
}

impl Thing {
    /// What he holds when he holds it; nothing for a block.
    pub fn carried(&self) -> Option<Carried> {
        match self.kind {
            ThingKind::Torch => Some(Carried::Torch),
            ThingKind::Hook => Some(Carried::Hook),
            ThingKind::Jar => Some(Carried::Jar),
            ThingKind::Block { .. } => None,
        }
    }

    /// The room that a block is pushed into.
    pub fn pushed_to(&self) -> Option<usize> {
        match self.kind {
            ThingKind::Block { to } => Some(to),
            _ => None,
        }
    }
}

impl Carried {
    pub const ALL: [Self; 3] = [Self::Torch, Self::Hook, Self::Jar];
}

impl SwitchKind {
    /// What he must hold to do it.
    pub fn wants(self) -> Option<Carried> {
        match self {
            Self::Brazier => Some(Carried::Torch),
            Self::Offering => Some(Carried::Jar),
            Self::Sphinx { wants } => Some(wants),
            _ => None,
        }
    }

    /// Whether it keeps what it wants.
    pub fn uses_up(self) -> bool {
        matches!(self, Self::Offering | Self::Sphinx { .. })
    }
}
