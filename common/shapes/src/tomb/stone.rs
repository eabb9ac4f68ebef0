//! The solids that shut the air in.

use glam::Vec3;

use super::{Air, Look};
use crate::Bounds;
use common::tomb::Role;

const THICKNESS: f32 = 0.5;
/// Anything thinner is a rounding error.
const SLIVER: f32 = 2.5e-3;

/// A coat round each box of air, less all the air. The pieces may overlap each other.
pub fn around(air: &[Air]) -> Vec<Bounds> {
    let mut stone = Vec::new();
    for own in air {
        let mut coat = own.bounds.grown(THICKNESS);
        if own.look == Look::Room(Role::Entrance) {
            coat.max.y = own.bounds.max.y;
        }
        let near = air
            .iter()
            .map(|air| air.bounds)
            .filter(|bounds| bounds.overlaps(coat));
        stone.extend(near.fold(vec![coat], |pieces, hole| {
            pieces
                .into_iter()
                .flat_map(|piece| less(piece, hole))
                .collect()
        }));
    }
    stone
}

/// What is left of a box when a hole is cut from it. Floors and roofs come out whole.
pub(super) fn less(mut piece: Bounds, hole: Bounds) -> Vec<Bounds> {
    let shared = piece.max.min(hole.max) - piece.min.max(hole.min);
    if shared.cmple(Vec3::splat(SLIVER)).any() {
        return vec![piece];
    }
    let mut left = Vec::new();
    for axis in [1, 0, 2] {
        let (mut below, mut above) = (piece, piece);
        (below.max[axis], above.min[axis]) = (hole.min[axis], hole.max[axis]);
        left.extend(
            [below, above]
                .into_iter()
                .filter(|part| part.size()[axis] > SLIVER),
        );
        piece.min[axis] = piece.min[axis].max(hole.min[axis]);
        piece.max[axis] = piece.max[axis].min(hole.max[axis]);
    }
    left
}
