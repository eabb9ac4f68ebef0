//! A level: its ground, its weather, and each item by the table in `kinds.ron`.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};

use common::{
    id::Id,
    level::{Header, Item, Kind, Level, Link, MAX_ITEMS, kind},
    settings::{Settings, Value},
    text::{self, Comments},
};
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use serde::Deserialize;
use serde_json::Value as Json;
use shapes::Terrain;

use crate::{
    Imported, Whole,
    fields::{self, Object, Rules},
};

static TABLE: LazyLock<Table> =
    LazyLock::new(|| text::parse(include_str!("kinds.ron")).expect("a test reads the table"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    /// What a level has where it says nothing.
    usual: (common::level::Ground, common::level::Weather),
    /// Fields of their `terrain` and of the file itself.
    ground: Rules,
    weather: Rules,
    /// By `kind` or `kind:what`.
    kinds: BTreeMap<String, Row>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    /// With the settings that it has where the source says nothing.
    kind: Kind,
    #[serde(default)]
    fields: Rules,
    /// Another row, whose fields it has too.
    #[serde(default)]
    like: String,
    #[serde(default)]
    foot: Foot,
}

/// Where our foot is, from the height that they give.
#[derive(Default, Deserialize)]
enum Foot {
    #[default]
    There,
    /// Lower by this share of a setting: they give its middle, or its top.
    Below(String, f32),
    /// On the ground. Their height is this setting.
    Under(String),
    /// Lower by what they lift it to begin with, but not below the ground.
    Dropped(f32),
}

#[derive(Deserialize)]
pub struct Source {
    items: Items,
    #[serde(default)]
    terrain: Object,
    #[serde(flatten)]
    rest: Object,
}

#[derive(Deserialize)]
#[serde(try_from = "Vec<Theirs>")]
struct Items(BTreeMap<Whole, Theirs>);

impl TryFrom<Vec<Theirs>> for Items {
    type Error = String;

    fn try_from(list: Vec<Theirs>) -> Result<Self, String> {
        if list.len() > MAX_ITEMS {
            return Err(format!("it is past the limit of {MAX_ITEMS} items"));
        }
        let mut items = BTreeMap::new();
        for (order, item) in list.into_iter().enumerate() {
            if let Some(earlier) = items.insert(item.head.id, Theirs { order, ..item }) {
                return Err(format!("two items have the id {}", earlier.head.id.0));
            }
        }
        Ok(Self(items))
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Object")]
struct Theirs {
    head: Head,
    /// The item as it stands in the file.
    whole: Object,
    order: usize,
}

/// What every item has.
#[derive(Deserialize)]
struct Head {
    id: Whole,
    kind: String,
    at: Vec2,
    #[serde(default)]
    what: String,
    #[serde(default)]
    name: String,
    #[serde(default)]
    yaw: f32,
    lift: Option<f32>,
    y: Option<f32>,
    #[serde(default)]
    links: Vec<Whole>,
}

const HEAD: [&str; 9] = [
    "id", "kind", "at", "what", "name", "yaw", "lift", "y", "links",
];

impl TryFrom<Object> for Theirs {
    type Error = String;

    fn try_from(whole: Object) -> Result<Self, String> {
        let which = whole
            .get("id")
            .map_or("an item".into(), |id| format!("item {id}"));
        let head = Head::deserialize(&whole).map_err(|error| format!("in {which}: {error}"))?;
        if Json::from(whole.clone()).to_string().chars().count() > kind::MOST_FOREIGN_CHARS {
            return Err(format!(
                "{which} is past the limit of {} characters",
                kind::MOST_FOREIGN_CHARS
            ));
        }
        Ok(Self {
            head,
            whole,
            order: 0,
        })
    }
}

impl Head {
    fn sort(&self) -> String {
        match self.what.as_str() {
            "" => self.kind.clone(),
            what => format!("{}:{what}", self.kind),
        }
    }
}

fn id_of(theirs: Whole) -> Id {
    Id::derived(&format!("item {} of Outside", theirs.0))
}

pub fn convert(title: &str, source: Source, imported: &mut Imported) -> Level {
    let (header, theirs) = (
        header(title, source.terrain, source.rest, imported),
        source.items.0,
    );
    imported.items = theirs.len();
    let mut items: BTreeMap<_, _> = (theirs.iter())
        .map(|(&id, theirs)| (id, item(theirs, imported)))
        .collect();

    // The ground is made first, since some give their height from zero and not from the sand.
    let ground = items
        .values()
        .filter(|item| item.kind.touches_ground())
        .cloned();
    let terrain = Terrain::new(&Level::new(header.clone(), ground));
    for (id, item) in &mut items {
        if theirs[id].head.y.is_some() && !item.kind.shapes_ground() {
            item.at.y -= terrain.base(item);
        }
    }
    for (id, Theirs { head, whole, .. }) in &theirs {
        let link = |from: &Whole| {
            let (output, input) = (
                items.get(from)?.kind.outputs().first()?,
                items[id].kind.inputs().first()?,
            );
            Some(Link::new(id_of(*from), output.key, input.key))
        };
        let links: Vec<_> = head.links.iter().filter_map(link).collect();
        let lost = (links.len() < head.links.len())
            .then(|| imported.lose(&head.sort(), "links", &whole["links"]));
        (items.entry(*id)).and_modify(|item| {
            item.links = links;
            item.comments.extend(lost);
        });
    }
    // There the last start is the one that counts.
    let mut starts: Vec<_> = theirs
        .values()
        .filter(|theirs| theirs.head.kind == "start")
        .collect();
    starts.sort_by_key(|start| start.order);
    for spare in starts.iter().rev().skip(1) {
        let marker = foreign(spare, imported);
        items
            .entry(spare.head.id)
            .and_modify(|item| item.kind = marker);
    }
    let sources: BTreeSet<_> = theirs
        .values()
        .flat_map(|theirs| &theirs.head.links)
        .collect();
    for (id, item) in &mut items {
        if let Kind::Foreign(foreign) = &mut item.kind {
            foreign.wired = !item.links.is_empty() || sources.contains(id);
        }
    }
    Level::new(header, items.into_values())
}

fn header(title: &str, terrain: Object, mut fields: Object, imported: &mut Imported) -> Header {
    let (ground, weather) = TABLE.usual.clone();
    let mut header = Header {
        title: title.into(),
        ground,
        weather,
        ..Header::default()
    };
    fields.extend(terrain);
    if let Some(wind) = fields
        .get("wind")
        .and_then(|wind| Vec2::deserialize(wind).ok())
    {
        header.weather.wind = libm::atan2f(wind.x, wind.y).to_degrees();
        fields.remove("wind");
    }
    let nowhere = &|_| Vec3::ZERO;
    fields::carry(&TABLE.ground, &mut fields, &mut header.ground, nowhere);
    fields::carry(&TABLE.weather, &mut fields, &mut header.weather, nowhere);
    header.comments.opening = leftovers("the level", &fields, imported);
    header
}

fn leftovers(of: &str, fields: &Object, imported: &mut Imported) -> Comments {
    let telling = fields.iter().filter(|(_, json)| !fields::is_neutral(json));
    telling
        .map(|(key, json)| imported.lose(of, key, json))
        .collect()
}

fn foreign(theirs: &Theirs, imported: &mut Imported) -> Kind {
    imported.unknown.insert(theirs.head.sort());
    kind::Foreign {
        sort: theirs.head.sort(),
        wired: true,
        source: Json::from(theirs.whole.clone()).to_string(),
    }
    .into()
}

fn item(theirs: &Theirs, imported: &mut Imported) -> Item {
    let (head, sort) = (&theirs.head, theirs.head.sort());
    let row = TABLE.kinds.get(&sort);
    let kind = row.map_or_else(|| foreign(theirs, imported), |row| row.kind.clone());
    let height = head.y.or(head.lift).unwrap_or(0.0);
    let mut item = Item::new(id_of(head.id), kind).placed([head.at.x, height, head.at.y], head.yaw);
    item.name = head.name.clone();
    let Some(row) = row else {
        return item;
    };
    let mut rest = theirs.whole.clone();
    rest.retain(|key, _| !HEAD.contains(&key.as_str()));
    let back = Quat::from_rotation_y(-head.yaw.to_radians());
    let own = |point: Vec2| back * (point - head.at).extend(0.0).xzy();
    for row in [Some(row), TABLE.kinds.get(&row.like)]
        .into_iter()
        .flatten()
    {
        fields::carry(&row.fields, &mut rest, &mut item.kind, &own);
    }
    shape(&mut item, &mut rest);
    // One field of theirs is two settings of ours: 0 is the nearest guardian, and the rest are names.
    if let (Kind::Leaf(leaf), Some(who)) = (&mut item.kind, rest.get("who").and_then(Json::as_f64))
        && let Some(&name) = kind::Name::ALL.get((who as usize).wrapping_sub(1))
    {
        (leaf.chosen, leaf.name) = (true, name);
        rest.remove("who");
    }
    item.at.y = match &row.foot {
        Foot::There => height,
        Foot::Below(key, share) => height - share * item.kind.number(key).unwrap_or(0.0),
        Foot::Dropped(usual) => (height - usual).max(height.min(0.0)),
        Foot::Under(key) => {
            item.kind.set(key, Value::Number(height));
            0.0
        }
    };
    item.comments = leftovers(&sort, &rest, imported);
    item
}

/// The scale, stretch and tilt that any prop may have.
fn shape(item: &mut Item, rest: &mut Object) {
    let scale = rest
        .get("scale")
        .and_then(Json::as_f64)
        .map(|scale| Vec3::splat(scale as f32));
    let stretch = rest
        .get("stretch")
        .and_then(|stretch| Vec3::deserialize(stretch).ok());
    for (key, factors) in [("scale", scale), ("stretch", stretch)] {
        let Some(factors) = factors else { continue };
        let unscaled = item.kind.clone();
        item.scale(factors, 0.0);
        if factors == Vec3::ONE || item.kind != unscaled {
            rest.remove(key);
        }
    }
    for (key, ours) in [("tilt_x", "pitch"), ("tilt_z", "roll")] {
        if let (Some(tilt), Some(own)) =
            (rest.get(key).and_then(Json::as_f64), item.kind.number(ours))
        {
            item.kind.set(ours, Value::Number(own + tilt as f32));
            rest.remove(key);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fields::Rule;

    #[test]
    fn the_table_names_only_settings_and_values_that_exist() {
        let check = |of: &str, rules: &Rules, settings: &dyn Settings| {
            assert_eq!(settings.objection(), None, "{of}");
            for (key, rule) in rules {
                let tried = match rule {
                    Rule::Unused => continue,
                    Rule::Among(_, words) => (0..words.len())
                        .filter(|&at| !words[at].is_empty())
                        .map(Json::from)
                        .collect(),
                    _ => Vec::new(),
                };
                let ours = match rule {
                    Rule::To(ours)
                    | Rule::Times(ours, _)
                    | Rule::Not(ours)
                    | Rule::Among(ours, _) => ours,
                    _ => key,
                };
                let setting = settings
                    .described()
                    .iter()
                    .find(|setting| setting.key == ours);
                let setting = setting.unwrap_or_else(|| panic!("{of} has no {ours}"));
                for json in tried {
                    assert!(
                        fields::value(rule, setting, &json, &|_| Vec3::ZERO).is_some(),
                        "{of}: {key} = {json}"
                    );
                }
            }
        };
        check("the ground", &TABLE.ground, &TABLE.usual.0);
        check("the weather", &TABLE.weather, &TABLE.usual.1);
        for (sort, row) in &TABLE.kinds {
            check(sort, &row.fields, &row.kind);
            if !row.like.is_empty() {
                check(sort, &TABLE.kinds[&row.like].fields, &row.kind);
            }
        }
    }
}
