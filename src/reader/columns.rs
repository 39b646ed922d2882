//! Turns the columns of a data file into the table's: finds each, widens it, fills in what is missing.

use std::sync::Arc;

use arrow::array::*;
use arrow::compute::{CastOptions, cast_with_options};
use arrow::datatypes::{self as arrow_types, DataType as Arrow, Fields, TimeUnit, TimestampMicrosecondType};
use arrow::error::ArrowError;
use foldhash::HashMap;
use parquet::arrow::PARQUET_FIELD_ID_META_KEY;

use super::{ReadError, SnapshotDefinition, catch_panic, variants};
use crate::diagnostic::codes::{data, files, metadata};
use crate::diagnostic::{Code, Location};
use crate::protocol::actions::PartitionValues;
use crate::protocol::features::MappingMode;
use crate::protocol::int96::INT96_ZONE;
use crate::protocol::{DataType, Field, Schema, arrays, widening};

/// How the type of a file's primitive column relates to the schema's.
#[derive(Debug, PartialEq)]
pub enum Fit {
    Exact,
    /// The same values in a form that the protocol does not list.
    Unusual,
    /// A type that widens to the schema's.
    Narrower(DataType),
    Wrong,
}

pub fn fit(stored: &Arrow, wanted: &DataType) -> Fit {
    use DataType::*;
    let natural = match stored {
        Arrow::Timestamp(_, Some(zone)) if **zone == *INT96_ZONE && *wanted == TimestampNtz => TimestampNtz,
        Arrow::Timestamp(TimeUnit::Microsecond, zone) => zone.as_ref().map_or(TimestampNtz, |_| Timestamp),
        Arrow::Timestamp(..) if matches!(wanted, Timestamp | TimestampNtz) => return Fit::Unusual,
        &Arrow::Decimal128(precision, scale) | &Arrow::Decimal256(precision, scale) => {
            let Ok(decimal) = DataType::decimal(precision, scale as u8) else { return Fit::Wrong };
            decimal
        }
        Arrow::FixedSizeBinary(_) if *wanted == Binary => return Fit::Unusual,
        Arrow::Null => return Fit::Unusual,
        _ => {
            let plain = [Boolean, Byte, Short, Integer, Long, Float, Double, String, Binary, Date];
            let Some(natural) = plain.into_iter().find(|plain| plain.to_arrow() == *stored) else {
                return Fit::Wrong;
            };
            natural
        }
    };
    match (&natural, wanted) {
        _ if natural == *wanted => Fit::Exact,
        _ if widening::is_preview_widening(&natural, wanted) => Fit::Narrower(natural),
        (Integer, Byte | Short) | (Binary, String) | (String, Binary) => Fit::Unusual,
        (Timestamp, TimestampNtz) | (TimestampNtz, Timestamp) => Fit::Unusual,
        _ => Fit::Wrong,
    }
}

pub fn field_id(field: &arrow_types::Field) -> Option<i64> {
    field.metadata().get(PARQUET_FIELD_ID_META_KEY)?.parse().ok()
}

/// For each of the schema's fields, its position among the file's: by id, else by name, exact case first.
pub fn locate(stored: &Fields, schema: &Schema, definition: &SnapshotDefinition) -> Vec<Option<usize>> {
    let numbered = || stored.iter().enumerate();
    if definition.mapping == MappingMode::Id {
        let by_id: HashMap<_, _> =
            numbered().filter_map(|(index, field)| Some((field_id(field)?, index))).collect();
        return schema.fields.iter().map(|field| by_id.get(&field.mapping_id()?).copied()).collect();
    }
    let folded: HashMap<_, _> =
        numbered().map(|(index, field)| (field.name().to_lowercase(), index)).collect();
    let exact: HashMap<_, _> = numbered().map(|(index, field)| (field.name().as_str(), index)).collect();
    let find = |name: &str| exact.get(name).or_else(|| folded.get(&name.to_lowercase())).copied();
    schema.fields.iter().map(|field| find(definition.stored_name(field))).collect()
}

/// A batch as the file has it, to one of `definition.schema`. `at` is the file.
pub fn conform(
    batch: &RecordBatch,
    definition: &SnapshotDefinition,
    partition: &PartitionValues,
    at: &Location,
) -> Result<RecordBatch, ReadError> {
    let (stored, rows) = (batch.schema_ref().fields(), batch.num_rows());
    if definition.mapping == MappingMode::Id && stored.iter().all(|field| field_id(field).is_none()) {
        return Err(ReadError::new(
            data::FIELD_ID,
            "columns are mapped by id, but the file has no field ids",
            at.clone(),
        ));
    }
    let positions = locate(stored, &definition.schema, definition);
    let mut columns = Vec::new();
    for (index, (field, position)) in definition.schema.fields.iter().zip(positions).enumerate() {
        let column = if definition.partition_columns.contains(&index) {
            let value = definition.partition_value(field, partition);
            let value =
                value.map_err(|cause| ReadError::new(files::BAD_PARTITION_VALUE, cause, at.clone()))?;
            arrays::repeat(&value, &field.data_type, rows).map_err(Misfit::from)
        } else {
            member(position.map(|position| batch.column(position)), field, rows, definition)
        };
        columns.push(column.map_err(|misfit| misfit.at(at, Some(field)))?);
    }
    let options = RecordBatchOptions::new().with_row_count(Some(rows));
    RecordBatch::try_new_with_options(definition.schema.to_arrow(), columns, &options)
        .map_err(|error| Misfit::null(error).at(at, None))
}

/// Why a column cannot be read as the schema's type.
struct Misfit(Code, String);

impl Misfit {
    /// Once its children have their types, only a null can keep a nested array from being built.
    fn null(error: ArrowError) -> Self {
        Self(data::NULL_IN_NOT_NULL, error.to_string())
    }

    fn at(self, file: &Location, column: Option<&Field>) -> ReadError {
        ReadError::new(
            self.0,
            self.1,
            Location { field: column.map(|column| column.name.clone()), ..file.clone() },
        )
    }
}

impl From<ArrowError> for Misfit {
    fn from(error: ArrowError) -> Self {
        Self(data::UNREADABLE_FILE, format!("a value does not fit the column's type: {error}"))
    }
}

fn member(
    stored: Option<&ArrayRef>,
    field: &Field,
    rows: usize,
    definition: &SnapshotDefinition,
) -> Result<ArrayRef, Misfit> {
    match stored {
        Some(stored) => convert(stored, &field.data_type, definition),
        None => Ok(new_null_array(&field.data_type.to_arrow(), rows)),
    }
}

fn convert(array: &ArrayRef, wanted: &DataType, definition: &SnapshotDefinition) -> Result<ArrayRef, Misfit> {
    let nulls = array.nulls().cloned();
    Ok(match (array.data_type(), wanted, wanted.to_arrow()) {
        (Arrow::Null, _, target) | (_, DataType::Void, target) => new_null_array(&target, array.len()),
        (Arrow::Struct(_), DataType::Variant, _) if !variants::column_is_bounded(array) => {
            let limit = variants::DEEPEST_VARIANT;
            return Err(Misfit(
                metadata::TOO_DEEP,
                format!("a variant nests deeper than {limit} levels, or overlaps itself"),
            ));
        }
        (Arrow::Struct(_), DataType::Variant, Arrow::Struct(fields)) => {
            catch_panic(|| variants::unshred(array, fields))
                .map_err(|cause| Misfit(data::UNREADABLE_FILE, format!("not a readable variant: {cause}")))?
        }
        (Arrow::Struct(stored), DataType::Struct(schema), Arrow::Struct(fields)) => {
            let child = |(field, position): (&Field, Option<usize>)| {
                // Under a null struct, a `not null` struct or variant has no content and no null of its own.
                let column =
                    |position| match matches!(field.data_type, DataType::Struct(_) | DataType::Variant) {
                        true => crate::protocol::arrays::struct_child(array.as_struct(), position),
                        false => Ok(array.as_struct().column(position).clone()),
                    };
                let column = position.map(column).transpose().map_err(Misfit::null)?;
                member(column.as_ref(), field, array.len(), definition)
            };
            let children = schema.fields.iter().zip(locate(stored, schema, definition)).map(child);
            let children = children.collect::<Result<_, _>>()?;
            Arc::new(
                StructArray::try_new_with_length(fields, children, nulls, array.len())
                    .map_err(Misfit::null)?,
            )
        }
        (Arrow::List(_), DataType::Array { element, .. }, Arrow::List(field)) => {
            let list = array.as_list::<i32>();
            let items = convert(list.values(), element, definition)?;
            Arc::new(ListArray::try_new(field, list.offsets().clone(), items, nulls).map_err(Misfit::null)?)
        }
        (Arrow::Map(..), DataType::Map { key, value, .. }, Arrow::Map(entry, _)) => {
            let map = array.as_map();
            let parts = [convert(map.keys(), key, definition)?, convert(map.values(), value, definition)?];
            arrays::map_array(entry, map.offsets().clone(), parts, nulls).map_err(Misfit::null)?
        }
        (stored, ..) if fit(stored, wanted) == Fit::Wrong => {
            return Err(Misfit(
                data::WRONG_TYPE,
                format!("the file holds {stored} where the schema has {wanted}"),
            ));
        }
        (Arrow::Timestamp(unit, _), _, target) => {
            let ticks = cast(array, &Arrow::Int64)?;
            let ticks = ticks.as_primitive::<arrow_types::Int64Type>();
            let micros: PrimitiveArray<TimestampMicrosecondType> = match unit {
                TimeUnit::Microsecond => ticks.reinterpret_cast(),
                TimeUnit::Nanosecond => ticks.unary(|nanos| nanos.div_euclid(1000)),
                TimeUnit::Millisecond => ticks.try_unary(|millis| millis.mul_checked(1000))?,
                TimeUnit::Second => ticks.try_unary(|seconds| seconds.mul_checked(1_000_000))?,
            };
            Arc::new(micros.with_data_type(target))
        }
        (.., target) => cast(array, &target)?,
    })
}

/// A value that does not fit is an error, never a null.
fn cast(array: &dyn Array, target: &Arrow) -> Result<ArrayRef, ArrowError> {
    catch_panic(|| cast_with_options(array, target, &CastOptions { safe: false, ..Default::default() }))
        .map_err(ArrowError::CastError)
}
