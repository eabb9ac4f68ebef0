//! The plans of the large kinds, which both their models and the ground under them follow.

use glam::{Vec2, vec2};

use super::{Cliff, Kind, Valley};

impl Kind {
    /// Whether it is a piece of the landscape, of which a level has few.
    pub fn is_landmark(&self) -> bool {
        matches!(
            self,
            Self::Pyramid(_)
                | Self::RockField(_)
                | Self::Cliff(_)
                | Self::Mesa(_)
                | Self::Valley(_)
        )
    }
}

impl Cliff {
    /// Half the length of the line along the middle of its top.
    pub fn half_spine(&self) -> f32 {
        ((self.length - self.depth) / 2.0).max(1.0)
    }

    /// A point of that line, from -1 at one end to 1 at the other, and the way to the front there.
    pub fn spine(&self, along: f32) -> (Vec2, Vec2) {
        let bend = self.bend.to_radians() / 2.0;
        let Vec2 { x: cos, y: sin } = Vec2::from_angle(bend * along);
        let at = if bend.abs() < 0.01 {
            vec2(along, 0.0)
        } else {
            vec2(sin, 1.0 - cos) / bend
        };
        (at * self.half_spine(), vec2(-sin, cos))
    }
}

/// All in metres at size 1, as x and z.
impl Valley {
    pub const HALF: Vec2 = vec2(62.0, 76.0);
    /// From its mouth to its head.
    pub const WADI: [Vec2; 5] = [
        vec2(0.0, 95.0),
        vec2(4.0, 58.0),
        vec2(-5.0, 32.0),
        vec2(5.0, 6.0),
        vec2(0.0, -12.0),
    ];
    pub const BRANCHES: [[Vec2; 2]; 2] = [
        [vec2(-5.0, 34.0), vec2(-35.0, 24.0)],
        [vec2(5.0, 8.0), vec2(35.0, 0.0)],
    ];
}
