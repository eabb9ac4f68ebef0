//! A broken stone: a box with its corners and edges knocked off unevenly.

use glam::{Vec2, Vec3};

use super::primitives::bevelled_box;
use crate::{Bounds, Mesh, Vertex, noise::hash};

/// It stands on its origin and stays within `size`. `rough` is from 0 to 1.
pub fn chunk(size: Vec3, rough: f32, seed: u32) -> Mesh {
    let half = size / 2.0;
    let most = half.min_element() * rough.clamp(0.02, 1.0);
    let mut whole = bevelled_box(size, most, Vec2::ZERO);
    let signs = Bounds::centred(Vec3::ZERO, Vec3::ONE).corners();
    for ((corner, sign), index) in whole.vertices.chunks_mut(3).zip(signs).zip(0..) {
        let dice = |first: u32| Vec3::from([0, 1, 2].map(|axis| hash(seed, index, first + axis)));
        let (drawn_in, cut) = (dice(0) * dice(0) * 0.4, dice(3) * 0.45 + 0.15);
        for (vertex, axis) in corner.iter_mut().zip(Vec3::AXES) {
            vertex.at = sign * (half - (drawn_in + cut - axis * cut) * most) + Vec3::Y * half.y;
        }
    }
    let mut mesh = Mesh::default();
    for [a, b, c] in whole.faces() {
        let flat = (b.at - a.at).cross(c.at - a.at).normalize_or_zero();
        let face = [a, b, c].map(|corner| {
            let normal = (flat + 0.3 * corner.normal).normalize_or(Vec3::Y);
            mesh.add(Vertex { normal, ..*corner })
        });
        mesh.face(&face);
    }
    mesh
}
