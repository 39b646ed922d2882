//! Masks a value of any type.

use std::collections::BTreeMap;

use itertools::Itertools;
use parquet::variant::Variant;
use serde_json::Value as Json;

use super::codebook::{Codebook, Dice};
use super::floats::{FloatLine, WidenedDoubles};
use super::numbers::{NumberLine, TimeLine};
use super::text::{AnyBytes, TextMask};
use crate::error::{Error, Result};
use crate::protocol::schema::MAX_DECIMAL_PRECISION;
use crate::protocol::{DataType, IntervalType, Value, variant};

/// What a column's values need beyond their type.
#[derive(Clone, Copy, Default)]
pub struct ColumnTraits {
    /// Its type changes in the history, and a value must then keep its replacement.
    pub is_widened: bool,
    /// It has had a float in it, from which its doubles may come.
    pub had_floats: bool,
    /// Its binary values must be UTF-8.
    pub is_partition: bool,
}

/// The replacements of all the table's values.
#[derive(Default)]
pub struct ValueMask {
    pub strings: TextMask,
    bytes: Codebook<u8>,
    /// Each type has its own line, since a narrow one would leave the numbers of the others no room to move.
    numbers: BTreeMap<String, NumberLine>,
    widened_numbers: NumberLine,
    floats: FloatLine,
    doubles: FloatLine,
    doubles_from_floats: WidenedDoubles,
    doubles_from_integers: WidenedDoubles,
    times: TimeLine,
}

impl ValueMask {
    /// Makes room for a type that a widened column has at some time. This comes before any value is gathered.
    pub fn admit_widened(&mut self, data_type: &DataType) {
        self.widened_numbers.admit(data_type);
    }

    /// Draws the replacements of all that has been gathered.
    pub fn draw(&mut self, dice: &mut Dice) -> Result<()> {
        self.strings.draw(dice);
        self.bytes.draw(&AnyBytes, dice);
        for line in self.numbers.values_mut().chain([&mut self.widened_numbers]) {
            line.draw(dice);
        }
        self.floats.draw_floats(dice);
        self.doubles.draw_doubles(dice);
        self.times.draw(dice);

        let mut integers = Vec::new();
        for (original, replaced) in self.widened_numbers.whole_numbers() {
            // No wider integer can become a double.
            if i32::try_from(original).is_ok() {
                integers.push((original as f64, replaced as f64));
            }
        }
        let from_integers = self.doubles_from_integers.draw(&integers, dice);
        let from_floats = self.doubles_from_floats.draw(&self.floats.floats(), dice);
        from_integers.and(from_floats).ok_or_else(|| {
            Error::unsupported("the doubles of a widened column are too close together to be masked")
        })
    }

    /// The replacement of a value that a spec can write.
    pub fn replace(&mut self, value: &Value, data_type: &DataType, column: ColumnTraits) -> Value {
        let data_type = data_type.sql_type();
        match value {
            Value::Null | Value::Boolean(_) => value.clone(),
            Value::Integer(number) => {
                Value::Integer(self.line(data_type, column).replace((*number).into(), 0) as i64)
            }
            &Value::Decimal { unscaled, scale } => {
                Value::Decimal { unscaled: self.line(data_type, column).replace(unscaled, scale), scale }
            }
            Value::Float(number) => Value::Float(self.floats.replace_float(*number)),
            Value::Double(number) => Value::Double(self.double(*number, column)),
            Value::String(text) => Value::String(self.strings.replace(text)),
            Value::Binary(bytes) => Value::Binary(match std::str::from_utf8(bytes) {
                Ok(text) if column.is_partition => self.strings.replace(text).into_bytes(),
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
            Value::Array(items) => {
                let (_, element) = data_type.children()[0];
                Value::Array(items.iter().map(|item| self.replace(item, element, column)).collect())
            }
            Value::Map(entries) => {
                let types = data_type.children();
                let mut replaced = Vec::new();
                for (key, item) in entries {
                    replaced.push((
                        self.replace(key, types[0].1, column),
                        self.replace(item, types[1].1, column),
                    ));
                }
                Value::Map(replaced)
            }
            Value::Struct(members) => {
                let typed = members.iter().zip(data_type.children());
                Value::Struct(
                    typed.map(|(member, (_, own_type))| self.replace(member, own_type, column)).collect(),
                )
            }
        }
    }

    /// The replacement of a number that is in no column.
    pub fn long(&mut self, number: i64) -> i64 {
        self.line(&DataType::Long, ColumnTraits::default()).replace(number.into(), 0) as i64
    }

    fn line(&mut self, data_type: &DataType, column: ColumnTraits) -> &mut NumberLine {
        if column.is_widened {
            return &mut self.widened_numbers;
        }
        let data_type = if *data_type == DataType::Integer { &DataType::Long } else { data_type };
        self.numbers.entry(data_type.to_string()).or_insert_with(|| {
            let mut line = NumberLine::default();
            line.admit(data_type);
            line
        })
    }

    fn double(&mut self, number: f64, column: ColumnTraits) -> f64 {
        if !column.is_widened {
            self.doubles.replace_double(number)
        } else if column.had_floats {
            self.doubles_from_floats.replace(number)
        } else {
            self.doubles_from_integers.replace(number)
        }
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
                let mut members = object
                    .iter()
                    .map(|(key, member)| format!("{}:{}", self.quoted(key), self.json_of(&member)));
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
        self.replace(&Value::Decimal { unscaled, scale }, &data_type, ColumnTraits::default()).to_string()
    }
}
