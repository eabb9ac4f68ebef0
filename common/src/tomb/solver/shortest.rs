//! A shortest way to win, by A* over real positions.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::board::Board;
use super::estimate::Estimate;
use super::{Budget, OutOfWork};
use crate::tomb::bits::{Bits, bit, members};
use crate::tomb::rules::{Place, Position, Step};

/// The most work spent on proving a way shortest. Past it, a way that is merely short will do.
const EFFORT: u32 = 20_000;

struct Node {
    position: Position,
    steps: usize,
    /// The node before, and the step from it.
    came_by: Option<(usize, Step)>,
}

/// A shortest way from `start`, unless finding one takes too much work.
pub fn way(board: &Board, start: &Position, budget: &mut Budget) -> Option<Vec<Step>> {
    // Half is kept back for finding a longer way instead.
    let allowed = EFFORT.min(budget.0 / 2);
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
