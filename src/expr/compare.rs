//! Comparisons, `IN` and `LIKE`. NaN equals NaN and is above every number, and `-0.0` equals `0.0`.

use std::cmp::Ordering;
use std::sync::Arc;

use arrow::array::*;
use arrow::buffer::{BooleanBuffer, NullBuffer};
use arrow::compute::SortOptions;
use arrow::compute::kernels::{cmp, comparison};
use arrow::datatypes::{DataType as Arrow, Decimal128Type, Float32Type, Float64Type};

use super::error::{ExprError, Result, excerpt};
use super::kernel::{self, any_null, position};
use super::tree::Node;
use super::{decimal, literal};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    /// `<=>`, by which null equals null.
    Same,
}

impl Comparison {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "=",
            Self::NotEqual => "<>",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::Same => "<=>",
        }
    }

    pub fn apply(self, left: &ArrayRef, right: &ArrayRef) -> Result<BooleanArray> {
        type Kernel = fn(&dyn Datum, &dyn Datum) -> Result<BooleanArray, arrow::error::ArrowError>;
        let (kernel, holds): (Kernel, fn(Ordering) -> bool) = match self {
            Self::Equal => (cmp::eq, Ordering::is_eq),
            Self::NotEqual => (cmp::neq, Ordering::is_ne),
            Self::Less => (cmp::lt, Ordering::is_lt),
            Self::LessOrEqual => (cmp::lt_eq, Ordering::is_le),
            Self::Greater => (cmp::gt, Ordering::is_gt),
            Self::GreaterOrEqual => (cmp::gt_eq, Ordering::is_ge),
            Self::Same => (cmp::not_distinct, Ordering::is_eq),
        };
        let data_type = left.data_type();
        if data_type == right.data_type() && !data_type.is_nested() && !data_type.is_null() {
            return Ok(kernel(&*datum(canonical(left)?), &*datum(canonical(right)?))?);
        }
        let (order, rows) = (comparator(left, right)?, left.len().max(right.len()));
        let values = BooleanBuffer::collect_bool(rows, |row| {
            holds(order(position(left.len(), row), position(right.len(), row)))
        });
        Ok(BooleanArray::new(values, any_null([left.as_ref(), right], rows).filter(|_| self != Self::Same)))
    }
}

fn datum(array: ArrayRef) -> Box<dyn Datum> {
    if array.len() == 1 { Box::new(Scalar::new(array)) } else { Box::new(array) }
}

/// Orders a row of one array against a row of another, nulls first.
pub fn comparator(left: &ArrayRef, right: &ArrayRef) -> Result<DynComparator> {
    match (left.data_type(), right.data_type()) {
        (Arrow::Null, _) => Ok(Box::new(|_, _| Ordering::Equal)),
        (&Arrow::Decimal128(_, left_scale), &Arrow::Decimal128(_, right_scale))
            if left_scale != right_scale =>
        {
            let [left, right] = [left, right].map(|array| array.as_primitive::<Decimal128Type>().clone());
            let scaled = |array: &Decimal128Array, row, by: i8| {
                array.is_valid(row).then(|| decimal::widen(array.value(row), by as u8))
            };
            Ok(Box::new(move |a, b| scaled(&left, a, right_scale).cmp(&scaled(&right, b, left_scale))))
        }
        _ => Ok(make_comparator(&canonical(left)?, &canonical(right)?, SortOptions::default())?),
    }
}

/// With one zero and one NaN, Arrow's total order of floats is Spark's order.
pub fn canonical(array: &ArrayRef) -> Result<ArrayRef> {
    Ok(match array.data_type() {
        Arrow::Float32 => {
            let floats = array.as_primitive::<Float32Type>();
            Arc::new(floats.unary::<_, Float32Type>(|x| if x.is_nan() { f32::NAN } else { x + 0.0 }))
        }
        Arrow::Float64 => Arc::new(
            kernel::doubles(array).unary::<_, Float64Type>(|x| if x.is_nan() { f64::NAN } else { x + 0.0 }),
        ),
        nested if nested.is_nested() => {
            let data = array.to_data();
            let children =
                data.child_data().iter().map(|child| Ok(canonical(&make_array(child.clone()))?.to_data()));
            let children = children.collect::<Result<_>>()?;
            make_array(data.into_builder().child_data(children).build()?)
        }
        _ => array.clone(),
    })
}

/// Whether comparing these operands meets a NaN, or `-0.0` against a zero.
pub fn is_disputed(left: &ArrayRef, right: &ArrayRef) -> bool {
    if !left.data_type().is_floating() {
        return holds_disputed(left) || holds_disputed(right);
    }
    let agreed = |a: f64, b: f64| {
        let negative_zero = a == 0.0 && b == 0.0 && (a.is_sign_negative() || b.is_sign_negative());
        (!(a.is_nan() || b.is_nan() || negative_zero)).then_some(a)
    };
    kernel::binary::<_, Float64Type>(&kernel::doubles(left), &kernel::doubles(right), agreed).is_err()
}

/// Whether there is a NaN or `-0.0` at any depth.
pub fn holds_disputed(array: &ArrayRef) -> bool {
    if array.data_type().is_floating() {
        return kernel::doubles(array).iter().flatten().any(literal::is_disputed);
    }
    array.to_data().child_data().iter().any(|child| holds_disputed(&make_array(child.clone())))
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

    /// `args` is the value, then the items.
    pub fn of(args: &[Node]) -> Result<Option<Self>> {
        let constants = args[1..]
            .iter()
            .map(|item| item.array().filter(|_| item.data_type == args[0].data_type).map(AsRef::as_ref));
        let Some(constants) = constants.collect::<Option<Vec<_>>>().filter(|items| items.len() > Self::SHORT)
        else {
            return Ok(None);
        };
        let items = arrow::compute::concat(&constants)?;
        let (compare, nulls) = (comparator(&items, &items)?, items.logical_nulls());
        let mut order: Vec<usize> =
            (0..items.len()).filter(|item| !kernel::is_null(nulls.as_ref(), *item)).collect();
        order.sort_unstable_by(|a, b| compare(*a, *b));
        Ok(Some(Self { items, order }))
    }

    pub fn search(&self, values: &ArrayRef) -> Result<ArrayRef> {
        let compare = comparator(&self.items, values)?;
        let found = BooleanBuffer::collect_bool(values.len(), |row| {
            self.order.binary_search_by(|item| compare(*item, row)).is_ok()
        });
        let has_null = self.order.len() < self.items.len();
        let unknown = has_null.then(|| NullBuffer::new(found.clone()));
        Ok(Arc::new(BooleanArray::new(
            found,
            NullBuffer::union(values.logical_nulls().as_ref(), unknown.as_ref()),
        )))
    }
}

/// A `LIKE` pattern, checked, with a backslash as its escape character.
pub fn like_pattern(pattern: &str, escape: char) -> Result<String, String> {
    let mut rewritten = String::with_capacity(pattern.len());
    let mut chars = pattern.chars();
    while let Some(c) = chars.next() {
        match (c, (c == escape).then(|| chars.next())) {
            (_, Some(Some(special @ ('%' | '_')))) => rewritten.extend(['\\', special]),
            (_, Some(next)) if next != Some(escape) => {
                return Err(format!(
                    "in the pattern '{}', `{escape}` must be followed by `%`, `_` or itself",
                    excerpt(pattern)
                ));
            }
            ('\\', _) => rewritten.push_str("\\\\"),
            _ => rewritten.push(c),
        }
    }
    Ok(rewritten)
}

pub fn like(operands: &[ArrayRef]) -> Result<ArrayRef> {
    for pattern in operands[1].as_string::<i32>().iter().flatten().filter(|pattern| pattern.contains('\\')) {
        like_pattern(pattern, '\\').map_err(ExprError::evaluation)?;
    }
    Ok(Arc::new(comparison::like(&*datum(operands[0].clone()), &*datum(operands[1].clone()))?))
}
