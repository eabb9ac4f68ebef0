use common::{
    boy,
    level::{Level, kind::*},
};
use glam::Vec3;
use proptest::{prelude::*, test_runner::RngSeed};
use sim::{Activity, Input, Snapshot, World};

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
            },
            [4.0, 0.0, 4.0],
        ),
        item("block", PushBlock::default(), [0.0; 3]).placed([0.0, 0.0, -1.5], 20.0),
        item("other-block", PushBlock { size: 0.6 }, [-1.5, 0.0, 0.0]),
        item("lever", Lever::default(), [1.0, 0.0, 0.5]),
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
        rarely(0.3),
        rarely(0.02),
        1..50_usize,
    )
        .prop_map(|((east, south), jump, act, restart, ticks)| {
            vec![
                Input {
                    east,
                    south,
                    jump,
                    act,
                    restart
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
            let chest = Vec3::Y * boy::HEIGHT * 0.6;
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
