//! Figures on screen: skinned meshes whose bones are posed afresh each tick.

mod animator;
mod footing;

use std::sync::Arc;

use bevy::{
    camera::visibility::NoFrustumCulling,
    ecs::system::SystemParam,
    mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes},
    platform::collections::HashMap,
    prelude::*,
};
use common::wardrobe::{Appearance, Dyes};
use shapes::{Detail, Model, Models};

pub use crate::rig::Pose;
use crate::{Stage, Style, ToBevy, ViewSystems, convert, look::Look};
pub use animator::Animator;

const RECIPE: &str = "boy";

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<footing::Patch>::default())
        .init_resource::<Body>()
        .init_resource::<Cast>()
        .init_resource::<Dress>()
        .add_systems(Startup, footing::spawn)
        .add_systems(
            PostUpdate,
            (shade_footing, draw).in_set(ViewSystems::Surround),
        );
}

/// The boy, during play.
#[derive(Resource, Default)]
pub(crate) struct Body {
    /// He is drawn once in each.
    pub poses: Vec<Pose>,
    /// Where the shade under him lies in this frame, if anywhere.
    footing: Option<Transform>,
    /// What he has found, which goes over what the level dresses him in.
    worn: sim::Worn,
}

impl Body {
    pub fn stand_on(&mut self, world: &sim::World, feet: Vec3) {
        self.footing = Some(footing::under(feet, world));
        self.worn = world.boy().worn;
    }

    fn costume(&self, dress: &Dress, of_level: &Appearance) -> Costume {
        let mut appearance = dress.appearance.as_ref().unwrap_or(of_level).clone();
        appearance.helmet = self.worn.helmet.or(appearance.helmet);
        appearance.backpack |= self.worn.backpack;
        Costume {
            dyes: dress.dyes.clone(),
            ..Costume::of_boy(appearance)
        }
    }
}

/// What the player has chosen for the boy to wear in play.
#[derive(Resource, Default, PartialEq)]
pub struct Dress {
    /// In place of the level's.
    pub appearance: Option<Appearance>,
    pub dyes: Dyes,
}

/// Every figure that is drawn besides the boy. They stay until they are taken out.
#[derive(Resource, Default)]
pub struct Cast(pub Vec<(Costume, Pose)>);

/// What a figure's mesh is built from. Figures in one costume share a mesh.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Costume {
    pub recipe: &'static str,
    /// Read only by a recipe that is `dressed`.
    pub appearance: Appearance,
    pub dyes: Dyes,
    /// Overrides the player's [`Style`].
    pub detail: Option<Detail>,
}

impl Costume {
    pub fn of_boy(appearance: Appearance) -> Self {
        Self {
            recipe: RECIPE,
            appearance,
            dyes: Dyes::new(),
            detail: None,
        }
    }
}

/// What the figures on screen are made of.
#[derive(Default)]
struct Drawn {
    /// What the skins were built from.
    source: Option<(Arc<Models>, Detail)>,
    skins: HashMap<Costume, Option<Skin>>,
    /// For each figure, an entity for each bone and then one for the mesh.
    figures: Vec<Vec<Entity>>,
}

#[derive(Clone)]
pub(crate) struct Skin {
    mesh: Handle<Mesh>,
    rest: Handle<SkinnedMeshInverseBindposes>,
}

impl Skin {
    /// An entity for each bone of `pose`, and then one for the mesh.
    pub fn spawn(
        &self,
        pose: &Pose,
        culling: impl Bundle,
        look: &Look,
        commands: &mut Commands,
    ) -> Vec<Entity> {
        let mut entities: Vec<_> = (pose.bones.iter())
            .map(|bone| commands.spawn(*bone).id())
            .collect();
        let joints = SkinnedMesh {
            inverse_bindposes: self.rest.clone(),
            joints: entities.clone(),
        };
        entities.push(
            commands
                .spawn((look.drawn(self.mesh.clone()), joints, culling))
                .id(),
        );
        entities
    }
}

/// Builds skins.
#[derive(SystemParam)]
pub(crate) struct Tailor<'w> {
    pub stage: Res<'w, Stage>,
    pub style: Res<'w, Style>,
    meshes: ResMut<'w, Assets<Mesh>>,
    rests: ResMut<'w, Assets<SkinnedMeshInverseBindposes>>,
}

impl Tailor<'_> {
    fn make(&mut self, costume: &Costume) -> Option<Skin> {
        let detail = costume.detail.unwrap_or(self.style.figures);
        let recipes = self.stage.models().recipes();
        let model = recipes.dyed(costume.recipe, &costume.appearance, &costume.dyes, detail)?;
        Some(self.skin(&model))
    }

    pub fn skin(&mut self, model: &Model) -> Skin {
        let rest = (model.bones.iter()).map(|bone| Mat4::from_translation(-bone.at.to_bevy()));
        let mut mesh = convert::skinned(&model.mesh);
        (mesh.generate_skinned_mesh_bounds()).expect("a skinned mesh has joints and weights");
        Skin {
            mesh: self.meshes.add(mesh),
            rest: self.rests.add(rest.collect::<Vec<_>>()),
        }
    }
}

fn shade_footing(
    mut body: ResMut<Body>,
    mut patch: Single<&mut Transform, With<footing::Footing>>,
) {
    patch.set_if_neq(body.footing.take().unwrap_or(footing::HIDDEN));
}

fn draw(
    mut commands: Commands,
    mut drawn: Local<Drawn>,
    mut body: ResMut<Body>,
    mut tailor: Tailor,
    (cast, dress): (Res<Cast>, Res<Dress>),
    look: Res<Look>,
    worn: Query<&Mesh3d>,
) {
    let Drawn {
        source,
        skins,
        figures,
    } = &mut *drawn;
    if !tailor.stage.is_playing() {
        body.poses.clear();
    }
    let boy = body.costume(&dress, &tailor.stage.level().header().boy);
    let wanted: Vec<_> = (body.poses.iter().map(|pose| (&boy, pose)))
        .chain(cast.0.iter().map(|(costume, pose)| (costume, pose)))
        .collect();

    let (models, detail) = (tailor.stage.models(), tailor.style.figures);
    let is_current = (source.replace((models.clone(), detail)))
        .is_some_and(|old| Arc::ptr_eq(&old.0, models) && old.1 == detail);
    skins.retain(|costume, _| is_current && wanted.iter().any(|(worn, _)| *worn == costume));

    let mut earlier = std::mem::take(figures).into_iter();
    let mut spare = Vec::new();
    for (costume, pose) in wanted {
        let Some(skin) = (skins.entry(costume.clone())).or_insert_with(|| tailor.make(costume))
        else {
            continue;
        };
        let mut entities = earlier.next().unwrap_or_default();
        let mesh = entities.last().and_then(|&last| worn.get(last).ok());
        if mesh.is_none_or(|mesh| mesh.0 != skin.mesh) {
            spare.append(&mut entities);
            entities = skin.spawn(pose, NoFrustumCulling, &look, &mut commands);
        }
        for (bone, entity) in pose.bones.iter().zip(&entities) {
            commands.entity(*entity).insert(*bone);
        }
        figures.push(entities);
    }
    for entity in earlier.flatten().chain(spare) {
        commands.entity(entity).despawn();
    }
}
