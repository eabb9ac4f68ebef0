use common::{
    boy::*,
    level::{Item, kind::*},
};
use glam::{Vec2, vec3};
use sim::{Activity, Input, Mishap};

use crate::player::*;

/// Within his reach at the start.
fn lever(starts_on: bool) -> Item {
    item("lever", Lever { starts_on }, [0.7, 0.0, 0.0])
}

fn door(settings: Door) -> Item {
    item("door", settings, [0.0, 0.0, -3.0]).linked(id("lever"), "on", "open")
}

fn lift(settings: Lift, at: [f32; 3]) -> Item {
    item("lift", settings, at).linked(id("lever"), "on", "move")
}

fn block(z: f32) -> Item {
    item("block", PushBlock::default(), [0.0, 0.0, z])
}

#[test]
fn a_door_stops_him_until_it_has_opened_at_its_speed() {
    let mut player = Player::among([
        lever(false),
        door(Door {
            height: 3.0,
            speed: 1.0,
            ..Door::default()
        }),
    ]);
    player.hold(north(), 2.0);
    assert_near(player.at().z, -2.8 + RADIUS, 0.02);
    player.go_to(0.0, 0.0);
    player.until(
        Input {
            act: true,
            ..Input::default()
        },
        |player| player.is_on("lever", "on"),
    );
    assert_near(
        player.until(Input::default(), |player| player.is_on("door", "opened")),
        3.0,
        0.04,
    );
    player.go_to(0.0, -6.0);
}

#[test]
fn what_begins_worked_begins_open() {
    let by_block =
        item("door", Door::default(), [0.0, 0.0, -9.0]).linked(id("plate"), "on", "open");
    for items in [
        vec![lever(true), door(Door::default())],
        vec![
            lever(false),
            door(Door {
                inverted: true,
                ..Door::default()
            }),
        ],
        vec![
            item("plate", Plate::default(), [0.0, 0.0, -3.0]),
            block(-3.0),
            by_block,
        ],
    ] {
        assert!(Player::among(items).is_on("door", "opened"));
    }
}

#[test]
fn a_door_that_needs_every_link_waits_for_both() {
    let door = door(Door {
        needs: Needs::Every,
        ..Door::default()
    })
    .linked(id("plate"), "on", "open");
    let mut player = Player::among([
        lever(true),
        item("plate", Plate::default(), [-3.0, 0.0, 0.0]),
        door,
    ]);
    player.wait(1.0);
    assert_eq!(player.travel("door"), 0.0);
    player.go_to(-3.0, 0.0);
    player.until(Input::default(), |player| player.is_on("door", "opened"));
}

#[test]
fn a_lever_goes_on_and_off_and_pulses_once_a_pull() {
    let counter =
        item("counter", Counter { target: 2 }, [0.0; 3]).linked(id("lever"), "pulled", "add");
    let mut player = Player::among([lever(false), counter]);
    player.hold(
        Input {
            act: true,
            ..Input::default()
        },
        3.0,
    );
    assert!(player.is_on("lever", "on") && !player.is_on("counter", "on"));
    player.wait(0.1);
    player.act();
    assert!(!player.is_on("lever", "on") && player.is_on("counter", "on"));
}

#[test]
fn a_lever_cannot_be_pulled_from_afar_or_through_a_wall() {
    let wall = item(
        "wall",
        Wall {
            depth: 0.1,
            ..Wall::default()
        },
        [0.0, 0.0, -0.4],
    );
    for (z, wall) in [(-1.4, None), (-1.0, Some(wall))] {
        let mut player = Player::among(
            [item("lever", Lever::default(), [0.0, 0.0, z])]
                .into_iter()
                .chain(wall),
        );
        assert!(player.0.within_reach().is_none());
        player.act();
        assert!(!player.is_on("lever", "on"));
    }
}

#[test]
fn a_plate_is_on_under_him_and_stays_on_if_it_latches() {
    for latches in [false, true] {
        let mut player = Player::among([item(
            "plate",
            Plate {
                width: 6.0,
                latches,
                ..Plate::default()
            },
            [0.0, 0.0, -3.0],
        )]);
        player.go_to(2.5, -1.5);
        assert!(!player.is_on("plate", "on"));
        player.go_to(2.5, -3.0);
        assert!(player.is_on("plate", "on"));
        player.go_to(2.5, -5.0);
        assert_eq!(player.is_on("plate", "on"), latches);
    }
}

#[test]
fn a_pushed_block_holds_a_plate_unless_it_is_only_for_him() {
    for only_boy in [false, true] {
        let plate = item(
            "plate",
            Plate {
                width: 1.0,
                depth: 1.0,
                only_boy,
                ..Plate::default()
            },
            [0.0, 0.0, -5.0],
        );
        let mut player = Player::among([block(-2.0), plate]);
        player.until(north(), |player| player.block().z < -2.0);
        assert_near(
            player.until(north(), |player| player.block().z < -5.0),
            3.0 / PUSH_SPEED,
            0.05,
        );
        player.go_to(0.0, 0.0);
        assert_eq!(player.is_on("plate", "on"), !only_boy);
        // Only a block that is doing some good stays through a restart.
        player.restart();
        assert_near(player.block().z, if only_boy { -2.0 } else { -5.0 }, 0.05);
    }
}

#[test]
fn a_block_goes_along_its_own_axis_and_stops_at_a_wall() {
    let wall = item("wall", Wall::default(), [0.0, 0.0, -5.0]);
    let mut player = Player::among([
        item("block", PushBlock { size: 2.0 }, [0.0, 0.0, -2.0]),
        wall,
    ]);
    player.hold(Input::towards(Vec2::new(0.3, -1.0)), 5.0);
    assert_eq!(player.block().x, 0.0);
    assert_near(player.block().z, -3.5, 0.03);
}

#[test]
fn a_block_pushed_off_a_ledge_falls_and_can_be_stood_on() {
    let ledge = item(
        "ledge",
        Block {
            height: 2.0,
            depth: 6.0,
            ..Block::default()
        },
        [0.0; 3],
    );
    let mut player = Player::among([ledge, block(-2.0).placed([0.0, 2.0, -2.0], 0.0)]);
    player.until(north(), |player| player.block().y < 1.9);
    player.wait(1.0);
    assert_eq!(player.block().y, 0.0);
    player.go_to(0.0, player.block().z);
    player.wait(1.0);
    assert_near(player.at().y, 0.9, 0.01);
}

#[test]
fn he_and_a_block_ride_a_lift_whichever_way_it_goes() {
    for (heading, way) in [
        (Heading::Up, vec3(0.0, 1.0, 0.0)),
        (Heading::Down, vec3(0.0, -1.0, 0.0)),
        (Heading::Forward, vec3(0.0, 0.0, 1.0)),
        (Heading::Sideways, vec3(1.0, 0.0, 0.0)),
    ] {
        let settings = Lift {
            width: 4.0,
            depth: 4.0,
            heading,
            travel: 8.0,
            speed: 8.0,
            ..Lift::default()
        };
        let mut player = Player::among([
            item("start", Start {}, [0.0, 10.3, 0.0]),
            item("lever", Lever::default(), [-0.3, 10.7, -0.42]),
            lift(settings, [0.0, 10.0, 0.0]),
            item("block", PushBlock::default(), [-1.2, 10.3, 1.0]),
        ]);
        player.until(
            Input {
                act: true,
                ..Input::default()
            },
            |player| player.travel("lift") > 0.5,
        );
        let (boy, block, travel) = (player.at(), player.block(), player.travel("lift"));
        player.until(Input::default(), |player| {
            player.is_on("lift", "arrived") || !player.0.boy().is_standing()
        });
        let moved = way * 8.0 * (1.0 - travel);
        assert!(
            player.block().distance(block + moved) < 0.01,
            "{heading:?}: the block is at {}",
            player.block()
        );
        assert!(
            player.at().distance(boy + moved) < 0.4,
            "{heading:?}: he is at {}",
            player.at()
        );
        assert!(player.is_on("lift", "arrived"));
    }
}

#[test]
fn a_shuttle_goes_to_and_fro_with_rests_and_comes_home_when_let_go() {
    let mut player = Player::among([
        lever(true),
        lift(
            Lift {
                shuttles: true,
                ..Lift::default()
            },
            [0.0, 0.0, -5.0],
        ),
    ]);
    player.until(Input::default(), |player| player.is_on("lift", "arrived"));
    assert_near(
        player.until(Input::default(), |player| !player.is_on("lift", "arrived")),
        1.0,
        0.05,
    );
    assert_near(
        player.until(Input::default(), |player| player.is_on("lift", "arrived")),
        5.0,
        0.1,
    );
    player.act();
    player.wait(6.0);
    assert_eq!(player.travel("lift"), 0.0);
}

#[test]
fn a_lift_coming_down_crushes_him_but_stalls_on_a_block() {
    let press = |z| {
        lift(
            Lift {
                heading: Heading::Down,
                travel: 3.0,
                ..Lift::default()
            },
            [0.0, 3.0, z],
        )
    };
    let mut player = Player::among([lever(false), press(0.0)]);
    player.act();
    player.until(Input::default(), |player| {
        matches!(
            player.0.boy().activity,
            Activity::Down {
                mishap: Mishap::Crushed,
                ..
            }
        )
    });
    player.wait(3.0);
    assert_eq!(
        (player.0.boy().restarts, player.0.boy().activity),
        (1, Activity::Free)
    );

    let mut player = Player::among([lever(false), press(-5.0), block(-5.0)]);
    player.act();
    player.wait(3.0);
    assert_near(3.0 - 3.0 * player.travel("lift"), 0.9, 0.06);
}

#[test]
fn a_bridge_shoves_him_aside() {
    let ram = Lift {
        height: 2.0,
        heading: Heading::Forward,
        ..Lift::default()
    };
    let mut player = Player::among([lever(false), lift(ram, [-0.8, 0.0, -3.0])]);
    player.act();
    player.wait(3.0);
    assert_near(player.at().z, 2.2 + RADIUS, 0.03);
    assert_eq!(player.0.boy().restarts, 0);
}

#[test]
fn he_restarts_at_the_last_checkpoint_he_came_near() {
    let checkpoint = |name, x| item(name, Checkpoint { radius: 2.0 }, [x, 0.0, -10.0]);
    let mut player = Player::among([checkpoint("first", 0.0), checkpoint("second", 10.0)]);
    player.go_to(0.0, -7.5);
    player.restart();
    assert_eq!(
        (player.at().z, player.is_on("first", "reached")),
        (0.0, false)
    );
    for x in [0.0, 10.0, 0.0] {
        player.go_to(x, -8.5);
        player.go_to(5.0, 0.0);
        player.restart();
        assert!(player.at().distance(vec3(x, 0.0, -10.0)) < 1.0);
    }
    assert!(player.is_on("first", "reached") && player.is_on("second", "reached"));
}

#[test]
fn he_reads_the_nearest_sign() {
    let sign = |name: &str, x| item(name, Sign { text: name.into() }, [x, 0.0, -5.0]);
    let mut player = Player::among([sign("left", -1.0), sign("right", 1.0)]);
    assert_eq!(player.0.reading(), None);
    player.go_to(0.5, -4.0);
    assert_eq!(player.0.reading(), Some("right"));
    assert!(player.is_on("right", "reading"));
    player.go_to(0.0, 0.0);
    assert!(!player.is_on("right", "reading"));
}

#[test]
fn a_trigger_area_knows_when_he_is_in_it_and_remembers() {
    let mut player = Player::among([item("area", Trigger::default(), [0.0, 0.0, -8.0])]);
    let mut outputs_at = |z| {
        player.go_to(0.0, z);
        ["inside", "visited"].map(|output| player.is_on("area", output))
    };
    assert_eq!(outputs_at(-3.0), [false, false]);
    assert_eq!(outputs_at(-5.0), [true, true]);
    assert_eq!(outputs_at(-13.0), [false, true]);
}
