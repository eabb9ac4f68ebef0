//! Each of the boy's moves, played through input and kept tick by tick.

use std::f32::consts::TAU;

use bevy::prelude::*;
use common::level::{Kind, Level, kind::*};
use sim::{Input, World};
use view::Performance;

use crate::{item, level};

pub fn south(push: f32) -> Input {
    Input::towards(glam::Vec2::Y * push)
}

/// Each tick of a run.
pub fn played(level: &Level, ticks: u32, input: impl Fn(u32) -> Input) -> Vec<Performance> {
    let mut performance = Performance::new(World::new(level));
    let step = |tick| {
        performance.step(input(tick));
        performance.clone()
    };
    (0..ticks).map(step).collect()
}

/// Ways of going about, by name.
pub fn outings() -> Vec<(&'static str, Vec<Performance>)> {
    let (flat, dunes) = (level(0.0, []), level(4.0, []));
    let stairs = level(
        0.0,
        [item(
            "stairs",
            Stairs {
                height: 6.0,
                depth: 10.8,
                ..default()
            },
            [0.0; 3],
        )
        .placed([0.0, 0.0, 6.5], 180.0)],
    );
    let lift = Lift {
        width: 9.0,
        depth: 20.0,
        heading: Heading::Sideways,
        shuttles: true,
        inverted: true,
        ..default()
    };
    let circling = |tick| Input::towards(glam::Vec2::from_angle(tick as f32 * TAU / 200.0));
    vec![
        ("walking", played(&flat, 300, |_| south(0.5))),
        ("running", played(&flat, 300, |_| south(1.0))),
        (
            "starting and stopping",
            played(&flat, 400, |tick| south(f32::from(tick % 100 < 55))),
        ),
        (
            "sneaking",
            played(&flat, 300, |_| Input {
                duck: true,
                ..south(1.0)
            }),
        ),
        ("circling", played(&flat, 300, circling)),
        (
            "walking on dunes",
            played(&dunes, 900, |_| Input::towards(glam::Vec2::X * 0.5)),
        ),
        (
            "running on dunes",
            played(&dunes, 600, |_| Input::towards(glam::Vec2::X)),
        ),
        ("climbing stairs", played(&stairs, 400, |_| south(0.5))),
        (
            "pushing",
            played(
                &level(0.0, [item("block", PushBlock::default(), [0.0, 0.0, 1.5])]),
                300,
                |_| south(1.0),
            ),
        ),
        (
            "riding",
            played(&level(0.0, [item("lift", lift, [0.0; 3])]), 300, |_| {
                south(0.5)
            }),
        ),
    ]
}

pub fn every_move() -> impl Iterator<Item = (&'static str, Vec<Performance>)> {
    let leaping = played(&level(0.0, []), 400, |tick| Input {
        jump: tick % 70 > 30,
        ..south(f32::from(tick > 140))
    });
    let idling = played(&level(0.0, []), 800, |_| default());
    (outings().into_iter())
        .chain([
            ("jumping", leaping),
            ("pulling", pulling(0.0)),
            ("idling", idling),
        ])
        .chain(feats())
        .chain(climbs())
        .chain(swings())
        .chain(swims())
        .chain(deeds())
        .chain(falls())
}

/// The moves that are keyed, and not walked.
pub fn feats() -> Vec<(&'static str, Vec<Performance>)> {
    let flat = level(0.0, []);
    let with = |push, jump, duck| Input {
        jump,
        duck,
        ..south(push)
    };
    let roofed = level(0.0, [item("roof", Block::default(), [0.0, 0.8, 3.0])]);
    let fall = |name, height| {
        let tower = item(
            "tower",
            Block {
                height,
                ..default()
            },
            [0.0, 0.0, 0.3],
        );
        (
            name,
            played(&level(0.0, [tower]), 260, |tick| {
                south(if tick < 75 { 0.5 } else { 0.0 })
            }),
        )
    };
    vec![
        (
            "sliding",
            played(&flat, 200, |tick| with(1.0, false, tick == 70)),
        ),
        (
            "diving",
            played(&flat, 200, |tick| with(1.0, tick > 70, tick == 78)),
        ),
        (
            "tucking",
            played(&flat, 120, |tick| with(0.0, tick > 30, tick < 32)),
        ),
        ("crawling", played(&roofed, 400, |_| with(1.0, false, true))),
        (
            "sleeping",
            played(&flat, 520, |tick| {
                with(f32::from(tick > 400), false, tick < 300)
            }),
        ),
        (
            "spinning",
            played(&flat, 460, |tick| {
                Input::towards(glam::Vec2::from_angle(tick as f32 * TAU / 30.0))
            }),
        ),
        (
            "kicking",
            played(
                &level(
                    0.0,
                    [item(
                        "wall",
                        Block {
                            height: 6.0,
                            ..default()
                        },
                        [0.0, 0.0, 2.8],
                    )],
                ),
                100,
                |tick| {
                    with(
                        if tick < 34 { 1.0 } else { -1.0 },
                        tick > 18 && tick != 33,
                        false,
                    )
                },
            ),
        ),
        fall("kneeling", 1.7),
        fall("sprawling", 2.5),
        fall("stumbling", 3.3),
        fall("rolling", 4.3),
    ]
}

/// At a wall whose face is 1 m south of him.
pub fn climbs() -> Vec<(&'static str, Vec<Performance>)> {
    let wall = |height| {
        let block = Block {
            width: 6.0,
            height,
            depth: 6.0,
            ..default()
        };
        item("wall", block, [0.0, 0.0, 4.0])
    };
    let ladder = item("ladder", Ladder::default(), [0.0; 3]).placed([0.0, 0.0, 1.0], 180.0);
    let (ledge, tower) = (level(0.0, [wall(2.5)]), level(0.0, [wall(4.0), ladder]));
    let leap = Input {
        jump: true,
        ..south(1.0)
    };
    let along_and_up = |tick| match tick {
        ..50 | 200 => leap,
        60..120 => Input::towards(glam::Vec2::X),
        130..180 => Input::towards(glam::Vec2::NEG_X),
        _ => default(),
    };
    let down = |tick| if tick < 60 { leap } else { south(-1.0) };
    let up_and_down = |tick| south(if tick < 230 { 1.0 } else { -1.0 });
    let leaping_off = |tick| if tick < 90 { south(1.0) } else { leap };
    vec![
        ("clambering", played(&ledge, 320, along_and_up)),
        ("dropping", played(&ledge, 120, down)),
        ("vaulting", played(&level(0.0, [wall(1.6)]), 100, |_| leap)),
        ("on a ladder", played(&tower, 520, up_and_down)),
        ("leaping off", played(&tower, 140, leaping_off)),
    ]
}

pub fn pulling(turn: f32) -> Vec<Performance> {
    let lever = item("lever", Lever::default(), [0.0; 3]).placed([0.3, 0.0, 1.1], turn);
    played(&level(0.0, [lever]), 60, |_| Input {
        act: true,
        ..default()
    })
}

pub fn swings() -> Vec<(&'static str, Vec<Performance>)> {
    let rope = level(0.0, [item("rope", Rope { height: 5.0 }, [0.0, 1.5, 2.4])]);
    let hook = level(
        0.0,
        [
            item("hook", Hook::default(), [0.0, 0.0, 0.5]),
            item("ring", HookPoint {}, [0.0, 6.0, 4.0]),
        ],
    );
    let leap = |tick| Input {
        jump: (20..40).contains(&tick) || tick > 400,
        ..south(1.0)
    };
    let pump = |tick: u32| {
        if (60..400).contains(&tick) && tick / 45 % 2 == 1 {
            south(-1.0)
        } else {
            leap(tick)
        }
    };
    let climb = |tick| match tick {
        ..40 => leap(tick),
        _ => Input {
            act: tick < 160,
            duck: tick > 190,
            ..default()
        },
    };
    let cast = |tick| Input {
        act: tick == 5 || tick == 70,
        jump: tick > 200,
        ..default()
    };
    vec![
        ("pumping", played(&rope, 480, pump)),
        ("climbing a rope", played(&rope, 300, climb)),
        ("grappling", played(&hook, 280, cast)),
    ]
}

pub fn swims() -> Vec<(&'static str, Vec<Performance>)> {
    let tank = |depth| {
        level(
            0.0,
            [item(
                "tank",
                Tank {
                    depth,
                    height: 1.5,
                    walls: false,
                    ..default()
                },
                [0.0; 3],
            )],
        )
    };
    let strokes = |tick: u32| south([0.0, 0.0, 0.5, 0.5, 1.0, 1.0][tick as usize / 80 % 6]);
    let diving = |tick| Input {
        duck: (160..420).contains(&tick),
        jump: tick > 440,
        ..strokes(tick)
    };
    vec![
        ("swimming", played(&tank(60.0), 560, strokes)),
        ("swimming under water", played(&tank(60.0), 560, diving)),
        (
            "shaking dry",
            played(&tank(1.0), 300, |tick| {
                south(if tick < 60 { 0.5 } else { 0.0 })
            }),
        ),
    ]
}

/// He picks a thing up, walks with it, and uses it or puts it down.
pub fn deeds() -> Vec<(&'static str, Vec<Performance>)> {
    let with = |name, kind: Kind, duck: bool| {
        let input = |tick| Input {
            act: tick == 5 || tick == 200,
            duck: duck && (198..202).contains(&tick),
            ..south(f32::from((60..160).contains(&tick)))
        };
        (
            name,
            played(
                &level(0.0, [item("thing", kind, [0.2, 0.0, 0.8])]),
                280,
                input,
            ),
        )
    };
    vec![
        with("throwing", Pebble {}.into(), false),
        with("swinging a tool", Tool::default().into(), false),
        with("putting down", Torch::default().into(), true),
    ]
}

/// He goes limp, and is asked to get up at tick 220.
pub fn falls() -> Vec<(&'static str, Vec<Performance>)> {
    let limp = |at: u32, push: f32| {
        move |tick| Input {
            limp: tick == at || tick == 220,
            ..south(if tick < at { push } else { 0.0 })
        }
    };
    let block = |height, at| {
        level(
            0.0,
            [item(
                "block",
                Block {
                    height,
                    ..default()
                },
                at,
            )],
        )
    };
    vec![
        ("fainting", played(&level(0.0, []), 320, limp(30, 0.0))),
        (
            "limp from a sprint",
            played(&level(0.0, []), 320, limp(80, 1.0)),
        ),
        (
            "limp into a wall",
            played(&block(3.0, [0.0, 0.0, 3.6]), 320, limp(36, 1.0)),
        ),
        (
            "limp off a tower",
            played(&block(5.0, [0.0; 3]), 320, limp(26, 1.0)),
        ),
    ]
}
