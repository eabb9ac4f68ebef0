//! Models by kind, each built once.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
};

use common::{
    level::{Item, Kind},
    settings::{Settings, Value},
    wardrobe::Appearance,
};
use glam::{Vec3, vec3};

use crate::{Bounds, Detail, Model, Recipes, Terrain};

/// How many models may pile up, as when a size is dragged, before the unused ones are dropped.
const SPARE_MODELS: usize = 256;

/// Kinds with the same settings get the same `Arc`.
pub struct Models {
    recipes: Arc<Recipes>,
    build: fn(&Recipes, &Kind) -> Option<Model>,
    cache: Mutex<Cache>,
}

#[derive(Default)]
struct Cache {
    built: HashMap<(&'static str, Vec<Setting>), Option<Arc<Model>>>,
    in_use: usize,
    start: Option<(Appearance, Option<Arc<Model>>)>,
}

/// As much of a setting as a recipe can read.
#[derive(PartialEq, Eq, Hash)]
enum Setting {
    Bits(u32),
    Word(&'static str),
}

impl Default for Models {
    fn default() -> Self {
        Self::new(Recipes::embedded())
    }
}

impl Models {
    pub fn new(recipes: Arc<Recipes>) -> Self {
        Self {
            recipes,
            build: Recipes::model,
            cache: Mutex::default(),
        }
    }

    /// Models with bones and solids but no triangles.
    pub fn solids_only() -> Self {
        Self {
            build: Recipes::solids,
            ..Self::default()
        }
    }

    pub fn recipes(&self) -> &Arc<Recipes> {
        &self.recipes
    }

    /// None for logic, and for what shapes the ground.
    pub fn of(&self, kind: &Kind) -> Option<Arc<Model>> {
        let settings = kind.described().iter().filter_map(|setting| {
            Some(match kind.get(setting.key)? {
                Value::Number(number) => Setting::Bits(number.to_bits()),
                Value::Count(count) => Setting::Bits(count),
                Value::Switch(on) => Setting::Bits(on.into()),
                Value::Choice(choice) => Setting::Word(choice.key),
                Value::Text(_) | Value::Points(_) => return None,
            })
        });
        let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        if cache.built.len() > 2 * cache.in_use + SPARE_MODELS {
            cache.built.retain(|_, model| {
                model
                    .as_ref()
                    .is_some_and(|model| Arc::strong_count(model) > 1)
            });
            cache.in_use = cache.built.len();
        }
        let model = cache.built.entry((kind.about().key, settings.collect()));
        model
            .or_insert_with(|| (self.build)(&self.recipes, kind).map(Arc::new))
            .clone()
    }

    /// What an editor draws for a start: the boy as `appearance` has him.
    pub fn start(&self, appearance: &Appearance) -> Option<Arc<Model>> {
        let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        cache.start.take_if(|(shown, _)| shown != appearance);
        let build = || {
            self.recipes
                .figure("start", appearance, Detail::Full)
                .map(Arc::new)
        };
        (cache
            .start
            .get_or_insert_with(|| (appearance.clone(), build()))
            .1)
            .clone()
    }

    /// The box round a kind, in its own space. Logic gets a small one to point at.
    pub fn bounds(&self, kind: &Kind) -> Bounds {
        let standing = |size: Vec3| Bounds::centred(Vec3::Y * size.y / 2.0, size / 2.0);
        let along = |points: &[Vec3], width: f32| {
            let line = Bounds::around(points.iter().copied().chain([Vec3::ZERO]));
            Bounds::centred(line.centre(), (line.size() + vec3(width, 0.0, width)) / 2.0)
        };
        match kind {
            Kind::Pad(pad) => standing(vec3(pad.width, 0.0, pad.depth)),
            Kind::Dune(dune) => standing(vec3(dune.width, dune.height, dune.width)),
            Kind::Ridge(ridge) => standing(vec3(8.0 * ridge.height, ridge.height, ridge.length)),
            Kind::StarDune(star) => standing(vec3(star.width, star.height, star.width)),
            Kind::Pond(pond) => standing(vec3(2.0, 0.0, 2.0) * pond.radius),
            Kind::River(river) => along(&river.course, river.width),
            Kind::Paint(paint) => along(&paint.stroke, paint.width),
            _ => self
                .of(kind)
                .map_or(standing(Vec3::splat(0.5)), |model| model.bounds),
        }
    }

    /// How many `direction`s from `origin` a ray through the level meets an item's triangles.
    pub fn raycast(
        &self,
        terrain: &Terrain,
        item: &Item,
        origin: Vec3,
        direction: Vec3,
    ) -> Option<f32> {
        let local = terrain.place(item).inverse();
        self.of(&item.kind)?
            .raycast(local.point(origin), local.rotation * direction)
    }
}
