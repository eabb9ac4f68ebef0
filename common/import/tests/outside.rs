use common::{
    document::Document,
    level::{Item, Kind, Level},
    settings::Settings,
    tomb::{Passage, Tomb, Trigger, report::Report, solver::Budget},
};
use import::{Imported, Work};
use serde_json::{Value, json};

fn read(json: &Value) -> Imported {
    import::read("Test", json.to_string().as_bytes()).unwrap()
}

/// It must also come back from its own file unchanged.
fn level(json: &Value) -> (Level, Imported) {
    let mut imported = read(json);
    let Some(Work::Level(level)) = imported.works.pop() else {
        panic!("no level")
    };
    assert_eq!(Level::read(level.write().as_bytes()).unwrap(), *level);
    (*level, imported)
}

fn named<'a>(level: &'a Level, name: &str) -> &'a Item {
    level.items().find(|item| item.name == name).unwrap()
}

fn tombs(json: &Value) -> Vec<Tomb> {
    let imported = read(json);
    assert_eq!(imported.findings(), [""; 0]);
    let tomb = |work| match work {
        Work::Tomb(tomb) => Tomb::read(tomb.write().as_bytes()).unwrap(),
        Work::Level(_) => panic!("no tomb"),
    };
    imported.works.into_iter().map(tomb).collect()
}

fn errors(tomb: &Tomb) -> Vec<String> {
    let problems = Report::of(tomb, Budget::STANDARD).problems().into_iter();
    let errors = problems.filter(|problem| problem.severity == common::problem::Severity::Error);
    errors.map(|problem| problem.message).collect()
}

#[test]
fn places_settings_and_links_are_kept() {
    let (level, imported) = level(&json!({
        "terrain": {"size": 200, "wind": [-1, 0]},
        "items": [
            {"id": 1, "kind": "pad", "at": [0, 0], "y": 2, "half_x": 30, "half_z": 30.0},
            {"id": 2.0, "kind": "plate", "at": [1, 2], "name": "plate", "only_him": true},
            {"id": 7, "kind": "door", "at": [3, -4], "yaw": 90, "lift": 2.5, "tall": 5, "needs_all": true, "links": [2.0], "name": "door"},
            {"id": 8, "kind": "prop", "what": "crate", "at": [5, 5], "y": 3, "scale": 2, "name": "crate"},
            {"id": 9, "kind": "person", "what": "ba", "at": [10, 0], "yaw": 90, "points": [[14, 0]], "name": "ba"},
        ],
    }));
    assert_eq!((imported.items, imported.findings()), (5, vec![]));
    assert_eq!(
        (level.header().ground.size, level.header().weather.wind),
        (200.0, -90.0)
    );
    let door = named(&level, "door");
    assert_eq!(
        (door.at.to_array(), door.turn, door.kind.number("height")),
        ([3.0, 0.0, -4.0], 90.0, Some(5.0))
    );
    assert_eq!(door.kind.get("needs").unwrap().to_string(), "Every");
    assert_eq!(door.links[0].from, named(&level, "plate").id);
    let boxed = named(&level, "crate");
    assert_eq!((boxed.at.y, boxed.kind.number("size")), (1.0, Some(1.8)));
    assert_eq!(
        named(&level, "ba").kind.get("route").unwrap().to_string(),
        "[(0, 0, 4)]"
    );
}

#[test]
fn what_has_no_counterpart_is_kept_and_listed() {
    let strange = json!({"id": 1, "kind": "balloon", "what": "red", "at": [1, 2], "name": "balloon", "cord": "a\n\"b\""});
    let (level, imported) = level(&json!({"items": [
        strange,
        {"id": 2, "kind": "door", "at": [0, 0], "wide": 99, "creak\n": "loud\n*/", "links": [1, 404], "name": "door"},
    ]}));
    let Kind::Foreign(kept) = &named(&level, "balloon").kind else {
        panic!("no marker")
    };
    assert_eq!(
        serde_json::from_str::<Value>(&kept.source).unwrap(),
        strange
    );
    assert_eq!(Vec::from_iter(&imported.unknown), ["balloon:red"]);
    let door = named(&level, "door");
    assert_eq!(
        (
            door.links.len(),
            door.kind.number("width"),
            imported.losses.len()
        ),
        (1, Some(12.0), 3)
    );
    assert!(
        ["99", "loud", "404"]
            .iter()
            .all(|lost| door.comments.concat().contains(lost))
    );
}

#[test]
fn a_bad_file_is_refused_by_place_and_cause() {
    let item = r#"{"id": 1, "kind": "start", "at": [0, 0]}"#;
    for (text, line, words) in [
        ("{\n\"items\": [\n{\"id\": 1,", 3, "EOF"),
        (
            "{\"items\": [\n{\"id\": 4, \"kind\": \"door\"}]}",
            2,
            "item 4: missing field `at`",
        ),
        (
            &format!("{{\"items\": [{item},\n{item}]}}"),
            2,
            "two items have the id 1",
        ),
        ("{\"rooms\": [{\"jar\": 1e9}]}", 1, "limit of 16 things"),
        ("{\"name\": \"x\"}", 1, "not a file of Outside's"),
    ] {
        let error = import::read("", text.as_bytes()).unwrap_err();
        assert!(error.line == line && error.cause.contains(words), "{error}");
    }
}

#[test]
fn tombs_of_both_shapes_come_out_sound_from_a_collection() {
    let axis = json!({"rooms": [
        {"role": "entrance"},
        {"role": "well", "lock": "work", "mummy": -1},
        {"role": "hall", "torch": 1, "lock": "brazier", "mummy": 2.0},
        {"lock": "lever_above", "stone_in": 2, "way": "stairs"},
        {"way": "crawl"},
        {"way": "sand"},
        {"role": "burial", "way": "open", "lock": "none"},
    ]});
    let plan = json!({"shape": "branching", "joins": [{"a": 2, "b": 4, "lock": "within"}], "rooms": [
        {"role": "entrance", "cell": [0, 0], "from": -1},
        {"role": "hall", "cell": [1, 0], "from": 0},
        {"cell": [1, -1], "from": 1, "jar": 1},
        {"cell": [2, 0], "from": 1, "lock": "offering", "lock_in": 2},
        {"cell": [2, -1], "from": 3},
        {"role": "burial", "cell": [3, 0], "from": 3, "lock": "name", "stone_in": 4},
    ]});
    let [axis, plan] = &tombs(&json!({"current": "", "tombs": {"Long": axis, "Wide": plan}}))[..]
    else {
        panic!("two tombs")
    };
    assert_eq!([&axis.header.title, &plan.header.title], ["Long", "Wide"]);
    assert_eq!([errors(axis), errors(plan)].concat(), [""; 0]);
    assert_eq!(
        (axis.rooms.len(), axis.things.len(), axis.switches.len()),
        (8, 1, 4)
    );
    assert!(axis.rooms.values().all(|room| !room.inside.dark));
    assert_eq!(
        axis.ways
            .values()
            .filter(|way| way.kind == Passage::Sand)
            .count(),
        1
    );
    let table = plan
        .switches
        .values()
        .find(|switch| switch.kind == Trigger::Offering)
        .unwrap();
    assert_eq!(plan.things_in(table.room).count(), 1);
    assert_eq!(
        plan.ways
            .values()
            .filter(|way| way.second && way.is_locked())
            .count(),
        1
    );
}
