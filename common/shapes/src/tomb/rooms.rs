//! A room, as one thing after another along its line.

use common::{
    keepers::APOPHIS_REACH,
    level::{
        Item,
        kind::{self, Breed},
    },
    number::snap,
    tomb::{Barrier, Mummy, Role, Room, Site, Trigger, View},
};
use glam::Vec3;

use super::{
    Chamber, Control, Floor, Look, Works,
    strip::{BACK, ONWARD, RIGHTWARD, Strip},
};

/// From the back wall to where the front one would be.
pub const SIDE_WIDTH: f32 = 5.0;
/// How far into a room the plate for a block from the last one is.
pub const PLATE_AHEAD: f32 = 2.4;
/// From a floor to its loft's, or down to its crypt's; and the thickness of the floor between.
pub const LOFT_HEIGHT: f32 = 2.5;
pub const SLAB: f32 = 0.3;
pub const LOFT_ROOM: f32 = 1.75;
pub const WELL: f32 = 2.0;
pub const PIT: f32 = 1.6;
pub const TRENCH: (f32, f32) = (1.8, 1.0);
pub const KERB: f32 = 0.45;
pub const PIER_GAP: f32 = 0.7;
/// The clear floor before and after anything that he must jump.
const RUN_UP: f32 = 2.4;
pub const HOOK_REACH: f32 = 8.0;

impl Works<'_> {
    pub(super) fn half_width(&self, room: &Room) -> f32 {
        match room.inside.role {
            _ if self.view == View::Side => SIDE_WIDTH / 2.0,
            Role::Corridor | Role::Well => 2.5,
            Role::Gallery => 3.0,
            Role::Antechamber => 3.5,
            Role::Entrance | Role::Hall | Role::Burial => 4.5,
        }
    }

    fn inside(&self, room: &Room, at: Vec3, heading: Vec3) -> Strip {
        let height: f32 = match room.inside.role {
            Role::Entrance => 6.0,
            Role::Corridor | Role::Well | Role::Antechamber => 3.8,
            Role::Hall => 4.8,
            Role::Gallery => 5.6,
            Role::Burial => 5.0,
        };
        let has_loft = self.survey.tomb.has_loft(room.id);
        Strip {
            at,
            heading,
            near: self.index(room.id),
            look: Look::Room(room.inside.role),
            floor: Floor::Of(self.index(room.id)),
            // So that he cannot kick his way out over the walls.
            is_smooth: room.inside.role == Role::Entrance,
            half_width: self.half_width(room),
            height: height.max(if has_loft {
                LOFT_HEIGHT + LOFT_ROOM
            } else {
                0.0
            }),
        }
    }

    /// To the right of the line for what he must go to, unless he is kept to the line.
    pub(super) fn aside(&self, by: f32) -> f32 {
        if self.view == View::Side { 0.0 } else { by }
    }

    pub(super) fn court(&mut self, room: &Room, bay: Vec3, heading: Vec3) {
        let half = self.half_width(room);
        let mut strip = self.inside(room, bay - heading * (half + 2.0), heading);
        let court = strip.dig(self, 2.0 * half + 2.0);
        court.put(self, kind::Start {}, [half.max(3.6), 0.0, 0.0], ONWARD);
        // The Ba comes only to give a hint, so it waits on a link that is never on.
        let never = court.item(self.fresh_id(), kind::And {}, [0.0; 3], ONWARD);
        let ba = court.item(
            common::id::Id::derived("the Ba"),
            kind::Ba::default(),
            [1.0, 0.0, 0.0],
            ONWARD,
        );
        self.items
            .extend([ba.linked(never.id, "on", "call"), never]);
        let things: Vec<_> = self.things_of(room).collect();
        let apart = (2.0 * half - 2.6) / things.len().max(2) as f32;
        for (index, (id, kind)) in things.into_iter().enumerate() {
            let place = [4.6 + apart * index as f32, self.aside(1.3), 0.0];
            self.items.push(court.item(id, kind, place, 70.0));
        }
        self.rooms[court.near] = Chamber {
            line: [court.ahead(1.0), bay],
        };
        self.dress(room, &court, 2.0 * half + 2.0, &[]);
    }

    /// `lane` is that of a block that is pushed in. Says where the middle of its bay is.
    pub(super) fn room(
        &mut self,
        room: &Room,
        way: Strip,
        slack: f32,
        lane: Option<usize>,
    ) -> Vec3 {
        let tomb = self.survey.tomb;
        let mut strip = self.inside(room, way.at, way.heading);
        let (entry, first_air) = (strip, self.air.len());
        let switch = |kind| {
            tomb.switches_in(room.id)
                .find(move |switch| switch.kind == kind)
        };
        if let Some(plate) = switch(Trigger::Plate) {
            self.plate(plate, &strip, [PLATE_AHEAD, 0.0, 0.0], lane);
        }
        strip.dig(
            self,
            if lane.is_some() || switch(Trigger::Plate).is_some() {
                PLATE_AHEAD + 2.0
            } else {
                1.2
            },
        );

        let spare = match room.inside.role {
            Role::Hall => 4.0,
            Role::Gallery | Role::Antechamber => 2.0,
            _ => 0.0,
        } + slack;
        // In whole centimetres, so that rounding leaves no sliver of stone between two pieces.
        let (spare, before) = (snap(spare, 0.01), snap(spare / 2.0, 0.1).min(spare));
        strip.dig(self, before);
        self.contents(room, &mut strip);
        if room.inside.mummy != Mummy::None {
            self.pen(room, &mut strip);
        }
        if room.inside.pit {
            self.gap(&mut strip, PIT, 3.0, Floor::Between)
                .with_floor(Floor::Deadly)
                .layer(self, PIT, -7.0..=-3.0);
        }
        if room.inside.role == Role::Well {
            self.well(room, &mut strip);
        }
        let has_drop = |loft: &&Room| tomb.ways_at(loft.id).next().is_some();
        if let Some(loft) = tomb
            .annexes_of(room.id)
            .find(|annex| matches!(annex.site, Site::Over(_)) && !has_drop(annex))
        {
            strip.dig(self, 1.6);
            let length = self.annex_length(loft);
            strip.layer(self, length, 0.0..=LOFT_HEIGHT - SLAB);
            self.loft(loft, strip, length);
            strip.at += strip.heading * length;
            strip.dig(self, 0.8);
        }
        strip.dig(self, spare - before);
        for sphinx in tomb
            .switches_in(room.id)
            .filter(|switch| switch.kind.is_sphinx())
        {
            self.sphinx(sphinx, &mut strip);
        }

        let side = 2.0 * strip.half_width;
        let bay = strip.dig(self, side);
        self.rooms[bay.near] = Chamber {
            line: [entry.at, bay.ahead(side / 2.0)],
        };
        if room.inside.role == Role::Burial {
            self.burial(room, &bay, &mut strip);
        }
        let floors: Vec<_> = (self.air[first_air..].iter())
            .filter(|air| air.floor == entry.floor && air.bounds.size().y > entry.height - 0.01)
            .map(|air| air.bounds)
            .collect();
        self.dress(room, &entry, (bay.at - entry.at).length(), &floors);
        bay.ahead(side / 2.0)
    }

    /// A hole across the room, with floor before and after. Says where the hole begins.
    fn gap(&mut self, strip: &mut Strip, length: f32, depth: f32, floor: Floor) -> Strip {
        strip.dig(self, RUN_UP);
        let hole = strip.with_floor(Floor::Between);
        hole.layer(self, length, 0.0..=strip.height);
        hole.rough()
            .with_floor(floor)
            .layer(self, length, -depth..=0.0);
        strip.at += strip.heading * length;
        strip.dig(self, RUN_UP);
        hole.rough()
    }

    /// The mummy stands between two barriers, so that it can follow him neither way.
    fn pen(&mut self, room: &Room, strip: &mut Strip) {
        self.barrier(room, strip);
        let pen = strip.dig(self, 3.0);
        let breed = match room.inside.mummy {
            Mummy::Priest => Breed::Priest,
            Mummy::Brute => Breed::Brute,
            Mummy::Crawler => Breed::Crawler,
            Mummy::Child => Breed::Child,
            Mummy::Royal => Breed::Royal,
            Mummy::Shambler | Mummy::None => Breed::Shambler,
        };
        let (right, is_burial) = (
            0.7 - pen.half_width.min(2.6),
            room.inside.role == Role::Burial,
        );
        let mummy = kind::Mummy {
            breed,
            returns: true,
            wake: if is_burial { 0.0 } else { 1.2 - right },
        };
        let item = pen.item(self.fresh_id(), mummy, [1.5, right, 0.0], RIGHTWARD);
        self.items.push(if is_burial {
            item.linked(room.id, "found", "wake")
        } else {
            item
        });
        self.barrier(room, strip);
    }

    fn barrier(&mut self, room: &Room, strip: &mut Strip) {
        let block = |width: f32, height: f32| kind::Block {
            width,
            height,
            depth: 0.6,
            stone: kind::Stone::Limestone,
            ..kind::Block::default()
        };
        match room.inside.pen() {
            Barrier::Trench => _ = self.gap(strip, TRENCH.0, TRENCH.1, Floor::Beside(strip.near)),
            Barrier::Kerb => strip.dig(self, 3.6).put(
                self,
                block(2.0 * strip.half_width, KERB),
                [1.8, 0.0, 0.0],
                ONWARD,
            ),
            Barrier::Piers => {
                strip.dig(self, 1.5);
                // Seen from the side, the near pier would hide him, so it is part of the stone.
                Strip {
                    half_width: PIER_GAP / 2.0,
                    height: 2.6,
                    ..*strip
                }
                .layer(self, 0.7, 0.0..=2.6);
                strip.at += strip.heading * 0.7;
                strip.dig(self, 1.5);
            }
            Barrier::None | Barrier::Auto => _ = strip.dig(self, 1.0),
        }
    }

    fn well(&mut self, room: &Room, strip: &mut Strip) {
        let crypt = self.survey.tomb.annexes_of(room.id).next();
        let floor = crypt.map_or(Floor::Beside(strip.near), |crypt| {
            Floor::Of(self.index(crypt.id))
        });
        let well = self.gap(strip, WELL, LOFT_HEIGHT, floor);
        let Some(crypt) = crypt else {
            return;
        };
        let at = well.point([WELL, 0.0, -LOFT_HEIGHT]);
        let mut under = Strip {
            at,
            floor,
            near: self.index(crypt.id),
            height: LOFT_HEIGHT - SLAB,
            ..well
        };
        let start = under.dig(self, 1.0);
        self.contents(crypt, &mut under);
        let end = under.dig(self, 1.2);
        self.rooms[under.near] = Chamber {
            line: [start.ahead(0.5 - WELL), end.at],
        };
        self.cross(crypt.id, [start.ahead(0.7 - WELL), well.ahead(-1.0)]);
        self.light_passage(&start, (under.at - start.at).length(), room);
        // The room goes on over all of it.
        strip.dig(
            self,
            ((under.at - strip.at).dot(strip.heading) + 0.6).max(0.0),
        );
    }

    /// How much floor a loft needs for what is in it.
    pub(super) fn annex_length(&self, annex: &Room) -> f32 {
        let tomb = self.survey.tomb;
        2.6 + 1.4 * tomb.things_in(annex.id).count() as f32
            + 2.0 * tomb.switches_in(annex.id).count() as f32
    }

    /// Its lip is above where `below` has got to.
    pub(super) fn loft(&mut self, loft: &Room, below: Strip, length: f32) {
        let near = self.index(loft.id);
        let lip = Strip {
            at: below.point([0.0, 0.0, LOFT_HEIGHT]),
            near,
            floor: Floor::Of(near),
            height: LOFT_ROOM,
            ..below.rough()
        };
        let mut strip = lip;
        strip.dig(self, 1.5);
        self.contents(loft, &mut strip);
        strip.dig(self, length - (strip.at - lip.at).length());
        self.rooms[near] = Chamber {
            line: [lip.ahead(0.6), strip.ahead(-0.8)],
        };
        self.cross(loft.id, [below.ahead(-0.9), lip.ahead(0.6)]);
        let web = kind::Cobweb {
            width: (2.0 * lip.half_width).min(10.0),
            height: LOFT_ROOM,
            ..kind::Cobweb::default()
        };
        lip.put(self, web, [0.9, 0.0, 0.0], BACK);
    }

    fn burial(&mut self, room: &Room, bay: &Strip, beyond: &mut Strip) {
        let middle = bay.half_width;
        let falcon = bay.item(
            room.id,
            kind::Falcon {},
            [middle, -0.62, 0.0],
            if self.view == View::Side {
                RIGHTWARD
            } else {
                BACK
            },
        );
        self.items.push(falcon);
        self.switches[0] = Some(Control {
            item: room.id,
            output: "found",
            stand: bay.ahead(middle),
            lane: None,
        });
        let end = beyond.dig(self, 4.0);
        self.dress_burial(bay, &end);
        if room.inside.apophis {
            let apophis = kind::Apophis {
                wake: 0.0,
                hole: true,
                ..kind::Apophis::default()
            };
            let place = [(APOPHIS_REACH + 3.0 - middle).max(2.0), 0.9, 0.0];
            let item: Item = end.item(self.fresh_id(), apophis, place, BACK);
            self.items.push(item.linked(room.id, "found", "wake"));
        }
    }
}
