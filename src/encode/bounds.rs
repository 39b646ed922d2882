//! The null count and the least and greatest value of columns, gathered batch by batch.

use std::cmp::Ordering;

use arrow::array::{ArrayRef, AsArray};
use arrow::compute;
use arrow::datatypes::*;

use super::parquet::Observer;
use crate::model::BuildError;
use crate::model::rows::{Batch, LazyRows};
use crate::protocol::{DataType, Value, arrays};

/// A column, or a field of nested structs, by its position at each level.
#[derive(Clone, Debug)]
pub struct StatsLeaf {
    pub path: Vec<usize>,
    pub data_type: DataType,
}

#[derive(Clone, Debug, Default)]
pub struct Bounds {
    pub nulls: u64,
    /// The least and greatest value that is neither null nor NaN.
    pub range: Option<(Value, Value)>,
    pub has_nan: bool,
}

impl Bounds {
    fn include(&mut self, other: Bounds) {
        // Of the two zeros, the negative one is the safe minimum and the positive one the safe maximum.
        let order = |a: &Value, b: &Value| {
            a.as_floating()
                .zip(b.as_floating())
                .map(|(a, b)| a.total_cmp(&b))
                .or_else(|| a.compare(b))
                .unwrap_or(Ordering::Equal)
        };
        self.nulls += other.nulls;
        self.has_nan |= other.has_nan;
        self.range = match (self.range.take(), other.range) {
            (Some(ours), Some(theirs)) => {
                Some((std::cmp::min_by(ours.0, theirs.0, order), std::cmp::max_by(ours.1, theirs.1, order)))
            }
            (ours, theirs) => ours.or(theirs),
        };
    }

    fn of(array: &ArrayRef, data_type: &DataType) -> Self {
        fn range<T: ArrowNumericType>(
            array: &ArrayRef,
            wrap: impl Fn(T::Native) -> Value,
        ) -> Option<(Value, Value)> {
            compute::min(array.as_primitive::<T>())
                .map(&wrap)
                .zip(compute::max(array.as_primitive::<T>()).map(&wrap))
        }
        let range = match data_type {
            DataType::Boolean => compute::min_boolean(array.as_boolean())
                .map(Value::Boolean)
                .zip(compute::max_boolean(array.as_boolean()).map(Value::Boolean)),
            DataType::Byte => range::<Int8Type>(array, |number| Value::Integer(number.into())),
            DataType::Short => range::<Int16Type>(array, |number| Value::Integer(number.into())),
            DataType::Integer => range::<Int32Type>(array, |number| Value::Integer(number.into())),
            DataType::Long => range::<Int64Type>(array, Value::Integer),
            DataType::Float => range::<Float32Type>(array, Value::Float),
            DataType::Double => range::<Float64Type>(array, Value::Double),
            &DataType::Decimal { scale, .. } => {
                range::<Decimal128Type>(array, |unscaled| Value::Decimal { unscaled, scale })
            }
            DataType::Date => range::<Date32Type>(array, Value::Date),
            DataType::Timestamp => range::<TimestampMicrosecondType>(array, Value::Timestamp),
            DataType::TimestampNtz => range::<TimestampMicrosecondType>(array, Value::TimestampNtz),
            DataType::String => ends(array.as_string::<i32>().iter().flatten())
                .map(|ends| ends.map(|text| Value::String(text.to_owned())).into()),
            DataType::Binary => ends(array.as_binary::<i32>().iter().flatten())
                .map(|ends| ends.map(|bytes| Value::Binary(bytes.to_vec())).into()),
            _ => None,
        };
        let nulls = array.logical_null_count() as u64;
        let is_nan = |value: &Value| value.as_floating().is_some_and(f64::is_nan);
        if !range.as_ref().is_some_and(|(least, greatest)| is_nan(least) || is_nan(greatest)) {
            return Self { nulls, range, has_nan: false };
        }
        let mut bounds = Self { nulls, range: None, has_nan: true };
        for value in (0..array.len())
            .map(|row| arrays::value_at(array, row, data_type))
            .filter(|value| !value.is_null() && !is_nan(value))
        {
            bounds.include(Self { range: Some((value.clone(), value)), ..Self::default() });
        }
        bounds
    }
}

/// The least and the greatest, in one pass.
fn ends<T: Ord + Copy>(mut values: impl Iterator<Item = T>) -> Option<[T; 2]> {
    let first = values.next()?;
    Some(values.fold([first; 2], |[least, greatest], value| {
        if value > greatest { [least, value] } else { [least.min(value), greatest] }
    }))
}

#[derive(Clone, Debug)]
pub struct Collector<'a> {
    leaves: &'a [StatsLeaf],
    pub bounds: Vec<Bounds>,
}

impl<'a> Collector<'a> {
    pub fn new(leaves: &'a [StatsLeaf]) -> Self {
        Self { leaves, bounds: vec![Bounds::default(); leaves.len()] }
    }

    pub fn include(&mut self, other: Self) {
        self.bounds.iter_mut().zip(other.bounds).for_each(|(ours, theirs)| ours.include(theirs));
    }

    pub fn of_rows(rows: &LazyRows, leaves: &'a [StatsLeaf]) -> Result<Self, BuildError> {
        let mut all = Self::new(leaves);
        let of_batch = |batch| {
            let mut collector = Self::new(leaves);
            collector.observe(&batch).map(|()| collector)
        };
        rows.scan(&leaves.iter().map(|leaf| leaf.path[0]).collect::<Vec<_>>(), of_batch, |collector| {
            all.include(collector);
            Ok(())
        })?;
        Ok(all)
    }
}

impl Observer for Collector<'_> {
    fn observe(&mut self, batch: &Batch) -> Result<(), BuildError> {
        for (leaf, bounds) in self.leaves.iter().zip(&mut self.bounds) {
            let array =
                leaf.path[1..].iter().try_fold(batch.columns[leaf.path[0]].clone(), |parent, child| {
                    arrays::struct_child(parent.as_struct(), *child)
                })?;
            // A void column is in no file, so nothing has computed it.
            bounds.include(if leaf.data_type == DataType::Void {
                Bounds { nulls: batch.len as u64, ..Bounds::default() }
            } else {
                Bounds::of(&array, &leaf.data_type)
            });
        }
        Ok(())
    }
}
