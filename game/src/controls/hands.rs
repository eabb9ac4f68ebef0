//! What the player last touched, and the pad as screens read it.

use bevy::{
    ecs::system::SystemParam,
    input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll},
    prelude::*,
};
use notebook::bindings::{Action, Bindings};
use widgets::thumb::{Button, Device, Pad};

use super::thumbs::Thumbs;
use crate::Playing;

const DEAD_ZONE: f32 = 0.15;
/// The finger that the mouse stands for.
const MOUSE: u64 = u64::MAX;

/// Each button, on a pad and on the keys.
const BUTTONS: &[(Button, GamepadButton, &[KeyCode])] = {
    use {GamepadButton as Pad, KeyCode::*};
    &[
        (Button::Up, Pad::DPadUp, &[ArrowUp]),
        (Button::Down, Pad::DPadDown, &[ArrowDown]),
        (Button::Left, Pad::DPadLeft, &[ArrowLeft]),
        (Button::Right, Pad::DPadRight, &[ArrowRight]),
        (Button::A, Pad::South, &[Enter, NumpadEnter]),
        (Button::B, Pad::East, &[Escape]),
        (Button::X, Pad::West, &[]),
        (Button::Y, Pad::North, &[]),
        (Button::LeftShoulder, Pad::LeftTrigger, &[PageUp]),
        (Button::RightShoulder, Pad::RightTrigger, &[PageDown]),
        (Button::LeftTrigger, Pad::LeftTrigger2, &[]),
        (Button::RightTrigger, Pad::RightTrigger2, &[]),
        (Button::Select, Pad::Select, &[]),
        (Button::Start, Pad::Start, &[]),
        (Button::LeftStick, Pad::LeftThumb, &[]),
        (Button::RightStick, Pad::RightThumb, &[]),
    ]
};

#[derive(SystemParam)]
pub struct Devices<'w, 's> {
    pub keys: Res<'w, ButtonInput<KeyCode>>,
    pub mouse: Res<'w, ButtonInput<MouseButton>>,
    pub motion: Res<'w, AccumulatedMouseMotion>,
    pub scroll: Res<'w, AccumulatedMouseScroll>,
    gamepads: Query<'w, 's, &'static Gamepad>,
    touches: Res<'w, Touches>,
    windows: Query<'w, 's, &'static Window>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum When {
    /// It has gone down in this frame.
    Pressed,
    /// It is down, or went down and up within the frame.
    Held,
}

/// A key by its place on the board, as [`Bindings`] name it.
pub fn name_of(key: &KeyCode) -> String {
    format!("{key:?}")
}

impl Devices<'_, '_> {
    pub fn stick(&self, stick: fn(&Gamepad) -> Vec2) -> Vec2 {
        let pushes = self.gamepads.iter().map(stick);
        pushes.filter(|push| push.length() > DEAD_ZONE).sum()
    }

    fn keys(&self, when: When) -> impl Iterator<Item = &KeyCode> {
        let held = self.keys.get_pressed().filter(move |_| when == When::Held);
        self.keys.get_just_pressed().chain(held)
    }

    fn buttons(&self, when: When) -> impl Iterator<Item = Button> {
        let is_down = move |pad: &Gamepad, button| {
            pad.just_pressed(button) || (when == When::Held && pad.pressed(button))
        };
        let down = (BUTTONS.iter())
            .filter(move |(_, button, _)| self.gamepads.iter().any(|pad| is_down(pad, *button)));
        down.map(|(button, ..)| *button)
    }

    pub fn actions(&self, when: When, bindings: &Bindings, has_keys: bool) -> Vec<Action> {
        let keyed = (self.keys(when).filter(|_| has_keys))
            .filter_map(|key| bindings.action(&name_of(key), Device::Keys));
        let padded = (self.buttons(when))
            .filter_map(|button| bindings.action(button.label(Device::Pad)?, Device::Pad));
        keyed.chain(padded).collect()
    }

    pub fn feel(&self, thumbs: &mut Thumbs, has_mouse_finger: bool) {
        let (touches, point) = (&self.touches, |at: Vec2| egui::pos2(at.x, at.y));
        for touch in touches.iter_just_pressed() {
            thumbs.down(touch.id(), point(touch.start_position()));
        }
        for touch in touches.iter_just_released().chain(touches.iter()) {
            thumbs.moved(touch.id(), point(touch.position()));
            if touches.get_pressed(touch.id()).is_none() {
                thumbs.up(touch.id());
            }
        }
        if touches.any_just_canceled() {
            thumbs.let_go();
        }
        let cursor = self.windows.iter().find_map(Window::cursor_position);
        if let Some(at) = cursor.filter(|_| has_mouse_finger).map(point) {
            if self.mouse.just_pressed(MouseButton::Left) {
                thumbs.down(MOUSE, at);
            }
            thumbs.moved(MOUSE, at);
        }
        if !self.mouse.pressed(MouseButton::Left) {
            thumbs.up(MOUSE);
        }
    }
}

#[derive(Resource, Default)]
pub struct Hands {
    /// As it is in this frame.
    pub pad: Pad,
    /// The mouse counts as a finger.
    pub is_phone: bool,
}

/// For one pass of egui, which may make two in a frame.
pub fn take(pad: &mut Pad) -> Pad {
    let taken = pad.clone();
    pad.pressed.clear();
    taken
}

pub fn read(mut hands: ResMut<Hands>, devices: Devices, playing: Option<Res<Playing>>) {
    let [left, right] = [Gamepad::left_stick, Gamepad::right_stick].map(|stick| {
        let push = devices.stick(stick);
        egui::vec2(push.x, -push.y)
    });
    let is_pushed = left.length().max(right.length()) > 0.3;
    let is_clicked = devices.mouse.get_just_pressed().next().is_some();
    let used = [
        (
            devices.touches.any_just_pressed() || (is_clicked && hands.is_phone),
            Device::Touch,
        ),
        (is_clicked, Device::Mouse),
        (devices.keys(When::Pressed).next().is_some(), Device::Keys),
        (
            is_pushed || devices.buttons(When::Pressed).next().is_some(),
            Device::Pad,
        ),
    ];
    let device = (used.into_iter()).find_map(|(is_used, device)| is_used.then_some(device));

    let has_keys = playing.as_ref().is_none_or(|playing| playing.has_keys);
    let asking = playing.as_ref().filter(|playing| playing.is_asking());
    let meaning = |key: &KeyCode| {
        let everywhere = BUTTONS.iter().find(|(.., codes)| codes.contains(key));
        (everywhere.map(|(button, ..)| *button))
            .or_else(|| in_play(key, &asking?.preferences.bindings))
    };
    let those = |when| {
        let keyed = devices.keys(when).filter(|_| has_keys).filter_map(meaning);
        devices.buttons(when).chain(keyed).collect()
    };
    hands.pad = Pad {
        device: device.unwrap_or(hands.pad.device),
        left,
        right,
        held: those(When::Held),
        pressed: those(When::Pressed),
    };
}

/// On a card or before a guardian, the keys that his hand is already on work too.
fn in_play(key: &KeyCode, bindings: &Bindings) -> Option<Button> {
    match bindings.action(&name_of(key), Device::Keys) {
        Some(Action::Forward) => Some(Button::Up),
        Some(Action::Back) => Some(Button::Down),
        Some(Action::Left) => Some(Button::Left),
        Some(Action::Right) => Some(Button::Right),
        Some(Action::Jump | Action::Act) => Some(Button::A),
        Some(Action::Duck) => Some(Button::B),
        _ => (*key == KeyCode::Backspace).then_some(Button::B),
    }
}
