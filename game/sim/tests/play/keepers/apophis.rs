use common::keepers::*;
use glam::{Vec2, Vec3Swizzles};
use sim::ApophisPhase;

use super::*;
use crate::moving::slab;

/// Let out from the start.
fn loose(settings: Apophis, away: f32) -> [Item; 2] {
    let always = item("always", Not {}, [0.0; 3]);
    [
        always,
        it(settings, away).linked(id("always"), "on", "wake"),
    ]
}

impl Player {
    fn hunted(away: f32, others: impl IntoIterator<Item = Item>) -> Self {
        Self::among(others.into_iter().chain(loose(Apophis::default(), away)))
    }

    fn serpent(&self) -> &sim::Apophis {
        match self.keeper() {
            Keeper::Apophis(apophis) => apophis,
            other => panic!("{other:?}"),
        }
    }

    fn is_striking(&self) -> bool {
        matches!(self.serpent().phase.is, ApophisPhase::Striking { .. })
    }

    /// How long he takes to come and strike, never under the ground nor with his head in a wall.
    #[track_caller]
    fn until_he_strikes(&mut self) -> f32 {
        self.until(still(), |player| {
            assert!(player.serpent().path().all(|point| point.y > -1e-3));
            assert!(player.0.has_room(player.its_place() + Vec3::Y * 0.45, 0.12));
            player.is_striking()
        })
    }
}

#[test]
fn he_wakes_when_the_boy_is_near_and_is_faster_on_the_straight() {
    let mut player = Player::among([it(Apophis::default(), 10.0)]);
    assert!(player.is_safe_for(2.0) && !player.is_on("it", "awake"));
    player.go_to(0.0, -2.5);
    assert!(!player.is_safe_for(4.0));

    let mut player = Player::hunted(40.0, []);
    player.until(still(), |player| player.its_place().z > -30.0);
    assert_near(
        20.0 / player.until(still(), |player| player.its_place().z > -10.0),
        4.0,
        0.05,
    );
    assert_eq!(
        player.caught_within(Input::towards(Vec2::Y), 10.0),
        None,
        "a clean run keeps ahead"
    );
}

#[test]
fn his_body_passes_where_his_head_passed_along_the_boys_trail() {
    let mut player = Player::hunted(14.0, [slab("wall", [10.0, 6.0, 0.6], [0.0, 0.0, 3.0])]);
    [(6.0, 2.0), (6.0, 5.0), (-3.0, 5.0)]
        .into_iter()
        .for_each(|(x, z)| player.go_to(x, z));
    player.until_he_strikes();
    let path: Vec<_> = player.serpent().path().collect();
    assert!(path.iter().any(|point| point.x > 5.0));
    assert!(
        path.iter()
            .all(|point| player.0.has_room(*point + Vec3::Y * 0.4, 0.15))
    );
    assert_near(
        path.windows(2).map(|link| link[0].distance(link[1])).sum(),
        18.0,
        0.3,
    );
}

#[test]
fn kerbs_crawls_and_water_hardly_delay_him() {
    let open = Player::hunted(16.0, []).until_he_strikes();
    let pool = Tank {
        width: 80.0,
        depth: 4.0,
        height: 0.9,
        walls: false,
        ..Tank::default()
    };
    for obstacle in [
        slab("kerb", [90.0, 0.95, 1.0], [0.0, 0.0, -7.0]),
        slab("roof", [90.0, 5.0, 2.4], [0.0, 0.8, -7.0]),
        item("pool", pool, [0.0, 0.0, -7.0]),
    ] {
        assert!(Player::hunted(16.0, [obstacle]).until_he_strikes() < open + 0.8);
    }
}

#[test]
fn a_ledge_is_worth_seven_seconds_unless_there_are_steps_round() {
    let open = Player::hunted(16.0, []).until_he_strikes();
    let ledge = || slab("ledge", [90.0, 2.5, 14.0], [0.0; 3]);
    assert_near(
        Player::hunted(16.0, [ledge()]).until_he_strikes() - open,
        7.0,
        0.7,
    );

    let stairs = item(
        "stairs",
        Stairs {
            height: 2.5,
            ..Stairs::default()
        },
        [0.0; 3],
    )
    .placed([4.0, 0.0, -8.35], 180.0);
    let mut player = Player::hunted(16.0, [ledge(), stairs]);
    player.until_he_strikes();
    assert!(
        player
            .serpent()
            .path()
            .any(|point| point.x > 2.4 && point.y > 1.0)
    );
}

#[test]
fn he_strikes_where_the_boy_was_and_a_step_aside_is_enough() {
    let mut player = Player::hunted(8.0, []);
    player.until_he_strikes();
    let mut dodging = Player(player.0.clone());
    assert_near(
        player.caught_within(still(), 2.0).unwrap(),
        APOPHIS_WARNING + 0.12,
        0.05,
    );
    dodging.wait(0.35);
    assert_eq!(dodging.caught_within(Input::towards(Vec2::X), 0.5), None);
    assert_near(
        dodging.until(still(), |player| !player.is_striking()),
        0.87,
        0.06,
    );
}

#[test]
fn a_torch_holds_him_off_and_drives_him_back_unless_he_does_not_fear_it() {
    let mut player = Player::holding(Torch::default(), loose(Apophis::default(), 14.0));
    assert!(player.is_safe_for(12.0));
    assert_eq!(player.serpent().phase.is, ApophisPhase::HeldOff);
    for _ in 0..ticks(3.0) {
        player.0.step(Input::towards(
            (player.its_place() - player.at()).xz().normalize() * 0.5,
        ));
        assert!(player.its_place().distance(player.at()) > TORCH_LIGHT - 0.4);
    }
    player.act();
    player.hold(Input::towards(-player.0.boy().front().xz() * 0.5), 0.5);
    assert!(!player.is_safe_for(10.0), "he has thrown it away");

    let bold = Apophis {
        fears_light: false,
        ..Apophis::default()
    };
    assert!(!Player::holding(Torch::default(), loose(bold, 14.0)).is_safe_for(8.0));
}

#[test]
fn a_lit_brazier_is_a_safe_place_and_one_in_his_way_he_goes_round() {
    let lit = |z| item("fire", Brazier { burning: true }, [0.1, 0.0, z]);
    assert!(Player::hunted(16.0, [lit(-1.5)]).is_safe_for(20.0));
    let mut player = Player::hunted(18.0, [lit(-8.0)]);
    player.until_he_strikes();
    assert!(
        player
            .serpent()
            .path()
            .all(|point| point.xz().distance(Vec2::new(0.1, -8.0)) > FIRE_LIGHT - 0.3)
    );
}

#[test]
fn he_batters_at_a_shut_door_and_comes_on_when_it_opens() {
    let side = |name, x| slab(name, [40.0, 9.0, 1.0], [x, 0.0, -6.0]);
    let door = item("door", Door::default(), [0.0, 0.0, -6.0]).linked(id("lever"), "on", "open");
    let mut player = Player::hunted(
        16.0,
        [side("west", -21.5), side("east", 21.5), door, lever()],
    );
    assert!(player.is_safe_for(20.0));
    assert_eq!(player.serpent().phase.is, ApophisPhase::Battering);
    player.act();
    assert!(!player.is_safe_for(6.0));
}

#[test]
fn when_his_link_goes_off_he_goes_back_the_way_he_came() {
    for hole in [false, true] {
        let serpent = it(
            Apophis {
                hole,
                wake: 0.0,
                ..Apophis::default()
            },
            30.0,
        )
        .linked(id("lever"), "on", "wake");
        let mut player = Player::among([
            lever(),
            serpent,
            slab("kerb", [90.0, 0.9, 1.0], [0.0, 0.0, -22.0]),
        ]);
        let resting: Vec<_> = player.serpent().path().collect();
        assert_eq!(resting.iter().all(|point| point.y < 0.0), hole);
        player.act();
        player.until(still(), |player| player.its_place().z > -14.0);
        player.act();
        let mut was = player.serpent().clone();
        while player.serpent().phase.is != ApophisPhase::Resting {
            was = player.serpent().clone();
            assert!(player.is_safe_for(sim::TICK) && player.0.tick() < ticks(40.0));
        }
        assert!(
            was.path().zip(&resting).all(|(point, rest)| if hole {
                point.y < 0.0
            } else {
                point.distance(*rest) < 0.6
            }),
            "he has wound himself in"
        );
    }
}
