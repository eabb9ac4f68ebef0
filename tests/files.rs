//! Work is never lost, and a bad file is never touched.

use std::fs;

use common::{document::Document, level::Level};

use crate::{
    viewport::YARD,
    window::{Desktop, eventually},
};

#[test]
fn unsaved_work_comes_back_after_a_kill_and_is_asked_about_on_quitting() {
    let desktop = Desktop::new();
    let file = desktop.file("Ярлык é 城/yard.level.ron", YARD);
    let mut studio = desktop.studio(Some(&file));
    studio.click("outliner:door");
    studio.set("name", "gate");
    eventually("a copy for recovery", || {
        let copies = fs::read_dir(desktop.home.path().join("recovery"))
            .into_iter()
            .flatten()
            .flatten();
        let mut texts = copies
            .filter(|copy| Level::is_named(&copy.path()))
            .flat_map(|copy| fs::read_to_string(copy.path()));
        texts
            .find(|text| text.contains("\"gate\""))
            .ok_or_else(String::new)
    });
    drop(studio);
    assert_eq!(fs::read_to_string(&file).unwrap(), YARD);

    let mut studio = desktop.studio(None);
    let report = studio.report();
    assert!(
        report["document"] == "yard" && report["saved"] == false,
        "{report}"
    );
    studio.press("ctrl+q");
    studio.click("dialog:Cancel");
    studio.press("ctrl+q");
    let save = studio.at("dialog:Save");
    studio.point(save);
    studio.xdotool(&["click", "1"]);
    assert_eq!(studio.wait_for_exit(), Some(0));
    assert_eq!(
        fs::read_to_string(&file).unwrap(),
        YARD.replace("\"door\",", "\"door\", name: \"gate\",")
    );

    // Nothing is left to recover, and the file is among the recent ones.
    let mut studio = desktop.studio(None);
    assert_ne!(studio.report()["document"], "yard");
    studio.click("menus:File");
    studio.click("recent:0");
    assert_eq!(studio.report()["document"], "yard");
}

#[test]
fn both_programs_refuse_a_conflicted_file_by_its_line() {
    let desktop = Desktop::new();
    let file = desktop.file(
        "bad.level.ron",
        &YARD.replace("    ground", "<<<<<<< HEAD\n    ground"),
    );
    for program in ["studio", "game"] {
        let output = desktop.command(program).arg(&file).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(
            String::from_utf8_lossy(&output.stderr)
                .contains("bad.level.ron:4:1: this is a merge conflict")
        );
    }
}
