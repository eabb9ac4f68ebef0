//! What cannot be set in stone. Whether a tomb can be *finished* is the solver's question.

mod ways;

use super::{Mummy, Object, Passage, Role, Room, Site, Survey, Switch, Thing, Trigger};
use crate::id::Id;

/// Something to tell the designer, and the part to look at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub place: Option<Id>,
    pub words: String,
}

impl Survey<'_> {
    /// Everything that stops the tomb from being built. Empty if it can be.
    pub fn faults(&self) -> Vec<Note> {
        let tomb = self.tomb;
        let mut check = Check {
            survey: self,
            faults: Vec::new(),
        };
        check.references();
        // The other rules would only repeat a missing part in other words.
        if check.faults.is_empty() {
            check.ends();
            self.rooms.iter().for_each(|room| check.room(room));
            tomb.ways.values().for_each(|way| check.way(way));
            tomb.things
                .values()
                .filter(|thing| thing.kind == Object::Block)
                .for_each(|block| check.block(block));
            tomb.switches
                .values()
                .for_each(|switch| check.switch(switch));
        }
        check.faults
    }
}

struct Check<'a> {
    survey: &'a Survey<'a>,
    faults: Vec<Note>,
}

impl Check<'_> {
    /// Notes a fault whose sentence starts with the name of `place`.
    fn fault(&mut self, place: Id, words: &str) {
        self.faults.push(Note {
            place: Some(place),
            words: format!("{} {words}.", self.survey.title(place)),
        });
    }

    fn forbid(&mut self, is_broken: bool, place: Id, words: &str) {
        if is_broken {
            self.fault(place, words);
        }
    }

    fn role(&self, room: Id) -> Option<Role> {
        self.survey.tomb.rooms[&room].role()
    }

    fn references(&mut self) {
        let tomb = self.survey.tomb;
        for room in tomb.rooms.values() {
            self.forbid(
                self.survey.spot(room.id).is_none(),
                room.id,
                "is a loft or crypt with no room to belong to",
            );
        }
        let rooms = (tomb
            .ways
            .values()
            .flat_map(|way| [(way.id, way.from), (way.id, way.to)]))
        .chain(tomb.things.values().flat_map(|thing| {
            [thing.room]
                .into_iter()
                .chain(thing.to)
                .map(|room| (thing.id, room))
        }))
        .chain(
            tomb.switches
                .values()
                .map(|switch| (switch.id, switch.room)),
        );
        for (part, room) in rooms.filter(|(_, room)| !tomb.rooms.contains_key(room)) {
            self.fault(
                part,
                &format!("names the room {room:?}, which does not exist"),
            );
        }
        let switches = (tomb
            .ways
            .values()
            .flat_map(|way| way.opened_by.iter().map(|&switch| (way.id, switch))))
        .chain(
            tomb.switches
                .values()
                .filter_map(|switch| Some((switch.id, switch.leaf?))),
        );
        for (part, switch) in switches.filter(|(_, switch)| !tomb.switches.contains_key(switch)) {
            self.fault(
                part,
                &format!("names the switch {switch:?}, which does not exist"),
            );
        }
    }

    fn ends(&mut self) {
        for role in [Role::Entrance, Role::Burial] {
            let label = role.label().to_lowercase();
            let mut rooms = self
                .survey
                .main_rooms()
                .filter(|room| room.inside.role == role);
            if rooms.next().is_none() {
                self.faults.push(Note {
                    place: None,
                    words: format!("The tomb has no {label}."),
                });
            }
            rooms.for_each(|extra| {
                self.fault(extra.id, &format!("is a second {label}: a tomb has one"))
            });
        }
        if self.survey.main_rooms().count() < 3 {
            self.faults.push(Note {
                place: None,
                words: "A tomb needs a room between its entrance and its burial chamber.".into(),
            });
        }
    }

    fn room(&mut self, room: &Room) {
        let (survey, id, inside) = (self.survey, room.id, &room.inside);
        match room.site {
            Site::At(_) => {}
            Site::Over(host) => {
                let has_roof = !matches!(self.role(host), Some(Role::Entrance | Role::Well));
                return self.forbid(
                    !has_roof,
                    id,
                    "cannot be built: an entrance or a well has no loft",
                );
            }
            Site::Under(host) => {
                return self.forbid(
                    self.role(host) != Some(Role::Well),
                    id,
                    "cannot be built: only a well has a crypt",
                );
            }
        }
        let (is_entrance, is_burial) = (inside.role == Role::Entrance, inside.role == Role::Burial);
        self.forbid(
            inside.pit && (is_entrance || is_burial),
            id,
            "cannot have a pit",
        );
        self.forbid(
            inside.mummy != Mummy::None && is_entrance,
            id,
            "is in the open air, and cannot have a mummy",
        );
        self.forbid(
            inside.apophis && !is_burial,
            id,
            "cannot have Apophis: he lies in the burial chamber",
        );
        self.forbid(
            survey.tomb.annexes_of(id).count() > 1,
            id,
            "has more than one loft or crypt",
        );

        let ways_in = survey
            .tomb
            .ways
            .values()
            .filter(|way| way.to == id && way.is_way_in())
            .count();
        let ways_on = survey
            .tomb
            .ways
            .values()
            .filter(|way| way.from == id && way.is_way_in())
            .count();
        self.forbid(
            is_entrance && ways_in > 0,
            id,
            "is where he comes in, so no way can lead into it",
        );
        self.forbid(
            !is_entrance && survey.way_in(id).is_none(),
            id,
            "has no way in: join it to a room beside it",
        );
        self.forbid(
            ways_in > 1,
            id,
            "has two ways in: one of them must be a second way",
        );
        self.forbid(is_entrance && ways_on > 1, id, "can have only one way on");
        self.forbid(
            is_burial && ways_on > 0,
            id,
            "is the end of the tomb, and can have no way on",
        );
        self.forbid(
            survey.tomb.is_axis() && ways_on > 1,
            id,
            "forks, which a tomb down an axis cannot",
        );

        let first_here = survey.spot(id).and_then(|spot| survey.room_at(spot.cell));
        if let Some(other) = first_here.filter(|other| other.id != id) {
            self.fault(
                id,
                &format!("stands on the same square as {}", survey.name(other.id)),
            );
        }
    }

    fn block(&mut self, block: &Thing) {
        let (survey, tomb, id) = (self.survey, self.survey.tomb, block.id);
        let way_in = block.to.and_then(|to| survey.way_in(to));
        let Some(lane) =
            way_in.filter(|way| way.from == block.room && way.kind == Passage::Doorway)
        else {
            return self.fault(id, "needs a doorway on from its room to be pushed through");
        };
        self.forbid(
            tomb.is_kept(lane),
            id,
            "cannot be pushed past a guardian, a sphinx or Medjed",
        );
        let shares_a_room = |other: &Thing| {
            [Some(other.room), other.to]
                .iter()
                .any(|room| [Some(block.room), block.to].contains(room))
        };
        let is_crowded = tomb
            .things
            .values()
            .any(|other| other.kind == Object::Block && other.id < id && shares_a_room(other));
        self.forbid(
            is_crowded,
            id,
            "shares a room with another block's lane: a room has one",
        );
        let ahead = survey
            .way_in(block.room)
            .and_then(|way| survey.heading(way));
        let has_side_way = tomb.ways_at(block.room).any(|way| {
            way.kind != Passage::Drop
                && survey
                    .heading(way)
                    .zip(ahead)
                    .is_some_and(|(a, b)| a.as_i64vec2().dot(b.as_i64vec2()) == 0)
        });
        self.forbid(
            survey.heading(lane) == ahead && has_side_way,
            id,
            "would catch on the side way as it is pushed straight on",
        );
    }

    fn switch(&mut self, switch: &Switch) {
        let (tomb, id, kind) = (self.survey.tomb, switch.id, switch.kind);
        match self.role(switch.room) {
            Some(Role::Entrance) => self.fault(id, "cannot stand in the open air"),
            None => self.forbid(
                !matches!(kind, Trigger::Seal | Trigger::Leaf),
                id,
                "does not fit: only a seal stone or a leaf does",
            ),
            Some(_) => {}
        }
        let is_alike =
            |other: &Switch| other.kind == kind || (other.kind.is_sphinx() && kind.is_sphinx());
        let has_twin = tomb
            .switches_in(switch.room)
            .any(|other| other.id < id && is_alike(other));
        self.forbid(
            has_twin,
            id,
            "is the second of its kind there: a room has one",
        );
        let has_false_leaf = switch
            .leaf
            .is_some_and(|leaf| tomb.switches[&leaf].kind != Trigger::Leaf);
        self.forbid(
            has_false_leaf,
            id,
            "has his name on something that is not a leaf",
        );
        let mut opened = tomb.ways_opened_by(id);
        self.forbid(
            kind == Trigger::Leaf && opened.next().is_some(),
            id,
            "cannot open a way: it only names a guardian",
        );
        if kind.is_keeper() {
            let keeps_one =
                opened.next().is_some_and(|way| way.from == switch.room) && opened.next().is_none();
            self.forbid(
                !keeps_one,
                id,
                "must keep exactly one way on from that room",
            );
            self.forbid(tomb.has_loft(switch.room), id, "cannot sit under a loft");
        }
    }
}
