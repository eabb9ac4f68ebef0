//! Turns a stack of terraces, each given as a function of the plan, into floors, walls and solids.
//!
//! The plan is sampled on a grid of triangles. Each is cut where a terrace ends: what is left is
//! floor, a wall hangs from the cut, and the same piece is solid down to the terrace beneath.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::Mason;
use crate::{
    Surface, Vertex,
    noise::{ease, smooth},
};

pub const TERRACES: usize = 5;
/// Cells are larger where there would be more than `MOST_CELLS`.
const FINEST_CELL: f32 = 1.4;
const MOST_CELLS: f32 = 7000.0;
/// The rows of a wall from its foot: the share of its height, and of `UNDERCUT`.
const BEDS: [(f32, f32); 5] = [(0.0, 0.0), (0.22, 0.9), (0.4, 0.1), (0.9, 0.1), (1.0, 0.35)];
/// The most by which a wall is drawn behind its solid.
const UNDERCUT: f32 = 0.55;

/// One terrace at one place. The first has no wall, and each lies within the last.
#[derive(Clone, Copy, Default)]
pub struct Tread {
    /// About how many metres in from its edge; negative beyond it.
    pub inside: f32,
    pub height: f32,
    /// Multiplies the rock's colour.
    pub shade: f32,
}

#[derive(Clone, Copy, Default)]
struct Corner {
    at: Vec3,
    inside: f32,
    /// The height of the terrace beneath.
    under: f32,
    /// How far in under the terrace above.
    covered: f32,
    shade: f32,
    slope: Vec2,
    inwards: Vec2,
}

impl Corner {
    /// Where the terrace ends between two corners. It is the same from either side.
    fn edge(inner: Self, outer: Self) -> Self {
        let share = inner.inside / (inner.inside - outer.inside);
        let mix = |from: f32, to: f32| from + (to - from) * share;
        Self {
            at: inner.at.lerp(outer.at, share),
            inside: 0.0,
            under: mix(inner.under, outer.under),
            covered: mix(inner.covered, outer.covered),
            shade: mix(inner.shade, outer.shade),
            slope: inner.slope.lerp(outer.slope, share),
            inwards: inner.inwards.lerp(outer.inwards, share),
        }
    }
}

pub fn build(
    mason: &mut Mason,
    [from, to]: [Vec2; 2],
    rock: Vertex,
    treads: impl Fn(Vec2) -> [Tread; TERRACES],
) {
    let cell = ((to - from).element_product() / MOST_CELLS)
        .sqrt()
        .max(FINEST_CELL);
    let [columns, rows] = ((to - from) / cell)
        .to_array()
        .map(|cells| cells as usize + 2);
    let place = |x: usize, z: usize| from + vec2(x as f32, z as f32) * cell;
    let grid = Vec::from_iter(
        (0..columns * rows).map(|index| treads(place(index % columns, index / columns))),
    );
    let sand = mason.paint("sand", Surface::Scree).colour;
    for terrace in 0..TERRACES {
        let all = |x: usize, z: usize| &grid[z.min(rows - 1) * columns + x.min(columns - 1)];
        let corner = |(x, z): (usize, usize)| {
            let (own, at) = (all(x, z)[terrace], place(x, z));
            let [west, east, north, south] =
                [(x.max(1) - 1, z), (x + 1, z), (x, z.max(1) - 1), (x, z + 1)]
                    .map(|(x, z)| all(x, z)[terrace]);
            let beneath = terrace.checked_sub(1).map(|lower| all(x, z)[lower].height);
            Corner {
                at: vec3(at.x, own.height, at.y),
                inside: own.inside,
                under: beneath.unwrap_or(own.height - 3.0),
                covered: all(x, z)
                    .get(terrace + 1)
                    .map_or(-99.0, |above| above.inside),
                shade: own.shade,
                slope: vec2(east.height - west.height, south.height - north.height) / (2.0 * cell),
                inwards: vec2(east.inside - west.inside, south.inside - north.inside),
            }
        };
        for (x, z) in (0..rows - 1).flat_map(|z| (0..columns - 1).map(move |x| (x, z))) {
            let mut square = [(x, z), (x, z + 1), (x + 1, z + 1), (x + 1, z)];
            let is_covered = |&(x, z): &(usize, usize)| {
                (all(x, z).get(terrace + 1)).is_some_and(|above| above.inside > 2.0 * UNDERCUT)
            };
            if square
                .iter()
                .all(|&(x, z)| all(x, z)[terrace].inside <= 0.0)
                || square.iter().all(is_covered)
            {
                continue;
            }
            square.rotate_left((x + z) % 2);
            let [a, b, c, d] = square.map(corner);
            for triangle in [[a, b, c], [a, c, d]] {
                let (floor, wall) = cut(triangle);
                lay(mason, &floor, rock, sand);
                if let Some(ends) = wall.filter(|_| terrace > 0 && mason.is_drawn) {
                    hang(mason, ends, rock, terrace as u32);
                }
            }
        }
    }
}

/// The part of a triangle that is on its terrace, and the ends of the cut.
fn cut(triangle: [Corner; 3]) -> (Vec<Corner>, Option<[Corner; 2]>) {
    let (mut floor, mut leaves, mut enters) = (Vec::with_capacity(4), None, None);
    for (index, &here) in triangle.iter().enumerate() {
        let next = triangle[(index + 1) % 3];
        match (here.inside > 0.0, next.inside > 0.0) {
            (true, true) => floor.push(here),
            (true, false) => floor.extend([here, *leaves.insert(Corner::edge(here, next))]),
            (false, true) => floor.push(*enters.insert(Corner::edge(next, here))),
            (false, false) => {}
        }
    }
    (floor, leaves.zip(enters).map(Into::into))
}

fn lay(mason: &mut Mason, floor: &[Corner], rock: Vertex, sand: Vec3) {
    for pair in floor.get(1..).unwrap_or_default().windows(2) {
        let corners = [floor[0], pair[0], pair[1]];
        let [a, b, c] = corners.map(|corner| corner.at);
        if corners.iter().any(|corner| corner.covered < 0.0) {
            let [d, e, f] = corners.map(|corner| corner.at.with_y(corner.under - 1.0));
            mason.wedge([a, b, c, d, e, f]);
        }
        if mason.is_drawn {
            mason.face(&corners.map(|corner| {
                let blown = 0.5 * ease(3.0 * smooth(corner.at.xz() / 9.0, 3) - 1.5);
                let sandy = ease(1.05 - corner.at.y / 0.9).max(blown);
                let sheltered = 1.0 - 0.22 * ease(1.0 + corner.covered / 2.5);
                Vertex {
                    at: corner.at,
                    normal: vec3(-corner.slope.x, 1.0, -corner.slope.y),
                    colour: (rock.shaded(corner.shade * sheltered).colour)
                        .lerp(sand, 0.08 + 0.92 * sandy),
                    surface: Surface::Scree,
                    on_face: Vec2::X * sandy,
                    ..rock
                }
            }));
        }
    }
}

fn hang(mason: &mut Mason, ends: [Corner; 2], rock: Vertex, seed: u32) {
    let flat = (ends[1].at - ends[0].at).cross(Vec3::Y).normalize_or_zero();
    let [left, right] = ends.map(|end| {
        let inwards = end.inwards.normalize_or_zero();
        let out = -vec3(inwards.x, 0.0, inwards.y);
        let (foot, plan) = (end.under - 0.3, end.at.xz());
        let most = UNDERCUT * ((end.at.y - foot) / 4.0).min(1.0);
        let wander = 0.5 * (smooth(plan / 7.0, seed + 9) - 0.5);
        let rows = BEDS.map(|(up, worn)| {
            let worn = worn * ease(1.7 * smooth(plan / 3.1 + 9.0 * up, seed) - 0.15);
            let up = up + wander * up * (1.0 - up) * 2.0;
            let at = end.at.with_y(foot + (end.at.y - foot) * up) - out * most * worn;
            rock.shaded(end.shade * (0.8 + 0.26 * up - 0.1 * worn))
                .moved_to(at)
        });
        (rows, (out + 1.3 * flat).normalize_or_zero())
    });
    for row in 1..BEDS.len() {
        let [[a, d], [b, c]] = [&left, &right].map(|(rows, out)| {
            let rise = rows[row].at - rows[row - 1].at;
            let normal = *out * rise.y - Vec3::Y * rise.dot(*out);
            [row - 1, row].map(|row| Vertex {
                normal,
                ..rows[row]
            })
        });
        mason.face(&[a, b, c, d]);
    }
}
