//! The bounds of a variant column: a variant object from JSON paths to the least or greatest value there.

use arrow::array::{Array, AsArray, StructArray};
use parquet::variant::{Variant, VariantMetadata};

use super::bounds::BoundSide;
use super::file::LiveRows;
use crate::protocol::vector::decode_z85;
use crate::protocol::{Value, variant};
use crate::reader::{catch_panic, variants};

/// The scale at which exact numbers of different scales are compared.
const COMMON_SCALE: u8 = 18;

/// The minimum and the maximum of a variant column, and what the rows have shown of them so far.
pub struct VariantBounds {
    min: VariantBound,
    max: VariantBound,
}

struct VariantBound {
    side: BoundSide,
    paths: Vec<PathBound>,
    /// The first thing that was found wrong with the bound.
    fault: Option<String>,
}

/// The bound of the values at one JSON path.
struct PathBound {
    /// The path as it is written, such as `$['a']['b']`.
    path: String,
    keys: Vec<String>,
    bound: Value,
}

impl VariantBounds {
    /// Decodes the bounds from the text that the statistics have.
    pub fn new(min: Option<&Value>, max: Option<&Value>) -> Self {
        Self { min: VariantBound::new(BoundSide::Min, min), max: VariantBound::new(BoundSide::Max, max) }
    }

    /// Checks a batch of the column's live values against both bounds.
    pub fn observe(&mut self, variants: &StructArray, rows: &LiveRows) {
        if self.min.paths.is_empty() && self.max.paths.is_empty() {
            return;
        }
        let metadata = variants.column(0).as_binary::<i32>();
        let values = variants.column(1).as_binary::<i32>();
        for row in (0..variants.len()).filter(|row| variants.is_valid(*row)) {
            // A malformed variant is reported by the rules for rows.
            let Ok(variant) = catch_panic(|| variant::decode(metadata.value(row), values.value(row))) else {
                continue;
            };
            self.min.observe(&variant, rows, row);
            self.max.observe(&variant, rows, row);
        }
    }

    /// What is wrong with one of the bounds, as the middle of a message.
    pub fn fault(&self, side: BoundSide) -> Option<String> {
        match side {
            BoundSide::Min => self.min.fault.clone(),
            BoundSide::Max => self.max.fault.clone(),
        }
    }
}

impl VariantBound {
    fn new(side: BoundSide, written: Option<&Value>) -> Self {
        let mut bound = Self { side, paths: Vec::new(), fault: None };
        if let Some(Value::String(text)) = written {
            match catch_panic(|| decode(text).ok_or("the bound is malformed")) {
                Ok(paths) => bound.paths = paths,
                Err(_) => bound.fault = Some("is not a variant object in Z85, so it bounds no row".into()),
            }
        }
        bound
    }

    fn observe(&mut self, variant: &Variant, rows: &LiveRows, row: usize) {
        if self.fault.is_some() {
            return;
        }
        for PathBound { path, keys, bound } in &self.paths {
            if let Some(value) = scalar_at(variant, keys)
                && self.side.excludes(bound, &value)
            {
                self.fault =
                    Some(format!("at {path} does not cover the value in row {}", rows.position(row)));
                return;
            }
        }
    }
}

/// Decodes a bound, whose text is the variant's metadata and then its value, padded for Z85.
fn decode(text: &str) -> Option<Vec<PathBound>> {
    let bytes = decode_z85(text).ok()?;
    let metadata = VariantMetadata::try_new(&bytes).ok()?;
    let value = bytes.get(metadata.size()..)?;
    if !variants::is_bounded(value) {
        return None;
    }
    let variant = Variant::try_new_with_metadata(metadata, value).ok()?;
    let mut paths = Vec::new();
    for (path, bound) in variant.as_object()?.iter() {
        if let (Some(keys), Some(bound)) = (keys_of(path), scalar(&bound)) {
            paths.push(PathBound { path: path.to_owned(), keys, bound });
        }
    }
    Some(paths)
}

/// The keys of a path such as `$['a']['b']`. One with an index or an escape is not checked.
fn keys_of(path: &str) -> Option<Vec<String>> {
    if path == "$" {
        return Some(Vec::new());
    }
    let mut keys = Vec::new();
    for key in path.strip_prefix("$['")?.strip_suffix("']")?.split("']['") {
        if key.contains(['\\', '\'']) {
            return None;
        }
        keys.push(key.to_owned());
    }
    Some(keys)
}

fn scalar_at(variant: &Variant, keys: &[String]) -> Option<Value> {
    let mut inner = variant.clone();
    for key in keys {
        inner = inner.get_object_field(key)?;
    }
    scalar(&inner)
}

/// An integer or a decimal at the common scale, if it fits.
fn exact(unscaled: i128, scale: u8) -> Option<Value> {
    let factor = 10_i128.pow(COMMON_SCALE.checked_sub(scale)?.into());
    Some(Value::Decimal { unscaled: unscaled.checked_mul(factor)?, scale: COMMON_SCALE })
}

/// The value of a variant that has an order. Values of different kinds do not compare, and so never count
/// against a bound.
fn scalar(variant: &Variant) -> Option<Value> {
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
