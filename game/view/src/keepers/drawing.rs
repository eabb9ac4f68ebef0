//! Draws each animated keeper as a skinned figure, in the place of its prop.

use std::sync::Arc;

use bevy::{
    camera::visibility::DynamicSkinnedMeshBounds, platform::collections::HashMap, prelude::*,
};
use common::id::Id;
use shapes::{Detail, Surface};

use crate::{
    Pose, ViewSystems,
    figure::{Skin, Tailor},
    look::Look,
    props::{Kit, Props},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Troupe>()
        .add_systems(PostUpdate, draw.in_set(ViewSystems::Surround));
}

/// The keepers to draw in this frame.
#[derive(Resource, Default)]
pub(crate) struct Troupe(pub HashMap<Id, Arc<Pose>>);

/// If it is there from the start, keepers in play are black, for judging their outlines.
#[derive(Resource)]
pub struct Silhouettes;

struct Figure {
    /// Of the prop that it stands in for.
    kit: Arc<Kit>,
    detail: Detail,
    skin: Skin,
    /// One for each bone, and then one for the mesh.
    entities: Vec<Entity>,
    shown: Option<Arc<Pose>>,
}

fn draw(
    mut commands: Commands,
    mut figures: Local<HashMap<Id, Figure>>,
    mut troupe: ResMut<Troupe>,
    mut tailor: Tailor,
    props: Res<Props>,
    look: Res<Look>,
    silhouettes: Option<Res<Silhouettes>>,
) {
    let (poses, detail) = (std::mem::take(&mut troupe.0), tailor.style.figures);
    figures.retain(|id, figure| {
        let prop = props.by_item.get(id);
        let is_kept = poses.contains_key(id)
            && figure.detail == detail
            && prop.is_some_and(|prop| Arc::ptr_eq(&prop.kit, &figure.kit));
        if !is_kept {
            (figure.entities.iter()).for_each(|&entity| commands.entity(entity).despawn());
            prop.inspect(|prop| prop.show(Visibility::Inherited, &mut commands));
        }
        is_kept
    });
    for (id, pose) in poses {
        let Some(prop) = props.by_item.get(&id) else {
            continue;
        };
        if !figures.contains_key(&id) {
            let twin = (figures.values()).find(|other| Arc::ptr_eq(&other.kit, &prop.kit));
            let skin = twin.map(|twin| twin.skin.clone());
            let Some(skin) = skin.or_else(|| skin_of(id, silhouettes.is_some(), &mut tailor))
            else {
                continue;
            };
            prop.show(Visibility::Hidden, &mut commands);
            let figure = Figure {
                kit: prop.kit.clone(),
                detail,
                entities: skin.spawn(&pose, DynamicSkinnedMeshBounds, &look, &mut commands),
                skin,
                shown: None,
            };
            figures.insert(id, figure);
        }
        let has_moved = |figure: &&mut Figure| {
            (figure.shown.as_ref()).is_none_or(|shown| !Arc::ptr_eq(shown, &pose))
        };
        if let Some(figure) = figures.get_mut(&id).filter(has_moved) {
            // The mesh stands at the root, from which stone's patterns are measured.
            let root = Transform::from_translation(pose.root);
            let places = pose.bones.iter().copied().chain([root]);
            commands.insert_batch(
                figure
                    .entities
                    .iter()
                    .copied()
                    .zip(places)
                    .collect::<Vec<_>>(),
            );
            figure.shown = Some(pose);
        }
    }
}

fn skin_of(id: Id, is_black: bool, tailor: &mut Tailor) -> Option<Skin> {
    let kind = &tailor.stage.level().item(id)?.kind;
    let mut model = (tailor.stage.models().recipes()).unposed(kind, tailor.style.figures)?;
    for vertex in model.mesh.vertices.iter_mut().filter(|_| is_black) {
        (vertex.colour, vertex.surface) = (default(), Surface::Glowing);
    }
    Some(tailor.skin(&model))
}
