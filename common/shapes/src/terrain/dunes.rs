//! The forms that wind gives to sand. Each is a line, its brink: a gentle back rises to it from
//! upwind, and a slip face falls from it at the angle at which sand lies.
//!
//! Places here are a dune's own: x is across the wind, and y is downwind.

use glam::{Vec2, vec2};

use crate::noise::{ease, floor, hash, soft_min};

/// The fall of a slip face in a metre: 32°.
pub const REPOSE: f32 = 0.625;
/// The length of a back for each metre of its height, which makes it 11° at its steepest.
pub const BACK: f32 = 6.5;

/// What a dune adds at one place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Relief {
    pub height: f32,
    /// How far the slip face lies below the back, if each ran on past the brink. So it is zero
    /// at the brink, and positive in the lee.
    pub fold: f32,
}

impl Relief {
    pub const NONE: Self = Self {
        height: 0.0,
        fold: -1000.0,
    };

    /// The higher of two; on flat ground, the one whose brink is nearer.
    pub fn or(self, other: Self) -> Self {
        let is_nearer = self.height == other.height && self.fold.abs() < other.fold.abs();
        let fold = if self.height > other.height || is_nearer {
            self.fold
        } else {
            other.fold
        };
        // Sand fills the crease where they meet.
        let height = match self.height.min(other.height).min(0.6) {
            filling if filling > 0.0 => -soft_min(-self.height, -other.height, filling),
            _ => self.height.max(other.height),
        };
        Self { height, fold }
    }

    fn grounded(self) -> Self {
        Self {
            height: self.height.max(0.0),
            ..self
        }
    }

    pub fn scaled(self, share: f32) -> Self {
        Self {
            height: self.height * share,
            fold: self.fold * share,
        }
    }
}

/// Something that varies across the wind, and its change in a metre.
#[derive(Clone, Copy, Default)]
pub struct Curve(pub f32, pub f32);

impl Curve {
    /// Much like a cosine of this length and size.
    #[inline]
    pub fn wave(across: f32, length: f32, phase: f32, size: f32) -> Self {
        let turns = across / length + phase;
        let zigzag = 2.0 * (turns - floor(turns)) - 1.0;
        Self(
            size * (2.0 * ease(zigzag.abs()) - 1.0),
            size * 24.0 * zigzag * (1.0 - zigzag.abs()) / length,
        )
    }

    /// From zero to one and back, as `across` goes from `-half` to `half`.
    fn bell(across: f32, half: f32) -> Self {
        let x = (across / half).clamp(-1.0, 1.0);
        Self(
            (1.0 - x * x) * (1.0 - x * x),
            -4.0 * x * (1.0 - x * x) / half,
        )
    }

    /// Through an S-curve from zero to one.
    pub fn eased(self) -> Self {
        let t = self.0.clamp(0.0, 1.0);
        Self(ease(t), 6.0 * t * (1.0 - t) * self.1)
    }

    pub fn plus(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        Self(self.0 + other.0, self.1 + other.1)
    }

    pub fn times(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        Self(self.0 * other.0, self.0 * other.1 + self.1 * other.0)
    }
}

impl From<f32> for Curve {
    fn from(value: f32) -> Self {
        Self(value, 0.0)
    }
}

/// A dune's brink, where one line of the wind crosses it.
#[derive(Clone, Copy)]
pub struct Brink {
    /// How far downwind it is.
    pub at: Curve,
    pub height: Curve,
    /// The length of the back behind it.
    pub back: f32,
}

impl Brink {
    /// A crescent, whose horns reach downwind by a share of half its width: `horns` on the mean,
    /// and `skew` more on one side.
    pub fn crescent(across: f32, half: f32, height: f32, horns: f32, skew: f32) -> Self {
        let (x, bell) = (across / half, Curve::bell(across, half));
        let size = (1.0 - x * x).max(0.0);
        Self {
            at: Curve(
                half * x * x * (horns + skew * x),
                x * (2.0 * horns + 3.0 * skew * x),
            ),
            height: bell.times(height),
            back: (BACK * height).min(2.0 * half) * (0.12 + 0.88 * size),
        }
    }

    /// A ridge that wanders, or with `is_linked` a chain of crescents with saddles between them.
    /// `swell` is the share of its height that it has here.
    #[inline]
    pub fn ridge(across: f32, height: f32, swell: Curve, is_linked: bool, phase: f32) -> Self {
        let wave = |length: f32, phase, size| Curve::wave(across, length * height, phase, size);
        let (at, share) = if is_linked {
            let link = wave(11.0, phase, 1.0);
            let at = link.times(0.85).plus(wave(27.0, 3.0 * phase, 0.7));
            (at, link.times(-0.27).plus(0.73))
        } else {
            let at = wave(23.0, phase, 1.0).plus(wave(9.7, 5.0 * phase, 0.3));
            (at, wave(17.0, 7.0 * phase, 0.12).plus(0.88))
        };
        let share = share.times(swell);
        Self {
            at: at.times(height),
            height: share.times(height),
            back: BACK * height * (0.3 + 0.7 * share.0),
        }
    }

    /// `rounding` is the depth of sand over which the brink curves.
    #[inline]
    pub fn relief(self, downwind: f32, rounding: f32) -> Relief {
        let (Curve(at, bend), Curve(height, rise)) = (self.at, self.height);
        let past = downwind - at;
        let up = 1.0 + past / self.back;
        if up <= 0.0 || height < 1e-3 {
            return Relief::NONE;
        }
        let back = height * if up < 1.0 { up * up * (2.0 - up) } else { up };
        // The fall downwind that makes the steepest fall right, however the brink bends and dips.
        let aslant = 1.0 + bend * bend;
        let fall =
            ((REPOSE * REPOSE * aslant - rise * rise).max(0.1).sqrt() - rise * bend) / aslant;
        let slip = height - fall.max(0.15) * past;
        let small = (height / 2.0).min(1.0);
        let toe = -soft_min(-slip, 0.0, 0.7 * small);
        Relief {
            height: soft_min(back, toe, rounding * small),
            fold: back - slip,
        }
        .grounded()
    }
}

/// A peak, with three to five arms that curl.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Star {
    pub radius: f32,
    pub height: f32,
    pub arms: u32,
    pub seed: u32,
}

impl Star {
    /// From each arm to the next, for three, four and five.
    const TURNS: [Vec2; 3] = [vec2(-0.5, 0.866), vec2(0.0, 1.0), vec2(0.309, 0.951)];

    pub fn relief(self, at: Vec2, rounding: f32) -> Relief {
        if at.length_squared() >= self.radius * self.radius {
            return Relief::NONE;
        }
        let mut way = vec2(1.0, 2.0 * hash(self.seed, 0, 0) - 1.0).normalize();
        let arms = (1..=self.arms).map(|arm| {
            way = way.rotate(Self::TURNS[self.arms as usize - 3]);
            let length = self.radius * (0.92 - 0.15 * hash(self.seed, arm, 0));
            let out = at.dot(way) / length;
            if !(-0.63..1.07).contains(&out) {
                return Relief::NONE;
            }
            // Behind the peak an arm is short, and is buried in the others.
            let stretch = if out < 0.0 { 1.7 } else { 1.0 };
            let rounded = (out * out * stretch * stretch + 0.004).sqrt();
            let left = Curve(1.063 - rounded, -out * stretch * stretch / rounded / length);
            let share = left
                .times(left.times(0.3).plus(0.7))
                .times(left.times(3.0).eased());
            let brink = Brink {
                at: Curve::wave(out * length, 1.5 * length, 0.25, 0.08 * length),
                height: share.times(self.height),
                back: self.radius * (0.08 + 0.62 * share.0),
            };
            brink.relief(at.perp_dot(way), rounding)
        });
        arms.fold(Relief::NONE, Relief::or)
    }
}
