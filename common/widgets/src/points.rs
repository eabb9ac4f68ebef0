//! The editor of a line of points. They are placed in a viewport; here they are added and taken away.

use common::settings::{Points, Value};
use egui::{Button, Response, Ui};
use glam::Vec3;

use crate::{fields::FieldEvent, icons, probe::Probed};

/// How far on a new last point is put.
const STRIDE: f32 = 4.0;

/// Where one more would go: on from the last, the way that the line is heading.
pub fn next(points: &[Vec3]) -> Vec3 {
    let mut back = points.iter().rev().copied();
    let (last, before) = (
        back.next().unwrap_or_default(),
        back.next().unwrap_or_default(),
    );
    last + (last - before).with_y(0.0).normalize_or(Vec3::Z) * STRIDE
}

pub(crate) fn points_ui(
    ui: &mut Ui,
    points: &Points,
    max: usize,
) -> (Response, Option<FieldEvent>) {
    let mut changed = points.clone();
    let mut button = |is_enabled, icon, help: &str| {
        let button = ui
            .add_enabled(is_enabled, Button::new(icon))
            .on_hover_text(help);
        button.probed(ui, format_args!("button:{help}")).clicked()
    };
    if button(!points.is_empty(), icons::MINUS, "Remove the last point") {
        changed.pop();
    }
    if button(points.len() < max, icons::PLUS, "Add a point") {
        changed.push(next(points));
    }
    let count = match points.len() {
        0 => "No points".to_owned(),
        1 => "1 point".to_owned(),
        count => format!("{count} points"),
    };
    let count = ui.add(egui::Label::new(count).truncate());
    let event = (changed != *points).then_some(FieldEvent::Set(Value::Points(changed)));
    (count.on_hover_text("Drag them in the viewport"), event)
}
