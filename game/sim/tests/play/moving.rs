use common::{
    boy::*,
    level::{Ground, Header, Level, kind::*},
};
use glam::{Vec2, vec2, vec3};
use sim::{Activity, Input, Mishap, Place, World};

use crate::player::*;

pub fn slab(name: &str, [width, height, depth]: [f32; 3], at: [f32; 3]) -> common::level::Item {
    item(
        name,
        Block {
            width,
            height,
            depth,
            ..Block::default()
        },
        at,
    )
}

#[test]
fn he_walks_runs_and_stops_by_his_numbers() {
    for (push, speed) in [(0.5, WALK_SPEED), (1.0, SPRINT_SPEED)] {
        let mut player = Player::among([]);
        let east = Input::towards(Vec2::X * push);
        player.hold(east, 1.0);
        let from = player.at().x;
        player.hold(east, 2.0);
        assert_near(player.at().x - from, 2.0 * speed, 0.01);
        assert_near(player.0.boy().front().x, 1.0, 0.001);
        let from = player.at().x;
        player.wait(1.0);
        assert_near(player.at().x - from, speed * speed / BRAKING / 2.0, 0.05);
    }
}

#[test]
fn a_held_jump_is_full_and_a_tapped_one_is_low() {
    let mut player = Player::among([]);
    player.0.step(jumping(Input::default()));
    let seconds = player.until(jumping(Input::default()), |player| {
        player.0.boy().velocity.y <= 0.0
    });
    assert_near(player.at().y, JUMP_HEIGHT, 0.01);
    assert_near(seconds, JUMP_TIME, 0.02);

    player.wait(1.0);
    player.0.step(jumping(Input::default()));
    player.until(Input::default(), |player| player.0.boy().velocity.y <= 0.0);
    assert_near(player.at().y, 0.48, 0.05);
}

#[test]
fn a_jump_pressed_a_little_late_or_early_counts() {
    for (late, jumps) in [(0.08, true), (0.16, false)] {
        let mut player = Player::among([slab("ledge", [2.0, 3.0, 2.0], [0.0; 3])]);
        player.until(north(), |player| !player.0.boy().is_standing());
        player.hold(north(), late);
        player.0.step(jumping(north()));
        assert_eq!(player.0.boy().velocity.y > 0.0, jumps);
    }
    let mut player = Player::among([]);
    player.hold(jumping(Input::default()), 0.4);
    player.until(Input::default(), |player| player.at().y < 0.5);
    player.hold(jumping(Input::default()), 0.3);
    assert!(player.at().y > 0.5);
}

#[test]
fn he_steps_onto_what_is_low_and_jumps_onto_what_is_not() {
    for (height, walks, jumps) in [
        (0.3, true, true),
        (0.36, false, true),
        (1.15, false, true),
        (2.85, false, false),
    ] {
        let ledge = slab("ledge", [8.0, height, 30.0], [0.0, 0.0, -17.0]);
        let mut player = Player::among([ledge]);
        player.hold(north(), 1.5);
        assert_eq!(player.at().y > 0.1, walks, "walking at {height}");
        player.hold(jumping(north()), 1.5);
        assert_eq!(player.at().y > 0.1, jumps, "jumping at {height}");
    }
}

#[test]
fn he_slides_along_a_wall_of_any_size_and_turn() {
    for (width, turn) in [(30.0, 0.0), (400.0, 0.0), (400.0, 20.0)] {
        let wall = item(
            "wall",
            Wall {
                width,
                height: 200.0,
                ..Wall::default()
            },
            [0.0; 3],
        )
        .placed([0.0, 0.0, -2.0], turn);
        let local = |at| wall.rotation().inverse() * (at - wall.at);
        let mut player = Player::among([wall.clone()]);
        player.hold(Input::towards(vec2(1.0, -1.5)), 4.0);
        assert_near(local(player.at()).z, 0.5 + RADIUS, 0.02);
        assert!(local(player.at()).x > 7.0, "{}", player.at());
        assert_eq!(player.at().y, 0.0);
    }
}

#[test]
fn he_takes_stairs_of_any_size_up_and_down() {
    for (height, depth) in [(0.2, 0.4), (1.5, 2.7), (6.0, 3.0), (40.0, 70.0), (5.0, 0.4)] {
        let stairs = item(
            "stairs",
            Stairs {
                height,
                depth,
                ..Stairs::default()
            },
            [0.0, 0.0, -1.0 - depth / 2.0],
        );
        let landing = slab("landing", [3.0, height, 6.0], [0.0, 0.0, -4.0 - depth]);
        let mut player = Player::among([stairs, landing]);
        player.until(north(), |player| player.at().y > height - 0.01);
        player.until(Input::towards(Vec2::Y), |player| {
            player.at().z > 0.0 && player.0.boy().is_standing()
        });
        assert_eq!(
            (player.at().y, player.0.boy().restarts),
            (0.0, 0),
            "{height} by {depth}"
        );
    }
}

#[test]
fn he_keeps_his_pace_and_footing_on_stairs() {
    let stairs = item(
        "stairs",
        Stairs {
            height: 5.0,
            depth: 9.0,
            ..Stairs::default()
        },
        [0.0, 0.0, -6.0],
    );
    let mut player = Player::among([stairs]);
    assert!(player.until(north(), |player| player.at().y > 4.99) < 2.8);
    player.until(Input::towards(Vec2::Y), |player| {
        player.at().y == 0.0 || !player.0.boy().is_standing()
    });
    assert_eq!(player.at().y, 0.0);
}

#[test]
fn he_climbs_a_ramp_but_not_a_steep_one() {
    for (pitch, climbs) in [(30.0, true), (62.0, false)] {
        let ramp = item(
            "ramp",
            Block {
                width: 6.0,
                height: 0.5,
                depth: 40.0,
                pitch,
                ..Block::default()
            },
            [0.0, -0.5, -3.0],
        );
        let mut player = Player::among([ramp]);
        player.hold(north(), 1.2);
        (0..4).for_each(|_| {
            player.hold(jumping(north()), 0.5);
            player.hold(north(), if climbs { 0.01 } else { 0.6 });
        });
        assert_eq!(player.at().y > 2.0, climbs, "{} at {pitch}°", player.at());
    }
}

#[test]
fn he_stands_on_the_dunes_and_cannot_leave_the_square() {
    let ground = Ground {
        size: 60.0,
        dune_height: 9.0,
        ..Ground::default()
    };
    let mut player = Player(World::new(&Level::new(
        Header {
            ground,
            ..Header::default()
        },
        [],
    )));
    for _ in 0..1200 {
        player.0.step(Input::towards(vec2(1.0, 0.8)));
        assert_eq!(
            player.at().y,
            player.0.terrain().height(player.at().x, player.at().z)
        );
    }
    assert_eq!((player.at().x, player.at().z), (30.0, 30.0));
}

#[test]
fn a_cliff_of_sand_stops_him() {
    let mesa = item(
        "mesa",
        Pad {
            blend: 0.5,
            ..Pad::default()
        },
        [0.0, 4.0, -12.0],
    );
    let mut player = Player::among([mesa]);
    for _ in 0..20 {
        player.hold(north(), 0.1);
        player.hold(jumping(north()), 0.4);
        assert!(player.at().y < 2.0, "{}", player.at());
    }
    player.wait(2.0);
    assert!(player.0.boy().is_standing());
}

#[test]
fn a_long_fall_restarts_him_and_a_short_one_does_not() {
    for (height, is_fatal) in [(6.0, false), (7.0, true)] {
        let mut player = Player::among([slab("tower", [2.0, height, 2.0], [0.0; 3])]);
        player.until(north(), |player| player.at().y == 0.0);
        assert_eq!(
            matches!(
                player.0.boy().activity,
                Activity::Down {
                    mishap: Mishap::Fell,
                    ..
                }
            ),
            is_fatal
        );
        player.wait(2.0);
        assert_near(player.at().y, if is_fatal { height } else { 0.0 }, 0.001);
    }
}

#[test]
fn a_roof_stops_a_jump() {
    let mut player = Player::among([slab("roof", [4.0, 1.0, 4.0], [0.0, 1.6, 0.0])]);
    player.0.step(jumping(Input::default()));
    player.until(jumping(Input::default()), |player| {
        player.0.boy().velocity.y <= 0.0
    });
    assert_near(player.at().y, 1.6 - HEIGHT, 0.02);
}

#[test]
fn play_from_a_place_stands_him_on_the_floor_there() {
    let level = flat([slab("plinth", [4.0, 2.0, 4.0], [10.0, 0.0, 0.0])]);
    for height in [-5.0, 0.5, 2.0, 90.0] {
        let world = World::starting_at(
            &level,
            Some(Place {
                at: vec3(10.0, height, 0.0),
                turn: 90.0,
            }),
        );
        assert!(
            world.boy().at.distance(vec3(10.0, 2.0, 0.0)) < 0.01,
            "{} from {height}",
            world.boy().at
        );
        assert_near(world.boy().front().x, 1.0, 0.001);
    }
}

#[test]
fn a_camera_is_kept_from_walls_and_sand_but_not_posts() {
    let world = World::new(&flat([
        item("wall", Wall::default(), [0.0, 0.0, 3.5]),
        item("post", Sign::default(), [0.0, 0.0, 1.5]),
    ]));
    let eye = vec3(0.0, 1.0, 0.0);
    assert_near(
        world.clear_share(eye, eye + vec3(0.0, 0.0, 5.0), 0.2),
        2.8 / 5.0,
        0.01,
    );
    assert_near(
        world.clear_share(eye, eye + vec3(0.0, -2.0, -4.0), 0.2),
        0.4,
        0.01,
    );
    assert_eq!(world.clear_share(eye, eye + vec3(0.0, 1.0, -5.0), 0.2), 1.0);
}
