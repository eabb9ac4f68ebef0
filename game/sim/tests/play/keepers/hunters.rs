use common::keepers::JACKAL;
use glam::{Vec2, Vec3Swizzles};
use sim::{Blow, Feat, HunterPhase};

use super::*;
use crate::moving::slab;

fn mummy(breed: Breed, away: f32) -> Item {
    it(
        Mummy {
            breed,
            wake: 40.0,
            returns: false,
        },
        away,
    )
}

fn jackal(away: f32) -> Item {
    it(
        Jackal {
            wake: 40.0,
            ..Jackal::default()
        },
        away,
    )
}

impl Player {
    fn hunter(&self) -> HunterPhase {
        match self.keeper() {
            Keeper::Hunter(hunter) => hunter.phase.is,
            other => panic!("{other:?}"),
        }
    }

    fn until_it_strikes(&mut self, input: Input) -> Blow {
        self.until(input, |player| {
            !matches!(player.hunter(), HunterPhase::Striking(_))
        });
        self.until(input, |player| {
            matches!(player.hunter(), HunterPhase::Striking(_))
        });
        let HunterPhase::Striking(blow) = self.hunter() else {
            unreachable!()
        };
        blow
    }

    /// Both stand on platforms 1.2 m high, with a trench between.
    fn across_a_trench(hunter: Item, width: f32) -> Self {
        Self::among([
            slab("near", [60.0, 1.2, 8.0], [0.0, 0.0, 0.0]),
            slab("far", [60.0, 1.2, 8.0], [0.0, 0.0, -8.0 - width]),
            hunter.placed([0.0, 1.2, -10.0], 0.0),
        ])
    }
}

#[test]
fn each_comes_at_its_own_speed_and_catches_a_boy_who_stands_still() {
    let mummies = Breed::ALL
        .iter()
        .map(|&breed| (mummy(breed, 38.0), breed.hunt()));
    for (hunter, hunt) in mummies.chain([(jackal(38.0), JACKAL)]) {
        let mut player = Player::among([hunter]);
        player.until(still(), |player| player.its_place().z > -37.0);
        let took = player.until(still(), |player| player.its_place().z > -7.0);
        assert_near(30.0 / took, hunt.speed, 0.04 * hunt.speed);
        assert!(!player.is_safe_for(12.0), "{hunt:?}");
        assert!(player.is_on("it", "caught"));
        player.until(still(), |player| player.0.boy().restarts == 1);
        assert_near(player.its_place().z, -38.0, 1e-3);
    }
}

#[test]
fn it_wakes_when_he_comes_near_but_not_through_a_wall() {
    for (wall, wakes) in [
        (None, true),
        (Some(slab("wall", [9.0, 3.0, 0.4], [0.0, 0.0, -6.0])), false),
    ] {
        let mut player = Player::among(wall.into_iter().chain([it(Mummy::default(), 9.0)]));
        player.go_to(0.0, -2.5);
        assert!(!player.is_on("it", "awake"));
        player.go_to(0.0, -3.5);
        assert_eq!(player.is_on("it", "awake"), wakes);
    }
}

#[test]
fn a_link_wakes_it_and_puts_it_back() {
    let sleeper = it(
        Mummy {
            wake: 0.0,
            ..Mummy::default()
        },
        12.0,
    );
    let mut player = Player::among([lever(), sleeper.linked(id("lever"), "on", "wake")]);
    player.act();
    player.wait(3.0);
    assert!(player.its_place().z > -11.0);
    player.act();
    assert_eq!(
        (player.hunter(), player.its_place().z),
        (HunterPhase::Dormant, -12.0)
    );
}

#[test]
fn each_has_the_obstacle_that_stops_it() {
    use Breed::*;
    let kerb = || vec![slab("kerb", [90.0, 0.45, 0.6], [0.0, 0.0, -4.0])];
    let low_kerb = || vec![slab("kerb", [90.0, 0.25, 0.6], [0.0, 0.0, -4.0])];
    let beam = || vec![slab("beam", [90.0, 3.0, 0.6], [0.0, 0.8, -4.0])];
    let piers = || {
        [-1.0, 1.0]
            .map(|side: f32| {
                slab(
                    if side < 0.0 { "west" } else { "east" },
                    [40.0, 3.0, 1.0],
                    [side * 20.35, 0.0, -4.0],
                )
            })
            .to_vec()
    };
    let obstacles: [(_, &[Breed]); 4] = [
        (low_kerb(), &[Priest, Crawler]),
        (kerb(), &[Shambler, Priest, Brute, Crawler, Royal]),
        (piers(), &[Brute]),
        (beam(), &[Shambler, Priest, Brute, Child, Royal]),
    ];
    for (obstacle, stopped) in obstacles {
        for &breed in Breed::ALL {
            let woken = mummy(breed, 8.0).linked(id("always"), "on", "wake");
            let mut player = Player::among(
                obstacle
                    .clone()
                    .into_iter()
                    .chain([woken, item("always", Not {}, [0.0; 3])]),
            );
            assert_eq!(
                player.is_safe_for(16.0),
                stopped.contains(&breed),
                "{breed:?} of {stopped:?}"
            );
            assert_eq!(
                player.hunter() == HunterPhase::Baffled,
                stopped.contains(&breed)
            );
        }
    }
    for &breed in Breed::ALL {
        let mut player = Player::across_a_trench(mummy(breed, 0.0), 1.8);
        assert!(player.is_safe_for(16.0), "{breed:?}");
        assert_eq!(
            player.its_place().y < 1.0,
            [Crawler, Child].contains(&breed),
            "{breed:?}"
        );
    }
}

#[test]
fn it_follows_his_trail_round_a_wall() {
    let wall = slab("wall", [8.0, 3.0, 0.6], [0.0, 0.0, 3.0]);
    let mut player = Player::among([wall, mummy(Breed::Shambler, 8.0)]);
    [(5.0, 2.0), (5.0, 5.0), (-1.0, 5.0)]
        .into_iter()
        .for_each(|(x, z)| player.go_to(x, z));
    assert!(!player.is_safe_for(25.0));
}

#[test]
fn a_strike_catches_only_if_it_lands() {
    let aside = Input::towards(Vec2::X);
    for hunter in Breed::ALL
        .iter()
        .map(|&breed| mummy(breed, 5.0))
        .chain([jackal(6.0)])
    {
        let mut player = Player::among([hunter]);
        let timing = player.until_it_strikes(still()).timing();
        player.wait(timing.warning / 4.0);
        assert_eq!(
            player.caught_within(aside, timing.total()),
            None,
            "{:?}",
            player.keeper()
        );
    }
}

#[test]
fn he_ducks_the_brutes_sweeps_but_not_its_third_blow() {
    let mut player = Player::among([mummy(Breed::Brute, 3.0)]);
    let blows = [(); 3].map(|()| player.until_it_strikes(ducking(still())));
    assert_eq!(
        blows,
        [
            Blow::Sweep { is_left: false },
            Blow::Sweep { is_left: true },
            Blow::Smash
        ]
    );
    assert_eq!(player.0.boy().restarts, 0);
    assert!(player.caught_within(ducking(still()), 1.2).is_some());
}

#[test]
fn he_jumps_the_crawlers_lunge() {
    let mut player = Player::among([mummy(Breed::Crawler, 4.0)]);
    let timing = player.until_it_strikes(still()).timing();
    player.wait(timing.warning - 0.15);
    assert_eq!(player.caught_within(jumping(still()), 1.0), None);
}

#[test]
fn a_jackal_hops_kerbs_and_narrow_gaps_but_keeps_out_of_water() {
    assert!(
        !Player::among([
            slab("kerb", [90.0, 0.48, 0.6], [0.0, 0.0, -4.0]),
            jackal(8.0)
        ])
        .is_safe_for(8.0)
    );
    assert!(!Player::across_a_trench(jackal(0.0), 1.45).is_safe_for(8.0));
    assert!(Player::across_a_trench(jackal(0.0), 2.2).is_safe_for(8.0));
    let moat = Tank {
        width: 80.0,
        depth: 3.0,
        height: 0.4,
        walls: false,
        ..Tank::default()
    };
    assert!(Player::among([item("moat", moat, [0.0, 0.0, -4.0]), jackal(9.0)]).is_safe_for(8.0));
}

#[test]
fn up_on_something_he_is_safe_and_it_prowls_beneath() {
    let mut player = Player::among([slab("plinth", [1.6, 1.0, 1.6], [0.0; 3]), jackal(8.0)]);
    assert!(player.is_safe_for(6.0));
    let from = player.its_place();
    assert!(player.is_safe_for(0.7));
    assert!(player.its_place().distance(from) > 0.1 && player.its_place().length() < 3.0);
    assert!(player.is_safe_for(10.0));
}

#[test]
fn a_pack_spreads_round_him_and_springs_in_turn() {
    let mate = |name, x| Item {
        id: id(name),
        ..jackal(0.0).placed([x, 0.0, -16.0], 0.0)
    };
    let mut player = Player::among([jackal(16.0), mate("left", -0.9), mate("right", 0.9)]);
    let pack = |player: &Player| -> Vec<_> {
        let hunter = |(_, keeper): (_, &Keeper)| match keeper {
            Keeper::Hunter(hunter) => hunter.clone(),
            other => panic!("{other:?}"),
        };
        player.0.keepers().map(hunter).collect()
    };
    player.until(still(), |player| {
        let springing = pack(player)
            .into_iter()
            .filter(|jackal| matches!(jackal.phase.is, HunterPhase::Striking(_)));
        assert!(springing.count() <= 1);
        player.0.boy().is_down()
    });
    let bearings: Vec<_> = pack(&player)
        .iter()
        .map(|jackal| jackal.walker.at.xz())
        .collect();
    assert!(
        bearings[1].angle_to(bearings[2]).abs() > 1.2,
        "{bearings:?}"
    );
}

#[test]
fn a_tool_knocks_a_jackal_aside() {
    let mut player = Player::holding(
        Tool::default(),
        [it(
            Jackal {
                wake: 0.0,
                ..Jackal::default()
            },
            1.3,
        )],
    );
    player.act();
    assert_eq!(player.hunter(), HunterPhase::Staggered);
    assert!(player.its_place().z < -2.0);
}

#[test]
fn a_pursuer_wakes_him() {
    let timer = item("timer", Delay { seconds: 50.0 }, [0.0; 3]).linked(id("always"), "on", "in");
    let sleeper = it(
        Mummy {
            wake: 0.0,
            ..Mummy::default()
        },
        30.0,
    )
    .linked(id("timer"), "on", "wake");
    let mut player = Player::among([item("always", Not {}, [0.0; 3]), timer, sleeper]);
    player.wait(49.0);
    assert!(matches!(player.0.boy().feat(), Some((Feat::Sleep, _))));
    player.wait(3.0);
    assert_eq!(player.0.boy().feat(), None);
}

#[test]
fn one_that_goes_back_does_so_once_it_is_baffled_and_he_has_gone_on() {
    let returning = Mummy {
        returns: true,
        wake: 4.0,
        ..Mummy::default()
    };
    let mut player = Player::among([
        it(returning, 5.0),
        slab("kerb", [90.0, 0.45, 0.6], [0.0, 0.0, -2.5]),
    ]);
    player.go_to(0.0, -1.2);
    player.go_to(0.0, 1.0);
    player.until(still(), |player| player.its_place().z > -3.5);
    player.until(still(), |player| player.hunter() == HunterPhase::Dormant);
    assert_near(player.its_place().z, -5.0, 0.11);
}
