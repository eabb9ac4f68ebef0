//! What a tomb's file leaves implied: the order, numbers, depths and names of its rooms.

use rustc_hash::FxHashMap;

use super::{Cell, Passage, Role, Room, Site, Tomb, Way};
use crate::id::Id;

/// Where a room stands. A loft or crypt has its host's square and depth.
#[derive(Clone, Copy, Debug)]
pub struct Spot<'a> {
    /// Its place in [`Survey::rooms`], which is also its index in the plan.
    pub index: usize,
    /// Down an axis, the squares are simply a row.
    pub cell: Cell,
    /// Levels of 1.6 m below the entrance.
    pub depth: i32,
    pub way_in: Option<&'a Way>,
}

pub struct Survey<'a> {
    pub tomb: &'a Tomb,
    /// In the order of a visit that looks down each side way before going on, and then the lofts
    /// and crypts. One whose host is missing is left out.
    pub rooms: Vec<&'a Room>,
    spots: FxHashMap<Id, Spot<'a>>,
}

impl<'a> Survey<'a> {
    pub fn of(tomb: &'a Tomb) -> Self {
        let square = |id| match tomb.rooms.get(&id)?.site {
            Site::At(cell) => Some(cell.to_array()),
            _ => None,
        };
        let mut ways_in: FxHashMap<Id, &Way> = FxHashMap::default();
        for way in tomb
            .ways
            .values()
            .filter(|way| way.is_way_in() && square(way.from).and(square(way.to)).is_some())
        {
            ways_in.entry(way.to).or_insert(way);
        }
        let burial = tomb.rooms_with(Role::Burial).next().map(|room| room.id);
        let trunk: Vec<Id> = std::iter::successors(burial, |room| Some(ways_in.get(room)?.from))
            .take(tomb.rooms.len())
            .collect();
        let mut onward: Vec<&Way> = tomb
            .ways
            .values()
            .filter(|way| ways_in.get(&way.to).is_some_and(|first| first.id == way.id))
            .collect();
        onward.sort_by_cached_key(|way| (trunk.contains(&way.to), square(way.to)));

        let mut survey = Self {
            tomb,
            rooms: Vec::new(),
            spots: FxHashMap::default(),
        };
        let mut roots: Vec<&Room> = tomb
            .rooms
            .values()
            .filter(|room| room.role().is_some())
            .collect();
        roots.sort_by_cached_key(|room| {
            (
                room.role() != Some(Role::Entrance),
                ways_in.contains_key(&room.id),
                square(room.id),
            )
        });
        for root in roots {
            survey.visit(root, None, 0, &onward);
        }
        let mut annexes: Vec<_> = tomb
            .rooms
            .values()
            .filter_map(|room| Some((room, *survey.spot(room.site.host()?)?)))
            .collect();
        annexes.sort_by_key(|(_, host)| host.index);
        for (room, host) in annexes {
            survey.note(
                room,
                Spot {
                    index: survey.rooms.len(),
                    way_in: None,
                    ..host
                },
            );
        }
        survey
    }

    fn visit(&mut self, room: &'a Room, way_in: Option<&'a Way>, depth: i32, onward: &[&'a Way]) {
        if self.spots.contains_key(&room.id) {
            return;
        }
        let index = self.rooms.len();
        let cell = match room.site {
            Site::At(cell) if !self.tomb.is_axis() => cell,
            _ => Cell::new(index as i32, 0),
        };
        self.note(
            room,
            Spot {
                index,
                cell,
                depth,
                way_in,
            },
        );
        for &way in onward.iter().filter(|way| way.from == room.id) {
            // He drops from a loft into a room two levels down, so stairs beside a drop are doubled.
            let flights = if way.kind == Passage::Stairs && self.drop_beside(way).is_some() {
                2
            } else {
                1
            };
            self.visit(
                &self.tomb.rooms[&way.to],
                Some(way),
                depth + flights * way.kind.descent(),
                onward,
            );
        }
    }

    fn note(&mut self, room: &'a Room, spot: Spot<'a>) {
        self.rooms.push(room);
        self.spots.insert(room.id, spot);
    }

    pub fn spot(&self, room: Id) -> Option<&Spot<'a>> {
        self.spots.get(&room)
    }

    pub fn way_in(&self, room: Id) -> Option<&'a Way> {
        self.spot(room)?.way_in
    }

    /// The rooms that have squares of their own, in order.
    pub fn main_rooms(&self) -> impl Iterator<Item = &'a Room> {
        self.rooms
            .iter()
            .copied()
            .filter(|room| room.role().is_some())
    }

    pub fn room_at(&self, cell: Cell) -> Option<&'a Room> {
        self.main_rooms()
            .find(|room| self.spots[&room.id].cell == cell)
    }

    /// The squares at the two ends of a way.
    pub fn cells_of(&self, way: &Way) -> Option<[Cell; 2]> {
        Some([self.spot(way.from)?.cell, self.spot(way.to)?.cell])
    }

    /// The step from a way's first square to its second.
    pub fn heading(&self, way: &Way) -> Option<Cell> {
        self.cells_of(way).map(|[from, to]| to - from)
    }

    /// How many levels a way's far end lies below its near end.
    pub fn descent(&self, way: &Way) -> Option<i32> {
        Some(self.spot(way.to)?.depth - self.spot(way.from)?.depth)
    }

    /// `room` itself, or the room whose loft or crypt it is.
    pub fn host(&self, room: Id) -> Id {
        self.tomb
            .rooms
            .get(&room)
            .and_then(|room| room.site.host())
            .unwrap_or(room)
    }

    /// `room`, the room it is entered from, and so on back to the entrance.
    pub fn way_back(&self, room: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(room), |&room| Some(self.way_in(room)?.from))
    }

    /// `room` and every room that is entered through it.
    pub fn branch(&self, room: Id) -> Vec<Id> {
        self.main_rooms()
            .map(|other| other.id)
            .filter(|&other| self.way_back(other).any(|on| on == room))
            .collect()
    }

    /// The ways in that leave `room`, the one towards the burial chamber last.
    pub fn ways_on(&self, room: Id) -> impl Iterator<Item = &'a Way> {
        self.rooms
            .iter()
            .filter_map(|next| self.way_in(next.id))
            .filter(move |way| way.from == room)
    }

    /// The drop that goes over the wall of `way`.
    pub fn drop_beside(&self, way: &Way) -> Option<&'a Way> {
        let mut drops = self
            .tomb
            .ways
            .values()
            .filter(|drop| drop.kind == Passage::Drop && drop.to == way.to);
        drops.find(|drop| {
            self.tomb
                .rooms
                .get(&drop.from)
                .is_some_and(|loft| loft.site == Site::Over(way.from))
        })
    }

    /// What any part is called within a sentence: "4 Corridor", "the torch in 4 Corridor".
    pub fn name(&self, id: Id) -> String {
        let tomb = self.tomb;
        if let Some(way) = tomb.ways.get(&id) {
            let (from, to) = (self.room_name(way.from), self.room_name(way.to));
            format!("the {} from {from} to {to}", way.kind.noun())
        } else if let Some(thing) = tomb.things.get(&id) {
            format!(
                "the {} in {}",
                thing.kind.label().to_lowercase(),
                self.room_name(thing.room)
            )
        } else if let Some(switch) = tomb.switches.get(&id) {
            format!(
                "the {} in {}",
                switch.kind.noun(),
                self.room_name(switch.room)
            )
        } else {
            self.room_name(id)
        }
    }

    /// What any part is called at the start of a sentence.
    pub fn title(&self, id: Id) -> String {
        capitalised(&self.name(id))
    }

    /// A part as a line of a list: what it is, and where, leaving out the room it is seen from.
    pub fn brief(&self, id: Id, seen_from: Option<Id>) -> (String, String) {
        let tomb = self.tomb;
        let place = |word: &str, room| {
            (Some(room) != seen_from).then(|| format!("{word} {}", self.room_name(room)))
        };
        let (label, places) = if let Some(way) = tomb.ways.get(&id) {
            (
                way.kind.label(),
                [place("from", way.from), place("to", way.to)],
            )
        } else if let Some(thing) = tomb.things.get(&id) {
            (thing.kind.label(), [place("in", thing.room), None])
        } else if let Some(switch) = tomb.switches.get(&id) {
            (switch.kind.label(), [place("in", switch.room), None])
        } else {
            return (
                capitalised(self.room_name(id).trim_start_matches("the ")),
                String::new(),
            );
        };
        (
            label.into(),
            Vec::from_iter(places.into_iter().flatten()).join(" "),
        )
    }

    fn room_name(&self, id: Id) -> String {
        let (Some(room), Some(spot)) = (self.tomb.rooms.get(&id), self.spot(id)) else {
            return format!("{id:?}");
        };
        match room.site {
            Site::Over(host) => format!("the loft over {}", self.room_name(host)),
            Site::Under(host) => format!("the crypt under {}", self.room_name(host)),
            Site::At(_) if room.inside.name.is_empty() => {
                format!("{} {}", spot.index + 1, room.inside.role.label())
            }
            Site::At(_) => format!("{} {}", spot.index + 1, room.inside.name),
        }
    }
}

/// `words` with a capital first letter.
pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}
