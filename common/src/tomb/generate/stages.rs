//! The stages that shape a tomb. Its locks are in [`super::keys`].

use super::{Builder, Difficulty, Discard, tables::Rationed};
use crate::{
    id::Id,
    tomb::{Cell, Mummy, Passage, Role, SIDES, Site, Survey, Trigger},
};

impl Builder<'_> {
    /// The rooms from the entrance to the burial chamber, joined by plain ways.
    pub(super) fn lay_trunk(&mut self) -> Result<(), Discard> {
        let length = self.dice.within(self.table.trunk.clone());
        let mut last = self.draft.add_room(Site::At(Cell::ZERO), Role::Entrance);
        let (mut cell, mut heading, mut went_straight) = (Cell::ZERO, Cell::X, false);
        for number in 1..length {
            if !self.draft.is_axis() {
                let survey = self.draft.survey();
                let turns = [
                    (heading, if went_straight { 1 } else { 3 }),
                    (heading.perp(), 2),
                    (-heading.perp(), 2),
                ];
                let free: Vec<_> = turns
                    .into_iter()
                    .filter(|&(step, _)| survey.room_at(cell + step).is_none())
                    .collect();
                let step = if number == 1 {
                    heading
                } else {
                    self.dice.weighted(&free).ok_or(Discard::Misshapen)?
                };
                (cell, went_straight, heading) = (cell + step, step == heading, step);
            }
            let role = match length - number {
                1 => Role::Burial,
                2 => Role::Antechamber,
                _ => self.roll_role(number > 1),
            };
            last = self.draft.add_room_after(last, cell, role);
        }
        Ok(())
    }

    fn roll_role(&mut self, may_be_well: bool) -> Role {
        let roles = self
            .table
            .roles
            .into_iter()
            .filter(|role| may_be_well || role.0 != Role::Well);
        let options = within_ration(roles, |role| self.draft.rooms_with(role).count());
        self.dice.weighted(&options).unwrap_or(Role::Corridor)
    }

    /// Adds a room beside one of `hosts`, if the tomb is due one and there is a square for it.
    pub(super) fn add_side_room(&mut self, hosts: &[Id]) -> Option<Id> {
        let left = self.side_rooms.checked_sub(1)?;
        let survey = self.draft.survey();
        let mut squares = Vec::new();
        for &host in hosts {
            let (inside, spot) = (&self.draft.rooms[&host].inside, survey.spot(host)?);
            if matches!(inside.role, Role::Entrance | Role::Burial)
                || (inside.dark && survey.ways_on(host).next().is_none())
            {
                continue;
            }
            for cell in SIDES
                .map(|side| spot.cell + side)
                .into_iter()
                .filter(|&cell| survey.room_at(cell).is_none())
            {
                // A square with more neighbours keeps the plan compact, and gives loops a chance.
                let neighbours = SIDES
                    .iter()
                    .filter(|&&side| survey.room_at(cell + side).is_some())
                    .count();
                squares.push(((host, cell), neighbours * neighbours));
            }
        }
        let (host, cell) = self.dice.weighted(&squares)?;
        let role = self.roll_role(true);
        self.side_rooms = left;
        Some(self.draft.add_room_after(host, cell, role))
    }

    /// Adds the side rooms that no key took.
    pub(super) fn add_dead_ends(&mut self) -> Result<(), Discard> {
        for _ in 0..4 * self.side_rooms {
            let hosts: Vec<Id> = self
                .draft
                .survey()
                .main_rooms()
                .map(|room| room.id)
                .collect();
            self.try_change(|builder| builder.add_side_room(&hosts).map(drop))?;
        }
        if self.side_rooms == 0 {
            Ok(())
        } else {
            Err(Discard::Misshapen)
        }
    }

    /// Turns doorways into stairs, crawls, water, ladders and ropes, where that blocks no carry.
    pub(super) fn vary_ways(&mut self) -> Result<(), Discard> {
        for way in self.doorways() {
            let is_locked = self.draft.ways[&way].is_locked();
            let passages = self
                .table
                .passages
                .into_iter()
                .filter(|passage| passage.0.takes_a_lock() || !is_locked);
            let options = within_ration(passages, |kind| self.count_ways(kind));
            if let Some(kind) = self.dice.weighted(&options) {
                self.try_kind(way, kind)?;
            }
        }
        Ok(())
    }

    fn try_kind(&mut self, way: Id, kind: Passage) -> Result<bool, Discard> {
        Ok(self.try_change(|builder| {
            (std::mem::replace(&mut builder.draft.way(way).kind, kind) != kind).then_some(())
        })?)
    }

    /// The doorways that are ways in, shuffled.
    fn doorways(&mut self) -> Vec<Id> {
        let doorways = self
            .draft
            .ways
            .values()
            .filter(|way| way.kind == Passage::Doorway && way.is_way_in());
        let mut doorways: Vec<Id> = doorways.map(|way| way.id).collect();
        self.dice.shuffle(&mut doorways);
        doorways
    }

    pub(super) fn count_ways(&self, kind: Passage) -> usize {
        self.draft
            .ways
            .values()
            .filter(|way| way.kind == kind)
            .count()
    }

    pub(super) fn add_loops(&mut self) -> Result<(), Discard> {
        let wanted = self.dice.within(self.table.loops.clone());
        let survey = self.draft.survey();
        let lit = || survey.main_rooms().filter(|room| !room.inside.dark);
        let mut pairs: Vec<(Id, Id)> = lit()
            .flat_map(|near| lit().map(move |far| (near.id, far.id)))
            .filter(|&(near, far)| {
                let spots = survey.spot(near).zip(survey.spot(far));
                spots.is_some_and(|(near, far)| {
                    near.index < far.index && SIDES.contains(&(far.cell - near.cell))
                })
            })
            .filter(|&(near, far)| survey.way_in(far).is_none_or(|way| way.from != near))
            .collect();
        self.dice.shuffle(&mut pairs);
        let mut made = 0;
        for (near, far) in pairs {
            if made < wanted && self.add_loop(near, far)? {
                made += 1;
            }
        }
        if self.table.loops.contains(&made) {
            Ok(())
        } else {
            Err(Discard::Misshapen)
        }
    }

    /// Joins two neighbours. Where that would lead round a lock, the new way opens only from beyond it.
    fn add_loop(&mut self, near: Id, far: Id) -> Result<bool, Discard> {
        let survey = self.draft.survey();
        let (near_route, far_route) = (
            route_apart(&survey, near, far),
            route_apart(&survey, far, near),
        );
        let is_locked = |route: &[Id]| route.iter().any(|way| self.draft.ways[way].is_locked());
        let seal_room = match (is_locked(&near_route), is_locked(&far_route)) {
            (true, true) => return Ok(false),
            (true, false) => Some(near),
            (false, true) => Some(far),
            (false, false) => self.dice.chance(40).then_some(far),
        };
        let is_made = self.try_change(|builder| {
            let (from, to) = if seal_room == Some(near) {
                (far, near)
            } else {
                (near, far)
            };
            let way = builder.draft.add_second_way(from, to);
            if let Some(room) = seal_room {
                builder.draft.add_opener(way, Trigger::Seal, room);
            }
            Some(())
        })?;
        // A flooded doorway gives a plain loop a purpose: it becomes the way to carry things round.
        let may_flood = within_ration(self.table.passages, |kind| self.count_ways(kind))
            .iter()
            .any(|way| way.0 == Passage::Water);
        if is_made && seal_room.is_none() && may_flood && self.dice.chance(60) {
            let doorway = self
                .doorways()
                .into_iter()
                .find(|way| near_route.contains(way) || far_route.contains(way));
            doorway
                .map(|way| self.try_kind(way, Passage::Water))
                .transpose()?;
        }
        Ok(is_made)
    }

    /// Adds mummies and pits, which the plan knows nothing of.
    pub(super) fn add_dangers(&mut self) {
        let (tomb, table) = (self.draft.tomb.clone(), self.table);
        let survey = tomb.survey();
        let mut left = table.mummies;
        if let Some((burial, mummy)) = tomb
            .rooms_with(Role::Burial)
            .next()
            .zip(self.dice.pick(table.burial_mummies))
        {
            self.draft.room(burial.id).inside.mummy = mummy;
            left -= 1;
        }
        let mut rooms: Vec<_> = survey
            .main_rooms()
            .filter(|room| !matches!(room.inside.role, Role::Entrance | Role::Burial))
            .collect();
        self.dice.shuffle(&mut rooms);
        if table.difficulty != Difficulty::Easy {
            let is_empty_dead_end = |room| {
                tomb.ways_at(room).count()
                    + tomb.things_in(room).count()
                    + tomb.switches_in(room).count()
                    == 1
            };
            rooms.sort_by_key(|room| !is_empty_dead_end(room.id));
        }
        for room in rooms {
            let is_walked_into = survey
                .way_in(room.id)
                .is_some_and(|way| matches!(way.kind, Passage::Doorway | Passage::Stairs));
            let inside = &mut self.draft.room(room.id).inside;
            if left > 0 && is_walked_into {
                inside.mummy = self
                    .dice
                    .weighted(&table.mummy_weights)
                    .unwrap_or(Mummy::Shambler);
                left -= 1;
            } else {
                inside.pit = inside.role != Role::Well && self.dice.chance(table.pit_percent);
            }
        }
    }
}

/// The weights of those options that the tomb has not yet had its fill of.
fn within_ration<T: Copy>(
    options: impl IntoIterator<Item = Rationed<T>>,
    count: impl Fn(T) -> usize,
) -> Vec<(T, usize)> {
    options
        .into_iter()
        .filter(|&(option, _, most)| count(option) < most)
        .map(|(option, weight, _)| (option, weight))
        .collect()
}

/// The ways that lead to `room` and not to `other`.
fn route_apart(survey: &Survey, room: Id, other: Id) -> Vec<Id> {
    let shared: Vec<Id> = survey.way_back(other).collect();
    let own = survey
        .way_back(room)
        .take_while(|room| !shared.contains(room));
    own.filter_map(|room| Some(survey.way_in(room)?.id))
        .collect()
}
