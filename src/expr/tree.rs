//! The typed tree that is evaluated. Building a node folds it if its operands are constants.

use std::collections::BTreeSet;
use std::ops::Deref;
use std::sync::Arc;

use arrow::array::ArrayRef;
use indexmap::IndexSet;

use super::arithmetic::Arithmetic;
use super::cast::{self, Mode};
use super::compare::{Comparison, SortedList};
use super::error::{ExprError, Result};
use super::evaluate::Scope;
use super::functions::Function;
use super::limits::MAX_NODES;
use super::{kernel, syntax};
use crate::protocol::{DataType, Value, arrays};

/// Larger constants are made when they are needed, so that binding needs little memory.
const MAX_FOLDED_BYTES: usize = 4096;

#[derive(Clone, Debug)]
pub struct Node(Arc<Parts>);

#[derive(Debug)]
pub struct Parts {
    pub op: Op,
    pub args: Vec<Node>,
    pub data_type: DataType,
    /// Whether some row could make it fail, so that it must see only the rows that reach it.
    pub can_fail: bool,
    size: usize,
    depth: usize,
}

#[derive(Debug)]
pub enum Op {
    Column {
        index: usize,
        name: String,
    },
    Field {
        index: usize,
        name: String,
    },
    /// One value. Spark types some operators by whether a constant was `written` as a literal.
    Literal {
        array: ArrayRef,
        written: bool,
    },
    And,
    Or,
    Not,
    IsNull,
    Compare(Comparison),
    In(Option<SortedList>),
    Like,
    Arithmetic(Arithmetic),
    Cast(Mode),
    /// Each condition and its result, then the result for the remaining rows.
    Case,
    Coalesce,
    Call(&'static Function),
}

impl Deref for Node {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}

impl Node {
    pub fn new(op: Op, args: Vec<Node>, data_type: DataType) -> Result<Self> {
        let size = 1 + args.iter().map(|arg| arg.size).sum::<usize>();
        let depth = 1 + args.iter().map(|arg| arg.depth).max().unwrap_or(0);
        syntax::check_depth(depth)?;
        if size > MAX_NODES {
            return Err(ExprError::limit("the expression", MAX_NODES, "operators and operands"));
        }
        let can_fail = matches!(op, Op::Like | Op::Arithmetic(_) | Op::Cast(_) | Op::Call(_))
            || args.iter().any(|arg| arg.can_fail);
        let is_constant = !matches!(op, Op::Column { .. } | Op::Literal { .. })
            && args.iter().all(|arg| arg.array().is_some());
        let node = Self(Arc::new(Parts { op, args, data_type, can_fail, size, depth }));
        // A constant that fails stays as it is: it is an error only if a row reaches it.
        match is_constant.then(|| Scope::new(&[], 1, None).evaluate(&node)) {
            Some(Ok(array)) if kernel::bytes(&array) <= MAX_FOLDED_BYTES => {
                Self::new(Op::Literal { array, written: false }, Vec::new(), node.data_type.clone())
            }
            _ => Ok(node),
        }
    }

    pub fn literal(value: &Value, data_type: DataType) -> Result<Self> {
        let array = arrays::from_values(&[value], &data_type)?;
        Self::new(Op::Literal { array, written: true }, Vec::new(), data_type)
    }

    pub fn boolean(op: Op, args: Vec<Node>) -> Result<Self> {
        Self::new(op, args, DataType::Boolean)
    }

    /// The one-row array of a constant.
    pub fn array(&self) -> Option<&ArrayRef> {
        match &self.op {
            Op::Literal { array, .. } => Some(array),
            _ => None,
        }
    }

    /// The value of a constant.
    pub fn value(&self) -> Option<Value> {
        self.array().map(|array| arrays::value_at(array, 0, &self.data_type))
    }

    pub fn convert(self, to: &DataType, mode: Mode) -> Result<Self> {
        if self.data_type == *to {
            return Ok(self);
        }
        cast::check(&self.data_type, to, mode)?;
        Self::new(Op::Cast(mode), vec![self], to.clone())
    }

    pub fn cast(self, to: &DataType) -> Result<Self> {
        self.convert(to, Mode::Cast)
    }

    /// A constant in another type, if it can be stored in that type.
    pub fn stored_as(&self, to: &DataType) -> Option<Self> {
        self.clone().convert(to, Mode::Store).ok().filter(|stored| stored.array().is_some())
    }

    /// The names from a column down to a struct field, if the node is no more than that.
    pub fn path(&self) -> Option<Vec<String>> {
        match &self.op {
            Op::Column { name, .. } => Some(vec![name.clone()]),
            Op::Field { name, .. } => Some([self.args[0].path()?, vec![name.clone()]].concat()),
            _ => None,
        }
    }

    /// The columns that it reads, and the paths that it names.
    pub fn references(&self) -> (Vec<usize>, Vec<Vec<String>>) {
        let (mut inputs, mut paths) = (BTreeSet::new(), IndexSet::new());
        let mut pending = vec![(self, false)];
        while let Some((node, inside_path)) = pending.pop() {
            if let Op::Column { index, .. } = node.op {
                inputs.insert(index);
            }
            let path = node.path();
            pending.extend(node.args.iter().rev().map(|arg| (arg, path.is_some())));
            paths.extend(path.filter(|_| !inside_path));
        }
        (inputs.into_iter().collect(), paths.into_iter().collect())
    }
}
