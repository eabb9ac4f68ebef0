//! The camera, the sun, the sky, and the one material that everything solid is drawn with.

use bevy::{
    camera::visibility::NoFrustumCulling,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::{
        CascadeShadowConfig, CascadeShadowConfigBuilder,
        cluster::{ClusterConfig, GlobalClusterSettings},
    },
    math::{FloatPow, ops},
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
};
use common::level::{Air, Ground, Weather};
use shapes::{Detail, terrain::Soil};

use crate::{
    Stage, ToBevy, ViewSystems,
    effects::{MOST_WATERS, Water},
    reload::shader,
    vault::{Court, Vault},
    writing::atlas,
};

/// WebGL2 has only one.
const CASCADES: usize = if cfg!(target_arch = "wasm32") { 1 } else { 2 };

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        MaterialPlugin::<Surfaces>::default(),
        MaterialPlugin::<Sky>::default(),
    ))
    .init_resource::<Look>()
    .init_resource::<Style>()
    .init_resource::<Ambience>()
    .add_systems(Startup, (spawn_sun_and_sky, cluster_on_processor))
    .add_systems(
        PostUpdate,
        (follow_weather, fit_shadows).in_set(ViewSystems::Surround),
    );
}

/// The player's choices of how things are drawn. A change shows in the next frame.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub figures: Detail,
    pub light: Shading,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shading {
    #[default]
    Smooth,
    /// One tone in the light and one in the shade.
    Banded,
}

/// Marks the camera that the sand's detail and the shadows are fitted to.
#[derive(Component, Default)]
pub struct Eye;

/// A camera with the game's look. Give it a `Transform`, and a `RenderTarget` if it needs one.
pub fn camera() -> impl Bundle {
    let lens = PerspectiveProjection {
        fov: shapes::FIELD_OF_VIEW,
        near: 0.1,
        far: 5000.0,
        ..default()
    };
    (
        Eye,
        Camera3d::default(),
        Projection::Perspective(lens),
        Tonemapping::None,
        DebandDither::Disabled,
        ClusterConfig::Single,
    )
}

impl Stage {
    pub(crate) fn height_above_sand(&self, at: Vec3) -> f32 {
        (at.y - self.terrain().height(at.x, at.z)).max(0.0)
    }
}

/// As in `light.wgsl`.
#[derive(ShaderType, Clone, Default, PartialEq)]
pub(crate) struct Daylight {
    to_sun: Vec3,
    haze: f32,
    sunlight: Vec4,
    shade: Vec4,
    horizon: Vec4,
    zenith: Vec4,
    downwind: Vec2,
    level_size: f32,
    banded: f32,
    dust: Vec4,
    gale: f32,
    mirage: f32,
    ripples: u32,
    brink: f32,
    endless: f32,
    ranges: f32,
    flood: f32,
    shelter: Vec4,
    court: Court,
    waters: [Water; MOST_WATERS],
}

/// What shaders need to know of the level, apart from its weather.
#[derive(Resource, Default)]
pub(crate) struct Ambience {
    pub skyline: Option<Handle<Image>>,
    /// The area that the map covers, and the map.
    pub shelter: Option<(Vec4, Handle<Image>)>,
    pub court: Court,
    /// The surface of the pond or river that the eye is in.
    pub flood: Option<f32>,
    pub waters: [Water; MOST_WATERS],
}

impl Daylight {
    fn of(weather: &Weather, ground: &Ground, shading: Shading) -> Self {
        let turned = |degrees: f32| Quat::from_rotation_y(degrees.to_radians());
        let raised = Quat::from_rotation_x(-weather.sun_height.to_radians());
        // From one with the sun on the horizon to zero with it high.
        let evening = (1.0 - weather.sun_height / 45.0).max(0.0).squared();
        let between = |day: Vec3, dusk: Vec3| day.lerp(dusk, evening).extend(1.0);
        let colour = |[r, g, b]: [u8; 3]| Color::srgb_u8(r, g, b).to_linear().to_vec3();
        let downwind = turned(weather.wind) * Vec3::Z;
        let gale = weather.air.strength();
        let clear = Self {
            to_sun: turned(weather.sun) * raised * Vec3::Z,
            haze: 0.0007 * ops::powf(20.0, weather.haze),
            sunlight: between(vec3(1.05, 1.07, 1.1), vec3(1.4, 0.98, 0.62)),
            shade: between(vec3(0.39, 0.41, 1.12), vec3(0.31, 0.3, 0.95)),
            horizon: between(colour([0xF2, 0xE3, 0xCA]), colour([0xF4, 0xC8, 0xA0])),
            zenith: between(colour([0x6E, 0x9F, 0xCC]), colour([0x62, 0x82, 0xB4])),
            downwind: downwind.xz(),
            level_size: ground.size,
            dust: (Soil::of(ground.cover).colour.to_bevy().lerp(Vec3::ONE, 0.2)).extend(1.0),
            gale,
            mirage: weather.mirage * (1.0 - gale.squared()) * (1.0 - evening),
            ripples: ground.ripples as u32,
            brink: 0.5 - 0.47 * ground.sharpness.sqrt(),
            endless: ground.endless.into(),
            ranges: ground.hills * f32::from(ground.endless),
            banded: (shading == Shading::Banded).into(),
            ..default()
        };
        match weather.air {
            Air::Storm => clear.in_storm(),
            _ => clear,
        }
    }

    /// Dust fills the sky, dims the sun and lights the shade.
    fn in_storm(self) -> Self {
        let dust = self.dust * self.sunlight;
        Self {
            haze: 0.016 + 2.0 * self.haze,
            sunlight: self.sunlight * vec4(0.86, 0.8, 0.72, 1.0),
            shade: self.shade.lerp(vec4(0.62, 0.52, 0.6, 1.0), 0.7),
            horizon: self.horizon.lerp(dust * 0.85, 0.85),
            zenith: self.zenith.lerp(dust * vec4(0.75, 0.62, 0.55, 1.0), 0.92),
            ..self
        }
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Default, PartialEq)]
pub(crate) struct Surfaces {
    #[uniform(0)]
    pub daylight: Daylight,
    #[texture(1)]
    #[sampler(2)]
    pub skyline: Option<Handle<Image>>,
    #[texture(3)]
    #[sampler(4)]
    pub shelter: Option<Handle<Image>>,
    #[texture(5)]
    #[sampler(6)]
    carving: Handle<Image>,
}

impl Material for Surfaces {
    fn fragment_shader() -> ShaderRef {
        shader("surface").into()
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
pub(crate) struct Sky {
    #[uniform(0)]
    daylight: Daylight,
}

impl Material for Sky {
    fn vertex_shader() -> ShaderRef {
        shader("sky").into()
    }

    fn fragment_shader() -> ShaderRef {
        shader("sky").into()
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

#[derive(Resource)]
pub(crate) struct Look {
    pub surfaces: Handle<Surfaces>,
    sky: Handle<Sky>,
    carving: Handle<Image>,
}

impl FromWorld for Look {
    fn from_world(world: &mut World) -> Self {
        Self {
            surfaces: world.add_asset(Surfaces::default()),
            carving: world.add_asset(atlas::of_wall()),
            sky: world.add_asset(Sky::default()),
        }
    }
}

impl Look {
    pub fn drawn(&self, mesh: Handle<Mesh>) -> impl Bundle {
        (Mesh3d(mesh), MeshMaterial3d(self.surfaces.clone()))
    }
}

fn spawn_sun_and_sky(mut commands: Commands, look: Res<Look>, mut meshes: ResMut<Assets<Mesh>>) {
    commands.spawn(DirectionalLight {
        shadow_maps_enabled: true,
        shadow_depth_bias: 0.03,
        ..default()
    });
    commands.spawn((
        Mesh3d(meshes.add(Cuboid::default())),
        MeshMaterial3d(look.sky.clone()),
        NoFrustumCulling,
    ));
}

/// As under WebGL2. With a single cluster, Bevy's own way loses lights that are far off.
fn cluster_on_processor(settings: Option<ResMut<GlobalClusterSettings>>) {
    if let Some(mut settings) = settings {
        settings.gpu_clustering = None;
    }
}

pub(crate) fn follow_weather(
    stage: Res<Stage>,
    look: Res<Look>,
    style: Res<Style>,
    (ambience, vault): (Res<Ambience>, Res<Vault>),
    mut sun: Single<&mut Transform, With<DirectionalLight>>,
    mut surfaces: ResMut<Assets<Surfaces>>,
    mut skies: ResMut<Assets<Sky>>,
) -> Result {
    let header = stage.level().header();
    let (area, shelter) = ambience.shelter.clone().unzip();
    let weather = Weather {
        sun: vault.sun().unwrap_or(header.weather.sun),
        ..header.weather
    };
    let daylight = Daylight {
        court: ambience.court,
        shelter: area.unwrap_or_default(),
        waters: ambience.waters,
        flood: ambience.flood.unwrap_or(f32::MIN),
        ..Daylight::of(&weather, &header.ground, style.light)
    };
    let wanted = Surfaces {
        daylight: daylight.clone(),
        skyline: ambience.skyline.clone(),
        shelter,
        carving: look.carving.clone(),
    };
    // Only when it differs, since Bevy then looks again at everything drawn with it.
    if surfaces.get(&look.surfaces) != Some(&wanted) {
        sun.look_to(-daylight.to_sun, Vec3::Y);
        skies.insert(&look.sky, Sky { daylight })?;
        surfaces.insert(&look.surfaces, wanted)?;
    }
    Ok(())
}

/// Shadows are sharp near the boy, and reach as far as a high camera looks.
fn fit_shadows(
    stage: Res<Stage>,
    eye: Single<&Transform, With<Eye>>,
    mut shadows: Single<&mut CascadeShadowConfig>,
) {
    let height = match stage.tomb() {
        Some(_) => 8.0,
        None => stage.height_above_sand(eye.translation).max(8.0),
    };
    // In steps, since every change of size makes the shadows' edges crawl.
    let scale = ops::exp2((ops::log2(height / 8.0) * 2.0).ceil() / 2.0);
    **shadows = CascadeShadowConfigBuilder {
        num_cascades: CASCADES,
        first_cascade_far_bound: 16.0 * scale,
        maximum_distance: CASCADES as f32 * (25.0 + 20.0 * scale),
        ..default()
    }
    .build();
}
