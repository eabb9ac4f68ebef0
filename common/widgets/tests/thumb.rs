//! The thumb kit under a finger and a gamepad.

use egui::{Ui, vec2};
use widgets::thumb::{self, Button::*, Rehearsal};

#[derive(Default)]
struct Form {
    is_on: bool,
    letter: usize,
    volume: f32,
    name: String,
    chosen: Option<u8>,
}

fn form_ui(ui: &mut Ui, form: &mut Form) {
    let page = thumb::safe(ui.ctx()).with_max_x(700.0);
    thumb::scroll(&mut thumb::within(ui, "page", page), "form", |ui| {
        thumb::toggle(ui, "on", "On", &mut form.is_on);
        thumb::choice(
            ui,
            "letter",
            "Letter",
            &["a", "b", "c", "d", "e"],
            &mut form.letter,
        );
        thumb::slider(
            ui,
            "volume",
            ["Volume", "some"],
            &mut form.volume,
            0.0..=10.0,
            1.0,
        );
        thumb::text_row(ui, "name", "Name", &mut form.name);
        for row in 0..12 {
            if thumb::row(ui, &format!("row:{row}"), "", ["A row", ""], false).clicked() {
                form.chosen = Some(row);
            }
        }
    });
}

fn form() -> Rehearsal<Form> {
    Rehearsal::new(Rehearsal::<Form>::SCREENS[2], Form::default(), form_ui)
}

#[test]
fn a_gamepad_works_every_widget_and_the_list_follows_the_mark() {
    let mut form = form();
    for button in [
        A, Down, Right, A, Down, A, Down, Right, Right, Down, A, A, Right, A, X, A, Start,
    ] {
        form.press(button);
        assert_eq!(form.faults(), [""; 0]);
    }
    let Form {
        is_on,
        letter,
        volume,
        name,
        ..
    } = &form.state;
    assert_eq!(
        (*is_on, *letter, *volume, name.as_str()),
        (true, 2, 2.0, "qw")
    );
    [Down; 12]
        .into_iter()
        .chain([A])
        .for_each(|button| form.press(button));
    assert_eq!(form.state.chosen, Some(11));
    assert!(form.marks["row:11"].height() > 87.0);
}

#[test]
fn a_finger_slides_sideways_and_scrolls_upwards() {
    let mut form = form();
    let middle = form.marks["volume"].center();
    form.stroke(&[middle, middle + vec2(60.0, 0.0), middle + vec2(400.0, 0.0)]);
    assert_eq!(form.state.volume, 10.0);
    form.tap("volume:less");
    form.stroke(&[0.0, 60.0, 120.0, 200.0].map(|up| middle - vec2(0.0, up)));
    assert_eq!(form.state.volume, 9.0);
    assert!(!form.marks.contains_key("on"));
}

#[test]
fn the_audit_names_each_broken_rule() {
    let bad = Rehearsal::new(Rehearsal::<()>::SCREENS[0], (), |ui, ()| {
        let square = |x, side| egui::Rect::from_min_size(egui::pos2(x, 300.0), vec2(side, side));
        thumb::target(ui, square(0.0, 88.0), "edge");
        thumb::target(ui, square(95.0, 80.0), "small");
        _ = ui.put(
            square(500.0, 100.0),
            egui::Button::new(egui::RichText::new("tiny").size(20.0)),
        );
    });
    let faults = bad.faults().join("\n");
    for fault in [
        "edge is at the edge",
        "small is only",
        "too near edge",
        "not of the kit",
        "written at 20",
    ] {
        assert!(faults.contains(fault), "{fault} is not in {faults}");
    }
}
