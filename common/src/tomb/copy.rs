//! Copying and pasting. What is copied is itself a tomb, so the clipboard holds ordinary text.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Cell, Header, Outcome, Passage, Role, Room, SIDES, Site, Switch, Thing, Tomb, Way,
    draft::Draft, edit::refuse,
};
use crate::id::Id;

impl Tomb {
    /// The parts in `ids`, with what lies in those rooms, the ways between them, and their way in.
    pub fn copy(&self, ids: &BTreeSet<Id>) -> Self {
        let mut copied = Self {
            header: Header {
                title: String::new(),
                ..self.header
            },
            comments: Default::default(),
            ..self.clone()
        };
        let Self {
            rooms,
            ways,
            things,
            switches,
            ..
        } = &mut copied;
        rooms.retain(|id, room| ids.contains(&room.site.host().unwrap_or(*id)));
        ways.retain(|_, way| {
            rooms.contains_key(&way.to) && (way.is_way_in() || rooms.contains_key(&way.from))
        });
        things.retain(|id, thing| ids.contains(id) || rooms.contains_key(&thing.room));
        switches.retain(|id, switch| ids.contains(id) || rooms.contains_key(&switch.room));
        copied
    }

    /// Adds copies with fresh ids, tied to each other. Rooms go on a free side of `room`, turned to
    /// fit; loose things and switches go in it. A copied lock keeps a key that was not copied.
    pub fn paste(&self, verb: &str, copied: &Self, room: Id) -> Outcome {
        let (survey, source) = (self.survey(), copied.survey());
        let Some(spot) = survey.spot(room) else {
            return refuse("Choose a room to paste into or beside.");
        };
        let mut draft = Draft::of(self);
        let new_ids = draft.absorb(copied, room);
        let label = format!("{verb} {}", crate::number::counted(new_ids.len(), "part"));
        let mut copies = source.main_rooms().map(|copy| new_ids[&copy.id]);
        let Some(first) = copies.next() else {
            return draft.into_edit(label);
        };
        let last = copies.last().unwrap_or(first);

        let host = survey.host(room);
        let way_in = draft
            .ways
            .values()
            .find(|way| way.to == first && way.is_way_in())
            .map(|way| way.id);
        if self.is_axis() {
            draft.remove(&way_in.into_iter().collect());
            draft.splice(host, first, last);
            return draft.into_edit(label);
        }
        let cells: Vec<(Id, Cell)> = source
            .main_rooms()
            .filter_map(|copy| Some((new_ids[&copy.id], source.spot(copy.id)?.cell)))
            .collect();
        let turns = [Cell::X, Cell::Y, Cell::NEG_X, Cell::NEG_Y];
        let placings = turns
            .into_iter()
            .flat_map(|turn| SIDES.map(|side| (turn, side)))
            .filter(|(_, side)| self.free_sides(host).contains(side));
        let placed = |(turn, side): (Cell, Cell)| -> Vec<(Id, Cell)> {
            cells
                .iter()
                .map(|&(id, cell)| (id, spot.cell + side + turn.rotate(cell - cells[0].1)))
                .collect()
        };
        let Some(placed) = placings.map(placed).find(|placed| {
            placed
                .iter()
                .all(|&(_, cell)| survey.room_at(cell).is_none())
        }) else {
            return refuse(format!(
                "There is no space for the copy beside {}.",
                survey.name(host)
            ));
        };
        placed
            .into_iter()
            .for_each(|(id, cell)| draft.room(id).site = Site::At(cell));
        let way_in = way_in.unwrap_or_else(|| draft.add_way(host, first, Passage::Doorway));
        draft.way(way_in).from = host;
        draft.into_edit(label)
    }
}

impl Draft {
    /// Adds every part of `copied` under a fresh id, and returns the new id of each. Whatever lay in
    /// or led from a room that was not copied now does so at `room`.
    fn absorb(&mut self, copied: &Tomb, room: Id) -> BTreeMap<Id, Id> {
        let new_ids: BTreeMap<Id, Id> = copied.ids().map(|old| (old, self.fresh_id())).collect();
        let new_room = |old| {
            new_ids
                .get(&old)
                .copied()
                .filter(|_| copied.rooms.contains_key(&old))
        };
        let kept: BTreeSet<Id> = self.switches.keys().copied().collect();
        let new_switch = |old| {
            new_ids
                .get(&old)
                .copied()
                .or_else(|| kept.contains(&old).then_some(old))
        };
        for old in copied.survey().rooms {
            let site = match old.site {
                Site::At(_) => Site::At(Cell::ZERO),
                Site::Over(host) => Site::Over(new_ids[&host]),
                Site::Under(host) => Site::Under(new_ids[&host]),
            };
            let mut copy = Room {
                id: new_ids[&old.id],
                site,
                ..old.clone()
            };
            if matches!(copy.inside.role, Role::Entrance | Role::Burial)
                && self.rooms_with(copy.inside.role).next().is_some()
            {
                (copy.inside.role, copy.inside.apophis) = (Role::Antechamber, false);
            }
            self.rooms.insert(copy.id, copy);
        }
        for old in copied.ways.values() {
            let Some(to) = new_room(old.to) else { continue };
            let (id, from) = (new_ids[&old.id], new_room(old.from).unwrap_or(room));
            let opened_by = old
                .opened_by
                .iter()
                .copied()
                .filter_map(new_switch)
                .collect();
            self.ways.insert(
                id,
                Way {
                    id,
                    from,
                    to,
                    opened_by,
                    node: None,
                    ..old.clone()
                },
            );
        }
        for old in copied.things.values() {
            let (id, room, to) = (
                new_ids[&old.id],
                new_room(old.room).unwrap_or(room),
                old.to.and_then(new_room),
            );
            self.things.insert(
                id,
                Thing {
                    id,
                    room,
                    to,
                    ..old.clone()
                },
            );
            if to.is_none() {
                self.aim(id);
            }
        }
        for old in copied.switches.values() {
            let (id, room, leaf) = (
                new_ids[&old.id],
                new_room(old.room).unwrap_or(room),
                old.leaf.and_then(new_switch),
            );
            self.switches.insert(
                id,
                Switch {
                    id,
                    room,
                    leaf,
                    node: None,
                    ..old.clone()
                },
            );
        }
        new_ids
    }
}
