//! Both editors, worked with no window by touches, a gamepad, or a mouse and keys.

mod keeping;
mod levels;
mod player;
mod rules;
mod tombs;
