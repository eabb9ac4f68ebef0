use std::collections::BTreeSet;

use common::{
    document::{Document, Edit, History},
    id::Id,
    level::{Item, Level, Link},
};
use glam::Vec3;
use proptest::{collection::vec, prelude::*, sample::Index};

use crate::{arbitrary, id, level_of};

#[derive(Clone, Debug)]
enum Action {
    Add(Box<Item>),
    Set(arbitrary::Raw),
    SetGround(arbitrary::Raw),
    Delete,
    Duplicate,
    Connect,
    Replace(Level),
}

fn action() -> impl Strategy<Value = Action> {
    prop_oneof![
        3 => arbitrary::item().prop_map(|item| Action::Add(item.into())),
        3 => arbitrary::raw().prop_map(Action::Set),
        1 => arbitrary::raw().prop_map(Action::SetGround),
        2 => Just(Action::Delete),
        2 => Just(Action::Duplicate),
        3 => Just(Action::Connect),
        1 => arbitrary::level().prop_map(Action::Replace),
    ]
}

fn edit_for(level: &Level, action: Action, picks: [Index; 2]) -> Option<Edit<Level>> {
    let count = level.items().len().max(1);
    let [first, second] = picks.map(|pick| level.items().nth(pick.index(count)));
    let ids: BTreeSet<Id> = first.iter().chain(&second).map(|item| item.id).collect();
    match action {
        Action::Add(item) => level.add(*item).ok(),
        Action::Set(raw) => Some(level.modify("Set", &ids, |item| raw.set_on(item))),
        Action::SetGround(raw) => {
            Some(level.modify_header("Ground", |header| raw.set_on(&mut header.ground)))
        }
        Action::Delete => Some(level.delete(&ids)),
        Action::Duplicate => Some(
            level
                .paste("Duplicate", &level.copy(&ids), Vec3::X)
                .ok()?
                .edit,
        ),
        Action::Connect => level.connect_items(first?, second?).ok(),
        Action::Replace(other) => Some(Edit::new("Reload", level.change_into(other))),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..arbitrary::config() })]

    #[test]
    fn any_run_of_edits_undoes_and_redoes_to_the_same_bytes(
        level in arbitrary::level(),
        gestures in vec((vec((action(), any::<[Index; 2]>()), 1..4), 0..8), 0..20),
    ) {
        let mut texts = vec![level.write()];
        let mut history = History::new(level);
        for (actions, ending) in gestures {
            for (action, picks) in actions {
                if let Some(edit) = edit_for(history.document(), action, picks) {
                    history.preview(edit);
                }
            }
            if ending == 0 { history.cancel() } else { history.commit() }
            let text = history.document().write();
            if texts.last() != Some(&text) {
                texts.push(text);
            }
            prop_assert_eq!(history.position() + 1, texts.len());
        }
        for text in texts.iter().rev() {
            prop_assert_eq!(&history.document().write(), text);
            history.undo();
        }
        prop_assert!(history.is_saved());
        for text in &texts {
            prop_assert_eq!(&history.document().write(), text);
            history.redo();
        }
    }
}

const LOOP_AND_DOOR: &str = r#"
    (id: "a", name: "Clock", kind: Not(), links: [(from: "b", output: "on", input: "in")]),
    (id: "b", kind: Delay(), links: [(from: "a", output: "on", input: "in"), (from: "lever", output: "on", input: "in")]),
    (id: "door", kind: Door(), links: [(from: "a", output: "on", input: "open")]),
    (id: "lever", kind: Lever()),"#;

#[test]
fn copies_are_wired_to_each_other_and_leave_the_originals_alone() {
    let original = level_of(LOOP_AND_DOOR);
    let pasted = original
        .paste(
            "Duplicate",
            &original.copy(&[id("a"), id("b")].into()),
            Vec3::X,
        )
        .unwrap();
    let mut history = History::new(original.clone());
    history.apply(pasted.edit);
    let level = history.document();

    assert_eq!(
        BTreeSet::from_iter(level.changed_since(&original)),
        pasted.ids
    );
    let copy = |label| {
        level
            .items_among(&pasted.ids)
            .find(|item| item.label() == label)
            .unwrap()
    };
    let (not, delay) = (copy("Clock 2"), copy("Delay 2"));
    assert_eq!(not.links, [Link::new(delay.id, "on", "in")]);
    assert_eq!(
        BTreeSet::from_iter(delay.links.iter().map(|link| link.from)),
        [not.id, id("lever")].into()
    );
}

#[test]
fn pasting_into_another_level_leaves_no_link_to_nothing() {
    let copied = level_of(LOOP_AND_DOOR).copy(&[id("door")].into());
    let mut history = History::new(Level::default());
    history.apply(
        history
            .document()
            .paste("Paste", &copied, Vec3::ZERO)
            .unwrap()
            .edit,
    );
    assert!(history.document().items().next().unwrap().links.is_empty());
}

#[test]
fn deleting_an_item_removes_the_links_from_it() {
    let mut history = History::new(level_of(LOOP_AND_DOOR));
    history.apply(history.document().delete(&[id("a")].into()));
    assert!(!history.document().write().contains("\"a\""));
}

#[test]
fn a_refused_link_says_why() {
    let level = level_of(LOOP_AND_DOOR);
    let why = |from, to| level.connect(from, to).err().unwrap().0;
    assert!(why((id("lever"), "pulled"), (id("door"), "open")).contains("pulse"));
    assert!(why((id("a"), "on"), (id("door"), "open")).contains("already"));
}

#[test]
fn scaling_changes_only_the_settings_along_the_scaled_axes() {
    let mut wall = Item::clone(
        level_of(r#"(id: "w", kind: Wall()),"#)
            .item(id("w"))
            .unwrap(),
    );
    wall.scale(Vec3::new(1.3, 1.0, 1.0), 0.5);
    assert!(wall.matches("width:8 height:3.5 depth:1"));
    assert!(!wall.matches("width:6"));
}

#[test]
fn a_group_copied_whole_becomes_a_group_of_its_own() {
    let level = level_of(
        r#"(id: "a", group: "Shrine", kind: Wall()), (id: "b", group: "Shrine", kind: Wall()),"#,
    );
    for (copied, group) in [
        (vec![id("a")], "Shrine"),
        (vec![id("a"), id("b")], "Shrine 2"),
    ] {
        let pasted = level
            .paste("Paste", &level.copy(&copied.into_iter().collect()), Vec3::X)
            .unwrap();
        let mut history = History::new(level.clone());
        history.apply(pasted.edit);
        assert!(
            history
                .document()
                .items_among(&pasted.ids)
                .all(|item| item.group == group && item.matches("group:shrine"))
        );
    }
}
