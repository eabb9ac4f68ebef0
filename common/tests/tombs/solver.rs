//! The fast solver, held to known answers and to plain exhaustive search.

use common::tomb::dice::Dice;
use common::tomb::plan::{Carried, Plan, Switch, SwitchKind, Thing, ThingKind, Way, WayKind};
use common::tomb::rules::{Position, Step};
use common::tomb::solver::exhaustive::census;
use common::tomb::solver::{Budget, Interest, Solution, Solver, Verdict, judge, solve};
use serde_json::{Value, json};

fn samples(text: &str) -> impl Iterator<Item = (Plan, Value)> {
    text.lines().map(|line| {
        let sample: Value = serde_json::from_str(line).unwrap();
        (Plan::from_json(line).unwrap(), sample["expect"].clone())
    })
}

/// Plays the routes of a solution by the rules.
fn check_routes(plan: &Plan, solution: &Solution) {
    let (start, verdict, json) = (
        Position::start(plan),
        solution.judgement.verdict,
        plan.to_json(),
    );
    assert_eq!(
        solution.way.is_none(),
        verdict == Verdict::Unfinishable,
        "{json}"
    );
    assert_eq!(solution.trap.is_some(), verdict == Verdict::Stuck, "{json}");
    if let Some(way) = &solution.way {
        assert!(
            !way.iter().any(|step| matches!(step, Step::Guess { .. })),
            "{json}"
        );
        assert!(
            start
                .after_all(plan, way)
                .is_some_and(|end| end.is_won(plan)),
            "{json}"
        );
    }
    if let Some(trap) = &solution.trap {
        let mut solver = Solver::new(plan, Budget::STANDARD);
        let mut wins_after = |steps| {
            solver
                .can_win(&start.after_all(plan, steps).unwrap())
                .unwrap()
        };
        assert!(
            !wins_after(trap) && wins_after(&trap[..trap.len() - 1]),
            "{json}"
        );
    }
}

#[test]
fn small_samples_get_their_verdicts_and_shortest_ways() {
    for (plan, expected) in samples(include_str!("plans/small.jsonl")) {
        let solution = solve(&plan, Budget::STANDARD);
        let steps = solution.way.as_ref().map(Vec::len);
        let found = json!({ "verdict": solution.judgement.verdict, "steps": steps, "unreached": solution.judgement.unreached });
        assert_eq!(found, expected, "{}", plan.to_json());
        assert_eq!(solution.shortest, steps.is_some());
        check_routes(&plan, &solution);
    }
}

#[test]
fn vast_samples_get_their_verdicts() {
    for (plan, expected) in samples(include_str!("plans/vast.jsonl")) {
        let solution = solve(&plan, Budget::STANDARD);
        assert_eq!(json!(solution.judgement.verdict), expected["verdict"]);
        check_routes(&plan, &solution);
    }
}

#[test]
fn following_the_next_step_wins_even_where_no_way_is_proved_shortest() {
    let plans = samples(include_str!("plans/vast.jsonl"))
        .filter(|(_, expected)| expected["verdict"] != "unfinishable");
    for (plan, _) in plans.take(2) {
        let next = |position: &Position| {
            position.after(
                &plan,
                Solver::new(&plan, Budget::STANDARD)
                    .next_step(position)
                    .unwrap()?,
            )
        };
        let end = std::iter::successors(Some(Position::start(&plan)), next)
            .take(400)
            .last();
        assert!(end.unwrap().is_won(&plan));
    }
}

/// A plan in which anything goes, with keys mostly before their locks so that many can be finished.
fn random_plan(dice: &mut Dice) -> Plan {
    use WayKind::*;
    let rooms = dice.within(3..=8);
    let falcon = Switch {
        kind: SwitchKind::Falcon,
        room: dice.within(1..=rooms - 1),
    };
    let mut plan = Plan {
        rooms,
        entrance: 0,
        ways: vec![],
        things: vec![],
        switches: vec![falcon],
    };
    let kinds = [
        (Doorway, 8),
        (Stairs, 1),
        (Water, 2),
        (Rope, 3),
        (Ledge, 2),
        (Drop, 2),
        (Pit, 2),
    ];
    for index in 1..rooms + dice.within(0..=4) {
        let b = if index < rooms {
            index
        } else {
            dice.within(1..=rooms - 1)
        };
        let (a, kind) = (dice.below(b), dice.weighted(&kinds).unwrap());
        if kind == Pit && plan.things.len() < 3 {
            plan.things.push(Thing {
                kind: ThingKind::Hook,
                room: dice.below(b),
            });
        }
        let switches = (0..dice.weighted(&[(0, 5), (1, 4), (2, 1)]).unwrap())
            .map(|_| add_switch(&mut plan, dice, b))
            .collect();
        let (a, b) = if dice.chance(15) { (b, a) } else { (a, b) };
        plan.ways.push(Way {
            a,
            b,
            kind,
            switches,
        });
    }
    plan
}

fn add_switch(plan: &mut Plan, dice: &mut Dice, before: usize) -> usize {
    if plan.switches.len() > 6 || (plan.switches.len() > 1 && dice.chance(10)) {
        return dice.within(1..=plan.switches.len() - 1);
    }
    let bound = if dice.chance(25) { plan.rooms } else { before };
    let mut room = dice.below(bound);
    let kind = match dice.below(8) {
        0 | 1 => SwitchKind::Seal,
        2 | 3 => SwitchKind::Brazier,
        4 => SwitchKind::Offering,
        5 => SwitchKind::Sphinx {
            wants: dice.pick(&Carried::ALL).unwrap(),
        },
        6 => {
            plan.switches.push(Switch {
                kind: SwitchKind::Leaf,
                room: dice.below(plan.rooms),
            });
            SwitchKind::Guardian {
                leaf: plan.switches.len() - 1,
            }
        }
        _ => {
            if let Some(way) = plan.ways.get(dice.below(plan.ways.len())) {
                room = way.b;
                plan.things.push(Thing {
                    kind: ThingKind::Block { to: way.b },
                    room: way.a,
                });
            }
            SwitchKind::Plate
        }
    };
    if let Some(wanted) = kind
        .wants()
        .filter(|_| plan.things.len() < 4 && dice.chance(80))
    {
        let kind = [ThingKind::Torch, ThingKind::Hook, ThingKind::Jar][wanted as usize];
        plan.things.push(Thing {
            kind,
            room: dice.below(room + 1),
        });
    }
    plan.switches.push(Switch { kind, room });
    plan.switches.len() - 1
}

/// `FALCON_PLANS=1000000` makes this a long soak.
#[test]
fn agrees_with_exhaustive_search_on_random_plans() {
    let count = std::env::var("FALCON_PLANS").map_or(5000, |count| count.parse().unwrap());
    let mut verdicts = Vec::new();
    for seed in 0..count {
        let mut dice = Dice::new(&[seed]);
        let plan = random_plan(&mut dice);
        let json = plan.to_json();
        assert_eq!(Plan::from_json(&json).as_ref(), Ok(&plan));
        let truth = census(&plan, Budget(u32::MAX)).unwrap();
        let mut solver = Solver::new(&plan, Budget::STANDARD);
        let solution = solver.solve();
        assert_eq!(solution.judgement, truth.judgement, "{json}");
        assert_eq!(
            solver.is_sound(),
            Ok(truth.judgement.verdict == Verdict::Sound),
            "{json}"
        );
        assert_eq!(
            solution.way.as_ref().map(Vec::len),
            truth.positions[0].1,
            "{json}"
        );
        check_routes(&plan, &solution);
        verdicts.push(truth.judgement.verdict);

        let (position, steps_left) = dice.pick(&truth.positions).unwrap();
        let way = solver.way_from(&position).unwrap();
        assert_eq!(
            way.as_ref().map(|way| way.steps.len()),
            steps_left,
            "{position:?} {json}"
        );
        assert_eq!(
            solver.next_step(&position).unwrap(),
            way.and_then(|way| way.steps.first().copied())
        );
    }
    for verdict in [
        Verdict::Sound,
        Verdict::Stuck,
        Verdict::Unreached,
        Verdict::Unfinishable,
    ] {
        let met = verdicts.iter().filter(|&&met| met == verdict).count();
        assert!(met > 100, "only {met} plans were {verdict:?}");
    }
}

#[test]
fn a_small_budget_gives_a_longer_way_or_no_verdict_but_never_a_wrong_one() {
    let (mut undecided, mut longer) = (0, 0);
    for (plan, expected) in samples(include_str!("plans/small.jsonl")) {
        for budget in [0, 10, 60] {
            let solution = solve(&plan, Budget(budget));
            if solution.judgement.verdict == Verdict::Undecided {
                assert_eq!(solution.way, None);
                undecided += 1;
            } else {
                assert_eq!(json!(solution.judgement.verdict), expected["verdict"]);
                check_routes(&plan, &solution);
                longer += usize::from(solution.way.is_some() && !solution.shortest);
            }
        }
    }
    assert!(
        undecided >= 300 && longer > 50,
        "{undecided} undecided, {longer} longer"
    );
}

#[test]
fn taking_the_drop_before_treading_the_seal_is_a_trap() {
    let plan = Plan::from_json(
        r#"{"rooms": 2, "entrance": 0, "things": [],
            "ways": [{"a": 0, "b": 1, "kind": "drop", "switches": []}, {"a": 0, "b": 1, "kind": "stairs", "switches": [1]}],
            "switches": [{"kind": "falcon", "room": 1}, {"kind": "seal", "room": 0}]}"#,
    )
    .unwrap();
    assert_eq!(judge(&plan, Budget::STANDARD).verdict, Verdict::Stuck);
    assert_eq!(
        solve(&plan, Budget::STANDARD).trap,
        Some(vec![Step::Go { way: 0 }])
    );
}

#[test]
fn malformed_plans_are_refused_with_their_cause() {
    let good = r#"{"rooms":2,"entrance":0,"ways":[{"a":0,"b":1,"kind":"rope","switches":[1]}],"things":[{"kind":"jar","room":0}],"switches":[{"kind":"falcon","room":1},{"kind":"seal","room":0}]}"#;
    for (old, new, cause) in [
        (
            r#""rooms":2"#,
            r#""rooms":65"#,
            "65 rooms, and the limit is 64",
        ),
        (
            r#""entrance":0"#,
            r#""entrance":2"#,
            "the entrance names room 2",
        ),
        (r#""b":1"#, r#""b":0"#, "way 0 leads from room 0 to itself"),
        ("rope", "slide", "unknown variant `slide`"),
        ("[1]", "[0]", "way 0 lists the falcon"),
        ("[1]", "[7]", "way 0 names switch 7"),
        ("jar", "block", "missing field `to`"),
        ("seal", "falcon", "lists the falcon"),
        ("falcon", "seal", "0 falcons"),
        (
            r#""seal""#,
            r#""guardian","leaf":9"#,
            "switch 1 names switch 9",
        ),
        (
            r#""seal""#,
            r#""sphinx","wants":"block""#,
            "unknown variant `block`",
        ),
    ] {
        let error = Plan::from_json(&good.replace(old, new))
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_proof_on_another_thread_stops_when_nobody_waits_for_it() {
    let verdict = |is_awaited: bool| {
        let (plan, _) = samples(include_str!("plans/small.jsonl")).next().unwrap();
        let (interest, (go, gate)) = (Interest::default(), std::sync::mpsc::channel());
        let worker = interest.spawn(move || {
            gate.recv().unwrap();
            judge(&plan, Budget::STANDARD).verdict
        });
        let _kept = is_awaited.then_some(interest);
        go.send(()).unwrap();
        worker.join().unwrap()
    };
    assert_ne!(verdict(true), Verdict::Undecided);
    assert_eq!(verdict(false), Verdict::Undecided);
}
