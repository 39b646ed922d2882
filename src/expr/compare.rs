//! Evaluates comparisons and `IN`. NaN equals NaN and is above every number, and `-0.0` equals `0.0`.

use std::cmp::Ordering;
use std::sync::Arc;

use arrow::array::{
    Array, ArrayRef, AsArray, BooleanArray, Datum, Decimal128Array, DynComparator, make_array,
    make_comparator,
};
use arrow::buffer::{BooleanBuffer, NullBuffer};
use arrow::compute::SortOptions;
use arrow::compute::kernels::cmp;
use arrow::datatypes::{DataType as ArrowType, Decimal128Type, Float32Type, Float64Type, i256};
use arrow::error::ArrowError;

use super::decimal;
use super::error::ExprResult;
use super::kernel::{self, any_null, datum, position};
use super::tree::ExprNode;
use crate::protocol::DataType;

/// An operator that compares two operands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ComparisonOp {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    /// `<=>`, by which null equals null.
    NullSafeEqual,
}

impl ComparisonOp {
    /// Returns the operator as messages spell it.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "=",
            Self::NotEqual => "<>",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::NullSafeEqual => "<=>",
        }
    }

    /// Whether this is `<`, `<=`, `>` or `>=`.
    pub fn is_inequality(self) -> bool {
        matches!(self, Self::Less | Self::LessOrEqual | Self::Greater | Self::GreaterOrEqual)
    }

    /// Compares two operands row by row.
    pub fn apply(self, left: &ArrayRef, right: &ArrayRef) -> ExprResult<BooleanArray> {
        let data_type = left.data_type();
        if data_type == right.data_type() && !data_type.is_nested() && !data_type.is_null() {
            return Ok(self.vectorised(&*datum(canonical(left)?), &*datum(canonical(right)?))?);
        }
        // Arrow's kernels take neither nested values nor decimals of two types.
        let order = comparator(left, right)?;
        let rows = left.len().max(right.len());
        let values = BooleanBuffer::collect_bool(rows, |row| {
            self.holds_for(order(position(left.len(), row), position(right.len(), row)))
        });
        let nulls = if self == Self::NullSafeEqual { None } else { any_null([left.as_ref(), right], rows) };
        Ok(BooleanArray::new(values, nulls))
    }

    fn vectorised(self, left: &dyn Datum, right: &dyn Datum) -> Result<BooleanArray, ArrowError> {
        match self {
            Self::Equal => cmp::eq(left, right),
            Self::NotEqual => cmp::neq(left, right),
            Self::Less => cmp::lt(left, right),
            Self::LessOrEqual => cmp::lt_eq(left, right),
            Self::Greater => cmp::gt(left, right),
            Self::GreaterOrEqual => cmp::gt_eq(left, right),
            Self::NullSafeEqual => cmp::not_distinct(left, right),
        }
    }

    /// Whether the comparison is true of two values in this order.
    pub fn holds_for(self, order: Ordering) -> bool {
        match self {
            Self::Equal | Self::NullSafeEqual => order.is_eq(),
            Self::NotEqual => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::LessOrEqual => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::GreaterOrEqual => order.is_ge(),
        }
    }
}

/// Makes a function that orders a row of one array against a row of another, nulls first.
pub fn comparator(left: &ArrayRef, right: &ArrayRef) -> ExprResult<DynComparator> {
    if left.data_type().is_null() {
        return Ok(Box::new(|_, _| Ordering::Equal));
    }
    if let Some(left) = left.as_primitive_opt::<Decimal128Type>()
        && let Some(right) = right.as_primitive_opt::<Decimal128Type>()
        && left.scale() != right.scale()
    {
        // Each side gains the other's places, so that both have the same scale.
        let (left, right) = (left.clone(), right.clone());
        return Ok(Box::new(move |left_row, right_row| {
            widened(&left, left_row, right.scale()).cmp(&widened(&right, right_row, left.scale()))
        }));
    }
    Ok(make_comparator(&canonical(left)?, &canonical(right)?, SortOptions::default())?)
}

/// Returns a row's unscaled decimal with more places, or `None` if it is null.
fn widened(array: &Decimal128Array, row: usize, places: i8) -> Option<i256> {
    array.is_valid(row).then(|| decimal::widen(array.value(row), places as u8))
}

/// Gives every NaN one bit pattern, and turns `-0.0` into `0.0`, at any depth. Arrow's total order of floats
/// is then Spark's order.
pub fn canonical(array: &ArrayRef) -> ExprResult<ArrayRef> {
    // Adding zero takes the sign off `-0.0`, and changes no other number.
    match array.data_type() {
        ArrowType::Float32 => {
            let floats = array.as_primitive::<Float32Type>();
            Ok(Arc::new(floats.unary::<_, Float32Type>(|x| if x.is_nan() { f32::NAN } else { x + 0.0 })))
        }
        ArrowType::Float64 => {
            let doubles = array.as_primitive::<Float64Type>();
            Ok(Arc::new(doubles.unary::<_, Float64Type>(|x| if x.is_nan() { f64::NAN } else { x + 0.0 })))
        }
        nested if nested.is_nested() => {
            let data = array.to_data();
            let mut children = Vec::new();
            for child in data.child_data() {
                children.push(canonical(&make_array(child.clone()))?.to_data());
            }
            Ok(make_array(data.into_builder().child_data(children).build()?))
        }
        _ => Ok(array.clone()),
    }
}

/// A long `IN` list of constants, ready for binary search.
#[derive(Debug)]
pub struct SortedList {
    items: ArrayRef,
    /// The positions of the items that are not null, in order of value.
    order: Vec<usize>,
}

impl SortedList {
    /// Up to this many items, a vectorised comparison with each is quicker than a search.
    const SHORT: usize = 16;

    /// Sorts the items, if there are many and all are constants of the type of the value.
    pub fn of(items: &[ExprNode], value_type: &DataType) -> ExprResult<Option<Self>> {
        if items.len() <= Self::SHORT {
            return Ok(None);
        }
        let mut constants = Vec::with_capacity(items.len());
        for item in items {
            match item.constant_array() {
                Some(array) if item.data_type == *value_type => constants.push(array.as_ref()),
                _ => return Ok(None),
            }
        }
        let items = arrow::compute::concat(&constants)?;
        let compare = comparator(&items, &items)?;
        let nulls = items.logical_nulls();
        let mut order: Vec<usize> =
            (0..items.len()).filter(|item| !kernel::is_null(nulls.as_ref(), *item)).collect();
        order.sort_unstable_by(|a, b| compare(*a, *b));
        Ok(Some(Self { items, order }))
    }

    /// Says of each value whether it is in the list.
    pub fn search(&self, values: &ArrayRef) -> ExprResult<ArrayRef> {
        let compare = comparator(&self.items, values)?;
        let found = BooleanBuffer::collect_bool(values.len(), |row| {
            self.order.binary_search_by(|item| compare(*item, row)).is_ok()
        });
        let mut nulls = values.logical_nulls();
        let has_null_item = self.order.len() < self.items.len();
        if has_null_item {
            // A value that was not found might equal the null, so its answer is unknown.
            nulls = NullBuffer::union(nulls.as_ref(), Some(&NullBuffer::new(found.clone())));
        }
        Ok(Arc::new(BooleanArray::new(found, nulls)))
    }
}
