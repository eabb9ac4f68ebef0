//! A tomb is built on the floor plan, spoilt, and repaired, with the report watching.

use common::{
    id::Id,
    tomb::{Object, Passage, Role, Tomb, report::Report, solver::Budget},
};

use crate::window::{Desktop, Window, read};

fn saved(studio: &mut Window, desktop: &Desktop) -> Tomb {
    studio.press("ctrl+s");
    let file = desktop.home.path().join("library/ferry.tomb.ron");
    if !file.exists() {
        studio.rect("picker:name");
        studio.enter("ferry");
    }
    studio.wait("the save", |report| report["saved"] == true);
    read(&file)
}

fn part(id: Id) -> String {
    format!("part:{id}")
}

#[test]
fn water_between_a_torch_and_its_brazier_is_named_and_repaired() {
    let desktop = Desktop::new();
    let mut studio = desktop.studio(None);
    studio.press("ctrl+shift+n");
    studio.click("dialog:Start empty");
    studio.rect("verdict:Sound");
    let tomb = saved(&mut studio, &desktop);
    let [corridor, burial] =
        [Role::Corridor, Role::Burial].map(|role| tomb.rooms_with(role).next().unwrap().id);

    // A side room makes it branch, and the brazier's torch goes in there.
    studio.click(&part(corridor));
    studio.click("button:Add a room to the south");
    let side = studio.selection()[0];
    studio.click(&part(burial));
    studio.click("palette:Locks:Brazier and torch");
    let tomb = saved(&mut studio, &desktop);
    let torch = tomb
        .things
        .values()
        .find(|thing| thing.kind == Object::Torch)
        .unwrap()
        .id;
    let turning = tomb.survey().way_in(side).unwrap().id;
    for room in [corridor, side] {
        studio.drag_between(&part(torch), &part(room));
        assert_eq!(saved(&mut studio, &desktop).things[&torch].room, room);
    }
    studio.rect("verdict:Sound");

    studio.click(&part(turning));
    studio.click("field:kind");
    studio.click("choice:Water");
    studio.rect("verdict:Unfinishable");
    studio.rect("note:The torch in 3 Corridor cannot be carried through the water from 2 Corridor to 3 Corridor.");
    assert_eq!(
        saved(&mut studio, &desktop).ways[&turning].kind,
        Passage::Water
    );

    studio.click("repair:Make the water from 2 Corridor to 3 Corridor a crawl");
    studio.rect("verdict:Sound");
    assert!(Report::of(&saved(&mut studio, &desktop), Budget::STANDARD).is_flawless());

    studio.press("ctrl+z");
    studio.rect("verdict:Unfinishable");
}

#[test]
fn a_tomb_from_a_seed_takes_a_pasted_room_and_survives_a_kill() {
    let desktop = Desktop::new();
    let mut studio = desktop.studio(None);
    studio.press("ctrl+shift+n");
    studio.set("seed", "12");
    studio.click("dialog:Make from the seed");
    studio.wait("the tomb", |report| {
        report["document"] == "Middling tomb 12"
    });
    let tomb = saved(&mut studio, &desktop);
    let survey = tomb.survey();
    let room = survey
        .main_rooms()
        .map(|room| room.id)
        .find(|&room| !tomb.free_sides(room).is_empty())
        .unwrap();

    let corner = studio.within(&part(room), [0.1, 0.1]);
    studio.click_at(corner);
    studio.press("ctrl+c");
    studio.press("ctrl+v");
    let copies = studio.selection();
    assert!(!copies.is_empty() && !copies.contains(&room));
    let is_kept = || {
        let kept = std::fs::read_dir(desktop.home.path().join("recovery"))
            .into_iter()
            .flatten()
            .flatten();
        let mut texts = kept.filter_map(|file| std::fs::read_to_string(file.path()).ok());
        texts
            .any(|text| text.contains(copies[0].as_str()))
            .then_some(())
            .ok_or_else(String::new)
    };
    crate::window::eventually("a copy for recovery", is_kept);
    drop(studio);

    let mut studio = desktop.studio(None);
    assert!(saved(&mut studio, &desktop).rooms.len() > tomb.rooms.len());
}

#[test]
fn a_tomb_is_picked_in_the_viewport_played_from_a_step_and_watched() {
    let desktop = Desktop::new();
    let file = desktop.file(
        "stair.tomb.ron",
        include_str!("../tombs/scribes-stair.tomb.ron"),
    );
    let mut studio = desktop.studio(Some(&file));
    studio.click("tab:Viewport");
    studio.click("built:hall");
    assert_eq!(studio.selection(), ["hall".parse().unwrap()]);

    studio.click("step:3");
    studio.press("F6");
    studio.wait("play in a later room", |report| {
        report["run"]["room"].as_u64() > Some(0)
    });
    studio.press("Escape");
    studio.wait("the end of play", |report| report["run"].is_null());
    studio.rect("par");
    studio.click("button:Watch it played");
    studio.wait("the bot's first steps", |report| {
        report["run"]["ticks"].as_u64() > Some(30)
    });
}
