//! What a writer under test is handed: an operation's own rows, and rows that it must refuse.

use std::collections::HashMap;

use arrow::array::ArrayRef;
use arrow::error::ArrowError;

use super::input::RowLoader;
use super::query::{self, ModelAnswer};
use super::rows::{Formula, LazyRows};
use super::rules::{Filler, Rules, is_generated_or_identity};
use super::{BuildError, Change, Definition, show_row};
use crate::protocol::schema::unnested_type;
use crate::protocol::{DataType, Field, Schema, Value, arrays, keys, time};
use crate::spec::grammar::RowSource;
use crate::spec::{Mistakes, Span, TableSpec};

/// Values that a constraint is likely to exclude. Each is tried for every type that can parse it.
const EXTREME_TEXTS: [&str; 10] = [
    "0",
    "-1",
    "127",
    "-128",
    "32767",
    "2147483647",
    "-2147483648",
    "false",
    "true",
    "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
];
/// This many days after the first date that Delta allows is a day in 1917, which serves as an early date.
const DAYS_TO_EARLY_DATE: i32 = 700_000;

/// Makes a definition with every column nullable and open to explicit values, so that it can hold rows that
/// the real one forbids.
fn permissive(definition: &Definition) -> (Definition, Rules) {
    let mut definition = definition.clone();
    for field in &mut definition.schema.fields {
        field.nullable = true;
        allow_nulls(&mut field.data_type);
        if let Some(allow_explicit) = field.metadata.get_mut(keys::IDENTITY_ALLOW_EXPLICIT) {
            *allow_explicit = true.into();
        }
    }
    // The writer is to be given an empty partition value as it was typed, and not as null.
    definition.partition_by.clear();
    let rules = Rules::bind(&definition, &HashMap::new(), Span::default(), &mut Mistakes::default());
    (definition, rules)
}

fn allow_nulls(data_type: &mut DataType) {
    match data_type {
        DataType::Array { element, contains_null } => {
            *contains_null = true;
            allow_nulls(element);
        }
        DataType::Map { value, value_contains_null, .. } => {
            *value_contains_null = true;
            allow_nulls(value);
        }
        DataType::Struct(schema) => {
            for field in &mut schema.fields {
                field.nullable = true;
                allow_nulls(&mut field.data_type);
            }
        }
        unnested_type!() => {}
    }
}

/// Keeps the columns that a writer is given, which are all but those that it must fill itself.
fn handed_over(rows: LazyRows, definition: &Definition, given: &[bool]) -> ModelAnswer {
    let mut plain_fields = Vec::new();
    let mut columns = Vec::new();
    for (column, field) in definition.schema.fields.iter().enumerate() {
        plain_fields.push(Field::new(&field.name, field.data_type.clone()));
        let fills_itself = is_generated_or_identity(field) || field.metadata.contains_key(keys::DEFAULT);
        if given[column] || !fills_itself {
            columns.push(column);
        }
    }
    ModelAnswer::of_rows(Schema::new(plain_fields), rows).projected(&columns)
}

/// Loads the rows of an `append`, `overwrite` or `merge`, under the definition that they are written with.
pub fn source_rows(
    table: &TableSpec,
    definition: &Definition,
    source: &RowSource,
) -> Result<ModelAnswer, BuildError> {
    let (definition, rules) = permissive(definition);
    let mut mistakes = Mistakes::default();
    let loader = RowLoader {
        definition: &definition,
        rules: &rules,
        folder: &table.folder,
        will_be_stored: true,
        mistakes: &mut mistakes,
    };
    let input = loader.load(source)?;
    if let Some(first) = mistakes.into_vec().into_iter().next() {
        return Err(first.into());
    }
    Ok(handed_over(input.all(), &definition, &input.given))
}

/// Makes single rows that break a rule of the table after the last of `changes`, each with the rule in words.
/// Each is the table's first row with one value changed, so a table without rows has none.
pub fn forbidden_rows(changes: &[Change]) -> Result<Vec<(String, ModelAnswer)>, BuildError> {
    let mut forbidden = Vec::new();
    let Some(change) = changes.last() else { return Ok(forbidden) };
    let table = query::table(changes, false);
    if table.is_empty() {
        return Ok(forbidden);
    }
    let Value::Struct(values) = show_row(&table.rows(), 0, &table.schema)? else { return Ok(forbidden) };
    let (definition, rules) = permissive(&change.definition);
    let sample = SampleRow { definition: &definition, rules: &rules, values };

    for (column, field) in table.schema.fields.iter().enumerate() {
        if sample.is_plain(column) && !field.nullable {
            let rule = format!("`{}` is `not null`", field.name);
            forbidden.push((rule, sample.for_writer(column, &Value::Null)?));
            break;
        }
    }
    for (name, condition) in &rules.conditions {
        if let Some((column, value)) = sample.change_that_breaks(condition) {
            let rule = format!("{name} is `{}`", condition.expr.sql());
            forbidden.push((rule, sample.for_writer(column, &value)?));
        }
    }
    for (column, formula) in rules.generated() {
        let field = &definition.schema.fields[column];
        let mut candidates = extremes(&field.data_type).into_iter();
        if let Some(value) = candidates.find(|value| *value != sample.values[column]) {
            let rule = format!("`{}` is generated as `{}`", field.name, formula.expr.sql());
            forbidden.push((rule, sample.for_writer(column, &value)?));
        }
    }
    Ok(forbidden)
}

/// A row that keeps every rule, with the [`permissive`] definition of its table.
struct SampleRow<'a> {
    definition: &'a Definition,
    rules: &'a Rules,
    values: Vec<Value>,
}

impl SampleRow<'_> {
    /// Whether a column is neither generated nor an identity.
    fn is_plain(&self, column: usize) -> bool {
        matches!(self.rules.fillers[column], Filler::Default(_))
    }

    /// Makes the row's arrays, with another value in one column.
    fn with_value(&self, changed: usize, value: &Value) -> Result<Vec<ArrayRef>, ArrowError> {
        let mut columns = Vec::with_capacity(self.values.len());
        for (column, field) in self.definition.schema.fields.iter().enumerate() {
            let value = if column == changed { value } else { &self.values[column] };
            columns.push(arrays::from_values(&[value], &field.data_type)?);
        }
        Ok(columns)
    }

    /// Makes the row as a writer is handed it, with another value in one column.
    fn for_writer(&self, changed: usize, value: &Value) -> Result<ModelAnswer, ArrowError> {
        let given: Vec<bool> =
            (0..self.definition.width()).map(|column| column == changed || self.is_plain(column)).collect();
        let row = LazyRows::from_arrays(self.with_value(changed, value)?, 1);
        Ok(handed_over(row, self.definition, &given))
    }

    /// Looks for a column and a value for it that make the condition false.
    fn change_that_breaks(&self, condition: &Formula) -> Option<(usize, Value)> {
        for &column in condition.expr.inputs() {
            if !self.is_plain(column) {
                continue;
            }
            for value in extremes(&self.definition.schema.fields[column].data_type) {
                if let Ok(row) = self.with_value(column, &value)
                    && let Ok(result) = condition.evaluate(&row, 1)
                    && arrays::value_at(&result, 0, &DataType::Boolean) == Value::Boolean(false)
                {
                    return Some((column, value));
                }
            }
        }
        None
    }
}

/// Lists values of a type that a constraint is likely to exclude.
fn extremes(data_type: &DataType) -> Vec<Value> {
    let early_date = time::format_date(*time::DAYS.start() + DAYS_TO_EARLY_DATE);
    let last_date = time::format_date(*time::DAYS.end());
    let texts = EXTREME_TEXTS.into_iter().chain([early_date.as_str(), last_date.as_str()]);
    texts.filter_map(|text| Value::parse(text, data_type).ok()).collect()
}
