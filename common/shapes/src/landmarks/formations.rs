//! Single rocks, and fields of them. Each is one or more lumps: an outline swept up a profile.

use std::f32::consts::TAU;

use common::level::kind::{Formation, Mix, Rock, RockField};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::Mason;
use crate::{
    Vertex,
    noise::{ease, hash, smooth},
};

/// Shares of a lump's radius and of its height, from the ground up.
type Profile = &'static [(f32, f32)];

#[rustfmt::skip]
mod profiles {
    use super::Profile;

    pub const MUSHROOM: Profile = &[(0.95, 0.0), (0.52, 0.13), (0.3, 0.36), (0.36, 0.55), (0.9, 0.65), (1.0, 0.76), (0.8, 0.92), (0.4, 0.99), (0.0, 1.0)];
    pub const DOME: Profile = &[(0.98, 0.0), (0.86, 0.1), (1.0, 0.22), (0.93, 0.5), (0.72, 0.78), (0.38, 0.95), (0.0, 1.0)];
    pub const HAYSTACK: Profile = &[(1.0, 0.0), (0.8, 0.1), (0.95, 0.2), (0.9, 0.5), (0.68, 0.77), (0.34, 0.95), (0.0, 1.0)];
    pub const CONE: Profile = &[(1.05, 0.0), (0.84, 0.12), (0.68, 0.38), (0.52, 0.47), (0.36, 0.74), (0.1, 0.98), (0.0, 1.0)];
    pub const SLAB: Profile = &[(0.92, 0.0), (0.85, 0.4), (1.0, 0.68), (0.98, 1.0), (0.0, 1.0)];
    pub const SHARD: Profile = &[(1.0, 0.0), (0.92, 0.5), (0.62, 0.92), (0.0, 1.0)];
    pub const BOULDER: Profile = &[(0.8, 0.0), (1.0, 0.32), (0.88, 0.7), (0.5, 0.96), (0.0, 1.0)];
}

/// The room left between the rocks of a field, for him to run through.
const GAP: f32 = 1.2;
/// The most by which a rock is drawn outside its solids.
const BULGE: f32 = 0.1;
/// The narrowest mushroom whose rim holds the hook.
const HOOKED_FROM: f32 = 4.0;

#[derive(Clone, Copy)]
struct Lump {
    foot: Vec3,
    radius: f32,
    height: f32,
    profile: Profile,
    /// How far its top is to one side of its foot.
    lean: Vec2,
    /// Broken into flat faces, instead of worn round.
    is_angular: bool,
    seed: u32,
}

impl Lump {
    /// `round` is the share of a whole turn.
    fn point(&self, round: f32, (out, up): (f32, f32)) -> Vec3 {
        let is_slab = self.profile == profiles::SLAB;
        // A deep, low undercut would wedge him as he crawled.
        let out = if is_slab && out > 0.0 {
            out.max(1.0 - 0.3 / self.radius)
        } else {
            out
        };
        let way = Vec2::from_angle(-TAU * round);
        let lumps = smooth(way * 1.2 + vec2(5.0 + 1.3 * up, 5.0), self.seed) - 0.5;
        let ribs = smooth(way * 2.9 + vec2(9.0, 9.0 + 2.0 * up), self.seed + 1) - 0.5;
        let plan = way * vec2(1.0, 0.84) * (0.95 + 0.52 * lumps + 0.24 * ribs) * out * self.radius;
        let plan = Vec2::from_angle(TAU * hash(self.seed, 0, 0)).rotate(plan);

        let tilt = if is_slab {
            0.0
        } else {
            0.22 * lumps + 0.1 * ribs
        };
        let plan = plan + self.lean * up.max(0.0);
        self.foot + vec3(plan.x, self.height * up * (1.0 + tilt * out), plan.y)
    }

    fn build(&self, mason: &mut Mason, like: Vertex) {
        let sectors = if self.is_angular {
            5 + self.seed % 3
        } else {
            (7.0 + 2.0 * self.radius).min(28.0) as u32
        };
        // It goes on under the sand, which may slope away.
        let root = (
            self.profile[0].0 * 1.1,
            -(0.4 + 0.6 * self.radius) / self.height,
        );
        let keys: Vec<_> = [root].iter().chain(self.profile).copied().collect();
        for band in keys.windows(2).filter(|band| band[0].1 < band[1].1) {
            for sector in 0..sectors {
                let [from, to] = [sector, sector + 1].map(|edge| edge as f32 / sectors as f32);
                let corners = |key: (f32, f32)| {
                    [(from, key), (to, key), (0.0, (0.0, key.1))]
                        .map(|(round, key)| self.point(round, key))
                };
                let ([a, b, c], [d, e, f]) = (corners(band[0]), corners(band[1]));
                mason.wedge([a, b, c, d, e, f]);
            }
        }
        if mason.is_drawn {
            let rings = Vec::from_iter(keys.iter().map(|&key| self.ring(key, sectors)));
            self.skin(
                mason,
                &if self.is_angular {
                    rings
                } else {
                    self.bedded(&rings)
                },
                like,
            );
        }
    }

    /// The corners of its solids, and if it is worn round, a point that bulges a little between each two.
    fn ring(&self, key: (f32, f32), sectors: u32) -> Vec<Vec3> {
        let point = |side: u32| self.point(side as f32 / (2 * sectors) as f32, key);
        let pairs = (0..sectors).map(|sector| {
            let [from, middle, to] = [0, 1, 2].map(|side| point(2 * sector + side));
            [from, from.midpoint(to).move_towards(middle, BULGE)]
        });
        pairs
            .flatten()
            .step_by(1 + usize::from(self.is_angular))
            .collect()
    }

    /// The same rings, with soft beds worn back between them.
    fn bedded(&self, rings: &[Vec<Vec3>]) -> Vec<Vec<Vec3>> {
        let mut all = rings[..2].to_vec();
        for (band, index) in rings[1..].windows(2).zip(0..) {
            let thickness = band[1][0].y - band[0][0].y;
            let ring = |share: f32, worn: f32| {
                let points = band[0]
                    .iter()
                    .zip(&band[1])
                    .map(|(low, high)| low.lerp(*high, share));
                let worn = |at: Vec3| worn * 2.0 * smooth(at.xz() / (0.5 * self.radius), index);
                Vec::from_iter(points.map(|at| at.move_towards(self.foot.with_y(at.y), worn(at))))
            };
            if thickness > 0.5 {
                let share = 0.3 + 0.4 * hash(self.seed, index, 1);
                all.extend([
                    ring(share, (0.1 * thickness).min(0.25)),
                    ring(share + 0.1, 0.0),
                ]);
            }
            all.push(band[1].clone());
        }
        all
    }

    fn skin(&self, mason: &mut Mason, rings: &[Vec<Vec3>], like: Vertex) {
        let (sides, sand) = (rings[0].len(), mason.paint("sand", like.surface).colour);
        let at = |ring: usize, side: usize| rings[ring.min(rings.len() - 1)][side % sides];
        for band in 0..rings.len() - 1 {
            let like = like.shaded(0.9 + 0.12 * hash(self.seed, band as u32, 8));
            let corner = |(ring, side): (usize, usize)| {
                let round = at(ring, side + 1) - at(ring, side + sides - 1);
                let up = (at(band + 1, side) - at(band, side)).normalize_or_zero();
                let smoothed = at(ring + 1, side) - at(ring.saturating_sub(1), side);
                let normal = round
                    .cross(up + 0.9 * smoothed.normalize_or_zero())
                    .normalize_or_zero();
                let colour = like.shaded(1.0 + 0.3 * normal.y.min(0.0)).colour;
                let stained = ease(1.0 - at(ring, side).y / (0.2 + 0.3 * self.radius));
                Vertex {
                    normal: normal * f32::from(!self.is_angular),
                    colour: colour.lerp(sand, 0.6 * stained),
                    ..like.moved_to(at(ring, side))
                }
            };
            for side in 0..sides {
                let (next, above) = (side + 1, band + 1);
                mason.face(&[(band, side), (band, next), (above, next), (above, side)].map(corner));
            }
        }
    }
}

fn formation(mason: &mut Mason, which: Formation, foot: Vec3, width: f32, seed: u32, like: Vertex) {
    let dice = |which| hash(seed, which, 7);
    let aside = |which| Vec2::from_angle(TAU * dice(which));
    let lump = |profile, tall: f32| Lump {
        foot,
        radius: width / 2.0,
        height: width * tall * (0.85 + 0.3 * dice(0)),
        profile,
        lean: aside(1) * 0.13 * width,
        is_angular: matches!(which, Formation::Outcrop | Formation::Boulder),
        seed,
    };
    let moved = |by: Vec2, up: f32| foot + vec3(by.x, up, by.y);
    let lumps = match which {
        Formation::Mushroom => vec![lump(profiles::MUSHROOM, 1.15)],
        Formation::Dome => vec![lump(profiles::DOME, 0.52)],
        Formation::Haystack => vec![lump(profiles::HAYSTACK, 0.92)],
        Formation::Cone => vec![lump(profiles::CONE, 1.0)],
        Formation::Boulder => vec![lump(profiles::BOULDER, 0.62)],
        // Each slab is low enough to jump onto.
        Formation::Shelf => Vec::from_iter((0..3).map(|index| {
            let (step, height) = (index as f32, (0.12 * width).min(1.05));
            Lump {
                foot: moved(aside(1) * 0.07 * width * step, height * step),
                radius: width * (0.5 - 0.135 * step),
                height,
                lean: Vec2::ZERO,
                seed: seed + 2 * index,
                ..lump(profiles::SLAB, 0.0)
            }
        })),
        // Its shards all dip one way, as a tilted bed does.
        Formation::Outcrop => Vec::from_iter((0..7).map(|index| {
            let is_outer = f32::from(index > 0);
            let way = Vec2::from_angle(index as f32 + 0.6 * dice(index + 2));
            let height = width * (0.5 - is_outer * (0.14 + 0.26 * dice(index + 9)));
            Lump {
                foot: moved(way * vec2(0.3, 0.22) * width * is_outer, 0.0),
                radius: width * (0.27 - 0.07 * is_outer),
                height,
                lean: aside(1) * 0.35 * height,
                seed: seed + 2 * index,
                ..lump(profiles::SHARD, 0.0)
            }
        })),
    };
    for lump in &lumps {
        lump.build(mason, like.shaded(0.92 + 0.12 * hash(lump.seed, 1, 1)));
    }
    if which == Formation::Mushroom && width >= HOOKED_FROM {
        (0..4).for_each(|side| mason.hook(lumps[0].point(side as f32 / 4.0, (1.08, 0.72))));
    }
}

pub fn rock(mason: &mut Mason, rock: &Rock) {
    let like = mason.rock(rock.rock);
    formation(
        mason,
        rock.formation,
        Vec3::ZERO,
        rock.size,
        rock.seed * 16,
        like,
    );
}

pub fn field(mason: &mut Mason, field: &RockField) {
    use Formation::*;
    let like = mason.rock(field.rock);
    let among: &[_] = match field.mix {
        Mix::WhiteDesert => &[
            Mushroom, Haystack, Dome, Cone, Mushroom, Shelf, Haystack, Dome,
        ],
        Mix::Domes => &[Dome, Haystack],
        Mix::Mushrooms => &[Mushroom],
        Mix::Shelves => &[Shelf],
        Mix::Rubble => &[Outcrop, Boulder, Boulder],
    };
    let mut taken: Vec<(Vec2, f32)> = Vec::new();
    // The largest come first, while there is room. One that finds none is left out.
    for index in 0..field.count {
        let seed = (field.seed * 128 + index) * 16;
        let share = 1.0 - index as f32 / (field.count - 1) as f32;
        let width = field.smallest + (field.largest - field.smallest) * share * share;
        let reach = (field.radius - width / 2.0).max(0.0);
        let spot = |attempt| {
            Vec2::from_angle(TAU * hash(seed, attempt, 2)) * reach * hash(seed, attempt, 3).sqrt()
        };
        let is_free = |at: &Vec2| {
            (taken.iter()).all(|(other, wide)| at.distance(*other) > 0.6 * (width + wide) + GAP)
        };
        let Some(at) = (0..40).map(spot).find(is_free) else {
            continue;
        };
        taken.push((at, width));
        let which = among[index as usize % among.len()];
        formation(mason, which, vec3(at.x, 0.0, at.y), width, seed, like);
        for stone in seed..seed + 3 {
            let out = 0.55 * width + 0.3 + 2.5 * hash(stone, 0, 4);
            let at = at + Vec2::from_angle(TAU * hash(stone, 0, 5)) * out;
            let width = 0.15 + 0.33 * hash(stone, 0, 6);
            mason.fallen(vec3(at.x, 0.0, at.y), width, stone, like);
        }
    }
}
