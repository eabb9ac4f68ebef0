//! The loading page, and what the notebook leads to and writes down.

use bevy::{input::touch::TouchPhase, prelude::*};
use common::{
    id::Id,
    level::{
        Item, Kind, Level,
        kind::{Name, *},
    },
    library::Library,
    store,
};
use game::{
    Playing,
    shell::{Destination, Shell},
};
use notebook::journal::Entry;

use crate::{asking, level_of, outings::trial, phone::Phone};

#[test]
fn the_page_swallows_input_and_the_clock_waits_for_his_first_step() {
    let mut phone = Phone::playing(Playing::new(&level_of([]), None));
    let (stick, notebook) = (phone.rect("stick"), phone.rect("notebook"));
    phone.tap(&["notebook", "pin:scribes-stair", "place:play"]);
    phone
        .app
        .world_mut()
        .write_message(Destination::Level("test-yard".into()));
    for id in 0..3 {
        assert_eq!(phone.report("loading"), true);
        phone.touch(
            id,
            TouchPhase::Started,
            [stick, notebook][id as usize % 2].center(),
        );
        phone.keys(&[KeyCode::Space]);
        phone.touch(id, TouchPhase::Moved, stick.max);
    }
    phone.arrive();
    assert!(phone.report("notebook").is_null());
    assert_eq!(phone.report("run")["ticks"], 0);
}

#[test]
fn a_place_that_cannot_be_opened_says_why_and_he_is_where_he_was() {
    let mut phone = Phone::playing(trial());
    let path = Library::at(phone.home.path()).path::<Level>("Torn");
    store::replace(&path, b"Level(version: 1, items: [").unwrap();
    let place = phone.report("place");
    phone.tap(&[
        "notebook",
        "tab:Places",
        "places:Levels",
        "level:Torn",
        "place:play",
    ]);
    phone.arrive();
    assert!(
        phone.report("notice")[1]
            .as_str()
            .unwrap()
            .contains("Torn.level.ron:1:")
    );
    phone.tap(&["notice:close"]);
    assert!(phone.report("place") == place && phone.shows("Jump"));
}

#[test]
fn a_changed_level_is_played_until_he_goes_back_to_the_original() {
    let mut phone = Phone::playing(trial());
    let (_, mut kept) = Library::at(phone.home.path())
        .open::<Level>("test-yard")
        .unwrap();
    kept.save(&level_of([])).unwrap();
    phone.tap(&["notebook", "tab:Places", "pin:test-yard", "place:play"]);
    phone.arrive();
    assert_eq!(phone.world().level().items().len(), 1);
    phone.tap(&[
        "notebook",
        "pin:test-yard",
        "place:original",
        "pin:test-yard",
        "place:play",
    ]);
    phone.arrive();
    assert!(phone.world().level().items().len() > 100);
}

#[test]
fn the_journal_is_written_as_he_meets_things_and_is_there_next_time() {
    let written = |phone: &Phone| {
        let journal = phone.app.world().resource::<Shell>().notebook.journal();
        Vec::from_iter(
            journal
                .chapters
                .iter()
                .flat_map(|chapter| chapter.entries.clone()),
        )
    };
    let task = |is_done| move |entry: &Entry| matches!(entry, Entry::Task { is_done: is, .. } if *is == is_done);
    let mut phone = Phone::playing(Playing::new(&asking::gate(true), None));
    phone.frames(10);
    phone.tap(&["put-away", "Act"]);
    assert!(written(&phone).contains(&Entry::Leaf(Name::LongHorned)));
    assert!(written(&phone).iter().any(task(false)));
    phone.frames(10);
    phone.tap(&[&format!("name:{}", asking::true_place(phone.world()))]);
    phone.tap(&["notebook"]);
    assert_eq!(phone.report("notebook"), "Journal");

    let text = "@follow_water".to_owned();
    let inscription = Inscription {
        text: text.clone(),
        ..default()
    };
    let phone = phone.restarted(Playing::new(
        &level_of([(inscription.into(), [-1.0, 0.0, 0.0])]),
        None,
    ));
    let written = written(&phone);
    assert!(written.contains(&Entry::Writing(text)));
    assert!(written.iter().any(task(true)) && !written.iter().any(task(false)));
}

#[test]
fn medjeds_stare_is_written_out() {
    let mut phone = Phone::playing(Playing::new(
        &level_of([(Medjed::default().into(), [-4.0, 0.0, 0.0])]),
        None,
    ));
    let is_told = (0..200).any(|_| {
        phone.frames(1);
        phone.report("omens")[0] == "Medjed sees me"
    });
    assert!(is_told && !phone.world().boy().is_down());
}

#[test]
fn a_trial_writes_nothing_down_and_start_goes_back_to_the_editor() {
    let mut phone = Phone::playing(Playing::new(&level_of([]), None));
    let tried = Destination::TryLevel(Box::new(asking::gate(false)), None);
    phone.app.world_mut().write_message(tried);
    phone.frames(40);
    phone.press(&[GamepadButton::Start]);
    phone.arrive();
    assert_eq!(phone.report("mode"), "editing");
    assert!(
        phone
            .app
            .world()
            .resource::<Shell>()
            .notebook
            .journal()
            .chapters
            .is_empty()
    );
}

#[test]
fn a_trigger_area_writes_its_note_and_sets_a_task_that_a_link_ticks() {
    let area = Trigger {
        note: "Tracks in the sand.".into(),
        task: "Pull the lever".into(),
        ..default()
    };
    let level = level_of([
        (area.into(), [0.0; 3]),
        (Lever::default().into(), [0.7, 0.0, 0.0]),
    ]);
    let linked = level.items().map(|item| match item.kind {
        Kind::Trigger(_) => Item::clone(item).linked(Id::derived("Lever"), "on", "done"),
        _ => Item::clone(item),
    });
    let mut phone = Phone::playing(Playing::new(
        &Level::new(level.header().clone(), linked),
        None,
    ));
    let entries = |phone: &Phone| {
        let journal = phone.app.world().resource::<Shell>().notebook.journal();
        journal.chapters[0].entries.clone()
    };
    phone.frames(10);
    assert_eq!(
        phone.report("note"),
        "Tracks in the sand.\nTo do: Pull the lever"
    );
    assert!(matches!(
        entries(&phone)[..],
        [Entry::Note(_), Entry::Task { is_done: false, .. }]
    ));
    phone.tap(&["Act"]);
    phone.frames(60);
    assert!(matches!(
        entries(&phone)[..],
        [Entry::Note(_), Entry::Task { is_done: true, .. }]
    ));
}

fn before_a_doorway(leads: Leads, tomb: &str) -> Phone {
    let doorway = Doorway {
        open: true,
        leads,
        tomb: tomb.into(),
        ..default()
    };
    let level = level_of([
        (doorway.into(), [-5.0, 0.0, 0.0]),
        (Lever::default().into(), [0.7, 0.0, 0.0]),
    ]);
    Phone::playing(Playing::new(&level, None))
}

/// It is behind him.
fn walk_in(phone: &mut Phone) {
    let stick = phone.rect("stick").center();
    phone.touch(1, TouchPhase::Started, stick);
    phone.touch(1, TouchPhase::Moved, stick + Vec2::Y * 120.0);
    assert!((0..200).any(|_| {
        phone.frames(1);
        phone.report("loading") == true
    }));
    phone.touch(1, TouchPhase::Ended, stick);
    phone.arrive();
}

#[test]
fn a_doorway_leads_into_its_tomb_and_back_to_the_level_as_he_left_it() {
    for leads in [Leads::Daily, Leads::Branching, Leads::Named] {
        let mut phone = before_a_doorway(leads, "scribes-stair");
        phone.tap(&["Act"]);
        phone.frames(30);
        walk_in(&mut phone);
        assert_eq!(phone.report("run")["ticks"], 0);
        phone.tap(&["notebook", "tab:Places", "places:Here", "again"]);
        phone.arrive();
        phone.tap(&["notebook", "outside"]);
        phone.arrive();
        phone.frames(20);
        let world = phone.world();
        assert!(world.run().is_none() && world.circuit().is_on(Id::derived("Lever"), "on"));
        assert!((world.boy().at.x + 3.0).abs() < 0.1 && world.boy().restarts == 0);
    }
}

#[test]
fn a_doorway_to_a_missing_tomb_says_so_once() {
    let mut phone = before_a_doorway(Leads::Named, "lost");
    walk_in(&mut phone);
    assert!(phone.report("notice")[1].as_str().unwrap().contains("lost"));
    phone.tap(&["notice:close"]);
    phone.frames(30);
    assert!(phone.report("loading") == false && phone.report("notice").is_null());
}
