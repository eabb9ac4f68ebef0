//! The part of a world that never changes.

use std::{collections::BTreeMap, sync::Arc};

use common::{
    id::Id,
    level::{Item, Kind, Level, kind::Name},
    settings::{Settings, Value},
    signal::Progress,
};
use glam::{Vec3, vec3};
use shapes::{Model, Models, Placement, Solid, SolidForm, Terrain, tomb::Built};

use super::referee::Tomb;

use crate::{
    Boy, Flame, Grip, Heap, Keeper, Material, Place, Rope, Thing, Zone,
    blocks::Block,
    boy::Ladder,
    fixtures::Fixture,
    solids::{Owner, Scenery, Space},
    webs::Hung,
};

/// Where even an endless level ends, before places lose their millimetres.
const FARTHEST: f32 = 8000.0;

/// What a world takes from its level, once.
pub struct Layout {
    pub level: Level,
    pub terrain: Terrain,
    pub scenery: Scenery,
    pub fixtures: Vec<Fixture>,
    /// Each as the level has it.
    pub blocks: Vec<(Id, Block)>,
    pub ropes: Vec<(Id, Rope)>,
    pub things: Vec<LaidThing>,
    pub hook_points: Vec<Vec3>,
    /// Fires that stay in their place, and whether each is alight when play begins.
    pub hearths: Vec<(Flame, bool)>,
    pub keepers: Vec<(Arc<Item>, Placement)>,
    pub webs: Vec<(Id, Hung)>,
    pub leaf_names: BTreeMap<Id, Name>,
    pub(super) tomb: Option<Tomb>,
}

pub struct LaidThing {
    pub item: Arc<Item>,
    pub grip: Grip,
    pub start: Thing,
    /// Where it burns, if it can, in its own space.
    pub flame: Vec3,
}

impl Layout {
    pub fn of(level: &Level) -> Self {
        let mut layout = Self {
            level: level.clone(),
            terrain: Terrain::new(level),
            scenery: Scenery::default(),
            fixtures: Vec::new(),
            blocks: Vec::new(),
            ropes: Vec::new(),
            things: Vec::new(),
            hook_points: Vec::new(),
            hearths: Vec::new(),
            keepers: Vec::new(),
            webs: Vec::new(),
            leaf_names: leaf_names(level),
            tomb: None,
        };
        let models = Models::solids_only();
        for item in level.items().filter(|item| !item.kind.is_logic()) {
            layout.add(item, &models.of(&item.kind).unwrap_or_default());
        }
        layout.scenery.index(&layout.fixtures);
        layout
    }

    pub fn of_tomb(built: Arc<Built>) -> Self {
        let mut layout = Self::of(&built.level);
        let goods = built.goods.iter().map(|goods| &goods.solid);
        layout
            .scenery
            .solids
            .extend(built.stone.iter().chain(goods).map(|stone| {
                let solid = Solid {
                    form: SolidForm::Box,
                    half: stone.size() / 2.0,
                    placement: Placement::at(stone.centre()),
                    bone: 0,
                };
                (solid, Owner::Ground, Material::Stone)
            }));
        layout.scenery.index(&layout.fixtures);
        layout.scenery.smooth = built
            .air
            .iter()
            .filter(|air| air.is_smooth)
            .map(|air| air.bounds)
            .collect();
        let rings = built
            .level
            .items()
            .filter(|item| matches!(item.kind, Kind::HookPoint(_)));
        let rings: Vec<_> = rings.map(|ring| ring.at).collect();
        layout
            .hook_points
            .retain(|point| rings.iter().any(|ring| ring.distance(*point) < 0.5));
        for (id, block) in &mut layout.blocks {
            block.lane = built
                .lanes
                .iter()
                .find(|lane| lane.block == *id)
                .map(|lane| lane.ends);
        }
        let body = |id: &Id| {
            let thing = layout.things.iter().position(|laid| laid.item.id == *id);
            thing.or_else(|| layout.blocks.iter().position(|(block, _)| block == id))
        };
        let bodies = built.compiled.things.iter().filter_map(body).collect();
        layout.tomb = Some(Tomb { built, bodies });
        layout
    }

    fn add(&mut self, item: &Arc<Item>, model: &Model) {
        let placement = self.terrain.place(item);
        let flame = model.bone("flame").map(|bone| model.bones[bone].at);
        if let Some(grip) = Grip::of(&item.kind) {
            let is_burning = item.kind.is_switched("burning");
            return self.things.push(LaidThing {
                item: item.clone(),
                grip,
                start: Thing::new(placement.at, item.turn.to_radians(), is_burning),
                flame: flame.unwrap_or_default(),
            });
        }
        let zone = |size| Zone { placement, size };
        match &item.kind {
            Kind::PushBlock(block) => {
                return self
                    .blocks
                    .push((item.id, Block::new(placement, block.size)));
            }
            Kind::Ladder(ladder) => self
                .scenery
                .ladders
                .push(Ladder::new(placement, ladder.height)),
            Kind::Rope(rope) => {
                let top = placement.at + Vec3::Y * rope.height;
                self.ropes.push((item.id, Rope::hanging(top, rope.height)));
            }
            Kind::Tank(tank) => {
                self.scenery
                    .waters
                    .push(zone(vec3(tank.width, tank.height, tank.depth)))
            }
            Kind::SideView(view) => {
                self.scenery
                    .side_views
                    .push(zone(vec3(view.width, view.height, view.depth)))
            }
            Kind::Cobweb(web) => self.webs.push((item.id, Hung::new(web, placement))),
            _ => {}
        }
        if let Some(at) = flame.map(|at| placement.point(at)) {
            let size = match item.kind {
                Kind::Campfire(_) => Flame::CAMPFIRE,
                Kind::Brazier(_) => Flame::BRAZIER,
                _ => Flame::TORCH,
            };
            let is_cold = item.kind.get("burning") == Some(Value::Switch(false));
            self.hearths.push((
                Flame {
                    id: item.id,
                    at,
                    size,
                },
                !is_cold,
            ));
        }
        if let Some(keeper) = Keeper::of(item, placement) {
            self.keepers.push((item.clone(), placement));
            if keeper.walker().is_some() {
                return;
            }
        }
        let holds = model
            .bones
            .iter()
            .filter(|bone| bone.name.starts_with("hook"));
        self.hook_points
            .extend(holds.map(|bone| placement.point(bone.at)));
        self.add_solids(item, model, placement);
    }

    fn add_solids(&mut self, item: &Arc<Item>, model: &Model, placement: Placement) {
        let is_fixture = Progress::suits(&item.kind);
        let material = match item.kind {
            Kind::Crate(_)
            | Kind::FindsCrate(_)
            | Kind::Scaffold(_)
            | Kind::CampTable(_)
            | Kind::Wheelbarrow(_)
            | Kind::Ladder(_)
            | Kind::Lift(_) => Material::Wood,
            _ => Material::Stone,
        };
        let mut slide = Vec3::ZERO;
        for solid in &model.solids {
            let mut owner = Owner::Ground;
            if solid.bone != 0 && is_fixture {
                owner = Owner::Fixture(self.fixtures.len() as u32);
                slide = placement.rotation * model.motion(solid.bone, 1.0).at;
            }
            self.scenery
                .solids
                .push((solid.placed(placement), owner, material));
        }
        if is_fixture {
            self.fixtures.push(Fixture {
                item: item.clone(),
                placement,
                slide,
            });
        }
    }

    pub fn space<'a>(
        &'a self,
        progress: &'a [Progress],
        blocks: &'a [Block],
        heaps: &'a [Heap],
    ) -> Space<'a> {
        Space {
            terrain: &self.terrain,
            scenery: &self.scenery,
            fixtures: &self.fixtures,
            progress,
            blocks,
            heaps,
            ropes: &[],
            ignoring: None,
            sees_past_posts: false,
        }
    }

    /// Each as it waits when play begins.
    pub fn resting_keepers(&self) -> impl Iterator<Item = Keeper> {
        self.keepers
            .iter()
            .filter_map(|(item, home)| Keeper::of(item, *home))
    }

    /// How far east, west, north or south of the centre he can go.
    pub fn bound(&self) -> f32 {
        let ground = &self.level.header().ground;
        if ground.endless {
            FARTHEST
        } else {
            ground.size / 2.0
        }
    }

    pub fn boy_at(&self, place: Place, space: &Space) -> Boy {
        let limit = Vec3::splat(self.bound()).with_y(1000.0);
        Boy::new(
            space,
            place.at.max(-limit).min(limit),
            place.turn.to_radians(),
        )
    }
}

/// Leaves that have no name of their own take those of the guardians, the nearest pairs first.
pub fn leaf_names(level: &Level) -> BTreeMap<Id, Name> {
    let (mut leaves, mut guardians) = (Vec::new(), Vec::new());
    for item in level.items() {
        match &item.kind {
            Kind::Leaf(leaf) => leaves.push((item, leaf)),
            Kind::Guardian(guardian) => guardians.push((item.at, guardian.name)),
            _ => {}
        }
    }
    let chosen = leaves.iter().filter(|(_, leaf)| leaf.chosen);
    let mut names: BTreeMap<_, _> = chosen.map(|(item, leaf)| (item.id, leaf.name)).collect();
    let mut told: Vec<_> = names.values().copied().collect();
    let pairs = leaves.iter().flat_map(|(item, _)| {
        (guardians.iter()).map(|(at, name)| (at.distance(item.at), item.id, *name))
    });
    let mut pairs: Vec<_> = pairs.collect();
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (_, id, name) in pairs {
        if !names.contains_key(&id) && !told.contains(&name) {
            names.insert(id, name);
            told.push(name);
        }
    }
    for (item, leaf) in leaves {
        names.entry(item.id).or_insert(leaf.name);
    }
    names
}
