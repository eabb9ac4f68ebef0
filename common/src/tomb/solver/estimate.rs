//! A lower bound on the steps left to a win: their exact number in an easier game, in which he
//! keeps every thing that he has once picked up and his hands never hinder him.

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::board::{Board, Exit};
use super::{Budget, OutOfWork};
use crate::tomb::bits::{Bits, bit, has, has_all, members, set_of};
use crate::tomb::plan::{Carried, MAX_ROOMS, MAX_SWITCHES, MAX_THINGS, SwitchKind};
use crate::tomb::rules::{Place, Position};

const NEVER: u16 = u16::MAX;

/// How far he has got in the easier game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Progress {
    done: Bits,
    /// The things he has picked up, or has no more use for, by their index in `Estimate::things`.
    taken: Bits,
}

/// A thing that is still in play where the search starts.
struct Supply {
    thing: usize,
    room: usize,
    /// The useful switches it could be brought to.
    switches: Bits,
    crosses_pits: bool,
}

pub struct Estimate<'a> {
    board: &'a Board<'a>,
    start_room: usize,
    /// The switches that bear on a win.
    pub useful: Bits,
    things: Vec<Supply>,
    /// Exits that are shut at the start, or need a hook.
    barred: Vec<Exit>,
    /// For each room, the rooms it leads to and the rooms that lead to it, by the other exits.
    links: Vec<(Bits, Bits)>,
    /// Where in `steps` each progress has its row, of one number a room.
    rows: FxHashMap<Progress, usize>,
    steps: Vec<u16>,
}

impl<'a> Estimate<'a> {
    pub fn new(board: &'a Board<'a>, start: &Position) -> Self {
        let useful = useful_switches(board);
        let things = board.carried.iter().filter_map(|&(kind, thing)| {
            let room = start.room_of(thing)?;
            let prospects = board.prospects(kind, room);
            let crosses_pits = kind == Carried::Hook && prospects.crosses_pits;
            Some(Supply {
                thing,
                room,
                switches: prospects.switches & useful,
                crosses_pits,
            })
        });
        let (barred, free): (Vec<Exit>, Vec<Exit>) = board
            .exits()
            .iter()
            .partition(|exit| exit.is_pit() || !exit.is_open(start.done()));
        let mut links = vec![(0, 0); board.plan.rooms];
        free.iter().for_each(|exit| link(&mut links, exit));
        let (rows, steps) = Default::default();
        Self {
            board,
            start_room: start.room(),
            useful,
            things: things.collect(),
            barred,
            links,
            rows,
            steps,
        }
    }

    /// No win from `position` takes fewer steps. `None` where there is no win.
    pub fn steps_left(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Option<usize>, OutOfWork> {
        let has_moved = |supply: &Supply| position.place(supply.thing) != Place::In(supply.room);
        let taken = set_of((0..self.things.len()).filter(|&index| has_moved(&self.things[index])));
        let row = self.row(
            Progress {
                done: position.done(),
                taken,
            },
            budget,
        )?;
        let steps = self.steps[row + position.room()];
        Ok((steps != NEVER).then_some(steps.into()))
    }

    fn row(&mut self, mut progress: Progress, budget: &mut Budget) -> Result<usize, OutOfWork> {
        let (mut supplied, mut has_hook) = (0, false);
        for (index, supply) in self.things.iter().enumerate() {
            if has(progress.taken, index) {
                supplied |= supply.switches;
                has_hook |= supply.crosses_pits;
            } else if !supply.crosses_pits && has_all(progress.done, supply.switches) {
                progress.taken |= bit(index);
            }
        }
        if let Some(&row) = self.rows.get(&progress) {
            return Ok(row);
        }
        budget.spend()?;

        let Progress { done, taken } = progress;
        let plan = self.board.plan;
        let mut links: ArrayVec<_, MAX_ROOMS> = self.links.iter().copied().collect();
        let open = self
            .barred
            .iter()
            .filter(|exit| exit.is_open(done) && (has_hook || !exit.is_pit()));
        open.for_each(|exit| link(&mut links, exit));
        let (mut in_reach, mut ring) = (0, bit(self.start_room));
        while ring != 0 {
            in_reach |= ring;
            ring = members(ring).fold(0, |next, room| next | links[room].0) & !in_reach;
        }

        // Each room where he can make progress, with the steps to a win if he goes there next.
        let mut goals = ArrayVec::<(u16, usize), { MAX_SWITCHES + MAX_THINGS + 1 }>::new();
        if has(done, self.board.falcon) {
            goals.push((0, plan.entrance));
        }
        let mut aim = |this: &mut Self, room: usize, next| {
            let row = this.row(next, budget)?;
            goals.push((this.steps[row + room].saturating_add(1), room));
            Ok(())
        };
        for switch in members(self.board.switches_in(in_reach) & self.useful & !done) {
            if has(supplied, switch) || self.board.is_free(switch, done, false) {
                aim(
                    self,
                    plan.switches[switch].room,
                    Progress {
                        done: done | bit(switch),
                        taken,
                    },
                )?;
            }
        }
        for index in (0..self.things.len()).filter(|&index| !has(taken, index)) {
            if has(in_reach, self.things[index].room) {
                aim(
                    self,
                    self.things[index].room,
                    Progress {
                        done,
                        taken: taken | bit(index),
                    },
                )?;
            }
        }

        let row = self.steps.len();
        self.steps.resize(row + plan.rooms, NEVER);
        spread_back(&mut self.steps[row..], &links, &mut goals);
        self.rows.insert(progress, row);
        Ok(row)
    }
}

fn link(links: &mut [(Bits, Bits)], exit: &Exit) {
    links[exit.from].0 |= bit(exit.to);
    links[exit.to].1 |= bit(exit.from);
}

/// Gives each room the least, over the goals, of the walk to a goal plus that goal's own steps.
fn spread_back(steps: &mut [u16], links: &[(Bits, Bits)], goals: &mut [(u16, usize)]) {
    goals.sort_unstable();
    let mut goals = goals.iter().filter(|goal| goal.0 != NEVER).peekable();
    let (mut reached, mut ring, mut count) = (0, 0, 0);
    loop {
        if ring == 0 {
            let Some(goal) = goals.peek() else { return };
            count = goal.0;
        }
        while let Some(goal) = goals.next_if(|goal| goal.0 == count) {
            ring |= bit(goal.1) & !reached;
        }
        reached |= ring;
        members(ring).for_each(|room| steps[room] = count);
        ring = members(ring).fold(0, |next, room| next | links[room].1) & !reached;
        count += 1;
    }
}

/// The falcon, the switches that open something, and the leaves that those ask for.
pub fn useful_switches(board: &Board) -> Bits {
    let mut useful = board
        .exits()
        .iter()
        .fold(bit(board.falcon), |all, exit| all | exit.needs);
    loop {
        let leaves =
            set_of(
                members(useful).filter_map(|switch| match board.plan.switches[switch].kind {
                    SwitchKind::Guardian { leaf } => Some(leaf),
                    _ => None,
                }),
            );
        if has_all(useful, leaves) {
            return useful;
        }
        useful |= leaves;
    }
}
