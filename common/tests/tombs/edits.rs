use std::collections::BTreeSet;

use common::{
    document::{Document, History},
    id::Id,
    settings::Typed,
    tomb::{
        Cell, Lock, Object, Passage, Role, Shape, Site, Tomb,
        dice::Dice,
        generate::{Difficulty, Recipe},
        repairs::Repairs,
        solver::Budget,
    },
};

use crate::{fork, id, random_edits::random_edit, report};

fn ids(words: &[&str]) -> BTreeSet<Id> {
    words.iter().map(|word| id(word)).collect()
}

fn rooms_in_order(tomb: &Tomb) -> Vec<Id> {
    tomb.survey().main_rooms().map(|room| room.id).collect()
}

/// Entrance, well, four corridors and burial chamber, down an axis.
fn long_axis() -> Tomb {
    let mut tomb = Tomb::starter(Shape::Axis);
    let second = rooms_in_order(&tomb)[1];
    for _ in 0..4 {
        tomb = tomb.add_room(second, Cell::X).unwrap().change;
    }
    tomb.set(&[second].into(), "role", &Role::Well.to_value())
        .unwrap()
        .change
}

#[test]
fn every_lock_is_sound_and_needed_where_it_is_put() {
    let tomb = long_axis();
    let way = tomb.survey().way_in(rooms_in_order(&tomb)[5]).unwrap().id;
    for &lock in Lock::ALL {
        let locked = tomb.add_lock(way, lock).unwrap().change;
        let after = report(&locked);
        assert!(
            after.is_flawless() && after.needless.is_empty(),
            "{lock:?}: {after:?}"
        );
        assert!(
            after.way.unwrap().steps() > report(&tomb).way.unwrap().steps(),
            "{lock:?}"
        );
    }
}

#[test]
fn a_lock_that_cannot_be_built_is_refused_with_the_reason() {
    let refusal = |way, lock| fork(&[]).add_lock(id(way), lock).err().unwrap().0;
    assert!(refusal("entry", Lock::Block).contains("leaves the entrance"));
    assert!(refusal("main", Lock::SealInCrypt).contains("Make a room before this way a well"));
}

#[test]
fn a_moved_room_is_entered_from_its_new_neighbour() {
    let moved = fork(&[])
        .move_room(id("side"), Cell::new(2, -1), false)
        .unwrap()
        .change;
    assert_eq!(moved.ways[&id("turn")].from, id("two"));
    assert!(report(&moved).is_flawless());
    assert_eq!(
        moved.move_room(id("side"), Cell::X, false).err().unwrap().0,
        "2 Corridor is in the way."
    );
}

#[test]
fn a_branch_moves_whole() {
    let moved = fork(&[])
        .move_room(id("two"), Cell::new(1, -1), true)
        .unwrap()
        .change;
    assert_eq!(moved.rooms[&id("end")].site, Site::At(Cell::new(2, -1)));
    assert!(report(&moved).is_flawless());
}

#[test]
fn a_turned_tomb_keeps_its_verdict_and_four_turns_restore_it() {
    let mut tomb = fork(&[]);
    for cell in [
        Cell::new(0, -3),
        Cell::new(-3, 0),
        Cell::new(0, 3),
        Cell::new(3, 0),
    ] {
        tomb = tomb.turn_branch(id("in")).unwrap().change;
        assert_eq!(tomb.rooms[&id("end")].site, Site::At(cell));
        assert!(report(&tomb).is_flawless());
    }
    assert_eq!(tomb, fork(&[]));
}

#[test]
fn a_second_way_takes_over_when_the_way_in_is_removed() {
    let tomb = fork(&[]);
    let edit = tomb.add_room(id("side"), Cell::X).unwrap();
    let corner = tomb.added_by(&edit).next().unwrap();
    let looped = edit.change.join(corner, id("two")).unwrap().change;
    assert_eq!(looped.ways.values().filter(|way| way.second).count(), 1);
    let cut = looped.delete(&ids(&["turn"])).unwrap().change;
    assert_eq!(
        cut.survey().way_back(id("side")).collect::<Vec<_>>(),
        [id("side"), corner, id("two"), id("one"), id("in")]
    );
    assert!(report(&cut).is_flawless());
}

#[test]
fn an_axis_closes_up_and_reorders() {
    let tomb = long_axis();
    let mut order = rooms_in_order(&tomb);
    let moved = tomb
        .move_room(order[1], Cell::new(4, 0), false)
        .unwrap()
        .change;
    order[1..=4].rotate_left(1);
    assert_eq!(rooms_in_order(&moved), order);
    let shorter = moved
        .delete(&[order.remove(2), order.remove(2)].into())
        .unwrap()
        .change;
    assert_eq!(rooms_in_order(&shorter), order);
    let on_a_plan = shorter
        .set_header("shape", Shape::Branching.to_value())
        .unwrap()
        .change;
    assert!(report(&shorter).is_flawless() && report(&on_a_plan).is_flawless());
}

#[test]
fn copies_have_fresh_ids_and_are_tied_to_each_other() {
    let tomb = fork(&[]);
    let clipboard = tomb.copy(&ids(&["two", "end"])).write();
    let edit = tomb
        .paste(
            "Paste",
            &Tomb::read(clipboard.as_bytes()).unwrap(),
            id("side"),
        )
        .unwrap();
    let added: BTreeSet<Id> = tomb.added_by(&edit).collect();
    let pasted = edit.change;
    assert_eq!(added.len(), 5);
    let door = pasted
        .ways
        .values()
        .find(|way| added.contains(&way.id) && way.is_locked())
        .unwrap();
    assert!(door.opened_by.is_subset(&added));
    assert!(report(&pasted).is_flawless());
    assert_eq!(pasted.delete(&added).unwrap().change, tomb);
}

#[test]
fn sand_brings_its_seal_stone_and_limits_refuse_by_name() {
    let mut tomb = fork(&[])
        .set(&ids(&["main"]), "kind", &Passage::Sand.to_value())
        .unwrap()
        .change;
    assert!(report(&tomb).is_flawless());
    for _ in 0..15 {
        tomb = tomb.add_thing(Object::Jar, id("one")).unwrap().change;
    }
    assert_eq!(
        tomb.add_thing(Object::Jar, id("one")).err().unwrap().0,
        "A tomb holds at most 16 things."
    );
}

#[test]
fn any_run_of_edits_saves_reports_repairs_and_undoes() {
    for seed in 0..40 {
        let shape = Shape::ALL[seed as usize % 2];
        let mut history = History::new(
            Recipe {
                seed,
                difficulty: Difficulty::Middling,
                shape,
            }
            .generate()
            .tomb,
        );
        let mut dice = Dice::new(&[seed]);
        let mut texts = vec![history.document().write()];
        for _ in 0..40 {
            let Some(Ok(edit)) = random_edit(history.document(), &mut dice) else {
                continue;
            };
            history.apply(edit);
            let tomb = history.document();
            texts.truncate(history.position());
            texts.push(tomb.write());
            assert_eq!(Tomb::read(tomb.write().as_bytes()).as_ref(), Ok(tomb));
            let found = report(tomb);
            assert!(
                found
                    .compiled
                    .as_ref()
                    .is_none_or(|compiled| compiled.plan.validate().is_ok())
            );
            assert!(
                Repairs::new(tomb, &found, Budget(5000))
                    .flatten()
                    .all(|repair| report(&repair.change).is_flawless())
            );
        }
        while let Some(text) = texts.pop() {
            assert_eq!(history.document().write(), text);
            history.undo();
        }
    }
}

#[test]
fn a_key_in_a_crypt_goes_under_a_well_or_names_what_is_wrong_there() {
    let lock = |tomb: &Tomb, way| tomb.add_lock(id(way), Lock::SealInCrypt);
    let tomb = lock(&fork(&[("role: Hall", "role: Well")]), "main")
        .unwrap()
        .change;
    assert!(report(&tomb).faults.is_empty());
    let refusal = lock(&tomb, "door").err().unwrap().0;
    assert!(refusal.contains("crypt under 3 Well"), "{refusal}");
}

#[test]
fn untying_a_switch_and_removing_it_are_not_both_offered() {
    let tomb = fork(&[
        ("role: Hall", "role: Well"),
        (r#""turn", kind: Doorway"#, r#""turn", kind: Rope"#),
        (r#"room: "side""#, r#"room: "one""#),
    ]);
    let repairs = Repairs::new(&tomb, &report(&tomb), Budget::STANDARD).flatten();
    let freeing = repairs.filter(|repair| !repair.change.ways[&id("door")].is_locked());
    assert_eq!(freeing.count(), 1);
}
