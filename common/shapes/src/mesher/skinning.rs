//! Shares a shape among a run of bones, and bends a mesh with its bones.

use std::ops::Range;

use glam::Vec3;

use crate::{Bounds, Model};

/// Gives what is on the first of a straight, even `run` of bones to the two that it lies between.
pub fn share(model: &mut Model, run: Range<usize>) {
    let [first, second] = [0, 1].map(|link| model.bones[run.start + link].at);
    let (link, last) = (second - first, (run.len() - 1) as f32);
    for vertex in &mut model.mesh.vertices {
        if usize::from(vertex.bones[0]) == run.start {
            let along = ((vertex.at - first).dot(link) / link.length_squared()).clamp(0.0, last);
            let nearest = along.round();
            let other = (nearest + (along - nearest).signum()).clamp(0.0, last);
            let pull = (along - nearest).abs();
            vertex.bones = [nearest, other, 0.0, 0.0].map(|link| run.start as u16 + link as u16);
            vertex.weights = [1.0 - pull, pull, 0.0, 0.0];
        }
    }
}

/// The model as one rigid piece, with every bone fully slid and turned.
pub fn posed(mut model: Model) -> Model {
    let motions: Vec<_> = (0..model.bones.len())
        .map(|bone| model.motion(bone, 1.0))
        .collect();
    for vertex in &mut model.mesh.vertices {
        let (mut at, mut normal) = (Vec3::ZERO, Vec3::ZERO);
        for (bone, weight) in vertex.bones.into_iter().zip(vertex.weights) {
            let motion = motions[usize::from(bone)];
            at += motion.point(vertex.at) * weight;
            normal += motion.rotation * vertex.normal * weight;
        }
        (vertex.at, vertex.normal) = (at, normal.normalize_or(Vec3::Y));
        (vertex.bones, vertex.weights) = ([0; 4], [1.0, 0.0, 0.0, 0.0]);
    }
    model.bounds = Bounds::around(model.mesh.vertices.iter().map(|vertex| vertex.at));
    model
}
