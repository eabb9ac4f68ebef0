//! Draws the stone of the tomb on the stage, and in play leaves out whatever is far from the eye.

use std::sync::Arc;

use bevy::{
    camera::{
        primitives::Aabb,
        visibility::{NoFrustumCulling, RenderLayers},
    },
    light::NotShadowCaster,
    math::ops,
    prelude::*,
    render::render_resource::ShaderType,
};
use common::tomb::View;
use shapes::{
    Bounds, Models,
    tomb::{
        Built,
        shell::{Audience, Ornaments, Shell},
    },
};

use crate::{
    Eye, Stage, ToBevy, ToShapes, ViewSystems,
    look::{self, Ambience, Look},
};

/// How far he sees underground, in metres, as in `shelter.wgsl`.
const SIGHT: f32 = 30.0;
const SIGHT_FROM_SIDE: f32 = 19.0;
/// The sun casts shadows only while the eye is this near the court.
const SUNNY: f32 = 7.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Vault>().add_systems(
        PostUpdate,
        (
            build.in_set(ViewSystems::Build),
            (look_round, hide_unseen)
                .chain()
                .in_set(ViewSystems::Surround)
                .before(look::follow_weather),
        ),
    );
}

#[derive(Resource, Default)]
pub(crate) struct Vault {
    drawn: Option<Drawn>,
    /// The air that the eye may see into. None if nothing is left out.
    seen: Option<Vec<Bounds>>,
}

struct Drawn {
    tomb: Arc<Built>,
    models: Arc<Models>,
    audience: Audience,
    shell: Shell,
    /// One for each room, and then one for the outside.
    entities: Vec<Entity>,
}

/// As in `light.wgsl`.
#[derive(ShaderType, Clone, Copy, Default, PartialEq)]
pub(crate) struct Court {
    min: Vec3,
    /// 0 with no tomb, 1 walked through, 2 from the side and 3 in an editor.
    showing: u32,
    max: Vec3,
    /// Everything higher than this is out of doors.
    surface: f32,
    /// Where a shaft of light falls.
    falcon: Vec3,
}

#[derive(Component)]
struct Stonework;

#[derive(Component)]
struct Unseen;

impl Vault {
    pub fn may_see(&self, at: Vec3) -> bool {
        let holds = |air: &Bounds| gap(*air, at) < 1.0;
        self.seen.as_ref().is_none_or(|seen| seen.iter().any(holds))
    }

    /// The bearing from which the sun lights the portal, in degrees.
    pub fn sun(&self) -> Option<f32> {
        let Drawn { tomb, shell, .. } = self.drawn.as_ref()?;
        let aslant = if tomb.view == View::Side { 62.0 } else { 28.0 };
        Some(ops::atan2(-shell.inward.x, -shell.inward.z).to_degrees() + aslant)
    }
}

fn gap(bounds: Bounds, at: Vec3) -> f32 {
    at.distance(at.clamp(bounds.min.to_bevy(), bounds.max.to_bevy()))
}

fn build(
    mut commands: Commands,
    mut vault: ResMut<Vault>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut ornaments: Local<Option<(Arc<Models>, Ornaments)>>,
    stage: Res<Stage>,
    look: Res<Look>,
) {
    let audience = match stage.is_playing() {
        true => Audience::Player,
        false => Audience::Editor,
    };
    let is_stale = |drawn: &mut Drawn| {
        drawn.audience != audience
            || !Arc::ptr_eq(&drawn.models, stage.models())
            || (stage.tomb()).is_none_or(|tomb| !Arc::ptr_eq(tomb, &drawn.tomb))
    };
    for entity in (vault.drawn.take_if(is_stale).into_iter()).flat_map(|old| old.entities) {
        commands.entity(entity).despawn();
    }
    let Some(tomb) = stage.tomb().filter(|_| vault.drawn.is_none()) else {
        return;
    };
    ornaments.take_if(|(models, _)| !Arc::ptr_eq(models, stage.models()));
    let (_, ornaments) = ornaments.get_or_insert_with(|| {
        (
            stage.models().clone(),
            Ornaments::new(stage.models().recipes()),
        )
    });
    let mut shell = Shell::of(tomb, ornaments, audience);
    let mut parts = std::mem::take(&mut shell.rooms);
    parts.push(std::mem::take(&mut shell.outside));
    let entities = parts.iter().map(|part| {
        // The shader works out the shadow of the court's walls.
        let mut entity = commands.spawn((Stonework, NotShadowCaster, Visibility::Inherited));
        if !part.triangles.is_empty() {
            entity.insert(look.drawn(meshes.add(part.to_bevy())));
        }
        entity.id()
    });
    vault.drawn = Some(Drawn {
        entities: entities.collect(),
        tomb: tomb.clone(),
        models: stage.models().clone(),
        audience,
        shell,
    });
}

/// The boxes of air that are joined to the eye's own without going out of sight.
fn within_sight(shell: &Shell, eye: Vec3, sight: f32) -> Vec<usize> {
    let far = |index: &usize| {
        let air = &shell.air[*index];
        // From above the desert he looks down into the court, whatever is nearer.
        let is_above = air.is_court() && eye.y > air.bounds.max.y;
        gap(air.bounds, eye).min(if is_above { 0.01 } else { f32::MAX })
    };
    let nearest = (0..shell.air.len()).min_by(|a, b| far(a).total_cmp(&far(b)));
    let mut seen = Vec::from_iter(nearest);
    let mut done = 0;
    while let Some(&index) = seen.get(done) {
        for next in &shell.neighbours[index] {
            if far(next) < sight && !seen.contains(next) {
                seen.push(*next);
            }
        }
        done += 1;
    }
    seen
}

fn look_round(
    mut vault: ResMut<Vault>,
    mut ambience: ResMut<Ambience>,
    mut sun: Single<&mut DirectionalLight>,
    mut stonework: Query<&mut Visibility, With<Stonework>>,
    eye: Single<&Transform, With<Eye>>,
) {
    let (eye, Vault { drawn, seen }) = (eye.translation, &mut *vault);
    let mut is_sunny = drawn.is_none();
    (*seen, ambience.court) = (None, Court::default());
    if let Some(drawn) = drawn {
        let (shell, is_side) = (&drawn.shell, drawn.tomb.view == View::Side);
        let falcon =
            (drawn.tomb.switches.first()).and_then(|first| drawn.tomb.level.item(first.item));
        let ravine = Vec3::Z * if is_side { 1e4 } else { 0.0 };
        ambience.court = Court {
            min: shell.court.min.to_bevy() - ravine,
            showing: 3,
            max: shell.court.max.to_bevy() + ravine,
            surface: f32::MAX,
            falcon: falcon.map_or(Vec3::NEG_Y * 1e3, |item| item.at.to_bevy()),
        };
        if drawn.audience == Audience::Player {
            let near = within_sight(shell, eye, if is_side { SIGHT_FROM_SIDE } else { SIGHT });
            let near: Vec<_> = near.into_iter().map(|index| shell.air[index]).collect();
            let point = Bounds::around([eye.to_shapes()]);
            let is_roofed = (near.iter()).any(|air| !air.is_court() && air.bounds.overlaps(point));
            let sees_court = near.iter().any(|air| air.is_court());
            let is_outdoors = !is_side && !is_roofed && sees_court;
            is_sunny = sees_court && (is_outdoors || gap(shell.court, eye) < SUNNY);
            ambience.court.showing = 1 + u32::from(is_side);
            if is_outdoors {
                ambience.court.surface = shell.court.max.y - 0.1;
            }
            for (room, &entity) in drawn.entities.iter().enumerate() {
                let is_shown = match room + 1 == drawn.entities.len() {
                    true => is_side || is_outdoors,
                    false => near.iter().any(|air| air.near == room),
                };
                if let Ok(mut visibility) = stonework.get_mut(entity) {
                    visibility.set_if_neq(match is_shown {
                        true => Visibility::Inherited,
                        false => Visibility::Hidden,
                    });
                }
            }
            *seen = Some(near.iter().map(|air| air.bounds).collect());
        }
    }
    if sun.shadow_maps_enabled != is_sunny {
        sun.shadow_maps_enabled = is_sunny;
    }
}

type Furniture = (Without<Stonework>, Without<NoFrustumCulling>);

/// By layers, which leaves `Visibility` to whatever owns each thing.
fn hide_unseen(
    mut commands: Commands,
    vault: Res<Vault>,
    unseen: Query<Entity, With<Unseen>>,
    things: Query<(Entity, &GlobalTransform, &Aabb), Furniture>,
) {
    let is_seen = |(_, place, bounds): (Entity, &GlobalTransform, &Aabb)| {
        vault.may_see(place.transform_point(bounds.center.into()))
    };
    for entity in (unseen.iter()).filter(|&entity| things.get(entity).ok().is_none_or(is_seen)) {
        commands
            .entity(entity)
            .try_remove::<(Unseen, RenderLayers)>();
    }
    if vault.seen.is_some() {
        for (entity, ..) in things
            .iter()
            .filter(|&thing| !unseen.contains(thing.0) && !is_seen(thing))
        {
            commands
                .entity(entity)
                .try_insert((Unseen, RenderLayers::none()));
        }
    }
}
