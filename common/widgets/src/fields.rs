//! An editor for any described setting, of one thing or of many at once.

use std::cell::RefCell;

use common::settings::{Form, Setting, Settings, Typed, Value};
use egui::{
    Checkbox, ComboBox, DragValue, Key, Response, RichText, Sense, TextEdit, Ui, WidgetInfo,
    WidgetType, vec2,
};

use crate::{
    controls, glyphs,
    probe::Probed,
    theme::{self, ROW_HEIGHT},
};

const MIXED: &str = "Mixed";

/// What a person did to a field.
#[derive(Clone, Debug, PartialEq)]
pub enum FieldEvent {
    /// A finished choice.
    Set(Value),
    /// A value on the way, from the widget being typed in or dragged. It is shown at once, so
    /// saving, playing or choosing something else never loses what was typed.
    Trying(egui::Id, Value),
    /// What was being tried is not wanted after all.
    Abandoned,
    /// What was typed is not allowed, for this reason, and is taken back.
    Refused(String),
}

/// A setting's value across the things being edited.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub setting: &'static Setting,
    /// The first thing's value.
    pub value: Value,
    pub is_mixed: bool,
    pub default: Option<Value>,
}

impl Field {
    /// The settings that all of `things` have.
    pub fn shared_by<'a>(mut things: impl Iterator<Item = &'a dyn Settings>) -> Vec<Self> {
        let Some(first) = things.next() else {
            return Vec::new();
        };
        let field = |(setting, value): (&'static Setting, Value)| Self {
            setting,
            value,
            is_mixed: false,
            default: first.default_of(setting.key),
        };
        let mut fields: Vec<_> = first.values().into_iter().map(field).collect();
        for thing in things {
            fields.retain_mut(|field| {
                let value = thing.get(field.setting.key);
                field.is_mixed |= value.as_ref() != Some(&field.value);
                value.is_some()
            });
        }
        fields
    }

    /// One setting across some values; none if there are none.
    pub fn across<T: Typed + PartialEq>(
        setting: &'static Setting,
        mut values: impl Iterator<Item = T>,
    ) -> Option<Self> {
        let first = values.next()?;
        Some(Self {
            setting,
            value: first.to_value(),
            is_mixed: values.any(|value| value != first),
            default: None,
        })
    }

    /// A row with the label in one column and the editor in the other.
    pub fn show(&self, ui: &mut Ui) -> Option<FieldEvent> {
        let row = |ui: &mut Ui| {
            let label = label_ui(ui, self.setting.label).on_hover_ui(|ui| self.help_ui(ui));
            let mut event = self.editor_ui(ui, &label);
            label.context_menu(|ui| {
                if let Some(default) = &self.default
                    && ui.button("Reset to default").clicked()
                {
                    event = Some(FieldEvent::Set(default.clone()));
                }
            });
            event
        };
        let event = ui
            .push_id(self.setting.key, |ui| ui.horizontal_top(row).inner)
            .inner;
        if let (Form::Text { in_signs: true, .. }, Value::Text(text), false) =
            (self.setting.form, &self.value, self.is_mixed)
        {
            // In a scope of its own, so that the rows below keep their ids as it grows.
            ui.scope(|ui| glyphs::preview_ui(ui, text));
        }
        event
    }

    fn help_ui(&self, ui: &mut Ui) {
        ui.label(self.setting.help);
        if let (Form::Number { .. } | Form::Count { .. }, Some(default)) =
            (self.setting.form, &self.default)
        {
            ui.weak(format!(
                "{}. Usually {default}; right-click to reset.",
                self.setting.form
            ));
        }
    }

    fn editor_ui(&self, ui: &mut Ui, label: &Response) -> Option<FieldEvent> {
        let (response, event) = match (self.setting.form, &self.value) {
            (Form::Number { min, max, unit }, &Value::Number(number)) => {
                let speed = if unit == "°" {
                    0.5
                } else {
                    ((max - min) / 400.0).clamp(0.005, 0.05)
                };
                self.number_ui(ui, number, speed, unit, Value::Number)
            }
            (Form::Count { .. }, &Value::Count(count)) => {
                self.number_ui(ui, count as f32, 0.05, "", |count| {
                    Value::Count(count.round() as u32)
                })
            }
            (Form::Points { max }, Value::Points(points)) => {
                crate::points::points_ui(ui, points, max)
            }
            (Form::Choice(choices), Value::Choice(chosen)) => {
                let mut event = None;
                let shown = if self.is_mixed { MIXED } else { chosen.label };
                let list = ComboBox::from_id_salt("choice")
                    .width(ui.available_width())
                    .truncate()
                    .selected_text(shown);
                let list = list.show_ui(ui, |ui| {
                    for choice in choices {
                        let row =
                            ui.selectable_label(!self.is_mixed && choice == chosen, choice.label);
                        if row
                            .probed(ui, format_args!("choice:{}", choice.key))
                            .clicked()
                        {
                            event = Some(FieldEvent::Set(Value::Choice(*choice)));
                        }
                    }
                });
                (list.response, event)
            }
            (
                Form::Text {
                    max_chars,
                    multiline,
                    ..
                },
                Value::Text(text),
            ) => self.text_ui(ui, text, max_chars, multiline),
            _ => {
                let mut on = self.value == Value::Switch(true) && !self.is_mixed;
                let response = ui.add(Checkbox::without_text(&mut on).indeterminate(self.is_mixed));
                let event = response
                    .changed()
                    .then_some(FieldEvent::Set(Value::Switch(on)));
                (response, event)
            }
        };
        let response = response
            .labelled_by(label.id)
            .probed(ui, format_args!("field:{}", self.setting.key));
        let escaped = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape));
        if escaped {
            Some(FieldEvent::Abandoned)
        } else {
            event
        }
    }

    fn number_ui(
        &self,
        ui: &mut Ui,
        shown: f32,
        speed: f32,
        unit: &str,
        to_value: fn(f32) -> Value,
    ) -> (Response, Option<FieldEvent>) {
        let is_typing = ui.memory(|memory| memory.has_focus(ui.next_auto_id()));
        let typed = RefCell::new(None);
        let mut number = shown;
        // The widget keeps what was typed only while it sees the value that it last set.
        let get_set = |new: Option<f64>| {
            if let Some(Value::Number(allowed)) = new.map(|new| self.allowed(to_value(new as f32)))
            {
                number = allowed;
            }
            f64::from(number)
        };
        let hides_value = self.is_mixed && !is_typing;
        let field = DragValue::from_get_set(get_set)
            .speed(speed)
            .suffix(match unit {
                _ if hides_value => String::new(),
                "" | "°" => unit.to_owned(),
                _ => format!(" {unit}"),
            })
            .custom_formatter(|number, _| {
                if hides_value {
                    MIXED.into()
                } else {
                    (number as f32).to_string()
                }
            })
            .custom_parser(|text| {
                typed
                    .borrow_mut()
                    .insert(parse_number(text, unit))
                    .map(f64::from)
            });
        ui.spacing_mut().interact_size.x = ui.available_width();
        let response = ui.add(field);

        let is_wrong_id = response.id.with("is wrong");
        let typed = typed
            .into_inner()
            .filter(|_| is_typing && response.has_focus());
        if let Some(typed) = typed {
            let is_wrong =
                typed.is_none_or(|typed| self.setting.objection(&to_value(typed)).is_some());
            ui.data_mut(|data| data.insert_temp(is_wrong_id, is_wrong));
        }
        let is_wrong = ui.data(|data| data.get_temp(is_wrong_id)).unwrap_or(false);

        if !response.has_focus() {
            ui.data_mut(|data| data.remove::<bool>(is_wrong_id));
        } else if is_wrong {
            response.show_tooltip_text(RichText::new(self.advice()).color(theme::WARNING));
        }
        let event = if is_wrong && !response.has_focus() {
            Some(FieldEvent::Refused(self.advice()))
        } else {
            let is_set = number != shown || typed.flatten().is_some();
            is_set.then(|| FieldEvent::Trying(response.id, to_value(number)))
        };
        (response, event)
    }

    /// What to say of a number that it does not take.
    pub fn advice(&self) -> String {
        format!(
            "{} takes a number from {}.",
            self.setting.label, self.setting.form
        )
    }

    /// The nearest value the setting allows, as a number.
    fn allowed(&self, value: Value) -> Value {
        match self.setting.nearest(value) {
            Some(Value::Count(count)) => Value::Number(count as f32),
            other => other.unwrap_or_else(|| self.value.clone()),
        }
    }

    fn text_ui(
        &self,
        ui: &mut Ui,
        text: &str,
        max_chars: usize,
        multiline: bool,
    ) -> (Response, Option<FieldEvent>) {
        let mut text = if self.is_mixed {
            String::new()
        } else {
            text.to_owned()
        };
        let field = if multiline {
            TextEdit::multiline(&mut text).desired_rows(3)
        } else {
            TextEdit::singleline(&mut text)
        };
        let field = field
            .char_limit(max_chars)
            .hint_text(if self.is_mixed { MIXED } else { "" })
            .margin(vec2(6.0, 3.0))
            .desired_width(ui.available_width());
        let response = ui.add(field);
        let event = response
            .changed()
            .then_some(FieldEvent::Trying(response.id, Value::Text(text)));
        (response, event)
    }
}

/// The left column of a row of settings.
pub fn label_ui(ui: &mut Ui, label: &str) -> Response {
    let width = (ui.available_width() * 0.36).clamp(56.0, 128.0);
    let (rect, response) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, label));
    controls::paint_line(ui, rect, label, theme::body(), theme::TEXT_WEAK);
    response
}

/// A number as people type one: with a decimal comma, or with its unit. "1,000" could be one or
/// a thousand, so it is neither.
pub fn parse_number(text: &str, unit: &str) -> Option<f32> {
    let text = text.trim().trim_end_matches(unit).trim().replace('−', "-");
    let is_ambiguous = text.split_once(',').is_some_and(|(whole, rest)| {
        rest.len() == 3 && !whole.trim_start_matches(['-', '0']).is_empty()
    });
    text.replace(',', ".")
        .parse()
        .ok()
        .filter(|number: &f32| number.is_finite() && !is_ambiguous)
}

#[cfg(test)]
mod tests {
    use super::parse_number;

    #[test]
    fn numbers_are_read_as_people_type_them_or_not_at_all() {
        for (typed, number) in [
            ("1,5", 1.5),
            (" 2.5 m", 2.5),
            ("1e-7", 1e-7),
            ("−3", -3.0),
            ("0,125", 0.125),
        ] {
            assert_eq!(parse_number(typed, "m"), Some(number), "{typed}");
        }
        for typed in ["NaN", "inf", "", "1,000", "1,000.5", "3 cm"] {
            assert_eq!(parse_number(typed, "m"), None, "{typed}");
        }
    }
}
