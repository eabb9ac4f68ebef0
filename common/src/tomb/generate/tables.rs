//! How much of everything a generated tomb has.

use std::ops::RangeInclusive;

use super::Difficulty;
use crate::tomb::{Mummy, Passage, Role, Shape};

/// A kind of lock, before it is settled where its key lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    Block,
    HiddenSeal,
    Brazier,
    BlockBefore,
    HookPit,
    OverTheWall,
    Offering,
    TwoPlates,
    Sand,
    Guardian,
    Sphinx,
    Medjed,
    SideBlock,
    SideSeal,
    SideBrazier,
}

/// Easy, middling and hard weights down an axis, and then on a floor plan.
const LOCKS: [(Rule, [usize; 3], [usize; 3]); 15] = [
    (Rule::Block, [4, 3, 2], [3, 2, 1]),
    (Rule::HiddenSeal, [3, 3, 3], [2, 2, 2]),
    (Rule::Brazier, [2, 3, 3], [3, 3, 3]),
    (Rule::BlockBefore, [0, 2, 3], [0, 2, 2]),
    (Rule::HookPit, [0, 2, 3], [0, 3, 3]),
    (Rule::OverTheWall, [0, 2, 3], [0, 2, 3]),
    (Rule::Offering, [0, 1, 2], [0, 2, 2]),
    (Rule::TwoPlates, [0, 1, 2], [0, 1, 2]),
    (Rule::Sand, [2, 2, 2], [2, 2, 2]),
    (Rule::Guardian, [3, 3, 3], [3, 3, 3]),
    (Rule::Sphinx, [0, 3, 3], [0, 3, 3]),
    (Rule::Medjed, [0, 3, 2], [0, 3, 3]),
    (Rule::SideBlock, [0, 0, 0], [2, 2, 2]),
    (Rule::SideSeal, [0, 0, 0], [3, 3, 3]),
    (Rule::SideBrazier, [0, 0, 0], [0, 1, 2]),
];

/// Something to pick: its weight, and the most that a tomb has of it.
pub type Rationed<T> = (T, usize, usize);

pub struct Table {
    pub difficulty: Difficulty,
    /// From the entrance to the burial chamber, both included.
    pub trunk: RangeInclusive<usize>,
    pub side_rooms: RangeInclusive<usize>,
    pub locks: RangeInclusive<usize>,
    pub loops: RangeInclusive<usize>,
    pub lock_weights: Vec<(Rule, usize)>,
    pub roles: [Rationed<Role>; 4],
    pub passages: [Rationed<Passage>; 6],
    /// How often a lock makes do with an earlier torch or hook, where that can be carried to it.
    /// In a vast tomb, doing so always would leave no place for water or ladders.
    pub sharing_percent: usize,
    pub most_keepers: usize,
    pub most_sand: usize,
    pub mummies: usize,
    pub mummy_weights: [(Mummy, usize); 5],
    pub burial_mummies: &'static [Mummy],
    pub pit_percent: usize,
    pub most_rooms: usize,
    pub most_things: usize,
    pub most_switches: usize,
}

impl Table {
    pub fn of(difficulty: Difficulty, shape: Shape) -> Self {
        let (column, is_axis) = (difficulty as usize, shape == Shape::Axis);
        let by_difficulty = |row: [usize; 4]| row[column];
        let range = |row: [RangeInclusive<usize>; 4]| row[column].clone();
        let on_floor_plan = |row| if is_axis { 0..=0 } else { range(row) };
        let waters = by_difficulty([0, 1, if is_axis { 1 } else { 2 }, 2]);
        // A vast tomb has the locks of a hard one, and more of them.
        let lock_weights = LOCKS
            .map(|(rule, axis, floor)| (rule, if is_axis { axis } else { floor }[column.min(2)]));
        Self {
            difficulty,
            trunk: range(if is_axis {
                [4..=5, 6..=7, 8..=9, 8..=9]
            } else {
                [4..=5, 5..=6, 6..=7, 16..=20]
            }),
            side_rooms: on_floor_plan([1..=2, 3..=4, 4..=6, 24..=34]),
            locks: range([1..=2, 3..=4, 5..=6, 16..=22]),
            loops: on_floor_plan([0..=1, 1..=2, 1..=3, 3..=7]),
            lock_weights: lock_weights.into(),
            roles: [
                (Role::Corridor, 3, usize::MAX),
                (Role::Hall, 3, by_difficulty([2, 2, 2, 12])),
                (Role::Well, 2, by_difficulty([1, 1, 1, 6])),
                (Role::Gallery, 2, by_difficulty([0, 1, 1, 6])),
            ],
            passages: [
                (Passage::Doorway, 2, usize::MAX),
                (Passage::Stairs, 4, usize::MAX),
                (Passage::Crawl, 2, usize::MAX),
                (Passage::Water, 2, waters),
                (Passage::Ladder, 2, by_difficulty([0, 1, 1, 2])),
                (Passage::Rope, 3, by_difficulty([0, 1, 1, 3])),
            ],
            sharing_percent: if is_axis {
                0
            } else {
                by_difficulty([100, 100, 100, 40])
            },
            most_keepers: by_difficulty([1, 2, 3, 7]),
            most_sand: by_difficulty([1, 1, 1, 2]),
            mummies: by_difficulty([1, 2, if is_axis { 3 } else { 4 }, 11]),
            mummy_weights: [
                (Mummy::Shambler, 3),
                (Mummy::Priest, 2),
                (Mummy::Brute, by_difficulty([0, 2, 2, 2])),
                (Mummy::Crawler, by_difficulty([0, 2, 2, 2])),
                (Mummy::Child, by_difficulty([0, 0, 2, 2])),
            ],
            burial_mummies: match difficulty {
                Difficulty::Easy => &[],
                Difficulty::Middling => &[Mummy::Shambler, Mummy::Priest],
                Difficulty::Hard | Difficulty::Vast => &[Mummy::Royal],
            },
            pit_percent: by_difficulty([0, 20, 40, 20]),
            most_rooms: by_difficulty([16, 16, 16, 60]),
            most_things: by_difficulty([7, 7, 7, 16]),
            most_switches: by_difficulty([12, 12, 12, 48]),
        }
    }
}
