//! Keeps an entity for each tile of ground that the eye needs, with the water that lies on it.

use bevy::{
    asset::RenderAssetUsages,
    light::NotShadowCaster,
    mesh::{Indices, PrimitiveTopology},
    platform::collections::{HashMap, HashSet},
    prelude::*,
    render::render_resource::AsBindGroup,
    shader::ShaderRef,
};
use shapes::terrain::{Corner, Tile};

use crate::{
    Eye, Stage, ToShapes, ViewSystems,
    look::{self, Daylight, Look, Surfaces},
    reload::shader,
};

/// The layers of the land, each with a shader of that name.
const LAYERS: [&str; 3] = ["ground", "pond", "tracks"];
const GROUND: usize = 0;
const WATER: usize = 1;
pub const TRACKS: usize = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((layer::<GROUND>, layer::<WATER>, layer::<TRACKS>))
        .add_systems(PostUpdate, lay_tiles.in_set(ViewSystems::Surround));
}

fn layer<const LAYER: usize>(app: &mut App) {
    app.add_plugins(MaterialPlugin::<Land<LAYER>>::default());
    let handle = app.world_mut().add_asset(Land::<LAYER>::default());
    app.insert_resource(Layer(handle)).add_systems(
        PostUpdate,
        (follow_light::<LAYER>.after(look::follow_weather)).in_set(ViewSystems::Surround),
    );
}

#[derive(Resource)]
pub struct Layer<const LAYER: usize>(Handle<Land<LAYER>>);

impl<const LAYER: usize> Layer<LAYER> {
    pub fn drawn(&self, mesh: Handle<Mesh>) -> impl Bundle {
        (Mesh3d(mesh), MeshMaterial3d(self.0.clone()))
    }
}

/// Lit as everything solid is.
#[derive(Asset, TypePath, AsBindGroup, Clone, Default, PartialEq)]
struct Land<const LAYER: usize> {
    #[uniform(0)]
    daylight: Daylight,
    #[texture(1)]
    #[sampler(2)]
    skyline: Option<Handle<Image>>,
    #[texture(3)]
    #[sampler(4)]
    shelter: Option<Handle<Image>>,
}

impl<const LAYER: usize> Material for Land<LAYER> {
    fn vertex_shader() -> ShaderRef {
        shader(LAYERS[LAYER]).into()
    }

    fn fragment_shader() -> ShaderRef {
        shader(LAYERS[LAYER]).into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        match LAYER {
            GROUND => AlphaMode::Opaque,
            _ => AlphaMode::Premultiplied,
        }
    }

    /// Tracks lie under everything else that is seen through.
    fn depth_bias(&self) -> f32 {
        if LAYER == TRACKS { -5e3 } else { 0.0 }
    }
}

fn follow_light<const LAYER: usize>(
    (look, layer): (Res<Look>, Res<Layer<LAYER>>),
    surfaces: Res<Assets<Surfaces>>,
    mut lands: ResMut<Assets<Land<LAYER>>>,
) -> Result {
    let Surfaces {
        daylight,
        skyline,
        shelter,
        ..
    } = surfaces.get(&look.surfaces).cloned().unwrap_or_default();
    let wanted = Land {
        daylight,
        skyline,
        shelter,
    };
    if lands.get(&layer.0) != Some(&wanted) {
        lands.insert(&layer.0, wanted)?;
    }
    Ok(())
}

fn lay_tiles(
    mut commands: Commands,
    mut laid: Local<HashMap<Tile, Entity>>,
    mut stage: ResMut<Stage>,
    mut meshes: ResMut<Assets<Mesh>>,
    (ground, water): (Res<Layer<GROUND>>, Res<Layer<WATER>>),
    eye: Single<&Transform, With<Eye>>,
) {
    let stale = std::mem::take(&mut stage.stale_ground);
    let wanted: HashSet<_> = Tile::around(eye.translation.to_shapes(), stage.terrain())
        .into_iter()
        // A tomb brings its own desert.
        .filter(|_| stage.tomb().is_none())
        .collect();
    let is_spent =
        |tile: &Tile| !wanted.contains(tile) || stale.iter().any(|area| tile.is_touched_by(*area));
    for (_, entity) in laid.extract_if(|tile, _| is_spent(tile)) {
        commands.entity(entity).despawn();
    }
    for tile in wanted {
        laid.entry(tile).or_insert_with(|| {
            let built = tile.mesh(stage.terrain());
            let mesh = of_ground(&built.corners, Tile::triangles().flatten().collect());
            let mut entity = commands.spawn(ground.drawn(meshes.add(mesh)));
            if !built.water.is_empty() {
                let mesh = meshes.add(of_water(built.water.as_flattened()));
                entity.with_child((water.drawn(mesh), NotShadowCaster));
            }
            entity.id()
        });
    }
}

/// A mesh with one attribute of each vertex, to which more are added.
pub fn positioned<V>(vertices: &[V], indices: Vec<u16>, at: impl Fn(&V) -> [f32; 3]) -> Mesh {
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_indices(Indices::U16(indices))
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, each(vertices, at))
}

pub fn each<V, T>(vertices: &[V], attribute: impl Fn(&V) -> T) -> Vec<T> {
    vertices.iter().map(attribute).collect()
}

/// As `ground.wgsl` reads it.
fn of_ground(corners: &[Corner], indices: Vec<u16>) -> Mesh {
    positioned(corners, indices, |corner| corner.at.to_array())
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_NORMAL,
            each(corners, |corner| corner.normal.to_array()),
        )
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_UV_0,
            each(corners, |corner| {
                [corner.soil.patterns.x, corner.soil.patterns.y]
            }),
        )
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_UV_1,
            each(corners, |corner| {
                [corner.soil.patterns.z, corner.soil.patterns.w]
            }),
        )
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_TANGENT,
            each(corners, |corner| {
                [corner.lee.x, corner.lee.y, corner.fold, corner.depth]
            }),
        )
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_COLOR,
            each(corners, |corner| {
                corner.soil.colour.extend(corner.soil.ripples).to_array()
            }),
        )
}

/// As `pond.wgsl` reads it, and seen from both sides.
fn of_water(corners: &[Corner]) -> Mesh {
    let indices = (0..corners.len() as u16)
        .step_by(4)
        .flat_map(|first| [0, 1, 2, 0, 2, 3, 2, 1, 0, 3, 2, 0].map(|corner| first + corner));
    positioned(corners, indices.collect(), |corner| corner.at.to_array()).with_inserted_attribute(
        Mesh::ATTRIBUTE_NORMAL,
        each(corners, |corner| {
            [corner.flow.x, corner.depth, corner.flow.y]
        }),
    )
}
