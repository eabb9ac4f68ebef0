//! Keeps an entity for each bone of each item that is drawn.

use std::sync::Arc;

use bevy::{
    camera::visibility::VisibilityRange, light::NotShadowCaster, platform::collections::HashMap,
    prelude::*,
};
use common::{id::Id, level::Kind, tomb::View};
use shapes::{Model, Placement, tomb::shell};

use crate::{Pose, Stage, ToBevy, ViewSystems, look::Look};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Props>().add_systems(
        PostUpdate,
        (build, leave_out_specks).chain().in_set(ViewSystems::Build),
    );
}

/// At this many times its own size from the eye, a thing is about six pixels across on a phone.
const SPECK: f32 = 140.0;
const ALWAYS_SEEN_WITHIN: f32 = 60.0;

#[derive(Resource, Default)]
pub(crate) struct Props {
    pub by_item: HashMap<Id, Prop>,
    /// By the address of the model, which the kit keeps alive, and whether it is cut away.
    kits: HashMap<(usize, bool), Arc<Kit>>,
}

/// A model's meshes, shared by every item that has that model.
pub(crate) struct Kit {
    pub model: Arc<Model>,
    is_cut: bool,
    /// One for each bone that has triangles.
    pieces: Vec<(usize, Handle<Mesh>)>,
}

pub(crate) struct Prop {
    pub kit: Arc<Kit>,
    pub placement: Placement,
    /// One for each of the kit's pieces.
    entities: Vec<Entity>,
}

impl Prop {
    /// Where each of its entities is when it stands at `placement` and has moved by `travel`.
    pub fn posed(
        &self,
        placement: Placement,
        travel: f32,
    ) -> impl Iterator<Item = (Entity, Transform)> {
        let pieces = self.entities.iter().zip(&self.kit.pieces);
        pieces.map(move |(entity, (bone, _))| {
            (
                *entity,
                (placement * self.kit.model.motion(*bone, travel)).to_bevy(),
            )
        })
    }

    /// The same, for a pose of its bones.
    pub fn following(&self, pose: &Pose) -> impl Iterator<Item = (Entity, Transform)> {
        let pieces = self.entities.iter().zip(&self.kit.pieces);
        pieces.map(|(entity, (bone, _))| {
            let joint = self.kit.model.bones[*bone].at.to_bevy();
            (
                *entity,
                pose.bones[*bone] * Transform::from_translation(-joint),
            )
        })
    }

    pub fn show(&self, visibility: Visibility, commands: &mut Commands) {
        for &entity in &self.entities {
            commands.entity(entity).insert(visibility);
        }
    }

    /// The entity that draws what is on a bone.
    pub fn piece(&self, bone: &str) -> Option<Entity> {
        let bone = self.kit.model.bone(bone)?;
        let index = self.kit.pieces.iter().position(|piece| piece.0 == bone)?;
        Some(self.entities[index])
    }
}

impl Kit {
    /// `cut` is drawn in place of the model's own mesh.
    fn new(model: Arc<Model>, cut: Option<shapes::Mesh>, meshes: &mut Assets<Mesh>) -> Self {
        let whole = cut.as_ref().unwrap_or(&model.mesh);
        let pieces = (0..model.bones.len())
            .map(|bone| (bone, whole.on_bone(bone)))
            .filter(|(_, mesh)| !mesh.triangles.is_empty())
            .map(|(bone, mesh)| (bone, meshes.add(mesh.to_bevy())))
            .collect();
        Self {
            model,
            is_cut: cut.is_some(),
            pieces,
        }
    }
}

pub(crate) fn build(
    mut commands: Commands,
    mut stage: ResMut<Stage>,
    mut props: ResMut<Props>,
    mut meshes: ResMut<Assets<Mesh>>,
    look: Res<Look>,
) {
    let mut has_spare_kits = false;
    for id in std::mem::take(&mut stage.stale_items) {
        let item = stage.level().item(id).filter(|item| stage.draws(item));
        let wanted =
            item.and_then(|item| Some((stage.model_of(item)?, stage.terrain().place(item))));
        // In a tomb seen from the side, every door and kerb lies across the line in the same way.
        let is_side = stage.tomb().is_some_and(|tomb| tomb.view == View::Side);
        let cut = item.filter(|item| {
            is_side && item.at.z.abs() < 0.01 && matches!(item.kind, Kind::Door(_) | Kind::Block(_))
        });
        let mut kept = props.by_item.remove(&id);
        let is_outdated = |prop: &mut Prop| {
            prop.kit.is_cut != cut.is_some()
                || wanted
                    .as_ref()
                    .is_none_or(|(model, _)| !Arc::ptr_eq(model, &prop.kit.model))
        };
        if let Some(old) = kept.take_if(is_outdated) {
            has_spare_kits = true;
            old.entities
                .iter()
                .for_each(|&entity| commands.entity(entity).despawn());
        }
        let Some((model, placement)) = wanted else {
            continue;
        };
        let is_outline =
            item.is_some_and(|item| matches!(item.kind, Kind::Trigger(_) | Kind::SideView(_)));
        let mut prop = kept.unwrap_or_else(|| {
            let kit = props
                .kits
                .entry((Arc::as_ptr(&model).addr(), cut.is_some()));
            let kit = kit
                .or_insert_with(|| {
                    let cut = cut.map(|item| shell::cut_away(&item.kind, &model, placement));
                    Arc::new(Kit::new(model, cut, &mut meshes))
                })
                .clone();
            let entities = kit
                .pieces
                .iter()
                .map(|(_, mesh)| {
                    let mut piece = commands.spawn(look.drawn(mesh.clone()));
                    piece.insert_if(NotShadowCaster, || is_outline).id()
                })
                .collect();
            Prop {
                kit,
                placement,
                entities,
            }
        });
        prop.placement = placement;
        for (entity, transform) in prop.posed(placement, 0.0) {
            commands.entity(entity).insert(transform);
        }
        props.by_item.insert(id, prop);
    }
    if has_spare_kits {
        props.kits.retain(|_, kit| Arc::strong_count(kit) > 1);
    }
}

/// Only in play: an editor shows everything that can be picked.
fn leave_out_specks(
    mut commands: Commands,
    stage: Res<Stage>,
    props: Res<Props>,
    mut was_playing: Local<bool>,
) {
    let is_playing = stage.is_playing();
    let has_changed = std::mem::replace(&mut *was_playing, is_playing) != is_playing;
    if !(has_changed || (is_playing && props.is_changed())) {
        return;
    }
    for prop in props.by_item.values() {
        let farthest = (SPECK * prop.kit.model.bounds.size().length()).max(ALWAYS_SEEN_WITHIN);
        for &entity in &prop.entities {
            match is_playing {
                true => commands
                    .entity(entity)
                    .insert(VisibilityRange::abrupt(0.0, farthest)),
                false => commands.entity(entity).remove::<VisibilityRange>(),
            };
        }
    }
}
