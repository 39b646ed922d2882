//! Variant columns, shredded or not, as `{metadata, value}`.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, BinaryArray, StructArray};
use arrow::compute::cast;
use arrow::datatypes::{DataType, Fields};
use arrow::error::ArrowError;
use parquet::variant::{VariantArray, unshred_variant};

/// The variant decoder recurses once a level, with no limit of its own.
pub const DEEPEST_VARIANT: usize = 128;

pub fn unshred(array: &ArrayRef, fields: Fields) -> Result<ArrayRef, ArrowError> {
    let whole = unshred_variant(&VariantArray::try_new(array)?)?;
    let metadata = cast(whole.metadata_column(), &DataType::Binary)?;
    let mut value = cast(whole.value_column(), &DataType::Binary)?;
    // The shredding rules read a value that is missing at the top as the variant null, the byte 0.
    if value.null_count() > array.null_count() {
        let filled = value.as_binary::<i32>().iter().map(|bytes| bytes.unwrap_or(&[0]));
        value = Arc::new(BinaryArray::from_iter_values(filled));
    }
    Ok(Arc::new(StructArray::try_new(fields, vec![metadata, value], array.nulls().cloned())?))
}

/// Whether every encoded value in a variant column, at any depth of shredding, is safe to decode.
pub fn column_is_bounded(array: &dyn Array) -> bool {
    match array.data_type() {
        DataType::List(_) => column_is_bounded(array.as_list::<i32>().values()),
        DataType::Struct(fields) => fields.iter().zip(array.as_struct().columns()).all(|(field, column)| {
            match column.as_binary_opt::<i32>() {
                Some(values) => field.name() != "value" || values.iter().flatten().all(is_bounded),
                None => column_is_bounded(column),
            }
        }),
        _ => true,
    }
}

/// Whether a value is shallow, and has no more parts than bytes: fields that share their bytes can
/// make a small value take for ever. Anything else that is wrong with it is for the decoder to say.
pub fn is_bounded(value: &[u8]) -> bool {
    let (mut pending, mut parts) = (vec![(value, 0)], 0);
    while let Some((part, depth)) = pending.pop() {
        for child in children(part).into_iter().flatten() {
            parts += 1;
            if depth >= DEEPEST_VARIANT || parts > value.len() {
                return false;
            }
            pending.push((child, depth + 1));
        }
    }
    true
}

/// The bytes from the start of each member of an object, or each element of an array.
fn children(value: &[u8]) -> Option<impl Iterator<Item = &[u8]>> {
    let number = |bytes: &[u8]| bytes.iter().rev().fold(0, |number, byte| number << 8 | usize::from(*byte));
    let (header, rest) = value.split_first()?;
    let (kind, sizes) = (header & 3, usize::from(header >> 2));
    let (is_large, id_bytes) = match kind {
        2 => (sizes & 16 != 0, (sizes >> 2 & 3) + 1),
        3 => (sizes & 4 != 0, 0),
        _ => return None,
    };
    let (count, rest) = rest.split_at_checked(if is_large { 4 } else { 1 })?;
    let (count, offset_bytes) = (number(count), (sizes & 3) + 1);
    let (offsets, values) = rest.get(count * id_bytes..)?.split_at_checked((count + 1) * offset_bytes)?;
    Some(
        offsets
            .chunks(offset_bytes)
            .take(count)
            .map(move |offset| values.get(number(offset)..).unwrap_or_default()),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::{Value, variant};

    #[test]
    fn deep_or_self_sharing_values_are_refused() {
        let json = format!("{}1{}", r#"[{"a":"#.repeat(40), "}]".repeat(40));
        let Ok(Value::Variant { value, .. }) = variant::from_json(&json) else { panic!("not a variant") };
        assert!(is_bounded(&value));
        // Arrays of one element; then objects whose two members are the same bytes.
        let nested = |level: &[u8], times| [level.repeat(times), vec![0]].concat();
        assert!(is_bounded(&nested(&[3, 1, 0, 0], DEEPEST_VARIANT)));
        assert!(!is_bounded(&nested(&[3, 1, 0, 0], DEEPEST_VARIANT + 1)));
        assert!(!is_bounded(&nested(&[2, 2, 0, 1, 0, 0, 0], 60)));
    }
}
