//! The model against a table that is only a list of rows, changed one row at a time. The oracle knows
//! nothing of files, vectors or partitions, and shares with the model just the reading of values and SQL.

use std::cmp::Ordering;

use super::*;
use crate::compare::row_key;
use crate::expr::Expr;
use crate::fuzz::document::{history, values_of};
use crate::model::Definition;
use crate::model::query::{self, ModelAnswer};
use crate::protocol::{DataType, Field, Schema, Value, arrays, features, keys};
use crate::spec::grammar::{Merge, Operation, RowSource, Sql, Update, WhenMatched, WhenNotMatched};
use crate::spec::{At, Mistakes, TableSpec, values};

type Row = Vec<Value>;

fn evaluate(expr: &Expr, row: &Row, schema: &Schema) -> Value {
    let column = |(value, field): (&Value, &Field)| arrays::from_values(&[value], &field.data_type).unwrap();
    let columns: Vec<_> = row.iter().zip(&schema.fields).map(column).collect();
    arrays::value_at(&expr.evaluate(&columns, 1).unwrap(), 0, expr.data_type())
}

fn assigned(sql: &str, row: &Row, schema: &Schema, target: &Field) -> Value {
    evaluate(&Expr::assigned(sql, schema, &target.data_type).unwrap(), row, schema)
}

/// A value under a later schema, in which struct fields may have been added or moved.
fn evolved(value: &Value, from: &DataType, to: &DataType) -> Value {
    let (old, new) = (from.children(), to.children());
    let part = |value, index: usize| evolved(value, old[index].1, new[index].1);
    match value {
        Value::Array(items) => Value::Array(items.iter().map(|item| part(item, 0)).collect()),
        Value::Map(entries) => {
            Value::Map(entries.iter().map(|(key, value)| (part(key, 0), part(value, 1))).collect())
        }
        Value::Struct(members) => {
            let member = |(name, to): &(&str, &DataType)| {
                let found = old.iter().zip(members).find(|((other, _), _)| other == name);
                found.map_or(Value::Null, |((_, from), member)| evolved(member, from, to))
            };
            Value::Struct(new.iter().map(member).collect())
        }
        scalar => scalar.clone(),
    }
}

/// One commit's work. The definition is the model's; the rows are not.
struct Oracle<'a> {
    definition: &'a Definition,
    rows: Vec<Row>,
    feed: Vec<(&'static str, Row)>,
}

impl Oracle<'_> {
    fn schema(&self) -> &Schema {
        &self.definition.schema
    }

    /// Computes generated columns, and reads an empty partition value as null.
    fn completed(&self, mut row: Row) -> Row {
        let blank = |row: &mut Row| {
            for column in &self.definition.partition_by {
                if [Value::String(String::new()), Value::Binary(Vec::new())].contains(&row[*column]) {
                    row[*column] = Value::Null;
                }
            }
        };
        blank(&mut row);
        for (column, field) in self.schema().fields.iter().enumerate() {
            if let Some(sql) = field.metadata_text(keys::GENERATION_EXPRESSION) {
                row[column] = assigned(sql, &row, self.schema(), field);
            }
        }
        blank(&mut row);
        row
    }

    fn input(&self, source: &RowSource) -> Vec<Row> {
        let filled = |cells: Vec<Option<Value>>| {
            let default = |field: &Field| {
                field
                    .metadata_text(keys::DEFAULT)
                    .map_or(Value::Null, |sql| assigned(sql, &Vec::new(), &Schema::default(), field))
            };
            self.completed(
                cells
                    .into_iter()
                    .zip(&self.schema().fields)
                    .map(|(cell, field)| cell.unwrap_or_else(|| default(field)))
                    .collect(),
            )
        };
        let listed = |row: &Node| {
            let cells = values::cells(row, self.schema(), &mut Mistakes::default()).unwrap();
            let value = |(cell, field): (Option<&Node>, _)| {
                Some(values::of_field(cell?, field, &mut Mistakes::default()))
            };
            filled(cells.into_iter().zip(&self.schema().fields).map(value).collect())
        };
        match source {
            RowSource::Listed(rows) => rows.0.iter().map(listed).collect(),
            RowSource::Files(files) => files.0.iter().flat_map(|file| &file.0).map(listed).collect(),
            RowSource::Generate(generate) => {
                let numbers = Schema::new(vec![Field::new("i", DataType::Long)]);
                let bound = |field: &Field| {
                    let (_, sql) = generate.columns.iter().find(|(name, _)| name.value == field.name)?;
                    Some(Expr::assigned(&sql.0, &numbers, &field.data_type).unwrap())
                };
                let columns: Vec<_> = self.schema().fields.iter().map(bound).collect();
                let row = |i| {
                    filled(
                        columns
                            .iter()
                            .map(|expr| Some(evaluate(expr.as_ref()?, &vec![Value::Integer(i)], &numbers)))
                            .collect(),
                    )
                };
                (generate.start.unwrap_or(0)..).take(generate.count.value as usize).map(row).collect()
            }
            RowSource::From(_) => unreachable!("the generator reads no files"),
        }
    }

    /// Takes out the rows of which the condition is true. No condition takes all.
    fn take(&mut self, condition: Option<&At<Sql>>) -> Vec<Row> {
        let schema = &self.definition.schema;
        let condition = condition.map(|sql| Expr::predicate(&sql.0, schema).unwrap());
        let holds = |row: &mut Row| {
            condition.as_ref().is_none_or(|expr| evaluate(expr, row, schema) == Value::Boolean(true))
        };
        self.rows.extract_if(.., holds).collect()
    }

    fn insert(&mut self, rows: Vec<Row>) {
        self.feed.extend(rows.iter().map(|row| ("insert", row.clone())));
        self.rows.extend(rows);
    }

    fn delete(&mut self, condition: Option<&At<Sql>>) {
        let gone = self.take(condition);
        self.feed.extend(gone.into_iter().map(|row| ("delete", row)));
    }

    fn replace(&mut self, old: Row, new: Row) {
        self.feed.extend([("update_preimage", old), ("update_postimage", new.clone())]);
        self.rows.push(new);
    }

    fn update(&mut self, update: &Update) {
        for old in self.take(update.r#where.as_ref()) {
            let mut new = old.clone();
            for (name, sql) in update.set.iter() {
                let column = self.schema().index_of(name).unwrap();
                new[column] = assigned(&sql.0, &old, self.schema(), &self.schema().fields[column]);
            }
            self.replace(old, self.completed(new));
        }
    }

    fn merge(&mut self, merge: &Merge, source: Vec<Row>) {
        let key: Vec<_> = merge.key.iter().map(|name| self.schema().index_of(name).unwrap()).collect();
        let matches = |a: &Row, b: &Row| {
            key.iter().all(|column| a[*column].compare(&b[*column]) == Some(Ordering::Equal))
        };
        let targets = std::mem::take(&mut self.rows);
        if merge.when_not_matched == WhenNotMatched::Insert {
            self.insert(
                source.iter().filter(|new| !targets.iter().any(|old| matches(old, new))).cloned().collect(),
            );
        }
        for old in targets {
            match (source.iter().find(|new| matches(&old, new)), merge.when_matched) {
                (None, _) | (_, WhenMatched::Ignore) => self.rows.push(old),
                (Some(_), WhenMatched::Delete) => self.feed.push(("delete", old)),
                (Some(new), WhenMatched::Update) => self.replace(old, new.clone()),
            }
        }
    }
}

fn rows_of(answer: &ModelAnswer) -> Vec<Row> {
    values_of(&answer.to_batches().unwrap(), &answer.schema)
}

fn same(what: &str, version: usize, model: &[Row], oracle: &[Row]) -> Result<(), DatFault> {
    let [left, right] = [model, oracle].map(|rows| {
        let mut keys: Vec<_> = rows.iter().map(|row| row_key(row)).collect();
        keys.sort();
        keys
    });
    if left == right {
        Ok(())
    } else {
        Err(dat_fault(what, format!("version {version}: the model has {model:?}, the oracle {oracle:?}")))
    }
}

fn agrees(document: &Node) -> Result<(), DatFault> {
    let (spec, changes) =
        (TableSpec::of_document(document).unwrap().spec, history(document).unwrap().unwrap());
    let mut versions: Vec<Vec<Row>> = Vec::new();
    for (version, (commit, change)) in spec.commits.0.iter().zip(&changes).enumerate() {
        let operation = commit.operation.as_deref().unwrap();
        let [before, after] = [&changes[version.saturating_sub(1)], change]
            .map(|change| DataType::Struct(change.definition.schema.clone()));
        // Rows of the version before have no form in a schema that replaces theirs.
        let is_replaced =
            before != after && operation.may_change_schema() && !matches!(operation, Operation::Alter(_));
        let carried = |row: &Row| match evolved(&Value::Struct(row.clone()), &before, &after) {
            Value::Struct(row) => row,
            _ => unreachable!(),
        };
        let previous: Vec<Row> =
            versions.last().filter(|_| !is_replaced).into_iter().flatten().map(carried).collect();
        let mut oracle = Oracle { definition: &change.definition, rows: previous.clone(), feed: Vec::new() };
        let input = operation.row_source().map(|source| oracle.input(source)).unwrap_or_default();
        match operation {
            Operation::Append(_) => oracle.insert(input),
            Operation::Overwrite(overwrite) => {
                oracle.delete(overwrite.0.r#where.as_ref());
                oracle.insert(input);
            }
            Operation::Delete(condition) => oracle.delete(Some(condition)),
            Operation::Update(update) => oracle.update(update),
            Operation::Merge(merge) => oracle.merge(merge, input),
            Operation::Restore(earlier) => oracle.rows = versions[earlier.value as usize].clone(),
            _ => {}
        }
        same("rows", version, &rows_of(&query::table(&changes[..=version], false)), &oracle.rows)?;

        if !is_replaced {
            let feed = rows_of(&query::feed(&changes[..=version], version as u64).unwrap());
            let labelled = |(label, row): (&str, &Row)| {
                let labels = [
                    Value::String(label.to_owned()),
                    Value::Integer(version as i64),
                    Value::Timestamp(change.time * 1000),
                ];
                [&row[..], &labels].concat()
            };
            if let Operation::Restore(_) = operation {
                // It works on whole files, so a row may be both deleted and inserted. The balance must be right.
                let of_type = |label: &str| {
                    let rows = feed.iter().map(|row| row.split_at(change.definition.width()));
                    rows.filter(|(_, labels)| labels[0] == Value::String(label.to_owned()))
                        .map(|(row, _)| row.to_vec())
                        .collect()
                };
                same(
                    "restore",
                    version,
                    &[previous, of_type("insert")].concat(),
                    &[oracle.rows.clone(), of_type("delete")].concat(),
                )?;
            } else {
                let expected: Vec<_> =
                    oracle.feed.iter().map(|(label, row)| labelled((label, row))).collect();
                same("feed", version, &feed, &expected)?;
            }
        }
        versions.push(oracle.rows);
    }
    Ok(())
}

#[test]
fn the_model_agrees_with_a_list_of_rows() {
    // The oracle follows columns by name, keeps their types, and leaves no value to the writer's choice.
    let unknown = [&features::COLUMN_MAPPING, &features::TYPE_WIDENING, &features::IDENTITY_COLUMNS];
    for_all(150, &FeatureSet::all().such_that(|feature| !unknown.contains(&feature)), |document, _| {
        agrees(document)
    });
}
