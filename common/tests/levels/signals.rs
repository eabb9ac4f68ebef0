use common::signal::Circuit;

use crate::{id, level_of};

/// Runs an item with levers linked to its inputs. Each lever's row says, tick by tick, whether
/// it is on (`#`); the result says the same of `output` after each tick.
fn trace(kind: &str, output: &str, rows: &[(&str, &str)]) -> String {
    let (mut items, mut links) = (String::new(), String::new());
    for (lever, (input, _)) in rows.iter().enumerate() {
        items += &format!(r#"(id: "{lever}", kind: Lever()),"#);
        links += &format!(r#"(from: "{lever}", output: "on", input: "{input}"),"#);
    }
    let mut circuit = Circuit::new(&level_of(&format!(
        r#"{items} (id: "it", kind: {kind}, links: [{links}]),"#
    )));
    let tick = |tick: usize| {
        for (lever, (_, row)) in rows.iter().enumerate() {
            circuit.set(id(&lever.to_string()), "on", row.as_bytes()[tick] == b'#');
        }
        circuit.step();
        let on = if output == "worked" {
            circuit.is_worked(id("it"))
        } else {
            circuit.is_on(id("it"), output)
        };
        if on { '#' } else { '.' }
    };
    (0..rows[0].1.len()).map(tick).collect()
}

#[test]
fn gates() {
    let rows = [("in", ".#.#"), ("in", "..##")];
    assert_eq!(trace("And()", "on", &rows), "...#");
    assert_eq!(trace("Or()", "on", &rows), ".###");
    assert_eq!(trace("Not()", "on", &rows), "#...");
}

#[test]
fn a_door_needs_any_or_every_link_and_can_be_inverted() {
    let rows = [("open", ".#.#"), ("open", "..##")];
    assert_eq!(trace("Door()", "worked", &rows), ".###");
    assert_eq!(trace("Door(needs: Every)", "worked", &rows), "...#");
    assert_eq!(
        trace("Door(needs: Every, inverted: true)", "worked", &rows),
        "###."
    );
}

#[test]
fn a_delay_repeats_even_changes_shorter_than_itself() {
    assert_eq!(
        trace("Delay(seconds: 0.05)", "on", &[("in", "#.##......#...")]),
        "..#.##......#."
    );
}

#[test]
fn a_timer_runs_out_restarts_and_resets() {
    let rows = [
        ("start", "#....#.#.....##.."),
        ("reset", "..............#.."),
    ];
    assert_eq!(
        trace("Timer(seconds: 0.05)", "on", &rows),
        "###..#####...#..."
    );
    assert_eq!(
        trace("Timer(seconds: 0.05)", "ended", &rows),
        "...#......#......"
    );
}

#[test]
fn latch_and_toggle() {
    assert_eq!(
        trace(
            "Latch()",
            "on",
            &[("set", ".#...#.#"), ("reset", "...#.#..")]
        ),
        ".##....#"
    );
    assert_eq!(trace("Toggle()", "on", &[("flip", ".###.#.#")]), ".####..#");
    assert_eq!(
        trace("Toggle(starts_on: true)", "on", &[("flip", "..#.")]),
        "##.."
    );
}

#[test]
fn a_counter_counts_each_link() {
    let rows = [
        ("add", "####...#."),
        ("add", "..#......"),
        ("subtract", ".....#..."),
        ("reset", "........#"),
    ];
    assert_eq!(trace("Counter(target: 2)", "on", &rows), "..###..#.");
}

#[test]
fn a_sequence_starts_over_at_a_wrong_step() {
    let rows = [
        ("step1", "#..#...#"),
        ("step2", "..#.#..."),
        ("step3", ".#...#.."),
    ];
    assert_eq!(trace("Sequence()", "on", &rows), ".....###");
    assert_eq!(trace("Sequence()", "wrong", &rows), ".##.....");
}

#[test]
fn a_not_linked_to_itself_changes_every_tick() {
    let mut circuit = Circuit::new(&level_of(
        r#"(id: "n", kind: Not(), links: [(from: "n", output: "on", input: "in")]),"#,
    ));
    for tick in 0..6 {
        assert_eq!(circuit.is_on(id("n"), "on"), tick % 2 == 1);
        circuit.step();
    }
}

#[test]
fn a_signal_crosses_one_gate_a_tick_whatever_the_order_of_items() {
    for [first, second] in [["a", "b"], ["b", "a"]] {
        let mut circuit = Circuit::new(&level_of(&format!(
            r#"(id: "lever", kind: Lever()),
               (id: "{first}", kind: Or(), links: [(from: "lever", output: "pulled", input: "in")]),
               (id: "{second}", kind: Or(), links: [(from: "{first}", output: "on", input: "in")]),"#
        )));
        circuit.flip(id("lever"));
        for expected in [[true, false], [false, true], [false, false]] {
            circuit.step();
            assert_eq!(
                [first, second].map(|gate| circuit.is_on(id(gate), "on")),
                expected
            );
        }
    }
}

#[test]
fn what_is_on_from_the_start_has_not_come_on() {
    let mut circuit = Circuit::new(&level_of(
        r#"(id: "not", kind: Not()),
           (id: "latch", kind: Latch(), links: [(from: "not", output: "on", input: "set")]),
           (id: "door", kind: Door(), links: [(from: "not", output: "on", input: "open")]),"#,
    ));
    assert!(circuit.is_worked(id("door")));
    circuit.step();
    assert!(!circuit.is_on(id("latch"), "on"));
}
