//! A line of points, such as a Ba's route, where it lies in the level.

use common::{
    document::{Edit, Refusal},
    id::Id,
    level::Level,
    settings::{Form, Points, Setting, Settings, Value},
};
use glam::Vec3;
use shapes::Placement;

use super::{Ray, Space};
use crate::Selection;

type Outcome = Result<Edit<Level>, Refusal>;

pub struct Route<'a> {
    space: &'a Space,
    item: Id,
    pub setting: &'static Setting,
    placement: Placement,
    points: Points,
    max: usize,
}

impl<'a> Route<'a> {
    /// Those of the one selected item.
    pub fn all_of(space: &'a Space, selection: &Selection) -> Vec<Self> {
        let only = selection.first().filter(|_| selection.len() == 1);
        let Some(item) = only.and_then(|&id| space.level.item(id)) else {
            return Vec::new();
        };
        let route = |(setting, value): (&'static Setting, Value)| match (setting.form, value) {
            (Form::Points { max }, Value::Points(points)) => Some(Self {
                space,
                item: item.id,
                setting,
                placement: space.terrain.place(item),
                points,
                max,
            }),
            _ => None,
        };
        item.kind.values().into_iter().filter_map(route).collect()
    }

    /// Where its points are in the level.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Vec3> {
        self.points.iter().map(|&point| self.placement.point(point))
    }

    /// From the item's foot through every point.
    pub fn line(&self) -> impl Iterator<Item = Vec3> {
        [self.placement.at].into_iter().chain(self.points())
    }

    /// Where a point put in at `index` would go: between its neighbours, or on from the last.
    /// None if there is no room for one.
    pub fn gap(&self, index: usize) -> Option<Vec3> {
        let between = self.line().nth(index).zip(self.points().nth(index));
        let onward = || self.placement.point(widgets::points::next(&self.points));
        (self.points.len() < self.max)
            .then(|| between.map_or_else(onward, |(before, next)| before.midpoint(next)))
    }

    pub fn insert(&self, index: usize) -> Outcome {
        let full = || {
            Refusal(format!(
                "{} has at most {} points.",
                self.setting.label, self.max
            ))
        };
        let resting = self
            .space
            .support(self.gap(index).ok_or_else(full)?, &Selection::new());
        self.edit("Add a point to", |points| {
            points.insert(index, self.placement.inverse().point(resting))
        })
    }

    pub fn remove(&self, index: usize) -> Outcome {
        self.edit("Remove a point from", |points| _ = points.remove(index))
    }

    pub fn put(&self, index: usize, at: Vec3) -> Outcome {
        self.edit("Move a point of", |points| {
            points[index] = self.placement.inverse().point(at)
        })
    }

    /// Where a point aimed along a ray would stand.
    pub fn landing(&self, ray: Ray, step: f32) -> Option<Vec3> {
        self.space.landing(ray, step, &[self.item].into())
    }

    fn edit(&self, verb: &str, change: impl FnOnce(&mut Points)) -> Outcome {
        let (level, mut points) = (&self.space.level, self.points.clone());
        change(&mut points);
        Ok(
            level.modify(verb, &level.unlocked(&[self.item].into())?, |item| {
                item.kind
                    .set(self.setting.key, Value::Points(points.clone()))
            }),
        )
    }
}
