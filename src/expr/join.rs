//! Finds the equalities in the condition of a join, by which its rows can be matched through a hash map.

use super::compare::ComparisonOp;
use super::tree::{ExprNode, ExprOp};
use super::{DataType, Expr};

/// Two values that must be equal. Each reads the columns of one side only, and both have the same Arrow type.
pub struct JoinEquality {
    pub left: Expr,
    pub right: Expr,
    /// Whether the operator is `<=>`, for which null equals null.
    pub matches_nulls: bool,
}

impl Expr {
    /// Lists the equalities that a condition demands, and says whether it demands anything else. The left side
    /// has the first `left_width` columns.
    pub fn join_equalities(&self, left_width: usize) -> (Vec<JoinEquality>, bool) {
        let mut equalities = Vec::new();
        let mut demands_more = false;
        let mut pending = vec![&self.0.root];
        while let Some(node) = pending.pop() {
            if matches!(node.op, ExprOp::And) {
                pending.extend(&node.args);
            } else if let Some(equality) = self.equality(node, left_width) {
                equalities.push(equality);
            } else {
                demands_more = true;
            }
        }
        (equalities, demands_more)
    }

    fn equality(&self, node: &ExprNode, left_width: usize) -> Option<JoinEquality> {
        let (
            ExprOp::Compare(operator @ (ComparisonOp::Equal | ComparisonOp::NullSafeEqual)),
            [first, second],
        ) = (&node.op, &node.args[..])
        else {
            return None;
        };
        // Equal floats can differ in their bits, which only a key that is not nested is rid of.
        let has_nested_float =
            first.data_type.is_nested() && first.data_type.contains(&DataType::is_floating);
        if has_nested_float || first.data_type.to_arrow() != second.data_type.to_arrow() {
            return None;
        }
        let (left, right) = match (is_on_left(first, left_width)?, is_on_left(second, left_width)?) {
            (true, false) => (first, second),
            (false, true) => (second, first),
            _ => return None,
        };
        let matches_nulls = matches!(operator, ComparisonOp::NullSafeEqual);
        Some(JoinEquality { left: self.part(left), right: self.part(right), matches_nulls })
    }
}

/// Says which side a node reads, if it reads exactly one.
fn is_on_left(node: &ExprNode, left_width: usize) -> Option<bool> {
    let columns = node.input_columns();
    let (first, last) = (*columns.first()? < left_width, *columns.last()? < left_width);
    (first == last).then_some(first)
}
