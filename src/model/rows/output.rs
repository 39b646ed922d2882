//! One column of derived rows, as a function of the source's row.

use std::sync::Arc;

use arrow::array::{ArrayRef, AsArray, BooleanArray, Int32Array, Int64Array};
use arrow::compute::kernels::{cmp, length::length, zip::zip};
use arrow::compute::{is_null, nullif};
use arrow::datatypes::Int32Type;

use super::{BuildError, evolve};
use crate::expr::{Expr, ExprError};
use crate::protocol::{DataType, Field, Schema, Value, arrays};
use crate::spec::grammar::Sql;
use crate::spec::{At, Mistake, Span, values};

/// An expression of the spec, which remembers where it was written.
#[derive(Clone, Debug)]
pub struct Formula {
    pub expr: Expr,
    pub span: Span,
    /// The `not null` column that takes the result, if that is where it goes.
    required_by: Option<String>,
}

impl Formula {
    /// Binds a condition over the columns of `schema`.
    pub fn predicate(sql: &At<Sql>, schema: &Schema) -> Result<Self, Mistake> {
        let expr =
            Expr::predicate(&sql.0, schema).map_err(|error| Mistake::in_expression(error, sql.span))?;
        Ok(Self { expr, span: sql.span, required_by: None })
    }

    /// Binds an expression over the columns of `schema`, whose result is stored in `target`.
    pub fn assigned(sql: &At<Sql>, schema: &Schema, target: &Field) -> Result<Self, Mistake> {
        Self::stored(Expr::assigned(&sql.0, schema, &target.data_type), sql, target)
    }

    /// Binds an expression of `generate`, whose result is stored in `target`.
    pub fn for_generate(sql: &At<Sql>, schema: &Schema, target: &Field) -> Result<Self, Mistake> {
        Self::stored(Expr::for_generate(&sql.0, schema, &target.data_type), sql, target)
    }

    /// An expression that is bound already, and whose result is not stored as it is.
    pub fn of(expr: Expr, span: Span) -> Self {
        Self { expr, span, required_by: None }
    }

    /// An expression that is bound already, and has the type of `target`.
    pub fn stored_in(expr: Expr, span: Span, target: &Field) -> Self {
        let required_by = if target.nullable { None } else { Some(target.name.clone()) };
        Self { expr, span, required_by }
    }

    fn stored(bound: Result<Expr, ExprError>, sql: &At<Sql>, target: &Field) -> Result<Self, Mistake> {
        let expr = bound.map_err(|error| Mistake::in_expression(error, sql.span))?;
        Ok(Self::stored_in(expr, sql.span, target))
    }

    /// Computes the value of each row.
    pub fn evaluate(&self, columns: &[ArrayRef], rows: usize) -> Result<ArrayRef, Mistake> {
        let result =
            self.expr.evaluate(columns, rows).map_err(|error| Mistake::in_expression(error, self.span))?;
        if let Some(column) = &self.required_by
            && result.logical_null_count() > 0
        {
            return Err(values::null_in_not_null(column, self.span));
        }
        Ok(result)
    }

    /// Says of each row whether the condition is true. One that is null counts as false.
    pub fn matches(&self, columns: &[ArrayRef], rows: usize) -> Result<BooleanArray, Mistake> {
        self.expr.matches(columns, rows).map_err(|error| Mistake::in_expression(error, self.span))
    }
}

/// How one column of derived rows is computed. A `usize` is the position of an input column.
#[derive(Clone, Debug)]
pub enum OutputColumn {
    /// The input column as it is.
    Column(usize),
    Constant(Value, DataType),
    Computed(Formula),
    /// The long `start + step * position`, which the caller has checked for overflow.
    Counter {
        start: i64,
        step: i64,
    },
    /// A column of an older schema, converted to its present type.
    Evolved(usize, Box<TypeEvolution>),
    /// The column, or the other output where the column is null.
    Coalesced(usize, Box<OutputColumn>),
    /// The protocol reads an empty string or binary in a partition column as null.
    BlankAsNull(Box<OutputColumn>),
}

/// The type that a column was written in, and the type that it has now.
#[derive(Clone, Debug)]
pub struct TypeEvolution {
    pub old_stored: DataType,
    pub new_stored: DataType,
    /// This is `new_stored` with display names.
    pub new_display: DataType,
}

fn leaves_of(data_type: &DataType) -> usize {
    data_type.children().into_iter().map(|(_, child)| leaves_of(child)).sum::<usize>().max(1)
}

impl OutputColumn {
    /// Makes outputs that copy the first `width` input columns.
    pub fn copies(width: usize) -> Vec<Self> {
        (0..width).map(Self::Column).collect()
    }

    /// Makes a column of longs that are all null, as a row id is before it is assigned.
    pub fn null_long() -> Self {
        Self::Constant(Value::Null, DataType::Long)
    }

    /// Whether this is the given input column, unchanged.
    pub(super) fn is_copy_of(&self, column: usize) -> bool {
        matches!(self, Self::Column(input) if *input == column)
    }

    /// Counts the leaves of the column. One that is copied counts as one, whatever it holds.
    pub(super) fn new_leaves(&self) -> usize {
        match self {
            Self::Constant(_, data_type) => leaves_of(data_type),
            Self::Computed(formula) => leaves_of(formula.expr.data_type()),
            Self::Evolved(_, types) => leaves_of(&types.new_display),
            Self::Column(_) | Self::Counter { .. } | Self::Coalesced(..) | Self::BlankAsNull(_) => 1,
        }
    }

    /// Sets the flag of each input column that this one reads.
    pub(super) fn mark_inputs(&self, needed: &mut [bool]) {
        match self {
            Self::Column(column) | Self::Evolved(column, _) => needed[*column] = true,
            Self::Computed(formula) => {
                for column in formula.expr.inputs() {
                    needed[*column] = true;
                }
            }
            Self::Constant(..) | Self::Counter { .. } => {}
            Self::Coalesced(column, otherwise) => {
                needed[*column] = true;
                otherwise.mark_inputs(needed);
            }
            Self::BlankAsNull(inner) => inner.mark_inputs(needed),
        }
    }

    /// Computes the column from the input rows, which are those at `positions`.
    pub(super) fn compute(&self, inputs: &[ArrayRef], positions: &[u32]) -> Result<ArrayRef, BuildError> {
        Ok(match self {
            Self::Column(column) => inputs[*column].clone(),
            Self::Constant(value, data_type) => arrays::repeat(value, data_type, positions.len())?,
            Self::Computed(formula) => formula.evaluate(inputs, positions.len())?,
            Self::Counter { start, step } => {
                // The product may overflow on the way to a sum that fits.
                let numbers =
                    positions.iter().map(|row| start.wrapping_add(step.wrapping_mul(i64::from(*row))));
                Arc::new(Int64Array::from_iter_values(numbers))
            }
            Self::Evolved(column, types) => {
                evolve(&inputs[*column], &types.old_stored, &types.new_stored, &types.new_display.to_arrow())?
            }
            Self::Coalesced(column, otherwise) => {
                let first_choice = &inputs[*column];
                zip(&is_null(first_choice)?, &otherwise.compute(inputs, positions)?, first_choice)?
            }
            Self::BlankAsNull(inner) => {
                let texts = inner.compute(inputs, positions)?;
                let lengths = length(&texts)?;
                let is_blank = cmp::eq(lengths.as_primitive::<Int32Type>(), &Int32Array::new_scalar(0))?;
                if is_blank.true_count() == 0 { texts } else { nullif(&texts, &is_blank)? }
            }
        })
    }
}
