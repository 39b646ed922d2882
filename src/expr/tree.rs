//! The typed tree that is evaluated. A node whose operands are all constants is folded as it is built.

use std::collections::BTreeSet;
use std::ops::Deref;
use std::sync::Arc;

use arrow::array::ArrayRef;
use indexmap::IndexSet;

use super::arithmetic::ArithmeticOp;
use super::cast::{self, Conversion};
use super::compare::{ComparisonOp, SortedList};
use super::error::{ExprError, ExprResult};
use super::evaluate::RowScope;
use super::functions::SqlFunction;
use super::limits::MAX_NODES;
use super::{kernel, syntax, zone};
use crate::protocol::{DataType, Value, arrays};

/// A larger constant is not folded but computed when it is needed, so that binding takes little memory.
const MAX_FOLDED_BYTES: usize = 4096;

/// An operator with its operands and its type. Nodes are shared, because `BETWEEN` and others repeat one.
#[derive(Clone, Debug)]
pub struct ExprNode(Arc<ExprNodeData>);

/// The contents of an [`ExprNode`].
#[derive(Debug)]
pub struct ExprNodeData {
    pub op: ExprOp,
    pub args: Vec<ExprNode>,
    pub data_type: DataType,
    /// Whether some row could make it fail, so that it must see only the rows that reach it.
    pub can_fail: bool,
    /// Whether the operator itself reads the session's time zone.
    pub reads_zone: bool,
    /// Whether anything in this subtree does, or did before it was folded.
    pub depends_on_zone: bool,
    /// What a constant was folded from, if that gives another value in another time zone than UTC.
    pub unfolded: Option<ExprNode>,
    /// The number of nodes in this subtree, counting a shared node each time that it is used.
    size: usize,
    depth: usize,
}

/// What a node computes from its operands.
#[derive(Debug)]
pub enum ExprOp {
    /// A top-level column, by its position in the schema.
    Column {
        index: usize,
        name: String,
        /// The name of the rows that it belongs to, where SQL sees more than one set of them.
        qualifier: Option<String>,
    },
    /// A field of the operand, which is a struct.
    Field {
        index: usize,
        name: String,
    },
    /// A constant, as an array of one row. Spark types some operators by whether it was `written` as a
    /// literal, and not folded from others.
    Literal {
        array: ArrayRef,
        written: bool,
    },
    And,
    Or,
    Not,
    IsNull,
    Compare(ComparisonOp),
    /// The operands are the value and then the items. A long list of constants is also kept sorted.
    In(Option<SortedList>),
    Like,
    Arithmetic(ArithmeticOp),
    Cast(Conversion),
    /// The operands are each condition and its result, and then the result for the remaining rows.
    Case,
    Coalesce,
    Call(&'static SqlFunction),
}

impl Deref for ExprNode {
    type Target = ExprNodeData;

    fn deref(&self) -> &ExprNodeData {
        &self.0
    }
}

impl ExprNode {
    /// Makes a node, or the constant that it folds to.
    pub fn new(op: ExprOp, args: Vec<Self>, data_type: DataType) -> ExprResult<Self> {
        let size = 1 + args.iter().map(|arg| arg.size).sum::<usize>();
        let depth = 1 + args.iter().map(|arg| arg.depth).max().unwrap_or(0);
        syntax::check_depth(depth)?;
        if size > MAX_NODES {
            return Err(ExprError::limit("the expression", MAX_NODES, "operators and operands"));
        }
        let op_can_fail =
            matches!(op, ExprOp::Like | ExprOp::Arithmetic(_) | ExprOp::Cast(_) | ExprOp::Call(_));
        let can_fail = op_can_fail || args.iter().any(|arg| arg.can_fail);
        let reads_zone = zone::is_read_by(&op, &args, &data_type);
        let depends_on_zone = reads_zone || args.iter().any(|arg| arg.depends_on_zone);
        let node = ExprNodeData {
            op,
            args,
            data_type,
            can_fail,
            reads_zone,
            depends_on_zone,
            unfolded: None,
            size,
            depth,
        };
        Self(Arc::new(node)).folded()
    }

    /// Replaces an operator on constants with its result.
    fn folded(self) -> ExprResult<Self> {
        let is_leaf = matches!(self.op, ExprOp::Column { .. } | ExprOp::Literal { .. });
        if is_leaf || !self.args.iter().all(Self::is_constant) {
            return Ok(self);
        }
        // An operator that fails stays as it is, because it is an error only if a row reaches it.
        let Ok(array) = RowScope::new(&[], 1, None).evaluate(&self) else {
            return Ok(self);
        };
        if kernel::bytes(&array) > MAX_FOLDED_BYTES {
            return Ok(self);
        }
        Ok(Self(Arc::new(ExprNodeData {
            op: ExprOp::Literal { array, written: false },
            args: Vec::new(),
            data_type: self.data_type.clone(),
            can_fail: false,
            reads_zone: false,
            depends_on_zone: self.depends_on_zone,
            // It counts in full, because in another zone it is evaluated in full.
            size: if self.depends_on_zone { self.size } else { 1 },
            depth: 1,
            unfolded: self.depends_on_zone.then_some(self),
        })))
    }

    /// Makes a constant that counts as written in the SQL.
    pub fn literal(value: &Value, data_type: DataType) -> ExprResult<Self> {
        let array = arrays::from_values(&[value], &data_type)?;
        Self::new(ExprOp::Literal { array, written: true }, Vec::new(), data_type)
    }

    /// Makes a null of the given type.
    pub fn null(data_type: &DataType) -> ExprResult<Self> {
        Self::literal(&Value::Null, data_type.clone())
    }

    /// Makes a node whose result is a boolean.
    pub fn boolean(op: ExprOp, args: Vec<Self>) -> ExprResult<Self> {
        Self::new(op, args, DataType::Boolean)
    }

    /// Whether this is a literal, or was folded to one.
    pub fn is_constant(&self) -> bool {
        self.constant_array().is_some()
    }

    /// Whether this is a literal that was not folded from others.
    pub fn is_written(&self) -> bool {
        matches!(self.op, ExprOp::Literal { written: true, .. })
    }

    /// Returns the one-row array of a constant.
    pub fn constant_array(&self) -> Option<&ArrayRef> {
        match &self.op {
            ExprOp::Literal { array, .. } => Some(array),
            _ => None,
        }
    }

    /// Returns the value of a constant.
    pub fn value(&self) -> Option<Value> {
        Some(arrays::value_at(self.constant_array()?, 0, &self.data_type))
    }

    /// Converts the result to another type, if the types allow that.
    pub fn convert(self, to: &DataType, conversion: Conversion) -> ExprResult<Self> {
        if self.data_type == *to {
            return Ok(self);
        }
        cast::check(&self.data_type, to, conversion)?;
        Self::new(ExprOp::Cast(conversion), vec![self], to.clone())
    }

    /// Converts the result as `CAST` does.
    pub fn cast(self, to: &DataType) -> ExprResult<Self> {
        self.convert(to, Conversion::Cast)
    }

    /// Returns the same constant in another type, if this is a constant that can be stored in that type.
    pub fn stored_as(&self, to: &DataType) -> Option<Self> {
        self.clone().convert(to, Conversion::Store).ok().filter(Self::is_constant)
    }

    /// Returns the names from a column down to a struct field, if the node is no more than that.
    pub fn path(&self) -> Option<Vec<String>> {
        match &self.op {
            ExprOp::Column { name, qualifier, .. } => Some(qualifier.iter().chain([name]).cloned().collect()),
            ExprOp::Field { name, .. } => {
                let mut path = self.args[0].path()?;
                path.push(name.clone());
                Some(path)
            }
            _ => None,
        }
    }

    /// Lists the positions of the columns that the tree reads, in schema order.
    pub fn input_columns(&self) -> Vec<usize> {
        let mut columns = BTreeSet::new();
        let mut pending = vec![self];
        while let Some(node) = pending.pop() {
            if let ExprOp::Column { index, .. } = node.op {
                columns.insert(index);
            }
            pending.extend(&node.args);
        }
        columns.into_iter().collect()
    }

    /// Lists the columns and struct fields that the tree uses for more than a test for null. Each comes as
    /// its top-level column's position and its own type.
    pub fn compared_inputs(&self) -> Vec<(usize, &DataType)> {
        let mut inputs = Vec::new();
        let mut pending = vec![self];
        while let Some(node) = pending.pop() {
            let is_null_test = matches!(node.op, ExprOp::IsNull) && node.args[0].path().is_some();
            if node.path().is_some() {
                inputs.push((node.input_columns()[0], &node.data_type));
            } else if !is_null_test {
                pending.extend(&node.args);
            }
        }
        inputs
    }

    /// Lists the paths that the tree names, from left to right. `a.b` names that field, but not `a`.
    pub fn named_paths(&self) -> Vec<Vec<String>> {
        let mut paths = IndexSet::new();
        let mut pending = vec![self];
        while let Some(node) = pending.pop() {
            if let Some(path) = node.path() {
                paths.insert(path);
            } else {
                pending.extend(node.args.iter().rev());
            }
        }
        paths.into_iter().collect()
    }
}
