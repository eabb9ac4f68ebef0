use std::{fs, path::Path};

use common::{document::Document, tomb::Tomb};

use crate::{FORK, fork, fork_text, report};

#[test]
fn writing_is_canonical_and_keeps_comments() {
    assert_eq!(fork(&[]).write(), FORK);
    let commented = fork_text(&[
        ("Tomb(", "// Mine.\nTomb("),
        (
            "        (id: \"torch\"",
            "        // Move this?\n        (id: \"torch\"",
        ),
    ]);
    let untidy = format!(
        "\u{feff}{}",
        commented.replace(", ", " ,  ").replace('\n', "\r\n")
    );
    assert_eq!(Tomb::read(untidy.as_bytes()).unwrap().write(), commented);
}

#[test]
fn bad_files_are_refused_with_their_line_and_cause() {
    let jars: String = (0..16)
        .map(|n| format!("(id: \"j{n}\", kind: Jar, room: \"one\"),"))
        .collect();
    for (old, new, line, cause) in [
        ("version: 1", "version: 2", 2, "newer"),
        ("kind: Torch", "kind: Lantern", 18, "Lantern"),
        ("role: Hall", "role: Hall, wet: true", 8, "wet"),
        ("id: \"torch\"", "id: \"one\"", 18, "already used on line 7"),
        (
            "at: (1, 1)",
            "at: (1, -2147483648)",
            8,
            "outside its limits",
        ),
        ("at: (1, 1)", "at: (1, 1), over: \"one\"", 8, "only one of"),
        ("at: (1, 1)", "over: \"one\"", 8, "has no `inside`"),
        (
            "kind: Torch",
            "kind: Torch, to: \"one\"",
            18,
            "only a block",
        ),
        (
            "kind: Brazier",
            "kind: Brazier, leaf: \"x\"",
            21,
            "only a guardian",
        ),
        (
            "things: [",
            &format!("things: [{jars}"),
            17,
            "at most 16 things",
        ),
    ] {
        let error = Tomb::read(fork_text(&[(old, new)]).as_bytes()).unwrap_err();
        assert!(
            error.line == line && error.cause.contains(cause),
            "{new}: {error}"
        );
    }
}

#[test]
fn a_fingerprint_follows_play_and_not_names() {
    let fingerprint = |text: &str| Tomb::read(text.as_bytes()).unwrap().fingerprint().unwrap();
    assert_eq!(
        fingerprint(
            &FORK
                .replace("\"side\"", "\"a\"")
                .replace("role: Hall", "role: Hall, name: \"Store\"")
        ),
        fingerprint(FORK)
    );
    for (old, new) in [
        ("role: Hall", "role: Hall, dark: true"),
        ("(1, 1)", "(1, -1)"),
        ("room: \"side\"", "room: \"one\""),
    ] {
        assert_ne!(
            fingerprint(&FORK.replace(old, new)),
            fingerprint(FORK),
            "{new}"
        );
    }
}

#[test]
fn the_shipped_tombs_are_sound_and_formatted() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tombs");
    let paths: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert_eq!(paths.len(), common::tomb::shipped().count());
    for path in paths {
        let text = fs::read_to_string(&path).unwrap();
        let tomb = Tomb::read(text.as_bytes()).unwrap();
        let found = report(&tomb);
        assert!(found.is_flawless(), "{path:?}");
        assert!(
            found
                .needless
                .iter()
                .all(|note| note.words.contains("short cut")),
            "{:?}",
            found.needless
        );
        assert_eq!(tomb.write(), text, "{path:?}");
    }
}
