//! Single moments of play, seen from above, for judging dust, water and firelight.

use bevy::prelude::*;
use common::level::{Cover, Kind, kind::*};
use sim::Input;
use view::Performance;

use super::{Maker, Sheet, flat, item};

pub const SCENES: &[(&str, Maker)] = &[
    ("dust", || {
        scene(vec![], 0.0, 104, |tick| Input {
            duck: tick == 80,
            ..east(1.0)
        })
    }),
    ("thump", || {
        scene(vec![(block([1.0, 2.2, 1.0]), [0.0; 3])], 2.2, 76, |tick| {
            east(0.5 * f32::from(tick < 40))
        })
    }),
    ("splash", || {
        scene(vec![(tank(1.5), [3.3, 0.0, 0.0])], 1.75, 52, |tick| Input {
            jump: (2..25).contains(&tick),
            ..east(0.7)
        })
    }),
    ("wake", || {
        scene(vec![(tank(0.5), [2.0, 0.0, 0.0])], 0.0, 80, |_| east(0.6))
    }),
    ("tracks", || {
        let patches = [Cover::Snow, Cover::Damp]
            .into_iter()
            .zip([3.6, 7.0])
            .map(|(cover, x)| {
                let paint = Paint {
                    cover,
                    width: 1.6,
                    feather: 0.5,
                    ..default()
                };
                (paint.into(), [x, 0.0, 0.0])
            });
        trail(scene(patches.collect(), 0.0, 170, |tick| {
            east(if tick < 110 { 0.5 } else { 1.0 })
        }))
    }),
    ("slip-face", || {
        let ridge = (Ridge::default().into(), [-24.0, 0.0, 0.0]);
        trail(scene(vec![ridge], 0.0, 170, |_| east(0.5)))
    }),
    ("pond", || {
        trail(scene(
            vec![(Pond::default().into(), [11.0, 0.0, 0.0])],
            0.0,
            130,
            |_| east(1.0),
        ))
    }),
    ("torchlight", || {
        let wall = Wall {
            width: 30.0,
            height: 8.0,
            ..default()
        };
        let items = vec![
            (Torch::default().into(), [0.5, 0.0, 0.0]),
            (wall.into(), [0.0, 0.0, -2.0]),
            (block([30.0, 0.5, 24.0]), [0.0, 8.0, 4.0]),
            (Campfire {}.into(), [5.0, 0.0, -0.9]),
        ];
        scene(items, 0.0, 110, |tick| Input {
            act: tick == 3,
            ..east(f32::from(tick > 70))
        })
    }),
    ("writing", || writing(vec![])),
    ("writing-torchlit", || {
        writing(vec![
            (Torch::default().into(), [0.5, 0.0, 0.0]),
            (block([30.0, 8.0, 1.0]), [0.0, 0.0, -2.0]),
            (block([30.0, 0.5, 24.0]), [0.0, 8.0, 4.0]),
        ])
    }),
];

/// He stands before a sunk, a painted and a raised inscription, with whatever lay at his feet.
fn writing(mut things: Vec<(Kind, [f32; 3])>) -> Sheet {
    let slabs = [
        ("@king", Cut::Sunk, false, 0.0),
        ("@hymn", Cut::Sunk, true, 0.45),
        ("@khufu", Cut::Raised, false, 0.0),
    ];
    for ((text, cut, painted, wear), x) in slabs.into_iter().zip([-0.9, 0.6, 2.1]) {
        let slab = Inscription {
            text: text.to_owned(),
            width: 1.35,
            columns: painted,
            cut,
            painted,
            wear,
            ..default()
        };
        things.push((slab.into(), [x, 0.0, -0.7]));
    }
    let sheet = scene(things, 0.0, 80, |tick| Input {
        act: tick == 3,
        ..default()
    });
    Sheet {
        middle: vec3(0.6, 0.8, -0.7),
        size: vec2(4.6, 1.9),
        raised: 0.0,
        ..sheet
    }
}

/// From higher up, and with more of what is behind him.
fn trail(sheet: Sheet) -> Sheet {
    Sheet {
        middle: sheet.middle - vec3(2.2, 0.4, 0.0),
        size: vec2(7.5, 3.5),
        raised: 0.5,
        ..sheet
    }
}

fn east(push: f32) -> Input {
    Input::towards(glam::Vec2::X * push)
}

pub fn block([width, height, depth]: [f32; 3]) -> Kind {
    Block {
        width,
        height,
        depth,
        ..default()
    }
    .into()
}

fn tank(height: f32) -> Kind {
    Tank {
        height,
        steps: false,
        ..default()
    }
    .into()
}

/// He starts over the origin, facing east, and is shown after `ticks`.
fn scene(things: Vec<(Kind, [f32; 3])>, height: f32, ticks: u32, input: fn(u32) -> Input) -> Sheet {
    let start = item(Start {}.into(), 0, [0.0, height, 0.0], 90.0);
    let others =
        (things.into_iter().zip(1..)).map(|((kind, at), index)| item(kind, index, at, 0.0));
    let items: Vec<_> = others.chain([start]).collect();
    let mut performance = Performance::new(sim::World::new(&flat(items.clone())));
    (0..ticks).for_each(|tick| performance.step(input(tick)));
    Sheet {
        items,
        poses: vec![performance.pose()],
        middle: performance.boy_at() + vec3(-0.3, 0.8, 0.0),
        size: vec2(3.5, 2.4),
        raised: 0.3,
        performances: vec![performance],
        ..default()
    }
}
