//! A tomb being changed. Editors, generators and repairs all build with these moves.

use std::{
    collections::BTreeSet,
    ops::{Deref, DerefMut},
};

use super::{Cell, Interior, Object, Passage, Role, Room, Site, Switch, Thing, Tomb, Trigger, Way};
use crate::{document::Document, id::Id};

#[derive(Clone)]
pub struct Draft {
    pub tomb: Tomb,
    /// What new ids are derived from. With none they are random.
    source: Option<u64>,
}

impl Deref for Draft {
    type Target = Tomb;

    fn deref(&self) -> &Tomb {
        &self.tomb
    }
}

impl DerefMut for Draft {
    fn deref_mut(&mut self) -> &mut Tomb {
        &mut self.tomb
    }
}

impl Draft {
    /// A person's draft, whose new parts get random ids.
    pub fn of(tomb: &Tomb) -> Self {
        Self {
            tomb: tomb.clone(),
            source: None,
        }
    }

    /// A program's draft: the same moves from the same source give the same ids.
    pub fn derived(tomb: &Tomb, source: u64) -> Self {
        Self {
            tomb: tomb.clone(),
            source: Some(source),
        }
    }

    pub fn fresh_id(&mut self) -> Id {
        loop {
            let id = self.source.as_mut().map_or_else(Id::random, |source| {
                *source = source.wrapping_add(1);
                Id::derived(&source.to_string())
            });
            if !self.has(id) {
                return id;
            }
        }
    }

    pub fn add_room(&mut self, site: Site, role: Role) -> Id {
        let id = self.fresh_id();
        self.rooms.insert(
            id,
            Room {
                id,
                site,
                inside: Interior {
                    role,
                    ..Interior::default()
                },
                comments: Vec::new(),
            },
        );
        id
    }

    /// Adds a room entered from `from` by a doorway, or by stairs from the entrance.
    pub fn add_room_after(&mut self, from: Id, cell: Cell, role: Role) -> Id {
        let room = self.add_room(Site::At(cell), role);
        let is_entry = self.rooms[&from].role() == Some(Role::Entrance);
        self.add_way(
            from,
            room,
            if is_entry {
                Passage::Stairs
            } else {
                Passage::Doorway
            },
        );
        room
    }

    /// The loft or crypt at `site`, which is added if it is not there.
    pub fn annex(&mut self, site: Site) -> Id {
        let existing = self
            .rooms
            .values()
            .find(|room| room.site == site)
            .map(|room| room.id);
        existing.unwrap_or_else(|| self.add_room(site, Interior::default().role))
    }

    pub fn add_way(&mut self, from: Id, to: Id, kind: Passage) -> Id {
        let id = self.fresh_id();
        let (opened_by, node, comments) = Default::default();
        self.ways.insert(
            id,
            Way {
                id,
                from,
                to,
                kind,
                second: false,
                medjed: false,
                opened_by,
                node,
                comments,
            },
        );
        id
    }

    /// Adds a way that closes a loop, of the kind that suits the depths of its rooms.
    pub fn add_second_way(&mut self, from: Id, to: Id) -> Id {
        let survey = self.survey();
        let depth = |room| survey.spot(room).map(|spot| spot.depth);
        let kind = if depth(from) == depth(to) {
            Passage::Doorway
        } else {
            Passage::Stairs
        };
        let way = self.add_way(from, to, kind);
        self.way(way).second = true;
        way
    }

    pub fn add_thing(&mut self, kind: Object, room: Id) -> Id {
        let id = self.fresh_id();
        self.things.insert(
            id,
            Thing {
                id,
                kind,
                room,
                to: None,
                comments: Vec::new(),
            },
        );
        self.aim(id);
        id
    }

    /// Points a block down a doorway on from its room, towards a plate if there is one.
    pub fn aim(&mut self, id: Id) {
        let Thing { kind, room, .. } = self.things[&id];
        let has_plate = |room| {
            self.switches_in(room)
                .any(|switch| switch.kind == Trigger::Plate)
        };
        let survey = self.survey();
        let lane = survey
            .ways_on(room)
            .max_by_key(|way| (has_plate(way.to), way.kind == Passage::Doorway));
        self.thing(id).to = lane.filter(|_| kind == Object::Block).map(|way| way.to);
    }

    pub fn add_switch(&mut self, kind: Trigger, room: Id) -> Id {
        let id = self.fresh_id();
        self.switches.insert(
            id,
            Switch {
                id,
                kind,
                room,
                leaf: None,
                node: None,
                comments: Vec::new(),
            },
        );
        id
    }

    /// Adds a switch that opens `way`.
    pub fn add_opener(&mut self, way: Id, kind: Trigger, room: Id) -> Id {
        let switch = self.add_switch(kind, room);
        self.way(way).opened_by.insert(switch);
        switch
    }

    pub fn room(&mut self, id: Id) -> &mut Room {
        self.rooms.get_mut(&id).expect("the room is in the draft")
    }

    pub fn way(&mut self, id: Id) -> &mut Way {
        self.ways.get_mut(&id).expect("the way is in the draft")
    }

    pub fn thing(&mut self, id: Id) -> &mut Thing {
        self.things.get_mut(&id).expect("the thing is in the draft")
    }

    pub fn switch(&mut self, id: Id) -> &mut Switch {
        self.switches
            .get_mut(&id)
            .expect("the switch is in the draft")
    }

    /// Moves a thing or a switch.
    pub fn carry(&mut self, id: Id, room: Id) {
        if let Some(switch) = self.switches.get_mut(&id) {
            switch.room = room;
        } else if self.things.get(&id).is_some_and(|thing| thing.room != room) {
            self.thing(id).room = room;
            self.aim(id);
        }
    }

    /// Removes parts, with whatever lies in them or leads to them.
    pub fn remove(&mut self, ids: &BTreeSet<Id>) {
        let Tomb {
            rooms,
            ways,
            things,
            switches,
            ..
        } = &mut self.tomb;
        let mut gone = ids.clone();
        gone.extend(
            rooms
                .values()
                .filter(|room| room.site.host().is_some_and(|host| ids.contains(&host)))
                .map(|room| room.id),
        );
        let stays = |ids: &[Id]| !ids.iter().any(|id| gone.contains(id));
        rooms.retain(|&id, _| stays(&[id]));
        ways.retain(|&id, way| stays(&[id, way.from, way.to]));
        things.retain(|&id, thing| stays(&[id, thing.room]) && stays(thing.to.as_slice()));
        let lost: Vec<Id> = switches
            .extract_if(.., |&id, switch| !stays(&[id, switch.room]))
            .map(|(id, _)| id)
            .collect();
        for id in lost {
            self.unwire(id);
        }
    }

    /// Takes a switch off everything that it opens or names.
    pub fn unwire(&mut self, switch: Id) {
        for target in self.ids().collect::<Vec<_>>() {
            self.untie(switch, target);
        }
    }

    /// Takes a switch off one way or guardian. Medjed goes with the last switch that shut his eyes.
    pub fn untie(&mut self, switch: Id, target: Id) {
        if let Some(way) = self.ways.get_mut(&target) {
            way.medjed &= !(way.opened_by.remove(&switch) && way.opened_by.is_empty());
        } else if let Some(guardian) = self.switches.get_mut(&target) {
            guardian.leaf.take_if(|leaf| *leaf == switch);
        }
    }

    /// Sees that each room joined to the entrance has exactly one way in, by turning ways round and
    /// marking them second or not. Ways that already do stay as they are.
    pub fn settle_ways(&mut self) {
        let mut reached: BTreeSet<Id> = self
            .rooms_with(Role::Entrance)
            .map(|room| room.id)
            .take(1)
            .collect();
        let is_main = |room| {
            self.rooms
                .get(&room)
                .is_some_and(|room| room.role().is_some())
        };
        let mut rest: Vec<Way> = self
            .ways
            .values()
            .filter(|way| way.kind != Passage::Drop && is_main(way.from) && is_main(way.to))
            .cloned()
            .collect();
        loop {
            let leaving = (0..rest.len()).filter(|&index| {
                reached.contains(&rest[index].from) != reached.contains(&rest[index].to)
            });
            let Some(index) = leaving.min_by_key(|&index| {
                (
                    rest[index].second || reached.contains(&rest[index].to),
                    rest[index].second,
                )
            }) else {
                break;
            };
            let way = self.way(rest.remove(index).id);
            if reached.contains(&way.to) {
                std::mem::swap(&mut way.from, &mut way.to);
            }
            way.second = false;
            reached.insert(way.to);
        }
        for way in rest.into_iter().filter(|way| reached.contains(&way.from)) {
            self.way(way.id).second = true;
        }
    }
}
