//! Tells the shaders where the water is.

use bevy::{prelude::*, render::render_resource::ShaderType};
use common::level::Kind;

use super::listed;
use crate::{Eye, Stage, ToBevy, look::Ambience, props::Props};

/// Only so many tanks, the nearest, are drawn full.
pub const MOST_WATERS: usize = 8;

/// As in `light.wgsl`. With no size, it ends the list.
#[derive(ShaderType, Clone, Copy, Default, PartialEq)]
pub struct Water {
    middle: Vec3,
    half: Vec3,
    /// Its own x axis, as east and south.
    across: Vec2,
}

pub fn find(
    stage: Res<Stage>,
    props: Res<Props>,
    eye: Single<&Transform, With<Eye>>,
    mut all: Local<Vec<Water>>,
    mut ambience: ResMut<Ambience>,
) {
    if props.is_changed() {
        let tanks = stage.level().items().filter_map(|item| {
            let Kind::Tank(tank) = &item.kind else {
                return None;
            };
            let placement = props.by_item.get(&item.id)?.placement.to_bevy();
            let half = vec3(tank.width, tank.height, tank.depth) / 2.0;
            Some(Water {
                middle: placement * (Vec3::Y * half.y),
                half,
                across: placement.right().xz(),
            })
        });
        *all = tanks.collect();
    }
    if all.len() > MOST_WATERS {
        let gap = |water: &Water| water.middle.distance(eye.translation) - water.half.length();
        all.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
    }
    ambience.waters = listed(all.iter().copied());
    let surface = stage
        .terrain()
        .water(eye.translation.xz().to_array().into());
    ambience.flood = surface.filter(|&surface| surface > eye.translation.y);
}
