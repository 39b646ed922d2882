//! What a condition demands of a row, as ranges of values that can be looked up in an index.

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

use arrow::array::{ArrayRef, BooleanArray, StringArray};
use arrow::row::{RowConverter, Rows, SortField};

use super::Expr;
use super::compare::{ComparisonOp, canonical};
use super::error::ExprResult;
use super::tree::{ExprNode, ExprOp};
use crate::protocol::Value;

/// A value in Arrow's row format. Two of one type have the same order as bytes that they have in SQL.
pub type OrderedKey = Vec<u8>;

/// In the row format, null starts with the byte 0, and every other value with one in this range.
const FIRST_BYTES: Range<u8> = 1..u8::MAX;

/// Encodes each value as an [`OrderedKey`]. Their type must be comparable.
pub fn ordered_keys(values: &ArrayRef) -> ExprResult<Rows> {
    let converter = RowConverter::new(vec![SortField::new(values.data_type().clone())])?;
    Ok(converter.convert_columns(&[canonical(values)?])?)
}

/// What is true of every row that a condition matches or fails on, unless an indexed expression fails on it.
#[derive(Debug)]
pub enum Demand {
    Nothing,
    /// The expression that has this index gives a value in one of the ranges.
    Within {
        index: usize,
        ranges: Vec<Range<OrderedKey>>,
    },
    All(Vec<Demand>),
    Any(Vec<Demand>),
}

impl Demand {
    /// Demands one of the values, of which null may be one.
    pub fn one_of(index: usize, values: &ArrayRef) -> ExprResult<Self> {
        let ranges = ordered_keys(values)?.iter().map(|key| only(key.data())).collect();
        Ok(Self::Within { index, ranges })
    }

    /// Joins demands. The two ends of a `BETWEEN` become one range, since each alone may let most rows through.
    fn all(demands: Vec<Self>) -> Self {
        let mut joined = Vec::new();
        let mut pending = demands;
        while let Some(demand) = pending.pop() {
            if let Self::All(inner) = demand {
                pending.extend(inner);
            } else if !joined.iter_mut().any(|earlier: &mut Self| earlier.absorb(&demand)) {
                joined.push(demand);
            }
        }
        Self::All(joined)
    }

    /// Narrows this demand by another on the same index, and says whether it did.
    fn absorb(&mut self, other: &Self) -> bool {
        // Two long lists would take the product of their lengths.
        const SHORT: usize = 4;
        let (Self::Within { index, ranges }, Self::Within { index: other_index, ranges: others }) =
            (self, other)
        else {
            return false;
        };
        if index != other_index || ranges.len().min(others.len()) > SHORT {
            return false;
        }
        for ours in std::mem::take(ranges) {
            for theirs in others {
                let shared = (&ours.start).max(&theirs.start).clone()..(&ours.end).min(&theirs.end).clone();
                if !shared.is_empty() {
                    ranges.push(shared);
                }
            }
        }
        true
    }
}

impl Expr {
    /// Works out what this condition demands. `index_of` gives the index of an expression in it, if that has one.
    pub fn demand(&self, index_of: &mut dyn FnMut(&Expr) -> Option<usize>) -> Demand {
        DemandFinder { condition: self, index_of }
            .find(&self.0.root, Sought { truth: true, or_null: false })
            .demand
    }

    /// Whether some row could make it fail.
    pub fn can_fail(&self) -> bool {
        self.0.root.can_fail
    }
}

/// The results of a part of a condition that bear on the whole.
#[derive(Clone, Copy)]
struct Sought {
    truth: bool,
    or_null: bool,
}

/// What a part of a condition demands.
struct PartDemand {
    demand: Demand,
    /// Whether it can fail on a row on which no indexed expression does.
    can_fail: bool,
}

struct DemandFinder<'a> {
    condition: &'a Expr,
    index_of: &'a mut dyn FnMut(&Expr) -> Option<usize>,
}

impl DemandFinder<'_> {
    fn find(&mut self, node: &ExprNode, sought: Sought) -> PartDemand {
        match (&node.op, sought.truth) {
            (ExprOp::Not, truth) => self.find(&node.args[0], Sought { truth: !truth, ..sought }),
            (ExprOp::And, true) | (ExprOp::Or, false) => self.of_all(&node.args, sought),
            (ExprOp::And, false) | (ExprOp::Or, true) => self.of_any(&node.args, sought),
            _ => match self.of_test(node, sought) {
                Some(demand) => PartDemand { demand, can_fail: false },
                None => PartDemand { demand: Demand::Nothing, can_fail: node.can_fail },
            },
        }
    }

    /// An operand sees the rows of which those before it are true or null. So where it can fail, those before it
    /// must let nulls through, and those after it must hold back nothing.
    fn of_all(&mut self, operands: &[ExprNode], sought: Sought) -> PartDemand {
        let mut demands = Vec::new();
        let mut can_fail = false;
        for operand in operands.iter().rev() {
            let part = self.find(operand, Sought { or_null: sought.or_null || can_fail, ..sought });
            if part.can_fail {
                demands.clear();
                can_fail = true;
            }
            demands.push(part.demand);
        }
        PartDemand { demand: Demand::all(demands), can_fail }
    }

    fn of_any(&mut self, operands: &[ExprNode], sought: Sought) -> PartDemand {
        let mut demands = Vec::new();
        let mut can_fail = false;
        for operand in operands {
            let part = self.find(operand, sought);
            can_fail |= part.can_fail;
            demands.push(part.demand);
        }
        PartDemand { demand: Demand::Any(demands), can_fail }
    }

    fn of_test(&mut self, node: &ExprNode, sought: Sought) -> Option<Demand> {
        let (value, mut ranges) = match ranges_that_give(node, sought.truth) {
            Some(found) => found,
            // Any other test is itself a value, whose index serves the conditions that repeat it.
            None => (node, vec![only(&key_of(Arc::new(BooleanArray::from(vec![sought.truth])))?)]),
        };
        if sought.or_null {
            ranges.push(nulls());
        }
        Some(Demand::Within { index: (self.index_of)(&self.condition.part(value))?, ranges })
    }
}

/// If a node tests one value against constants, gives that value and the ranges of it that make the test `truth`.
fn ranges_that_give(node: &ExprNode, truth: bool) -> Option<(&ExprNode, Vec<Range<OrderedKey>>)> {
    match (&node.op, node.args.as_slice()) {
        (ExprOp::IsNull, [value]) if value.data_type.is_comparable() => {
            Some((value, vec![if truth { nulls() } else { lowest()..highest() }]))
        }
        (ExprOp::Compare(comparison), [left, right]) => {
            let is_turned = left.is_constant();
            let (value, constant) = if is_turned { (right, left) } else { (left, right) };
            Some((value, compared_ranges(*comparison, &key_beside(value, constant)?, is_turned, truth)))
        }
        (ExprOp::In(_), [value, items @ ..]) if truth => {
            let mut ranges = Vec::with_capacity(items.len());
            for item in items {
                ranges.push(only(&key_beside(value, item)?));
            }
            Some((value, ranges))
        }
        (ExprOp::Like, [value, pattern]) if truth => Some((value, vec![range_of_prefix(pattern)?])),
        _ => None,
    }
}

/// `is_turned` says that the constant is on the left.
fn compared_ranges(
    comparison: ComparisonOp,
    constant: &[u8],
    is_turned: bool,
    truth: bool,
) -> Vec<Range<OrderedKey>> {
    let equal = only(constant);
    let sides = [
        (Ordering::Less, lowest()..equal.start.clone()),
        (Ordering::Greater, equal.end.clone()..highest()),
        (Ordering::Equal, equal),
    ];
    let mut ranges = Vec::new();
    for (order, range) in sides {
        if comparison.holds_for(if is_turned { order.reverse() } else { order }) == truth {
            ranges.push(range);
        }
    }
    if comparison == ComparisonOp::NullSafeEqual && !truth {
        ranges.push(nulls());
    }
    ranges
}

/// The strings that a pattern such as `abc%` matches.
fn range_of_prefix(pattern: &ExprNode) -> Option<Range<OrderedKey>> {
    let Value::String(pattern) = pattern.value()? else { return None };
    let prefix = pattern.strip_suffix('%')?;
    if prefix.contains(['%', '_', '\\']) {
        return None;
    }
    let mut beyond = prefix.to_owned();
    let last = beyond.pop()?;
    beyond.push((last..=char::MAX).nth(1)?);
    Some(
        key_of(Arc::new(StringArray::from(vec![prefix])))?
            ..key_of(Arc::new(StringArray::from(vec![beyond])))?,
    )
}

/// The key of a node, if that is a constant of the value's type and is not null.
fn key_beside(value: &ExprNode, constant: &ExprNode) -> Option<OrderedKey> {
    let array = constant.constant_array()?;
    if constant.data_type != value.data_type || !value.data_type.is_comparable() || array.is_null(0) {
        return None;
    }
    key_of(array.clone())
}

fn key_of(constant: ArrayRef) -> Option<OrderedKey> {
    Some(ordered_keys(&constant).ok()?.row(0).data().to_vec())
}

fn only(key: &[u8]) -> Range<OrderedKey> {
    key.to_vec()..[key, &[0]].concat()
}

fn nulls() -> Range<OrderedKey> {
    Vec::new()..lowest()
}

fn lowest() -> OrderedKey {
    vec![FIRST_BYTES.start]
}

fn highest() -> OrderedKey {
    vec![FIRST_BYTES.end]
}
