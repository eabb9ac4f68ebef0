//! The real `falcon` program, on runs.

use std::fs;

use crate::falcon;

const RUN: &str = "runs/stair-bot-side.run.ron";

#[test]
fn a_recorded_run_verifies_until_it_is_tampered_with() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(
        folder.join("stair.tomb.ron"),
        include_str!("../../../../tombs/scribes-stair.tomb.ron"),
    )
    .unwrap();
    let (status, printed) = falcon(
        folder,
        &["autoplay", ".", "--view", "side", "--record", "runs"],
    );
    assert!(
        status == 0 && printed.contains("ticks") && printed.contains("0 deaths"),
        "{printed}"
    );

    let honest = fs::read_to_string(folder.join(RUN)).unwrap();
    for (text, status, words) in [
        (honest.clone(), 0, "true"),
        (
            format!("\u{feff}{}", honest.replace('\n', "\r\n")),
            0,
            "true",
        ),
        (honest.replace("ticks:", "ticks:1"), 1, "it claims 1"),
        (honest.replace("deaths:0", "deaths:2"), 1, "claims 2 deaths"),
        (
            honest.replace("view:Side,", "view:Side,day:Some(20820),"),
            1,
            "not the daily tomb",
        ),
        (
            honest.replace("rules:", "rules:9"),
            1,
            "played under version 9",
        ),
        (
            honest.replace("inputs:[", "inputs:[(4000000000,0,0,0),"),
            2,
            "limit of six hours",
        ),
        (
            honest.replace("role: Burial", "role: Buried"),
            2,
            "in its tomb",
        ),
        (honest[..honest.len() - 9].to_owned(), 2, ".run.ron:"),
    ] {
        fs::write(folder.join(RUN), text).unwrap();
        let (found, printed) = falcon(folder, &["verify", RUN]);
        assert!(
            found == status && printed.contains(words),
            "{found}: {printed}"
        );
    }
}

#[test]
fn a_tomb_that_cannot_be_played_is_a_finding() {
    let folder = tempfile::tempdir().unwrap();
    let sealed = include_str!("../../../../tombs/scribes-stair.tomb.ron")
        .replace("kind: Torch", "kind: Jar");
    fs::write(folder.path().join("sealed.tomb.ron"), sealed).unwrap();
    let (status, printed) = falcon(
        folder.path(),
        &["autoplay", "sealed.tomb.ron", "--view", "3d"],
    );
    assert!(
        status == 1 && printed.contains("the solver has no way"),
        "{printed}"
    );
}
