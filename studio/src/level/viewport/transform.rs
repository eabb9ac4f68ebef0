//! Moving, turning and scaling several items as one.

use std::sync::Arc;

use common::{
    document::{Edit, Refusal},
    level::{Change, Item, Level},
    number::snap,
};
use glam::{Quat, Vec3};
use panels::Selection;

/// Items as they were when a gesture began. Each edit is made from these, so nothing drifts.
pub struct Transform {
    items: Vec<Arc<Item>>,
    /// The one nearest the middle. The rest turn about it, and it is the one that lands on the grid,
    /// so four quarter turns give back exactly what was there.
    pub anchor: Arc<Item>,
    name: String,
}

impl Transform {
    pub fn of(level: &Level, selection: &Selection) -> Result<Self, Refusal> {
        let ids = level.unlocked(selection)?;
        let items: Vec<_> = level.items_among(&ids).cloned().collect();
        let middle = items.iter().map(|item| item.at).sum::<Vec3>() / items.len() as f32;
        // In whole centimetres, so that rounding cannot break a tie differently after a turn.
        let anchor = items
            .iter()
            .min_by_key(|item| (item.at.distance(middle) * 100.0).round() as u32)
            .cloned();
        let anchor = anchor.ok_or_else(|| Refusal("Select something first.".into()))?;
        Ok(Self {
            name: level.name_of(&ids),
            items,
            anchor,
        })
    }

    pub fn is_single(&self) -> bool {
        self.items.len() == 1
    }

    pub fn edit(&self, verb: &str, change: impl Fn(&mut Item)) -> Edit<Level> {
        let changed = self.items.iter().map(|item| {
            let mut item = Item::clone(item);
            change(&mut item);
            item
        });
        Edit::new(format!("{verb} {}", self.name), Change::putting(changed))
    }

    /// Only the axes that move are snapped.
    pub fn moved(&self, by: Vec3, step: f32) -> Edit<Level> {
        let snapped = (self.anchor.at + by).map(|along| snap(along, step)) - self.anchor.at;
        let by = Vec3::select(by.abs().cmpgt(Vec3::splat(1e-4)), snapped, Vec3::ZERO);
        self.edit("Move", |item| item.at += by)
    }

    pub fn turned(&self, degrees: f32) -> Edit<Level> {
        let rotation = Quat::from_rotation_y(degrees.to_radians());
        self.edit("Turn", |item| {
            item.at = self.anchor.at + rotation * (item.at - self.anchor.at);
            item.turn += degrees;
        })
    }

    /// One item is scaled along its own axes, and its sizes snap. Several grow together.
    pub fn scaled(&self, factors: Vec3, step: f32) -> Edit<Level> {
        self.edit("Scale", |item| {
            item.at = self.anchor.at + (item.at - self.anchor.at) * factors;
            item.scale(factors, if self.is_single() { step } else { 0.0 });
        })
    }
}

#[cfg(test)]
mod tests {
    use common::document::{Document, History};

    use super::*;

    #[test]
    fn four_quarter_turns_restore_the_bytes() {
        let level = game::shipped_level();
        let all: Selection = level.items().map(|item| item.id).collect();
        let mut history = History::new(level.clone());
        for turn in 1..=4 {
            history.apply(
                Transform::of(history.document(), &all)
                    .unwrap()
                    .turned(90.0),
            );
            assert_eq!(history.document().write() == level.write(), turn == 4);
        }
    }
}
