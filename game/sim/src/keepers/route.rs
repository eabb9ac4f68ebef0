//! A way round things, by A* over a grid of floors. Costs are whole numbers, so the way is the
//! same everywhere.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
};

use common::keepers::Build;
use glam::{Vec3, vec3};

use super::walker::{body, foothold};
use crate::solids::Space;

const CELL: f32 = 0.6;
/// How many cells are looked from before it gives up.
const BUDGET: usize = 900;

/// Along, up and across from the start. Floors a metre apart are different cells.
type Cell = [i32; 3];

/// The floors to go by, ending within a cell of `to`; none if no way was found in the budget.
pub(crate) fn find(space: &Space, build: &Build, from: Vec3, to: Vec3) -> Option<Vec<Vec3>> {
    let cost = |length: f32| (length * 100.0) as u32;
    let body = body(build);
    let mut reached =
        BTreeMap::<Cell, (Vec3, u32, Option<Cell>)>::from([([0; 3], (from, 0, None))]);
    let mut open = BinaryHeap::from([(Reverse(0), [0; 3])]);
    for _ in 0..BUDGET {
        let (_, cell) = open.pop()?;
        let (at, so_far, _) = reached[&cell];
        if at.distance(to) < CELL && space.sees(at + Vec3::Y * 0.3, to + Vec3::Y * 0.3) {
            let back = std::iter::successors(Some(cell), |cell| reached[cell].2);
            let mut way: Vec<_> = back.map(|cell| reached[&cell].0).collect();
            way.reverse();
            return Some(way);
        }
        for (x, z) in [
            (1, 0),
            (0, 1),
            (-1, 0),
            (0, -1),
            (1, 1),
            (1, -1),
            (-1, 1),
            (-1, -1),
        ] {
            let motion = vec3(x as f32, 0.0, z as f32) * CELL;
            let beside = |level: i32| [cell[0] + x, level, cell[2] + z];
            if reached.contains_key(&beside(cell[1]))
                || body.first_wall(space, at, motion).is_some()
            {
                continue;
            }
            let Some(floor) = foothold(space, build, at + motion) else {
                continue;
            };
            let (next, place) = (
                beside((floor - from.y).round() as i32),
                (at + motion).with_y(floor),
            );
            if !reached.contains_key(&next) && body.overlap(space, place) == 0.0 {
                let so_far = so_far + cost(at.distance(place));
                reached.insert(next, (place, so_far, Some(cell)));
                open.push((Reverse(so_far + cost(1.3 * place.distance(to))), next));
            }
        }
    }
    None
}
