//! Carries fields of a JSON object into described settings.

use std::collections::BTreeMap;

use common::settings::{Form, Setting, Settings, Value};
use glam::{Vec2, Vec3};
use serde::Deserialize;
use serde_json::Value as Json;

pub type Object = serde_json::Map<String, Json>;

/// How one of their fields becomes one of our settings.
#[derive(Deserialize)]
pub enum Rule {
    /// A setting of the same name. A choice goes by its place in the list.
    Same,
    To(String),
    /// Multiplied.
    Times(String, f32),
    /// A switch, the other way round.
    Not(String),
    /// By their index, or by false and true; an empty word where we have no such value.
    Among(String, Vec<String>),
    /// It has no effect there either, or none on what is seen or played.
    Unused,
}

pub type Rules = BTreeMap<String, Rule>;

/// Takes out of `source` each field that is carried over whole. `own` turns a place on the ground
/// into one in the item's own space.
pub fn carry(
    rules: &Rules,
    source: &mut Object,
    settings: &mut dyn Settings,
    own: &dyn Fn(Vec2) -> Vec3,
) {
    source.retain(|key, json| {
        let Some(rule) = rules.get(key) else {
            return true;
        };
        let ours = match rule {
            Rule::Unused => return false,
            Rule::Same => key,
            Rule::To(ours) | Rule::Times(ours, _) | Rule::Not(ours) | Rule::Among(ours, _) => ours,
        };
        let setting = settings
            .described()
            .iter()
            .find(|setting| setting.key == ours);
        let Some((setting, value)) =
            setting.and_then(|setting| Some((setting, value(rule, setting, json, own)?)))
        else {
            return true;
        };
        // What is past our limits is brought within them, and its source is kept too.
        let is_cut = setting.objection(&value).is_some();
        settings.set(ours, value);
        is_cut
    });
}

pub fn value(
    rule: &Rule,
    setting: &Setting,
    json: &Json,
    own: &dyn Fn(Vec2) -> Vec3,
) -> Option<Value> {
    let number = json.as_f64().or(json.as_bool().map(f64::from));
    let index = number
        .filter(|n| n.fract() == 0.0 && *n >= 0.0)
        .map(|n| n as usize);
    let word = match rule {
        Rule::Among(_, words) => Some(words.get(index?).filter(|word| !word.is_empty())?),
        _ => None,
    };
    Some(match (setting.form, rule) {
        (Form::Number { .. }, Rule::Among(..)) => Value::Number(word?.parse().ok()?),
        (Form::Number { .. }, Rule::Times(_, factor)) => Value::Number(number? as f32 * factor),
        (Form::Number { .. }, _) => Value::Number(number? as f32),
        (Form::Count { .. }, _) => Value::Count(index?.try_into().ok()?),
        (Form::Switch, _) => {
            Value::Switch((index.filter(|&index| index < 2)? == 1) != matches!(rule, Rule::Not(_)))
        }
        (Form::Choice(choices), Rule::Among(..)) => Value::Choice(
            *choices
                .iter()
                .find(|choice| Some(choice.key) == word.map(String::as_str))?,
        ),
        (Form::Choice(choices), _) => Value::Choice(*choices.get(index?)?),
        (Form::Text { .. }, _) => {
            Value::Text(word.map_or(json.as_str(), |word| Some(word))?.into())
        }
        (Form::Points { .. }, _) => Value::Points(
            Vec::<Vec2>::deserialize(json)
                .ok()?
                .into_iter()
                .map(own)
                .collect(),
        ),
    })
}

/// Whether a value says nothing that its absence would not.
pub fn is_neutral(json: &Json) -> bool {
    match json {
        Json::Null => true,
        Json::Bool(is_on) => !is_on,
        Json::Number(number) => number.as_f64() == Some(0.0),
        Json::String(text) => text.is_empty(),
        Json::Array(list) => list.is_empty(),
        Json::Object(object) => object.is_empty(),
    }
}
