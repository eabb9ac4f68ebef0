//! Picking up, carrying, throwing and swinging; fire; and what he finds to wear.

use common::{
    boy::*,
    level::{Item, kind::*},
};
use glam::Vec2;
use sim::{Activity, Feat, Input, Worn};

use crate::{moving::slab, player::*};

impl Player {
    /// With `kind` in his hand, named "thing".
    pub fn holding(kind: impl Into<Kind>, others: impl IntoIterator<Item = Item>) -> Self {
        let thing = item("thing", kind, [0.0, 0.0, -0.3]);
        let mut player = Self::among(others.into_iter().chain([thing]));
        player.act();
        assert!(player.is_holding());
        player
    }

    pub fn is_holding(&self) -> bool {
        self.0.held().is_some()
    }

    pub fn put_down(&mut self) {
        self.0.step(acting(ducking(still())));
        self.wait(1.0);
    }
}

#[test]
fn he_picks_up_what_is_in_reach_and_in_sight() {
    for (away, wall, takes) in [
        (1.05, false, true),
        (1.15, false, false),
        (1.0, true, false),
    ] {
        let wall = wall.then(|| slab("wall", [3.0, 2.0, 0.2], [0.0, 0.0, -0.5]));
        let stone = item("stone", Pebble {}, [0.0, 0.0, -away]);
        let mut player = Player::among(wall.into_iter().chain([stone]));
        player.0.step(acting(still()));
        let took = player.until(still(), |player| player.0.boy().activity == Activity::Free);
        assert_eq!(player.is_holding(), takes, "{away} m away");
        assert_near(took, if takes { PICK_UP_TIME } else { 0.0 }, 0.04);
    }
}

#[test]
fn he_carries_it_at_a_run_and_puts_it_down_before_him() {
    let mut player = Player::holding(Pebble {}, []);
    player.go_to(0.0, -10.0);
    player.wait(0.5);
    player.put_down();
    let stone = player.thing("thing");
    assert!(stone.is_at_rest() && !player.is_holding());
    assert_near(player.at().z - stone.at.z, 0.38, 0.05);
}

#[test]
fn a_throw_flies_by_his_numbers_and_bounces_off_walls() {
    let mut player = Player::holding(Pebble {}, []);
    player.0.step(acting(still()));
    let wind_up = player.until(still(), |player| !player.is_holding());
    assert_near(wind_up, THROW_TIME / 2.0, 0.04);
    let from = player.thing("thing").at;
    let flight = player.until(still(), |player| player.thing("thing").at.y < 0.01);
    let expected = (THROW_UP + (THROW_UP * THROW_UP + 2.0 * GRAVITY * from.y).sqrt()) / GRAVITY;
    assert_near(flight, expected, 0.05);
    assert_near(
        from.z - player.thing("thing").at.z,
        THROW_FORWARD * flight,
        0.05,
    );
    player.until(still(), |player| player.thing("thing").is_at_rest());

    let mut player = Player::holding(Pebble {}, [slab("wall", [9.0, 4.0, 0.1], [0.0, 0.0, -4.0])]);
    player.act();
    player.wait(3.0);
    assert!((-3.9..0.0).contains(&player.thing("thing").at.z));
}

#[test]
fn a_swung_tool_sends_flying_only_what_is_before_him() {
    let stones = [("before", -1.2), ("behind", 1.0), ("far", -1.7)];
    let stones = stones.map(|(name, z)| item(name, Pebble {}, [0.0, 0.0, z]));
    let mut player = Player::holding(Tool::default(), stones);
    player.0.step(acting(still()));
    let took = player.until(still(), |player| !player.thing("before").is_at_rest());
    assert_near(took, SWING_TIME / 2.0, 0.04);
    assert_near(player.thing("before").velocity.length(), SWING_BLOW, 0.2);
    assert!(player.thing("behind").is_at_rest() && player.thing("far").is_at_rest());
    assert!(player.is_holding());
}

#[test]
fn a_torch_is_lit_at_a_fire_burns_where_it_lies_and_goes_out_in_water() {
    let fire = item("fire", Campfire {}, [0.7, 0.0, -3.0]);
    let pool = Tank {
        height: 0.5,
        depth: 12.0,
        walls: false,
        ..Tank::default()
    };
    let pool = item("pool", pool, [0.0, 0.0, -14.0]);
    let mut player = Player::holding(Torch { burning: false }, [fire, pool]);
    assert!(!player.is_on("thing", "burning"));
    player.go_to(0.0, -5.0);
    player.wait(0.5);
    player.put_down();
    assert!(player.is_on("thing", "burning"));
    assert_eq!(player.0.flames().count(), 2);
    player.act();
    player.act();
    player.wait(2.0);
    assert!(!player.is_on("thing", "burning"));
}

#[test]
fn he_leaves_what_he_carries_at_the_foot_of_a_climb() {
    let wall = slab("wall", [4.0, 3.0, 4.0], [0.0, 0.0, -4.0]);
    let ladder = item("ladder", Ladder { height: 3.0 }, [0.0, 0.0, -2.0]);
    let mut player = Player::holding(Torch::default(), [wall, ladder]);
    player.until(north(), |player| {
        player.at().y > 2.9 && player.is_standing()
    });
    assert!(!player.is_holding());
    assert!(
        player
            .thing("thing")
            .at
            .distance(glam::vec3(0.0, 0.0, -1.6))
            < 0.3
    );
}

#[test]
fn things_ride_lifts_and_come_back_when_he_restarts() {
    let lift = Lift {
        inverted: true,
        shuttles: true,
        ..Lift::default()
    };
    let riding = item("riding", Pebble {}, [5.0, 0.3, 0.0]);
    let mut player = Player::holding(Pebble {}, [item("lift", lift, [5.0, 0.0, 0.0]), riding]);
    player.restart();
    assert!(player.is_holding(), "he keeps what is in his hand");
    player.act();
    player.until(still(), |player| player.travel("lift") == 1.0);
    assert_near(player.thing("riding").at.y, 4.3, 0.02);
    player.restart();
    assert_near(player.thing("thing").at.z, -0.3, 0.01);
}

#[test]
fn one_helmet_takes_the_place_of_another_and_he_keeps_what_he_wears() {
    let helmet = |name, god, x| item(name, Helmet { god }, [x, 0.0, -0.9]);
    let mut player = Player::among([
        helmet("horus", God::Horus, 0.0),
        helmet("sobek", God::Sobek, 3.0),
        item("pack", Backpack {}, [6.0, 0.0, -0.9]),
    ]);
    for x in [0.0, 3.0, 6.0] {
        player.go_to(x, 0.0);
        player.act();
    }
    player.restart();
    let worn = Worn {
        helmet: Some(God::Sobek),
        backpack: true,
    };
    assert_eq!(player.0.boy().worn, worn);
    assert!(player.is_on("horus", "found") && !player.0.is_taken(id("horus")));
    assert!(player.0.is_taken(id("sobek")) && player.0.is_taken(id("pack")));
}

#[test]
fn he_goes_limp_when_asked_and_gets_up_where_he_lies() {
    let mut player = Player::among([]);
    player.hold(north(), 0.6);
    let from = player.at().z;
    player.0.step(Input {
        limp: true,
        ..north()
    });
    player.wait(5.0);
    assert!(player.0.boy().is_limp());
    let slid = RUN_SPEED * RUN_SPEED / LIMP_FRICTION / 2.0;
    assert_near(from - player.at().z, slid, 0.1);
    player.0.step(jumping(still()));
    assert_eq!(player.0.boy().feat(), Some((Feat::Rise, 1)));
    let took = player.until(still(), |player| player.0.boy().activity == Activity::Free);
    assert_near(took, RISE_TIME, 0.04);
    assert_near(from - player.at().z, slid, 0.1);
}

#[test]
fn seen_from_the_side_he_keeps_to_the_line_until_its_end() {
    let mut player = Player::among([item("side", SideView::default(), [0.0, 0.0, -0.8])]);
    player.hold(Input::towards(Vec2::Y), 1.0);
    assert_near(player.at().z, -0.8, 1e-3);
    assert_near(player.at().x, 0.0, 1e-3);
    let slanting = Input::towards(Vec2::ONE);
    player.until(jumping(slanting), |player| {
        assert_near(player.at().z, -0.8, 1e-3);
        player.0.side_view().is_none()
    });
    assert_near(player.at().x, 8.0, 0.15);
    player.hold(slanting, 1.0);
    assert!(player.at().z > 1.0);
}
