use std::f32::consts::TAU;

use bevy::prelude::*;
use common::{
    boy::RUNG,
    level::{Level, kind::*},
};
use shapes::Recipes;
use sim::{Activity, Climb, Input, World};
use view::{Performance, ToBevy};

use crate::{item, level};

/// The ball of a foot, from its ankle.
const TOE: Vec3 = vec3(0.0, -0.07, 0.085);

fn bone(name: &str) -> usize {
    Recipes::embedded()
        .bones("boy")
        .unwrap()
        .bone(name)
        .unwrap()
}

fn south(push: f32) -> Input {
    Input::towards(glam::Vec2::Y * push)
}

/// Each tick of a run.
fn played(level: &Level, ticks: u32, input: impl Fn(u32) -> Input) -> Vec<Performance> {
    let mut performance = Performance::new(World::new(level));
    let step = |tick| {
        performance.step(input(tick));
        performance.clone()
    };
    (0..ticks).map(step).collect()
}

/// Ways of going about, by name.
fn outings() -> Vec<(&'static str, Vec<Performance>)> {
    let (flat, dunes) = (level(0.0, []), level(4.0, []));
    let stairs = level(
        0.0,
        [item(
            "stairs",
            Stairs {
                height: 6.0,
                depth: 10.8,
                ..default()
            },
            [0.0; 3],
        )
        .placed([0.0, 0.0, 6.5], 180.0)],
    );
    let lift = Lift {
        width: 9.0,
        depth: 20.0,
        heading: Heading::Sideways,
        shuttles: true,
        inverted: true,
        ..default()
    };
    let circling = |tick| Input::towards(glam::Vec2::from_angle(tick as f32 * TAU / 200.0));
    vec![
        ("walking", played(&flat, 300, |_| south(0.5))),
        ("running", played(&flat, 300, |_| south(1.0))),
        (
            "starting and stopping",
            played(&flat, 400, |tick| south(f32::from(tick % 100 < 55))),
        ),
        (
            "sneaking",
            played(&flat, 300, |_| Input {
                duck: true,
                ..south(1.0)
            }),
        ),
        ("circling", played(&flat, 300, circling)),
        (
            "walking on dunes",
            played(&dunes, 900, |_| Input::towards(glam::Vec2::X * 0.5)),
        ),
        (
            "running on dunes",
            played(&dunes, 600, |_| Input::towards(glam::Vec2::X)),
        ),
        ("climbing stairs", played(&stairs, 400, |_| south(0.5))),
        (
            "pushing",
            played(
                &level(0.0, [item("block", PushBlock::default(), [0.0, 0.0, 1.5])]),
                300,
                |_| south(1.0),
            ),
        ),
        (
            "riding",
            played(&level(0.0, [item("lift", lift, [0.0; 3])]), 300, |_| {
                south(0.5)
            }),
        ),
    ]
}

#[test]
fn a_planted_foot_stays_put_on_the_floor_and_the_feet_take_turns() {
    for (name, ticks) in outings() {
        let mut landings = Vec::new();
        let (mut farthest, mut highest) = (0.0_f32, 0.0_f32);
        for (side, foot) in [bone("foot_l"), bone("foot_r")].into_iter().enumerate() {
            let mut planted_at = None;
            for (tick, now) in ticks.iter().enumerate() {
                let toe = now.pose().bones[foot] * TOE;
                let carried = now.world().boy().carried.to_bevy();
                if now.planted_feet()[side] && planted_at.is_none() && tick > 0 {
                    landings.push((tick, side));
                }
                planted_at =
                    now.planted_feet()[side].then(|| planted_at.map_or(toe, |at| at + carried));
                if let Some(at) = planted_at {
                    farthest = farthest.max(toe.distance(at));
                    let floor = now.world().floor_near(toe.to_array().into(), 0.5).unwrap();
                    highest = highest.max((toe.y - floor).abs());
                }
            }
        }
        println!(
            "{name}: slides {:.1} mm, {:.0} mm off the floor",
            farthest * 1000.0,
            highest * 1000.0
        );
        assert!(farthest < 0.02, "{name}: a foot slid {farthest} m");
        assert!(
            highest < 0.05,
            "{name}: a foot was {highest} m off the floor"
        );
        landings.sort();
        assert!(landings.len() > 10, "{name}");
        assert!(
            landings
                .windows(2)
                .all(|pair| pair[0].1 != pair[1].1 && pair[1].0 - pair[0].0 > 7),
            "{name}: {landings:?}"
        );
    }
}

#[test]
fn no_bone_jumps_between_ticks() {
    let mut jumps = Vec::new();
    let leaping = played(&level(0.0, []), 400, |tick| Input {
        jump: tick % 70 > 30,
        ..south(f32::from(tick > 140))
    });
    for (name, ticks) in outings()
        .into_iter()
        .chain([("jumping", leaping), ("pulling", pulling(0.0))])
        .chain(feats())
        .chain(climbs())
    {
        for (tick, pair) in ticks.windows(2).enumerate() {
            let travelled = (pair[1].world().boy().at - pair[0].world().boy().at).to_bevy();
            for (index, (was, now)) in pair[0]
                .pose()
                .bones
                .iter()
                .zip(pair[1].pose().bones)
                .enumerate()
            {
                let (moved, turned) = (
                    (now.translation - was.translation - travelled).length(),
                    was.rotation.angle_between(now.rotation),
                );
                if moved > 0.26 || turned > 0.8 {
                    jumps.push(format!("{name}: bone {index} moved {moved:.2} and turned {turned:.2} at tick {tick}"));
                }
            }
        }
    }
    assert!(jumps.is_empty(), "{jumps:#?}");
}

/// The moves that are keyed, and not walked.
fn feats() -> Vec<(&'static str, Vec<Performance>)> {
    let flat = level(0.0, []);
    let with = |push, jump, duck| Input {
        jump,
        duck,
        ..south(push)
    };
    let roofed = level(0.0, [item("roof", Block::default(), [0.0, 0.8, 3.0])]);
    let fall = |name, height| {
        let tower = item(
            "tower",
            Block {
                height,
                ..default()
            },
            [0.0, 0.0, 0.3],
        );
        (
            name,
            played(&level(0.0, [tower]), 260, |tick| {
                south(if tick < 75 { 0.5 } else { 0.0 })
            }),
        )
    };
    vec![
        (
            "sliding",
            played(&flat, 200, |tick| with(1.0, false, tick == 70)),
        ),
        (
            "diving",
            played(&flat, 200, |tick| with(1.0, tick > 70, tick == 78)),
        ),
        (
            "tucking",
            played(&flat, 120, |tick| with(0.0, tick > 30, tick < 32)),
        ),
        ("crawling", played(&roofed, 400, |_| with(1.0, false, true))),
        (
            "sleeping",
            played(&flat, 520, |tick| {
                with(f32::from(tick > 400), false, tick < 300)
            }),
        ),
        (
            "spinning",
            played(&flat, 460, |tick| {
                Input::towards(glam::Vec2::from_angle(tick as f32 * TAU / 30.0))
            }),
        ),
        fall("kneeling", 1.7),
        fall("sprawling", 2.5),
        fall("stumbling", 3.3),
        fall("rolling", 4.3),
    ]
}

#[test]
fn no_feat_puts_a_joint_under_the_ground() {
    for (name, ticks) in feats() {
        let lowest = ticks
            .iter()
            .flat_map(|now| now.pose().bones)
            .map(|bone| bone.translation.y)
            .fold(1.0, f32::min);
        assert!(lowest > -0.02, "{name}: a joint was at {lowest}");
    }
}

/// At a wall whose face is 1 m south of him.
fn climbs() -> Vec<(&'static str, Vec<Performance>)> {
    let wall = |height| {
        let block = Block {
            width: 6.0,
            height,
            depth: 6.0,
            ..default()
        };
        item("wall", block, [0.0, 0.0, 4.0])
    };
    let ladder = item("ladder", Ladder::default(), [0.0; 3]).placed([0.0, 0.0, 1.0], 180.0);
    let (ledge, tower) = (level(0.0, [wall(2.5)]), level(0.0, [wall(4.0), ladder]));
    let leap = Input {
        jump: true,
        ..south(1.0)
    };
    let along_and_up = |tick| match tick {
        ..50 | 200 => leap,
        60..120 => Input::towards(glam::Vec2::X),
        130..180 => Input::towards(glam::Vec2::NEG_X),
        _ => default(),
    };
    let down = |tick| if tick < 60 { leap } else { south(-1.0) };
    let up_and_down = |tick| south(if tick < 230 { 1.0 } else { -1.0 });
    let leaping_off = |tick| if tick < 90 { south(1.0) } else { leap };
    vec![
        ("clambering", played(&ledge, 320, along_and_up)),
        ("dropping", played(&ledge, 120, down)),
        ("vaulting", played(&level(0.0, [wall(1.6)]), 100, |_| leap)),
        ("on a ladder", played(&tower, 520, up_and_down)),
        ("leaping off", played(&tower, 140, leaping_off)),
    ]
}

#[test]
fn his_hands_are_on_the_ledge_or_the_rungs() {
    let hands = ["hand_l", "hand_r"].map(bone);
    for (name, ticks) in climbs() {
        let (mut climbed, mut gaps) = (0, Vec::new());
        for now in ticks {
            let Activity::Climbing { ledge, climb } = now.world().boy().activity else {
                climbed = 0;
                continue;
            };
            climbed += 1;
            let [left, right] = hands.map(|hand| {
                let wrist = now.pose().bones[hand].translation - ledge.edge.to_bevy();
                let rung = match climb {
                    Climb::Ladder { .. } => (wrist.y / RUNG).round() * RUNG,
                    _ => 0.0,
                };
                vec2(wrist.y - rung, wrist.dot(ledge.out.to_bevy())).length()
            });
            // He is given a moment to reach, and on a ladder one hand is always on its way.
            gaps.extend(match climb {
                _ if climbed < 10 => None,
                Climb::Clambering { done: 0.7.., .. } => None,
                Climb::Clambering {
                    done: ..0.25,
                    pace: ..0.0 | 1.1..,
                    ..
                }
                | Climb::Ladder { .. } => Some(left.min(right)),
                _ => Some(left.max(right)),
            });
        }
        let farthest = gaps.iter().copied().fold(0.0, f32::max);
        println!("{name}: his wrists are within {farthest:.3} m");
        assert!(!gaps.is_empty() && farthest < 0.09, "{name}: {gaps:.2?}");
    }
}

fn pulling(turn: f32) -> Vec<Performance> {
    let lever = item("lever", Lever::default(), [0.0; 3]).placed([0.3, 0.0, 1.1], turn);
    played(&level(0.0, [lever]), 60, |_| Input {
        act: true,
        ..default()
    })
}

#[test]
fn his_hand_is_on_a_lever_while_it_moves() {
    for turn in [0.0, 90.0, 180.0] {
        let mut farthest = 0.0_f32;
        for now in pulling(turn) {
            if let Some((lever, travel @ 0.01..0.99)) = now.world().being_pulled() {
                let model = Recipes::embedded().solids(&lever.kind).unwrap();
                let grip = model.bone("grip").unwrap();
                let grip = (now.world().terrain().place(lever) * model.motion(grip, travel))
                    .point(model.bones[grip].at);
                farthest = farthest.max(
                    now.pose().bones[bone("hand_r")]
                        .translation
                        .distance(grip.to_bevy()),
                );
            }
        }
        println!("lever at {turn}°: his wrist is within {farthest:.3} m");
        assert!((0.01..0.1).contains(&farthest), "{farthest} at {turn}°");
    }
}

#[test]
fn his_hands_are_on_a_block_that_he_pushes_and_his_head_is_not_in_it() {
    for size in [0.5, 0.9, 2.5] {
        let ticks = played(
            &level(0.0, [item("block", PushBlock { size }, [0.0, 0.0, 2.0])]),
            200,
            |_| south(1.0),
        );
        for now in &ticks[90..] {
            assert!(matches!(
                now.world().boy().activity,
                Activity::Pushing { .. }
            ));
            let face = now.world().blocks().next().unwrap().1.at.z - size / 2.0;
            let at = |name| now.pose().bones[bone(name)].translation;
            for hand in ["hand_l", "hand_r"].map(at) {
                assert!(
                    (0.0..0.05).contains(&(face - hand.z)) && hand.y < size,
                    "{} from a block of {size}",
                    face - hand.z
                );
            }
            assert!(
                at("cap").y > size + 0.1 || face - at("cap").z > 0.15,
                "{} from a block of {size}",
                face - at("cap").z
            );
        }
    }
}
