//! The edits that every tomb editor makes. Each is built from the tomb and changes nothing until a
//! [`History`](crate::document::History) applies it.
//!
//! An edit may leave a tomb unbuildable or unsound, since a designer often passes through such a
//! state on the way to a better one. Only what makes no sense at all is refused.

use std::collections::BTreeSet;

use super::{
    Cell, Lock, Object, PLAN_REACH, Role, SIDES, Shape, Site, Tomb, Trigger, draft::Draft,
    locks::Keys,
};
use crate::{
    document::{Document, Edit, Refusal},
    id::Id,
    number::counted,
};

/// An edit, or why it was not made.
pub type Outcome = Result<Edit<Tomb>, Refusal>;

pub(super) fn refuse<T>(words: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal(words.into()))
}

impl Draft {
    /// Every edit passes through here, so none can make a tomb that its file could not hold.
    pub fn into_edit(self, label: impl Into<String>) -> Outcome {
        let is_off_plan =
            |site| matches!(site, Site::At(cell) if cell.abs().max_element() > PLAN_REACH);
        if self.rooms.values().any(|room| is_off_plan(room.site)) {
            return refuse("That is off the edge of the floor plan.");
        }
        match self.past_limit() {
            Some((_, cause)) => refuse(format!("{}.", super::capitalised(&cause))),
            None => Ok(Edit::new(label, self.tomb)),
        }
    }

    fn add_first_rooms(&mut self) {
        let step = if self.is_axis() { Cell::ZERO } else { Cell::X };
        let entrance = self.add_room(Site::At(Cell::ZERO), Role::Entrance);
        let corridor = self.add_room_after(entrance, step, Role::Corridor);
        self.add_room_after(corridor, step * 2, Role::Burial);
    }
}

impl Tomb {
    /// What a new document holds: the smallest tomb that can be built.
    pub fn starter(shape: Shape) -> Self {
        let mut draft = Draft::of(&Self::default());
        draft.header.shape = shape;
        draft.add_first_rooms();
        draft.tomb
    }

    /// Starts again in a tomb that has no room left to build on from.
    pub fn add_first_rooms(&self) -> Outcome {
        if self.survey().main_rooms().next().is_some() {
            return refuse("Select a room, and build on from it.");
        }
        let mut draft = Draft::of(self);
        draft.add_first_rooms();
        draft.into_edit("Add the first rooms")
    }

    /// The parts that `edit` would add: what an editor selects after making it.
    pub fn added_by(&self, edit: &Edit<Self>) -> impl Iterator<Item = Id> {
        edit.change.ids().filter(|&id| !self.has(id))
    }

    /// "4 Corridor" for one part, "3 parts" for more.
    pub fn name_of(&self, ids: &BTreeSet<Id>) -> String {
        match ids.first() {
            Some(&only) if ids.len() == 1 => self.survey().name(only),
            _ => counted(ids.len(), "part"),
        }
    }

    fn main_room(&self, id: Id) -> Result<Role, Refusal> {
        self.rooms
            .get(&id)
            .and_then(|room| room.role())
            .map_or_else(|| refuse("That needs a room, and not a loft or crypt."), Ok)
    }

    fn any_room(&self, id: Id) -> Result<(), Refusal> {
        if self.rooms.contains_key(&id) {
            Ok(())
        } else {
            refuse("That needs a room to go in.")
        }
    }

    /// The sides of a room on which another can be added. Down an axis, that is always the next place.
    pub fn free_sides(&self, room: Id) -> Vec<Cell> {
        let survey = self.survey();
        let (Ok(role), Some(spot)) = (self.main_room(room), survey.spot(room)) else {
            return Vec::new();
        };
        match role {
            Role::Burial => Vec::new(),
            _ if self.is_axis() => vec![Cell::X],
            Role::Entrance if survey.ways_on(room).next().is_some() => Vec::new(),
            _ => SIDES
                .into_iter()
                .filter(|&side| survey.room_at(spot.cell + side).is_none())
                .collect(),
        }
    }

    /// Adds a corridor on one of the [`Self::free_sides`] of `from`.
    pub fn add_room(&self, from: Id, side: Cell) -> Outcome {
        let survey = self.survey();
        let Some(spot) = survey
            .spot(from)
            .filter(|_| self.free_sides(from).contains(&side))
        else {
            return refuse(format!(
                "No room can be added on that side of {}.",
                survey.name(from)
            ));
        };
        let mut draft = Draft::of(self);
        if self.is_axis() {
            let room = draft.add_room(Site::At(Cell::ZERO), Role::Corridor);
            draft.splice(from, room, room);
        } else {
            draft.add_room_after(from, spot.cell + side, Role::Corridor);
        }
        draft.into_edit("Add a room")
    }

    /// Adds a crypt under a well, or a loft over any other room.
    pub fn add_annex(&self, host: Id) -> Outcome {
        let (site, label) = match self.main_room(host)? {
            Role::Entrance => return refuse("The entrance is open to the sky, and has no loft."),
            _ if self.annexes_of(host).next().is_some() => {
                return refuse("A room has one loft or crypt.");
            }
            Role::Well => (Site::Under(host), "Add a crypt"),
            _ => (Site::Over(host), "Add a loft"),
        };
        let mut draft = Draft::of(self);
        draft.annex(site);
        draft.into_edit(label)
    }

    pub fn add_thing(&self, kind: Object, room: Id) -> Outcome {
        self.any_room(room)?;
        let mut draft = Draft::of(self);
        draft.add_thing(kind, room);
        draft.into_edit(format!("Add a {}", kind.label().to_lowercase()))
    }

    pub fn add_switch(&self, kind: Trigger, room: Id) -> Outcome {
        self.any_room(room)?;
        let mut draft = Draft::of(self);
        draft.add_switch(kind, room);
        draft.into_edit(format!("Add the {}", kind.noun()))
    }

    /// Puts a lock on a way, with its key in the nearest room before it where it can be built.
    pub fn add_lock(&self, way: Id, lock: Lock) -> Outcome {
        let survey = self.survey();
        let Some(door) = self
            .ways
            .get(&way)
            .map(|way| way.from)
            .filter(|_| survey.cells_of(&self.ways[&way]).is_some())
        else {
            return refuse("A lock goes on a way between two rooms.");
        };
        let mut rooms: Vec<Id> = survey.way_back(door).collect();
        let beyond = survey.branch(self.ways[&way].to);
        let side_rooms = survey
            .main_rooms()
            .map(|room| room.id)
            .filter(|room| !beyond.contains(room));
        // A key in the door's own room is no puzzle, and one in the open air is a poor one.
        let last_resorts = [rooms.remove(0)]
            .into_iter()
            .chain(rooms.pop())
            .collect::<Vec<_>>();
        rooms.extend(side_rooms.filter(|room| !last_resorts.contains(room)));
        rooms.extend(last_resorts);
        if lock.has_crypt() {
            rooms.retain(|room| self.rooms[room].role() == Some(Role::Well));
        }

        let old_faults = survey.faults().len();
        let drafts = rooms
            .into_iter()
            .take(if lock.has_key() { usize::MAX } else { 1 })
            .map(|key| {
                let mut draft = Draft::of(self);
                draft.lock(way, lock, Keys { works: door, key });
                (draft.survey().faults(), draft)
            });
        let Some((faults, draft)) = drafts.min_by_key(|(faults, _)| faults.len()) else {
            return refuse("A crypt lies under a well. Make a room before this way a well first.");
        };
        let known = survey.faults();
        match faults
            .iter()
            .find(|fault| !known.contains(fault))
            .filter(|_| faults.len() > old_faults)
        {
            Some(fault) => refuse(format!("That lock cannot be built here. {}", fault.words)),
            None => draft.into_edit(format!("Add a lock: {}", lock.label())),
        }
    }

    /// Joins two rooms that stand side by side: by a way in if one of them has none, else by a second way.
    pub fn join(&self, from: Id, to: Id) -> Outcome {
        self.main_room(from).and(self.main_room(to))?;
        let survey = self.survey();
        let (from_name, to_name) = (survey.name(from), survey.name(to));
        let step = survey
            .spot(from)
            .zip(survey.spot(to))
            .map(|(from, to)| to.cell - from.cell);
        if !step.is_some_and(|step| SIDES.contains(&step)) {
            return refuse(format!("{from_name} and {to_name} are not side by side."));
        }
        if self.ways_at(from).any(|way| way.beyond(from) == Some(to)) {
            return refuse(format!("{from_name} and {to_name} are already joined."));
        }
        let mut draft = Draft::of(self);
        draft.add_second_way(from, to);
        draft.settle_ways();
        draft.into_edit(format!("Join {from_name} to {to_name}"))
    }

    /// Moves a room to another square, alone or with its whole branch. Where it leaves the room it
    /// was entered from, its way in moves to a new neighbour. Down an axis it changes places in the row.
    pub fn move_room(&self, room: Id, to: Cell, with_branch: bool) -> Outcome {
        self.main_room(room)?;
        let survey = self.survey();
        let label = format!(
            "Move {}{}",
            if with_branch && !self.is_axis() {
                "the branch at "
            } else {
                ""
            },
            survey.name(room)
        );
        let mut draft = Draft::of(self);
        if self.is_axis() {
            draft.reorder(room, to.x)?;
        } else {
            let moved = if with_branch {
                survey.branch(room)
            } else {
                vec![room]
            };
            let from = survey.spot(room).map_or(to, |spot| spot.cell);
            draft.shift(&moved, |cell| (cell - from).saturating_add(to))?;
        }
        draft.into_edit(label)
    }

    /// Turns everything that is entered through `room` a quarter to the left about it.
    pub fn turn_branch(&self, room: Id) -> Outcome {
        self.main_room(room)?;
        let survey = self.survey();
        let Some(pivot) = survey
            .spot(room)
            .map(|spot| spot.cell)
            .filter(|_| !self.is_axis())
        else {
            return refuse("Only a branch on a floor plan can be turned.");
        };
        let mut draft = Draft::of(self);
        draft.shift(&survey.branch(room), |cell| pivot - (cell - pivot).perp())?;
        draft.into_edit(format!("Turn the branch at {}", survey.name(room)))
    }

    /// Moves things and switches into a room.
    pub fn move_into(&self, ids: &BTreeSet<Id>, room: Id) -> Outcome {
        self.any_room(room)?;
        let mut draft = Draft::of(self);
        ids.iter().for_each(|&id| draft.carry(id, room));
        draft.into_edit(format!(
            "Move {} to {}",
            self.name_of(ids),
            self.survey().name(room)
        ))
    }

    /// Removes parts with whatever lies in them. An axis closes up.
    pub fn delete(&self, ids: &BTreeSet<Id>) -> Outcome {
        let mut draft = Draft::of(self);
        if self.is_axis() {
            if ids
                .iter()
                .filter_map(|id| self.ways.get(id))
                .any(|way| way.is_way_in() && !ids.contains(&way.to))
            {
                return refuse(
                    "Down an axis every room needs its way in. Remove the room, or change the way.",
                );
            }
            ids.iter().for_each(|&room| draft.bypass(room));
        }
        draft.remove(ids);
        draft.settle_ways();
        draft.into_edit(format!("Delete {}", self.name_of(ids)))
    }

    /// Has a switch open a way, or a leaf name a guardian.
    pub fn connect(&self, switch: Id, target: Id) -> Outcome {
        let survey = self.survey();
        let mut draft = Draft::of(self);
        let is_leaf = self
            .switches
            .get(&switch)
            .map(|switch| switch.kind == Trigger::Leaf);
        match (is_leaf, self.ways.get(&target), self.switches.get(&target)) {
            (Some(true), _, Some(guardian)) if guardian.kind == Trigger::Guardian => {
                draft.switch(target).leaf = Some(switch)
            }
            (Some(true), ..) => {
                return refuse("A leaf opens nothing itself: tie it to a guardian.");
            }
            (Some(false), Some(way), _) if way.kind.takes_a_lock() => {
                _ = draft.way(target).opened_by.insert(switch)
            }
            (Some(false), Some(way), _) => {
                return refuse(format!(
                    "A {} cannot be locked.",
                    way.kind.label().to_lowercase()
                ));
            }
            _ => return refuse("Tie a switch to a way, or a leaf to a guardian."),
        }
        draft.into_edit(format!(
            "Tie {} to {}",
            survey.name(switch),
            survey.name(target)
        ))
    }

    /// Undoes what [`Self::connect`] does, for each switch and its target.
    pub fn disconnect(&self, ties: &[(Id, Id)]) -> Edit<Self> {
        let mut draft = Draft::of(self);
        ties.iter()
            .for_each(|&(switch, target)| draft.untie(switch, target));
        let targets = ties.iter().map(|&(_, target)| target).collect();
        Edit::new(format!("Untie {}", self.name_of(&targets)), draft.tomb)
    }

    /// The same tomb, with nodes put where they were dragged in the wiring graph.
    pub fn with_nodes(&self, places: impl IntoIterator<Item = (Id, (i32, i32))>) -> Self {
        let mut tomb = self.clone();
        for (id, place) in places {
            tomb.ways.entry(id).and_modify(|way| way.node = Some(place));
            tomb.switches
                .entry(id)
                .and_modify(|switch| switch.node = Some(place));
        }
        tomb
    }
}
