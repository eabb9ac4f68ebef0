//! Boxes of the level that change how he moves: water, and stretches seen from the side.

use glam::{Vec3, Vec3Swizzles};
use shapes::Placement;

/// It stands on its origin.
#[derive(Clone, Copy, Debug)]
pub struct Zone {
    pub placement: Placement,
    pub size: Vec3,
}

impl Zone {
    /// What stands on its floor is in it, even if that floor is a little lower.
    const UNDERFOOT: f32 = 0.5;

    pub fn holds(&self, point: Vec3) -> bool {
        let local = self.placement.inverse().point(point);
        (-Self::UNDERFOOT..=self.size.y).contains(&local.y)
            && local.xz().abs().cmple(self.size.xz() / 2.0).all()
    }

    pub fn top(&self) -> f32 {
        self.placement.at.y + self.size.y
    }

    pub fn front(&self) -> Vec3 {
        self.placement.rotation * Vec3::Z
    }
}
