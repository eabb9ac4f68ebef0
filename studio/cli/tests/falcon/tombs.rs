//! The real `falcon` program, on tombs and plans.

use std::fs;

use serde_json::{Value, json};

use crate::falcon;

const GENERATE: [&str; 11] = [
    "generate",
    "--seed",
    "7",
    "--count",
    "2",
    "--difficulty",
    "hard",
    "--shape",
    "branching",
    "--out",
    "made",
];

const PLAN: &str = r#"{"rooms":2,"entrance":0,"ways":[{"a":0,"b":1,"kind":"stairs","switches":[]}],"things":[],"switches":[{"kind":"falcon","room":1}],"note":"ignored"}"#;

fn lines(printed: &str) -> Vec<Value> {
    printed
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn generated_tombs_check_and_solve() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| falcon(folder.path(), arguments);
    assert_eq!(run(&GENERATE).0, 0);
    assert_eq!(run(&["fmt", "--check", "made"]).0, 0);
    let (status, printed) = run(&["check", "--json", "made"]);
    assert_eq!(
        (status, &lines(&printed)[1]["verdict"]),
        (0, &json!("sound"))
    );

    fs::write(folder.path().join("plans.jsonl"), run(&["plan", "made"]).1).unwrap();
    let answers = lines(&run(&["solve", "plans.jsonl"]).1);
    assert_eq!(answers.len(), 2);
    assert!(
        answers
            .iter()
            .all(|answer| answer["verdict"] == "sound" && answer["shortest"] == true)
    );
}

#[test]
fn generate_never_writes_over_other_work() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        falcon(folder.path(), &GENERATE),
        falcon(folder.path(), &GENERATE)
    );
    let path = folder.path().join("made/hard-branching-7.tomb.ron");
    let edited = fs::read_to_string(&path).unwrap().replace("Stairs", "Drop");
    fs::write(&path, &edited).unwrap();
    let (status, printed) = falcon(folder.path(), &GENERATE);
    assert!(
        status == 2 && printed.contains("holds other work"),
        "{printed}"
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), edited);

    let (status, printed) = falcon(folder.path(), &["check", "made"]);
    assert!(
        status == 1 && printed.contains("has no way in"),
        "{printed}"
    );
}

#[test]
fn solve_answers_in_the_published_form_or_names_the_bad_line() {
    let folder = tempfile::tempdir().unwrap();
    let solve = |text: String, flags: &[&str]| {
        fs::write(folder.path().join("p.jsonl"), text).unwrap();
        falcon(folder.path(), &[&["solve", "p.jsonl"], flags].concat())
    };
    let full = json!({"verdict": "sound", "unreached": [], "shortest": true, "trap": null, "way": [["go", 0], ["do", 0], ["go", 0]]});
    assert_eq!(lines(&solve(PLAN.into(), &[]).1), [full]);
    assert_eq!(
        lines(&solve(PLAN.into(), &["--verdict-only"]).1),
        [json!({"verdict": "sound", "unreached": []})]
    );
    let (status, printed) = solve(
        format!("{PLAN}\n\n{}", PLAN.replace("\"b\":1", "\"b\":5")),
        &[],
    );
    assert!(
        status == 2 && printed.starts_with("p.jsonl:3:1: way 0 names room 5"),
        "{printed}"
    );
}

#[test]
fn plan_warns_of_a_way_it_leaves_out_and_solve_says_what_it_reads() {
    let folder = tempfile::tempdir().unwrap();
    let tomb = r#"Tomb(version: 1,
        rooms: [(id: "in", inside: (role: Entrance)), (id: "end", inside: (role: Burial))],
        ways: [(id: "way", kind: Stairs, from: "in", to: "edn")])"#;
    fs::write(folder.path().join("a.tomb.ron"), tomb).unwrap();
    let (status, printed) = falcon(folder.path(), &["plan", "a.tomb.ron"]);
    assert!(
        status == 0 && printed.contains("\"edn\", which does not exist"),
        "{printed}"
    );
    let (status, printed) = falcon(folder.path(), &["solve", "a.tomb.ron"]);
    assert!(
        status == 2 && printed.contains("`falcon plan`"),
        "{printed}"
    );
}
