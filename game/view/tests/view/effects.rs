//! What a world being played does to the picture: its fires, and what the boy wears.

use bevy::{ecs::system::RunSystemOnce, mesh::skinning::SkinnedMesh, prelude::*};
use common::level::{Level, kind::*};
use sim::Input;
use view::{Performance, Puppets, Stage};

use crate::{item, level, stage::figures};

fn staged(level: &Level) -> App {
    let mut app = view::headless_app();
    app.world_mut().spawn(view::camera());
    app.world_mut().resource_mut::<Stage>().show(level);
    app.update();
    app
}

fn played(level: &Level) -> (App, Performance) {
    let mut app = staged(level);
    app.world_mut().resource_mut::<Stage>().begin_play(level);
    app.update();
    (app, Performance::new(sim::World::new(level)))
}

/// Plays so many ticks, and poses the stage for the next frame.
fn play(app: &mut App, performance: &mut Performance, input: Input, ticks: u32) {
    (0..ticks).for_each(|_| performance.step(input));
    let shown = performance.clone();
    let pose = move |mut puppets: Puppets| puppets.pose(&shown);
    app.world_mut().run_system_once(pose).unwrap();
}

fn act() -> Input {
    Input {
        act: true,
        ..default()
    }
}

/// Where each light is after the next frame, from west to east.
fn lights(app: &mut App) -> Vec<Vec3> {
    app.update();
    let mut lights = app
        .world_mut()
        .query_filtered::<(&Transform, &Visibility), With<PointLight>>();
    let lit = lights
        .iter(app.world())
        .filter(|(_, shown)| **shown != Visibility::Hidden);
    let mut places: Vec<_> = lit.map(|(transform, _)| transform.translation).collect();
    places.sort_by(|a, b| a.x.total_cmp(&b.x));
    places
}

#[test]
fn at_rest_a_flame_gives_light_unless_it_is_switched_off() {
    let mut app = staged(&level(
        0.0,
        [
            item("fire", Campfire {}, [2.0, 0.0, 0.0]),
            item("lit", Torch { burning: true }, [5.0, 0.0, 0.0]),
            item("cold", Torch { burning: false }, [8.0, 0.0, 0.0]),
        ],
    ));
    let east: Vec<_> = lights(&mut app).iter().map(|at| at.x.round()).collect();
    assert_eq!(east, [2.0, 5.0]);
}

#[test]
fn a_carried_torch_takes_its_light_along() {
    let torch = item("torch", Torch::default(), [0.0, 0.0, 0.5]);
    let (mut app, mut performance) =
        played(&level(0.0, [item("start", Start {}, [0.0; 3]), torch]));
    play(&mut app, &mut performance, act(), 70);
    play(
        &mut app,
        &mut performance,
        Input::towards(glam::Vec2::X),
        120,
    );
    let (light, boy) = (lights(&mut app)[0], performance.boy_at());
    assert!(
        boy.x > 4.0 && light.xz().distance(boy.xz()) < 0.8 && light.y > 1.0,
        "{light}, {boy}"
    );
}

#[test]
fn of_many_fires_the_nearest_give_light() {
    let fire = |index| {
        item(
            &format!("fire{index}"),
            Campfire {},
            [index as f32 * 3.0, 0.0, 0.0],
        )
    };
    let lit = lights(&mut staged(&level(0.0, (0..40).map(fire))));
    assert_eq!((lit.len(), lit[5].x.round()), (10, 15.0));
}

#[test]
fn a_helmet_that_he_finds_is_drawn_on_him() {
    let helmet = item("helmet", Helmet { god: God::Khnum }, [0.0, 0.0, 0.6]);
    let (mut app, mut performance) =
        played(&level(0.0, [item("start", Start {}, [0.0; 3]), helmet]));
    play(&mut app, &mut performance, default(), 5);
    let capped = figures(&mut app);
    play(&mut app, &mut performance, act(), 120);
    assert_eq!(performance.world().boy().worn.helmet, Some(God::Khnum));
    let helmeted = figures(&mut app);
    assert_eq!(helmeted.len(), 1);
    assert_ne!(helmeted, capped);
}

#[test]
fn a_keeper_is_a_figure_in_play_and_a_prop_again_after_it() {
    let mummies =
        [("a", 4.0), ("b", -4.0)].map(|(name, x)| item(name, Mummy::default(), [x, 0.0, 0.0]));
    let (mut app, mut performance) = played(&level(0.0, mummies));
    let hidden = |app: &mut App| {
        let mut props = app
            .world_mut()
            .query_filtered::<&Visibility, With<Mesh3d>>();
        (props
            .iter(app.world())
            .filter(|shown| **shown == Visibility::Hidden))
        .count()
    };
    play(&mut app, &mut performance, default(), 5);
    assert_eq!((figures(&mut app).len(), hidden(&mut app)), (3, 2));
    app.world_mut().resource_mut::<Stage>().end_play();
    assert_eq!((figures(&mut app).len(), hidden(&mut app)), (0, 0));
}

#[test]
fn cover_cuts_off_medjeds_gaze() {
    let medjed = item(
        "medjed",
        Medjed {
            sweep: 0.0,
            ..default()
        },
        [0.0, 0.0, 10.0],
    );
    let wall = item(
        "wall",
        Wall {
            width: 8.0,
            ..default()
        },
        [0.0, 0.0, 15.0],
    );
    let farthest = |items: Vec<_>| {
        let (mut app, mut performance) = played(&level(0.0, items));
        let drawn = |app: &mut App| {
            app.update();
            let mut meshes = app
                .world_mut()
                .query_filtered::<&Mesh3d, Without<SkinnedMesh>>();
            meshes
                .iter(app.world())
                .map(|mesh| mesh.id())
                .collect::<Vec<_>>()
        };
        let before = drawn(&mut app);
        play(&mut app, &mut performance, default(), 5);
        let gaze = drawn(&mut app)
            .into_iter()
            .find(|mesh| !before.contains(mesh));
        let meshes = app.world().resource::<Assets<Mesh>>();
        let corners = meshes
            .get(gaze.unwrap())
            .unwrap()
            .attribute(Mesh::ATTRIBUTE_POSITION);
        (corners.unwrap().as_float3().unwrap().iter()).fold(0.0, |most, at| at[2].max(most))
    };
    assert!((18.9..19.1).contains(&farthest(vec![medjed.clone()])));
    assert!((14.0..15.0).contains(&farthest(vec![medjed, wall])));
}
