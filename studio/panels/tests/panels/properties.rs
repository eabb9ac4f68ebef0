use common::{document::Document, settings::Settings};
use egui::{Key, vec2};
use egui_kittest::kittest::Queryable;
use panels::properties::Properties;

use crate::bench::Bench;

fn bench(selected: &[&str]) -> Bench<Properties> {
    let items = r#"
        (id: "a", kind: Door(width: 2), links: [(from: "lever", output: "on", input: "open")]),
        (id: "b", kind: Door(width: 4)), (id: "wall", kind: Wall()), (id: "lever", kind: Lever()),"#;
    let mut bench = Bench::new(items, Properties::show);
    bench.select(selected);
    bench
}

fn width(bench: &Bench<Properties>, name: &str) -> f32 {
    bench.item(name).kind.number("width").unwrap()
}

#[test]
fn one_change_goes_to_every_selected_item_as_one_step() {
    let mut bench = bench(&["a", "b", "wall"]);
    assert!(bench.shows("field:stone") && !bench.shows("field:speed"));
    bench.click("field:width");
    bench.type_text("2");
    bench.press(Key::Enter);
    assert_eq!(["a", "b", "wall"].map(|name| width(&bench, name)), [2.0; 3]);
    assert_eq!(bench.steps(), 1);
}

#[test]
fn looking_into_a_mixed_field_changes_nothing() {
    let mut bench = bench(&["a", "b"]);
    let before = bench.desk().document().write();
    bench.click("field:width");
    bench.press(Key::Tab);
    bench.press(Key::Enter);
    assert_eq!(bench.desk().document().write(), before);
}

#[test]
fn what_is_typed_without_enter_lands_on_the_item_it_was_typed_for() {
    let mut bench = bench(&["a"]);
    bench.click("field:width");
    bench.type_text("0,85");
    bench.select(&["b"]);
    assert_eq!([width(&bench, "a"), width(&bench, "b")], [0.85, 4.0]);
    assert_eq!(bench.steps(), 1);
}

#[test]
fn text_that_is_no_allowed_number_is_refused_in_words_and_changes_nothing() {
    for typed in ["5x", "NaN", "1e-7", "99"] {
        let mut bench = bench(&["a"]);
        bench.click("field:width");
        bench.type_text(typed);
        bench.harness.get_by_label_contains("from 0.6 to 12 m");
        bench.press(Key::Enter);
        assert_eq!((width(&bench, "a"), bench.steps()), (2.0, 0));
        assert!(bench.desk().notice.as_ref().unwrap().is_refusal);
    }
}

#[test]
fn escape_takes_back_what_was_typed() {
    let mut bench = bench(&["a"]);
    bench.click("field:name");
    bench.type_text("Gate");
    assert_eq!(bench.item("a").name, "Gate");
    bench.press(Key::Escape);
    assert_eq!((bench.item("a").name.as_str(), bench.steps()), ("", 0));
}

#[test]
fn dragging_a_number_is_one_step() {
    let mut bench = bench(&["a"]);
    let field = bench.at("field:width");
    bench.drag(field, field + vec2(80.0, 0.0));
    assert!(width(&bench, "a") > 3.0);
    assert_eq!(bench.steps(), 1);
}

#[test]
fn a_link_can_be_removed_from_either_end() {
    for end in ["a", "lever"] {
        let mut bench = bench(&[end]);
        bench.click("button:Remove link");
        assert!(bench.item("a").links.is_empty());
    }
}

#[test]
fn with_nothing_selected_it_edits_the_level() {
    let mut bench = bench(&[]);
    bench.harness.set_size([900.0, 1100.0].into());
    bench.settle();
    bench.click("field:seed");
    bench.type_text("42");
    assert_eq!(bench.desk().document().header().ground.seed, 42);
    bench.click("field:cap");
    assert!(!bench.desk().document().header().boy.cap);
}

#[test]
fn signs_are_previewed_while_typing_and_what_cannot_be_written_is_named() {
    let mut bench = Bench::new(
        r#"(id: "a", kind: Inscription(text: "")),"#,
        Properties::show,
    );
    bench.select(&["a"]);
    assert!(!bench.shows("signs"));
    bench.click("field:text");
    bench.type_text("@follow_water");
    bench.type_text(" {Q99}");
    assert!(bench.shows("signs"));
    bench.harness.get_by_label("Follow the water.");
    bench.harness.get_by_label_contains("no sign “Q99”");
}
