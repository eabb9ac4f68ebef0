//! Placing what was picked from the palette, or dragged out of it.

use common::level::{Kind, Level};
use desk::{Requests, Selection, level::Placing};
use panels::palette::Palette;

use super::Scene;

/// Returns whether something is in hand, so that no other tool should act.
pub fn act(
    placing: &mut Placing,
    scene: &Scene,
    facing: f32,
    palette: &mut Palette,
    requests: &mut Requests<Level>,
) -> bool {
    let response = scene.response;
    let dropped = response.dnd_release_payload::<Kind>();
    let carried = dropped
        .clone()
        .or_else(|| response.dnd_hover_payload::<Kind>());
    let Some(kind) = carried.as_deref().or(palette.chosen.as_ref()).cloned() else {
        placing.put_away();
        return false;
    };
    let pointer = response
        .ctx
        .pointer_interact_pos()
        .filter(|_| response.contains_pointer());
    let Some(foot) = pointer.and_then(|at| {
        scene
            .space
            .landing(scene.lens.ray(at), scene.metres, &Selection::new())
    }) else {
        placing.put_away();
        return true;
    };

    let item = placing.item_at(scene.space, kind, foot, facing, scene.metres);
    scene.overlay.grid(foot, scene.metres);
    if response.clicked() || dropped.is_some() {
        placing.put_down(scene.desk.document(), item, requests);
        palette
            .chosen
            .take_if(|_| !response.ctx.input(|input| input.modifiers.shift));
    } else {
        placing.show(scene.desk, scene.overlay, item);
    }
    true
}
