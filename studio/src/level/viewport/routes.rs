//! Editing a line of points, such as a Ba's route, where it lies in the level.

use common::{
    level::Level,
    settings::{Form, Points, Settings, Value},
};
use egui::{Align2, CursorIcon, Rect, Response, Sense, Stroke, Ui, Vec2};
use glam::Vec3;
use panels::{Requests, Selection};
use shapes::Placement;
use widgets::{probe, theme};

use super::Scene;

const KNOB: f32 = 9.0;

/// Shows those of the one selected item. A knob is dragged or right-clicked away, and a plus adds one.
pub fn act(ui: &Ui, scene: &Scene, requests: &mut Requests<Level>) {
    let selection = scene.desk.selection();
    let only = selection.first().filter(|_| selection.len() == 1);
    let Some(place) = only.and_then(|&id| scene.space.place(id)) else {
        return;
    };
    let item = &place.item;
    for (setting, value) in item.kind.values() {
        let (Form::Points { max }, Value::Points(points)) = (setting.form, value) else {
            continue;
        };
        let route = Route {
            ui,
            scene,
            placement: scene.space.terrain.place(item),
            points,
        };
        let Some((label, points, dragged)) = route.show(max) else {
            continue;
        };
        let level = scene.desk.document();
        let edit = level.unlocked(selection).map(|ids| {
            level.modify(label, &ids, |item| {
                item.kind.set(setting.key, Value::Points(points.clone()));
            })
        });
        match (edit, dragged) {
            (Ok(edit), Some(owner)) => requests.preview(owner, edit),
            (edit, _) => requests.attempt(edit),
        }
    }
}

struct Route<'a> {
    ui: &'a Ui,
    scene: &'a Scene<'a>,
    placement: Placement,
    points: Points,
}

impl Route<'_> {
    /// The change asked for: its name, the new points, and the knob if one is being dragged.
    fn show(&self, max: usize) -> Option<(&'static str, Points, Option<egui::Id>)> {
        let mut points = self.points.clone();
        let from = |index: usize| {
            index
                .checked_sub(1)
                .map_or(Vec3::ZERO, |before| self.points[before])
        };
        for (index, &point) in self.points.iter().enumerate() {
            let ends = [from(index), point].map(|end| self.placement.point(end));
            self.scene.overlay.line(
                ends.into_iter(),
                Stroke::new(2.0, theme::SELECTED),
                theme::OVERLAY_EDGE,
            );
        }

        let mut change = None;
        for index in (0..=self.points.len()).filter(|_| self.points.len() < max) {
            let between = self
                .points
                .get(index)
                .map(|next| next.midpoint(from(index)));
            let new = between.unwrap_or_else(|| widgets::points::next(&self.points));
            let plus = self.knob(new, "+", format!("add:{index}"), "Click to add a point");
            if plus.is_some_and(|plus| plus.clicked()) {
                let resting = self
                    .scene
                    .space
                    .support(self.placement.point(new), &Selection::new());
                points.insert(index, self.placement.inverse().point(resting));
                change = Some(("Add a point to", None));
            }
        }
        for (index, &point) in self.points.iter().enumerate() {
            let help = "Drag to move it, or right-click to remove it";
            let Some(knob) = self.knob(
                point,
                &(index + 1).to_string(),
                format!("point:{index}"),
                help,
            ) else {
                continue;
            };
            let ray = knob
                .interact_pointer_pos()
                .map(|pointer| self.scene.lens.ray(pointer));
            let landing = |ray| {
                self.scene
                    .space
                    .landing(ray, self.scene.metres, self.scene.desk.selection())
            };
            if knob.secondary_clicked() {
                points.remove(index);
                change = Some(("Remove a point from", None));
            } else if let Some(to) = ray.filter(|_| knob.dragged()).and_then(landing) {
                points[index] = self.placement.inverse().point(to);
                change = Some(("Move a point of", Some(knob.id)));
            }
        }
        change.map(|(label, dragged)| (label, points, dragged))
    }

    fn knob(&self, point: Vec3, mark: &str, name: String, help: &str) -> Option<Response> {
        let at = self.scene.lens.project(self.placement.point(point))?;
        let rect =
            Rect::from_center_size(at, Vec2::splat(2.0 * KNOB)).intersect(self.scene.lens.rect);
        let response = self
            .ui
            .interact(rect, self.ui.id().with(&name), Sense::CLICK | Sense::DRAG);
        let (fill, ink) = match (mark, response.hovered()) {
            (_, true) => (theme::OVERLAY, theme::OVERLAY_EDGE),
            ("+", _) => (theme::OVERLAY_EDGE, theme::OVERLAY),
            _ => (theme::SELECTED, theme::OVERLAY_EDGE),
        };
        let painter = &self.scene.overlay.painter;
        painter.circle(at, KNOB, fill, Stroke::new(1.0, theme::OVERLAY_EDGE));
        painter.text(at, Align2::CENTER_CENTER, mark, theme::small(), ink);
        probe::mark(self.ui, format_args!("route:{name}"), rect);
        Some(
            response
                .on_hover_cursor(CursorIcon::PointingHand)
                .on_hover_text(help),
        )
    }
}
