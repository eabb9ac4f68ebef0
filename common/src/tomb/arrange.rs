//! Moving rooms about, and keeping their ways attached.

use std::collections::BTreeSet;

use super::{Cell, Passage, Role, SIDES, Site, Way, draft::Draft, edit::refuse};
use crate::{document::Refusal, id::Id};

impl Draft {
    /// Moves rooms across the floor plan together. The first is the one by which they are entered.
    pub fn shift(
        &mut self,
        rooms: &[Id],
        destination: impl Fn(Cell) -> Cell,
    ) -> Result<(), Refusal> {
        let before = self.tomb.clone();
        let survey = before.survey();
        for (&room, spot) in rooms
            .iter()
            .filter_map(|room| Some((room, survey.spot(*room)?)))
        {
            let cell = destination(spot.cell);
            if let Some(other) = survey
                .room_at(cell)
                .filter(|other| !rooms.contains(&other.id))
            {
                return refuse(format!("{} is in the way.", survey.title(other.id)));
            }
            self.room(room).site = Site::At(cell);
        }
        let survey = self.survey();
        let is_stretched = |way: &Way| {
            rooms.contains(&way.from) != rooms.contains(&way.to)
                && !survey
                    .heading(way)
                    .is_some_and(|step| SIDES.contains(&step))
        };
        let lost: BTreeSet<Id> = self
            .ways
            .values()
            .filter(|way| way.second && is_stretched(way))
            .map(|way| way.id)
            .collect();
        let way_in = survey
            .way_in(rooms[0])
            .filter(|way| is_stretched(way))
            .map(|way| way.id);
        self.remove(&lost);
        if let Some(way) = way_in {
            self.rehang(way);
        }
        Ok(())
    }

    /// Has a way in leave from whichever neighbour of its room gives the fewest faults.
    fn rehang(&mut self, way: Id) {
        let survey = self.survey();
        let room = self.ways[&way].to;
        let (cell, branch) = (
            survey.spot(room).map_or(Cell::ZERO, |spot| spot.cell),
            survey.branch(room),
        );
        let neighbours = SIDES
            .iter()
            .filter_map(|&side| survey.room_at(cell.saturating_add(side)));
        let drafts = neighbours
            .filter(|neighbour| !branch.contains(&neighbour.id))
            .map(|neighbour| {
                let mut draft = self.clone();
                let twins = self
                    .ways_at(room)
                    .filter(|other| other.beyond(room) == Some(neighbour.id));
                draft.remove(&twins.map(|twin| twin.id).collect());
                draft.move_door(way, neighbour.id);
                draft
            });
        if let Some(best) = drafts.min_by_key(|draft| draft.survey().faults().len()) {
            *self = best;
        }
    }

    /// Has a way leave from another room. Its keepers go with it.
    fn move_door(&mut self, way: Id, room: Id) {
        let keepers: Vec<Id> = self
            .switches_of(&self.ways[&way])
            .filter(|switch| switch.kind.is_keeper())
            .map(|keeper| keeper.id)
            .collect();
        keepers
            .into_iter()
            .for_each(|keeper| self.carry(keeper, room));
        self.way(way).from = room;
    }

    /// Puts the run of rooms from `first` to `last` into an axis, after `room`. What led on from
    /// `room`, lock and all, now leads to `first`.
    pub fn splice(&mut self, room: Id, first: Id, last: Id) {
        let Some(next) = self.survey().ways_on(room).last().map(|way| way.to) else {
            self.add_way(room, first, Passage::Doorway);
            return;
        };
        self.redirect(next, first);
        self.add_way(last, next, Passage::Doorway);
    }

    /// Takes a room out of an axis: what led into it now leads to the room after it.
    pub fn bypass(&mut self, room: Id) {
        let onward = self.survey().ways_on(room).last().map(|way| way.to);
        if let Some(next) = onward {
            self.ways.retain(|_, way| way.to != next);
            self.redirect(room, next);
        }
    }

    /// Moves a room to another place in an axis, counted from the entrance at 0.
    pub fn reorder(&mut self, room: Id, place: i32) -> Result<(), Refusal> {
        if matches!(
            self.rooms[&room].role(),
            Some(Role::Entrance | Role::Burial)
        ) {
            return refuse("The entrance comes first and the burial chamber last.");
        }
        let survey = self.survey();
        let others: Vec<Id> = survey
            .main_rooms()
            .filter(|other| other.id != room && other.inside.role != Role::Burial)
            .map(|other| other.id)
            .collect();
        let after = others
            .get(usize::try_from(place - 1).unwrap_or(0))
            .or(others.last())
            .copied();
        let Some(after) =
            after.filter(|&after| survey.way_in(room).is_none_or(|way| way.from != after))
        else {
            return Ok(());
        };
        // The way on from a room belongs with it, as its lock's works do.
        let onward = survey.ways_on(room).last().cloned();
        self.bypass(room);
        self.splice(after, room, room);
        let added = self
            .survey()
            .ways_on(room)
            .last()
            .map(|way| (way.id, way.to));
        if let (Some(onward), Some((added, to))) = (onward, added) {
            self.ways.remove(&added);
            self.ways.insert(onward.id, Way { to, ..onward });
        }
        Ok(())
    }

    /// Sends the ways and blocks that went into one room into another.
    fn redirect(&mut self, old: Id, new: Id) {
        self.ways
            .values_mut()
            .filter(|way| way.to == old)
            .for_each(|way| way.to = new);
        self.things
            .values_mut()
            .filter(|thing| thing.to == Some(old))
            .for_each(|block| block.to = Some(new));
    }
}
