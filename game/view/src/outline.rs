//! Lines round the items that an editor has selected or is pointing at.

use std::sync::Arc;

use bevy::{
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
};
use common::id::Id;
use shapes::{Model, Placement};

use crate::{
    Stage, ToBevy, ViewSystems, convert,
    props::{self, Props},
    reload::shader,
};

/// Colours in linear light, and widths as a share of the picture's height.
const SELECTED: Vec4 = vec4(1.0, 0.66, 0.04, 0.005);
const HOVERED: Vec4 = vec4(1.0, 0.95, 0.8, 0.0025);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<Line>::default())
        .add_systems(
            PostUpdate,
            draw.in_set(ViewSystems::Build).after(props::build),
        );
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct Line {
    #[uniform(0)]
    style: Vec4,
}

impl Material for Line {
    fn vertex_shader() -> ShaderRef {
        shader("outline").into()
    }

    fn fragment_shader() -> ShaderRef {
        shader("outline").into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Blend
    }

    /// Drawn last, since it spoils the depths behind it.
    fn depth_bias(&self) -> f32 {
        1e4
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
        if let Some(depth) = &mut descriptor.depth_stencil {
            depth.depth_write_enabled = Some(true);
        }
        Ok(())
    }
}

struct Outlines {
    selected: Handle<Line>,
    hovered: Handle<Line>,
    drawn: HashMap<Id, Outline>,
    /// By the address of the model, which an outline keeps alive.
    hulls: HashMap<usize, Arc<Handle<Mesh>>>,
}

struct Outline {
    entity: Entity,
    model: Arc<Model>,
    placement: Placement,
    is_selected: bool,
    _hull: Arc<Handle<Mesh>>,
}

impl FromWorld for Outlines {
    fn from_world(world: &mut World) -> Self {
        let [selected, hovered] = [SELECTED, HOVERED].map(|style| world.add_asset(Line { style }));
        Self {
            selected,
            hovered,
            drawn: default(),
            hulls: default(),
        }
    }
}

fn draw(
    mut commands: Commands,
    mut outlines: Local<Outlines>,
    mut meshes: ResMut<Assets<Mesh>>,
    stage: Res<Stage>,
    props: Res<Props>,
) {
    let Outlines {
        selected,
        hovered,
        drawn,
        hulls,
    } = &mut *outlines;
    let mut earlier = std::mem::take(drawn);
    let only_hovered = stage.hovered.filter(|id| !stage.selected.contains(id));
    for &id in stage
        .selected
        .iter()
        .chain(&only_hovered)
        .filter(|_| !stage.is_playing())
    {
        let Some(prop) = props.by_item.get(&id) else {
            continue;
        };
        let (model, is_selected) = (&prop.kit.model, Some(id) != only_hovered);
        let still_fits = earlier
            .get(&id)
            .is_some_and(|old| Arc::ptr_eq(&old.model, model) && old.is_selected == is_selected);
        let mut outline = still_fits
            .then(|| earlier.remove(&id))
            .flatten()
            .unwrap_or_else(|| {
                let hull = hulls
                    .entry(Arc::as_ptr(model).addr())
                    .or_insert_with(|| Arc::new(meshes.add(hull(model))));
                let line = MeshMaterial3d(if is_selected {
                    selected.clone()
                } else {
                    hovered.clone()
                });
                let entity = commands
                    .spawn((Mesh3d(Handle::clone(hull)), line, prop.placement.to_bevy()))
                    .id();
                Outline {
                    entity,
                    model: model.clone(),
                    placement: prop.placement,
                    is_selected,
                    _hull: hull.clone(),
                }
            });
        if std::mem::replace(&mut outline.placement, prop.placement) != prop.placement {
            commands
                .entity(outline.entity)
                .insert(prop.placement.to_bevy());
        }
        drawn.insert(id, outline);
    }
    earlier
        .into_values()
        .for_each(|old| commands.entity(old.entity).despawn());
    hulls.retain(|_, hull| Arc::strong_count(hull) > 1);
}

/// The model once for each layer of `outline.wgsl`, with one normal at each place so that it swells
/// without splitting.
fn hull(model: &Model) -> Mesh {
    let place = |at: glam::Vec3| (at * 500.0).round().as_ivec3().to_array();
    let mut outward: HashMap<_, glam::Vec3> = HashMap::new();
    for corners in model.mesh.faces() {
        let middle = corners.iter().map(|corner| corner.at).sum::<glam::Vec3>() / 3.0;
        for corner in corners {
            // The normals of a leaf's two sides cancel, which leaves it to spread from its middle.
            *outward.entry(place(corner.at)).or_default() +=
                corner.normal + 0.1 * (corner.at - middle).normalize_or_zero();
        }
    }
    let (mut mesh, mut layers) = (shapes::Mesh::default(), Vec::new());
    for layer in [0.0, 1.0, 2.0] {
        let first = mesh.vertices.len() as u32;
        let triangles = model.mesh.triangles.iter();
        mesh.triangles
            .extend(triangles.map(|triangle| triangle.map(|index| first + index)));
        mesh.vertices.extend_from_slice(&model.mesh.vertices);
        layers.resize(mesh.vertices.len(), Vec2::splat(layer));
    }
    for vertex in &mut mesh.vertices {
        vertex.normal = outward.get(&place(vertex.at)).copied().unwrap_or_default();
    }
    convert::bare(&mesh).with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, layers)
}
