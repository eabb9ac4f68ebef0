//! Triangles for each shape, in its own space.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2, vec3};

use crate::{Bounds, Detail, Mesh, Vertex, recipe::Section};

/// Faces that meet more sharply than this cosine keep a hard edge.
const CREASE: f32 = 0.72;
const SIDES_PER_LOBE: u32 = 4;
const BALL_RINGS: u32 = 8;

/// A shape with its formulas worked out.
#[derive(Debug)]
pub enum Form {
    Box {
        size: Vec3,
        bevel: f32,
        batter: Vec2,
    },
    Chunk {
        size: Vec3,
        rough: f32,
        seed: u32,
    },
    /// Each ring is a centre and two radii.
    Loft {
        rings: Vec<(Vec3, Vec2)>,
        section: Section,
        level: bool,
    },
    Ball {
        radii: Vec3,
    },
    Limb {
        ends: [Vec3; 2],
        radii: [f32; 2],
    },
    Sheet {
        corners: Vec<Vec3>,
    },
}

impl Form {
    pub fn is_round(&self) -> bool {
        !matches!(
            self,
            Self::Box { .. }
                | Self::Chunk { .. }
                | Self::Sheet { .. }
                | Self::Loft {
                    section: Section::Rectangle,
                    ..
                }
        )
    }

    pub fn bounds(&self) -> Bounds {
        let around = |centre: Vec3, half: Vec3| [centre - half, centre + half];
        match self {
            Self::Box { size, .. } | Self::Chunk { size, .. } => {
                Bounds::centred(Vec3::Y * size.y / 2.0, *size / 2.0)
            }
            Self::Ball { radii } => Bounds::centred(Vec3::ZERO, *radii),
            Self::Sheet { corners } => Bounds::around(corners.iter().copied()),
            Self::Limb { ends, radii } => {
                Bounds::around((0..2).flat_map(|end| around(ends[end], Vec3::splat(radii[end]))))
            }
            Self::Loft { rings, .. } => Bounds::around(
                rings
                    .iter()
                    .flat_map(|&(at, radii)| around(at, vec3(radii.x, 0.0, radii.y))),
            ),
        }
    }

    pub fn mesh(&self, detail: Detail) -> Mesh {
        let is_low = detail == Detail::Low;
        let round = |sides: u8| Section::Round {
            sides: if is_low {
                (sides / 2).clamp(sides.min(4), 8)
            } else {
                sides
            },
        };
        match self {
            Self::Box {
                size,
                bevel,
                batter,
            } => bevelled_box(*size, if is_low { 0.0 } else { *bevel }, *batter),
            Self::Loft {
                rings,
                section,
                level,
            } => {
                let section = match *section {
                    Section::Round { sides } => round(sides),
                    Section::Lobed { lobes, .. } if is_low => round(lobes.saturating_mul(2)),
                    other => other,
                };
                // Of a long run of rings, every other one and the last.
                let is_kept = |index: &usize| {
                    !is_low
                        || rings.len() < 7
                        || index.is_multiple_of(2)
                        || index + 1 == rings.len()
                };
                let kept = (0..rings.len()).filter(is_kept).map(|index| rings[index]);
                loft(&kept.collect::<Vec<_>>(), section, *level)
            }
            Self::Chunk { size, rough, seed } => super::chunk(*size, *rough, *seed),
            Self::Sheet { corners } => sheet(corners),
            Self::Ball { radii } => {
                let rings = (0..=BALL_RINGS)
                    .step_by(1 + usize::from(is_low))
                    .map(latitude)
                    .map(|(across, up)| (Vec3::Y * up * radii.y, vec2(radii.x, radii.z) * across));
                loft(&rings.collect::<Vec<_>>(), round(12), true)
            }
            Self::Limb { ends, radii } => {
                let along = (ends[1] - ends[0]).normalize_or(Vec3::Y);
                let ring = |end: usize, ring| {
                    let (across, up) = latitude(ring);
                    (
                        ends[end] + along * up * radii[end],
                        Vec2::splat(across * radii[end]),
                    )
                };
                let rings = [(0, 0), (0, 2), (0, 4), (1, 4), (1, 6), (1, 8)]
                    .map(|(end, index)| ring(end, index));
                loft(&rings, round(10), false)
            }
        }
    }
}

/// The radius and height of a ring of a unit ball, counting from the bottom.
fn latitude(ring: u32) -> (f32, f32) {
    let (sin, cos) = libm::sincosf(PI * ring as f32 / BALL_RINGS as f32);
    (sin.max(0.0), -cos)
}

fn vertex(at: Vec3, normal: Vec3) -> Vertex {
    Vertex {
        at,
        normal,
        ..Vertex::default()
    }
}

/// Each corner has a vertex on each of its three faces. The bevels join them, and so shade as if
/// they were rounded.
pub fn bevelled_box(size: Vec3, bevel: f32, batter: Vec2) -> Mesh {
    let half = size / 2.0;
    let bevel = bevel.clamp(0.0, half.min_element() * 0.6);
    let inset = vec3(batter.x, 0.0, batter.y).min(half * 0.99);
    let mut mesh = Mesh::default();
    for corner in Bounds::centred(Vec3::ZERO, Vec3::ONE).corners() {
        for axis in Vec3::AXES {
            let mut at = corner * (half - bevel + axis * bevel) + Vec3::Y * half.y;
            at *= Vec3::ONE - inset / half * (at.y / size.y);
            let across = if axis == Vec3::X { Vec3::Z } else { Vec3::X };
            let up = if axis == Vec3::Y { at.z + half.z } else { at.y };
            mesh.add(Vertex {
                on_face: vec2(at.dot(across), up),
                half_face: half.dot(across),
                ..vertex(at, corner * axis + Vec3::Y * inset.dot(axis) / size.y)
            });
        }
    }
    let mut outward_face = |corners: &[(u32, u32)]| {
        let mut face: Vec<_> = corners
            .iter()
            .map(|(corner, axis)| corner * 3 + axis)
            .collect();
        let [a, b, c] = [0, 1, 2].map(|index| mesh.vertices[face[index] as usize]);
        if (b.at - a.at)
            .cross(c.at - a.at)
            .dot(a.normal + b.normal + c.normal)
            < 0.0
        {
            face.reverse();
        }
        mesh.face(&face);
    };
    for axis in 0..3 {
        let (second, third) = ((axis + 1) % 3, (axis + 2) % 3);
        let (along, u, v) = (1 << axis, 1 << second, 1 << third);
        let round_a_face = [0, u, u | v, v];
        for side in [0, along] {
            outward_face(&round_a_face.map(|corner| (side | corner, axis)));
        }
        for edge in round_a_face.into_iter().filter(|_| bevel > 0.0) {
            outward_face(&[
                (edge, second),
                (edge, third),
                (edge | along, third),
                (edge | along, second),
            ]);
        }
    }
    for corner in (0..8).filter(|_| bevel > 0.0) {
        outward_face(&[(corner, 0), (corner, 1), (corner, 2)]);
    }
    mesh
}

fn outline(section: Section) -> Vec<Vec2> {
    let round = |sides: u32, radius: &dyn Fn(u32) -> f32| {
        (0..sides)
            .map(|side| Vec2::from_angle(TAU * side as f32 / sides as f32) * radius(side))
            .collect()
    };
    match section {
        Section::Rectangle => vec![
            vec2(1.0, 1.0),
            vec2(-1.0, 1.0),
            vec2(-1.0, -1.0),
            vec2(1.0, -1.0),
        ],
        Section::Round { sides } => round(sides.max(3).into(), &|_| 1.0),
        Section::Lobed { lobes, depth } => {
            round(u32::from(lobes.max(1)) * SIDES_PER_LOBE, &|side| {
                let from_middle =
                    (side % SIDES_PER_LOBE) as f32 * 2.0 / SIDES_PER_LOBE as f32 - 1.0;
                1.0 - depth * from_middle * from_middle
            })
        }
    }
}

/// A skin over rings, closed at both ends.
fn loft(rings: &[(Vec3, Vec2)], section: Section, level: bool) -> Mesh {
    let outline = outline(section);
    let sides = outline.len();
    let mut rows: Vec<Vec<Vec3>> = Vec::new();
    let mut across = Vec3::X;
    for (index, &(centre, radii)) in rings.iter().enumerate() {
        let path = rings[(index + 1).min(rings.len() - 1)].0 - rings[index.saturating_sub(1)].0;
        let along = if level {
            Vec3::Y
        } else {
            path.normalize_or(Vec3::Y)
        };
        across = across
            .reject_from_normalized(along)
            .normalize_or(along.any_orthonormal_vector());
        let point = |unit: &Vec2| {
            centre + across * unit.x * radii.x + along.cross(across) * unit.y * radii.y
        };
        rows.extend((index == 0).then(|| vec![centre; sides]));
        rows.push(outline.iter().map(point).collect());
        rows.extend((index == rings.len() - 1).then(|| vec![centre; sides]));
    }

    let corners = |band: usize, side: usize| {
        [
            (band, side),
            (band, side + 1),
            (band + 1, side + 1),
            (band + 1, side),
        ]
    };
    let at = |(row, side): (usize, usize)| rows[row][side % sides];
    let bands = rows.len().saturating_sub(1);
    let face_normals: Vec<Vec3> = (0..bands * sides)
        .map(|face| {
            let [a, b, c, d] = corners(face / sides, face % sides).map(at);
            (c - a).cross(d - b).normalize_or_zero()
        })
        .collect();
    let girth = rings.first().map_or(Vec2::ZERO, |ring| ring.1);
    let mut way_round = vec![0.0];
    for side in 0..sides {
        way_round.push(
            way_round[side] + ((outline[(side + 1) % sides] - outline[side]) * girth).length(),
        );
    }
    let half_face = way_round[sides] / 2.0;
    let mut mesh = Mesh::default();
    for (face, &own) in face_normals
        .iter()
        .enumerate()
        .filter(|(_, normal)| **normal != Vec3::ZERO)
    {
        let quad = corners(face / sides, face % sides).map(|(row, side)| {
            let touching = (row.saturating_sub(1)..bands.min(row + 1)).flat_map(|band| {
                [side + sides - 1, side].map(|side| face_normals[band * sides + side % sides])
            });
            let at = at((row, side));
            let is_top = own.y.abs() > 0.95;
            mesh.add(Vertex {
                on_face: if is_top {
                    vec2(at.x, at.z)
                } else {
                    vec2(way_round[side] - half_face, at.y)
                },
                half_face,
                ..vertex(at, touching.filter(|other| other.dot(own) > CREASE).sum())
            })
        });
        mesh.face(&quad);
    }
    mesh
}

/// A fan from the first corner, seen from both sides.
fn sheet(corners: &[Vec3]) -> Mesh {
    let mut mesh = Mesh::default();
    for pair in corners.get(1..).unwrap_or_default().windows(2) {
        for [a, b, c] in [
            [corners[0], pair[0], pair[1]],
            [corners[0], pair[1], pair[0]],
        ] {
            let face = [a, b, c].map(|at| mesh.add(vertex(at, (b - a).cross(c - a))));
            mesh.face(&face);
        }
    }
    mesh
}
