//! Placing what was picked from a palette. Until it is put down, it is shown where it would stand.

use std::sync::Arc;

use common::{
    document::Document,
    id::Id,
    level::{Change, Item, Kind, Level},
    number::snap,
};
use glam::Vec3;

use super::{Overlay, Space};
use crate::{Desk, Requests};

/// Logic floats, so that its mark is clear of the sand.
const LOGIC_HEIGHT: f32 = 1.0;

#[derive(Default)]
pub struct Placing {
    /// How far it has been turned from facing the camera.
    pub turn: f32,
    /// The item that would be added, and the level as it would then be.
    ghost: Option<(Item, Level)>,
    /// Counts the ghosts, so that the engine knows a new one.
    ghost_count: u64,
    /// The revision of the level under the ghost.
    revision: u64,
}

impl Placing {
    pub fn level_with_ghost(&self) -> Option<(&Level, u64)> {
        Some((&self.ghost.as_ref()?.1, self.ghost_count))
    }

    pub fn ghost_id(&self) -> Option<Id> {
        Some(self.ghost.as_ref()?.0.id)
    }

    pub fn put_away(&mut self) {
        self.ghost = None;
    }

    /// One of a kind, standing at `foot` and facing a camera whose turn is `facing`.
    pub fn item_at(&self, space: &Space, kind: Kind, foot: Vec3, facing: f32, step: f32) -> Item {
        let level = &space.level;
        let is_start = |kind: &Kind| matches!(kind, Kind::Start(_));
        // A level has one start, so placing it again moves it.
        let mut item = match level
            .items()
            .find(|item| is_start(&kind) && is_start(&item.kind))
        {
            Some(start) => Item::clone(start),
            None => Item::new(
                self.ghost_id()
                    .filter(|&id| !level.has(id))
                    .unwrap_or_else(|| level.fresh_id()),
                kind,
            ),
        };
        item.turn = facing + self.turn + if is_start(&item.kind) { 180.0 } else { 0.0 };
        space.stand(&mut item, foot);
        match item.kind {
            Kind::Pad(_) => item.at.y = snap(item.at.y, step),
            _ if item.kind.touches_ground() => item.at.y = 0.0,
            _ if item.kind.is_logic() => item.at.y += LOGIC_HEIGHT,
            _ => {}
        }
        item
    }

    /// Makes it the ghost.
    pub fn show(&mut self, desk: &Desk<Level>, overlay: &Overlay, item: Item) {
        let place = overlay.space.place_of(Arc::new(item.clone()));
        overlay.footprint(&place);
        if let Some(at) = overlay
            .lens
            .project(place.middle())
            .filter(|_| place.is_marked)
        {
            overlay.marker(&place, at, true);
        }
        let revision = desk.history().revision();
        if self.ghost.as_ref().is_none_or(|(ghost, _)| *ghost != item) || self.revision != revision
        {
            let mut with_ghost = desk.document().clone();
            with_ghost.swap(&mut Change::putting([item.clone()]));
            self.ghost = Some((item, with_ghost));
            self.ghost_count += 1;
            self.revision = revision;
        }
    }

    /// Adds it to the level, and selects it.
    pub fn put_down(&mut self, level: &Level, item: Item, requests: &mut Requests<Level>) {
        let id = item.id;
        requests.attempt(level.add(item));
        requests.select([id]);
        self.put_away();
    }
}
