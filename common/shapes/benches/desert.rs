//! How long the ground of a 640 m level takes to rebuild: every tile that an eye needs, out to the
//! horizon, and then only those that one edit touches.

use std::{hint::black_box, time::Instant};

use common::{
    document::Document,
    id::Id,
    level::{Change, Dunes, Ground, Header, Item, Kind, Level, kind::*},
};
use glam::{Vec3, vec3};
use shapes::{Terrain, terrain::Tile};

const RUNS: u32 = 41;
const EYE: Vec3 = vec3(5.0, 12.0, 9.0);

fn item(name: &str, kind: impl Into<Kind>, x: f32, z: f32) -> Item {
    Item::new(Id::derived(name), kind).placed([x, 0.0, z], 0.0)
}

/// Its first bend is near the eye.
fn river(bend: f32) -> Item {
    let course = (1..=12_u8).map(|index| {
        let aside = if index == 6 {
            bend
        } else {
            f32::from(index % 3) * 12.0
        };
        vec3(aside, 0.0, f32::from(index) * 50.0)
    });
    let river = River {
        course: course.collect(),
        width: 20.0,
        ..River::default()
    };
    item("river", river, 50.0, -300.0)
}

fn stroke(points: u32) -> Paint {
    let stroke = (1..=points).map(|index| vec3(2.0 * index as f32, 0.0, (index % 2) as f32));
    Paint {
        stroke: stroke.collect(),
        ..Paint::default()
    }
}

/// With a river, 16 patches of level ground, 4 ponds and 12 strokes of paint.
fn desert(dunes: Dunes) -> Level {
    let ground = Ground {
        size: 640.0,
        dunes,
        dune_height: 7.0,
        endless: true,
        ..Ground::default()
    };
    let items = (0..32_u8).map(|index| {
        let kind: Kind = match index % 8 {
            0 => Pond::default().into(),
            1..=3 => stroke(30).into(),
            _ => Pad {
                width: 40.0,
                depth: 30.0,
                ..Pad::default()
            }
            .into(),
        };
        let [x, z] = [index % 6, index / 6].map(|cell| f32::from(cell) * 100.0 - 260.0);
        item(&index.to_string(), kind, x, z)
    });
    Level::new(
        Header {
            ground,
            ..Header::default()
        },
        items.chain([river(0.0)]),
    )
}

/// Each run makes one change and meshes what is stale, as a frame of a drag does. The quickest
/// is the one that other programs disturbed least.
fn time(what: &str, goal: &str, mut level: Level, change: impl Fn(&Level, u32) -> Change) {
    let (mut terrain, mut tiles) = (Terrain::new(&level), 0);
    let runs = (1..=RUNS).map(|run| {
        level.swap(&mut change(&level, run));
        let began = Instant::now();
        let earlier = std::mem::replace(&mut terrain, Terrain::new(&level));
        let areas = terrain.changed_since(&earlier);
        let stale = Tile::around(EYE, &terrain).into_iter();
        let stale = stale.filter(|tile| areas.iter().any(|area| tile.is_touched_by(*area)));
        tiles = stale
            .map(|tile| black_box(tile.mesh(&terrain)))
            .fold(0, |count, _| count + 1);
        began.elapsed().as_secs_f64() * 1000.0
    });
    let least = runs.fold(f64::MAX, f64::min);
    println!("{what:<44}{tiles:>4} tiles{least:>8.2} ms   goal {goal}");
}

fn main() {
    for &dunes in Dunes::ALL {
        let what = format!("Rebuild it all: {}", dunes.label());
        time(&what, "25 ms", desert(dunes), |level, run| {
            level
                .modify_header("", |header| header.ground.seed = 100 + run)
                .change
        });
    }
    let local = |what, edited: &dyn Fn(u32) -> Item| {
        time(what, "5 ms", desert(Dunes::Sea), |_, run| {
            Change::putting([edited(run)])
        });
    };
    local("Drag level ground by the eye", &|run| {
        item("new", Pad::default(), run as f32 / 4.0, 0.0)
    });
    local("Drag a dune by the eye", &|run| {
        item("new", Dune::default(), run as f32 / 4.0, 0.0)
    });
    local("Drag a pond by the eye", &|run| {
        item("new", Pond::default(), run as f32 / 4.0, 0.0)
    });
    local("Drag a point of the river", &|run| river(run as f32 / 4.0));
    local("Paint", &|run| item("new", stroke(run), -40.0, 0.0));
}
