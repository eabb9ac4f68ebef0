//! What items do to the ground: level it, heap dunes on it, dig water into it, and paint it.

use common::{
    id::Id,
    level::{Cover, Item, Kind, Work, kind::Dune},
};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::{
    VERGE,
    desert::{Desert, heading},
    dunes::{BACK, Brink, Curve, REPOSE, Relief, Star},
    outline::{self, Form, Outline},
};
use crate::{
    Bounds,
    noise::{self, ease, soft_min},
};

/// How far a bank keeps above its water before it eases into the ground. It is more than the
/// diagonal of a cell, so no water can be seen to spill.
const BEACH: f32 = 1.5;
/// How far a shore strays from its line, as a share of the water's half width, and at most.
const STRAY: (f32, f32) = (0.22, 2.5);
/// Is added to the soft edge of paint, which would otherwise show the squares of the grid.
const GRID_BLUR: f32 = 1.0;
/// The run of a soft dune's steep face for each metre it falls.
const SLIP_RUN: f32 = 1.6;

/// One thing done within one outline. A line is a row of them that act as one.
#[derive(Clone, Debug, PartialEq)]
pub struct Shaper {
    pub id: Id,
    pub outline: Outline,
    /// How far beyond its outline it fades out.
    blend: f32,
    pub effect: Effect,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Level(f32),
    Clear,
    /// A dune, and how far it is raised.
    Heap(Heap, f32),
    Water {
        surface: f32,
        depth: f32,
    },
    Paint {
        cover: Cover,
        amount: f32,
        layer: u32,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Heap {
    Crescent(Dune),
    Ridge { height: f32, is_linked: bool },
    Star(Star),
}

/// A pond or a river, at a place in it or on its bank.
#[derive(Clone, Copy, Debug)]
pub struct Shore {
    pub surface: f32,
    /// How far the place is from the water's edge; less than zero in it.
    pub inland: f32,
    /// The way that it runs; zero in a pond.
    pub flow: Vec2,
}

impl Shore {
    /// Whether ground here that lies below the surface is under water.
    pub fn may_be_wet(self) -> bool {
        self.inland < BEACH
    }
}

/// The ground at one place, while shapers are at work on it.
pub struct Site {
    pub floor: f32,
    /// The share of the field's dunes that may stand here.
    pub open: f32,
    /// The dunes placed by hand.
    pub heaped: Relief,
    /// The lowest bed of any water.
    pub bed: f32,
    pub shore: Option<Shore>,
}

impl Shaper {
    /// `foot` is the height of the item's foot.
    pub fn all_of(item: &Item, foot: f32, desert: &Desert) -> Vec<Self> {
        let (centre, front) = (item.at.xz(), heading(item.turn));
        let placed = |own: Vec2| centre + front * own.y - front.perp() * own.x;
        let shaper = |outline, blend, effect| Self {
            id: item.id,
            outline,
            blend,
            effect,
        };
        let heap = |heap, front, half| {
            let form = Form::Oval;
            let outline = Outline {
                centre,
                front,
                half,
                form,
            };
            vec![shaper(outline, 0.0, Effect::Heap(heap, item.at.y))]
        };
        let line = |points: &[Vec3]| {
            let mut line = vec![centre];
            line.extend(points.iter().map(|point| placed(point.xz())));
            line.dedup_by(|a, b| a.distance(*b) < 0.05);
            line
        };
        let along = |points: &[Vec2], width, blend, effect: Effect| {
            let pieces = Outline::along(points, width).into_iter();
            pieces
                .map(|piece| shaper(piece, blend, effect.clone()))
                .collect()
        };
        let water = |level: f32, depth| Effect::Water {
            surface: foot + level,
            depth,
        };
        match &item.kind {
            Kind::Dune(dune) => heap(
                Heap::Crescent(dune.clone()),
                front,
                Vec2::splat(dune.width / 2.0),
            ),
            Kind::Ridge(ridge) => {
                let (height, is_linked) = (ridge.height, ridge.linked);
                let lee = front.perp() * front.perp_dot(desert.downwind).signum();
                heap(
                    Heap::Ridge { height, is_linked },
                    lee,
                    vec2(ridge.length / 2.0, 4.0 * height),
                )
            }
            Kind::StarDune(star) => {
                let (radius, height, arms) = (star.width / 2.0, star.height, star.arms);
                heap(
                    Heap::Star(Star {
                        radius,
                        height,
                        arms,
                        seed: 1,
                    }),
                    front,
                    Vec2::splat(radius),
                )
            }
            Kind::Pond(pond) => along(
                &[centre],
                2.0 * pond.radius,
                pond.bank,
                water(pond.level, pond.depth),
            ),
            Kind::River(river) => {
                let course = outline::curved(&line(&river.course));
                along(
                    &course,
                    river.width,
                    river.bank,
                    water(river.level, river.depth),
                )
            }
            Kind::Paint(paint) => {
                let (cover, amount, layer) = (paint.cover, paint.amount, paint.layer + 1);
                along(
                    &line(&paint.stroke),
                    paint.width,
                    paint.feather + GRID_BLUR,
                    Effect::Paint {
                        cover,
                        amount,
                        layer,
                    },
                )
            }
            kind => (kind.earthworks().into_iter())
                .map(|work| {
                    let form = if work.round {
                        Form::Oval
                    } else {
                        Form::Rectangle
                    };
                    let outline = Outline {
                        centre: placed(work.centre),
                        front,
                        half: work.size / 2.0,
                        form,
                    };
                    let effect = match work.work {
                        Work::Level(above) => Effect::Level(foot + above),
                        Work::Clear => Effect::Clear,
                        Work::Paint(cover, amount) => Effect::Paint {
                            cover,
                            amount,
                            layer: 0,
                        },
                    };
                    shaper(outline, work.blend, effect)
                })
                .collect(),
        }
    }

    /// Large level ground comes first, so that a small patch can sink a pit in it. Dunes lie on
    /// top, and water cuts through both.
    pub fn order(&self) -> f32 {
        match self.effect {
            Effect::Level(_) => -4.0 * self.outline.half.x * self.outline.half.y,
            Effect::Clear | Effect::Heap(..) => 0.0,
            Effect::Water { .. } => 1.0,
            Effect::Paint { layer, .. } => 2.0 + layer as f32,
        }
    }

    /// Whether the two are pieces of one line.
    pub fn goes_on_in(&self, next: &Self) -> bool {
        self.outline.form == Form::Piece && self.id == next.id
    }

    /// Holds every triangle that it changes.
    pub fn reach(&self, desert: &Desert) -> Bounds {
        let run_out = desert.run_out() * f32::from(desert.has_field());
        let half = self.outline.half;
        let margin = match self.effect {
            Effect::Level(_) => self.blend.max(run_out),
            Effect::Clear => self.blend,
            Effect::Heap(Heap::Ridge { .. }, _) => run_out.max(half.y / 2.0),
            Effect::Heap(..) => run_out.max(half.x / 3.0),
            Effect::Water { .. } => (self.blend + VERGE).max(run_out + BEACH) + STRAY.1,
            Effect::Paint { .. } => 1.5 * self.blend,
        };
        self.outline.bounds(margin + 1.0)
    }

    /// `outside` is how far the place is from its outline.
    pub fn shape(&self, at: Vec2, outside: f32, desert: &Desert, site: &mut Site) {
        let kept_off = |outside: f32| ease(outside / desert.run_out());
        match &self.effect {
            Effect::Level(height) => {
                // Written so as to be exact both on it and beyond its blend.
                let wild = ease(outside / self.blend);
                site.floor = height * (1.0 - wild) + site.floor * wild;
                site.open *= ease(outside / self.blend.max(desert.run_out()));
            }
            Effect::Clear => site.open *= ease(outside / self.blend),
            Effect::Heap(heap, lift) => {
                let (local, half) = (self.outline.local(at), self.outline.half);
                // Lowered, it sinks out of sight; raised, it stands on a broad mound.
                let sunk = |height: f32| (height + lift.min(0.0)).max(0.0);
                match heap {
                    Heap::Crescent(dune) if !desert.has_field() => {
                        site.floor += sunk(dune.height * soft_crescent(dune, local / half));
                    }
                    _ => {
                        let relief = heap.relief(local, half, desert.rounding());
                        let height = sunk(relief.height);
                        if height > 0.0 || outside == 0.0 {
                            site.heaped = site.heaped.or(Relief { height, ..relief });
                        }
                    }
                }
                site.floor +=
                    lift.max(0.0) * ease(1.0 - (local * (half.x / half)).length() / half.x);
                site.open *= kept_off(outside);
            }
            &Effect::Water { surface, depth } => {
                let half = self.outline.half.x;
                let stray = 2.0 * noise::smooth(at / (2.0 + 0.8 * half.min(14.0)), 5) - 1.0;
                let inland = outside + stray * (STRAY.0 * half).min(STRAY.1);
                let wild = ease((inland - BEACH) / self.blend);
                let bank = surface + soft_min(0.16 * inland.max(0.0), 0.35, 0.2);
                site.floor = bank * (1.0 - wild) + site.floor * wild;
                site.heaped = site.heaped.scaled(wild);
                site.open *= kept_off(inland - BEACH);
                if inland < 0.0 {
                    let out = (-inland / (0.8 * half).min(1.0 + 4.0 * depth)).min(1.0);
                    let shelf = 0.4 * out * (2.0 - out) + 0.6 * ease(out);
                    site.bed = site.bed.min(surface - depth * shelf);
                }
                let is_nearest = site.shore.is_none_or(|shore| inland < shore.inland);
                if is_nearest && inland < VERGE + self.blend {
                    let flow = self.outline.front;
                    site.shore = Some(Shore {
                        surface,
                        inland,
                        flow,
                    });
                }
            }
            Effect::Paint { .. } => {}
        }
    }

    /// What it paints at a place, and how much. Its edge is ragged.
    pub fn paint(&self, at: Vec2, outside: f32) -> Option<(Cover, f32)> {
        let Effect::Paint { cover, amount, .. } = self.effect else {
            return None;
        };
        let ragged = || 0.6 + 0.9 * noise::smooth(at / (1.5 + self.blend), 6);
        (outside < 1.5 * self.blend).then(|| {
            (
                cover,
                amount * ease(1.0 - outside / (self.blend * ragged())),
            )
        })
    }
}

impl Heap {
    fn relief(&self, at: Vec2, half: Vec2, rounding: f32) -> Relief {
        match *self {
            Self::Crescent(Dune { height, horns, .. }) => {
                let brink = Brink::crescent(at.x, half.x, height, horns, 0.0);
                // Whatever its height, it keeps near its outline.
                let slip = (height / REPOSE).min(half.x);
                let back = brink.back * (1.4 * half.x / (BACK * height).min(2.0 * half.x)).min(1.0);
                let relief =
                    Brink { back, ..brink }.relief(at.y - 0.4 * half.x + 0.5 * slip, rounding);
                relief.scaled(ease(8.0 * (1.33 - at.y.abs() / half.x)))
            }
            Self::Ridge { height, is_linked } => {
                let end = (6.0 * height).min(half.x);
                let swell = Curve((half.x - at.x.abs()) / end, -at.x.signum() / end).eased();
                // Either is at its highest in the middle.
                let phase = if is_linked { 0.5 } else { 0.0 };
                Brink::ridge(at.x, height, swell, is_linked, phase)
                    .relief(at.y - 2.2 * height, rounding)
            }
            Self::Star(star) => star.relief(at, rounding),
        }
    }
}

/// A dune among rolling sand: from 0 to 1, over a square from -1 to 1.
fn soft_crescent(dune: &Dune, at: Vec2) -> f32 {
    let size = ease(1.0 - at.x * at.x);
    let brink = 0.1 + dune.horns * at.x * at.x;
    let back = 1.0 - (brink - at.y) / (0.25 + 0.85 * size);
    let slip_length = (SLIP_RUN * dune.height / (dune.width / 2.0)).clamp(0.15, 0.7) * 1.2;
    let slip = 1.0 - (at.y - brink) / (0.1 + slip_length * size);
    let rise = soft_min(back, slip, 0.2).clamp(0.0, 0.95) / 0.95;
    size * rise * rise * (2.0 - rise)
}
