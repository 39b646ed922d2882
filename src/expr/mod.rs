//! Expressions: a subset of Spark SQL under its ANSI rules, bound to a schema and evaluated on Arrow arrays.

mod arithmetic;
mod bind;
mod calls;
mod cast;
mod coerce;
mod compare;
mod decimal;
mod error;
mod evaluate;
mod filter;
mod functions;
mod kernel;
pub mod limits;
mod literal;
mod nested;
mod operators;
mod portable;
mod slips;
mod syntax;
#[cfg(test)]
mod tests;
mod text;
mod tokens;
mod tree;
mod types;

use std::cell::Cell;
use std::sync::Arc;

use arrow::array::{ArrayRef, AsArray, BooleanArray};

use crate::protocol::{DataType, Schema};
use bind::Binder;
use cast::Mode;
pub use error::ExprError;
use error::Result;
use evaluate::Scope;
pub use literal::{identifier, literal};
pub use portable::{ExpressionTree, TreeOperator};
pub use slips::unasked_text;
use tree::Node;
pub use types::parse_type;

/// An expression whose names and types have been checked. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Expr(Arc<Bound>);

#[derive(Debug)]
struct Bound {
    sql: String,
    root: Node,
    inputs: Vec<usize>,
    paths: Vec<Vec<String>>,
    depends_on_dialect: bool,
    is_basic: bool,
}

impl Expr {
    pub fn bind(sql: &str, schema: &Schema) -> Result<Self> {
        Self::build(sql, schema, Ok)
    }

    /// Binds a condition: a boolean, or `NULL`.
    pub fn predicate(sql: &str, schema: &Schema) -> Result<Self> {
        Self::build(sql, schema, |root| coerce::condition(root, "a condition"))
    }

    /// Binds a value for a column of type `target`, which is stored by the rule of [`store`].
    pub fn assigned(sql: &str, schema: &Schema, target: &DataType) -> Result<Self> {
        Self::build(sql, schema, |root| {
            let help = slips::quoting_help(sql, &root.data_type, target);
            root.convert(target, Mode::Store)
                .map_err(|error| ExprError { help: help.or(error.help), ..error })
        })
    }

    fn build(sql: &str, schema: &Schema, finish: impl FnOnce(Node) -> Result<Node>) -> Result<Self> {
        let tokens = tokens::split(sql)?;
        let ast = syntax::parse(&tokens)?;
        let mut binder = Binder { schema, depends_on_dialect: tokens.iter().any(tokens::Token::varies) };
        let root = finish(binder.bind(&ast)?)?;
        let (inputs, paths) = root.references();
        Ok(Self(Arc::new(Bound {
            sql: sql.to_owned(),
            root,
            inputs,
            paths,
            depends_on_dialect: binder.depends_on_dialect,
            is_basic: ast.is_basic(),
        })))
    }

    pub fn sql(&self) -> &str {
        &self.0.sql
    }

    pub fn data_type(&self) -> &DataType {
        &self.0.root.data_type
    }

    /// The positions of the top-level columns that it reads, in order.
    pub fn inputs(&self) -> &[usize] {
        &self.0.inputs
    }

    /// The columns and struct fields that it names, in the schema's spelling.
    pub fn paths(&self) -> Vec<Vec<String>> {
        self.0.paths.clone()
    }

    /// One value for each row. `columns` is in schema order; those not in [`Self::inputs`] are not looked at.
    pub fn evaluate(&self, columns: &[ArrayRef], rows: usize) -> Result<ArrayRef> {
        kernel::broadcast(Scope::new(columns, rows, None).evaluate(&self.0.root)?, rows)
    }

    /// The rows of which a condition is true. There are no nulls: unknown is false.
    pub fn matches(&self, columns: &[ArrayRef], rows: usize) -> Result<BooleanArray> {
        let condition = coerce::condition(self.0.root.clone(), "a condition")?;
        let flags = kernel::broadcast(Scope::new(columns, rows, None).evaluate(&condition)?, rows)?;
        Ok(BooleanArray::new(kernel::rows_that_are(flags.as_boolean(), true), None))
    }

    /// Whether a correct engine with another SQL dialect might give another answer, whatever the rows.
    pub fn depends_on_dialect(&self) -> bool {
        self.0.depends_on_dialect
    }

    /// Whether, on these rows, some comparison meets a NaN, or `-0.0` against a zero.
    pub fn depends_on_dialect_for(&self, columns: &[ArrayRef], rows: usize) -> Result<bool> {
        let met = Cell::new(false);
        Scope::new(columns, rows, Some(&met)).evaluate(&self.0.root)?;
        Ok(met.get())
    }

    /// Whether it has only columns, literals, comparisons, `AND`, `OR`, `NOT`, `IS [NOT] NULL` and `BETWEEN`.
    pub fn is_basic(&self) -> bool {
        self.0.is_basic
    }

    /// Returns the expression as a tree, for engines that parse no SQL.
    pub fn to_tree(&self) -> ExpressionTree {
        filter::to_tree(&self.0.root)
    }

    /// Returns the tree of [`Self::to_tree`] as JSON.
    pub fn to_filter(&self) -> serde_json::Value {
        serde_json::json!(self.to_tree())
    }
}

/// Converts values for a column of type `to` without changing any, except that a float takes the nearest
/// value. Struct fields go by name.
pub fn store(array: &ArrayRef, from: &DataType, to: &DataType) -> Result<ArrayRef> {
    cast::check(from, to, Mode::Store)?;
    kernel::check_type(array, from)?;
    cast::convert(array, from, to, Mode::Store)
}
