//! Handles on the faces of a box-like item. Dragging one leaves the opposite face where it is.

use common::{
    level::Item,
    number::snap,
    settings::{Setting, Settings, Value},
};
use egui::{Painter, Pos2, Rect, Stroke, StrokeKind, Vec2};
use glam::Vec3;
use widgets::theme;

use super::{Lens, Ray, Space};

const REACH: f32 = 10.0;

#[derive(Clone, Copy)]
pub struct Face {
    /// The setting that it changes.
    key: &'static str,
    pub axis: usize,
    pub is_far_side: bool,
    pub centre: Vec3,
    outward: Vec3,
}

/// Four sides, and the top if it has a height. None unless it has both a width and a depth of its own.
pub fn of(item: &Item, space: &Space) -> Vec<Face> {
    let size = |axis: usize| {
        let measures_it =
            |setting: &&Setting| setting.axes == std::array::from_fn(|other| other == axis);
        let key = item.kind.described().iter().find(measures_it)?.key;
        Some((key, item.kind.number(key)?))
    };
    if size(0).is_none() || size(2).is_none() {
        return Vec::new();
    }
    let placement = space.terrain.place(item);
    let middle = Vec3::Y * size(1).map_or(0.0, |(_, height)| height / 2.0);
    let face = |(axis, is_far_side): (usize, bool)| {
        let (key, size) = size(axis)?;
        let way = Vec3::AXES[axis] * if is_far_side { -1.0 } else { 1.0 };
        Some(Face {
            key,
            axis,
            is_far_side,
            centre: placement.point(middle + way * size / 2.0),
            outward: placement.rotation * way,
        })
    };
    [(0, false), (0, true), (1, false), (2, false), (2, true)]
        .into_iter()
        .filter_map(face)
        .collect()
}

pub fn at(faces: &[Face], lens: &Lens, pointer: Pos2) -> Option<Face> {
    let near = faces
        .iter()
        .filter_map(|face| Some((lens.project(face.centre)?.distance(pointer), *face)));
    near.filter(|(distance, _)| *distance < REACH)
        .min_by(|(a, _), (b, _)| a.total_cmp(b))
        .map(|(_, face)| face)
}

impl Face {
    /// How far out along its own line a ray points; none if it is seen end on.
    pub fn reached_by(&self, ray: Ray) -> Option<f32> {
        let across = self.outward.reject_from_normalized(ray.direction);
        (across.length_squared() > 1e-3)
            .then(|| (ray.origin - self.centre).dot(across) / across.length_squared())
    }

    pub fn pull(&self, item: &mut Item, by: f32, step: f32, space: &Space) {
        let Some(size) = item.kind.number(self.key) else {
            return;
        };
        item.kind
            .set(self.key, Value::Number(snap(size + by, step)));
        if self.axis != 1 {
            let grown = item.kind.number(self.key).unwrap_or(size) - size;
            space.stand(
                item,
                space.terrain.place(item).at + self.outward * grown / 2.0,
            );
        }
    }

    pub fn paint(&self, painter: &Painter, lens: &Lens, is_lit: bool) {
        if let Some(at) = lens.project(self.centre) {
            let (colour, size) = if is_lit {
                (theme::SELECTED, 14.0)
            } else {
                (theme::AXES[self.axis], 11.0)
            };
            painter.rect(
                Rect::from_center_size(at, Vec2::splat(size)),
                2.0,
                colour,
                Stroke::new(1.5, theme::OVERLAY),
                StrokeKind::Outside,
            );
        }
    }
}
