//! Small jobs that need to know where things are: framing, copying, dropping, and finding a port.

use common::{
    document::{Edit, Refusal},
    level::{Kind, Level},
    number::snap,
};
use egui::{Pos2, Rect, Ui, Vec2};
use glam::{Quat, Vec3};
use shapes::Bounds;
use widgets::probe;

use super::{Camera, Lens, Place, Ray, Space, rigid};
use crate::{Requests, Selection};

/// Naming every item of a large level for the probe would slow what it measures.
const MAX_PROBED_ITEMS: usize = 300;

impl Space {
    /// A level opens on what the boy will see first, from behind and above him.
    pub fn opening_view(&self) -> Camera {
        let mut camera = Camera::default();
        let Some(start) = self
            .shown()
            .find(|place| matches!(place.item.kind, Kind::Start(_)))
        else {
            self.frame(&mut camera, &Selection::new());
            return camera;
        };
        let near = self
            .shown()
            .filter(|place| !place.is_marked && place.foot.distance(start.foot) < 50.0);
        let bounds = Bounds::around(
            near.map(|place| place.foot)
                .chain([start.foot + start.item.rotation() * Vec3::Z * 8.0]),
        );
        camera.target =
            bounds.centre().lerp(start.foot, 0.15) + Vec3::Y * bounds.size().length() * 0.03;
        camera.yaw = (start.item.turn + 180.0).to_radians() - 0.45;
        camera.distance = (bounds.size().length() * 0.5).clamp(17.0, 60.0);
        if camera.distance > 25.0 {
            // Far enough back to see the ground from lower down, with some sky.
            camera.pitch = 0.22;
        }
        camera
    }

    /// With nothing selected, the whole level.
    pub fn frame(&self, camera: &mut Camera, selection: &Selection) {
        let everything = || {
            self.shown()
                .filter(|place| !place.item.kind.shapes_ground())
                .map(|place| place.bounds)
                .reduce(Bounds::union)
        };
        if let Some(bounds) = self.bounds_of(selection).or_else(everything) {
            camera.frame(bounds);
        }
    }

    /// Where something would stand at a point of the screen; under the camera's target if that is sky.
    pub fn point_at(&self, camera: &Camera, rect: Rect, on_screen: Pos2) -> Vec3 {
        self.landing(
            Lens::new(camera, rect).ray(on_screen),
            0.0,
            &Selection::new(),
        )
        .unwrap_or_else(|| self.support(camera.target, &Selection::new()))
    }

    /// Where a ray meets the ground, through whatever stands on it.
    pub fn on_the_sand(&self, ray: Ray) -> Option<Vec3> {
        Some(ray.at(self.terrain.raycast(ray.origin, ray.direction)?))
    }

    /// How far copies must move to stand next to their originals, on the right as seen.
    pub fn offset_beside(&self, ids: &Selection, camera: &Camera, step: f32) -> Vec3 {
        let right = (Quat::from_rotation_y(camera.facing_quarter().to_radians()) * Vec3::X).round();
        let width = self
            .bounds_of(ids)
            .map_or(1.0, |bounds| bounds.size().dot(right).abs());
        right * snap(width, step).max(step)
    }

    pub fn copy(&self, ids: &Selection) -> Level {
        rigid::lifted(&self.level.copy(ids), &self.terrain)
    }

    /// Adds copies, and selects them.
    pub fn paste(
        &self,
        verb: &str,
        copied: &Level,
        offset: Vec3,
        requests: &mut Requests<Level>,
    ) -> Result<(), Refusal> {
        let fitted = rigid::set_down(copied, &self.terrain, offset);
        let pasted = self.level.paste(verb, &fitted, offset)?;
        requests.apply(pasted.edit);
        requests.select(pasted.ids);
        Ok(())
    }

    /// Drops each item onto whatever is under its foot.
    pub fn settle(&self, ids: &Selection) -> Result<Edit<Level>, Refusal> {
        let ids = &self.level.unlocked(ids)?;
        Ok(self.level.modify("Drop", ids, |item| {
            self.stand(item, self.support(self.terrain.place(item).at, ids))
        }))
    }

    /// What is meant by pointing here while linking: the first thing with ports, or else the first.
    pub fn link_end_at(&self, lens: &Lens, pointer: Pos2) -> Option<&Place> {
        let stack = self.items_at(lens, pointer);
        let mut places = stack.iter().filter_map(|&id| self.place(id));
        places
            .clone()
            .find(|place| place.item.kind.has_ports())
            .or(places.next())
    }

    /// Names each item's place on the screen for the probe.
    pub fn mark_items(&self, ui: &Ui, lens: &Lens) {
        let probed = if probe::is_on(ui.ctx()) {
            MAX_PROBED_ITEMS
        } else {
            0
        };
        for place in self.shown().take(probed) {
            let rect = match place.is_marked {
                true => lens
                    .project(place.middle())
                    .map(|at| Rect::from_center_size(at, Vec2::splat(2.0))),
                false => lens.project_bounds(place.bounds),
            };
            probe::mark(
                ui,
                format_args!("item:{}", place.item.id),
                rect.unwrap_or(Rect::NOTHING),
            );
        }
    }
}
