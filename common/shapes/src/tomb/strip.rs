//! A straight run of air, dug piece by piece along one line.

use std::ops::RangeInclusive;

use common::{
    id::Id,
    level::{Item, Kind},
};
use glam::Vec3;

use super::{Air, Floor, Look, Works};
use crate::Bounds;

/// Places are `[ahead, right, up]` from the point of the line that digging has reached.
#[derive(Clone, Copy)]
pub struct Strip {
    pub at: Vec3,
    pub heading: Vec3,
    /// What the next piece is like.
    pub near: usize,
    pub look: Look,
    pub floor: Floor,
    pub is_smooth: bool,
    pub half_width: f32,
    pub height: f32,
}

/// Which way an item faces, in degrees to the left of the heading.
pub const ONWARD: f32 = 0.0;
pub const BACK: f32 = 180.0;
/// From the left wall. Seen from the side, that is towards the camera.
pub const RIGHTWARD: f32 = -90.0;
pub const LEFTWARD: f32 = 90.0;

impl Strip {
    pub fn point(&self, [ahead, right, up]: [f32; 3]) -> Vec3 {
        self.at + self.heading * ahead + self.heading.cross(Vec3::Y) * right + Vec3::Y * up
    }

    /// On the line.
    pub fn ahead(&self, by: f32) -> Vec3 {
        self.point([by, 0.0, 0.0])
    }

    pub fn turn(&self, facing: f32) -> f32 {
        libm::atan2f(self.heading.x, self.heading.z)
            .to_degrees()
            .round()
            + facing
    }

    /// Digs a box without moving on.
    pub fn hollow(
        &self,
        works: &mut Works,
        ahead: RangeInclusive<f32>,
        right: RangeInclusive<f32>,
        up: RangeInclusive<f32>,
    ) {
        let corners = [RangeInclusive::start, RangeInclusive::end]
            .map(|end| self.point([*end(&ahead), *end(&right), *end(&up)]));
        // To the millimetre, so that boxes which should meet do.
        let bounds = Bounds::around(corners.map(|corner| corner.map(common::number::round)));
        if bounds.size().min_element() > 0.0 && !ahead.is_empty() && !right.is_empty() {
            works.air.push(Air {
                bounds,
                near: self.near,
                look: self.look,
                floor: self.floor,
                is_smooth: self.is_smooth,
            });
        }
    }

    /// Digs its full width between two heights, without moving on.
    pub fn layer(&self, works: &mut Works, length: f32, up: RangeInclusive<f32>) {
        self.hollow(works, 0.0..=length, -self.half_width..=self.half_width, up);
    }

    /// Digs on, and says where it was before.
    pub fn dig(&mut self, works: &mut Works, length: f32) -> Self {
        self.layer(works, length, 0.0..=self.height);
        let before = *self;
        self.at += self.heading * length;
        before
    }

    pub fn with_floor(self, floor: Floor) -> Self {
        Self { floor, ..self }
    }

    pub fn rough(self) -> Self {
        Self {
            look: Look::Rough,
            ..self
        }
    }

    pub fn item(&self, id: Id, kind: impl Into<Kind>, place: [f32; 3], facing: f32) -> Item {
        Item::new(id, kind).placed(self.point(place), self.turn(facing))
    }

    /// Adds an item that nothing else needs to name.
    pub fn put(&self, works: &mut Works, kind: impl Into<Kind>, place: [f32; 3], facing: f32) {
        works
            .items
            .push(self.item(works.fresh_id(), kind, place, facing));
    }
}
