//! Masks exact numbers, dates and times. Each is taken apart into symbols, from its coarsest part to its finest,
//! so that a value has the same replacement in every type that it can be widened to.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::codebook::{Alphabet, Codebook, SecretDice, between_fixed_points};
use crate::encode::parquet::SKIPPED_DAYS;
use crate::protocol::DataType;
use crate::protocol::time::{DAYS, MICROS_PER_DAY, MICROS_PER_SECOND};

/// A double holds every whole number up to this one.
const LAST_EXACT_IN_DOUBLE: i128 = 1 << 53;
/// A decimal has at most this many digits after the point.
const FRACTION_DIGITS: u8 = 38;

/// The replacements of exact numbers that keep their order among one another.
#[derive(Default)]
pub struct NumberLine {
    codebook: Codebook<i128>,
    layout: NumberLayout,
}

/// A number is its sign, its whole part, and the digits of its fraction up to each of the scales.
#[derive(Default)]
struct NumberLayout {
    /// The greatest whole parts that the types hold above zero, and below it.
    limits: [BTreeSet<i128>; 2],
    scales: BTreeSet<u8>,
}

impl NumberLine {
    /// Makes room for the values of a type. This comes before any value is gathered.
    pub fn admit(&mut self, data_type: &DataType) {
        match *data_type {
            DataType::Byte => self.admit_integers(i8::MAX.into()),
            DataType::Short => self.admit_integers(i16::MAX.into()),
            DataType::Integer | DataType::Long => {
                self.admit_integers(i32::MAX.into());
                self.admit_integers(LAST_EXACT_IN_DOUBLE);
                self.admit_integers(i64::MAX.into());
            }
            DataType::Decimal { precision, scale } => {
                for limits in &mut self.layout.limits {
                    limits.insert(10_i128.pow((precision - scale).into()) - 1);
                    // Beyond this, the digits no longer fit a long.
                    limits.insert(i128::from(i64::MAX) / 10_i128.pow(scale.into()));
                }
                if scale > 0 {
                    self.layout.scales.insert(scale);
                }
            }
            _ => {}
        }
    }

    /// Makes room for the whole numbers from `-greatest - 1` to `greatest`.
    pub fn admit_integers(&mut self, greatest: i128) {
        self.layout.limits[0].insert(greatest);
        self.layout.limits[1].insert(greatest + 1);
    }

    /// The replacement of `unscaled / 10^scale`, at the same scale.
    pub fn replace(&mut self, unscaled: i128, scale: u8) -> i128 {
        let one = 10_i128.pow(scale.into());
        let mut symbols = vec![i128::from(unscaled < 0), unscaled.abs() / one];
        let fraction = unscaled.abs() % one * 10_i128.pow((FRACTION_DIGITS - scale).into());
        let steps = self.layout.steps_of_fraction();
        symbols.extend(steps.iter().map(|(unit, radix)| fraction / unit % radix));

        let replaced = self.codebook.replace(symbols);
        let fraction: i128 = steps.iter().zip(&replaced[2..]).map(|((unit, _), digits)| unit * digits).sum();
        let size = replaced[1] * one + fraction / 10_i128.pow((FRACTION_DIGITS - scale).into());
        if unscaled < 0 { -size } else { size }
    }

    /// Each whole number that has been drawn, with its replacement.
    pub fn whole_numbers(&self) -> Vec<(i128, i128)> {
        let mut pairs = Vec::new();
        for (original, replaced) in self.codebook.entries() {
            let sign = if original[0] == 0 { 1 } else { -1 };
            pairs.push((sign * original[1], sign * replaced[1]));
        }
        pairs
    }

    /// Draws the replacements of all that has been gathered.
    pub fn draw(&mut self, dice: &mut SecretDice) {
        self.codebook.draw(&self.layout, dice);
    }
}

impl NumberLayout {
    /// For each symbol of a fraction that is scaled to 38 digits: what 1 is worth, and how many values it has.
    fn steps_of_fraction(&self) -> Vec<(i128, i128)> {
        let mut steps = Vec::new();
        let mut digits_before = 0;
        for &scale in &self.scales {
            steps.push((
                10_i128.pow((FRACTION_DIGITS - scale).into()),
                10_i128.pow((scale - digits_before).into()),
            ));
            digits_before = scale;
        }
        steps
    }
}

impl Alphabet<i128> for NumberLayout {
    fn range_of_last(&self, start: &[i128]) -> RangeInclusive<i128> {
        let limits = &self.limits[start[0] as usize];
        match *start {
            [_, whole] => {
                let mut fixed = vec![0];
                fixed.extend(limits.iter().filter(|limit| **limit > 0));
                fixed.push(i128::MAX);
                between_fixed_points(whole, &fixed)
            }
            [_, whole, ref earlier @ .., last] => {
                let steps = self.steps_of_fraction();
                let radix = steps[earlier.len()].1;
                // The greatest value of a type stays, so no other may take its place.
                let follows_nines =
                    earlier.iter().zip(&steps).all(|(digits, (_, radix))| digits + 1 == *radix);
                let may_be_greatest = follows_nines && limits.contains(&whole);
                between_fixed_points(last, &[0, if may_be_greatest { radix - 1 } else { radix }])
            }
            _ => start[0]..=start[0],
        }
    }

    fn prefers_low(&self, position: usize) -> bool {
        position == 1
    }
}

/// The days at which readers, calendars or units of time change their ways.
fn notable_days() -> Vec<i128> {
    const FIRST_DAY_OF_NANOSECONDS: i32 = -106_752; // 1677-09-21
    const FIRST_DAY_OF_1900: i32 = -25_567;
    const LAST_DAY_OF_32_BIT_SECONDS: i32 = 24_855; // 2038-01-19
    const LAST_DAY_OF_NANOSECONDS: i32 = 106_751; // 2262-04-11
    let days = [
        *DAYS.start(),
        SKIPPED_DAYS.start() - 1,
        SKIPPED_DAYS.end() + 1,
        FIRST_DAY_OF_NANOSECONDS,
        FIRST_DAY_OF_1900,
        -1,
        0,
        LAST_DAY_OF_32_BIT_SECONDS,
        LAST_DAY_OF_NANOSECONDS,
        *DAYS.end(),
    ];
    let mut fixed = vec![i128::from(i32::MIN)];
    fixed.extend(days.map(i128::from));
    fixed.push(i32::MAX.into());
    fixed
}

/// The replacements of dates and timestamps. A date is the timestamp of its midnight.
#[derive(Default)]
pub struct TimeLine(Codebook<i128>);

/// A time is its day, its second of the day, its millisecond and its microsecond.
struct TimeLayout {
    notable_days: Vec<i128>,
}

/// For each symbol of a time after its day: how many microseconds 1 is, and how many values it has.
const STEPS_OF_A_DAY: [(i64, i64); 3] =
    [(MICROS_PER_SECOND, MICROS_PER_DAY / MICROS_PER_SECOND), (1000, 1000), (1, 1000)];

impl Alphabet<i128> for TimeLayout {
    fn range_of_last(&self, start: &[i128]) -> RangeInclusive<i128> {
        let last = start[start.len() - 1];
        match start.len().checked_sub(2) {
            None => between_fixed_points(last, &self.notable_days),
            // A round time stays round, and the last moment of a day or a second stays the last.
            Some(step) => between_fixed_points(last, &[0, i128::from(STEPS_OF_A_DAY[step].1) - 1]),
        }
    }
}

impl TimeLine {
    /// The replacement of a date, in days since 1970.
    pub fn replace_date(&mut self, days: i32) -> i32 {
        self.0.replace(vec![days.into(), 0, 0, 0])[0] as i32
    }

    /// The replacement of a timestamp, in microseconds since 1970.
    pub fn replace_time(&mut self, micros: i64) -> i64 {
        let of_day = micros.rem_euclid(MICROS_PER_DAY);
        let mut symbols = vec![i128::from(micros.div_euclid(MICROS_PER_DAY))];
        symbols.extend(STEPS_OF_A_DAY.map(|(unit, radix)| i128::from(of_day / unit % radix)));
        let replaced = self.0.replace(symbols);
        let mut time = replaced[0] * i128::from(MICROS_PER_DAY);
        for ((unit, _), count) in STEPS_OF_A_DAY.into_iter().zip(&replaced[1..]) {
            time += i128::from(unit) * count;
        }
        // Only a time that is far past the year 9999 can leave the range, and no spec takes that anyway.
        i64::try_from(time).unwrap_or(i64::MAX)
    }

    /// Draws the replacements of all that has been gathered.
    pub fn draw(&mut self, dice: &mut SecretDice) {
        self.0.draw(&TimeLayout { notable_days: notable_days() }, dice);
    }
}
