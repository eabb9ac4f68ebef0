//! From a tomb to its plan.

use std::fmt::Write;

use super::{
    Object, Passage, Role, Site, Survey, Switch, Tomb, Trigger,
    plan::{self, Carried, Plan, SwitchKind, ThingKind, WayKind},
};
use crate::{id::Id, text::Fields};

/// A plan, and the part of the tomb behind each of its indices.
///
/// The order follows the rooms and not the ids, so two tombs built alike have the same plan.
#[derive(Clone, Debug, PartialEq)]
pub struct Compiled {
    pub plan: Plan,
    pub rooms: Vec<Id>,
    /// A ledge has the id of its loft or crypt.
    pub ways: Vec<Id>,
    pub things: Vec<Id>,
    /// The falcon comes first, and has the id of the burial chamber.
    pub switches: Vec<Id>,
}

/// A tomb with no start or no goal has no plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the tomb has no {}", .0.label().to_lowercase())]
pub struct Incomplete(pub Role);

impl Survey<'_> {
    /// The plan. Parts that name a missing room are left out of it, and are faults.
    pub fn compile(&self) -> Result<Compiled, Incomplete> {
        let tomb = self.tomb;
        let index = |room| Some(self.spot(room)?.index);
        let first = |role| {
            self.rooms
                .iter()
                .position(|room| room.role() == Some(role))
                .ok_or(Incomplete(role))
        };
        let (entrance, burial) = (first(Role::Entrance)?, first(Role::Burial)?);

        let mut placed: Vec<_> = tomb
            .switches
            .values()
            .filter_map(|switch| Some((index(switch.room)?, switch)))
            .collect();
        placed.sort_by_key(|&(room, switch)| (room, switch.kind));
        let switch_ids: Vec<Id> = [self.rooms[burial].id]
            .into_iter()
            .chain(placed.iter().map(|(_, switch)| switch.id))
            .collect();
        let number = |id: Id| Some(placed.iter().position(|(_, switch)| switch.id == id)? + 1);
        let others = placed.iter().map(|&(room, switch)| plan::Switch {
            room,
            kind: switch_kind(switch, number),
        });
        let switches = [plan::Switch {
            room: burial,
            kind: SwitchKind::Falcon,
        }]
        .into_iter()
        .chain(others)
        .collect();

        let passages = tomb
            .ways
            .values()
            .filter(|way| way.from != way.to)
            .filter_map(|way| {
                let mut switches: Vec<usize> =
                    way.opened_by.iter().copied().filter_map(number).collect();
                switches.sort_unstable();
                Some((
                    way.id,
                    plan::Way {
                        a: index(way.from)?,
                        b: index(way.to)?,
                        kind: way_kind(way.kind),
                        switches,
                    },
                ))
            });
        let ledges = self.rooms.iter().filter_map(|room| {
            let (foot, top) = match room.site {
                Site::At(_) => return None,
                Site::Over(host) => (host, room.id),
                Site::Under(host) => (room.id, host),
            };
            Some((
                room.id,
                plan::Way {
                    a: index(foot)?,
                    b: index(top)?,
                    kind: WayKind::Ledge,
                    switches: Vec::new(),
                },
            ))
        });
        let mut ways: Vec<_> = passages.chain(ledges).collect();
        ways.sort_by_key(|(_, way)| (way.b, way.a));

        let mut things: Vec<_> = tomb.things.values().collect();
        things.sort_by_key(|thing| (index(thing.room), thing.kind));
        let things = things.into_iter().filter_map(|thing| {
            let kind = match thing.kind {
                Object::Torch => ThingKind::Torch,
                Object::Hook => ThingKind::Hook,
                Object::Jar => ThingKind::Jar,
                Object::Block => ThingKind::Block {
                    to: index(thing.to.filter(|&to| to != thing.room)?)?,
                },
            };
            Some((
                thing.id,
                plan::Thing {
                    room: index(thing.room)?,
                    kind,
                },
            ))
        });

        let (way_ids, ways) = ways.into_iter().unzip();
        let (thing_ids, things) = things.unzip();
        Ok(Compiled {
            plan: Plan {
                rooms: self.rooms.len(),
                entrance,
                ways,
                things,
                switches,
            },
            rooms: self.rooms.iter().map(|room| room.id).collect(),
            ways: way_ids,
            things: thing_ids,
            switches: switch_ids,
        })
    }
}

impl Tomb {
    /// A number that two tombs share only if they play alike. Ids, names and comments do not count.
    pub fn fingerprint(&self) -> Result<u64, Incomplete> {
        let survey = self.survey();
        let compiled = survey.compile()?;
        let mut text = format!("{} {}", self.header.shape.label(), compiled.plan.to_json());
        for room in survey.main_rooms() {
            let inside = super::Interior {
                name: String::new(),
                ..room.inside.clone()
            };
            let cell = survey
                .spot(room.id)
                .map(|spot| spot.cell)
                .unwrap_or_default();
            _ = write!(
                text,
                "{} {} {}",
                cell.x,
                cell.y,
                Fields::default().with_settings(&inside)
            );
        }
        for way in compiled.ways.iter().filter_map(|id| self.ways.get(id)) {
            _ = write!(text, "{} {}", way.second, way.medjed);
        }
        Ok(xxhash_rust::xxh3::xxh3_64(text.as_bytes()))
    }
}

fn switch_kind(switch: &Switch, number: impl Fn(Id) -> Option<usize>) -> SwitchKind {
    match switch.kind {
        Trigger::Seal => SwitchKind::Seal,
        Trigger::Weight => SwitchKind::Weight,
        Trigger::Plate => SwitchKind::Plate,
        Trigger::Brazier => SwitchKind::Brazier,
        Trigger::Offering => SwitchKind::Offering,
        Trigger::SphinxJar => SwitchKind::Sphinx {
            wants: Carried::Jar,
        },
        Trigger::SphinxTorch => SwitchKind::Sphinx {
            wants: Carried::Torch,
        },
        Trigger::SphinxHook => SwitchKind::Sphinx {
            wants: Carried::Hook,
        },
        Trigger::Leaf => SwitchKind::Leaf,
        Trigger::Guardian => {
            // With no leaf he waits on himself, so that only a guess gets past him.
            let leaf = switch.leaf.and_then(&number).or_else(|| number(switch.id));
            SwitchKind::Guardian {
                leaf: leaf.expect("he is among the switches"),
            }
        }
    }
}

fn way_kind(passage: Passage) -> WayKind {
    match passage {
        Passage::Doorway => WayKind::Doorway,
        Passage::Stairs => WayKind::Stairs,
        Passage::Crawl => WayKind::Crawl,
        Passage::Water => WayKind::Water,
        Passage::Ladder => WayKind::Ladder,
        Passage::Rope => WayKind::Rope,
        Passage::Pit => WayKind::Pit,
        Passage::Sand => WayKind::Sand,
        Passage::Drop => WayKind::Drop,
    }
}
