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

/// Torches stand at whole numbers of these from the origin, where
/// `tomb.wgsl` has a strip of text between two scenes.
pub const BAY: f32 = 3.6;
const PILLARS_APART: f32 = 3.5;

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
        let (role, is_side) = (room.inside.role, self.view == View::Side);
        let has_floor = |ahead: f32, reach: f32| {
            [-reach, 0.0, reach].into_iter().all(|by| {
                let point = Bounds::around([strip.point([ahead + by, 0.0, 0.5])]);
                floors.iter().any(|floor| floor.overlaps(point))
            })
        };
        let by_wall = |ahead, side: f32| strip.point([ahead, side * (strip.half_width - 0.9), 0.0]);
        let count = (length / PILLARS_APART).floor().max(1.0);
        for index in (0..count as usize).filter(|_| role == Role::Hall) {
            let ahead = length * (index as f32 + 0.5) / count;
            for (order, &side) in sides.iter().enumerate() {
                let is_clear =
                    (self.items.iter()).all(|item| item.at.distance(by_wall(ahead, side)) > 1.9);
                if ((index + order) % 2 == 1 || room.inside.dark)
                    && is_clear
                    && has_floor(ahead, 1.2)
                {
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
                }
            }
        }
        if room.inside.dark {
            return;
        }
        // Walked through, a bay may have a doorway in any wall.
        let end = length + if is_side { 2.0 * strip.half_width } else { 0.0 };
        let start = strip.at.dot(strip.heading);
        for &side in sides {
            let mut last = f32::MIN;
            for index in
                ((start + 0.4) / BAY).ceil() as i32..=((start + end - 0.4) / BAY).floor() as i32
            {
                let ahead = index as f32 * BAY - start;
                let is_hidden = self.items.iter().any(|item| {
                    let gap = item.at.distance(by_wall(ahead, side));
                    match item.kind {
                        kind::Kind::Sphinx(_) => gap < 1.9,
                        kind::Kind::Column(_) => gap < 0.65,
                        _ => false,
                    }
                });
                let is_due = ahead - last > 1.5 * BAY || role == Role::Burial;
                // The two walls begin a bay apart, so that their torches alternate.
                let is_early = side > 0.0 && ahead < BAY;
                if is_due && !is_early && !is_hidden && has_floor(ahead, 0.2) {
                    self.mount(strip, kind::Sconce::default(), [ahead, side, 1.7]);
                    last = ahead;
                }
            }
        }
        // The corners of the bay are never in a doorway.
        for (&side, ahead) in sides
            .iter()
            .zip([length + 0.3, length + 2.0 * strip.half_width - 0.3])
            .filter(|_| !is_side)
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
        end.put(self, writing("@curse", 3.0, 1.6), [3.995, 0.0, 1.15], BACK);
        self.mount(end, kind::Sconce::default(), [2.0, -1.0, 1.9]);
        for right in [-2.0, 2.0]
            .into_iter()
            .filter(|right| *right < end.half_width - 1.0)
        {
            end.put(self, kind::Sconce::default(), [3.995, right, 1.9], BACK);
        }
    }

    /// Says on the wall before a lock what it wants.
    pub(super) fn hint(&mut self, strip: &Strip, [ahead, width]: [f32; 2], way: &Way) {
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
            writing(&words.join(" "), width, 1.0),
            [ahead, -1.0, up],
        );
        if strip.height > 3.0 && !self.survey.tomb.rooms[&way.from].inside.dark {
            self.mount(strip, kind::Sconce::default(), [ahead, -1.0, up + 1.15]);
        }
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
