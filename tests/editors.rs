//! The editors in the real game.

use common::{document::Document, level::Level, library::Library};
use serde_json::Value;

use crate::window::{Desktop, Window, eventually};

/// Taps something once no page covers it, and waits for what that does.
fn tap(game: &mut Window, name: &str, what: &str, is_so: impl Fn(&Value) -> bool) {
    game.wait(name, |report| {
        report["loading"] == false && !report["rects"][name].is_null()
    });
    let [x, y] = game.at(name).map(|along| along.round().to_string());
    game.xdotool(&["mousemove", &x, &y, "click", "1"]);
    game.wait(what, is_so);
}

#[test]
fn a_level_is_changed_played_and_undone_without_leaving_the_game() {
    let desktop = Desktop::new();
    let text = r#"Level(version: 1, ground: (dune_height: 0), items: [
        (id: "start", kind: Start(), at: (0, 0, 8), turn: 180), (id: "crate", kind: Crate(), at: (-2, 0, 1))])"#;
    let (library, level) = (
        Library::at(desktop.home.path()),
        Level::read(text.as_bytes()).unwrap(),
    );
    library.add("yard", &level).unwrap();
    let is_kept = |count| {
        eventually("the library's copy", || {
            let items = library.open::<Level>("yard").unwrap().0.items().len();
            (items == count)
                .then_some(())
                .ok_or(format!("{items} items"))
        })
    };

    let game = &mut desktop.open("game", "640x360", ["--phone", "--edit", "yard"]);
    tap(game, "item:crate", "the choice", |report| {
        report["editor"]["selection"][0] == "crate"
    });
    tap(game, "tool:Remove", "a step", |report| {
        report["editor"]["steps"] == 1
    });
    is_kept(1);
    tap(game, "tool:Play", "play", |report| {
        report["mode"] == "trying"
    });
    tap(game, "back-to-editor", "the editor", |report| {
        report["mode"] == "editing"
    });
    game.wait("the page to go", |report| report["loading"] == false);
    game.xdotool(&["key", "ctrl+z"]);
    is_kept(2);
    tap(game, "tool:More", "More", |report| {
        !report["rects"]["more:close"].is_null()
    });
    tap(game, "more:Leave the editor", "the level", |report| {
        report["mode"] == "playing" && report["editor"].is_null()
    });
}
