//! Looks for a position from which he cannot win.
//!
//! A careless player may leave any switch undone, and trying every such set is hopeless. So each
//! search has him do every harmless switch but a few that he shuns, and then asks of each situation
//! whether it could be won with only the switches that he *must* have done to be there. Where it
//! could not, the switches that the win leans on are suspects, and each gets a search of its own in
//! which he shuns it too.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::OutOfWork;
use super::board::{Board, Gait};
use super::finish::{Finisher, Trail, Turn};
use super::situation::{Choice, Conduct, Situation};
use crate::tomb::bits::{Bits, bit, has_all, lowest, members};
use crate::tomb::plan::Carried;
use crate::tomb::rules::Position;

/// How to get stuck: make these turns, doing every harmless switch that `conduct` allows in between.
pub struct Trap {
    pub conduct: Conduct,
    pub turns: Vec<Turn>,
}

/// Finds a trap in a plan that can be finished, if it has one.
pub fn find(board: &Board, finisher: &mut Finisher) -> Result<Option<Trap>, OutOfWork> {
    let musts = Musts::new(board);
    let mut queue = VecDeque::from([0]);
    // What each finished search shunned, and every switch that he did in it.
    let mut finished: Vec<(Bits, Bits)> = Vec::new();
    while let Some(shuns) = queue.pop_front() {
        // Shunning a switch that he never came to would only repeat that search.
        if finished
            .iter()
            .any(|&(shunned, did)| has_all(shuns, shunned) && shuns & did == 0)
        {
            continue;
        }
        let conduct = Conduct {
            may_guess: true,
            shuns,
        };
        let mut search = Search {
            board,
            finisher,
            musts: &musts,
            conduct,
            suspects: 0,
            did: 0,
        };
        if let Some(turns) = search.run()? {
            return Ok(Some(Trap { conduct, turns }));
        }
        queue.extend(members(search.suspects).map(|suspect| shuns | bit(suspect)));
        finished.push((shuns, search.did));
    }
    Ok(None)
}

struct Search<'a> {
    board: &'a Board<'a>,
    finisher: &'a mut Finisher,
    musts: &'a Musts,
    conduct: Conduct,
    suspects: Bits,
    did: Bits,
}

impl Search<'_> {
    fn run(&mut self) -> Result<Option<Vec<Turn>>, OutOfWork> {
        let (board, musts) = (self.board, self.musts);
        // For each situation, the switches that are certainly done by every route to it so far.
        let mut seen: FxHashMap<Situation, Bits> = FxHashMap::default();
        let mut queue = VecDeque::from([(
            board.situation(&Position::start(board.plan)),
            0,
            Trail::default(),
        )]);
        while let Some((mut situation, certain, trail)) = queue.pop_front() {
            self.finisher.budget.spend()?;
            let area = board.settle(&mut situation, self.conduct);
            self.did |= situation.done;
            if self.is_lost(situation, certain)? {
                return Ok(Some(trail.turns()));
            }
            let situation = board.canonical(situation, area);
            let certain = match seen.get(&situation) {
                Some(&known) if has_all(certain, known) => continue,
                known => certain & known.unwrap_or(&certain),
            };
            seen.insert(situation, certain);
            for choice in board.choices(&situation, area, self.conduct) {
                let next =
                    situation.after(board, choice, |kind, room| musts.anchor(board, kind, room));
                let certain = certain
                    | match choice {
                        Choice::Cross { exit, .. } => {
                            musts.rooms[exit.from] | musts.of_switches(exit.needs)
                        }
                        Choice::Give { switch, .. } => musts.switches[switch],
                    };
                queue.push_back((next, certain, trail.then((situation, choice))));
            }
        }
        Ok(None)
    }

    /// Whether `situation` cannot be won. If it can, sees to it that the `certain` switches and
    /// the suspects are enough for a win.
    fn is_lost(&mut self, situation: Situation, certain: Bits) -> Result<bool, OutOfWork> {
        let mut wins_with = |done| {
            let mut lesser = situation;
            lesser.done = done;
            self.finisher.can_win(self.board, lesser)
        };
        let granted = situation.done & (certain | self.suspects);
        if wins_with(granted)? {
            return Ok(false);
        }
        if !wins_with(situation.done)? {
            return Ok(true);
        }
        let mut needed = situation.done;
        for switch in members(situation.done & !granted) {
            if wins_with(needed & !bit(switch))? {
                needed &= !bit(switch);
            }
        }
        self.suspects |= needed & !granted;
        Ok(false)
    }
}

/// Switches that are certainly done, however he plays, once he stands in a room or does a switch.
struct Musts {
    rooms: Vec<Bits>,
    switches: Vec<Bits>,
}

impl Musts {
    /// Starts from "everything" and narrows: a room needs what all its ways in have in common.
    fn new(board: &Board) -> Self {
        let plan = board.plan;
        let mut musts = Self {
            rooms: vec![Bits::MAX; plan.rooms],
            switches: vec![Bits::MAX; plan.switches.len()],
        };
        musts.rooms[plan.entrance] = 0;
        let mut narrowed = true;
        while std::mem::take(&mut narrowed) {
            for (index, switch) in plan.switches.iter().enumerate() {
                let suppliers = plan.things.iter().filter(|thing| {
                    thing.carried().is_some_and(|kind| {
                        has_all(board.prospects(kind, thing.room).switches, bit(index))
                    })
                });
                let to_fetch = suppliers
                    .map(|thing| musts.rooms[thing.room])
                    .reduce(|a, b| a & b);
                musts.switches[index] =
                    bit(index) | musts.rooms[switch.room] | to_fetch.unwrap_or(0);
            }
            for exit in board.exits() {
                let by_this_exit = musts.rooms[exit.from] | musts.of_switches(exit.needs);
                narrowed |= !has_all(by_this_exit, musts.rooms[exit.to]);
                musts.rooms[exit.to] &= by_this_exit;
            }
        }
        musts
    }

    fn of_switches(&self, switches: Bits) -> Bits {
        members(switches).fold(0, |all, switch| all | self.switches[switch])
    }

    /// One name for the rooms that a thing brought to `room` can certainly be hauled between.
    fn anchor(&self, board: &Board, kind: Carried, room: usize) -> usize {
        let region = board.flood(bit(room), Gait::Haul, self.rooms[room]);
        match region & board.origins(kind) {
            0 => lowest(region),
            origins => lowest(origins),
        }
    }
}
