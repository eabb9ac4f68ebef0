//! The gamepad, and the keys that stand for it, as plain data.

use egui::Vec2;

/// What the player last used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Mouse,
    Keys,
    Pad,
    Touch,
}

/// Named as on an Xbox pad. Enter is `A`, Escape is `B`, Page Up and Page Down are the shoulders,
/// and the arrows are the d-pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    A,
    B,
    X,
    Y,
    LeftShoulder,
    RightShoulder,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    LeftStick,
    RightStick,
    Up,
    Down,
    Left,
    Right,
}

impl Button {
    /// As it is marked on `device`, if that has it.
    pub fn label(self, device: Device) -> Option<&'static str> {
        let (on_pad, on_keys) = match self {
            Self::A => ("A", Some("Enter")),
            Self::B => ("B", Some("Esc")),
            Self::X => ("X", None),
            Self::Y => ("Y", None),
            Self::LeftShoulder => ("LB", Some("PgUp")),
            Self::RightShoulder => ("RB", Some("PgDn")),
            Self::LeftTrigger => ("LT", None),
            Self::RightTrigger => ("RT", None),
            Self::Select => ("Back", None),
            Self::Start => ("Start", None),
            Self::LeftStick => ("LS", None),
            Self::RightStick => ("RS", None),
            Self::Up => ("Up", Some("Up")),
            Self::Down => ("Down", Some("Down")),
            Self::Left => ("Left", Some("Left")),
            Self::Right => ("Right", Some("Right")),
        };
        match device {
            Device::Pad => Some(on_pad),
            Device::Keys | Device::Mouse => on_keys,
            Device::Touch => None,
        }
    }

    /// Which way it points on the screen, if it is of the d-pad.
    pub fn way(self) -> Option<Vec2> {
        match self {
            Self::Up => Some(Vec2::UP),
            Self::Down => Some(Vec2::DOWN),
            Self::Left => Some(Vec2::LEFT),
            Self::Right => Some(Vec2::RIGHT),
            _ => None,
        }
    }

    pub(super) const WAYS: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pad {
    pub device: Device,
    /// Rightwards and downwards, as on the screen, and zero inside the dead zone.
    pub left: Vec2,
    pub right: Vec2,
    pub held: Vec<Button>,
    /// What has gone down since the last pass. Screens read it through [`super::pressed`].
    pub pressed: Vec<Button>,
}

impl Pad {
    pub fn holds(&self, button: Button) -> bool {
        self.held.contains(&button)
    }
}
