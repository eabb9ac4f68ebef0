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
    pub duck: bool,
    pub act: bool,
    /// Drops him like a rag doll, and gets him up again.
    pub limp: bool,
    /// In a tomb, this is Stuck.
    pub restart: bool,
    /// In a tomb, calls the Ba.
    pub hint: bool,
    /// To an [`Interlude`](crate::Interlude). It counts in every tick that it is sent.
    pub reply: Option<Reply>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reply {
    /// One of the three names dealt, from 0.
    Name(u8),
    /// Steps back from a guardian, or puts a leaf away.
    Back,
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

/// An input as the boy reads it, knowing the one before.
#[derive(Clone, Copy)]
pub(crate) struct Intent {
    pub stick: Vec2,
    pub holds_jump: bool,
    pub pressed_jump: bool,
    pub holds_duck: bool,
    pub pressed_duck: bool,
    pub holds_act: bool,
    pub pressed_limp: bool,
    /// The stick is pushed, or a button has just been pressed.
    pub is_active: bool,
}

impl Intent {
    pub fn of(input: Input, before: Input) -> Self {
        let (pressed_jump, pressed_duck) = (input.jump && !before.jump, input.duck && !before.duck);
        Self {
            stick: input.stick(),
            holds_jump: input.jump,
            pressed_jump,
            holds_duck: input.duck,
            pressed_duck,
            holds_act: input.act,
            pressed_limp: input.limp && !before.limp,
            is_active: input.stick() != Vec2::ZERO
                || pressed_jump
                || pressed_duck
                || (input.act && !before.act),
        }
    }
}
