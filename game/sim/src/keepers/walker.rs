//! A keeper's body among the solids: it steps up and down no more than its build allows.

use common::{
    boy::{FALLING_GRAVITY, FASTEST_FALL, WADE_DEPTH},
    keepers::Build,
};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};
use shapes::{Placement, SolidForm};

use crate::{TICK, bearing, mover::Body, solids::Space};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Walker {
    /// Between its feet.
    pub at: Vec3,
    /// In radians, as an item's turn.
    pub facing: f32,
    /// How it really moved in the last tick.
    pub velocity: Vec3,
    pub is_standing: bool,
}

/// What came of a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Taken,
    /// With the way out of the wall.
    Walled(Vec3),
    /// At an edge, or at water.
    Refused,
}

pub(crate) fn body(build: &Build) -> Body {
    Body {
        form: SolidForm::Cylinder,
        rotation: Quat::IDENTITY,
        half_width: build.radius,
        height: build.height.max(build.up + 0.2),
        clearance: build.up,
    }
}

/// The height of what it would stand on with its middle at a point, if it would go there.
pub(crate) fn foothold(space: &Space, build: &Build, at: Vec3) -> Option<f32> {
    let toe = Body {
        half_width: 0.05,
        ..body(build)
    };
    let floor = toe.floor(space, at, build.down)?.height;
    let is_dry = || space.water_depth(at.with_y(floor)) < WADE_DEPTH / 2.0;
    (build.swims || is_dry()).then_some(floor)
}

impl Walker {
    pub(super) fn new(at: Vec3, facing: f32) -> Self {
        Self {
            at,
            facing,
            velocity: Vec3::ZERO,
            is_standing: true,
        }
    }

    pub fn front(&self) -> Vec3 {
        self.placement().rotation * Vec3::Z
    }

    pub fn placement(&self) -> Placement {
        Placement {
            at: self.at,
            rotation: Quat::from_rotation_y(self.facing),
        }
    }

    /// One tick of turning at `rate`. Says how far it has still to turn.
    pub(super) fn turn_to(&mut self, way: Vec3, rate: f32) -> f32 {
        self.facing = bearing::turned(self.facing, way, rate * TICK);
        bearing::between(self.facing, way).abs()
    }

    /// One tick of going at a level velocity, and of falling.
    pub(super) fn go(&mut self, space: &Space, build: &Build, velocity: Vec3) -> Step {
        let (body, was) = (body(build), self.at);
        body.push_out(space, &mut self.at);
        let from = self.at;
        let walls = body.slide(space, &mut self.at, velocity * TICK);
        let mut step = walls
            .first()
            .map_or(Step::Taken, |wall| Step::Walled(wall.normal));
        let way = (self.at - from)
            .try_normalize()
            .filter(|_| self.is_standing);
        if way
            .is_some_and(|way| foothold(space, build, self.at + way * build.radius * 0.6).is_none())
        {
            (self.at, step) = (from, Step::Refused);
        }

        let fall = if self.is_standing {
            0.0
        } else {
            (self.velocity.y - FALLING_GRAVITY * TICK).max(-FASTEST_FALL)
        };
        let reach = if self.is_standing { 0.35 } else { -fall * TICK };
        let floor = body
            .floor(space, self.at, reach.max(0.0))
            .filter(|_| fall <= 0.0);
        self.is_standing = floor.is_some();
        let is_falling = floor.is_none() && body.rise(space, &mut self.at, fall * TICK);
        self.at.y = floor.map_or(self.at.y, |floor| floor.height);
        self.velocity = ((self.at - was) / TICK).with_y(if is_falling { fall } else { 0.0 });
        step
    }

    /// Leaves the ground, to come down at the same height after `seconds`.
    pub(super) fn jump(&mut self, seconds: f32) {
        (self.velocity.y, self.is_standing) = (FALLING_GRAVITY * seconds / 2.0, false);
    }

    pub fn speed(&self) -> f32 {
        self.velocity.with_y(0.0).length()
    }
}
