//! The moves that the gallery can show, each played from the origin, facing east.

use std::f32::consts::TAU;

use bevy::utils::default;
use common::level::{Kind, kind::*};
use glam::Vec2;
use sim::Input;

use super::strip::water;

/// Each item faces west, towards him.
type Props = fn() -> Vec<(Kind, [f32; 3])>;

pub struct Move {
    pub name: &'static str,
    /// The first tick shown, and the ticks between frames.
    pub ticks: (u32, u32),
    pub input: fn(u32) -> Input,
    pub frames: u32,
    /// In metres, from one frame to the next.
    pub apart: f32,
    /// In degrees. All of it is turned, to be seen from another side.
    pub turn: f32,
    pub seen: Props,
    /// What the move needs but would hide it.
    pub unseen: Props,
    pub from_height: f32,
    /// How deep the water is, everywhere.
    pub water: f32,
}

impl Move {
    const fn new(name: &'static str, ticks: (u32, u32), input: fn(u32) -> Input) -> Self {
        Self {
            name,
            ticks,
            input,
            frames: 8,
            apart: 1.1,
            turn: 0.0,
            seen: Vec::new,
            unseen: Vec::new,
            from_height: 0.0,
            water: 0.0,
        }
    }

    const fn with(self, seen: Props) -> Self {
        Self { seen, ..self }
    }

    /// Something large, which needs room in each frame.
    const fn meeting(self, seen: Props) -> Self {
        Self {
            seen,
            frames: 5,
            apart: 1.9,
            ..self
        }
    }

    const fn by(self, unseen: Props) -> Self {
        Self { unseen, ..self }
    }

    const fn turned(self, turn: f32) -> Self {
        Self { turn, ..self }
    }

    const fn lying(self) -> Self {
        Self {
            frames: 7,
            apart: 1.4,
            ..self
        }
    }

    const fn in_water(self, water: f32) -> Self {
        Self {
            water,
            ..self.lying()
        }
    }

    /// He walks off a tower, and is left alone as he falls.
    const fn landing(name: &'static str, ticks: (u32, u32), tower: Props) -> Self {
        Self {
            from_height: 9.0,
            ..Self::new(name, ticks, |tick| east(if tick < 28 { 0.5 } else { 0.0 })).by(tower)
        }
    }
}

fn east(push: f32) -> Input {
    Input::towards(Vec2::X * push)
}

fn with(input: Input, jump: bool, duck: bool) -> Input {
    Input {
        jump,
        duck,
        ..input
    }
}

fn acting(input: Input, act: bool) -> Input {
    Input { act, ..input }
}

fn circling(tick: u32) -> Input {
    Input::towards(Vec2::from_angle(TAU * tick as f32 / 30.0))
}

/// Picks up what is before him, and uses it a second later.
fn using(tick: u32) -> Input {
    acting(default(), tick == 5 || tick == 70)
}

fn carrying(tick: u32) -> Input {
    acting(east(if tick > 50 { 0.5 } else { 0.0 }), tick == 5)
}

/// Runs and jumps at the rope, and goes on throwing his weight forward.
fn roping(tick: u32) -> Input {
    with(east(1.0), (20..40).contains(&tick), false)
}

fn fainting(tick: u32) -> Input {
    Input {
        limp: tick == 30 || tick == 150,
        ..default()
    }
}

fn tripping(tick: u32) -> Input {
    Input {
        limp: tick == 40 || tick == 150,
        ..east(f32::from(tick < 40))
    }
}

/// `length` is from east to west.
fn block(length: f32, height: f32, at: [f32; 3]) -> Vec<(Kind, [f32; 3])> {
    vec![(
        Block {
            width: 1.0,
            depth: length,
            height,
            ..default()
        }
        .into(),
        at,
    )]
}

fn ahead(kind: impl Into<Kind>, east: f32) -> Vec<(Kind, [f32; 3])> {
    vec![(kind.into(), [east, 0.0, 0.0])]
}

fn ledge() -> Vec<(Kind, [f32; 3])> {
    ahead(
        Wall {
            width: 1.2,
            height: 2.2,
            depth: 0.7,
            cornice: true,
            ..default()
        },
        1.3,
    )
}

fn rope() -> Vec<(Kind, [f32; 3])> {
    vec![(Rope { height: 4.0 }.into(), [2.4, 1.6, 0.0])]
}

fn hook() -> Vec<(Kind, [f32; 3])> {
    vec![
        (Hook::default().into(), [0.5, 0.0, 0.0]),
        (HookPoint {}.into(), [3.0, 5.0, 0.0]),
    ]
}

pub const MOVES: &[Move] = &[
    Move::new("stand", (60, 55), |_| default()).turned(-50.0),
    Move::new("glance", (2, 12), |_| east(0.5))
        .by(|| vec![(Lever::default().into(), [1.8, 0.0, 1.6])]),
    Move::new("walk", (80, 5), |_| east(0.5)),
    Move::new("run", (24, 3), |_| east(1.0)),
    Move::new("sprint", (50, 7), |_| east(1.0)),
    Move::new("winded", (470, 9), |tick| east(f32::from(tick < 460))),
    Move::new("jump", (31, 6), |tick| with(east(1.0), tick > 30, false)),
    Move::new("sneak", (80, 5), |_| with(east(1.0), false, true)),
    Move::new("crawl", (20, 12), |_| with(east(1.0), false, true))
        .by(|| block(8.0, 1.0, [5.2, 0.8, 0.0])),
    Move::new("slide", (70, 10), |tick| with(east(1.0), false, tick == 70)).lying(),
    Move::new("dive", (72, 8), |tick| {
        with(east(1.0), tick > 70, tick == 78)
    }),
    Move::new("tuck", (31, 6), |tick| {
        with(default(), tick > 30, tick < 32)
    }),
    Move::new("spin", (28, 6), |tick| {
        if tick < 30 { circling(tick) } else { default() }
    }),
    Move::new("dizzy", (150, 12), circling).turned(-100.0),
    Move::new("kick", (33, 3), |tick| {
        with(
            east(if tick < 34 { 1.0 } else { -1.0 }),
            tick > 18 && tick != 33,
            false,
        )
    })
    .meeting(|| block(0.2, 4.0, [1.9, 0.0, 0.0])),
    Move::landing("kneel", (40, 6), || block(0.6, 1.6, [0.0; 3])),
    Move::landing("sprawl", (48, 12), || block(0.6, 2.5, [0.0; 3])).lying(),
    Move::landing("stumble", (52, 8), || block(0.6, 3.2, [0.0; 3])),
    Move::landing("roll", (56, 6), || block(0.6, 4.2, [0.0; 3])),
    Move::new("sleep", (180, 42), |tick| {
        with(default(), false, tick < 300)
    })
    .lying(),
    Move::new("wake", (450, 8), |tick| {
        with(east(f32::from(tick == 450)), false, tick < 300)
    })
    .lying(),
    Move::new("limp", (40, 8), tripping).lying(),
    Move::new("faint", (30, 9), fainting).lying(),
    Move::new("rouse", (150, 10), fainting).lying(),
    Move::new("rise", (150, 10), tripping).lying(),
    Move::new("climb", (44, 10), |_| east(0.5)).meeting(|| {
        ahead(
            Stairs {
                width: 1.0,
                height: 0.8,
                depth: 1.4,
                ..default()
            },
            1.7,
        )
    }),
    Move::new("hang", (14, 8), |tick| with(east(1.0), tick > 10, false)).meeting(ledge),
    Move::new("shimmy", (62, 5), |tick| {
        if tick < 50 {
            with(east(1.0), tick > 10, false)
        } else {
            Input::towards(Vec2::Y)
        }
    })
    .meeting(ledge)
    .turned(70.0),
    Move::new("clamber", (80, 14), |tick| {
        with(east(f32::from(tick < 50)), tick > 10 && tick != 59, false)
    })
    .meeting(ledge),
    Move::new("rungs", (30, 12), |_| east(0.5))
        .meeting(|| ahead(Ladder { height: 2.5 }, 0.9))
        .turned(40.0),
    Move::new("push", (12, 16), |_| east(0.5)).meeting(|| ahead(PushBlock::default(), 1.2)),
    Move::new("pull", (6, 7), |_| acting(default(), true)).meeting(|| ahead(Lever::default(), 0.8)),
    Move::new("pump", (36, 22), roping).with(rope),
    Move::new("haul", (60, 4), |tick| {
        acting(if tick < 40 { roping(tick) } else { default() }, tick > 44)
    })
    .with(rope),
    Move::new("slip", (80, 4), |tick| {
        if tick < 40 {
            roping(tick)
        } else {
            with(acting(default(), tick < 80), false, tick >= 80)
        }
    })
    .with(rope),
    Move::new("leap", (52, 6), |tick| {
        with(east(1.0), (20..40).contains(&tick) || tick > 54, false)
    })
    .with(rope),
    Move::new("cast", (73, 6), using).with(hook),
    Move::new("wade", (80, 6), |_| east(0.5)).in_water(0.6),
    Move::new("tread", (150, 10), |_| default()).in_water(1.5),
    Move::new("breaststroke", (150, 10), |_| east(0.5)).in_water(1.5),
    Move::new("frontcrawl", (150, 8), |_| east(1.0)).in_water(1.5),
    Move::new("frogkick", (120, 12), |tick| {
        with(east(0.5), false, (115..160).contains(&tick))
    })
    .in_water(2.4),
    Move::new("flutterkick", (170, 3), |tick| {
        with(east(1.0), false, (115..160).contains(&tick))
    })
    .in_water(2.4),
    Move::new("heave", (100, 14), |tick| {
        with(east(0.5), tick == 100, false)
    })
    .in_water(1.3)
    .meeting(|| block(0.9, 1.55, [1.2, 0.0, 0.0])),
    Move::new("shake", (104, 4), |tick| east(f32::from(tick < 60) * 0.5))
        .by(|| vec![(water(2.0, 1.1, 1.0), [0.0; 3])])
        .turned(-50.0),
    Move::new("pickup", (8, 5), using).with(|| ahead(Torch::default(), 0.5)),
    Move::new("putdown", (70, 5), |tick| {
        with(using(tick), false, (68..72).contains(&tick))
    })
    .with(|| ahead(Tool::default(), 0.5)),
    Move::new("throw", (72, 4), using).with(|| ahead(Pebble {}, 0.5)),
    Move::new("swing", (70, 4), using)
        .with(|| ahead(Tool::default(), 0.5))
        .lying(),
    Move::new("carry", (90, 5), carrying)
        .with(|| ahead(Tool::default(), 0.5))
        .turned(-50.0),
    Move::new("light", (90, 5), carrying).with(|| ahead(Torch::default(), 0.5)),
];
