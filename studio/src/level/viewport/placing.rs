//! Placing what was picked from the palette. Until the click, it is shown where it would stand.

use std::sync::Arc;

use common::{
    document::Document,
    id::Id,
    level::{Change, Item, Kind, Level},
    number::snap,
};
use panels::{Requests, Selection, palette::Palette};

use super::Scene;

/// Logic floats, so that its mark is clear of the sand.
const LOGIC_HEIGHT: f32 = 1.0;

#[derive(Default)]
pub struct Placing {
    /// How far it has been turned from facing the camera.
    pub turn: f32,
    /// The item that a click would add, and the level as it would then be.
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

    /// Returns whether something is in hand, so that no other tool should act.
    pub fn act(
        &mut self,
        scene: &Scene,
        facing: f32,
        palette: &mut Palette,
        requests: &mut Requests<Level>,
    ) -> bool {
        let (response, level) = (scene.response, scene.desk.document());
        let dropped = response.dnd_release_payload::<Kind>();
        let carried = dropped
            .clone()
            .or_else(|| response.dnd_hover_payload::<Kind>());
        let Some(kind) = carried.as_deref().or(palette.chosen.as_ref()).cloned() else {
            self.put_away();
            return false;
        };
        let pointer = response
            .ctx
            .pointer_interact_pos()
            .filter(|_| response.contains_pointer());
        let Some(foot) = pointer.and_then(|at| {
            scene
                .space
                .landing(scene.lens.ray(at), scene.metres, &Selection::new())
        }) else {
            self.put_away();
            return true;
        };

        let item = self.item_at(scene, kind, foot, facing);
        let place = scene.space.place_of(Arc::new(item.clone()));
        scene.overlay.grid(foot, scene.metres);
        scene.overlay.footprint(&place);
        if let Some(at) = scene
            .lens
            .project(place.middle())
            .filter(|_| place.is_marked)
        {
            scene.overlay.marker(&place, at, true);
        }
        if response.clicked() || dropped.is_some() {
            let id = item.id;
            requests.attempt(level.add(item));
            requests.select([id]);
            palette
                .chosen
                .take_if(|_| !response.ctx.input(|input| input.modifiers.shift));
            self.put_away();
        } else if self.ghost.as_ref().is_none_or(|(ghost, _)| *ghost != item)
            || self.revision != scene.desk.history().revision()
        {
            let mut with_ghost = level.clone();
            with_ghost.swap(&mut Change::putting([item.clone()]));
            self.ghost = Some((item, with_ghost));
            self.ghost_count += 1;
            self.revision = scene.desk.history().revision();
        }
        true
    }

    fn item_at(&self, scene: &Scene, kind: Kind, foot: glam::Vec3, facing: f32) -> Item {
        let level = scene.desk.document();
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
        scene.space.stand(&mut item, foot);
        match item.kind {
            Kind::Pad(_) => item.at.y = snap(item.at.y, scene.metres),
            Kind::Dune(_) => item.at.y = 0.0,
            _ if item.kind.is_logic() => item.at.y += LOGIC_HEIGHT,
            _ => {}
        }
        item
    }
}
