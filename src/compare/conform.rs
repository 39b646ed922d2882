//! Brings an engine's arrays to dat's own types without changing a value, or says why it cannot.

use std::fmt::Display;
use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, ListArray, RecordBatch, StructArray};
use arrow::compute::{CastOptions, cast_with_options};
use arrow::datatypes::{
    DataType as Arrow, Field as ArrowField, Fields, Int64Type, TimeUnit, TimestampMicrosecondType,
};
use arrow::error::ArrowError;
use itertools::Itertools;

use super::intervals::{self, ForeignInterval};
use super::{Allowance, ArrowRows};
use crate::protocol::arrays::{from_values, map_array, struct_child};
use crate::protocol::keys::COMMIT_TIMESTAMP;
use crate::protocol::schema::quote_name;
use crate::protocol::{DataType, Schema, Value, variant};

/// The fields of a variant, in dat's order.
const VARIANT_PARTS: [&str; 2] = ["metadata", "value"];

/// Why an answer does not have the expected columns and types.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct SchemaMismatch(String);

impl SchemaMismatch {
    fn in_column(path: &str, cause: impl Display) -> Self {
        Self(format!("column {path}: {cause}"))
    }
}

impl From<ArrowError> for SchemaMismatch {
    fn from(error: ArrowError) -> Self {
        Self(error.to_string())
    }
}

/// The same rows in the types of `schema.to_arrow()`, nullability aside. There is at least one batch.
pub(crate) fn conform(
    rows: &ArrowRows,
    schema: &Schema,
    allowances: &[Allowance],
) -> Result<Vec<RecordBatch>, SchemaMismatch> {
    let mut batches = rows.batches.clone();
    if batches.is_empty() {
        // An answer without rows still has columns and types.
        batches.push(RecordBatch::new_empty(rows.schema.clone()));
    }
    batches.into_iter().map(|batch| conform_batch(batch, schema, allowances)).collect()
}

/// As [`conform`], for one batch.
pub(crate) fn conform_batch(
    batch: RecordBatch,
    schema: &Schema,
    allowances: &[Allowance],
) -> Result<RecordBatch, SchemaMismatch> {
    Ok(Conformer { allowances }.fields(&StructArray::from(batch), schema, "")?.into())
}

/// In each method, `path` names the column or field for messages.
struct Conformer<'a> {
    allowances: &'a [Allowance],
}

impl Conformer<'_> {
    fn allows(&self, allowance: Allowance) -> bool {
        self.allowances.contains(&allowance)
    }

    /// The columns of a batch if `path` is empty, else the fields of the struct at `path`.
    fn fields(
        &self,
        array: &StructArray,
        schema: &Schema,
        path: &str,
    ) -> Result<StructArray, SchemaMismatch> {
        let names = array.column_names();
        let names_match = names.len() == schema.fields.len()
            && schema.names().zip(&names).all(|(expected, actual)| self.is_same_name(expected, actual));
        if !names_match {
            let what = if path.is_empty() {
                "columns".to_owned()
            } else {
                format!("column {path} to have the fields")
            };
            let expected = schema.names().map(quote_name).join(", ");
            let actual = names.into_iter().map(quote_name).join(", ");
            return Err(SchemaMismatch(format!("expected {what} ({expected}), got ({actual})")));
        }
        let mut columns = Vec::new();
        for (index, field) in schema.fields.iter().enumerate() {
            let name = quote_name(&field.name);
            let path = if path.is_empty() { name } else { format!("{path}.{name}") };
            columns.push(self.array(&struct_child(array, index)?, &field.data_type, &path)?);
        }
        Ok(struct_of(schema.names(), columns, array)?)
    }

    fn is_same_name(&self, expected: &str, actual: &str) -> bool {
        expected == actual || (self.allows(Allowance::LowerCaseNames) && expected.to_lowercase() == actual)
    }

    fn array(&self, array: &ArrayRef, expected: &DataType, path: &str) -> Result<ArrayRef, SchemaMismatch> {
        let array = without_encoding(array, path)?;
        match self.as_type(&array, expected, path)? {
            Some(conformed) => Ok(conformed),
            None => {
                let cause = format!("expected the type {expected}, got Arrow's {}", array.data_type());
                Err(SchemaMismatch::in_column(path, cause))
            }
        }
    }

    /// `None` if the array's type is no form of the expected one.
    fn as_type(
        &self,
        array: &ArrayRef,
        expected: &DataType,
        path: &str,
    ) -> Result<Option<ArrayRef>, SchemaMismatch> {
        let actual = array.data_type();
        let conformed = match expected {
            DataType::Boolean
            | DataType::Byte
            | DataType::Short
            | DataType::Integer
            | DataType::Long
            | DataType::Float
            | DataType::Double
            | DataType::Date
            | DataType::Opaque(_)
            | DataType::Void => {
                if *actual != expected.to_arrow() {
                    return Ok(None);
                }
                array.clone()
            }
            DataType::Decimal { precision, scale } => {
                if precision_and_scale(actual) != Some((*precision, *scale as i8)) {
                    return Ok(None);
                }
                cast(array, &expected.to_arrow(), path)?
            }
            DataType::String => {
                if !self.may_be_text(actual) {
                    return Ok(None);
                }
                cast(array, &Arrow::Utf8, path)?
            }
            DataType::Binary => {
                if !self.may_be_bytes(actual) {
                    return Ok(None);
                }
                cast(array, &Arrow::Binary, path)?
            }
            DataType::Timestamp | DataType::TimestampNtz => {
                let Arrow::Timestamp(unit, zone) = actual else { return Ok(None) };
                if !self.zone_fits(expected, zone.is_some(), path) {
                    return Ok(None);
                }
                in_microseconds(array, *unit, expected, path)?
            }
            DataType::Interval(interval) => {
                let Some(counts) = intervals::counts(array, *interval) else { return Ok(None) };
                counts.map_err(|ForeignInterval(value)| {
                    SchemaMismatch::in_column(path, format!("no {interval} is {value} in Arrow's {actual}"))
                })?
            }
            DataType::UserDefined(defined) => return self.as_type(array, &defined.sql_type, path),
            DataType::Variant => return self.variants(array, path),
            DataType::Array { element, .. } => return self.lists(array, element, path),
            DataType::Map { key, value, .. } => return self.maps(array, key, value, path),
            DataType::Struct(schema) => {
                let Some(structs) = array.as_struct_opt() else { return Ok(None) };
                Arc::new(self.fields(structs, schema, path)?)
            }
        };
        Ok(Some(conformed))
    }

    fn may_be_text(&self, actual: &Arrow) -> bool {
        is_text(actual) || (is_bytes(actual) && self.allows(Allowance::BinaryAsString))
    }

    fn may_be_bytes(&self, actual: &Arrow) -> bool {
        is_bytes(actual) || (is_text(actual) && self.allows(Allowance::BinaryAsString))
    }

    /// A `timestamp` must have a zone and a `timestamp_ntz` none, unless the engine has declared otherwise.
    fn zone_fits(&self, expected: &DataType, has_zone: bool, path: &str) -> bool {
        if *expected == DataType::TimestampNtz {
            !has_zone || self.allows(Allowance::NtzWithZone)
        } else {
            has_zone || (path == COMMIT_TIMESTAMP && self.allows(Allowance::CommitTimestampWithoutZone))
        }
    }

    fn variants(&self, array: &ArrayRef, path: &str) -> Result<Option<ArrayRef>, SchemaMismatch> {
        if self.may_be_text(array.data_type()) && self.allows(Allowance::VariantAsJson) {
            return variants_of_json(array, path).map(Some);
        }
        let Some(structs) = array.as_struct_opt() else { return Ok(None) };
        if !is_variant(structs.fields()) {
            return Ok(None);
        }
        let mut parts = Vec::new();
        for name in VARIANT_PARTS {
            parts.push(self.array(&structs[name], &DataType::Binary, &format!("{path}.{name}"))?);
        }
        Ok(Some(Arc::new(struct_of(VARIANT_PARTS, parts, array)?)))
    }

    fn lists(
        &self,
        array: &ArrayRef,
        element: &DataType,
        path: &str,
    ) -> Result<Option<ArrayRef>, SchemaMismatch> {
        let array = match array.data_type() {
            Arrow::List(_) => array.clone(),
            Arrow::LargeList(item) | Arrow::ListView(item) | Arrow::LargeListView(item) => {
                cast(array, &Arrow::List(item.clone()), path)?
            }
            _ => return Ok(None),
        };
        let lists = array.as_list::<i32>();
        let items = self.array(lists.values(), element, &format!("{path}.element"))?;
        let field = Arc::new(field_of("element", &items));
        Ok(Some(Arc::new(ListArray::try_new(field, lists.offsets().clone(), items, lists.nulls().cloned())?)))
    }

    fn maps(
        &self,
        array: &ArrayRef,
        key: &DataType,
        value: &DataType,
        path: &str,
    ) -> Result<Option<ArrayRef>, SchemaMismatch> {
        let Some(maps) = array.as_map_opt() else { return Ok(None) };
        let keys = self.array(maps.keys(), key, &format!("{path}.key"))?;
        let values = self.array(maps.values(), value, &format!("{path}.value"))?;
        let fields = vec![field_of("key", &keys), field_of("value", &values)];
        let entry = Arc::new(ArrowField::new_struct("key_value", fields, false));
        Ok(Some(map_array(entry, maps.offsets().clone(), [keys, values], maps.nulls().cloned())?))
    }
}

/// The plain values of an array that is dictionary or run-end encoded. Any other comes back as it is.
fn without_encoding(array: &ArrayRef, path: &str) -> Result<ArrayRef, SchemaMismatch> {
    match array.data_type() {
        Arrow::Dictionary(_, values) => without_encoding(&cast(array, values, path)?, path),
        Arrow::RunEndEncoded(_, values) => without_encoding(&cast(array, values.data_type(), path)?, path),
        _ => Ok(array.clone()),
    }
}

/// A value that does not fit is an error, never a null.
fn cast(array: &ArrayRef, target: &Arrow, path: &str) -> Result<ArrayRef, SchemaMismatch> {
    cast_with_options(array, target, &CastOptions { safe: false, ..CastOptions::default() })
        .map_err(|error| SchemaMismatch::in_column(path, error))
}

fn is_text(data_type: &Arrow) -> bool {
    matches!(data_type, Arrow::Utf8 | Arrow::LargeUtf8 | Arrow::Utf8View)
}

fn is_bytes(data_type: &Arrow) -> bool {
    matches!(data_type, Arrow::Binary | Arrow::LargeBinary | Arrow::BinaryView)
}

fn is_variant(fields: &Fields) -> bool {
    fields.len() == VARIANT_PARTS.len() && VARIANT_PARTS.iter().all(|name| fields.find(name).is_some())
}

fn precision_and_scale(data_type: &Arrow) -> Option<(u8, i8)> {
    match data_type {
        Arrow::Decimal32(precision, scale)
        | Arrow::Decimal64(precision, scale)
        | Arrow::Decimal128(precision, scale)
        | Arrow::Decimal256(precision, scale) => Some((*precision, *scale)),
        _ => None,
    }
}

fn variants_of_json(array: &ArrayRef, path: &str) -> Result<ArrayRef, SchemaMismatch> {
    let mut values = Vec::new();
    for json in cast(array, &Arrow::Utf8, path)?.as_string::<i32>() {
        values.push(match json {
            None => Value::Null,
            Some(json) => variant::from_json(json).map_err(|cause| {
                SchemaMismatch::in_column(path, format!("a variant is not JSON: {cause}"))
            })?,
        });
    }
    Ok(from_values(&values.iter().collect::<Vec<_>>(), &DataType::Variant)?)
}

fn in_microseconds(
    array: &ArrayRef,
    unit: TimeUnit,
    expected: &DataType,
    path: &str,
) -> Result<ArrayRef, SchemaMismatch> {
    let ticks = cast(array, &Arrow::Int64, path)?;
    let micros = ticks.as_primitive::<Int64Type>().try_unary::<_, TimestampMicrosecondType, _>(|ticks| {
        exact_microseconds(ticks, unit).ok_or_else(|| {
            SchemaMismatch::in_column(
                path,
                format!("no Delta timestamp is {ticks} ticks of one {unit:?} from 1970"),
            )
        })
    })?;
    Ok(Arc::new(micros.with_data_type(expected.to_arrow())))
}

/// `None` if the ticks are not a whole number of microseconds, or are too many.
pub(super) fn exact_microseconds(ticks: i64, unit: TimeUnit) -> Option<i64> {
    match unit {
        TimeUnit::Second => ticks.checked_mul(1_000_000),
        TimeUnit::Millisecond => ticks.checked_mul(1000),
        TimeUnit::Microsecond => Some(ticks),
        TimeUnit::Nanosecond if ticks % 1000 == 0 => Some(ticks / 1000),
        TimeUnit::Nanosecond => None,
    }
}

/// A null where the schema has none must reach the diff, so nullability follows the data.
fn field_of(name: &str, array: &ArrayRef) -> ArrowField {
    ArrowField::new(name, array.data_type().clone(), array.is_nullable())
}

/// A struct with the length and the nulls of `like`.
fn struct_of<'a>(
    names: impl IntoIterator<Item = &'a str>,
    columns: Vec<ArrayRef>,
    like: &dyn Array,
) -> Result<StructArray, ArrowError> {
    let fields = names.into_iter().zip(&columns).map(|(name, column)| field_of(name, column)).collect();
    StructArray::try_new_with_length(fields, columns, like.nulls().cloned(), like.len())
}
