//! Light that is drawn but lights nothing, such as a gaze or a halo: one mesh, made afresh each frame.

use std::f32::consts::TAU;

use bevy::{
    asset::RenderAssetUsages,
    camera::visibility::NoFrustumCulling,
    mesh::{MeshVertexBufferLayoutRef, PrimitiveTopology},
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
};

use crate::{Eye, Silhouettes, ViewSystems, reload::shader};

const HALO_SIDES: u8 = 16;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<Glimmer>::default())
        .init_resource::<Glimmers>()
        .add_systems(PostUpdate, draw.in_set(ViewSystems::Surround));
}

/// Those of this frame. Colours are premultiplied, so one with no alpha only adds.
#[derive(Resource, Default)]
pub(crate) struct Glimmers {
    /// Three for each triangle.
    corners: Vec<Corner>,
    /// The middle, radius and colour of each. They face the camera.
    pub halos: Vec<(Vec3, f32, Vec4)>,
}

#[derive(Clone, Copy)]
pub struct Corner {
    pub at: Vec3,
    pub colour: Vec4,
    /// How many rings out it is, and how strongly they show.
    pub rings: Vec2,
}

impl Corner {
    pub fn plain(at: Vec3, colour: Vec4) -> Self {
        Self {
            at,
            colour,
            rings: Vec2::ZERO,
        }
    }
}

impl Glimmers {
    /// Fills between two rows of corners.
    pub fn band(&mut self, one: &[Corner], other: &[Corner]) {
        for (a, b) in one.windows(2).zip(other.windows(2)) {
            self.corners.extend([a[0], a[1], b[0], b[0], a[1], b[1]]);
        }
    }

    /// Two crossed ribbons, so that it shows from any side.
    pub fn ray(&mut self, ends: [Corner; 2], radius: f32) {
        let way = (ends[1].at - ends[0].at).normalize_or(Vec3::Z);
        for aside in <[Vec3; 2]>::from(way.any_orthonormal_pair()) {
            let edge = |by: f32| {
                ends.map(|end| Corner {
                    at: end.at + aside * by,
                    ..end
                })
            };
            self.band(&edge(-radius), &edge(radius));
        }
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct Glimmer {}

impl Material for Glimmer {
    fn fragment_shader() -> ShaderRef {
        shader("glimmer").into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Premultiplied
    }

    fn enable_shadows() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.primitive.cull_mode = None;
        Ok(())
    }
}

fn draw(
    mut commands: Commands,
    mut glimmers: ResMut<Glimmers>,
    mut drawn: Local<Option<(Entity, Handle<Mesh>)>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Glimmer>>,
    eye: Single<&Transform, With<Eye>>,
    silhouettes: Option<Res<Silhouettes>>,
) -> Result {
    for (middle, radius, colour) in std::mem::take(&mut glimmers.halos) {
        // Drawn nearer than it is, so that it does not cut into the floor.
        let middle = middle + eye.back() * 0.6 * radius;
        let ring = |out: f32| {
            let corner = |side: u8| {
                let round = Vec2::from_angle(TAU * f32::from(side) / f32::from(HALO_SIDES));
                let at = middle + eye.rotation * round.extend(0.0) * radius * out;
                Corner::plain(at, colour * (1.0 - out) * (1.0 - out) * (1.0 - out))
            };
            (0..=HALO_SIDES).map(corner).collect::<Vec<_>>()
        };
        for pair in [0.0, 0.2, 0.4, 0.6, 0.8, 1.0].map(ring).windows(2) {
            glimmers.band(&pair[0], &pair[1]);
        }
    }
    let corners = std::mem::take(&mut glimmers.corners);
    if corners.is_empty() || silhouettes.is_some() {
        drawn
            .take()
            .inspect(|(entity, _)| commands.entity(*entity).despawn());
        return Ok(());
    }
    let each = || corners.iter();
    let mesh = Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_POSITION,
        Vec::from_iter(each().map(|it| it.at)),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Y; corners.len()])
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_UV_0,
        Vec::from_iter(each().map(|it| it.rings)),
    )
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_COLOR,
        Vec::from_iter(each().map(|it| it.colour)),
    );
    let (_, handle) = drawn.get_or_insert_with(|| {
        let (handle, material) = (meshes.reserve_handle(), materials.add(Glimmer {}));
        let parts = (
            Mesh3d(handle.clone()),
            MeshMaterial3d(material),
            NoFrustumCulling,
        );
        (commands.spawn(parts).id(), handle)
    });
    Ok(meshes.insert(&*handle, mesh)?)
}
