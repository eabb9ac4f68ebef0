//! Cobwebs, which tear and burn, and hold nothing back.

use common::{boy, level::kind};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use shapes::{Bounds, Placement};

/// How near a flame sets one alight.
const CATCHES_WITHIN: f32 = 0.4;

/// Where one hangs.
#[derive(Clone, Copy)]
pub(crate) struct Hung {
    placement: Placement,
    extent: Bounds,
    /// All of it is within this of its placement.
    radius: f32,
    tears: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Web {
    pub torn: Option<Harm>,
    pub lit: Option<Harm>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Harm {
    /// In the web's own space. For a tear, `z` is 1 or -1: the way that he went through.
    pub at: Vec3,
    pub tick: u32,
}

impl Web {
    /// How many ticks it takes to burn away.
    pub const BURN_TICKS: u32 = 50;
}

impl Hung {
    pub fn new(web: &kind::Cobweb, placement: Placement) -> Self {
        let is_flat = matches!(web.web, kind::Web::Sheet | kind::Web::Corner);
        let half = Vec3::new(web.width, web.height, if is_flat { 0.0 } else { web.depth }) / 2.0;
        Self {
            placement,
            extent: Bounds::centred(Vec3::Y * half.y, half),
            radius: 2.0 * half.length(),
            tears: web.web != kind::Web::Drape,
        }
    }

    /// Its nearest point, in its own space, if that is within `reach`.
    fn touched(&self, point: Vec3, reach: f32) -> Option<Vec3> {
        // Every flame of a tomb is tried against every web, and nearly all are far off.
        let farthest = self.radius + reach;
        if point.distance_squared(self.placement.at) > farthest * farthest {
            return None;
        }
        let local = self.placement.inverse().point(point);
        let nearest = local.clamp(self.extent.min, self.extent.max);
        (nearest.distance(local) <= reach).then_some(nearest)
    }

    pub fn tear(&self, boy: &crate::Boy, tick: u32) -> Option<Harm> {
        let parts = [0.3, 0.85].map(|share| boy.at + Vec3::Y * boy.height * share);
        let at = parts
            .into_iter()
            .find_map(|part| self.touched(part, boy::RADIUS))?;
        let way = (self.placement.rotation.inverse() * boy.velocity)
            .z
            .signum();
        self.tears.then_some(Harm {
            at: at.with_z(way),
            tick,
        })
    }

    pub fn kindle(&self, flame: Vec3, tick: u32) -> Option<Harm> {
        Some(Harm {
            at: self.touched(flame, CATCHES_WITHIN)?,
            tick,
        })
    }

    /// Where fire would cross to it from another that touches it.
    pub fn kindle_from(&self, other: &Self, tick: u32) -> Option<Harm> {
        let between = other.touched(self.placement.point(self.extent.centre()), f32::MAX)?;
        let at = self.touched(other.placement.point(between), 0.15)?;
        Some(Harm { at, tick })
    }
}
