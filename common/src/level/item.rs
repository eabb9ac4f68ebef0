//! One thing in a level, and the links that work it.

use glam::{Quat, Vec2, Vec3};
use serde::Deserialize;

use super::Kind;
use crate::{
    id::Id,
    number,
    settings::{Setting, Settings, Typed, Value, degrees, line, metres},
    text::Comments,
};

/// How far from the origin a node can lie in the wiring graph, in points.
const GRAPH_REACH: f32 = 1.0e7;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub id: Id,
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub group: String,
    pub kind: Kind,
    /// Its foot. `y` is the height above the sand there, so things stay on the ground when the
    /// ground changes. Level ground sets the sand's height, so its own `y` counts from zero.
    #[serde(default, deserialize_with = "from_tuple::<_, (f32, f32, f32), _>")]
    pub at: Vec3,
    /// Degrees about the upright axis.
    #[serde(default)]
    pub turn: f32,
    /// The links that work it. Kept here, they make a copied door answer to the same lever,
    /// while a copied lever works no door but its own.
    #[serde(default)]
    pub links: Vec<Link>,
    /// Where its node was put in the wiring graph.
    #[serde(default)]
    pub node: Option<(i32, i32)>,
    /// Left out of editors' views; it still plays.
    #[serde(default)]
    pub hidden: bool,
    /// Cannot be picked, moved or deleted in an editor.
    #[serde(default)]
    pub locked: bool,
    #[serde(skip)]
    pub comments: Comments,
}

/// Lets a file give a vector as a bare tuple, with errors that speak of a tuple.
fn from_tuple<'de, D: serde::Deserializer<'de>, T: Deserialize<'de> + Into<V>, V>(
    deserializer: D,
) -> Result<V, D::Error> {
    T::deserialize(deserializer).map(T::into)
}

/// Joins the output `output` of the item `from` to the input `input` of the item that holds it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Link {
    pub from: Id,
    pub output: String,
    pub input: String,
}

impl Link {
    pub fn new(from: Id, output: &str, input: &str) -> Self {
        Self {
            from,
            output: output.to_owned(),
            input: input.to_owned(),
        }
    }
}

impl Item {
    pub fn new(id: Id, kind: impl Into<Kind>) -> Self {
        Self {
            id,
            name: String::new(),
            group: String::new(),
            kind: kind.into(),
            at: Vec3::ZERO,
            turn: 0.0,
            links: Vec::new(),
            node: None,
            hidden: false,
            locked: false,
            comments: Comments::new(),
        }
    }

    pub fn placed(self, at: impl Into<Vec3>, turn: f32) -> Self {
        Self {
            at: at.into(),
            turn,
            ..self
        }
    }

    pub fn linked(mut self, from: Id, output: &str, input: &str) -> Self {
        self.links.push(Link::new(from, output, input));
        self
    }

    pub fn put_node_at(&mut self, position: Vec2) {
        let position = position.clamp_length_max(GRAPH_REACH).round().as_ivec2();
        self.node = Some(position.into());
    }

    /// Its name, or its kind's.
    pub fn label(&self) -> &str {
        match &self.kind {
            _ if !self.name.is_empty() => &self.name,
            Kind::Foreign(foreign) if !foreign.sort.is_empty() => &foreign.sort,
            kind => kind.about().label,
        }
    }

    /// Its turn, and the pitch and roll of the kinds that lean.
    pub fn rotation(&self) -> Quat {
        let lean = |key| self.kind.number(key).unwrap_or(0.0).to_radians();
        Quat::from_rotation_y(self.turn.to_radians())
            * Quat::from_rotation_x(lean("pitch"))
            * Quat::from_rotation_z(lean("roll"))
    }

    /// Scales the settings that measure it, each by the factor along its own axes.
    pub fn scale(&mut self, factors: Vec3, step: f32) {
        for (setting, value) in self.kind.values() {
            let along = (0..3)
                .filter(|&axis| setting.axes[axis])
                .map(|axis| factors[axis]);
            let factor = along.max_by(|a, b| (a - 1.0).abs().total_cmp(&(b - 1.0).abs()));
            if let (Some(factor), Value::Number(size)) = (factor.filter(|&f| f != 1.0), value) {
                self.kind.set(
                    setting.key,
                    Value::Number(number::snap(size * factor, step)),
                );
            }
        }
    }

    /// Whether every word of `query`, which is in lower case, is in its name, group, id, kind or
    /// settings. A word such as `stone:dark` looks at one setting.
    pub fn matches(&self, query: &str) -> bool {
        let about = self.kind.about();
        let mut text = [
            self.name.as_str(),
            &self.group,
            self.id.as_str(),
            about.label,
            about.key,
        ]
        .join(" ");
        let values = self.kind.values();
        for (_, value) in &values {
            if matches!(value, Value::Choice(_) | Value::Text(_)) {
                text += &format!(" {value}");
            }
        }
        let text = text.to_lowercase();
        query.split_whitespace().all(|word| {
            text.contains(word)
                || word.split_once(':').is_some_and(|(key, wanted)| {
                    let value = self
                        .kind
                        .get(key)
                        .or_else(|| self.get(key))
                        .map(|value| value.to_string().to_lowercase());
                    value.is_some_and(|value| value.trim_start_matches('"').starts_with(wanted))
                })
        })
    }

    pub(super) fn tidied(mut self) -> Self {
        self.turn = number::wrap_degrees(self.turn);
        self.tidy();
        self.kind.tidy();
        self.links.sort();
        self.links.dedup();
        self
    }
}

/// The settings that every item has, whatever its kind.
impl Settings for Item {
    fn described(&self) -> &'static [Setting] {
        const {
            &[
                line("Name").named("name", "What the outliner and the graph call it."),
                line("Group").named(
                    "group",
                    "Items of one group are listed, hidden and locked together.",
                ),
                metres("East", -2000.0, 2000.0).named("x", "How far east of the centre it stands."),
                metres("South", -2000.0, 2000.0)
                    .named("z", "How far south of the centre it stands."),
                metres("Up", -200.0, 400.0).named("y", "How far above the sand its foot is."),
                degrees("Turn", -360.0, 360.0).named("turn", "At 0° it faces south, at 90° east."),
            ]
        }
    }

    fn get(&self, key: &str) -> Option<Value> {
        Some(match key {
            "name" => self.name.to_value(),
            "group" => self.group.to_value(),
            "x" => self.at.x.to_value(),
            "y" => self.at.y.to_value(),
            "z" => self.at.z.to_value(),
            "turn" => self.turn.to_value(),
            _ => return None,
        })
    }

    fn default_of(&self, key: &str) -> Option<Value> {
        Self::new(self.id, self.kind.clone()).get(key)
    }

    fn store(&mut self, key: &str, value: Value) {
        match (key, value) {
            ("name", Value::Text(text)) => self.name = text,
            ("group", Value::Text(text)) => self.group = text,
            ("x", Value::Number(n)) => self.at.x = n,
            ("y", Value::Number(n)) => self.at.y = n,
            ("z", Value::Number(n)) => self.at.z = n,
            ("turn", Value::Number(n)) => self.turn = n,
            _ => {}
        }
    }
}
