//! The low-polygon look: far fewer triangles, each flat and of one colour.

use glam::{DMat3, DMat4, DVec3, Vec3};

use super::blend;
use crate::{Mesh, Vertex, noise};

/// One triangle in this many is left of a blend, but never fewer than `FEWEST`.
const THINNING: usize = 24;
const FEWEST: usize = 72;
/// What it costs to merge vertices that follow other bones, so that joints keep enough to bend.
const JOINT_COST: f64 = 0.03;
/// What an edge's length costs, which keeps triangles plump.
const LENGTH_COST: f64 = 0.004;

const TONES: f32 = 0.2;

pub fn flat(mesh: &Mesh) -> Mesh {
    let mut flat = Mesh::default();
    for face @ [a, b, c] in mesh.faces() {
        if let Some(normal) = (b.at - a.at).cross(c.at - a.at).try_normalize() {
            // Each way of facing has its own tone, so that facets show in flat light too.
            let [x, y, z] = ((normal + 1.0) * 6.0).as_uvec3().to_array();
            let tone = 1.0 + TONES * (noise::hash(x, y, z) - 0.5);
            let (colour, surface) = ((a.colour + b.colour + c.colour) / 3.0 * tone, a.surface);
            let corners = face.map(|corner| {
                flat.add(Vertex {
                    normal,
                    colour,
                    surface,
                    ..*corner
                })
            });
            flat.face(&corners);
        }
    }
    flat
}

/// Collapses the edges whose loss changes the shape least, by Garland and Heckbert's measure: each
/// vertex sums its squared distances from the planes of the faces that it stands for.
pub fn simplified(mut mesh: Mesh) -> Mesh {
    let wanted = (mesh.triangles.len() / THINNING).max(FEWEST);
    let mut errors = vec![DMat4::ZERO; mesh.vertices.len()];
    for (triangle, [a, b, c]) in mesh.triangles.iter().zip(mesh.faces()) {
        let normal = (b.at - a.at).cross(c.at - a.at).normalize_or_zero();
        let plane = normal.extend(-normal.dot(a.at)).as_dvec4();
        let error = DMat4::from_cols(
            plane * plane.x,
            plane * plane.y,
            plane * plane.z,
            plane * plane.w,
        );
        triangle
            .iter()
            .for_each(|&corner| errors[corner as usize] += error);
    }
    while mesh.triangles.len() > wanted && collapse_some(&mut mesh, &mut errors, wanted) {}
    mesh
}

/// One pass over the cheapest edges that do not touch each other. False if none could go.
fn collapse_some(mesh: &mut Mesh, errors: &mut [DMat4], wanted: usize) -> bool {
    let mut faces_at = vec![Vec::new(); mesh.vertices.len()];
    let mut edges = Vec::new();
    for (face, triangle) in mesh.triangles.iter().enumerate() {
        for corner in 0..3 {
            let [a, b] = [corner, (corner + 1) % 3].map(|corner| triangle[corner] as usize);
            faces_at[a].push(face);
            if a < b {
                let (cost, at) =
                    merged(errors[a] + errors[b], &mesh.vertices[a], &mesh.vertices[b]);
                edges.push((cost, at, [a, b]));
            }
        }
    }
    edges.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut is_touched = vec![false; mesh.vertices.len()];
    let (most, mut collapsed) = ((mesh.triangles.len() - wanted).div_ceil(2), 0);
    for (rank, &(_, at, [a, b])) in edges.iter().enumerate() {
        if collapsed == most || (collapsed > 0 && rank > edges.len() / 3) {
            break;
        }
        let around = || faces_at[a].iter().chain(&faces_at[b]);
        if is_touched[a] || is_touched[b] || around().any(|&face| flips(mesh, face, [a, b], at)) {
            continue;
        }
        for corner in around().flat_map(|&face| (0..3).map(move |corner| (face, corner))) {
            let corner = &mut mesh.triangles[corner.0][corner.1];
            if *corner as usize == b {
                *corner = a as u32;
            }
        }
        let [kept, lost] = [a, b].map(|end| mesh.vertices[end]);
        let nearer = if at.distance(kept.at) < at.distance(lost.at) {
            kept
        } else {
            lost
        };
        mesh.vertices[a] = Vertex {
            at,
            on_face: blend::on_face(at),
            colour: kept.colour.midpoint(lost.colour),
            ..nearer
        };
        errors[a] += errors[b];
        (is_touched[a], is_touched[b]) = (true, true);
        collapsed += 1;
    }
    mesh.triangles
        .retain(|[a, b, c]| a != b && b != c && c != a);
    collapsed > 0
}

/// What it costs to make two vertices one, and where that one goes.
fn merged(error: DMat4, a: &Vertex, b: &Vertex) -> (f64, Vec3) {
    let middle = a.at.midpoint(b.at).as_dvec3();
    // A slight pull to the middle settles the place where the planes leave it free.
    let planes = DMat3::from_mat4(error);
    let count = planes.x_axis.x + planes.y_axis.y + planes.z_axis.z;
    let pull = 0.01 * count + 1e-9;
    let at = (planes + DMat3::from_diagonal(DVec3::splat(pull))).inverse()
        * (middle * pull - error.w_axis.truncate());
    let shared_weight: f32 = (0..16)
        .map(|pair| (pair / 4, pair % 4))
        .filter(|&(i, j)| a.bones[i] == b.bones[j])
        .map(|(i, j)| a.weights[i].min(b.weights[j]))
        .sum();
    let length_cost = LENGTH_COST + JOINT_COST * f64::from(1.0 - shared_weight);
    let cost = at.extend(1.0).dot(error * at.extend(1.0))
        + count * length_cost * f64::from(a.at.distance_squared(b.at));
    (cost, at.as_vec3())
}

/// Whether a face that survives would be turned over by moving `ends` to `at`.
fn flips(mesh: &Mesh, face: usize, ends: [usize; 2], at: Vec3) -> bool {
    let corners = mesh.triangles[face].map(|corner| corner as usize);
    let normal = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).normalize_or_zero();
    let before = normal(corners.map(|corner| mesh.vertices[corner].at));
    let after = normal(corners.map(|corner| {
        if ends.contains(&corner) {
            at
        } else {
            mesh.vertices[corner].at
        }
    }));
    after != Vec3::ZERO && before != Vec3::ZERO && before.dot(after) < 0.3
}
