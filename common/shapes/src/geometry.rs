//! Boxes and placements.

use glam::{Quat, Vec3};

/// A box along the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    /// With no points, an empty box at the origin.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        let boxes = points
            .into_iter()
            .map(|point| Self::centred(point, Vec3::ZERO));
        boxes.reduce(Self::union).unwrap_or_default()
    }

    pub fn centred(centre: Vec3, half: Vec3) -> Self {
        Self {
            min: centre - half,
            max: centre + half,
        }
    }

    pub fn centre(self) -> Vec3 {
        (self.min + self.max) / 2.0
    }

    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    pub fn grown(self, margin: f32) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn corners(self) -> [Vec3; 8] {
        std::array::from_fn(|corner| {
            let is_high = [1, 2, 4].map(|bit| corner & bit != 0);
            Vec3::select(is_high.into(), self.max, self.min)
        })
    }

    /// How many `direction`s from `origin` a ray enters the box; zero from inside.
    pub fn raycast(self, origin: Vec3, direction: Vec3) -> Option<f32> {
        let (mut enters, mut leaves) = (0.0, f32::INFINITY);
        for axis in 0..3 {
            let [a, b] = [self.min, self.max].map(|side| (side - origin)[axis] / direction[axis]);
            enters = a.min(b).max(enters);
            leaves = a.max(b).min(leaves);
        }
        (enters <= leaves && enters.is_finite()).then_some(enters)
    }
}

/// A turn and then a move, from something's own space into the space around it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    pub at: Vec3,
    pub rotation: Quat,
}

impl Placement {
    pub fn at(at: Vec3) -> Self {
        Self {
            at,
            rotation: Quat::IDENTITY,
        }
    }

    pub fn point(self, local: Vec3) -> Vec3 {
        self.at + self.rotation * local
    }

    pub fn bounds(self, local: Bounds) -> Bounds {
        Bounds::around(local.corners().map(|corner| self.point(corner)))
    }

    pub fn inverse(self) -> Self {
        let rotation = self.rotation.inverse();
        Self {
            at: rotation * -self.at,
            rotation,
        }
    }
}

impl std::ops::Mul for Placement {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        Self {
            at: self.point(inner.at),
            rotation: self.rotation * inner.rotation,
        }
    }
}

/// Pitch, turn and roll in degrees, applied as an item's are.
pub fn rotation(degrees: Vec3) -> Quat {
    if degrees == Vec3::ZERO {
        return Quat::IDENTITY;
    }
    Quat::from_rotation_y(degrees.y.to_radians())
        * Quat::from_rotation_x(degrees.x.to_radians())
        * Quat::from_rotation_z(degrees.z.to_radians())
}
