//! What he leaves in the sand.

use common::{document::Document, level::Level};
use glam::Vec2;
use sim::{Input, World};
use view::{MarkForm, Performance};

/// He has run north for two seconds.
fn after_a_run(weather: &str, items: &str) -> Performance {
    let text = format!(
        r#"Level(version: 1, ground: (dunes: Crescents, dune_height: 0), weather: ({weather}),
            items: [(id: "start", kind: Start(), turn: 180), {items}])"#
    );
    let mut performance = Performance::new(World::new(&Level::read(text.as_bytes()).unwrap()));
    (0..120).for_each(|_| performance.step(Input::towards(Vec2::NEG_Y)));
    performance
}

#[test]
fn his_feet_print_sand_by_turns_and_nothing_hard() {
    let run = after_a_run("", "");
    let prints: Vec<_> = run.marks().collect();
    assert!(prints.len() > 5);
    for pair in prints.windows(2) {
        assert!(pair[1].form == MarkForm::Print && pair[1].way.y < -0.9);
        assert!(pair[0].at.x * pair[1].at.x < 0.0 && pair[1].at.y < pair[0].at.y);
    }
    for floor in [
        "Paint(cover: Dirt, width: 40)",
        "Block(width: 40, height: 0.2, depth: 40)",
    ] {
        let run = after_a_run("", &format!(r#"(id: "floor", kind: {floor})"#));
        assert_eq!(run.marks().count(), 0, "{floor}");
    }
}

#[test]
fn sand_runs_down_a_slip_face_from_his_feet_and_snow_does_not() {
    let dune = r#"(id: "dune", kind: Dune(width: 120, height: 12), at: (0, 0, -30))"#;
    let tongues = |run: &Performance| -> Vec<_> {
        let tongues = run.marks().filter(|mark| mark.form == MarkForm::Tongue);
        tongues.map(|tongue| tongue.way).collect()
    };
    let running = tongues(&after_a_run("", dune));
    assert!(running.len() > 3 && running.iter().all(|way| way.y > 0.95));
    let snow = after_a_run(
        "",
        &format!(r#"{dune}, (id: "snow", kind: Paint(cover: Snow, width: 80))"#),
    );
    assert!(tongues(&snow).is_empty() && snow.marks().count() > 5);
}

#[test]
fn a_storm_fills_his_prints_in() {
    for (weather, are_left) in [("", true), ("air: Storm", false)] {
        let mut run = after_a_run(weather, "");
        (0..600).for_each(|_| run.step(Input::default()));
        assert_eq!(run.marks().count() > 0, are_left);
    }
}
