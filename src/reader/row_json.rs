//! Writes a row of a Parquet checkpoint as the JSON line that a commit would hold.
//!
//! A null field of a struct is left out, as in a commit, while a null in a map stays. Arrow's own JSON
//! writer cannot be used, since it treats the two alike.

use arrow::array::{Array, AsArray, ListArray, MapArray, StructArray};
use arrow::datatypes::{DataType as Arrow, Int32Type, Int64Type};
use arrow::error::ArrowError;
use arrow::util::display::{ArrayFormatter, FormatOptions};
use serde::Serialize;

/// Appends the JSON of one row of an array to `out`.
pub fn write_json(array: &dyn Array, row: usize, out: &mut Vec<u8>) {
    if is_null(array, row) {
        out.extend(b"null");
        return;
    }
    match array.data_type() {
        Arrow::Struct(_) => write_struct(array.as_struct(), row, out),
        Arrow::Map(..) => write_map(array.as_map(), row, out),
        Arrow::List(_) => write_list(array.as_list(), row, out),
        Arrow::Utf8 => write_scalar(array.as_string::<i32>().value(row), out),
        Arrow::Binary => write_scalar(String::from_utf8_lossy(array.as_binary::<i32>().value(row)), out),
        Arrow::Boolean => write_scalar(array.as_boolean().value(row), out),
        Arrow::Int32 => write_scalar(array.as_primitive::<Int32Type>().value(row), out),
        Arrow::Int64 => write_scalar(array.as_primitive::<Int64Type>().value(row), out),
        other => match displayed(array, row) {
            Ok(number) if other.is_integer() => out.extend(number.as_bytes()),
            Ok(text) => write_scalar(text, out),
            Err(_) => out.extend(b"null"),
        },
    }
}

/// An array of Arrow's null type has no buffer that marks its nulls.
fn is_null(array: &dyn Array, row: usize) -> bool {
    array.is_null(row) || array.data_type().is_null()
}

fn displayed(array: &dyn Array, row: usize) -> Result<String, ArrowError> {
    ArrayFormatter::try_new(array, &FormatOptions::new())?.value(row).try_to_string()
}

fn write_scalar(value: impl Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(out, &value).expect("writing a scalar to a Vec cannot fail");
}

fn write_struct(array: &StructArray, row: usize, out: &mut Vec<u8>) {
    out.push(b'{');
    let mut is_first = true;
    for (field, column) in array.fields().iter().zip(array.columns()) {
        if is_null(column, row) {
            continue;
        }
        if !is_first {
            out.push(b',');
        }
        is_first = false;
        write_scalar(field.name(), out);
        out.push(b':');
        write_json(column, row, out);
    }
    out.push(b'}');
}

fn write_map(map: &MapArray, row: usize, out: &mut Vec<u8>) {
    let first = map.value_offsets()[row] as usize;
    let end = map.value_offsets()[row + 1] as usize;
    out.push(b'{');
    for entry in first..end {
        if entry > first {
            out.push(b',');
        }
        write_json(map.keys(), entry, out);
        out.push(b':');
        write_json(map.values(), entry, out);
    }
    out.push(b'}');
}

fn write_list(list: &ListArray, row: usize, out: &mut Vec<u8>) {
    let first = list.value_offsets()[row] as usize;
    let end = list.value_offsets()[row + 1] as usize;
    out.push(b'[');
    for element in first..end {
        if element > first {
            out.push(b',');
        }
        write_json(list.values(), element, out);
    }
    out.push(b']');
}
