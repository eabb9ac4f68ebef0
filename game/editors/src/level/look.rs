//! Moving the camera over the sand, by fingers, a mouse or sticks.

use std::f32::consts::PI;

use desk::{
    Selection,
    level::{Camera, Lens, Place, Space},
};
use egui::{Pos2, Rect, Vec2};
use glam::{Quat, Vec3, Vec3Swizzles, vec3};
use widgets::{
    hands::Pinch,
    thumb::{Button, Pad},
};

/// How much larger than the studio's the marks over the picture are.
const PEN: f32 = 2.4;
/// How far it looks down, in radians: at the least, and at first.
const LEAST_PITCH: f32 = 0.1;
const FIRST_PITCH: f32 = 0.42;
/// As far from the middle as an item can stand.
const FARTHEST: f32 = 2000.0;
/// At full push, each second: of the distance to the target; in points of a drag; and as a factor.
const STICK_PAN: f32 = 0.7;
const STICK_ORBIT: f32 = 300.0;
const TRIGGER_ZOOM: f32 = 1.3;

pub struct Look {
    pub camera: Camera,
    /// What the picture fills.
    pub rect: Rect,
    /// The height of what a pan has hold of.
    grip: f32,
    /// The camera before and after it turned aside for a drawer.
    aside: Option<[Camera; 2]>,
}

impl Look {
    /// Over the boy if he stands somewhere, and otherwise over the start.
    pub fn new(space: &Space, boy: Option<(Vec3, f32)>) -> Self {
        let mut camera = space.opening_view();
        if let Some((at, turn)) = boy {
            let ahead = Quat::from_rotation_y(turn.to_radians()) * Vec3::Z * 9.0;
            (camera.target, camera.yaw, camera.distance) =
                (at + ahead, (turn + 180.0).to_radians(), 26.0);
        }
        camera.pitch = FIRST_PITCH;
        let rect = Rect::from_min_size(Pos2::ZERO, widgets::thumb::SMALLEST);
        Self {
            camera,
            rect,
            grip: 0.0,
            aside: None,
        }
    }

    pub fn lens(&self) -> Lens {
        let mut lens = Lens::new(&self.camera, self.rect);
        lens.pen = PEN;
        lens
    }

    pub fn ground_at(&self, space: &Space, at: Pos2) -> Option<Vec3> {
        space.surface(self.lens().ray(at), &Selection::new())
    }

    /// Takes hold of the ground for a pan.
    pub fn grip(&mut self, space: &Space, at: Pos2) {
        let ground = self
            .ground_at(space, at)
            .filter(|ground| ground.y < self.camera.eye().y - 1.0);
        self.grip = ground.unwrap_or(self.camera.target).y;
    }

    /// Keeps the ground under the finger, except near the horizon, where that would be a leap.
    pub fn pan(&mut self, from: Pos2, to: Pos2) {
        let lens = self.lens();
        let metres = lens.metres_per_point(self.camera.target);
        let ground = |at| lens.ray(at).at_height(self.grip);
        self.camera.target += match ground(from).zip(ground(to)) {
            Some((held, now)) => (held - now).clamp_length_max(8.0 * metres * from.distance(to)),
            None => self.across(from - to) * 2.0 * metres,
        };
    }

    /// A way on the screen as a way over the ground.
    fn across(&self, by: Vec2) -> Vec3 {
        Quat::from_rotation_y(self.camera.yaw) * vec3(by.x, 0.0, by.y)
    }

    /// Spreading comes nearer, twisting turns, and both fingers up or down tip the view.
    pub fn pinch(&mut self, space: &Space, pinch: Pinch) {
        let [from, to] = pinch.middles();
        self.zoom(space, 1.0 / pinch.spread(), from);
        self.camera.yaw += pinch.twist();
        self.camera.orbit((to - from) * 0.6);
    }

    pub fn zoom(&mut self, space: &Space, factor: f32, at: Pos2) {
        let lens = self.lens();
        let towards = self
            .ground_at(space, at)
            .filter(|&ground| lens.is_near(ground));
        self.camera
            .zoom(factor, towards.unwrap_or(self.camera.target));
    }

    pub fn steer(&mut self, space: &Space, pad: &Pad, seconds: f32) {
        if pad.left != Vec2::ZERO {
            // Gentle pushes are very slow, for fine work.
            let by = self.across(pad.left * pad.left.length()) * STICK_PAN * self.camera.distance;
            let target = &mut self.camera.target;
            *target += by * seconds;
            target.y +=
                (space.terrain.height(target.x, target.z) - target.y) * (2.0 * seconds).min(1.0);
        }
        self.camera.orbit(pad.right * STICK_ORBIT * seconds);
        let outwards =
            f32::from(pad.holds(Button::RightTrigger)) - f32::from(pad.holds(Button::LeftTrigger));
        if outwards != 0.0 {
            self.camera
                .zoom(1.0 + outwards * TRIGGER_ZOOM * seconds, self.camera.target);
        }
    }

    /// Turns about what is in the middle of the picture from now on. The picture stays as it is.
    pub fn refocus(&mut self, space: &Space) {
        let lens = self.lens();
        if let Some(ground) = self
            .ground_at(space, self.rect.center())
            .filter(|&ground| lens.is_near(ground))
        {
            self.camera.focus_on(ground);
        }
    }

    /// Turns the head, if it must, so that a point of the level is not under a drawer. The eye keeps
    /// its place, so nothing comes between the two.
    pub fn keep_within(&mut self, point: Vec3, free: Rect) {
        let (lens, clear) = (self.lens(), free.x_range().shrink(free.width() / 4.0));
        if let Some(at) = lens
            .project(point)
            .filter(|at| self.rect.contains(*at) && !clear.contains(at.x))
        {
            let [now, wanted] =
                [at, egui::pos2(free.center().x, at.y)].map(|at| lens.ray(at).direction.xz());
            let before = self.camera;
            self.camera.yaw += now.angle_to(wanted);
            self.camera.target += before.eye() - self.camera.eye();
            self.aside = Some([before, self.camera]);
        }
    }

    /// Turns back as the drawer closes, unless the view has been moved since.
    pub fn turn_back(&mut self) {
        if let Some([before, _]) = self.aside.take().filter(|[_, after]| *after == self.camera) {
            self.camera = before;
        }
    }

    /// Looks down more steeply, and then from other sides, until nothing hides a place. Under a roof it stays as it is.
    pub fn look_over_walls(&mut self, space: &Space, place: &Place) {
        let from = self.camera;
        let tries = [0.0, PI, PI / 2.0, -PI / 2.0].into_iter().flat_map(|turn| {
            [0.0, 0.8, 1.15].map(|pitch| Camera {
                yaw: from.yaw + turn,
                pitch: from.pitch.max(pitch),
                ..from
            })
        });
        let mut clear =
            tries.filter(|camera| !space.is_behind_something(&Lens::new(camera, self.rect), place));
        self.camera = clear.next().unwrap_or(from);
    }

    /// Keeps it near the level, looking down, and out of the sand.
    pub fn keep_in_bounds(&mut self, space: &Space) {
        let (camera, reach) = (&mut self.camera, FARTHEST);
        camera.pitch = camera.pitch.max(LEAST_PITCH);
        camera.target = camera.target.clamp(Vec3::splat(-reach), Vec3::splat(reach));
        let eye = camera.eye();
        camera.target.y += (space.terrain.height(eye.x, eye.z) + 0.5 - eye.y).max(0.0);
    }
}
