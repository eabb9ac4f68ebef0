//! Which lock stops him and why, followed back from key to key until the root is found.

use std::collections::VecDeque;

use crate::{
    id::Id,
    tomb::{
        Compiled, Object, Survey,
        bits::{Bits, bit, has, has_all, members},
        faults::Note,
        plan::{Carried, SwitchKind, Way, WayKind},
        rules::Position,
        solver::{OutOfWork, Solver},
    },
};

/// Why there is no win from `position`.
pub fn of_loss(
    survey: &Survey,
    compiled: &Compiled,
    solver: &mut Solver,
    position: &Position,
) -> Result<Vec<Note>, OutOfWork> {
    let plan = &compiled.plan;
    let mut inquiry = Inquiry::new(survey, compiled, solver, position)?;
    let burial = plan.switches[plan.falcon()].room;
    if !has(inquiry.switches, plan.falcon()) {
        inquiry.why_not_room(burial);
    } else if !has(inquiry.rooms, plan.entrance) {
        inquiry.why_not_room(plan.entrance);
    } else {
        inquiry.say(
            compiled.rooms[burial],
            "He can reach the falcon, but only in a way that leaves him no way back.".into(),
        );
    }
    Ok(inquiry.notes)
}

/// Why he can never stand in `room`.
pub fn of_unreached(
    survey: &Survey,
    compiled: &Compiled,
    solver: &mut Solver,
    room: usize,
) -> Result<Vec<Note>, OutOfWork> {
    let mut inquiry = Inquiry::new(survey, compiled, solver, &Position::start(&compiled.plan))?;
    inquiry.why_not_room(room);
    Ok(inquiry.notes)
}

struct Inquiry<'a> {
    survey: &'a Survey<'a>,
    compiled: &'a Compiled,
    position: Position,
    /// The rooms he can still stand in, and the switches he can still do.
    rooms: Bits,
    switches: Bits,
    /// The ways already blamed. Coming to one again means that a key is behind its own lock.
    blamed: Vec<usize>,
    notes: Vec<Note>,
}

/// A way, and the room from which it is taken.
type Passing = (usize, usize);

impl<'a> Inquiry<'a> {
    fn new(
        survey: &'a Survey,
        compiled: &'a Compiled,
        solver: &mut Solver,
        position: &Position,
    ) -> Result<Self, OutOfWork> {
        let (rooms, switches) = (
            solver.rooms_from(position)?,
            solver.switches_from(position)?,
        );
        Ok(Self {
            survey,
            compiled,
            position: *position,
            rooms,
            switches,
            blamed: Vec::new(),
            notes: Vec::new(),
        })
    }

    fn say(&mut self, place: Id, words: String) {
        self.notes.push(Note {
            place: Some(place),
            words,
        });
    }

    fn room_name(&self, room: usize) -> String {
        self.survey.name(self.compiled.rooms[room])
    }

    fn way_name(&self, way: usize) -> String {
        let id = self.compiled.ways[way];
        let name = self.survey.name(id);
        if self.survey.tomb.ways.contains_key(&id) {
            name
        } else {
            format!("the ledge of {name}")
        }
    }

    /// The first obstacle on the route with the fewest of them. A route past a way that is already
    /// blamed is taken only if there is no other. `Err` if no route joins the rooms.
    fn first_obstacle(
        &self,
        from: usize,
        to: usize,
        is_obstacle: impl Fn(&Way, usize) -> bool,
    ) -> Result<Option<Passing>, ()> {
        self.search(from, to, &is_obstacle, &self.blamed)
            .or_else(|()| self.search(from, to, &is_obstacle, &[]))
    }

    fn search(
        &self,
        from: usize,
        to: usize,
        is_obstacle: impl Fn(&Way, usize) -> bool,
        avoided: &[usize],
    ) -> Result<Option<Passing>, ()> {
        let mut queue = VecDeque::from([(from, None)]);
        let mut visited = 0;
        while let Some((room, first)) = queue.pop_front() {
            if room == to {
                return Ok(first);
            }
            if has(visited, room) {
                continue;
            }
            visited |= bit(room);
            let ways = self.compiled.plan.ways.iter().enumerate();
            for (index, way) in ways.filter(|(index, _)| !avoided.contains(index)) {
                match way
                    .beyond(room)
                    .filter(|_| way.kind != WayKind::Drop || way.a == room)
                {
                    Some(next) if is_obstacle(way, room) => {
                        queue.push_back((next, first.or(Some((index, room)))))
                    }
                    Some(next) => queue.push_front((next, first)),
                    None => {}
                }
            }
        }
        Err(())
    }

    fn why_not_room(&mut self, room: usize) {
        let leaves_reach =
            |way: &Way, from| way.beyond(from).is_some_and(|next| !has(self.rooms, next));
        match self.first_obstacle(self.position.room(), room, leaves_reach) {
            Ok(Some(passing)) => self.why_not_way(passing),
            _ => {
                let words = format!(
                    "No way leads from {} to {}.",
                    self.room_name(self.position.room()),
                    self.room_name(room)
                );
                self.say(self.compiled.rooms[room], words);
            }
        }
    }

    fn why_not_way(&mut self, (index, from): Passing) {
        let (way, id, name) = (
            &self.compiled.plan.ways[index],
            self.compiled.ways[index],
            self.way_name(index),
        );
        if self.blamed.contains(&index) {
            return self.say(
                id,
                format!("That is beyond {name}: the key is behind its own lock."),
            );
        }
        self.blamed.push(index);
        if let Some(switch) = members(way.needs() & !self.switches).next() {
            self.say(
                id,
                format!(
                    "He cannot open {name}, which waits on {}.",
                    self.survey.name(self.compiled.switches[switch])
                ),
            );
            self.why_not_switch(switch);
        } else if way.kind == WayKind::Pit {
            self.say(id, format!("He cannot cross {name} without a hook."));
            self.why_not_thing(Carried::Hook, from, id);
        } else {
            self.say(id, format!("He cannot get through {name}: each of its switches can be done, but not all in one visit."));
        }
    }

    fn why_not_switch(&mut self, index: usize) {
        let plan = &self.compiled.plan;
        let (switch, id) = (plan.switches[index], self.compiled.switches[index]);
        if !has(self.rooms, switch.room) {
            self.say(
                id,
                format!("He cannot get to {}.", self.room_name(switch.room)),
            );
            return self.why_not_room(switch.room);
        }
        if let Some(kind) = switch.kind.wants() {
            return self.why_not_thing(kind, switch.room, id);
        }
        match switch.kind {
            SwitchKind::Guardian { leaf } if plan.switches[leaf].kind == SwitchKind::Leaf => {
                self.say(
                    id,
                    format!(
                        "His name is on {}.",
                        self.survey.name(self.compiled.switches[leaf])
                    ),
                );
                self.why_not_switch(leaf);
            }
            SwitchKind::Guardian { .. } => self.say(id, "No leaf bears his name.".into()),
            _ => {
                let blocks = || {
                    plan.things
                        .iter()
                        .filter(|thing| thing.pushed_to() == Some(switch.room))
                };
                match plan
                    .ways
                    .iter()
                    .position(|way| blocks().any(|block| way.is_lane_of(block)))
                {
                    Some(lane) => {
                        self.say(
                            id,
                            format!("Its block must be pushed through {}.", self.way_name(lane)),
                        );
                        self.why_not_way((lane, switch.room));
                    }
                    None => self.say(
                        id,
                        format!(
                            "No block can be pushed into {}.",
                            self.room_name(switch.room)
                        ),
                    ),
                }
            }
        }
    }

    /// Why nothing of this kind can be brought to `room`, where `wanter` wants it.
    fn why_not_thing(&mut self, kind: Carried, room: usize, wanter: Id) {
        let plan = &self.compiled.plan;
        let noun = Object::from(kind).label().to_lowercase();
        let all =
            (0..plan.things.len()).filter(|&thing| plan.things[thing].carried() == Some(kind));
        let left = all
            .clone()
            .filter_map(|thing| Some((thing, self.position.room_of(thing)?)));
        let stops_it =
            |way: &Way, from| !way.allows(from, Some(kind)) || !has_all(self.switches, way.needs());
        let routes =
            left.map(|(thing, lying)| (thing, lying, self.first_obstacle(lying, room, stops_it)));
        // The one that came nearest to being of use tells the most.
        let Some((thing, lying, obstacle)) = routes
            .min_by_key(|&(_, lying, obstacle)| (!has(self.rooms, lying), obstacle != Ok(None)))
        else {
            let words = if all.count() == 0 {
                format!("There is no {noun} in the tomb.")
            } else {
                format!("No {noun} is left.")
            };
            return self.say(wanter, words);
        };
        let (id, subject) = (
            self.compiled.things[thing],
            format!("The {noun} in {}", self.room_name(lying)),
        );
        match obstacle {
            _ if !has(self.rooms, lying) => {
                self.say(id, format!("{subject} is out of his reach."));
                self.why_not_room(lying);
            }
            Ok(Some((way, from))) if plan.ways[way].allows(from, Some(kind)) => {
                self.say(
                    id,
                    format!(
                        "{subject} would have to be carried through {}.",
                        self.way_name(way)
                    ),
                );
                self.why_not_way((way, from));
            }
            Ok(Some((way, _))) => {
                let (how, why) = match plan.ways[way].kind {
                    WayKind::Water => ("through", "He needs both hands to swim."),
                    WayKind::Pit => ("over", "He needs his hand for the hook."),
                    WayKind::Ladder => ("by", "He needs both hands on a ladder."),
                    WayKind::Rope => ("back up", "He needs both hands to climb."),
                    _ => ("up", "He needs both hands to climb."),
                };
                self.say(
                    id,
                    format!("{subject} cannot be carried {how} {}.", self.way_name(way)),
                );
                self.say(self.compiled.ways[way], why.into());
            }
            Ok(None) => self.say(
                id,
                format!("{subject} has to be given up, or left behind, before it gets there."),
            ),
            Err(()) => self.say(
                id,
                format!("{subject} has no route to {}.", self.room_name(room)),
            ),
        }
    }
}
