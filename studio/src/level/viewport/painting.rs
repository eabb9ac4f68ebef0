//! The brush that paints the ground, and the card that holds its settings.

use common::level::Level;
use desk::{Requests, level::Brush};
use egui::{Area, Frame, Id, PointerButton, Ui, Vec2};

use super::Scene;

const CARD_WIDTH: f32 = 232.0;
const MARGIN: f32 = 8.0;

/// `is_steering` while a drag moves the view instead.
pub fn act(
    ui: &Ui,
    brush: &mut Brush,
    scene: &Scene,
    is_steering: bool,
    requests: &mut Requests<Level>,
) {
    let card = Area::new(Id::new("brush")).fixed_pos(scene.lens.rect.min + Vec2::splat(MARGIN));
    card.show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_width(CARD_WIDTH);
            brush.settings_ui(ui, |ui, field| field.show(ui));
        });
    });
    // Otherwise the properties of what was selected would be taken for the brush's.
    if !scene.desk.selection().is_empty() {
        requests.select([]);
    }
    let response = scene.response;
    if let Some(pointer) = response.hover_pos() {
        brush.show(scene.overlay, pointer);
    }
    let is_drawing = response.dragged_by(PointerButton::Primary) && !is_steering;
    if is_drawing || response.clicked() {
        // A drag is known for one only after it has left the place where it began.
        let began = ui
            .input(|input| input.pointer.press_origin())
            .filter(|_| !brush.is_down());
        for pointer in began.into_iter().chain(response.interact_pointer_pos()) {
            if let Some(edit) = brush.draw_to(scene.space, &scene.lens, pointer) {
                requests.try_out(response.id, edit);
            }
        }
    }
    if !is_drawing {
        brush.lift();
    }
}
