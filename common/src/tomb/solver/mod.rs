//! Judges a plan: can it be finished, can he get stuck, and can every room be stood in?
//!
//! Start with [`judge`] for the verdict alone, [`solve`] for the routes as well, or [`Solver`] to
//! ask about other positions. `docs/solver.md` explains the method and why it is exact.

mod board;
mod errands;
mod estimate;
pub mod exhaustive;
mod finish;
mod interest;
mod shortest;
mod situation;
mod traps;

use serde::Serialize;

use self::board::Board;
use self::finish::Finisher;
pub use self::interest::{Interest, is_lost};
use super::bits::{Bits, has};
use super::plan::Plan;
use super::rules::{Position, Step};

/// The first of these that applies to a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The work limit ran out.
    Undecided,
    /// No win can be reached without guessing.
    Unfinishable,
    /// He can reach a position, lucky guesses allowed, from which he cannot win without guessing.
    Stuck,
    /// Some room cannot be stood in without guessing.
    Unreached,
    Sound,
}

/// A verdict, and the rooms that cannot be stood in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Judgement {
    pub verdict: Verdict,
    pub unreached: Vec<usize>,
}

/// A judgement with the routes that show it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Solution {
    #[serde(flatten)]
    pub judgement: Judgement,
    /// Whether `way` is proved to be a shortest one.
    pub shortest: bool,
    /// Steps from the start whose last leaves him unable to win.
    pub trap: Option<Vec<Step>>,
    /// Steps from the start to a win, with no guess.
    pub way: Option<Vec<Step>>,
}

/// Steps to a win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub steps: Vec<Step>,
    /// Whether no shorter route exists.
    pub shortest: bool,
}

/// How many situations a job may still look at. It counts work and not time, so that a plan gets
/// the same answer on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget(pub u32);

/// The [`Budget`] ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the solver's work limit ran out")]
pub struct OutOfWork;

impl Budget {
    /// The limit of the command line and the editors.
    pub const STANDARD: Self = Self(4_000_000);

    fn spend(&mut self) -> Result<(), OutOfWork> {
        if interest::is_lost() {
            self.0 = 0;
        }
        self.0 = self.0.checked_sub(1).ok_or(OutOfWork)?;
        Ok(())
    }
}

impl Judgement {
    fn new(plan: &Plan, finishable: bool, stuck: bool, stood_in: Bits) -> Self {
        let unreached: Vec<usize> = (0..plan.rooms)
            .filter(|&room| !has(stood_in, room))
            .collect();
        let verdict = match (finishable, stuck, unreached.is_empty()) {
            (false, _, _) => Verdict::Unfinishable,
            (_, true, _) => Verdict::Stuck,
            (_, _, false) => Verdict::Unreached,
            _ => Verdict::Sound,
        };
        Self { verdict, unreached }
    }

    fn undecided() -> Self {
        Self {
            verdict: Verdict::Undecided,
            unreached: Vec::new(),
        }
    }
}

/// The verdict on a valid plan.
pub fn judge(plan: &Plan, budget: Budget) -> Judgement {
    Solver::new(plan, budget).judge()
}

/// The verdict on a valid plan, with a way through and a route into a trap.
pub fn solve(plan: &Plan, budget: Budget) -> Solution {
    Solver::new(plan, budget).solve()
}

/// Answers questions about one plan from one budget, remembering what it has found out.
pub struct Solver<'a> {
    board: Board<'a>,
    finisher: Finisher,
}

impl<'a> Solver<'a> {
    pub fn new(plan: &'a Plan, budget: Budget) -> Self {
        Self {
            board: Board::new(plan),
            finisher: Finisher::new(budget),
        }
    }

    /// What is left of the budget.
    pub fn budget(&self) -> Budget {
        self.finisher.budget
    }

    pub fn judge(&mut self) -> Judgement {
        self.prove().map_or_else(
            |OutOfWork| Judgement::undecided(),
            |(judgement, _)| judgement,
        )
    }

    /// Whether the plan is sound. Quicker than [`Self::judge`] where it is not.
    pub fn is_sound(&mut self) -> Result<bool, OutOfWork> {
        let start = self.start();
        Ok(self.can_win(&start)?
            && self.rooms_from(&start)?.count_ones() as usize == self.board.plan.rooms
            && traps::find(&self.board, &mut self.finisher)?.is_none())
    }

    pub fn solve(&mut self) -> Solution {
        self.prove_with_routes()
            .unwrap_or_else(|OutOfWork| Solution {
                judgement: Judgement::undecided(),
                shortest: false,
                trap: None,
                way: None,
            })
    }

    /// Whether he can win from `position` without guessing.
    pub fn can_win(&mut self, position: &Position) -> Result<bool, OutOfWork> {
        self.finisher
            .can_win(&self.board, self.board.situation(position))
    }

    /// The rooms he can stand in from `position` without guessing.
    pub fn rooms_from(&mut self, position: &Position) -> Result<Bits, OutOfWork> {
        Ok(self
            .finisher
            .scope(&self.board, self.board.situation(position), false)?
            .rooms)
    }

    /// The switches that are done at `position`, or that he can do from there without guessing.
    pub fn switches_from(&mut self, position: &Position) -> Result<Bits, OutOfWork> {
        Ok(self
            .finisher
            .scope(&self.board, self.board.situation(position), true)?
            .switches)
    }

    /// A way to win from `position` without guessing, if there is one.
    pub fn way_from(&mut self, position: &Position) -> Result<Option<Route>, OutOfWork> {
        if !self.can_win(position)? {
            return Ok(None);
        }
        if let Some(steps) = shortest::way(&self.board, position, &mut self.finisher.budget) {
            return Ok(Some(Route {
                steps,
                shortest: true,
            }));
        }
        let steps = errands::way(&self.board, &mut self.finisher, position)?;
        Ok(Some(Route {
            steps,
            shortest: false,
        }))
    }

    /// What to do next; `None` when he has won or cannot. It is the first step of a shortest way
    /// when few switches are left, and otherwise leads to the nearest progress.
    pub fn next_step(&mut self, position: &Position) -> Result<Option<Step>, OutOfWork> {
        if !self.can_win(position)? {
            return Ok(None);
        }
        shortest::next_step(&self.board, &mut self.finisher, position)
    }

    fn start(&self) -> Position {
        Position::start(self.board.plan)
    }

    fn prove(&mut self) -> Result<(Judgement, Option<traps::Trap>), OutOfWork> {
        let start = self.start();
        let finishable = self.can_win(&start)?;
        let trap = if finishable {
            traps::find(&self.board, &mut self.finisher)?
        } else {
            None
        };
        let stood_in = self.rooms_from(&start)?;
        Ok((
            Judgement::new(self.board.plan, finishable, trap.is_some(), stood_in),
            trap,
        ))
    }

    fn prove_with_routes(&mut self) -> Result<Solution, OutOfWork> {
        let budget = self.budget();
        let (judgement, trap) = self.prove()?;
        // The routes get the budget afresh, so that a verdict only just reached is not lost to them.
        self.finisher.budget = budget;
        let trap = trap
            .map(|trap| errands::into_trap(&self.board, &mut self.finisher, &trap))
            .transpose()?;
        let route = self.way_from(&self.start())?;
        let shortest = route.as_ref().is_some_and(|route| route.shortest);
        Ok(Solution {
            judgement,
            shortest,
            trap,
            way: route.map(|route| route.steps),
        })
    }
}
