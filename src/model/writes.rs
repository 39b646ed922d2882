//! What a writer under test is handed: an operation's own rows, and rows that it must refuse.

use std::collections::HashMap;

use super::input::Loader;
use super::query::{self, ModelAnswer};
use super::rows::{BuildError, LazyRows};
use super::rules::{Filler, Rules};
use super::{Change, Definition, show_row};
use crate::protocol::{DataType, Field, Schema, Value, arrays, keys, time};
use crate::spec::grammar::RowSource;
use crate::spec::{Mistakes, Span, TableSpec};

/// The definition with every column nullable and open to explicit values, so that bad rows can be held too.
fn permissive(definition: &Definition) -> (Definition, Rules) {
    let mut definition = definition.clone();
    for field in &mut definition.schema.fields {
        field.nullable = true;
        allow_nulls(&mut field.data_type);
        field
            .metadata
            .get_mut(keys::IDENTITY_ALLOW_EXPLICIT)
            .into_iter()
            .for_each(|allowed| *allowed = true.into());
    }
    // The writer is to be given an empty partition value as it was typed.
    definition.partition_by.clear();
    let rules = Rules::bind(&definition, &HashMap::new(), Span::default(), &mut Mistakes::default());
    (definition, rules)
}

fn allow_nulls(data_type: &mut DataType) {
    let inner = match data_type {
        DataType::Array { element, contains_null } => vec![(&mut **element, contains_null)],
        DataType::Map { value, value_contains_null, .. } => vec![(&mut **value, value_contains_null)],
        DataType::Struct(schema) => {
            schema.fields.iter_mut().map(|field| (&mut field.data_type, &mut field.nullable)).collect()
        }
        _ => Vec::new(),
    };
    for (data_type, nullable) in inner {
        *nullable = true;
        allow_nulls(data_type);
    }
}

/// The columns that a writer is given: all but those that it must fill itself.
fn handed_over(rows: LazyRows, definition: &Definition, given: &[bool]) -> ModelAnswer {
    let fills_itself = |field: &Field| {
        [keys::GENERATION_EXPRESSION, keys::IDENTITY_START, keys::DEFAULT]
            .iter()
            .any(|key| field.metadata.contains_key(*key))
    };
    let columns: Vec<usize> = (0..definition.width())
        .filter(|column| given[*column] || !fills_itself(&definition.schema.fields[*column]))
        .collect();
    let plain = definition.schema.fields.iter().map(|field| Field::new(&field.name, field.data_type.clone()));
    ModelAnswer::of_rows(Schema::new(plain.collect()), rows).projected(&columns)
}

/// The rows of an `append`, `overwrite` or `merge`, under the definition that they are written with.
pub fn source_rows(
    table: &TableSpec,
    definition: &Definition,
    source: &RowSource,
) -> Result<ModelAnswer, BuildError> {
    let (definition, rules) = permissive(definition);
    let mut mistakes = Mistakes::default();
    let input = Loader {
        definition: &definition,
        rules: &rules,
        folder: &table.folder,
        will_be_stored: true,
        mistakes: &mut mistakes,
    }
    .load(source)?;
    match mistakes.into_vec().into_iter().next() {
        Some(mistake) => Err(mistake.into()),
        None => Ok(handed_over(
            LazyRows::chain(input.groups.into_iter().map(|group| group.rows)),
            &definition,
            &input.given,
        )),
    }
}

/// Single rows that break a rule of the table after the last of `changes`, each with the rule that it breaks.
/// Each is one of the table's own rows with one value changed, so a table without rows has none.
pub fn forbidden_rows(changes: &[Change]) -> Result<Vec<(String, ModelAnswer)>, BuildError> {
    let (table, Some(change)) = (query::table(changes, false), changes.last()) else { return Ok(Vec::new()) };
    let Some(Value::Struct(sample)) =
        (!table.is_empty()).then(|| show_row(&table.rows(), 0, &table.schema)).transpose()?
    else {
        return Ok(Vec::new());
    };
    let (definition, rules) = permissive(&change.definition);
    let fields = &definition.schema.fields;
    let with = |column: usize, value: &Value| {
        let cell = |(position, field): (usize, &Field)| {
            arrays::from_values(
                &[if position == column { value } else { &sample[position] }],
                &field.data_type,
            )
        };
        fields.iter().enumerate().map(cell).collect::<Result<Vec<_>, _>>()
    };
    let is_plain = |column: &usize| matches!(rules.fillers[*column], Filler::Default(_));
    let mut forbidden = Vec::new();
    let mut add = |rule: String, column: usize, value: &Value| {
        let given: Vec<bool> =
            (0..fields.len()).map(|position| position == column || is_plain(&position)).collect();
        with(column, value).map(|row| {
            forbidden.push((rule, handed_over(LazyRows::from_arrays(row, 1), &definition, &given)))
        })
    };
    if let Some(column) =
        (0..fields.len()).filter(is_plain).find(|column| !table.schema.fields[*column].nullable)
    {
        add(format!("`{}` is `not null`", fields[column].name), column, &Value::Null)?;
    }
    for (name, condition) in &rules.conditions {
        let mut trials = condition
            .expr
            .inputs()
            .iter()
            .filter(|column| is_plain(column))
            .flat_map(|column| extremes(&fields[*column].data_type).map(move |value| (*column, value)));
        let is_false = |row: Vec<_>| {
            condition
                .evaluate(&row, 1)
                .is_ok_and(|result| arrays::value_at(&result, 0, &DataType::Boolean) == Value::Boolean(false))
        };
        if let Some((column, value)) = trials.find(|(column, value)| with(*column, value).is_ok_and(is_false))
        {
            add(format!("{name} is `{}`", condition.expr.sql()), column, &value)?;
        }
    }
    for (column, formula) in rules.generated() {
        if let Some(value) = extremes(&fields[column].data_type).find(|value| *value != sample[column]) {
            add(
                format!("`{}` is generated as `{}`", fields[column].name, formula.expr.sql()),
                column,
                &value,
            )?;
        }
    }
    Ok(forbidden)
}

/// Values that a constraint is likely to exclude.
fn extremes(data_type: &DataType) -> impl Iterator<Item = Value> {
    let dates = [*time::DAYS.start() + 700_000, *time::DAYS.end()].map(time::format_date);
    let texts = [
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
    ]
    .map(str::to_owned);
    texts.into_iter().chain(dates).filter_map(move |text| Value::parse(&text, data_type).ok())
}
