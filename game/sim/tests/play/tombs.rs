//! Tombs, built and played: the solver's word holds in the game.

use std::sync::Arc;

use common::{
    boy,
    tomb::{
        self, Shape, Tomb, View,
        daily::Day,
        dice::Dice,
        generate::{Difficulty, Recipe},
        plan::Carried,
        rules::{Place, Position, Step},
        solver::{self, Budget},
    },
};
use glam::Vec3;
use shapes::tomb::{Built, Floor};
use sim::{
    BaPhase, Input, Keeper, Reply, World, bot,
    replay::{Falsehood, Replay},
};

use crate::{player::*, random_edits::random_edit};

const FORMS: [(Shape, View); 3] = [
    (Shape::Axis, View::Side),
    (Shape::Axis, View::Walked),
    (Shape::Branching, View::Walked),
];

/// How many times the usual sample to try, from the environment's `SAMPLES`.
fn samples(usual: u64) -> std::ops::RangeInclusive<u64> {
    let number = |name| {
        std::env::var(name)
            .ok()
            .and_then(|number| number.parse().ok())
    };
    let first = number("FIRST_SEED").unwrap_or(1);
    first..=first + usual * number("SAMPLES").unwrap_or(1) - 1
}

fn generated(seed: u64, difficulty: Difficulty, shape: Shape) -> Tomb {
    Recipe {
        seed,
        difficulty,
        shape,
    }
    .generate()
    .tomb
}

fn built(tomb: &Tomb, view: View) -> Arc<Built> {
    Arc::new(Built::of(tomb, view).unwrap())
}

fn views(tomb: &Tomb) -> &'static [View] {
    if tomb.is_axis() {
        View::ALL
    } else {
        &[View::Walked]
    }
}

/// Plays each through, and fails unless all are finished and nineteen in twenty with no death.
fn play_all(tombs: impl Iterator<Item = (String, Tomb, View)>) {
    let (mut runs, mut with_deaths, mut failures) = (0, 0, Vec::new());
    for (name, tomb, view) in tombs {
        let played = bot::play(World::in_tomb(built(&tomb, view)));
        let run = played.world.run().unwrap();
        (runs, with_deaths) = (runs + 1, with_deaths + u32::from(run.deaths > 0));
        if !run.is_finished || run.trespasses > 0 {
            failures.push(format!(
                "{name} {view:?}: {} at {}",
                played.summary(&tomb),
                played.world.boy().at
            ));
        }
    }
    println!(
        "{runs} runs, {} unfinished, {with_deaths} with a death",
        failures.len()
    );
    assert!(
        failures.is_empty() && 20 * with_deaths <= runs,
        "{failures:#?}"
    );
}

#[test]
fn the_bot_finishes_every_shipped_tomb() {
    play_all(tomb::shipped().flat_map(|tomb| {
        (views(&tomb).iter()).map(move |&view| (tomb.header.title.clone(), tomb.clone(), view))
    }));
}

#[test]
fn the_bot_finishes_generated_tombs_in_every_form() {
    let each = |seed| {
        Difficulty::ALL[..3]
            .iter()
            .flat_map(move |&difficulty| FORMS.map(|form| (seed, difficulty, form)))
    };
    play_all(
        samples(5)
            .flat_map(each)
            .map(|(seed, difficulty, (shape, view))| {
                (
                    format!("{seed} {difficulty:?} {shape:?}"),
                    generated(seed, difficulty, shape),
                    view,
                )
            }),
    );
}

#[test]
fn the_bot_finishes_vast_tombs() {
    play_all(samples(1).map(|seed| {
        (
            seed.to_string(),
            generated(seed, Difficulty::Vast, Shape::Branching),
            View::Walked,
        )
    }));
}

/// Eight edits that each leave it sound and buildable.
fn edited(seed: u64) -> Tomb {
    let mut dice = Dice::new(&[seed]);
    let mut tomb = generated(
        seed,
        Difficulty::ALL[dice.below(3)],
        Shape::ALL[dice.below(2)],
    );
    let mut kept = 0;
    while kept < 8 {
        let Some(Ok(edit)) = random_edit(&tomb, &mut dice) else {
            continue;
        };
        let mut history = common::document::History::new(tomb.clone());
        history.apply(edit);
        let survey = history.document().survey();
        let is_sound = |compiled: tomb::Compiled| {
            solver::Solver::new(&compiled.plan, Budget::STANDARD).is_sound() == Ok(true)
        };
        if survey.faults().is_empty() && survey.compile().is_ok_and(is_sound) {
            (tomb, kept) = (history.document().clone(), kept + 1);
        }
    }
    tomb
}

#[test]
fn the_bot_finishes_sound_tombs_made_by_random_edits() {
    play_all(samples(10).map(|seed| {
        let tomb = edited(seed);
        let view = views(&tomb)[seed as usize % views(&tomb).len()];
        (seed.to_string(), tomb, view)
    }));
}

#[test]
fn no_two_boxes_of_air_overlap_and_only_the_court_is_open() {
    for seed in samples(10) {
        let tomb = edited(seed);
        for built in views(&tomb).iter().map(|&view| built(&tomb, view)) {
            assert!(
                !built.goods.is_empty() || built.view == View::Side,
                "{seed}"
            );
            for goods in &built.goods {
                let inner = goods.solid.grown(-0.01);
                assert!(
                    built.stone.iter().all(|stone| !stone.overlaps(inner)),
                    "{seed}: {goods:?}"
                );
            }
            for (index, air) in built.air.iter().enumerate() {
                let inner = air.bounds.grown(-0.01);
                assert!(
                    built.air[..index]
                        .iter()
                        .all(|other| !other.bounds.overlaps(inner)),
                    "{seed}: {air:?}"
                );
                assert!(
                    built.stone.iter().all(|stone| !stone.overlaps(inner)),
                    "{seed}: {air:?}"
                );
                let is_covered = |point: Vec3| {
                    let point = shapes::Bounds::centred(point, Vec3::ZERO);
                    (built.air.iter().map(|air| &air.bounds).chain(&built.stone))
                        .any(|bounds| bounds.overlaps(point))
                };
                let open = air
                    .bounds
                    .grown(0.2)
                    .corners()
                    .into_iter()
                    .filter(|&corner| !is_covered(corner));
                assert!(
                    open.count() == 0 || air.near == built.compiled.plan.entrance,
                    "{seed}: {air:?}"
                );
            }
        }
    }
}

/// Where the bodies say that everything is must be where the world's position has it.
fn assert_bodies_agree(world: &World, built: &Built) {
    let (position, compiled) = (world.run().unwrap().position, &built.compiled);
    let boy = world.boy();
    if let Some(room) = built
        .room_at(boy.at)
        .filter(|_| boy.is_standing() && !boy.is_down())
    {
        assert_eq!(room, position.room());
    }
    for (item, thing) in world.things() {
        let index = compiled
            .things
            .iter()
            .position(|&id| id == item.id)
            .unwrap();
        match position.place(index) {
            Place::Held => assert_eq!(world.held(), Some(item)),
            Place::UsedUp => assert!(thing.is_kept),
            Place::In(room) if thing.is_at_rest() && !thing.is_kept => {
                assert_eq!(
                    built.air_at(thing.at).map(|air| air.floor),
                    Some(Floor::Of(room)),
                    "{item:?} {thing:?}"
                );
            }
            Place::In(_) => assert_ne!(world.held(), Some(item)),
        }
        assert!(thing.is_burning || compiled.plan.things[index].carried() != Some(Carried::Torch));
    }
    for (switch, control) in built.switches.iter().enumerate() {
        assert_eq!(
            world.circuit().is_on(control.item, control.output),
            tomb::bits::has(position.done(), switch)
        );
    }
}

/// Runs, jumps, throws, guesses, goes limp and presses Stuck, mostly heading for a way out.
fn flail(world: &mut World, built: &Built, dice: &mut Dice) {
    for _ in 0..40 {
        let position = world.run().unwrap().position;
        let ways = built.compiled.plan.ways.iter().zip(&built.ways);
        let exits: Vec<_> = ways
            .filter(|(way, _)| way.beyond(position.room()).is_some())
            .flat_map(|(_, way)| way.ends)
            .collect();
        let to_exit = dice.pick(&exits).unwrap() - world.boy().at;
        let any = glam::vec2(
            dice.below(201) as f32 - 100.0,
            dice.below(201) as f32 - 100.0,
        ) / 70.0;
        let input = Input {
            jump: dice.chance(40),
            duck: dice.chance(15),
            act: dice.chance(30),
            limp: dice.chance(2),
            restart: dice.chance(3),
            reply: Some(Reply::Name(dice.below(4) as u8)),
            ..Input::towards(if dice.chance(65) {
                glam::vec2(to_exit.x, to_exit.z)
            } else {
                any
            })
        };
        for _ in 0..dice.within(5..=70) {
            let before = world.run().unwrap().position;
            let is_paused = world.interlude().is_some();
            world.step(input);
            let run = world.run().unwrap();
            assert!(
                is_paused
                    || before.after_all(&built.compiled.plan, &run.steps) == Some(run.position)
            );
            assert_eq!(run.trespasses, 0, "from {before:?}");
            assert_bodies_agree(world, built);
        }
    }
}

#[test]
fn random_play_from_every_step_of_the_way_cannot_break_the_proof() {
    let mut failures = Vec::new();
    for (seed, (shape, view)) in samples(1).flat_map(|seed| FORMS.map(|form| (seed, form))) {
        let tomb = generated(seed, Difficulty::Hard, shape);
        let built = built(&tomb, view);
        let plan = &built.compiled.plan;
        let way = solver::solve(plan, Budget::STANDARD).way.unwrap();
        for done in 0..way.len() {
            let position = Position::start(plan).after_all(plan, &way[..done]).unwrap();
            let mut world = World::in_tomb_at(built.clone(), position);
            flail(&mut world, &built, &mut Dice::new(&[seed, done as u64]));
            let played = bot::play(world);
            if played.gave_up.is_some() {
                failures.push(format!(
                    "{seed} {shape:?} {view:?} from step {done}: {} at {}",
                    played.summary(&tomb),
                    played.world.boy().at
                ));
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn the_clock_runs_from_his_first_step_and_stuck_changes_only_the_deaths() {
    let mut player = Player(World::in_tomb(built(
        &generated(1, Difficulty::Easy, Shape::Axis),
        View::Side,
    )));
    player.wait(3.0);
    assert_eq!(player.0.run().unwrap().ticks, 0);
    let east = Input::towards(glam::Vec2::X);
    let took = player.until(east, |player| player.0.run().unwrap().position.room() == 1);
    let before = player.0.run().unwrap().clone();
    assert_eq!(before.ticks, common::number::ticks(took));
    player.hold(east, 0.3);
    player.restart();
    let after = player.0.run().unwrap();
    assert_eq!((after.position, after.deaths), (before.position, 1));
    assert!(
        player
            .at()
            .distance(player.0.tomb().unwrap().ways[0].ends[1])
            < boy::RADIUS
    );
}

#[test]
fn the_ba_shows_the_solvers_next_step_and_goes() {
    let mut player = Player(World::in_tomb(built(
        &generated(1, Difficulty::Easy, Shape::Axis),
        View::Walked,
    )));
    let ba = |player: &Player| {
        let mut keepers = player.0.keepers();
        keepers
            .find_map(|(_, keeper)| {
                if let Keeper::Ba(ba) = keeper {
                    Some(ba.clone())
                } else {
                    None
                }
            })
            .unwrap()
    };
    player.hold(north(), 0.1);
    assert!(
        (44.0..46.0)
            .contains(&player.until(still(), |player| player.0.run().unwrap().needs_a_hint()))
    );
    assert_eq!(ba(&player).presence, 0.0);
    player.0.step(Input {
        hint: true,
        ..still()
    });
    let step = player.0.run().unwrap().hint.unwrap();
    assert!(matches!(step, Step::Go { .. } | Step::Take { .. }));
    player.until(still(), |player| ba(player).phase.is == BaPhase::Calling);
    assert!(
        ba(&player)
            .walker
            .at
            .distance(player.0.place_of(step).unwrap())
            < 0.1
    );
    assert!(player.until(still(), |player| player.0.run().unwrap().hint.is_none()) < 8.0);
}

#[test]
fn a_run_is_believed_only_as_it_was_played() {
    let day = Day(20_820);
    let tomb = day.tomb(Shape::Axis);
    let played = bot::play(World::in_tomb(built(&tomb, View::Side)));
    let replay = Replay::of(tomb, &played.world, played.inputs, Some(day)).unwrap();
    assert_eq!(
        Replay::read(replay.write().as_bytes()).as_ref(),
        Ok(&replay)
    );
    assert_eq!(replay.verify().err(), None);

    let forged = |change: fn(&mut Replay)| {
        let mut forged = replay.clone();
        change(&mut forged);
        forged.verify().unwrap_err()
    };
    assert!(matches!(
        forged(|run| run.ticks -= 1),
        Falsehood::Ticks { .. }
    ));
    assert!(matches!(
        forged(|run| run.deaths += 1),
        Falsehood::Deaths { .. }
    ));
    assert_eq!(
        forged(|run| run.inputs.truncate(600)),
        Falsehood::Unfinished
    );
    assert_eq!(
        forged(|run| run.day = Some(Day(20_821))),
        Falsehood::NotTheDaily
    );
    assert_eq!(forged(|run| run.rules = 0), Falsehood::OtherRules(0));
}

#[test]
fn the_pilot_finds_its_way_on_any_level() {
    use crate::moving::slab;
    let mut pilot = bot::Pilot::new(World::new(&flat([
        slab("wall", [9.0, 4.0, 1.0], [0.0, 0.0, -4.0]),
        slab("kerb", [90.0, 0.8, 1.0], [0.0, 0.0, -12.0]),
        slab("roof", [90.0, 3.0, 2.0], [0.0, 0.8, -18.0]),
        slab("ledge", [90.0, 2.4, 6.0], [0.0, 0.0, -26.0]),
    ])));
    for to in [
        Vec3::new(0.0, 0.0, -8.0),
        Vec3::new(0.0, 0.0, -21.0),
        Vec3::new(0.0, 2.4, -26.0),
    ] {
        assert_eq!(
            pilot.go_to(to, 0.2),
            Ok(()),
            "{to}: he is at {}",
            pilot.world.boy().at
        );
    }
}

/// If this fails, old runs no longer replay. Raise `RULES`, and put the new number here.
#[test]
fn play_has_not_changed_without_a_new_version_of_the_rules() {
    let mut path = Vec::new();
    for tomb in tomb::shipped() {
        for built in views(&tomb).iter().map(|&view| built(&tomb, view)) {
            let plan = &built.compiled.plan;
            let way = solver::solve(plan, Budget::STANDARD).way.unwrap();
            for done in (0..way.len()).step_by(5) {
                let mut world = World::in_tomb_at(
                    built.clone(),
                    Position::start(plan).after_all(plan, &way[..done]).unwrap(),
                );
                flail(&mut world, &built, &mut Dice::new(&[done as u64]));
                path.extend(
                    world
                        .boy()
                        .at
                        .to_array()
                        .into_iter()
                        .flat_map(f32::to_le_bytes),
                );
            }
        }
    }
    assert_eq!(
        (sim::replay::RULES, xxhash_rust::xxh3::xxh3_64(&path)),
        (1, 17666900654059785704)
    );
}
