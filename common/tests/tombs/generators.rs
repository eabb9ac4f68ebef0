use std::collections::BTreeSet;

use common::tomb::{
    Mummy, Role, Shape, Tomb, Trigger,
    daily::Day,
    generate::{Difficulty, Recipe, VERSION},
    plan::{Plan, WayKind},
};

use crate::report;

fn generate(seed: u64, difficulty: Difficulty, shape: Shape) -> Tomb {
    Recipe {
        seed,
        difficulty,
        shape,
    }
    .generate()
    .tomb
}

/// Which of a guardian, a sphinx and Medjed a tomb has, and whether it has no keeper, or several.
fn keepers(tomb: &Tomb) -> [bool; 5] {
    let has = |test: fn(Trigger) -> bool| tomb.switches.values().any(|switch| test(switch.kind));
    let count = tomb.ways.values().filter(|way| tomb.is_kept(way)).count();
    [
        has(|kind| kind == Trigger::Guardian),
        has(Trigger::is_sphinx),
        tomb.ways.values().any(|way| way.medjed),
        count == 0,
        count > 1,
    ]
}

#[test]
fn tombs_are_sound_varied_and_like_their_tables() {
    use {Difficulty::*, Shape::*};
    // The counts of keepers are those published for Outside's generator, over 300 seeds.
    for (shape, difficulty, trunk, side_rooms, locks, loops, published) in [
        (Axis, Easy, 4..=5, 0..=0, 1..=2, 0..=0, [90, 0, 0, 210, 0]),
        (
            Axis,
            Middling,
            6..=7,
            0..=0,
            3..=4,
            0..=0,
            [87, 109, 84, 75, 77],
        ),
        (
            Axis,
            Hard,
            8..=9,
            0..=0,
            5..=6,
            0..=0,
            [130, 110, 92, 50, 124],
        ),
        (
            Branching,
            Easy,
            4..=5,
            1..=2,
            1..=2,
            0..=1,
            [57, 0, 0, 243, 0],
        ),
        (
            Branching,
            Middling,
            5..=6,
            3..=4,
            3..=4,
            1..=2,
            [76, 77, 98, 77, 36],
        ),
        (
            Branching,
            Hard,
            6..=7,
            4..=6,
            5..=6,
            1..=3,
            [106, 86, 113, 50, 93],
        ),
    ] {
        let mut met: [BTreeSet<usize>; 4] = Default::default();
        let (mut kept, mut fingerprints) = ([0_usize; 5], BTreeSet::new());
        for seed in 1..=300 {
            let tomb = generate(seed, difficulty, shape);
            let found = report(&tomb);
            assert!(
                found.is_flawless() && found.is_shortest,
                "{}",
                tomb.header.title
            );
            let survey = tomb.survey();
            let on_trunk = survey
                .way_back(tomb.rooms_with(Role::Burial).next().unwrap().id)
                .count();
            let counts = [
                on_trunk,
                survey.main_rooms().count() - on_trunk,
                tomb.ways
                    .values()
                    .filter(|way| way.is_way_in() && way.is_locked())
                    .count(),
                tomb.ways.values().filter(|way| way.second).count(),
            ];
            met.iter_mut()
                .zip(counts)
                .for_each(|(met, count)| _ = met.insert(count));
            kept.iter_mut()
                .zip(keepers(&tomb))
                .for_each(|(kept, has)| *kept += usize::from(has));
            assert!(
                tomb.rooms
                    .values()
                    .any(|room| room.inside.mummy != Mummy::None)
                    || difficulty == Easy
            );
            fingerprints.insert(tomb.fingerprint().unwrap());
        }
        println!(
            "{shape:?} {difficulty:?}: {kept:?} against {published:?}, {} different",
            fingerprints.len()
        );
        assert_eq!(
            met,
            [trunk, side_rooms, locks, loops].map(BTreeSet::from_iter),
            "{shape:?} {difficulty:?}"
        );
        assert!(
            kept.iter()
                .zip(published)
                .all(|(kept, published)| kept.abs_diff(published) <= 35)
        );
        assert!(fingerprints.len() > if difficulty == Easy { 200 } else { 295 });
    }
}

/// The most rooms that hold a thing between them, and that no water, ladder, rope or ledge divides.
fn longest_stretch(plan: &Plan) -> usize {
    let mut stretch: Vec<usize> = (0..plan.rooms).collect();
    for way in plan.ways.iter().filter(|way| {
        !matches!(
            way.kind,
            WayKind::Water | WayKind::Ladder | WayKind::Rope | WayKind::Ledge | WayKind::Drop
        )
    }) {
        let (a, b) = (stretch[way.a], stretch[way.b]);
        stretch
            .iter_mut()
            .filter(|name| **name == b)
            .for_each(|name| *name = a);
    }
    let sizes = plan.things.iter().map(|thing| {
        stretch
            .iter()
            .filter(|&&name| name == stretch[thing.room])
            .count()
    });
    sizes.max().unwrap_or(0)
}

#[test]
fn vast_tombs_are_sound_and_not_small_ones_chained() {
    let mut open_plan = 0;
    for seed in 1..=20 {
        let made = Recipe {
            seed,
            difficulty: Difficulty::Vast,
            shape: Shape::Branching,
        }
        .generate();
        let found = report(&made.tomb);
        assert!(found.is_flawless() && made.undecided == 0, "{seed}");
        assert!((40..=60).contains(&made.tomb.rooms.len()));
        open_plan += usize::from(longest_stretch(&found.compiled.unwrap().plan) > 20);
    }
    assert!(open_plan >= 15, "{open_plan}");
}

/// If this fails, the generators have changed: raise their version and put the new numbers here.
#[test]
fn a_seed_makes_the_same_tomb_for_as_long_as_the_version_lasts() {
    let recipes = Difficulty::ALL
        .iter()
        .flat_map(|&difficulty| Shape::ALL.iter().map(move |&shape| (difficulty, shape)));
    let all = recipes.fold(0_u64, |all, (difficulty, shape)| {
        let tomb = generate(12, difficulty, shape);
        assert_eq!(tomb, generate(12, difficulty, shape));
        all.rotate_left(7) ^ tomb.fingerprint().unwrap()
    });
    assert_eq!((VERSION, all), (1, 6_005_402_080_834_659_536));
}

#[test]
fn the_day_at_greenwich_sets_the_daily_tomb() {
    use Difficulty::*;
    // Midnight at the start of Monday 5 October 2026.
    let monday = 1_791_158_400;
    assert_eq!(Day::at(monday + 86_399), Day::at(monday));
    assert_ne!(
        Day::at(monday - 1).recipe(Shape::Axis).seed,
        Day::at(monday).recipe(Shape::Axis).seed
    );
    assert_eq!(
        Day::at(1_798_848_000).tomb(Shape::Axis).header.title,
        "Daily tomb 2"
    );
    let week = [0, 1, 2, 3, 4, 5, 6].map(|day| {
        Day::at(monday + day * 86_400)
            .recipe(Shape::Axis)
            .difficulty
    });
    assert_eq!(week, [Easy, Middling, Middling, Easy, Middling, Hard, Hard]);
}
