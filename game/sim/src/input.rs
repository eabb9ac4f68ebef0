//! What the player asks for in one tick.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

/// Small integers, so that keys, a gamepad and a replay all say exactly the same thing. Buttons
/// are true while they are held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// The stick, with the camera's bearing already applied.
    pub east: i8,
    pub south: i8,
    pub jump: bool,
    pub act: bool,
    pub restart: bool,
}

const FULL: f32 = i8::MAX as f32;

impl Input {
    /// Steers by (east, south). A length of one is a run, and a half is a walk.
    pub fn towards(stick: Vec2) -> Self {
        let stick = (stick.clamp_length_max(1.0) * FULL).round();
        Self {
            east: stick.x as i8,
            south: stick.y as i8,
            ..Self::default()
        }
    }

    pub fn stick(self) -> Vec2 {
        (vec2(self.east.into(), self.south.into()) / FULL).clamp_length_max(1.0)
    }
}
