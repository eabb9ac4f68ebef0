//! The moves that the gallery can show, each played from the origin, facing east.

use std::f32::consts::TAU;

use bevy::utils::default;
use common::level::{Kind, kind::*};
use glam::Vec2;
use sim::Input;

pub struct Move {
    pub name: &'static str,
    /// The first tick shown, and the ticks between frames.
    pub ticks: (u32, u32),
    pub input: fn(u32) -> Input,
    /// What is in his way, and how far east.
    pub meets: fn() -> Option<(Kind, f32)>,
    /// The width and height of a block that the move needs but that would hide it, and its place.
    pub unseen: Option<([f32; 2], [f32; 3])>,
}

impl Move {
    const fn new(name: &'static str, ticks: (u32, u32), input: fn(u32) -> Input) -> Self {
        Self {
            name,
            ticks,
            input,
            meets: || None,
            unseen: None,
        }
    }

    const fn meeting(self, meets: fn() -> Option<(Kind, f32)>) -> Self {
        Self { meets, ..self }
    }

    const fn by_block(self, size: [f32; 2], at: [f32; 3]) -> Self {
        Self {
            unseen: Some((size, at)),
            ..self
        }
    }

    /// He walks off a tower, and is left alone as he falls.
    const fn landing(name: &'static str, height: f32, ticks: (u32, u32)) -> Self {
        Self::new(name, ticks, |tick| east(if tick < 28 { 0.5 } else { 0.0 }))
            .by_block([0.6, height], [0.0; 3])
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

fn circling(tick: u32) -> Input {
    Input::towards(Vec2::from_angle(TAU * tick as f32 / 30.0))
}

fn ledge() -> Option<(Kind, f32)> {
    let wall = Wall {
        width: 1.2,
        height: 2.2,
        depth: 0.8,
        ..default()
    };
    Some((wall.into(), 1.3))
}

pub const MOVES: &[Move] = &[
    Move::new("walk", (80, 5), |_| east(0.5)),
    Move::new("run", (24, 3), |_| east(1.0)),
    Move::new("sprint", (90, 3), |_| east(1.0)),
    Move::new("winded", (470, 7), |tick| east(f32::from(tick < 460))),
    Move::new("jump", (31, 6), |tick| with(east(1.0), tick > 30, false)),
    Move::new("sneak", (80, 5), |_| with(east(1.0), false, true)),
    Move::new("crawl", (20, 12), |_| with(east(1.0), false, true))
        .by_block([8.0, 1.0], [5.2, 0.8, 0.0]),
    Move::new("slide", (70, 10), |tick| with(east(1.0), false, tick == 70)),
    Move::new("dive", (72, 8), |tick| {
        with(east(1.0), tick > 70, tick == 78)
    }),
    Move::new("tuck", (31, 6), |tick| {
        with(default(), tick > 30, tick < 32)
    }),
    Move::new("spin", (28, 6), |tick| {
        if tick < 30 { circling(tick) } else { default() }
    }),
    Move::new("dizzy", (150, 12), circling),
    Move::new("kick", (24, 6), |tick| {
        with(
            east(if tick < 34 { 1.0 } else { -1.0 }),
            tick > 18 && tick != 33,
            false,
        )
    })
    .by_block([1.0, 6.0], [2.3, 0.0, 0.0]),
    Move::landing("kneel", 1.6, (40, 6)),
    Move::landing("sprawl", 2.5, (48, 12)),
    Move::landing("stumble", 3.2, (52, 8)),
    Move::landing("roll", 4.2, (56, 6)),
    Move::new("sleep", (130, 40), |tick| {
        with(east(f32::from(tick > 385)), false, tick < 300)
    }),
    Move::new("climb", (50, 6), |_| east(0.5)).meeting(|| {
        Some((
            Stairs {
                width: 1.0,
                height: 0.8,
                depth: 1.4,
                ..default()
            }
            .into(),
            1.7,
        ))
    }),
    Move::new("hang", (22, 6), |tick| with(east(1.0), tick > 10, false)).meeting(ledge),
    Move::new("shimmy", (62, 3), |tick| {
        if tick < 50 {
            with(east(1.0), tick > 10, false)
        } else {
            Input::towards(Vec2::Y)
        }
    })
    .meeting(ledge),
    Move::new("clamber", (84, 8), |tick| {
        with(east(f32::from(tick < 50)), tick > 10 && tick != 59, false)
    })
    .meeting(ledge),
    Move::new("rungs", (30, 7), |_| east(0.5))
        .meeting(|| Some((Ladder { height: 2.5 }.into(), 0.9))),
    Move::new("push", (12, 10), |_| east(0.5)).meeting(|| Some((PushBlock::default().into(), 1.2))),
    Move::new("pull", (12, 4), |_| Input {
        act: true,
        ..default()
    })
    .meeting(|| Some((Lever::default().into(), 0.8))),
];
