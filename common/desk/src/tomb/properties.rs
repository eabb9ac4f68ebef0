//! What an editor lists about the selected parts, or about the tomb when nothing is selected.

use common::{
    id::Id,
    number::counted,
    settings::Settings,
    tomb::{Barrier, Mummy, Outcome, Role, Site, Survey, Switch, Thing, Tomb, Trigger, Way},
};
use widgets::{fields::Field, icons, tomb::menus::Addition};

use crate::{Block, Selection};

pub struct Properties<'a> {
    pub icon: &'static str,
    pub title: String,
    pub help: String,
    pub blocks: Vec<Block<Tomb>>,
    pub picks: Vec<Pick>,
    /// Other parts that it has to do with, under headings. No list is empty.
    pub lists: Vec<(&'static str, Vec<Related>)>,
    pub comments: &'a [String],
}

/// A list to choose from, where choosing makes an edit.
pub struct Pick {
    pub label: &'static str,
    /// The name of the option in force, or a word of invitation.
    pub shown: String,
    pub options: Vec<(String, Deed)>,
}

#[derive(Clone, Copy)]
pub enum Deed {
    Add(Addition, Id),
    Tie { switch: Id, target: Id },
    MoveInto(Id),
}

#[derive(Clone, Copy)]
pub struct Related {
    pub id: Id,
    /// A switch and its target, if the two can be untied.
    pub tie: Option<(Id, Id)>,
}

const CHOOSE: &str = "Choose…";

impl Deed {
    pub fn outcome(self, tomb: &Tomb, selection: &Selection) -> Outcome {
        match self {
            Self::Add(addition, part) => addition.at(tomb, part),
            Self::Tie { switch, target } => tomb.connect(switch, target),
            Self::MoveInto(room) => tomb.move_into(&movable(tomb, selection), room),
        }
    }
}

impl<'a> Properties<'a> {
    pub fn of(survey: &Survey<'a>, selection: &Selection) -> Self {
        let mut properties = Self {
            icon: icons::STACK,
            title: counted(selection.len(), "part"),
            help: "A change goes to all that have that setting.".into(),
            blocks: blocks(survey.tomb, selection),
            picks: Vec::from_iter(room_pick(survey, selection)),
            lists: Vec::new(),
            comments: &[],
        };
        match selection.first() {
            None => properties.describe_tomb(survey.tomb),
            Some(&only) if selection.len() == 1 => properties.describe_part(survey, only),
            Some(_) => {}
        }
        properties.lists.retain(|(_, list)| !list.is_empty());
        properties
    }

    fn describe_tomb(&mut self, tomb: &'a Tomb) {
        let counts = [
            (tomb.rooms.len(), "room"),
            (
                tomb.ways.values().filter(|way| way.is_locked()).count(),
                "lock",
            ),
            (tomb.things.len(), "thing"),
        ];
        let counts = counts.map(|(count, noun)| counted(count, noun)).join(", ");
        self.icon = icons::MAP_TRIFOLD;
        self.head(
            "Tomb",
            format!("{counts}. Select a room on the plan to build on from it."),
        );
        self.blocks = vec![Block {
            heading: "",
            fields: Field::shared_by([&tomb.header as &dyn Settings].into_iter()),
            set: |tomb, _, setting, value| tomb.set_header(setting.key, value),
        }];
        self.comments = &tomb.comments.opening;
    }

    fn head(&mut self, title: impl Into<String>, help: impl Into<String>) {
        (self.title, self.help) = (title.into(), help.into());
    }

    fn list(
        &mut self,
        heading: &'static str,
        rows: impl IntoIterator<Item = (Id, Option<(Id, Id)>)>,
    ) {
        let rows = rows.into_iter().map(|(id, tie)| Related { id, tie });
        self.lists.push((heading, rows.collect()));
    }

    fn describe_part(&mut self, survey: &Survey<'a>, id: Id) {
        let tomb = survey.tomb;
        self.icon = icons::of_part(tomb, id);
        if let Some(room) = tomb.rooms.get(&id) {
            match room.site {
                Site::At(_) => self.head(
                    survey.name(id),
                    "Drag it on the plan to move it, or press + beside it to add a room.",
                ),
                Site::Over(_) => self.head(
                    "Loft",
                    "He climbs up with empty hands, and can carry anything down.",
                ),
                Site::Under(_) => self.head(
                    "Crypt",
                    "He can carry anything down, but climbs out with empty hands.",
                ),
            }
            self.list("Ways", tomb.ways_at(id).map(|way| (way.id, None)));
            let held = (tomb.things_in(id).map(|thing| thing.id))
                .chain(tomb.switches_in(id).map(|switch| switch.id));
            self.list("Holds", held.map(|part| (part, None)));
            self.comments = &room.comments;
        } else if let Some(way) = tomb.ways.get(&id) {
            let (from, to) = (survey.name(way.from), survey.name(way.to));
            self.head(
                way.kind.label(),
                format!("From {from} to {to}. {}", way.kind.rule()),
            );
            let [_, (_, locks), ..] = Addition::groups();
            self.picks.push(Pick {
                label: "Add a lock",
                shown: CHOOSE.into(),
                options: locks
                    .into_iter()
                    .map(|lock| (lock.label().into(), Deed::Add(lock, id)))
                    .collect(),
            });
            self.list(
                "Opened by all of",
                way.opened_by
                    .iter()
                    .map(|&switch| (switch, Some((switch, id)))),
            );
            self.comments = &way.comments;
        } else if let Some(thing) = tomb.things.get(&id) {
            let help = thing
                .to
                .map_or("He carries one thing at a time.".into(), |to| {
                    format!("It slides into {}.", survey.name(to))
                });
            self.head(thing.kind.label(), help);
            self.comments = &thing.comments;
        } else if let Some(switch) = tomb.switches.get(&id) {
            self.head(switch.kind.label(), switch.kind.rule());
            self.describe_ties(survey, switch);
            self.comments = &switch.comments;
        }
    }

    fn describe_ties(&mut self, survey: &Survey, switch: &Switch) {
        let (tomb, id) = (survey.tomb, switch.id);
        let Ok(parts) = survey.compile() else { return };
        let targets = parts
            .ways
            .into_iter()
            .chain(parts.switches)
            .filter(|target| match switch.kind {
                Trigger::Leaf => tomb
                    .switches
                    .get(target)
                    .is_some_and(|other| other.kind == Trigger::Guardian),
                _ => tomb
                    .ways
                    .get(target)
                    .is_some_and(|way| way.kind.takes_a_lock()),
            });
        self.picks.push(Pick {
            label: "Tie to",
            shown: CHOOSE.into(),
            options: targets
                .map(|target| (survey.title(target), Deed::Tie { switch: id, target }))
                .collect(),
        });
        self.list(
            "Opens",
            tomb.ways_opened_by(id)
                .map(|way| (way.id, Some((id, way.id)))),
        );
        self.list(
            "His name is on",
            switch.leaf.map(|leaf| (leaf, Some((leaf, id)))),
        );
        let named = tomb
            .switches
            .values()
            .filter(|guardian| guardian.leaf == Some(id));
        self.list(
            "Names",
            named.map(|guardian| (guardian.id, Some((id, guardian.id)))),
        );
    }
}

/// A block for each kind of part in the selection.
fn blocks(tomb: &Tomb, selection: &Selection) -> Vec<Block<Tomb>> {
    let insides = || {
        selection
            .iter()
            .filter_map(|id| tomb.rooms.get(id))
            .filter(|room| room.role().is_some())
            .map(|room| &room.inside)
    };
    let mut rooms = Field::shared_by(insides().map(|inside| inside as &dyn Settings));
    // These two would do nothing where they are hidden.
    rooms.retain(|field| match field.setting.key {
        "barrier" => {
            insides().any(|inside| inside.mummy != Mummy::None || inside.barrier != Barrier::Auto)
        }
        "apophis" => insides().any(|inside| inside.role == Role::Burial || inside.apophis),
        _ => true,
    });
    let ways = || selection.iter().filter_map(|id| tomb.ways.get(id));
    let way_fields = [
        Field::across(&Way::KIND, ways().map(|way| way.kind)),
        Field::across(&Way::MEDJED, ways().map(|way| way.medjed)),
    ];
    let things = Field::across(
        &Thing::KIND,
        selection
            .iter()
            .filter_map(|id| Some(tomb.things.get(id)?.kind)),
    );
    let switches = Field::across(
        &Switch::KIND,
        selection
            .iter()
            .filter_map(|id| Some(tomb.switches.get(id)?.kind)),
    );
    let blocks = [
        ("Rooms", rooms),
        ("Ways", way_fields.into_iter().flatten().collect()),
        ("Things", Vec::from_iter(things)),
        ("Switches", Vec::from_iter(switches)),
    ];
    let block = |(heading, fields)| Block::<Tomb> {
        heading: if selection.len() > 1 { heading } else { "" },
        fields,
        set: |tomb, ids, setting, value| tomb.set(ids, setting.key, &value),
    };
    blocks.map(block).into()
}

fn movable(tomb: &Tomb, selection: &Selection) -> Selection {
    let is_movable = |id: &Id| tomb.things.contains_key(id) || tomb.switches.contains_key(id);
    selection.iter().copied().filter(is_movable).collect()
}

fn room_pick(survey: &Survey, selection: &Selection) -> Option<Pick> {
    let tomb = survey.tomb;
    let homes: Selection = movable(tomb, selection)
        .iter()
        .filter_map(|&id| tomb.room_of(id))
        .collect();
    let home = *homes.first()?;
    Some(Pick {
        label: "Room",
        shown: if homes.len() == 1 {
            survey.title(home)
        } else {
            "Mixed".into()
        },
        options: survey
            .rooms
            .iter()
            .map(|room| (survey.title(room.id), Deed::MoveInto(room.id)))
            .collect(),
    })
}
