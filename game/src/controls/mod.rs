//! From keys, mouse and gamepads to one [`Input`] a tick. Keys go by position, and none is Ctrl,
//! which closes a browser tab when W is pressed with it.

pub mod hands;

use bevy::{
    ecs::system::SystemParam,
    input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll, MouseScrollUnit},
    prelude::*,
};
use sim::Input;

/// How far a key pushes the stick while Shift is held.
const WALKING_PUSH: f32 = 0.5;
const DEAD_ZONE: f32 = 0.15;
/// In radians: for each pixel that the mouse is dragged, and each second at full stick.
const MOUSE_TURN: f32 = 0.005;
const STICK_TURN: f32 = 2.4;

#[derive(SystemParam)]
pub struct Devices<'w, 's> {
    keys: Res<'w, ButtonInput<KeyCode>>,
    mouse: Res<'w, ButtonInput<MouseButton>>,
    motion: Res<'w, AccumulatedMouseMotion>,
    scroll: Res<'w, AccumulatedMouseScroll>,
    gamepads: Query<'w, 's, &'static Gamepad>,
    touches: Res<'w, Touches>,
}

/// What the player last touched, so that prompts can name its buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Gamepad,
}

/// What a key or a button means to a screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    /// From 0.
    Number(u8),
    Left,
    Right,
    Up,
    Down,
    Confirm,
    Back,
    Leaves,
    Stuck,
    Hint,
    Map,
    /// Opens the card from which a tomb is chosen.
    Tombs,
}

impl Devices<'_, '_> {
    fn stick(&self, stick: fn(&Gamepad) -> Vec2) -> Vec2 {
        let pushes = self.gamepads.iter().map(stick);
        pushes.filter(|push| push.length() > DEAD_ZONE).sum()
    }

    /// Only what has gone down in this frame.
    pub fn presses(&self, has_keys: bool) -> impl Iterator<Item = Press> {
        use {GamepadButton::*, KeyCode::*};
        const MEANINGS: &[(Press, &[KeyCode], Option<GamepadButton>)] = &[
            (Press::Left, &[ArrowLeft, KeyA], Some(DPadLeft)),
            (Press::Right, &[ArrowRight, KeyD], Some(DPadRight)),
            (Press::Up, &[ArrowUp, KeyW], Some(DPadUp)),
            (Press::Down, &[ArrowDown, KeyS], Some(DPadDown)),
            (Press::Number(0), &[Digit1, Numpad1], None),
            (Press::Number(1), &[Digit2, Numpad2], None),
            (Press::Number(2), &[Digit3, Numpad3], None),
            (
                Press::Confirm,
                &[Enter, NumpadEnter, Space, KeyE, KeyF],
                Some(South),
            ),
            (Press::Back, &[Backspace, KeyC], Some(East)),
            (Press::Leaves, &[KeyB], Some(LeftTrigger)),
            (Press::Hint, &[KeyH], Some(RightTrigger)),
            (Press::Map, &[KeyM], Some(RightTrigger2)),
            (Press::Tombs, &[KeyT], Some(Start)),
        ];
        let pressed = MEANINGS.iter().filter(move |(_, codes, button)| {
            (has_keys && self.keys.any_just_pressed(codes.iter().copied()))
                || button
                    .is_some_and(|button| self.gamepads.iter().any(|pad| pad.just_pressed(button)))
        });
        pressed.map(|(press, ..)| *press)
    }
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
    pub device: Device,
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
        has_keys: bool,
        has_mouse: bool,
        seconds: f32,
    ) -> Look {
        use KeyCode::*;
        let Devices {
            keys,
            mouse,
            motion,
            scroll,
            gamepads,
            ..
        } = devices;
        let tapped = |codes: &[KeyCode]| has_keys && keys.any_just_pressed(codes.iter().copied());
        // A key that went down and up within the frame counts as down for it.
        let down = |codes: &[KeyCode]| {
            tapped(codes) || (has_keys && keys.any_pressed(codes.iter().copied()))
        };
        let axis =
            |more: &[KeyCode], less: &[KeyCode]| f32::from(down(more)) - f32::from(down(less));
        let pad_tapped = |button| gamepads.iter().any(|pad| pad.just_pressed(button));
        let pad_stick = |stick| devices.stick(stick);

        for (button, codes, on_pad) in [
            (&mut self.jump, &[Space][..], GamepadButton::South),
            (&mut self.duck, &[KeyC], GamepadButton::East),
            (&mut self.act, &[KeyE, KeyF], GamepadButton::West),
            (&mut self.limp, &[KeyG], GamepadButton::North),
            (&mut self.restart, &[KeyR], GamepadButton::Select),
        ] {
            button.is_held = down(codes) || gamepads.iter().any(|pad| pad.pressed(on_pad));
            button.is_press_waiting |= tapped(codes) || pad_tapped(on_pad);
            button.is_spent &= !button.is_press_waiting;
        }

        let keyed = vec2(
            axis(&[KeyD, ArrowRight], &[KeyA, ArrowLeft]),
            axis(&[KeyW, ArrowUp], &[KeyS, ArrowDown]),
        );
        let push = if down(&[ShiftLeft, ShiftRight]) {
            WALKING_PUSH
        } else {
            1.0
        };
        let padded = pad_stick(Gamepad::left_stick) + pad_stick(Gamepad::dpad);
        let stick = keyed.normalize_or_zero() * push + padded;
        if stick != Vec2::ZERO || !self.is_stick_unused {
            (self.stick, self.is_stick_unused) = (stick, true);
        }
        if padded != Vec2::ZERO
            || gamepads
                .iter()
                .any(|pad| pad.get_just_pressed().next().is_some())
        {
            self.device = Device::Gamepad;
        } else if keys.get_just_pressed().next().is_some() {
            self.device = Device::Keyboard;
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
        let steered = vec2(axis(&[KeyL], &[KeyJ]), axis(&[KeyK], &[KeyI]))
            + pad_stick(Gamepad::right_stick) * vec2(1.0, -1.0);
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
            turn: dragged + steered * vec2(1.0, 0.6) * STICK_TURN * seconds,
            zoom: if has_mouse { notches } else { 0.0 },
            recentres: tapped(&[KeyQ]) || pad_tapped(GamepadButton::RightThumb),
        }
    }

    /// Keeps this frame's buttons from play, because a screen has had them.
    pub fn spend(&mut self) {
        let Self {
            jump,
            duck,
            act,
            limp,
            restart,
            ..
        } = self;
        for button in [jump, duck, act, limp, restart] {
            (button.is_spent, button.is_press_waiting) = (true, false);
        }
        self.is_stick_unused = false;
    }

    /// Takes Stuck or a hint as a press of its button.
    pub fn ask(&mut self, press: Press) {
        self.restart.is_press_waiting |= press == Press::Stuck;
        self.hint.is_press_waiting |= press == Press::Hint;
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
