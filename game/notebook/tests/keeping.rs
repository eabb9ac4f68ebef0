//! What the notebook keeps, with two windows and with files that are damaged.

use std::{fs, path::Path};

use common::library::Library;
use notebook::{
    Here, Notebook,
    loading::{Loading, Phase},
    sketch::Sketch,
};
use widgets::thumb::{self, Rehearsal};

/// With the notebook open at the settings.
fn window(home: &Path) -> Rehearsal<Notebook> {
    let mut notebook = Notebook::new(Library::at(home));
    notebook.open();
    let mut window = Rehearsal::new(Rehearsal::<()>::SCREENS[1], notebook, |ui, notebook| {
        notebook.ui(ui, &Here::default());
    });
    window.tap("tab:Notes");
    window
}

#[test]
fn two_windows_do_not_undo_each_other() {
    let home = tempfile::tempdir().unwrap();
    let (mut one, mut other) = (window(home.path()), window(home.path()));
    one.tap("volume:less");
    other.tap("invert-look");
    one.tap("reduced-motion");
    let kept = Notebook::new(Library::at(home.path()))
        .preferences()
        .clone();
    assert_eq!(
        (kept.volume, kept.inverts_look, kept.reduced_motion),
        (90, true, true)
    );
}

#[test]
fn a_damaged_file_is_named_and_set_aside() {
    let home = tempfile::tempdir().unwrap();
    for (copy, damaged) in [(1, "(version: 1, kept: (volume: loud))"), (2, "\0\0")] {
        fs::write(home.path().join("settings.ron"), damaged).unwrap();
        let mut window = window(home.path());
        window.tap("volume:less");
        let (aside, troubles) = (
            format!("settings.damaged-{copy}.ron"),
            window.state.take_troubles(),
        );
        assert!(
            troubles.len() == 1
                && troubles[0].contains("settings.ron:1:")
                && troubles[0].contains(&aside),
            "{troubles:?}"
        );
        assert_eq!(
            fs::read_to_string(home.path().join(aside)).unwrap(),
            damaged
        );
        assert_eq!(
            Notebook::new(Library::at(home.path())).preferences().volume,
            90
        );
    }
}

#[test]
fn a_newer_file_is_left_alone_and_settings_still_work() {
    let home = tempfile::tempdir().unwrap();
    let (path, newer) = (
        home.path().join("settings.ron"),
        "(version: 2, kept: (smell: 3))",
    );
    fs::write(&path, newer).unwrap();
    let mut window = window(home.path());
    window.tap("volume:less");
    assert_eq!(window.state.preferences().volume, 90);
    assert_eq!(window.state.take_troubles().len(), 1);
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
}

#[test]
fn what_is_chosen_on_the_letters_is_written_in_signs() {
    let home = tempfile::tempdir().unwrap();
    let mut window = window(home.path());
    for name in [
        "tab:Papyrus",
        "papyrus:write",
        "words:rub",
        "words:space",
        "words:x",
        "words:done",
    ] {
        window.tap(name);
    }
    assert!(window.writing().contains(&"The gold falco x".to_owned()));
}

#[test]
fn larger_writing_takes_more_room() {
    let home = tempfile::tempdir().unwrap();
    let mut window = window(home.path());
    let width = |window: &Rehearsal<Notebook>| {
        let painter = window.ctx.debug_painter();
        thumb::ink::written(&painter, "Gold Falcon", thumb::BODY, 1000.0)
            .size()
            .x
    };
    let usual = width(&window);
    window.tap("text-size:less");
    assert!(width(&window) > 1.25 * usual);
}

#[test]
fn with_less_motion_the_loading_page_does_not_slide() {
    for is_still in [false, true] {
        let mut page = Loading::new("Here".into(), Sketch::Desert, Phase::Coming);
        page.advance(0.1, false);
        let output = egui::Context::default()
            .run_ui(Default::default(), |ui| page.paint(ui.ctx(), is_still));
        let lefts = output
            .shapes
            .iter()
            .map(|clipped| clipped.shape.visual_bounding_rect().left());
        assert_eq!(lefts.fold(f32::MAX, f32::min) < 0.0, is_still);
        output.drop_without_applying_deltas();
    }
}
