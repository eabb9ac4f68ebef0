//! Turns the outcome of a search over situations into real steps, and trims what was not needed.

use super::OutOfWork;
use super::board::{Board, Exit, Gait};
use super::finish::{Finisher, Turn};
use super::situation::{Choice, Conduct};
use super::traps::Trap;
use crate::tomb::bits::{bit, has, members};
use crate::tomb::plan::{Carried, MAX_ROOMS, SwitchKind};
use crate::tomb::rules::{Place, Position, Step};

/// Something to do, with the walking and fetching left to be worked out.
#[derive(Clone, Copy)]
enum Errand {
    Do(usize),
    Cross(Exit, Option<Carried>),
    GoHome,
}

/// A way to win from a position that can be won. It is short, but not always the shortest.
pub fn way(
    board: &Board,
    finisher: &mut Finisher,
    from: &Position,
) -> Result<Vec<Step>, OutOfWork> {
    let turns = finisher
        .winning_turns(board, board.situation(from))?
        .expect("the position can be won");
    let start = Walker {
        board,
        position: *from,
        steps: Vec::new(),
        may_guess: false,
    };
    let mut errands = list_errands(start.clone(), &turns, Conduct::HONEST);
    errands.push(Errand::GoHome);
    trim(&start, errands, |end| Ok(end.is_won(board.plan)))
}

/// A short route from the start whose last step is the fatal one.
pub fn into_trap(
    board: &Board,
    finisher: &mut Finisher,
    trap: &Trap,
) -> Result<Vec<Step>, OutOfWork> {
    let start = Walker {
        board,
        position: Position::start(board.plan),
        steps: Vec::new(),
        may_guess: true,
    };
    let errands = list_errands(start.clone(), &trap.turns, trap.conduct);
    let mut is_lost =
        |position: &Position| Ok(!finisher.can_win(board, board.situation(position))?);
    let mut steps = trim(&start, errands, &mut is_lost)?;
    while let Some(before) = steps
        .split_last()
        .and_then(|(_, rest)| start.position.after_all(board.plan, rest))
    {
        if !is_lost(&before)? {
            break;
        }
        steps.pop();
    }
    Ok(steps)
}

/// The turns as errands, with every harmless switch in between, nearest first.
fn list_errands(mut walker: Walker, turns: &[Turn], conduct: Conduct) -> Vec<Errand> {
    let board = walker.board;
    let mut errands = Vec::new();
    let mut choices = turns.iter().map(|&(_, choice)| match choice {
        Choice::Cross { exit, with } => {
            Errand::Cross(exit, with.map(|thing| board.carried[thing].0))
        }
        Choice::Give { switch, .. } => Errand::Do(switch),
    });
    while let Some(errand) = walker.nearest_harmless(conduct).or_else(|| choices.next()) {
        walker
            .run(errand)
            .expect("the search found this errand possible");
        errands.push(errand);
    }
    errands
}

/// The steps of `errands`, less those errands without which the end is still `good`.
fn trim(
    start: &Walker,
    mut errands: Vec<Errand>,
    mut good: impl FnMut(&Position) -> Result<bool, OutOfWork>,
) -> Result<Vec<Step>, OutOfWork> {
    // Pairs go too, since a needless trip over a pit and back can only be cut whole.
    for length in [1, 2, 1] {
        let mut walker = start.clone();
        let mut before = Vec::with_capacity(errands.len());
        for &errand in &errands {
            before.push(Walker {
                steps: Vec::new(),
                ..walker
            });
            walker.run(errand);
        }
        for (index, mut walker) in before.into_iter().enumerate().rev() {
            let Some(rest) = errands.get(index + length..) else {
                continue;
            };
            if walker.run_all(rest).is_some() && good(&walker.position)? {
                errands.drain(index..index + length);
            }
        }
    }
    let mut walker = start.clone();
    walker
        .run_all(&errands)
        .expect("only errands that were not needed are gone");
    Ok(walker.steps)
}

/// Runs errands by the rules, noting each step.
#[derive(Clone)]
struct Walker<'a> {
    board: &'a Board<'a>,
    position: Position,
    steps: Vec<Step>,
    may_guess: bool,
}

impl Walker<'_> {
    fn nearest_harmless(&self, conduct: Conduct) -> Option<Errand> {
        let board = self.board;
        let area = board.flood(bit(self.position.room()), Gait::Walk, self.position.done());
        let ready = board.harmless(
            &board.situation(&self.position),
            area,
            board.switches_in(area),
            conduct,
        );
        members(ready).map(Errand::Do).min_by_key(|&errand| {
            let mut trial = Walker {
                steps: Vec::new(),
                ..*self
            };
            trial.run(errand).map_or(usize::MAX, |()| trial.steps.len())
        })
    }

    fn run_all(&mut self, errands: &[Errand]) -> Option<()> {
        errands.iter().try_for_each(|&errand| self.run(errand))
    }

    fn run(&mut self, errand: Errand) -> Option<()> {
        match errand {
            Errand::GoHome => self.go(self.board.plan.entrance, Gait::Walk),
            Errand::Cross(exit, with) => {
                self.bring(with, exit.from)?;
                if with.is_none() {
                    self.empty_hand();
                }
                self.step(Step::Go { way: exit.way })
            }
            Errand::Do(switch) => {
                let place = self.board.plan.switches[switch];
                if place.kind == SwitchKind::Plate {
                    self.push_block_into(place.room)?;
                }
                self.bring(place.kind.wants(), place.room)?;
                self.step(Step::Do { switch })
                    .or_else(|| self.may_guess.then(|| self.step(Step::Guess { switch }))?)
            }
        }
    }

    /// Goes to `room`, fetching first the nearest thing of the kind that can be hauled there.
    fn bring(&mut self, kind: Option<Carried>, room: usize) -> Option<()> {
        let Some(kind) = kind else {
            return self.go(room, Gait::Walk);
        };
        let region = self
            .board
            .flood(bit(room), Gait::Haul, self.position.done());
        let things = self
            .board
            .carried
            .iter()
            .filter(|carried| carried.0 == kind);
        let (_, thing, lying) = things
            .filter_map(|&(_, thing)| {
                let lying = self
                    .position
                    .room_of(thing)
                    .filter(|&lying| has(region, lying))?;
                let detour = self.path(self.position.room(), lying, Gait::Walk)?.len()
                    + self.path(lying, room, Gait::Haul)?.len()
                    + usize::from(self.position.held() != Some(thing));
                Some((detour, thing, lying))
            })
            .min()?;
        if self.position.held() != Some(thing) {
            self.go(lying, Gait::Walk)?;
            self.empty_hand();
            self.step(Step::Take { thing })?;
        }
        self.go(room, Gait::Haul)
    }

    fn push_block_into(&mut self, room: usize) -> Option<()> {
        let plan = self.board.plan;
        let mut blocks =
            (0..plan.things.len()).filter(|&thing| plan.things[thing].pushed_to() == Some(room));
        if blocks
            .clone()
            .any(|block| self.position.place(block) == Place::In(room))
        {
            return Some(());
        }
        let (thing, lane) = blocks.find_map(|block| {
            let mut exits = self.board.exits_from(plan.things[block].room).iter();
            let is_lane = |exit: &Exit| plan.ways[exit.way].is_lane_of(&plan.things[block]);
            Some((
                block,
                exits.find(|exit| is_lane(exit) && exit.is_open(self.position.done()))?,
            ))
        })?;
        self.go(lane.from, Gait::Walk)?;
        self.step(Step::Push {
            way: lane.way,
            thing,
        })
    }

    /// Goes to `room`, keeping hold of what he has for as long as he could bring it back.
    fn go(&mut self, room: usize, gait: Gait) -> Option<()> {
        self.path(self.position.room(), room, gait)?
            .into_iter()
            .try_for_each(|exit| {
                if !exit.suits(Gait::Haul) {
                    self.empty_hand();
                }
                self.step(Step::Go { way: exit.way })
            })
    }

    /// The fewest open exits that lead from one room to another.
    fn path(&self, from: usize, to: usize, gait: Gait) -> Option<Vec<Exit>> {
        let mut came_by: [Option<&Exit>; MAX_ROOMS] = [None; MAX_ROOMS];
        let (mut reached, mut ring) = (bit(from), bit(from));
        while !has(reached, to) && ring != 0 {
            for exit in
                members(std::mem::take(&mut ring)).flat_map(|room| self.board.exits_from(room))
            {
                if exit.suits(gait) && exit.is_open(self.position.done()) && !has(reached, exit.to)
                {
                    came_by[exit.to] = Some(exit);
                    reached |= bit(exit.to);
                    ring |= bit(exit.to);
                }
            }
        }
        let mut path: Vec<Exit> = std::iter::successors(came_by[to], |exit| came_by[exit.from])
            .copied()
            .collect();
        path.reverse();
        has(reached, to).then_some(path)
    }

    fn empty_hand(&mut self) {
        self.step(Step::Put);
    }

    fn step(&mut self, step: Step) -> Option<()> {
        self.position = self.position.after(self.board.plan, step)?;
        self.steps.push(step);
        Some(())
    }
}
