//! Rocks, cliffs, pyramids and props: what keeps him out, and what he can climb.

use std::f32::consts::TAU;

use common::{
    level::{Item, Kind, Level, kind::*},
    tomb::dice::Dice,
};
use glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use shapes::{Model, Models, landmarks};
use sim::{Activity, Input, Mishap, Place, World};

use crate::player::*;

fn put(kind: &Kind, at: Vec3) -> Player {
    let mut header = flat([]).header().clone();
    header.ground.size = 640.0;
    let level = Level::new(header, [item("it", kind.clone(), [0.0; 3])]);
    Player(World::starting_at(&level, Some(Place { at, turn: 0.0 })))
}

fn share(dice: &mut Dice) -> f32 {
    dice.below(1000) as f32 / 1000.0
}

/// Whether the nearest triangle in every direction is seen from behind, and none is close.
fn is_walled_in(model: &Model, point: Vec3) -> bool {
    [Vec3::Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z]
        .into_iter()
        .all(|way| {
            let way = way + vec3(0.013, 0.007, 0.011);
            let hit = model.mesh.raycast(point, way);
            hit.is_some_and(|(distance, normal)| distance > 0.1 && normal.dot(way) > 0.0)
        })
}

/// He runs at it from all round, jumping, diving and swerving, and then jumps away.
fn assail(kind: &Kind, runs: u64) {
    let model = Models::default().of(kind).unwrap();
    for run in 0..runs {
        let mut dice = Dice::new(&[run]);
        let round = Vec2::from_angle(TAU * (run as f32 + share(&mut dice)) / runs as f32);
        let from = model.bounds.centre().xz()
            + round / round.abs().max_element() * (model.bounds.size().xz() / 2.0 + 1.5);
        let mut player = put(kind, vec3(from.x, 0.0, from.y));
        let far = model.bounds.size().xz().max_element();
        for beat in 0..12 + far.min(40.0) as u32 {
            let aim = model.solids[dice.below(model.solids.len())].placement.at;
            let ahead = Input::towards((aim - player.at()).xz().normalize_or(Vec2::X));
            let (jumps, dives) = (dice.below(3) > 0, dice.below(8) == 0);
            for tick in 0..24 {
                player.0.step(Input {
                    jump: jumps && tick < 20,
                    duck: dives && tick > 6,
                    ..ahead
                });
                let is_crushed = matches!(
                    player.0.boy().activity,
                    Activity::Down {
                        mishap: Mishap::Crushed,
                        ..
                    }
                );
                assert!(!is_crushed, "{kind:?}, run {run}, at {}", player.at());
            }
            let waist = player.at() + Vec3::Y * 0.45;
            assert!(
                player.0.has_room(waist, 0.08),
                "{kind:?}, run {run}: in a solid at {waist}"
            );
            assert!(
                beat % 4 != 3 || !is_walled_in(&model, waist),
                "{kind:?}, run {run}: inside at {waist}"
            );
        }
    }
}

#[test]
fn he_cannot_get_inside_a_rock() {
    for (&formation, seed) in Formation::ALL.iter().zip(0..) {
        for size in [1.5, 6.0, 24.0] {
            assail(
                &Rock {
                    formation,
                    size,
                    seed,
                    ..Rock::default()
                }
                .into(),
                6,
            );
        }
    }
    assail(
        &RockField {
            radius: 16.0,
            ..RockField::default()
        }
        .into(),
        6,
    );
}

#[test]
fn he_cannot_get_inside_a_cliff_or_a_pyramid() {
    let pyramid = |casing, ruin| {
        Pyramid {
            casing,
            ruin,
            base: 24.0,
            door: true,
            ..Pyramid::default()
        }
        .into()
    };
    for kind in [
        Cliff {
            bend: 120.0,
            ..Cliff::default()
        }
        .into(),
        Mesa {
            width: 14.0,
            rough: 4.0,
            scree: 0.0,
            ..Mesa::default()
        }
        .into(),
        Valley {
            size: 0.7,
            ..Valley::default()
        }
        .into(),
        pyramid(0.0, 0.0),
        pyramid(0.5, 0.0),
        pyramid(1.0, 0.0),
        pyramid(0.7, 0.6),
        Pyramid {
            base: 120.0,
            casing: 1.0,
            ..Pyramid::default()
        }
        .into(),
    ] {
        assail(&kind, 6);
    }
}

#[test]
fn he_cannot_get_inside_a_prop() {
    let models = Models::solids_only();
    let is_prop = |kind: &Kind| {
        let solids = models.of(kind).map_or(0, |model| model.solids.len());
        matches!(kind.about().page, Page::Stone | Page::Camp | Page::Dig)
            && (1..100).contains(&solids)
    };
    let props: Vec<_> = Kind::all().into_iter().filter(is_prop).collect();
    assert!(props.len() > 30);
    props.iter().for_each(|kind| assail(kind, 6));
}

/// He steers at a point and keeps jumping. Says how high he has stood within a minute.
fn climb(player: &mut Player, to: Vec3) -> f32 {
    let mut highest = 0.0_f32;
    for tick in 0..3600 {
        let way = (to - player.at()).xz();
        // A fresh press in the air would kick him off the wall.
        let is_in_air = player.0.boy().activity == Activity::Free && !player.is_standing();
        let jump = (is_in_air || tick % 8 > 0) && player.at().y < to.y - 0.1;
        player.0.step(Input {
            jump,
            ..Input::towards(way.clamp_length_max(1.0))
        });
        if player.is_standing() {
            highest = highest.max(player.at().y);
            if player.at().distance(to) < 0.4 {
                break;
            }
        }
    }
    highest
}

#[test]
fn every_way_up_is_climbed_from_the_sand_to_the_top() {
    let mut kinds = vec![Kind::from(Valley::default())];
    for seed in 0..8 {
        let mut dice = Dice::new(&[seed.into()]);
        let height = [4.0, 14.0, 14.0, 22.0, 40.0][seed as usize % 5];
        let (scree, rough, ways) = (0.6 * share(&mut dice), 4.0 * share(&mut dice), 1 + seed % 4);
        let (bend, width) = (
            160.0 * share(&mut dice) - 100.0,
            12.0 + 40.0 * share(&mut dice),
        );
        kinds.push(
            Cliff {
                height,
                scree,
                rough,
                ways,
                seed,
                bend,
                ..Cliff::default()
            }
            .into(),
        );
        kinds.push(
            Mesa {
                height,
                scree,
                rough,
                ways,
                seed,
                width,
                ..Mesa::default()
            }
            .into(),
        );
    }
    for kind in kinds {
        let heads = landmarks::ways_up(&kind);
        assert!(!heads.is_empty());
        for head in heads {
            let foot = head.point(Vec3::Z * (12.0 + 1.5 * head.at.y)).with_y(0.0);
            let mut player = put(&kind, foot);
            let top = head.point(Vec3::NEG_Z);
            climb(&mut player, top);
            assert!(
                player.at().distance(top) < 1.0,
                "{kind:?}: he is at {}, not {top}",
                player.at()
            );
        }
    }
}

#[test]
fn courses_are_climbed_and_casing_is_not() {
    let reached = |course, casing| {
        let pyramid = Pyramid {
            base: 24.0,
            course,
            casing,
            ..Pyramid::default()
        };
        climb(
            &mut put(&pyramid.into(), vec3(0.3, 0.0, 15.0)),
            Vec3::Y * 16.0,
        )
    };
    for course in [0.6, 1.35, 1.6] {
        assert!(reached(course, 0.0) > 13.4, "{course}");
    }
    assert!((3.0..9.0).contains(&reached(1.35, 0.5)));
    assert!(reached(1.35, 1.0) < 0.5);
}

#[test]
fn he_walks_into_an_open_doorway_and_not_into_a_shut_one() {
    let doorway = |open| {
        Doorway {
            open,
            leads: Leads::Daily,
            ..Doorway::default()
        }
        .into()
    };
    let valleys = (1..=8).map(|open| {
        let (size, seed) = (0.6 + 0.1 * open as f32, open);
        Valley {
            tombs: 8,
            open,
            size,
            seed,
            ..Valley::default()
        }
        .into()
    });
    let pyramid = Pyramid {
        door: true,
        leads: Leads::Axis,
        ..Pyramid::default()
    }
    .into();
    let entrances = |kind: &Kind| {
        let player = Player::among([Item::new(id("it"), kind.clone())]);
        landmarks::entrances(player.0.level(), player.0.terrain())
    };
    let enters = |kind: &Kind, entrance: &landmarks::Entrance| {
        let mut player = put(kind, entrance.mouth.point(Vec3::Z * 7.0));
        player.hold(
            Input::towards((entrance.mouth.rotation * Vec3::NEG_Z).xz()),
            4.0,
        );
        entrance.holds(player.at())
    };
    for kind in valleys.chain([doorway(true), pyramid]) {
        let [entrance] = &entrances(&kind)[..] else {
            panic!("{kind:?}");
        };
        assert!(enters(&kind, entrance), "{kind:?}");
        assert!(!entrance.holds(entrance.outside().at));
    }
    assert_eq!(entrances(&doorway(false)), []);
    assert!(!enters(&doorway(false), &entrances(&doorway(true))[0]));
}

#[test]
fn among_high_dunes_a_landmark_stands_on_level_ground() {
    let mut header = flat([]).header().clone();
    header.ground.dune_height = 12.0;
    let bent = Cliff {
        length: 170.0,
        bend: 140.0,
        ..Cliff::default()
    };
    let ruin = Pyramid {
        ruin: 0.6,
        ..Pyramid::default()
    };
    for kind in [
        Kind::from(bent),
        ruin.into(),
        Mesa::default().into(),
        Valley::default().into(),
        RockField::default().into(),
    ] {
        let model = Models::default().of(&kind).unwrap();
        let it = Item::new(id("it"), kind).placed([30.0, 0.0, -20.0], 40.0);
        let terrain = shapes::Terrain::new(&Level::new(header.clone(), [it.clone()]));
        let placement = terrain.place(&it);
        for vertex in model
            .mesh
            .vertices
            .iter()
            .step_by(7)
            .filter(|vertex| vertex.at.y.abs() < 0.5)
        {
            let at = placement.point(vertex.at);
            assert_near(terrain.height(at.x, at.z), placement.at.y, 0.7);
        }
    }
}
