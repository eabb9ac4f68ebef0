use common::{
    document::{Document, History},
    level::{Level, MAX_ITEMS, reference},
    problem::Severity,
};
use proptest::prelude::*;

use crate::{arbitrary, id, level_of, text_of};

const CANONICAL: &str = r#"// About the level.
Level(
    version: 1,
    title: "Ярлык é 城",
    ground: (size: 80),
    items: [
        // About the gate.
        (id: "gate", name: "Gate // west", kind: Door(width: 2.5, needs: Every), at: (1, 0, -4.25), turn: 90, links: [(from: "lever", output: "on", input: "open")]),
        (id: "lever", kind: Lever(), node: (-40, 12)),
        (id: "start", kind: Start(), at: (0, 0, 6)),
    ],
)
// The end.
"#;

proptest! {
    #![proptest_config(arbitrary::config())]

    #[test]
    fn write_then_read_is_identity(level in arbitrary::level()) {
        let text = level.write();
        let read = Level::read(text.as_bytes()).unwrap();
        prop_assert_eq!(&read, &level);
        prop_assert_eq!(read.write(), text);
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_at_a_real_place(
        cut in 0..CANONICAL.len(),
        length in 0..6_usize,
        junk in "[\"(),:/*r#\\[\\]\\\\é0-9e.-]{0,3}",
    ) {
        let mut bytes = CANONICAL.as_bytes().to_vec();
        bytes.splice(cut..(cut + length).min(bytes.len()), junk.bytes());
        match Level::read(&bytes) {
            Ok(level) => prop_assert_eq!(Level::read(level.write().as_bytes()), Ok(level)),
            Err(error) => prop_assert!((1..=CANONICAL.lines().count() + 1).contains(&error.line)),
        }
    }
}

#[test]
fn every_way_of_saving_text_reads_the_same() {
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{CANONICAL}")
            .encode_utf16()
            .flat_map(to_bytes)
            .collect()
    };
    for bytes in [
        CANONICAL.into(),
        format!("\u{feff}{CANONICAL}").into_bytes(),
        CANONICAL.replace('\n', "\r\n").into_bytes(),
        CANONICAL.trim_end().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        assert_eq!(Level::read(&bytes).unwrap().write(), CANONICAL);
    }
}

#[test]
fn typed_comments_stay_with_their_items() {
    let typed = r##"Level(version: 1, // beside the version
        items: [
            /* above b */ (id: "b", kind: Sign(text: r#"no // "comment""#)), // after b
            // above a
            (
                id: "a", // inside a
                kind: Crate(size: 0.90),
            ),
            // after everything
        ])"##;
    let expected = r#"// beside the version
Level(
    version: 1,
    items: [
        // above a
        // inside a
        (id: "a", kind: Crate()),
        /* above b */
        // after b
        (id: "b", kind: Sign(text: "no // \"comment\"")),
    ],
)
// after everything
"#;
    assert_eq!(Level::read(typed.as_bytes()).unwrap().write(), expected);
}

#[test]
fn the_boys_looks_are_kept_and_their_defaults_left_out() {
    let with_boy =
        |boy: &str| CANONICAL.replace("    items:", &format!("    boy: ({boy}),\n    items:"));
    let rewritten = |text: &str| Level::read(text.as_bytes()).map(|level| level.write());
    let dressed = with_boy("hair: Plaits, cap: false, helmet: Thoth, skin: Umber");
    assert_eq!(rewritten(&dressed).unwrap(), dressed);
    assert_eq!(
        rewritten(&with_boy("helmet: None, outfit: Overalls")).unwrap(),
        CANONICAL
    );
    let refusal = rewritten(&with_boy("hair: Mohawk")).unwrap_err();
    assert!(
        refusal.line == 6 && refusal.to_string().contains("Mohawk"),
        "{refusal}"
    );
}

#[test]
fn moving_one_item_changes_one_line() {
    let mut history = History::new(Level::read(CANONICAL.as_bytes()).unwrap());
    history.apply(
        history
            .document()
            .modify("Move", [&id("gate")], |gate| gate.at.x += 0.100_000_1),
    );
    assert_eq!(
        history.document().write(),
        CANONICAL.replace("at: (1, 0", "at: (1.1, 0")
    );
}

#[test]
fn bad_files_are_refused_with_their_place_and_cause() {
    let items = [
        (r#"(id: "a" kind: Start()),"#, 4, "comma"),
        (
            "(id: \"a\", kind: Start()),\n<<<<<<< HEAD",
            5,
            "merge conflict",
        ),
        (r#"(id: "a", kind: Start(), colour: 3),"#, 4, "colour"),
        (r#"(id: "a", kind: Door(wide: 3)),"#, 4, "wide"),
        (r#"(id: "a", kind: Dragon()),"#, 4, "Dragon"),
        (r#"(id: "a", kind: Lever),"#, 4, "`Lever()`"),
        (r#"(id: "a", kind: Door(width: 1,5)),"#, 4, "decimal point"),
        ("(id: \"a\", kind: Start(),\nat: (0, NaN, 0)),", 5, "NaN"),
        (r#"(id: "a", kind: Start(), turn: inf),"#, 4, "finite"),
        (r#"(id: "a", kind: Door(width: 900)),"#, 4, "0.6 to 12 m"),
        (
            "(id: \"a\", kind: Start()),\n(id: \"a\", kind: Lever()),",
            5,
            "already used on line 4",
        ),
        (r#"(id: "../a", kind: Start()),"#, 4, "cannot be an id"),
    ];
    let whole_files = [
        ("Level(\nversion: 2, moons: 3)".into(), 2, "newer"),
        ("Level(version: 0x2)".into(), 1, "newer"),
        ("Level(title: \"x\")".into(), 1, "version"),
        ("Level(version: 1,\nground: (size: NaN))".into(), 2, "NaN"),
        (String::new(), 1, "empty"),
        ("Level(version: 1,\nground: (size: ".into(), 2, "cut short"),
        (text_of(&"(),".repeat(MAX_ITEMS + 1)), 4, "limit of 200000"),
    ];
    for (text, line, cause) in items
        .map(|(item, line, cause)| (text_of(item), line, cause))
        .into_iter()
        .chain(whole_files)
    {
        let error = Level::read(text.as_bytes()).unwrap_err();
        assert!(
            error.line == line && error.cause.contains(cause),
            "expected {line}: {cause}, got {error}"
        );
    }
    let latin1 = Level::read(b"Level(version: 1,\ntitle: \"caf\xe9\")").unwrap_err();
    assert_eq!((latin1.line, latin1.column), (2, 12));
}

#[test]
fn a_link_to_nothing_opens_and_is_a_problem_with_a_fix() {
    let level = level_of(
        r#"(id: "s", kind: Start()),
           (id: "d", kind: Door(), links: [(from: "gone", output: "on", input: "open")]),"#,
    );
    assert!(level.write().contains("\"gone\""));
    let problem = level.problems().remove(0);
    assert_eq!(
        (problem.severity, problem.place),
        (Severity::Error, Some(id("d")))
    );
    let mut history = History::new(level);
    history.apply(problem.fix.unwrap());
    assert!(
        history
            .document()
            .problems()
            .iter()
            .all(|problem| problem.severity == Severity::Warning)
    );
}

#[test]
fn a_pulse_that_reaches_a_door_through_gates_is_an_error() {
    for (between, is_error) in [("Or()", true), ("Delay()", true), ("Not()", false)] {
        let level = level_of(&format!(
            r#"(id: "s", kind: Start()), (id: "lever", kind: Lever()),
                (id: "z", kind: Or(), links: [(from: "lever", output: "pulled", input: "in")]),
                (id: "a", kind: {between}, links: [(from: "z", output: "on", input: "in")]),
                (id: "door", kind: Door(), links: [(from: "a", output: "on", input: "open")]),"#
        ));
        assert_eq!(
            level
                .problems()
                .iter()
                .any(|problem| problem.message.contains("pulses")),
            is_error
        );
    }
}

#[test]
fn a_doorway_that_cannot_lead_to_its_tomb_is_a_warning() {
    for (kind, fault) in [
        ("Doorway(open: true, leads: Named)", Some("not name")),
        ("Doorway(leads: Daily)", Some("walled up")),
        ("Pyramid(leads: Axis)", Some("no doorway")),
        ("Valley(tombs: 2, open: 7)", Some("too few")),
        (r#"Doorway(open: true, leads: Named, tomb: "mine")"#, None),
        ("Doorway()", None),
        ("Pyramid(door: true, leads: Daily)", None),
        ("Valley(open: 0)", None),
    ] {
        let level = level_of(&format!(
            r#"(id: "s", kind: Start()), (id: "d", kind: {kind}),"#
        ));
        match (&level.problems()[..], fault) {
            ([problem], Some(fault)) => assert!(problem.message.contains(fault), "{kind}"),
            (problems, fault) => assert!(problems.is_empty() && fault.is_none(), "{kind}"),
        }
    }
}

#[test]
fn the_reference_page_is_current() {
    let page = include_str!("../../../docs/kinds.md").replace('\r', "");
    assert!(
        page == reference::markdown(),
        "run `falcon reference > docs/kinds.md`"
    );
}
