//! From keys, mouse, gamepads and fingers to one [`Input`] a tick. Keys go by position, and none is
//! Ctrl, which closes a browser tab when W is pressed with it.

pub mod hands;
pub mod thumbs;

use bevy::{input::mouse::MouseScrollUnit, prelude::*};
use notebook::{Preferences, bindings::Action};
use sim::Input;

use hands::{Devices, When};
use thumbs::{Spot, Thumbs};

/// How far a key pushes the stick while Shift is held.
const WALKING_PUSH: f32 = 0.5;
/// In radians: for each pixel that the mouse is dragged, each unit that a finger is, and each second
/// at full stick.
const MOUSE_TURN: f32 = 0.005;
const FINGER_TURN: f32 = 0.006;
const STICK_TURN: f32 = 2.4;

/// What of the devices is play's in this frame.
#[derive(Clone, Copy)]
pub struct Share {
    pub has_keys: bool,
    pub has_mouse: bool,
    pub has_fingers: bool,
    pub is_mouse_a_finger: bool,
}

/// What one frame asks of the camera.
#[derive(Clone, Copy, Default)]
pub struct Look {
    /// Rightwards and downwards, in radians.
    pub turn: Vec2,
    /// In notches of the wheel, inwards.
    pub zoom: f32,
    pub recentres: bool,
    /// The stick has been let go, or pushed another way.
    pub steers_anew: bool,
}

#[derive(Default)]
pub struct Controls {
    pub thumbs: Thumbs,
    /// What has gone down in this frame.
    pub pressed: Vec<Spot>,
    /// Rightwards and forwards, as the camera sees it.
    stick: Vec2,
    /// Whether any tick has yet had `stick`.
    is_stick_unused: bool,
    /// Where the stick was when it was last pushed another way.
    steady_stick: Vec2,
    is_dragging: bool,
    jump: Button,
    duck: Button,
    act: Button,
    limp: Button,
    restart: Button,
    hint: Button,
}

/// Keeps presses until ticks have seen them, however the frames and ticks fall.
#[derive(Default)]
struct Button {
    is_held: bool,
    is_press_waiting: bool,
    was_sent_down: bool,
    /// It was down while a screen was open, so play ignores it until it is pressed again.
    is_spent: bool,
}

impl Button {
    fn next(&mut self) -> bool {
        self.was_sent_down = match (self.is_press_waiting, self.was_sent_down) {
            // The world must see it come up before it can see it pressed again.
            (true, true) => false,
            (true, false) => std::mem::take(&mut self.is_press_waiting),
            (false, _) => self.is_held && !self.is_spent,
        };
        self.was_sent_down
    }
}

impl Controls {
    /// Once a frame.
    pub fn read(
        &mut self,
        devices: &Devices,
        share: Share,
        preferences: &Preferences,
        seconds: f32,
    ) -> Look {
        use Action::*;
        let Devices {
            mouse,
            motion,
            scroll,
            ..
        } = devices;
        let has_mouse = share.has_mouse && !share.is_mouse_a_finger;
        self.thumbs.begin_frame(seconds);
        if share.has_fingers {
            devices.feel(&mut self.thumbs, share.is_mouse_a_finger);
        }
        let [pressed, held] = [When::Pressed, When::Held]
            .map(|when| devices.actions(when, &preferences.bindings, share.has_keys));
        self.pressed = pressed.into_iter().map(Spot::Do).collect();
        self.pressed.append(&mut self.thumbs.touched);
        let down = |action| held.contains(&action);
        let axis = |more, less| f32::from(down(more)) - f32::from(down(less));
        for action in [Jump, Duck, Act, Limp, Restart] {
            let is_held = down(action) || self.thumbs.holds(Spot::Do(action));
            self.button(action)
                .into_iter()
                .for_each(|button| button.is_held = is_held);
        }

        let keyed = vec2(axis(Right, Left), axis(Forward, Back)).normalize_or_zero();
        let thumbed = self
            .thumbs
            .stick()
            .map_or(Vec2::ZERO, |(_, push)| vec2(push.x, -push.y));
        let padded = devices.stick(Gamepad::left_stick) + devices.stick(Gamepad::dpad);
        let stick = keyed * if down(Walk) { WALKING_PUSH } else { 1.0 } + padded + thumbed;
        if stick != Vec2::ZERO || !self.is_stick_unused {
            (self.stick, self.is_stick_unused) = (stick, true);
        }

        // A drag that began on the picture goes on wherever the pointer wanders.
        let drags = [MouseButton::Left, MouseButton::Right];
        self.is_dragging |= has_mouse && mouse.any_just_pressed(drags);
        let dragged = if self.is_dragging {
            motion.delta * MOUSE_TURN
        } else {
            Vec2::ZERO
        };
        self.is_dragging &= mouse.any_pressed(drags);
        let steered = vec2(axis(LookRight, LookLeft), axis(LookDown, LookUp))
            + devices.stick(Gamepad::right_stick) * vec2(1.0, -1.0);
        let turn = dragged
            + vec2(self.thumbs.dragged.x, self.thumbs.dragged.y) * FINGER_TURN
            + steered * vec2(1.0, 0.6) * STICK_TURN * seconds;
        let sense = vec2(1.0, if preferences.inverts_look { -1.0 } else { 1.0 });
        let notches = match scroll.unit {
            MouseScrollUnit::Line => scroll.delta.y,
            MouseScrollUnit::Pixel => {
                scroll.delta.y / MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR
            }
        };
        let steers_anew = stick == Vec2::ZERO || stick.distance(self.steady_stick) > 0.4;
        if steers_anew {
            self.steady_stick = stick;
        }
        Look {
            steers_anew,
            turn: turn * sense * f32::from(preferences.look_speed) / 100.0,
            zoom: if share.has_mouse { notches } else { 0.0 },
            recentres: self.pressed.contains(&Spot::Do(Recentre)) || self.thumbs.is_double_tapped,
        }
    }

    fn button(&mut self, action: Action) -> Option<&mut Button> {
        Some(match action {
            Action::Jump => &mut self.jump,
            Action::Duck => &mut self.duck,
            Action::Act => &mut self.act,
            Action::Limp => &mut self.limp,
            Action::Restart => &mut self.restart,
            Action::Hint => &mut self.hint,
            _ => return None,
        })
    }

    /// Has the next tick see it go down, if it is one of the simulation's buttons.
    pub fn press(&mut self, action: Action) {
        if let Some(button) = self.button(action) {
            (button.is_press_waiting, button.is_spent) = (true, false);
        }
    }

    /// Lets go of everything, because a screen has had this frame's buttons.
    pub fn spend(&mut self) {
        for &action in Action::ALL {
            if let Some(button) = self.button(action) {
                (button.is_spent, button.is_press_waiting) = (true, false);
            }
        }
        (self.is_stick_unused, self.is_dragging) = (false, false);
        self.thumbs.let_go();
    }

    pub fn holds_duck(&self) -> bool {
        self.duck.is_held
    }

    /// Once a tick. `bearing` is the way the camera looks, as a turn in radians.
    pub fn next_input(&mut self, bearing: f32) -> Input {
        self.is_stick_unused = false;
        let way = Quat::from_rotation_y(bearing) * vec3(-self.stick.x, 0.0, self.stick.y);
        Input {
            jump: self.jump.next(),
            duck: self.duck.next(),
            act: self.act.next(),
            limp: self.limp.next(),
            restart: self.restart.next(),
            hint: self.hint.next(),
            ..Input::towards(glam::vec2(way.x, way.z))
        }
    }
}
