//! The text of a `.tomb.ron` file.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{
    Cell, Header, Interior, Object, PLAN_REACH, Room, Shape, Site, Switch, Thing, Tomb, Trigger,
    VERSION, Way,
};
use crate::{
    id::Id,
    text::{self, Comments, Entry, Fields, FileWriter, ReadError, Source},
};

#[derive(Deserialize)]
#[serde(rename = "Tomb", deny_unknown_fields)]
struct TombFile {
    #[serde(rename = "version")]
    _version: u32,
    #[serde(default)]
    title: String,
    #[serde(default)]
    shape: Option<Shape>,
    rooms: Vec<RoomEntry>,
    #[serde(default)]
    ways: Vec<Way>,
    #[serde(default)]
    things: Vec<Thing>,
    #[serde(default)]
    switches: Vec<Switch>,
}

#[derive(Deserialize)]
#[serde(rename = "Room", deny_unknown_fields)]
struct RoomEntry {
    id: Id,
    #[serde(default)]
    at: Option<(i32, i32)>,
    #[serde(default)]
    over: Option<Id>,
    #[serde(default)]
    under: Option<Id>,
    #[serde(default)]
    inside: Option<Interior>,
}

/// The field of an entry that is at fault, and why.
type Objection = (&'static str, String);

/// Reads the lists of one file, which share one set of ids.
struct Lists<'a> {
    source: &'a Source,
    ids: BTreeMap<Id, Option<&'a Entry>>,
}

impl Lists<'_> {
    fn read<E, P>(
        &mut self,
        key: &str,
        entries: Vec<E>,
        admit: impl Fn(E, Comments) -> Result<(Id, P), Objection>,
    ) -> Result<BTreeMap<Id, P>, ReadError> {
        let source = self.source;
        let read_one = |(index, parsed)| {
            let entry = source.entries(key).get(index);
            let comments = entry
                .map(|entry: &Entry| entry.comments.clone())
                .unwrap_or_default();
            let (id, part) = admit(parsed, comments)
                .map_err(|(field, cause)| source.error(entry, field, cause))?;
            match self.ids.insert(id, entry) {
                Some(first) => Err(source.repeated_id(id, first, entry)),
                None => Ok((id, part)),
            }
        };
        entries.into_iter().enumerate().map(read_one).collect()
    }
}

pub fn read(bytes: &[u8]) -> Result<Tomb, ReadError> {
    let source = Source::new(bytes, VERSION)?;
    let file: TombFile = source.parse()?;
    let mut header = Header {
        title: file.title,
        shape: file.shape.unwrap_or(Header::default().shape),
    };
    source.admit(None, &mut header)?;
    let mut lists = Lists {
        source: &source,
        ids: BTreeMap::new(),
    };
    let tomb = Tomb {
        header,
        rooms: lists.read("rooms", file.rooms, admit_room)?,
        ways: lists.read("ways", file.ways, |way, comments| {
            Ok((way.id, Way { comments, ..way }))
        })?,
        things: lists.read("things", file.things, |thing, comments| {
            if thing.to.is_some() && thing.kind != Object::Block {
                return Err(("to", "only a block is pushed `to` a room".into()));
            }
            Ok((thing.id, Thing { comments, ..thing }))
        })?,
        switches: lists.read("switches", file.switches, |switch, comments| {
            if switch.leaf.is_some() && switch.kind != Trigger::Guardian {
                return Err(("leaf", "only a guardian has a `leaf`".into()));
            }
            Ok((switch.id, Switch { comments, ..switch }))
        })?,
        comments: source.comments().clone(),
    };
    match tomb.past_limit() {
        Some((list, cause)) => Err(source.error(None, list, cause)),
        None => Ok(tomb),
    }
}

fn admit_room(entry: RoomEntry, comments: Comments) -> Result<(Id, Room), Objection> {
    use crate::settings::Settings;
    let site = match (entry.at, entry.over, entry.under) {
        (at, None, None) => Site::At(at.unwrap_or_default().into()),
        (None, Some(host), None) => Site::Over(host),
        (None, None, Some(host)) => Site::Under(host),
        _ => {
            return Err((
                "id",
                "a room has only one of `at`, `over` and `under`".into(),
            ));
        }
    };
    if entry
        .at
        .is_some_and(|(x, y)| x.unsigned_abs().max(y.unsigned_abs()) > PLAN_REACH.unsigned_abs())
    {
        return Err((
            "at",
            format!("`at` is outside its limits of -{PLAN_REACH} to {PLAN_REACH}"),
        ));
    }
    if site.host().is_some() && entry.inside.is_some() {
        return Err(("inside", "a loft or crypt has no `inside`".into()));
    }
    let inside = entry.inside.unwrap_or_default();
    match inside.objection() {
        Some(objection) => Err(objection),
        None => Ok((
            entry.id,
            Room {
                id: entry.id,
                site,
                inside,
                comments,
            },
        )),
    }
}

pub fn write(tomb: &Tomb) -> String {
    let mut file = FileWriter::new("Tomb", VERSION, &tomb.comments);
    file.fields(Fields::default().with_settings(&tomb.header));
    file.list(
        "rooms",
        tomb.rooms
            .values()
            .map(|room| (&room.comments, room_fields(room))),
    );
    file.list(
        "ways",
        tomb.ways
            .values()
            .map(|way| (&way.comments, way_fields(way))),
    );
    file.list(
        "things",
        tomb.things
            .values()
            .map(|thing| (&thing.comments, thing_fields(thing))),
    );
    file.list(
        "switches",
        tomb.switches
            .values()
            .map(|switch| (&switch.comments, switch_fields(switch))),
    );
    file.finish()
}

fn room_fields(room: &Room) -> Fields {
    let fields = with_id(Fields::default(), "id", room.id);
    let inside = Fields::default().with_settings(&room.inside);
    match room.site {
        Site::At(cell) => with_pair(fields, "at", (cell != Cell::ZERO).then(|| cell.into()))
            .with_if(!inside.is_empty(), "inside", &inside),
        Site::Over(host) => with_id(fields, "over", host),
        Site::Under(host) => with_id(fields, "under", host),
    }
}

fn way_fields(way: &Way) -> Fields {
    let fields = with_id(part_fields(way.id, way.kind), "from", way.from);
    let opened_by = text::list(way.opened_by.iter().map(|id| format!("{id:?}")));
    let fields = with_id(fields, "to", way.to)
        .with_if(way.second, "second", true)
        .with_if(way.medjed, "medjed", true)
        .with_if(!way.opened_by.is_empty(), "opened_by", opened_by);
    with_pair(fields, "node", way.node)
}

fn thing_fields(thing: &Thing) -> Fields {
    with_id(
        with_id(part_fields(thing.id, thing.kind), "room", thing.room),
        "to",
        thing.to,
    )
}

fn switch_fields(switch: &Switch) -> Fields {
    let fields = with_id(part_fields(switch.id, switch.kind), "room", switch.room);
    with_pair(with_id(fields, "leaf", switch.leaf), "node", switch.node)
}

fn part_fields(id: Id, kind: impl crate::settings::Typed) -> Fields {
    with_id(Fields::default(), "id", id).with("kind", kind.to_value())
}

fn with_id(fields: Fields, key: &str, id: impl Into<Option<Id>>) -> Fields {
    fields.with_text(key, id.into().as_ref().map_or("", Id::as_str))
}

fn with_pair(fields: Fields, key: &str, pair: Option<(i32, i32)>) -> Fields {
    let (x, y) = pair.unwrap_or_default();
    fields.with_if(pair.is_some(), key, format_args!("({x}, {y})"))
}
