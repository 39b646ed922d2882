//! A file's statistics: which columns have them, and their JSON in the log.

use std::collections::HashMap;

use serde_json::value::RawValue;

use super::bounds::{Bounds, StatsLeaf};
use crate::model::Definition;
use crate::model::define::split_list;
use crate::protocol::schema::same_name;
use crate::protocol::{DataType, Field, Schema, Value, keys, time};
use crate::spec::grammar::{FloatStats, NanStats, StatsDetail, StringStats, TimestampStats, Write};

const USUAL_INDEXED_COLUMNS: usize = 32;
const STRING_PREFIX_CHARS: usize = 32;
const EIGHT_HOURS: i64 = 8 * 3_600_000_000;

/// The columns that have statistics under one definition.
#[derive(Debug, Default)]
pub struct StatsColumns {
    /// Under stored names, with every field nullable and without metadata.
    schema: Schema,
    /// The leaves of `schema` in order, as positions in the table's rows.
    pub leaves: Vec<StatsLeaf>,
}

impl StatsColumns {
    pub fn of(definition: &Definition) -> Self {
        let listed = definition.properties.get(keys::STATS_COLUMNS).map(|paths| split_list(paths));
        let indexed = definition
            .properties
            .get(keys::INDEXED_COLUMNS)
            .map_or(USUAL_INDEXED_COLUMNS, |count| count.parse().unwrap_or(usize::MAX));
        let mut seen = 0;
        let mut wanted = |path: &[Step]| {
            if definition.partition_by.contains(&path[0].0) {
                return false;
            }
            seen += 1;
            let is_under = |listed: &Vec<String>| {
                listed.len() <= path.len()
                    && listed.iter().zip(path).all(|(name, (_, field, _))| same_name(name, &field.name))
            };
            let clusters = definition
                .cluster_by
                .iter()
                .flatten()
                .any(|column| column.iter().eq(path.iter().map(|(_, _, stored)| &stored.name)));
            clusters || listed.as_ref().map_or(seen <= indexed, |listed| listed.iter().any(is_under))
        };
        let mut leaves = Vec::new();
        let schema =
            select(&definition.schema, &definition.stored, &mut Vec::new(), &mut wanted, &mut leaves);
        Self { schema, leaves }
    }

    /// The statistics as JSON, without `tightBounds`. `rows` counts deleted rows too.
    pub fn to_json(&self, rows: u32, bounds: &[Bounds], write: &Write) -> Option<String> {
        let mut json = format!(r#"{{"numRecords":{rows}"#);
        let mut member = |name: &str, text: &dyn Fn(&Bounds) -> Option<String>| {
            if let Some(object) = object(&self.schema, &mut bounds.iter(), text) {
                json += &format!(r#","{name}":{object}"#);
            }
        };
        if write.stats == StatsDetail::Full {
            member("minValues", &|bounds| bound(bounds, false, write));
            member("maxValues", &|bounds| bound(bounds, true, write));
        }
        if matches!(write.stats, StatsDetail::Full | StatsDetail::Nulls) {
            member("nullCount", &|bounds| Some(bounds.nulls.to_string()));
        }
        (write.stats != StatsDetail::None).then(|| json + "}")
    }

    /// The type of a checkpoint's `stats_parsed`.
    pub fn parsed_type(&self, with_tight_bounds: bool, write: &Write) -> DataType {
        let bounded = |data_type: &DataType| {
            (data_type.is_comparable()
                && *data_type != DataType::Binary
                && (*data_type != DataType::Boolean || write.boolean_stats))
                .then(|| data_type.clone())
        };
        let members = [
            ("numRecords", Some(DataType::Long)),
            ("minValues", retyped(&self.schema, &bounded)),
            ("maxValues", retyped(&self.schema, &bounded)),
            ("nullCount", retyped(&self.schema, &|_| Some(DataType::Long))),
            ("tightBounds", with_tight_bounds.then_some(DataType::Boolean)),
        ];
        DataType::Struct(Schema::new(
            members.into_iter().filter_map(|(name, data_type)| Some(Field::new(name, data_type?))).collect(),
        ))
    }
}

/// A field's position, and the field under its display name and under its stored one.
type Step<'a> = (usize, &'a Field, &'a Field);

fn select<'a>(
    logical: &'a Schema,
    stored: &'a Schema,
    path: &mut Vec<Step<'a>>,
    wanted: &mut dyn FnMut(&[Step]) -> bool,
    leaves: &mut Vec<StatsLeaf>,
) -> Schema {
    let mut fields = Vec::new();
    for (position, (field, stored)) in logical.fields.iter().zip(&stored.fields).enumerate() {
        path.push((position, field, stored));
        if let (DataType::Struct(logical), DataType::Struct(inner)) = (&field.data_type, &stored.data_type) {
            let inner = select(logical, inner, path, wanted, leaves);
            fields.extend(
                (!inner.fields.is_empty()).then(|| Field::new(&stored.name, DataType::Struct(inner))),
            );
        } else if wanted(path) {
            leaves.push(StatsLeaf {
                path: path.iter().map(|(position, ..)| *position).collect(),
                data_type: field.data_type.clone(),
            });
            fields.push(Field::new(&stored.name, field.data_type.clone()));
        }
        path.pop();
    }
    Schema::new(fields)
}

fn retyped(schema: &Schema, leaf: &dyn Fn(&DataType) -> Option<DataType>) -> Option<DataType> {
    let field = |field: &Field| {
        let data_type = if let DataType::Struct(inner) = &field.data_type {
            retyped(inner, leaf)
        } else {
            leaf(&field.data_type)
        };
        Some(Field::new(&field.name, data_type?))
    };
    let fields: Vec<Field> = schema.fields.iter().filter_map(field).collect();
    (!fields.is_empty()).then(|| DataType::Struct(Schema::new(fields)))
}

fn object<'a>(
    schema: &Schema,
    leaves: &mut impl Iterator<Item = &'a Bounds>,
    text: &dyn Fn(&Bounds) -> Option<String>,
) -> Option<String> {
    let mut json = String::new();
    for field in &schema.fields {
        let value = if let DataType::Struct(inner) = &field.data_type {
            object(inner, leaves, text)
        } else {
            leaves.next().and_then(text)
        };
        if let Some(value) = value {
            json.extend([if json.is_empty() { "{" } else { "," }, &quoted(&field.name), ":", &value]);
        }
    }
    (!json.is_empty()).then(|| json + "}")
}

fn quoted(text: &str) -> String {
    serde_json::to_string(text).expect("a string is valid JSON")
}

fn bound(bounds: &Bounds, is_max: bool, write: &Write) -> Option<String> {
    match write.nan_stats {
        NanStats::Omit if bounds.has_nan => return None,
        NanStats::Text if bounds.has_nan && (is_max || bounds.range.is_none()) => return Some(quoted("NaN")),
        _ => {}
    }
    let value = bounds.range.as_ref().map(|(least, greatest)| if is_max { greatest } else { least })?;
    let timestamp = |micros: i64, zone: &str| {
        let pattern = if write.timestamp_stats == TimestampStats::Micros {
            "%Y-%m-%dT%H:%M:%S%.6f"
        } else {
            "%Y-%m-%dT%H:%M:%S%.3f"
        };
        format!("\"{}{zone}\"", time::format_timestamp(micros, pattern))
    };
    Some(match value {
        Value::Binary(_) => return None,
        Value::Boolean(flag) => return write.boolean_stats.then(|| flag.to_string()),
        // JSON has no number for these; Spark writes them as text.
        _ if value.as_floating().is_some_and(f64::is_infinite) => {
            return (write.nan_stats == NanStats::Text).then(|| quoted(&value.to_string()));
        }
        Value::Float(number) if write.float_stats == FloatStats::Exact => {
            Value::Double(f64::from(*number)).to_string()
        }
        Value::String(text) => quoted(&cut(text, is_max, write.string_stats)),
        Value::Date(_) => quoted(&value.to_string()),
        Value::Timestamp(micros)
            if write.timestamp_stats == TimestampStats::Offset
                && time::MICROS.contains(&(micros - EIGHT_HOURS)) =>
        {
            timestamp(micros - EIGHT_HOURS, "-08:00")
        }
        Value::Timestamp(micros) => timestamp(*micros, "Z"),
        Value::TimestampNtz(micros) => timestamp(*micros, ""),
        number => number.to_string(),
    })
}

/// A padded maximum ends in the greatest character, placed where it is above the one it replaces.
fn cut(text: &str, is_max: bool, style: StringStats) -> std::borrow::Cow<'_, str> {
    let mut rest = text.char_indices().skip(STRING_PREFIX_CHARS);
    match style {
        StringStats::Whole => text.into(),
        StringStats::Padded if is_max => rest
            .find(|(_, character)| *character != char::MAX)
            .map_or(text.into(), |(end, _)| format!("{}{}", &text[..end], char::MAX).into()),
        _ => rest.next().map_or(text, |(end, _)| &text[..end]).into(),
    }
}

pub fn with_tight_bounds(json: &str, tight: bool) -> String {
    format!(r#"{},"tightBounds":{tight}}}"#, json.strip_suffix('}').unwrap_or(json))
}

/// Statistics or partition values as a value of a checkpoint's type, which may be wider than when they were written.
pub fn parse(json: &str, data_type: &DataType) -> Value {
    match data_type {
        DataType::Struct(schema) => {
            serde_json::from_str::<HashMap<String, &RawValue>>(json).map_or(Value::Null, |members| {
                Value::Struct(
                    schema
                        .fields
                        .iter()
                        .map(|field| {
                            members
                                .get(&field.name)
                                .map_or(Value::Null, |member| parse(member.get(), &field.data_type))
                        })
                        .collect(),
                )
            })
        }
        _ => Value::parse(serde_json::from_str::<String>(json).as_deref().unwrap_or(json), data_type)
            .unwrap_or(Value::Null),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_maximum_stays_above_the_value() {
        let long = "é".repeat(32);
        for tail in ["z", "\u{10ffff}", "\u{10ffff}\u{10ffff}a", "\u{10fffe}zz"] {
            let text = format!("{long}{tail}");
            assert!(*cut(&text, true, StringStats::Padded) >= *text, "{tail:?}");
            assert_eq!(cut(&text, false, StringStats::Padded), long);
        }
    }

    #[test]
    fn a_widened_column_reads_its_old_statistics() {
        let wide = DataType::Struct(Schema::new(vec![
            Field::new("d", DataType::TimestampNtz),
            Field::new("gone", DataType::Long),
        ]));
        assert_eq!(
            parse(r#"{"d":"1970-01-02"}"#, &wide),
            Value::Struct(vec![Value::TimestampNtz(time::MICROS_PER_DAY), Value::Null])
        );
    }
}
