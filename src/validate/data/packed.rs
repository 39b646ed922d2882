//! A set of 64-bit values as short text, in which a shard hands on a file's row ids and identity values.
//!
//! A writer gives out such values at even steps, so the set is written as runs of equal gaps between neighbours.
//! A run is a varint of twice its gap, plus 1 if a second varint follows with the run's length.

use roaring::RoaringTreemap;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// The varints, in hexadecimal.
#[derive(Serialize, Deserialize)]
pub struct PackedSet(String);

impl PackedSet {
    pub fn of(values: &RoaringTreemap) -> Self {
        let mut bytes = Vec::new();
        let (mut previous, mut gap, mut length) = (0, 0, 0);
        for value in values {
            if value - previous != gap {
                push_run(&mut bytes, gap, length);
                (gap, length) = (value - previous, 0);
            }
            length += 1;
            previous = value;
        }
        push_run(&mut bytes, gap, length);
        Self(hex::encode(bytes))
    }

    pub fn unpack(&self) -> Result<RoaringTreemap> {
        self.try_unpack().ok_or_else(|| Error::malformed("a shard's report has a damaged set of values"))
    }

    fn try_unpack(&self) -> Option<RoaringTreemap> {
        let bytes = hex::decode(&self.0).ok()?;
        let mut rest = bytes.as_slice();
        let mut values = RoaringTreemap::new();
        let mut previous = 0_u64;
        while !rest.is_empty() {
            let head = take_varint(&mut rest)?;
            let gap = u64::try_from(head / 2).ok()?;
            let length = if head % 2 == 1 { u64::try_from(take_varint(&mut rest)?).ok()? } else { 1 };
            let first = previous.checked_add(gap)?;
            previous = previous.checked_add(gap.checked_mul(length)?)?;
            if gap <= 1 {
                values.insert_range(first..=previous);
            } else {
                values.extend((0..length).map(|step| first + step * gap));
            }
        }
        Some(values)
    }
}

fn push_run(bytes: &mut Vec<u8>, gap: u64, length: u64) {
    if length > 0 {
        push_varint(bytes, u128::from(gap) * 2 + u128::from(length > 1));
    }
    if length > 1 {
        push_varint(bytes, length.into());
    }
}

fn push_varint(bytes: &mut Vec<u8>, mut number: u128) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn take_varint(bytes: &mut &[u8]) -> Option<u128> {
    let mut number = 0;
    for shift in (0..u128::BITS).step_by(7) {
        let byte = bytes.split_off_first()?;
        number |= u128::from(byte & 0x7f) << shift;
        if byte & 0x80 == 0 {
            return Some(number);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_set_comes_back() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut sets = vec![vec![], vec![0], vec![u64::MAX], vec![0, 1, 2, u64::MAX - 1, u64::MAX]];
        for largest in [3, 40, 1 << 20, u64::MAX] {
            sets.push((0..30).map(|_| random.u64(..=largest)).collect());
        }
        for set in sets {
            let values: RoaringTreemap = set.into_iter().collect();
            assert_eq!(PackedSet::of(&values).unpack().unwrap(), values);
        }
    }

    #[test]
    fn even_steps_take_a_few_bytes() {
        let values: RoaringTreemap = (0..100_000).map(|step| 1_000_000 + step * 200).collect();
        let packed = PackedSet::of(&values);
        assert!(packed.0.len() < 20, "{}", packed.0);
        assert_eq!(packed.unpack().unwrap(), values);
    }

    #[test]
    fn damage_is_an_error() {
        for text in ["0", "80", "03", "feffffffffffffffff0302"] {
            assert!(PackedSet(text.to_owned()).unpack().is_err(), "{text}");
        }
    }
}
