//! Rows as a spec gives them: listed, file by file, or as the formula that they follow.

use std::sync::Arc;

use arrow::array::{ArrayRef, Int64Array};
use foldhash::HashMap;

use super::history::{File, Row};
use super::nodes::{Keys, list, mapping, word};
use crate::compare::exact_row_key;
use crate::expr::{Expr, literal, unasked_text};
use crate::protocol::{DataType, Field, Schema, Value, arrays};
use crate::spec::{Node, values};

/// Fewer rows are clearer as a list than as a formula.
const GENERATED_FROM: usize = 12;

/// Writes rows, and counts those that it lists.
pub struct RowWriter<'a> {
    pub schema: &'a Schema,
    pub listed: &'a mut usize,
}

impl RowWriter<'_> {
    /// The source of rows that makes one data file for each of these.
    pub fn files(&mut self, files: &[Arc<File>]) -> Keys {
        // A list makes a file in each partition, so the Nth list holds each partition's Nth file.
        let mut groups: Vec<Vec<&Row>> = Vec::new();
        let mut files_in: HashMap<Vec<_>, usize> = HashMap::default();
        for file in files.iter().filter(|file| !file.rows.is_empty() || file.add.partition_values.is_empty())
        {
            let mut partition: Vec<_> = file.add.partition_values.iter().collect();
            partition.sort();
            let earlier = files_in.entry(partition).or_default();
            groups.resize(groups.len().max(*earlier + 1), Vec::new());
            groups[*earlier].extend(&file.rows);
            *earlier += 1;
        }
        match &groups[..] {
            [] => self.rows(&[]),
            [only] if !only.is_empty() => self.rows(only),
            [even @ .., last] => {
                let size = groups[0].len();
                let is_even = files_in.len() == 1
                    && even.iter().all(|group| group.len() == size)
                    && (1..=size).contains(&last.len());
                let formula = is_even.then(|| self.formula(&groups.concat(), Some(size))).flatten();
                formula
                    .unwrap_or_else(|| vec![("files", list(groups.iter().map(|group| self.listed(group))))])
            }
        }
    }

    pub fn rows(&mut self, rows: &[&Row]) -> Keys {
        self.formula(rows, None).unwrap_or_else(|| vec![("rows", self.listed(rows))])
    }

    fn listed(&mut self, rows: &[&Row]) -> Node {
        *self.listed += rows.len();
        let cell = |(value, field): (&Value, &Field)| values::to_node(value, &field.data_type);
        list(rows.iter().map(|row| list(row.values.iter().zip(&self.schema.fields).map(cell))))
    }

    fn formula(&self, rows: &[&Row], rows_per_file: Option<usize>) -> Option<Keys> {
        (rows.len() >= GENERATED_FROM).then_some(())?;
        let counts_up = |(first, second): (&Value, &Value)| match (first, second) {
            (Value::Integer(first), Value::Integer(second)) if first.checked_add(1) == Some(*second) => {
                Some(*first)
            }
            _ => None,
        };
        let start = rows[0].values.iter().zip(&rows[1].values).find_map(counts_up).unwrap_or(0);
        let numbers: ArrayRef =
            Arc::new(Int64Array::from_iter_values(start..start.checked_add(rows.len() as i64)?));
        let of_numbers = Schema::new(vec![Field::new("i", DataType::Long)]);
        let column = |(column, field): (usize, &Field)| {
            let values: Vec<&Value> = rows.iter().map(|row| &row.values[column]).collect();
            let gives_them = |sql: &String| {
                let made = Expr::assigned(sql, &of_numbers, &field.data_type)
                    .and_then(|expr| expr.evaluate(std::slice::from_ref(&numbers), rows.len()));
                unasked_text(sql, &of_numbers, &field.data_type).is_none()
                    && made.is_ok_and(|made| {
                        values.iter().enumerate().all(|(row, value)| {
                            exact_row_key(&[arrays::value_at(&made, row, &field.data_type)])
                                == exact_row_key(std::slice::from_ref(value))
                        })
                    })
            };
            let sql = guesses(&values, &field.data_type, start).into_iter().find(gives_them)?;
            Some((field.name.clone(), Node::word(&sql)))
        };
        let columns: Vec<_> = self.schema.fields.iter().enumerate().map(column).collect::<Option<_>>()?;
        let mut keys = vec![("count", word(rows.len()))];
        keys.extend((start != 0).then(|| ("start", word(start))));
        keys.extend(rows_per_file.map(|size| ("rows_per_file", word(size))));
        keys.push(("columns", mapping(columns)));
        Some(vec![("generate", mapping(keys))])
    }
}

/// Formulas of `i`, which counts from `start`, that the first values suggest.
fn guesses(values: &[&Value], data_type: &DataType, start: i64) -> Vec<String> {
    let mut guesses = vec![literal(values[0], data_type), "i".to_owned()];
    let period = values[1..].iter().position(|value| *value == values[0]).map(|later| later + 1);
    match (values[0], values[1]) {
        (&Value::Integer(first), &Value::Integer(second)) => {
            let step = i128::from(second) - i128::from(first);
            let offset = i128::from(first).saturating_sub(step.saturating_mul(start.into()));
            let times = if step == 1 { "i".to_owned() } else { format!("i * {step}") };
            let sign = if offset < 0 { '-' } else { '+' };
            guesses.push(if offset == 0 {
                times
            } else {
                format!("{times} {sign} {}", offset.unsigned_abs())
            });
            guesses.extend(period.map(|period| format!("i % {period}")));
        }
        (Value::String(first), _) => {
            let prefix = Value::String(first.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned());
            let numbers = std::iter::once("i".to_owned()).chain(period.map(|period| format!("i % {period}")));
            guesses.extend(
                numbers.map(|number| {
                    format!("concat({}, CAST({number} AS STRING))", literal(&prefix, data_type))
                }),
            );
        }
        _ => {}
    }
    guesses
}
