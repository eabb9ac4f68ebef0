//! The knobs of a line of points, such as a Ba's route.

use common::level::Level;
use desk::{Requests, level::Route};
use egui::{Align2, CursorIcon, Rect, Response, Sense, Stroke, Ui, Vec2};
use glam::Vec3;
use widgets::{probe, theme};

use super::Scene;

const KNOB: f32 = 9.0;

/// Shows those of the one selected item. A knob is dragged or right-clicked away, and a plus adds one.
pub fn act(ui: &Ui, scene: &Scene, requests: &mut Requests<Level>) {
    for route in Route::all_of(scene.space, scene.desk.selection()) {
        scene.overlay.route(&route);
        for index in 0..=route.points().len() {
            let plus = |at| {
                knob(
                    ui,
                    scene,
                    at,
                    "+",
                    format!("add:{index}"),
                    "Click to add a point",
                )
            };
            if route
                .gap(index)
                .and_then(plus)
                .is_some_and(|plus| plus.clicked())
            {
                requests.attempt(route.insert(index));
            }
        }
        for (index, point) in route.points().enumerate() {
            let help = "Drag to move it, or right-click to remove it";
            let (mark, name) = ((index + 1).to_string(), format!("point:{index}"));
            let Some(knob) = knob(ui, scene, point, &mark, name, help) else {
                continue;
            };
            let dragged_to = (knob.interact_pointer_pos().filter(|_| knob.dragged()))
                .and_then(|pointer| route.landing(scene.lens.ray(pointer), scene.metres));
            if knob.secondary_clicked() {
                requests.attempt(route.remove(index));
            } else if let Some(to) = dragged_to {
                requests.try_out(knob.id, route.put(index, to));
            }
        }
    }
}

fn knob(
    ui: &Ui,
    scene: &Scene,
    point: Vec3,
    mark: &str,
    name: String,
    help: &str,
) -> Option<Response> {
    let at = scene.lens.project(point)?;
    let rect = Rect::from_center_size(at, Vec2::splat(2.0 * KNOB)).intersect(scene.lens.rect);
    let response = ui.interact(rect, ui.id().with(&name), Sense::CLICK | Sense::DRAG);
    let (fill, ink) = match (mark, response.hovered()) {
        (_, true) => (theme::OVERLAY, theme::OVERLAY_EDGE),
        ("+", _) => (theme::OVERLAY_EDGE, theme::OVERLAY),
        _ => (theme::SELECTED, theme::OVERLAY_EDGE),
    };
    let painter = &scene.overlay.painter;
    painter.circle(at, KNOB, fill, Stroke::new(1.0, theme::OVERLAY_EDGE));
    painter.text(at, Align2::CENTER_CENTER, mark, theme::small(), ink);
    probe::mark(ui, format_args!("route:{name}"), rect);
    Some(
        response
            .on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_text(help),
    )
}
