use common::{document::Document, level::Link};
use egui::{Event, Modifiers, PointerButton, Rect, Vec2, vec2};
use egui_kittest::kittest::Queryable;
use panels::graph::{Graph, layout};

use crate::bench::{Bench, id};

const LOOSE: &str =
    r#"(id: "lever", kind: Lever()), (id: "door", kind: Door()), (id: "sign", kind: Sign()),"#;
const WIRED: &str = r#"
    (id: "lever", kind: Lever()), (id: "plate", kind: Plate()),
    (id: "and", kind: And(), links: [(from: "lever", output: "on", input: "in"), (from: "plate", output: "on", input: "in")]),
    (id: "door", kind: Door(), links: [(from: "and", output: "on", input: "open")]),"#;

fn bench(items: &str) -> Bench<Graph> {
    Bench::new(items, |graph: &mut Graph, ui, desk, requests| {
        graph.show(ui, desk, None, requests)
    })
}

#[test]
fn a_wire_is_dragged_from_either_end_or_onto_a_node() {
    for (from, to) in [
        ("pin:lever:out:on", "pin:door:in:open"),
        ("pin:door:in:open", "pin:lever:out:on"),
        ("pin:lever:out:on", "node:door"),
    ] {
        let mut bench = bench(LOOSE);
        bench.drag(bench.at(from), bench.at(to));
        assert_eq!(
            bench.item("door").links,
            [Link::new(id("lever"), "on", "open")]
        );
        assert_eq!(bench.steps(), 1);
    }
}

#[test]
fn a_refused_wire_says_why_before_and_after_it_is_dropped() {
    for (from, to, why) in [
        ("pin:lever:out:pulled", "pin:door:in:open", "pulse"),
        ("pin:lever:out:on", "pin:door:out:opened", "outputs"),
    ] {
        let mut bench = bench(LOOSE);
        let to = bench.at(to);
        bench.carry(bench.at(from), to);
        bench.harness.get_by_label_contains(why);
        bench.button(to, PointerButton::Primary, false, Modifiers::NONE);
        assert!(bench.desk().notice.as_ref().unwrap().text.contains(why));
        assert_eq!(bench.steps(), 0);
    }
}

#[test]
fn a_wire_dropped_on_space_offers_logic_and_links_it_in_one_step() {
    let mut bench = bench(LOOSE);
    let pin = bench.at("pin:lever:out:on");
    bench.drag(pin, pin + vec2(60.0, 140.0));
    bench.click("logic:Timer");
    let timer = bench.item(bench.selected()[0]);
    assert_eq!(timer.links, [Link::new(id("lever"), "on", "start")]);
    assert_eq!(bench.steps(), 1);
}

#[test]
fn a_right_click_on_a_pin_cuts_its_wires() {
    let mut bench = bench(WIRED);
    bench.click_with(
        bench.at("pin:and:in:in"),
        PointerButton::Secondary,
        Modifiers::NONE,
    );
    assert!(bench.item("and").links.is_empty());
}

#[test]
fn deleting_the_node_of_a_wire_in_hand_drops_the_wire() {
    let mut bench = bench(LOOSE);
    let (pin, door) = (bench.at("pin:lever:out:on"), bench.at("pin:door:in:open"));
    bench.carry(pin, pin + vec2(60.0, 140.0));
    bench.request(|level, requests| requests.apply(level.delete(&[id("lever")].into())));
    bench.point(door);
    bench.button(door, PointerButton::Primary, false, Modifiers::NONE);
    assert!(bench.item("door").links.is_empty());
}

#[test]
fn a_chosen_item_gets_a_node_and_a_clicked_node_is_chosen() {
    let mut bench = bench(LOOSE);
    assert!(!bench.shows("node:sign"));
    bench.select(&["sign"]);
    assert!(bench.shows("node:sign"));
    bench.click("node:door");
    assert_eq!(bench.selected(), ["door"]);
}

#[test]
fn dragging_a_node_is_one_step_and_moves_no_other() {
    let mut bench = bench(WIRED);
    let (and, door) = (bench.at("node:and"), bench.at("node:door"));
    bench.drag(and, and + vec2(0.0, 100.0));
    assert_eq!(
        (bench.at("node:and"), bench.at("node:door")),
        (and + vec2(0.0, 100.0), door)
    );
    assert_eq!(bench.steps(), 1);
}

#[test]
fn flipped_triggers_light_the_door_and_looking_changes_nothing() {
    let mut bench = bench(WIRED);
    let before = bench.desk().document().write();
    for (trigger, opens) in [
        ("flip:lever", false),
        ("flip:plate", true),
        ("flip:lever", false),
    ] {
        bench.click(trigger);
        bench.harness.run_steps(20);
        assert_eq!(
            bench
                .harness
                .state()
                .panel
                .trial()
                .unwrap()
                .is_worked(id("door")),
            opens
        );
    }
    bench.harness.event(Event::Zoom(0.5));
    bench.click("button:Fit the graph");
    assert_eq!(bench.desk().document().write(), before);
    assert!(bench.desk().history().is_saved());
}

#[test]
fn layout_runs_left_to_right_and_overlaps_nothing_whatever_the_loops() {
    let count = 60;
    let sizes: Vec<Vec2> = (0..count)
        .map(|node| vec2(168.0, 48.0 + (node % 4) as f32 * 18.0))
        .collect();
    let chain = [(0, 1), (1, 2), (2, 3), (3, 1), (3, 3), (3, 4)];
    let tangle =
        (10..count).flat_map(|node| [(node, 10 + node * 7 % 50), (10 + node * 3 % 50, node)]);
    let corners = layout::arrange(
        &sizes,
        &chain.into_iter().chain(tangle).collect::<Vec<_>>(),
        vec2(900.0, 300.0),
    );
    assert!(corners[..5].is_sorted_by(|a, b| a.x < b.x));
    let rect = |node: usize| Rect::from_min_size(corners[node], sizes[node]);
    assert!((0..count).all(|a| (0..a).all(|b| !rect(a).intersects(rect(b)))));
}

#[test]
fn a_lift_takes_as_long_to_arrive_in_a_trial_as_in_play() {
    let mut bench = bench(
        r#"(id: "lever", kind: Lever()),
        (id: "lift", kind: Lift(travel: 8, speed: 2), links: [(from: "lever", output: "on", input: "move")]),"#,
    );
    bench.click("flip:lever");
    // A step of the harness is a twentieth of a second.
    for (steps, has_arrived) in [(65, false), (25, true)] {
        bench.harness.run_steps(steps);
        assert_eq!(
            bench
                .harness
                .state()
                .panel
                .trial()
                .unwrap()
                .is_on(id("lift"), "arrived"),
            has_arrived
        );
    }
}
