//! Whole-body shapes, for the moves that a gait cannot make.

use bevy::prelude::*;

use crate::rig::eased;

/// Where his body is, from the ground between his feet: +x is left and +z is forward. Angles are in
/// radians, and forward is positive.
#[derive(Clone, Copy, Default)]
pub struct Shape {
    pub hips: Vec3,
    /// The hips' pitch and roll, and how much further the chest bends.
    pub trunk: Vec3,
    /// The head's pitch and turn from the chest's, and how far the toes point down.
    pub ends: Vec3,
    /// Left, then right.
    pub ankles: [Vec3; 2],
    pub wrists: [Vec3; 2],
    /// The hips' twist to his left, the chest's beyond that, and how wide his knees are spread.
    pub twist: Vec3,
    /// The whole shape's somersault and spin, and the height that it somersaults about.
    pub whirl: Vec3,
}

impl Shape {
    pub const PARTS: usize = 9;

    pub fn parts(&self) -> [Vec3; Self::PARTS] {
        let ([a, b], [c, d]) = (self.ankles, self.wrists);
        [
            self.hips, self.trunk, self.ends, a, b, c, d, self.twist, self.whirl,
        ]
    }

    pub fn from_parts([hips, trunk, ends, a, b, c, d, twist, whirl]: [Vec3; Self::PARTS]) -> Self {
        Self {
            hips,
            trunk,
            ends,
            ankles: [a, b],
            wrists: [c, d],
            twist,
            whirl,
        }
    }

    pub fn towards(self, other: Self, share: f32) -> Self {
        let (from, to, share) = (self.parts(), other.parts(), share.clamp(0.0, 1.0));
        Self::from_parts(std::array::from_fn(|part| from[part].lerp(to[part], share)))
    }

    pub fn moved(self, to: impl Fn(Vec3) -> Vec3) -> Self {
        Self {
            hips: to(self.hips),
            ankles: self.ankles.map(&to),
            wrists: self.wrists.map(&to),
            ..self
        }
    }

    pub const fn twisted(self, hips: f32, chest: f32, knees: f32) -> Self {
        Self {
            twist: vec3(hips, chest, knees),
            ..self
        }
    }

    pub fn whirled(self, somersault: f32, spin: f32, height: f32) -> Self {
        Self {
            whirl: vec3(somersault, spin, height),
            ..self
        }
    }
}

/// A left limb's place, and its mirror.
pub const fn both(x: f32, y: f32, z: f32) -> [Vec3; 2] {
    [vec3(x, y, z), vec3(-x, y, z)]
}

pub const fn shape(
    hips: [f32; 2],
    trunk: [f32; 3],
    ends: [f32; 3],
    ankles: [Vec3; 2],
    wrists: [Vec3; 2],
) -> Shape {
    Shape {
        hips: vec3(0.0, hips[0], hips[1]),
        trunk: Vec3::from_array(trunk),
        ends: Vec3::from_array(ends),
        ankles,
        wrists,
        twist: Vec3::ZERO,
        whirl: Vec3::ZERO,
    }
}

/// The shape at `time`, eased between keys.
pub fn keyed(time: f32, keys: &[(f32, Shape)]) -> Shape {
    keys.windows(2).fold(keys[0].1, |shape, pair| {
        shape.towards(
            pair[1].1,
            eased((time - pair[0].0) / (pair[1].0 - pair[0].0)),
        )
    })
}
