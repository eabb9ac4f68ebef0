//! Blocks to push. They stay upright and slide along their own axes, so a puzzle stays tidy.

use common::boy::{FALLING_GRAVITY, FASTEST_FALL, PUSH_SPEED};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};
use shapes::{Bounds, Placement, Solid, SolidForm};

use crate::{
    TICK,
    mover::Body,
    solids::{Owner, Space},
};

/// The highest lip that a block rides over, such as a plate's.
const CLEARANCE: f32 = 0.13;
/// Lets a block pass through a gap of exactly its own size.
const PLAY: f32 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    /// The middle of its underside.
    pub at: Vec3,
    pub rotation: Quat,
    pub size: f32,
    /// None while it falls, and before it has first settled.
    pub footing: Option<Owner>,
    fall_speed: f32,
    /// In a tomb, the two points that it slides between.
    pub lane: Option<[Vec3; 2]>,
}

impl Block {
    pub fn new(placement: Placement, size: f32) -> Self {
        Self {
            at: placement.at,
            rotation: placement.rotation,
            size,
            footing: None,
            fall_speed: 0.0,
            lane: None,
        }
    }

    fn body(&self) -> Body {
        Body {
            form: SolidForm::Box,
            rotation: self.rotation,
            half_width: self.size / 2.0 - PLAY,
            height: self.size - PLAY,
            clearance: CLEARANCE,
        }
    }

    pub fn top(&self) -> Vec3 {
        self.at + Vec3::Y * self.size
    }

    pub fn solid(&self) -> Solid {
        Body {
            half_width: self.size / 2.0,
            height: self.size,
            clearance: 0.0,
            ..self.body()
        }
        .solid(self.at)
    }

    /// A quick test that errs towards yes.
    pub fn is_near(&self, area: Bounds) -> bool {
        Bounds::centred(self.at, Vec3::splat(self.size)).overlaps(area)
    }

    /// Whichever of its four level directions is most like `direction`.
    pub fn axis_nearest(&self, direction: Vec3) -> Vec3 {
        let local = self.rotation.inverse() * direction;
        let axis = if local.x.abs() > local.z.abs() {
            Vec3::X
        } else {
            Vec3::Z
        };
        self.rotation * (axis * local.signum())
    }

    /// From `point` to the face that is pushed to send it `way`.
    pub fn distance_along(&self, point: Vec3, way: Vec3) -> f32 {
        (self.at - point).dot(way) - self.size / 2.0
    }

    /// Whether someone at `point` is behind that face, and not at its corner or far below it.
    pub fn is_faced_from(&self, point: Vec3, way: Vec3) -> bool {
        let offset = self.at - point;
        offset.dot(way.cross(Vec3::Y)).abs() < self.size / 2.0 + 0.05 && offset.y < 0.6
    }

    pub fn overlap(&self, space: &Space) -> f32 {
        self.body().overlap(space, self.at)
    }

    /// One tick of being pushed `way`, if it is, and of falling.
    pub fn stepped(mut self, space: &Space, way: Option<Vec3>, bound: f32) -> Self {
        let body = self.body();
        if let Some(motion) = way
            .filter(|_| self.footing.is_some())
            .map(|way| way * PUSH_SPEED * TICK)
        {
            let reach = |at: Vec3| at.x.abs().max(at.z.abs());
            // Looking farther than it goes leaves a gap, so the next cast starts clear.
            let is_free = body.first_wall(space, self.at, motion * 1.5).is_none();
            let is_on_lane = self.lane.is_none_or(|[from, to]| {
                let next = (self.at + motion).with_y(from.y);
                next.distance(from) + next.distance(to) < from.distance(to) + 1e-3
                    && motion.cross(to - from).length() < 1e-3
            });
            if is_free
                && is_on_lane
                && reach(self.at + motion) <= reach(self.at).max(bound - self.size)
            {
                self.at += motion;
            }
        }
        self.fall_speed = (self.fall_speed + FALLING_GRAVITY * TICK).min(FASTEST_FALL);
        let reach = if self.footing.is_some() {
            CLEARANCE
        } else {
            self.fall_speed * TICK
        };
        let floor = body.floor(space, self.at, reach);
        self.footing = floor.map(|floor| floor.owner);
        match floor {
            Some(floor) => (self.at.y, self.fall_speed) = (floor.height, 0.0),
            None if body.rise(space, &mut self.at, -self.fall_speed * TICK) => {}
            None => self.fall_speed = 0.0,
        }
        self
    }
}
