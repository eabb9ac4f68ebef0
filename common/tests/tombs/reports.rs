use common::tomb::{
    Shape, Tomb,
    dice::Dice,
    generate::{Difficulty, Recipe},
    repairs::Repairs,
    report::{Trouble, Walkthrough},
    solver::{Budget, Verdict},
};

use crate::{fork, id, random_edits::random_edit, report};

fn causes(tomb: &Tomb) -> String {
    report(tomb)
        .causes
        .into_iter()
        .map(|cause| cause.words)
        .collect::<Vec<_>>()
        .join(" ")
}

fn words(walkthrough: &Walkthrough) -> Vec<&str> {
    walkthrough
        .moments
        .iter()
        .map(|moment| moment.words.as_str())
        .collect()
}

/// The labels of the repairs offered, each checked to work.
fn repairs(tomb: &Tomb) -> Vec<String> {
    let repairs = Repairs::new(tomb, &report(tomb), Budget::STANDARD).flatten();
    repairs
        .inspect(|repair| assert!(report(&repair.change).is_flawless()))
        .map(|repair| repair.label)
        .collect()
}

#[test]
fn a_sound_tomb_has_its_way_in_words() {
    let tomb = fork(&[]);
    let found = report(&tomb);
    let way = found.way.unwrap();
    assert_eq!(
        words(&way)[..9],
        [
            "Start in 1 Entrance.",
            "Go down the stairs to 2 Corridor.",
            "Walk to 3 Pillared hall.",
            "Pick up the torch.",
            "Walk to 2 Corridor, with the torch.",
            "Walk to 4 Antechamber, with the torch.",
            "Light the brazier.",
            "Walk to 5 Burial chamber, with the torch.",
            "Take the gold falcon.",
        ]
    );
    assert_eq!(
        (way.steps(), way.backtracking, found.is_shortest),
        (11, 1, true)
    );
    assert!(found.trouble.is_empty() && found.needless.is_empty() && repairs(&tomb).is_empty());
}

#[test]
fn water_between_a_torch_and_its_brazier_is_named_and_repaired() {
    let tomb = fork(&[("\"turn\", kind: Doorway", "\"turn\", kind: Water")]);
    assert_eq!(report(&tomb).verdict, Some(Verdict::Unfinishable));
    assert_eq!(
        causes(&tomb),
        "He cannot open the doorway from 4 Antechamber to 5 Burial chamber, which waits on the brazier in 4 Antechamber. \
         The torch in 3 Pillared hall cannot be carried through the water from 2 Corridor to 3 Pillared hall. \
         He needs both hands to swim."
    );
    assert_eq!(report(&tomb).trouble[&id("end")], Trouble::Unreached);
    assert_eq!(
        repairs(&tomb),
        [
            "Make the water from 2 Corridor to 3 Pillared hall a crawl",
            "Move the torch in 3 Pillared hall to 2 Corridor",
            "Move the brazier in 4 Antechamber to 3 Pillared hall",
        ]
    );
}

#[test]
fn a_trap_stops_at_its_fatal_step() {
    let tomb = fork(&[
        ("\"turn\", kind: Doorway", "\"turn\", kind: Rope"),
        ("room: \"side\"", "room: \"one\""),
    ]);
    let found = report(&tomb);
    assert_eq!(
        words(&found.trap.unwrap())[2..],
        [
            "Pick up the torch.",
            "Go down the rope to 3 Pillared hall, with the torch."
        ]
    );
    assert_eq!(found.trouble[&id("side")], Trouble::Trap);
    assert!(
        causes(&tomb).contains("The torch in 3 Pillared hall cannot be carried back up the rope")
    );
    assert_eq!(
        repairs(&tomb)[0],
        "Make the rope from 2 Corridor to 3 Pillared hall a ladder"
    );
}

#[test]
fn each_kind_of_cause_is_named() {
    for (old, new, cause) in [
        ("kind: Torch", "kind: Jar", "There is no torch in the tomb."),
        (
            "room: \"side\"",
            "room: \"end\"",
            "the key is behind its own lock",
        ),
        (
            "Brazier, room: \"two\"",
            "Seal, room: \"end\"",
            "He cannot get to 5 Burial chamber.",
        ),
        ("kind: Brazier", "kind: Guardian", "No leaf bears his name."),
        (
            "kind: Brazier",
            "kind: Plate",
            "No block can be pushed into 4 Antechamber.",
        ),
        (
            "\"main\", kind: Doorway",
            "\"main\", kind: Pit",
            "without a hook",
        ),
        (
            "rooms: [",
            "rooms: [(id: \"lost\", at: (9, 9)),",
            "No way leads from 1 Entrance to 6 Corridor.",
        ),
    ] {
        let found = causes(&fork(&[(old, new)]));
        assert!(found.contains(cause), "{new}: {found}");
    }
}

#[test]
fn what_is_never_needed_is_listed() {
    let tomb = fork(&[
        ("kind: Brazier", "kind: Seal"),
        ("to: \"side\"", "to: \"side\", opened_by: [\"fire\"]"),
    ]);
    let needless: Vec<_> = report(&tomb)
        .needless
        .into_iter()
        .filter_map(|note| note.place)
        .collect();
    assert_eq!(needless, [id("turn"), id("torch")]);
}

#[test]
fn a_buildable_tomb_spoilt_by_one_edit_gets_a_cause_and_a_repair() {
    let (mut spoilt, mut repaired) = (0, 0);
    for seed in 0..60 {
        let tomb = Recipe {
            seed,
            difficulty: Difficulty::Hard,
            shape: Shape::Branching,
        }
        .generate()
        .tomb;
        let mut dice = Dice::new(&[seed]);
        for edit in (0..20).filter_map(|_| random_edit(&tomb, &mut dice)?.ok()) {
            let found = report(&edit.change);
            if found.faults.is_empty() && !found.is_flawless() {
                assert!(!found.causes.is_empty(), "{}", edit.label);
                spoilt += 1;
                repaired += usize::from(!repairs(&edit.change).is_empty());
            }
        }
    }
    assert!(
        spoilt > 50 && repaired * 100 >= spoilt * 95,
        "{repaired} of {spoilt}"
    );
}
