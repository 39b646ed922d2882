//! Seeded choices that do not depend on the width of `usize`.

use std::ops::RangeInclusive;

pub struct Dice(fastrand::Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.0.u32(..100) < percent
    }

    pub fn within(&mut self, range: RangeInclusive<i64>) -> i64 {
        self.0.i64(range)
    }

    pub fn bits(&mut self) -> u128 {
        self.0.u128(..)
    }

    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.0.u64(..items.len().max(1) as u64) as usize)
    }

    /// One of a list that is not empty.
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.0.u64(..items.len() as u64) as usize].clone()
    }

    /// Up to `count` of the items, in any order.
    pub fn several<T>(&mut self, mut items: Vec<T>, count: RangeInclusive<i64>) -> Vec<T> {
        let count = (self.within(count) as usize).min(items.len());
        (0..count).map(|_| items.swap_remove(self.0.u64(..items.len() as u64) as usize)).collect()
    }

    /// One of the choices, as likely as its weight. Some weight is above zero.
    pub fn weighted<T: Copy>(&mut self, choices: &[(u32, T)]) -> T {
        let mut left = self.0.u32(..choices.iter().map(|(weight, _)| weight).sum::<u32>());
        let hit =
            choices.iter().find(|(weight, _)| left.checked_sub(*weight).map(|rest| left = rest).is_none());
        hit.unwrap_or(&choices[0]).1
    }
}
