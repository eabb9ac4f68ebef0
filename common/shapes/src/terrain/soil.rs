//! What each kind of ground is like. Where one is painted over another, all of this is mixed.

use common::level::Cover;
use glam::{Vec3, Vec4, vec3, vec4};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soil {
    /// In linear light.
    pub colour: Vec3,
    /// From 0 where nothing marks it to 1 for loose sand.
    pub give: f32,
    /// From 0 to 1: how deeply the wind ripples it.
    pub ripples: f32,
    /// How much it has of each pattern: cracked dirt, banded rock, snow and gravel. Less than
    /// no snow is grass.
    pub patterns: Vec4,
}

impl Soil {
    /// The far hills'.
    pub(super) const HILLS: Self = Self::sand(vec3(0.485, 0.254, 0.15), 1.0, 1.0);
    /// What grows at the edge of water.
    pub(super) const VERGE: Self = Self::of(Cover::Damp).with(Vec4::NEG_Z);

    pub const fn of(cover: Cover) -> Self {
        match cover {
            Cover::Sand => Self::sand(vec3(0.768, 0.515, 0.238), 1.0, 1.0),
            Cover::Coarse => Self::sand(vec3(0.6, 0.39, 0.19), 0.7, 0.4).with(Vec4::W),
            Cover::Damp => Self::sand(vec3(0.4, 0.255, 0.12), 0.8, 0.15),
            Cover::Packed => {
                Self::sand(vec3(0.68, 0.49, 0.27), 0.45, 0.5).with(vec4(0.0, 0.0, 0.0, 0.3))
            }
            Cover::Pale => Self::sand(vec3(0.84, 0.66, 0.39), 1.0, 1.0),
            Cover::Dirt => Self::sand(vec3(0.42, 0.265, 0.145), 0.0, 0.0).with(Vec4::X),
            Cover::Sandstone => Self::sand(vec3(0.584, 0.328, 0.144), 0.0, 0.0).with(Vec4::Y),
            Cover::White => Self::sand(vec3(0.85, 0.79, 0.66), 1.0, 0.6),
            Cover::Red => Self::sand(vec3(0.6, 0.2, 0.075), 1.0, 1.0),
            Cover::Black => Self::sand(vec3(0.075, 0.062, 0.058), 1.0, 1.0),
            Cover::Snow => Self::sand(vec3(0.8, 0.84, 0.9), 1.0, 0.0).with(Vec4::Z),
        }
    }

    const fn sand(colour: Vec3, give: f32, ripples: f32) -> Self {
        Self {
            colour,
            give,
            ripples,
            patterns: Vec4::ZERO,
        }
    }

    const fn with(self, patterns: Vec4) -> Self {
        Self { patterns, ..self }
    }

    /// With so much of another over it.
    pub(super) fn under(self, other: Self, share: f32) -> Self {
        Self {
            colour: self.colour.lerp(other.colour, share),
            give: self.give + (other.give - self.give) * share,
            ripples: self.ripples + (other.ripples - self.ripples) * share,
            patterns: self.patterns.lerp(other.patterns, share),
        }
    }

    pub fn is_hard(self) -> bool {
        self.give < 0.3
    }

    pub fn is_snow(self) -> bool {
        self.patterns.z > 0.5
    }
}
