//! Keeps an entity for each tile of sand that the eye needs.

use bevy::{
    platform::collections::{HashMap, HashSet},
    prelude::*,
};
use shapes::terrain::Tile;

use crate::{Eye, Stage, ToBevy, ToShapes, ViewSystems, look::Look};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, lay_tiles.in_set(ViewSystems::Surround));
}

fn lay_tiles(
    mut commands: Commands,
    mut laid: Local<HashMap<Tile, Entity>>,
    mut stage: ResMut<Stage>,
    mut meshes: ResMut<Assets<Mesh>>,
    look: Res<Look>,
    eye: Single<&Transform, With<Eye>>,
) {
    let stale = std::mem::take(&mut stage.stale_ground);
    let above = stage.height_above_sand(eye.translation);
    let wanted: HashSet<_> = Tile::around(eye.translation.to_shapes(), above)
        .into_iter()
        // A tomb brings its own desert.
        .filter(|_| stage.tomb().is_none())
        .collect();
    let is_spent =
        |tile: &Tile| !wanted.contains(tile) || stale.iter().any(|area| tile.is_touched_by(*area));
    for (_, entity) in laid.extract_if(|tile, _| is_spent(tile)) {
        commands.entity(entity).despawn();
    }
    for tile in wanted {
        laid.entry(tile).or_insert_with(|| {
            let mesh = meshes.add(tile.mesh(stage.terrain()).to_bevy());
            commands.spawn(look.drawn(mesh)).id()
        });
    }
}
