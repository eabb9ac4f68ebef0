//! Dragging items by the items themselves.

use common::{
    document::Edit,
    level::{Level, kind::Page},
};
use egui::{Pos2, Vec2};
use glam::Vec3;

use super::{Lens, Place, Space, Transform};
use crate::Selection;

/// An item this near to what is under it is resting on it.
const RESTING: f32 = 0.02;

pub struct Hold {
    items: Transform,
    manner: Manner,
}

enum Manner {
    /// Across the level at the height of the point that was taken hold of.
    Slide(Vec3),
    /// One loose thing, over whatever the pointer passes. Its foot keeps this offset from the pointer.
    Carry(Vec2),
}

impl Hold {
    /// Takes `ids` by one of them, at a point of the screen. None if they are all locked.
    pub fn take(space: &Space, lens: &Lens, ids: &Selection, by: &Place, at: Pos2) -> Option<Self> {
        let items = Transform::of(&space.level, &space.terrain, ids).ok()?;
        let is_loose = by.item.kind.about().page != Page::Stone && !by.is_marked;
        let is_resting = (space.support(by.foot, ids).y - by.foot.y).abs() < RESTING;
        let manner = match lens.project(by.foot) {
            Some(foot) if items.is_single() && is_resting && is_loose => Manner::Carry(foot - at),
            _ => {
                let ray = lens.ray(at);
                let on_model = space
                    .surface(ray, &Selection::new())
                    .filter(|_| !by.is_marked);
                Manner::Slide(
                    on_model
                        .or(ray.at_height(by.middle().y))
                        .unwrap_or(by.middle()),
                )
            }
        };
        Some(Self { items, manner })
    }

    /// The move that brings them to the pointer, snapped to `step`.
    pub fn moved_to(
        &self,
        space: &Space,
        lens: &Lens,
        pointer: Pos2,
        step: f32,
    ) -> Option<Edit<Level>> {
        let items = &self.items;
        Some(match self.manner {
            Manner::Slide(from) => {
                let to = lens.ray(pointer).at_height(from.y)?;
                items.moved((to - from).with_y(0.0), step)
            }
            Manner::Carry(offset) => {
                let foot =
                    space.landing(lens.ray(pointer + offset), step, &[items.anchor.id].into())?;
                items.edit("Move", |item| space.stand(item, foot))
            }
        })
    }
}
