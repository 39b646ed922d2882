//! Masks a value that is no array, map or struct.

use std::collections::BTreeMap;

use itertools::Itertools;
use parquet::variant::Variant;
use serde_json::Value as Json;

use super::codebook::{Codebook, SecretDice};
use super::floats::{FloatLine, WidenedDoubles};
use super::numbers::{NumberLine, TimeLine};
use super::text::{AnyBytes, TextMask};
use crate::error::{Error, Result};
use crate::protocol::schema::MAX_DECIMAL_PRECISION;
use crate::protocol::{DataType, IntervalType, Value, variant};

/// The replacements of the values of one column or field, or of those that share theirs.
#[derive(Default)]
pub struct ValueMask {
    /// A type changes in the history, and a value must then keep its replacement.
    is_widened: bool,
    /// One of the types is a float, from which doubles may come.
    has_floats: bool,
    /// Binary values must be UTF-8.
    is_partition: bool,
    strings: TextMask,
    bytes: Codebook<u8>,
    /// Each type has its own line, since a narrow one would leave the numbers of the others no room to move.
    numbers: BTreeMap<String, NumberLine>,
    widened_numbers: NumberLine,
    floats: FloatLine,
    doubles: FloatLine,
    widened_doubles: WidenedDoubles,
    times: TimeLine,
    /// The keys of a variant's objects, and what is under each. They are as separate as a struct's fields.
    keys: TextMask,
    members: BTreeMap<String, ValueMask>,
}

impl ValueMask {
    /// Makes room for a column that has these types in turn. This comes before any value is gathered.
    pub fn admit(&mut self, types: &[DataType], is_partition: bool) {
        self.is_widened |= types.len() > 1;
        self.has_floats |= types.contains(&DataType::Float);
        self.is_partition |= is_partition;
        for data_type in types {
            self.widened_numbers.admit(data_type);
        }
    }

    /// Draws the replacements of all that has been gathered.
    pub fn draw(&mut self, dice: &mut SecretDice) -> Result<()> {
        self.strings.draw(dice);
        self.bytes.draw(&AnyBytes, dice);
        for line in self.numbers.values_mut().chain([&mut self.widened_numbers]) {
            line.draw(dice);
        }
        self.floats.draw_floats(dice);
        self.doubles.draw_doubles(dice);
        self.times.draw(dice);
        self.keys.draw(dice);
        for member in self.members.values_mut() {
            member.draw(dice)?;
        }
        self.widened_doubles.draw(&self.narrower_than_doubles(), dice).ok_or_else(|| {
            Error::unsupported("the doubles of a widened column are too close together to be masked")
        })
    }

    /// The values that may have become doubles, each with its replacement.
    fn narrower_than_doubles(&self) -> Vec<(f64, f64)> {
        if self.has_floats {
            return self.floats.floats();
        }
        let mut integers = Vec::new();
        for (original, replaced) in self.widened_numbers.whole_numbers() {
            // No wider integer can become a double.
            if i32::try_from(original).is_ok() {
                integers.push((original as f64, replaced as f64));
            }
        }
        integers
    }

    /// The replacement of a value that a spec can write.
    pub fn replace(&mut self, value: &Value, data_type: &DataType) -> Value {
        match value {
            Value::Null | Value::Boolean(_) => value.clone(),
            Value::Integer(number) => {
                Value::Integer(self.line(data_type).replace((*number).into(), 0) as i64)
            }
            &Value::Decimal { unscaled, scale } => {
                Value::Decimal { unscaled: self.line(data_type).replace(unscaled, scale), scale }
            }
            Value::Float(number) => Value::Float(self.floats.replace_float(*number)),
            Value::Double(number) if self.is_widened => Value::Double(self.widened_doubles.replace(*number)),
            Value::Double(number) => Value::Double(self.doubles.replace_double(*number)),
            Value::String(text) => Value::String(self.strings.replace(text)),
            Value::Binary(bytes) => Value::Binary(match std::str::from_utf8(bytes) {
                Ok(text) if self.is_partition => self.strings.replace(text).into_bytes(),
                _ => self.bytes.replace(bytes.clone()),
            }),
            Value::Date(days) => Value::Date(self.times.replace_date(*days)),
            Value::Timestamp(micros) => Value::Timestamp(self.times.replace_time(*micros)),
            Value::TimestampNtz(micros) => Value::TimestampNtz(self.times.replace_time(*micros)),
            &Value::Interval { count, interval_type } => {
                interval_type.value(self.interval(count, interval_type))
            }
            Value::Variant { metadata, value } => {
                let decoded = variant::decode(metadata, value).expect("it was encoded when it was read");
                variant::from_json(&self.json_of(&decoded)).expect("it is as deep as its original")
            }
            Value::Array(_) | Value::Map(_) | Value::Struct(_) => unreachable!("each part has its own mask"),
        }
    }

    /// The replacement of a whole number.
    pub fn long(&mut self, number: i64) -> i64 {
        self.line(&DataType::Long).replace(number.into(), 0) as i64
    }

    fn line(&mut self, data_type: &DataType) -> &mut NumberLine {
        if self.is_widened {
            return &mut self.widened_numbers;
        }
        let data_type = if *data_type == DataType::Integer { &DataType::Long } else { data_type };
        self.numbers.entry(data_type.to_string()).or_insert_with(|| {
            let mut line = NumberLine::default();
            line.admit(data_type);
            line
        })
    }

    /// An interval is drawn in the unit of its last field, and anything finer is lost.
    fn interval(&mut self, count: i64, interval_type: IntervalType) -> i64 {
        let step = interval_type.step();
        let line = self.numbers.entry(interval_type.to_string()).or_insert_with(|| {
            let mut line = NumberLine::default();
            line.admit_integers((interval_type.counts().end() / step).into());
            line
        });
        let steps = line.replace((count / step).into(), 0);
        i64::try_from(steps * i128::from(step)).unwrap_or(*interval_type.counts().start())
    }

    /// The replacement of a variant as JSON. A spec can write only the types that are matched here.
    fn json_of(&mut self, variant: &Variant) -> String {
        match variant {
            Variant::BooleanTrue => "true".to_owned(),
            Variant::BooleanFalse => "false".to_owned(),
            Variant::String(text) => self.quoted(text),
            Variant::ShortString(text) => self.quoted(text.as_str()),
            Variant::Int8(number) => self.long((*number).into()).to_string(),
            Variant::Int16(number) => self.long((*number).into()).to_string(),
            Variant::Int32(number) => self.long((*number).into()).to_string(),
            Variant::Int64(number) => self.long(*number).to_string(),
            Variant::Decimal4(number) => self.decimal(number.integer().into(), number.scale()),
            Variant::Decimal8(number) => self.decimal(number.integer().into(), number.scale()),
            Variant::Decimal16(number) => self.decimal(number.integer(), number.scale()),
            Variant::Double(number) => format!("{:e}", self.doubles.replace_double(*number)),
            Variant::List(list) => format!("[{}]", list.iter().map(|item| self.json_of(&item)).join(",")),
            Variant::Object(object) => {
                let mut members = Vec::new();
                for (key, member) in object.iter() {
                    let json = self.members.entry(key.to_owned()).or_default().json_of(&member);
                    members.push(format!("{}:{json}", Json::from(self.keys.replace(key))));
                }
                format!("{{{}}}", members.join(","))
            }
            _ => "null".to_owned(),
        }
    }

    fn quoted(&mut self, text: &str) -> String {
        Json::from(self.strings.replace(text)).to_string()
    }

    fn decimal(&mut self, unscaled: i128, scale: u8) -> String {
        let data_type = DataType::Decimal { precision: MAX_DECIMAL_PRECISION, scale };
        self.replace(&Value::Decimal { unscaled, scale }, &data_type).to_string()
    }
}
