//! Takes a shape from its own space into its model's.

use glam::{Affine3A, Quat, Vec3, vec2};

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
pub fn append(mesh: &mut Mesh, mut piece: Mesh, transform: Affine3A, like: Vertex) {
    for vertex in &mut piece.vertices {
        *vertex = Vertex {
            at: vertex.at,
            normal: vertex.normal,
            on_face: vertex.on_face,
            half_face: vertex.half_face,
            ..like
        };
    }
    mesh.extend(&moved(piece, transform));
}

/// Adds a blend that was meshed in its own space. Its pattern is measured in the model's.
pub fn append_skin(mesh: &mut Mesh, skin: &Mesh, transform: Affine3A) {
    let mut skin = moved(skin.clone(), transform);
    for vertex in &mut skin.vertices {
        vertex.on_face = vec2(vertex.at.z - vertex.at.x.abs(), vertex.at.y);
    }
    mesh.extend(&skin);
}

/// It still faces outwards if it is mirrored, and is empty if it is flattened.
fn moved(mut mesh: Mesh, transform: Affine3A) -> Mesh {
    let determinant = transform.matrix3.determinant();
    if determinant == 0.0 {
        return Mesh::default();
    }
    let for_normals = transform.matrix3.inverse().transpose();
    for vertex in &mut mesh.vertices {
        vertex.at = transform.transform_point3(vertex.at);
        vertex.normal = (for_normals * vertex.normal).normalize_or(Vec3::Y);
    }
    if determinant < 0.0 {
        (mesh.triangles.iter_mut()).for_each(|triangle| triangle.swap(1, 2));
    }
    mesh
}
