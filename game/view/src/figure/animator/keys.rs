//! Whole-body shapes for the moves that a gait cannot make, as keys through each move's time.

use std::f32::consts::TAU;

use bevy::{math::ops, prelude::*};
use common::boy::{DIZZY_TIME, ROLL_TIME, SPIN_TIME};
use sim::{Activity, Boy, Feat, Stance, TICK};

/// How far he crawls while each limb makes one stroke.
const CRAWL_STRIDE: f32 = 0.36;
/// From leaving the ground to having come round.
const TUCK_TIME: f32 = 0.58;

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
    /// The whole shape's somersault and spin, and the height that it somersaults about.
    pub whirl: Vec3,
}

impl Shape {
    pub fn parts(&self) -> [Vec3; 8] {
        let Self {
            hips,
            trunk,
            ends,
            ankles,
            wrists,
            whirl,
        } = *self;
        [
            hips, trunk, ends, ankles[0], ankles[1], wrists[0], wrists[1], whirl,
        ]
    }

    pub fn from_parts(
        [
            hips,
            trunk,
            ends,
            left_ankle,
            right_ankle,
            left_wrist,
            right_wrist,
            whirl,
        ]: [Vec3; 8],
    ) -> Self {
        Self {
            hips,
            trunk,
            ends,
            ankles: [left_ankle, right_ankle],
            wrists: [left_wrist, right_wrist],
            whirl,
        }
    }

    fn towards(self, other: Self, share: f32) -> Self {
        let (from, to, share) = (
            self.parts(),
            other.parts(),
            SmoothStepCurve.sample_clamped(share),
        );
        Self::from_parts(std::array::from_fn(|part| from[part].lerp(to[part], share)))
    }

    fn whirled(self, somersault: f32, spin: f32, height: f32) -> Self {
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
        whirl: Vec3::ZERO,
    }
}

const STANDING_FEET: [Vec3; 2] = both(0.085, 0.07, 0.0);
pub const STANDING: Shape = shape(
    [0.58, 0.0],
    [0.0; 3],
    [0.0; 3],
    STANDING_FEET,
    both(0.18, 0.57, 0.03),
);
const SQUAT: Shape = shape(
    [0.3, -0.11],
    [0.55, 0.0, 0.25],
    [-0.5, 0.0, 0.0],
    STANDING_FEET,
    both(0.17, 0.3, 0.24),
);
const BENT_OVER: Shape = shape(
    [0.5, -0.14],
    [0.85, 0.0, 0.25],
    [-0.45, 0.0, 0.0],
    STANDING_FEET,
    both(0.12, 0.38, 0.09),
);
const KNEELING: Shape = shape(
    [0.29, -0.06],
    [0.75, 0.0, 0.4],
    [-0.55, 0.0, 0.0],
    [vec3(0.1, 0.07, 0.14), vec3(-0.09, 0.12, -0.24)],
    [vec3(0.27, 0.4, -0.04), vec3(-0.13, 0.08, 0.24)],
);
const ALL_FOURS: Shape = shape(
    [0.33, -0.14],
    [1.45, 0.0, 0.05],
    [-0.95, 0.0, 1.9],
    both(0.085, 0.085, -0.39),
    both(0.13, 0.05, 0.19),
);
const FLAT_OUT: Shape = shape(
    [0.1, -0.05],
    [1.55, 0.0, -0.2],
    [-0.6, 0.3, 2.2],
    both(0.12, 0.14, -0.54),
    both(0.23, 0.04, 0.44),
);
const OFF_THE_MARK: Shape = shape(
    [0.43, -0.03],
    [1.0, 0.0, 0.1],
    [-0.8, 0.0, 0.6],
    [vec3(0.08, 0.1, 0.06), vec3(-0.08, 0.14, -0.33)],
    [vec3(0.2, 0.44, -0.02), vec3(-0.14, 0.3, 0.36)],
);
const PITCHING: Shape = shape(
    [0.48, 0.0],
    [0.85, 0.0, 0.2],
    [-0.55, 0.0, 0.5],
    [vec3(0.08, 0.1, 0.2), vec3(-0.08, 0.24, -0.32)],
    [vec3(0.28, 0.5, 0.44), vec3(-0.33, 0.68, 0.2)],
);
const SLIDING: Shape = shape(
    [0.11, 0.0],
    [-1.3, 0.0, 0.15],
    [0.6, 0.0, -0.7],
    [vec3(0.07, 0.08, 0.49), vec3(-0.11, 0.08, 0.24)],
    [vec3(0.28, 0.33, -0.06), vec3(-0.3, 0.05, -0.1)],
);
const DIVING: Shape = shape(
    [0.4, -0.08],
    [1.6, 0.0, -0.1],
    [-0.6, 0.0, 2.3],
    both(0.06, 0.5, -0.57),
    both(0.13, 0.33, 0.5),
);
const BALL: Shape = shape(
    [0.19, -0.15],
    [0.35, 0.0, 0.75],
    [0.6, 0.0, 0.6],
    both(0.09, 0.09, 0.03),
    both(0.16, 0.17, 0.15),
);
const BALL_MIDDLE: f32 = 0.29;
const REACHING_UP: Shape = shape(
    [0.62, 0.0],
    [-0.1, 0.0, -0.2],
    [-0.3, 0.0, 0.7],
    both(0.06, 0.1, -0.02),
    both(0.24, 1.18, 0.06),
);
const SPINNING: Shape = shape(
    [0.61, 0.0],
    [0.0, 0.0, -0.08],
    [-0.15, 0.0, 0.5],
    [vec3(0.02, 0.1, 0.0), vec3(-0.06, 0.3, -0.16)],
    both(0.44, 0.9, 0.02),
);
const SITTING: Shape = shape(
    [0.1, -0.2],
    [-0.3, 0.0, 0.45],
    [0.0, 0.0, -0.25],
    both(0.12, 0.07, 0.17),
    both(0.13, 0.27, 0.05),
);
const SLUMPED: Shape = shape(
    [0.1, -0.2],
    [-0.45, 0.0, 0.25],
    [0.2, 0.0, -1.0],
    both(0.21, 0.07, 0.26),
    both(0.21, 0.06, -0.38),
);
const ASLEEP: Shape = shape(
    [0.09, -0.2],
    [-1.55, 0.0, 0.08],
    [0.15, 0.5, -0.4],
    [vec3(0.1, 0.07, 0.29), vec3(-0.09, 0.07, 0.12)],
    [vec3(0.05, 0.21, -0.3), vec3(-0.27, 0.05, -0.66)],
);

/// The shape at `time`, eased between keys.
pub fn keyed(time: f32, keys: &[(f32, Shape)]) -> Shape {
    keys.windows(2).fold(keys[0].1, |shape, pair| {
        shape.towards(pair[1].1, (time - pair[0].0) / (pair[1].0 - pair[0].0))
    })
}

/// `crawled` is how far he has gone, which times a crawl's strokes. None while the gait has him.
pub fn shape_of(boy: &Boy, crawled: f32) -> Option<Shape> {
    let Some((feat, ticks)) = boy.feat() else {
        return match boy.activity {
            Activity::Down { ticks, .. } => Some(keyed(
                ticks as f32 * TICK,
                &[(0.0, SQUAT), (0.15, ALL_FOURS), (0.35, FLAT_OUT)],
            )),
            _ => (boy.stance == Stance::Crawling).then(|| crawling(crawled)),
        };
    };
    let time = ticks as f32 * TICK;
    let breathing = |shape: Shape, pace: f32, depth: f32| Shape {
        trunk: shape.trunk + Vec3::Z * depth * ops::sin(time * pace),
        ..shape
    };
    Some(match feat {
        Feat::WallKick => return None,
        Feat::Slide => SLIDING,
        Feat::Dive => DIVING.whirled((time * 1.4).min(0.6), 0.0, BALL_MIDDLE),
        Feat::Roll => {
            let done = (time / (0.85 * ROLL_TIME)).min(1.0);
            keyed(done, &[(0.75, BALL), (1.0, SQUAT)]).whirled(
                0.6.lerp(TAU, done),
                0.0,
                BALL_MIDDLE,
            )
        }
        Feat::BackTuck => {
            let raised = Shape::from_parts(std::array::from_fn(|part| {
                BALL.parts()[part] + Vec3::Y * if matches!(part, 0 | 3..=6) { 0.36 } else { 0.0 }
            }));
            let turned = SmoothStepCurve
                .sample_clamped(time / TUCK_TIME)
                .lerp((time / TUCK_TIME).min(1.0), 0.5);
            keyed(
                time,
                &[
                    (0.05, REACHING_UP),
                    (0.2, raised),
                    (0.4, raised),
                    (TUCK_TIME, STANDING),
                ],
            )
            .whirled(-TAU * turned, 0.0, BALL_MIDDLE + 0.36)
        }
        Feat::Spin { is_clockwise } => {
            let turned = TAU * SmoothStepCurve.sample_clamped(time / (0.9 * SPIN_TIME));
            SPINNING.whirled(0.0, if is_clockwise { -turned } else { turned }, 0.0)
        }
        Feat::Kneel => KNEELING,
        Feat::Sprawl => keyed(
            time,
            &[
                (0.0, ALL_FOURS),
                (0.15, FLAT_OUT),
                (0.55, FLAT_OUT),
                (0.85, ALL_FOURS),
                (1.1, KNEELING),
                (1.3, SQUAT),
            ],
        ),
        Feat::Scramble => keyed(time, &[(0.0, ALL_FOURS), (0.3, OFF_THE_MARK)]),
        Feat::Stumble => keyed(time, &[(0.0, OFF_THE_MARK), (0.15, PITCHING)]),
        Feat::Winded => breathing(BENT_OVER, 9.0, 0.07),
        Feat::Dizzy => {
            let (sway, nod) = ops::sin_cos(time * 5.0);
            let fading = 1.0 - time / DIZZY_TIME;
            let reeling = Shape {
                trunk: SLUMPED.trunk + vec3(0.0, 0.2 * sway, 0.2 * nod) * fading,
                ends: SLUMPED.ends + vec3(0.3 * nod, 0.5 * sway, 0.0) * fading,
                ..SLUMPED
            };
            keyed(time, &[(0.0, SQUAT), (0.3, reeling)])
        }
        Feat::Sit => breathing(keyed(time, &[(0.1, SQUAT), (0.7, SITTING)]), 2.2, 0.02),
        Feat::Sleep => breathing(
            keyed(time, &[(0.0, SITTING), (0.6, SLUMPED), (1.5, ASLEEP)]),
            1.4,
            0.025,
        ),
        Feat::Leap | Feat::Shake => return None,
        Feat::GetUp | Feat::Rise => keyed(time, &[(0.15, SITTING), (0.45, SQUAT), (0.7, STANDING)]),
    })
}

/// Each hand goes with the other side's knee. A limb on the ground goes back exactly as fast as he goes on.
fn crawling(distance: f32) -> Shape {
    let stroke = |offset: f32| {
        let phase = (distance / CRAWL_STRIDE + offset).fract();
        let lift = ops::sin(TAU * (phase - 0.5)).max(0.0);
        vec3(
            0.0,
            0.04 * lift,
            CRAWL_STRIDE * ((phase - 0.5).abs() - 0.25),
        )
    };
    let (first, second) = (stroke(0.0), stroke(0.5));
    Shape {
        trunk: ALL_FOURS.trunk + Vec3::Y * first.z,
        ankles: [ALL_FOURS.ankles[0] + second, ALL_FOURS.ankles[1] + first],
        wrists: [ALL_FOURS.wrists[0] + first, ALL_FOURS.wrists[1] + second],
        ..ALL_FOURS
    }
}
