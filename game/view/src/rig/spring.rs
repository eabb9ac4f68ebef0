//! A value that follows another with weight.

use std::ops::{Add, Mul, Sub};

use sim::TICK;

#[derive(Clone, Copy, Debug, Default)]
pub struct Spring<T> {
    pub value: T,
    pub speed: T,
}

impl<T: Copy + Default + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Spring<T> {
    pub fn at(value: T) -> Self {
        Self {
            value,
            speed: T::default(),
        }
    }

    /// One tick towards `target`. `pace` is in radians a second; with a `damping` of one it does
    /// not overshoot.
    pub fn follow(&mut self, target: T, pace: f32, damping: f32) -> T {
        // An implicit step, which is stable at any pace.
        let pull = pace * pace * TICK;
        let drag = 1.0 + 2.0 * damping * pace * TICK + pull * TICK;
        self.speed = (self.speed + (target - self.value) * pull) * (1.0 / drag);
        self.value = self.value + self.speed * TICK;
        self.value
    }
}
