//! The settings and links that an editor lists for some items, or for the level.

use common::{
    document::{Edit, Refusal},
    id::Id,
    level::{Header, Item, Level, Link},
    settings::{Setting, Settings, Typed, Value},
};
use widgets::fields::Field;

use crate::{Block, Selection};

type Outcome = Result<Edit<Level>, Refusal>;

/// Their names, their kinds' settings and their place; or with nothing selected, the level's.
pub fn blocks(level: &Level, selection: &Selection) -> Vec<Block<Level>> {
    let items: Vec<&Item> = level.items_among(selection).map(|item| &**item).collect();
    if items.is_empty() {
        return header_blocks(level.header());
    }
    let (names, place) = Field::shared_by(items.iter().map(|&item| item as &dyn Settings))
        .into_iter()
        .partition(|field| matches!(field.value, Value::Text(_)));
    let own = |level: &Level, ids: &Selection, setting: &Setting, value: Value| {
        Ok(level.modify(&verb(setting), ids, |item| {
            item.set(setting.key, value.clone())
        }))
    };
    vec![
        Block {
            heading: "",
            fields: names,
            set: own,
        },
        Block {
            heading: "Settings",
            fields: Field::shared_by(items.iter().map(|item| &item.kind as &dyn Settings)),
            set: |level, ids, setting, value| {
                Ok(level.modify(&verb(setting), ids, |item| {
                    item.kind.set(setting.key, value.clone())
                }))
            },
        },
        Block {
            heading: "Place",
            fields: place,
            set: own,
        },
    ]
}

fn header_blocks(header: &Header) -> Vec<Block<Level>> {
    let fields = |settings: &dyn Settings| Field::shared_by([settings].into_iter());
    vec![
        Block {
            heading: "",
            fields: Vec::from_iter(Field::across(
                &Header::TITLE,
                [header.title.clone()].into_iter(),
            )),
            set: |level, _, _, value| {
                Ok(level.modify_header("Set the title", |header| {
                    header.title = String::from_value(value).unwrap_or_default()
                }))
            },
        },
        Block {
            heading: "Ground",
            fields: fields(&header.ground),
            set: |level, _, setting, value| {
                set_in(level, "ground", |header| &mut header.ground, setting, value)
            },
        },
        Block {
            heading: "Weather",
            fields: fields(&header.weather),
            set: |level, _, setting, value| {
                set_in(
                    level,
                    "weather",
                    |header| &mut header.weather,
                    setting,
                    value,
                )
            },
        },
        Block {
            heading: "Boy",
            fields: fields(&header.boy),
            set: |level, _, setting, value| {
                set_in(level, "boy", |header| &mut header.boy, setting, value)
            },
        },
    ]
}

fn set_in(
    level: &Level,
    name: &str,
    section: fn(&mut Header) -> &mut dyn Settings,
    setting: &Setting,
    value: Value,
) -> Outcome {
    let step = format!("{} the {name}", verb(setting));
    Ok(level.modify_header(&step, |header| section(header).set(setting.key, value)))
}

fn verb(setting: &Setting) -> String {
    format!("Set “{}” of", setting.label)
}

/// The links that come from an item, each with the item that holds it.
pub fn links_from(level: &Level, source: Id) -> impl Iterator<Item = (&Item, &Link)> {
    level.items().flat_map(move |target| {
        let from_it = target.links.iter().filter(move |link| link.from == source);
        from_it.map(move |link| (&**target, link))
    })
}
