//! Strewing copies of the selection with the pointer.

use common::level::Level;
use desk::level::Scatter;
use egui::{Key, PointerButton};
use panels::Requests;

use super::Scene;

pub fn act(brush: &mut Scatter, scene: &Scene, hears_keys: bool, requests: &mut Requests<Level>) {
    let (response, selection) = (scene.response, scene.desk.selection());
    if Scatter::samples(scene.space, selection).is_err() {
        if let Some(pointer) = response.hover_pos().filter(|_| response.clicked()) {
            requests.select(scene.space.items_at(&scene.lens, pointer).first().copied());
        }
        return;
    }
    let is_pressed = |key| hears_keys && response.ctx.input(|input| input.key_pressed(key));
    brush.resize(
        isize::from(is_pressed(Key::CloseBracket)) - isize::from(is_pressed(Key::OpenBracket)),
    );
    let is_dragging = response.dragged_by(PointerButton::Primary);
    let is_stroking = is_dragging || response.clicked();
    if !is_dragging {
        brush.lift();
    }
    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    let Some(centre) = pointer.and_then(|at| scene.space.on_the_sand(scene.lens.ray(at))) else {
        return;
    };
    brush.show(scene.overlay, centre);
    if is_stroking && let Some(dab) = brush.stroke(scene.space, selection, centre).transpose() {
        requests.try_out(response.id, dab);
    }
}
