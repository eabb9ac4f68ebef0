//! Moving, turning and scaling several items as one.

use std::sync::Arc;

use crate::Selection;
use common::{
    document::{Edit, Refusal},
    level::{Change, Item, Level},
    number::snap,
};
use glam::{Quat, Vec3};
use shapes::Terrain;

use super::rigid;

/// Items as they were when a gesture began. Each edit is made from these, so nothing drifts.
pub struct Transform {
    items: Vec<Arc<Item>>,
    /// The one nearest the middle. The rest turn about it, and it is the one that lands on the grid,
    /// so four quarter turns give back exactly what was there.
    pub anchor: Arc<Item>,
    name: String,
    /// The sand, if they are a building that must not follow it piece by piece.
    rigid_on: Option<Terrain>,
}

impl Transform {
    pub fn of(level: &Level, terrain: &Terrain, selection: &Selection) -> Result<Self, Refusal> {
        let ids = level.unlocked(selection)?;
        let items: Vec<_> = level.items_among(&ids).cloned().collect();
        let anchor = rigid::anchor(items.iter())
            .cloned()
            .ok_or_else(|| Refusal("Select something first.".into()))?;
        let rigid_on =
            (items.len() > 1 && rigid::is_building(items.iter())).then(|| terrain.clone());
        Ok(Self {
            name: level.name_of(&ids),
            items,
            anchor,
            rigid_on,
        })
    }

    pub fn is_single(&self) -> bool {
        self.items.len() == 1
    }

    pub fn edit(&self, verb: &str, change: impl Fn(&mut Item)) -> Edit<Level> {
        let changed = |original: &Item| {
            let mut item = original.clone();
            change(&mut item);
            item
        };
        let anchor = changed(&self.anchor);
        let changed = self.items.iter().map(|original| {
            let mut item = changed(original);
            if let Some(terrain) = &self.rigid_on {
                item.at.y += rigid::rise(terrain, self.anchor.at, original.at)
                    - rigid::rise(terrain, anchor.at, item.at);
            }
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
    fn a_building_stays_whole_when_it_is_moved_turned_or_copied_over_dunes() {
        let text = r#"Level(version: 1, ground: (dune_height: 12), items: [
            (id: "a", kind: Wall(), at: (-4, 0, 0)), (id: "b", kind: Wall(), at: (5, 0, 3)), (id: "roof", kind: Block(), at: (0, 3.5, 1))])"#;
        let level = Level::read(text.as_bytes()).unwrap();
        let (terrain, all): (_, Selection) = (
            Terrain::new(&level),
            level.items().map(|item| item.id).collect(),
        );
        let heights = |level: &Level, ids: &Selection| {
            let mut heights: Vec<_> = level
                .items_among(ids)
                .map(|item| terrain.place(item).at.y)
                .collect();
            heights.sort_by(f32::total_cmp);
            Vec3::from_slice(&heights) - heights[0]
        };
        let (by, items) = (
            Vec3::new(23.0, 0.0, 11.0),
            Transform::of(&level, &terrain, &all).unwrap(),
        );
        let copied = rigid::set_down(&rigid::lifted(&level, &terrain), &terrain, by);
        let pasted = level.paste("Paste", &copied, by).unwrap();
        for (edit, ids) in [
            (items.moved(by, 0.0), &all),
            (items.turned(90.0), &all),
            (pasted.edit, &pasted.ids),
        ] {
            let mut history = History::new(level.clone());
            history.apply(edit);
            assert!(heights(history.document(), ids).abs_diff_eq(heights(&level, &all), 0.005));
        }
    }

    #[test]
    fn four_quarter_turns_restore_the_bytes() {
        let level =
            Level::read(include_bytes!("../../../../levels/the-sun-gate.level.ron")).unwrap();
        let all: Selection = level.items().map(|item| item.id).collect();
        let mut history = History::new(level.clone());
        for turn in 1..=4 {
            history.apply(
                Transform::of(history.document(), &Terrain::new(history.document()), &all)
                    .unwrap()
                    .turned(90.0),
            );
            assert_eq!(history.document().write() == level.write(), turn == 4);
        }
    }
}
