//! Keeps a building whole as it is moved or copied over uneven sand.
//!
//! An item's height counts from the sand under its own foot, which suits a scatter of palms but would
//! pull a roof off its walls. So a building's pieces keep their heights from one of them, the anchor.

use std::sync::Arc;

use common::level::{Item, Level, kind::Page};
use glam::{Vec3, Vec3Swizzles};
use shapes::Terrain;

/// The item nearest the middle.
pub fn anchor<'a>(items: impl Iterator<Item = &'a Arc<Item>> + Clone) -> Option<&'a Arc<Item>> {
    let middle =
        items.clone().map(|item| item.at.xz()).sum::<glam::Vec2>() / items.clone().count() as f32;
    // In whole centimetres, so that rounding cannot break a tie differently after a turn.
    items.min_by_key(|item| (item.at.xz().distance(middle) * 100.0).round() as u32)
}

/// Whether they hold stonework or a stack, and do not bring their own ground with them.
pub fn is_building<'a>(mut items: impl Iterator<Item = &'a Arc<Item>> + Clone) -> bool {
    let is_built = |item: &Arc<Item>| {
        item.kind.about().page == Page::Stone || (item.at.y > 0.0 && !item.kind.is_logic())
    };
    items.clone().any(is_built) && !items.any(|item| item.kind.shapes_ground())
}

/// How much higher the sand is at `at` than at `anchor`.
pub fn rise(terrain: &Terrain, anchor: Vec3, at: Vec3) -> f32 {
    terrain.height(at.x, at.z) - terrain.height(anchor.x, anchor.z)
}

/// Copied items as they would stand on flat sand.
pub fn lifted(copied: &Level, terrain: &Terrain) -> Level {
    with_heights(copied, |anchor, at| rise(terrain, anchor, at))
}

/// Lifted items, ready to be pasted `offset` away.
pub fn set_down(lifted: &Level, terrain: &Terrain, offset: Vec3) -> Level {
    with_heights(lifted, |anchor, at| {
        -rise(terrain, anchor + offset, at + offset)
    })
}

fn with_heights(level: &Level, raise: impl Fn(Vec3, Vec3) -> f32) -> Level {
    let Some(anchor) = anchor(level.items()).filter(|_| is_building(level.items())) else {
        return level.clone();
    };
    let raised = level.items().map(|item| Item {
        at: item.at + Vec3::Y * raise(anchor.at, item.at),
        ..Item::clone(item)
    });
    Level::new(level.header().clone(), raised)
}
