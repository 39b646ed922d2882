//! Finds the live rows of a batch that hold a column's least and greatest value.

use std::collections::HashMap;

use arrow::array::{Array, ArrayAccessor, AsArray, downcast_primitive_array};
use arrow::buffer::NullBuffer;
use arrow::datatypes::{ArrowNativeTypeOp, DataType as Arrow};

/// Rows of a batch. Where several have the value, it is the first.
#[derive(Clone, Copy, Default)]
pub(super) struct ExtremeRows {
    /// The least and the greatest value that is neither null nor NaN.
    pub ends: Option<(usize, usize)>,
    pub nan: Option<usize>,
}

/// The extremes of one batch, by column, under deletion vectors that each delete at least what the one before
/// did. A column is then searched again only when one of its extremes has been deleted.
#[derive(Default)]
pub(super) struct BatchExtremes(HashMap<usize, ExtremeRows>);

impl BatchExtremes {
    /// `present` marks the rows that are live and not null, unless all are.
    pub fn of(&mut self, column: usize, array: &dyn Array, present: Option<&NullBuffer>) -> ExtremeRows {
        if let Some(known) = self.0.get(&column)
            && present.is_none_or(|present| known.rows().all(|row| present.is_valid(row)))
        {
            return *known;
        }
        let found = match present {
            Some(present) => search(array, present.valid_indices()),
            None => search(array, 0..array.len()),
        };
        self.0.insert(column, found);
        found
    }
}

impl ExtremeRows {
    fn rows(&self) -> impl Iterator<Item = usize> {
        self.ends.into_iter().flat_map(<[usize; 2]>::from).chain(self.nan)
    }
}

fn search(array: &dyn Array, rows: impl Iterator<Item = usize>) -> ExtremeRows {
    downcast_primitive_array!(
        // This order has `-0.0` below `0.0`.
        array => search_values(array, rows, ArrowNativeTypeOp::is_lt),
        Arrow::Boolean => search_values(array.as_boolean(), rows, |a, b| !a && b),
        Arrow::Utf8 => search_values(array.as_string::<i32>(), rows, |a, b| a < b),
        Arrow::Binary => search_values(array.as_binary::<i32>(), rows, |a, b| a < b),
        // No other type has bounds.
        _ => ExtremeRows::default(),
    )
}

fn search_values<T: Copy + PartialOrd>(
    array: impl ArrayAccessor<Item = T>,
    rows: impl Iterator<Item = usize>,
    is_less: impl Fn(T, T) -> bool,
) -> ExtremeRows {
    let may_be_nan = array.data_type().is_floating();
    let mut nan = None;
    let mut ends = None;
    for row in rows {
        let value = array.value(row);
        if may_be_nan && value.partial_cmp(&value).is_none() {
            nan.get_or_insert(row);
            continue;
        }
        let (least, greatest) = ends.get_or_insert(((value, row), (value, row)));
        if is_less(value, least.0) {
            *least = (value, row);
        } else if is_less(greatest.0, value) {
            *greatest = (value, row);
        }
    }
    ExtremeRows { ends: ends.map(|(least, greatest)| (least.1, greatest.1)), nan }
}

#[cfg(test)]
mod tests {
    use arrow::array::Float64Array;

    use super::*;

    #[test]
    fn extremes_follow_the_deletes_as_a_fresh_search_would() {
        let mut dice = fastrand::Rng::with_seed(21);
        let values = [f64::NAN, -1.0, -0.0, 0.0, 1.0];
        let array = Float64Array::from_iter_values((0..40).map(|_| dice.choice(values).unwrap()));
        let mut live = vec![true; array.len()];
        let mut extremes = BatchExtremes::default();
        for _ in 0..400 {
            let found = extremes.of(0, &array, Some(&NullBuffer::from(live.clone())));

            let rows = (0..array.len()).filter(|row| live[*row]);
            let (nans, numbers): (Vec<_>, Vec<_>) = rows.partition(|row| array.value(*row).is_nan());
            let least = numbers.iter().min_by(|a, b| array.value(**a).total_cmp(&array.value(**b)));
            let greatest = numbers.iter().min_by(|a, b| array.value(**b).total_cmp(&array.value(**a)));
            assert_eq!(found.ends, least.copied().zip(greatest.copied()));
            assert_eq!(found.nan, nans.first().copied());
            live[dice.usize(..array.len())] = false;
        }
        assert!(!live.contains(&true));
    }
}
