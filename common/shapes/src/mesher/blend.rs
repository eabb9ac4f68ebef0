//! Melts rounded shapes into one continuous skin, by surface nets over their distance field.
//! Colours and bones fade from each shape into the next.

use glam::{Affine3A, UVec3, Vec3, uvec3};

use super::{primitives::Form, strip::Strip};
use crate::{Bounds, Mesh, Vertex, noise::soft_min, recipe::Blend};

const MOST_CELLS: f32 = 4.0e6;
/// How much darker the bottom of a crease is.
const CREASE_SHADE: f32 = 0.55;

/// Everything inside one `blend`.
#[derive(Debug)]
pub struct Mixture {
    pub blend: Blend,
    pub lumps: Vec<Lump>,
    pub strips: Vec<Strip>,
}

/// One shape in a blend.
#[derive(Debug)]
pub struct Lump {
    form: Form,
    from_model: Affine3A,
    bounds: Bounds,
    /// Its paint and bone.
    like: Vertex,
    is_cut: bool,
}

impl Lump {
    pub fn new(
        form: Form,
        transform: Affine3A,
        like: Vertex,
        is_cut: bool,
    ) -> Result<Self, String> {
        if matches!(
            form,
            Form::Chunk { .. } | Form::Loft { .. } | Form::Sheet { .. }
        ) {
            return Err("only a `Ball`, `Limb`, `Box` or `Strip` can be in a `blend`".into());
        }
        let bounds = Bounds::around(
            form.bounds()
                .corners()
                .map(|corner| transform.transform_point3(corner)),
        );
        Ok(Self {
            form,
            from_model: transform.inverse(),
            bounds,
            like,
            is_cut,
        })
    }

    /// Negative inside.
    fn distance(&self, point: Vec3) -> f32 {
        let point = self.from_model.transform_point3(point);
        match self.form {
            Form::Ball { radii } => {
                let reach = (point / radii).length();
                (reach * (reach - 1.0) / (point / (radii * radii)).length())
                    .max(-radii.min_element())
            }
            Form::Limb {
                ends: [from, to],
                radii,
            } => {
                let axis = to - from;
                let along =
                    ((point - from).dot(axis) / axis.length_squared().max(1e-9)).clamp(0.0, 1.0);
                point.distance(from + axis * along) - (radii[0] + (radii[1] - radii[0]) * along)
            }
            Form::Box { size, bevel, .. } => {
                let beyond = (point - Vec3::Y * size.y / 2.0).abs() - size / 2.0 + bevel;
                beyond.max(Vec3::ZERO).length() + beyond.max_element().min(0.0) - bevel
            }
            Form::Chunk { .. } | Form::Loft { .. } | Form::Sheet { .. } => f32::MAX,
        }
    }
}

/// The points at which a blend is sampled.
pub struct Grid<'a> {
    pub mixture: &'a Mixture,
    blend: Blend,
    origin: Vec3,
    size: UVec3,
}

impl<'a> Grid<'a> {
    pub fn around(mixture: &'a Mixture) -> Result<Self, String> {
        let (lumps, blend) = (&mixture.lumps, mixture.blend);
        let kept = lumps
            .iter()
            .filter(|lump| !lump.is_cut)
            .map(|lump| lump.bounds);
        let bounds = kept
            .reduce(Bounds::union)
            .unwrap_or_default()
            .grown(blend.soften + blend.cell);
        let size = (bounds.size() / blend.cell).ceil() + 1.0;
        if blend.cell > 0.0 && blend.soften > 0.0 && size.element_product() <= MOST_CELLS {
            Ok(Self {
                mixture,
                blend,
                origin: bounds.min,
                size: size.as_uvec3(),
            })
        } else {
            Err(format!(
                "a `blend` needs a `cell` and `soften` above zero, and at most {MOST_CELLS} cells"
            ))
        }
    }

    pub fn mesh(&self) -> Mesh {
        let mut mesh = Mesh::default();
        let mut field = vec![1.0; self.size.element_product() as usize];
        for lump in &self.mixture.lumps {
            // Far from a shape the field is left alone, which is what keeps this quick.
            let near = lump
                .bounds
                .grown(1.5 * self.blend.soften + 2.0 * self.blend.cell);
            let [from, to] = [near.min, near.max].map(|corner| {
                ((corner - self.origin) / self.blend.cell)
                    .ceil()
                    .as_uvec3()
                    .min(self.size)
            });
            for point in points(from, to) {
                let value = &mut field[self.index(point)];
                *value = self.mixture.join(*value, lump, self.place(point.as_vec3()));
            }
        }

        let mut vertex_in = vec![0; field.len()];
        for cell in points(UVec3::ZERO, self.size - 1) {
            let corner =
                |bits: usize| cell + uvec3(bits as u32 & 1, bits as u32 >> 1 & 1, bits as u32 >> 2);
            let values: [f32; 8] = std::array::from_fn(|bits| field[self.index(corner(bits))]);
            if values
                .iter()
                .all(|value| (*value < 0.0) == (values[0] < 0.0))
            {
                continue;
            }
            let edges = (0..8).flat_map(|a| [1, 2, 4].map(|bit| (a, a | bit)));
            let crossings = edges
                .filter(|&(a, b)| (values[a] < 0.0) != (values[b] < 0.0))
                .map(|(a, b)| {
                    corner(a)
                        .as_vec3()
                        .lerp(corner(b).as_vec3(), values[a] / (values[a] - values[b]))
                        .extend(1.0)
                });
            let middle = crossings.sum::<glam::Vec4>().project();
            vertex_in[self.index(cell)] = mesh.add(
                self.mixture
                    .vertex(self.place(middle), self.blend.cell / 2.0),
            );
            for axis in 0..3 {
                let (u, v) = (UVec3::AXES[(axis + 1) % 3], UVec3::AXES[(axis + 2) % 3]);
                if (values[0] < 0.0) != (values[1 << axis] < 0.0) && cell.cmpge(u + v).all() {
                    let mut quad = [cell, cell - u, cell - u - v, cell - v]
                        .map(|cell| vertex_in[self.index(cell)]);
                    if values[0] >= 0.0 {
                        quad.reverse();
                    }
                    mesh.face(&quad);
                }
            }
        }
        mesh
    }

    fn index(&self, point: UVec3) -> usize {
        ((point.z * self.size.y + point.y) * self.size.x + point.x) as usize
    }

    fn place(&self, point: Vec3) -> Vec3 {
        self.origin + point * self.blend.cell
    }
}

impl Mixture {
    pub fn new(blend: Blend) -> Self {
        Self {
            blend,
            lumps: Vec::new(),
            strips: Vec::new(),
        }
    }

    fn join(&self, so_far: f32, lump: &Lump, at: Vec3) -> f32 {
        if lump.is_cut {
            -soft_min(-so_far, lump.distance(at), self.blend.cell)
        } else {
            soft_min(so_far, lump.distance(at), self.blend.soften)
        }
    }

    /// The point of the skin that is nearest to `near`, or as far as `reach` towards it.
    pub fn vertex(&self, near: Vec3, reach: f32) -> Vertex {
        let feeler = 1.5 * self.blend.cell;
        let margin = reach + feeler + 2.0 * self.blend.soften;
        let is_near = |lump: &&Lump| {
            lump.bounds
                .overlaps(Bounds::centred(near, Vec3::splat(margin)))
        };
        let lumps: Vec<_> = self.lumps.iter().filter(is_near).collect();
        let field = |at| {
            lumps
                .iter()
                .fold(1.0, |so_far, lump| self.join(so_far, lump, at))
        };
        let slope = Vec3::AXES
            .map(|axis| axis * self.blend.cell / 2.0)
            .map(|step| field(near + step) - field(near - step));
        let normal = Vec3::from(slope).normalize_or(Vec3::Y);
        let at = near - normal * field(near).clamp(-reach, reach);
        let openness = (field(at + normal * feeler) / feeler + 0.15).clamp(0.0, 1.0);

        let mut shares: Vec<(f32, Vertex)> = (lumps.iter().filter(|lump| !lump.is_cut))
            .map(|lump| (lump.distance(at), lump.like))
            .collect();
        shares.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (nearest, like) = shares.first().copied().unwrap_or_default();
        let mut colour = glam::Vec4::ZERO;
        let mut pulls: Vec<(u16, f32)> = Vec::new();
        for (distance, like) in shares {
            let closeness = (1.0 - (distance - nearest) / self.blend.soften).max(0.0);
            let share = closeness * closeness;
            colour += like.colour.extend(1.0) * share;
            match pulls.iter_mut().find(|(bone, _)| *bone == like.bones[0]) {
                Some((_, pull)) => *pull += share,
                None => pulls.push((like.bones[0], share)),
            }
        }
        pulls.sort_by(|a, b| b.1.total_cmp(&a.1));
        pulls.resize(4, (0, 0.0));
        let total: f32 = pulls.iter().map(|(_, pull)| pull).sum();
        Vertex {
            at,
            normal,
            colour: colour.project() * (1.0 - CREASE_SHADE * (1.0 - openness)),
            surface: like.surface,
            on_face: on_face(at),
            half_face: 0.0,
            bones: std::array::from_fn(|slot| pulls[slot].0),
            weights: std::array::from_fn(|slot| pulls[slot].1 / total),
        }
    }
}

/// A blend has no faces, so its pattern is laid on from the side.
pub fn on_face(at: Vec3) -> glam::Vec2 {
    glam::vec2(at.x + at.z, at.y)
}

fn points(from: UVec3, to: UVec3) -> impl Iterator<Item = UVec3> {
    (from.z..to.z).flat_map(move |z| {
        (from.y..to.y).flat_map(move |y| (from.x..to.x).map(move |x| uvec3(x, y, z)))
    })
}
