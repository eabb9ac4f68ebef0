//! Gathers the triangles, solids and hook points of a landmark.

use common::level::{Kind, kind::Bedrock};
use glam::{Affine3A, Quat, Vec3, vec3};

use crate::{
    Bone, Bounds, Model, Placement, Recipes, Solid, SolidForm, Surface, Vertex, mesher, noise::hash,
};

pub struct Mason<'a> {
    recipes: &'a Recipes,
    pub is_drawn: bool,
    model: Model,
}

impl<'a> Mason<'a> {
    pub fn new(recipes: &'a Recipes, is_drawn: bool) -> Self {
        Self {
            recipes,
            is_drawn,
            model: Model {
                bones: Vec::new(),
                ..Model::default()
            },
        }
    }

    pub fn finish(mut self) -> Model {
        self.model.bones.insert(0, Bone::default());
        let corners = self.model.mesh.vertices.iter().map(|vertex| vertex.at);
        // Roots are no part of what is pointed at or framed.
        self.model.bounds = Bounds::around(corners.filter(|at| at.y > -0.5));
        self.model
    }

    /// A vertex to copy, in a paint of the palette.
    pub fn paint(&self, name: &str, surface: Surface) -> Vertex {
        Vertex {
            colour: self.recipes.colour(name).unwrap_or(Vec3::ONE),
            surface,
            weights: [1.0, 0.0, 0.0, 0.0],
            ..Vertex::default()
        }
    }

    pub fn rock(&self, rock: Bedrock) -> Vertex {
        self.paint(&format!("rock.{rock:?}"), Surface::Rock)
    }

    /// A convex face, anticlockwise from outside. Corners with no normal take the face's.
    pub fn face(&mut self, corners: &[Vertex]) {
        let (true, [first, second, third, ..]) = (self.is_drawn, corners) else {
            return;
        };
        let last = corners[corners.len() - 1];
        let flat = (third.at - first.at).cross(last.at - second.at);
        let flat = flat.normalize_or(Vec3::Y);
        let mesh = &mut self.model.mesh;
        let start = mesh.vertices.len() as u32;
        mesh.vertices.extend(corners.iter().map(|corner| Vertex {
            normal: corner.normal.normalize_or(flat),
            ..*corner
        }));
        let fan = (2..corners.len() as u32).map(|next| [start, start + next - 1, start + next]);
        mesh.triangles.extend(fan);
    }

    pub fn wedge(&mut self, corners: [Vec3; 6]) {
        let bounds = Bounds::around(corners);
        self.model.solids.push(Solid {
            form: SolidForm::Wedge(corners.map(|corner| corner - bounds.centre())),
            half: bounds.size() / 2.0,
            placement: Placement::at(bounds.centre()),
            bone: 0,
        });
    }

    /// An unseen box that stands on `foot`.
    pub fn solid(&mut self, foot: Placement, size: Vec3) {
        self.model.solids.push(Solid {
            form: SolidForm::Box,
            half: size / 2.0,
            placement: foot * Placement::at(Vec3::Y * size.y / 2.0),
            bone: 0,
        });
    }

    /// A broken stone that stands on `foot`, and is only seen.
    pub fn chunk(&mut self, foot: Placement, size: Vec3, rough: f32, seed: u32, like: Vertex) {
        if self.is_drawn {
            let transform = Affine3A::from_rotation_translation(foot.rotation, foot.at);
            let stone = mesher::chunk(size, rough, seed);
            let like = like.shaded(0.86 + 0.24 * hash(seed, 0, 9));
            mesher::append(&mut self.model.mesh, stone, transform, like);
        }
    }

    /// A stone about `width` across, half sunk in the ground. It is solid if he could not step over it.
    pub fn fallen(&mut self, ground: Vec3, width: f32, seed: u32, like: Vertex) {
        let dice = |which| hash(seed, which, 21);
        let size = vec3(1.0, 0.6 + 0.3 * dice(0), 0.65 + 0.3 * dice(1)) * width;
        let foot = Placement {
            at: ground - Vec3::Y * 0.35 * size.y,
            rotation: Quat::from_rotation_y(7.0 * dice(2)) * Quat::from_rotation_x(0.3 * dice(3)),
        };
        self.chunk(foot, size, 0.8, seed, like);
        if width > 0.5 {
            self.solid(foot, size * 0.92);
        }
    }

    pub fn hook(&mut self, at: Vec3) {
        self.model.bones.push(Bone {
            name: "hook".into(),
            at,
            ..Bone::default()
        });
    }

    /// Another kind's model, with its solids, as a part of this one.
    pub fn include(&mut self, kind: impl Into<Kind>, placement: Placement) {
        let build = if self.is_drawn {
            Recipes::model
        } else {
            Recipes::solids
        };
        let mut part = build(self.recipes, &kind.into()).unwrap_or_default();
        for vertex in &mut part.mesh.vertices {
            vertex.at = placement.point(vertex.at);
            vertex.normal = placement.rotation * vertex.normal;
        }
        self.model.mesh.extend(&part.mesh);
        let solids = part.solids.iter().map(|solid| solid.placed(placement));
        self.model.solids.extend(solids);
    }
}

impl Vertex {
    pub(super) fn moved_to(self, at: Vec3) -> Self {
        Self { at, ..self }
    }

    /// Darker stone is also redder.
    pub(super) fn shaded(self, by: f32) -> Self {
        let colour = self.colour * (1.0 + (by - 1.0) * vec3(0.68, 1.0, 1.05));
        Self { colour, ..self }
    }
}
