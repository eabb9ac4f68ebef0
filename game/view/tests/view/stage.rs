use std::collections::BTreeMap;

use bevy::prelude::*;
use common::{
    document::Document,
    level::{Change, Level, kind::*},
    wardrobe::Appearance,
};
use shapes::Detail;
use view::{Cast, Costume, Performance, Stage, Style};

use crate::{id, item, level};

type Drawn = BTreeMap<Entity, (AssetId<Mesh>, Vec3)>;

fn after(app: &mut App, change: impl FnOnce(&mut Stage)) -> Drawn {
    change(&mut app.world_mut().resource_mut());
    app.update();
    let mut meshes = app.world_mut().query::<(Entity, &Mesh3d, &Transform)>();
    meshes
        .iter(app.world())
        .map(|(entity, mesh, transform)| (entity, (mesh.id(), transform.translation)))
        .collect()
}

fn shown(app: &mut App, level: &Level) -> Drawn {
    after(app, |stage| stage.show(level))
}

/// The meshes drawn at `x` metres east.
fn at(drawn: &Drawn, x: f32) -> Vec<AssetId<Mesh>> {
    drawn
        .values()
        .filter(|(_, at)| at.x == x)
        .map(|(mesh, _)| *mesh)
        .collect()
}

fn differences(now: &Drawn, before: &Drawn) -> usize {
    now.iter()
        .filter(|(entity, drawn)| before.get(entity) != Some(drawn))
        .count()
}

#[test]
fn like_items_share_a_mesh_and_an_edit_touches_only_its_own() {
    let mut app = view::headless_app();
    let wall = |name, width, x| item(name, Wall { width, ..default() }, [x, 0.0, 0.0]);
    let mut level = level(
        0.0,
        [
            wall("a", 6.0, 1.0),
            wall("b", 6.0, 2.0),
            wall("c", 9.0, 3.0),
        ],
    );
    let first = shown(&mut app, &level);
    assert_eq!(at(&first, 1.0), at(&first, 2.0));
    assert_ne!(at(&first, 1.0), at(&first, 3.0));

    level.swap(&mut Change::putting([wall("a", 6.0, 4.0)]).removing([id("c")]));
    let second = shown(&mut app, &level);
    assert_eq!(
        (differences(&second, &first), second.len()),
        (1, first.len() - 1)
    );
    assert_eq!(at(&second, 4.0), at(&first, 1.0));
}

#[test]
fn moving_level_ground_relays_near_sand_and_lifts_what_stands_on_it() {
    let mut app = view::headless_app();
    app.world_mut().spawn(view::camera());
    let pad = |y| {
        item(
            "pad",
            Pad {
                blend: 2.0,
                ..default()
            },
            [16.0, y, 16.0],
        )
    };
    let mut level = level(
        0.0,
        [pad(0.0), item("crate", Crate::default(), [16.0, 0.0, 16.0])],
    );
    let first = shown(&mut app, &level);
    level.swap(&mut Change::putting([pad(3.0)]));
    let second = shown(&mut app, &level);
    assert!(first.len() > 50);
    assert_eq!(differences(&second, &first), 2);
    assert!(second.values().any(|(_, at)| *at == vec3(16.0, 3.0, 16.0)));
}

#[test]
fn editors_see_the_start_and_outlines_and_players_see_what_is_hidden() {
    let mut app = view::headless_app();
    let mut hidden = item("hidden", Crate::default(), [2.0, 0.0, 0.0]);
    hidden.hidden = true;
    let level = level(
        0.0,
        [
            item("start", Start {}, [1.0, 0.0, 0.0]),
            hidden,
            item("block", Block::default(), [3.0, 0.0, 0.0]),
        ],
    );
    let counts = |drawn: Drawn| [1.0, 2.0, 3.0].map(|x| at(&drawn, x).len());
    assert_eq!(counts(shown(&mut app, &level)), [1, 0, 1]);
    assert_eq!(
        counts(after(&mut app, |stage| stage
            .outline([id("block")], Some(id("start"))))),
        [2, 0, 2]
    );
    assert_eq!(
        counts(after(&mut app, |stage| stage.begin_play(&level))),
        [0, 1, 1]
    );
    assert_eq!(counts(after(&mut app, Stage::end_play)), [2, 0, 2]);
}

#[test]
fn the_start_is_dressed_as_the_level_says() {
    let mut app = view::headless_app();
    let mut level = level(0.0, [item("start", Start {}, [1.0, 0.0, 0.0])]);
    let usual = at(&shown(&mut app, &level), 1.0);
    level.swap(
        &mut level
            .modify_header("", |header| header.boy.cap = false)
            .change,
    );
    let bareheaded = at(&shown(&mut app, &level), 1.0);
    assert_eq!(bareheaded.len(), 1);
    assert_ne!(bareheaded, usual);
}

/// How many triangles each figure is drawn with.
pub fn figures(app: &mut App) -> Vec<usize> {
    app.update();
    let mut skinned = app
        .world_mut()
        .query_filtered::<&Mesh3d, With<bevy::mesh::skinning::SkinnedMesh>>();
    let meshes = app.world().resource::<Assets<Mesh>>();
    let triangles = |mesh: &Mesh3d| meshes.get(mesh).unwrap().indices().unwrap().len() / 3;
    skinned.iter(app.world()).map(triangles).collect()
}

#[test]
fn figures_follow_the_players_choice_of_detail_as_it_changes() {
    let mut app = view::headless_app();
    let pose = Performance::new(sim::World::new(&level(0.0, []))).pose();
    app.insert_resource(Cast(vec![
        (Costume::of_boy(Appearance::default()), pose);
        2
    ]));
    let full = figures(&mut app);
    app.world_mut().resource_mut::<Style>().figures = Detail::Low;
    let low = figures(&mut app);
    assert_eq!((full.len(), low.len()), (2, 2));
    assert!(low[1] * 8 < full[0]);
    app.insert_resource(Cast::default());
    assert!(figures(&mut app).is_empty());
}

#[test]
fn typing_in_an_inscription_replaces_only_its_writing() {
    let mut app = view::headless_app();
    let saying = |text: &str| {
        let text = text.to_owned();
        level(
            0.0,
            [item(
                "a",
                Inscription { text, ..default() },
                [5.0, 0.0, 0.0],
            )],
        )
    };
    let blank = shown(&mut app, &saying(""));
    let first = shown(&mut app, &saying("life"));
    let second = shown(&mut app, &saying("life and gold"));
    assert_eq!([first.len(), second.len()], [blank.len() + 1; 2]);
    assert_eq!(differences(&second, &first), 1);
    assert_eq!(shown(&mut app, &level(0.0, [])).len(), blank.len() - 1);
}

#[test]
fn plants_lean_downwind_in_play_the_more_in_a_storm_and_stand_still_in_an_editor() {
    use common::level::{Air, Header, Weather};
    let tip = |air, is_played: bool| {
        let weather = Weather {
            wind: 90.0,
            air,
            ..default()
        };
        let level = Level::new(
            Header {
                weather,
                ..default()
            },
            [item("reeds", Reeds::default(), [0.0; 3])],
        );
        let mut app = view::headless_app();
        app.world_mut().spawn(view::camera());
        after(&mut app, |stage| stage.begin_play(&level));
        if !is_played {
            after(&mut app, |stage| {
                stage.end_play();
                stage.show(&level);
            });
        }
        let mut drawn = app.world_mut().query_filtered::<&Transform, With<Mesh3d>>();
        drawn
            .iter(app.world())
            .map(|transform| transform.up().x)
            .sum::<f32>()
    };
    let (breeze, storm) = (tip(Air::Breeze, true), tip(Air::Storm, true));
    assert!(breeze > 0.01 && storm > 1.5 * breeze, "{breeze} {storm}");
    assert_eq!(tip(Air::Storm, false), 0.0);
}
