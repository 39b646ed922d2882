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
use crate::spec::grammar::{ClauseKind, Generate, Merge, MergeAction, Operation, RowSource, Sql, Update};
use crate::spec::{At, Mistakes, TableSpec, values};

type Row = Vec<Value>;

/// The value of an expression on one row.
fn evaluate(expr: &Expr, row: &Row, schema: &Schema) -> Value {
    let mut columns = Vec::new();
    for (value, field) in row.iter().zip(&schema.fields) {
        columns.push(arrays::from_values(&[value], &field.data_type).unwrap());
    }
    arrays::value_at(&expr.evaluate(&columns, 1).unwrap(), 0, expr.data_type())
}

/// The value that SQL gives on a row, once it is stored in the target column.
fn assigned(sql: &str, row: &Row, schema: &Schema, target: &Field) -> Value {
    evaluate(&Expr::assigned(sql, schema, &target.data_type).unwrap(), row, schema)
}

/// A value under a later schema, in which struct fields may have been added or moved.
fn evolved(value: &Value, from: &DataType, to: &DataType) -> Value {
    match (value, from, to) {
        (Value::Array(items), DataType::Array { element: from, .. }, DataType::Array { element: to, .. }) => {
            Value::Array(items.iter().map(|item| evolved(item, from, to)).collect())
        }
        (
            Value::Map(entries),
            DataType::Map { key: old_key, value: old_value, .. },
            DataType::Map { key: new_key, value: new_value, .. },
        ) => {
            let mut kept = Vec::new();
            for (key, value) in entries {
                kept.push((evolved(key, old_key, new_key), evolved(value, old_value, new_value)));
            }
            Value::Map(kept)
        }
        (Value::Struct(members), DataType::Struct(from), DataType::Struct(to)) => {
            Value::Struct(evolved_row(members, from, to))
        }
        (scalar, _, _) => scalar.clone(),
    }
}

/// A row or a struct under a later schema. Fields are followed by name, and new ones are null.
fn evolved_row(row: &[Value], from: &Schema, to: &Schema) -> Row {
    let mut members = Vec::new();
    for field in &to.fields {
        members.push(match from.fields.iter().position(|old| old.name == field.name) {
            Some(index) => evolved(&row[index], &from.fields[index].data_type, &field.data_type),
            None => Value::Null,
        });
    }
    members
}

/// What a column holds where a row does not give it.
fn default_of(field: &Field) -> Value {
    match field.metadata_text(keys::DEFAULT) {
        Some(sql) => assigned(sql, &Vec::new(), &Schema::default(), field),
        None => Value::Null,
    }
}

/// Whether a merge takes two rows for the same. A null in the key matches nothing.
fn have_same_key(left: &Row, right: &Row, key: &[usize]) -> bool {
    key.iter().all(|column| left[*column].compare(&right[*column]) == Some(Ordering::Equal))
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
        self.make_empty_partition_values_null(&mut row);
        for (column, field) in self.schema().fields.iter().enumerate() {
            if let Some(sql) = field.metadata_text(keys::GENERATION_EXPRESSION) {
                row[column] = assigned(sql, &row, self.schema(), field);
            }
        }
        self.make_empty_partition_values_null(&mut row);
        row
    }

    fn make_empty_partition_values_null(&self, row: &mut Row) {
        for column in &self.definition.partition_by {
            if [Value::String(String::new()), Value::Binary(Vec::new())].contains(&row[*column]) {
                row[*column] = Value::Null;
            }
        }
    }

    /// The rows that an operation brings to the table.
    fn input(&self, source: &RowSource) -> Vec<Row> {
        match source {
            RowSource::Listed(rows) => rows.0.iter().map(|row| self.listed_row(row)).collect(),
            RowSource::Files(files) => {
                files.0.iter().flat_map(|file| &file.0).map(|row| self.listed_row(row)).collect()
            }
            RowSource::Generate(generate) => self.generated_rows(generate),
            RowSource::From(_) | RowSource::Query(_) => {
                unreachable!("the generator lists or generates its rows")
            }
        }
    }

    fn listed_row(&self, listed: &Node) -> Row {
        let cells = values::cells(listed, self.schema(), &mut Mistakes::default()).unwrap();
        let mut row = Vec::new();
        for (cell, field) in cells.into_iter().zip(&self.schema().fields) {
            row.push(match cell {
                Some(cell) => values::of_field(cell, field, &mut Mistakes::default()),
                None => default_of(field),
            });
        }
        self.completed(row)
    }

    fn generated_rows(&self, generate: &Generate) -> Vec<Row> {
        let numbers = Schema::new(vec![Field::new("i", DataType::Long)]);
        let mut formulas = Vec::new();
        for field in &self.schema().fields {
            let given = generate.columns.iter().find(|(name, _)| name.value == field.name);
            formulas.push(given.map(|(_, sql)| Expr::assigned(&sql.0, &numbers, &field.data_type).unwrap()));
        }
        let mut rows = Vec::new();
        for i in (generate.start.unwrap_or(0)..).take(generate.count.value as usize) {
            let mut row = Vec::new();
            for (formula, field) in formulas.iter().zip(&self.schema().fields) {
                row.push(match formula {
                    Some(formula) => evaluate(formula, &vec![Value::Integer(i)], &numbers),
                    None => default_of(field),
                });
            }
            rows.push(self.completed(row));
        }
        rows
    }

    /// Does what an operation does to the rows. `versions` has the rows of each earlier version.
    fn apply(&mut self, operation: &Operation, versions: &[Vec<Row>]) {
        let input = operation.row_source().map(|source| self.input(source)).unwrap_or_default();
        match operation {
            Operation::Append(_) => self.insert(input),
            Operation::Overwrite(overwrite) => {
                self.delete(overwrite.0.r#where.as_ref());
                self.insert(input);
            }
            Operation::Delete(condition) => self.delete(Some(condition)),
            Operation::Truncate(()) => self.delete(None),
            Operation::Update(update) => self.update(update),
            Operation::Merge(merge) => self.merge(merge, input),
            Operation::Restore(earlier) => self.rows = versions[earlier.value as usize].clone(),
            // These change no row.
            Operation::Create(_)
            | Operation::Alter(_)
            | Operation::Optimize(_)
            | Operation::Analyze(_)
            | Operation::Empty(_) => {}
        }
    }

    /// Takes out the rows of which the condition is true. No condition takes all.
    fn take(&mut self, condition: Option<&At<Sql>>) -> Vec<Row> {
        let schema = &self.definition.schema;
        let Some(sql) = condition else { return std::mem::take(&mut self.rows) };
        let condition = Expr::predicate(&sql.0, schema).unwrap();
        self.rows.extract_if(.., |row| evaluate(&condition, row, schema) == Value::Boolean(true)).collect()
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
        let key: Vec<_> =
            merge.key.as_ref().unwrap().iter().map(|name| self.schema().index_of(name).unwrap()).collect();
        let targets = std::mem::take(&mut self.rows);
        let when_matched = merge.clauses(ClauseKind::Matched).first().and_then(|clause| clause.r#do);
        if !merge.clauses(ClauseKind::NotMatched).is_empty() {
            let mut unmatched = source.clone();
            unmatched.retain(|new| !targets.iter().any(|old| have_same_key(old, new, &key)));
            self.insert(unmatched);
        }
        for old in targets {
            match (source.iter().find(|new| have_same_key(&old, new, &key)), when_matched) {
                (None, _) | (_, None) => self.rows.push(old),
                (Some(_), Some(MergeAction::Delete)) => self.feed.push(("delete", old)),
                (Some(new), Some(_)) => self.replace(old, new.clone()),
            }
        }
    }
}

fn rows_of(answer: &ModelAnswer) -> Vec<Row> {
    values_of(&answer.to_batches().unwrap(), &answer.schema)
}

fn sorted_keys(rows: &[Row]) -> Vec<impl Ord> {
    let mut keys: Vec<_> = rows.iter().map(|row| row_key(row)).collect();
    keys.sort();
    keys
}

/// Gives a fault of the kind `what` unless both have the same rows, in any order.
fn same(what: &str, version: usize, model: &[Row], oracle: &[Row]) -> Result<(), DatFault> {
    if sorted_keys(model) == sorted_keys(oracle) {
        Ok(())
    } else {
        Err(dat_fault(what, format!("version {version}: the model has {model:?}, the oracle {oracle:?}")))
    }
}

/// The oracle's feed, with the three columns that a change data feed adds to each row.
fn labelled_feed(oracle: &Oracle, version: usize, commit_millis: i64) -> Vec<Row> {
    let mut feed = Vec::new();
    for (change_type, row) in &oracle.feed {
        let labels = [
            Value::String(change_type.to_string()),
            Value::Integer(version as i64),
            Value::Timestamp(commit_millis * 1000),
        ];
        feed.push([&row[..], &labels].concat());
    }
    feed
}

/// The rows of a feed that have one change type, cut to the table's own `width` columns.
fn changes_of_type(feed: &[Row], change_type: &str, width: usize) -> Vec<Row> {
    let change_type = Value::String(change_type.to_owned());
    feed.iter().filter(|row| row[width] == change_type).map(|row| row[..width].to_vec()).collect()
}

/// Compares the model with the oracle at every version, in the rows and in the change data feed.
fn agrees(document: &Node) -> Result<(), DatFault> {
    let spec = TableSpec::of_document(document).unwrap().spec;
    let changes = history(document).unwrap().unwrap();
    let mut versions: Vec<Vec<Row>> = Vec::new();
    for (version, (commit, change)) in spec.commits.0.iter().zip(&changes).enumerate() {
        let operation = commit.operation.as_deref().unwrap();
        let before = &changes[version.saturating_sub(1)].definition.schema;
        let after = &change.definition.schema;
        // Rows of the version before have no form in a schema that replaces theirs.
        let is_replaced =
            before != after && operation.may_change_schema() && !matches!(operation, Operation::Alter(_));
        let previous: Vec<Row> = match versions.last() {
            Some(rows) if !is_replaced => rows.iter().map(|row| evolved_row(row, before, after)).collect(),
            _ => Vec::new(),
        };
        let mut oracle = Oracle { definition: &change.definition, rows: previous.clone(), feed: Vec::new() };
        oracle.apply(operation, &versions);
        same("rows", version, &rows_of(&query::table(&changes[..=version], false)), &oracle.rows)?;

        if !is_replaced {
            let feed = rows_of(&query::feed(&changes[..=version], version as u64).unwrap());
            if let Operation::Restore(_) = operation {
                // It works on whole files, so a row may be both deleted and inserted. The balance must be right.
                let width = change.definition.width();
                let with_inserted = [previous, changes_of_type(&feed, "insert", width)].concat();
                let with_deleted = [oracle.rows.clone(), changes_of_type(&feed, "delete", width)].concat();
                same("restore", version, &with_inserted, &with_deleted)?;
            } else {
                same("feed", version, &feed, &labelled_feed(&oracle, version, change.time))?;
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
