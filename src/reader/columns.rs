//! Turns the columns of a data file into the table's: finds each, widens it, and fills in what is missing.

use std::sync::Arc;

use arrow::array::{
    Array, ArrayRef, ArrowNativeTypeOp, AsArray, ListArray, RecordBatch, RecordBatchOptions, StructArray,
    TimestampMicrosecondArray, new_null_array,
};
use arrow::compute::{CastOptions, cast_with_options};
use arrow::datatypes::{DataType as Arrow, Field as ArrowField, Fields, Int64Type, TimeUnit};
use arrow::error::ArrowError;
use foldhash::HashMap;
use parquet::arrow::PARQUET_FIELD_ID_META_KEY;

use super::{ReadError, SnapshotDefinition, catch_panic, variants};
use crate::diagnostic::codes::{data, files, metadata};
use crate::diagnostic::{Code, Location};
use crate::protocol::actions::PartitionValues;
use crate::protocol::arrow_types::{VariantStructs, delta_type_of};
use crate::protocol::features::MappingMode;
use crate::protocol::int96::INT96_ZONE;
use crate::protocol::time::MICROS_PER_SECOND;
use crate::protocol::{DataType, Field, Schema, arrays, widening};

const NANOS_PER_MICRO: i64 = 1000;
const MICROS_PER_MILLI: i64 = 1000;

/// How the type of a file's primitive column relates to the schema's.
#[derive(Debug, PartialEq)]
pub enum Fit {
    /// The type that the protocol lists for the schema's.
    Exact,
    /// The same values in a form that the protocol does not list.
    Unusual,
    /// A type that widens to the schema's.
    Narrower(DataType),
    /// A type that cannot be read as the schema's.
    Wrong,
}

/// Compares the type of a file's primitive column with the type that the schema wants.
pub fn fit(stored: &Arrow, wanted: &DataType) -> Fit {
    if let DataType::Interval(interval) = wanted
        && *stored == interval.stored_type().to_arrow()
    {
        return Fit::Exact;
    }
    let wants_timestamp = matches!(wanted, DataType::Timestamp | DataType::TimestampNtz);
    match stored {
        // INT96 does not say whether it has a zone, so it serves for both kinds of timestamp.
        Arrow::Timestamp(_, Some(zone)) if **zone == *INT96_ZONE && wants_timestamp => Fit::Exact,
        Arrow::Timestamp(unit, _) if *unit != TimeUnit::Microsecond && wants_timestamp => Fit::Unusual,
        Arrow::FixedSizeBinary(_) if *wanted == DataType::Binary => Fit::Unusual,
        Arrow::Null => Fit::Unusual,
        _ if stored.is_unsigned_integer() => fit_of_unsigned(stored, wanted),
        _ if stored.is_nested() => Fit::Wrong,
        _ => match delta_type_of(stored, VariantStructs::None) {
            Ok(stored) => fit_of_delta_types(stored, wanted),
            Err(_) => Fit::Wrong,
        },
    }
}

/// Delta has no unsigned types. `CONVERT TO DELTA` gives such a column the narrowest type that holds it.
fn fit_of_unsigned(stored: &Arrow, wanted: &DataType) -> Fit {
    let holder = match stored {
        Arrow::UInt8 => DataType::Short,
        Arrow::UInt16 => DataType::Integer,
        Arrow::UInt32 => DataType::Long,
        _ => DataType::Decimal { precision: 20, scale: 0 },
    };
    match fit_of_delta_types(holder, wanted) {
        Fit::Exact => Fit::Unusual,
        Fit::Narrower(holder) => Fit::Narrower(holder),
        Fit::Unusual | Fit::Wrong => Fit::Wrong,
    }
}

fn fit_of_delta_types(stored: DataType, wanted: &DataType) -> Fit {
    if stored == *wanted {
        return Fit::Exact;
    }
    if widening::is_preview_widening(&stored, wanted) {
        return Fit::Narrower(stored);
    }
    // These pairs have one physical type in Parquet, and differ only in their annotation.
    let is_annotated_otherwise = matches!(
        (stored, wanted),
        (DataType::Integer, DataType::Byte | DataType::Short)
            | (DataType::Binary, DataType::String)
            | (DataType::String, DataType::Binary)
            | (DataType::Timestamp, DataType::TimestampNtz)
            | (DataType::TimestampNtz, DataType::Timestamp)
    );
    if is_annotated_otherwise { Fit::Unusual } else { Fit::Wrong }
}

/// The Parquet field id of a file's column, if it has one.
pub fn field_id(field: &ArrowField) -> Option<i64> {
    field.metadata().get(PARQUET_FIELD_ID_META_KEY)?.parse().ok()
}

/// For each of the schema's fields, its position among the file's. `None` if the file lacks it.
pub fn locate(stored: &Fields, schema: &Schema, mapping: MappingMode) -> Vec<Option<usize>> {
    if mapping == MappingMode::Id {
        locate_by_id(stored, schema)
    } else {
        locate_by_name(stored, schema, mapping)
    }
}

fn locate_by_id(stored: &Fields, schema: &Schema) -> Vec<Option<usize>> {
    let mut by_id = HashMap::default();
    for (position, field) in stored.iter().enumerate() {
        if let Some(id) = field_id(field) {
            by_id.insert(id, position);
        }
    }
    schema.fields.iter().map(|field| by_id.get(&field.mapping_id()?).copied()).collect()
}

/// Names ignore case, but a name in the very same case is preferred.
fn locate_by_name(stored: &Fields, schema: &Schema, mapping: MappingMode) -> Vec<Option<usize>> {
    let mut by_name = HashMap::default();
    let mut by_lowercase_name = HashMap::default();
    for (position, field) in stored.iter().enumerate() {
        by_name.insert(field.name().as_str(), position);
        by_lowercase_name.insert(field.name().to_lowercase(), position);
    }
    let mut positions = Vec::with_capacity(schema.fields.len());
    for field in &schema.fields {
        let name = field.stored_name(mapping);
        positions.push(by_name.get(name).or_else(|| by_lowercase_name.get(&name.to_lowercase())).copied());
    }
    positions
}

/// Turns a batch as the file has it into one of the table's schema. `at` is the file.
pub fn conform(
    batch: &RecordBatch,
    definition: &SnapshotDefinition,
    partition: &PartitionValues,
    at: &Location,
) -> Result<RecordBatch, ReadError> {
    let stored = batch.schema_ref().fields();
    let rows = batch.num_rows();
    if definition.mapping == MappingMode::Id && stored.iter().all(|field| field_id(field).is_none()) {
        let message = "columns are mapped by id, but the file has no field ids";
        return Err(ReadError::new(data::FIELD_ID, message, at.clone()));
    }
    let positions = locate(stored, &definition.schema, definition.mapping);
    let mut columns = Vec::new();
    for (index, field) in definition.schema.fields.iter().enumerate() {
        let column = if definition.partition_columns.contains(&index) {
            let value = definition
                .partition_value(field, partition)
                .map_err(|cause| ReadError::new(files::BAD_PARTITION_VALUE, cause, at.clone()))?;
            arrays::repeat(&value, &field.data_type, rows).map_err(ColumnError::from)
        } else if let Some(position) = positions[index] {
            convert(batch.column(position), &field.data_type, definition.mapping)
        } else {
            Ok(new_null_array(&field.data_type.to_arrow(), rows))
        };
        columns.push(column.map_err(|error| error.at(at, Some(field)))?);
    }
    let options = RecordBatchOptions::new().with_row_count(Some(rows));
    RecordBatch::try_new_with_options(definition.schema.to_arrow(), columns, &options)
        .map_err(|error| ColumnError::null(error).at(at, None))
}

/// Why a column cannot be read as the schema's type.
struct ColumnError {
    code: Code,
    message: String,
}

impl ColumnError {
    /// Once its children have their types, only a null can keep a nested array from being built.
    fn null(error: ArrowError) -> Self {
        Self { code: data::NULL_IN_NOT_NULL, message: error.to_string() }
    }

    fn at(self, file: &Location, column: Option<&Field>) -> ReadError {
        let location = Location { field: column.map(|column| column.name.clone()), ..file.clone() };
        ReadError::new(self.code, self.message, location)
    }
}

impl From<ArrowError> for ColumnError {
    fn from(error: ArrowError) -> Self {
        let message = format!("a value does not fit the column's type: {error}");
        Self { code: data::UNREADABLE_FILE, message }
    }
}

/// Converts a stored array, at every depth, to the Arrow type in which dat holds `wanted`.
fn convert(array: &ArrayRef, wanted: &DataType, mapping: MappingMode) -> Result<ArrayRef, ColumnError> {
    if let DataType::UserDefined(defined) = wanted {
        // Column mapping does not reach inside a user-defined type.
        return convert(array, &defined.sql_type, MappingMode::None);
    }
    let stored = array.data_type();
    let target = wanted.to_arrow();
    if stored.is_null() || *wanted == DataType::Void || wanted.is_opaque() {
        return Ok(new_null_array(&target, array.len()));
    }
    if *wanted == DataType::Variant
        && let (Arrow::Struct(_), Arrow::Struct(fields)) = (stored, &target)
    {
        return convert_variant(array, fields.clone());
    }
    if let DataType::Struct(schema) = wanted
        && let (Some(structs), Arrow::Struct(fields)) = (array.as_struct_opt(), &target)
    {
        return convert_struct(structs, schema, fields.clone(), mapping);
    }
    if let DataType::Array { element, .. } = wanted
        && let (Some(list), Arrow::List(field)) = (array.as_list_opt::<i32>(), &target)
    {
        let elements = convert(list.values(), element, mapping)?;
        let list = ListArray::try_new(field.clone(), list.offsets().clone(), elements, list.nulls().cloned());
        return Ok(Arc::new(list.map_err(ColumnError::null)?));
    }
    if let DataType::Map { key, value, .. } = wanted
        && let (Some(map), Arrow::Map(entry, _)) = (array.as_map_opt(), &target)
    {
        let parts = [convert(map.keys(), key, mapping)?, convert(map.values(), value, mapping)?];
        return arrays::map_array(entry.clone(), map.offsets().clone(), parts, map.nulls().cloned())
            .map_err(ColumnError::null);
    }
    if fit(stored, wanted) == Fit::Wrong {
        let message = format!("the file stores the column as {stored}, but the table's schema says {wanted}");
        return Err(ColumnError { code: data::WRONG_TYPE, message });
    }
    if let Arrow::Timestamp(unit, _) = stored {
        return Ok(Arc::new(in_microseconds(array, *unit)?.with_data_type(target)));
    }
    Ok(cast(array, &target)?)
}

fn convert_variant(array: &ArrayRef, fields: Fields) -> Result<ArrayRef, ColumnError> {
    if !variants::column_is_bounded(array) {
        let limit = variants::DEEPEST_VARIANT;
        let message = format!("a variant nests deeper than {limit} levels, or overlaps itself");
        return Err(ColumnError { code: metadata::TOO_DEEP, message });
    }
    catch_panic(|| variants::unshred(array, fields)).map_err(|cause| ColumnError {
        code: data::UNREADABLE_FILE,
        message: format!("not a readable variant: {cause}"),
    })
}

/// `fields` are those of `schema`, in Arrow's terms.
fn convert_struct(
    array: &StructArray,
    schema: &Schema,
    fields: Fields,
    mapping: MappingMode,
) -> Result<ArrayRef, ColumnError> {
    let mut children = Vec::new();
    for (field, position) in schema.fields.iter().zip(locate(array.fields(), schema, mapping)) {
        let Some(position) = position else {
            children.push(new_null_array(&field.data_type.to_arrow(), array.len()));
            continue;
        };
        // Under a null struct, a `not null` struct or variant has no content and no null of its own.
        let child = if matches!(field.data_type.sql_type(), DataType::Struct(_) | DataType::Variant) {
            arrays::struct_child(array, position).map_err(ColumnError::null)?
        } else {
            array.column(position).clone()
        };
        children.push(convert(&child, &field.data_type, mapping)?);
    }
    let converted = StructArray::try_new_with_length(fields, children, array.nulls().cloned(), array.len());
    Ok(Arc::new(converted.map_err(ColumnError::null)?))
}

/// Arrow's own cast would round a time before 1970 up, where it should be rounded down.
fn in_microseconds(timestamps: &ArrayRef, unit: TimeUnit) -> Result<TimestampMicrosecondArray, ArrowError> {
    let ticks = cast(timestamps, &Arrow::Int64)?;
    let ticks = ticks.as_primitive::<Int64Type>();
    match unit {
        TimeUnit::Microsecond => Ok(ticks.reinterpret_cast()),
        TimeUnit::Nanosecond => Ok(ticks.unary(|nanos| nanos.div_euclid(NANOS_PER_MICRO))),
        TimeUnit::Millisecond => ticks.try_unary(|millis| millis.mul_checked(MICROS_PER_MILLI)),
        TimeUnit::Second => ticks.try_unary(|seconds| seconds.mul_checked(MICROS_PER_SECOND)),
    }
}

/// A value that does not fit is an error, never a null.
fn cast(array: &dyn Array, target: &Arrow) -> Result<ArrayRef, ArrowError> {
    let strictly = CastOptions { safe: false, ..CastOptions::default() };
    catch_panic(|| cast_with_options(array, target, &strictly))
        .map_err(|cause| ArrowError::CastError(cause.to_string()))
}
