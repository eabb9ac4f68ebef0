//! Editing a level.

use common::{
    document::Document,
    level::{Cover, Kind, Link},
    settings::{Settings, Value},
};
use editors::{Layout, LevelEditor, Wish};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, TouchPhase, Vec2, pos2, vec2};
use widgets::thumb::{Button, Device};

use crate::player::{Home, NARROW, PHONE, Player, id};

const SAND: Pos2 = pos2(420.0, 560.0);

fn yard() -> (Home, Player<LevelEditor>) {
    let home = Home::with_yard();
    let player = home.edit_level("yard", PHONE, Layout::Thumbs);
    (home, player)
}

#[test]
fn a_drag_changes_one_line_of_the_studios_file_and_means_the_same_in_one_frame_or_many() {
    let files = [true, false].map(|is_slow| {
        let (home, mut player) = yard();
        let before = home.level("yard").write();
        player.tap("item:door");
        let (from, by) = (player.at("item:door"), vec2(130.0, 40.0));
        match is_slow {
            true => player.flick(from, from + by),
            false => player.drag(&[0.0, 0.3, 0.6, 1.0].map(|share| from + by * share)),
        }
        assert_eq!(player.editor().desk().history().len(), 1);
        let after =
            std::fs::read_to_string(home.library.path::<common::level::Level>("yard")).unwrap();
        let changed = before
            .lines()
            .zip(after.lines())
            .filter(|(was, is)| was != is);
        assert_eq!(
            (changed.count(), before.lines().count()),
            (1, after.lines().count())
        );
        assert!(
            after.contains("It sticks.")
                && after.contains("node: (300, -100)")
                && after.contains("\"Gate\"")
        );
        after
    });
    assert_eq!(files[0], files[1]);
}

#[test]
fn fingers_look_round_and_move_nothing_that_is_not_chosen() {
    let (_home, mut player) = yard();
    let (first, from) = (player.editor().camera(), player.at("item:crate"));
    player.flick(from, from + vec2(150.0, 60.0));
    assert!(player.at("item:crate").distance(from + vec2(150.0, 60.0)) < 12.0);

    let distance = player.editor().camera().distance;
    player.pinch(SAND - vec2(0.0, 100.0), vec2(60.0, 0.0), vec2(120.0, 0.0));
    assert!((player.editor().camera().distance / distance - 0.5).abs() < 0.02);
    player.pinch(
        SAND - vec2(0.0, 100.0),
        vec2(90.0, 0.0),
        Vec2::angled(0.5) * 90.0,
    );
    assert!((player.editor().camera().yaw - first.yaw - 0.5).abs() < 0.02);
    assert!(
        player.editor().desk().history().is_empty()
            && player.editor().desk().selection().is_empty()
    );
}

#[test]
fn a_second_finger_or_a_lost_touch_takes_a_drag_back() {
    for interruption in [(1, TouchPhase::Start, SAND), (0, TouchPhase::Cancel, SAND)] {
        let (home, mut player) = yard();
        player.tap("item:crate");
        let (before, from) = (player.chosen(), player.at("item:crate"));
        player.touches(&[
            (0, TouchPhase::Start, from),
            (0, TouchPhase::Move, from + vec2(90.0, 0.0)),
        ]);
        assert_ne!(player.chosen(), before);
        assert_eq!(
            **home.level("yard").item(before.id).unwrap(),
            before,
            "saved before the gesture ended"
        );
        player.touches(&[interruption]);
        assert_eq!(player.chosen(), before);
    }
}

#[test]
fn touches_alone_add_change_move_copy_remove_undo_and_play() {
    let (home, mut player) = yard();
    player.taps(&["tool:Add", "page:Stone", "palette:Block"]);
    player.tap_at(SAND);
    let block = player.chosen();
    assert!(matches!(block.kind, Kind::Block(_)));

    player.taps(&["tool:Settings", "field:width:more"]);
    let width = |player: &Player<LevelEditor>| player.chosen().kind.number("width").unwrap();
    assert!(width(&player) > block.kind.number("width").unwrap());
    let (slider, steps) = (
        player.rect("field:width"),
        player.editor().desk().history().len(),
    );
    player.drag(&[0.1, 0.3, 0.5, 0.4].map(|share| slider.lerp_inside(vec2(share, 0.5))));
    assert_eq!(player.editor().desk().history().len(), steps + 1);
    player.taps(&[
        "field:width",
        "words:rub",
        "words:rub",
        "words:rub",
        "words:rub",
        "words:3",
        "words:done",
    ]);
    assert_eq!(width(&player), 3.0);
    player.taps(&["field:width", "words:x", "words:done"]);
    assert!(player.sees("refusal") && width(&player) == 3.0);
    player.taps(&["field:name", "words:a", "words:done", "drawer:close"]);
    assert_eq!(player.chosen().name, "a");

    player.taps(&["tool:Move", "tool:Up", "tool:Up", "tool:Left"]);
    assert_eq!(
        (player.chosen().at.y, player.chosen().turn),
        (0.5, block.turn + 15.0)
    );
    player.tap("tool:Drop");
    assert_eq!(player.chosen().at, block.at);
    player.tap_at(pos2(1100.0, 600.0));
    assert!(player.chosen().at.distance(block.at) > 3.0);

    player.taps(&["tool:Done", "tool:Copy"]);
    assert_eq!(player.chosen().name, "a 2");
    player.taps(&["tool:Remove", "tool:Undo", "tool:Undo", "tool:Redo"]);
    assert_eq!(player.level().items().len(), 7);
    player.tap_at(pos2(300.0, 200.0));
    player.taps(&["tool:Settings", "field:haze:more", "tool:Play"]);
    assert_eq!(player.level().header().weather.haze, 0.55);
    assert!(matches!(player.wish(), Some(Wish::PlayLevel(Some((at, _)))) if at.length() < 30.0));
    assert_eq!(&home.level("yard"), player.level());
}

#[test]
fn links_are_made_from_either_end_by_any_port_and_through_logic_and_are_cut() {
    let (_home, mut player) = yard();
    player.taps(&[
        "item:door",
        "tool:Link",
        "links:point",
        "item:plate",
        "tool:Done",
    ]);
    assert!(
        player
            .item("door")
            .links
            .contains(&Link::new(id("plate"), "on", "open"))
    );
    player.taps(&["tool:Link", "link:lever:on:door:open:cut", "drawer:close"]);
    assert_eq!(player.item("door").links.len(), 1);

    player.taps(&[
        "item:lever",
        "tool:Link",
        "links:logic",
        "logic:Latch",
        "ports:3",
    ]);
    let latch = player.chosen();
    assert_eq!(latch.links, [Link::new(id("lever"), "pulled", "reset")]);
    player.taps(&["link-to:door", "ports:0"]);
    assert!(
        player
            .item("door")
            .links
            .contains(&Link::new(latch.id, "on", "open"))
    );

    player.tap("link-to:door");
    assert!(
        player.sees("ports:close"),
        "a second link between the two is asked about"
    );
    player.taps(&["ports:close", "links:point", "item:start"]);
    assert!(player.sees("refusal"));
}

#[test]
fn the_points_of_a_route_are_added_moved_raised_and_removed() {
    let (_home, mut player) = yard();
    player.taps(&["tool:Add", "page:Keepers", "palette:Ba"]);
    player.tap_at(pos2(700.0, 250.0));
    player.taps(&["tool:Settings", "field:route", "tool:Add", "tool:Add"]);
    let route = |player: &Player<LevelEditor>| match player.chosen().kind.get("route") {
        Some(Value::Points(points)) => points,
        _ => Vec::new(),
    };
    let before = route(&player);
    player.flick(player.at("route:point:0"), SAND);
    assert!(player.at("route:point:0").distance(SAND) < 30.0);
    player.taps(&["tool:Next", "tool:Up"]);
    assert_eq!(route(&player)[1].y, before[1].y + 0.25);
    player.taps(&["tool:Remove", "tool:Remove", "tool:Remove", "tool:Done"]);
    assert!(route(&player).is_empty() && player.sees("tool:Copy"));
}

#[test]
fn a_problem_leads_to_its_item_and_a_locked_item_is_found_in_the_list() {
    let (_home, mut player) = yard();
    player.taps(&["problems", "problem:0", "drawer:close"]);
    assert_eq!(player.chosen().id, id("plate"));
    player.taps(&[
        "tool:Settings",
        "field:locked",
        "drawer:close",
        "tool:Remove",
    ]);
    assert!(player.sees("refusal") && player.level().has(id("plate")));
    player.tap("item:plate");
    player.taps(&[
        "tool:List",
        "list:plate",
        "tool:Settings",
        "field:locked",
        "drawer:close",
        "tool:Remove",
    ]);
    assert!(!player.level().has(id("plate")));
}

#[test]
fn the_mark_of_level_ground_takes_a_tap_only_once_it_is_shown() {
    let level = common::level::Level::starter();
    let pad = level
        .items()
        .find(|item| item.kind.shapes_ground())
        .unwrap()
        .id;
    let home = Home::with_level(&level);
    let mut player = home.edit_level("yard", PHONE, Layout::Thumbs);
    player.tap(&format!("item:{pad}"));
    assert!(player.editor().desk().selection().is_empty());
    player.tap(&format!("item:{pad}"));
    assert_eq!(player.chosen().id, pad);
}

#[test]
fn a_drawer_never_covers_what_it_is_about_and_gives_the_view_back() {
    let home = Home::with_yard();
    let mut player = home.edit_level("yard", NARROW, Layout::Thumbs);
    let before = player.editor().camera();
    player.taps(&["item:plate", "tool:Settings"]);
    assert!((player.at("item:plate").x - player.at("picture").x).abs() < 60.0);
    assert!(player.editor().camera().eye().distance(before.eye()) < 0.01);
    player.tap("drawer:close");
    assert_eq!(player.editor().camera(), before);
}

#[test]
fn a_gamepad_alone_does_it_all() {
    use Button::*;
    let home = Home::with_yard();
    let mut player = home.edit_level("yard", NARROW, Layout::Thumbs);
    player.aim_at("item:crate");
    let before = player.item("crate").at;
    player.0.pad.held = vec![A];
    player.press(&[A]);
    player.0.pad.left = Vec2::RIGHT;
    (0..20).for_each(|_| player.0.pass(Vec::new()));
    (player.0.pad.left, player.0.pad.held) = Default::default();
    player.0.settle();
    assert!(player.item("crate").at.distance(before) > 2.0);
    assert_eq!(player.editor().desk().history().len(), 1);
    player.press(&[LeftShoulder, Y, RightShoulder, B]);
    assert_eq!((player.chosen().at.y, player.chosen().turn), (0.25, -15.0));
    player.press(&[X, LeftStick, RightStick]);
    assert!(!player.level().has(id("crate")));

    player.press(&[RightShoulder]);
    player.choose("palette:Lever");
    assert_eq!(
        player.editor().staged().items().len(),
        5,
        "it is shown at the cross"
    );
    player.press(&[A, Y]);
    player.choose("field:name");
    player.choose("words:w");
    player.press(&[Start]);
    player.walk_to("field:turn");
    let turn = player.chosen().turn;
    player.press(&[Right, B, Start]);
    assert_eq!(player.chosen().turn, turn + 5.0);
    player.choose("tool:Link");
    player.choose("link-to:door");
    let lever = player.chosen();
    assert_eq!(lever.name, "Lever 2w");
    assert!(
        player
            .item("door")
            .links
            .iter()
            .any(|link| link.from == lever.id)
    );

    player.press(&[B, Select]);
    assert!(matches!(player.wish(), Some(Wish::PlayLevel(Some(_)))));
    player.press(&[Start]);
    player.choose("tool:More");
    player.choose("more:Leave the editor");
    assert_eq!(player.wish(), Some(Wish::Leave));
    assert_eq!(&home.level("yard"), player.level());
}

#[test]
fn at_a_desk_the_settings_stay_open_and_the_wheel_right_drag_and_keys_work() {
    let home = Home::with_yard();
    let mut player = home.edit_level("yard", NARROW, Layout::Desk);
    assert!(player.sees("field:title") && player.sees("tool:Add"));
    assert!(player.rect("tool:Add").height() * player.0.ctx.pixels_per_point() < 64.0);

    let (first, middle) = (player.editor().camera(), player.at("picture"));
    player.mouse_drag(PointerButton::Secondary, middle, middle + vec2(60.0, 0.0));
    assert!(player.editor().camera().yaw < first.yaw);
    let (unit, phase, modifiers) = (
        egui::MouseWheelUnit::Point,
        TouchPhase::Move,
        Modifiers::NONE,
    );
    player.0.pass(vec![Event::MouseWheel {
        unit,
        delta: vec2(0.0, 5.0),
        phase,
        modifiers,
    }]);
    assert!(player.editor().camera().distance < first.distance);

    player.0.pad.device = Device::Mouse;
    player.mouse_drag(
        PointerButton::Primary,
        player.at("item:door"),
        player.at("item:door"),
    );
    assert!(player.sees("field:width"));
    player.key(Modifiers::NONE, Key::Delete);
    assert!(!home.level("yard").has(id("door")));
    player.key(Modifiers::COMMAND, Key::Z);
    assert!(home.level("yard").has(id("door")));
    player.key(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert!(!home.level("yard").has(id("door")));
}

#[test]
fn the_brush_paints_a_stroke_as_one_step_and_a_later_dab_over_it() {
    let home = Home::with_yard();
    let mut player = home.edit_level("yard", PHONE, Layout::Thumbs);
    let (before, camera) = (player.level().clone(), player.editor().camera());
    player.taps(&["tool:Add", "page:Ground", "palette:Paint"]);
    let middle = player.at("picture");
    player.drag(&Vec::from_iter(
        (-5..=5_i8).map(|step| middle + vec2(60.0 * f32::from(step), 80.0)),
    ));
    assert_eq!(player.editor().desk().history().len(), 1);
    assert_eq!(player.editor().camera().eye(), camera.eye());
    player.taps(&["tool:Brush", "field:cover:more", "drawer:close"]);
    player.tap_at(middle + vec2(0.0, 80.0));

    let mut strokes: Vec<_> = (player.level().items())
        .filter_map(|item| match &item.kind {
            Kind::Paint(paint) => Some((paint.layer, paint.cover, paint.stroke.len() > 2)),
            _ => None,
        })
        .collect();
    strokes.sort();
    assert_eq!(
        strokes,
        [(0, Cover::Dirt, true), (1, Cover::Sandstone, false)]
    );
    player.taps(&["tool:Done", "tool:Undo", "tool:Undo"]);
    assert_eq!(*player.level(), before);
}

#[test]
fn one_stroke_scatters_many_and_one_undo_takes_them_back() {
    let (_home, mut player) = yard();
    let before = player.level().clone();
    player.taps(&["item:crate", "tool:Settings", "scatter", "tool:Closer"]);
    assert_eq!(player.faults(), [""; 0]);
    player.drag(&[0.0, 200.0, 400.0, 600.0].map(|along| SAND + vec2(along, -60.0)));
    assert!(player.level().items().len() > before.items().len() + 5);
    player.tap("tool:Undo");
    assert_eq!(*player.level(), before);
}
