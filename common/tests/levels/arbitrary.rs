//! Random levels for the property tests.

use common::{
    id::Id,
    level::{Header, Item, Kind, Level},
    settings::{Form, Settings, Value},
};
use proptest::{
    collection::vec,
    option,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

pub fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1910),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Text with everything that could end a string or start a comment.
pub fn text() -> impl Strategy<Value = String> {
    "([a-c \"'\\\\\n\r\t\0(),\u{feff}\u{301}é城𓅃]|//|/\\*|<<<<<<<){0,8}"
}

/// Raw material for one setting, turned into whatever form the setting has.
#[derive(Clone, Debug)]
pub struct Raw {
    which: Index,
    number: f32,
    text: String,
}

pub fn raw() -> impl Strategy<Value = Raw> {
    let number =
        prop_oneof![4 => -20.0_f32..20.0, 1 => -3000.0_f32..3000.0, 1 => proptest::num::f32::ANY];
    (any::<Index>(), number, text()).prop_map(|(which, number, text)| Raw {
        which,
        number,
        text,
    })
}

impl Raw {
    pub fn set_on(&self, settings: &mut dyn Settings) {
        if settings.described().is_empty() {
            return;
        }
        let setting = self.which.get(settings.described());
        let value = match setting.form {
            Form::Number { .. } => Value::Number(self.number),
            Form::Count { .. } => Value::Count(self.number as u32),
            Form::Switch => Value::Switch(self.number > 0.0),
            Form::Choice(choices) => Value::Choice(choices[self.number as usize % choices.len()]),
            Form::Points { .. } => {
                Value::Points(vec![glam::Vec3::splat(self.number); self.text.len()])
            }
            Form::Text { .. } => Value::Text(self.text.clone()),
        };
        // Stored unchecked, as a careless editor might.
        settings.store(setting.key, value);
    }
}

fn small_id() -> impl Strategy<Value = Id> {
    (0..16_u8).prop_map(|number| Id::derived(&number.to_string()))
}

pub fn item() -> impl Strategy<Value = Item> {
    let links = vec(
        (
            small_id(),
            select(&["on", "pulled", ""][..]),
            select(&["in", "open"][..]),
        ),
        0..3,
    );
    let comments = vec(
        select(&["// a note", "//", "/* one\n  /* two */ */", "/// \"城\""][..]),
        0..2,
    );
    let parts = (
        small_id(),
        select(Kind::all()),
        vec(raw(), 0..8),
        links,
        comments,
    );
    (
        parts,
        option::of(any::<(i32, i32)>()),
        any::<(bool, bool)>(),
    )
        .prop_map(
            |((id, kind, values, links, comments), node, (hidden, locked))| {
                let comments = comments.into_iter().map(String::from).collect();
                let mut item = Item {
                    node,
                    hidden,
                    locked,
                    comments,
                    ..Item::new(id, kind)
                };
                for value in values {
                    value.set_on(&mut item);
                    value.set_on(&mut item.kind);
                }
                links.into_iter().fold(item, |item, (from, output, input)| {
                    item.linked(from, output, input)
                })
            },
        )
}

pub fn level() -> impl Strategy<Value = Level> {
    (text(), raw(), raw(), raw(), vec(item(), 0..12)).prop_map(
        |(title, ground, weather, boy, items)| {
            let mut header = Header {
                title,
                ..Default::default()
            };
            ground.set_on(&mut header.ground);
            weather.set_on(&mut header.weather);
            boy.set_on(&mut header.boy);
            Level::new(header, items)
        },
    )
}
