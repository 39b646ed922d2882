//! Expressions: a subset of Spark SQL under its ANSI rules, bound to a schema and evaluated on Arrow arrays.
//!
//! SQL passes through four stages. `tokens` splits the text, `parser` makes the syntax tree of `syntax`,
//! `bind` makes the typed tree of `tree`, and `evaluate` runs that tree on a batch of rows.

mod arithmetic;
mod bind;
mod calls;
mod cast;
mod coerce;
mod compare;
mod decimal;
mod demand;
mod dialect;
mod error;
mod evaluate;
mod filter;
mod from_text;
#[cfg(any(test, feature = "deltalake"))]
mod from_tree;
mod functions;
mod intervals;
mod join;
mod kernel;
mod kinds;
mod like;
pub mod limits;
mod literal;
mod lookups;
mod nested;
mod operators;
mod parser;
mod portable;
mod qualifiers;
mod quoting;
mod respell;
mod syntax;
#[cfg(test)]
mod tests;
mod to_sql;
mod to_text;
mod tokens;
mod tree;
mod types;
mod zone;

use std::cell::Cell;
use std::sync::Arc;

use arrow::array::timezone::Tz;
use arrow::array::{ArrayRef, AsArray, BooleanArray};

use crate::protocol::{DataType, Schema};
use bind::Binder;
pub use cast::Conversion;
pub use demand::{Demand, OrderedKey, ordered_keys};
pub use error::ExprError;
use error::ExprResult;
use evaluate::RowScope;
pub use join::JoinEquality;
pub use parser::expression_length;
pub use portable::{ExpressionTree, TreeOperator};
pub use qualifiers::{column_reference, qualified, qualifier_of};
pub use quoting::unasked_text;
pub use respell::with_greatest_float_respelt;
pub use to_sql::{identifier, literal};
pub use tokens::{SqlToken, located_tokens};
use tree::ExprNode;
pub use types::{parse_column_type, parse_type, type_length};

/// An expression whose names and types have been checked. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Expr(Arc<BoundExpr>);

#[derive(Debug)]
struct BoundExpr {
    sql: String,
    root: ExprNode,
    inputs: Vec<usize>,
    depends_on_dialect: bool,
}

impl Expr {
    /// Parses an expression of any type, and checks it against the schema.
    pub fn bind(sql: &str, schema: &Schema) -> ExprResult<Self> {
        Self::build(sql, Binder::new(schema), Ok)
    }

    /// Binds a condition, which must be a boolean or `NULL`.
    pub fn predicate(sql: &str, schema: &Schema) -> ExprResult<Self> {
        Self::build(sql, Binder::new(schema), |root| coerce::condition(root, "a condition"))
    }

    /// Binds a value for a column of type `target`, which is stored by the rule of [`store`].
    pub fn assigned(sql: &str, schema: &Schema, target: &DataType) -> ExprResult<Self> {
        Self::stored(sql, Binder::new(schema), target)
    }

    /// Makes the expression that reads the column at a position, even if another column has its name.
    pub fn column(schema: &Schema, index: usize) -> ExprResult<Self> {
        let root = Binder::new(schema).column_at(index)?;
        Ok(Self::of_root(column_reference(&schema.fields[index]), root, false))
    }

    /// Converts the result, as for a column of another type.
    pub fn to_type(&self, target: &DataType, conversion: Conversion) -> ExprResult<Self> {
        let root = self.0.root.clone().convert(target, conversion)?;
        let depends_on_dialect =
            self.depends_on_dialect() || !dialect::is_portable_assignment(&self.0.root, target);
        Ok(Self::of_root(self.0.sql.clone(), root, depends_on_dialect))
    }

    /// One node of this expression, as an expression.
    fn part(&self, node: &ExprNode) -> Self {
        Self::of_root(self.0.sql.clone(), node.clone(), self.depends_on_dialect())
    }

    fn of_root(sql: String, root: ExprNode, depends_on_dialect: bool) -> Self {
        Self(Arc::new(BoundExpr { sql, inputs: root.input_columns(), root, depends_on_dialect }))
    }

    /// Binds an expression of `generate`, as [`Self::assigned`] does. No engine is sent it, so the row's number
    /// may be added to a date without a `CAST`.
    pub fn for_generate(sql: &str, schema: &Schema, target: &DataType) -> ExprResult<Self> {
        Self::stored(sql, Binder { takes_long_days: true, ..Binder::new(schema) }, target)
    }

    fn stored(sql: &str, binder: Binder, target: &DataType) -> ExprResult<Self> {
        Self::build(sql, binder, |root| {
            let help = quoting::help_for_number(sql, &root.data_type, target);
            root.convert(target, Conversion::Store)
                .map_err(|error| ExprError { help: help.or(error.help), ..error })
        })
    }

    /// Binds the SQL, and lets `convert` give the result the type that the caller needs.
    fn build(
        sql: &str,
        mut binder: Binder,
        convert: impl FnOnce(ExprNode) -> ExprResult<ExprNode>,
    ) -> ExprResult<Self> {
        let tokens = tokens::split(sql)?;
        let ast = parser::parse(&tokens)?;
        binder.depends_on_dialect = tokens.iter().any(SqlToken::depends_on_dialect);
        let root = convert(binder.bind(&ast)?)?;
        Ok(Self::of_root(sql.to_owned(), root, binder.depends_on_dialect))
    }

    /// Returns the SQL as it was written.
    pub fn sql(&self) -> &str {
        &self.0.sql
    }

    /// Returns the type of the result.
    pub fn data_type(&self) -> &DataType {
        &self.0.root.data_type
    }

    /// Returns the positions of the top-level columns that the expression reads, in schema order.
    pub fn inputs(&self) -> &[usize] {
        &self.0.inputs
    }

    /// Returns what the expression uses for more than a test for null: the position of each top-level column,
    /// with the type of the part of it that is used.
    pub fn compared_inputs(&self) -> Vec<(usize, &DataType)> {
        self.0.root.compared_inputs()
    }

    /// Returns the columns and struct fields that the expression names, in the schema's spelling.
    pub fn paths(&self) -> Vec<Vec<String>> {
        self.0.root.named_paths()
    }

    /// Computes one value for each row. `columns` is in schema order, and only [`Self::inputs`] are read.
    pub fn evaluate(&self, columns: &[ArrayRef], rows: usize) -> ExprResult<ArrayRef> {
        self.evaluate_in(None, columns, rows)
    }

    /// Does what [`Self::evaluate`] does, as a session in a time zone would. `None` is UTC.
    pub fn evaluate_in(&self, zone: Option<Tz>, columns: &[ArrayRef], rows: usize) -> ExprResult<ArrayRef> {
        let values = RowScope::in_zone(columns, rows, zone).evaluate(&self.0.root)?;
        kernel::broadcast(values, rows)
    }

    /// Finds the rows for which a condition is true. The result has no nulls: unknown counts as false.
    pub fn matches(&self, columns: &[ArrayRef], rows: usize) -> ExprResult<BooleanArray> {
        let condition = coerce::condition(self.0.root.clone(), "a condition")?;
        let flags = RowScope::new(columns, rows, None).evaluate(&condition)?;
        let flags = kernel::broadcast(flags, rows)?;
        Ok(BooleanArray::new(kernel::rows_that_are(flags.as_boolean(), true), None))
    }

    /// Whether a correct engine with another SQL dialect might give another answer, whatever the rows.
    pub fn depends_on_dialect(&self) -> bool {
        self.0.depends_on_dialect
    }

    /// Whether some operation in it reads the session's time zone. To compare or copy timestamps does not.
    pub fn depends_on_zone(&self) -> bool {
        self.0.root.depends_on_zone
    }

    /// Whether, on these rows, some comparison meets a NaN, or `-0.0` against a zero.
    pub fn depends_on_dialect_for(&self, columns: &[ArrayRef], rows: usize) -> ExprResult<bool> {
        let met_disputed = Cell::new(false);
        RowScope::new(columns, rows, Some(&met_disputed)).evaluate(&self.0.root)?;
        Ok(met_disputed.get())
    }

    /// Returns the expression as a tree, for engines that parse no SQL.
    pub fn to_tree(&self) -> ExpressionTree {
        filter::to_tree(&self.0.root)
    }
}

/// Finds the type of a column whose rows are given one by one, as in `VALUES`, or as in `UNION` if
/// `takes_strings`. Only there does a string go with another type.
pub fn common_type(left: &DataType, right: &DataType, takes_strings: bool) -> Option<DataType> {
    let widening = if takes_strings { coerce::Widening::Strings } else { coerce::Widening::Numbers };
    widening.wider(left, right)
}

/// Whether [`store`] takes values of this type at all.
pub fn can_store(from: &DataType, to: &DataType) -> bool {
    cast::check(from, to, Conversion::Store).is_ok()
}

/// Converts values for a column of type `to` without changing any, except that a float takes the nearest
/// value. Struct fields are matched by name.
pub fn store(array: &ArrayRef, from: &DataType, to: &DataType) -> ExprResult<ArrayRef> {
    cast::check(from, to, Conversion::Store)?;
    kernel::check_type(array, from)?;
    cast::convert(array, from, to, Conversion::Store)
}
