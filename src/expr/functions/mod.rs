//! The scalar functions: how one is declared, and what it is given when it runs.

mod containers;
mod dates;
mod hash;
mod numbers;
mod strings;

use arrow::array::{ArrayRef, AsArray, BinaryArray, Int64Array, StringArray};
use arrow::buffer::NullBuffer;

use super::error::{ExprError, Result};
use super::kernel::{self, position};
use super::tree::{Node, Op};
use crate::protocol::DataType;
pub use containers::{ARRAY, ARRAY_CONTAINS, ELEMENT_AT, MAP, MAP_VALUE, STRUCT, SUBSCRIPT};
pub use dates::ADD_MICROSECONDS;

#[derive(Debug)]
pub struct Function {
    pub name: &'static str,
    /// The last one stands for any further arguments.
    pub params: &'static [Param],
    /// The fewest and the most arguments.
    pub arity: (usize, usize),
    pub returns: Returns,
    pub run: fn(&Call) -> Result<ArrayRef>,
}

/// What a parameter takes, and the type in which the function sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Param {
    /// Any scalar, as a string.
    Text,
    /// Binary if all such arguments are, otherwise as `Text`.
    Bytes,
    /// An integer, as a long.
    Whole,
    Double,
    /// A number, in its own type.
    Number,
    Date,
    Timestamp,
    /// A timestamp, with or without a zone.
    Clock,
    /// In the type in which all the arguments meet.
    Common,
    /// A long, a string or binary.
    Hex,
    /// Any scalar, in its own type.
    Scalar,
    /// An array or a map.
    Container,
}

#[derive(Debug)]
pub enum Returns {
    Always(DataType),
    /// The type of the first argument.
    First,
    Computed(fn(&[Node]) -> Result<DataType>),
}

type Run = fn(&Call) -> Result<ArrayRef>;

const fn function(name: &'static str, params: &'static [Param], returns: Returns, run: Run) -> Function {
    Function { name, params, arity: (params.len(), params.len()), returns, run }
}

/// A function that the binder types itself.
const fn form(name: &'static str, run: Run) -> Function {
    function(name, &[], Returns::First, run)
}

impl Function {
    const fn last_optional(mut self) -> Self {
        self.arity.0 -= 1;
        self
    }

    const fn last_repeats(mut self) -> Self {
        self.arity.1 = usize::MAX;
        self
    }

    /// Whether it orders or matches values, as a comparison does.
    pub fn compares(&self) -> bool {
        matches!(self.name, "greatest" | "least" | "array_contains" | "element_at")
    }

    /// Whether engines that have it disagree on nulls, rounding or units.
    pub fn depends_on_dialect(&self) -> bool {
        matches!(
            self.name,
            "concat" | "greatest" | "least" | "round" | "size" | "hash" | "xxhash64" | "chr" | "date_format"
        )
    }
}

const ALIASES: [(&str, &str); 15] = [
    ("cardinality", "size"),
    ("ceiling", "ceil"),
    ("char", "chr"),
    ("char_length", "length"),
    ("character_length", "length"),
    ("date_diff", "datediff"),
    ("dateadd", "date_add"),
    ("dayofmonth", "day"),
    ("lcase", "lower"),
    ("len", "length"),
    ("power", "pow"),
    ("signum", "sign"),
    ("substr", "substring"),
    ("ucase", "upper"),
    ("array_size", "size"),
];

fn all() -> impl Iterator<Item = &'static Function> {
    [numbers::ALL, strings::ALL, dates::ALL, containers::ALL, hash::ALL].into_iter().flatten()
}

pub fn find(name: &str) -> Option<&'static Function> {
    let name = ALIASES.iter().find(|(alias, _)| *alias == name).map_or(name, |(_, name)| name);
    all().find(|function| function.name == name)
}

pub fn names<'a>() -> impl Iterator<Item = &'a str> {
    all().map(|function| function.name).chain(ALIASES.iter().map(|(alias, _)| *alias))
}

/// An operator's node and the values of its operands.
pub struct Call<'a> {
    node: &'a Node,
    pub operands: &'a [ArrayRef],
    pub rows: usize,
}

/// An operand whose value in any row can be asked for, though it may hold only one.
pub struct Each<A>(A, usize);

impl Each<Int64Array> {
    #[inline]
    fn at(&self, row: usize) -> i64 {
        self.0.value(position(self.1, row))
    }
}

impl Each<BinaryArray> {
    #[inline]
    fn at(&self, row: usize) -> &[u8] {
        self.0.value(position(self.1, row))
    }
}

impl Each<StringArray> {
    #[inline]
    fn at(&self, row: usize) -> &str {
        self.0.value(position(self.1, row))
    }
}

impl<'a> Call<'a> {
    pub fn new(node: &'a Node, operands: &'a [ArrayRef]) -> Self {
        Self { node, operands, rows: kernel::row_count(operands) }
    }

    pub fn type_of(&self, index: usize) -> &DataType {
        &self.node.args[index].data_type
    }

    pub fn result_type(&self) -> &DataType {
        &self.node.data_type
    }

    pub fn show(&self, index: usize, row: usize) -> String {
        kernel::show(&self.operands[index], row, self.type_of(index))
    }

    fn has(&self, index: usize) -> bool {
        index < self.operands.len()
    }

    fn longs(&self, index: usize) -> Each<Int64Array> {
        Each(kernel::longs(&self.operands[index]), self.operands[index].len())
    }

    fn bytes(&self, index: usize) -> Each<BinaryArray> {
        Each(kernel::byte_strings(&self.operands[index]), self.operands[index].len())
    }

    fn texts(&self, index: usize) -> Each<StringArray> {
        Each(self.operands[index].as_string().clone(), self.operands[index].len())
    }

    /// The rows in which any operand is null.
    fn nulls(&self) -> Option<NullBuffer> {
        kernel::any_null(self.operands.iter().map(AsRef::as_ref), self.rows)
    }

    /// An error that shows the call with one row's values.
    fn failure(&self, row: usize, problem: &str) -> ExprError {
        let name = if let Op::Call(function) = self.node.op { function.name } else { "" };
        let values: Vec<String> = (0..self.operands.len()).map(|index| self.show(index, row)).collect();
        ExprError::evaluation(format!("{name}({}) {problem}", values.join(", ")))
    }

    fn out_of_range(&self, row: usize) -> ExprError {
        self.failure(row, &format!("is not a valid {}", self.result_type()))
    }

    /// An integer, date or timestamp for each row, null where any operand is.
    fn whole_results(&self, result: impl Fn(usize) -> Option<i64>) -> Result<ArrayRef> {
        kernel::collect((0..self.rows).map(&result), self.nulls())
            .and_then(|longs| kernel::from_longs(longs, self.result_type()))
            .map_err(|row| self.out_of_range(row))
    }

    /// A string or binary value for each row, null where any operand is.
    fn byte_results(&self, write: impl Fn(usize, &mut Vec<u8>)) -> Result<ArrayRef> {
        kernel::build_bytes(self.rows, self.nulls(), self.result_type(), |row, out| {
            write(row, out);
            Ok(())
        })
    }
}
