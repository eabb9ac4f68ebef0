//! The shapes of his feats, as keys through each one's time.

use std::f32::consts::TAU;

use bevy::{math::ops, prelude::*};
use common::boy::{DIZZY_TIME, RISE_TIME, ROLL_TIME, SLIDE_UNTIL, SPIN_TIME};
use sim::{Boy, Feat, Stance, TICK};

use super::{
    body::Body,
    keys::{Shape, both, keyed, shape},
};
use crate::rig::{Pose, Walker, eased};

/// How long after he starts to lie down he pulls his cap over his face.
pub const CAP_DOWN: f32 = 1.25;
/// How far he crawls while each limb makes one stroke.
const CRAWL_STRIDE: f32 = 0.36;
/// From leaving the ground to having come round.
const TUCK_TIME: f32 = 0.58;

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
    both(0.12, 0.4, 0.05),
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
    [0.0, 0.08, -0.15],
    [-0.25, 0.3, 0.5],
    [vec3(0.02, 0.1, 0.0), vec3(-0.06, 0.3, -0.16)],
    [vec3(0.33, 1.08, 0.06), vec3(-0.41, 0.74, -0.06)],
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
const YAWNING: Shape = shape(
    [0.1, -0.2],
    [-0.25, 0.0, -0.15],
    [-0.45, 0.0, -0.6],
    both(0.12, 0.07, 0.24),
    [vec3(0.25, 0.66, -0.33), vec3(-0.2, 0.69, -0.3)],
);
const ON_HIS_ELBOW: Shape = shape(
    [0.1, -0.2],
    [-1.0, 0.0, 0.3],
    [0.15, 0.0, -0.4],
    [vec3(0.0, 0.07, 0.18), vec3(-0.08, 0.06, 0.22)],
    [vec3(-0.12, 0.2, -0.2), vec3(-0.3, 0.05, -0.36)],
)
.twisted(-0.75, -0.1, 0.0);
const ASLEEP: Shape = shape(
    [0.12, -0.2],
    [-1.53, 0.0, 0.4],
    [0.15, 0.45, 0.0],
    [vec3(-0.12, 0.12, 0.02), vec3(-0.07, 0.05, 0.09)],
    [vec3(-0.27, 0.06, -0.42), vec3(-0.3, 0.04, -0.54)],
)
.twisted(-1.4, 0.0, -0.5);
/// Where his left hand takes hold of his cap as he lies, and where it has drawn it to.
const CAP_PULL: [Vec3; 2] = [vec3(-0.17, 0.27, -0.69), vec3(-0.29, 0.24, -0.58)];
const ON_HIS_BACK: Shape = shape(
    [0.09, -0.05],
    [-1.3, 0.0, 0.35],
    [0.4, 0.0, -0.5],
    [vec3(0.11, 0.07, 0.27), vec3(-0.1, 0.07, 0.36)],
    both(0.24, 0.04, -0.2),
);
const PUSHING_OFF: Shape = shape(
    [0.14, -0.14],
    [-0.1, 0.0, 0.5],
    [-0.1, 0.0, 0.0],
    both(0.11, 0.07, 0.08),
    [vec3(0.13, 0.33, 0.18), vec3(-0.24, 0.06, -0.17)],
)
.twisted(0.0, -0.3, 0.2);
const PRESSING_UP: Shape = shape(
    [0.11, -0.05],
    [1.35, 0.0, -0.3],
    [-0.5, 0.0, 2.2],
    both(0.11, 0.08, -0.52),
    both(0.19, 0.05, 0.22),
);
const FLUNG: Shape = shape(
    [0.62, 0.04],
    [0.0, 0.0, -0.3],
    [-0.1, 0.0, 1.2],
    [vec3(0.07, 0.24, -0.26), vec3(-0.07, 0.33, -0.3)],
    [vec3(0.22, 1.17, 0.06), vec3(-0.27, 1.12, -0.1)],
);
const STRIDING: Shape = shape(
    [0.6, -0.02],
    [0.1, 0.0, 0.2],
    [-0.2, 0.0, 0.2],
    [vec3(0.08, 0.3, 0.28), vec3(-0.08, 0.22, -0.1)],
    [vec3(0.37, 0.88, -0.1), vec3(-0.26, 0.92, 0.3)],
);

/// How he lies when he starts to get up.
#[derive(Clone, Copy, Default)]
pub struct Lying {
    is_face_down: bool,
    /// From the way that the simulation has him facing to the way that he comes up facing.
    turn: f32,
}

impl Lying {
    pub fn of(lay: &Pose, body: &Body, walker: &Walker) -> Self {
        let hips = walker.rotation.inverse() * lay.bones[body.hips].rotation;
        let (front, spine) = (hips * Vec3::Z, hips * Vec3::Y);
        let is_face_down = front.y < -0.1;
        let way = if is_face_down { spine } else { -spine } + front * spine.y.abs();
        Self {
            is_face_down,
            turn: ops::atan2(way.x, way.z),
        }
    }

    /// `done` is from 0 to 1.
    fn rising(self, done: f32) -> Shape {
        let [down, propped, gathered] = if self.is_face_down {
            [PRESSING_UP, ALL_FOURS, KNEELING]
        } else {
            [ON_HIS_BACK, PUSHING_OFF, SQUAT]
        };
        keyed(
            done,
            &[
                (0.15, down),
                (0.42, propped),
                (0.65, gathered),
                (1.0, STANDING),
            ],
        )
        .whirled(0.0, self.turn * eased((1.0 - done) / 0.7), 0.0)
    }
}

/// `out` is the way from the wall, in his own space, which turns as he goes. One foot stays on the wall
/// until that leg is straight, and the other knee drives up.
pub fn kicking(out: Vec3, time: f32) -> Shape {
    let (pushed, flung) = (eased(time / 0.12), eased(time / 0.22));
    let lean = out * (0.3 + 0.3 * pushed);
    let wrists = [
        vec3(0.25, 0.92, 0.14).lerp(vec3(0.3, 0.7, -0.1), flung),
        vec3(-0.22, 0.95, 0.16).lerp(vec3(-0.3, 0.9, 0.4), flung),
    ];
    let sole = -out * (0.24 + 0.2 * pushed) + vec3(-0.07, 0.45 - 0.2 * pushed, 0.0);
    let knee = vec3(0.08, 0.15, 0.0).lerp(vec3(0.08, 0.38, 0.14), flung);
    shape(
        [0.55, 0.0],
        [lean.z, -lean.x, 0.15],
        [-0.3, 0.0, 0.2 + 0.9 * out.z],
        [knee, sole],
        wrists,
    )
    // He lingers by the wall while that leg works.
    .moved(|point| point - out * 0.22 * (eased(time / 0.08) - eased((time - 0.1) / 0.16)))
}

/// `crawled` is how far he has gone, which times a crawl's strokes. None while the gait has him.
pub fn shape_of(boy: &Boy, crawled: f32, lying: Lying) -> Option<Shape> {
    let Some((feat, ticks)) = boy.feat() else {
        return (boy.stance == Stance::Crawling && !boy.is_limp()).then(|| crawling(crawled));
    };
    let time = ticks as f32 * TICK;
    let breathing = |shape: Shape, pace: f32, depth: f32| Shape {
        trunk: shape.trunk + Vec3::Z * depth * ops::sin(time * pace),
        ..shape
    };
    Some(match feat {
        Feat::Leap if time < 0.5 => keyed(time, &[(0.12, FLUNG), (0.42, STRIDING)]),
        Feat::WallKick | Feat::Leap | Feat::Shake => return None,
        Feat::Rise => lying.rising(time / RISE_TIME),
        Feat::Slide => {
            // He rocks for his balance, and gathers his feet as he slows.
            let rock = ops::sin(time * 9.0);
            let riding = Shape {
                wrists: [
                    SLIDING.wrists[0] + vec3(0.0, 0.06, 0.08) * rock,
                    SLIDING.wrists[1],
                ],
                ..SLIDING.twisted(-0.2, 0.1 * rock, 0.0)
            };
            riding.towards(
                PUSHING_OFF,
                eased(SLIDE_UNTIL + 1.0 - boy.velocity.length()) * 0.8,
            )
        }
        Feat::Dive => DIVING.whirled((time * 1.4).min(0.6), 0.0, BALL_MIDDLE),
        Feat::Roll => {
            let done = (time / (0.85 * ROLL_TIME)).min(1.0);
            // Going over, his back comes down to the ground.
            let sunk = 0.08 * eased((done - 0.3) / 0.2) * eased((0.95 - done) / 0.25);
            keyed(done, &[(0.75, BALL), (1.0, SQUAT)])
                .moved(|point| point - Vec3::Y * sunk)
                .whirled(0.6.lerp(TAU, done), 0.0, BALL_MIDDLE - sunk)
        }
        Feat::BackTuck => {
            let raised = BALL.moved(|point| point + Vec3::Y * 0.36);
            let turned = eased(time / TUCK_TIME).lerp((time / TUCK_TIME).min(1.0), 0.5);
            keyed(
                time,
                &[
                    (0.05, REACHING_UP),
                    (0.2, raised),
                    (0.4, raised),
                    (TUCK_TIME, STANDING.towards(SQUAT, 0.45)),
                ],
            )
            .whirled(-TAU * turned, 0.0, BALL_MIDDLE + 0.36)
        }
        Feat::Spin { is_clockwise } => {
            let turned = TAU * eased(time / (0.9 * SPIN_TIME));
            SPINNING.whirled(0.0, if is_clockwise { -turned } else { turned }, 0.0)
        }
        Feat::Kneel => {
            let jolted = Shape {
                trunk: KNEELING.trunk + vec3(0.2, 0.0, 0.2),
                ends: KNEELING.ends + Vec3::X * 0.45,
                ..KNEELING
            };
            keyed(time, &[(0.12, jolted), (0.36, KNEELING)])
        }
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
        Feat::Winded => breathing(keyed(time, &[(0.0, STANDING), (0.45, BENT_OVER)]), 9.0, 0.1),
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
        Feat::Sit => {
            let keys = [
                (0.1, SQUAT),
                (0.7, SITTING),
                (0.9, SITTING),
                (1.4, YAWNING),
                (1.65, YAWNING),
                (2.15, SITTING),
            ];
            breathing(keyed(time, &keys), 2.2, 0.02)
        }
        Feat::Sleep => {
            let [taking, pulled] = CAP_PULL.map(|wrist| Shape {
                wrists: [wrist, ASLEEP.wrists[1]],
                ..ASLEEP
            });
            let keys = [
                (0.0, SITTING),
                (0.55, ON_HIS_ELBOW),
                (CAP_DOWN, taking),
                (CAP_DOWN + 0.5, pulled),
                (CAP_DOWN + 1.2, ASLEEP),
            ];
            breathing(keyed(time, &keys), 1.4, 0.03)
        }
        Feat::GetUp => keyed(
            time,
            &[
                (0.1, SITTING),
                (0.28, PUSHING_OFF),
                (0.48, SQUAT),
                (0.7, STANDING),
            ],
        ),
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
