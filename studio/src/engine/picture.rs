//! Draws what the editor in front has staged into the image that its viewport shows, and starts and
//! stops play. The image is kept between frames, and drawn again only when it would differ.

use bevy::{
    camera::RenderTarget,
    prelude::*,
    render::render_resource::{Extent3d, TextureFormat},
    window::RequestRedraw,
};
use bevy_egui::{EguiContext, EguiPostUpdateSet, EguiTextureHandle, EguiUserTextures};
use common::id::Id;
use game::{Place, PlayCamera, Playing, window::Settled};
use view::{Puppets, Stage, ToBevy, ViewSystems};

use crate::{editor::Play, level::viewport, shell::Studio};

/// A change takes a few frames to reach the picture.
const FRAMES_AFTER_A_CHANGE: u32 = 3;

pub fn plugin(app: &mut App) {
    app.init_resource::<Picture>()
        .add_systems(
            PostUpdate,
            (follow_play, follow_level, keep_drawing)
                .chain()
                .after(EguiPostUpdateSet::EndPass)
                .before(ViewSystems::Choose),
        )
        .add_systems(PostUpdate, pose_trial.in_set(ViewSystems::Pose));
}

#[derive(Resource)]
pub struct Picture {
    pub texture: egui::TextureId,
    image: Handle<Image>,
    /// The document's number and revision, then what is outlined, then where it is seen from.
    level: Option<(u64, (u64, u64))>,
    outline: Option<(u64, u64, Option<Id>)>,
    view: Option<(viewport::Camera, UVec2)>,
    frames_left: u32,
}

impl FromWorld for Picture {
    fn from_world(world: &mut World) -> Self {
        let image = world.add_asset(Image::new_target_texture(
            1,
            1,
            TextureFormat::Rgba8UnormSrgb,
            None,
        ));
        let texture = world
            .resource_mut::<EguiUserTextures>()
            .add_image(EguiTextureHandle::Strong(image.clone()));
        let camera = Camera {
            order: -1,
            ..default()
        };
        world.spawn((
            view::camera(),
            PlayCamera,
            camera,
            RenderTarget::Image(image.clone().into()),
        ));
        Self {
            texture,
            image,
            level: None,
            outline: None,
            view: None,
            frames_left: 0,
        }
    }
}

/// Replaces `slot` and says whether that changed it.
fn changes<T: PartialEq>(slot: &mut Option<T>, now: Option<T>) -> bool {
    std::mem::replace(slot, now) != *slot
}

fn follow_play(
    mut commands: Commands,
    studio: NonSend<Studio>,
    playing: Option<ResMut<Playing>>,
    mut context: Single<&mut EguiContext>,
) {
    let staging = studio
        .active()
        .and_then(|(_, editor)| editor.staging())
        .filter(|staging| staging.play.is_some());
    match (staging, playing) {
        (Some(staging), None) => {
            let place = match staging.play {
                Some(Play::From { at, turn }) => Some(Place { at, turn }),
                _ => None,
            };
            let outing = studio.active().and_then(|(_, editor)| editor.outing());
            commands.insert_resource(
                outing.map_or_else(|| Playing::new(staging.level, place), Playing::in_tomb),
            );
        }
        (Some(staging), Some(mut playing)) => {
            let pointer = context
                .get_mut()
                .input(|input| input.pointer.press_origin().or(input.pointer.hover_pos()));
            playing.has_keys = !studio.wants_keys();
            playing.has_mouse = playing.has_keys
                && pointer
                    .zip(staging.rect)
                    .is_some_and(|(pointer, rect)| rect.contains(pointer));
            playing.is_paused = studio.has_dialog();
        }
        (None, Some(_)) => commands.remove_resource::<Playing>(),
        (None, None) => {}
    }
}

fn follow_level(
    studio: NonSend<Studio>,
    mut picture: ResMut<Picture>,
    mut stage: ResMut<Stage>,
    mut images: ResMut<Assets<Image>>,
    mut camera: Single<&mut Transform, With<PlayCamera>>,
    mut context: Single<&mut EguiContext>,
) {
    let staged = studio
        .active()
        .and_then(|(number, editor)| Some((number, editor.staging()?)));
    let Some((number, staging, rect)) =
        staged.and_then(|(number, staging)| staging.rect.map(|rect| (number, staging, rect)))
    else {
        picture.view = None;
        return;
    };
    let size = rect.size() * context.get_mut().pixels_per_point();
    let size = uvec2(size.x.round() as u32, size.y.round() as u32).max(UVec2::ONE);

    let has_new_level = changes(&mut picture.level, Some((number, staging.revision)));
    if has_new_level {
        match staging.tomb {
            Some(tomb) => stage.show_tomb(tomb),
            None => stage.show(staging.level),
        }
    }
    let has_new_outline = changes(
        &mut picture.outline,
        Some((number, staging.selection_revision, staging.hovered)),
    );
    if has_new_outline {
        stage.outline(staging.selection.iter().copied(), staging.hovered);
    }
    if images
        .get(&picture.image)
        .is_some_and(|image| image.size() != size)
        && let Some(mut image) = images.get_mut(&picture.image)
    {
        image.resize(Extent3d {
            width: size.x,
            height: size.y,
            ..default()
        });
    }
    if staging.play.is_none() {
        **camera = Transform::from_translation(staging.camera.eye().to_bevy())
            .with_rotation(staging.camera.rotation().to_bevy());
    }
    let has_new_view = changes(&mut picture.view, Some((staging.camera, size)));
    if has_new_level || has_new_outline || has_new_view || staging.play.is_some() {
        picture.frames_left = FRAMES_AFTER_A_CHANGE;
    }
}

fn pose_trial(
    studio: NonSend<Studio>,
    mut picture: ResMut<Picture>,
    mut puppets: Puppets,
    mut posed: Local<Vec<(Id, f32)>>,
) {
    let staging = studio.active().and_then(|(_, editor)| editor.staging());
    let Some(staging) = staging.filter(|staging| staging.play.is_none()) else {
        return posed.clear();
    };
    if staging.travels != *posed {
        picture.frames_left = FRAMES_AFTER_A_CHANGE;
    }
    let at_rest = posed.iter().map(|&(id, _)| (id, 0.0));
    for (id, travel) in at_rest.chain(staging.travels.iter().copied()) {
        puppets.pose_item(id, None, travel);
    }
    *posed = staging.travels;
}

fn keep_drawing(
    mut picture: ResMut<Picture>,
    mut camera: Single<&mut Camera, With<PlayCamera>>,
    mut meshes: MessageReader<AssetEvent<Mesh>>,
    mut shaders: MessageReader<AssetEvent<Shader>>,
    mut images: MessageReader<AssetEvent<Image>>,
    settled: Res<Settled>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let new_images = images
        .read()
        .filter(|event| matches!(event, AssetEvent::Added { .. }));
    if meshes.read().count() + shaders.read().count() + new_images.count() > 0
        || !settled.is_drawn()
    {
        picture.frames_left = FRAMES_AFTER_A_CHANGE;
    }
    camera.is_active = picture.frames_left > 0 && picture.view.is_some();
    if picture.frames_left > 0 {
        picture.frames_left -= 1;
        redraw.write(RequestRedraw);
    }
}
