//! Finds values that their column's type does not allow, at any depth: a null where there may be none, a
//! decimal with too many digits, and a malformed variant.

use std::ops::Range;

use arrow::array::{Array, ArrayRef, AsArray};
use arrow::datatypes::{Decimal128Type, DecimalType};

use crate::diagnostic::Code;
use crate::diagnostic::codes::data::{NULL_IN_NOT_NULL, UNREADABLE_FILE};
use crate::protocol::schema::unnested_type;
use crate::protocol::{DataType, Field, variant};
use crate::reader::catch_panic;

/// A value that its type does not allow.
pub struct ValueFault {
    pub code: Code,
    /// The steps from the column down to the value, each after a dot.
    pub path: String,
    /// The rest of a message that starts with the value's name.
    pub cause: String,
}

impl ValueFault {
    fn new(code: Code, cause: impl Into<String>) -> Self {
        Self { code, path: String::new(), cause: cause.into() }
    }
}

/// The first row of a column that holds a value that the field does not allow.
pub fn first_fault(array: &ArrayRef, field: &Field) -> Option<(usize, ValueFault)> {
    let may_have_barred_null = !field.nullable && array.logical_null_count() > 0;
    if !may_have_barred_null && !field.data_type.contains(&limits_its_values) {
        return None;
    }
    for row in 0..array.len() {
        if let Some(fault) = fault_in_value(array, &field.data_type, field.nullable, row) {
            return Some((row, fault));
        }
    }
    None
}

/// Whether a type is an array whose elements, or a map whose values, may not be null.
pub fn bars_null_items(data_type: &DataType) -> bool {
    match data_type {
        DataType::Array { contains_null, .. } => !contains_null,
        DataType::Map { value_contains_null, .. } => !value_contains_null,
        DataType::Struct(_) | unnested_type!() => false,
    }
}

/// Whether a type allows less than its Arrow array can hold.
fn limits_its_values(data_type: &DataType) -> bool {
    if let DataType::Struct(schema) = data_type {
        return schema.fields.iter().any(|field| !field.nullable);
    }
    bars_null_items(data_type)
        || matches!(data_type, DataType::Decimal { .. } | DataType::Variant | DataType::UserDefined(_))
}

fn fault_in_value(array: &ArrayRef, data_type: &DataType, nullable: bool, row: usize) -> Option<ValueFault> {
    // Its values are not read, and only seem to be null.
    if data_type.is_opaque() {
        return None;
    }
    if array.is_null(row) || *data_type == DataType::Void {
        if nullable {
            return None;
        }
        return Some(ValueFault::new(NULL_IN_NOT_NULL, "is declared `not null`, but this row has a null"));
    }
    match data_type {
        DataType::Struct(schema) => {
            let mut children = schema.fields.iter().zip(array.as_struct().columns());
            children.find_map(|(field, child)| {
                fault_in_child(&field.name, child, &field.data_type, field.nullable, row..row + 1)
            })
        }
        DataType::Array { element, contains_null } => {
            let list = array.as_list::<i32>();
            fault_in_child(
                "element",
                list.values(),
                element,
                *contains_null,
                items(list.value_offsets(), row),
            )
        }
        DataType::Map { key, value, value_contains_null } => {
            let map = array.as_map();
            let entries = items(map.value_offsets(), row);
            fault_in_child("key", map.keys(), key, false, entries.clone())
                .or_else(|| fault_in_child("value", map.values(), value, *value_contains_null, entries))
        }
        DataType::Decimal { precision, .. } => {
            let unscaled = array.as_primitive::<Decimal128Type>().value(row);
            if Decimal128Type::is_valid_decimal_precision(unscaled, *precision) {
                return None;
            }
            Some(ValueFault::new(UNREADABLE_FILE, format!("has more digits than {data_type} holds")))
        }
        DataType::UserDefined(defined) => fault_in_value(array, &defined.sql_type, nullable, row),
        DataType::Variant => {
            let metadata = array.as_struct().column(0).as_binary::<i32>().value(row);
            let value = array.as_struct().column(1).as_binary::<i32>().value(row);
            let cause = catch_panic(|| variant::decode(metadata, value)).err()?;
            Some(ValueFault::new(UNREADABLE_FILE, format!("is a malformed variant: {cause}")))
        }
        DataType::Boolean
        | DataType::Byte
        | DataType::Short
        | DataType::Integer
        | DataType::Long
        | DataType::Float
        | DataType::Double
        | DataType::String
        | DataType::Binary
        | DataType::Date
        | DataType::Timestamp
        | DataType::TimestampNtz
        | DataType::Interval(_)
        | DataType::Opaque(_)
        | DataType::Void => None,
    }
}

/// The first fault in some rows of a child array, with `step` put in front of its path.
fn fault_in_child(
    step: &str,
    child: &ArrayRef,
    data_type: &DataType,
    nullable: bool,
    mut rows: Range<usize>,
) -> Option<ValueFault> {
    let mut fault = rows.find_map(|row| fault_in_value(child, data_type, nullable, row))?;
    fault.path = format!(".{step}{}", fault.path);
    Some(fault)
}

/// The rows of the child array that make up one list or map.
fn items(offsets: &[i32], row: usize) -> Range<usize> {
    offsets[row] as usize..offsets[row + 1] as usize
}
