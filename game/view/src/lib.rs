//! Draws a level or a running world with Bevy.
