//! `update`: works out the new values of the rows that it finds.

use super::delete::ReplacementRows;
use super::illegal_commit;
use crate::diagnostic::codes::spec as codes;
use crate::expr::{identifier, literal};
use crate::model::assignments::assignments;
use crate::model::input::regenerate;
use crate::model::rows::{Formula, OutputColumn};
use crate::model::rules::{Filler, as_read};
use crate::model::{BuildError, Effect, Model, OpenCommit, define};
use crate::protocol::schema::same_name;
use crate::protocol::{DataType, Field, Schema, Value};
use crate::spec::grammar::{Sql, Update};
use crate::spec::{At, Mistake, Mistakes, Span, values};

/// An expression that is assigned to a field, or to a field inside it.
#[derive(Clone)]
struct FieldAssignment<'a> {
    /// The names that lead further down. There are none if the field is set as a whole.
    path: Vec<String>,
    sql: &'a At<Sql>,
}

impl Model<'_> {
    /// Sets columns of the rows that match the update's `where`, or of all rows if it has none.
    pub(super) fn update(&mut self, update: &Update, commit: &mut OpenCommit) -> Result<Effect, BuildError> {
        let definition = self.state.definition.clone();
        let mistakes_before = commit.mistakes.count();
        let mut condition = None;
        if let Some(sql) = &update.r#where {
            condition = commit.mistakes.keep(Formula::predicate(sql, &definition.schema));
        }
        // In a spec that is not sound, the columns may be missing only because they could not be read.
        if update.set.is_empty() && update.values.is_empty() && self.table.sound {
            let mistake = Mistake::new(codes::MISSING_KEY, commit.span, "the update names no column");
            commit.mistakes.add(mistake.help("give it `set` with SQL, or `values` with plain values"));
        }
        let (outputs, is_set) = self.updated_columns(update, commit.mistakes);
        if commit.mistakes.count() > mistakes_before {
            return Ok(Effect::default());
        }

        let outputs = self.with_row_tracking(outputs, definition.width());
        let matches = match &condition {
            Some(condition) => self.rows_where(condition)?,
            None => self.every_row(),
        };
        let mut updated = Vec::with_capacity(matches.len());
        for matched in &matches {
            let rows = self.rows_of(matched).derived(outputs.clone());
            updated.push(regenerate(&rows, &is_set, &definition, &self.state.rules));
        }
        self.replace_rows(matches, ReplacementRows { updated, inserted: None }, commit)
    }

    /// Says how each column of an updated row is computed, and whether the update sets it.
    fn updated_columns(&self, update: &Update, mistakes: &mut Mistakes) -> (Vec<OutputColumn>, Vec<bool>) {
        let definition = &self.state.definition;
        let schema = &definition.schema;
        let assignments = assignments(update, schema, mistakes);
        let mut by_column = vec![Vec::new(); definition.width()];
        for (name, sql) in &assignments {
            let path = define::steps(schema, name);
            let Some(column) = mistakes.keep(values::column_index(schema, &path[0], name.span)) else {
                continue;
            };
            if matches!(self.state.rules.fillers[column], Filler::Identity(_)) {
                let message = format!("`{}` is an identity column, so it cannot be updated", name.value);
                mistakes.add(illegal_commit(name.span, message));
            }
            by_column[column].push(FieldAssignment { path: path[1..].to_vec(), sql });
        }

        let mut outputs = OutputColumn::copies(definition.width());
        for (column, field) in schema.fields.iter().enumerate() {
            let Some(first) = by_column[column].first() else { continue };
            if let Some(formula) = mistakes.keep(new_value(schema, field, &by_column[column], first.sql.span))
            {
                outputs[column] = as_read(OutputColumn::Computed(formula), column, definition);
            }
        }
        let is_set = by_column.iter().map(|assignments| !assignments.is_empty()).collect();
        (outputs, is_set)
    }

    /// Adds the row tracking columns of an updated row. It keeps its id, which is in `row_id_column`. Its
    /// commit version is null, so that it takes that of the new file.
    pub(super) fn with_row_tracking(
        &self,
        mut outputs: Vec<OutputColumn>,
        row_id_column: usize,
    ) -> Vec<OutputColumn> {
        if self.tracks_rows() {
            outputs.push(OutputColumn::Column(row_id_column));
            outputs.push(OutputColumn::null_long());
        }
        outputs
    }
}

/// Binds the one expression that carries out all assignments to a column and to the fields inside it.
fn new_value(
    schema: &Schema,
    column: &Field,
    assignments: &[FieldAssignment],
    span: Span,
) -> Result<Formula, Mistake> {
    let sql = assigned_sql(&identifier(&column.name), column, assignments)?;
    Formula::assigned(&At { value: Sql(sql), span }, schema, column)
}

/// Writes the SQL for a field's new value. `reference` is the SQL for its old one.
fn assigned_sql(reference: &str, field: &Field, assignments: &[FieldAssignment]) -> Result<String, Mistake> {
    let Some(last) = assignments.last() else { return Ok(reference.to_owned()) };
    let span = last.sql.span;
    let is_set_whole = assignments.iter().any(|assignment| assignment.path.is_empty());
    if let DataType::Struct(inner) = &field.data_type
        && !is_set_whole
    {
        return rebuilt_struct_sql(reference, inner, assignments, span);
    }
    if assignments.len() > 1 {
        return Err(Mistake::new(codes::DUPLICATE_KEY, span, format!("`{}` is set twice", field.name)));
    }
    if !is_set_whole {
        let message = format!("`{}` is {}, which has no fields to set", field.name, field.data_type);
        return Err(Mistake::new(codes::UNKNOWN_COLUMN, span, message));
    }
    Ok(last.sql.0.clone())
}

/// Setting `s.a` builds the struct `s` anew around it, as Spark does.
fn rebuilt_struct_sql(
    reference: &str,
    schema: &Schema,
    assignments: &[FieldAssignment],
    span: Span,
) -> Result<String, Mistake> {
    // This only reports a name that is no field of the struct.
    for assignment in assignments {
        values::column_index(schema, &assignment.path[0], span)?;
    }
    let mut members = Vec::with_capacity(schema.fields.len());
    for field in &schema.fields {
        let mut own = Vec::new();
        for assignment in assignments {
            if same_name(&assignment.path[0], &field.name) {
                own.push(FieldAssignment { path: assignment.path[1..].to_vec(), sql: assignment.sql });
            }
        }
        let name = literal(&Value::String(field.name.clone()), &DataType::String);
        let value = assigned_sql(&format!("{reference}.{}", identifier(&field.name)), field, &own)?;
        // The line break ends a `--` comment that the spec's SQL may have.
        members.push(format!("{name}, ({value}\n)"));
    }
    Ok(format!("named_struct({})", members.join(", ")))
}
