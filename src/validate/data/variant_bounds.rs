//! The bounds of a variant column: a variant object from JSON paths to the least or greatest value there.

use std::cmp::Ordering;

use arrow::array::{Array, AsArray, StructArray};
use parquet::variant::{Variant, VariantMetadata};

use super::file::Rows;
use crate::protocol::Value;
use crate::protocol::vector::decode_z85;
use crate::reader::{catch_panic, variants};
use crate::validate::stats::exceeds;

/// The scale at which exact numbers of different scales are compared.
const COMMON_SCALE: u8 = 18;

pub struct VariantBounds([Side; 2]);

#[derive(Default)]
struct Side {
    /// The path as written, its keys, and its bound.
    paths: Vec<(String, Vec<String>, Value)>,
    fault: Option<String>,
}

impl VariantBounds {
    pub fn new(minimum: Option<&Value>, maximum: Option<&Value>) -> Self {
        Self([minimum, maximum].map(|bound| match bound {
            Some(Value::String(text)) => match catch_panic(|| decode(text)) {
                Ok(paths) => Side { paths, fault: None },
                Err(_) => Side {
                    paths: Vec::new(),
                    fault: Some("is not a variant object in Z85, so it bounds no row".into()),
                },
            },
            _ => Side::default(),
        }))
    }

    pub fn observe(&mut self, variants: &StructArray, rows: &Rows) {
        let [metadata, values] = [0, 1].map(|part| variants.column(part).as_binary::<i32>());
        let has_paths = self.0.iter().any(|side| !side.paths.is_empty());
        for row in (0..variants.len()).filter(|row| has_paths && variants.is_valid(*row)) {
            // A malformed variant is reported by the rules for rows.
            let Ok(variant) = catch_panic(|| Variant::try_new(metadata.value(row), values.value(row))) else {
                continue;
            };
            for (is_maximum, side) in
                [false, true].into_iter().zip(&mut self.0).filter(|(_, side)| side.fault.is_none())
            {
                side.fault = side.paths.iter().find_map(|(path, keys, bound)| {
                    let value = scalar(
                        &keys.iter().try_fold(variant.clone(), |outer, key| outer.get_object_field(key))?,
                    )?;
                    let is_outside =
                        if is_maximum { exceeds(&value, bound) } else { value.compare(bound)?.is_lt() };
                    is_outside.then(|| format!("at {path} excludes the value in row {}", rows.position(row)))
                });
            }
        }
    }

    pub fn fault(&self, side: Ordering) -> Option<String> {
        self.0[usize::from(side.is_gt())].fault.clone()
    }
}

/// The text is the metadata and then the value, padded for Z85.
fn decode(text: &str) -> Result<Vec<(String, Vec<String>, Value)>, String> {
    let bytes = decode_z85(text)?;
    let metadata = VariantMetadata::try_new(&bytes).map_err(|error| error.to_string())?;
    let value = bytes.get(metadata.size()..).filter(|value| variants::is_bounded(value)).ok_or("too deep")?;
    let variant = Variant::try_new_with_metadata(metadata, value).map_err(|error| error.to_string())?;
    let object = variant.as_object().ok_or("not an object")?;
    Ok(object
        .iter()
        .filter_map(|(path, bound)| Some((path.to_owned(), keys_of(path)?, scalar(&bound)?)))
        .collect())
}

/// The keys of a path such as `$['a']['b']`. One with an index or an escape is not checked.
fn keys_of(path: &str) -> Option<Vec<String>> {
    if path == "$" {
        return Some(Vec::new());
    }
    let keys = path.strip_prefix("$['")?.strip_suffix("']")?.split("']['");
    keys.map(|key| (!key.contains(['\\', '\''])).then(|| key.to_owned())).collect()
}

/// Values of different kinds do not compare, and so never count against a bound.
fn scalar(variant: &Variant) -> Option<Value> {
    let exact = |unscaled: i128, scale: u8| {
        let unscaled = unscaled.checked_mul(10_i128.pow(COMMON_SCALE.checked_sub(scale)?.into()))?;
        Some(Value::Decimal { unscaled, scale: COMMON_SCALE })
    };
    match variant {
        Variant::Int8(_) | Variant::Int16(_) | Variant::Int32(_) | Variant::Int64(_) => {
            exact(variant.as_int64()?.into(), 0)
        }
        Variant::Decimal4(_) | Variant::Decimal8(_) | Variant::Decimal16(_) => {
            variant.as_decimal16().and_then(|number| exact(number.integer(), number.scale()))
        }
        Variant::Float(_) | Variant::Double(_) => {
            variant.as_f64().filter(|number| !number.is_nan()).map(Value::Double)
        }
        Variant::String(_) | Variant::ShortString(_) => {
            variant.as_string().map(|text| Value::String(text.to_owned()))
        }
        Variant::Date(date) => Some(Value::Date(date.to_epoch_days())),
        Variant::TimestampMicros(time) => Some(Value::Timestamp(time.timestamp_micros())),
        Variant::TimestampNtzMicros(time) => Some(Value::TimestampNtz(time.and_utc().timestamp_micros())),
        _ => None,
    }
}
