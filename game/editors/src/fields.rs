//! A row for any described setting, named `field:KEY`.

use common::{
    document::Document,
    number::{counted, round},
    settings::{Form, Value},
};
use desk::{Block, Desk, Requests};
use egui::{Id, Response, Sense, Ui, vec2};
use widgets::{
    fields::{Field, FieldEvent, parse_number},
    glyphs,
    thumb::{self, Words, Written, icon, ink},
};

use crate::lists;

/// A range of more steps than this is too coarse to slide along.
const MOST_STEPS: f32 = 1000.0;

/// Returns the key of a line of points that was pressed, since those are changed in the picture.
pub fn blocks_ui<D: Document>(
    ui: &mut Ui,
    blocks: &[Block<D>],
    desk: &Desk<D>,
    requests: &mut Requests<D>,
) -> Option<&'static str> {
    let mut points = None;
    for block in blocks.iter().filter(|block| !block.fields.is_empty()) {
        if !block.heading.is_empty() {
            lists::heading(ui, block.heading);
        }
        for field in &block.fields {
            match field_ui(ui, field) {
                Some(FieldEvent::Set(Value::Points(_))) => points = Some(field.setting.key),
                Some(event) => block.obey(desk, field, event, requests),
                None => {}
            }
        }
    }
    if ui.input(|input| input.pointer.any_down()) {
        requests.hold(sliding());
    }
    points
}

/// The owner of a slider's gesture.
fn sliding() -> Id {
    Id::new("sliding")
}

pub fn field_ui(ui: &mut Ui, field: &Field) -> Option<FieldEvent> {
    let (setting, name) = (field.setting, &format!("field:{}", field.setting.key));
    let label = &match field.is_mixed {
        true => format!("{} (mixed)", setting.label),
        false => setting.label.to_owned(),
    };
    let (response, value) = match (setting.form, field.value.clone()) {
        (Form::Number { min, max, unit }, Value::Number(value)) => {
            let scale = Scale {
                min,
                max,
                unit,
                step: step_of(max - min, unit),
            };
            return scale.show(ui, name, label, field, value, Value::Number);
        }
        (Form::Count { min, max }, Value::Count(value)) => {
            let scale = Scale {
                min: min as f32,
                max: max as f32,
                unit: "",
                step: 1.0,
            };
            return scale.show(ui, name, label, field, value as f32, |count| {
                Value::Count(count.round() as u32)
            });
        }
        (Form::Choice(choices), Value::Choice(chosen)) => {
            let labels: Vec<_> = choices.iter().map(|choice| choice.label).collect();
            let mut index = choices
                .iter()
                .position(|choice| *choice == chosen)
                .unwrap_or(0);
            (
                thumb::choice(ui, name, label, &labels, &mut index),
                Value::Choice(choices[index]),
            )
        }
        (_, Value::Text(mut text)) => {
            let response = thumb::text_row(ui, name, label, &mut text);
            if matches!(setting.form, Form::Text { in_signs: true, .. }) {
                signs_ui(ui, &text);
            }
            (response, Value::Text(text))
        }
        (_, Value::Points(points)) => {
            let words = [label.as_str(), &counted(points.len(), "point")];
            let row = thumb::row(ui, name, icon::PATH, words, false);
            return row
                .clicked()
                .then_some(FieldEvent::Set(Value::Points(points)));
        }
        (_, value) => {
            let mut is_on = value == Value::Switch(true);
            (
                thumb::toggle(ui, name, label, &mut is_on),
                Value::Switch(is_on),
            )
        }
    };
    response.changed().then_some(FieldEvent::Set(value))
}

/// What a press of plus or minus changes a number by.
fn step_of(span: f32, unit: &str) -> f32 {
    match span {
        _ if unit == "°" => 5.0,
        ..=2.0 => 0.05,
        ..=25.0 => 0.1,
        _ => 0.5,
    }
}

struct Scale {
    min: f32,
    max: f32,
    unit: &'static str,
    step: f32,
}

impl Scale {
    fn show(
        &self,
        ui: &mut Ui,
        name: &str,
        label: &str,
        field: &Field,
        was: f32,
        to_value: fn(f32) -> Value,
    ) -> Option<FieldEvent> {
        let space = if matches!(self.unit, "" | "°") {
            ""
        } else {
            " "
        };
        let (shown, mut value) = (format!("{}{space}{}", round(was), self.unit), was);
        let response = if (self.max - self.min) / self.step <= MOST_STEPS {
            thumb::slider(
                ui,
                name,
                [label, &shown],
                &mut value,
                self.min..=self.max,
                self.step,
            )
        } else {
            let (response, by) = thumb::stepper(ui, name, label, &shown);
            value += by as f32 * self.step;
            response
        };
        if value != was {
            return Some(FieldEvent::Trying(sliding(), to_value(value)));
        }
        let title = || format!("{label}: {}", field.setting.form);
        let typed = typed_ui(ui, &response, || Words::new(&title(), &was.to_string()))?;
        let number =
            parse_number(&typed, self.unit).filter(|number| (self.min..=self.max).contains(number));
        Some(number.map_or_else(
            || FieldEvent::Refused(field.advice()),
            |number| FieldEvent::Set(to_value(number)),
        ))
    }
}

/// A tap on a number opens it to be typed.
fn typed_ui(ui: &Ui, row: &Response, open: impl FnOnce() -> Words) -> Option<String> {
    let Some(mut words) = ui.data_mut(|data| data.remove_temp::<Words>(row.id)) else {
        if row.clicked() {
            ui.data_mut(|data| data.insert_temp(row.id, open()));
        }
        return None;
    };
    match thumb::words(ui, &mut words) {
        Some(Written::Done(text)) => return Some(text),
        Some(Written::Cancelled) => {}
        None => _ = ui.data_mut(|data| data.insert_temp(row.id, words)),
    }
    None
}

/// The signs that some words make, and whatever could not be written.
fn signs_ui(ui: &mut Ui, text: &str) {
    let writing = common::glyphs::Writing {
        repeats: false,
        ..common::glyphs::Writing::of(text)
    };
    if !writing.groups.is_empty() {
        let size = vec2(ui.available_width(), thumb::TARGET);
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        glyphs::paint(
            ui.painter(),
            &writing,
            rect,
            Default::default(),
            Some(ink::PENCIL),
        );
    }
    for fault in writing.faults {
        lists::aside(ui, &format!("{} {fault}", icon::WARNING));
    }
}
