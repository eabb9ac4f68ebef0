//! Between Bevy's types and those of the engine-free crates, which use another version of glam.

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology, VertexAttributeValues},
    prelude::*,
};
use shapes::{Placement, Surface, Vertex};

pub trait ToBevy {
    type Bevy;

    fn to_bevy(&self) -> Self::Bevy;
}

pub trait ToShapes {
    fn to_shapes(self) -> glam::Vec3;
}

impl ToShapes for Vec3 {
    fn to_shapes(self) -> glam::Vec3 {
        self.to_array().into()
    }
}

impl ToBevy for glam::Vec3 {
    type Bevy = Vec3;

    fn to_bevy(&self) -> Vec3 {
        self.to_array().into()
    }
}

impl ToBevy for glam::Quat {
    type Bevy = Quat;

    fn to_bevy(&self) -> Quat {
        Quat::from_array(self.to_array())
    }
}

impl ToBevy for Placement {
    type Bevy = Transform;

    fn to_bevy(&self) -> Transform {
        Transform::from_translation(self.at.to_bevy()).with_rotation(self.rotation.to_bevy())
    }
}

/// With the attributes that `surface.wgsl` reads.
impl ToBevy for shapes::Mesh {
    type Bevy = Mesh;

    fn to_bevy(&self) -> Mesh {
        // A clear triangle shrinks to a point, which leaves no mesh empty.
        let drawn = |triangle: &[u32; 3]| match self.vertices[triangle[0] as usize].surface {
            Surface::Clear => [triangle[0]; 3],
            _ => *triangle,
        };
        bare(self)
            .with_inserted_indices(Indices::U32(
                self.triangles.iter().flat_map(drawn).collect(),
            ))
            .with_inserted_attribute(
                Mesh::ATTRIBUTE_COLOR,
                each(self, |vertex| vertex.colour.extend(1.0).to_array()),
            )
            .with_inserted_attribute(
                Mesh::ATTRIBUTE_UV_0,
                each(self, |vertex| vertex.on_face.to_array()),
            )
            .with_inserted_attribute(
                Mesh::ATTRIBUTE_UV_1,
                each(self, |vertex| {
                    [f32::from(vertex.surface as u8), vertex.half_face]
                }),
            )
    }
}

/// Positions and normals only.
pub fn bare(mesh: &shapes::Mesh) -> Mesh {
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_POSITION,
        each(mesh, |vertex| vertex.at.to_array()),
    )
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_NORMAL,
        each(mesh, |vertex| vertex.normal.to_array()),
    )
    .with_inserted_indices(Indices::U32(mesh.triangles.concat()))
}

pub fn skinned(mesh: &shapes::Mesh) -> Mesh {
    mesh.to_bevy()
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_JOINT_INDEX,
            VertexAttributeValues::Uint16x4(each(mesh, |vertex| vertex.bones)),
        )
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_JOINT_WEIGHT,
            each(mesh, |vertex| vertex.weights),
        )
}

fn each<T>(mesh: &shapes::Mesh, attribute: impl Fn(&Vertex) -> T) -> Vec<T> {
    mesh.vertices.iter().map(attribute).collect()
}
