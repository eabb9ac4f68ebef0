//! Linking by pointing.

use std::sync::Arc;

use common::{
    document::{Edit, Refusal},
    id::Id,
    level::{Item, Level},
};
use panels::{Requests, Selection};
use widgets::theme;

use super::Scene;

/// Links from the selection to whatever is clicked. Returns whether it is finished.
pub fn act(scene: &Scene, requests: &mut Requests<Level>) -> bool {
    let (level, selection, response) = (
        scene.desk.document(),
        scene.desk.selection(),
        scene.response,
    );
    let Some(pointer) = response.hover_pos() else {
        return false;
    };
    response.ctx.set_cursor_icon(egui::CursorIcon::Crosshair);
    let target = scene.space.link_end_at(&scene.lens, pointer);
    let sources: Vec<_> = level
        .items_among(selection)
        .filter(|item| item.kind.has_ports())
        .collect();
    if sources.is_empty() {
        if response.clicked() {
            requests.select(target.map(|place| place.item.id));
        }
        return false;
    }

    let end = target.map(|place| place.middle()).or_else(|| {
        scene
            .space
            .surface(scene.lens.ray(pointer), &Selection::new())
    });
    for (source, end) in sources
        .iter()
        .filter_map(|item| Some((scene.space.place(item.id)?, end?)))
        .take(16)
    {
        scene.overlay.arrow(source.middle(), end, theme::SELECTED);
    }
    let Some(target) = target else { return false };
    let edit = match sources[..] {
        [source] => level.connect_items(source, &target.item),
        _ => link_all(level, &sources, target.item.id),
    };
    scene.overlay.caption(
        pointer,
        edit.as_ref()
            .map_or_else(|refusal| refusal.0.clone(), |edit| edit.label.clone()),
    );
    let is_finished =
        response.clicked() && edit.is_ok() && !response.ctx.input(|input| input.modifiers.shift);
    if response.clicked() {
        requests.attempt(edit);
    }
    is_finished
}

fn link_all(level: &Level, sources: &[&Arc<Item>], target: Id) -> Result<Edit<Level>, Refusal> {
    let label = format!(
        "Link {} to {}",
        level.name_of(sources.iter().map(|item| &item.id)),
        level.name_of([&target])
    );
    Edit::compound(label, level, |scratch| {
        for source in sources {
            // Each link is made on the items as the one before left them.
            let level = scratch.document();
            if let (Some(source), Some(target)) = (level.item(source.id), level.item(target)) {
                scratch.apply(level.connect_items(source, target)?);
            }
        }
        Ok(())
    })
}
