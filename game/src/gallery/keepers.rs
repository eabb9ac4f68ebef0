//! Sheets of the keepers that move. Each figure is a world of its own, played up to its moment.

use bevy::prelude::*;
use common::level::{Item, Kind, kind::*};
use sim::{ApophisPhase, BaPhase, HunterPhase, Input, Keeper, MedjedPhase};
use view::{Performance, ToBevy};

use super::{Sheet, flat, item, scenes::block, standing};

/// How long a moment is waited for.
const PATIENCE: u32 = 900;
const PERCH: f32 = 2.2;
const VIEWS: [&str; 6] = ["sides", "walk", "wake", "strike", "baffled", "dark"];

/// Each with the room that it needs in a row, and its height.
fn company() -> Vec<(&'static str, Kind, Vec2)> {
    let mummy = |breed| {
        Mummy {
            breed,
            wake: 12.0,
            ..Mummy::default()
        }
        .into()
    };
    let jackal = |finery, standing| {
        Jackal {
            finery,
            standing,
            wake: 12.0,
        }
        .into()
    };
    let route = vec![glam::vec3(0.0, 0.0, 9.0)];
    vec![
        ("shambler", mummy(Breed::Shambler), vec2(1.5, 2.3)),
        ("priest", mummy(Breed::Priest), vec2(1.3, 2.5)),
        ("brute", mummy(Breed::Brute), vec2(1.7, 2.2)),
        ("crawler", mummy(Breed::Crawler), vec2(1.7, 1.3)),
        ("child", mummy(Breed::Child), vec2(0.9, 1.3)),
        ("royal", mummy(Breed::Royal), vec2(1.4, 2.5)),
        ("jackal", jackal(Finery::Plain, false), vec2(1.5, 1.3)),
        (
            "medjed",
            Medjed {
                sweep: 0.0,
                reach: 6.0,
                ..default()
            }
            .into(),
            vec2(1.1, 1.9),
        ),
        ("ba", Ba { route, ..default() }.into(), vec2(0.8, 0.6)),
        (
            "apophis",
            Apophis {
                wake: 19.0,
                ..default()
            }
            .into(),
            vec2(4.4, 2.0),
        ),
        ("collared", jackal(Finery::Collar, true), vec2(1.5, 1.3)),
        ("masked", jackal(Finery::Mask, false), vec2(1.5, 1.3)),
        (
            "unseen",
            Medjed {
                sweep: 0.0,
                unseen: true,
                ..default()
            }
            .into(),
            vec2(1.1, 1.6),
        ),
        (
            "hole",
            Apophis {
                hole: true,
                wake: 14.0,
                ..default()
            }
            .into(),
            vec2(3.0, 2.0),
        ),
    ]
}

/// The first so many are one of each.
const LINE_UP: usize = 10;

pub fn names() -> String {
    let who: Vec<_> = company().into_iter().map(|(name, ..)| name).collect();
    format!(
        "keepers, silhouettes, WHO-VIEW (one of {} with one of {})",
        who.join("/"),
        VIEWS.join("/")
    )
}

pub fn sheet(name: &str) -> Option<Sheet> {
    if ["keepers", "silhouettes"].contains(&name) {
        return Some(Sheet {
            is_black: name == "silhouettes",
            ..line_up()
        });
    }
    let (who, view) = name.split_once('-')?;
    let (_, kind, room) = company().into_iter().find(|(listed, ..)| *listed == who)?;
    let take = Take::of(kind);
    let is_ba = matches!(take.kind, Kind::Ba(_));
    let near = if is_ba { 3.0 } else { 5.0 };
    Some(match view {
        "sides" => sides(take.posing(), room),
        "wake" if is_ba => strip(
            Take { away: near, ..take },
            (22, 4),
            room + vec2(0.4, 1.6),
            false,
        ),
        "wake" => strip(take, (1, 12), room, false),
        "walk" if is_ba => strip(
            Take { away: near, ..take },
            (70, 3),
            room + vec2(0.4, 1.6),
            false,
        ),
        "walk" if room.x > 2.5 => Sheet {
            raised: 0.25,
            ..strip(Take { away: 18.5, ..take }, (170, 8), room, false)
        },
        "walk" => strip(take, (130, 9), room, false),
        "strike" if is_ba => strip(
            Take {
                away: near,
                begins: is_striking,
                ..take
            },
            (0, 10),
            room,
            false,
        ),
        "strike" => strip(
            Take {
                away: near,
                begins: is_striking,
                ..take
            },
            (14, 8),
            room + vec2(1.2, 0.2),
            true,
        ),
        "baffled" => strip(
            Take {
                away: near,
                is_perched: true,
                begins: is_baffled,
                ..take
            },
            (40, 55),
            room + vec2(1.0, 0.9),
            true,
        ),
        "dark" => dark(take.kind),
        _ => return None,
    })
}

/// One keeper, `away` from the boy and facing him, so many ticks `after` something `begins`.
#[derive(Clone)]
struct Take {
    kind: Kind,
    away: f32,
    begins: fn(&Keeper) -> bool,
    after: u32,
    /// The boy stands out of reach, on a block.
    is_perched: bool,
}

fn is_baffled(keeper: &Keeper) -> bool {
    match keeper {
        Keeper::Hunter(it) => it.phase.is == HunterPhase::Baffled,
        Keeper::Apophis(it) => it.phase.is == ApophisPhase::Waiting,
        _ => true,
    }
}

fn is_striking(keeper: &Keeper) -> bool {
    match keeper {
        Keeper::Hunter(it) => matches!(it.phase.is, HunterPhase::Striking(_)),
        Keeper::Apophis(it) => matches!(it.phase.is, ApophisPhase::Striking { .. }),
        Keeper::Medjed(it) => it.phase.is == MedjedPhase::Staring,
        Keeper::Ba(it) => it.phase.is == BaPhase::Calling,
        _ => false,
    }
}

impl Take {
    fn of(kind: Kind) -> Self {
        Self {
            kind,
            away: 10.0,
            begins: |_| true,
            after: 0,
            is_perched: false,
        }
    }

    /// In its stride, if it is one that hunts on foot.
    fn posing(self) -> Self {
        match self.kind {
            Kind::Mummy(_) | Kind::Jackal(_) => Self { after: 125, ..self },
            _ => Self {
                away: 20.0,
                after: 2,
                ..self
            },
        }
    }

    /// Also gives the items to draw.
    fn play(&self, index: u32, from: Vec3, turn: f32) -> (Performance, Vec<Item>) {
        let mut items = vec![item(self.kind.clone(), 3 * index, from.to_array(), turn)];
        let mut start = from + Quat::from_rotation_y(turn.to_radians()) * Vec3::Z * self.away;
        if self.is_perched {
            items.push(item(
                block([1.0, PERCH, 1.0]),
                3 * index + 1,
                start.to_array(),
                turn,
            ));
            start.y = PERCH;
        }
        let start = item(
            Start {}.into(),
            3 * index + 2,
            start.to_array(),
            turn + 180.0,
        );
        let mut performance =
            Performance::new(sim::World::new(&flat(items.iter().cloned().chain([start]))));
        for _ in 0..PATIENCE {
            if !(performance.world().keepers()).any(|(_, keeper)| (self.begins)(keeper)) {
                performance.step(Input::default());
            }
        }
        (0..self.after).for_each(|_| performance.step(Input::default()));
        (performance, items)
    }

    /// A rehearsal finds where it must begin, to be at `x` when the time comes.
    fn add_to(&self, sheet: &mut Sheet, x: f32, turn: f32) {
        let (rehearsal, _) = self.play(0, Vec3::ZERO, turn);
        let walker = (rehearsal.world().keepers()).find_map(|(_, keeper)| keeper.walker());
        let gone = walker.map_or(Vec3::ZERO, |walker| walker.at.to_bevy().with_y(0.0));
        let (performance, items) = self.play(sheet.items.len() as u32, Vec3::X * x - gone, turn);
        sheet.items.extend(items);
        sheet.performances.push(performance);
    }
}

fn framed(from: f32, to: f32, height: f32) -> Sheet {
    Sheet {
        middle: vec3(from.midpoint(to), height / 2.0, 0.0),
        size: vec2(to - from, 1.15 * height),
        ..default()
    }
}

/// Dormant, and then from four sides, beside the boy.
fn sides(take: Take, room: Vec2) -> Sheet {
    let mut sheet = framed(-room.x / 2.0 - 0.7, 4.5 * room.x, 0.85 * room.y);
    sheet.poses.push(standing(-room.x / 2.0 - 0.3, 0.3));
    Take {
        after: 30,
        away: 30.0,
        ..take.clone()
    }
    .add_to(&mut sheet, 0.0, 30.0);
    for (turn, place) in [(0.0, 1.0), (-40.0, 2.0), (90.0, 3.0), (160.0, 4.0)] {
        take.add_to(&mut sheet, place * room.x, turn);
    }
    sheet
}

fn line_up() -> Sheet {
    let company = &company()[..LINE_UP];
    let width = company.iter().map(|(.., room)| room.x).sum();
    let mut sheet = framed(-0.8, width, 2.2);
    sheet.poses.push(standing(-0.4, 0.3));
    let mut x = 0.0;
    for (_, kind, room) in company {
        let is_best_from_the_front = matches!(
            kind,
            Kind::Medjed(_)
                | Kind::Mummy(Mummy {
                    breed: Breed::Royal | Breed::Brute | Breed::Child,
                    ..
                })
        );
        let take = Take::of(kind.clone());
        let take = match kind {
            Kind::Ba(_) => Take {
                away: 3.0,
                after: 58,
                ..take
            },
            _ => take.posing(),
        };
        take.add_to(
            &mut sheet,
            x + room.x / 2.0,
            if is_best_from_the_front { 15.0 } else { 65.0 },
        );
        x += room.x;
    }
    sheet
}

/// `ticks` are those of the first frame, and those between frames.
fn strip(take: Take, ticks: (u32, u32), room: Vec2, shows_boy: bool) -> Sheet {
    let frames = if room.x > 3.5 { 5 } else { 7 };
    let mut sheet = framed(-0.6 * room.x, frames as f32 * room.x - 0.3 * room.x, room.y);
    for frame in 0..frames {
        let take = Take {
            after: ticks.0 + frame * ticks.1,
            ..take.clone()
        };
        take.add_to(
            &mut sheet,
            frame as f32 * room.x,
            if room.x > 3.5 { 35.0 } else { 80.0 },
        );
    }
    if shows_boy {
        sheet.poses = sheet.performances.iter().map(Performance::pose).collect();
    }
    sheet
}

/// Under a roof, by the light of his torch, with a pillar to cast a shadow in a gaze.
pub fn dark(kind: Kind) -> Sheet {
    let items = vec![
        item(kind, 0, [-2.5, 0.0, 0.0], 90.0),
        item(Start {}.into(), 1, [2.2, 0.0, 1.6], -90.0),
        item(Torch::default().into(), 2, [1.7, 0.0, 1.6], 0.0),
        item(block([0.4, 1.4, 0.4]), 3, [0.6, 0.0, -0.55], 0.0),
        item(block([40.0, 11.0, 1.0]), 4, [0.0, 0.0, -3.5], 0.0),
        item(block([40.0, 0.5, 36.0]), 5, [0.0, 11.0, 10.0], 0.0),
    ];
    let mut performance = Performance::new(sim::World::new(&flat(items.clone())));
    (0..95).for_each(|tick| {
        performance.step(Input {
            act: tick == 3,
            ..default()
        })
    });
    Sheet {
        items,
        poses: vec![performance.pose()],
        performances: vec![performance],
        raised: 0.25,
        ..framed(-4.0, 4.0, 1.6)
    }
}
