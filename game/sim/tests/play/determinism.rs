use common::{
    boy,
    document::Document,
    level::{Level, kind::*},
};
use glam::{Vec2, Vec3};
use proptest::{
    prelude::*,
    strategy::ValueTree,
    test_runner::{RngSeed, TestRunner},
};
use sim::{Activity, Input, Place, Snapshot, World};

use crate::{player::*, shipped::sun_gate};

/// Something of everything, close enough together that wandering meets it.
fn yard() -> Level {
    let fence = |name, x: f32, z: f32| {
        item(
            name,
            Wall {
                width: 14.0,
                height: 9.0,
                ..Wall::default()
            },
            [0.0; 3],
        )
        .placed([x, 0.0, z], x * 15.0)
    };
    let shuttle = |heading| Lift {
        heading,
        travel: 2.5,
        shuttles: true,
        inverted: true,
        ..Lift::default()
    };
    flat([
        fence("north", 0.0, -6.0),
        fence("south", 0.0, 6.0),
        fence("east", 6.0, 0.0),
        fence("west", -6.0, 0.0),
        item(
            "dune",
            Dune {
                width: 10.0,
                height: 1.0,
                ..Dune::default()
            },
            [4.0, 0.0, 4.0],
        ),
        item("block", PushBlock::default(), [0.0; 3]).placed([0.0, 0.0, -1.5], 20.0),
        item("other-block", PushBlock { size: 0.6 }, [-1.5, 0.0, 0.0]),
        item("lever", Lever::default(), [1.0, 0.0, 0.5]),
        item("roof", Block::default(), [2.2, 0.8, -1.0]),
        item("low-roof", Block::default(), [-2.0, 0.65, 2.0]),
        item("ladder", Ladder { height: 1.8 }, [2.2, 0.0, 0.0]),
        item("rope", Rope { height: 4.0 }, [-1.0, 0.8, -1.0]),
        item("hook", Hook::default(), [0.5, 0.0, 0.0]),
        item("ring", HookPoint {}, [1.0, 4.0, -3.0]),
        item("torch", Torch::default(), [-0.5, 0.0, 0.5]),
        item("tool", Tool::default(), [0.0, 0.0, 0.7]),
        item(
            "water",
            Tank {
                width: 4.0,
                depth: 4.0,
                height: 2.0,
                walls: false,
                ..Tank::default()
            },
            [-3.5, 0.0, -3.5],
        ),
        item("crate", Crate { size: 1.5 }, [-2.2, 0.0, -4.0]),
        item("plate", Plate::default(), [0.0, 0.0, 1.5]),
        item("timer", Timer { seconds: 2.0 }, [0.0; 3]).linked(id("plate"), "on", "start"),
        item(
            "door",
            Door {
                width: 1.5,
                ..Door::default()
            },
            [0.0, 0.0, -3.5],
        )
        .linked(id("timer"), "on", "open")
        .linked(id("lever"), "on", "open"),
        item("lift", shuttle(Heading::Up), [-3.5, 0.0, 3.5]),
        item("bridge", shuttle(Heading::Forward), [3.5, 0.0, -3.5]),
        item(
            "stairs",
            Stairs {
                width: 1.5,
                ..Stairs::default()
            },
            [-4.0, 0.0, -2.0],
        ),
        item(
            "ramp",
            Block {
                pitch: 35.0,
                roll: 20.0,
                ..Block::default()
            },
            [0.0, -0.4, 4.2],
        ),
        item(
            "column",
            Column {
                height: 3.0,
                width: 0.8,
                pitch: 65.0,
                ..Column::default()
            },
            [3.5, 0.0, 1.5],
        ),
    ])
}

/// Each input is held for a while, as a player's is.
fn inputs(most: usize) -> impl Strategy<Value = Vec<Input>> {
    let rarely = prop::bool::weighted;
    let held = (
        any::<(i8, i8)>(),
        rarely(0.3),
        rarely(0.25),
        rarely(0.3),
        rarely(0.02),
        rarely(0.02),
        1..50_usize,
    )
        .prop_map(|((east, south), jump, duck, act, limp, restart, ticks)| {
            vec![
                Input {
                    east,
                    south,
                    jump,
                    duck,
                    act,
                    limp,
                    restart,
                    hint: false,
                    reply: act.then_some(sim::Reply::Name(east as u8 % 4))
                };
                ticks
            ]
        });
    prop::collection::vec(held, most / 2..most).prop_map(|runs| runs.concat())
}

fn hashes(world: &mut World, inputs: &[Input]) -> Vec<u64> {
    let step = |input: &Input| {
        world.step(*input);
        world.hash()
    };
    inputs.iter().map(step).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1912), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn the_same_inputs_give_the_same_hashes(inputs in inputs(30)) {
        for level in [yard(), sun_gate()] {
            prop_assert_eq!(hashes(&mut World::new(&level), &inputs), hashes(&mut World::new(&level), &inputs));
        }
    }

    #[test]
    fn a_restored_snapshot_plays_on_the_same(before in inputs(30), after in inputs(30)) {
        let (mut first, mut second) = (World::new(&yard()), World::new(&yard()));
        hashes(&mut first, &before);
        hashes(&mut second, &after);
        second.restore(&first.snapshot()).unwrap();
        prop_assert_eq!(hashes(&mut first, &after), hashes(&mut second, &after));
    }

    #[test]
    fn wandering_never_leaves_him_in_a_solid_under_the_sand_or_outside_the_walls(inputs in inputs(150)) {
        let mut world = World::new(&yard());
        for input in inputs {
            let was = world.boy().clone();
            world.step(input);
            let boy = world.boy();
            let chest = Vec3::Y * boy::SLIDING_HEIGHT * 0.8;
            let story = format!("{was:?} became {boy:?}");
            assert!(boy.at.y >= world.terrain().height(boy.at.x, boy.at.z), "{story}");
            if !matches!(boy.activity, Activity::Down { .. }) && boy.restarts == was.restarts {
                assert!(boy.at.x.abs().max(boy.at.z.abs()) < 5.5, "{story}");
                assert!(boy.at.distance(was.at) < 0.7, "{story}");
                assert!(world.clear_share(was.at + chest, boy.at + chest, 0.01) == 1.0, "{story}");
            }
        }
    }
}

#[test]
fn after_any_of_ten_minutes_in_the_test_yard_he_can_still_get_away() {
    let level = Level::read(include_bytes!("../../../../levels/test-yard.level.ron")).unwrap();
    let mut runner = TestRunner::deterministic();
    let stations = level
        .items()
        .filter(|item| matches!(item.kind, Kind::Sign(_)) && item.at.z > -30.0 && item.at.x < 45.0);
    for sign in stations.cycle().take(60) {
        // Stations stand ten metres apart.
        let place = Place {
            at: sign.at.with_x((sign.at.x / 10.0).round() * 10.0),
            turn: 180.0,
        };
        let mut player = Player(World::starting_at(&level, Some(place)));
        player.hold(
            Input {
                duck: sign.at.x < -5.0 && sign.turn == 0.0,
                jump: sign.turn != 0.0,
                // A station is behind its sign.
                ..Input::towards(Vec2::Y * if sign.turn == 0.0 { -1.0 } else { 1.0 })
            },
            1.5,
        );
        for input in inputs(80)
            .new_tree(&mut runner)
            .unwrap()
            .current()
            .into_iter()
            .take(600)
        {
            player.0.step(Input {
                restart: false,
                ..input
            });
            assert!(player.at().y >= player.0.terrain().height(player.at().x, player.at().z));
        }
        let gets_away = |way| {
            let mut trying = Player(player.0.clone());
            trying.hold(Input::towards(way), 5.0);
            trying.at().distance(player.at()) > 0.5
        };
        assert!(
            [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
                .into_iter()
                .any(gets_away),
            "{:?}",
            player.0.boy()
        );
        assert_eq!(
            player.0.boy().restarts,
            0,
            "nothing in the yard should crush him"
        );
    }
}

#[test]
fn another_input_gives_another_hash() {
    let after = |input| hashes(&mut World::new(&yard()), &[input, Input::default()])[1];
    assert_ne!(after(north()), after(Input::default()));
}

#[test]
fn a_snapshot_of_something_else_is_refused() {
    let mut world = World::new(&yard());
    let before = world.hash();
    for snapshot in [World::new(&sun_gate()).snapshot(), Snapshot(vec![1, 2, 3])] {
        assert!(world.restore(&snapshot).is_err());
        assert_eq!(world.hash(), before);
    }
}
