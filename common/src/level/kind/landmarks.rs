//! The plans of the large kinds, which both their models and the ground under them follow.

use glam::{Vec2, vec2};

use super::{Bedrock, Cliff, Kind, Valley};
use crate::level::{Cover, Earthwork, Work};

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

    /// A landmark levels the ground out to the foot of its scree or rubble.
    pub(crate) fn landmark_earthworks(&self) -> Vec<Earthwork> {
        let level = |centre, width| patch(Work::Level(0.0), centre, width, 16.0);
        let square = |size| Earthwork {
            size,
            round: false,
            ..level(Vec2::ZERO, 0.0)
        };
        let aprons =
            |height: f32, scree: f32, rough: f32| 2.0 * (height * (0.5 + 1.6 * scree) + rough);
        match self {
            Self::Pyramid(it) => vec![square(Vec2::splat(
                it.base * (1.1 + 0.3 * it.ruin.ceil()) + 8.0,
            ))],
            Self::Mesa(it) => vec![level(
                Vec2::ZERO,
                1.1 * it.width + aprons(it.height, it.scree, it.rough),
            )],
            Self::Cliff(it) => {
                let width = it.depth + aprons(it.height, it.scree, it.rough);
                let legs = (5.0 * it.half_spine() / width).ceil();
                let along = |leg: u32| it.spine(2.0 * leg as f32 / legs - 1.0).0;
                (0..=legs as u32)
                    .map(|leg| level(along(leg), width))
                    .collect()
            }
            Self::RockField(it) => {
                // Bare chalk shows in patches, set out as a sunflower's seeds are.
                let patches = (0..9_u8)
                    .filter(|_| it.rock == Bedrock::Chalk)
                    .map(|index| {
                        let out = it.radius * 0.26 * f32::from(index).sqrt();
                        let centre = Vec2::from_angle(2.4 * f32::from(index)) * out;
                        patch(
                            Work::Paint(Cover::White, 0.7),
                            centre,
                            0.25 * it.radius,
                            0.2 * it.radius,
                        )
                    });
                [level(Vec2::ZERO, 2.0 * it.radius)]
                    .into_iter()
                    .chain(patches)
                    .collect()
            }
            Self::Valley(it) => {
                let legs = Valley::WADI
                    .windows(2)
                    .chain(Valley::BRANCHES.iter().map(|branch| &branch[..]));
                let steps = legs.flat_map(|leg| {
                    (1..=6_u8).map(|step| leg[0].lerp(leg[1], f32::from(step) / 6.0))
                });
                let path = steps.map(|at| {
                    patch(
                        Work::Paint(Cover::Pale, 0.6),
                        at * it.size,
                        5.0 * it.size,
                        4.0,
                    )
                });
                [square(2.0 * Valley::HALF * it.size + 20.0)]
                    .into_iter()
                    .chain(path)
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}

fn patch(work: Work, centre: Vec2, width: f32, blend: f32) -> Earthwork {
    Earthwork {
        work,
        centre,
        size: Vec2::splat(width),
        round: true,
        blend,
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
