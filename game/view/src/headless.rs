//! The view with no window and no renderer, for tests and benchmarks of what it spawns.

use bevy::{mesh::MeshPlugin, prelude::*};

use crate::ViewPlugin;

/// Spawn a [`camera`](crate::camera) in it to have sand as well as items.
pub fn headless_app() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), MeshPlugin))
        .init_asset::<Shader>()
        .init_asset::<Image>()
        .add_plugins(ViewPlugin);
    app
}
