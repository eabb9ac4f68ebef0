use common::{document::Document, tomb::Tomb};

use crate::{fork, id};

/// Adds a room south of `two` and east of `side`, entered from `side` by `kind`.
fn with_corner(kind: &str, more_ways: &str) -> Tomb {
    let ways =
        format!(r#"ways: [(id: "on", kind: {kind}, from: "side", to: "corner"), {more_ways}"#);
    fork(&[
        ("rooms: [", r#"rooms: [(id: "corner", at: (2, 1)),"#),
        ("ways: [", &ways),
    ])
}

fn faults(tomb: &Tomb) -> String {
    tomb.survey()
        .faults()
        .into_iter()
        .map(|fault| fault.words + "\n")
        .collect()
}

#[test]
fn rooms_are_numbered_side_ways_first_and_their_depths_follow_their_ways() {
    let tomb = with_corner("Rope", "");
    let survey = tomb.survey();
    let names: Vec<_> = survey
        .rooms
        .iter()
        .map(|room| survey.name(room.id))
        .collect();
    assert_eq!(
        names,
        [
            "1 Entrance",
            "2 Corridor",
            "3 Pillared hall",
            "4 Corridor",
            "5 Antechamber",
            "6 Burial chamber"
        ]
    );
    assert_eq!(
        ["in", "side", "corner"].map(|room| survey.spot(id(room)).unwrap().depth),
        [0, 1, 4]
    );
    assert_eq!(faults(&tomb), "");
}

#[test]
fn a_second_way_must_suit_the_depths() {
    let second =
        |kind| format!(r#"(id: "loop", kind: {kind}, from: "two", to: "corner", second: true),"#);
    assert_eq!(faults(&with_corner("Rope", &second("Stairs"))), "");
    assert_eq!(faults(&with_corner("Crawl", &second("Water"))), "");
    assert_eq!(
        faults(&with_corner("Stairs", &second("Doorway"))),
        "The doorway from 5 Antechamber to 4 Corridor is level, but its rooms are 1 level apart: make it stairs.\n"
    );
    assert!(faults(&with_corner("Doorway", &second("Stairs"))).contains("make it a doorway"));
    assert!(
        faults(&with_corner("Rope", &second("Ladder")))
            .contains("must be a doorway, a crawl, water or stairs")
    );
}

#[test]
fn what_cannot_be_built_is_said_and_still_saves() {
    let loft = ("rooms: [", r#"rooms: [(id: "loft", over: "two"),"#);
    let block = (
        "things: [",
        r#"things: [(id: "b", kind: Block, room: "one", to: "two"),"#,
    );
    let cases: &[(&[(&str, &str)], &str)] = &[
        (
            &[("at: (1, 1)", "at: (2, 0)")],
            "stands on the same square as",
        ),
        (
            &[("at: (1, 1)", "at: (1, 2)")],
            "from 2 Corridor to 3 Pillared hall joins rooms that are not side by side",
        ),
        (
            &[("role: Burial", "role: Hall")],
            "The tomb has no burial chamber",
        ),
        (&[("role: Hall", "role: Entrance")], "is a second entrance"),
        (
            &[("role: Hall", "role: Hall, apophis: true")],
            "3 Pillared hall cannot have Apophis",
        ),
        (
            &[("role: Burial", "role: Burial, pit: true")],
            "cannot have a pit",
        ),
        (
            &[("role: Entrance", "role: Entrance, mummy: Brute")],
            "cannot have a mummy",
        ),
        (&[("shape: Branching", "shape: Axis")], "2 Corridor forks"),
        (&[("kind: Stairs", "kind: Rope")], "leaves the entrance"),
        (
            &[("\"door\", kind: Doorway", "\"door\", kind: Crawl")],
            "cannot be locked",
        ),
        (
            &[("\"main\", kind: Doorway", "\"main\", kind: Sand")],
            "needs a switch to let the sand in",
        ),
        (
            &[("\"main\", kind: Doorway", "\"main\", kind: Drop")],
            "has no way in",
        ),
        (
            &[("to: \"two\"", "to: \"two\", medjed: true")],
            "no switch to shut his eyes",
        ),
        (
            &[("to: \"side\"", "to: \"gone\"")],
            "names the room \"gone\", which does not exist",
        ),
        (&[("[\"fire\"]", "[\"gone\"]")], "names the switch \"gone\""),
        (
            &[("rooms: [", r#"rooms: [(id: "c", under: "two"),"#)],
            "only a well has a crypt",
        ),
        (
            &[("rooms: [", r#"rooms: [(id: "c", over: "c"),"#)],
            "no room to belong to",
        ),
        (
            &[loft, ("kind: Brazier", "kind: SphinxTorch")],
            "cannot sit under a loft",
        ),
        (
            &[loft, ("\"door\", kind: Doorway", "\"door\", kind: Sand")],
            "no room for the loft",
        ),
        (
            &[loft, ("room: \"two\"", "room: \"loft\"")],
            "The brazier in the loft over 4 Antechamber does not fit",
        ),
        (
            &[("Brazier, room: \"two\"", "Guardian, room: \"one\"")],
            "must keep exactly one way on",
        ),
        (
            &[(
                "switches: [",
                r#"switches: [(id: "f", kind: Brazier, room: "two"),"#,
            )],
            "a room has one",
        ),
        (&[block], "would catch on the side way"),
        (
            &[block, ("\"main\", kind: Doorway", "\"main\", kind: Stairs")],
            "needs a doorway",
        ),
    ];
    for (changes, words) in cases {
        let tomb = fork(changes);
        assert!(faults(&tomb).contains(words), "{words}: {}", faults(&tomb));
        assert!(!tomb.problems().is_empty());
        assert_eq!(Tomb::read(tomb.write().as_bytes()), Ok(tomb));
    }
}
