//! What is heard of play, and the sounds themselves.

use common::level::{Item, kind::*};
use glam::Vec2;
use sim::{Input, Material, World};
use view::{Happening, Performance, sound::render};

use crate::{item, level};

/// What happens as he runs south from the centre, without repeats.
fn heard_running(items: impl IntoIterator<Item = Item>, ticks: u32) -> Vec<Happening> {
    let mut performance = Performance::new(World::new(&level(0.0, items)));
    (0..ticks).for_each(|_| performance.step(Input::towards(Vec2::Y)));
    let mut heard: Vec<_> = performance.cues().map(|cue| cue.what).collect();
    heard.dedup();
    heard
}

#[test]
fn footsteps_follow_the_surface() {
    let slab = Block {
        height: 0.2,
        depth: 2.5,
        ..Block::default()
    };
    let pool = Tank {
        height: 0.3,
        walls: false,
        ..Tank::default()
    };
    let items = [
        item("slab", slab, [0.0, 0.0, 3.25]),
        item("deck", Lift::default(), [0.0, -0.1, 5.7]),
        item("pool", pool, [0.0, 0.0, 9.9]),
    ];
    let ground = [
        Material::Sand,
        Material::Stone,
        Material::Wood,
        Material::Water,
    ];
    assert_eq!(heard_running(items, 150), ground.map(Happening::Footfall));
}

#[test]
fn a_plate_clicks_and_its_door_thuds_open() {
    let plate = Plate {
        latches: true,
        ..Plate::default()
    };
    let door =
        item("door", Door::default(), [9.0, 0.0, 0.0]).linked(crate::id("plate"), "on", "open");
    let mut heard = heard_running([item("plate", plate, [0.0, 0.0, 2.0]), door], 170);
    heard.retain(|what| !matches!(what, Happening::Footfall(_)));
    assert_eq!(heard, [Happening::Click, Happening::Thud]);
}

#[test]
fn sounds_are_audible_never_clip_and_end_without_a_click() {
    use Happening::*;
    let grounds = [
        Material::Sand,
        Material::Stone,
        Material::Wood,
        Material::Water,
    ];
    let by_ground = grounds.map(|ground| [Footfall, Landing, Skid, Knock].map(|what| what(ground)));
    let others = [
        Splash, Whoosh, Rustle, Clink, Click, Thud, Chime, Kindling, Dousing, Groan, Clack, Hiss,
        Call, Flap, Growl, Slash, Flash, Blow, Tearing,
    ];
    let loops = [Grinding, Burning, Wind, Humming, Slithering, Pouring];
    for what in by_ground.as_flattened().iter().chain(&others).chain(&loops) {
        let samples = render(*what);
        let peak = samples
            .iter()
            .fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
        assert!((0.03..=1.0).contains(&peak), "{what:?} peaks at {peak}");
        let steepest = samples
            .windows(2)
            .map(|pair| (pair[1] - pair[0]).abs())
            .fold(0.0, f32::max);
        assert!(
            (samples[0] - samples[samples.len() - 1]).abs() <= steepest,
            "{what:?}"
        );
    }
}

#[test]
fn each_keeper_is_heard_before_it_catches_him() {
    use Happening::*;
    for (keeper, warning) in [
        (Kind::from(Mummy::default()), Groan),
        (Jackal::default().into(), Clack),
        (Apophis::default().into(), Hiss),
    ] {
        let mut performance = Performance::new(World::new(&level(
            0.0,
            [item("it", keeper, [0.0, 0.0, 3.5])],
        )));
        while !performance.world().boy().is_down() {
            performance.step(Input::default());
        }
        let heard: Vec<_> = performance.cues().map(|cue| cue.what).collect();
        assert!(
            heard.contains(&warning) && heard.contains(&Blow),
            "{heard:?}"
        );
    }
}
