//! Loads the shaders, and reloads them and the model recipes when they change in the source tree.

use std::time::Duration;

use bevy::{asset::uuid::Uuid, prelude::*, time::common_conditions::on_real_timer};
use shapes::{
    Recipes,
    assets::{self, Folder},
};

use crate::Stage;

const SHADERS: &str = "shaders";

pub(super) fn plugin(app: &mut App) {
    let loaded = Loaded {
        shaders: assets::embedded(SHADERS),
        recipes: assets::embedded(Recipes::FOLDER),
    };
    load_shaders(&loaded.shaders, &mut app.world_mut().resource_mut());
    app.insert_resource(loaded)
        .add_systems(Startup, reload)
        .add_systems(
            Update,
            reload.run_if(on_real_timer(Duration::from_millis(500))),
        );
}

/// The handle of `assets/shaders/NAME.wgsl`.
pub fn shader(name: &str) -> Handle<Shader> {
    let bits = name.bytes().fold(0x601d_fa1c_u128, |bits, byte| {
        bits.rotate_left(8) ^ u128::from(byte)
    });
    Uuid::from_u128(bits).into()
}

#[derive(Resource)]
struct Loaded {
    shaders: Folder,
    recipes: Folder,
}

fn load_shaders(files: &Folder, shaders: &mut Assets<Shader>) {
    for (name, source) in files {
        let built = Shader::from_wgsl(source.clone(), format!("assets/{SHADERS}/{name}.wgsl"));
        shaders
            .insert(&shader(name), built)
            .expect("a handle made from a UUID is always valid");
    }
}

fn reload(
    mut loaded: ResMut<Loaded>,
    mut stage: ResMut<Stage>,
    mut shaders: ResMut<Assets<Shader>>,
) {
    if let Some(files) = assets::on_disk(SHADERS).filter(|files| *files != loaded.shaders) {
        load_shaders(&files, &mut shaders);
        loaded.shaders = files;
    }
    if let Some(files) = assets::on_disk(Recipes::FOLDER).filter(|files| *files != loaded.recipes) {
        match Recipes::read(&files) {
            Ok(recipes) => stage.use_recipes(recipes),
            Err(error) => error!("{error}"),
        }
        loaded.recipes = files;
    }
}
