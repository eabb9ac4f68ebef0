//! Takes a shape from its own space into its model's.

use glam::{Affine3A, Quat, Vec3};

use super::primitives::Form;
use crate::{Mesh, Placement, Solid, SolidForm, Vertex};

/// The box or cylinder that just holds a shape.
pub fn solid(form: &Form, transform: Affine3A, bone: usize) -> Solid {
    let bounds = form.bounds();
    let axes = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| transform.transform_vector3(axis));
    let [x, y, _] = axes.map(Vec3::normalize_or_zero);
    // Both forms are their own mirror images, so a mirrored one needs only a turn.
    let rotation = Quat::from_mat3(&glam::Mat3::from_cols(x, y, x.cross(y))).normalize();
    Solid {
        form: if form.is_round() {
            SolidForm::Cylinder
        } else {
            SolidForm::Box
        },
        half: bounds.size() / 2.0 * Vec3::from(axes.map(Vec3::length)),
        placement: Placement {
            at: transform.transform_point3(bounds.centre()),
            rotation,
        },
        bone,
    }
}

/// Adds a shape's triangles, with the paint and bone of `like`.
pub fn append(mesh: &mut Mesh, piece: Mesh, transform: Affine3A, like: Vertex) {
    let determinant = transform.matrix3.determinant();
    if determinant == 0.0 {
        return;
    }
    let first = mesh.vertices.len() as u32;
    let for_normals = transform.matrix3.inverse().transpose();
    mesh.vertices
        .extend(piece.vertices.iter().map(|vertex| Vertex {
            at: transform.transform_point3(vertex.at),
            normal: (for_normals * vertex.normal).normalize_or(Vec3::Y),
            on_face: vertex.on_face,
            half_face: vertex.half_face,
            ..like
        }));
    mesh.triangles
        .extend(piece.triangles.iter().map(|&[a, b, c]| {
            if determinant < 0.0 {
                [a, c, b]
            } else {
                [a, b, c]
            }
            .map(|index| first + index)
        }));
}
