//! Ribbons that lie on a blend and move with its bones: straps, patches, lapels and brows.

use glam::{Vec3, Vec4, vec2};

use super::blend::Mixture;
use crate::{Detail, Mesh, Vertex};

/// How far from the skin a point of the path may be given.
const REACH: f32 = 0.05;
/// Keeps a strip clear of the flat faces that stand in for a curved skin.
const LOW_LIFT: f32 = 0.003;
/// Stops a path given in the wrong units.
const MOST_STEPS: f32 = 64.0;

#[derive(Debug)]
pub struct Strip {
    /// At least two points near the skin, each with half the strip's width there.
    pub path: Vec<Vec4>,
    pub lift: f32,
    /// Its paint.
    pub like: Vertex,
}

impl Strip {
    pub fn lay(&self, on: &Mixture, detail: Detail, mesh: &mut Mesh) {
        let (step, lift) = match detail {
            Detail::Full => (1.2 * on.blend.cell, self.lift),
            Detail::Low => (3.5 * on.blend.cell, self.lift + LOW_LIFT),
        };
        let steps = |length: f32| (length / step).ceil().clamp(1.0, MOST_STEPS) as usize;
        let settle = |near: Vec3| on.vertex(on.vertex(near, REACH).at, on.blend.cell);
        let mut spine = Vec::new();
        for pair in self.path.windows(2) {
            // An even count, so that stitches can be measured from either end.
            let count = 2 * steps((pair[1] - pair[0]).truncate().length() / 2.0);
            let first = usize::from(!spine.is_empty());
            let points = (first..=count).map(|at| pair[0].lerp(pair[1], at as f32 / count as f32));
            spine.extend(points.map(|point| (settle(point.truncate()), point.w)));
        }
        let mut along = vec![0.0];
        for (index, pair) in spine.windows(2).enumerate() {
            along.push(along[index] + pair[0].0.at.distance(pair[1].0.at));
        }
        let widest = self.path.iter().map(|point| point.w).fold(0.0, f32::max);
        let (rows, columns) = (spine.len(), 2 * steps(widest) + 1);

        let first = mesh.vertices.len();
        for (row, &(middle, half_width)) in spine.iter().enumerate() {
            let way = spine[(row + 1).min(rows - 1)].0.at - spine[row.saturating_sub(1)].0.at;
            let across = way.cross(middle.normal).normalize_or_zero();
            for column in 0..columns {
                let aside = half_width * (2.0 * column as f32 / (columns - 1) as f32 - 1.0);
                let under = settle(middle.at + across * aside);
                mesh.add(Vertex {
                    at: under.at + under.normal * lift,
                    colour: self.like.colour,
                    surface: self.like.surface,
                    on_face: vec2(
                        half_width - aside.abs(),
                        along[row].min(along[rows - 1] - along[row]),
                    ),
                    ..under
                });
            }
        }
        let index = |row: usize, column: usize| (first + row * columns + column) as u32;
        for (row, column) in (1..rows).flat_map(|row| (1..columns).map(move |column| (row, column)))
        {
            mesh.face(&[
                index(row - 1, column - 1),
                index(row - 1, column),
                index(row, column),
                index(row, column - 1),
            ]);
        }
        if detail == Detail::Full {
            let rim = ((1..columns).map(|column| index(0, column)))
                .chain((1..rows).map(|row| index(row, columns - 1)))
                .chain((0..columns - 1).rev().map(|column| index(rows - 1, column)))
                .chain((0..rows - 1).rev().map(|row| index(row, 0)));
            hem(mesh, &rim.collect::<Vec<_>>(), lift + 0.001);
        }
    }
}

/// A darker edge from an anticlockwise rim down into the skin.
fn hem(mesh: &mut Mesh, rim: &[u32], depth: f32) {
    let sunk = |&index: &u32| {
        let top = mesh.vertices[index as usize];
        mesh.add(Vertex {
            at: top.at - top.normal * depth,
            colour: top.colour * 0.4,
            ..top
        })
    };
    let foot: Vec<_> = rim.iter().map(sunk).collect();
    for (this, next) in (0..rim.len()).map(|this| (this, (this + 1) % rim.len())) {
        mesh.face(&[rim[this], foot[this], foot[next], rim[next]]);
    }
}
