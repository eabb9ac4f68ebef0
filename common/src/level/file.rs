//! The text of a `.level.ron` file.

use std::{collections::BTreeMap, sync::Arc};

use glam::Vec3;
use serde::Deserialize;

use super::{Ground, Header, Item, Level, Link, VERSION, Weather};
use crate::{
    number,
    settings::{Settings, Typed},
    text::{self, Fields, FileWriter, ReadError, Source},
    wardrobe::Appearance,
};

#[derive(Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
struct LevelFile {
    #[serde(rename = "version")]
    _version: u32,
    #[serde(default)]
    title: String,
    #[serde(default)]
    ground: Ground,
    #[serde(default)]
    weather: Weather,
    #[serde(default)]
    boy: Appearance,
    #[serde(default)]
    items: Vec<Item>,
}

pub fn read(bytes: &[u8]) -> Result<Level, ReadError> {
    let source = Source::new(bytes, VERSION)?;
    let LevelFile {
        title,
        mut ground,
        mut weather,
        boy,
        items: listed,
        ..
    } = source.parse()?;
    if let Some(cause) = Header::TITLE.objection(&title.to_value()) {
        return Err(source.error(None, "title", cause));
    }
    source.admit(None, &mut ground)?;
    source.admit(None, &mut weather)?;

    let mut items = BTreeMap::new();
    let entries = source.entries("items");
    for (index, mut item) in listed.into_iter().enumerate() {
        let entry = entries.get(index);
        if item.turn.is_finite() {
            item.turn = number::wrap_degrees(item.turn);
        }
        let objection = item.objection().or_else(|| item.kind.objection());
        if let Some((key, cause)) = objection {
            let field = if matches!(key, "x" | "y" | "z") {
                "at"
            } else {
                key
            };
            return Err(source.error(entry, field, cause));
        }
        item.comments = entry
            .map(|entry| entry.comments.clone())
            .unwrap_or_default();
        let id = item.id;
        if let Some((first, _)) = items.insert(id, (entry, Arc::new(item.tidied()))) {
            return Err(source.repeated_id(id, first, entry));
        }
    }
    Ok(Level {
        header: Header {
            title,
            ground,
            weather,
            boy,
            comments: source.comments().clone(),
        },
        items: items
            .into_iter()
            .map(|(id, (_, item))| (id, item))
            .collect(),
    })
}

pub fn write(level: &Level) -> String {
    let header = &level.header;
    let ground = Fields::default().with_settings(&header.ground);
    let weather = Fields::default().with_settings(&header.weather);
    let boy = Fields::default().with_settings(&header.boy);
    let mut file = FileWriter::new("Level", VERSION, &header.comments);
    file.fields(
        Fields::default()
            .with_text("title", &header.title)
            .with_if(!ground.is_empty(), "ground", &ground)
            .with_if(!weather.is_empty(), "weather", &weather)
            .with_if(!boy.is_empty(), "boy", &boy),
    );
    file.list(
        "items",
        level
            .items()
            .map(|item| (&item.comments, item_fields(item))),
    );
    file.finish()
}

fn item_fields(item: &Item) -> Fields {
    let Vec3 { x, y, z } = item.at;
    let settings = Fields::default().with_settings(&item.kind);
    let (node_x, node_y) = item.node.unwrap_or_default();
    Fields::default()
        .with_text("id", item.id.as_str())
        .with_text("name", &item.name)
        .with_text("group", &item.group)
        .with("kind", format_args!("{}{settings}", item.kind.about().key))
        .with_if(item.at != Vec3::ZERO, "at", format_args!("({x}, {y}, {z})"))
        .with_if(item.turn != 0.0, "turn", item.turn)
        .with_if(
            !item.links.is_empty(),
            "links",
            text::list(item.links.iter().map(link_fields)),
        )
        .with_if(
            item.node.is_some(),
            "node",
            format_args!("({node_x}, {node_y})"),
        )
        .with_if(item.hidden, "hidden", true)
        .with_if(item.locked, "locked", true)
}

fn link_fields(link: &Link) -> Fields {
    Fields::default()
        .with_text("from", link.from.as_str())
        .with("output", format_args!("{:?}", link.output))
        .with("input", format_args!("{:?}", link.input))
}
