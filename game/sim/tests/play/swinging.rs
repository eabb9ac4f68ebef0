//! Ropes and the grappling hook.

use std::f32::consts::TAU;

use common::{
    boy::*,
    level::{Item, kind::*},
    number::ticks,
};
use glam::{Vec2, Vec3Swizzles};
use sim::{Input, Place, World};

use crate::{moving::slab, player::*};

impl Player {
    /// He has jumped into a rope tied 7 m up, 2 m north of the start.
    fn on_rope(others: impl IntoIterator<Item = Item>) -> Self {
        let rope = item("rope", Rope { height: 5.5 }, [0.0, 1.5, -2.0]);
        let mut player = Self::among(others.into_iter().chain([rope]));
        player.hold(north(), 0.2);
        player.until(jumping(north()), Self::is_swinging);
        player
    }

    fn is_swinging(&self) -> bool {
        self.0.boy().swing().is_some()
    }

    fn length(&self) -> f32 {
        self.0.boy().swing().unwrap().length
    }

    /// From straight down, in degrees, and positive to the north.
    fn angle(&self) -> f32 {
        let out = self.0.boy().rope_hands() - self.0.boy().swing().unwrap().anchor;
        libm::atan2f(-out.z, -out.y).to_degrees()
    }

    /// The widest that he swings in the last four of `seconds`, pushing with the swing by `push`.
    fn pump(&mut self, push: f32, seconds: f32) -> f32 {
        let angles = (0..ticks(seconds)).map(|_| {
            let way = self.0.boy().velocity.xz().normalize_or_zero();
            self.0.step(Input::towards(way * push));
            self.angle().abs()
        });
        angles
            .skip(ticks(seconds - 4.0) as usize)
            .fold(0.0, f32::max)
    }

    /// How far north he lands, leaping as the swing passes `angle` going north.
    fn leap_at(&self, angle: f32) -> f32 {
        let mut player = Self(self.0.clone());
        player.until(still(), |player| player.angle() < angle - 5.0);
        player.until(still(), |player| player.angle() >= angle);
        player.until(jumping(north()), Self::is_standing);
        -player.at().z
    }
}

#[test]
fn he_catches_a_rope_within_arms_length_only_from_the_air() {
    for (aside, jumps, catches) in [(0.6, true, true), (0.8, true, false), (0.0, false, false)] {
        let mut player = Player::among([item("rope", Rope::default(), [aside, 0.5, -1.5])]);
        player.hold(
            Input {
                jump: jumps,
                ..north()
            },
            1.0,
        );
        assert_eq!(player.is_swinging(), catches, "{aside} m aside");
    }
}

#[test]
fn pumping_builds_the_swing_to_its_limit_braking_checks_it_and_alone_it_dies() {
    let mut player = Player::on_rope([]);
    assert!((48.0..58.0).contains(&player.pump(1.0, 16.0)));
    assert!(Player(player.0.clone()).pump(-1.0, 8.0) < 15.0);
    assert!((15.0..45.0).contains(&player.pump(0.0, 8.0)));
    assert!(player.pump(0.0, 25.0) < 2.0);
}

#[test]
fn act_climbs_a_shorter_rope_swings_quicker_and_duck_lets_him_off_the_end() {
    let mut player = Player::on_rope([]);
    let from = player.length();
    player.hold(acting(still()), 1.5);
    assert_near(from - player.length(), 1.5 * ROPE_UP_SPEED, 0.03);

    player.until(still(), |player| player.angle() > 1.0);
    player.until(still(), |player| player.angle() < 0.0);
    let half = player.until(still(), |player| player.angle() > 0.0);
    assert_near(2.0 * half, TAU * (player.length() / GRAVITY).sqrt(), 0.15);

    let left = 5.5 - player.length();
    let took = player.until(ducking(still()), |player| !player.is_swinging());
    assert_near(took, left / ROPE_DOWN_SPEED, 0.05);
    player.until(still(), Player::is_standing);
}

#[test]
fn a_leap_keeps_what_the_swing_gave_and_the_rope_comes_to_rest() {
    let mut player = Player::on_rope([]);
    player.pump(1.0, 12.0);
    assert!(player.leap_at(20.0) > 7.0, "{}", player.leap_at(20.0));
    assert!(player.leap_at(20.0) > player.leap_at(-25.0) + 2.0);
    player.until(jumping(north()), Player::is_standing);
    player.wait(25.0);
    let (_, rope) = player.0.ropes().next().unwrap();
    let end = *rope.points.last().unwrap();
    assert!(end.distance(glam::vec3(0.0, 1.5, -2.0)) < 0.05, "{end}");
}

#[test]
fn climbing_on_at_the_top_takes_him_onto_a_ledge() {
    let mut player = Player::on_rope([slab("wall", [4.0, 6.6, 4.0], [0.0, 0.0, -4.8])]);
    player.until(acting(still()), Player::is_standing);
    assert_near(player.at().y, 6.6, 0.01);
}

/// With the hook, at the near edge of a gap 5.5 m wide with a ring 6.1 m over its middle.
fn at_the_pit(ring: bool) -> Player {
    let ring = ring.then(|| item("ring", HookPoint {}, [0.0, 9.1, -3.75]));
    let level = flat(ring.into_iter().chain([
        slab("near", [4.0, 3.0, 8.0], [0.0, 0.0, 3.0]),
        slab("far", [4.0, 3.0, 8.0], [0.0, 0.0, -10.5]),
        item("thing", Hook::default(), [0.0, 3.0, -0.7]),
    ]));
    let place = Place {
        at: glam::vec3(0.0, 3.0, -0.4),
        turn: 180.0,
    };
    let mut player = Player(World::starting_at(&level, Some(place)));
    player.act();
    player
}

#[test]
fn the_hook_carries_him_over_a_pit_and_comes_back_to_his_hand() {
    let mut player = at_the_pit(true);
    assert!(player.0.hook_target().is_some());
    player.0.step(acting(still()));
    assert!(player.until(still(), Player::is_swinging) < 0.5);
    player.until(north(), |player| player.angle() > 22.0);
    player.until(jumping(north()), Player::is_standing);
    assert!(
        player.at().y > 2.9 && player.at().z < -6.5,
        "{}",
        player.at()
    );
    player.wait(1.0);
    assert!(player.is_holding() && player.0.boy().hook_at.is_none());
}

#[test]
fn with_nothing_to_catch_the_throw_falls_short_and_is_wound_in() {
    let mut player = at_the_pit(false);
    player.0.step(acting(still()));
    player.until(still(), |player| player.0.boy().hook_at.is_some());
    player.until(still(), |player| player.0.boy().hook_at.is_none());
    assert!(player.is_standing() && player.is_holding());
}

#[test]
fn a_point_must_be_before_him_above_him_within_reach_and_in_sight() {
    let roof = || slab("roof", [6.0, 0.3, 6.0], [0.0, 3.0, -2.0]);
    for (at, roof, holds) in [
        ([0.0, 6.0, -4.0], None, true),
        ([0.0, 6.0, 4.0], None, false),
        ([0.0, 1.5, -4.0], None, false),
        ([0.0, 8.0, -8.0], None, false),
        ([0.0, 6.0, -4.0], Some(roof()), false),
    ] {
        let items = roof.into_iter().chain([item("ring", HookPoint {}, at)]);
        let player = Player::holding(Hook::default(), items);
        assert_eq!(player.0.hook_target().is_some(), holds, "{at:?}");
    }
    for kind in [
        Kind::from(Column::default()),
        Palm::default().into(),
        Door::default().into(),
    ] {
        let mut player = Player::holding(Hook::default(), [item("it", kind, [0.0, 0.0, -4.0])]);
        player.hold(Input::towards(Vec2::NEG_Y * 0.1), 0.1);
        assert!(player.0.hook_target().is_some());
    }
}
