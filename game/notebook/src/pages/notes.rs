//! The settings, the help, and the keys and buttons.

use std::ops::RangeInclusive;

use egui::{Align2, Ui, vec2};
use widgets::thumb::{self, Button, Device, Key, SMALL, icon, ink};

use super::sections;
use crate::{
    Here, Preferences, TextSize,
    bindings::{Action, Bindings},
};

/// Nothing stands for the help.
const SECTIONS: [(Option<Device>, &str, &str); 3] = [
    (None, icon::QUESTION, "Help"),
    (Some(Device::Keys), icon::KEYBOARD, "Keys"),
    (Some(Device::Pad), icon::GAME_CONTROLLER, "Gamepad"),
];
/// Start opens the notebook, and the d-pad moves him.
const FREE_BUTTONS: [Button; 11] = {
    use Button::*;
    [
        A,
        B,
        X,
        Y,
        LeftShoulder,
        RightShoulder,
        LeftTrigger,
        RightTrigger,
        Select,
        LeftStick,
        RightStick,
    ]
};

#[derive(Default)]
pub struct Page {
    section: Option<Device>,
    /// What the next key or button will do.
    binding: Option<(Action, Device)>,
}

impl Page {
    pub fn put_away(&mut self) {
        self.binding = None;
    }

    pub fn ui(
        &mut self,
        [mut left, mut right]: [Ui; 2],
        preferences: &mut Preferences,
        here: &Here,
    ) {
        let asked = self.binding;
        thumb::scroll(&mut left, "notes", |ui| settings_ui(ui, preferences));
        sections(&mut right, "notes", &SECTIONS, &mut self.section);
        match self.section {
            None => thumb::reading(&mut right, "help", |ui| help_ui(ui, preferences)),
            Some(device) => thumb::scroll(&mut right, &format!("bind:{device:?}"), |ui| {
                self.bindings_ui(ui, &mut preferences.bindings, device);
            }),
        }
        // Not in the pass that asked, which still has the press that did.
        if let Some((action, device)) = asked {
            let sheet = thumb::sheet(&right, "bind", action.label(), 760.0, |ui| {
                thumb::hide_mark(ui);
                if device == Device::Keys {
                    thumb::label(ui, "Press the key for it. Esc leaves it as it was.");
                    return here
                        .key
                        .as_deref()
                        .filter(|key| !Bindings::is_reserved(key));
                }
                thumb::label(ui, "Press the button for it. Start leaves it as it was.");
                let is_pad = thumb::pad(ui).device == Device::Pad;
                let pressed = FREE_BUTTONS
                    .into_iter()
                    .find(|button| is_pad && thumb::pressed(ui, *button));
                self.binding.take_if(|_| thumb::pressed(ui, Button::Start));
                pressed?.label(Device::Pad)
            });
            if let Some(name) = sheet.inner {
                preferences.bindings.bind(action, device, name);
            }
            self.binding
                .take_if(|_| sheet.is_dismissed || sheet.inner.is_some());
        }
    }

    fn bindings_ui(&mut self, ui: &mut Ui, bindings: &mut Bindings, device: Device) {
        for &action in Action::ALL {
            let Some(name) = bindings.label(action, device) else {
                continue;
            };
            let row = thumb::row(
                ui,
                &format!("bind:{action:?}"),
                "",
                [action.label(), ""],
                false,
            );
            let end = row.rect.right_center() - vec2(20.0, 0.0);
            ink::cap(ui.painter(), end, Align2::RIGHT_CENTER, name, ink::PENCIL);
            if row.clicked() {
                self.binding = Some((action, device));
            }
        }
        if Key::new(icon::ARROW_COUNTER_CLOCKWISE, "As they were")
            .wide(ui, "bind:reset")
            .clicked()
        {
            bindings.reset(device);
        }
    }
}

fn settings_ui(ui: &mut Ui, preferences: &mut Preferences) {
    let mut percent = |name, label, value: &mut u8, range: RangeInclusive<u8>| {
        let (mut number, range) = (
            f32::from(*value),
            (*range.start()).into()..=(*range.end()).into(),
        );
        thumb::slider(
            ui,
            name,
            [label, &format!("{value}%")],
            &mut number,
            range,
            10.0,
        );
        *value = number as u8;
    };
    percent(
        "volume",
        "Volume",
        &mut preferences.volume,
        Preferences::VOLUMES,
    );
    percent(
        "look-speed",
        "Look speed",
        &mut preferences.look_speed,
        Preferences::LOOK_SPEEDS,
    );
    let sizes: Vec<_> = TextSize::ALL.iter().map(|size| size.label()).collect();
    let mut size = preferences.text_size as usize;
    thumb::choice(ui, "text-size", "Writing", &sizes, &mut size);
    preferences.text_size = TextSize::ALL[size];
    for (name, label, is_on) in [
        (
            "invert-look",
            "Invert looking up",
            &mut preferences.inverts_look,
        ),
        ("left-handed", "Left-handed", &mut preferences.left_handed),
        (
            "reduced-motion",
            "Less motion",
            &mut preferences.reduced_motion,
        ),
    ] {
        thumb::toggle(ui, name, label, is_on);
    }
    for (name, label, options, is_second) in [
        (
            "figures",
            "Figures",
            ["Full", "Few faces"],
            &mut preferences.low_figures,
        ),
        (
            "light",
            "Light",
            ["Smooth", "Banded"],
            &mut preferences.banded_light,
        ),
    ] {
        let mut chosen = usize::from(*is_second);
        thumb::choice(ui, name, label, &options, &mut chosen);
        *is_second = chosen == 1;
    }
}

/// For the device last used.
fn help_ui(ui: &mut Ui, preferences: &Preferences) {
    let device = thumb::pad(ui).device;
    let key = |action, touch: &str| {
        preferences
            .bindings
            .label(action, device)
            .unwrap_or(touch)
            .to_owned()
    };
    let (near, far) = if preferences.left_handed {
        ("right", "left")
    } else {
        ("left", "right")
    };
    let (run, look) = match device {
        Device::Touch => (
            format!(
                "Put a thumb down on the {near} and push. A little walks, and all the way runs."
            ),
            format!(
                "Drag on the {far}. Two taps bring the camera behind me. Seen from the side, a tap there jumps."
            ),
        ),
        Device::Pad => (
            "The left stick. Half way walks.".into(),
            format!(
                "The right stick. {} brings the camera behind me.",
                key(Action::Recentre, "")
            ),
        ),
        _ => (
            format!(
                "{}, or the arrows. {} walks.",
                [Action::Forward, Action::Left, Action::Back, Action::Right]
                    .map(|way| key(way, ""))
                    .join(" "),
                key(Action::Walk, "")
            ),
            format!(
                "Drag. {} brings the camera behind me.",
                key(Action::Recentre, "")
            ),
        ),
    };
    let [jump, duck, act] =
        [Action::Jump, Action::Duck, Action::Act].map(|action| key(action, action.label()));
    for (heading, words) in [
        ("Running", run),
        ("Looking", look),
        (
            "Jumping",
            format!(
                "Press {jump}, and hold it to go higher. Steer at a ledge, a ladder or a rope to catch it."
            ),
        ),
        (
            "Ducking",
            format!("Hold {duck}. At a run I slide, and in water I dive."),
        ),
        (
            "My hands",
            format!(
                "{act} pulls, picks up and throws, and climbs a rope. With {duck} it puts down."
            ),
        ),
        (
            "Lost",
            format!(
                "In a tomb, {} calls the Ba. {} takes me back to the last safe place.",
                key(Action::Hint, "Hint"),
                key(Action::Restart, "Stuck, under More,")
            ),
        ),
    ] {
        let line = ui.allocate_space(vec2(ui.available_width(), 36.0)).1;
        let line = ink::write(
            ui.painter(),
            line,
            Align2::LEFT_BOTTOM,
            heading,
            SMALL,
            ink::FAINT,
        );
        ink::line(
            ui.painter(),
            line.left_bottom(),
            line.right_bottom(),
            (1.4, ink::FAINT),
        );
        ui.add_space(-8.0);
        thumb::label(ui, &words);
    }
}
