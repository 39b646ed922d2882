//! What a function or an operator is given when it runs, and the ways in which it builds its result.

use arrow::array::{Array, ArrayRef, AsArray, BinaryArray, Int64Array, StringArray};
use arrow::buffer::NullBuffer;

use crate::expr::error::{ExprError, ExprResult};
use crate::expr::kernel::{self, position};
use crate::expr::tree::{ExprNode, ExprOp};
use crate::protocol::DataType;

/// A node that is being evaluated, with the values of its operands for a batch of rows.
pub struct Invocation<'a> {
    node: &'a ExprNode,
    pub operands: &'a [ArrayRef],
    /// The number of results to make, which is 1 if every operand has a single value.
    pub rows: usize,
}

/// An operand whose value can be asked for in any row, even if it holds only one.
pub struct TypedOperand<A> {
    array: A,
    length: usize,
}

impl<A: Array> TypedOperand<A> {
    fn new(array: A) -> Self {
        Self { length: array.len(), array }
    }

    /// Whether the row is not null.
    #[inline]
    pub fn is_valid(&self, row: usize) -> bool {
        self.array.is_valid(position(self.length, row))
    }
}

impl TypedOperand<Int64Array> {
    /// Returns the row's number.
    #[inline]
    pub fn at(&self, row: usize) -> i64 {
        self.array.value(position(self.length, row))
    }
}

impl TypedOperand<BinaryArray> {
    /// Returns the row's bytes.
    #[inline]
    pub fn at(&self, row: usize) -> &[u8] {
        self.array.value(position(self.length, row))
    }
}

impl TypedOperand<StringArray> {
    /// Returns the row's text.
    #[inline]
    pub fn at(&self, row: usize) -> &str {
        self.array.value(position(self.length, row))
    }
}

impl<'a> Invocation<'a> {
    /// Pairs a node with the values of its operands.
    pub fn new(node: &'a ExprNode, operands: &'a [ArrayRef]) -> Self {
        Self { node, operands, rows: kernel::row_count(operands) }
    }

    /// Returns the operands as nodes, from which a constant one can be read.
    pub fn args(&self) -> &[ExprNode] {
        &self.node.args
    }

    /// Returns the type of an operand.
    pub fn type_of(&self, index: usize) -> &DataType {
        &self.node.args[index].data_type
    }

    /// Returns the type that the result must have.
    pub fn result_type(&self) -> &DataType {
        &self.node.data_type
    }

    /// Prints an operand's value in one row, for a message.
    pub fn show(&self, index: usize, row: usize) -> String {
        kernel::show(&self.operands[index], row, self.type_of(index))
    }

    /// Whether an optional argument was given.
    pub fn has(&self, index: usize) -> bool {
        index < self.operands.len()
    }

    /// Reads an operand of integers, dates or timestamps as longs.
    pub fn longs(&self, index: usize) -> TypedOperand<Int64Array> {
        TypedOperand::new(kernel::longs(&self.operands[index]))
    }

    /// Reads an operand of strings or binary values as bytes.
    pub fn bytes(&self, index: usize) -> TypedOperand<BinaryArray> {
        TypedOperand::new(kernel::byte_strings(&self.operands[index]))
    }

    /// Reads an operand of strings.
    pub fn texts(&self, index: usize) -> TypedOperand<StringArray> {
        TypedOperand::new(self.operands[index].as_string().clone())
    }

    /// Finds the rows in which any operand is null.
    pub fn nulls(&self) -> Option<NullBuffer> {
        kernel::any_null(self.operands.iter().map(AsRef::as_ref), self.rows)
    }

    /// Makes an error that shows the call with one row's values, followed by `reason`.
    pub fn error_in_row(&self, row: usize, reason: &str) -> ExprError {
        let name = if let ExprOp::Call(function) = self.node.op { function.name } else { "" };
        let values: Vec<String> = (0..self.operands.len()).map(|index| self.show(index, row)).collect();
        ExprError::evaluation(format!("{name}({}) {reason}", values.join(", ")))
    }

    /// Fails at the first row for which `is_wrong` holds, unless an operand is null there.
    pub fn refuse_rows(&self, is_wrong: impl Fn(usize) -> bool, reason: &str) -> ExprResult<()> {
        let nulls = self.nulls();
        match (0..self.rows).find(|row| is_wrong(*row) && !kernel::is_null(nulls.as_ref(), *row)) {
            Some(row) => Err(self.error_in_row(row, reason)),
            None => Ok(()),
        }
    }

    /// Makes the error for a row whose result does not fit the result's type.
    pub fn out_of_range(&self, row: usize) -> ExprError {
        self.error_in_row(row, &format!("is not a valid {}", self.result_type()))
    }

    /// Builds an integer, date or timestamp for each row. The row is null where any operand is.
    pub fn whole_results(&self, result: impl Fn(usize) -> Option<i64>) -> ExprResult<ArrayRef> {
        kernel::collect((0..self.rows).map(&result), self.nulls())
            .and_then(|longs| kernel::from_longs(longs, self.result_type()))
            .map_err(|row| self.out_of_range(row))
    }

    /// Builds a string or binary value for each row. The row is null where any operand is.
    pub fn byte_results(&self, write: impl Fn(usize, &mut Vec<u8>)) -> ExprResult<ArrayRef> {
        kernel::build_bytes(self.rows, self.nulls(), self.result_type(), write)
    }
}
