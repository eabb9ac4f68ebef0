//! What the view spawns for a level, and measurements of the boy's motion.

mod effects;
mod keepers;
mod motion;
mod moves;
mod rig;
mod sound;
mod stage;
mod statues;
mod tombs;
mod tracks;

use common::{
    id::Id,
    level::{Ground, Header, Item, Kind, Level},
};

fn id(name: &str) -> Id {
    name.parse().unwrap()
}

fn item(name: &str, kind: impl Into<Kind>, at: [f32; 3]) -> Item {
    Item::new(id(name), kind).placed(at, 0.0)
}

fn level(dune_height: f32, items: impl IntoIterator<Item = Item>) -> Level {
    let ground = Ground {
        dune_height,
        ..Ground::default()
    };
    Level::new(
        Header {
            ground,
            ..Header::default()
        },
        items,
    )
}
