//! Which key, and which button of a pad, does each thing in play.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use widgets::thumb::Device;

common::choices! {
    pub enum Action {
        Forward = "Forward", Back = "Back", Left = "Left", Right = "Right", Walk = "Walk",
        Jump = "Jump", Duck = "Duck", Act = "Act", Limp = "Go limp", Restart = "Stuck",
        Hint = "Hint", Map = "Map", Leaves = "Leaves", Tombs = "Tombs", Recentre = "Camera behind",
        LookUp = "Look up", LookDown = "Look down", LookLeft = "Look left", LookRight = "Look right",
    }
}

impl Action {
    /// Keys are named by their place on the board, and buttons as on an Xbox pad. Only the first is
    /// moved by rebinding.
    fn usual(self, device: Device) -> &'static [&'static str] {
        let (keys, buttons): (&[_], &[_]) = match self {
            Self::Forward => (&["KeyW", "ArrowUp"], &[]),
            Self::Back => (&["KeyS", "ArrowDown"], &[]),
            Self::Left => (&["KeyA", "ArrowLeft"], &[]),
            Self::Right => (&["KeyD", "ArrowRight"], &[]),
            Self::Walk => (&["ShiftLeft", "ShiftRight"], &[]),
            Self::Jump => (&["Space"], &["A"]),
            Self::Duck => (&["KeyC"], &["B"]),
            Self::Act => (&["KeyE", "KeyF"], &["X"]),
            Self::Limp => (&["KeyG"], &["Y"]),
            Self::Restart => (&["KeyR"], &["Back"]),
            Self::Hint => (&["KeyH"], &["RB"]),
            Self::Map => (&["KeyM"], &["RT"]),
            Self::Leaves => (&["KeyB"], &["LB"]),
            Self::Tombs => (&["KeyT"], &[]),
            Self::Recentre => (&["KeyQ"], &["RS"]),
            Self::LookUp => (&["KeyI"], &[]),
            Self::LookDown => (&["KeyK"], &[]),
            Self::LookLeft => (&["KeyJ"], &[]),
            Self::LookRight => (&["KeyL"], &[]),
        };
        if device == Device::Pad { buttons } else { keys }
    }
}

/// Only what differs from the usual. Any device but a pad stands for the keys.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bindings {
    keys: BTreeMap<Action, String>,
    pad: BTreeMap<Action, String>,
}

impl Bindings {
    fn changed(&mut self, device: Device) -> &mut BTreeMap<Action, String> {
        if device == Device::Pad {
            &mut self.pad
        } else {
            &mut self.keys
        }
    }

    fn first(&self, action: Action, device: Device) -> Option<&str> {
        let changed = if device == Device::Pad {
            &self.pad
        } else {
            &self.keys
        };
        (changed.get(&action).map(String::as_str)).or(action.usual(device).first().copied())
    }

    /// What the key or button called `name` does.
    pub fn action(&self, name: &str, device: Device) -> Option<Action> {
        let all = || Action::ALL.iter().copied();
        (all().find(|action| self.first(*action, device) == Some(name))).or_else(|| {
            all().find(|action| {
                action
                    .usual(device)
                    .iter()
                    .skip(1)
                    .any(|other| *other == name)
            })
        })
    }

    /// As it is written on the key or button, if `device` has one for it.
    pub fn label(&self, action: Action, device: Device) -> Option<&str> {
        let name = self
            .first(action, device)
            .filter(|_| device != Device::Touch)?;
        let bare = ["Key", "Digit", "Arrow"]
            .iter()
            .find_map(|kind| name.strip_prefix(kind));
        Some(if name == "ShiftLeft" {
            "Shift"
        } else {
            bare.unwrap_or(name)
        })
    }

    /// Escape opens the notebook, and a browser takes what is pressed with the others.
    pub fn is_reserved(key: &str) -> bool {
        ["Escape", "Control", "Super", "Meta", "Alt", "Unidentified"]
            .iter()
            .any(|kept| key.starts_with(kept))
    }

    /// Whatever had `name` takes this action's old one, so nothing is left without.
    pub fn bind(&mut self, action: Action, device: Device, name: &str) {
        let old = self.first(action, device).map(str::to_owned);
        let other = (Action::ALL.iter()).find(|other| self.first(**other, device) == Some(name));
        let changed = self.changed(device);
        changed.extend(other.copied().zip(old));
        changed.insert(action, name.to_owned());
        changed.retain(|action, name| action.usual(device).first() != Some(&name.as_str()));
    }

    pub fn reset(&mut self, device: Device) {
        self.changed(device).clear();
    }
}
