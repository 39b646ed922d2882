//! Walks a typed tree over a batch of rows. A branch sees only the rows that reach it.

use std::cell::Cell;
use std::sync::Arc;

use arrow::array::timezone::Tz;
use arrow::array::{Array, ArrayRef, AsArray, BooleanArray, UInt64Array, new_empty_array};
use arrow::buffer::BooleanBuffer;
use arrow::compute::kernels::boolean::{and_kleene, is_null, not, or_kleene};
use arrow::compute::{interleave, take};

use super::compare::{ComparisonOp, SortedList};
use super::error::{ExprError, ExprResult};
use super::functions::{Invocation, SqlFunction};
use super::kernel::{self, broadcast, position, rows_that_are};
use super::tree::{ExprNode, ExprOp};
use super::{arithmetic, cast, dialect, like, zone};
use crate::protocol::DataType;
use crate::protocol::arrays::struct_child;

/// The rows of a batch on which a node is evaluated.
#[derive(Clone)]
pub struct RowScope<'a> {
    columns: &'a [ArrayRef],
    /// The length of each column.
    batch_rows: usize,
    /// The rows of the batch that are in scope, unless all are.
    selection: Option<UInt64Array>,
    /// If the caller gave this flag, it is set when a comparison meets NaN or `-0.0`.
    met_disputed: Option<&'a Cell<bool>>,
    /// The session's time zone, unless that is UTC.
    zone: Option<Tz>,
}

impl<'a> RowScope<'a> {
    /// Makes the scope of a whole batch.
    pub fn new(columns: &'a [ArrayRef], rows: usize, met_disputed: Option<&'a Cell<bool>>) -> Self {
        Self { columns, batch_rows: rows, selection: None, met_disputed, zone: None }
    }

    /// Makes the scope of a whole batch, for a session in a time zone. `None` is UTC.
    pub fn in_zone(columns: &'a [ArrayRef], rows: usize, zone: Option<Tz>) -> Self {
        Self { zone, ..Self::new(columns, rows, None) }
    }

    fn rows(&self) -> usize {
        self.selection.as_ref().map_or(self.batch_rows, Array::len)
    }

    /// Makes a scope of some of this one's rows, which are given in order.
    fn select(&self, rows: &[usize]) -> Self {
        if rows.len() == self.rows() {
            return self.clone();
        }
        let selection = match &self.selection {
            Some(outer) => UInt64Array::from_iter_values(rows.iter().map(|row| outer.value(*row))),
            None => UInt64Array::from_iter_values(rows.iter().map(|row| *row as u64)),
        };
        Self { selection: Some(selection), ..*self }
    }

    /// Computes a value for each row in scope, or one value for them all.
    pub fn evaluate(&self, node: &ExprNode) -> ExprResult<ArrayRef> {
        if self.rows() == 0 {
            return Ok(new_empty_array(&node.data_type.to_arrow()));
        }
        if self.zone.is_some()
            && let Some(unfolded) = &node.unfolded
        {
            return self.evaluate(unfolded);
        }
        let args = node.args.as_slice();
        match &node.op {
            ExprOp::Column { index, name, .. } => self.column(*index, name, &node.data_type),
            ExprOp::Field { index, .. } => Ok(struct_child(self.evaluate(&args[0])?.as_struct(), *index)?),
            ExprOp::Literal { array, .. } => Ok(array.clone()),
            ExprOp::And => self.and_or(args, false),
            ExprOp::Or => self.and_or(args, true),
            ExprOp::Not => Ok(Arc::new(not(self.evaluate(&args[0])?.as_boolean())?)),
            ExprOp::IsNull => Ok(Arc::new(is_null(&self.evaluate(&args[0])?)?)),
            ExprOp::Compare(comparison) => {
                let operands = self.operands(args)?;
                self.compare(*comparison, &operands[0], &operands[1])
            }
            // The list was sorted in UTC.
            ExprOp::In(_) if self.zone.is_some() && node.depends_on_zone => {
                self.in_list(&args[0], &args[1..], None)
            }
            ExprOp::In(sorted) => self.in_list(&args[0], &args[1..], sorted.as_ref()),
            ExprOp::Like => {
                let operands = self.operands(args)?;
                like::apply(&operands[0], &operands[1])
            }
            ExprOp::Arithmetic(operator) => {
                let operands = self.operands(args)?;
                arithmetic::apply(*operator, &Invocation::new(node, &operands))
            }
            ExprOp::Cast(conversion) => {
                let values = self.evaluate(&args[0])?;
                let (from, to) = (&args[0].data_type, &node.data_type);
                match self.zone {
                    Some(zone) if node.reads_zone => zone::convert(&values, from, to, *conversion, zone),
                    _ => cast::convert(&values, from, to, *conversion),
                }
            }
            ExprOp::Case => self.case(args),
            ExprOp::Coalesce => self.coalesce(args),
            ExprOp::Call(function) => self.call(function, node),
        }
    }

    fn column(&self, index: usize, name: &str, data_type: &DataType) -> ExprResult<ArrayRef> {
        let Some(column) = self.columns.get(index).filter(|column| column.len() == self.batch_rows) else {
            return Err(ExprError::evaluation(format!("column `{name}` was not given for every row")));
        };
        kernel::check_type(column, data_type)?;
        match &self.selection {
            Some(selection) => Ok(take(column, selection, None)?),
            None => Ok(column.clone()),
        }
    }

    /// Evaluates every operand, unless together they grow too large.
    fn operands(&self, args: &[ExprNode]) -> ExprResult<Vec<ArrayRef>> {
        let mut operands = Vec::with_capacity(args.len());
        let mut bytes = 0;
        for arg in args {
            let operand = self.evaluate(arg)?;
            // Only what can fail makes new values. Columns and literals are in memory anyway.
            if arg.can_fail {
                bytes += kernel::spread_bytes(&operand, 1);
                kernel::check_bytes(bytes)?;
            }
            operands.push(operand);
        }
        Ok(operands)
    }

    fn call(&self, function: &SqlFunction, node: &ExprNode) -> ExprResult<ArrayRef> {
        let mut operands = self.operands(&node.args)?;
        if let Some(zone) = self.zone
            && node.reads_zone
        {
            for (operand, arg) in operands.iter_mut().zip(&node.args) {
                *operand = zone::to_wall_clock(operand, &arg.data_type, zone);
            }
            let result = (function.run)(&Invocation::new(node, &operands))?;
            return Ok(zone::to_instant(&result, &node.data_type, zone));
        }
        if let Some(met_disputed) = self.met_disputed
            && function.compares()
            && operands.iter().any(dialect::holds_disputed)
        {
            met_disputed.set(true);
        }
        (function.run)(&Invocation::new(node, &operands))
    }

    fn compare(&self, comparison: ComparisonOp, left: &ArrayRef, right: &ArrayRef) -> ExprResult<ArrayRef> {
        if let Some(met_disputed) = self.met_disputed
            && !met_disputed.get()
        {
            met_disputed.set(dialect::is_disputed_comparison(left, right));
        }
        Ok(Arc::new(comparison.apply(left, right)?))
    }

    /// Spreads booleans over every row in scope.
    fn flags(&self, array: ArrayRef) -> ExprResult<BooleanArray> {
        Ok(broadcast(array, self.rows())?.as_boolean().clone())
    }

    /// Evaluates a condition for every row in scope.
    fn condition(&self, node: &ExprNode) -> ExprResult<BooleanArray> {
        self.flags(self.evaluate(node)?)
    }

    fn in_list(
        &self,
        value: &ExprNode,
        items: &[ExprNode],
        sorted: Option<&SortedList>,
    ) -> ExprResult<ArrayRef> {
        let values = self.evaluate(value)?;
        // A search skips most comparisons, so it would not see whether one of them is disputed.
        let needs_every_comparison =
            self.met_disputed.is_some() && value.data_type.contains(&DataType::is_floating);
        if let Some(sorted) = sorted
            && !needs_every_comparison
        {
            return sorted.search(&values);
        }
        let mut found = BooleanArray::from(vec![false; self.rows()]);
        for item in items {
            let equal = self.compare(ComparisonOp::Equal, &values, &self.evaluate(item)?)?;
            found = or_kleene(&found, &self.flags(equal)?)?;
        }
        Ok(Arc::new(found))
    }

    /// Evaluates `AND` or `OR`. `deciding` is the value that settles a row: false for `AND`, true for `OR`.
    fn and_or(&self, args: &[ExprNode], deciding: bool) -> ExprResult<ArrayRef> {
        let mut result = self.condition(&args[0])?;
        for arg in &args[1..] {
            // Selecting rows takes time, so an operand that cannot fail is evaluated on all of them.
            let next = if arg.can_fail {
                let undecided = !&rows_that_are(&result, deciding);
                self.condition_where(arg, &undecided)?
            } else {
                self.condition(arg)?
            };
            result = if deciding { or_kleene(&result, &next)? } else { and_kleene(&result, &next)? };
        }
        Ok(Arc::new(result))
    }

    /// Evaluates a condition on the rows that `mask` marks. The other rows get null.
    fn condition_where(&self, node: &ExprNode, mask: &BooleanBuffer) -> ExprResult<BooleanArray> {
        let rows: Vec<usize> = mask.set_indices().collect();
        let selected = self.select(&rows).condition(node)?;
        let mut flags = vec![None; self.rows()];
        for (row, flag) in rows.into_iter().zip(&selected) {
            flags[row] = flag;
        }
        Ok(BooleanArray::from(flags))
    }

    fn case(&self, args: &[ExprNode]) -> ExprResult<ArrayRef> {
        let mut results = BranchResults::new(self.rows());
        let mut remaining: Vec<usize> = (0..self.rows()).collect();
        let (branches, otherwise) = args.as_chunks::<2>();
        for [condition, result] in branches {
            let holds = rows_that_are(&self.select(&remaining).condition(condition)?, true);
            let taken = marked_rows(&remaining, &holds);
            remaining = marked_rows(&remaining, &!&holds);
            results.add(self.select(&taken).evaluate(result)?, &taken)?;
        }
        results.add(self.select(&remaining).evaluate(&otherwise[0])?, &remaining)?;
        results.finish()
    }

    fn coalesce(&self, args: &[ExprNode]) -> ExprResult<ArrayRef> {
        let mut results = BranchResults::new(self.rows());
        let mut remaining: Vec<usize> = (0..self.rows()).collect();
        for arg in args {
            let values = self.select(&remaining).evaluate(arg)?;
            let nulls = kernel::any_null([values.as_ref()], remaining.len());
            results.add(values, &remaining)?;
            let Some(nulls) = nulls else { break };
            // Arrow marks the rows that are not null.
            remaining = marked_rows(&remaining, &!nulls.inner());
        }
        results.finish()
    }
}

/// Keeps each of the rows whose place in `rows` is marked in `mask`.
fn marked_rows(rows: &[usize], mask: &BooleanBuffer) -> Vec<usize> {
    mask.set_indices().map(|index| rows[index]).collect()
}

/// The results of branches that each saw some of the rows, to be put back in row order.
struct BranchResults {
    branches: Vec<ArrayRef>,
    /// For each row, the branch that has its value, and the position of the value in that branch.
    picks: Vec<(usize, usize)>,
    bytes: usize,
}

impl BranchResults {
    fn new(rows: usize) -> Self {
        Self { branches: Vec::new(), picks: vec![(0, 0); rows], bytes: 0 }
    }

    /// Records the values of some rows, in place of any that they had.
    fn add(&mut self, values: ArrayRef, rows: &[usize]) -> ExprResult<()> {
        if rows.is_empty() {
            return Ok(());
        }
        self.bytes = self.bytes.saturating_add(kernel::spread_bytes(&values, rows.len()));
        let branch = self.branches.len();
        let length = values.len();
        for (index, row) in rows.iter().enumerate() {
            self.picks[*row] = (branch, position(length, index));
        }
        self.branches.push(values);
        kernel::check_bytes(self.bytes)
    }

    fn finish(self) -> ExprResult<ArrayRef> {
        if let [only] = self.branches.as_slice() {
            return Ok(only.clone());
        }
        let branches: Vec<&dyn Array> = self.branches.iter().map(AsRef::as_ref).collect();
        Ok(interleave(&branches, &self.picks)?)
    }
}
