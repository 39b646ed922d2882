//! `from`: reads the rows of a Parquet file into the table's types. No value changes on the way.

use std::error::Error as _;
use std::fmt::Display;
use std::path::Path;

use arrow::array::{ArrayRef, RecordBatch};
use arrow::compute::{CastOptions, cast_with_options};

use super::BuildError;
use super::rows::LazyRows;
use crate::diagnostic::codes::spec as codes;
use crate::error::Error;
use crate::expr;
use crate::protocol::arrow_types::{VariantStructs, delta_type_of, widen_for_delta};
use crate::protocol::schema::unnested_type;
use crate::protocol::{DataType, Field, Schema, Value, arrays, variant};
use crate::reader::{ColumnTypes, LocalParquet};
use crate::spec::{Mistake, Span, limits, values};

/// Gives the file's rows, and for each of the file's columns its position in the table.
pub fn read(path: &Path, schema: &Schema, span: Span) -> Result<(LazyRows, Vec<usize>), BuildError> {
    let file =
        LocalParquet::open(path, ColumnTypes::ParquetOnly).map_err(|error| unreadable(path, &error, span))?;
    if file.row_count() > limits::INPUT_ROWS {
        return Err(
            unusable(path, format!("it is past the limit of {} rows", limits::INPUT_ROWS), span).into()
        );
    }
    let contents = file.read_all().map_err(|error| unreadable(path, &error, span))?;

    let mut columns = Vec::new();
    for field in contents.schema.fields() {
        let column = values::column_index(schema, field.name(), span)?;
        if columns.contains(&column) {
            let cause = format!("it has the column `{}` twice; names ignore case", field.name());
            return Err(unusable(path, cause, span).into());
        }
        columns.push(column);
    }
    // An empty batch goes first, so that the types are checked even if the file has no rows.
    let mut batches = vec![RecordBatch::new_empty(contents.schema)];
    batches.extend(contents.batches);
    let mut parts = Vec::with_capacity(batches.len());
    for batch in batches {
        let mut converted = Vec::with_capacity(columns.len());
        for (array, column) in batch.columns().iter().zip(&columns) {
            converted.push(convert(array, &schema.fields[*column], span)?);
        }
        parts.push(LazyRows::from_arrays(converted, batch.num_rows()));
    }
    Ok((LazyRows::chain(parts), columns))
}

fn unusable(path: &Path, cause: impl Display, span: Span) -> Mistake {
    Mistake::new(codes::INPUT_FILE, span, format!("cannot use {}: {cause}", path.display()))
}

/// The error's own message would name the file a second time, so its source is shown.
fn unreadable(path: &Path, error: &Error, span: Span) -> Mistake {
    unusable(path, error.source().unwrap_or(error), span)
}

fn does_not_fit(field: &Field, cause: impl Display, span: Span) -> Mistake {
    let message = format!("the file's column `{}` does not fit {}: {cause}", field.name, field.data_type);
    Mistake::new(codes::BAD_VALUE, span, message)
}

/// Converts a column of the file, first to the Delta type that holds all its values, and then to the field's.
fn convert(array: &ArrayRef, field: &Field, span: Span) -> Result<ArrayRef, Mistake> {
    let arrow_type = widen_for_delta(array.data_type());
    let mut own_type = delta_type_of(&arrow_type, VariantStructs::AsIn(&field.data_type))
        .map_err(|cause| does_not_fit(field, cause, span))?;
    loosen(&mut own_type);

    // A "safe" cast would turn a value that does not fit into null.
    let strictly = CastOptions { safe: false, ..CastOptions::default() };
    let own = cast_with_options(array, &own_type.to_arrow(), &strictly)
        .map_err(|cause| does_not_fit(field, cause, span))?;
    // Casting nanoseconds to microseconds truncates, which shows on the way back.
    if let Ok(back) = cast_with_options(&own, array.data_type(), &strictly)
        && back.as_ref() != array.as_ref()
    {
        return Err(does_not_fit(field, "it has values finer than a microsecond", span));
    }

    let stored = expr::store(&own, &own_type, &field.data_type)
        .map_err(|error| Mistake { code: error.code, ..does_not_fit(field, error.message, span) })?;
    if field.data_type.contains(&|inner| *inner == DataType::Variant) {
        for row in 0..stored.len() {
            check_variants(&arrays::value_at(&stored, row, &field.data_type), field, span)?;
        }
    }
    if !field.nullable && stored.logical_null_count() > 0 {
        return Err(values::null_in_not_null(&field.name, span));
    }
    Ok(stored)
}

/// Makes every integer a long and every part nullable, so that whether a column fits depends on its values,
/// and not on how the file happens to declare them.
fn loosen(data_type: &mut DataType) {
    match data_type {
        DataType::Array { element, contains_null } => {
            *contains_null = true;
            loosen(element);
        }
        DataType::Map { key, value, value_contains_null } => {
            *value_contains_null = true;
            loosen(key);
            loosen(value);
        }
        DataType::Struct(schema) => {
            for field in &mut schema.fields {
                field.nullable = true;
                loosen(&mut field.data_type);
            }
        }
        unnested_type!() => {
            if data_type.is_integer() {
                *data_type = DataType::Long;
            }
        }
    }
}

/// Checks that every variant in a value of `field` can be decoded.
fn check_variants(value: &Value, field: &Field, span: Span) -> Result<(), Mistake> {
    match value {
        Value::Variant { metadata, value } => {
            if let Err(cause) = variant::to_json(metadata, value) {
                return Err(does_not_fit(field, format!("a variant is malformed: {cause}"), span));
            }
        }
        Value::Array(items) | Value::Struct(items) => {
            for item in items {
                check_variants(item, field, span)?;
            }
        }
        Value::Map(entries) => {
            for (key, value) in entries {
                check_variants(key, field, span)?;
                check_variants(value, field, span)?;
            }
        }
        _ => {}
    }
    Ok(())
}
