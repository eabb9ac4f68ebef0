//! Wading, swimming, diving and getting out.

use common::{
    boy::*,
    level::{Item, kind::*},
};
use glam::{Vec2, Vec3, vec3};
use sim::{Activity, Feat, Input, Place, World};

use crate::{moving::slab, player::*};

impl Player {
    /// Standing on the bottom of a wide tank.
    fn in_water(height: f32, others: impl IntoIterator<Item = Item>) -> Self {
        let tank = Tank {
            width: 30.0,
            depth: 30.0,
            height,
            ..Tank::default()
        };
        Self::among(others.into_iter().chain([item("tank", tank, [0.0; 3])]))
    }

    fn afloat(others: impl IntoIterator<Item = Item>) -> Self {
        let mut player = Self::in_water(3.0, others);
        player.wait(10.0);
        player
    }

    fn is_swimming(&self) -> bool {
        matches!(self.0.boy().activity, Activity::Swimming { .. })
    }

    fn speed_under(&mut self, input: Input) -> f32 {
        self.hold(input, 1.5);
        let from = self.at();
        self.hold(input, 1.0);
        (self.at() - from).with_y(0.0).length()
    }
}

#[test]
fn shallow_water_slows_him_and_over_his_chest_he_floats() {
    assert_near(Player::in_water(0.9, []).speed_under(north()), 1.95, 0.05);
    assert_near(Player::in_water(0.3, []).speed_under(north()), 3.7, 0.05);
    let player = Player::afloat([]);
    assert!(player.0.boy().activity == Activity::Swimming { is_under: false });
    assert_near(player.at().y, 3.0 - SWIM_DEPTH, 0.01);
}

#[test]
fn he_swims_gently_or_hard_on_top_and_under() {
    for (duck, speeds) in [(false, SWIM_SPEEDS), (true, UNDERWATER_SPEEDS)] {
        for (push, speed) in [0.5, 1.0].into_iter().zip(speeds) {
            let input = Input {
                duck,
                ..Input::towards(Vec2::X * push)
            };
            assert_near(Player::afloat([]).speed_under(input), speed, 0.02);
        }
    }
}

#[test]
fn he_dives_under_a_wall_and_comes_up_beyond_it() {
    let mut player = Player::afloat([slab("wall", [30.0, 4.0, 2.0], [0.0, 1.0, -3.0])]);
    player.hold(north(), 2.0);
    assert!(player.at().z > -2.0);
    let took = player.until(ducking(still()), |player| player.at().y < 0.01);
    assert_near(took, (3.0 - SWIM_DEPTH) / SINK_SPEED, 0.2);
    player.until(north(), |player| player.at().z < -4.5);
    player.hold(jumping(still()), 2.0);
    assert_near(player.at().y, 3.0 - SWIM_DEPTH, 0.02);
}

#[test]
fn he_climbs_out_at_the_side_and_shakes_himself_dry_once() {
    let mut player = Player::afloat([]);
    player.hold(north(), 8.0);
    player.0.step(jumping(north()));
    assert!(player.until(still(), Player::is_standing) < CLAMBER_TIME);
    assert_near(player.at().y, 3.25, 0.01);
    let shakes = |player: &Player| matches!(player.0.boy().feat(), Some((Feat::Shake, _)));
    assert!(player.until(still(), shakes) < 0.5);
    assert_near(
        player.until(still(), |player| !shakes(player)),
        SHAKE_TIME,
        0.03,
    );
    player.wait(0.6);
    assert!(!shakes(&player));
}

#[test]
fn jump_heaves_him_out_of_open_water() {
    let mut player = Player::afloat([]);
    player.0.step(jumping(still()));
    player.until(jumping(still()), |player| player.0.boy().velocity.y < 0.0);
    let rise = HEAVE_SPEED * HEAVE_SPEED / GRAVITY / 2.0;
    assert_near(player.at().y - (3.0 - SWIM_DEPTH), rise, 0.05);
    player.until(still(), Player::is_swimming);
}

#[test]
fn he_walks_in_and_out_by_the_steps_and_leaves_his_torch_dry() {
    let tank = item("tank", Tank::default(), [2.1, 0.0, -10.0]);
    let mut player = Player::holding(Torch::default(), [tank]);
    let walking = |way: Vec2| Input::towards(way * 0.5);
    player.until(walking(Vec2::NEG_Y), Player::is_swimming);
    player.hold(walking(Vec2::NEG_Y), 1.5);
    let torch = player.thing("thing");
    assert!(torch.is_burning && torch.at.y > 2.7 && !player.is_holding());
    player.until(walking(Vec2::Y), |player| player.at().y < 0.01);
    assert_eq!(player.0.boy().restarts, 0);
}

#[test]
fn water_breaks_a_fall_that_would_kill() {
    let level = flat([
        item(
            "tank",
            Tank {
                width: 20.0,
                depth: 20.0,
                ..Tank::default()
            },
            [0.0; 3],
        ),
        slab("tower", [2.0, 20.0, 2.0], [0.0; 3]),
    ]);
    let place = Place {
        at: Vec3::Y * 20.0,
        turn: 0.0,
    };
    let mut player = Player(World::starting_at(&level, Some(place)));
    player.until(north(), Player::is_swimming);
    player.wait(10.0);
    assert_eq!(player.0.boy().restarts, 0);
    assert!(player.at().distance(vec3(0.0, 2.05, -5.0)) < 3.0);
}
