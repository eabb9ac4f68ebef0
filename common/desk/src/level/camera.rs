//! The editor's camera, and where things fall in its picture.

use egui::{Pos2, Rect, Vec2};
use glam::{Mat4, Quat, Vec3, vec3};
use shapes::{Bounds, FIELD_OF_VIEW};

const TURN_PER_POINT: f32 = 0.006;
const MIN_DISTANCE: f32 = 0.5;
const MAX_DISTANCE: f32 = 1500.0;
const NEAR: f32 = 0.1;

/// It looks at `target` from `distance` away. Angles are in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub target: Vec3,
    /// At zero it looks north.
    pub yaw: f32,
    /// How far it looks down.
    pub pitch: f32,
    pub distance: f32,
}

#[derive(Clone, Copy)]
pub struct Ray {
    pub origin: Vec3,
    pub direction: Vec3,
}

impl Ray {
    pub fn down_from(origin: Vec3) -> Self {
        Self {
            origin,
            direction: Vec3::NEG_Y,
        }
    }

    pub fn at(self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// Where it crosses a level plane, unless that is behind it or near the horizon.
    pub fn at_height(self, y: f32) -> Option<Vec3> {
        let distance = (y - self.origin.y) / self.direction.y;
        (0.0..2.0 * MAX_DISTANCE)
            .contains(&distance)
            .then(|| self.at(distance))
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            target: Vec3::ZERO,
            yaw: -0.5,
            pitch: 0.34,
            distance: 30.0,
        }
    }
}

impl Camera {
    pub fn rotation(&self) -> Quat {
        Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(-self.pitch)
    }

    pub fn eye(&self) -> Vec3 {
        self.target + self.rotation() * Vec3::Z * self.distance
    }

    /// The turn of something that faces the camera, to the nearest quarter.
    pub fn facing_quarter(&self) -> f32 {
        common::number::snap(self.yaw.to_degrees(), 90.0)
    }

    /// The turn of someone who looks the way that it does.
    pub fn heading(&self) -> f32 {
        self.yaw.to_degrees() + 180.0
    }

    pub fn frame(&mut self, bounds: Bounds) {
        self.target = bounds.centre();
        let radius = bounds.size().length() / 2.0;
        self.distance = (1.1 * radius / Lens::half_height() + 4.0).min(MAX_DISTANCE);
    }

    pub fn orbit(&mut self, by: Vec2) {
        self.yaw -= by.x * TURN_PER_POINT;
        self.pitch = (self.pitch + by.y * TURN_PER_POINT).clamp(-1.2, 1.57);
    }

    /// Turns about the eye instead of the target.
    pub fn look(&mut self, by: Vec2) {
        let eye = self.eye();
        self.orbit(by * 0.5);
        self.target += eye - self.eye();
    }

    pub fn pan(&mut self, by: Vec2, rect: Rect) {
        let metres_per_point = 2.0 * Lens::half_height() * self.distance / rect.height();
        self.target += self.rotation() * vec3(-by.x, by.y, 0.0) * metres_per_point;
    }

    /// Keeps `towards` where it is on the screen.
    pub fn zoom(&mut self, factor: f32, towards: Vec3) {
        let distance = (self.distance * factor).clamp(MIN_DISTANCE, MAX_DISTANCE);
        self.target = towards.lerp(self.target, distance / self.distance);
        self.distance = distance;
    }

    /// Moves the target along the line of sight, which leaves the picture as it is.
    pub fn focus_on(&mut self, point: Vec3) {
        let (eye, forward) = (self.eye(), self.rotation() * Vec3::NEG_Z);
        self.distance = (point - eye).dot(forward).clamp(MIN_DISTANCE, MAX_DISTANCE);
        self.target = eye + forward * self.distance;
    }
}

/// A camera and the rectangle that its picture fills.
#[derive(Clone, Copy)]
pub struct Lens {
    pub rect: Rect,
    pub eye: Vec3,
    pub rotation: Quat,
    /// How large marks and lines are drawn over the picture, and so how near a pointer must come.
    pub pen: f32,
    points_per_unit: f32,
    /// How far from the eye marks and links are still of interest.
    reach: f32,
}

impl Lens {
    pub fn new(camera: &Camera, rect: Rect) -> Self {
        Self {
            rect,
            pen: 1.0,
            eye: camera.eye(),
            rotation: camera.rotation(),
            reach: 2.0 * camera.distance + 25.0,
            points_per_unit: rect.height() / 2.0 / Self::half_height(),
        }
    }

    fn half_height() -> f32 {
        libm::tanf(FIELD_OF_VIEW / 2.0)
    }

    pub fn is_near(&self, point: Vec3) -> bool {
        point.distance_squared(self.eye) < self.reach * self.reach
    }

    pub fn ray(&self, on_screen: Pos2) -> Ray {
        let from_centre = (on_screen - self.rect.center()) / self.points_per_unit;
        Ray {
            origin: self.eye,
            direction: self.rotation * vec3(from_centre.x, -from_centre.y, -1.0).normalize(),
        }
    }

    /// None for a point behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        let seen = self.rotation.inverse() * (point - self.eye);
        (-seen.z > NEAR).then(|| {
            self.rect.center() + Vec2::new(seen.x, -seen.y) * self.points_per_unit / -seen.z
        })
    }

    pub fn metres_per_point(&self, at: Vec3) -> f32 {
        (at - self.eye).dot(self.rotation * Vec3::NEG_Z) / self.points_per_unit
    }

    /// None unless all of the box is in front of the camera.
    pub fn project_bounds(&self, bounds: Bounds) -> Option<Rect> {
        let corners = bounds.corners().into_iter();
        corners
            .map(|corner| self.project(corner))
            .try_fold(Rect::NOTHING, |rect, corner| {
                Some(rect.union(Rect::from_pos(corner?)))
            })
    }

    pub fn view_and_projection(&self) -> [Mat4; 2] {
        let projection = glam::camera::rh::proj::opengl::perspective(
            FIELD_OF_VIEW,
            self.rect.aspect_ratio(),
            NEAR,
            4.0 * MAX_DISTANCE,
        );
        [
            Mat4::from_rotation_translation(self.rotation, self.eye).inverse(),
            projection,
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_keeps_the_point_under_the_pointer_in_place() {
        let (mut camera, rect) = (
            Camera::default(),
            Rect::from_min_size([200.0, 50.0].into(), [800.0, 400.0].into()),
        );
        let pointer = Pos2::new(320.0, 380.0);
        let point = Lens::new(&camera, rect)
            .ray(pointer)
            .at_height(0.0)
            .unwrap();
        camera.focus_on(point);
        camera.zoom(0.3, point);
        assert!(
            Lens::new(&camera, rect)
                .project(point)
                .unwrap()
                .distance(pointer)
                < 0.1
        );
        assert!(camera.eye().distance(point) < 10.0);
    }
}
