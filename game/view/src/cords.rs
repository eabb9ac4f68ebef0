//! Ropes in play, and the grappling hook's line, as one mesh that is remade when they move.

use std::f32::consts::TAU;

use bevy::prelude::*;
use common::level::kind;
use glam::{Quat, Vec3};
use shapes::{Surface, Vertex};

use crate::{Stage, ToBevy, ViewSystems, look::Look};

const SIDES: u32 = 6;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Cords>()
        .add_systems(PostUpdate, draw.in_set(ViewSystems::Surround));
}

/// Those to draw in this frame.
#[derive(Resource, Default)]
pub(crate) struct Cords(pub Vec<Cord>);

#[derive(Clone, PartialEq)]
pub(crate) struct Cord {
    points: Vec<Vec3>,
    radius: f32,
}

impl Cord {
    pub fn rope(points: impl Iterator<Item = Vec3>) -> Self {
        Self {
            points: points.collect(),
            radius: 0.026,
        }
    }

    /// It hangs by `sag` of its length.
    pub fn line(from: Vec3, to: Vec3, sag: f32) -> Self {
        let point = |along: f32| {
            from.lerp(to, along) - Vec3::Y * 4.0 * along * (1.0 - along) * sag * from.distance(to)
        };
        Self {
            points: (0..=8).map(|index| point(index as f32 / 8.0)).collect(),
            radius: 0.02,
        }
    }

    /// Its last ring is pinched shut.
    fn add_to(&self, mesh: &mut shapes::Mesh, hemp: Vertex) {
        let last = self.points.len() - 1;
        for index in 0..=last + 1 {
            let at = self.points[index.min(last)];
            let along = self.points[(index + 1).min(last)]
                - self.points[index.saturating_sub(1).min(last - 1)];
            let square = Quat::from_rotation_arc(Vec3::NEG_Y, along.normalize_or(Vec3::NEG_Y));
            let ring = mesh.vertices.len() as u32;
            for side in 0..SIDES {
                let normal =
                    square * Quat::from_rotation_y(TAU * side as f32 / SIDES as f32) * Vec3::Z;
                mesh.vertices.push(Vertex {
                    at: at + normal * if index > last { 0.0 } else { self.radius },
                    normal,
                    ..hemp
                });
                let (own, next) = (ring + side, ring + (side + 1) % SIDES);
                if index > 0 {
                    mesh.triangles
                        .extend([[own, next, next - SIDES], [own, next - SIDES, own - SIDES]]);
                }
            }
        }
    }
}

fn draw(
    mut commands: Commands,
    mut cords: ResMut<Cords>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut drawn: Local<(Vec<Cord>, Option<Entity>)>,
    stage: Res<Stage>,
    look: Res<Look>,
) {
    let (shown, entity) = &mut *drawn;
    let cords = std::mem::take(&mut cords.0);
    if cords == *shown {
        return;
    }
    *shown = cords;
    let rope = stage.models().of(&kind::Rope::default().into());
    let hemp = rope.and_then(|rope| rope.mesh.vertices.first().copied());
    // His life hangs by it, so it shows in a shaft that has no torch.
    let hemp = hemp.map(|hemp| Vertex {
        surface: Surface::Shining,
        colour: hemp.colour * 0.7,
        ..hemp
    });
    let mut mesh = shapes::Mesh::default();
    for cord in shown.iter() {
        cord.add_to(&mut mesh, hemp.unwrap_or_default());
    }
    if let Some(old) = entity.take() {
        commands.entity(old).despawn();
    }
    if !shown.is_empty() {
        *entity = Some(commands.spawn(look.drawn(meshes.add(mesh.to_bevy()))).id());
    }
}
