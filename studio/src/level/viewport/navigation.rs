//! How the mouse, a trackpad and the keys move the camera.

use egui::{Event, Key, MouseWheelUnit, PointerButton, Pos2, Response};
use glam::Vec3;

use super::Camera;

/// One notch of a wheel comes this much nearer, as a power of e.
const ZOOM_PER_LINE: f32 = 0.14;

const FLYING_KEYS: [(Key, Vec3); 6] = [
    (Key::W, Vec3::NEG_Z),
    (Key::S, Vec3::Z),
    (Key::A, Vec3::NEG_X),
    (Key::D, Vec3::X),
    (Key::Q, Vec3::NEG_Y),
    (Key::E, Vec3::Y),
];

/// Turns input into camera movement. Everything has a way that needs one button and no wheel.
#[derive(Default)]
pub struct Navigation {
    /// Flying keys that are down, by their place on the keyboard.
    held: Vec<Key>,
    has_flown: bool,
    /// The drag under way moves the camera.
    pub is_dragging: bool,
}

impl Navigation {
    /// `surface_at` finds what is under a point of the screen.
    pub fn steer(
        &mut self,
        camera: &mut Camera,
        response: &Response,
        surface_at: impl Fn(Pos2) -> Option<Vec3>,
    ) {
        let (ctx, rect) = (&response.ctx, response.rect);
        let (modifiers, events, seconds) = ctx.input(|input| {
            (
                input.modifiers,
                input.events.clone(),
                input.unstable_dt.min(0.1),
            )
        });
        let limit = camera.distance * 4.0 + 50.0;
        let eye = camera.eye();
        let near_surface =
            |on_screen| surface_at(on_screen).filter(|point| point.distance(eye) < limit);

        if response.drag_started() {
            self.is_dragging = modifiers.alt || !response.drag_started_by(PointerButton::Primary);
            self.has_flown = false;
            if let Some(point) = near_surface(rect.center()).filter(|_| self.is_dragging) {
                camera.focus_on(point);
            }
        }
        self.is_dragging &= response.dragged() || response.drag_stopped();
        self.has_flown |= !self.held.is_empty();
        match response.drag_delta() {
            _ if !self.is_dragging => {}
            by if modifiers.shift && !self.has_flown
                || response.dragged_by(PointerButton::Middle) =>
            {
                camera.pan(by, rect)
            }
            by if self.has_flown => camera.look(by),
            by => camera.orbit(by),
        }

        let pointer = response.hover_pos();
        let hears_keys = (pointer.is_some() || self.is_dragging) && !ctx.text_edit_focused();
        for event in events {
            let mut zoom = |factor: f32, pointer: Pos2| {
                let towards = near_surface(pointer).unwrap_or(camera.target);
                camera.focus_on(towards);
                camera.zoom(factor, towards);
            };
            match (event, pointer) {
                (Event::Zoom(pinch), Some(pointer)) => zoom(1.0 / pinch, pointer),
                (
                    Event::MouseWheel {
                        unit: MouseWheelUnit::Point,
                        delta,
                        ..
                    },
                    Some(pointer),
                ) => match modifiers {
                    _ if modifiers.command || modifiers.ctrl => {
                        zoom(libm::expf(-delta.y * 0.005), pointer)
                    }
                    _ if modifiers.shift => camera.pan(delta, rect),
                    _ => camera.orbit(delta * 0.6),
                },
                (Event::MouseWheel { delta, .. }, Some(pointer)) => {
                    zoom(libm::expf(-delta.y * ZOOM_PER_LINE), pointer)
                }
                (
                    Event::Key {
                        physical_key: Some(key),
                        pressed,
                        repeat: false,
                        modifiers,
                        ..
                    },
                    _,
                ) => {
                    self.held.retain(|held| *held != key);
                    if pressed
                        && hears_keys
                        && !modifiers.command
                        && FLYING_KEYS.iter().any(|(flying, _)| *flying == key)
                    {
                        self.held.push(key);
                    }
                }
                _ => {}
            }
        }

        if ctx.input(|input| input.keys_down.is_empty()) {
            self.held.clear();
        }
        for (_, way) in FLYING_KEYS
            .iter()
            .filter(|(key, _)| self.held.contains(key))
        {
            let speed =
                (camera.distance * 0.6).clamp(6.0, 120.0) * if modifiers.shift { 3.0 } else { 1.0 };
            camera.target += if way.y == 0.0 {
                camera.rotation() * *way
            } else {
                *way
            } * speed
                * seconds;
            ctx.request_repaint();
        }
    }
}

#[cfg(test)]
mod tests {
    use egui::{Context, Modifiers, RawInput, Sense, TouchPhase, pos2, vec2};

    use super::*;

    /// The camera after some events, one a frame, with the pointer over the picture.
    fn after(modifiers: Modifiers, events: impl IntoIterator<Item = Event>) -> Camera {
        let (ctx, mut camera, mut navigation) =
            (Context::default(), Camera::default(), Navigation::default());
        let opening = [
            Event::ModifiersChanged(modifiers),
            Event::PointerMoved(pos2(300.0, 300.0)),
        ];
        for event in opening.into_iter().chain(events) {
            let input = RawInput {
                events: vec![event],
                ..Default::default()
            };
            let mut output = ctx.run_ui(input, |ui| {
                let response = ui.allocate_response(vec2(800.0, 600.0), Sense::click_and_drag());
                navigation.steer(&mut camera, &response, |_| None);
            });
            output.textures_delta.clear();
        }
        camera
    }

    /// Whether it turned, slid, and came nearer.
    fn change(camera: Camera) -> [bool; 3] {
        let before = Camera::default();
        [
            camera.yaw != before.yaw,
            camera.target.distance(before.target) > 0.01,
            camera.distance < before.distance - 0.01,
        ]
    }

    #[test]
    fn a_trackpad_orbits_pans_and_zooms_with_two_fingers_or_one_button() {
        let fingers = |modifiers| {
            let event = Event::MouseWheel {
                unit: MouseWheelUnit::Point,
                delta: vec2(20.0, 20.0),
                phase: TouchPhase::Move,
                modifiers,
            };
            change(after(modifiers, [event]))
        };
        let drag = |modifiers| {
            let press = Event::PointerButton {
                pos: pos2(300.0, 300.0),
                button: PointerButton::Primary,
                pressed: true,
                modifiers,
            };
            change(after(
                modifiers,
                [
                    press,
                    Event::PointerMoved(pos2(340.0, 300.0)),
                    Event::PointerMoved(pos2(380.0, 300.0)),
                ],
            ))
        };
        assert_eq!(
            [fingers(Modifiers::NONE), drag(Modifiers::ALT)],
            [[true, false, false]; 2]
        );
        assert_eq!(
            [
                fingers(Modifiers::SHIFT),
                drag(Modifiers::ALT | Modifiers::SHIFT)
            ],
            [[false, true, false]; 2]
        );
        assert_eq!(
            [
                fingers(Modifiers::CTRL),
                change(after(Modifiers::NONE, [Event::Zoom(1.2)]))
            ],
            [[false, false, true]; 2]
        );
        assert_eq!(drag(Modifiers::NONE), [false; 3]);
    }

    #[test]
    fn flying_keys_go_by_position_and_not_with_ctrl() {
        let press = |modifiers| {
            let z_where_w_is = Event::Key {
                key: Key::Z,
                physical_key: Some(Key::W),
                pressed: true,
                repeat: false,
                modifiers,
            };
            change(after(modifiers, [z_where_w_is]))
        };
        assert_eq!(
            [press(Modifiers::NONE), press(Modifiers::COMMAND)],
            [[false, true, false], [false; 3]]
        );
    }
}
