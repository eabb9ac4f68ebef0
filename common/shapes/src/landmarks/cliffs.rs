//! The outlines of a cliff and of a mesa.

use std::f32::consts::TAU;

use common::level::{
    Kind,
    kind::{Cliff, Mesa},
};
use glam::{Vec2, Vec3Swizzles};

use super::{scarp::Scarp, valley};
use crate::{
    Bounds, Placement,
    noise::{ease, smooth},
};

/// The head of each way up a kind, in its own space, facing down the way.
pub fn ways_up(kind: &Kind) -> Vec<Placement> {
    let heads = |scarp: Scarp| scarp.ways.iter().map(|way| scarp.head(*way)).collect();
    scarp(kind).map(heads).unwrap_or_default()
}

pub(super) fn scarp(kind: &Kind) -> Option<Scarp> {
    match kind {
        Kind::Cliff(settings) => Some(cliff(settings)),
        Kind::Mesa(settings) => Some(mesa(settings)),
        Kind::Valley(settings) => Some(valley::scarp(settings)),
        _ => None,
    }
}

/// How far a point is from the nearest part of a path.
pub(super) fn from_path(path: &[Vec2], point: Vec2) -> f32 {
    let squared = path.windows(2).map(|leg| {
        let (along, off) = (leg[1] - leg[0], point - leg[0]);
        let share = (off.dot(along) / along.length_squared().max(1e-6)).clamp(0.0, 1.0);
        off.distance_squared(along * share)
    });
    squared.fold(f32::MAX, f32::min).sqrt()
}

fn cliff(cliff: &Cliff) -> Scarp {
    const LEGS: u8 = 12;
    let half_depth = cliff.depth / 2.0;
    let half_spine = cliff.half_spine();
    let path = Vec::from_iter(
        (0..=LEGS).map(|leg| cliff.spine(2.0 * f32::from(leg) / f32::from(LEGS) - 1.0).0),
    );
    let bounds = Bounds::around(path.iter().map(|at| at.extend(0.0).xzy())).grown(half_depth);
    let (ends, seed) = ([cliff.spine(-1.0).0, cliff.spine(1.0).0], cliff.seed);
    let mut scarp = Scarp {
        outline: Box::new(move |at| half_depth - from_path(&path, at)),
        area: [bounds.min.xz(), bounds.max.xz()],
        relief: Box::new(move |at| {
            let from_end = at.distance(ends[0]).min(at.distance(ends[1]));
            let swell = 0.2 * (smooth(at / 45.0, seed) - 0.5);
            1.0 + swell - 0.25 * ease(1.0 - from_end / 40.0) * (half_spine / 40.0).min(1.0)
        }),
        peak: None,
        height: cliff.height,
        scree: cliff.scree * cliff.height,
        rough: cliff.rough,
        ways: Vec::new(),
        clearings: Vec::new(),
        rock: cliff.rock,
        seed,
    };
    // A short cliff has room for fewer.
    let ways = cliff.ways.min(1 + (half_spine / 5.0) as u32);
    let way = |index| cliff.spine((2 * index + 1) as f32 / ways as f32 - 1.0);
    scarp.ways = (0..ways)
        .map(way)
        .map(|(at, front)| scarp.site(at, front))
        .collect();
    scarp
}

fn mesa(mesa: &Mesa) -> Scarp {
    let (radius, seed) = (mesa.width / 2.0, mesa.seed);
    let outline = move |at: Vec2| {
        let lobes = smooth(at.normalize_or_zero() * 0.9 + 4.0, seed) - 0.5;
        radius * (1.0 + 0.3 * lobes) - at.length()
    };
    let mut scarp = Scarp {
        outline: Box::new(outline),
        area: [-1.15, 1.15].map(|side| Vec2::splat(side * radius)),
        relief: Box::new(|_| 1.0),
        peak: None,
        height: mesa.height,
        scree: mesa.scree * mesa.height,
        rough: mesa.rough,
        ways: Vec::new(),
        clearings: Vec::new(),
        rock: mesa.rock,
        seed,
    };
    let way = |index| Vec2::from_angle(TAU * index as f32 / mesa.ways as f32).perp();
    scarp.ways = (0..mesa.ways)
        .map(way)
        .map(|way| scarp.site(way, way))
        .collect();
    scarp
}
