//! A body of rock of any outline: scree, a cliff set back in two ledges, and a top to walk on.

use common::level::kind::Bedrock;
use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::{
    Mason,
    terraces::{self, TERRACES, Tread},
};
use crate::{
    Placement,
    noise::{ease, hash, smooth},
};

/// The scree's mean rise in a metre, and how far under the sand it goes on.
const SCREE_SLOPE: f32 = 0.5;
const ROOT: f32 = 1.2;
/// The height and depth of a step in a way up: too high to jump, and deep enough to stand on.
const STEP: Vec2 = vec2(1.7, 1.25);

/// A place on the outline.
#[derive(Clone, Copy)]
pub struct Site {
    pub at: Vec2,
    pub out: Vec2,
}

impl Site {
    /// So far out from it, facing outwards.
    pub fn placement(self, out: f32, height: f32) -> Placement {
        let at = self.at + self.out * out;
        Placement {
            at: vec3(at.x, height, at.y),
            rotation: Quat::from_rotation_y(libm::atan2f(self.out.x, self.out.y)),
        }
    }
}

/// How far a point is from the nearest of the lines that run `length` out from `sites`.
fn aside(sites: &[Site], point: Vec2, length: f32) -> f32 {
    let each = sites.iter().map(|site| {
        let along = (point - site.at).dot(site.out).clamp(0.0, length);
        point.distance(site.at + site.out * along)
    });
    each.fold(99.0, f32::min)
}

pub type Field = Box<dyn Fn(Vec2) -> f32>;

pub struct Scarp {
    /// How far a point is inside the edge of the top, before that is roughened.
    pub outline: Field,
    /// Two corners of a rectangle that holds the outline.
    pub area: [Vec2; 2],
    /// The share of `height` that it has at each place.
    pub relief: Field,
    /// Where a peak stands on the top, and its radius.
    pub peak: Option<(Vec2, f32)>,
    pub height: f32,
    /// In metres, as is `rough`.
    pub scree: f32,
    pub rough: f32,
    pub ways: Vec<Site>,
    /// Where the face is plain and the scree is cleared away.
    pub clearings: Vec<Site>,
    pub rock: Bedrock,
    pub seed: u32,
}

impl Scarp {
    /// The usual width of a ledge on a cliff of this height.
    pub fn ledge(height: f32) -> f32 {
        (0.1 * height).clamp(0.8, 2.0)
    }

    /// How far out from the outline the scree meets level sand.
    pub fn apron(height: f32, scree: f32) -> f32 {
        2.0 * Self::ledge(height) + scree / SCREE_SLOPE
    }

    /// Where a line from a point first crosses the outline.
    pub fn site(&self, from: Vec2, way: Vec2) -> Site {
        let side = (self.outline)(from).signum();
        let at = (0..40).fold(from, |at, _| at + way * side * (self.outline)(at));
        let rise = |by: Vec2| (self.outline)(at - by) - (self.outline)(at + by);
        let out = vec2(rise(Vec2::X), rise(Vec2::Y)).normalize_or(way * side);
        Site { at, out }
    }

    /// From -1 to 1, in hills about `size` across.
    fn noise(&self, at: Vec2, size: f32, layer: u32) -> f32 {
        2.0 * smooth(at / size, self.seed * 32 + layer) - 1.0
    }

    /// 1 on round buttresses, falling to 0 in a sharp gully between each and the next.
    fn crease(&self, at: Vec2, size: f32, layer: u32) -> f32 {
        (self.noise(at, size, layer).abs() / 0.55).min(1.0).sqrt()
    }

    fn treads(&self, at: Vec2) -> [Tread; TERRACES] {
        let noise = |size, layer| self.noise(at, size, layer);
        let (plain, ledge) = ((self.outline)(at), Self::ledge(self.height));
        // The face is plain behind a way up, and at its foot behind a clearing.
        let reach = 2.0 * (self.rough + ledge);
        let wild = ease((aside(&self.ways, at, reach) - 2.2) / 3.0);
        let uncleared = ease((aside(&self.clearings, at, reach) - 3.3) / 3.0);

        let bays = noise(21.0, 0) * self.rough * 1.4;
        let ribs = self.crease(at, 5.0 + 0.22 * self.height, 1);
        let flutes = self.crease(at, 3.3, 13);
        let carving = bays + self.rough * (1.9 * (ribs - 0.7) + 0.45 * (flutes - 0.7));
        let set_back = |layer| {
            let width =
                ledge * (0.8 + 1.5 * noise(9.0, layer)) + 0.4 * self.rough * noise(2.7, layer + 1);
            0.12 + wild * (width.max(0.0) + (1.0 - uncleared) * self.rough * (1.0 - flutes))
        };
        let foot = plain + wild * uncleared * (carving + 2.0 * ledge) - 0.7 * wild * (1.0 - flutes);
        let middle = foot - set_back(2);
        let edge = middle - set_back(4);

        let relief = (self.relief)(at);
        let (heaped, top) = (
            self.scree * relief,
            self.height * relief * (1.0 + 0.07 * noise(23.0, 6)),
        );
        let level = |share: f32| heaped + (top - heaped) * share;
        let mut slope = self.slope(at, plain + 0.8 * bays + 2.0 * ledge, heaped);
        (slope.inside, slope.height) =
            (slope.inside.max(foot + 2.0), slope.height.min(level(0.26)));

        let shade =
            1.0 - wild * (0.42 * (1.0 - ribs) + 0.14 * (1.0 - flutes)) * ease(1.0 - edge / 2.0);
        let shelf = |inside: f32, share, layer, tone: f32| Tread {
            inside,
            height: level(share + 0.09 * noise(9.0, layer)) + 0.2 * inside.clamp(0.0, 3.0),
            shade: shade * tone,
        };
        let notch = 0.06 * ease(0.5 + 2.0 * noise(5.0, 10)) + 0.07 * (1.0 - ribs);
        let [plateau, crown] = self.crowned(
            at,
            Tread {
                inside: edge,
                height: top - notch * (top - heaped).min(16.0) * wild * ease(1.0 - edge / 5.0),
                shade: shade * 1.05,
            },
        );
        [
            slope,
            shelf(foot, 0.38, 8, 1.06),
            shelf(middle, 0.66, 9, 0.9),
            plateau,
            crown,
        ]
    }

    /// The scree, where it is `heaped` so high against a wall that this place is `within`.
    fn slope(&self, at: Vec2, within: f32, heaped: f32) -> Tread {
        let runnels = self.crease(at, 5.0, 14);
        let fans =
            0.3 * heaped * self.noise(at, (2.0 * self.scree).max(8.0), 7) + 0.5 * (runnels - 0.7);
        let straight = heaped + (within + fans) * SCREE_SLOPE;
        let hollowed = straight * (0.5 + 0.5 * (straight / heaped.max(0.1)).min(1.0));
        let cleared = 0.65 * (aside(&self.clearings, at, 14.0) - 5.0).max(-1.0);
        Tread {
            inside: straight + ROOT,
            height: cleared.min(if straight > 0.0 { hollowed } else { straight }),
            shade: 0.78 + 0.16 * runnels + 0.06 * self.noise(at, 3.0, 12),
        }
    }

    /// The top, and what stands on it: the peak, or remains of a higher bed that he can jump onto.
    fn crowned(&self, at: Vec2, mut plateau: Tread) -> [Tread; 2] {
        let room = (plateau.inside - 2.0).min(aside(&self.ways, at, 0.0) - 6.0);
        let (inside, rise) = match self.peak {
            Some((centre, radius)) => {
                let off = vec2(0.87, 0.5).rotate(at - centre).abs();
                let out = 0.9 * off.max_element()
                    + 0.1 * off.length()
                    + 0.035 * radius * (self.crease(at, 7.0, 11) - 0.7);
                plateau.height +=
                    0.45 * (radius - out).clamp(0.0, 0.45 * radius) * ease(plateau.inside / 7.0);
                let inside = 0.55 * radius - out;
                (inside, 0.09 * radius + 0.72 * inside.max(0.0))
            }
            None => (9.0 * self.noise(at, 12.0, 11) - 1.0, 0.9),
        };
        let crown = Tread {
            inside: inside.min(room),
            height: plateau.height + rise,
            shade: 0.96,
        };
        [plateau, crown]
    }

    /// Where he stands on the top, at the head of a way up.
    pub fn head(&self, way: Site) -> Placement {
        way.placement(-1.0, self.treads(way.at - way.out)[3].height)
    }

    pub fn build(&self, mason: &mut Mason) {
        let rock = mason.rock(self.rock);
        let margin = Self::apron(self.height, 1.5 * self.scree + ROOT) + 2.0 * self.rough;
        let [from, to] = [self.area[0] - margin, self.area[1] + margin];
        terraces::build(mason, [from, to], rock, |at| self.treads(at));
        for (way, index) in self.ways.iter().zip(0..) {
            self.steps(mason, *way, self.seed * 512 + index * 64);
        }
        for seed in (0..((to - from).element_product() / 5.0).min(3000.0) as u32)
            .map(|index| index + self.seed * 4096)
        {
            let at = from + (to - from) * vec2(hash(seed, 0, 1), hash(seed, 0, 2));
            if !(-margin..0.0).contains(&(self.outline)(at)) {
                continue;
            }
            let [slope, foot, ..] = self.treads(at);
            let is_clear = aside(&self.ways, at, 99.0) > 5.0;
            if is_clear && foot.inside < -2.0 && slope.height > 0.0 {
                let dice = hash(seed, 0, 3);
                let width = 0.3 + 1.5 * dice * dice * dice;
                mason.fallen(
                    vec3(at.x, slope.height, at.y),
                    width,
                    seed,
                    rock.shaded(0.88),
                );
            }
        }
    }

    /// A spur of pale ledges, from the top down into the scree, with a cairn at its head.
    fn steps(&self, mason: &mut Mason, way: Site, seed: u32) {
        let (head, rock) = (self.head(way), mason.rock(self.rock).shaded(1.12));
        for (index, seed) in (0..48_u8).zip(seed..) {
            let dice = |which| hash(seed, which, 4) - 0.5;
            let (top, front) = (
                head.at.y + 0.1 - f32::from(index) * STEP.x,
                1.7 + f32::from(index) * STEP.y,
            );
            let edge = head.point(Vec3::Z * front);
            let ground = self.treads(edge.xz())[0].height;
            if top < ground {
                break;
            }
            let ledge = Placement {
                at: head.point(vec3(1.5 * dice(0), 0.0, front)).with_y(top),
                rotation: head.rotation * Quat::from_rotation_y(0.3 * dice(1)),
            };
            let width = 3.4 + 0.15 * f32::from(index.min(8)) + dice(2);
            let below = |size: Vec3, down: f32, back: f32| {
                ledge * Placement::at(vec3(0.0, -down - size.y, -back - size.z / 2.0))
            };
            let whole = vec3(width, top - ground + 1.5, 3.0);
            mason.solid(below(whole, 0.0, 0.0), whole);
            let drawn = whole + vec3(0.16, 0.03, 0.1);
            mason.chunk(below(drawn, -0.03, -0.07), drawn, 0.3, seed, rock);
            // Crags on each side tie it to the cliff.
            for (side, which) in [(-1.0, 3), (1.0, 6)] {
                let (crag, seed) = (
                    vec3(
                        2.5 + dice(which),
                        whole.y - 0.7 + 2.2 * dice(which + 1),
                        2.5,
                    ),
                    seed + 4096 * which,
                );
                let foot = Placement {
                    at: ledge.point(vec3(
                        side * (width + 1.3) / 2.0,
                        -whole.y,
                        -2.3 + dice(which + 2),
                    )),
                    rotation: ledge.rotation * Quat::from_rotation_y(side * 0.5 + dice(which + 2)),
                };
                if crag.y > 1.5 {
                    mason.solid(foot, crag - vec3(0.3, 0.1, 0.3));
                    mason.chunk(foot, crag, 0.7, seed, rock.shaded(0.8));
                }
            }
        }
        for (index, seed) in (0..4_u8).zip(seed..) {
            let (course, width) = (f32::from(index), 0.62 - 0.12 * f32::from(index));
            let foot = head * Placement::at(vec3(1.25, 0.2 * course, -0.6));
            mason.chunk(foot, vec3(width, 0.25, width), 0.9, seed, rock);
        }
        mason.solid(
            head * Placement::at(vec3(1.25, 0.0, -0.6)),
            vec3(0.45, 0.85, 0.45),
        );
    }
}
