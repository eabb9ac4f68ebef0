//! What the player last touched, and the pad as screens read it.

use bevy::prelude::*;
use widgets::thumb::{Button, Device, Pad};

use super::Devices;
use crate::Playing;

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

#[derive(Resource, Default)]
pub struct Hands {
    /// As it is in this frame.
    pub pad: Pad,
    /// The mouse counts as a finger.
    pub is_phone: bool,
}

impl Hands {
    /// For one pass of egui, which may make two in a frame.
    pub fn take_pad(&mut self) -> Pad {
        let pad = self.pad.clone();
        self.pad.pressed.clear();
        pad
    }
}

pub fn read(mut hands: ResMut<Hands>, devices: Devices, playing: Option<Res<Playing>>) {
    let Devices {
        keys,
        mouse,
        gamepads,
        touches,
        ..
    } = &devices;
    let has_keys = playing.is_none_or(|playing| playing.has_keys);
    let [left, right] = [Gamepad::left_stick, Gamepad::right_stick].map(|stick| {
        let push = devices.stick(stick);
        egui::vec2(push.x, -push.y)
    });
    let is_pushed = left.length().max(right.length()) > 0.3;
    let is_clicked = mouse.get_just_pressed().next().is_some();
    let used = [
        (
            touches.any_just_pressed() || (is_clicked && hands.is_phone),
            Device::Touch,
        ),
        (is_clicked, Device::Mouse),
        (keys.get_just_pressed().next().is_some(), Device::Keys),
        (
            is_pushed || (gamepads.iter()).any(|pad| pad.get_just_pressed().next().is_some()),
            Device::Pad,
        ),
    ];
    let device = used
        .into_iter()
        .find_map(|(is_used, device)| is_used.then_some(device));
    let those = |on_pad: fn(&Gamepad, GamepadButton) -> bool,
                 on_keys: fn(&ButtonInput<KeyCode>, KeyCode) -> bool| {
        let down = BUTTONS.iter().filter(|(_, button, codes)| {
            gamepads.iter().any(|pad| on_pad(pad, *button))
                || (has_keys && codes.iter().any(|code| on_keys(keys, *code)))
        });
        down.map(|(button, ..)| *button).collect()
    };
    hands.pad = Pad {
        device: device.unwrap_or(hands.pad.device),
        left,
        right,
        held: those(Gamepad::pressed, ButtonInput::pressed),
        pressed: those(Gamepad::just_pressed, ButtonInput::just_pressed),
    };
}
