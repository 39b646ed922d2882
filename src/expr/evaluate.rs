//! Walks a typed tree over a batch of rows. A branch sees only the rows that reach it.

use std::cell::Cell;
use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, BooleanArray, UInt64Array, new_empty_array};
use arrow::compute::kernels::boolean::{and_kleene, is_null, not, or_kleene};
use arrow::compute::{interleave, take};

use super::compare::{self, Comparison};
use super::error::{ExprError, Result};
use super::functions::Call;
use super::kernel::{self, broadcast, position, rows_that_are};
use super::tree::{Node, Op};
use super::{arithmetic, cast};
use crate::protocol::arrays::struct_child;

#[derive(Clone)]
pub struct Scope<'a> {
    columns: &'a [ArrayRef],
    /// The length of each column.
    batch_rows: usize,
    /// The rows of the columns that are in scope, if not all are.
    selection: Option<UInt64Array>,
    /// Set when a comparison meets NaN or `-0.0`, if anyone is asking.
    disputed: Option<&'a Cell<bool>>,
}

impl<'a> Scope<'a> {
    pub fn new(columns: &'a [ArrayRef], rows: usize, disputed: Option<&'a Cell<bool>>) -> Self {
        Self { columns, batch_rows: rows, selection: None, disputed }
    }

    fn rows(&self) -> usize {
        self.selection.as_ref().map_or(self.batch_rows, Array::len)
    }

    /// A scope of some of this one's rows, given in order.
    fn select(&self, rows: &[usize]) -> Self {
        if rows.len() == self.rows() {
            return self.clone();
        }
        let outer =
            |row: &usize| self.selection.as_ref().map_or(*row as u64, |selection| selection.value(*row));
        Self { selection: Some(UInt64Array::from_iter_values(rows.iter().map(outer))), ..*self }
    }

    /// A value for each row in scope, or one value for them all.
    pub fn evaluate(&self, node: &Node) -> Result<ArrayRef> {
        if self.rows() == 0 {
            return Ok(new_empty_array(&node.data_type.to_arrow()));
        }
        match &node.op {
            Op::Column { index, name } => self.column(*index, name, node),
            Op::Literal { array, .. } => Ok(array.clone()),
            Op::And => self.connective(&node.args, false),
            Op::Or => self.connective(&node.args, true),
            Op::Case => self.case(&node.args),
            Op::Coalesce => self.coalesce(&node.args),
            Op::In(list) => {
                let value = self.evaluate(&node.args[0])?;
                let has_floats = || node.args[0].data_type.contains(&|inner| inner.is_floating());
                match list {
                    Some(list) if self.disputed.is_none() || !has_floats() => list.search(&value),
                    _ => self.equals_any(&value, &node.args[1..]),
                }
            }
            Op::Field { index, .. } => Ok(struct_child(self.evaluate(&node.args[0])?.as_struct(), *index)?),
            Op::Not => Ok(Arc::new(not(self.evaluate(&node.args[0])?.as_boolean())?)),
            Op::IsNull => Ok(Arc::new(is_null(&self.evaluate(&node.args[0])?)?)),
            Op::Compare(comparison) => Ok(Arc::new(self.compare(*comparison, &self.operands(node)?)?)),
            Op::Like => compare::like(&self.operands(node)?),
            Op::Arithmetic(operator) => arithmetic::apply(*operator, &Call::new(node, &self.operands(node)?)),
            Op::Cast(mode) => {
                cast::convert(&self.evaluate(&node.args[0])?, &node.args[0].data_type, &node.data_type, *mode)
            }
            Op::Call(function) => {
                let operands = self.operands(node)?;
                if let Some(disputed) = self.disputed.filter(|_| function.compares()) {
                    disputed.set(disputed.get() || operands.iter().any(compare::holds_disputed));
                }
                (function.run)(&Call::new(node, &operands))
            }
        }
    }

    fn column(&self, index: usize, name: &str, node: &Node) -> Result<ArrayRef> {
        let column = self.columns.get(index).filter(|column| column.len() == self.batch_rows);
        let column = column
            .ok_or_else(|| ExprError::evaluation(format!("column `{name}` was not given for every row")))?;
        kernel::check_type(column, &node.data_type)?;
        Ok(match &self.selection {
            Some(selection) => take(column, selection, None)?,
            None => column.clone(),
        })
    }

    fn operands(&self, node: &Node) -> Result<Vec<ArrayRef>> {
        let (mut operands, mut bytes) = (Vec::with_capacity(node.args.len()), 0);
        for arg in &node.args {
            let operand = self.evaluate(arg)?;
            if arg.can_fail {
                bytes += kernel::spread_bytes(&operand, 1);
                kernel::check_bytes(bytes)?;
            }
            operands.push(operand);
        }
        Ok(operands)
    }

    fn compare(&self, comparison: Comparison, operands: &[ArrayRef]) -> Result<BooleanArray> {
        if let Some(disputed) = self.disputed {
            disputed.set(disputed.get() || compare::is_disputed(&operands[0], &operands[1]));
        }
        comparison.apply(&operands[0], &operands[1])
    }

    fn flags(&self, array: ArrayRef) -> Result<BooleanArray> {
        Ok(broadcast(array, self.rows())?.as_boolean().clone())
    }

    fn equals_any(&self, value: &ArrayRef, items: &[Node]) -> Result<ArrayRef> {
        let mut found = BooleanArray::from(vec![false; self.rows()]);
        for item in items {
            let equal = self.compare(Comparison::Equal, &[value.clone(), self.evaluate(item)?])?;
            found = or_kleene(&found, &self.flags(Arc::new(equal))?)?;
        }
        Ok(Arc::new(found))
    }

    /// `AND`, which false decides, or `OR`, which true decides.
    fn connective(&self, args: &[Node], deciding: bool) -> Result<ArrayRef> {
        let mut result = self.flags(self.evaluate(&args[0])?)?;
        for arg in &args[1..] {
            let next = if arg.can_fail {
                let open: Vec<usize> = (!&rows_that_are(&result, deciding)).set_indices().collect();
                let scope = self.select(&open);
                let mut all = vec![None; self.rows()];
                open.iter().zip(&scope.flags(scope.evaluate(arg)?)?).for_each(|(row, flag)| all[*row] = flag);
                BooleanArray::from(all)
            } else {
                self.flags(self.evaluate(arg)?)?
            };
            result = if deciding { or_kleene(&result, &next) } else { and_kleene(&result, &next) }?;
        }
        Ok(Arc::new(result))
    }

    fn case(&self, args: &[Node]) -> Result<ArrayRef> {
        let mut merged = Merge::new(self.rows());
        let mut open: Vec<usize> = (0..self.rows()).collect();
        for branch in args.chunks(2) {
            let (taken, result) = match branch {
                [condition, result] => {
                    let scope = self.select(&open);
                    let holds = rows_that_are(&scope.flags(scope.evaluate(condition)?)?, true);
                    let taken = holds.set_indices().map(|index| open[index]).collect();
                    open = (!&holds).set_indices().map(|index| open[index]).collect();
                    (taken, result)
                }
                _ => (std::mem::take(&mut open), &branch[0]),
            };
            merged.add(self.select(&taken).evaluate(result)?, &taken)?;
        }
        merged.finish()
    }

    fn coalesce(&self, args: &[Node]) -> Result<ArrayRef> {
        let mut merged = Merge::new(self.rows());
        let mut open: Vec<usize> = (0..self.rows()).collect();
        for arg in args {
            let values = self.select(&open).evaluate(arg)?;
            let nulls = kernel::any_null([values.as_ref()], open.len());
            merged.add(values, &open)?;
            let Some(nulls) = nulls else { break };
            open = (!nulls.inner()).set_indices().map(|index| open[index]).collect();
        }
        merged.finish()
    }
}

/// Results for parts of a scope, put back in row order. A later part replaces an earlier one.
struct Merge {
    parts: Vec<ArrayRef>,
    picks: Vec<(usize, usize)>,
    bytes: usize,
}

impl Merge {
    fn new(rows: usize) -> Self {
        Self { parts: Vec::new(), picks: vec![(0, 0); rows], bytes: 0 }
    }

    fn add(&mut self, values: ArrayRef, rows: &[usize]) -> Result<()> {
        if rows.is_empty() {
            return Ok(());
        }
        self.bytes = self.bytes.saturating_add(kernel::spread_bytes(&values, rows.len()));
        let (part, length) = (self.parts.len(), values.len());
        for (index, row) in rows.iter().enumerate() {
            self.picks[*row] = (part, position(length, index));
        }
        self.parts.push(values);
        kernel::check_bytes(self.bytes)
    }

    fn finish(self) -> Result<ArrayRef> {
        match self.parts.as_slice() {
            [only] => Ok(only.clone()),
            parts => Ok(interleave(&parts.iter().map(AsRef::as_ref).collect::<Vec<_>>(), &self.picks)?),
        }
    }
}
