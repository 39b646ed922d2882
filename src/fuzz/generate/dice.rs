//! Seeded choices that do not depend on the width of `usize`.

use std::ops::RangeInclusive;

/// The generator's source of chance. Every call draws from one sequence, so adding, removing or reordering
/// a call changes the spec that a seed gives.
pub struct Dice(fastrand::Rng);

impl Dice {
    /// Starts the sequence of this seed.
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// Gives `true` this many times in a hundred.
    pub fn chance(&mut self, percent: u32) -> bool {
        self.0.u32(..100) < percent
    }

    /// Draws a number from the range.
    pub fn within(&mut self, range: RangeInclusive<i64>) -> i64 {
        self.0.i64(range)
    }

    /// Draws 128 random bits.
    pub fn bits(&mut self) -> u128 {
        self.0.u128(..)
    }

    /// Draws one item, or gives `None` if there is none.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.0.u64(..items.len().max(1) as u64) as usize)
    }

    /// Draws one item of a list that is not empty.
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.0.u64(..items.len() as u64) as usize].clone()
    }

    /// Draws a count from the range, and then that many different items, or all if there are fewer.
    pub fn several<T>(&mut self, mut items: Vec<T>, count: RangeInclusive<i64>) -> Vec<T> {
        let count = (self.within(count) as usize).min(items.len());
        (0..count).map(|_| items.swap_remove(self.0.u64(..items.len() as u64) as usize)).collect()
    }

    /// Draws one of the choices, each as often as its weight says. Some weight must be above zero.
    pub fn weighted<T: Copy>(&mut self, choices: &[(u32, T)]) -> T {
        let total: u32 = choices.iter().map(|(weight, _)| weight).sum();
        let mut left = self.0.u32(..total);
        for &(weight, choice) in choices {
            if left < weight {
                return choice;
            }
            left -= weight;
        }
        unreachable!("the draw is below the sum of the weights")
    }
}
