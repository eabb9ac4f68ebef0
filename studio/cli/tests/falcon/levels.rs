//! The real `falcon` program, on level files.

use std::{fs, path::Path};

use crate::falcon;

const SOUND: &str = "Level(version: 1, items: [(id: \"s\", kind: Start())]) // mine";
const DANGLING: &str = "Level(version: 1, items: [
(id: \"s\", kind: Start()),
(id: \"d\", kind: Door(), links: [(from: \"gone\", output: \"on\", input: \"open\")])])";
const CONFLICTED: &str = "Level(version: 1,\n<<<<<<< HEAD\n)";

fn folder_of_levels() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("sound", SOUND),
        ("dangling", DANGLING),
        ("conflicted", CONFLICTED),
    ] {
        fs::write(folder.path().join(format!("{name}.level.ron")), text).unwrap();
    }
    folder
}

#[test]
fn check_exits_by_its_worst_file_and_names_the_place() {
    let folder = folder_of_levels();
    for (path, status, words) in [
        ("sound.level.ron", 0, "0 errors"),
        ("dangling.level.ron", 1, "dangling.level.ron:3: error:"),
        (
            "conflicted.level.ron",
            2,
            "conflicted.level.ron:2:1: this is a merge conflict",
        ),
        ("missing.level.ron", 2, "missing.level.ron: cannot be read"),
        (".", 2, "3 files"),
    ] {
        let (found_status, printed) = falcon(folder.path(), &["check", path]);
        assert!(
            found_status == status && printed.contains(words),
            "{path}: {found_status}: {printed}"
        );
    }
}

#[test]
fn check_prints_json() {
    let (_, printed) = falcon(
        folder_of_levels().path(),
        &["check", "--json", "dangling.level.ron"],
    );
    let report: serde_json::Value = serde_json::from_str(&printed).unwrap();
    assert_eq!(report["problems"][0]["id"], "d");
    assert_eq!(report["problems"][0]["severity"], "error");
}

#[test]
fn fmt_rewrites_what_it_can_read_and_nothing_else() {
    let folder = folder_of_levels();
    let text = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(
        falcon(folder.path(), &["fmt", "--check", "sound.level.ron"]).0,
        1
    );
    assert_eq!(text("sound.level.ron"), SOUND);

    assert_eq!(falcon(folder.path(), &["fmt", "."]).0, 2);
    assert_eq!(text("conflicted.level.ron"), CONFLICTED);
    assert!(text("sound.level.ron").ends_with(")\n// mine\n"));
    assert_eq!(
        falcon(folder.path(), &["fmt", "--check", "sound.level.ron"]).0,
        0
    );
}

#[test]
fn shipped_levels_are_formatted_and_have_no_problems() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    assert_eq!(
        falcon(&repository, &["fmt", "--check", "levels"]),
        (0, String::new())
    );
    assert!(
        falcon(&repository, &["check", "levels"])
            .1
            .ends_with("0 errors, 0 warnings\n")
    );
}

#[test]
fn import_lists_what_is_unknown_and_writes_over_no_other_work() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let source = r#"{"items": [{"id": 1, "kind": "start", "at": [0, 0]}, {"id": 2, "kind": "kite", "what": "red", "at": [4, 0]}]}"#;
    fs::write(folder.join("a.json"), source).unwrap();
    let import = || {
        falcon(
            folder,
            &["import", "a.json", "--out", "a.level.ron", "--json"],
        )
    };
    for _ in 0..2 {
        let (status, printed) = import();
        assert_eq!(
            (status, printed.trim()),
            (0, r#"{"items":2,"losses":{},"unknown":["kite:red"]}"#)
        );
    }
    assert_eq!(falcon(folder, &["check", "a.level.ron"]).0, 0);
    fs::write(folder.join("a.level.ron"), "mine").unwrap();
    assert_eq!(import().0, 2);
    assert_eq!(
        fs::read_to_string(folder.join("a.level.ron")).unwrap(),
        "mine"
    );
}
