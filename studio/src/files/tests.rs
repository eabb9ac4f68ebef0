use common::level::Level;
use tempfile::TempDir;

use super::*;

/// A saved level titled "first", open in a studio whose home is the same folder.
fn opened() -> (TempDir, PathBuf, Open<Level>) {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("Ярлык é 城/a.level.ron");
    store::replace(&path, text_titled("first").as_bytes()).unwrap();
    let mut open = Open::read(&path, home.path()).unwrap();
    open.look_at_file();
    (home, path, open)
}

fn text_titled(title: &str) -> String {
    format!("Level(version: 1, title: {title:?})")
}

fn retitle(open: &mut Open<Level>, title: &str) {
    let edit = open
        .desk
        .document()
        .modify_header("Title", |header| header.title = title.into());
    open.desk.with_history(|history| history.apply(edit));
    open.keep_recoverable();
}

fn title(open: &Open<Level>) -> &str {
    &open.desk.document().header().title
}

fn title_in(path: &Path) -> String {
    store::open::<Level>(path).unwrap().0.header().title.clone()
}

#[test]
fn unsaved_work_survives_two_kills_and_junk_and_leaves_the_file_alone() {
    let (home, path, mut open) = opened();
    store::replace(&home.path().join("recovery/junk.txt"), b"junk").unwrap();
    retitle(&mut open, "mine");
    for _ in 0..2 {
        drop(open);
        let mut slots = Slot::abandoned(home.path());
        assert_eq!(slots.len(), 1);
        open = Open::recover(slots.remove(0)).unwrap();
        open.keep_recoverable();
        assert!(title(&open) == "mine" && !open.is_saved() && title_in(&path) == "first");
        assert!(
            Slot::abandoned(home.path()).is_empty(),
            "a second studio must leave it alone"
        );
    }
    open.save(&path, false).unwrap();
    open.keep_recoverable();
    drop(open);
    assert!(title_in(&path) == "mine" && Slot::abandoned(home.path()).is_empty());
}

#[test]
fn an_outside_change_is_followed_when_nothing_is_unsaved() {
    let (_home, path, mut open) = opened();
    fs::write(&path, text_titled("theirs")).unwrap();
    open.look_at_file();
    assert!(title(&open) == "theirs" && open.is_saved());
}

#[test]
fn when_both_have_changed_neither_version_is_lost() {
    let (_home, path, mut open) = opened();
    retitle(&mut open, "mine");
    fs::write(&path, text_titled("theirs")).unwrap();
    open.look_at_file();
    assert!(matches!(
        open.save(&path, true),
        Err(StoreError::Changed { .. })
    ));
    assert!(title(&open) == "mine" && title_in(&path) == "theirs");

    open.keep_mine().unwrap();
    assert_eq!(title_in(&path), "mine");
    open.undo();
    assert_eq!(title(&open), "theirs");
}

#[test]
fn a_file_that_cannot_be_read_is_never_overwritten() {
    let (home, path, mut open) = opened();
    let other = home.path().join("other.level.ron");
    for file in [&path, &other] {
        fs::write(file, "<<<<<<< HEAD").unwrap();
        assert!(open.save(file, true).is_err() && open.keep_mine().is_err());
        assert_eq!(fs::read_to_string(file).unwrap(), "<<<<<<< HEAD");
    }
}

#[test]
fn a_failed_save_leaves_the_work_unsaved() {
    let (_home, path, mut open) = opened();
    retitle(&mut open, "mine");
    assert!(
        open.save(&path.join("inside-a-file.level.ron"), false)
            .is_err()
    );
    assert!(!open.is_saved() && open.path() == Some(&absolute(&path)));
}
