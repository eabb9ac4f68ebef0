//! Plain search through every position: the tests' reference and the benchmark's baseline.

use rustc_hash::FxHashMap;

use super::{Budget, Judgement, OutOfWork};
use crate::tomb::bits::set_of;
use crate::tomb::plan::Plan;
use crate::tomb::rules::{Position, Step};

/// What visiting every position shows.
pub struct Census {
    pub judgement: Judgement,
    /// Every position he can reach, guesses allowed, with the fewest steps from it to a win.
    /// The start comes first.
    pub positions: Vec<(Position, Option<usize>)>,
}

/// Visits every position of a valid plan, for one unit of `budget` each.
pub fn census(plan: &Plan, mut budget: Budget) -> Result<Census, OutOfWork> {
    let mut positions = vec![Position::start(plan)];
    let mut numbers = FxHashMap::from_iter([(positions[0], 0)]);
    let mut honest_steps = Vec::new();
    let mut from = 0;
    while let Some(&position) = positions.get(from as usize) {
        budget.spend()?;
        position.for_each_step(plan, |step, next| {
            let to = *numbers.entry(next).or_insert_with(|| {
                positions.push(next);
                positions.len() as u32 - 1
            });
            if !matches!(step, Step::Guess { .. }) {
                honest_steps.push((from, to));
            }
        });
        from += 1;
    }

    let from_start = distances(positions.len(), vec![0], honest_steps.iter().copied());
    let wins = (0..from)
        .filter(|&index| positions[index as usize].is_won(plan))
        .collect();
    let to_win = distances(
        positions.len(),
        wins,
        honest_steps.iter().map(|&(from, to)| (to, from)),
    );
    let honest = positions
        .iter()
        .zip(from_start)
        .filter(|(_, steps)| steps.is_some());
    let stood_in = set_of(honest.map(|(position, _)| position.room()));
    Ok(Census {
        judgement: Judgement::new(plan, to_win[0].is_some(), to_win.contains(&None), stood_in),
        positions: positions.into_iter().zip(to_win).collect(),
    })
}

/// Breadth-first distances from the nodes in `queue`.
fn distances(
    nodes: usize,
    mut queue: Vec<u32>,
    edges: impl Iterator<Item = (u32, u32)>,
) -> Vec<Option<usize>> {
    // Each node's edges are a linked list within one vector, which saves an allocation a node.
    let mut first_link = vec![u32::MAX; nodes];
    let mut links = Vec::new();
    for (from, to) in edges {
        let next_link = std::mem::replace(&mut first_link[from as usize], links.len() as u32);
        links.push((to, next_link));
    }
    let mut distances = vec![None; nodes];
    queue
        .iter()
        .for_each(|&node| distances[node as usize] = Some(0));
    let mut visited = 0;
    while let Some(&node) = queue.get(visited) {
        let further = distances[node as usize].map(|distance| distance + 1);
        let mut link = first_link[node as usize];
        while let Some(&(to, next_link)) = links.get(link as usize) {
            if distances[to as usize].is_none() {
                distances[to as usize] = further;
                queue.push(to);
            }
            link = next_link;
        }
        visited += 1;
    }
    distances
}
