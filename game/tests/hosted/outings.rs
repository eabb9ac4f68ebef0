//! A tomb as the game keeps it: times, the best run and its ghost, and the cards.

use std::{
    path::Path,
    sync::{Arc, LazyLock},
};

use bevy::{input::InputPlugin, prelude::*};
use common::tomb::{
    Shape, View,
    daily::Day,
    times::{self, Times},
};
use game::{PlayCamera, PlayPlugin, Playing, outing::Outing};
use shapes::tomb::Built;
use sim::{Input, World, bot, replay::Replay};

const DAY: Day = Day(20_822);

fn begun(home: &Path) -> Playing {
    Playing::in_tomb(
        Outing::kept(DAY.tomb(Shape::Axis), View::Side, Some(DAY), home.into()).unwrap(),
    )
}

/// Seen from the side, and keeping nothing.
pub fn trial() -> Playing {
    let tomb = DAY.tomb(Shape::Axis);
    let start = World::in_tomb(Arc::new(Built::of(&tomb, View::Side).unwrap()));
    Playing::in_tomb(Outing::trial(tomb, start))
}

/// With its closing card up.
pub fn finished(home: &Path) -> Playing {
    static RUN: LazyLock<Vec<Input>> = LazyLock::new(|| inputs(0));
    let mut playing = begun(home);
    RUN.iter().for_each(|&input| playing.step(input));
    playing
}

/// The bot's run, after a first step and then standing for `dawdling` ticks.
fn inputs(dawdling: usize) -> Vec<Input> {
    let mut world = World::in_tomb(Arc::new(
        Built::of(&DAY.tomb(Shape::Axis), View::Side).unwrap(),
    ));
    let mut inputs = vec![Input::default(); dawdling + 1];
    inputs[0].east = 10;
    inputs.iter().for_each(|&input| world.step(input));
    inputs.extend(bot::play(world).inputs);
    inputs
}

#[test]
fn a_finished_run_is_kept_verifies_and_races_along_next_time() {
    let home = tempfile::tempdir().unwrap();
    let (home, key) = (home.path(), times::key(&DAY.tomb(Shape::Axis), View::Side));
    let finish = |dawdling| {
        let mut playing = begun(home);
        inputs(dawdling)
            .into_iter()
            .for_each(|input| playing.step(input));
        assert!(
            playing.report()["card"][0]
                .as_str()
                .unwrap()
                .starts_with("Out with the falcon")
        );
        playing.world().run().unwrap().ticks
    };
    let [_, best, _] = [100, 0, 200].map(finish);
    let times = Times::read(home).unwrap();
    assert_eq!(
        (times.best(&key).unwrap().ticks, times.streak(DAY)),
        (best, 1)
    );
    let kept = Replay::open(&home.join(format!("best/{key}.run.ron"))).unwrap();
    assert_eq!((kept.ticks, kept.verify().err()), (best, None));

    let mut playing = begun(home);
    inputs(200)
        .into_iter()
        .take(120)
        .for_each(|input| playing.step(input));
    let mut app = view::headless_app();
    app.add_plugins((InputPlugin, PlayPlugin))
        .insert_resource(playing);
    app.world_mut().spawn((view::camera(), PlayCamera));
    app.update();
    let ghosts = &app.world().resource::<view::Cast>().0;
    let boy = app.world().resource::<Playing>().world().boy().at;
    assert!(ghosts.len() == 1 && ghosts[0].1.root.x > boy.x + 4.0);
}

#[test]
fn the_ba_comes_unasked_unless_that_is_turned_off() {
    for hints in [true, false] {
        let home = tempfile::tempdir().unwrap();
        Times::update(home.path(), |times| times.hints = hints).unwrap();
        let mut playing = begun(home.path());
        inputs(46 * 60)
            .into_iter()
            .take(46 * 60)
            .for_each(|input| playing.step(input));
        let report = playing.report();
        let note = report["note"].as_str();
        assert_eq!(note.is_some(), hints);
        // He cannot know a room by the number that it has on the plan.
        assert!(note.is_none_or(|note| !note.contains(char::is_numeric)));
    }
}
