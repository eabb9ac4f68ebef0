use common::{document::Document, level::Level};
use glam::Vec2;
use sim::{Input, World};

use crate::player::*;

const SUN_GATE: &str = include_str!("../../../../levels/the-sun-gate.level.ron");

pub fn sun_gate() -> Level {
    Level::read(SUN_GATE.as_bytes()).unwrap()
}

#[test]
fn the_sun_gate_is_canonical_and_has_no_problems() {
    assert_eq!(sun_gate().write(), SUN_GATE.replace('\r', ""));
    assert_eq!(sun_gate().problems().len(), 0);
}

#[test]
fn the_sun_gate_can_be_played_to_its_end() {
    let mut player = Player(World::new(&sun_gate()));
    let go =
        |player: &mut Player, way: &[(f32, f32)]| way.iter().for_each(|&(x, z)| player.go_to(x, z));
    let wait_for = |player: &mut Player, name, output| {
        player.until(Input::default(), |player| player.is_on(name, output))
    };

    go(&mut player, &[(0.0, 24.0), (-9.0, 24.0)]);
    player.until(north(), |player| player.block().z < 15.5);
    go(&mut player, &[(0.0, 18.0)]);
    player.hold(north(), 3.0);
    assert!(player.at().z > 12.0, "one lock is not enough");
    go(&mut player, &[(0.0, 19.5), (8.0, 19.5), (8.0, 14.9)]);
    player.act();
    wait_for(&mut player, "gate", "opened");

    // The wrong reed first does nothing.
    go(
        &mut player,
        &[
            (8.0, 19.5),
            (0.0, 19.5),
            (0.0, -5.0),
            (-4.2, -7.0),
            (4.2, -7.0),
            (-3.4, -12.5),
        ],
    );
    assert!(!player.is_on("reed-order", "on"));
    go(
        &mut player,
        &[
            (0.0, -6.0),
            (4.2, -7.0),
            (-4.2, -7.0),
            (-2.5, -7.0),
            (-3.4, -12.5),
        ],
    );
    wait_for(&mut player, "pit-bridge", "arrived");

    go(
        &mut player,
        &[(0.0, -16.0), (0.0, -27.5), (5.0, -27.5), (5.0, -28.8)],
    );
    player.act();
    go(&mut player, &[(3.5, -29.5), (0.0, -31.2)]);
    wait_for(&mut player, "shrine-lift", "arrived");
    go(&mut player, &[(0.0, -34.6)]);
    wait_for(&mut player, "shrine-door", "opened");
    go(&mut player, &[(0.0, -39.0)]);
    assert!(player.is_on("shrine-end", "reading"));
    assert_eq!(player.0.boy().restarts, 0);
}

#[test]
fn its_pit_cannot_be_jumped_or_skirted() {
    for x in [0.0, 5.0, 10.7] {
        let place = sim::Place {
            at: glam::vec3(x, 1.0, -11.0),
            turn: 180.0,
        };
        let mut player = Player(World::starting_at(&sun_gate(), Some(place)));
        let onwards = Input::towards(Vec2::new(x / 200.0, -1.0));
        player.until(onwards, |player| !player.0.boy().is_standing());
        player.hold(onwards, 0.08);
        player.until(jumping(onwards), |player| {
            player.0.boy().restarts == 1 || player.at().z < -27.0
        });
        assert_eq!(player.0.boy().restarts, 1, "at x = {x}");
    }
}

/// The highest that he stands or hangs from, jumping and kicking from `at`, steering `ways` in turn.
fn highest_gained(at: [f32; 3], ways: [Vec2; 2]) -> f32 {
    let place = sim::Place {
        at: at.into(),
        turn: 0.0,
    };
    let mut world = World::starting_at(&sun_gate(), Some(place));
    let (mut highest, mut kicks) = (0.0_f32, 0);
    for tick in 0..600 {
        let velocity = world.boy().velocity;
        let is_at_wall = velocity.with_y(0.0).length() < 1.0 && velocity.y < 2.0;
        world.step(Input {
            jump: !is_at_wall || tick % 2 == 0,
            ..Input::towards(ways[kicks % 2])
        });
        kicks += usize::from(world.boy().feat() == Some((sim::Feat::WallKick, 0)));
        highest = highest.max(match world.boy().activity {
            sim::Activity::Climbing { ledge, .. } => ledge.edge.y,
            _ => world.boy().at.y,
        });
    }
    highest
}

#[test]
fn its_walls_and_terrace_cannot_be_gained_by_kicking_and_catching() {
    let (across, along) = ([Vec2::X, Vec2::NEG_X], [Vec2::Y, Vec2::NEG_Y]);
    for (name, at, ways) in [
        ("behind the terrace", [0.0, 0.5, -42.0], along),
        ("beside the terrace", [9.0, 0.5, -37.0], across),
        ("from the resting lift", [0.0, 0.5, -31.0], [Vec2::NEG_Y; 2]),
        ("between a column and the wall", [10.0, 0.5, -7.8], across),
    ] {
        assert!(highest_gained(at, ways) < 3.0, "{name}");
    }
}
