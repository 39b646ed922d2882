//! The comparison by hashes gives what the comparison by keys does.

use arrow::array::RecordBatch;

use super::*;
use crate::error::Result;
use crate::protocol::arrays::from_values;
use crate::protocol::{DataType, Field, Value, variant};

impl BatchSource for Rows {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn row_count(&self) -> u64 {
        self.batches.iter().map(|batch| batch.num_rows() as u64).sum()
    }

    fn batches(&self) -> impl Iterator<Item = Result<RecordBatch>> {
        self.batches.iter().cloned().map(Ok)
    }
}

/// Each type with a few values, some of which are easily taken for each other or for null.
fn kinds_of_column() -> Vec<(DataType, Vec<Value>)> {
    let integers = Vec::from([0, 1, -1, 127].map(Value::Integer));
    let texts = ["", "a", "a ", "\0"].map(|text| Value::String(text.to_owned()));
    let decimals =
        [0, 1, -1, 1 << 64, 10_i128.pow(38) - 1].map(|unscaled| Value::Decimal { unscaled, scale: 0 });
    let lists = [vec![], vec![Value::Null], texts[..1].to_vec(), texts[..2].to_vec()].map(Value::Array);
    let maps = [[0, 1], [1, 0], [0, 2]]
        .map(|keys| Value::Map(keys.map(|key| (texts[key].clone(), Value::Null)).into()));
    let text = Box::new(DataType::String);
    vec![
        (DataType::Boolean, [false, true].map(Value::Boolean).into()),
        (DataType::Byte, integers.clone()),
        (DataType::Short, integers.clone()),
        (DataType::Integer, integers),
        (DataType::Long, [0, 1, -1, i64::MIN, i64::MAX].map(Value::Integer).into()),
        (DataType::Float, [0.0, -0.0, f32::NAN, -f32::NAN, f32::INFINITY].map(Value::Float).into()),
        (DataType::Double, [0.0, -0.0, f64::NAN, -f64::NAN, f64::INFINITY].map(Value::Double).into()),
        (DataType::Decimal { precision: 38, scale: 0 }, decimals.into()),
        (DataType::Date, [0, 1, -1].map(Value::Date).into()),
        (DataType::Timestamp, [0, 1, -1].map(Value::Timestamp).into()),
        (DataType::TimestampNtz, [0, 1, -1].map(Value::TimestampNtz).into()),
        (DataType::Binary, [vec![], vec![0], vec![0, 0]].map(Value::Binary).into()),
        (
            DataType::Variant,
            ["1.5", "1.50", "null", "{}"].map(|json| variant::from_json(json).unwrap()).into(),
        ),
        (DataType::Array { element: text.clone(), contains_null: true }, lists.into()),
        (DataType::Map { key: text.clone(), value: text, value_contains_null: true }, maps.into()),
        (DataType::String, texts.into()),
    ]
}

fn in_batches(schema: &Schema, rows: &[Vec<Value>], batch_rows: usize) -> Rows {
    let mut batches = Vec::new();
    for chunk in rows.chunks(batch_rows) {
        let mut columns = Vec::new();
        for (position, field) in schema.fields.iter().enumerate() {
            let values = Vec::from_iter(chunk.iter().map(|row| &row[position]));
            columns.push(from_values(&values, &field.data_type).unwrap());
        }
        batches.push(RecordBatch::try_new(schema.to_arrow(), columns).unwrap());
    }
    Rows { schema: schema.clone(), batches }
}

#[test]
fn streamed_rows_get_the_verdict_and_the_diff_of_rows_in_memory() {
    let mut dice = fastrand::Rng::with_seed(21);
    let mut kinds = kinds_of_column();
    for (_, values) in &mut kinds {
        values.push(Value::Null);
    }
    let mut mismatches = 0;
    for _ in 0..1000 {
        let columns = Vec::from_iter((0..dice.usize(1..4)).map(|_| dice.choice(&kinds).unwrap()));
        let fields =
            columns.iter().enumerate().map(|(n, (kind, _))| Field::new(format!("c{n}"), kind.clone()));
        let schema = Schema::new(fields.collect());
        let mut rows = Vec::new();
        for _ in 0..dice.usize(1..40) {
            rows.push(Vec::from_iter(columns.iter().map(|(_, values)| dice.choice(values).unwrap().clone())));
        }
        let expected = in_batches(&schema, &rows, dice.usize(1..20));

        for _ in 0..dice.choice([0, 1, 1, 2, 30]).unwrap() {
            let (row, other, column) =
                (dice.usize(..rows.len()), dice.usize(..rows.len()), dice.usize(..columns.len()));
            match dice.u8(..4) {
                0 => rows[row][column] = dice.choice(&columns[column].1).unwrap().clone(),
                1 => {
                    (rows[row][column], rows[other][column]) =
                        (rows[other][column].clone(), rows[row][column].clone())
                }
                2 => rows.extend([rows[row].clone(), rows[row].clone()]),
                _ => rows[row] = rows[other].clone(),
            }
        }
        dice.shuffle(&mut rows);
        let actual = in_batches(&schema, &rows, dice.usize(1..20));

        let by_keys = compare(&expected, &actual.clone().into(), &[]);
        let streamed = StreamedComparison { expected: &expected, allowances: &[] };
        assert_eq!(streamed.mismatch(actual.batches.iter().cloned()).unwrap(), by_keys);
        let glance = streamed.glance(actual.batches.into_iter()).unwrap();
        assert_eq!(matches!(glance, Glance::Same), by_keys.is_none(), "{by_keys:?}");
        mismatches += usize::from(by_keys.is_some());
    }
    assert!((400..900).contains(&mismatches), "{mismatches}");
}
