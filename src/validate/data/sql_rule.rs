//! Holds rows to one constraint, invariant or generation expression.
//!
//! The protocol names no SQL dialect, and nothing records the writer's time zone. So a row that breaks a rule
//! proves the table invalid only if the rule depends on neither.

use arrow::array::timezone::Tz;
use arrow::array::{ArrayRef, AsArray, RecordBatch};
use arrow::buffer::BooleanBuffer;

use super::file::LiveRows;
use super::zones;
use crate::compare::CharPadding;
use crate::diagnostic::codes::data::{BROKEN_CONSTRAINT, UNCHECKED_SQL, WRONG_GENERATED};
use crate::diagnostic::{Diagnostic, Location};
use crate::expr::{Expr, ExprError};
use crate::protocol::arrays::value_at;
use crate::protocol::{DataType, Schema, Value};
use crate::reader::ReadError;
use crate::validate::diagnostics::unproven;

/// The constraint or the column that a piece of SQL belongs to.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum SqlOwner {
    Constraint(String),
    Invariant(String),
    GeneratedColumn(String),
}

impl std::fmt::Display for SqlOwner {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Constraint(name) => write!(f, "constraint `{name}`"),
            Self::Invariant(column) => write!(f, "the invariant of `{column}`"),
            Self::GeneratedColumn(column) => write!(f, "the expression of `{column}`"),
        }
    }
}

/// A piece of SQL that each row must satisfy.
pub struct SqlRule {
    pub owner: SqlOwner,
    pub expression: Expr,
    /// The index of the column that must equal the expression. Without one, the expression must be true.
    pub generates: Option<usize>,
}

impl SqlRule {
    /// Gives a diagnostic for a row that breaks the rule in UTC: the first that proves the table invalid, or else
    /// the first.
    pub fn check(&self, schema: &Schema, rows: &LiveRows) -> Option<Diagnostic> {
        self.diagnose(schema, rows).unwrap_or_else(|error| {
            let message = format!("dat cannot evaluate `{}` here: {}", self.expression.sql(), error.message);
            Some(Diagnostic::new(UNCHECKED_SQL, message, Location::file(rows.file)))
        })
    }

    fn diagnose(&self, schema: &Schema, rows: &LiveRows) -> Result<Option<Diagnostic>, ExprError> {
        let broken = self.broken_rows(schema, &rows.batch, None);
        let expression = &self.expression;
        if !expression.depends_on_zone() && !expression.depends_on_dialect() && !self.reads_char(schema) {
            // One row that cannot be evaluated fails the whole batch, so any row may then be broken.
            let all = BooleanBuffer::new_set(rows.batch.num_rows());
            for row in broken.as_ref().unwrap_or(&all).set_indices() {
                let alone = rows.batch.slice(row, 1);
                if self.is_surely_broken_by(&alone) {
                    return self.describe(schema, &alone, rows.location(row, None)).map(Some);
                }
            }
        }
        let Some(row) = broken?.set_indices().next() else { return Ok(None) };
        let diagnostic = self.describe(schema, &rows.batch.slice(row, 1), rows.location(row, None))?;
        if expression.depends_on_zone() {
            let message = format!("in UTC, which the writer may not have used, {}", diagnostic.message);
            let code = UNCHECKED_SQL;
            return Ok(Some(Diagnostic { code, severity: code.severity, message, ..diagnostic }));
        }
        let doubt = if self.reads_char(schema) {
            "the writer may have padded the char, or what it is compared with"
        } else {
            "the writer's SQL dialect may give another answer than Spark's"
        };
        Ok(Some(unproven(diagnostic, doubt)))
    }

    /// Whether a batch of one row breaks the rule, and meets no value that dialects compare differently.
    fn is_surely_broken_by(&self, row: &RecordBatch) -> bool {
        matches!(self.expression.depends_on_dialect_for(row.columns(), 1), Ok(false))
            && self.satisfying_rows(row, None).is_ok_and(|holds| !holds.value(0))
    }

    fn reads_char(&self, schema: &Schema) -> bool {
        self.expression.inputs().iter().any(|column| schema.fields[*column].has_char())
    }

    /// The rows that break the rule in a zone, both with the padding of their chars and without it.
    fn broken_rows(
        &self,
        schema: &Schema,
        batch: &RecordBatch,
        zone: Option<Tz>,
    ) -> Result<BooleanBuffer, ExprError> {
        let mut holds = self.satisfying_rows(batch, zone)?;
        // Spark pads the text that it compares a char with, which is to compare without the padding.
        if self.reads_char(schema) && holds.count_set_bits() < holds.len() {
            holds = &holds | &self.satisfying_rows(&CharPadding::of(schema).trim(batch), zone)?;
        }
        Ok(!&holds)
    }

    fn satisfying_rows(&self, batch: &RecordBatch, zone: Option<Tz>) -> Result<BooleanBuffer, ExprError> {
        let computed = self.expression.evaluate_in(zone, batch.columns(), batch.num_rows())?;
        if let Some(generated) = self.generates {
            return Ok(equal_rows(batch.column(generated), &computed, self.expression.data_type()));
        }
        let flags = computed.as_boolean().values();
        Ok(match computed.nulls() {
            Some(nulls) => flags & nulls.inner(),
            None => flags.clone(),
        })
    }

    /// The name of a zone in which every row of a file satisfies the rule. `scan` reads the file from its start.
    pub fn fitting_zone<Batches>(
        &self,
        schema: &Schema,
        scan: impl Fn() -> Batches,
    ) -> Result<Option<String>, ReadError>
    where
        Batches: Iterator<Item = Result<RecordBatch, ReadError>>,
    {
        // A row that has refuted one zone refutes most others, at a fraction of the whole file's cost.
        let mut witnesses = Vec::new();
        'zones: for (name, zone) in zones::all() {
            if witnesses.iter().any(|rows| self.refutation(schema, rows, zone).is_some()) {
                continue;
            }
            for batch in scan() {
                if let Some(witness) = self.refutation(schema, &batch?, zone) {
                    witnesses.push(witness);
                    continue 'zones;
                }
            }
            return Ok(Some(name));
        }
        Ok(None)
    }

    /// A part of the batch that does not satisfy the rule in a zone, if there is one.
    fn refutation(&self, schema: &Schema, batch: &RecordBatch, zone: Tz) -> Option<RecordBatch> {
        match self.broken_rows(schema, batch, Some(zone)) {
            Ok(broken) => broken.set_indices().next().map(|row| batch.slice(row, 1)),
            Err(_) => Some(batch.clone()),
        }
    }

    /// The error for a batch of one row that breaks the rule, with the values that the rule reads.
    fn describe(&self, schema: &Schema, row: &RecordBatch, at: Location) -> Result<Diagnostic, ExprError> {
        let sql = self.expression.sql();
        let mut diagnostic = match self.generates {
            None => Diagnostic::new(BROKEN_CONSTRAINT, format!("a row breaks {} ({sql})", self.owner), at),
            Some(column) => {
                let field = &schema.fields[column];
                let stored = value_at(row.column(column), 0, &field.data_type);
                let right = value_at(&self.expression.evaluate(row.columns(), 1)?, 0, &field.data_type);
                let message =
                    format!("the generated column has {stored}, but its expression `{sql}` gives {right}");
                Diagnostic::new(WRONG_GENERATED, message, Location { field: Some(field.name.clone()), ..at })
            }
        };
        let mut inputs = Vec::new();
        for &column in self.expression.inputs() {
            let field = &schema.fields[column];
            inputs.push(format!("{} = {}", field.name, value_at(row.column(column), 0, &field.data_type)));
        }
        if !inputs.is_empty() {
            diagnostic.help = Some(format!("the row has {}", inputs.join(", ")));
        }
        Ok(diagnostic)
    }
}

fn equal_rows(a: &ArrayRef, b: &ArrayRef, data_type: &DataType) -> BooleanBuffer {
    // Comparing whole arrays is quick, but unequal arrays can still hold equal values.
    if a == b {
        return BooleanBuffer::new_set(a.len());
    }
    BooleanBuffer::collect_bool(a.len(), |row| {
        are_equal(&value_at(a, row, data_type), &value_at(b, row, data_type))
    })
}

/// Values that have no order, such as nulls and arrays, are compared by their text.
fn are_equal(a: &Value, b: &Value) -> bool {
    match a.compare(b) {
        Some(order) => order.is_eq(),
        None => a.to_string() == b.to_string(),
    }
}
