//! Writes each item's text on the panels of its model, with a quad for each sign.

pub(crate) mod atlas;

use std::{collections::BTreeMap, sync::Arc};

use bevy::{
    asset::RenderAssetUsages,
    mesh::{
        Indices, MeshVertexAttribute, MeshVertexBufferLayoutRef, PrimitiveTopology, VertexFormat,
    },
    pbr::{MaterialPipeline, MaterialPipelineKey},
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
};
use common::{
    glyphs::{Figure, Mark, Pigment, Writing},
    id::Id,
    level::{Item, Kind, Level, kind::Name},
};
use shapes::Panel;

use crate::{
    Stage, ViewSystems,
    look::{self, Daylight, Look, Surfaces},
    props::{self, Kit, Props},
    reload::shader,
};

/// How far a quad reaches beyond its sign, for the side of the cut and its shadow, in squares.
const MARGIN: f32 = 0.1;
/// After the position and the normal, as in `writing.wgsl`.
const ATTRIBUTES: [MeshVertexAttribute; 5] = [
    MeshVertexAttribute::new("across", 9101, VertexFormat::Float32x4),
    MeshVertexAttribute::new("places", 9102, VertexFormat::Float32x4),
    MeshVertexAttribute::new("pigment", 9103, VertexFormat::Float32x4),
    MeshVertexAttribute::new("stone", 9104, VertexFormat::Float32x4),
    MeshVertexAttribute::new("form", 9105, VertexFormat::Float32x4),
];

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<Signs>::default())
        .init_resource::<Scribe>()
        .add_systems(
            PostUpdate,
            (
                write.in_set(ViewSystems::Build).after(props::build),
                share_light
                    .in_set(ViewSystems::Surround)
                    .after(look::follow_weather),
            ),
        );
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Default, PartialEq)]
struct Signs {
    #[uniform(0)]
    daylight: Daylight,
    #[texture(1)]
    #[sampler(2)]
    skyline: Option<Handle<Image>>,
    #[texture(3)]
    #[sampler(4)]
    shelter: Option<Handle<Image>>,
    #[texture(5)]
    #[sampler(6)]
    atlas: Handle<Image>,
}

impl Material for Signs {
    fn vertex_shader() -> ShaderRef {
        shader("writing").into()
    }

    fn fragment_shader() -> ShaderRef {
        shader("writing").into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Blend
    }

    fn enable_shadows() -> bool {
        false
    }

    fn enable_prepass() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        _: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let all = [Mesh::ATTRIBUTE_POSITION, Mesh::ATTRIBUTE_NORMAL].into_iter();
        let located = (all.chain(ATTRIBUTES).zip(0..)).map(|(one, at)| one.at_shader_location(at));
        descriptor.vertex.buffers = vec![layout.0.get_layout(&located.collect::<Vec<_>>())?];
        Ok(())
    }
}

#[derive(Resource)]
struct Scribe {
    material: Handle<Signs>,
    atlas: Handle<Image>,
    written: HashMap<Id, Written>,
    /// The level as it was last seen, and what each of its leaves tells.
    level: Level,
    leaf_names: BTreeMap<Id, Name>,
}

/// Its entities are children of the prop's, so they move, hide and go with them.
struct Written {
    text: String,
    kit: Arc<Kit>,
    entities: Vec<Entity>,
}

impl FromWorld for Scribe {
    fn from_world(world: &mut World) -> Self {
        Self {
            material: world.add_asset(Signs::default()),
            atlas: world.add_asset(atlas::of_signs()),
            written: default(),
            level: default(),
            leaf_names: default(),
        }
    }
}

fn share_light(
    scribe: Res<Scribe>,
    look: Res<Look>,
    surfaces: Res<Assets<Surfaces>>,
    mut signs: ResMut<Assets<Signs>>,
) -> Result {
    let wanted = surfaces.get(&look.surfaces).map(|surfaces| Signs {
        daylight: surfaces.daylight.clone(),
        skyline: surfaces.skyline.clone(),
        shelter: surfaces.shelter.clone(),
        atlas: scribe.atlas.clone(),
    });
    if let Some(wanted) = wanted.filter(|wanted| signs.get(&scribe.material) != Some(wanted)) {
        signs.insert(&scribe.material, wanted)?;
    }
    Ok(())
}

fn text_of(item: &Item, leaf_names: &BTreeMap<Id, Name>) -> Option<String> {
    match &item.kind {
        Kind::Inscription(inscription) => Some(inscription.text.clone()),
        Kind::Sphinx(sphinx) => Some(sphinx.words().to_owned()),
        Kind::Leaf(_) => Some(format!(
            "{{{}}}",
            leaf_names.get(&item.id)?.in_egyptian().signs
        )),
        _ => None,
    }
}

fn write(
    mut commands: Commands,
    mut scribe: ResMut<Scribe>,
    mut meshes: ResMut<Assets<Mesh>>,
    stage: Res<Stage>,
    props: Res<Props>,
) {
    if !props.is_changed() {
        return;
    }
    let mut old = std::mem::take(&mut scribe.written);
    let earlier = std::mem::replace(&mut scribe.level, stage.level().clone());
    let changed = stage.level().changed_since(&earlier);
    let mut touched = (stage.level().items_among(&changed)).chain(earlier.items_among(&changed));
    if touched.any(|item| matches!(item.kind, Kind::Leaf(_) | Kind::Guardian(_))) {
        scribe.leaf_names = sim::leaf_names(stage.level());
    }
    let with_panels = (props.by_item.iter()).filter(|(_, prop)| !prop.kit.model.panels.is_empty());
    for (id, prop) in with_panels {
        let Some(text) =
            (stage.level().item(*id)).and_then(|item| text_of(item, &scribe.leaf_names))
        else {
            continue;
        };
        let is_current = |old: &Written| old.text == text && Arc::ptr_eq(&old.kit, &prop.kit);
        if old.get(id).is_some_and(is_current) {
            scribe.written.extend(old.remove_entry(id));
            continue;
        }
        let (writing, model) = (Writing::of(&text), &prop.kit.model);
        let entities = model.panels.iter().filter_map(|panel| {
            let parent = ChildOf(prop.piece(&model.bones[panel.bone].name)?);
            let mesh = Mesh3d(meshes.add(mesh(&writing, panel)?));
            let material = MeshMaterial3d(scribe.material.clone());
            Some(commands.spawn((mesh, material, parent)).id())
        });
        let (entities, kit) = (entities.collect(), prop.kit.clone());
        scribe.written.insert(
            *id,
            Written {
                text,
                kit,
                entities,
            },
        );
    }
    for entity in old.into_values().flat_map(|old| old.entities) {
        commands.entity(entity).try_despawn();
    }
}

/// None if nothing is written.
fn mesh(writing: &Writing, panel: &Panel) -> Option<Mesh> {
    let marks = writing.fitted(panel.size, panel.flow).marks;
    let (mut positions, mut indices) = (Vec::new(), Vec::new());
    let mut values = ATTRIBUTES.map(|_| Vec::new());
    for mark in &marks {
        indices.extend([0, 2, 1, 1, 2, 3].map(|corner| positions.len() as u32 + corner));
        let length = mark.scale / atlas::SQUARE;
        let flip = glam::vec2(if mark.faces_right { -1.0 } else { 1.0 }, 1.0);
        let half = mark.size / 2.0 / length;
        let (middle, radius) = match mark.figure {
            Figure::Sign(sign) => (atlas::corner(sign) + half, -1.0),
            Figure::Frame { radius } => (glam::Vec2::ZERO, radius / length),
        };
        for corner in [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]] {
            let out = (half + MARGIN * atlas::SQUARE) * glam::Vec2::from(corner);
            let (place, at) = (middle + out * flip, mark.middle + out * length);
            positions.push(panel.point(at).to_array());
            let own = [
                panel.right.extend(length * flip.x).to_array(),
                [place.x, place.y, at.x, at.y],
                paint(mark, panel),
                panel.colour.extend(panel.wear).to_array(),
                [half.x, half.y, radius, panel.relief],
            ];
            (values.iter_mut().zip(own)).for_each(|(values, own)| values.push(own));
        }
    }
    let normals = vec![panel.right.cross(panel.up).to_array(); positions.len()];
    let mut mesh = Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
    .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
    .with_inserted_indices(Indices::U32(indices));
    (ATTRIBUTES.into_iter().zip(values)).for_each(|(name, all)| mesh.insert_attribute(name, all));
    (!marks.is_empty()).then_some(mesh)
}

/// What is neither carved nor painted is drawn in ink. On dark stone, black becomes white.
fn paint(mark: &Mark, panel: &Panel) -> [f32; 4] {
    let pigment = match Some(mark.pigment()).filter(|_| panel.is_painted) {
        None | Some(Pigment::Black) if panel.colour.max_element() < 0.2 => Pigment::White,
        pigment => pigment.unwrap_or(Pigment::Black),
    };
    let [red, green, blue] = pigment.srgb();
    let strength = f32::from(panel.is_painted || panel.relief == 0.0);
    (Color::srgb_u8(red, green, blue)
        .with_alpha(strength)
        .to_linear())
    .to_f32_array()
}
