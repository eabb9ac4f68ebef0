//! What an honest player can still achieve. He loses nothing by doing a harmless switch at once,
//! so only settled situations are searched.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::board::{Board, Flood, Gait};
use super::situation::{Choice, Conduct, Situation};
use super::{Budget, OutOfWork};
use crate::tomb::bits::{Bits, bit, has, has_all, members, set_of};
use crate::tomb::plan::Carried;

/// Rooms that can be stood in and switches that can be done, though perhaps not all in one game.
#[derive(Clone, Copy, Default)]
pub struct Scope {
    pub rooms: Bits,
    pub switches: Bits,
}

/// A choice, with the situation that it is made in.
pub type Turn = (Situation, Choice);

/// The turns that lead to a situation, last first. Searches share their common beginnings.
#[derive(Clone, Default)]
pub struct Trail(Option<Rc<(Turn, Trail)>>);

impl Trail {
    pub fn then(&self, turn: Turn) -> Self {
        Self(Some(Rc::new((turn, self.clone()))))
    }

    /// The turns, first first.
    pub fn turns(&self) -> Vec<Turn> {
        let links = std::iter::successors(self.0.as_ref(), |link| link.1.0.as_ref());
        let mut turns: Vec<_> = links.map(|link| link.0).collect();
        turns.reverse();
        turns
    }
}

impl Drop for Trail {
    /// Unlinks in a loop, since a long trail dropped by recursion would overflow the stack.
    fn drop(&mut self) {
        while let Some((_, mut earlier)) = self.0.take().and_then(Rc::into_inner) {
            self.0 = earlier.0.take();
        }
    }
}

pub struct Finisher {
    pub budget: Budget,
    /// Whether each settled situation met so far can be won.
    known: FxHashMap<Situation, bool>,
}

impl Finisher {
    pub fn new(budget: Budget) -> Self {
        Self {
            budget,
            known: FxHashMap::default(),
        }
    }

    pub fn can_win(&mut self, board: &Board, start: Situation) -> Result<bool, OutOfWork> {
        Ok(self.search(board, start, true)?.is_some())
    }

    /// The turns of some win from `start`.
    pub fn winning_turns(
        &mut self,
        board: &Board,
        start: Situation,
    ) -> Result<Option<Vec<Turn>>, OutOfWork> {
        self.search(board, start, false)
    }

    /// Searches depth first for a win, or with `trust` for a situation already known to lead to one.
    fn search(
        &mut self,
        board: &Board,
        start: Situation,
        trust: bool,
    ) -> Result<Option<Vec<Turn>>, OutOfWork> {
        let mut seen = FxHashSet::default();
        let mut stack = vec![(start, Trail::default())];
        while let Some((situation, trail)) = stack.pop() {
            let (situation, area) = self.settle(board, situation)?;
            let known = self.known.get(&situation).copied();
            let has_won = has(situation.done, board.falcon) && has(area, board.plan.entrance);
            if has_won || (trust && known == Some(true)) {
                let turns = trail.turns();
                self.known.extend(turns.iter().map(|turn| (turn.0, true)));
                return Ok(Some(turns));
            }
            if known == Some(false) || !seen.insert(situation) || !might_win(board, &situation) {
                continue;
            }
            let choices = board.choices(&situation, area, Conduct::HONEST).into_iter();
            stack.extend(choices.map(|choice| {
                (
                    after(board, situation, choice),
                    trail.then((situation, choice)),
                )
            }));
        }
        self.known
            .extend(seen.into_iter().map(|situation| (situation, false)));
        Ok(None)
    }

    /// Everything he can get to from `start`. The switches are complete only `with_switches`.
    pub fn scope(
        &mut self,
        board: &Board,
        start: Situation,
        with_switches: bool,
    ) -> Result<Scope, OutOfWork> {
        let mut found = Scope::default();
        let mut seen = FxHashSet::default();
        let mut stack = vec![start];
        let is_within = |found: Scope, hoped: Scope| {
            has_all(found.rooms, hoped.rooms)
                && (!with_switches || has_all(found.switches, hoped.switches))
        };
        let most = at_best(board, &start);
        while let Some(situation) = stack.pop().filter(|_| !is_within(found, most)) {
            let (situation, area) = self.settle(board, situation)?;
            found.rooms |= area;
            found.switches |= situation.done;
            if seen.insert(situation) && !is_within(found, at_best(board, &situation)) {
                let choices = board.choices(&situation, area, Conduct::HONEST).into_iter();
                stack.extend(choices.map(|choice| after(board, situation, choice)));
            }
        }
        Ok(found)
    }

    fn settle(
        &mut self,
        board: &Board,
        mut situation: Situation,
    ) -> Result<(Situation, Bits), OutOfWork> {
        self.budget.spend()?;
        let area = board.settle(&mut situation, Conduct::HONEST);
        board.gather(&mut situation);
        Ok((board.canonical(situation, area), area))
    }
}

fn after(board: &Board, situation: Situation, choice: Choice) -> Situation {
    situation.after(board, choice, |_, room| room)
}

/// False only where there is certainly no win.
fn might_win(board: &Board, situation: &Situation) -> bool {
    let best = at_best(board, situation);
    let falcon_room = board.plan.switches[board.falcon].room;
    let leaves_from = if has(situation.done, board.falcon) {
        situation.room
    } else {
        falcon_room
    };
    has(best.switches, board.falcon)
        && has(best.rooms, board.plan.entrance)
        && has(
            board.flood(bit(leaves_from), Gait::Any, best.switches),
            board.plan.entrance,
        )
}

/// The scope he would have if nothing were ever used up, and he and each thing could be in every
/// room they have got to at once. The true scope lies within it.
fn at_best(board: &Board, situation: &Situation) -> Scope {
    let mut lying = [0; 3];
    board
        .things_in(situation)
        .for_each(|(_, kind, room)| lying[kind as usize] |= bit(room));
    let mut boy = Flood::from(bit(situation.room));
    let mut brought = [Flood::from(0); 3];
    let (mut done, mut in_reach) = (situation.done, 0);
    loop {
        in_reach |= board.switches_in(board.spread(&mut boy, Gait::Roam, done));
        for kind in Carried::ALL {
            brought[kind as usize].add(lying[kind as usize] & boy.rooms);
            board.spread(&mut brought[kind as usize], Gait::with(kind), done);
        }
        let ready = set_of(members(in_reach & !done).filter(|&index| {
            let switch = board.plan.switches[index];
            let is_brought = |kind| has(brought[kind as usize].rooms, switch.room);
            switch
                .kind
                .wants()
                .map_or_else(|| board.is_free(index, done, false), is_brought)
        }));
        let swung_to = brought[Carried::Hook as usize].rooms;
        if ready == 0 && has_all(boy.rooms, swung_to) {
            return Scope {
                rooms: boy.rooms,
                switches: done,
            };
        }
        done |= ready;
        boy.add(swung_to);
    }
}
