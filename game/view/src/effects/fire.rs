//! Finds what is burning, which is any model with a bone named `flame`, and lights the place.

use std::f32::consts::PI;

use bevy::{math::ops, platform::collections::HashMap, prelude::*};
use common::{
    id::Id,
    settings::{Settings, Value},
};
use shapes::Model;

use super::{Effects, Source};
use crate::{Eye, Stage, ToBevy, props::Props, vault::Vault};

pub const BONE: &str = "flame";
/// Only so many fires, the nearest, are drawn, and fewer still give light.
pub const MOST_FIRES: usize = 16;
const MOST_LIGHTS: usize = 10;
/// Over how many metres the farthest light fades.
const FADING: f32 = 2.0;
/// How far before the eye the nearest fires are measured from.
const AHEAD: f32 = 7.0;
/// The height of a flame at rest, unless its model has a bone `flame_tip`.
const USUAL_SIZE: f32 = 0.35;
const LIGHT: Color = Color::linear_rgb(1.0, 0.56, 0.24);
/// How quickly a flame leans into its own movement, in a second.
const STREAMING: f32 = 7.0;
/// Anything faster, in metres a second, has jumped from one place to another.
const FASTEST: f32 = 15.0;

#[derive(Default)]
pub struct Fires {
    /// The size of each that a world has alight in this frame. None without a world.
    alight: Option<HashMap<Id, f32>>,
    /// Where flames have been carried to in this frame.
    pub moved: HashMap<Id, Vec3>,
    /// From the nearest.
    pub(super) shown: Vec<(Id, Source)>,
    shown_at: f32,
}

impl Fires {
    pub fn follow(&mut self, world: &sim::World) {
        let sizes = world.flames().map(|flame| (flame.id, flame.size));
        self.alight.get_or_insert_default().extend(sizes);
    }
}

/// An item that can burn, and its flame at rest.
pub struct Hearth {
    id: Id,
    at: Vec3,
    size: Option<f32>,
}

#[derive(Component)]
pub struct Firelight;

pub fn spawn_lights(mut commands: Commands) {
    for _ in 0..MOST_LIGHTS {
        commands.spawn((
            Firelight,
            PointLight {
                color: LIGHT,
                ..default()
            },
            Visibility::Hidden,
        ));
    }
}

pub fn burn(
    stage: Res<Stage>,
    props: Res<Props>,
    vault: Res<Vault>,
    eye: Single<&Transform, (With<Eye>, Without<Firelight>)>,
    mut hearths: Local<Vec<Hearth>>,
    mut effects: ResMut<Effects>,
    mut lights: Query<(&mut PointLight, &mut Transform, &mut Visibility), With<Firelight>>,
) {
    if props.is_changed() {
        let found = props.by_item.iter().filter_map(|(&id, prop)| {
            let (at, size) = flame_of(&prop.kit.model)?;
            let is_out = stage.level().item(id)?.kind.get("burning") == Some(Value::Switch(false));
            Some(Hearth {
                id,
                at: prop.placement.to_bevy() * at,
                size: (!is_out).then_some(size),
            })
        });
        *hearths = found.collect();
    }
    let Effects { fires, seconds, .. } = &mut *effects;
    let elapsed = *seconds - std::mem::replace(&mut fires.shown_at, *seconds);
    let (alight, moved) = (fires.alight.take(), std::mem::take(&mut fires.moved));
    let burning = hearths.iter().filter_map(|hearth| {
        let size = alight
            .as_ref()
            .map_or(hearth.size, |sizes| sizes.get(&hearth.id).copied())?;
        let at = moved.get(&hearth.id).copied().unwrap_or(hearth.at);
        let earlier = fires.shown.iter().find(|(id, _)| *id == hearth.id);
        let drift = earlier.map_or(Vec3::ZERO, |(_, earlier)| streaming(earlier, at, elapsed));
        let seed = hearth
            .id
            .as_str()
            .bytes()
            .fold(0_u8, |sum, byte| sum.wrapping_mul(31) ^ byte)
            .into();
        Some((
            hearth.id,
            Source {
                at,
                size,
                drift,
                seed,
                ..default()
            },
        ))
    });
    let mut burning: Vec<_> = burning.filter(|(_, fire)| vault.may_see(fire.at)).collect();
    // What is ahead matters more than what is behind.
    let focus = eye.translation + eye.forward() * AHEAD;
    let gap = |(_, fire): &(Id, Source)| fire.at.distance_squared(focus);
    burning.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
    burning.truncate(MOST_FIRES);
    // A light fades as it nears the first that is left out, so that none goes out at once.
    let last = burning.get(MOST_LIGHTS).map_or(f32::MAX, gap).sqrt();
    fires.shown = burning;

    for (index, (mut light, mut transform, mut visibility)) in lights.iter_mut().enumerate() {
        let Some((_, fire)) = fires.shown.get(index) else {
            visibility.set_if_neq(Visibility::Hidden);
            continue;
        };
        let wave = |rate: f32| ops::sin(*seconds * rate + fire.seed);
        let gutter = 0.07 * wave(23.0) * wave(3.1) + 0.07 * wave(9.7) + 0.05 * wave(14.3);
        // Bevy divides by the area of a unit ball; `surface.wgsl` takes what is left as it is.
        let share = ((last - fire.at.distance(focus)) / FADING).min(1.0);
        light.intensity = share * 4.0 * PI * (1.5 + 2.2 * fire.size) * (1.0 + gutter);
        light.range = (6.5 + 3.5 * fire.size) * (1.0 + 0.04 * wave(1.7));
        transform.translation =
            fire.at + vec3(0.04 * wave(7.3), 0.6 + 0.05 * wave(11.0), 0.04 * wave(8.9)) * fire.size;
        visibility.set_if_neq(Visibility::Inherited);
    }
}

/// The foot of a model's flame at rest, and its height.
fn flame_of(model: &Model) -> Option<(Vec3, f32)> {
    let joint = |name| Some(model.bones[model.bone(name)?].at.to_bevy());
    let foot = joint(BONE)?;
    Some((
        foot,
        joint("flame_tip").map_or(USUAL_SIZE, |tip| tip.distance(foot)),
    ))
}

/// The wind that a flame feels from having been carried to `at`.
fn streaming(earlier: &Source, at: Vec3, elapsed: f32) -> Vec3 {
    let wind = (earlier.at - at) / elapsed;
    if elapsed > 0.0 && wind.length() < FASTEST {
        earlier
            .drift
            .lerp(wind, 1.0 - ops::exp(-STREAMING * elapsed))
    } else {
        earlier.drift
    }
}
