//! Where a level has ways into tombs.

use common::{
    id::Id,
    level::{Item, Kind, Level, kind::Leads},
    tomb::{Shape, generate::Difficulty},
};
use glam::Vec3;

use super::{pyramid, valley};
use crate::{Placement, Terrain};

/// An open doorway that leads somewhere.
#[derive(Clone, Debug, PartialEq)]
pub struct Entrance {
    /// A doorway, a valley or a pyramid.
    pub item: Id,
    /// On the ground in the middle of its opening, facing out.
    pub mouth: Placement,
    pub destination: Destination,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    Daily,
    Seeded {
        seed: u32,
        shape: Shape,
        difficulty: Difficulty,
    },
    /// A tomb of the library.
    Named(String),
}

impl Entrance {
    /// Whether someone whose feet are here has gone in as far as the dark.
    pub fn holds(&self, foot: Vec3) -> bool {
        let at = self.mouth.inverse().point(foot);
        at.x.abs() < 1.0 && (-0.5..2.0).contains(&at.y) && (-3.2..-1.8).contains(&at.z)
    }

    /// Where he stands when he comes out, with his back to it.
    pub fn outside(&self) -> Placement {
        self.mouth * Placement::at(Vec3::new(0.0, 0.5, 2.0))
    }

    fn of(item: &Item, terrain: &Terrain) -> Option<Self> {
        let (mouth, leads, seed, difficulty, name) = match &item.kind {
            Kind::Doorway(it) if it.open => (
                Placement::default(),
                it.leads,
                it.tomb_seed,
                it.difficulty,
                &it.tomb,
            ),
            Kind::Pyramid(it) if it.door => (
                pyramid::porch(it),
                it.leads,
                it.tomb_seed,
                it.difficulty,
                &it.tomb,
            ),
            Kind::Valley(it) => {
                let (_, mouth) = valley::doorways(it).find(|(doorway, _)| doorway.open)?;
                (mouth, it.leads, it.tomb_seed, it.difficulty, &it.tomb)
            }
            _ => return None,
        };
        let seeded = |shape| Destination::Seeded {
            seed,
            shape,
            difficulty,
        };
        Some(Self {
            item: item.id,
            mouth: terrain.place(item) * mouth,
            destination: match leads {
                Leads::Nowhere => return None,
                Leads::Daily => Destination::Daily,
                Leads::Axis => seeded(Shape::Axis),
                Leads::Branching => seeded(Shape::Branching),
                Leads::Named => Destination::Named(name.clone()),
            },
        })
    }
}

pub fn entrances(level: &Level, terrain: &Terrain) -> Vec<Entrance> {
    let entrance = |item| Entrance::of(item, terrain);
    level
        .items()
        .map(AsRef::as_ref)
        .filter_map(entrance)
        .collect()
}
