//! Water, fire, smoke and dust. All of it is one mesh of quads that never changes, and one draw:
//! `effects.wgsl` places each quad from a short list of tanks, fires and bursts.

mod bursts;
mod fire;
mod water;

use bevy::{
    asset::RenderAssetUsages,
    camera::visibility::NoFrustumCulling,
    mesh::{Indices, MeshVertexBufferLayoutRef, PrimitiveTopology},
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
};
use common::id::Id;
use shapes::{Model, Placement};
use sim::TICK;

use crate::{
    Performance, Stage, ToBevy, ViewSystems,
    look::{self, Daylight, Look, Surfaces},
    reload::shader,
};
use bursts::{Bursts, MOST_BURSTS};
use fire::{Fires, MOST_FIRES};
pub use water::{MOST_WATERS, Water};

/// As in `effects.wgsl`: how many there are of waters, bursts, fires and winds, and the quads of each.
const QUADS: [(usize, usize); 4] = [
    (MOST_WATERS, 1),
    (MOST_BURSTS, 28),
    (MOST_FIRES, 48),
    (1, 600),
];
/// The shaders' clock starts again after this many seconds, to keep its precision.
const CLOCK_WRAP: f32 = 3600.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<Veil>::default())
        .init_resource::<Effects>()
        .add_systems(Startup, (spawn, fire::spawn_lights))
        .add_systems(
            PostUpdate,
            (
                water::find.before(look::follow_weather),
                (keep_time, fire::burn, draw)
                    .chain()
                    .after(look::follow_weather),
            )
                .in_set(ViewSystems::Surround),
        );
}

#[derive(Resource, Default)]
pub(crate) struct Effects {
    /// The world's time, if one was shown in this frame. Effects then pause with it.
    played: Option<f32>,
    seconds: f32,
    fires: Fires,
    bursts: Bursts,
}

impl Effects {
    pub fn follow(&mut self, performance: &Performance) {
        let world = performance.world();
        let seconds = (world.tick() as f32 + performance.between) * TICK;
        self.fires.follow(world);
        // Several worlds in one picture, as on a contact sheet, have no one trail of dust.
        match self.played.replace(seconds) {
            Some(_) => self.bursts = default(),
            None => self.bursts.follow(performance),
        }
    }

    /// Says how an item is drawn in this frame, so that its flame, if it has one, goes with it.
    pub fn move_flame(&mut self, id: Id, model: &Model, placement: Placement, travel: f32) {
        if let Some(bone) = model.bone(fire::BONE) {
            let at = (placement * model.motion(bone, travel)).point(model.bones[bone].at);
            self.fires.moved.insert(id, at.to_bevy());
        }
    }
}

/// A fire or a burst. With a size of zero it is not drawn.
#[derive(ShaderType, Clone, Copy, Default)]
struct Source {
    at: Vec3,
    size: f32,
    /// The way that it is blown or thrown, in metres a second.
    drift: Vec3,
    seed: f32,
    /// For a burst only.
    age: f32,
    form: u32,
    /// Of the ground that it is thrown up from.
    colour: Vec3,
}

#[derive(ShaderType, Clone)]
struct Sources {
    bursts: [Source; MOST_BURSTS],
    fires: [Source; MOST_FIRES],
    seconds: f32,
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct Veil {
    #[uniform(0)]
    daylight: Daylight,
    #[uniform(1)]
    sources: Sources,
    #[texture(3)]
    #[sampler(4)]
    shelter: Option<Handle<Image>>,
}

impl Material for Veil {
    fn vertex_shader() -> ShaderRef {
        shader("effects").into()
    }

    fn fragment_shader() -> ShaderRef {
        shader("effects").into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Premultiplied
    }

    /// After the shade under his feet, and before an editor's outlines.
    fn depth_bias(&self) -> f32 {
        5e3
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

fn spawn(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, veils: Res<Assets<Veil>>) {
    // A vertex's position is its quad's family, its source, and then the quad and corner together.
    let mut corners = Vec::new();
    for (family, (sources, quads)) in QUADS.into_iter().enumerate() {
        // The nearest comes first in its list, and is drawn last.
        for source in (0..sources).rev() {
            corners.extend((0..4 * quads).map(|corner| [family, source, corner].map(|n| n as f32)));
        }
    }
    let indices = (0..corners.len() as u16)
        .step_by(4)
        .flat_map(|first| [0, 1, 2, 2, 1, 3].map(|corner| first + corner));
    let mesh = Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_indices(Indices::U16(indices.collect()))
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners);
    commands.spawn((
        Mesh3d(meshes.add(mesh)),
        MeshMaterial3d(veils.reserve_handle()),
        NoFrustumCulling,
    ));
}

fn keep_time(mut effects: ResMut<Effects>, time: Res<Time>, stage: Res<Stage>) {
    effects.seconds = (effects.played.take()).unwrap_or(time.elapsed_secs_wrapped());
    if !stage.is_playing() {
        effects.bursts = default();
    }
}

fn draw(
    effects: Res<Effects>,
    look: Res<Look>,
    surfaces: Res<Assets<Surfaces>>,
    veil: Single<&MeshMaterial3d<Veil>>,
    mut veils: ResMut<Assets<Veil>>,
) -> Result {
    let Surfaces {
        daylight, shelter, ..
    } = surfaces.get(&look.surfaces).cloned().unwrap_or_default();
    let sources = Sources {
        bursts: listed(effects.bursts.sources(effects.seconds)),
        fires: listed(effects.fires.shown.iter().map(|(_, source)| *source)),
        seconds: effects.seconds % CLOCK_WRAP,
    };
    Ok(veils.insert(
        &veil.0,
        Veil {
            daylight,
            sources,
            shelter,
        },
    )?)
}

/// The first `N`, with blanks after them if there are fewer.
fn listed<T: Default, const N: usize>(mut all: impl Iterator<Item = T>) -> [T; N] {
    std::array::from_fn(|_| all.next().unwrap_or_default())
}
