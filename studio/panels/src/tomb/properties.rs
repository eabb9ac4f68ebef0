//! The settings of the selected parts, or of the tomb when nothing is selected.

use common::{
    document::{Document, Edit, Refusal},
    id::Id,
    number::counted,
    settings::{Setting, Settings, Typed, Value},
    tomb::{Barrier, Mummy, Outcome, Role, Site, Survey, Switch, Thing, Tomb, Trigger, Way},
};
use egui::{ComboBox, ScrollArea, Ui};
use widgets::{
    controls::{self, ListRow},
    fields::{self, Field},
    icons,
    probe::Probed,
    theme::ROW_HEIGHT,
    tomb::menus::Addition,
};

use crate::{
    Desk, Requests, Selection,
    properties::{comments_ui, fields_ui, title_ui},
};

pub fn show(ui: &mut Ui, desk: &Desk<Tomb>, requests: &mut Requests<Tomb>) {
    let (survey, selection) = (desk.document().survey(), desk.selection());
    let mut sheet = Sheet {
        survey: &survey,
        tomb: survey.tomb,
        selection,
        requests,
    };
    // Fields get new ids with a new selection, so that half-typed text never reaches another part.
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.push_id(desk.selection_revision(), |ui| match selection.first() {
            None => sheet.tomb_ui(ui),
            Some(&only) if selection.len() == 1 => sheet.part_ui(ui, only),
            Some(_) => {
                title_ui(
                    ui,
                    icons::STACK,
                    &counted(selection.len(), "part"),
                    "",
                    "A change goes to all that have that setting.",
                );
                sheet.settings_ui(ui);
            }
        })
    });
}

struct Sheet<'a> {
    survey: &'a Survey<'a>,
    tomb: &'a Tomb,
    selection: &'a Selection,
    requests: &'a mut Requests<Tomb>,
}

impl Sheet<'_> {
    fn tomb_ui(&mut self, ui: &mut Ui) {
        let tomb = self.tomb;
        let counts = [
            (tomb.rooms.len(), "room"),
            (
                tomb.ways.values().filter(|way| way.is_locked()).count(),
                "lock",
            ),
            (tomb.things.len(), "thing"),
        ];
        let counts = counts.map(|(count, noun)| counted(count, noun)).join(", ");
        title_ui(
            ui,
            icons::MAP_TRIFOLD,
            "Tomb",
            "",
            &format!("{counts}. Select a room on the plan to build on from it."),
        );
        let fields = Field::shared_by([&tomb.header as &dyn Settings].into_iter());
        self.fields_ui(ui, "", &fields, |key, value| tomb.set_header(key, value));
        comments_ui(ui, &tomb.comments.opening);
    }

    fn part_ui(&mut self, ui: &mut Ui, id: Id) {
        let (survey, tomb) = (self.survey, self.tomb);
        let title_ui = |ui: &mut Ui, title: &str, help: &str| {
            title_ui(ui, icons::of_part(tomb, id), title, id.as_str(), help)
        };
        if let Some(room) = tomb.rooms.get(&id) {
            match room.site {
                Site::At(_) => title_ui(
                    ui,
                    &survey.name(id),
                    "Drag it on the plan to move it, or press + beside it to add a room.",
                ),
                Site::Over(_) => title_ui(
                    ui,
                    "Loft",
                    "He climbs up with empty hands, and can carry anything down.",
                ),
                Site::Under(_) => title_ui(
                    ui,
                    "Crypt",
                    "He can carry anything down, but climbs out with empty hands.",
                ),
            }
            self.settings_ui(ui);
            self.rows_ui(ui, "Ways", tomb.ways_at(id).map(|way| (way.id, None)));
            let held = tomb
                .things_in(id)
                .map(|thing| thing.id)
                .chain(tomb.switches_in(id).map(|switch| switch.id));
            self.rows_ui(ui, "Holds", held.map(|part| (part, None)));
            comments_ui(ui, &room.comments);
        } else if let Some(way) = tomb.ways.get(&id) {
            title_ui(
                ui,
                way.kind.label(),
                &format!(
                    "From {} to {}. {}",
                    survey.name(way.from),
                    survey.name(way.to),
                    way.kind.rule()
                ),
            );
            self.settings_ui(ui);
            let [_, (_, locks), ..] = Addition::groups();
            let lock = pick_ui(
                ui,
                "Add a lock",
                "Choose…",
                locks.into_iter().map(|lock| (lock, lock.label().into())),
            );
            lock.into_iter()
                .for_each(|lock| self.requests.attempt(lock.at(tomb, id)));
            self.rows_ui(
                ui,
                "Opened by all of",
                way.opened_by
                    .iter()
                    .map(|&switch| (switch, Some((switch, id)))),
            );
            comments_ui(ui, &way.comments);
        } else if let Some(thing) = tomb.things.get(&id) {
            let help = thing
                .to
                .map_or("He carries one thing at a time.".into(), |to| {
                    format!("It slides into {}.", survey.name(to))
                });
            title_ui(ui, thing.kind.label(), &help);
            self.settings_ui(ui);
            comments_ui(ui, &thing.comments);
        } else if let Some(switch) = tomb.switches.get(&id) {
            title_ui(ui, switch.kind.label(), switch.kind.rule());
            self.settings_ui(ui);
            self.ties_ui(ui, switch);
            comments_ui(ui, &switch.comments);
        }
    }

    fn ties_ui(&mut self, ui: &mut Ui, switch: &Switch) {
        let (survey, tomb, id) = (self.survey, self.tomb, switch.id);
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
        let target = pick_ui(
            ui,
            "Tie to",
            "Choose…",
            targets.map(|target| (target, survey.title(target))),
        );
        target
            .into_iter()
            .for_each(|target| self.requests.attempt(tomb.connect(id, target)));
        self.rows_ui(
            ui,
            "Opens",
            tomb.ways_opened_by(id)
                .map(|way| (way.id, Some((id, way.id)))),
        );
        self.rows_ui(
            ui,
            "His name is on",
            switch.leaf.map(|leaf| (leaf, Some((leaf, id)))).into_iter(),
        );
        let named = tomb
            .switches
            .values()
            .filter(|guardian| guardian.leaf == Some(id));
        self.rows_ui(
            ui,
            "Names",
            named.map(|guardian| (guardian.id, Some((id, guardian.id)))),
        );
    }

    /// A block of fields for each kind of part in the selection.
    fn settings_ui(&mut self, ui: &mut Ui) {
        let (survey, tomb, selection) = (self.survey, self.tomb, self.selection);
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
            "barrier" => insides()
                .any(|inside| inside.mummy != Mummy::None || inside.barrier != Barrier::Auto),
            "apophis" => insides().any(|inside| inside.role == Role::Burial || inside.apophis),
            _ => true,
        });
        let ways = || selection.iter().filter_map(|id| tomb.ways.get(id));
        let way_fields = [
            field(&Way::KIND, ways().map(|way| way.kind)),
            field(&Way::MEDJED, ways().map(|way| way.medjed)),
        ];
        let things = field(
            &Thing::KIND,
            selection
                .iter()
                .filter_map(|id| Some(tomb.things.get(id)?.kind)),
        );
        let switches = field(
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
        for (heading, fields) in blocks {
            ui.push_id(heading, |ui| {
                self.fields_ui(
                    ui,
                    if selection.len() > 1 { heading } else { "" },
                    &fields,
                    |key, value| tomb.set(selection, key, &value),
                );
            });
        }

        let movable: Selection = selection
            .iter()
            .copied()
            .filter(|id| tomb.things.contains_key(id) || tomb.switches.contains_key(id))
            .collect();
        let homes: Selection = movable.iter().filter_map(|&id| tomb.room_of(id)).collect();
        if let Some(&home) = homes.first() {
            let shown = if homes.len() == 1 {
                survey.title(home)
            } else {
                "Mixed".into()
            };
            let room = pick_ui(
                ui,
                "Room",
                &shown,
                survey
                    .rooms
                    .iter()
                    .map(|room| (room.id, survey.title(room.id))),
            );
            room.into_iter()
                .for_each(|room| self.requests.attempt(tomb.move_into(&movable, room)));
        }
    }

    fn fields_ui(
        &mut self,
        ui: &mut Ui,
        heading: &str,
        fields: &[Field],
        edit: impl Fn(&str, Value) -> Outcome,
    ) {
        let refusal = std::cell::Cell::new(None);
        fields_ui(ui, heading, fields, self.requests, |_, key, value| {
            edit(key, value).unwrap_or_else(|why| {
                refusal.set(Some(why));
                Edit::new("", self.tomb.clone())
            })
        });
        if let Some(Refusal(why)) = refusal.take() {
            self.requests.refuse(why);
        }
    }

    /// Other parts, each a click away. One given with a switch and its target has a button to untie those.
    fn rows_ui(
        &mut self,
        ui: &mut Ui,
        heading: &str,
        rows: impl Iterator<Item = (Id, Option<(Id, Id)>)>,
    ) {
        for (index, (id, tie)) in rows.enumerate() {
            if index == 0 {
                controls::heading(ui, heading);
            }
            let title = self.survey.title(id);
            let (label, detail) = self.survey.brief(id, self.selection.first().copied());
            let row = ListRow {
                detail: &detail,
                reserved: if tie.is_some() { ROW_HEIGHT } else { 0.0 },
                ..ListRow::new(icons::of_part(self.tomb, id), &label)
            };
            let row = row.show(ui).on_hover_text(title);
            if row.clicked() && self.tomb.has(id) {
                self.requests.select([id]);
            }
            if tie.is_some()
                && controls::icon_button(&mut controls::row_end(ui, &row), icons::X, "Untie", false)
                    .clicked()
            {
                self.requests.apply(self.tomb.disconnect(tie.as_slice()));
            }
        }
    }
}

/// One setting across some parts; none if there are no parts.
fn field<T: Typed + PartialEq>(
    setting: &'static Setting,
    mut values: impl Iterator<Item = T>,
) -> Option<Field> {
    let first = values.next()?;
    Some(Field {
        setting,
        value: first.to_value(),
        is_mixed: values.any(|value| value != first),
        default: None,
    })
}

/// A labelled list to choose from.
fn pick_ui<T>(
    ui: &mut Ui,
    label: &str,
    shown: &str,
    options: impl Iterator<Item = (T, String)>,
) -> Option<T> {
    let mut picked = None;
    ui.horizontal_top(|ui| {
        fields::label_ui(ui, label);
        let list = ComboBox::from_id_salt(label)
            .width(ui.available_width())
            .height(420.0)
            .truncate()
            .selected_text(shown);
        let list = list.show_ui(ui, |ui| {
            for (option, name) in options {
                if ui
                    .selectable_label(name == shown, &name)
                    .probed(ui, format_args!("choice:{name}"))
                    .clicked()
                {
                    picked = Some(option);
                }
            }
        });
        list.response.probed(ui, format_args!("field:{label}"));
    });
    picked
}
