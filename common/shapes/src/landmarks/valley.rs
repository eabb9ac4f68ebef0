//! The Valley of the Kings: hills with a branching wadi cut into them from the front, and a peak at its head.

use common::level::kind::{Bedrock, Doorway, Valley};
use glam::{Vec2, vec2};

use super::{Mason, cliffs::from_path, scarp::Scarp};
use crate::{
    Placement,
    noise::{ease, hash, smooth, soft_min},
};

/// All in metres at size 1.
const CORNER: f32 = 30.0;
const PEAK: (Vec2, f32) = (vec2(0.0, -53.0), 33.0);
/// The number of each tomb, a place on the floor, and the way from there to its doorway.
const TOMBS: [(u32, Vec2, Vec2); 8] = [
    (9, vec2(0.0, -12.0), Vec2::NEG_Y),
    (17, vec2(0.0, 44.0), Vec2::X),
    (11, vec2(-35.0, 24.0), Vec2::NEG_X),
    (35, vec2(2.0, -4.0), Vec2::NEG_X),
    (6, vec2(35.0, 0.0), Vec2::X),
    (8, vec2(3.0, 60.0), Vec2::NEG_X),
    (34, vec2(-32.0, 25.0), Vec2::Y),
    (62, vec2(30.0, 1.0), Vec2::NEG_Y),
];
/// How far a doorway's own rock stands out from the cliff.
const DOORWAY_DEPTH: f32 = 4.2;

pub fn scarp(valley: &Valley) -> Scarp {
    let (size, seed) = (valley.size, valley.seed);
    let scree = (0.25 * valley.height).min(3.6 * size);
    let half_width = Scarp::apron(valley.height, scree) + 4.5 * size;
    let wander = |index| (vec2(hash(seed, index, 0), hash(seed, index, 1)) - 0.5) * 4.0;
    let wadi = Vec::from_iter(
        (Valley::WADI.iter().zip(0..)).map(|(at, index)| (at + wander(index)) * size),
    );
    let branches = Valley::BRANCHES.map(|branch| branch.map(|at| at * size));
    let outline = move |at: Vec2| {
        let beyond = at.abs() - (Valley::HALF - CORNER) * size;
        let from_core = beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0);
        let hills = (CORNER + 9.0 * (smooth(at / (30.0 * size), seed) - 0.7)) * size - from_core;
        let [west, east] = branches.map(|branch| from_path(&branch, at) + 2.5 * size);
        let floor = soft_min(from_path(&wadi, at), west.min(east), 2.0) - half_width;
        soft_min(hills, floor, 3.0)
    };
    let mut scarp = Scarp {
        outline: Box::new(outline),
        area: [-Valley::HALF * size, Valley::HALF * size],
        relief: Box::new(move |at| {
            let swell = 0.2 * (smooth(at / 31.0, seed + 1) - 0.5);
            1.15 + swell - 0.5 * ease(0.25 + 0.7 * at.y / (Valley::HALF.y * size))
        }),
        peak: Some((PEAK.0 * size, PEAK.1 * size)),
        height: valley.height,
        scree,
        rough: 1.9,
        ways: Vec::new(),
        clearings: Vec::new(),
        rock: Bedrock::Limestone,
        seed,
    };
    let tombs = TOMBS.iter().take(valley.tombs as usize);
    scarp.clearings = tombs
        .map(|&(_, from, way)| scarp.site(from * size, way))
        .collect();
    scarp.ways = vec![scarp.site(vec2(Valley::HALF.x + 9.0, 36.0) * size, Vec2::NEG_X)];
    scarp
}

pub fn doorways(valley: &Valley) -> impl Iterator<Item = (Doorway, Placement)> {
    let sites = scarp(valley).clearings.into_iter().zip(TOMBS).zip(1..);
    sites.map(|((site, (number, ..)), index)| {
        let doorway = Doorway {
            number,
            open: index == valley.open,
            ..Doorway::default()
        };
        (doorway, site.placement(DOORWAY_DEPTH, 0.0))
    })
}

pub fn build(mason: &mut Mason, valley: &Valley) {
    scarp(valley).build(mason);
    for (doorway, placement) in doorways(valley) {
        mason.include(doorway, placement);
    }
}
