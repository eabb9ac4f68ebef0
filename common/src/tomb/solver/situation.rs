//! Positions with the reversible detail left out, and the few choices that lead between them.

use super::board::{Board, Exit, Flood, Gait};
use crate::tomb::bits::{Bits, bit, has, lowest, members, set_of};
use crate::tomb::plan::{Carried, MAX_THINGS};
use crate::tomb::rules::Position;

/// The place of a thing that is used up or forgotten.
const GONE: u8 = u8::MAX;

/// Stands for every position that differs only by walking about, hauling things to and fro, and
/// pushing blocks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Situation {
    /// For each of [`Board::carried`], a room that it can be hauled to and from.
    things: [u8; MAX_THINGS],
    pub done: Bits,
    /// A room that he can walk to and from.
    pub room: usize,
}

/// A move that changes the situation.
#[derive(Clone, Copy)]
pub enum Choice {
    /// Going over a pit, or down a rope, ledge or drop. `with` is an index into [`Board::carried`].
    Cross { exit: Exit, with: Option<usize> },
    /// Giving up a thing that something else may want too.
    Give { switch: usize, thing: usize },
}

/// Which switches he is prepared to do.
#[derive(Clone, Copy)]
pub struct Conduct {
    pub may_guess: bool,
    pub shuns: Bits,
}

impl Conduct {
    pub const HONEST: Self = Self {
        may_guess: false,
        shuns: 0,
    };
}

impl Situation {
    fn lying(&self, thing: usize) -> Option<usize> {
        (self.things[thing] != GONE).then_some(self.things[thing].into())
    }

    /// The situation straight after `choice`. A thing taken across is noted as lying in `anchor(room)`.
    pub fn after(
        mut self,
        board: &Board,
        choice: Choice,
        anchor: impl Fn(Carried, usize) -> usize,
    ) -> Self {
        match choice {
            Choice::Cross { exit, with } => {
                self.room = exit.to;
                if let Some(thing) = with {
                    self.things[thing] = anchor(board.carried[thing].0, exit.to) as u8;
                }
            }
            Choice::Give { switch, thing } => {
                self.room = board.plan.switches[switch].room;
                self.things[thing] = GONE;
                self.done |= bit(switch);
            }
        }
        self
    }
}

impl Board<'_> {
    pub fn situation(&self, position: &Position) -> Situation {
        let mut things = [GONE; MAX_THINGS];
        for (place, &(_, thing)) in things.iter_mut().zip(&self.carried) {
            *place = position.room_of(thing).map_or(GONE, |room| room as u8);
        }
        Situation {
            things,
            done: position.done(),
            room: position.room(),
        }
    }

    /// Each thing that is left: its index in [`Board::carried`], its kind and its room.
    pub fn things_in(
        &self,
        situation: &Situation,
    ) -> impl Iterator<Item = (usize, Carried, usize)> {
        let kinds = self.carried.iter().enumerate();
        kinds.filter_map(|(thing, &(kind, _))| Some((thing, kind, situation.lying(thing)?)))
    }

    /// Those of `candidates`, all in the `area` he can walk, that he can do at no cost to anything else.
    pub fn harmless(
        &self,
        situation: &Situation,
        area: Bits,
        candidates: Bits,
        conduct: Conduct,
    ) -> Bits {
        let candidates = candidates & !situation.done & !conduct.shuns;
        let mut ready = set_of(
            members(candidates).filter(|&s| self.is_free(s, situation.done, conduct.may_guess)),
        );
        for (_, kind, room) in self
            .things_in(situation)
            .filter(|&(_, _, room)| has(area, room))
        {
            let prospects = self.prospects(kind, room);
            let wanting = prospects.switches & !situation.done;
            let has_one_use = wanting.count_ones() == 1 && !prospects.crosses_pits;
            let hopeful = wanting & candidates & if has_one_use { Bits::MAX } else { !self.greedy };
            if hopeful != 0 {
                ready |=
                    hopeful & self.switches_in(self.flood(bit(room), Gait::Haul, situation.done));
            }
        }
        ready
    }

    /// Does every harmless switch, forgets what is no longer wanted, and returns the rooms he can walk.
    pub fn settle(&self, situation: &mut Situation, conduct: Conduct) -> Bits {
        let mut area = Flood::from(bit(situation.room));
        let mut candidates = 0;
        loop {
            candidates |= self.switches_in(self.spread(&mut area, Gait::Walk, situation.done));
            match self.harmless(situation, area.rooms, candidates, conduct) {
                0 => break,
                ready => situation.done |= ready,
            }
        }
        for (thing, kind, room) in self.things_in(&situation.clone()) {
            let prospects = self.prospects(kind, room);
            if !prospects.is_wanted(situation.done) && !prospects.is_safe {
                situation.things[thing] = GONE;
            }
        }
        area.rooms
    }

    /// One name for all situations that differ only in where he stands in `area`, and in which of
    /// two things of a kind is which.
    pub fn canonical(&self, mut situation: Situation, area: Bits) -> Situation {
        situation.room = lowest(area);
        let mut start = 0;
        for group in self.carried.chunk_by(|a, b| a.0 == b.0) {
            situation.things[start..start + group.len()].sort_unstable();
            start += group.len();
        }
        situation
    }

    /// Notes each thing by the lowest room that it can now be hauled to.
    pub fn gather(&self, situation: &mut Situation) {
        for (thing, kind, room) in self.things_in(&situation.clone()) {
            if !self.prospects(kind, room).is_safe {
                situation.things[thing] =
                    lowest(self.flood(bit(room), Gait::Haul, situation.done)) as u8;
            }
        }
    }

    /// The choices open to him in a settled situation.
    pub fn choices(&self, situation: &Situation, area: Bits, conduct: Conduct) -> Vec<Choice> {
        let open = || {
            self.crossings
                .iter()
                .copied()
                .filter(|exit| has(area, exit.from) && exit.is_open(situation.done))
        };
        let drops = open().filter(|exit| exit.suits(Gait::Roam) && !exit.suits(Gait::Walk));
        let mut choices: Vec<_> = drops
            .map(|exit| Choice::Cross { exit, with: None })
            .collect();
        let mut last = None;
        for (thing, kind, room) in self.things_in(situation) {
            let prospects = self.prospects(kind, room);
            if last.replace((kind, room)) == Some((kind, room))
                || !has(area, room)
                || prospects.is_safe
            {
                continue;
            }
            let region = self.flood(bit(room), Gait::Haul, situation.done);
            let exits =
                open().filter(|exit| has(region, exit.from) && exit.suits(Gait::with(kind)));
            choices.extend(exits.map(|exit| Choice::Cross {
                exit,
                with: Some(thing),
            }));
            let takers =
                prospects.switches & self.switches_in(region) & !situation.done & !conduct.shuns;
            choices.extend(members(takers).map(|switch| Choice::Give { switch, thing }));
        }
        choices
    }
}
