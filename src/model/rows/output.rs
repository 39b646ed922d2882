//! One column of derived rows, as a function of the source's row.

use std::sync::Arc;

use arrow::array::{ArrayRef, AsArray, BooleanArray, Int32Array, Int64Array};
use arrow::compute::kernels::{cmp, length::length, zip::zip};
use arrow::compute::{is_null, nullif};

use super::{BuildError, evolve};
use crate::expr::Expr;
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
    pub fn predicate(sql: &At<Sql>, schema: &Schema) -> Result<Self, Mistake> {
        let expr =
            Expr::predicate(&sql.0, schema).map_err(|error| Mistake::in_expression(error, sql.span))?;
        Ok(Self { expr, span: sql.span, required_by: None })
    }

    /// An expression over `schema` whose result is stored in `target`.
    pub fn assigned(sql: &At<Sql>, schema: &Schema, target: &Field) -> Result<Self, Mistake> {
        let expr = Expr::assigned(&sql.0, schema, &target.data_type)
            .map_err(|error| Mistake::in_expression(error, sql.span))?;
        Ok(Self { expr, span: sql.span, required_by: (!target.nullable).then(|| target.name.clone()) })
    }

    pub fn evaluate(&self, columns: &[ArrayRef], rows: usize) -> Result<ArrayRef, Mistake> {
        let result =
            self.expr.evaluate(columns, rows).map_err(|error| Mistake::in_expression(error, self.span))?;
        match &self.required_by {
            Some(column) if result.logical_null_count() > 0 => {
                Err(values::null_in_not_null(column, self.span))
            }
            _ => Ok(result),
        }
    }

    pub fn matches(&self, columns: &[ArrayRef], rows: usize) -> Result<BooleanArray, Mistake> {
        self.expr.matches(columns, rows).map_err(|error| Mistake::in_expression(error, self.span))
    }
}

#[derive(Clone, Debug)]
pub enum OutputColumn {
    Column(usize),
    Constant(Value, DataType),
    Computed(Formula),
    /// `start + step * position`, which the caller has checked for overflow.
    Counter {
        start: i64,
        step: i64,
    },
    /// A column of an older schema in today's: the two stored types, then today's logical one.
    Evolved(usize, Box<[DataType; 3]>),
    /// The column, or the other output where it is null.
    Coalesced(usize, Box<OutputColumn>),
    /// The protocol reads an empty string or binary in a partition column as null.
    BlankAsNull(Box<OutputColumn>),
}

impl OutputColumn {
    pub(super) fn mark_inputs(&self, needed: &mut [bool]) {
        match self {
            Self::Column(column) | Self::Evolved(column, _) => needed[*column] = true,
            Self::Computed(formula) => formula.expr.inputs().iter().for_each(|column| needed[*column] = true),
            Self::Constant(..) | Self::Counter { .. } => {}
            Self::Coalesced(column, otherwise) => {
                needed[*column] = true;
                otherwise.mark_inputs(needed);
            }
            Self::BlankAsNull(inner) => inner.mark_inputs(needed),
        }
    }

    /// `at` holds the positions of the input rows.
    pub(super) fn compute(&self, inputs: &[ArrayRef], at: &[u32]) -> Result<ArrayRef, BuildError> {
        Ok(match self {
            Self::Column(column) => inputs[*column].clone(),
            Self::Constant(value, data_type) => arrays::repeat(value, data_type, at.len())?,
            Self::Computed(formula) => formula.evaluate(inputs, at.len())?,
            Self::Counter { start, step } => Arc::new(Int64Array::from_iter_values(
                at.iter().map(|row| start.wrapping_add(step.wrapping_mul(i64::from(*row)))),
            )),
            Self::Evolved(column, types) => {
                evolve(&inputs[*column], &types[0], &types[1], &types[2].to_arrow())?
            }
            Self::Coalesced(column, otherwise) => {
                zip(&is_null(&inputs[*column])?, &otherwise.compute(inputs, at)?, &inputs[*column])?
            }
            Self::BlankAsNull(inner) => {
                let texts = inner.compute(inputs, at)?;
                let blank = cmp::eq(
                    length(&texts)?.as_primitive::<arrow::datatypes::Int32Type>(),
                    &Int32Array::new_scalar(0),
                )?;
                if blank.true_count() == 0 { texts } else { nullif(&texts, &blank)? }
            }
        })
    }
}
