//! How long a crowded level takes to start, play, draw and edit. No renderer runs.

use std::time::Instant;

use bevy::prelude::*;
use common::{
    document::Document,
    id::Id,
    level::{Change, Dunes, Ground, Header, Item, Kind, Level, kind::*},
    settings::{Settings, Value},
    tomb::{Shape, View, daily::Day},
    wardrobe::{Appearance, Hair, Outfit, Skin},
};
use shapes::{
    Detail, Recipes, assets,
    tomb::{
        Built,
        shell::{Audience, Ornaments, Shell},
    },
};
use sim::{Input, World};
use view::{Performance, Stage, ToBevy};

const ITEMS: u32 = 10_000;

/// Every kind with a body in turn, in fifty heights, 6 m apart.
fn crowded() -> Level {
    let kinds: Vec<_> = Kind::all()
        .into_iter()
        .filter(|kind| !kind.is_landmark())
        .filter(|kind| !kind.is_logic() && !kind.shapes_ground() && !matches!(kind, Kind::Start(_)))
        .collect();
    let items = (0..ITEMS).zip(kinds.iter().cycle()).map(|(index, kind)| {
        let mut kind = kind.clone();
        kind.set(
            "height",
            Value::Number(2.0 + (index / 7 % 50) as f32 / 10.0),
        );
        let at = [index % 100, 0, index / 100].map(|cell| cell as f32 * 6.0 - 297.0);
        Item::new(Id::derived(&index.to_string()), kind).placed([at[0], 0.0, at[2]], index as f32)
    });
    Level::new(
        Header {
            ground: Ground {
                size: 640.0,
                ..default()
            },
            ..default()
        },
        items,
    )
}

fn time(what: &str, goal: &str, runs: u32, mut work: impl FnMut(u32)) {
    let times = (0..runs).map(|run| {
        let began = Instant::now();
        work(run);
        began.elapsed().as_secs_f64() * 1000.0
    });
    let mut times: Vec<_> = times.collect();
    times.sort_by(f64::total_cmp);
    println!("{what:<52}{:>9.3} ms   goal {goal}", times[times.len() / 2]);
}

/// Every run makes a choice that has not been built before, except where it says so.
fn dress() {
    let recipes = || Recipes::read(&assets::embedded(Recipes::FOLDER)).unwrap();
    let build =
        |recipes: &Recipes, appearance, detail| recipes.figure("boy", &appearance, detail).unwrap();
    for detail in [Detail::Full, Detail::Low] {
        let fresh = [(); 5].map(|()| recipes());
        let triangles = build(&recipes(), default(), detail).mesh.triangles.len();
        let what = format!("Build the boy, {detail:?}, in {triangles} triangles");
        time(&what, "250 ms", 5, |run| {
            drop(build(&fresh[run as usize], default(), detail))
        });
    }
    let recipes = recipes();
    build(&recipes, default(), Detail::Full);
    for (what, key, choices) in [
        ("Change his hair", "hair", Hair::CHOICES),
        ("Change his outfit", "outfit", Outfit::CHOICES),
        ("Change his skin", "skin", Skin::CHOICES),
        ("Change back to hair that he has had", "hair", Hair::CHOICES),
    ] {
        time(what, "50 ms", choices.len() as u32, |run| {
            let mut appearance = Appearance::default();
            appearance.set(key, Value::Choice(choices[run as usize]));
            build(&recipes, appearance, Detail::Full);
        });
    }
}

/// One of each that moves, all awake, round a boy who runs in a circle.
fn keepers() {
    let mummies = Breed::ALL.iter().map(|&breed| {
        Mummy {
            breed,
            wake: 12.0,
            ..Mummy::default()
        }
        .into()
    });
    let others = [
        Jackal {
            wake: 12.0,
            ..default()
        }
        .into(),
        Apophis {
            wake: 12.0,
            ..default()
        }
        .into(),
        Medjed::default().into(),
        Ba::default().into(),
    ];
    let kinds: Vec<Kind> = mummies.chain(others).collect();
    let recipes = Recipes::read(&assets::embedded(Recipes::FOLDER)).unwrap();
    time("Build a keeper", "50 ms", kinds.len() as u32, |run| {
        drop(recipes.model(&kinds[run as usize]))
    });
    let items = (kinds.into_iter().zip(0_u8..)).map(|(kind, index)| {
        let at = glam::Vec2::from_angle(0.6 * f32::from(index)) * 11.0;
        Item::new(Id::derived(&index.to_string()), kind).placed([at.x, 0.0, at.y], 0.0)
    });
    let mut performance = Performance::new(World::new(&Level::new(default(), items)));
    time(
        "One tick of ten keepers and the boy, animated",
        "1 ms",
        240,
        |tick| performance.step(Input::towards(glam::Vec2::from_angle(tick as f32 / 20.0))),
    );
}

/// The daily tombs of four weeks.
fn tombs() {
    let ornaments = Ornaments::new(&Recipes::embedded());
    for (shape, view) in [
        (Shape::Axis, View::Side),
        (Shape::Axis, View::Walked),
        (Shape::Branching, View::Walked),
    ] {
        let tombs: Vec<_> = (0..28).map(|day| Day(day).tomb(shape)).collect();
        let what = format!("Lay out and mesh a tomb: {shape:?}, {view:?}");
        time(&what, "20 ms", 28, |run| {
            let built = Built::of(&tombs[run as usize], view).unwrap();
            let shell = Shell::of(&built, &ornaments, Audience::Player);
            for mesh in shell.rooms.iter().chain([&shell.outside]) {
                std::hint::black_box(mesh.to_bevy());
            }
        });
    }
}

/// The large things of a desert, alone and then among 300 props.
fn landmarks() {
    let pyramid = |base, casing, ruin| {
        Pyramid {
            base,
            casing,
            ruin,
            door: true,
            ..default()
        }
        .into()
    };
    let large: [Kind; 9] = [
        Valley::default().into(),
        Cliff {
            length: 170.0,
            ways: 2,
            ..default()
        }
        .into(),
        Mesa::default().into(),
        RockField::default().into(),
        pyramid(60.0, 0.0, 0.0),
        pyramid(36.0, 1.0, 0.0),
        pyramid(34.0, 0.4, 0.0),
        pyramid(30.0, 0.0, 0.5),
        pyramid(20.0, 0.0, 0.3),
    ];
    let recipes = Recipes::embedded();
    for kind in &large[..5] {
        let triangles = recipes.model(kind).unwrap().mesh.triangles.len();
        let what = format!("Mesh {}, in {triangles} triangles", kind.about().key);
        time(&what, "-", 5, |_| drop(recipes.model(kind)));
    }
    let props = Kind::all().into_iter().filter(|kind| {
        matches!(kind.about().page, Page::Stone | Page::Camp | Page::Dig) && !kind.is_landmark()
    });
    let large = (large.iter().cloned().zip(0..))
        .map(|(kind, index)| (kind, [index % 3, index / 3].map(|cell| cell * 210 - 210)));
    let props = (props.cycle().zip(0..300))
        .map(|(kind, index)| (kind, [index * 2 - 300, 90 + index % 7 * 5]));
    let items = (large
        .chain(props)
        .chain([(Start {}.into(), [105, -105])])
        .zip(0..))
    .map(|((kind, [x, z]), index)| {
        Item::new(Id::derived(&index.to_string()), kind).placed([x as f32, 0.0, z as f32], 0.0)
    });
    let ground = Ground {
        size: 640.0,
        ..default()
    };
    let level = Level::new(
        Header {
            ground,
            ..default()
        },
        items,
    );
    time("Start a world of 9 landmarks and 300 props", "-", 5, |_| {
        drop(World::new(&level))
    });
    let mut apps = [(); 3].map(|()| view::headless_app());
    time("Start it and stage it, with its sand", "300 ms", 3, |run| {
        let app = &mut apps[run as usize];
        app.world_mut()
            .spawn((view::camera(), Transform::from_xyz(0.0, 10.0, 0.0)));
        app.world_mut()
            .resource_mut::<Stage>()
            .begin_world(&World::new(&level));
        // The maps of shade wait for a frame without changes.
        (0..2).for_each(|_| app.update());
    });
}

/// From its text to a world and its meshes, with nothing built beforehand.
fn desert() {
    let text = include_bytes!("../../../levels/the-desert.level.ron");
    let mut apps = Vec::from_iter((0..5).map(|_| {
        let mut app = view::headless_app();
        app.world_mut()
            .spawn((view::camera(), Transform::from_xyz(6.0, 9.0, 209.0)));
        app.update();
        app
    }));
    time("Build the shipped desert", "300 ms", 5, |run| {
        let (app, world) = (
            &mut apps[run as usize],
            World::new(&Level::read(text).unwrap()),
        );
        app.world_mut().resource_mut::<Stage>().begin_world(&world);
        app.update();
    });
    let mut world = World::new(&Level::read(text).unwrap());
    let north = Input::towards(glam::Vec2::NEG_Y);
    time("One tick of it", "0.083 ms", 600, |_| world.step(north));
}

fn main() {
    landmarks();
    tombs();
    let mut level = crowded();
    let run = Input::towards(glam::Vec2::ONE);
    time("Start a world of 10,000 items", "1000 ms", 5, |_| {
        drop(World::new(&level))
    });
    let mut world = World::new(&level);
    time("One tick of it", "16 ms", 300, |_| world.step(run));
    let mut world =
        World::new(&Level::read(include_bytes!("../../../levels/the-sun-gate.level.ron")).unwrap());
    time("One tick of the Sun Gate", "0.083 ms", 600, |_| {
        world.step(run)
    });

    desert();

    let mut app = view::headless_app();
    app.world_mut()
        .spawn((view::camera(), Transform::from_xyz(0.0, 10.0, 0.0)));
    let mut show = |level: &Level| {
        app.world_mut().resource_mut::<Stage>().show(level);
        app.update();
    };
    time("Put 10,000 items on the stage", "500 ms", 1, |_| {
        show(&level)
    });
    time("A frame with no change", "-", 50, |_| show(&level));
    let first = Item::clone(level.items().next().unwrap());
    let pad = Item::new(Id::derived("pad"), Pad::default());
    for (what, item) in [
        ("Drag one item among them", first),
        ("Drag level ground among them", pad),
    ] {
        time(what, "5 ms", 50, |run| {
            level.swap(&mut Change::putting([item
                .clone()
                .placed([run as f32 / 4.0, 0.0, 0.0], 0.0)]));
            show(&level);
        });
    }
    let text =
        "The boy who walks in the dark will find the gold of <Khufu> under 3 stones. ".repeat(7);
    time(
        "Type in a text of 500 letters among them",
        "5 ms",
        30,
        |run| {
            let text = text[..500 + run as usize].to_owned();
            let item = Item::new(Id::derived("text"), Inscription { text, ..default() });
            level.swap(&mut Change::putting([item]));
            show(&level);
        },
    );
    time(
        "Start the view, with its atlas of signs",
        "250 ms",
        3,
        |_| drop(view::headless_app()),
    );
    dress();
    keepers();
    let ground = Ground {
        size: 640.0,
        dunes: Dunes::Sea,
        dune_height: 7.0,
        endless: true,
        ..default()
    };
    let mut bare = Level::new(
        Header {
            ground,
            ..default()
        },
        [],
    );
    time(
        "A frame in which all the sand changes",
        "25 ms",
        20,
        |run| {
            bare.swap(
                &mut bare
                    .modify_header("", |header| header.ground.seed = run)
                    .change,
            );
            show(&bare);
        },
    );
}
