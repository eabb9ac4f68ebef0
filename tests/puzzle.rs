//! The product's main job: build a puzzle in the studio, and play it.

use common::{
    document::Document,
    id::Id,
    level::{Level, Link},
};
use serde_json::Value;

use crate::window::{Desktop, Window, read};

/// A new level's start is at z = 6, facing north. These stand on his way, by east and south.
const LEVER: [&str; 2] = ["0.7", "6"];
const PLATE: [&str; 2] = ["0", "0"];
const DOOR: [&str; 2] = ["0", "-1"];

fn place(studio: &mut Window, kind: &str, across: f64, [x, z]: [&str; 2]) -> Id {
    studio.click(&format!("palette:{kind}"));
    let sand = studio.within("viewport", [across, 0.6]);
    studio.click_at(sand);
    studio.set("x", x);
    studio.set("z", z);
    studio.selection()[0]
}

fn south(report: &Value) -> f64 {
    report["boy"][2].as_f64().unwrap()
}

fn is_on(report: &Value, id: Id, output: &str) -> bool {
    report["on"]
        .as_array()
        .is_some_and(|on| on.contains(&format!("{id}.{output}").into()))
}

fn wait_ticks(game: &mut Window, ticks: u64) -> Value {
    let from = game.report()["tick"].as_u64().unwrap();
    game.wait("time to pass", |report| {
        report["tick"].as_u64().unwrap() >= from + ticks
    })
}

#[test]
fn a_door_wired_through_an_and_stops_the_boy_until_plate_and_lever_are_both_on() {
    let desktop = Desktop::new();
    let mut studio = desktop.studio(None);
    studio.press("ctrl+n");
    let plate = place(&mut studio, "Plate", 0.2, PLATE);
    let lever = place(&mut studio, "Lever", 0.8, LEVER);
    let door = place(&mut studio, "Door", 0.2, DOOR);

    let (pin, door_pin) = (
        studio.at(&format!("pin:{plate}:out:on")),
        studio.at(&format!("pin:{door}:in:open")),
    );
    studio.drag(pin, [pin[0] + 50.0, door_pin[1] + 10.0]);
    studio.click("logic:And");
    let and = studio.selection()[0];
    studio.drag_between(&format!("pin:{lever}:out:on"), &format!("pin:{and}:in:in"));
    studio.drag_between(&format!("pin:{and}:out:on"), &format!("pin:{door}:in:open"));
    studio.press("ctrl+s");
    studio.rect("picker:name");
    studio.enter("gate");
    studio.wait("the save", |report| report["saved"] == true);

    let file = desktop.home.path().join("library/gate.level.ron");
    let level: Level = read(&file);
    assert_eq!(
        level.item(door).unwrap().links,
        [Link::new(and, "on", "open")]
    );
    assert_eq!(level.item(and).unwrap().links.len(), 2);
    assert!(level.problems().is_empty());

    // The same document plays in the viewport, and stopping leaves it as it was.
    let last_step = studio.report()["undo"].clone();
    studio.press("F5");
    studio.wait("the lever in reach", |report| {
        report["reach"] == lever.as_str()
    });
    studio.press("e");
    studio.wait("the lever", |report| is_on(report, lever, "on"));
    studio.press("Escape");
    let stopped = studio.wait("play to stop", |report| report["tick"].is_null());
    assert!(stopped["saved"] == true && stopped["undo"] == last_step);
    drop(studio);

    // With only the plate on, he runs against the door and gets no further.
    let mut game = desktop.game(&file);
    game.xdotool(&["keydown", "w"]);
    game.wait("the plate", |report| is_on(report, plate, "on"));
    let stopped = wait_ticks(&mut game, 240);
    assert!(
        south(&stopped) > -1.0 && is_on(&stopped, plate, "on") && !is_on(&stopped, and, "on"),
        "{stopped}"
    );
    game.xdotool(&["keyup", "w", "key", "r"]);

    // With only the lever on, the door stays shut.
    game.wait("the lever in reach", |report| {
        report["reach"] == lever.as_str()
    });
    wait_ticks(&mut game, 30);
    game.xdotool(&["key", "e"]);
    game.wait("the lever", |report| is_on(report, lever, "on"));
    assert!(!is_on(&wait_ticks(&mut game, 120), door, "opened"));

    game.xdotool(&["keydown", "w"]);
    game.wait("both", |report| {
        is_on(report, and, "on") || south(report) < -1.0
    });
    game.wait("him to pass the door", |report| south(report) < -3.0);
}
