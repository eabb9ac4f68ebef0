//! What can be worked out about a plan once, before any search.

use std::ops::Range;

use crate::tomb::bits::{Bits, bit, has, has_all, members, set_of};
use crate::tomb::plan::{Carried, Plan, SwitchKind};

/// A manner of moving, which can take some exits and not others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gait {
    /// Empty-handed, by ways that he can take back again.
    Walk,
    /// With anything in hand, by ways that he can take back again with it.
    Haul,
    /// Empty-handed, drops included.
    Roam,
    /// With a torch or a jar, one-way moves included.
    Carry,
    /// With a hook, pits and one-way moves included.
    Swing,
    /// By any way at all, given the right hand.
    Any,
}

impl Gait {
    /// How far a thing of this kind can ever be taken.
    pub fn with(kind: Carried) -> Self {
        if kind == Carried::Hook {
            Self::Swing
        } else {
            Self::Carry
        }
    }
}

/// One direction of a way.
#[derive(Clone, Copy)]
pub struct Exit {
    pub way: usize,
    pub from: usize,
    pub to: usize,
    pub needs: Bits,
    gaits: Bits,
}

impl Exit {
    pub fn suits(&self, gait: Gait) -> bool {
        has(self.gaits, gait as usize)
    }

    pub fn is_open(&self, done: Bits) -> bool {
        has_all(done, self.needs)
    }

    pub fn is_pit(&self) -> bool {
        !self.suits(Gait::Roam)
    }
}

/// What may yet become of a thing that lies in some room, were every way open.
#[derive(Clone, Copy, Default)]
pub struct Prospects {
    /// The switches that want its kind and that it could be brought to.
    pub switches: Bits,
    /// It is a hook that could be brought to a pit.
    pub crosses_pits: bool,
    /// No move can put it out of the reach of anything that wants it.
    pub is_safe: bool,
}

impl Prospects {
    pub fn is_wanted(&self, done: Bits) -> bool {
        self.crosses_pits || !has_all(done, self.switches)
    }
}

/// Rooms found so far by a flood, which can go on when more ways have opened.
#[derive(Clone, Copy)]
pub struct Flood {
    pub rooms: Bits,
    /// Rooms that are new, or that had a shut exit.
    frontier: Bits,
}

impl Flood {
    pub fn from(rooms: Bits) -> Self {
        Self {
            rooms,
            frontier: rooms,
        }
    }

    pub fn add(&mut self, rooms: Bits) {
        self.frontier |= rooms & !self.rooms;
        self.rooms |= rooms;
    }
}

pub struct Board<'a> {
    pub plan: &'a Plan,
    pub falcon: usize,
    /// The things that can be held, grouped by kind, with their indices in the plan.
    pub carried: Vec<(Carried, usize)>,
    /// Exits that take him or a thing out of the rooms between which it moves freely.
    pub crossings: Vec<Exit>,
    /// The switches that keep what they are given.
    pub greedy: Bits,
    exits: Vec<Exit>,
    exits_by_room: Vec<Range<usize>>,
    switches_by_room: Vec<Bits>,
    prospects: Vec<[Prospects; 3]>,
    /// For each block's doorway: the room it leads into, and the switches that open it.
    lanes: Vec<(usize, Bits)>,
}

impl<'a> Board<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let exits = exits_of(plan);
        let first_exit = |room| exits.partition_point(|exit: &Exit| exit.from < room);
        let mut switches_by_room = vec![0; plan.rooms];
        for (index, switch) in plan.switches.iter().enumerate() {
            switches_by_room[switch.room] |= bit(index);
        }
        let mut carried: Vec<_> = plan
            .things
            .iter()
            .enumerate()
            .filter_map(|(index, thing)| Some((thing.carried()?, index)))
            .collect();
        carried.sort_unstable();
        let lanes = plan.things.iter().flat_map(|thing| {
            let doorways = plan.ways.iter().filter(|way| way.is_lane_of(thing));
            doorways.filter_map(|way| Some((thing.pushed_to()?, way.needs())))
        });
        let mut board = Self {
            plan,
            falcon: plan.falcon(),
            carried,
            crossings: exits
                .iter()
                .filter(|exit| exit.suits(Gait::Swing) && !exit.suits(Gait::Haul))
                .copied()
                .collect(),
            greedy: switches_where(plan, SwitchKind::uses_up),
            exits_by_room: (0..plan.rooms)
                .map(|room| first_exit(room)..first_exit(room + 1))
                .collect(),
            exits,
            switches_by_room,
            prospects: vec![Default::default(); plan.rooms],
            lanes: lanes.collect(),
        };
        Carried::ALL
            .into_iter()
            .for_each(|kind| board.foresee(kind));
        board
    }

    /// Fills in the prospects of `kind` for every room that such a thing can get to.
    fn foresee(&mut self, kind: Carried) {
        let gait = Gait::with(kind);
        let wanting = switches_where(self.plan, |switch| switch.wants() == Some(kind));
        let mut rooms = self.flood(self.origins(kind), gait, Bits::MAX);
        while let Some(room) = members(rooms).next() {
            let range = self.flood(bit(room), gait, Bits::MAX);
            let mut crossings = self
                .crossings
                .iter()
                .filter(|exit| has(range, exit.from) && exit.suits(gait));
            let switches = self.switches_in(range) & wanting;
            let is_contested = switches & self.greedy != 0 && switches.count_ones() > 1;
            let is_safe = !is_contested && crossings.clone().next().is_none();
            let prospects = Prospects {
                switches,
                is_safe,
                crosses_pits: crossings.any(Exit::is_pit),
            };
            let alike = self.flood(bit(room), Gait::Haul, Bits::MAX);
            members(alike).for_each(|room| self.prospects[room][kind as usize] = prospects);
            rooms &= !alike;
        }
    }

    pub fn prospects(&self, kind: Carried, room: usize) -> &Prospects {
        &self.prospects[room][kind as usize]
    }

    /// The rooms in which things of this kind start.
    pub fn origins(&self, kind: Carried) -> Bits {
        set_of(
            self.plan
                .things
                .iter()
                .filter(|thing| thing.carried() == Some(kind))
                .map(|thing| thing.room),
        )
    }

    pub fn exits(&self) -> &[Exit] {
        &self.exits
    }

    pub fn exits_from(&self, room: usize) -> &[Exit] {
        &self.exits[self.exits_by_room[room].clone()]
    }

    pub fn switches_in(&self, rooms: Bits) -> Bits {
        members(rooms).fold(0, |switches, room| switches | self.switches_by_room[room])
    }

    /// Whether, standing in its room, he can do a switch that wants nothing in his hand.
    ///
    /// Blocks need no place in a search: he can always step through a block's open doorway and push
    /// it back with him, so a plate only asks for that doorway to be open.
    pub fn is_free(&self, switch: usize, done: Bits, may_guess: bool) -> bool {
        let switch = self.plan.switches[switch];
        match switch.kind {
            SwitchKind::Guardian { leaf } => may_guess || has(done, leaf),
            SwitchKind::Plate => self
                .lanes
                .iter()
                .any(|&(to, needs)| to == switch.room && has_all(done, needs)),
            kind => kind.wants().is_none(),
        }
    }

    /// The rooms that can be reached from `rooms`.
    pub fn flood(&self, rooms: Bits, gait: Gait, done: Bits) -> Bits {
        let mut flood = Flood::from(rooms);
        self.spread(&mut flood, gait, done);
        flood.rooms
    }

    /// Carries a flood on as far as it goes, and returns the rooms that it looked out of.
    pub fn spread(&self, flood: &mut Flood, gait: Gait, done: Bits) -> Bits {
        let mut pending = std::mem::take(&mut flood.frontier);
        let mut visited = 0;
        while let Some(room) = members(pending).next() {
            pending &= !bit(room);
            visited |= bit(room);
            for exit in self.exits_from(room).iter().filter(|exit| exit.suits(gait)) {
                let fresh = bit(exit.to) & !flood.rooms;
                if exit.is_open(done) {
                    flood.rooms |= fresh;
                    pending |= fresh;
                } else if fresh != 0 {
                    flood.frontier |= bit(room);
                }
            }
        }
        visited
    }
}

fn switches_where(plan: &Plan, test: impl Fn(SwitchKind) -> bool) -> Bits {
    set_of((0..plan.switches.len()).filter(|&index| test(plan.switches[index].kind)))
}

/// Every direction of every way that can be taken at all, ordered by the room it leaves.
fn exits_of(plan: &Plan) -> Vec<Exit> {
    let mut exits = Vec::with_capacity(plan.ways.len() * 2);
    for (index, way) in plan.ways.iter().enumerate() {
        for (from, to) in [(way.a, way.b), (way.b, way.a)] {
            let (jar, hook) = (Some(Carried::Jar), Some(Carried::Hook));
            let suited = [
                (Gait::Walk, way.allows(from, None) && way.allows(to, None)),
                (Gait::Haul, way.allows(from, jar) && way.allows(to, jar)),
                (Gait::Roam, way.allows(from, None)),
                (Gait::Carry, way.allows(from, jar)),
                (Gait::Swing, way.allows(from, hook)),
                (Gait::Any, way.allows(from, None) || way.allows(from, hook)),
            ];
            let gaits = set_of(
                suited
                    .into_iter()
                    .filter(|suited| suited.1)
                    .map(|suited| suited.0 as usize),
            );
            if gaits != 0 {
                exits.push(Exit {
                    way: index,
                    from,
                    to,
                    needs: way.needs(),
                    gaits,
                });
            }
        }
    }
    exits.sort_by_key(|exit| exit.from);
    exits
}
