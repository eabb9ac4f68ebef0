//! What can be seen of a world, by whatever draws it or plays it.

use common::{
    boy,
    id::Id,
    level::{Item, Kind, Level, kind::Trigger},
    signal::Circuit,
};
use glam::{Quat, Vec3};
use shapes::{Placement, SolidForm, Terrain};

use crate::{
    Activity, Boy, Heap, Keeper, Material, Rope, SphinxPhase, Thing, Web, World, Zone,
    fixtures::Fixture, mover::Body, solids::Space,
};

impl World {
    pub fn tick(&self) -> u32 {
        self.state.tick
    }

    pub fn boy(&self) -> &Boy {
        &self.state.boy
    }

    pub fn circuit(&self) -> &Circuit {
        &self.circuit
    }

    pub fn level(&self) -> &Level {
        &self.layout.level
    }

    pub fn terrain(&self) -> &Terrain {
        &self.layout.terrain
    }

    /// How far each door, lift, lever and the like has moved, from 0 to 1.
    pub fn travels(&self) -> impl Iterator<Item = (Id, f32)> {
        let fixtures = self.layout.fixtures.iter().zip(&self.state.progress);
        fixtures.map(|(fixture, progress)| (fixture.item.id, progress.travel))
    }

    /// Whether a door, some sand or a guardian's knives are on their way.
    pub(crate) fn is_anything_opening(&self) -> bool {
        self.state
            .progress
            .iter()
            .any(|progress| progress.travel.fract() != 0.0)
    }

    /// Where each block to push is.
    pub fn blocks(&self) -> impl Iterator<Item = (Id, Placement)> {
        let blocks = self.layout.blocks.iter().zip(&self.state.blocks);
        blocks.map(|((id, _), block)| {
            (
                *id,
                Placement {
                    at: block.at,
                    rotation: block.rotation,
                },
            )
        })
    }

    /// The size of the block named in [`Activity::Pushing`].
    pub fn block_size(&self, block: u32) -> f32 {
        self.state.blocks[block as usize].size
    }

    /// Each loose thing, the one in his hand included.
    pub fn things(&self) -> impl Iterator<Item = (&Item, &Thing)> {
        let items = self.layout.things.iter().map(|laid| &*laid.item);
        items.zip(&self.state.things)
    }

    /// What is in his hand.
    pub fn held(&self) -> Option<&Item> {
        Some(&self.layout.things[self.state.boy.held?.thing as usize].item)
    }

    pub fn ropes(&self) -> impl Iterator<Item = (Id, &Rope)> {
        let ids = self.layout.ropes.iter().map(|(id, _)| *id);
        ids.zip(&self.state.ropes)
    }

    pub fn keepers(&self) -> impl Iterator<Item = (&Item, &Keeper)> {
        let items = self.layout.keepers.iter().map(|(item, _)| &**item);
        items.zip(&self.state.keepers)
    }

    pub fn webs(&self) -> impl Iterator<Item = (Id, &Web)> {
        let ids = self.layout.webs.iter().map(|(id, _)| *id);
        ids.zip(&self.state.webs)
    }

    /// The sand that has poured, and that lies over sphinxes.
    pub fn heaps(&self) -> &[Heap] {
        &self.state.heaps
    }

    /// The riddle of a sphinx that he stands before.
    pub fn riddle(&self) -> Option<&str> {
        self.keepers()
            .find_map(|(item, keeper)| match (keeper, &item.kind) {
                (Keeper::Sphinx(sphinx), Kind::Sphinx(settings))
                    if sphinx.phase.is == SphinxPhase::Asking =>
                {
                    Some(settings.words())
                }
                _ => None,
            })
    }

    /// Whether he has what was on a stand: a helmet, the backpack, a leaf or the falcon.
    pub fn is_taken(&self, id: Id) -> bool {
        let worn = self.state.boy.worn;
        self.circuit.is_on(id, "found")
            && self.level().item(id).is_some_and(|item| match &item.kind {
                Kind::Helmet(helmet) => worn.helmet == Some(helmet.god),
                Kind::Backpack(_) => worn.backpack,
                _ => true,
            })
    }

    /// The places worth a glance.
    pub fn interests(&self) -> impl Iterator<Item = Vec3> {
        let held = self.held().map(|item| item.id);
        let things = self.things().filter(move |(item, _)| Some(item.id) != held);
        let blocks = (self.state.blocks.iter()).map(|block| block.at + Vec3::Y * block.size / 2.0);
        let fixtures = self.layout.fixtures.iter().filter_map(|fixture| {
            let up = match fixture.item.kind {
                Kind::Plate(_) | Kind::Backpack(_) => 0.1,
                Kind::Lever(_)
                | Kind::Sign(_)
                | Kind::Helmet(_)
                | Kind::Guardian(_)
                | Kind::Falcon(_) => 0.9,
                _ => return None,
            };
            Some(fixture.placement.at + Vec3::Y * up)
        });
        (things
            .map(|(_, thing)| thing.at)
            .chain(blocks)
            .chain(fixtures))
        .chain(self.layout.hearths.iter().map(|(fire, _)| fire.at))
        .chain(
            self.state
                .keepers
                .iter()
                .filter_map(|keeper| Some(keeper.walker()?.at + Vec3::Y * 0.7)),
        )
    }

    /// How far under water a point is; zero out of it.
    pub fn water_depth(&self, point: Vec3) -> f32 {
        self.space().water_depth(point)
    }

    pub fn material(&self, foot: Vec3) -> Material {
        self.space().material(foot)
    }

    /// The stretch seen from the side that he is in.
    pub fn side_view(&self) -> Option<&Zone> {
        self.layout.scenery.side_view(self.state.boy.at)
    }

    /// What the act button would pull, put on or pick up.
    pub fn within_reach(&self) -> Option<&Item> {
        let offer = self.offer(false).filter(|_| self.held().is_none())?;
        self.subject(offer).map(|item| &**item)
    }

    /// The lever that he has hold of, and its travel.
    pub fn being_pulled(&self) -> Option<(&Item, f32)> {
        let Activity::Pulling { fixture, .. } = self.state.boy.activity else {
            return None;
        };
        Some((
            &self.layout.fixtures[fixture as usize].item,
            self.state.progress[fixture as usize].travel,
        ))
    }

    /// The inscription that he stands before.
    pub fn inscription(&self) -> Option<&Item> {
        let is_inscription = |fixture: &Fixture| matches!(fixture.item.kind, Kind::Inscription(_));
        Some(&self.layout.fixtures[self.nearest(boy::READING_REACH, is_inscription)?].item)
    }

    /// The words of the sign that he is reading.
    pub fn reading(&self) -> Option<&str> {
        let index = self.nearest(boy::READING_REACH, |fixture| {
            matches!(fixture.item.kind, Kind::Sign(_))
        })?;
        match &self.layout.fixtures[index].item.kind {
            Kind::Sign(sign) => Some(&sign.text),
            _ => None,
        }
    }

    /// The trigger areas that he has been in.
    pub fn visited(&self) -> impl Iterator<Item = (Id, &Trigger)> {
        let items = self.layout.fixtures.iter().map(|fixture| &fixture.item);
        items.filter_map(|item| match &item.kind {
            Kind::Trigger(area) if self.circuit.is_on(item.id, "visited") => Some((item.id, area)),
            _ => None,
        })
    }

    /// The height of the floor within `reach` above or below a point, for placing a foot.
    pub fn floor_near(&self, point: Vec3, reach: f32) -> Option<f32> {
        let floor = probe(0.03, reach).floor(&self.space(), point, reach)?;
        // A probe that starts inside a wall meets it at once, and that is no floor.
        Some(floor.height).filter(|height| height - point.y < 0.99 * reach)
    }

    /// Whether something of this radius at a point is clear of every solid, posts included.
    pub fn has_room(&self, at: Vec3, radius: f32) -> bool {
        probe(radius, 0.0).overlap(&self.space(), at - Vec3::Y * radius) == 0.0
    }

    /// How much of the way `from` one point `to` another something of this radius can go, as for
    /// a camera. Thin posts do not count.
    pub fn clear_share(&self, from: Vec3, to: Vec3, radius: f32) -> f32 {
        let space = Space {
            sees_past_posts: true,
            ..self.space()
        };
        space.clear_share(from, to, radius)
    }
}

fn probe(radius: f32, clearance: f32) -> Body {
    Body {
        form: SolidForm::Cylinder,
        rotation: Quat::IDENTITY,
        half_width: radius,
        height: clearance + 2.0 * radius,
        clearance,
    }
}
