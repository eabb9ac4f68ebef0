//! What makes a tomb look like one, and has no part in its puzzle. It all keeps clear of the line.

use common::{
    level::kind::{self, Cut, Finery},
    tomb::{Passage, Role, Room, Trigger, View, Way},
};

use super::{
    Works,
    strip::{BACK, LEFTWARD, RIGHTWARD, Strip},
};
use crate::Bounds;

/// From one torch, pillar or panel to the next.
const BAY: f32 = 3.5;
const TEXTS: [&str; 5] = ["@offering", "@king", "@hymn", "@praise", "@curse"];

impl Works<'_> {
    /// On a wall, facing the line: `side` is -1 for the left one.
    fn mount(&mut self, strip: &Strip, kind: impl Into<kind::Kind>, [ahead, side, up]: [f32; 3]) {
        let facing = if side < 0.0 { RIGHTWARD } else { LEFTWARD };
        strip.put(
            self,
            kind,
            [ahead, side * (strip.half_width - 0.005), up],
            facing,
        );
    }

    /// Dresses `length` of a room, wherever there is one of its full-height `floors`.
    pub(super) fn dress(&mut self, room: &Room, strip: &Strip, length: f32, floors: &[Bounds]) {
        if room.inside.role == Role::Entrance {
            return;
        }
        let sides: &[f32] = if self.view == View::Side {
            &[-1.0]
        } else {
            &[-1.0, 1.0]
        };
        let count = (length / BAY).floor().max(1.0);
        for index in 0..count as usize {
            let ahead = length * (index as f32 + 0.5) / count;
            let has_floor = |by: f32| {
                let point = Bounds::centred(strip.point([ahead + by, 0.0, 0.5]), glam::Vec3::ZERO);
                floors.iter().any(|floor| floor.overlaps(point))
            };
            for (order, &side) in sides.iter().enumerate() {
                let wall = strip.point([ahead, side * (strip.half_width - 0.9), 0.0]);
                let is_clear = self.items.iter().all(|item| item.at.distance(wall) > 1.9);
                if ![-1.2, 0.0, 1.2].into_iter().all(has_floor) || !is_clear {
                    continue;
                }
                if (index + order) % 2 == 0 && !room.inside.dark {
                    self.mount(strip, kind::Sconce::default(), [ahead, side, 1.7]);
                } else if room.inside.role == Role::Hall {
                    let column = kind::Column {
                        height: strip.height,
                        width: 0.9,
                        ..kind::Column::default()
                    };
                    strip.put(
                        self,
                        column,
                        [ahead, side * (strip.half_width - 0.9).min(2.9), 0.0],
                        0.0,
                    );
                } else {
                    let text = TEXTS[(strip.near + index + order) % TEXTS.len()];
                    self.mount(strip, writing(text, 2.2, 1.5), [ahead, side, 1.1]);
                }
            }
        }
        // The corners of the bay are never in a doorway.
        for (&side, ahead) in sides
            .iter()
            .zip([length + 0.3, length + 2.0 * strip.half_width - 0.3])
            .filter(|_| !room.inside.dark)
        {
            self.mount(strip, kind::Sconce::default(), [ahead, side, 1.7]);
        }
    }

    pub(super) fn light_passage(&mut self, strip: &Strip, length: f32, room: &Room) {
        let count = (length / (3.0 * BAY)).ceil();
        for index in (0..count as usize).filter(|_| !room.inside.dark) {
            let ahead = length * (index as f32 + 0.5) / count;
            self.mount(
                strip,
                kind::Sconce::default(),
                [ahead, -1.0, (strip.height - 1.1).min(1.7)],
            );
        }
    }

    pub(super) fn dress_burial(&mut self, bay: &Strip, end: &Strip) {
        let sarcophagus = kind::Sarcophagus {
            open: true,
            ..kind::Sarcophagus::default()
        };
        end.put(self, sarcophagus, [1.4, -1.3, 0.0], BACK);
        let (ahead, right) = (0.9, 0.7 - bay.half_width);
        let plinth = kind::Block {
            width: 0.8,
            height: 0.6,
            depth: 1.5,
            stone: kind::Stone::Dark,
            ..kind::Block::default()
        };
        bay.put(self, plinth, [ahead + 0.6, right, 0.0], BACK);
        let jackal = kind::Jackal {
            wake: 0.0,
            finery: Finery::Mask,
            ..kind::Jackal::default()
        };
        bay.put(self, jackal, [ahead + 0.6, right, 0.6], BACK);
        end.put(self, writing("@curse", 4.0, 2.0), [3.995, 0.0, 1.5], BACK);
        self.mount(end, kind::Sconce::default(), [2.0, -1.0, 1.9]);
    }

    /// Says on the wall before a lock what it wants.
    pub(super) fn hint(&mut self, strip: &Strip, ahead: f32, way: &Way) {
        let wants = self
            .survey
            .tomb
            .switches_of(way)
            .map(|switch| match switch.kind {
                Trigger::Seal => "Tread on the seal of life.",
                Trigger::Weight => "Move the stone to its place.",
                Trigger::Plate => "Bring a stone from afar.",
                Trigger::Brazier => "Give fire to the cold bowl.",
                Trigger::Offering => "Offer a jar.",
                Trigger::Guardian => "Find my name in the book.",
                Trigger::Leaf => "Find the book.",
                _ => "Answer the lion.",
            });
        let pit = (way.kind == Passage::Pit).then_some("Throw a hook to the ring.");
        let mut words: Vec<_> = pit.into_iter().chain(wants).collect();
        words.dedup();
        let up = (strip.height - 1.2).min(1.0);
        self.mount(
            strip,
            writing(&words.join(" "), 2.0, 1.0),
            [ahead, -1.0, up],
        );
    }
}

fn writing(text: &str, width: f32, height: f32) -> kind::Inscription {
    kind::Inscription {
        text: text.to_owned(),
        width,
        height,
        slab: false,
        cut: Cut::Sunk,
        wear: 0.1,
        ..kind::Inscription::default()
    }
}
