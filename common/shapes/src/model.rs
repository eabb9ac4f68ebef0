//! What the mesher makes: triangles to draw, bones to move them, and solids to bump into.

use common::glyphs::Flow;
use glam::{Vec2, Vec3};
use serde::Deserialize;

use crate::{Bounds, Placement, geometry};

/// In its item's own space: the origin is the item's foot, and its front is +z.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub mesh: Mesh,
    /// The first is the root, which never moves. A parent comes before its children.
    pub bones: Vec<Bone>,
    pub solids: Vec<Solid>,
    pub panels: Vec<Panel>,
    /// Of the mesh at rest.
    pub bounds: Bounds,
}

#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    /// Anticlockwise from outside.
    pub triangles: Vec<[u32; 3]>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Vertex {
    pub at: Vec3,
    pub normal: Vec3,
    /// In linear light.
    pub colour: Vec3,
    pub surface: Surface,
    /// Where it is on its face, before any scaling: across from the face's middle, and up from its foot.
    pub on_face: Vec2,
    /// Half the width of that face, so that a pattern can fit it.
    pub half_face: f32,
    /// The bones that move it, the strongest first.
    pub bones: [u16; 4],
    pub weights: [f32; 4],
}

/// The pattern that the shader draws over a colour. `assets/shaders/surface.wgsl` has these in the
/// same order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Surface {
    #[default]
    Plain,
    Sand,
    Stone,
    Masonry,
    Carved,
    Painted,
    Frieze,
    Wood,
    Leaf,
    Metal,
    Cloth,
    Skin,
    Hair,
    Stitched,
    Striped,
    Wound,
    Lozenged,
    Scaled,
    Shining,
    Glowing,
    /// A tomb's walls, whose `half_face` is their height: painted, gilded, dressed and rough.
    Mural,
    Gilded,
    Ashlar,
    Hewn,
    /// The sides of a pit that kills, measured down from its lip.
    Abyss,
    Paved,
    Starred,
    /// The edge of a drop, which shows even in the dark.
    Lip,
    /// Rock that has been cut away to show a tomb.
    Section,
    /// Living rock, whose beds lie level through the whole world.
    Rock,
    /// Chips of it. `on_face.x` is the share of them that sand has covered.
    Scree,
    /// One worn stone of a pyramid. `on_face` runs from -1 to 1.
    Block,
    /// Never drawn, but picked and outlined.
    Clear,
}

/// How finely a figure is built.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Detail {
    #[default]
    Full,
    /// Few triangles, each flat and of one colour.
    Low,
}

#[derive(Clone, Debug, Default)]
pub struct Bone {
    pub name: String,
    pub parent: usize,
    /// Its joint, at rest.
    pub at: Vec3,
    /// How far it has moved when its item has been fully worked.
    pub slides: Vec3,
    /// The pitch, turn and roll about its joint by then, in degrees.
    pub turns: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solid {
    pub form: SolidForm,
    /// Half its size along each of its own axes.
    pub half: Vec3,
    /// Of its centre.
    pub placement: Placement,
    pub bone: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SolidForm {
    Box,
    /// About its own y axis.
    Cylinder,
    /// The least convex shape that holds these points. Only rock that never moves has it.
    Wedge([Vec3; 6]),
}

/// A rectangle that carries its item's text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Panel {
    pub top_left: Vec3,
    pub right: Vec3,
    pub up: Vec3,
    pub size: Vec2,
    pub bone: usize,
    /// Of what it is written on, in linear light.
    pub colour: Vec3,
    pub flow: Flow,
    /// From -1 for sunk to 1 for raised.
    pub relief: f32,
    pub is_painted: bool,
    pub wear: f32,
}

impl Panel {
    /// From metres right of and below its top left.
    pub fn point(&self, on_page: Vec2) -> Vec3 {
        self.top_left + self.right * on_page.x - self.up * on_page.y
    }
}

impl Solid {
    pub fn bounds(&self) -> Bounds {
        self.placement
            .bounds(Bounds::centred(Vec3::ZERO, self.half))
    }

    pub fn placed(self, outer: Placement) -> Self {
        Self {
            placement: outer * self.placement,
            ..self
        }
    }
}

impl Model {
    pub fn bone(&self, name: &str) -> Option<usize> {
        self.bones.iter().position(|bone| bone.name == name)
    }

    /// Takes what is on a bone from rest to where it is when the item has `travel`led from 0 to 1.
    pub fn motion(&self, bone: usize, travel: f32) -> Placement {
        if bone == 0 {
            return Placement::default();
        }
        let Bone {
            parent,
            at,
            slides,
            turns,
            ..
        } = self.bones[bone];
        let rotation = geometry::rotation(turns * travel);
        let own = Placement {
            at: at - rotation * at + slides * travel,
            rotation,
        };
        self.motion(parent, travel) * own
    }

    /// How many `direction`s from `origin` a ray first meets a triangle.
    pub fn raycast(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        self.bounds.grown(0.01).raycast(origin, direction)?;
        Some(self.mesh.raycast(origin, direction)?.0)
    }
}

impl Mesh {
    /// As [`Model::raycast`], with the way that the triangle faces.
    pub fn raycast(&self, origin: Vec3, direction: Vec3) -> Option<(f32, Vec3)> {
        let hits = self.faces().filter_map(|[a, b, c]| {
            let (first, second, from) = (b.at - a.at, c.at - a.at, origin - a.at);
            let (across, up) = (direction.cross(second), from.cross(first));
            let scale = first.dot(across);
            let (u, v) = (from.dot(across) / scale, direction.dot(up) / scale);
            let distance = second.dot(up) / scale;
            (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance >= 0.0)
                .then(|| (distance, first.cross(second)))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The corners of each triangle.
    pub fn faces(&self) -> impl Iterator<Item = [&Vertex; 3]> {
        let corners = |triangle: &[u32; 3]| triangle.map(|index| &self.vertices[index as usize]);
        self.triangles.iter().map(corners)
    }

    /// The triangles that one bone moves most.
    pub fn on_bone(&self, bone: usize) -> Self {
        let mut piece = Self::default();
        let mut new_index = vec![None; self.vertices.len()];
        for triangle in &self.triangles {
            if usize::from(self.vertices[triangle[0] as usize].bones[0]) == bone {
                let kept = triangle.map(|old| old as usize).map(|old| {
                    *new_index[old].get_or_insert_with(|| piece.add(self.vertices[old]))
                });
                piece.triangles.push(kept);
            }
        }
        piece
    }

    pub(crate) fn extend(&mut self, other: &Self) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(&other.vertices);
        let moved = |triangle: &[u32; 3]| triangle.map(|index| first + index);
        self.triangles.extend(other.triangles.iter().map(moved));
    }

    pub(crate) fn add(&mut self, vertex: Vertex) -> u32 {
        self.vertices.push(vertex);
        self.vertices.len() as u32 - 1
    }

    /// A convex face, from its corners in anticlockwise order.
    pub(crate) fn face(&mut self, corners: &[u32]) {
        for pair in corners[1..].windows(2) {
            self.triangles.push([corners[0], pair[0], pair[1]]);
        }
    }
}
