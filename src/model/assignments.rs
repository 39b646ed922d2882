//! The columns that an `update` or a clause of a `merge` sets, each as an expression that gives its new value.

use super::rows::Formula;
use super::{Change, define};
use crate::diagnostic::codes::spec as codes;
use crate::expr::{Conversion, Expr, identifier, literal};
use crate::protocol::schema::same_name;
use crate::protocol::{DataType, Field, Schema, Value, keys};
use crate::spec::grammar::{Assignment, Operation, Sql};
use crate::spec::{At, Mistake, Mistakes, Node, Span, TableSpec, values};

/// Lists every column or field that is set. Plain values become the SQL that `set` would need for them.
pub(super) fn assignments(
    set: &[Assignment],
    plain_values: &[(At<String>, Node)],
    schema: &Schema,
    mistakes: &mut Mistakes,
) -> Vec<Assignment> {
    let mut assignments = set.to_vec();
    for (name, node) in plain_values {
        let Some(field) = mistakes.keep(define::field_at(schema, name)) else { continue };
        let value = values::of_field(node, field, mistakes);
        let sql = Sql(literal(&value, &field.data_type));
        assignments.push((name.clone(), At { value: sql, span: node.span }));
    }
    assignments
}

/// Makes a copy of the spec with `set` in place of the `values` of every update, so that a writer under test has
/// only `set` to deal with.
pub fn with_values_as_sql(table: &TableSpec, changes: &[Change]) -> TableSpec {
    let mut table = table.clone();
    for (commit, change) in table.spec.commits.value.0.iter_mut().zip(changes) {
        for operation in commit.value.operations_mut().flatten() {
            if let Operation::Update(update) = &mut operation.value {
                let schema = &change.definition.schema;
                update.set.0 = assignments(&update.set, &update.values, schema, &mut Mistakes::default());
                update.values.0.clear();
            }
        }
    }
    table
}

/// The field's default in place of the word `DEFAULT`, unless one of the `inputs` has that name.
pub fn or_default(sql: &At<Sql>, field: &Field, inputs: &Schema) -> At<Sql> {
    if !sql.0.eq_ignore_ascii_case("default") || inputs.index_of(&sql.0).is_some() {
        return sql.clone();
    }
    At { value: Sql(field.metadata_text(keys::DEFAULT).unwrap_or("NULL").to_owned()), span: sql.span }
}

/// An expression that is assigned to a field, or to a field inside it.
#[derive(Clone)]
struct FieldAssignment<'a> {
    /// The names that lead further down. There are none if the field is set as a whole.
    path: Vec<String>,
    sql: &'a At<Sql>,
}

/// Binds the values that are assigned to the columns of a table.
#[derive(Clone, Copy)]
pub struct Assigner<'a> {
    /// The columns that the expressions read.
    pub inputs: &'a Schema,
    /// Whether a value is cast as Spark does, and need not fit exactly.
    pub casts: bool,
    /// Whether the table takes new columns. Only then does Spark take a struct that lacks a field.
    pub merges_schema: bool,
}

impl Assigner<'_> {
    /// Binds a value for a column or a field.
    pub fn value(&self, sql: &At<Sql>, target: &Field) -> Result<Formula, Mistake> {
        let sql = or_default(sql, target, self.inputs);
        if !self.casts {
            return Formula::assigned(&sql, self.inputs, target);
        }
        let value =
            Expr::bind(&sql.0, self.inputs).map_err(|error| Mistake::in_expression(error, sql.span))?;
        let converted = value
            .to_type(&target.data_type, Conversion::AssignByName)
            .map_err(|error| Mistake::in_expression(error, sql.span))?;
        if !self.merges_schema {
            check_has_every_field(value.data_type(), target, sql.span)?;
        }
        // Spark works out a constant before it looks at any row.
        if converted.inputs().is_empty() {
            Formula::of(converted.clone(), sql.span).evaluate(&[], 1)?;
        }
        Ok(Formula::stored_in(converted, sql.span, target))
    }

    /// Binds one expression for each column that is set as a whole or in part, and gives `None` for the others.
    /// `old_value` gives the SQL for a column's value before the change.
    pub(super) fn columns(
        &self,
        assignments: &[Assignment],
        table: &Schema,
        old_value: impl Fn(usize) -> String,
        mistakes: &mut Mistakes,
    ) -> Vec<Option<Formula>> {
        let mut by_column = vec![Vec::new(); table.fields.len()];
        for (name, sql) in assignments {
            let path = define::steps(table, name);
            if let Some(column) = mistakes.keep(values::column_index(table, &path[0], name.span)) {
                by_column[column].push(FieldAssignment { path: path[1..].to_vec(), sql });
            }
        }
        let mut formulas = Vec::with_capacity(by_column.len());
        for (column, own) in by_column.iter().enumerate() {
            let is_set = !own.is_empty();
            let formula = is_set.then(|| self.column(&old_value(column), &table.fields[column], own));
            formulas.push(formula.and_then(|formula| mistakes.keep(formula)));
        }
        formulas
    }

    /// Binds the one expression that carries out all assignments to a column and to the fields inside it.
    fn column(
        &self,
        old_value: &str,
        field: &Field,
        assignments: &[FieldAssignment],
    ) -> Result<Formula, Mistake> {
        let sql = assigned_sql(old_value, field, assignments)?;
        // Inside the rebuilt struct, a constant that does not fit its field would show only once a row is set.
        for assignment in assignments {
            if self.casts
                && let DataType::Struct(fields) = &field.data_type
                && let Some(positions) = fields.positions_of(&assignment.path)
                && let Some(inner) = fields.fields_along(&positions).pop()
            {
                self.value(assignment.sql, inner)?;
            }
        }
        self.value(&At { value: Sql(sql), span: assignments[0].sql.span }, field)
    }
}

/// Unless it evolves the schema, Spark takes no struct that lacks a field of its column.
pub(super) fn check_has_every_field(given: &DataType, target: &Field, span: Span) -> Result<(), Mistake> {
    match lacking_field(given, &target.data_type) {
        Some(name) => {
            let message = format!("the value for `{}` lacks the field `{name}`", target.name);
            Err(Mistake::new(codes::INPUT_MISMATCH, span, message))
        }
        None => Ok(()),
    }
}

/// Finds a struct field, at any depth of `to`, that `from` has no value for.
pub(super) fn lacking_field<'a>(from: &DataType, to: &'a DataType) -> Option<&'a str> {
    if let (DataType::Struct(from), DataType::Struct(to)) = (from, to) {
        return to.fields.iter().find_map(|field| match from.field(&field.name) {
            Some(own) => lacking_field(&own.data_type, &field.data_type),
            None => Some(field.name.as_str()),
        });
    }
    from.children().into_iter().zip(to.children()).find_map(|((_, from), (_, to))| lacking_field(from, to))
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
