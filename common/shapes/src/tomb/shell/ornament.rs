//! Painted figures and tablets, and the meshes of grave goods and carvings.

use common::level::Kind;
use glam::{Vec3, vec3};

use super::{COMPASS, Finish, Site, swept};
use crate::{
    Bounds, Mesh, Recipes, Surface, Vertex, noise,
    tomb::{Look, dressing::BAY},
};

/// As in `tomb.wgsl`: where figures stand on a wall, and how high they may reach.
const SCENE: [f32; 2] = [1.0, 2.9];
/// From the middle of a scene to each of its two figures.
const APART: f32 = 0.68;
const GODS: [&str; 3] = ["anubis", "horus", "osiris"];
const MORTALS: [&str; 3] = ["king", "queen", "king"];

/// Meshes from the recipes `murals` and `grave_goods`, by the name of their bone.
pub struct Ornaments(Vec<(String, Mesh)>);

impl Ornaments {
    pub fn new(recipes: &Recipes) -> Self {
        let mut all = Vec::new();
        for (name, is_flat) in [("murals", true), ("grave_goods", false)] {
            let mut model = recipes.named(name).unwrap_or_default();
            let Mesh {
                vertices,
                triangles,
            } = &mut model.mesh;
            if is_flat {
                triangles.retain(|triangle| vertices[triangle[0] as usize].normal.z > 0.0);
                for vertex in vertices {
                    (vertex.surface, vertex.on_face) = (Surface::Painted, vertex.at.truncate());
                }
            }
            let bones = model.bones.iter().enumerate();
            all.extend(bones.map(|(index, bone)| (bone.name.clone(), model.mesh.on_bone(index))));
        }
        Self(all)
    }

    /// On a wall that faces the way of `normal`. A negative width mirrors it.
    pub(super) fn put(&self, mesh: &mut Mesh, name: &str, at: Vec3, normal: Vec3, scale: Vec3) {
        let Some((_, piece)) = self.0.iter().find(|(own, _)| own == name) else {
            return;
        };
        let right = Vec3::Y.cross(normal);
        let turned = |local: Vec3| right * local.x + Vec3::Y * local.y + normal * local.z;
        let first = mesh.vertices.len() as u32;
        mesh.vertices
            .extend(piece.vertices.iter().map(|vertex| Vertex {
                at: at + turned(vertex.at * scale),
                normal: turned(vertex.normal * scale.signum()),
                ..*vertex
            }));
        let wound = |&[a, b, c]: &[u32; 3]| match scale.x < 0.0 {
            true => [first + a, first + c, first + b],
            false => [first + a, first + b, first + c],
        };
        mesh.triangles.extend(piece.triangles.iter().map(wound));
    }
}

/// `sites` are all the boxes of one room.
pub(super) fn paint(sites: &[Site], mesh: &mut Mesh) {
    let Some(first) = sites.first() else {
        return;
    };
    let (built, room) = (first.built, first.air.near as u32);
    let floor = built.rooms[first.air.near].line[0].y;
    let whole = (sites.iter().map(|site| site.air.bounds)).fold(first.air.bounds, Bounds::union);
    let items: Vec<_> = (built.level.items())
        .filter(|item| whole.grown(1.0).overlaps(Bounds::around([item.at])))
        .collect();
    for (normal, order) in COMPASS.into_iter().zip(0..) {
        let walls: Vec<_> = sites.iter().flat_map(|site| site.faces(normal)).collect();
        let right = Vec3::Y.cross(normal);
        let patch = |at: Vec3, half: f32, up: Vec3| {
            Bounds::around([at - right * half, at + right * half + up])
        };
        for wall in &walls {
            let [from, to] = [wall.min, wall.max].map(|end| end.dot(right.abs()));
            let level = wall.min.with_y(floor) - right.abs() * from;
            if !(wall.min.y..wall.max.y).contains(&(floor + SCENE[0])) {
                continue;
            }
            for scene in (from / BAY).floor() as i32..=(to / BAY).floor() as i32 {
                let middle = (scene as f32 + 0.5) * BAY;
                let turn = (scene + 1000) as usize + order;
                let chance = noise::hash(turn as u32, room, 1);
                for (way, names) in [(1.0, MORTALS), (-1.0, GODS)] {
                    let along = middle - way * APART;
                    let at = level + right.abs() * along + Vec3::Y * SCENE[0];
                    let space = patch(at, 0.6, Vec3::Y * (SCENE[1] - SCENE[0]));
                    let is_taken = items.iter().any(|item| match &item.kind {
                        Kind::Sconce(_) => item.at.distance(at.with_y(item.at.y)) < 0.5,
                        Kind::Inscription(text) => item.at.distance(at) < text.width / 2.0 + 0.8,
                        _ => false,
                    });
                    if (from..to).contains(&along) && !is_taken && covers(&walls, space, normal) {
                        let pick = if way > 0.0 {
                            (chance * 3.0) as usize
                        } else {
                            turn
                        };
                        let scale = vec3(way * right.element_sum(), 1.0, 1.0);
                        (first.ornaments).put(mesh, names[pick % 3], at, normal, scale);
                    }
                }
            }
        }
    }
}

/// Whether there is stone behind all of a patch.
fn covers(faces: &[Bounds], patch: Bounds, normal: Vec3) -> bool {
    let (patch, volume) = (
        swept(patch.grown(-0.001), normal * 0.01),
        Vec3::element_product,
    );
    let behind = |face: &Bounds| {
        let face = swept(swept(*face, normal * 0.02), normal * -0.02);
        volume((face.max.min(patch.max) - face.min.max(patch.min)).max(Vec3::ZERO))
    };
    faces.iter().map(behind).sum::<f32>() > 0.98 * volume(patch.size())
}

impl Site<'_> {
    /// A plastered and bordered ground behind each inscription that is in this box.
    pub(super) fn tablets(&self, mesh: &mut Mesh, inscriptions: &[(Vec3, Vec3, [f32; 2])]) {
        for &(at, normal, [width, height]) in inscriptions {
            let inside = at + normal * 0.1 + Vec3::splat(0.003);
            if !self.air.bounds.overlaps(Bounds::around([inside])) {
                continue;
            }
            let half = Vec3::Y.cross(normal) * width / 2.0;
            let ground = if self.air.look == Look::Passage {
                0xF0E4C4
            } else {
                0xF4DC98
            };
            for (colour, border, behind) in [(0xA8442C, 0.1, 0.003), (ground, 0.04, 0.001)] {
                let at = at - normal * behind;
                let face = Bounds::around([at - half, at + half + Vec3::Y * height]);
                let margin = (Vec3::ONE - normal.abs()) * border;
                let face = swept(swept(face, margin), -margin);
                Finish::new(colour, Surface::Painted).face(mesh, face, normal);
            }
        }
    }
}
