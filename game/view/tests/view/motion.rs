//! Measurements of the boy's motion.

use std::f32::consts::TAU;

use bevy::prelude::*;
use common::{boy::RUNG, level::kind::*};
use shapes::Recipes;
use sim::{Activity, Climb, Deed, Feat, Input, World};
use view::{Performance, ToBevy};

use crate::{item, level, moves::*};

/// The ball of a foot, from its ankle.
const TOE: Vec3 = vec3(0.0, -0.07, 0.085);

fn bone(name: &str) -> usize {
    Recipes::embedded()
        .bones("boy")
        .unwrap()
        .bone(name)
        .unwrap()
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
fn no_bone_jumps_or_shakes_between_ticks() {
    let names = Recipes::embedded().bones("boy").unwrap().bones;
    let mut faults = Vec::new();
    for (name, ticks) in every_move() {
        let poses: Vec<_> = ticks.iter().map(Performance::pose).collect();
        for (index, bone) in names.iter().enumerate() {
            let mut turns = [Vec3::ZERO; 3];
            for tick in 1..poses.len() {
                let [before, after] = [tick - 1, tick].map(|tick| ticks[tick].world().boy());
                let [was, now] = [tick - 1, tick].map(|tick| poses[tick].bones[index]);
                let moved =
                    (now.translation - was.translation - (after.at - before.at).to_bevy()).length();
                let turn = now.rotation * was.rotation.inverse();
                turns = [
                    turns[1],
                    turns[2],
                    (turn * turn.w.signum()).to_scaled_axis(),
                ];
                // It turns one way, back, and on again, by over 4° each time; a rag doll may bounce a little.
                let least = if after.is_limp() { 0.2 } else { 0.07 };
                let shakes = turns.iter().all(|turn| turn.length() > least)
                    && turns
                        .windows(2)
                        .all(|pair| pair[0].angle_between(pair[1]) > 2.4);
                let turned = turns[2].length();
                // A rag doll is still falling as the simulation's body lands.
                let farthest = if after.is_limp() { 0.4 } else { 0.26 };
                if before.restarts == after.restarts
                    && !(moved < farthest && turned < 0.8 && !shakes)
                {
                    faults.push(format!("{name}, tick {tick}: {} moved {moved:.2}, turned {turned:.2}, shakes: {shakes}", bone.name));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn no_feat_puts_a_joint_under_the_ground() {
    for (name, ticks) in feats().into_iter().chain(falls()).chain(deeds()) {
        let lowest = ticks
            .iter()
            .flat_map(|now| now.pose().bones)
            .map(|bone| bone.translation.y)
            .fold(1.0, f32::min);
        assert!(lowest > -0.02, "{name}: a joint was at {lowest}");
    }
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

/// The middle of his closed hand.
fn fist(now: &Performance, side: &str) -> Vec3 {
    let across = if side == "l" { -0.004 } else { 0.004 };
    now.pose().bones[bone(&format!("hand_{side}"))] * vec3(across, -0.055, 0.0)
}

#[test]
fn his_fists_are_round_the_rope() {
    for (name, ticks) in swings() {
        let on_rope = ticks
            .iter()
            .filter_map(|now| Some((now, now.world().boy().swing()?)));
        // He is given a moment to reach, and as he climbs one hand is always on its way.
        let gaps: Vec<_> = on_rope
            .skip(10)
            .map(|(now, swing)| {
                let (top, hands) = (
                    swing.anchor.to_bevy(),
                    now.world().boy().rope_hands().to_bevy(),
                );
                let [left, right] = ["l", "r"]
                    .map(|side| (fist(now, side) - top).reject_from(hands - top).length());
                if name == "climbing a rope" {
                    left.min(right)
                } else {
                    left.max(right)
                }
            })
            .collect();
        let farthest = gaps.iter().copied().fold(0.0, f32::max);
        println!("{name}: his fists are within {farthest:.3} m");
        assert!(gaps.len() > 60 && farthest < 0.03, "{name}: {gaps:.2?}");
    }
}

#[test]
fn his_head_is_out_of_the_water_as_he_swims() {
    let (_, ticks) = &swims()[0];
    for now in &ticks[200..] {
        assert_eq!(
            now.world().boy().activity,
            Activity::Swimming { is_under: false }
        );
        let [eye, hips] =
            ["eye_l", "hips"].map(|name| now.pose().bones[bone(name)].translation.y - 1.5);
        assert!(
            eye > 0.0 && hips < 0.0,
            "eye {eye}, hips {hips} at {}",
            now.world().tick()
        );
    }
}

#[test]
fn his_hand_meets_what_he_picks_up_and_stays_on_it() {
    for (name, ticks) in deeds() {
        let taken = ticks
            .iter()
            .find(|now| now.world().held().is_some())
            .unwrap();
        let Some((Deed::PickUp { from, .. }, _)) = taken.world().boy().deed() else {
            panic!("{name}: he is not picking it up");
        };
        let reach = fist(taken, "r").distance(from.to_bevy() + Vec3::Y * 0.05);
        let mut farthest = 0.0_f32;
        for now in &ticks[55..if name == "putting down" { 198 } else { 280 }] {
            let Some((_, placement)) = now.held() else {
                continue;
            };
            let model = Recipes::embedded()
                .solids(&now.world().held().unwrap().kind)
                .unwrap();
            let grip = placement
                .point(model.bones[model.bone("grip").unwrap()].at)
                .to_bevy();
            farthest = farthest.max(fist(now, "r").distance(grip));
            if name == "swinging a tool" {
                farthest = farthest.max(
                    (fist(now, "l") - grip)
                        .reject_from((placement.rotation * glam::Vec3::Y).to_bevy())
                        .length(),
                );
            }
        }
        println!("{name}: he takes it from {reach:.3} m, and holds it within {farthest:.3} m");
        assert!(
            reach < 0.05 && farthest < 0.03,
            "{name}: {reach}, {farthest}"
        );
    }
}

#[test]
fn he_hangs_clear_of_a_cornice() {
    let wall = Wall {
        width: 4.0,
        height: 2.6,
        depth: 1.0,
        cornice: true,
        ..default()
    };
    let wall = item("wall", wall, [0.0, 0.0, 1.5]);
    let model = Recipes::embedded().model(&wall.kind).unwrap();
    let ticks = played(&level(0.0, [wall]), 90, |_| Input {
        jump: true,
        ..south(1.0)
    });
    let (pose, face) = (ticks[89].pose(), 1.5 + model.bounds.min.z);
    assert!(face < 0.9, "the cornice stands out to {face}");
    let at = |name| pose.bones[bone(name)].translation;
    assert!(
        at("eye_l").z < face - 0.03
            && (at("hand_l").z - face).abs() < 0.06
            && (at("hand_l").y - 2.6).abs() < 0.05
    );
}

#[test]
fn he_glances_at_a_thing_eyes_first_and_then_loses_interest() {
    let ticks = played(
        &level(0.0, [item("lever", Lever::default(), [-2.0, 0.0, 2.0])]),
        260,
        |_| default(),
    );
    let rightward =
        |tick: usize, name| -(ticks[tick].pose().bones[bone(name)].rotation * Vec3::Z).x;
    assert!(rightward(4, "eye_l") > rightward(4, "head") + 0.25);
    assert!(rightward(90, "head") > 0.5 && (rightward(90, "eye_l") - 0.707).abs() < 0.05);
    assert!(rightward(259, "head") < 0.2);
}

#[test]
fn limp_he_lies_still_by_the_simulations_body_with_human_joints_and_gets_up() {
    let on_dunes = played(&level(6.0, []), 620, |tick| Input {
        limp: tick == 380 || tick == 520,
        ..Input::towards(glam::Vec2::X * f32::from(tick < 380))
    });
    for (name, ticks) in falls()
        .into_iter()
        .chain([("limp on a dune", on_dunes[300..].to_vec())])
    {
        let (mut strayed, mut crept) = (0.0_f32, 0.0_f32);
        for now in ticks.iter().filter(|now| now.world().boy().is_limp()) {
            let (world, bones) = (now.world(), now.pose().bones);
            strayed = strayed.max(
                bones[bone("hips")]
                    .translation
                    .distance(world.boy().at.to_bevy()),
            );
            for at in bones[1..].iter().map(|bone| bone.translation) {
                assert!(
                    at.y > world.terrain().height(at.x, at.z) - 0.03,
                    "{name}: under the sand at {}",
                    world.tick()
                );
                assert!(
                    name != "limp into a wall" || at.z < 2.62,
                    "{name}: in the wall"
                );
            }
            for side in ["l", "r"] {
                let [thigh, shin] =
                    ["thigh", "shin"].map(|name| bones[bone(&format!("{name}_{side}"))].rotation);
                let calf = thigh.inverse() * shin * Vec3::NEG_Y;
                assert!(
                    calf.z < 0.2 && calf.x.abs() < 0.3,
                    "{name}: a knee bent to {calf} at {}",
                    world.tick()
                );
            }
        }
        for (was, now) in ticks[208].pose().bones.iter().zip(ticks[218].pose().bones) {
            crept = crept.max(was.translation.distance(now.translation));
        }
        let height = |tick: usize| {
            ticks[tick].pose().bones[bone("head")].translation.y - ticks[tick].world().boy().at.y
        };
        println!(
            "{name}: strays {strayed:.2} m, creeps {crept:.3} m, head at {:.2} m",
            height(218)
        );
        assert!(
            strayed < 1.1 && crept < 0.03 && height(218) < 0.55,
            "{name}"
        );
        assert!(
            matches!(ticks[230].world().boy().feat(), Some((Feat::Rise, _))) && height(319) > 0.9,
            "{name}"
        );
    }
}

#[test]
fn he_stays_in_one_piece_under_random_input() {
    let clutter = level(
        2.0,
        [
            item(
                "wall",
                Wall {
                    cornice: true,
                    height: 2.4,
                    ..default()
                },
                [0.0, 0.0, 4.0],
            ),
            item(
                "tank",
                Tank {
                    height: 1.3,
                    ..default()
                },
                [6.0, 0.0, 0.0],
            ),
            item("rope", Rope::default(), [-1.5, 1.2, 0.0]),
            item("tool", Tool::default(), [0.5, 0.0, 1.0]),
            item("hook", Hook::default(), [-0.5, 0.0, -1.0]),
            item("ring", HookPoint {}, [0.0, 5.0, -3.0]),
        ],
    );
    let (mut dice, mut input) = (fastrand::Rng::with_seed(4), Input::default());
    let mut now = Performance::new(World::new(&clutter));
    for tick in 0..20_000 {
        if dice.u8(..14) == 0 {
            let stick =
                glam::Vec2::from_angle(dice.f32() * TAU) * [0.0, 0.5, 1.0, 1.0][dice.usize(..4)];
            let [jump, duck, act, limp, restart] =
                [3, 7, 4, 25, 80].map(|odds| dice.u8(..odds) == 0);
            input = Input {
                jump,
                duck,
                act,
                limp,
                restart,
                ..Input::towards(stick)
            };
        }
        now.step(input);
        let (pose, boy) = (now.pose(), now.world().boy());
        for bone in pose.bones[1..].iter().chain(&pose.held) {
            let gap = bone.translation.distance(boy.at.to_bevy());
            assert!(
                gap < 2.2 && (bone.rotation.length() - 1.0).abs() < 0.01,
                "tick {tick}: {bone:?}, {boy:?}"
            );
        }
    }
}
