//! A shortest way to win, by A* over real positions.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::board::{Board, Gait};
use super::estimate::{Estimate, useful_switches};
use super::finish::Finisher;
use super::{Budget, OutOfWork};
use crate::tomb::bits::{Bits, bit, members};
use crate::tomb::rules::{Place, Position, Step};

/// The most work spent on proving a way shortest. Past it, a way that is merely short will do.
const EFFORT: u32 = 10_000;

/// With no more useful switches left than this, a hint follows a shortest way.
const FEW_SWITCHES: u32 = 12;

struct Node {
    position: Position,
    steps: usize,
    /// The node before, and the step from it.
    came_by: Option<(usize, Step)>,
}

/// A shortest way from `start`, unless finding one takes too much work.
pub fn way(board: &Board, start: &Position, budget: &mut Budget) -> Option<Vec<Step>> {
    way_within(board, start, budget, EFFORT)
}

/// What to do next in a position that can be won.
///
/// The method is chosen by the switches left, and not by how hard this very position proves. Two
/// methods at neighbouring positions could send him back and forth for ever.
pub fn next_step(
    board: &Board,
    finisher: &mut Finisher,
    start: &Position,
) -> Result<Option<Step>, OutOfWork> {
    let left = useful_switches(board) & !start.done();
    let is_near_the_end = left.count_ones() <= FEW_SWITCHES;
    match is_near_the_end.then(|| way_within(board, start, &mut finisher.budget, u32::MAX)) {
        Some(Some(steps)) => Ok(steps.first().copied()),
        _ => step_to_progress(board, finisher, start),
    }
}

fn way_within(
    board: &Board,
    start: &Position,
    budget: &mut Budget,
    most: u32,
) -> Option<Vec<Step>> {
    // Half is kept back for finding a longer way instead.
    let allowed = most.min(budget.0 / 2);
    let mut effort = Budget(allowed);
    let way = search(board, start, &mut effort);
    budget.0 -= allowed - effort.0;
    way.ok().flatten()
}

fn search(
    board: &Board,
    start: &Position,
    effort: &mut Budget,
) -> Result<Option<Vec<Step>>, OutOfWork> {
    let mut estimate = Estimate::new(board, start);
    let mut nodes = vec![Node {
        position: *start,
        steps: 0,
        came_by: None,
    }];
    let mut fewest = FxHashMap::from_iter([(*start, 0)]);
    // Among equally promising nodes, the one furthest along comes first.
    let mut open = BinaryHeap::from([(Reverse(0), 0, 0)]);
    let mut candidates = Vec::new();
    while let Some((_, steps, index)) = open.pop() {
        let position = nodes[index].position;
        if position.is_won(board.plan) {
            let links =
                std::iter::successors(nodes[index].came_by, |&(before, _)| nodes[before].came_by);
            let mut way: Vec<Step> = links.map(|(_, step)| step).collect();
            way.reverse();
            return Ok(Some(way));
        }
        if fewest[&position] < nodes[index].steps {
            continue;
        }
        effort.spend()?;
        list_worthwhile(board, &position, estimate.useful, &mut candidates);
        for step in candidates.drain(..) {
            let Some(mut next) = position.after(board.plan, step) else {
                continue;
            };
            if matches!(step, Step::Do { .. } | Step::Put) {
                forget_unwanted(board, &mut next, estimate.useful);
            }
            match fewest.entry(next) {
                Entry::Occupied(known) if *known.get() <= steps + 1 => continue,
                entry => entry.insert_entry(steps + 1),
            };
            if let Some(left) = estimate.steps_left(&next, effort)? {
                open.push((Reverse(steps + 1 + left), steps + 1, nodes.len()));
                nodes.push(Node {
                    position: next,
                    steps: steps + 1,
                    came_by: Some((index, step)),
                });
            }
        }
    }
    Ok(None)
}

/// The first step towards the nearest win, or the nearest useful switch that leaves a win open.
///
/// The distance to that falls with every such step, so following them never goes round in circles.
fn step_to_progress(
    board: &Board,
    finisher: &mut Finisher,
    start: &Position,
) -> Result<Option<Step>, OutOfWork> {
    let useful = useful_switches(board);
    let mut seen = FxHashSet::from_iter([*start]);
    let mut queue = VecDeque::from([(*start, None)]);
    let mut candidates = Vec::new();
    while let Some((position, first)) = queue.pop_front() {
        finisher.budget.spend()?;
        if position.is_won(board.plan) {
            return Ok(first);
        } else if position.done() != start.done() {
            if finisher.can_win(board, board.situation(&position))? {
                return Ok(first);
            }
            continue;
        }
        // He can keep hold of a thing until he needs the hand, or might carry it past recall.
        let room = position.room();
        let may_put = board
            .exits_from(room)
            .iter()
            .any(|exit| !exit.suits(Gait::Haul))
            || board
                .carried
                .iter()
                .any(|&(_, thing)| position.place(thing) == Place::In(room));
        list_worthwhile(board, &position, useful, &mut candidates);
        for step in candidates
            .drain(..)
            .filter(|&step| may_put || step != Step::Put)
        {
            let next = position
                .after(board.plan, step)
                .filter(|&next| seen.insert(next));
            queue.extend(next.map(|next| (next, first.or(Some(step)))));
        }
    }
    Ok(None)
}

/// Lists the steps that a shortest way may need. Some may be against the rules.
fn list_worthwhile(board: &Board, position: &Position, useful: Bits, steps: &mut Vec<Step>) {
    let (plan, room) = (board.plan, position.room());
    let lying_here =
        || (0..plan.things.len()).filter(|&thing| position.place(thing) == Place::In(room));
    for exit in board
        .exits_from(room)
        .iter()
        .filter(|exit| exit.is_open(position.done()))
    {
        // Pushing a block towards its plate costs no more than walking, and can only help.
        let way = exit.way;
        let block = lying_here().find(|&thing| {
            plan.things[thing].room == room && plan.ways[way].is_lane_of(&plan.things[thing])
        });
        steps.push(block.map_or(Step::Go { way }, |thing| Step::Push { way, thing }));
    }
    steps.extend(lying_here().map(|thing| Step::Take { thing }));
    steps.push(Step::Put);
    steps.extend(
        members(board.switches_in(bit(room)) & useful & !position.done())
            .map(|switch| Step::Do { switch }),
    );
}

fn forget_unwanted(board: &Board, position: &mut Position, useful: Bits) {
    for &(kind, thing) in &board.carried {
        if let Place::In(room) = position.place(thing)
            && !board
                .prospects(kind, room)
                .is_wanted(position.done() | !useful)
        {
            position.set_place(thing, Place::UsedUp);
        }
    }
}
