//! Ledges and ladders.

use common::{
    boy::*,
    level::{Item, kind::*},
};
use glam::Vec2;
use sim::{Activity, Climb, Input};

use crate::{moving::slab, player::*};

/// Four metres wide, with its face 1 m north of the start.
fn wall(height: f32) -> Item {
    slab("wall", [4.0, height, 6.0], [0.0, 0.0, -4.0])
}

fn ladder(height: f32) -> Item {
    item("ladder", Ladder { height }, [0.0, 0.0, -1.0])
}

fn south() -> Input {
    Input::towards(Vec2::Y)
}

impl Player {
    fn climb(&self) -> Option<Climb> {
        match self.0.boy().activity {
            Activity::Climbing { climb, .. } => Some(climb),
            _ => None,
        }
    }

    fn is_hanging(&self) -> bool {
        matches!(self.climb(), Some(Climb::Hanging { .. }))
    }

    fn is_on_rungs(&self) -> bool {
        matches!(self.climb(), Some(Climb::Ladder { .. }))
    }

    fn leaping_at(items: impl IntoIterator<Item = Item>) -> Self {
        let mut player = Self::among(items);
        player.hold(jumping(north()), 0.8);
        player.0.step(Input::default());
        player
    }
}

#[test]
fn he_catches_what_is_in_reach_and_hangs_until_told() {
    for (height, catches) in [(2.2, true), (2.7, true), (2.8, false)] {
        let mut player = Player::leaping_at([wall(height)]);
        player.wait(5.0);
        assert_eq!(player.is_hanging(), catches, "at {height}");
        let feet = if catches { height - HANG_DEPTH } else { 0.0 };
        assert_near(player.at().y, feet, 0.01);
    }
}

#[test]
fn he_catches_no_seam_no_post_and_nothing_that_he_is_not_steered_at() {
    let upper = slab("upper", [4.0, 3.0, 6.0], [0.0, 2.2, -4.0]);
    assert!(!Player::leaping_at([wall(2.2), upper]).is_hanging());
    let post = slab("post", [0.2, 2.2, 0.2], [0.0, 0.0, -1.0]);
    assert!(!Player::leaping_at([post]).is_hanging());

    let mut player = Player::among([wall(2.2)]);
    player.hold(north(), 1.0);
    player.hold(jumping(Input::default()), 1.0);
    assert!(player.is_standing());
}

#[test]
fn he_clambers_up_in_his_time_and_sooner_from_a_low_catch() {
    let big_block = item("block", PushBlock { size: 2.4 }, [0.0, 0.0, -2.2]);
    for ledge in [wall(2.4), big_block] {
        let mut player = Player::leaping_at([ledge]);
        let seconds = player.until(jumping(Input::default()), Player::is_standing);
        assert_near(seconds, CLAMBER_TIME, 0.04);
        assert_near(player.at().y, 2.4, 0.01);
        assert_near(player.at().z, -1.35, 0.03);
    }
    let mut player = Player::among([wall(1.6)]);
    player.until(jumping(north()), |player| player.climb().is_some());
    assert_near(player.until(north(), Player::is_standing), 0.7, 0.1);
    assert_near(player.at().y, 1.6, 0.01);
}

#[test]
fn he_does_not_clamber_where_there_is_no_room() {
    for above in [[0.0, 3.0, -4.0], [0.0, 2.4, -4.2]] {
        let mut player = Player::leaping_at([wall(2.4), slab("above", [4.0, 2.0, 6.0], above)]);
        player.hold(jumping(north()), 2.0);
        assert!(player.is_hanging());
    }
}

#[test]
fn he_shimmies_at_his_speed_as_far_as_an_end_or_an_obstacle() {
    let pier = slab("pier", [1.0, 5.0, 2.0], [-1.5, 0.0, -1.0]);
    let mut player = Player::leaping_at([wall(2.4), pier]);
    player.hold(Input::towards(Vec2::X), 1.0);
    assert_near(player.at().x, SHIMMY_SPEED, 0.02);
    for (way, stop) in [(Vec2::X, 1.8), (Vec2::NEG_X, -0.75)] {
        player.hold(Input::towards(way), 5.0);
        assert_near(player.at().x, stop, 0.04);
        assert!(player.is_hanging());
    }
}

#[test]
fn he_drops_by_ducking_or_pulling_back() {
    for input in [ducking(north()), south(), Input::towards(Vec2::Y * 0.5)] {
        let mut player = Player::leaping_at([wall(2.4)]);
        player.0.step(input);
        assert!(player.until(north(), Player::is_standing) < 0.4);
        assert_eq!(player.at().y, 0.0);
    }
}

#[test]
fn he_goes_up_a_ladder_steps_off_and_comes_down_from_above() {
    for height in [1.0, 4.0, 7.3, 16.0] {
        let mut player = Player::among([wall(height), ladder(height)]);
        player.until(north(), Player::is_on_rungs);
        let up = player.until(north(), |player| !player.is_on_rungs());
        assert_near(up, (height - 1.0) / LADDER_SPEED, 0.05);
        assert!(player.until(north(), Player::is_standing) < 1.0);
        assert_near(player.at().y, height, 0.01);

        player.hold(north(), 0.4);
        player.until(south(), Player::is_on_rungs);
        assert_near(player.0.boy().front().z, -1.0, 0.01);
        assert_near(player.until(south(), Player::is_standing), up, 0.1);
        player.hold(south(), 1.0);
        assert!(player.at().y == 0.0 && player.at().z > 2.0);
    }
}

#[test]
fn he_jumps_onto_a_ladder_rests_on_a_rung_and_leaps_off_backwards() {
    let mut player = Player::among([wall(4.0), ladder(4.0)]);
    player.until(jumping(north()), Player::is_on_rungs);
    assert!(player.at().y > 0.6);
    player.hold(north(), 0.1);
    player.wait(2.0);
    let rungs = player.at().y / RUNG;
    assert_near(rungs, rungs.round(), 0.02);
    assert!(player.is_on_rungs());
    player.until(jumping(Input::default()), Player::is_standing);
    assert!(player.at().z > 0.3 && player.0.boy().front().z > 0.9);
}

#[test]
fn a_ladder_that_leads_nowhere_holds_him_until_he_lets_go() {
    let mut player = Player::among([wall(9.0), ladder(4.0)]);
    player.hold(north(), 5.0);
    assert!(player.is_on_rungs());
    assert_near(player.at().y, 3.0, 0.01);
    assert!(player.until(ducking(north()), Player::is_standing) < 0.6);
}
