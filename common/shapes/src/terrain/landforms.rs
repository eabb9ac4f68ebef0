//! The shapes that sand takes.

use common::{
    id::Id,
    level::{
        Header, Item, Kind,
        kind::{Dune, Pad},
    },
};
use glam::{Vec2, Vec2Swizzles, Vec3Swizzles, vec2, vec3};

use crate::{
    Bounds,
    noise::{self, ease, soft_min},
};

/// The share of a rolling dune's length that is its gentle back.
const BACK: f32 = 0.8;
/// How far beyond the square's corners the hills begin.
const PLAIN: f32 = 420.0;
/// The run of a slip face for each metre it falls: sand lies at 32°.
const SLIP_RUN: f32 = 1.6;

/// The ground before any item shapes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Desert {
    downwind: Vec2,
    dune_height: f32,
    hills_from: f32,
    seed: u32,
}

impl Desert {
    pub fn of(header: &Header) -> Self {
        Self {
            downwind: heading(header.weather.wind),
            dune_height: header.ground.dune_height,
            hills_from: header.ground.size * 0.71 + PLAIN,
            seed: header.ground.seed * 8,
        }
    }

    pub fn height(&self, at: Vec2) -> f32 {
        self.dunes(at) + self.hills(at)
    }

    /// Ridges across the wind, which wander, swell and die away.
    fn dunes(&self, at: Vec2) -> f32 {
        let spacing = 10.0 + 6.4 * self.dune_height;
        let at = vec2(at.dot(self.downwind), at.perp_dot(self.downwind)) / spacing;
        let noise = |scale: Vec2, layer| noise::smooth(at * scale, self.seed + layer);
        let phase = at.x + 1.3 * noise(vec2(0.3, 0.45), 0) + 0.35 * noise(vec2(0.5, 1.3), 1);
        let along = phase - phase.floor();
        let rise = soft_min(along / BACK, (1.0 - along) / (1.0 - BACK), 0.22);
        let swell = noise(vec2(0.55, 0.6), 2);
        let ridge = rise * rise * (1.8 - 0.8 * rise) * ease(swell * 1.3 + 0.1);
        self.dune_height * (0.95 * ridge + 0.5 * (noise(Vec2::splat(0.27), 3) - 0.5))
    }

    /// Flat-topped ranges, each behind and above the last.
    pub fn hills(&self, at: Vec2) -> f32 {
        let beyond = at.length() - self.hills_from;
        if beyond <= 0.0 {
            return 0.0;
        }
        let noise = |size: f32, layer| noise::smooth(at / size, self.seed + layer);
        let land = 0.62 * noise(430.0, 4) + 0.26 * noise(150.0, 5) + 0.12 * noise(60.0, 6);
        let land = land * ease(beyond / 260.0) + 0.22 * ease(beyond / 900.0);
        30.0 * ease(land) + 42.0 * ease((land - 0.5) / 0.12) + 62.0 * ease((land - 0.74) / 0.1)
    }
}

/// The way something with this turn faces, as (east, south).
fn heading(degrees: f32) -> Vec2 {
    libm::sincosf(degrees.to_radians()).into()
}

/// An item that shapes the sand.
#[derive(Clone, Debug, PartialEq)]
pub struct Shaper {
    id: Id,
    centre: Vec2,
    y: f32,
    front: Vec2,
    form: Form,
}

#[derive(Clone, Debug, PartialEq)]
enum Form {
    Pad(Pad),
    Dune(Dune),
}

impl Shaper {
    pub fn of(item: &Item) -> Option<Self> {
        let form = match &item.kind {
            Kind::Pad(pad) => Form::Pad(pad.clone()),
            Kind::Dune(dune) => Form::Dune(dune.clone()),
            _ => return None,
        };
        Some(Self {
            id: item.id,
            centre: item.at.xz(),
            y: item.at.y,
            front: heading(item.turn),
            form,
        })
    }

    pub fn centre(&self) -> Vec2 {
        self.centre
    }

    pub fn is_pad(&self) -> bool {
        matches!(self.form, Form::Pad(_))
    }

    /// Large pads come first, so that a small one can sink a pit in them, and dunes lie on top.
    pub fn order(&self) -> f32 {
        match &self.form {
            Form::Pad(pad) => -pad.width * pad.depth,
            Form::Dune(_) => 0.0,
        }
    }

    /// Holds every triangle that it moves.
    pub fn reach(&self) -> Bounds {
        let own = match &self.form {
            Form::Pad(pad) => vec2(pad.width, pad.depth) / 2.0 + pad.blend,
            Form::Dune(dune) => Vec2::splat(dune.width / 2.0),
        };
        let half = vec2(own.dot(self.front.yx().abs()), own.dot(self.front.abs())) + 1.0;
        Bounds::centred(
            vec3(self.centre.x, 0.0, self.centre.y),
            vec3(half.x, f32::MAX, half.y),
        )
    }

    pub fn apply(&self, at: Vec2, height: f32) -> f32 {
        let offset = at - self.centre;
        let local = vec2(offset.perp_dot(self.front), offset.dot(self.front));
        match &self.form {
            Form::Pad(pad) => {
                // Written so as to be exact both on the pad and beyond its blend.
                let wild = ease(outside(pad, local) / pad.blend);
                self.y * (1.0 - wild) + height * wild
            }
            Form::Dune(dune) => {
                let shape = crescent(dune, local / (dune.width / 2.0));
                // Lowered, it sinks out of sight; raised, it stands on a broad mound.
                let mound = ease(1.0 - local.length() / (dune.width / 2.0));
                height + (dune.height * shape + self.y.min(0.0)).max(0.0) + self.y.max(0.0) * mound
            }
        }
    }
}

/// How far a point is outside a pad.
fn outside(pad: &Pad, local: Vec2) -> f32 {
    let half = vec2(pad.width, pad.depth) / 2.0;
    if pad.round {
        let reach = (local / half).length().max(1.0);
        let to_rim = reach * (reach - 1.0) / (local / (half * half)).length().max(1e-6);
        to_rim.max((local.abs() - half).max_element())
    } else {
        (local.abs() - half).max(Vec2::ZERO).length()
    }
}

/// From 0 to 1, over a square from -1 to 1.
fn crescent(dune: &Dune, at: Vec2) -> f32 {
    let size = ease(1.0 - at.x * at.x);
    let brink = 0.1 + 0.75 * at.x * at.x;
    let back = 1.0 - (brink - at.y) / (0.25 + 0.85 * size);
    let slip_length = (SLIP_RUN * dune.height / (dune.width / 2.0)).clamp(0.15, 0.7) * 1.2;
    let slip = 1.0 - (at.y - brink) / (0.1 + slip_length * size);
    let rise = soft_min(back, slip, 0.2).clamp(0.0, 0.95) / 0.95;
    size * rise * rise * (2.0 - rise)
}
