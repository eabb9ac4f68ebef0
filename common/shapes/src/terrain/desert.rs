//! The ground before any item shapes it: a floor, a field of dunes on that, and far hills.

use common::level::{Dunes, Ground, Header};
use glam::{Vec2, vec2};

use super::dunes::{Brink, Curve, Relief, Star};
use crate::noise::{self, ease, floor, hash, soft_min};

/// The share of a rolling dune's length that is its gentle back.
const ROLLING_BACK: f32 = 0.8;
/// How far a dune reaches up or down wind from its row, for each metre of the level's dune height.
const ROW_REACH: f32 = 7.7;
/// How far beyond the square's corners the hills begin.
const PLAIN: f32 = 420.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Desert {
    pub ground: Ground,
    pub downwind: Vec2,
    seed: u32,
}

impl Desert {
    pub fn of(header: &Header) -> Self {
        let ground = Ground {
            // Only the shader knows of these.
            ripples: Ground::default().ripples,
            ..header.ground.clone()
        };
        Self {
            downwind: heading(header.weather.wind),
            seed: ground.seed * 8,
            ground,
        }
    }

    /// Rolling sand is all floor, with no field on it.
    pub fn has_field(&self) -> bool {
        self.ground.dunes != Dunes::Rolling
    }

    /// The distance over which the field's dunes run out, before level ground or water.
    pub fn run_out(&self) -> f32 {
        8.0 + 2.2 * self.ground.dune_height
    }

    /// The depth of sand over which a brink curves.
    pub fn rounding(&self) -> f32 {
        1.3 - 0.9 * self.ground.sharpness
    }

    pub fn floor(&self, at: Vec2) -> f32 {
        let height = self.ground.dune_height;
        let sand = match self.has_field() {
            true => 0.5 * height * (noise::smooth(at / (60.0 + 24.0 * height), self.seed) - 0.5),
            false => self.rolling(at),
        };
        sand + self.hills(at)
    }

    /// Ridges across the wind, which wander, swell and die away.
    fn rolling(&self, at: Vec2) -> f32 {
        let ground = &self.ground;
        let spacing = 10.0 + 6.4 * ground.dune_height;
        let at = vec2(at.dot(self.downwind), at.perp_dot(self.downwind)) / spacing;
        let noise = |scale: Vec2, layer| noise::smooth(at * scale, self.seed + layer);
        let phase = at.x + 1.3 * noise(vec2(0.3, 0.45), 0) + 0.35 * noise(vec2(0.5, 1.3), 1);
        let along = phase - floor(phase);
        let rise = soft_min(
            along / ROLLING_BACK,
            (1.0 - along) / (1.0 - ROLLING_BACK),
            0.22 + 0.2 * (0.3 - ground.sharpness),
        );
        let swell = noise(vec2(0.55, 0.6), 2) * ground.dune_amount + (0.35 - ground.flats);
        let ridge = rise * rise * (1.8 - 0.8 * rise) * ease(swell * 1.3 + 0.1);
        ground.dune_height * (0.95 * ridge + 0.5 * (noise(Vec2::splat(0.27), 3) - 0.5))
    }

    /// Flat-topped ranges, each behind and above the last. Those of an endless level could be
    /// walked up to, so the sky draws them instead.
    pub fn hills(&self, at: Vec2) -> f32 {
        let beyond = at.length() - (self.ground.size * 0.71 + PLAIN);
        if beyond <= 0.0 || self.ground.endless {
            return 0.0;
        }
        let noise = |size: f32, layer| noise::smooth(at / size, self.seed + layer);
        let land = 0.62 * noise(430.0, 4) + 0.26 * noise(150.0, 5) + 0.12 * noise(60.0, 6);
        let land = land * ease(beyond / 260.0) + 0.22 * ease(beyond / 900.0);
        let ranges =
            30.0 * ease(land) + 42.0 * ease((land - 0.5) / 0.12) + 62.0 * ease((land - 0.74) / 0.1);
        ranges * 2.0 * self.ground.hills
    }

    /// Dunes in rows across the wind. None reaches past the middle of the next row.
    pub fn field(&self, at: Vec2) -> Relief {
        let height = self.ground.dune_height;
        if !self.has_field() || height == 0.0 {
            return Relief::NONE;
        }
        let apart = height * (8.0 + 8.0 * self.ground.flats) + 6.0;
        let across = at.perp_dot(self.downwind);
        let wander = Curve::wave(across, 7.3 * apart, hash(self.seed, 0, 0), 0.3 * apart);
        let downwind = at.dot(self.downwind) - wander.0;
        let first = floor(downwind / apart);
        let row = |row: f32| {
            let at = vec2(across, downwind - row * apart);
            match at.y.abs() < ROW_REACH * height + 2.0 {
                true => self.row(row as i32 as u32, at, wander.1),
                false => Relief::NONE,
            }
        };
        row(first).or(row(first + 1.0))
    }

    /// `lean` is how far the row's line goes downwind for each metre across.
    fn row(&self, row: u32, at: Vec2, lean: f32) -> Relief {
        let (most, amount) = (self.ground.dune_height, self.ground.dune_amount);
        let luck = hash(row, 0, self.seed + 1);
        let form = match self.ground.dunes {
            Dunes::Sea => [Dunes::Linked, Dunes::Sea, Dunes::Ridges, Dunes::Sea][row as usize % 4],
            form => form,
        };
        let relief = |brink: Brink, shift: f32| {
            let at_brink = brink.at.plus(Curve(shift, lean));
            Brink {
                at: at_brink,
                ..brink
            }
            .relief(at.y, self.rounding())
        };
        if matches!(form, Dunes::Ridges | Dunes::Linked) {
            let gaps = Curve::wave(at.x, most * (47.0 + 20.0 * luck), 13.0 * luck, 0.6);
            let swell = gaps.plus(1.6 * amount.sqrt() - 0.6).eased();
            let height = most * (0.8 + 0.2 * luck);
            return relief(
                Brink::ridge(at.x, height, swell, form == Dunes::Linked, 9.0 * luck),
                2.0 * most,
            );
        }
        // Each stands opposite a gap in the row before.
        let width = 12.0 * most + 4.0;
        let place = at.x / width + 0.5 * (row % 2) as f32 + 0.25 * luck;
        let own = floor(place) as i32 as u32;
        let dice = |throw: u32| hash(row, own, self.seed + 2 + 1000 * throw);
        if dice(0) >= 0.85 * amount {
            return Relief::NONE;
        }
        let size = 0.55 + 0.45 * dice(1).sqrt();
        let half = size * width / 2.0;
        let across = (place - floor(place) - 0.5 + (1.0 - size) * (dice(2) - 0.5)) * width;
        if across.abs() >= half {
            return Relief::NONE;
        }
        let shift = most * (2.4 * dice(3) - 1.2);
        if form == Dunes::Stars || (form == Dunes::Sea && dice(4) < 0.3) {
            let star = Star {
                radius: half,
                height: 1.1 * size * most,
                arms: 3 + (3.0 * dice(5)) as u32,
                seed: own.wrapping_mul(977) ^ row,
            };
            return star.relief(vec2(across, at.y - shift), self.rounding());
        }
        let (horns, skew) = (0.6 + 0.25 * dice(5), 0.3 * (dice(6) - 0.5));
        relief(
            Brink::crescent(across, half, size * most, horns, skew),
            shift,
        )
    }
}

/// The way something with this turn faces, as (east, south).
pub fn heading(degrees: f32) -> Vec2 {
    libm::sincosf(degrees.to_radians()).into()
}
