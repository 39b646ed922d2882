//! Rows as a spec gives them: listed, file by file, or as the formula that they follow.

use std::slice;
use std::sync::Arc;

use arrow::array::{ArrayRef, Int64Array};
use foldhash::HashMap;

use super::held_files::HeldDataFile;
use super::held_rows::KeyedRow;
use super::nodes::{SpecKeys, list, mapping, word};
use crate::compare::exact_row_key;
use crate::expr::{Expr, literal, unasked_text};
use crate::protocol::{DataType, Field, Schema, Value, arrays, keys};
use crate::spec::{Node, values};

/// Fewer rows are clearer as a list than as a formula.
const GENERATED_FROM: usize = 12;
/// A row with at least this many nulls for each value is clearer as a mapping that leaves them out.
const NULLS_OF_A_SPARSE_ROW: usize = 8;

/// Writes rows, and counts those that it lists.
pub struct RowWriter<'a> {
    pub schema: &'a Schema,
    pub listed: &'a mut usize,
}

impl RowWriter<'_> {
    /// The source of rows that makes one data file for each of these.
    pub fn files(&mut self, files: &[Arc<HeldDataFile>]) -> SpecKeys {
        // A list makes a file in each partition, so the Nth list holds each partition's Nth file.
        let mut lists: Vec<Vec<&KeyedRow>> = Vec::new();
        let mut files_in_partition: HashMap<Vec<_>, usize> = HashMap::default();
        for file in files {
            // Only rows can say which partition a file is in.
            if file.rows.is_empty() && !file.add.partition_values.is_empty() {
                continue;
            }
            let mut partition: Vec<_> = file.add.partition_values.iter().collect();
            partition.sort();
            let earlier_files = files_in_partition.entry(partition).or_default();
            if *earlier_files == lists.len() {
                lists.push(Vec::new());
            }
            lists[*earlier_files].extend(file.rows.iter());
            *earlier_files += 1;
        }

        match lists.as_slice() {
            [] => return self.rows(&[]),
            [only] if !only.is_empty() => return self.rows(only),
            _ => {}
        }
        if files_in_partition.len() == 1
            && let Some(rows_per_file) = even_size(&lists)
            && let Some(formula) = self.formula(&lists.concat(), Some(rows_per_file))
        {
            return formula;
        }
        vec![("files", list(lists.iter().map(|rows| self.listed(rows))))]
    }

    /// The source of rows that makes one data file in each partition.
    pub fn rows(&mut self, rows: &[&KeyedRow]) -> SpecKeys {
        self.formula(rows, None).unwrap_or_else(|| vec![("rows", self.listed(rows))])
    }

    fn listed(&mut self, rows: &[&KeyedRow]) -> Node {
        *self.listed += rows.len();
        list(rows.iter().map(|row| self.row(row)))
    }

    fn row(&self, row: &KeyedRow) -> Node {
        let mut cells: Vec<(&Field, &Value)> = Vec::new();
        for (column, field) in self.schema.fields.iter().enumerate() {
            cells.push((field, row.value(column)));
        }
        let needed: Vec<_> =
            cells.iter().filter(|(field, value)| !value.is_null() || fills_itself(field)).collect();
        if !needed.is_empty() && cells.len() - needed.len() >= NULLS_OF_A_SPARSE_ROW * needed.len() {
            mapping(
                needed.iter().map(|(field, value)| (&field.name, values::to_node(value, &field.data_type))),
            )
        } else {
            list(cells.iter().map(|(field, value)| values::to_node(value, &field.data_type)))
        }
    }

    /// The key `generate`, if every column follows a formula.
    fn formula(&self, rows: &[&KeyedRow], rows_per_file: Option<usize>) -> Option<SpecKeys> {
        if rows.len() < GENERATED_FROM {
            return None;
        }
        let start = start_of_counter(rows[0], rows[1]).unwrap_or(0);
        let end = start.checked_add(rows.len() as i64)?;
        let counter: ArrayRef = Arc::new(Int64Array::from_iter_values(start..end));
        let mut columns = Vec::new();
        for (column, field) in self.schema.fields.iter().enumerate() {
            let values: Vec<&Value> = rows.iter().map(|row| row.value(column)).collect();
            let guesses = guesses(&values, &field.data_type, start);
            let sql = guesses.iter().find(|sql| gives_values(sql, &counter, &values, &field.data_type))?;
            columns.push((&field.name, word(sql)));
        }

        let mut keys = vec![("count", word(rows.len()))];
        if start != 0 {
            keys.push(("start", word(start)));
        }
        if let Some(size) = rows_per_file {
            keys.push(("rows_per_file", word(size)));
        }
        keys.push(("columns", mapping(columns)));
        Some(vec![("generate", mapping(keys))])
    }
}

/// Whether a row that leaves the column out gets something other than null.
fn fills_itself(column: &Field) -> bool {
    [keys::DEFAULT, keys::GENERATION_EXPRESSION, keys::IDENTITY_START]
        .into_iter()
        .any(|key| column.metadata.contains_key(key))
}

/// The size of the lists, if they are what cutting all their rows into that size would give.
fn even_size(lists: &[Vec<&KeyedRow>]) -> Option<usize> {
    let (last, full) = lists.split_last()?;
    let size = lists[0].len();
    let is_even = full.iter().all(|rows| rows.len() == size) && (1..=size).contains(&last.len());
    if is_even { Some(size) } else { None }
}

/// The first value of the first column that goes up by one from the first row to the second.
fn start_of_counter(first: &KeyedRow, second: &KeyedRow) -> Option<i64> {
    for pair in first.stored_values().iter().zip(second.stored_values()) {
        if let (Value::Integer(first), Value::Integer(second)) = pair
            && first.checked_add(1) == Some(*second)
        {
            return Some(*first);
        }
    }
    None
}

/// Whether a spec may have this formula, and it gives just these values as `i` runs through `counter`.
fn gives_values(sql: &str, counter: &ArrayRef, values: &[&Value], data_type: &DataType) -> bool {
    let inputs = Schema::new(vec![Field::new("i", DataType::Long)]);
    if unasked_text(sql, &inputs, data_type).is_some() {
        return false;
    }
    let Ok(formula) = Expr::assigned(sql, &inputs, data_type) else { return false };
    let Ok(results) = formula.evaluate(slice::from_ref(counter), values.len()) else { return false };
    values.iter().enumerate().all(|(row, value)| {
        exact_row_key(&[arrays::value_at(&results, row, data_type)]) == exact_row_key(slice::from_ref(value))
    })
}

/// Formulas of `i`, which counts from `start`, that the first values suggest.
fn guesses(values: &[&Value], data_type: &DataType, start: i64) -> Vec<String> {
    let mut guesses = vec![literal(values[0], data_type), "i".to_owned()];
    // The values may go round in a cycle, which ends where the first comes again.
    let period = values[1..].iter().position(|value| *value == values[0]).map(|position| position + 1);
    let cycle = period.map(|period| format!("i % {period}"));
    if let (Value::Integer(first), Value::Integer(second)) = (values[0], values[1]) {
        guesses.push(line_through(*first, *second, start));
        guesses.extend(cycle);
    } else if let Value::String(first) = values[0] {
        let prefix = first.trim_end_matches(|c: char| c.is_ascii_digit());
        let prefix = literal(&Value::String(prefix.to_owned()), data_type);
        guesses.push(format!("concat({prefix}, CAST(i AS STRING))"));
        if let Some(cycle) = cycle {
            guesses.push(format!("concat({prefix}, CAST({cycle} AS STRING))"));
        }
    }
    guesses
}

/// The linear formula that gives `first` where `i` is `start`, and `second` next.
fn line_through(first: i64, second: i64, start: i64) -> String {
    let step = i128::from(second) - i128::from(first);
    let offset = i128::from(first).saturating_sub(step.saturating_mul(start.into()));
    let product = if step == 1 { "i".to_owned() } else { format!("i * {step}") };
    match offset {
        0 => product,
        1.. => format!("{product} + {offset}"),
        ..0 => format!("{product} - {}", offset.unsigned_abs()),
    }
}
