//! A tomb. Their rooms name a way and a lock, which our presets turn into parts.

use std::collections::BTreeSet;

use common::{
    id::Id,
    settings::{Settings, Value},
    tomb::{
        Barrier, Cell, Draft, Keys, Lock, Mummy, Object, PLAN_REACH, Passage, Role, Shape, Site,
        Tomb, Trigger, plan,
    },
};
use serde::Deserialize;
use serde_json::Value as Json;

use crate::{Imported, fields};

/// Past these, their own game refuses a tomb long before.
const MOST_ROOMS: usize = 16;

const ROLES: [(&str, Role); 7] = [
    ("corridor", Role::Corridor),
    ("entrance", Role::Entrance),
    ("well", Role::Well),
    ("hall", Role::Hall),
    ("gallery", Role::Gallery),
    ("antechamber", Role::Antechamber),
    ("burial", Role::Burial),
];
const BARRIERS: [(&str, Barrier); 5] = [
    ("auto", Barrier::Auto),
    ("trench", Barrier::Trench),
    ("kerb", Barrier::Kerb),
    ("narrow", Barrier::Piers),
    ("none", Barrier::None),
];
const WAYS: [(&str, Passage); 8] = [
    ("open", Passage::Doorway),
    ("stairs", Passage::Stairs),
    ("crawl", Passage::Crawl),
    ("flood", Passage::Water),
    ("shaft", Passage::Ladder),
    ("rope", Passage::Rope),
    ("gap", Passage::Pit),
    ("sand", Passage::Sand),
];
const LOCKS: [(&str, Option<Lock>); 20] = [
    ("none", None),
    ("work", Some(Lock::Block)),
    ("cross", Some(Lock::BlockBefore)),
    ("pair", Some(Lock::TwoPlates)),
    ("brazier", Some(Lock::Brazier)),
    ("offering", Some(Lock::Offering)),
    ("seal", Some(Lock::Seal)),
    ("lever_above", Some(Lock::SealInLoft)),
    ("lever_below", Some(Lock::SealInCrypt)),
    ("bypass", Some(Lock::OverTheWall)),
    ("name", Some(Lock::Guardian)),
    ("name_above", Some(Lock::GuardianLoft)),
    ("name_below", Some(Lock::GuardianCrypt)),
    ("sphinx_jar", Some(Lock::SphinxJar)),
    ("sphinx_torch", Some(Lock::SphinxTorch)),
    ("sphinx_hook", Some(Lock::SphinxHook)),
    ("gaze_work", Some(Lock::MedjedBlock)),
    ("gaze_seal", Some(Lock::MedjedSeal)),
    ("gaze_above", Some(Lock::MedjedLoft)),
    ("gaze_below", Some(Lock::MedjedCrypt)),
];

#[derive(Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Source(Unchecked);

#[derive(Deserialize)]
struct Unchecked {
    rooms: Vec<fields::Object>,
    #[serde(default)]
    joins: Vec<fields::Object>,
    #[serde(flatten)]
    rest: fields::Object,
}

impl TryFrom<Unchecked> for Source {
    type Error = String;

    fn try_from(tomb: Unchecked) -> Result<Self, String> {
        let things = tomb
            .rooms
            .iter()
            .flat_map(|room| ["torch", "hook", "jar"].map(|key| room.get(key)?.as_f64()));
        let blocks = tomb.rooms.iter().filter(|room| {
            matches!(
                room.get("lock").and_then(Json::as_str),
                Some("cross" | "pair")
            )
        });
        if tomb.rooms.len() > MOST_ROOMS || tomb.joins.len() > MOST_ROOMS {
            Err(format!(
                "the tomb is past the limit of {MOST_ROOMS} rooms or joins"
            ))
        } else if things.flatten().map(|count| count.max(0.0)).sum::<f64>() + blocks.count() as f64
            > plan::MAX_THINGS as f64
        {
            Err(format!(
                "the tomb is past the limit of {} things",
                plan::MAX_THINGS
            ))
        } else {
            Ok(Self(tomb))
        }
    }
}

/// An object whose fields are taken as they are understood. As in their game, one that is not
/// understood reads as its default; it is left behind, to be kept as a comment.
struct Fields(fields::Object);

impl Fields {
    fn take<T>(&mut self, key: &str, understood: impl FnOnce(&Json) -> Option<T>) -> Option<T> {
        let value = understood(self.0.get(key)?)?;
        self.0.remove(key);
        Some(value)
    }

    fn word<T: Copy>(&mut self, key: &str, words: &[(&str, T)]) -> Option<T> {
        self.take(key, |json| {
            Some(words.iter().find(|(word, _)| json == word)?.1)
        })
    }

    fn is_on(&mut self, key: &str) -> bool {
        self.take(key, Json::as_bool).unwrap_or(false)
    }

    /// One of `list` by its index, where -1 is none.
    fn among<T: Copy>(&mut self, key: &str, list: &[T]) -> Option<T> {
        self.take(key, |json| (json.as_f64()? == -1.0).then_some(()));
        self.take(key, |json| list.get(index(json)?).copied())
    }

    fn leftovers(&self, of: &str, imported: &mut Imported) -> Vec<String> {
        let telling = self.0.iter().filter(|(_, json)| !fields::is_neutral(json));
        telling
            .map(|(key, json)| imported.lose(of, key, json))
            .collect()
    }
}

fn index(json: &Json) -> Option<usize> {
    (json.as_f64().filter(|n| n.fract() == 0.0 && *n >= 0.0)).map(|n| n as usize)
}

pub fn convert(name: Option<&str>, Source(source): &Source, imported: &mut Imported) -> Tomb {
    let (mut draft, mut top) = (
        Draft::derived(&Tomb::default(), 0),
        Fields(source.rest.clone()),
    );
    let title = top.take("name", |name| name.as_str().map(String::from));
    let title = name.or(title.as_deref()).unwrap_or("My tomb");
    draft.header.set("title", Value::Text(title.into()));
    let shapes = [("branching", Shape::Branching), ("axis", Shape::Axis)];
    draft.header.shape = top.word("shape", &shapes).unwrap_or(Shape::Axis);
    // These only vary the sizes of rooms, which our layout chooses.
    top.0
        .retain(|key, _| !["version", "seed", "sub", "difficulty"].contains(&key.as_str()));

    let mut rooms: Vec<_> = source.rooms.iter().cloned().map(Fields).collect();
    let ids: Vec<_> = (rooms.iter_mut().enumerate())
        .map(|(at, room)| add_room(&mut draft, at, room))
        .collect();
    // Every way first, since a block comes from the room before its plate's.
    let ways: Vec<_> = (rooms.iter_mut().enumerate())
        .map(|(at, room)| add_way(&mut draft, &ids, at, room))
        .collect();
    for (room, way) in rooms.iter_mut().zip(ways) {
        way.into_iter()
            .for_each(|way| add_lock(&mut draft, &ids, way, room));
    }
    for (room, &id) in rooms.iter().zip(&ids) {
        draft.room(id).comments = room.leftovers("a room", imported);
    }
    draft.comments.opening = top.leftovers("a tomb", imported);
    for join in &source.joins {
        let mut fields = Fields(join.clone());
        let lost = match add_join(&mut draft, &ids, &mut fields) {
            Some(()) => fields.leftovers("a join", imported),
            None => vec![imported.lose("a tomb", "joins", &join.clone().into())],
        };
        draft.comments.opening.extend(lost);
    }
    imported.items += ids.len();
    draft.tomb
}

fn add_room(draft: &mut Draft, at: usize, fields: &mut Fields) -> Id {
    let on_the_plan = |json: &Json| {
        let cell = glam::Vec2::deserialize(json).ok()?;
        (cell.abs().max_element() <= PLAN_REACH as f32 && cell.fract() == glam::Vec2::ZERO)
            .then(|| cell.as_ivec2())
    };
    let cell = fields
        .take("cell", on_the_plan)
        .filter(|_| !draft.is_axis());
    let usual = if at == 0 {
        Role::Entrance
    } else {
        Role::Corridor
    };
    let room = draft.add_room(
        Site::At(cell.unwrap_or(Cell::ZERO)),
        fields.word("role", &ROLES).unwrap_or(usual),
    );
    let inside = &mut draft.room(room).inside;
    (inside.dark, inside.pit, inside.apophis) = (
        fields.is_on("dark"),
        fields.is_on("pit"),
        fields.is_on("apophis"),
    );
    inside.mummy = fields
        .among("mummy", &Mummy::ALL[1..])
        .unwrap_or(Mummy::None);
    inside.barrier = fields.word("barrier", &BARRIERS).unwrap_or(Barrier::Auto);
    for (key, thing) in [
        ("torch", Object::Torch),
        ("hook", Object::Hook),
        ("jar", Object::Jar),
    ] {
        for _ in 0..fields.take(key, index).unwrap_or(0) {
            draft.add_thing(thing, room);
        }
    }
    room
}

/// Down an axis a room describes its way out, and on a floor plan its way in.
fn add_way(draft: &mut Draft, ids: &[Id], at: usize, fields: &mut Fields) -> Option<Id> {
    let ends = match draft.is_axis() {
        true => ids.get(at + 1).map(|&next| (ids[at], next)),
        false => fields
            .among("from", ids)
            .filter(|&from| from != ids[at])
            .map(|from| (from, ids[at])),
    };
    let Some((from, to)) = ends else {
        // They write a way even for the one room that has none.
        fields.word("way", &WAYS[..2]);
        fields.word("lock", &LOCKS[..1]);
        fields.among("lock_in", ids);
        return None;
    };
    let usual = if from == ids[0] {
        Passage::Stairs
    } else {
        Passage::Doorway
    };
    Some(draft.add_way(from, to, fields.word("way", &WAYS).unwrap_or(usual)))
}

fn add_lock(draft: &mut Draft, ids: &[Id], way: Id, fields: &mut Fields) {
    let (door_room, passage) = (draft.ways[&way].from, draft.ways[&way].kind);
    let keys = Keys {
        works: fields.among("lock_in", ids).unwrap_or(door_room),
        key: fields.among("stone_in", ids).unwrap_or(ids[0]),
    };
    let were_dark: BTreeSet<_> = (draft.rooms.values())
        .filter(|room| room.inside.dark)
        .map(|room| room.id)
        .collect();
    match fields.word("lock", &LOCKS).flatten() {
        None if passage == Passage::Sand => _ = draft.add_opener(way, Trigger::Seal, door_room),
        None => {}
        Some(lock) => {
            // Their rooms say for themselves what lies in them, and which are dark.
            let carried = draft.lock(way, lock, keys);
            draft.remove(&carried.into_iter().collect());
            draft.room(keys.works).inside.dark = were_dark.contains(&keys.works);
        }
    }
    let openers = draft.ways[&way].opened_by.clone();
    for switch in openers {
        if matches!(
            draft.switches[&switch].kind,
            Trigger::Weight | Trigger::Offering
        ) {
            draft.carry(switch, keys.works);
        }
    }
}

fn add_join(draft: &mut Draft, ids: &[Id], fields: &mut Fields) -> Option<()> {
    let (a, b) = (fields.among("a", ids)?, fields.among("b", ids)?);
    let seal = fields.among("seal", ids).unwrap_or(b);
    let way = (a != b).then(|| draft.add_second_way(a, b))?;
    if let Some(passage) = fields.word("way", &WAYS) {
        draft.way(way).kind = passage;
    }
    if fields.word("lock", &[("none", false), ("within", true)]) == Some(true) {
        draft.add_opener(way, Trigger::Seal, seal);
    }
    Some(())
}
