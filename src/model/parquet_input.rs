//! `from`: the rows of a Parquet file, in the table's types. No value changes on the way.

use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use arrow::array::{ArrayRef, RecordBatch};
use arrow::compute::{CastOptions, cast_with_options};
use arrow::datatypes::DataType as Arrow;
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use parquet::file::metadata::ParquetMetaDataReader;

use super::rows::{BATCH_ROWS, BuildError, LazyRows};
use crate::diagnostic::codes::spec as codes;
use crate::protocol::{DataType, Field, Schema, Value, arrays, int96, variant};
use crate::spec::{Mistake, Span, limits, values};

/// The file's rows, and the table column that each of its columns is.
pub fn read(path: &Path, schema: &Schema, span: Span) -> Result<(LazyRows, Vec<usize>), BuildError> {
    let unusable = |cause: String| {
        Mistake::new(codes::INPUT_FILE, span, format!("cannot use {}: {cause}", path.display()))
    };
    // The Parquet decoder panics on some damaged files.
    let decoded =
        catch_unwind(AssertUnwindSafe(|| decode(path))).unwrap_or_else(|_| Err("the file is damaged".into()));
    let (file_schema, batches) = decoded.map_err(|cause| unusable(cause.to_string()))?;

    let mut columns = Vec::new();
    for field in file_schema.fields() {
        let column = values::column_index(schema, field.name(), span)?;
        if columns.contains(&column) {
            return Err(
                unusable(format!("it has the column `{}` twice; names ignore case", field.name())).into()
            );
        }
        columns.push(column);
    }
    let convert = |batch: &RecordBatch| {
        let converted = batch
            .columns()
            .iter()
            .zip(&columns)
            .map(|(array, column)| stored(array, &schema.fields[*column], span));
        Ok(LazyRows::from_arrays(converted.collect::<Result<_, Mistake>>()?, batch.num_rows()))
    };
    let empty = RecordBatch::new_empty(file_schema);
    let parts = [&empty].into_iter().chain(&batches).map(convert).collect::<Result<Vec<_>, Mistake>>()?;
    Ok((LazyRows::chain(parts), columns))
}

fn decode(
    path: &Path,
) -> Result<(arrow::datatypes::SchemaRef, Vec<RecordBatch>), Box<dyn std::error::Error>> {
    if !path.metadata()?.is_file() {
        return Err("it is not a file".into());
    }
    let file = File::open(path)?;
    let metadata = int96::reader_metadata(ParquetMetaDataReader::new().parse_and_finish(&file)?)?;
    let builder = ParquetRecordBatchReaderBuilder::new_with_metadata(file, metadata);
    if builder.metadata().file_metadata().num_rows() as u64 > limits::INPUT_ROWS {
        return Err(format!("it is past the limit of {} rows", limits::INPUT_ROWS).into());
    }
    let schema = builder.schema().clone();
    Ok((schema, builder.with_batch_size(BATCH_ROWS as usize).build()?.collect::<Result<_, _>>()?))
}

fn stored(array: &ArrayRef, field: &Field, span: Span) -> Result<ArrayRef, Mistake> {
    let misfit = |cause: String| {
        Mistake::new(
            codes::BAD_VALUE,
            span,
            format!("the file's column `{}` does not fit {}: {cause}", field.name, field.data_type),
        )
    };
    let own_type = delta_type(array.data_type(), Some(&field.data_type)).map_err(misfit)?;
    let strictly = CastOptions { safe: false, ..CastOptions::default() };
    let own = cast_with_options(array, &own_type.to_arrow(), &strictly)
        .map_err(|error| misfit(error.to_string()))?;
    // Casting nanoseconds to microseconds truncates, which shows on the way back.
    if cast_with_options(&own, array.data_type(), &strictly).is_ok_and(|back| back.as_ref() != array.as_ref())
    {
        return Err(misfit("it has values finer than a microsecond".to_owned()));
    }
    let result = crate::expr::store(&own, &own_type, &field.data_type)
        .map_err(|error| Mistake { code: error.code, ..misfit(error.message) })?;
    if field.data_type.contains(&|inner| *inner == DataType::Variant) {
        (0..result.len())
            .try_for_each(|row| check_variants(&arrays::value_at(&result, row, &field.data_type)))
            .map_err(misfit)?;
    }
    if !field.nullable && result.logical_null_count() > 0 {
        return Err(values::null_in_not_null(&field.name, span));
    }
    Ok(result)
}

fn check_variants(value: &Value) -> Result<(), String> {
    match value {
        Value::Variant { metadata, value } => variant::to_json(metadata, value)
            .map(drop)
            .map_err(|cause| format!("a variant is malformed: {cause}")),
        Value::Array(items) | Value::Struct(items) => items.iter().try_for_each(check_variants),
        Value::Map(entries) => entries
            .iter()
            .try_for_each(|(key, value)| check_variants(key).and_then(|()| check_variants(value))),
        _ => Ok(()),
    }
}

/// The Delta type that holds every value of an Arrow type. `wanted` settles what Parquet leaves open.
fn delta_type(arrow: &Arrow, wanted: Option<&DataType>) -> Result<DataType, String> {
    let inner = |field: &arrow::datatypes::Field, step: &str| {
        let children = wanted.map(DataType::children).unwrap_or_default();
        delta_type(
            field.data_type(),
            children
                .into_iter()
                .find(|(name, _)| crate::protocol::schema::same_name(name, step))
                .map(|(_, child)| child),
        )
    };
    Ok(match arrow {
        Arrow::Null => DataType::Void,
        Arrow::Boolean => DataType::Boolean,
        Arrow::Int8
        | Arrow::Int16
        | Arrow::Int32
        | Arrow::Int64
        | Arrow::UInt8
        | Arrow::UInt16
        | Arrow::UInt32 => DataType::Long,
        Arrow::UInt64 => DataType::decimal(20, 0)?,
        Arrow::Float16 | Arrow::Float32 => DataType::Float,
        Arrow::Float64 => DataType::Double,
        Arrow::Decimal128(precision, scale) if *scale >= 0 => DataType::decimal(*precision, *scale as u8)?,
        Arrow::Utf8 => DataType::String,
        Arrow::Binary | Arrow::FixedSizeBinary(_) => DataType::Binary,
        Arrow::Date32 => DataType::Date,

        Arrow::Timestamp(_, None) => DataType::TimestampNtz,
        Arrow::Timestamp(_, Some(_)) => DataType::Timestamp,
        Arrow::Struct(fields)
            if wanted == Some(&DataType::Variant) && fields.len() == 2 && fields.find("value").is_some() =>
        {
            DataType::Variant
        }
        Arrow::Struct(fields) => {
            let fields = fields.iter().map(|field| Ok(Field::new(field.name(), inner(field, field.name())?)));
            DataType::Struct(Schema::new(fields.collect::<Result<_, String>>()?))
        }
        Arrow::List(element) => {
            DataType::Array { element: Box::new(inner(element, "element")?), contains_null: true }
        }
        Arrow::Map(entry, _) => match entry.data_type() {
            Arrow::Struct(pair) if pair.len() == 2 => DataType::Map {
                key: Box::new(inner(&pair[0], "key")?),
                value: Box::new(inner(&pair[1], "value")?),
                value_contains_null: true,
            },
            _ => return Err("its map has no values".to_owned()),
        },
        other => return Err(format!("Delta has no type for {other}")),
    })
}
