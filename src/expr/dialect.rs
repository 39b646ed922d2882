//! The casts and values on which correct engines with different SQL dialects may disagree.
//!
//! A cast is *portable* if every dialect gives it the same result. A value is *disputed* if dialects compare
//! it in different ways, as they do NaN and `-0.0`.

use arrow::array::{Array, ArrayRef, make_array};
use arrow::datatypes::Float64Type;

use super::decimal::{DecimalShape, scale_of};
use super::functions::SqlFunction;
use super::kernel;
use super::kinds::{is_exact, is_number};
use super::tree::ExprNode;
use crate::protocol::DataType;

/// Spark keeps only this many digits of a decimal when it changes its sign.
const DIGITS_SPARK_NEGATES: u8 = 34;

/// Whether the call changes the sign of a decimal so long that Spark may round it.
pub fn loses_digits(function: &SqlFunction, args: &[ExprNode]) -> bool {
    function.changes_sign()
        && DecimalShape::of(&args[0].data_type).is_some_and(|shape| shape.precision > DIGITS_SPARK_NEGATES)
}

/// Whether every dialect makes this conversion without a `CAST`, and loses nothing by it.
pub fn is_lossless(from: &DataType, to: &DataType) -> bool {
    if let (Some(from), Some(to)) = (DecimalShape::of(from), DecimalShape::of(to)) {
        return from.union(to) == to;
    }
    if from.is_nested() {
        let mut pairs = from.children().into_iter().zip(to.children());
        return pairs.all(|((_, from), (_, to))| is_lossless(from, to));
    }
    from == to || *from == DataType::Void || (*from == DataType::Float && *to == DataType::Double)
}

/// Whether a written `CAST` is portable. Dialects round and print in their own ways, so it must do neither.
pub fn is_portable_explicit_cast(node: &ExprNode, to: &DataType) -> bool {
    let from = &node.data_type;
    if *to == DataType::String {
        return from.is_integer() || matches!(from, DataType::Date | DataType::String | DataType::Void);
    }
    is_lossless(from, to) || (from.is_integer() && is_number(to)) || node.stored_as(to).is_some()
}

/// Whether a cast that Spark adds by itself is portable.
pub fn is_portable_implicit_cast(node: &ExprNode, to: &DataType) -> bool {
    let is_exact_constant = node.is_constant() && is_exact(&node.data_type);
    let keeps_constant = is_exact_constant && is_number(to) && node.stored_as(to).is_some();
    keeps_constant || is_lossless(&node.data_type, to)
}

/// Whether every engine stores a value in a column as Spark does. One that is too large fails in all of them.
pub fn is_portable_assignment(node: &ExprNode, to: &DataType) -> bool {
    let keeps_fraction =
        is_exact(&node.data_type) && is_exact(to) && scale_of(&node.data_type) <= scale_of(to);
    keeps_fraction || is_portable_explicit_cast(node, to)
}

/// Whether the number is NaN or `-0.0`.
pub fn is_disputed(number: f64) -> bool {
    number.is_nan() || (number == 0.0 && number.is_sign_negative())
}

/// Whether the node is a constant NaN or `-0.0`.
pub fn is_disputed_constant(node: &ExprNode) -> bool {
    if !node.data_type.is_floating() {
        return false;
    }
    node.value().and_then(|value| value.as_floating()).is_some_and(is_disputed)
}

/// Whether the array holds a NaN or `-0.0` at any depth.
pub fn holds_disputed(array: &ArrayRef) -> bool {
    if array.data_type().is_floating() {
        return kernel::doubles(array).iter().flatten().any(is_disputed);
    }
    array.to_data().child_data().iter().any(|child| holds_disputed(&make_array(child.clone())))
}

/// Whether comparing these operands, row by row, meets a NaN, or `-0.0` against a zero.
pub fn is_disputed_comparison(left: &ArrayRef, right: &ArrayRef) -> bool {
    if !left.data_type().is_floating() {
        return holds_disputed(left) || holds_disputed(right);
    }
    // The kernel pairs the rows and skips the nulls. It fails if some pair has no result.
    let agreed = kernel::binary::<_, Float64Type>(&kernel::doubles(left), &kernel::doubles(right), |a, b| {
        if is_disputed_pair(a, b) { None } else { Some(a) }
    });
    agreed.is_err()
}

fn is_disputed_pair(a: f64, b: f64) -> bool {
    let are_zeros = a == 0.0 && b == 0.0;
    a.is_nan() || b.is_nan() || (are_zeros && (a.is_sign_negative() || b.is_sign_negative()))
}
