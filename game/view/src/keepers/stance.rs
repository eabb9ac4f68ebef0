//! How each mummy carries itself, and the shapes that its blows pass through.

use bevy::prelude::*;
use common::level::kind::Breed;
use sim::Blow;

use super::rigging::during;

/// Angles are a pitch, turn and roll in radians. A positive pitch leans forward.
#[derive(Clone, Copy, Default)]
pub struct Stance {
    /// Of the hips, in metres.
    pub shift: Vec3,
    pub hips: Vec3,
    pub chest: Vec3,
    /// From the way that the whole of it faces.
    pub head: Vec3,
    /// The left and the right, from their shoulders, in arm's lengths, with +x outwards.
    pub hands: [Vec3; 2],
    /// How far each palm is turned to the chest, from 0 to 1.
    pub clasp: [f32; 2],
    pub jaw: f32,
    /// How far the crook is let out through the fist, in metres.
    pub crook: f32,
}

/// How one breed walks.
pub struct Walk {
    pub stance: Stance,
    pub stride_time: f32,
    /// The left foot's share of a stride, and how high each foot is lifted.
    pub beat: f32,
    pub lifts: [f32; 2],
    /// How far it rolls over the foot that bears it, pitches into a surge, and swings its arms.
    pub roll: f32,
    pub lurch: f32,
    pub swing: f32,
    /// The foremost point of its body.
    pub nose: Vec3,
}

const CROSSED: Vec3 = vec3(-0.29, -0.17, 0.2);

fn pitch(angle: f32) -> Vec3 {
    Vec3::X * angle
}

impl Walk {
    pub fn of(breed: Breed) -> Self {
        let upright = Stance {
            hands: [CROSSED, CROSSED + Vec3::Z * 0.06],
            clasp: [1.0; 2],
            ..default()
        };
        let even = Self {
            stance: upright,
            stride_time: 1.0,
            beat: 0.5,
            lifts: [0.5; 2],
            roll: 0.015,
            lurch: 0.0,
            swing: 0.0,
            nose: vec3(0.0, 1.3, 0.28),
        };
        let loose = |hips: f32, chest: f32, hands| Stance {
            hips: pitch(hips),
            chest: pitch(chest),
            hands,
            jaw: 0.25,
            ..default()
        };
        match breed {
            Breed::Shambler => Self {
                stance: Stance {
                    chest: vec3(0.35, -0.2, 0.14),
                    head: vec3(0.1, 0.0, -0.3),
                    ..loose(0.12, 0.0, [vec3(0.0, -0.2, 0.9), vec3(0.15, -0.88, 0.3)])
                },
                stride_time: 1.1,
                beat: 0.42,
                lifts: [1.2, 0.08],
                roll: 0.09,
                lurch: 0.3,
                swing: 0.2,
                nose: vec3(0.0, 1.3, 0.58),
            },
            Breed::Priest => Self {
                stride_time: 0.95,
                ..even
            },
            Breed::Brute => Self {
                stance: Stance {
                    shift: Vec3::Y * -0.03,
                    ..loose(0.15, 0.25, [vec3(0.3, -0.7, 0.2); 2])
                },
                stride_time: 0.8,
                lifts: [2.2; 2],
                roll: 0.2,
                lurch: 0.1,
                swing: 0.3,
                nose: vec3(0.0, 1.2, 0.65),
                ..even
            },
            Breed::Crawler => Self {
                stance: Stance {
                    shift: vec3(0.0, -0.1, -0.42),
                    head: pitch(-0.1),
                    ..loose(1.35, -0.55, [Vec3::Z * 0.9; 2])
                },
                stride_time: 0.5,
                lifts: [1.8; 2],
                roll: 0.1,
                lurch: 0.12,
                nose: vec3(0.0, 0.25, 0.42),
                ..even
            },
            Breed::Child => Self {
                stance: Stance {
                    shift: Vec3::Y * 0.02,
                    jaw: 0.0,
                    ..loose(0.1, 0.1, [vec3(0.35, -0.35, 0.5); 2])
                },
                stride_time: 0.27,
                lifts: [1.4; 2],
                roll: 0.06,
                lurch: 0.2,
                swing: 0.15,
                nose: vec3(0.0, 0.75, 0.24),
                ..even
            },
            Breed::Royal => Self {
                stance: Stance {
                    shift: Vec3::Y * -0.012,
                    head: pitch(-0.08),
                    ..upright
                },
                stride_time: 1.25,
                lifts: [0.3; 2],
                ..even
            },
        }
    }
}

impl Stance {
    pub fn towards(self, other: Self, share: f32) -> Self {
        Self {
            shift: self.shift.lerp(other.shift, share),
            hips: self.hips.lerp(other.hips, share),
            chest: self.chest.lerp(other.chest, share),
            head: self.head.lerp(other.head, share),
            hands: [0, 1].map(|side| self.hands[side].slerp(other.hands[side], share)),
            clasp: [0, 1].map(|side| self.clasp[side].lerp(other.clasp[side], share)),
            jaw: self.jaw.lerp(other.jaw, share),
            crook: self.crook.lerp(other.crook, share),
        }
    }

    /// With its back arched, its jaw dropped and its arms flung wide, as it wakes.
    pub fn stretching(self) -> Self {
        Self {
            chest: self.chest + pitch(-0.3),
            head: pitch(-0.5),
            hands: [vec3(0.6, -0.15, 0.45); 2],
            clasp: [0.0; 2],
            jaw: 0.7,
            ..self
        }
    }

    /// Going from this stance through a blow and back. He is caught as the stroke begins, so that
    /// is when the hand arrives.
    pub fn striking(self, blow: Blow, time: f32) -> Self {
        let timing = blow.timing();
        let [wound, landed, spent] = self.keys(blow);
        let (lands, ends) = (timing.warning + 0.03, timing.warning + timing.stroke);
        self.towards(wound, during(0.0, timing.warning - 0.12, time))
            .towards(landed, during(timing.warning - 0.16, lands, time))
            .towards(spent, during(lands - 0.04, ends + 0.12, time))
            .towards(self, during(ends + 0.15, timing.total(), time))
    }

    /// Wound up, landing, and followed through.
    fn keys(self, blow: Blow) -> [Self; 3] {
        let both = |[ahead, down, hips, chest]: [f32; 4], hand: Vec3| Self {
            shift: vec3(0.0, -down, ahead),
            hips: pitch(hips),
            chest: pitch(chest),
            head: pitch(0.3 * (hips + chest)),
            hands: [hand; 2],
            clasp: [0.0; 2],
            jaw: 0.6,
            crook: 0.0,
        };
        // A positive twist brings the striking shoulder forward.
        let one = |is_left: bool, body: [f32; 4], twist: f32, hand: Vec3| {
            let (mut key, other) = (both(body, hand), usize::from(is_left));
            let twist = if is_left { -twist } else { twist };
            (key.hips.y, key.chest.y) = (0.5 * twist, 0.5 * twist);
            (key.hands[other], key.clasp[other]) = (vec3(0.45, -0.7, 0.0), 0.0);
            key
        };
        let overhead = vec3(0.3, 0.88, 0.1);
        match blow {
            Blow::Swipe { is_left } => [
                one(
                    is_left,
                    [-0.08, 0.0, -0.1, -0.15],
                    -0.6,
                    vec3(0.55, 0.72, -0.05),
                ),
                one(
                    is_left,
                    [0.06, 0.1, 0.25, 0.3],
                    0.4,
                    vec3(-0.05, -0.3, 0.92),
                ),
                one(
                    is_left,
                    [0.08, 0.14, 0.3, 0.4],
                    0.8,
                    vec3(-0.55, -0.55, 0.5),
                ),
            ],
            Blow::Clutch => [
                both([-0.08, 0.0, -0.1, -0.2], vec3(0.6, 0.7, 0.15)),
                both([0.1, 0.1, 0.3, 0.3], vec3(-0.05, -0.3, 0.92)),
                both([0.1, 0.15, 0.35, 0.4], vec3(-0.2, -0.5, 0.6)),
            ],
            Blow::Bow => [
                both([-0.03, 0.0, -0.1, -0.08], vec3(0.05, 0.97, 0.12)),
                both([0.2, 0.06, 1.1, 0.05], vec3(-0.12, -0.25, 0.96)),
                both([0.18, 0.07, 1.3, 0.05], vec3(-0.12, -0.45, 0.88)),
            ],
            Blow::Sweep { is_left } => [
                one(
                    is_left,
                    [-0.05, 0.02, 0.05, 0.05],
                    -0.8,
                    vec3(0.92, 0.0, -0.25),
                ),
                one(
                    is_left,
                    [0.16, 0.03, 0.25, 0.2],
                    0.6,
                    vec3(0.0, -0.16, 0.98),
                ),
                one(
                    is_left,
                    [0.1, 0.03, 0.15, 0.15],
                    1.3,
                    vec3(-0.85, -0.18, 0.45),
                ),
            ],
            Blow::Smash => [
                both([-0.06, 0.0, -0.12, -0.2], overhead),
                both([0.22, 0.06, 0.55, 0.4], vec3(-0.22, -0.12, 0.97)),
                both([0.2, 0.14, 0.65, 0.5], vec3(-0.25, -0.58, 0.78)),
            ],
            Blow::Lunge => {
                let flat = Self {
                    head: pitch(-0.1),
                    ..both([-0.7, 0.03, 1.5, -0.15], vec3(-0.12, -0.2, 0.96))
                };
                [
                    Self {
                        head: pitch(-0.2),
                        ..both([-0.55, 0.1, 1.2, -0.75], Vec3::Z)
                    },
                    flat,
                    Self {
                        shift: vec3(0.0, -0.11, -0.75),
                        ..flat
                    },
                ]
            }
            Blow::Spring => [
                both([-0.06, 0.15, 0.35, 0.2], vec3(0.6, -0.6, -0.25)),
                both([0.0, 0.0, 0.35, -0.1], vec3(0.1, 0.3, 0.9)),
                both([0.03, 0.08, 0.45, 0.1], vec3(0.0, -0.1, 0.95)),
            ],
            Blow::Crook => [
                (
                    one(false, [0.0, 0.03, -0.05, -0.08], -0.4, vec3(0.45, 0.8, 0.1)),
                    0.45,
                ),
                (
                    one(
                        false,
                        [0.12, 0.08, 0.22, 0.12],
                        0.5,
                        vec3(-0.08, -0.25, 0.96),
                    ),
                    0.62,
                ),
                (
                    one(
                        false,
                        [0.1, 0.08, 0.22, 0.15],
                        0.6,
                        vec3(-0.25, -0.48, 0.83),
                    ),
                    0.6,
                ),
            ]
            .map(|(mut key, crook)| {
                (key.hands[0], key.clasp[0]) = (
                    Quat::from_rotation_y(2.0 * key.hips.y) * (CROSSED + Vec3::Z * 0.06),
                    1.0,
                );
                Self { crook, ..key }
            }),
        }
    }
}
