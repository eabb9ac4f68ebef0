//! Sheets of the gate guardian, the sphinx and the tombs' furniture. Each figure is a world of its own, played up to its moment.

use bevy::prelude::*;
use common::level::{
    Kind,
    kind::{Name, *},
};
use sim::{Input, Interlude, Reply};
use view::Performance;

use super::{Maker, Sheet, flat, item, keepers::dark, standing};

pub const STATUES: &[(&str, Maker)] = &[
    ("guardians", || guardians(50.0)),
    ("guardians-front", || guardians(0.0)),
    ("guardians-black", || black(guardians(50.0))),
    ("guardian-ask", || answered(None, 0, 8)),
    ("guardian-strike", || answered(Some(false), 66, 10)),
    ("guardian-bow", || answered(Some(true), 60, 25)),
    ("guardian-dark", || dark(Guardian::default().into())),
    ("sphinxes", || sphinxes(false, 0.2, 50.0)),
    ("sphinxes-painted", || sphinxes(true, 0.0, 25.0)),
    ("sphinxes-worn", || sphinxes(false, 1.0, 25.0)),
    ("sphinxes-black", || black(sphinxes(false, 0.0, 80.0))),
    ("sphinx-ask", || given(0, Want::Stone, 0, 15)),
    ("sphinx-open", || given(1, Want::Stone, 10, 40)),
    ("sphinx-sweep", || given(1, Want::Jar, 30, 18)),
    ("sphinx-smite", || given(3, Want::Jar, 385, 14)),
    ("sphinx-dark", || {
        dark(
            Sphinx {
                size: 5.5,
                painted: true,
                ..default()
            }
            .into(),
        )
    }),
    ("jars", jars),
    ("prizes", || {
        let leaf = |rolled| {
            Leaf {
                rolled,
                ..default()
            }
            .into()
        };
        let open = Sarcophagus {
            open: true,
            ..default()
        };
        let kinds = vec![leaf(false), Falcon {}.into(), leaf(true), open.into()];
        Sheet {
            raised: 0.35,
            ..Sheet::line_up(kinds, vec2(2.2, 1.9), 0.0)
        }
    }),
];

const FRAMES: u32 = 5;

fn black(sheet: Sheet) -> Sheet {
    Sheet {
        is_black: true,
        ..sheet
    }
}

/// For so many figures, each needing a `room`.
fn row(count: u32, room: Vec2) -> Sheet {
    Sheet {
        middle: vec3((count - 1) as f32 * room.x / 2.0, room.y / 2.0, 0.0),
        size: room * vec2(count as f32 + 0.3, 1.15),
        ..default()
    }
}

impl Sheet {
    /// Plays a scene, whose places are in the space of its first item, with the boy at `start`.
    fn play(
        &mut self,
        (x, turn): (f32, f32),
        mut scene: Vec<(Kind, Vec3)>,
        start: Vec3,
        ticks: u32,
        input: impl Fn(&sim::World, u32) -> Input,
    ) {
        scene.push((Start {}.into(), start));
        let placed = |((kind, at), index): ((Kind, Vec3), u32)| {
            let at = Vec3::X * x + Quat::from_rotation_y(turn.to_radians()) * at;
            let back = 180.0 * f32::from(matches!(kind, Kind::Start(_)));
            item(kind, index, at.to_array(), turn + back)
        };
        let indices = self.items.len() as u32..;
        let mut items: Vec<_> = scene.into_iter().zip(indices).map(placed).collect();
        let mut performance = Performance::new(sim::World::new(&flat(items.clone())));
        (0..ticks).for_each(|tick| performance.step(input(performance.world(), tick)));
        items.pop();
        self.items.extend(items);
        self.poses.push(performance.pose());
        self.performances.push(performance);
    }

    fn line_up(kinds: Vec<Kind>, room: Vec2, turn: f32) -> Self {
        let mut sheet = row(kinds.len() as u32, room);
        for (index, kind) in kinds.into_iter().enumerate() {
            let (place, scene) = ((index as f32 * room.x, turn), vec![(kind, Vec3::ZERO)]);
            sheet.play(place, scene, Vec3::NEG_Z * 60.0, 1, |_, _| default());
        }
        sheet.poses = vec![standing(-0.52 * room.x, 0.3)];
        sheet
    }
}

fn guardians(turn: f32) -> Sheet {
    let guardian = |(index, &head): (usize, &Beast)| {
        Kind::from(Guardian {
            head,
            kilt: index % 2 == 1,
            two_knives: index % 3 > 0,
            bars_way: false,
            ..default()
        })
    };
    let beasts = Beast::ALL.iter().filter(|&&head| head != Beast::OfName);
    let kinds = beasts.enumerate().map(guardian).collect();
    Sheet::line_up(kinds, vec2(1.45, 2.3), turn)
}

fn jars() -> Sheet {
    let jars = Lid::ALL.iter().map(|&lid| Jar { lid }.into());
    Sheet {
        poses: Vec::new(),
        ..Sheet::line_up(jars.collect(), vec2(0.4, 0.46), 30.0)
    }
}

fn sphinxes(painted: bool, wear: f32, turn: f32) -> Sheet {
    let sphinx = |&head| {
        Kind::from(Sphinx {
            head,
            painted,
            wear,
            ..default()
        })
    };
    let room = vec2(3.4 + turn / 20.0, 3.0);
    let mut sheet = Sheet::line_up(SphinxHead::ALL.iter().map(sphinx).collect(), room, turn);
    // The paws are nearer than the middle, and so lower in the picture.
    sheet.middle.y -= 0.4;
    sheet
}

/// He stands in its gateway, and answers after a second. Frames are at the `first` tick, and `every` so many.
fn answered(is_right: Option<bool>, first: u32, every: u32) -> Sheet {
    let guardian = Guardian {
        name: Name::Eavesdropper,
        kilt: true,
        gate_at: 1.7,
        ..default()
    };
    let reply = |world: &sim::World, tick| {
        let Some(Interlude::Question { names, .. }) = world.interlude().filter(|_| tick == 60)
        else {
            return None;
        };
        let is_said = |&place: &u8| Some(names[usize::from(place)] == guardian.name) == is_right;
        (0..3).find(is_said).map(Reply::Name)
    };
    let input = |world: &sim::World, tick| Input {
        reply: reply(world, tick),
        ..default()
    };
    let mut sheet = row(FRAMES, vec2(3.7, 3.2));
    for frame in 0..FRAMES {
        let scene = vec![(guardian.clone().into(), Vec3::ZERO)];
        let (place, start) = ((frame as f32 * 3.7 - 1.2, 10.0), vec3(1.6, 0.0, 0.9));
        sheet.play(place, scene, start, first + frame * every, input);
    }
    sheet
}

/// So many stones lie on its slab, and he stands by.
fn given(stones: usize, wants: Want, first: u32, every: u32) -> Sheet {
    let sphinx = Sphinx {
        wants,
        opens: true,
        wrathful: true,
        size: 4.0,
        ..default()
    };
    let slab = vec3(0.0, 0.2, sphinx.slab().z);
    let mut sheet = row(FRAMES, vec2(3.0, 2.2));
    sheet.middle.y -= 0.35;
    for frame in 0..FRAMES {
        let mut scene = vec![(sphinx.clone().into(), Vec3::ZERO)];
        scene.extend(vec![(Pebble {}.into(), slab); stones]);
        let (place, start) = ((frame as f32 * 3.0, 15.0), vec3(-1.5, 0.0, 2.2));
        sheet.play(place, scene, start, first + frame * every, |_, _| default());
    }
    sheet
}
