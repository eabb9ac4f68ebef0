//! The moves on foot beyond walking, running and jumping.

use std::f32::consts::TAU;

use common::boy::*;
use glam::{Vec2, Vec3};
use sim::{Feat, Input, Place, Stance, World};

use crate::{moving::slab, player::*};

impl Player {
    fn feat(&self) -> Option<Feat> {
        Some(self.0.boy().feat()?.0)
    }

    fn speed(&self) -> f32 {
        self.0.boy().velocity.with_y(0.0).length()
    }

    /// The feats that he does, in order, while an input is held.
    fn feats(&mut self, input: Input, seconds: f32) -> Vec<Feat> {
        let tick = |_| {
            self.0.step(input);
            self.feat()
        };
        let mut feats: Vec<_> = (0..common::number::ticks(seconds))
            .filter_map(tick)
            .collect();
        feats.dedup();
        feats
    }
}

/// A roof this far above the ground, from 8 m north of the start.
fn under_roof(room: f32, depth: f32) -> Player {
    Player::among([slab(
        "roof",
        [8.0, 3.0, depth],
        [0.0, room, -8.0 - depth / 2.0],
    )])
}

#[test]
fn a_run_becomes_a_sprint_and_a_long_one_winds_him() {
    for (seconds, after) in [(3.0, vec![]), (8.0, vec![Feat::Winded])] {
        let mut player = Player::among([]);
        assert_near(
            player.until(north(), |player| player.speed() > RUN_SPEED + 0.01),
            SPRINT_DELAY,
            0.04,
        );
        player.hold(north(), seconds);
        assert_near(player.speed(), SPRINT_SPEED, 0.01);
        assert_eq!(player.feats(Input::default(), 1.0), after);
        player.hold(north(), 0.3);
        assert_near(player.speed(), RUN_SPEED, 0.01);
    }
}

#[test]
fn he_sneaks_crawls_under_a_low_roof_and_stands_only_when_there_is_room() {
    let mut player = under_roof(0.8, 3.0);
    player.hold(north(), 3.0);
    assert_near(player.at().z, -8.0 + RADIUS, 0.01);

    let mut player = under_roof(0.8, 3.0);
    player.hold(ducking(north()), 2.0);
    assert_near(player.speed(), SNEAK_SPEED, 0.01);
    player.until(ducking(north()), |player| player.at().z < -8.5);
    player.hold(jumping(north()), 1.0);
    assert_eq!(
        (player.0.boy().stance, player.at().y),
        (Stance::Crawling, 0.0)
    );
    assert_near(player.speed(), CRAWL_SPEED, 0.01);
    player.until(north(), |player| player.0.boy().stance == Stance::Upright);
    assert_near(player.at().z, -11.0 - RADIUS, 0.05);
}

#[test]
fn a_slide_goes_as_far_as_its_friction_says() {
    let mut player = Player::among([]);
    player.hold(north(), 2.0);
    let from = player.at().z;
    player.0.step(ducking(north()));
    player.until(north(), |player| player.feat() != Some(Feat::Slide));
    let expected =
        (SPRINT_SPEED * SPRINT_SPEED - SLIDE_UNTIL * SLIDE_UNTIL) / (2.0 * SLIDE_FRICTION);
    assert_near(from - player.at().z, expected, 0.1);
}

#[test]
fn a_slide_passes_under_what_a_crawl_cannot_and_never_strands_him() {
    let mut player = under_roof(0.65, 0.6);
    player.hold(ducking(north()), 9.0);
    assert!(player.at().z > -8.0);

    for depth in [0.6, 6.0] {
        let mut player = under_roof(0.65, depth);
        player.until(north(), |player| player.at().z < -7.0);
        player.0.step(ducking(north()));
        player.until(north(), |player| player.at().z < -9.0 - depth);
        assert_eq!(player.0.boy().restarts, 0);
    }
}

#[test]
fn each_height_has_its_landing() {
    use Feat::*;
    for (height, steers, landing) in [
        (1.4, false, vec![]),
        (1.6, false, vec![Kneel]),
        (2.4, false, vec![Sprawl]),
        (2.4, true, vec![Sprawl, Scramble]),
        (3.1, false, vec![Stumble, Roll]),
        (4.1, false, vec![Roll]),
    ] {
        let level = flat([slab("tower", [2.0, height, 2.0], [0.0; 3])]);
        let top = Place {
            at: Vec3::Y * height,
            turn: 180.0,
        };
        let mut player = Player(World::starting_at(&level, Some(top)));
        player.until(north(), |player| !player.0.boy().is_standing());
        assert_eq!(
            player.feats(if steers { north() } else { Input::default() }, 3.0),
            landing,
            "from {height}"
        );
        assert_eq!(player.feat(), None);
    }
}

#[test]
fn an_unsteered_roll_stops_at_an_edge() {
    let mut player = Player::among([
        slab("tower", [2.0, 12.0, 2.0], [0.0; 3]),
        slab("ledge", [2.0, 7.5, 2.0], [0.0, 0.0, -2.0]),
    ]);
    player.until(Input::towards(Vec2::NEG_Y * 0.5), |player| {
        !player.0.boy().is_standing()
    });
    assert_eq!(player.feats(Input::default(), 3.0), [Feat::Roll]);
    assert_near(player.at().y, 7.5, 0.01);
}

#[test]
fn ducking_early_in_a_running_jump_dives_and_rolls_with_his_speed_kept() {
    for (late, feats) in [(0.2, vec![Feat::Dive, Feat::Roll]), (0.3, vec![])] {
        let mut player = Player::among([]);
        player.hold(north(), 2.0);
        player.hold(jumping(north()), late);
        player.0.step(ducking(north()));
        assert_eq!(player.feats(north(), 1.3), feats);
        assert_near(player.speed(), SPRINT_SPEED, 0.01);
    }
}

#[test]
fn a_jump_from_a_duck_is_a_back_tuck() {
    let mut player = Player::among([]);
    player.hold(ducking(Input::default()), 0.3);
    player.0.step(jumping(ducking(Input::default())));
    assert_eq!(player.feats(Input::default(), 1.0), [Feat::BackTuck]);
    assert_near(player.at().z, 0.65, 0.1);
}

#[test]
fn circling_the_stick_spins_him_and_overdoing_it_sits_him_down() {
    let circle = |ticks_a_turn: u32, ticks: u32| {
        let mut player = Player::among([]);
        let stick =
            |tick| Input::towards(Vec2::from_angle(TAU * tick as f32 / ticks_a_turn as f32));
        let mut feats: Vec<_> = (0..ticks)
            .flat_map(|tick| player.feats(stick(tick), sim::TICK))
            .collect();
        feats.dedup();
        feats
    };
    let spin = Feat::Spin { is_clockwise: true };
    assert_eq!(circle(30, 40), [spin]);
    assert_eq!(circle(60, 300), []);
    assert_eq!(circle(30, 300), [spin, Feat::Dizzy]);
}

/// The highest he gets by jumping whenever he meets a wall, steering at `ways` in turn.
fn kicks(mut player: Player, ways: [Vec2; 2]) -> f32 {
    let (mut highest, mut way) = (0.0_f32, 0);
    player.hold(Input::towards(ways[0]), 1.0);
    for tick in 0..240 {
        let is_at_wall = player.speed() < 1.0 && player.0.boy().velocity.y < 2.0;
        player.0.step(Input {
            jump: !is_at_wall || tick % 2 == 0,
            ..Input::towards(ways[way % 2])
        });
        way += usize::from(player.0.boy().feat() == Some((Feat::WallKick, 0)));
        highest = highest.max(player.at().y);
    }
    highest
}

#[test]
fn wall_kicks_climb_a_shaft_but_not_a_corner() {
    let wall = |name, z: f32| slab(name, [8.0, 30.0, 1.0], [0.0, 0.0, z]);
    let shaft = Player::among([wall("north", -1.3), wall("south", 1.3)]);
    assert!(kicks(shaft, [Vec2::NEG_Y, Vec2::Y]) > 6.0);

    let corner = Player::among([
        wall("north", -1.3),
        slab("east", [1.0, 30.0, 8.0], [0.8, 0.0, 0.0]),
    ]);
    let one_kick = JUMP_HEIGHT * (1.0 + WALL_KICK_UP * WALL_KICK_UP);
    assert_near(kicks(corner, [Vec2::NEG_Y, Vec2::X]), one_kick, 0.15);
}

#[test]
fn he_sits_and_sleeps_when_asked_or_left_and_anything_wakes_him() {
    for (input, sits_after) in [
        (ducking(Input::default()), SIT_HOLD),
        (Input::default(), SLEEP_AFTER),
    ] {
        let mut player = Player::among([]);
        assert_near(
            player.until(input, |player| player.feat() == Some(Feat::Sit)),
            sits_after,
            0.05,
        );
        assert_near(
            player.until(input, |player| player.feat() == Some(Feat::Sleep)),
            SIT_HOLD,
            0.05,
        );
        assert_eq!(player.feats(Input::default(), 5.0), [Feat::Sleep]);
        assert_near(
            player.until(north(), |player| player.speed() > 0.0),
            GET_UP_TIME,
            0.05,
        );
    }
}
