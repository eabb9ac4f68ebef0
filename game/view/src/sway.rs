//! In play, a model's bone `sway` leans with the wind, by up to the pitch that it `turns`.

use bevy::{math::ops, prelude::*};
use common::{id::Id, level::Weather};

use crate::{Eye, Stage, ToBevy, ViewSystems, props::Props};

/// Plants farther from the eye keep still.
const SEEN_WITHIN: f32 = 90.0;
/// In metres a second: gusts cross a reed bed as a wave.
const GUST_SPEED: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, sway.in_set(ViewSystems::Surround));
}

/// From its rest, as a share of the most that it leans.
fn lean(weather: &Weather, at: Vec3, seconds: f32) -> Vec3 {
    let downwind = Quat::from_rotation_y(weather.wind.to_radians()) * Vec3::Z;
    let time = seconds - at.dot(downwind) / GUST_SPEED;
    let own = 1.7 * at.x + 2.3 * at.z;
    let gust = 0.5 + 0.35 * ops::sin(0.9 * time) + 0.25 * ops::sin(2.3 * time + own);
    let flutter = 0.2 * ops::sin(3.1 * seconds + own);
    (downwind * gust + downwind.cross(Vec3::Y) * flutter) * (0.25 + weather.air.strength())
}

fn sway(
    (stage, props, time): (Res<Stage>, Res<Props>, Res<Time>),
    eye: Single<&GlobalTransform, With<Eye>>,
    mut plants: Local<Vec<(Id, usize, Entity)>>,
    mut transforms: Query<&mut Transform>,
) {
    if props.is_changed() {
        let swaying = (props.by_item.iter()).filter_map(|(id, prop)| {
            Some((*id, prop.kit.model.bone("sway")?, prop.piece("sway")?))
        });
        *plants = swaying.collect();
    }
    if !stage.is_playing() && !stage.is_changed() {
        return;
    }
    for (id, bone, entity) in plants.iter() {
        let (Some(prop), Ok(mut transform)) = (props.by_item.get(id), transforms.get_mut(*entity))
        else {
            continue;
        };
        let (bone, mut posed) = (&prop.kit.model.bones[*bone], prop.placement.to_bevy());
        let joint = prop.placement.point(bone.at).to_bevy();
        if stage.is_playing() && joint.distance(eye.translation()) < SEEN_WITHIN {
            let lean = lean(
                &stage.level().header().weather,
                joint,
                time.elapsed_secs_wrapped(),
            );
            let turn = Quat::from_scaled_axis(Vec3::Y.cross(lean) * bone.turns.x.to_radians());
            posed.rotate_around(joint, turn);
        }
        transform.set_if_neq(posed);
    }
}
