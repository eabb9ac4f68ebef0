use std::fs;

use common::{
    document::Document,
    level::Level,
    library::{Library, Origin, Post, Received, Saved},
    link::{self, LinkError},
    tomb::{
        Shape, Tomb,
        daily::Day,
        generate::{Difficulty, Recipe},
        times::{Time, Times},
    },
};
use tempfile::TempDir;

const SHIPPED: &str = "the-sun-gate";

fn empty() -> (TempDir, Library) {
    let home = TempDir::new().unwrap();
    let library = Library::at(home.path());
    (home, library)
}

fn titled(title: &str) -> Level {
    Level::read(format!("Level(version: 1, title: {title:?})").as_bytes()).unwrap()
}

fn title(library: &Library, name: &str) -> String {
    library
        .open::<Level>(name)
        .unwrap()
        .0
        .header()
        .title
        .clone()
}

fn origin(library: &Library, name: &str) -> Option<Origin> {
    let mut entries = library.entries::<Level>().into_iter();
    Some(entries.find(|entry| entry.name == name)?.origin)
}

fn receive(library: &Library, name: Option<&str>, text: &str) -> Result<Received, String> {
    let bytes = text.as_bytes();
    (library.receive(&Post { name, bytes })).map_err(|error| error.to_string())
}

fn tomb(difficulty: Difficulty) -> Tomb {
    Recipe {
        seed: 7,
        difficulty,
        shape: Shape::Branching,
    }
    .generate()
    .tomb
}

#[test]
fn a_changed_copy_stands_in_for_a_shipped_level_until_it_is_removed() {
    let (_home, library) = empty();
    let (_, mut kept) = library.open::<Level>(SHIPPED).unwrap();
    assert_eq!(origin(&library, SHIPPED), Some(Origin::Shipped));
    assert_eq!(kept.save(&titled("Mine")).unwrap(), Saved::InPlace);
    assert_eq!(origin(&library, SHIPPED), Some(Origin::Changed));
    assert_eq!(title(&library, SHIPPED), "Mine");

    library.remove::<Level>(SHIPPED).unwrap();
    assert_eq!(title(&library, SHIPPED), "The Sun Gate");
    assert_eq!(library.restore::<Level>(SHIPPED).unwrap(), SHIPPED);
    assert_eq!(title(&library, SHIPPED), "Mine");
}

#[test]
fn the_bin_keeps_every_document_of_one_name() {
    let (_home, library) = empty();
    for title in ["first", "second"] {
        library.add("Camp", &titled(title)).unwrap();
        library.remove::<Level>("Camp").unwrap();
    }
    library.add("Camp", &titled("third")).unwrap();
    let mut titles = vec![title(&library, "Camp")];
    for name in library.binned::<Level>() {
        titles.push(title(&library, &library.restore::<Level>(&name).unwrap()));
    }
    titles.sort();
    assert_eq!(titles, ["first", "second", "third"]);
}

#[test]
fn two_writers_both_keep_their_work() {
    let (_home, library) = empty();
    let [(_, mut one), (_, mut other)] = [(); 2].map(|()| library.open::<Level>(SHIPPED).unwrap());
    one.save(&titled("one")).unwrap();
    let beside = Saved::Beside(format!("{SHIPPED} (2)"));
    assert_eq!(other.save(&titled("other")).unwrap(), beside);
    assert_eq!(other.save(&titled("other, later")).unwrap(), Saved::InPlace);
    assert_eq!(title(&library, one.name()), "one");
    assert_eq!(title(&library, other.name()), "other, later");
}

#[test]
fn any_title_makes_a_name_inside_the_folder() {
    let (_home, library) = empty();
    let long = "墓".repeat(300);
    let wanted = [
        "../../up", "C:\\up", "", "..", "nul", "COM1.x", "a\nb", "Été", "été", &long,
    ];
    for wanted in wanted {
        let name = library.add(wanted, &titled("x")).unwrap();
        assert_eq!(origin(&library, &name), Some(Origin::Own), "{wanted}");
    }
    assert_eq!(
        fs::read_dir(library.folder::<Level>()).unwrap().count(),
        wanted.len()
    );
    assert_eq!(origin(&library, "été (2)"), Some(Origin::Own));
}

#[test]
fn what_is_received_never_replaces_different_work() {
    let (_home, library) = empty();
    let level = |name: &str, was_here| {
        Ok(Received::Level {
            name: name.into(),
            was_here,
        })
    };
    let file = Some("Camp.level.ron");
    assert_eq!(
        receive(&library, file, &titled("a").write()),
        level("Camp", false)
    );
    assert_eq!(
        receive(&library, file, &titled("b").write()),
        level("Camp (2)", false)
    );
    assert_eq!(
        receive(&library, Some("download.txt"), &titled("a").write()),
        level("Camp", true)
    );
    let from_a_chat = format!("```ron\n{}```\n", titled("a").write());
    assert_eq!(receive(&library, None, &from_a_chat), level("Camp", true));
    assert_eq!(
        receive(
            &library,
            None,
            "// Mine\r\nLevel(version: 1, title: \"Well\")"
        ),
        level("Well", false)
    );
    assert_eq!(title(&library, "Camp"), "a");

    let error = receive(&library, file, "Level(\nversion: 1, colour: 3)").unwrap_err();
    assert!(error.starts_with("Camp.level.ron:2:"), "{error}");
    assert!(
        receive(&library, None, "Dear Sir")
            .unwrap_err()
            .contains("is not a level")
    );
    let newer = library.receive(&Post {
        name: None,
        bytes: b"Tomb(version: 99)",
    });
    assert!(newer.unwrap_err().is_newer());
}

#[test]
fn a_link_carries_a_tomb_through_a_message() {
    let tomb = tomb(Difficulty::Hard);
    let link = link::of_tomb("https://example.org/falcon/#old", &tomb);
    assert!(link.starts_with("https://example.org/falcon/#tomb="));
    let (start, end) = link.split_at(70);
    assert_eq!(
        link::tomb_in(&format!("Try <{start}\r\n{end}>. It is hard!")),
        Ok(tomb)
    );
    for length in (40..link.len() - 1).step_by(7) {
        assert!(link::tomb_in(&link[..length]).is_err(), "{length}");
    }
    let (_home, library) = empty();
    assert!(matches!(
        receive(&library, None, &link),
        Ok(Received::Tomb {
            was_here: false,
            ..
        })
    ));
}

#[test]
fn a_link_that_unpacks_without_end_is_refused() {
    let text = "// padding\n".repeat(200_000) + &tomb(Difficulty::Easy).write();
    let link = link::of_tomb("", &Tomb::read(text.as_bytes()).unwrap());
    assert_eq!(link::tomb_in(&link), Err(LinkError::TooLarge));
}

#[test]
fn a_backup_restores_everything_and_loses_nothing_that_is_here() {
    let [(old_home, old), (new_home, new)] = [empty(), empty()];
    for (library, word, ticks, day) in [(&old, "old", 50, 3), (&new, "new", 90, 4)] {
        library.add("Camp", &titled(word)).unwrap();
        let time = Time { ticks, deaths: 0 };
        Times::update(library.home(), |times| {
            times.add("key", time, Some(Day(day)))
        })
        .unwrap();
        fs::create_dir(library.home().join("best")).unwrap();
        fs::write(library.home().join("best/key.run.ron"), word).unwrap();
        fs::write(library.home().join("game.ron"), word).unwrap();
    }
    old.add("Deep", &tomb(Difficulty::Easy)).unwrap();
    fs::write(old_home.path().join("levels/torn.level.ron"), b"\xff\xfd").unwrap();
    let (backup, left_out) = old.backup().unwrap();
    assert!(left_out[0].to_string().contains("torn.level.ron"));

    assert_eq!(
        receive(&new, None, &backup),
        Ok(Received::Backup { restored: 5 })
    );
    assert_eq!(
        receive(&new, None, &backup),
        Ok(Received::Backup { restored: 0 })
    );
    assert_eq!(
        [title(&new, "Camp"), title(&new, "Camp (2)")],
        ["new", "old"]
    );
    assert_eq!(new.open::<Tomb>("Deep").unwrap().0, tomb(Difficulty::Easy));
    let times = Times::read(new.home()).unwrap();
    assert_eq!(
        (times.best("key").unwrap().ticks, times.streak(Day(4))),
        (50, 2)
    );
    let text = |name| fs::read_to_string(new_home.path().join(name)).unwrap();
    assert_eq!(
        ["best/key.run.ron", "game.ron", "bin/game.ron"].map(text),
        ["old", "old", "new"]
    );
}

#[test]
fn a_backup_writes_only_inside_the_library() {
    let (home, library) = empty();
    for (folder, name) in [("..", "a.ron"), ("levels", "../../a.ron"), ("", "run.sh")] {
        let backup = format!("Backup(version: 1, folders: {{{folder:?}: {{{name:?}: \"x\"}}}})");
        assert!(
            receive(&library, None, &backup)
                .unwrap_err()
                .contains("not a file that the game keeps")
        );
    }
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
}
