//! The rules that a definition lays on rows: constraints, invariants, and columns that fill themselves.

use std::collections::HashMap;

use arrow::array::ArrayRef;

use super::rows::{Batch, Formula, LazyRows, OutputColumn};
use super::{BuildError, Definition};
use crate::compare::row_key;
use crate::diagnostic::codes::spec as codes;
use crate::protocol::lengths::{LengthLimit, LengthLimits, find_string};
use crate::protocol::{DataType, Field, Schema, Value, arrays, keys};
use crate::spec::grammar::Sql;
use crate::spec::{At, Mistake, Mistakes, Span};

/// At most this many rows are reported for one rule in one commit.
const REPORTED_ROWS: usize = 10;

/// A definition's SQL, bound to its columns.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// The constraints and invariants, each with the words that name it in a message.
    pub conditions: Vec<(String, Formula)>,
    /// What fills each column of a row that leaves it out.
    pub fillers: Vec<Filler>,
    /// Why `void` columns forbid new data files, if they do.
    pub unwritable: Option<&'static str>,
    /// The limit of each `char` and `varchar`.
    pub lengths: LengthLimits,
}

/// What a column holds in a row that gives it no value.
#[derive(Clone, Debug)]
pub enum Filler {
    /// The column's default, which is null if it declares none.
    Default(Value),
    Generated(Formula),
    Identity(Identity),
}

/// How an identity column numbers its rows.
#[derive(Clone, Copy, Debug)]
pub struct Identity {
    pub start: i64,
    pub step: i64,
    /// Whether a row may bring a value of its own.
    pub allow_explicit: bool,
}

impl Rules {
    /// Binds the SQL in a definition. A mistake is reported where `sql_spans` says that its SQL was written,
    /// or else at `span`.
    pub fn bind(
        definition: &Definition,
        sql_spans: &HashMap<String, Span>,
        span: Span,
        mistakes: &mut Mistakes,
    ) -> Self {
        let binder = RuleBinder { schema: &definition.schema, sql_spans, span };
        let conditions = binder.conditions(definition, mistakes);
        let mut fillers = Vec::with_capacity(definition.width());
        for field in &definition.schema.fields {
            fillers.push(mistakes.keep(binder.filler(field)).unwrap_or(Filler::Default(Value::Null)));
        }
        let lengths =
            if definition.holds_to_lengths { definition.schema.length_limits() } else { LengthLimits::new() };
        let rules = Self { conditions, fillers, unwritable: why_unwritable(definition), lengths };
        let generated = rules.generated().map(|(_, formula)| formula);
        for formula in rules.conditions.iter().map(|(_, formula)| formula).chain(generated) {
            mistakes.keep(definition.check_reads_no_char(&formula.expr, &definition.schema, formula.span));
        }
        rules
    }

    /// Lists the position and the expression of each generated column.
    pub fn generated(&self) -> impl Iterator<Item = (usize, &Formula)> {
        self.fillers.iter().enumerate().filter_map(|(column, filler)| match filler {
            Filler::Generated(formula) => Some((column, formula)),
            Filler::Default(_) | Filler::Identity(_) => None,
        })
    }

    /// Lists the position and the numbering of each identity column.
    pub fn identities(&self) -> impl Iterator<Item = (usize, Identity)> {
        self.fillers.iter().enumerate().filter_map(|(column, filler)| match filler {
            Filler::Identity(identity) => Some((column, *identity)),
            Filler::Default(_) | Filler::Generated(_) => None,
        })
    }

    /// Lists the SQL of every rule that [`Self::enforce`] checks.
    pub fn enforced_sql(&self) -> Vec<&str> {
        let conditions = self.conditions.iter().map(|(_, formula)| formula.expr.sql());
        let generated = self.generated().map(|(_, formula)| formula.expr.sql());
        conditions.chain(generated).collect()
    }

    /// Whether these rules of `definition` read the same columns, unchanged, as the `earlier` rules of `before`.
    pub fn read_the_same(&self, definition: &Definition, earlier: &Rules, before: &Definition) -> bool {
        self.lengths == earlier.lengths && self.fields_read(definition) == earlier.fields_read(before)
    }

    /// Lists the columns that [`Self::enforce`] reads, under their display names and under their stored names.
    fn fields_read<'a>(&self, definition: &'a Definition) -> Vec<[&'a Field; 2]> {
        let mut columns: Vec<usize> = self.lengths.keys().map(|path| path[0]).collect();
        for (_, formula) in &self.conditions {
            columns.extend(formula.expr.inputs());
        }
        for (column, formula) in self.generated() {
            columns.push(column);
            columns.extend(formula.expr.inputs());
        }
        columns
            .into_iter()
            .map(|column| [&definition.schema.fields[column], &definition.stored.fields[column]])
            .collect()
    }

    /// Reports the rows that break a rule. `span_of` finds a row in the spec by its position.
    pub fn enforce(
        &self,
        rows: &LazyRows,
        schema: &Schema,
        span_of: &dyn Fn(u32) -> Span,
        mistakes: &mut Mistakes,
    ) -> Result<(), BuildError> {
        for (path, limit) in &self.lengths {
            for position in rows_with_long_strings(rows, path, *limit)? {
                let row = show_row(rows, position, schema)?;
                let name = &schema.fields[path[0]].name;
                let message = format!("the row {row} has a string that is too long for {limit} in `{name}`");
                let help = "the length counts code points, and trailing spaces too";
                mistakes.add(Mistake::new(codes::CONSTRAINT, span_of(position), message).help(help));
            }
        }
        for (rule, formula) in &self.conditions {
            for position in rows_that_fail(rows, formula)? {
                let row = show_row(rows, position, schema)?;
                mistakes.add(broken_rule(&row, rule, formula, span_of(position)));
            }
        }
        for (column, formula) in self.generated() {
            let field = &schema.fields[column];
            for position in wrongly_generated_rows(rows, column, &field.data_type, formula)? {
                let row = show_row(rows, position, schema)?;
                let rule = format!("the expression that generates `{}`", field.name);
                mistakes.add(broken_rule(&row, &rule, formula, span_of(position)));
            }
        }
        Ok(())
    }
}

fn broken_rule(row: &Value, rule: &str, formula: &Formula, span: Span) -> Mistake {
    Mistake::new(codes::CONSTRAINT, span, format!("the row {row} breaks {rule}"))
        .help(format!("it is `{}`", formula.expr.sql()))
}

fn why_unwritable(definition: &Definition) -> Option<&'static str> {
    if definition.partition_by.len() == definition.width() {
        return Some("every column is a partition column");
    }
    if let Some(cause) = definition.schema.unwritable_void() {
        return Some(cause);
    }
    for (column, field) in definition.schema.fields.iter().enumerate() {
        if field.data_type != DataType::Void && !definition.partition_by.contains(&column) {
            return None;
        }
    }
    Some("every data column is void")
}

/// Whether a column is a generated column or an identity column.
pub fn is_generated_or_identity(field: &Field) -> bool {
    field.metadata.contains_key(keys::GENERATION_EXPRESSION)
        || field.metadata.contains_key(keys::IDENTITY_START)
}

/// The arguments of [`Rules::bind`] that every rule needs.
struct RuleBinder<'a> {
    schema: &'a Schema,
    sql_spans: &'a HashMap<String, Span>,
    span: Span,
}

impl RuleBinder<'_> {
    fn locate(&self, sql: &str) -> At<Sql> {
        At { value: Sql(sql.to_owned()), span: self.sql_spans.get(sql).copied().unwrap_or(self.span) }
    }

    fn conditions(&self, definition: &Definition, mistakes: &mut Mistakes) -> Vec<(String, Formula)> {
        let mut unbound = Vec::new();
        for (key, sql) in &definition.properties {
            if let Some(name) = key.strip_prefix(keys::CONSTRAINT_PREFIX) {
                unbound.push((format!("the constraint `{name}`"), self.locate(sql)));
            }
        }
        for field in &self.schema.fields {
            let Some(invariant) = field.invariant() else { continue };
            let rule = format!("the invariant of `{}`", field.name);
            match invariant {
                Ok(sql) => unbound.push((rule, self.locate(&sql))),
                Err(cause) => {
                    mistakes.add(Mistake::new(codes::BAD_EXPRESSION, self.span, format!("{rule}: {cause}")))
                }
            }
        }
        let mut conditions = Vec::new();
        for (rule, sql) in unbound {
            if let Some(formula) = mistakes.keep(Formula::predicate(&sql, self.schema)) {
                conditions.push((rule, formula));
            }
        }
        conditions
    }

    fn filler(&self, field: &Field) -> Result<Filler, Mistake> {
        if let Some(sql) = field.metadata_text(keys::GENERATION_EXPRESSION) {
            self.generation(field, &self.locate(sql)).map(Filler::Generated)
        } else if let Some(sql) = field.metadata_text(keys::DEFAULT) {
            default_value(field, &self.locate(sql)).map(Filler::Default)
        } else if let Some(start) = metadata_number(field, keys::IDENTITY_START) {
            self.identity(field, start).map(Filler::Identity)
        } else {
            Ok(Filler::Default(Value::Null))
        }
    }

    fn generation(&self, field: &Field, sql: &At<Sql>) -> Result<Formula, Mistake> {
        let formula = Formula::assigned(sql, self.schema, field)?;
        if field.data_type == DataType::Variant {
            return Err(illegal_column(field, sql.span, "a generated column cannot be a variant"));
        }
        if formula.expr.inputs().iter().any(|column| is_generated_or_identity(&self.schema.fields[*column])) {
            let cause = "a generated column cannot read a generated or identity column";
            return Err(illegal_column(field, sql.span, cause));
        }
        Ok(formula)
    }

    fn identity(&self, field: &Field, start: i64) -> Result<Identity, Mistake> {
        let step = metadata_number(field, keys::IDENTITY_STEP).unwrap_or(1);
        if step == 0 {
            return Err(illegal_column(field, self.span, "an identity's step cannot be 0"));
        }
        if field.data_type != DataType::Long {
            return Err(illegal_column(field, self.span, "an identity column is of type long"));
        }
        let allow_explicit = field.metadata.get(keys::IDENTITY_ALLOW_EXPLICIT) == Some(&true.into());
        Ok(Identity { start, step, allow_explicit })
    }
}

fn default_value(field: &Field, sql: &At<Sql>) -> Result<Value, Mistake> {
    // A default reads no column, so it is computed once, for a row that has none.
    let array = Formula::assigned(sql, &Schema::default(), field)?.evaluate(&[], 1)?;
    let value = arrays::value_at(&array, 0, &field.data_type);
    if field.data_type == DataType::Variant && !value.is_null() {
        return Err(illegal_column(field, sql.span, "a variant's default is null"));
    }
    Ok(value)
}

/// The entry of a field's metadata under this key, if it is a whole number.
pub fn metadata_number(field: &Field, key: &str) -> Option<i64> {
    field.metadata.get(key)?.as_i64()
}

fn illegal_column(field: &Field, span: Span, cause: &str) -> Mistake {
    Mistake::new(codes::ILLEGAL_SCHEMA, span, format!("`{}`: {cause}", field.name))
}

/// Finds the first few rows of which the condition is false or null.
pub fn rows_that_fail(rows: &LazyRows, condition: &Formula) -> Result<Vec<u32>, BuildError> {
    first_rows(rows, condition.expr.inputs(), |batch| {
        let matches = condition.matches(&batch.columns, batch.len)?;
        let fails = !matches.values();
        Ok(fails.set_indices().collect())
    })
}

/// Finds the first few rows in which a string at the path is past its limit.
fn rows_with_long_strings(
    rows: &LazyRows,
    path: &[usize],
    limit: LengthLimit,
) -> Result<Vec<u32>, BuildError> {
    first_rows(rows, &path[..1], |batch| {
        let mut found = Vec::new();
        for row in 0..batch.len {
            let column = &batch.columns[path[0]];
            if find_string(column, row, &path[1..], &|text| text.chars().count() > limit.length()).is_some() {
                found.push(row);
            }
        }
        Ok(found)
    })
}

/// Finds the first few rows in which a generated column does not hold the value of its expression.
fn wrongly_generated_rows(
    rows: &LazyRows,
    column: usize,
    data_type: &DataType,
    formula: &Formula,
) -> Result<Vec<u32>, BuildError> {
    let mut wanted = formula.expr.inputs().to_vec();
    wanted.push(column);
    first_rows(rows, &wanted, |batch| {
        let generated = formula.evaluate(&batch.columns, batch.len)?;
        Ok(differing_rows(&batch.columns[column], &generated, data_type))
    })
}

/// Gives the positions of the first few rows that `find` picks out of their batches.
fn first_rows(
    rows: &LazyRows,
    wanted: &[usize],
    find: impl Fn(&Batch) -> Result<Vec<usize>, BuildError> + Sync,
) -> Result<Vec<u32>, BuildError> {
    let mut found = Vec::new();
    rows.scan(
        wanted,
        |batch| Ok((batch.start, find(&batch)?)),
        |(start, rows)| {
            let room = REPORTED_ROWS - found.len();
            found.extend(rows.into_iter().take(room).map(|row| start + row as u32));
            Ok(())
        },
    )?;
    Ok(found)
}

/// Finds the rows where two arrays are not equal under SQL's `<=>`, for which null equals null.
fn differing_rows(left: &ArrayRef, right: &ArrayRef, data_type: &DataType) -> Vec<usize> {
    let mut differing = Vec::new();
    if left == right {
        return differing;
    }
    for row in 0..left.len() {
        let left = arrays::value_at(left, row, data_type);
        let right = arrays::value_at(right, row, data_type);
        let differs = match left.compare(&right) {
            Some(order) => order.is_ne(),
            // Nulls and nested values have no order.
            None => row_key(&[left]) != row_key(&[right]),
        };
        if differs {
            differing.push(row);
        }
    }
    differing
}

/// Computes one row as a struct of the columns of `schema`, which is how a message shows it.
pub fn show_row(rows: &LazyRows, position: u32, schema: &Schema) -> Result<Value, BuildError> {
    let wanted: Vec<usize> = (0..schema.fields.len()).collect();
    let columns = rows.rows_at(&[position], &wanted)?;
    Ok(Value::Struct(arrays::row_at(&columns, 0, schema)))
}

/// Wraps the output for a column so that it holds what a reader will see: an empty partition value is null.
pub fn as_read(output: OutputColumn, column: usize, definition: &Definition) -> OutputColumn {
    let is_text = matches!(definition.schema.fields[column].data_type, DataType::String | DataType::Binary);
    if is_text && definition.partition_by.contains(&column) {
        OutputColumn::BlankAsNull(Box::new(output))
    } else {
        output
    }
}
