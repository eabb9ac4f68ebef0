//! Every change is kept, and nobody's work is lost.

use std::fs;

use common::{document::Document, level::Level, library::Origin};
use editors::{Layout, Wish};

use crate::player::{Home, PHONE, id};

const SHIPPED: &str = "the-sun-gate";

#[test]
fn a_shipped_level_is_copied_only_once_it_changes_and_can_go_back_to_the_original() {
    let home = Home::new();
    let original = home.level(SHIPPED);
    let mut player = home.edit_level(SHIPPED, PHONE, Layout::Thumbs);
    player.taps(&[
        "tool:Add",
        "palette:close",
        "tool:Frame",
        "tool:Play",
        "tool:Settings",
    ]);
    assert_eq!(fs::read_dir(home.library.home()).unwrap().count(), 0);

    player.tap("field:size:more");
    let changed = home.level(SHIPPED);
    assert!(changed != original && changed == *player.level());
    player.taps(&["tool:More", "more:Back to the original"]);
    assert!(home.level(SHIPPED) == original && *player.level() == original);
    assert!(
        home.library
            .entries::<Level>()
            .iter()
            .all(|entry| entry.origin == Origin::Shipped)
    );
    assert_eq!(home.library.binned::<Level>(), [SHIPPED]);
    player.tap("tool:Undo");
    assert!(home.level(SHIPPED) == changed);
}

#[test]
fn two_writers_keep_both_their_work_and_the_second_is_told() {
    let home = Home::with_yard();
    let [mut first, mut second] = [(); 2].map(|()| home.edit_level("yard", PHONE, Layout::Thumbs));
    first.taps(&["item:crate", "tool:Remove"]);
    second.taps(&["item:plate", "tool:Remove", "item:lever", "tool:Remove"]);
    first.taps(&["item:door", "tool:Remove"]);
    assert!(second.sees("beside") && !first.sees("beside"));
    assert_eq!(&home.level("yard"), first.level());
    assert_eq!(&home.level("yard (2)"), second.level());
    second.taps(&["beside", "tool:More", "more:Send it elsewhere"]);
    assert!(second.sees("sending:yard (2)") && !second.sees("beside"));
}

#[test]
fn a_failed_save_stays_in_sight_bars_the_way_out_and_is_tried_again() {
    let home = Home::new();
    let mut player = home.edit_level(SHIPPED, PHONE, Layout::Thumbs);
    let obstacle = home.library.folder::<Level>();
    fs::write(&obstacle, "a file where the folder should be").unwrap();
    player.taps(&[
        "tool:Settings",
        "field:size:more",
        "drawer:close",
        "tool:More",
        "more:Leave the editor",
    ]);
    assert!(player.sees("unsaved:leave") && player.wish().is_none());
    player.tap("unsaved:close");
    (0..400).for_each(|_| player.0.pass(Vec::new()));
    assert!(player.sees("unsaved"));

    fs::remove_file(&obstacle).unwrap();
    (0..400).for_each(|_| player.0.pass(Vec::new()));
    assert!(!player.sees("unsaved"));
    assert_eq!(&home.level(SHIPPED), player.level());
}

#[test]
fn a_new_level_is_kept_at_once_and_a_removed_one_goes_to_the_bin() {
    let home = Home::with_yard();
    let mut player = home.edit_level("yard", PHONE, Layout::Thumbs);
    player.taps(&["tool:More", "more:New level"]);
    let name = player.editor().name().unwrap().to_owned();
    assert_eq!(&home.level(&name), player.level());
    player.taps(&["tool:More", "more:Remove it", "remove:yes"]);
    assert_eq!(player.wish(), Some(Wish::Leave));
    assert!(home.library.open::<Level>(&name).is_err() && home.level("yard").has(id("door")));
    assert_eq!(home.library.binned::<Level>(), [name]);
}
