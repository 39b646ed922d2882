//! Masks floats and doubles. Those above zero sort as their bits do, so it is the bits that are drawn.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::codebook::{Alphabet, Codebook, SecretDice, between_fixed_points};

/// A number stays between two of these sizes, or at one. Java prints an exponent outside the middle two.
const NOTABLE_SIZES: [f64; 4] = [1e-20, 1e-3, 1e7, 1e20];

/// The replacements of floats or of doubles that keep their order among one another.
#[derive(Default)]
pub struct FloatLine {
    /// A number is its sign, and the bits of its size.
    codebook: Codebook<i128>,
}

/// The bits of the sizes that stay.
struct NotableBits(Vec<i128>);

impl Alphabet<i128> for NotableBits {
    fn range_of_last(&self, start: &[i128]) -> RangeInclusive<i128> {
        match *start {
            [_, bits] => between_fixed_points(bits, &self.0),
            _ => start[0]..=start[0],
        }
    }
}

impl FloatLine {
    /// The replacement of a float. A line holds floats or doubles, and not both.
    pub fn replace_float(&mut self, number: f32) -> f32 {
        if number.is_nan() {
            return number;
        }
        let replaced =
            self.codebook.replace(vec![number.is_sign_negative().into(), number.abs().to_bits().into()]);
        f32::from_bits(replaced[1] as u32).copysign(number)
    }

    /// The replacement of a double.
    pub fn replace_double(&mut self, number: f64) -> f64 {
        if number.is_nan() {
            return number;
        }
        let replaced =
            self.codebook.replace(vec![number.is_sign_negative().into(), number.abs().to_bits().into()]);
        f64::from_bits(replaced[1] as u64).copysign(number)
    }

    /// Draws the replacements of the floats that have been gathered.
    pub fn draw_floats(&mut self, dice: &mut SecretDice) {
        let mut sizes = vec![0.0, f32::from_bits(1), f32::MIN_POSITIVE];
        sizes.extend(NOTABLE_SIZES.map(|size| size as f32));
        sizes.extend([f32::MAX, f32::INFINITY]);
        self.codebook.draw(&NotableBits(sizes.iter().map(|size| size.to_bits().into()).collect()), dice);
    }

    /// Draws the replacements of the doubles that have been gathered.
    pub fn draw_doubles(&mut self, dice: &mut SecretDice) {
        let mut sizes = vec![0.0, f64::from_bits(1), f64::MIN_POSITIVE];
        sizes.extend(NOTABLE_SIZES);
        sizes.extend([f32::MAX.into(), f64::MAX, f64::INFINITY]);
        self.codebook.draw(&NotableBits(sizes.iter().map(|size| size.to_bits().into()).collect()), dice);
    }

    /// Each float that has been drawn, with its replacement, both as doubles.
    pub fn floats(&self) -> Vec<(f64, f64)> {
        let entries = self.codebook.entries().iter();
        entries.map(|(original, replaced)| (float_of(original).into(), float_of(replaced).into())).collect()
    }
}

fn float_of(symbols: &[i128]) -> f32 {
    let size = f32::from_bits(symbols[1] as u32);
    if symbols[0] == 0 { size } else { -size }
}

/// The replacements of the doubles in columns that once had a narrower type. A value that such a column had
/// before must keep the replacement that it had then, and the other values are drawn between those.
#[derive(Default)]
pub struct WidenedDoubles {
    /// By [`rank`].
    replacements: BTreeMap<i128, i128>,
    is_drawn: bool,
}

/// A number that sorts as the doubles do, and that is one higher for the next double.
fn rank(number: f64) -> i128 {
    let size = i128::from(number.abs().to_bits());
    if number.is_sign_negative() { -size } else { size }
}

impl WidenedDoubles {
    /// Before the draw, this notes the number and gives it back.
    pub fn replace(&mut self, number: f64) -> f64 {
        if number.is_nan() {
            return number;
        }
        if !self.is_drawn {
            self.replacements.insert(rank(number), 0);
            return number;
        }
        f64::from_bits(self.replacements[&rank(number)].unsigned_abs() as u64).copysign(number)
    }

    /// `narrow` holds the values of the narrower type, each with its replacement.
    ///
    /// It gives `None` if more doubles lie between two of those than between their replacements.
    pub fn draw(&mut self, narrow: &[(f64, f64)], dice: &mut SecretDice) -> Option<()> {
        let mut fixed = BTreeMap::new();
        for size in [0.0, f64::MAX, f64::INFINITY] {
            fixed.extend([size, -size].map(|number| (rank(number), rank(number))));
        }
        fixed.extend(narrow.iter().map(|(original, replaced)| (rank(*original), rank(*replaced))));
        for ((&low, &new_low), (&high, &new_high)) in fixed.iter().tuple_windows() {
            let inside: Vec<&mut i128> =
                self.replacements.range_mut(low + 1..high).map(|(_, new)| new).collect();
            if inside.is_empty() {
                continue;
            }
            let room =
                u128::try_from(new_high - new_low - 1).ok().filter(|room| *room >= inside.len() as u128)?;
            let offsets = dice.distinct(inside.len(), room, &[]);
            for (new, offset) in inside.into_iter().zip(offsets) {
                *new = new_low + 1 + offset as i128;
            }
        }
        self.replacements.extend(fixed);
        self.is_drawn = true;
        Some(())
    }
}
