use common::{
    document::Document,
    tomb::{Cell, Object, Passage, Site, Tomb, report::Report, solver::Budget},
};
use egui::{Key, Modifiers, PointerButton, Pos2, Ui, vec2};
use panels::{Desk, Requests, tomb::TombPanels};

use crate::bench::{Bench, Show, id};

type TombBench = Bench<TombPanels, Tomb>;

const TOMB: &str = r#"Tomb(version: 1, shape: Branching,
    rooms: [
        (id: "in", inside: (role: Entrance)), (id: "one", at: (1, 0)), (id: "two", at: (2, 0)),
        (id: "end", at: (3, 0), inside: (role: Burial)), (id: "side", at: (1, 1)),
    ],
    ways: [
        (id: "entry", kind: Stairs, from: "in", to: "one"), (id: "main", kind: Doorway, from: "one", to: "two"),
        (id: "door", kind: Doorway, from: "two", to: "end", opened_by: ["fire"]),
        (id: "turn", kind: Doorway, from: "one", to: "side"),
    ],
    things: [(id: "torch", kind: Torch, room: "side")],
    switches: [(id: "fire", kind: Brazier, room: "two")])"#;

fn bench(show: Show<TombPanels, Tomb>) -> TombBench {
    Bench::on(Tomb::read(TOMB.as_bytes()).unwrap(), show)
}

fn plan(panels: &mut TombPanels, ui: &mut Ui, desk: &Desk<Tomb>, requests: &mut Requests<Tomb>) {
    panels.update(ui.ctx(), desk);
    panels.floor_plan_ui(ui, desk, requests);
}

fn report(panels: &mut TombPanels, ui: &mut Ui, desk: &Desk<Tomb>, requests: &mut Requests<Tomb>) {
    panels.update(ui.ctx(), desk);
    panels.report_ui(ui, desk, requests);
}

fn tomb(bench: &TombBench) -> &Tomb {
    bench.desk().document()
}

/// The middle of a square, found from where two rooms are drawn.
fn square(bench: &TombBench, x: f32, y: f32) -> Pos2 {
    let (origin, east, south) = (
        bench.at("part:in"),
        bench.at("part:one"),
        bench.at("part:side"),
    );
    origin + (east - origin) * x + (south - east) * y
}

#[test]
fn rooms_are_added_and_joined_by_the_buttons_beside_them() {
    let mut bench = bench(plan);
    bench.click("part:side");
    assert!(!bench.shows("button:Add a room to the north"));
    bench.click("button:Add a room to the east");
    bench.click("button:Join to the north");
    let second = tomb(&bench).ways.values().find(|way| way.second).unwrap();
    assert_eq!(
        (second.to, bench.selected()),
        (id("two"), vec![second.from.as_str()])
    );
    assert_eq!(bench.steps(), 2);
}

#[test]
fn a_drag_moves_a_room_or_its_branch_in_one_step() {
    let mut bench = bench(plan);
    bench.drag(bench.at("part:side"), square(&bench, 2.0, 0.0));
    assert_eq!(
        bench.desk().notice.as_ref().unwrap().text,
        "4 Corridor is in the way."
    );

    bench.click("button:Drag whole branches (or hold Shift)");
    bench.drag(
        bench.at("part:two") - vec2(30.0, 0.0),
        square(&bench, 2.0, 1.0),
    );
    assert_eq!(
        tomb(&bench).rooms[&id("end")].site,
        Site::At(Cell::new(3, 1))
    );
    assert_eq!(
        (tomb(&bench).ways[&id("main")].from, bench.steps()),
        (id("side"), 1)
    );
}

#[test]
fn a_key_is_dragged_into_a_room_or_onto_a_way() {
    let mut bench = bench(plan);
    bench.drag(bench.at("part:torch"), bench.at("part:one"));
    bench.drag(bench.at("part:fire"), bench.at("part:turn"));
    assert_eq!(tomb(&bench).things[&id("torch")].room, id("one"));
    assert!(
        tomb(&bench).ways[&id("turn")]
            .opened_by
            .contains(&id("fire"))
    );

    let end = bench.at("part:end");
    bench.carry(bench.at("part:torch"), end);
    bench.press(Key::Escape);
    bench.button(end, PointerButton::Primary, false, Modifiers::NONE);
    assert_eq!(bench.steps(), 2);
}

#[test]
fn the_report_offers_a_repair_that_is_one_step() {
    let mut bench = bench(report);
    bench.wait_for("verdict:Sound");
    let kind = common::settings::Typed::to_value(&Passage::Water);
    bench.request(|tomb, requests| requests.attempt(tomb.set(&[id("turn")].into(), "kind", &kind)));
    let repair = "repair:Move the torch in 3 Corridor to 2 Corridor";
    bench.wait_for(repair);
    bench.click("note:He needs both hands to swim.");
    assert_eq!(bench.selected(), ["turn"]);
    bench.click(repair);
    bench.wait_for("verdict:Sound");
    assert_eq!(bench.steps(), 2);
}

#[test]
fn after_rapid_edits_the_report_is_never_of_an_older_tomb() {
    let mut bench = bench(report);
    for room in ["end", "one", "end", "two", "end", "side", "end"] {
        let edit = tomb(&bench)
            .move_into(&[id("torch")].into(), id(room))
            .unwrap();
        bench
            .harness
            .state_mut()
            .desk
            .with_history(|history| history.apply(edit));
        bench.harness.step();
        let fresh = Report::of(tomb(&bench), Budget::STANDARD);
        assert!(
            bench
                .harness
                .state()
                .panel
                .report()
                .is_none_or(|shown| *shown == fresh)
        );
    }
    bench.wait_for("verdict:Unfinishable");
}

#[test]
fn the_scrubber_walks_the_boy_across_the_plan() {
    let mut bench = bench(|panels, ui, desk, requests| {
        ui.allocate_ui(vec2(880.0, 400.0), |ui| plan(panels, ui, desk, requests));
        panels.report_ui(ui, desk, requests);
    });
    bench.wait_for("step:2");
    assert!(!bench.shows("boy"));
    bench.click("step:2");
    assert!(bench.rect("part:side").contains(bench.at("boy")));
    bench.click("button:Step back");
    assert!(bench.rect("part:one").contains(bench.at("boy")));
    bench.click("button:Walk it");
    bench.harness.run_steps(120);
    assert!(bench.rect("part:in").contains(bench.at("boy")) && bench.shows("button:Walk it"));
    assert_eq!(bench.steps(), 0);
}

#[test]
fn the_graph_ties_and_unties_switches() {
    let mut bench = bench(|panels, ui, desk, requests| panels.graph_ui(ui, desk, requests));
    assert_eq!(bench.steps(), 0);
    bench.drag(bench.at("pin:fire:out:done"), bench.at("node:turn"));
    bench.click_with(
        bench.at("pin:door:in:open"),
        PointerButton::Secondary,
        Modifiers::NONE,
    );
    let opened: Vec<_> = tomb(&bench)
        .ways_opened_by(id("fire"))
        .map(|way| way.id)
        .collect();
    assert_eq!((opened, bench.steps()), (vec![id("turn")], 2));
}

#[test]
fn properties_change_many_ways_at_once() {
    let mut bench = bench(|panels, ui, desk, requests| panels.properties_ui(ui, desk, requests));
    bench.select(&["main", "turn"]);
    bench.click("field:kind");
    bench.click("choice:Crawl");
    assert_eq!(
        tomb(&bench)
            .ways
            .values()
            .filter(|way| way.kind == Passage::Crawl)
            .count(),
        2
    );
    assert_eq!(bench.steps(), 1);
}

#[test]
fn the_palette_locks_the_way_into_the_selected_room() {
    let mut bench = bench(|panels, ui, desk, requests| panels.palette.show(ui, desk, requests));
    bench.click("palette:Locks:Hook pit");
    assert!(bench.desk().notice.as_ref().unwrap().is_refusal);
    bench.select(&["two"]);
    bench.click("palette:Locks:Hook pit");
    assert_eq!(
        (
            tomb(&bench).ways[&id("main")].kind,
            tomb(&bench).things.len()
        ),
        (Passage::Pit, 2)
    );
}

#[test]
fn the_outliner_finds_parts_and_moves_them_between_rooms() {
    let mut bench = bench(|panels, ui, desk, requests| panels.outliner.show(ui, desk, requests));
    bench.drag(bench.at("outliner:torch"), bench.at("outliner:two"));
    assert_eq!(tomb(&bench).things[&id("torch")].room, id("two"));
    bench.click("search:Search the tomb");
    bench.type_text("doorway");
    bench.press(Key::Enter);
    assert_eq!(bench.selected(), ["door", "main", "turn"]);
}

#[test]
fn a_tomb_with_every_room_deleted_can_be_started_again() {
    let mut bench = bench(plan);
    assert!(!bench.shows("button:Add the first rooms"));
    bench.request(|tomb, requests| requests.attempt(tomb.delete(&tomb.ids().collect())));
    bench.click("button:Add the first rooms");
    assert!(Report::of(tomb(&bench), Budget::STANDARD).is_flawless());
}

#[test]
fn the_plan_keeps_still_as_the_verdict_changes() {
    for width in (400..880).step_by(60) {
        let mut bench = bench(|panels, ui, desk, requests| {
            ui.allocate_ui(vec2(ui.available_width(), 400.0), |ui| {
                plan(panels, ui, desk, requests)
            });
            panels.report_ui(ui, desk, requests);
        });
        bench.harness.set_size(vec2(width as f32, 600.0));
        bench.settle();
        let before = bench.rect("part:in");
        bench.request(|tomb, requests| {
            requests.attempt(tomb.move_into(&[id("torch")].into(), id("end")))
        });
        bench.wait_for("verdict:Unfinishable");
        assert_eq!(bench.rect("part:in"), before);
    }
}

#[test]
fn many_needless_things_are_folded_away() {
    let mut bench = bench(report);
    for _ in 0..3 {
        bench.request(|tomb, requests| requests.attempt(tomb.add_thing(Object::Jar, id("one"))));
    }
    let note = "note:The jar in 2 Corridor can be done without.";
    bench.wait_for("fold:Never needed");
    assert!(!bench.shows(note));
    bench.click("fold:Never needed");
    bench.wait_for(note);
}
