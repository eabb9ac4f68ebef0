//! The outliner, palette, history and problems.

use egui::{Key, Modifiers, PointerButton};
use panels::{history, outliner::Outliner, palette::Palette, problems};

use crate::bench::{Bench, id};

const ITEMS: &str = r#"
    (id: "start", kind: Start()),
    (id: "w1", name: "Wall 2", group: "Court", kind: Wall()),
    (id: "w2", name: "Wall 10", group: "Court", kind: Wall(stone: Dark)),
    (id: "door", group: "Court", kind: Door(), links: [(from: "gone", output: "on", input: "open")]),"#;

#[test]
fn the_outliner_selects_one_a_range_or_a_group() {
    let mut bench = Bench::new(ITEMS, Outliner::show);
    bench.click("outliner:w1");
    assert_eq!(bench.selected(), ["w1"]);
    bench.click_with(
        bench.at("outliner:start"),
        PointerButton::Primary,
        Modifiers::SHIFT,
    );
    assert_eq!(bench.selected(), ["start", "w1", "w2"]);
    bench.click("group:Court");
    assert_eq!(bench.selected(), ["door", "w1", "w2"]);
}

#[test]
fn the_outliner_searches_by_value() {
    let mut bench = Bench::new(ITEMS, Outliner::show);
    bench.click("search:Search the level");
    bench.type_text("wall stone:dark");
    assert!(bench.shows("outliner:w2") && !bench.shows("outliner:w1"));
}

#[test]
fn the_outliner_hides_locks_renames_and_regroups() {
    let mut bench = Bench::new(ITEMS, Outliner::show);
    bench.point(bench.at("group:Court"));
    bench.click("button:Hide");
    assert!(bench.item("w1").hidden && bench.item("door").hidden && !bench.item("start").hidden);

    bench.point(bench.at("outliner:start"));
    bench.click("button:Lock");
    assert!(bench.item("start").locked);

    let door = bench.item("door").clone();
    bench.harness.state_mut().panel.rename(&door);
    bench.settle();
    bench.type_text("West gate");
    bench.press(Key::Enter);
    assert_eq!(bench.item("door").name, "West gate");

    bench.drag(bench.at("outliner:start"), bench.at("group:Court"));
    assert_eq!(bench.item("start").group, "Court");
    assert_eq!(bench.steps(), 4);
}

#[test]
fn the_outliner_scrolls_to_what_is_chosen_elsewhere() {
    let palms: String = (100..400)
        .map(|number| format!(r#"(id: "p{number}", kind: Palm()),"#))
        .collect();
    let mut bench = Bench::new(&palms, Outliner::show);
    assert!(!bench.shows("outliner:p333"));
    bench.select(&["p333"]);
    assert!(bench.shows("outliner:p333"));

    let far = bench.item("p101").clone();
    bench.harness.state_mut().panel.rename(&far);
    bench.settle();
    bench.type_text("Oasis");
    assert_eq!(bench.item("p101").name, "Oasis");
}

#[test]
fn the_palette_picks_the_best_match_on_enter() {
    let mut bench = Bench::new("", |palette: &mut Palette, ui, _, _| palette.show(ui));
    bench.click("search:Search things");
    bench.type_text("plate");
    assert!(!bench.shows("palette:Palm"));
    bench.press(Key::Enter);
    assert_eq!(
        bench
            .harness
            .state()
            .panel
            .chosen
            .as_ref()
            .unwrap()
            .about()
            .key,
        "Plate"
    );
}

#[test]
fn the_palette_finds_every_kind_and_each_formation_and_tool_by_name() {
    use common::level::kind::*;
    let mushroom = Rock {
        formation: Formation::Mushroom,
        ..Rock::default()
    };
    let shovel = Tool {
        implement: Implement::Shovel,
    };
    let kinds = Kind::offered()
        .into_iter()
        .map(|kind| (kind.about().label, kind));
    let mut bench = Bench::new("", |palette: &mut Palette, ui, _, _| palette.show(ui));
    for (name, kind) in kinds.chain([("mushroom", mushroom.into()), ("shovel", shovel.into())]) {
        bench.click("search:Search things");
        bench.type_text(name);
        bench.press(Key::Enter);
        assert_eq!(bench.harness.state().panel.chosen, Some(kind), "{name}");
    }
}

#[test]
fn a_click_in_the_history_goes_to_that_step() {
    let mut bench = Bench::new(ITEMS, |(), ui, desk, requests| {
        history::show(ui, desk, requests)
    });
    for name in ["w1", "w2"] {
        bench.request(|level, requests| requests.apply(level.delete(&[id(name)].into())));
    }
    for (row, items) in [("history:0", 4), ("history:2", 2), ("history:1", 3)] {
        bench.click(row);
        assert_eq!(bench.desk().document().items().len(), items);
    }
}

#[test]
fn a_problem_goes_to_its_place_and_offers_its_fix() {
    let mut bench = Bench::new(ITEMS, |(), ui, desk, requests| {
        problems::show(ui, desk, requests)
    });
    bench.click("problem:0");
    assert!(bench.selected() == ["door"] && bench.desk().wants_framing);
    bench.click("button:Remove broken links");
    assert!(bench.desk().problems()[0].message.contains("Nothing works"));
}
