//! Brings an engine's arrays to dat's own types without changing a value, or says why it cannot.

use std::sync::Arc;

use arrow::array::*;
use arrow::compute::{CastOptions, cast_with_options};
use arrow::datatypes::{
    DataType as Arrow, Field as ArrowField, Fields, Int64Type, TimeUnit, TimestampMicrosecondType,
};
use arrow::error::ArrowError;

use super::{Allowance, ArrowRows};
use crate::protocol::arrays::{from_values, map_array, struct_child};
use crate::protocol::keys::COMMIT_TIMESTAMP;
use crate::protocol::schema::quote_name;
use crate::protocol::{DataType, Schema, Value, variant};

pub(crate) fn conform(
    rows: &ArrowRows,
    schema: &Schema,
    allowances: &[Allowance],
) -> Result<Vec<RecordBatch>, String> {
    // An answer without rows still has columns and types.
    let empty = rows.batches.is_empty().then(|| RecordBatch::new_empty(rows.schema.clone()));
    let conform = |batch: &RecordBatch| {
        Conformer { allowances }.fields(&StructArray::from(batch.clone()), schema, "").map(RecordBatch::from)
    };
    rows.batches.iter().chain(&empty).map(conform).collect::<Result<_, _>>().map_err(|Unlike(cause)| cause)
}

/// Why an array does not hold the expected type.
struct Unlike(String);

impl From<ArrowError> for Unlike {
    fn from(error: ArrowError) -> Self {
        Self(error.to_string())
    }
}

struct Conformer<'a> {
    allowances: &'a [Allowance],
}

impl Conformer<'_> {
    fn allows(&self, allowance: Allowance) -> bool {
        self.allowances.contains(&allowance)
    }

    /// The columns of a batch if `path` is empty, else the fields of the struct at `path`.
    fn fields(&self, array: &StructArray, schema: &Schema, path: &str) -> Result<StructArray, Unlike> {
        let names = array.column_names();
        let same = |(expected, actual): (&str, &&str)| {
            expected == *actual
                || self.allows(Allowance::LowerCaseNames) && expected.to_lowercase() == *actual
        };
        if names.len() != schema.fields.len() || !schema.names().zip(&names).all(same) {
            let list = |names: Vec<&str>| names.into_iter().map(quote_name).collect::<Vec<_>>().join(", ");
            let what = if path.is_empty() {
                "columns".to_owned()
            } else {
                format!("column {path} to have the fields")
            };
            return Err(Unlike(format!(
                "expected {what} ({}), got ({})",
                list(schema.names().collect()),
                list(names)
            )));
        }
        let mut columns = Vec::new();
        for (index, field) in schema.fields.iter().enumerate() {
            let path = format!("{path}{}{}", if path.is_empty() { "" } else { "." }, quote_name(&field.name));
            columns.push(self.array(&struct_child(array, index)?, &field.data_type, &path)?);
        }
        Ok(struct_of(schema.names(), columns, array)?)
    }

    fn array(&self, array: &ArrayRef, expected: &DataType, path: &str) -> Result<ArrayRef, Unlike> {
        let in_column = |cause: String| Unlike(format!("column {path}: {cause}"));
        let cast = |target: &Arrow| {
            cast_with_options(array, target, &CastOptions { safe: false, ..CastOptions::default() })
                .map_err(|error| in_column(error.to_string()))
        };
        let inner = |array: &ArrayRef, expected, step| self.array(array, expected, &format!("{path}.{step}"));
        let actual = array.data_type();
        let is_text = matches!(actual, Arrow::Utf8 | Arrow::LargeUtf8 | Arrow::Utf8View);
        let is_bytes = matches!(actual, Arrow::Binary | Arrow::LargeBinary | Arrow::BinaryView);
        let either = (is_text || is_bytes) && self.allows(Allowance::BinaryAsString);
        match (expected, actual) {
            (_, Arrow::Dictionary(_, values)) => self.array(&cast(values)?, expected, path),
            (_, Arrow::RunEndEncoded(_, values)) => self.array(&cast(values.data_type())?, expected, path),
            (DataType::String, _) if is_text || either => cast(&Arrow::Utf8),
            (DataType::Binary, _) if is_bytes || either => cast(&Arrow::Binary),
            (
                &DataType::Decimal { precision, scale },
                &(Arrow::Decimal32(p, s)
                | Arrow::Decimal64(p, s)
                | Arrow::Decimal128(p, s)
                | Arrow::Decimal256(p, s)),
            ) if (precision, scale as i8) == (p, s) => cast(&expected.to_arrow()),
            (DataType::Timestamp, Arrow::Timestamp(unit, zone))
                if zone.is_some()
                    || path == COMMIT_TIMESTAMP && self.allows(Allowance::CommitTimestampWithoutZone) =>
            {
                micros(&cast(&Arrow::Int64)?, *unit, expected).map_err(in_column)
            }
            (DataType::TimestampNtz, Arrow::Timestamp(unit, zone))
                if zone.is_none() || self.allows(Allowance::NtzWithZone) =>
            {
                micros(&cast(&Arrow::Int64)?, *unit, expected).map_err(in_column)
            }
            (DataType::Variant, _) if (is_text || either) && self.allows(Allowance::VariantAsJson) => {
                let parse = |json: Option<&str>| json.map_or(Ok(Value::Null), variant::from_json);
                let values: Result<Vec<_>, _> =
                    cast(&Arrow::Utf8)?.as_string::<i32>().iter().map(parse).collect();
                let values = values.map_err(|cause| in_column(format!("a variant is not JSON: {cause}")))?;
                Ok(from_values(&values.iter().collect::<Vec<_>>(), expected)?)
            }
            (DataType::Variant, Arrow::Struct(fields)) if is_variant(fields) => {
                let parts = VARIANT_PARTS
                    .iter()
                    .filter_map(|name| Some((name, array.as_struct().column_by_name(name)?)));
                let parts = parts.map(|(name, part)| inner(part, &DataType::Binary, *name));
                Ok(Arc::new(struct_of(VARIANT_PARTS, parts.collect::<Result<_, _>>()?, array)?))
            }
            (
                DataType::Array { .. },
                Arrow::LargeList(item) | Arrow::ListView(item) | Arrow::LargeListView(item),
            ) => self.array(&cast(&Arrow::List(item.clone()))?, expected, path),
            (DataType::Array { element, .. }, Arrow::List(_)) => {
                let list = array.as_list::<i32>();
                let items = inner(list.values(), element, "element")?;
                let field = Arc::new(field_of("element", &items));
                Ok(Arc::new(ListArray::try_new(field, list.offsets().clone(), items, list.nulls().cloned())?))
            }
            (DataType::Map { key, value, .. }, Arrow::Map(..)) => {
                let map = array.as_map();
                let parts = [inner(map.keys(), key, "key")?, inner(map.values(), value, "value")?];
                let fields = vec![field_of("key", &parts[0]), field_of("value", &parts[1])];
                let entry = Arc::new(ArrowField::new_struct("key_value", fields, false));
                Ok(map_array(entry, map.offsets().clone(), parts, map.nulls().cloned())?)
            }
            (DataType::Struct(schema), Arrow::Struct(_)) => {
                Ok(Arc::new(self.fields(array.as_struct(), schema, path)?))
            }
            _ if *actual == expected.to_arrow() => Ok(array.clone()),
            _ => Err(in_column(format!("expected the type {expected}, got Arrow's {actual}"))),
        }
    }
}

const VARIANT_PARTS: [&str; 2] = ["metadata", "value"];

fn is_variant(fields: &Fields) -> bool {
    fields.len() == VARIANT_PARTS.len() && VARIANT_PARTS.iter().all(|name| fields.find(name).is_some())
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

fn micros(ticks: &ArrayRef, unit: TimeUnit, expected: &DataType) -> Result<ArrayRef, String> {
    let convert = |ticks: i64| {
        let micros = match unit {
            TimeUnit::Second => ticks.checked_mul(1_000_000),
            TimeUnit::Millisecond => ticks.checked_mul(1000),
            TimeUnit::Microsecond => Some(ticks),
            TimeUnit::Nanosecond => (ticks % 1000 == 0).then_some(ticks / 1000),
        };
        micros.ok_or_else(|| format!("no Delta timestamp is {ticks} ticks of one {unit:?} from 1970"))
    };
    let micros = ticks.as_primitive::<Int64Type>().try_unary::<_, TimestampMicrosecondType, _>(convert)?;
    Ok(Arc::new(micros.with_data_type(expected.to_arrow())))
}
