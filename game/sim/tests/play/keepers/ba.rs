use glam::{Vec3Swizzles, vec3};
use sim::BaPhase;

use super::*;
use crate::moving::slab;

fn leading(to: Vec3) -> Ba {
    Ba {
        route: vec![to],
        ..Ba::default()
    }
}

impl Player {
    fn ba(&self) -> &sim::Ba {
        match self.keeper() {
            Keeper::Ba(ba) => ba,
            other => panic!("{other:?}"),
        }
    }

    /// Stands still until it has flown and landed, never in a solid.
    #[track_caller]
    fn watch(&mut self) {
        self.until(still(), |player| !player.ba().walker.is_standing);
        self.until(still(), |player| {
            let at = player.its_place();
            assert!(
                at.y > -1e-3 && player.0.has_room(at + Vec3::Y * 0.27, 0.12),
                "{at}"
            );
            player.ba().walker.is_standing
        });
    }

    fn walk_up(&mut self) {
        let way = |player: &Self| Input::towards((player.its_place() - player.at()).xz());
        self.steer(way, |player| {
            !player.ba().walker.is_standing || player.is_on("it", "finished")
        });
    }
}

#[test]
fn it_waits_flies_a_hop_ahead_when_he_nears_and_ends_on_the_last_place() {
    let block = slab("block", [1.0, 1.0, 1.0], [0.0, 0.0, -31.0]);
    let mut player = Player::among([
        it(
            Ba {
                leaves: true,
                ..leading(vec3(0.0, 1.2, -25.0))
            },
            6.0,
        ),
        block,
    ]);
    player.wait(20.0);
    assert_eq!(player.its_place().z, -6.0);
    for _ in 0..3 {
        let from = player.its_place();
        player.walk_up();
        assert!(from.distance(player.at()) < 4.1);
        player.watch();
        assert!(
            (4.0..10.1).contains(&from.distance(player.its_place())),
            "{}",
            player.its_place()
        );
    }
    assert!(player.its_place().distance(vec3(0.0, 1.0, -31.0)) < 0.01);
    player.walk_up();
    player.wait(1.0);
    assert_eq!(
        (player.ba().phase.is, player.ba().presence),
        (BaPhase::Gone, 0.0)
    );
}

#[test]
fn it_goes_round_a_wall_under_a_roof_and_lands_where_he_can_see_it() {
    let wall = slab("wall", [8.0, 2.5, 0.6], [0.0, 0.0, -6.0]);
    let roof = slab("roof", [40.0, 0.5, 40.0], [0.0, 2.5, 0.0]);
    let mut player = Player::among([it(leading(vec3(0.0, 0.0, -7.0)), 3.0), wall, roof]);
    while player.its_place().distance(vec3(0.0, 0.0, -10.0)) > 0.01 {
        player.walk_up();
        player.watch();
        assert_eq!(player.ba().presence, 1.0);
        assert!(
            player.0.clear_share(
                player.0.boy().hand(),
                player.its_place() + Vec3::Y * 0.3,
                0.01
            ) == 1.0
        );
    }
}

#[test]
fn it_calls_comes_back_for_him_and_waits_longer_the_next_time() {
    let mut player = Player::among([it(leading(vec3(0.0, 0.0, -40.0)), 3.0)]);
    player.watch();
    assert!(player.until(still(), |player| player.ba().phase.is == BaPhase::Calling) < 6.0);
    let mut waits = [0.0; 2];
    for wait in &mut waits {
        *wait = player.until(still(), |player| !player.ba().walker.is_standing);
        player.watch();
        assert!(
            player.its_place().distance(vec3(0.0, 0.0, -1.5)) < 0.1,
            "on the side that he should go"
        );
        player.watch();
        assert!(player.its_place().z < -8.0);
    }
    assert!(waits[1] > waits[0] + 10.0, "{waits:?}");
    player.hold(Input::towards(glam::Vec2::Y), 2.5);
    assert_eq!(player.ba().phase.is, BaPhase::Flying, "he has strayed");
}

#[test]
fn it_goes_as_a_spirit_out_of_a_shut_room() {
    let wall = |name, size, at| slab(name, size, at);
    let mut player = Player::among([
        it(leading(vec3(0.0, 0.0, -8.0)), 2.0),
        wall("north", [9.0, 3.0, 1.0], [0.0, 0.0, -4.0]),
        wall("south", [9.0, 3.0, 1.0], [0.0, 0.0, 4.0]),
        wall("east", [1.0, 3.0, 9.0], [4.0, 0.0, 0.0]),
        wall("west", [1.0, 3.0, 9.0], [-4.0, 0.0, 0.0]),
        wall("roof", [9.0, 1.0, 9.0], [0.0, 3.0, 0.0]),
    ]);
    player.until(still(), |player| player.ba().presence == 0.0);
    player.wait(1.0);
    assert_eq!((player.its_place().z, player.ba().presence), (-10.0, 1.0));
}

#[test]
fn it_comes_and_goes_with_its_link_unless_it_stays() {
    for stays in [false, true] {
        let called = it(
            Ba {
                stays,
                ..Ba::default()
            },
            8.0,
        )
        .linked(id("lever"), "on", "call");
        let mut player = Player::among([lever(), called]);
        for presence in [0.0, 1.0, f32::from(stays)] {
            player.wait(1.0);
            assert_eq!(player.ba().presence, presence);
            player.act();
        }
    }
}

#[test]
fn a_shy_one_flits_to_the_perch_farthest_from_him() {
    let post = |name, x| slab(name, [0.5, 2.0, 0.5], [x, 0.0, -5.0]);
    let mut player = Player::among([
        it(
            Ba {
                shy: true,
                ..Ba::default()
            },
            3.0,
        ),
        post("near", -2.0),
        post("far", 6.0),
    ]);
    player.watch();
    assert!(player.its_place().distance(vec3(6.0, 2.0, -5.0)) < 0.01);
}

#[test]
fn told_to_it_shows_the_way_and_comes_back() {
    let route = vec![vec3(5.0, 0.0, -5.0), vec3(0.0, 0.0, -12.0)];
    let guide = it(
        Ba {
            route: route.clone(),
            ..Ba::default()
        },
        2.0,
    )
    .linked(id("lever"), "pulled", "show");
    let mut player = Player::among([lever(), guide]);
    player.wait(3.0);
    assert!(player.ba().walker.is_standing);
    player.act();
    for place in route.into_iter().chain([Vec3::ZERO]) {
        player.watch();
        assert!(player.its_place().distance(place - Vec3::Z * 2.0) < 0.01);
    }
}
