//! Seeded dice that use whole numbers only, so that a seed makes the same tomb everywhere.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};
use std::ops::RangeInclusive;

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// Dice that depend on every one of `numbers`, and on their order.
    pub fn new(numbers: &[u64]) -> Self {
        let bytes: Vec<u8> = numbers
            .iter()
            .flat_map(|number| number.to_le_bytes())
            .collect();
        Self(Xoshiro256PlusPlus::seed_from_u64(
            xxhash_rust::xxh3::xxh3_64(&bytes),
        ))
    }

    pub fn any(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to, but not including, `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// True `percent` times in a hundred.
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> Option<T> {
        options.get(self.below(options.len())).copied()
    }

    /// One of the options, each as likely as its weight. `None` if they weigh nothing.
    pub fn weighted<T: Copy>(&mut self, options: &[(T, usize)]) -> Option<T> {
        let mut roll = self.below(options.iter().map(|option| option.1).sum());
        options.iter().find_map(|&(option, weight)| {
            let is_hit = roll < weight;
            roll = roll.saturating_sub(weight);
            is_hit.then_some(option)
        })
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
