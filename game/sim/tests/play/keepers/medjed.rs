use common::keepers::MEDJED_SHUFFLE;
use glam::Vec2;
use sim::MedjedPhase;

use super::*;
use crate::moving::slab;

fn staring() -> Medjed {
    Medjed {
        sweep: 0.0,
        ..Medjed::default()
    }
}

impl Player {
    fn medjed(&self) -> &sim::Medjed {
        match self.keeper() {
            Keeper::Medjed(medjed) => medjed,
            other => panic!("{other:?}"),
        }
    }

    /// To his left, in degrees.
    fn gaze(&self) -> f32 {
        let front = self.medjed().walker.front();
        libm::atan2f(front.x, front.z).to_degrees()
    }
}

#[test]
fn he_sweeps_waits_and_sweeps_back_or_goes_round() {
    let mut player = Player::among([it(Medjed::default(), 30.0)]);
    assert_near(
        player.until(still(), |player| player.gaze() > 44.9),
        1.5,
        0.05,
    );
    assert_near(
        player.until(still(), |player| player.gaze() < 44.0),
        1.0,
        0.08,
    );
    assert_near(
        player.until(still(), |player| player.gaze() < -44.9),
        3.0,
        0.05,
    );

    let mut player = Player::among([it(
        Medjed {
            sweep: 360.0,
            ..Medjed::default()
        },
        30.0,
    )]);
    player.wait(9.0);
    assert_near(player.gaze(), -90.0, 0.5);
}

#[test]
fn in_the_open_the_boy_is_smitten_after_the_warning_and_not_before() {
    let mut player = Player::among([it(
        Medjed {
            unseen: true,
            ..staring()
        },
        8.0,
    )]);
    assert_eq!(player.medjed().shown_for, 0);
    assert_near(player.caught_within(still(), 2.0).unwrap(), 0.6, 0.04);
    assert!(player.medjed().shown_for > 0);
    assert!(
        Player::among([it(staring(), 9.2)]).is_safe_for(3.0),
        "out of reach"
    );
    assert!(
        Player::among([it(staring(), 0.0).placed([2.0, 0.0, -6.0], 0.0)]).is_safe_for(3.0),
        "out of the cone"
    );
}

#[test]
fn covering_his_chest_or_his_head_hides_him() {
    for (height, lift, input, hides) in [
        (2.0, 0.0, still(), true),
        (0.9, 0.0, still(), true),
        (1.0, 1.0, still(), true),
        (0.65, 0.0, still(), false),
        (0.65, 0.0, ducking(still()), true),
    ] {
        let mut player = Player::among([
            it(staring(), 8.0),
            slab("cover", [1.0, height, 0.5], [0.0, lift, -0.7]),
        ]);
        assert_eq!(
            player.caught_within(input, 2.0).is_none(),
            hides,
            "{height} from {lift}"
        );
    }
}

#[test]
fn his_stare_follows_the_boy_and_dies_down_half_as_fast_as_it_rose() {
    let cover = slab("cover", [6.0, 2.0, 0.5], [3.4, 0.0, -1.0]);
    let mut player = Player::among([it(staring(), 8.0), cover]);
    player.until(Input::towards(Vec2::X), |player| player.at().x > 0.5);
    let rose = player.medjed().alarm * 0.6;
    assert!(player.gaze() > 2.0 && player.is_on("it", "staring"));
    let fell = player.until(still(), |player| player.medjed().alarm == 0.0);
    assert_near(fell, 2.0 * rose, 0.12);
    assert!(player.is_safe_for(3.0));
}

#[test]
fn a_link_shuts_his_eyes_or_opens_them() {
    for inverted in [false, true] {
        let on = item("lever", Lever { starts_on: true }, [0.7, 0.0, 0.0]);
        let linked = it(
            Medjed {
                inverted,
                ..staring()
            },
            8.0,
        )
        .linked(id("lever"), "on", "shut");
        let mut player = Player::among([on, linked]);
        assert_eq!(player.is_safe_for(2.0), !inverted);
        assert_eq!(player.medjed().phase.is == MedjedPhase::Shut, !inverted);
    }
}

#[test]
fn one_that_follows_comes_no_farther_than_he_may_nor_over_a_kerb_and_goes_home() {
    for (kerb, comes) in [
        (None, 3.0),
        (Some(slab("kerb", [9.0, 0.2, 0.4], [0.0, 0.0, -6.0])), 1.44),
    ] {
        let cover = slab("cover", [6.0, 2.0, 0.5], [3.4, 0.0, -1.0]);
        let follower = it(
            Medjed {
                follows: true,
                ..staring()
            },
            8.0,
        );
        let mut player = Player::among(kerb.into_iter().chain([follower, cover]));
        player.go_to(3.0, 0.0);
        player.until(still(), |player| {
            assert!(player.medjed().walker.speed() <= MEDJED_SHUFFLE + 0.01);
            player.medjed().phase.is == MedjedPhase::Searching
        });
        assert_near(player.its_place().z + 8.0, comes, 0.05);
        assert!(player.is_safe_for(25.0));
        assert_near(player.its_place().z, -8.0, 0.03);
        assert_near(player.gaze(), 0.0, 0.1);
    }
}

#[test]
fn a_pole_is_no_cover_and_a_restart_in_his_sight_leaves_time_to_get_out_of_it() {
    let mut player = Player::among([
        it(staring(), 5.0),
        slab("pole", [0.2, 2.3, 0.2], [0.0, 0.0, -0.6]),
    ]);
    assert!(!player.is_safe_for(1.0));
    player.until(still(), |player| player.0.boy().restarts == 1);
    assert!(player.is_safe_for(1.5));
    assert_eq!(player.caught_within(Input::towards(Vec2::X), 4.0), None);
}
