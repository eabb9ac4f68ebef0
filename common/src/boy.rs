//! The boy's numbers, in metres and seconds. The simulation moves him by these, and models and
//! layouts are built to fit them.

pub const HEIGHT: f32 = 1.25;
pub const RADIUS: f32 = 0.22;
/// The highest ledge he walks up without jumping.
pub const STEP: f32 = 0.32;
/// The steepest slope he stands on, as the upward part of its normal: 50°.
pub const STEEPEST: f32 = 0.643;

pub const WALK_SPEED: f32 = 1.5;
pub const RUN_SPEED: f32 = 4.0;
pub const PUSH_SPEED: f32 = 1.15;
/// How far the stick is pushed when a walk becomes a run.
pub const RUN_STICK: f32 = 0.55;
pub const ACCELERATION: f32 = 20.0;
pub const BRAKING: f32 = 26.0;
pub const REVERSING: f32 = 36.0;
pub const AIR_ACCELERATION: f32 = 10.0;
/// In radians a second.
pub const TURN_SPEED: f32 = 12.0;

pub const JUMP_HEIGHT: f32 = 1.15;
/// From leaving the ground to the top of a full jump.
pub const JUMP_TIME: f32 = 0.36;
pub const JUMP_SPEED: f32 = 2.0 * JUMP_HEIGHT / JUMP_TIME;
pub const GRAVITY: f32 = JUMP_SPEED / JUMP_TIME;
pub const FALLING_GRAVITY: f32 = 1.7 * GRAVITY;
/// Cuts a jump short once the button is let go.
pub const RELEASED_GRAVITY: f32 = 2.8 * GRAVITY;
pub const FASTEST_FALL: f32 = 30.0;
/// How long after running off an edge he can still jump.
pub const COYOTE_TIME: f32 = 0.12;
/// How long before landing a press of jump still counts.
pub const JUMP_BUFFER: f32 = 0.15;
pub const FATAL_FALL: f32 = 6.5;

pub const LEVER_REACH: f32 = 1.25;
pub const READING_REACH: f32 = 2.2;
