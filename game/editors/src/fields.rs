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

const MOST_STOPS: usize = 300;

/// Returns the key of a line of points that was pressed, since those are changed in the picture.
pub fn blocks_ui<D: Document>(
    ui: &mut Ui,
    blocks: &[Block<D>],
    explains: bool,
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
            if explains {
                lists::aside(ui, field.setting.help);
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
                is_whole: false,
            };
            return scale.show(ui, name, label, field, value, Value::Number);
        }
        (Form::Count { min, max }, Value::Count(value)) => {
            let scale = Scale {
                min: min as f32,
                max: max as f32,
                unit: "",
                is_whole: true,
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

struct Scale {
    min: f32,
    max: f32,
    unit: &'static str,
    is_whole: bool,
}

impl Scale {
    /// What a press of plus adds to `value`. Sizes take longer steps as they grow, so that a slider
    /// is as useful for a doorstep as for a cliff.
    fn step(&self, value: f32) -> f32 {
        match value {
            _ if self.is_whole => 1.0,
            _ if self.unit == "°" => 5.0,
            _ if self.max - self.min <= 2.0 => 0.05,
            _ if self.min < 0.0 => 0.5,
            ..4.0 => 0.1,
            ..12.0 => 0.5,
            ..40.0 => 1.0,
            ..120.0 => 5.0,
            _ => 20.0,
        }
    }

    /// The values that a slider stops at, `value` among them. None if they are too many to slide along.
    fn stops(&self, value: f32) -> Option<Vec<f32>> {
        let next = |&stop: &f32| {
            let step = self.step(stop);
            (stop < self.max)
                .then(|| round(((stop / step + 0.01).floor() + 1.0) * step).min(self.max))
        };
        let mut stops =
            Vec::from_iter(std::iter::successors(Some(self.min), next).take(MOST_STOPS));
        if !stops.contains(&value) {
            stops.insert(stops.partition_point(|&stop| stop < value), value);
        }
        (stops.len() < MOST_STOPS).then_some(stops)
    }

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
        let response = if let Some(stops) = self.stops(was) {
            let mut place = stops.partition_point(|&stop| stop < was) as f32;
            let response = thumb::slider(
                ui,
                name,
                [label, &shown],
                &mut place,
                0.0..=(stops.len() - 1) as f32,
                1.0,
            );
            value = stops[place as usize];
            response
        } else {
            let (response, by) = thumb::stepper(ui, name, label, &shown);
            value += by as f32 * self.step(was);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slider_for_a_size_is_fine_at_its_small_end_and_reaches_both_limits() {
        let scale = Scale {
            min: 0.05,
            max: 210.0,
            unit: "m",
            is_whole: false,
        };
        let stops = scale.stops(4.3).unwrap();
        assert!(stops.is_sorted_by(|a, b| a < b) && stops[stops.len() / 2] < 12.0);
        assert!(stops.starts_with(&[0.05, 0.1, 0.2]) && stops.ends_with(&[200.0, 210.0]));
        assert!(stops.windows(3).any(|three| three == [4.0, 4.3, 4.5]));
    }
}
