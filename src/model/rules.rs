//! The rules that a definition lays on rows: constraints, invariants, and columns that fill themselves.

use std::collections::HashMap;

use arrow::array::ArrayRef;

use super::Definition;
use super::rows::{Batch, BuildError, Formula, LazyRows, OutputColumn};
use crate::compare::row_key;
use crate::diagnostic::codes::spec as codes;
use crate::protocol::{DataType, Field, Schema, Value, arrays, keys};
use crate::spec::grammar::Sql;
use crate::spec::{At, Mistake, Mistakes, Span};

/// Rows reported for one rule in one commit.
const REPORTED_ROWS: usize = 10;

#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// Each with its name for messages.
    pub conditions: Vec<(String, Formula)>,
    /// What fills each column of a row that leaves it out.
    pub fillers: Vec<Filler>,
    /// Why `void` columns forbid new data files, if they do.
    pub unwritable: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub enum Filler {
    Default(Value),
    Generated(Formula),
    Identity(Identity),
}

#[derive(Clone, Copy, Debug)]
pub struct Identity {
    pub start: i64,
    pub step: i64,
    pub allow_explicit: bool,
}

impl Rules {
    /// Binds the SQL in a definition. `written` says where each text stands in the spec.
    pub fn bind(
        definition: &Definition,
        written: &HashMap<String, Span>,
        span: Span,
        mistakes: &mut Mistakes,
    ) -> Self {
        let schema = &definition.schema;
        let located =
            |sql: &str| At { value: Sql(sql.to_owned()), span: written.get(sql).copied().unwrap_or(span) };
        let constraints = definition.properties.iter().filter_map(|(key, sql)| {
            Some((
                format!("the constraint `{}`", key.strip_prefix(keys::CONSTRAINT_PREFIX)?),
                Ok(sql.clone()),
            ))
        });
        let invariants = schema
            .fields
            .iter()
            .filter_map(|field| Some((format!("the invariant of `{}`", field.name), field.invariant()?)));
        let condition = |(name, sql): (String, Result<String, String>)| {
            let sql =
                sql.map_err(|cause| Mistake::new(codes::BAD_EXPRESSION, span, format!("{name}: {cause}")));
            Some((name, mistakes.keep(sql.and_then(|sql| Formula::predicate(&located(&sql), schema)))?))
        };
        let conditions = constraints.chain(invariants).filter_map(condition).collect();
        let fillers = schema
            .fields
            .iter()
            .map(|field| {
                mistakes.keep(filler(field, schema, &located, span)).unwrap_or(Filler::Default(Value::Null))
            })
            .collect();
        let is_stored = |(column, field): (usize, &Field)| {
            field.data_type != DataType::Void && !definition.partition_by.contains(&column)
        };
        let stores_nothing = !schema.fields.iter().enumerate().any(is_stored);
        Self {
            conditions,
            fillers,
            unwritable: schema.unwritable_void().or(stores_nothing.then_some("every data column is void")),
        }
    }

    pub fn generated(&self) -> impl Iterator<Item = (usize, &Formula)> {
        self.fillers.iter().enumerate().filter_map(|(column, filler)| match filler {
            Filler::Generated(formula) => Some((column, formula)),
            _ => None,
        })
    }

    pub fn identities(&self) -> impl Iterator<Item = (usize, Identity)> {
        self.fillers.iter().enumerate().filter_map(|(column, filler)| match filler {
            Filler::Identity(identity) => Some((column, *identity)),
            _ => None,
        })
    }

    /// Every expression that reads columns.
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.conditions.iter().map(|(_, formula)| formula).chain(self.generated().map(|(_, formula)| formula))
    }

    /// Reports the rows that break a rule. `span_of` finds a row in the spec by its position.
    pub fn enforce(
        &self,
        rows: &LazyRows,
        schema: &Schema,
        span_of: &dyn Fn(u32) -> Span,
        mistakes: &mut Mistakes,
    ) -> Result<(), BuildError> {
        let mut report = |broken: Vec<u32>, rule: &str, formula: &Formula| {
            for position in broken {
                let message = format!("the row {} breaks {rule}", show_row(rows, position, schema)?);
                mistakes.add(
                    Mistake::new(codes::CONSTRAINT, span_of(position), message)
                        .help(format!("it is `{}`", formula.expr.sql())),
                );
            }
            Ok::<_, BuildError>(())
        };
        for (name, formula) in &self.conditions {
            report(rows_that_fail(rows, formula)?, name, formula)?;
        }
        for (column, formula) in self.generated() {
            let field = &schema.fields[column];
            let differing = |batch: &Batch| {
                Ok(differing_rows(
                    &batch.columns[column],
                    &formula.evaluate(&batch.columns, batch.len)?,
                    &field.data_type,
                ))
            };
            let broken = first_rows(rows, &[formula.expr.inputs(), &[column]].concat(), differing)?;
            report(broken, &format!("the expression that generates `{}`", field.name), formula)?;
        }
        Ok(())
    }
}

fn filler(
    field: &Field,
    schema: &Schema,
    located: &dyn Fn(&str) -> At<Sql>,
    span: Span,
) -> Result<Filler, Mistake> {
    let illegal = |span, message: &str| {
        Err(Mistake::new(codes::ILLEGAL_SCHEMA, span, format!("`{}`: {message}", field.name)))
    };
    if let Some(sql) = field.metadata_text(keys::GENERATION_EXPRESSION).map(located) {
        let formula = Formula::assigned(&sql, schema, field)?;
        let fills_itself = |column: &usize| {
            [keys::GENERATION_EXPRESSION, keys::IDENTITY_START]
                .iter()
                .any(|key| schema.fields[*column].metadata.contains_key(*key))
        };
        return match () {
            () if field.data_type == DataType::Variant => {
                illegal(sql.span, "a generated column cannot be a variant")
            }
            () if formula.expr.inputs().iter().any(fills_itself) => {
                illegal(sql.span, "a generated column cannot read a generated or identity column")
            }
            () => Ok(Filler::Generated(formula)),
        };
    }
    if let Some(sql) = field.metadata_text(keys::DEFAULT).map(located) {
        let value = arrays::value_at(
            &Formula::assigned(&sql, &Schema::default(), field)?.evaluate(&[], 1)?,
            0,
            &field.data_type,
        );
        let allowed = field.data_type != DataType::Variant || value.is_null();
        return if allowed {
            Ok(Filler::Default(value))
        } else {
            illegal(sql.span, "a variant's default is null")
        };
    }
    let number = |key| field.metadata.get(key).and_then(serde_json::Value::as_i64);
    match (number(keys::IDENTITY_START), number(keys::IDENTITY_STEP).unwrap_or(1)) {
        (None, _) => Ok(Filler::Default(Value::Null)),
        (_, 0) => illegal(span, "an identity's step cannot be 0"),
        _ if field.data_type != DataType::Long => illegal(span, "an identity column is of type long"),
        (Some(start), step) => Ok(Filler::Identity(Identity {
            start,
            step,
            allow_explicit: field.metadata.get(keys::IDENTITY_ALLOW_EXPLICIT) == Some(&true.into()),
        })),
    }
}

/// The first few rows of which the condition is false or null.
pub fn rows_that_fail(rows: &LazyRows, condition: &Formula) -> Result<Vec<u32>, BuildError> {
    first_rows(rows, condition.expr.inputs(), |batch| {
        Ok((!condition.matches(&batch.columns, batch.len)?.values()).set_indices().collect())
    })
}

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
            found.extend(rows.into_iter().map(|row| start + row as u32).take(REPORTED_ROWS - found.len()));
            Ok(())
        },
    )?;
    Ok(found)
}

/// The rows where two arrays are not equal under `<=>`.
fn differing_rows(left: &ArrayRef, right: &ArrayRef, data_type: &DataType) -> Vec<usize> {
    let differs = |row: &usize| {
        let (left, right) =
            (arrays::value_at(left, *row, data_type), arrays::value_at(right, *row, data_type));
        left.compare(&right).map_or_else(|| row_key(&[left]) != row_key(&[right]), |order| order.is_ne())
    };
    if left == right { Vec::new() } else { (0..left.len()).filter(differs).collect() }
}

pub fn show_row(rows: &LazyRows, position: u32, schema: &Schema) -> Result<Value, BuildError> {
    let columns: Vec<usize> = (0..schema.fields.len()).collect();
    Ok(Value::Struct(arrays::row_at(&rows.rows_at(&[position], &columns)?, 0, schema)))
}

/// Wraps the output for a column so that it holds what a reader will see.
pub fn as_read(output: OutputColumn, column: usize, definition: &Definition) -> OutputColumn {
    let is_text = matches!(definition.schema.fields[column].data_type, DataType::String | DataType::Binary);
    if is_text && definition.partition_by.contains(&column) {
        OutputColumn::BlankAsNull(Box::new(output))
    } else {
        output
    }
}
