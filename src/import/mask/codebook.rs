//! Replaces sequences of symbols with random ones that have the same lengths and are in the same order.
//!
//! What is drawn depends on how the sequences sort, on how far they agree, and on the range that each symbol is in.
//! Beyond that, the originals are only avoided. So no computation leads from a replacement back to its original.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use itertools::Itertools;

/// A draw among this many times as many choices as it needs says next to nothing about its originals.
const AMPLE_ROOM: u128 = 1000;

/// With less room than this, the symbols that a draw avoids would show by their absence.
const ROOM_TO_AVOID_ORIGINALS: u128 = 4;

/// Random numbers that cannot be foretold from earlier ones: a count, hashed under a key from the system.
#[derive(Default)]
pub struct SecretDice {
    key: RandomState,
    throws: u64,
}

impl SecretDice {
    fn below(&mut self, bound: u128) -> u128 {
        self.throws += 1;
        let [high, low] = [0_u8, 1].map(|half| u128::from(self.key.hash_one((self.throws, half))));
        ((high << 64) | low) % bound
    }

    /// So many different numbers below `bound`, in order, and none of those in the sorted list `barred`.
    pub fn distinct(&mut self, count: usize, bound: u128, barred: &[u128]) -> BTreeSet<u128> {
        let mut drawn = BTreeSet::new();
        while drawn.len() < count {
            let number = self.below(bound);
            if barred.binary_search(&number).is_err() {
                drawn.insert(number);
            }
        }
        drawn
    }
}

/// How the symbols of one kind of sequence may be replaced.
pub trait Alphabet<T> {
    /// The range in which the last symbol of `start` must stay. For the same symbols before it, two ranges are
    /// the same or do not overlap. A symbol that is to be kept has a range of its own.
    fn range_of_last(&self, start: &[T]) -> RangeInclusive<i128>;

    /// Whether several symbols may be drawn as one, which hides more where few are free at one position.
    fn joins_symbols(&self) -> bool {
        false
    }

    /// Whether to draw the symbol at a position from the low end of its range, which keeps numbers short.
    fn prefers_low(&self, _position: usize) -> bool {
        false
    }
}

/// The range between two fixed points, or the fixed point that a symbol is. `fixed` is sorted, and must have
/// points on both sides of the symbol or at it.
pub fn between_fixed_points(symbol: i128, fixed: &[i128]) -> RangeInclusive<i128> {
    match fixed.binary_search(&symbol) {
        Ok(_) => symbol..=symbol,
        Err(next) => fixed[next - 1] + 1..=fixed[next] - 1,
    }
}

/// It first gathers sequences, then draws all their replacements at once, and from then on gives those.
pub struct Codebook<T> {
    replacements: BTreeMap<Vec<T>, Vec<T>>,
    is_drawn: bool,
}

impl<T> Default for Codebook<T> {
    fn default() -> Self {
        Self { replacements: BTreeMap::new(), is_drawn: false }
    }
}

impl<T: Copy + Ord + Into<i128> + TryFrom<i128>> Codebook<T> {
    /// Before the draw, this notes the sequence and gives it back.
    pub fn replace(&mut self, original: Vec<T>) -> Vec<T> {
        if self.is_drawn {
            return self.replacements.get(&original).expect("both passes meet the same values").clone();
        }
        self.replacements.entry(original.clone()).or_default();
        original
    }

    /// The sequences that have been gathered, each with its replacement once that is drawn.
    pub fn entries(&self) -> &BTreeMap<Vec<T>, Vec<T>> {
        &self.replacements
    }

    /// Draws a replacement for every sequence that has been gathered.
    pub fn draw(&mut self, alphabet: &impl Alphabet<T>, dice: &mut SecretDice) {
        let mut entries: Vec<Replacing<T>> = self
            .replacements
            .iter_mut()
            .map(|(original, drawn)| Replacing { original, drawn, is_unchanged: true })
            .collect();
        // Each group holds sequences that agree as far as they have been drawn.
        let mut groups = vec![entries.as_mut_slice()];
        while let Some(group) = groups.pop() {
            for part in group.chunk_by_mut(|a, b| a.range_at(0, alphabet) == b.range_at(0, alphabet)) {
                if let Some(range) = part[0].range_at(0, alphabet) {
                    let start = part[0].drawn.len();
                    draw_next_symbols(part, range, alphabet, dice);
                    groups.extend(part.chunk_by_mut(move |a, b| a.drawn[start..] == b.drawn[start..]));
                }
            }
        }
        self.is_drawn = true;
    }
}

/// A sequence, and as much of its replacement as has been drawn.
struct Replacing<'a, T> {
    original: &'a [T],
    drawn: &'a mut Vec<T>,
    /// Whether all that has been drawn is as in the original.
    is_unchanged: bool,
}

impl<T: Copy + Into<i128> + TryFrom<i128>> Replacing<'_, T> {
    /// The range of the symbol that is so far past the next one to draw. `None` if the sequence ends before it.
    fn range_at(&self, offset: usize, alphabet: &impl Alphabet<T>) -> Option<RangeInclusive<i128>> {
        Some(alphabet.range_of_last(self.original.get(..=self.drawn.len() + offset)?))
    }

    /// The next symbols as one number, in which each is a digit with its own range.
    fn number(&self, ranges: &[RangeInclusive<i128>]) -> u128 {
        let mut number = 0;
        for (symbol, range) in self.original[self.drawn.len()..].iter().zip(ranges) {
            number = number * size(range) + (*symbol).into().abs_diff(*range.start());
        }
        number
    }

    /// Adds the symbols that such a number stands for.
    fn push(&mut self, mut number: u128, ranges: &[RangeInclusive<i128>]) {
        let start = self.drawn.len();
        for range in ranges.iter().rev() {
            let symbol = range.start() + (number % size(range)) as i128;
            self.drawn.push(T::try_from(symbol).ok().expect("a range holds only symbols"));
            number /= size(range);
        }
        self.drawn[start..].reverse();
    }
}

fn size(range: &RangeInclusive<i128>) -> u128 {
    range.end().abs_diff(*range.start()) + 1
}

/// Draws for sequences that agree so far, and whose next symbols are all in the range `first`.
fn draw_next_symbols<T: Copy + Ord + Into<i128> + TryFrom<i128>>(
    part: &mut [Replacing<T>],
    first: RangeInclusive<i128>,
    alphabet: &impl Alphabet<T>,
    dice: &mut SecretDice,
) {
    let mut room = size(&first);
    let mut ranges = vec![first];
    let mut numbers = distinct_numbers(part, &ranges);
    while alphabet.joins_symbols()
        && numbers.len() > 1
        && room < AMPLE_ROOM * numbers.len() as u128
        && let Ok(Some(next)) =
            part.iter().map(|entry| entry.range_at(ranges.len(), alphabet)).all_equal_value()
    {
        room *= size(&next);
        ranges.push(next);
        numbers = distinct_numbers(part, &ranges);
    }
    let count = numbers.len();
    if alphabet.prefers_low(part[0].drawn.len()) {
        room = room.min(AMPLE_ROOM * count as u128);
    }
    // Only a sequence that has not changed yet is made to. If every symbol had to change, a text that many
    // sequences share would show as the one that is never drawn.
    let must_change = part[0].is_unchanged && room >= ROOM_TO_AVOID_ORIGINALS * count as u128;
    let barred = if must_change { numbers.as_slice() } else { &[] };
    let replacements: BTreeMap<u128, u128> =
        numbers.iter().copied().zip(dice.distinct(count, room, barred)).collect();
    for entry in part {
        let number = entry.number(&ranges);
        entry.is_unchanged &= replacements[&number] == number;
        entry.push(replacements[&number], &ranges);
    }
}

fn distinct_numbers<T: Copy + Into<i128> + TryFrom<i128>>(
    part: &[Replacing<T>],
    ranges: &[RangeInclusive<i128>],
) -> Vec<u128> {
    part.iter().map(|entry| entry.number(ranges)).dedup().collect()
}
