//! What can be added to a room or a way, listed once for menus and palettes alike.

use common::{
    id::Id,
    settings::Typed,
    tomb::{Cell, Lock, Object, Outcome, Passage, SIDES, Survey, Tomb, Trigger, Way},
};
use egui::{ScrollArea, Ui};

use super::Action;
use crate::{icons, probe::Probed};

/// The names of [`SIDES`].
pub const COMPASS: [&str; 4] = ["north", "east", "south", "west"];

#[derive(Clone, Copy, PartialEq)]
pub enum Addition {
    Annex,
    Thing(Object),
    Switch(Trigger),
    Lock(Lock),
}

impl Addition {
    /// Every addition, under its heading.
    pub fn groups() -> [(&'static str, Vec<Self>); 4] {
        [
            (
                "Things",
                Object::ALL.iter().copied().map(Self::Thing).collect(),
            ),
            ("Locks", Lock::ALL.iter().copied().map(Self::Lock).collect()),
            (
                "Switches",
                Trigger::ALL.iter().copied().map(Self::Switch).collect(),
            ),
            ("Rooms", vec![Self::Annex]),
        ]
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Annex => "Loft or crypt",
            Self::Thing(kind) => kind.label(),
            Self::Switch(kind) => kind.label(),
            Self::Lock(lock) => lock.label(),
        }
    }

    pub fn icon(self) -> &'static str {
        match self {
            Self::Annex => icons::RECTANGLE_DASHED,
            Self::Thing(kind) => icons::of_object(kind),
            Self::Switch(kind) => icons::of_trigger(kind),
            Self::Lock(lock) => icons::of_lock(lock),
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Annex => {
                "A crypt under a well, or a loft over any other room. He climbs up with empty hands."
            }
            Self::Thing(_) => "Goes in the selected room. Drag it on the plan to move it.",
            Self::Switch(kind) => kind.rule(),
            Self::Lock(_) => {
                "Goes on the selected way, or the way into the selected room, with all its keys."
            }
        }
    }

    /// The edit that adds it at `part`: a lock goes on that way or on the way into that room, and
    /// anything else in that part's room.
    pub fn at(self, tomb: &Tomb, part: Id) -> Outcome {
        let room = tomb.room_of(part).unwrap_or(part);
        match self {
            Self::Annex => tomb.add_annex(room),
            Self::Thing(kind) => tomb.add_thing(kind, room),
            Self::Switch(kind) => tomb.add_switch(kind, room),
            Self::Lock(lock) if tomb.ways.contains_key(&part) => tomb.add_lock(part, lock),
            Self::Lock(lock) => {
                tomb.add_lock(tomb.survey().way_in(room).map_or(room, |way| way.id), lock)
            }
        }
    }
}

/// A new room on one side of a room, or a second way to the neighbour there.
pub struct Growth {
    pub name: String,
    pub side: Cell,
    room: Id,
    neighbour: Option<Id>,
}

impl Growth {
    /// Those that a room allows.
    pub fn round(survey: &Survey, room: Id) -> Vec<Self> {
        let Some(spot) = survey.spot(room).filter(|_| survey.host(room) == room) else {
            return Vec::new();
        };
        let (tomb, free) = (survey.tomb, survey.tomb.free_sides(room));
        let growth = |(side, compass)| {
            let (name, neighbour) = match (free.contains(&side), tomb.is_axis()) {
                (true, true) => ("Add a room after this".into(), None),
                (true, false) => (format!("Add a room to the {compass}"), None),
                (false, true) => return None,
                (false, false) => {
                    let neighbour = survey.room_at(spot.cell + side)?.id;
                    tomb.join(room, neighbour).ok()?;
                    (format!("Join to the {compass}"), Some(neighbour))
                }
            };
            Some(Self {
                name,
                side,
                room,
                neighbour,
            })
        };
        SIDES.into_iter().zip(COMPASS).filter_map(growth).collect()
    }

    pub fn icon(&self) -> &'static str {
        self.neighbour.map_or(icons::PLUS, |_| icons::LINK)
    }

    pub fn outcome(&self, tomb: &Tomb) -> Outcome {
        match self.neighbour {
            Some(neighbour) => tomb.join(self.room, neighbour),
            None => tomb.add_room(self.room, self.side),
        }
    }
}

/// The contents of a part's context menu.
pub fn context_ui(ui: &mut Ui, tomb: &Tomb, part: Id) -> Option<Action> {
    let mut outcome = None;
    let is_clicked = |ui: &mut Ui, icon: &str, label: &str| {
        ui.button(format!("{icon}  {label}"))
            .probed(ui, format_args!("menu:{label}"))
            .clicked()
    };
    if tomb.ways.contains_key(&part) {
        ui.menu_button("Make it", |ui| {
            for &kind in Passage::ALL.iter().filter(|&&kind| kind != Passage::Drop) {
                if is_clicked(ui, icons::of_passage(kind), kind.label()) {
                    outcome = Some(tomb.set(&[part].into(), Way::KIND.key, &kind.to_value()));
                }
            }
        });
    }
    for (heading, additions) in Addition::groups() {
        let is_for_a_way = matches!(additions[0], Addition::Lock(_));
        if tomb.rooms.contains_key(&part) || (is_for_a_way && tomb.ways.contains_key(&part)) {
            let list = |ui: &mut Ui| {
                for addition in additions {
                    if is_clicked(ui, addition.icon(), addition.label()) {
                        outcome = Some(addition.at(tomb, part));
                    }
                }
            };
            ui.menu_button(format!("Add {}", heading.to_lowercase()), |ui| {
                ScrollArea::vertical().show(ui, list)
            });
        }
    }
    if is_clicked(ui, icons::TRASH, "Delete") {
        outcome = Some(tomb.delete(&[part].into()));
    }
    outcome.map(Action::Edit)
}
