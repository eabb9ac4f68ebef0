//! Editing a tomb.

use common::tomb::{
    Object, Passage, Shape, Tomb, View,
    generate::{Recipe, Request},
};
use editors::Wish;
use egui::vec2;
use widgets::thumb::Button;

use crate::player::{Home, NARROW, PHONE};

#[test]
fn touches_alone_make_a_branching_tomb_break_it_and_repair_it() {
    let home = Home::new();
    let mut player = home.edit_tomb(None, PHONE);
    player.tap("new:blank");
    let rooms = player.tomb().rooms.len();
    player.tap(&player.room(1));
    player.tap("button:Add a room to the north");
    let side = player.chosen();
    player.taps(&["tool:Settings", "field:dark", "drawer:close"]);
    assert!(player.tomb().rooms.len() == rooms + 1 && player.tomb().rooms[&side].inside.dark);

    let burial = player
        .tomb()
        .rooms_with(common::tomb::Role::Burial)
        .next()
        .unwrap()
        .id;
    player.taps(&[
        &format!("part:{burial}"),
        "tool:Add",
        "page:Locks",
        "add:Brazier and torch",
    ]);
    player.wait_for("verdict:Sound");
    let torch = player
        .tomb()
        .things
        .values()
        .find(|thing| thing.kind == Object::Torch)
        .unwrap()
        .id;
    player.tap(&format!("part:{torch}"));
    let behind_the_door = player.rect(&format!("part:{burial}")).center();
    player.flick(player.at(&format!("part:{torch}")), behind_the_door);
    player.wait_for("verdict:Unfinishable");
    player.tap("verdict");
    player.wait_for("repair:0");
    player.tap("repair:0");
    player.wait_for("verdict:Sound");

    player.taps(&[
        "walk:Way",
        "tool:Next",
        "tool:Next",
        "tool:Back",
        "tool:Play",
    ]);
    assert!(player.sees("step:1") && player.sees("boy"));
    let after_one = player
        .editor()
        .report()
        .unwrap()
        .way
        .as_ref()
        .unwrap()
        .moments[1]
        .position;
    assert_eq!(
        player.wish(),
        Some(Wish::PlayTomb(View::Walked, Some(after_one)))
    );
    player.tap("tool:Done");
    let kept: Tomb = home
        .library
        .open(player.editor().name().unwrap())
        .unwrap()
        .0;
    assert_eq!(&kept, player.tomb());
}

#[test]
fn a_room_is_dragged_only_once_it_is_chosen_and_the_plan_is_pinched() {
    let home = Home::new();
    let mut player = home.edit_tomb(None, PHONE);
    player.tap("new:blank");
    let (before, last) = (player.tomb().clone(), player.room(2));
    let (from, width) = (player.at(&last), player.rect(&last).width());
    player.flick(from, from + vec2(-60.0, 30.0));
    assert!(*player.tomb() == before && player.at(&last).distance(from + vec2(-60.0, 30.0)) < 2.0);
    player.pinch(player.at("floor-plan"), vec2(120.0, 0.0), vec2(60.0, 0.0));
    assert!((player.rect(&last).width() / width - 0.5).abs() < 0.02);

    player.tap(&last);
    let (from, middle) = (player.at(&last), player.at(&player.room(1)));
    player.flick(from, middle + (from - middle).rot90() * 0.8);
    assert_eq!(player.editor().desk().history().len(), 1);
    player.tap("tool:Undo");
    assert_eq!(*player.tomb(), before);
}

#[test]
fn a_trap_is_walked_to_its_fatal_step() {
    let home = Home::new();
    home.library.add("trap", &crate::rules::trapped()).unwrap();
    let mut player = home.edit_tomb(Some("trap"), NARROW);
    player.wait_for("verdict:Has a trap");
    let steps = player
        .editor()
        .report()
        .unwrap()
        .trap
        .as_ref()
        .unwrap()
        .steps();
    player.taps(&["verdict", "walk:Trap"]);
    (0..=steps).for_each(|_| player.tap("tool:Next"));
    assert!(player.sees(&format!("step:{steps}")));
}

#[test]
fn a_gamepad_alone_makes_a_tomb_down_an_axis() {
    use Button::*;
    let home = Home::new();
    let mut player = home.edit_tomb(None, NARROW);
    player.press(&[Up]);
    player.walk_to("field:shape");
    player.press(&[Left]);
    player.choose("new:blank");
    assert_eq!(player.tomb().header.shape, Shape::Axis);

    player.press(&[RightShoulder, RightShoulder]);
    player.choose("button:Add a room after this");
    let room = player.chosen();
    player.choose("tool:Move");
    player.choose("move:Earlier");
    assert_eq!(player.tomb().survey().rooms[1].id, room);
    player.press(&[B, Y]);
    player.choose("field:name");
    player.choose("words:q");
    player.press(&[Start]);
    let way = player.tomb().survey().ways_on(room).next().unwrap().id;
    player.choose(&format!("related:{way}"));
    player.choose("field:Add a lock");
    player.choose("pick:Seal stone in another room");
    player.walk_to("field:kind");
    let kind: Passage = player.tomb().ways[&way].kind;
    player.press(&[Right]);
    assert!(player.tomb().ways[&way].is_locked() && player.tomb().ways[&way].kind != kind);
    assert_eq!(player.tomb().rooms[&room].inside.name, "q");

    player.press(&[LeftStick, B, LeftShoulder]);
    player.choose("tool:Add");
    player.press(&[RightShoulder]);
    player.choose("add:Torch");
    assert_eq!(player.tomb().things.len(), 1);
    player.wait_for("verdict:Sound");
    player.press(&[Start]);
    player.choose("walk:Way");
    player.press(&[RightShoulder]);
    assert!(player.sees("step:1"));
    player.press(&[B, Select]);
    assert_eq!(player.wish(), Some(Wish::PlayTomb(View::Side, None)));
}

#[test]
fn a_new_tomb_comes_from_its_seed_and_one_that_is_not_made_leaves_nothing() {
    let home = Home::new();
    let mut player = home.edit_tomb(None, PHONE);
    player.tap("new:close");
    assert_eq!(player.wish(), Some(Wish::Leave));
    assert_eq!(std::fs::read_dir(home.library.home()).unwrap().count(), 0);

    player.taps(&[
        "tool:More",
        "more:New tomb",
        "field:seed:more",
        "new:seeded",
    ]);
    let wanted = Recipe::from(&Request {
        seed: 2,
        ..Request::default()
    })
    .generate()
    .tomb;
    assert_eq!(
        home.library
            .open::<Tomb>(player.editor().name().unwrap())
            .unwrap()
            .0,
        wanted
    );
}

#[test]
fn a_tomb_that_cannot_be_built_is_not_played() {
    let home = Home::new();
    let mut player = home.edit_tomb(None, PHONE);
    player.tap("new:blank");
    player.taps(&[&player.room(2), "tool:Remove", "tool:Play"]);
    assert!(player.sees("refusal") && player.wish().is_none());
}
