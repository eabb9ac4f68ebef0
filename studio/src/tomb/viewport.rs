//! The tomb as it is built, cut away.

use std::sync::Arc;

use common::{
    id::Id,
    tomb::{Tomb, View},
};
use egui::{Align2, Pos2, Rect, Sense, Shape, Stroke, Ui, UiBuilder, Vec2};
use glam::Vec3;
use panels::{Desk, Requests};
use shapes::{
    Bounds,
    tomb::{Air, Built, Floor, Unbuildable},
};
use widgets::{controls, icons, probe, probe::Probed, theme};

use crate::{
    editor::Shared,
    level::viewport::{Camera, Lens, Navigation, Ray, paint_picture},
};

/// How near a thing or a switch a click picks it, in points.
const PICKING: f32 = 14.0;

pub struct Viewport {
    pub camera: Camera,
    navigation: Navigation,
    /// As asked for; a tomb that branches is walked through regardless.
    view: View,
    pub built: Result<Arc<Built>, Unbuildable>,
    /// The revision of the document and the view that `built` is of, and how many builds there have been.
    followed: Option<(u64, View)>,
    pub builds: u64,
    needs_framing: bool,
    /// Where the picture is in this frame, and where it was in the last.
    rect: Option<Rect>,
    pub shown_in: Option<Rect>,
}

impl Viewport {
    pub fn new() -> Self {
        Self {
            camera: Camera::default(),
            navigation: Navigation::default(),
            view: View::Walked,
            built: Err(Unbuildable::NoSide),
            followed: None,
            builds: 0,
            needs_framing: true,
            rect: None,
            shown_in: None,
        }
    }

    /// Builds the tomb again if it has changed, and says whether it had.
    pub fn follow(&mut self, desk: &Desk<Tomb>) -> bool {
        let view = if desk.document().is_axis() {
            self.view
        } else {
            View::Walked
        };
        let now = (desk.history().revision(), view);
        let before = self.followed.replace(now);
        if before != Some(now) {
            self.built = Built::of(desk.document(), view).map(Arc::new);
            self.builds += 1;
            self.needs_framing |= before.is_some_and(|(_, was)| was != view);
        }
        if self.built.is_ok() && std::mem::take(&mut self.needs_framing) {
            (self.camera.yaw, self.camera.pitch) = if view == View::Side {
                (0.0, 0.15)
            } else {
                (0.35, 0.95)
            };
            self.frame(|_| true);
        }
        before != Some(now)
    }

    pub fn end_frame(&mut self) {
        self.shown_in = self.rect.take();
    }

    /// The rooms for which `is_wanted` is true.
    pub fn frame(&mut self, is_wanted: impl Fn(Id) -> bool) {
        let Ok(built) = &self.built else { return };
        let air = built
            .air
            .iter()
            .filter(|air| is_wanted(room_of(built, air)));
        if let Some(bounds) = air.map(|air| air.bounds).reduce(Bounds::union) {
            self.camera.frame(bounds);
        }
    }

    pub fn show_play(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let rect = paint_picture(ui, shared).rect;
        self.rect = Some(rect);
        (shared.engine.hud)(ui, rect);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        desk: &Desk<Tomb>,
        shared: &Shared,
        requests: &mut Requests<Tomb>,
    ) {
        let built = match &self.built {
            Ok(built) => built.clone(),
            Err(cause) => {
                return controls::empty_hint(
                    ui,
                    icons::WARNING,
                    &format!("It cannot be built yet. {cause}"),
                );
            }
        };
        let response = paint_picture(ui, shared);
        self.rect = Some(response.rect).filter(Rect::is_positive);
        let lens = Lens::new(&self.camera, response.rect);
        let under = |at: Pos2| floor_under(&built, lens.ray(at)).map(|(point, _)| point);
        self.navigation.steer(&mut self.camera, &response, under);
        let lens = Lens::new(&self.camera, response.rect);

        let painter = ui.painter_at(response.rect);
        for air in built
            .air
            .iter()
            .filter(|air| desk.selection().contains(&room_of(&built, air)))
        {
            let corners = [0, 1, 5, 4].map(|corner| lens.project(air.bounds.corners()[corner]));
            if let Some(corners) = corners.into_iter().collect() {
                painter.add(Shape::convex_polygon(
                    corners,
                    theme::SELECTED.gamma_multiply(0.3),
                    Stroke::NONE,
                ));
            }
        }
        let survey = desk.document().survey();
        for (&id, room) in built.compiled.rooms.iter().zip(&built.rooms) {
            let Some(at) = lens.project(room.line[0].midpoint(room.line[1])) else {
                continue;
            };
            probe::mark(
                ui,
                format_args!("built:{id}"),
                Rect::from_center_size(at, Vec2::splat(8.0)),
            );
            if desk.selection().contains(&id) {
                let words =
                    painter.layout_no_wrap(survey.title(id), theme::small(), theme::SELECTED);
                let rect = Align2::CENTER_BOTTOM.anchor_size(at - Vec2::Y * 16.0, words.size());
                painter.rect_filled(rect.expand(3.0), theme::RADIUS, theme::OVERLAY_EDGE);
                painter.galley(rect.min, words, theme::SELECTED);
            }
        }
        if let Some(pointer) = response
            .interact_pointer_pos()
            .filter(|_| response.clicked())
        {
            let modifiers = ui.input(|input| input.modifiers);
            requests.click_select(
                desk,
                pick(desk.document(), &built, &lens, pointer)
                    .into_iter()
                    .collect(),
                modifiers,
            );
        }
        if desk.document().is_axis() {
            self.views_ui(ui, response.rect);
        }
    }

    fn views_ui(&mut self, ui: &mut Ui, picture: Rect) {
        let tray = UiBuilder::new()
            .max_rect(picture.shrink(theme::GAP))
            .sense(Sense::hover());
        egui::Frame::new()
            .fill(theme::PANEL)
            .corner_radius(theme::RADIUS)
            .inner_margin(2)
            .show(&mut ui.new_child(tray), |ui| {
                ui.horizontal(|ui| {
                    for &view in View::ALL {
                        let choice = ui.selectable_value(&mut self.view, view, view.label());
                        choice.probed(ui, format_args!("view:{}", view.word()));
                    }
                })
            });
    }
}

fn room_of(built: &Built, air: &Air) -> Id {
    built.compiled.rooms[match air.floor {
        Floor::Of(room) | Floor::Beside(room) => room,
        _ => air.near,
    }]
}

/// The first air that a ray leaves by its floor or a far wall, and where.
fn floor_under(built: &Built, ray: Ray) -> Option<(Vec3, &Air)> {
    let hits = built.air.iter().filter_map(|air| {
        let far = ray.at(4000.0);
        Some((
            air.bounds.raycast(ray.origin, ray.direction)?,
            far - ray.direction * air.bounds.raycast(far, -ray.direction)?,
            air,
        ))
    });
    let is_stone = |point: Vec3| {
        built
            .air_at(point + ray.direction * 0.05 - Vec3::Y * 0.15)
            .is_none()
    };
    let seen = hits.filter(|(_, point, _)| is_stone(*point));
    seen.min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, point, air)| (point, air))
}

fn pick(tomb: &Tomb, built: &Built, lens: &Lens, pointer: Pos2) -> Option<Id> {
    let mut parts = built
        .level
        .items()
        .filter(|item| tomb.things.contains_key(&item.id) || tomb.switches.contains_key(&item.id));
    let is_near = |at: Vec3| {
        lens.metres_per_point(at) < 0.1
            && lens
                .project(at)
                .is_some_and(|at| at.distance(pointer) < PICKING)
    };
    let part = parts
        .find(|item| is_near(item.at + Vec3::Y * 0.3))
        .map(|item| item.id);
    part.or_else(|| Some(room_of(built, floor_under(built, lens.ray(pointer))?.1)))
}
