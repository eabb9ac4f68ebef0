//! Which level is drawn, and what has changed in it since the last frame.

use std::{collections::BTreeSet, sync::Arc};

use bevy::prelude::*;
use common::{
    id::Id,
    level::{Item, Kind, Level},
};
use shapes::{Bounds, Model, Models, Recipes, Terrain, tomb::Built};

/// It draws the level last given to [`Stage::show`] as an editor wants it: at rest, with the start
/// shown and hidden items left out. While a level is played it draws that instead, as the game does.
#[derive(Resource)]
pub struct Stage {
    level: Level,
    /// The editor's level, put aside during play.
    waiting: Option<(Level, Option<Arc<Built>>)>,
    /// The tomb that the level stands in, if it does.
    tomb: Option<Arc<Built>>,
    terrain: Terrain,
    models: Arc<Models>,
    pub(crate) selected: BTreeSet<Id>,
    pub(crate) hovered: Option<Id>,
    /// What has yet to be drawn afresh.
    pub(crate) stale_items: BTreeSet<Id>,
    pub(crate) stale_ground: Vec<Bounds>,
}

impl Default for Stage {
    fn default() -> Self {
        let level = Level::default();
        Self {
            terrain: Terrain::new(&level),
            level,
            waiting: None,
            tomb: None,
            models: Arc::default(),
            selected: BTreeSet::new(),
            hovered: None,
            stale_items: BTreeSet::new(),
            stale_ground: Vec::new(),
        }
    }
}

impl Stage {
    /// Only what differs from the last level is rebuilt, so this can be called every frame.
    pub fn show(&mut self, level: &Level) {
        self.show_in(level, None);
    }

    /// A built tomb, cut away so that an editor can see into it.
    pub fn show_tomb(&mut self, tomb: &Arc<Built>) {
        self.show_in(&tomb.level, Some(tomb.clone()));
    }

    fn show_in(&mut self, level: &Level, tomb: Option<Arc<Built>>) {
        match &mut self.waiting {
            Some(waiting) => *waiting = (level.clone(), tomb),
            None => {
                self.put_on(level);
                self.tomb = tomb;
            }
        }
    }

    /// Draws a gold line round the selected items and a paler one round the hovered one, except
    /// during play.
    pub fn outline(&mut self, selected: impl IntoIterator<Item = Id>, hovered: Option<Id>) {
        self.selected = selected.into_iter().collect();
        self.hovered = hovered;
    }

    pub fn begin_play(&mut self, level: &Level) {
        self.waiting
            .get_or_insert_with(|| (self.level.clone(), self.tomb.clone()));
        self.put_on(level);
        self.tomb = None;
        self.refresh_what_play_changes();
    }

    /// The same for a world's own level, in its tomb if it has one.
    pub fn begin_world(&mut self, world: &sim::World) {
        self.begin_play(world.level());
        self.tomb = world.tomb().cloned();
    }

    pub fn end_play(&mut self) {
        if let Some((level, tomb)) = self.waiting.take() {
            self.show_in(&level, tomb);
            self.refresh_what_play_changes();
        }
    }

    pub fn tomb(&self) -> Option<&Arc<Built>> {
        self.tomb.as_ref()
    }

    pub fn is_playing(&self) -> bool {
        self.waiting.is_some()
    }

    /// The level being drawn.
    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// Replaced by another `Arc` when a recipe is changed on disk.
    pub fn models(&self) -> &Arc<Models> {
        &self.models
    }

    pub(crate) fn model_of(&self, item: &Item) -> Option<Arc<Model>> {
        match &item.kind {
            Kind::Start(_) => self.models.start(&self.level.header().boy),
            kind => self.models.of(kind),
        }
    }

    pub(crate) fn draws(&self, item: &Item) -> bool {
        if self.is_playing() {
            !item.kind.is_unseen()
        } else {
            !(item.hidden || (self.tomb.is_some() && matches!(item.kind, Kind::SideView(_))))
        }
    }

    pub(crate) fn use_recipes(&mut self, recipes: Recipes) {
        self.models = Arc::new(Models::new(Arc::new(recipes)));
        self.refresh(|_| true);
    }

    fn put_on(&mut self, level: &Level) {
        let changed = level.changed_since(&self.level);
        let has_new_header = level.header() != self.level.header();
        if changed.is_empty() && !has_new_header {
            return;
        }
        let earlier = std::mem::replace(&mut self.level, level.clone());
        let reshapes = level
            .items_among(&changed)
            .chain(earlier.items_among(&changed))
            .any(|item| item.kind.touches_ground());
        if level.header().boy != earlier.header().boy {
            self.refresh(|item| matches!(item.kind, Kind::Start(_)));
        }
        if has_new_header || reshapes {
            let terrain = Terrain::new(level);
            let areas = terrain.changed_since(&self.terrain);
            self.refresh(|item| {
                areas
                    .iter()
                    .any(|area| area.overlaps(Bounds::around([item.at])))
            });
            self.stale_ground.extend(areas);
            self.terrain = terrain;
        }
        self.stale_items.extend(changed);
    }

    fn refresh_what_play_changes(&mut self) {
        self.refresh(|item| {
            item.hidden
                || item.kind.has_ports()
                || sim::Grip::of(&item.kind).is_some()
                || item.kind.is_unseen()
                || matches!(item.kind, Kind::PushBlock(_) | Kind::Rope(_))
        });
    }

    fn refresh(&mut self, is_stale: impl Fn(&Item) -> bool) {
        self.stale_items.extend(
            self.level
                .items()
                .filter(|item| is_stale(item))
                .map(|item| item.id),
        );
    }
}
