//! Spells a check's filter for the workloads harness of delta-kernel-rs.
//!
//! That harness reads a literal as a value of the column that it is compared with. It knows no suffixes,
//! escapes or casts, and silently drops whatever follows a suffix. The text made here means the same to it
//! and in Spark SQL. It comes from the filter's tree, in which a literal already has its column's type
//! wherever that gives the same answer.

use itertools::Itertools;

use crate::expr::{self, ExpressionTree, TreeOperator};
use crate::protocol::Value;

/// The reason against a filter that is more than comparisons, tests for null, `AND`, `OR` and `NOT`.
pub const CANNOT_EVALUATE: &str = "the harness cannot evaluate the filter";
const DOES_NOT_FIT: &str = "the harness needs a constant that fits the column's type";

/// The harness takes `_NTZ` off this word wherever it stands, even in quotes.
const REPLACED_WORD: &str = "TIMESTAMP_NTZ";

/// SQL, or the reason why the harness can be given none.
type Spelling = Result<String, &'static str>;

/// The filter as SQL that the harness reads rightly.
pub fn spell(filter: &ExpressionTree) -> Spelling {
    let ExpressionTree::Operator { op, args, .. } = filter else {
        return match filter {
            ExpressionTree::Literal { value: None, .. } => Err(CANNOT_EVALUATE),
            _ => operand(filter),
        };
    };
    match (op, args.as_slice()) {
        (TreeOperator::And, _) => joined(args, " AND "),
        (TreeOperator::Or, _) => joined(args, " OR "),
        (TreeOperator::Not, [condition]) => Ok(format!("NOT ({})", spell(condition)?)),
        (TreeOperator::IsNull, [tested]) => Ok(format!("{} IS NULL", operand(tested)?)),
        (TreeOperator::IsNotNull, [tested]) => Ok(format!("{} IS NOT NULL", operand(tested)?)),
        (TreeOperator::Equal, [left, right]) => comparison(left, "=", right),
        (TreeOperator::NotEqual, [left, right]) => comparison(left, "<>", right),
        (TreeOperator::Less, [left, right]) => comparison(left, "<", right),
        (TreeOperator::LessOrEqual, [left, right]) => comparison(left, "<=", right),
        (TreeOperator::Greater, [left, right]) => comparison(left, ">", right),
        (TreeOperator::GreaterOrEqual, [left, right]) => comparison(left, ">=", right),
        (TreeOperator::NullSafeEqual, [left, right]) => comparison(left, "<=>", right),
        _ => Err(CANNOT_EVALUATE),
    }
}

fn joined(conditions: &[ExpressionTree], separator: &str) -> Spelling {
    let mut parts = Vec::new();
    for condition in conditions {
        let sql = spell(condition)?;
        let is_joined =
            matches!(condition, ExpressionTree::Operator { op: TreeOperator::And | TreeOperator::Or, .. });
        parts.push(if is_joined { format!("({sql})") } else { sql });
    }
    Ok(parts.join(separator))
}

fn comparison(left: &ExpressionTree, symbol: &str, right: &ExpressionTree) -> Spelling {
    if is_misfit(left, right) || is_misfit(right, left) {
        return Err(DOES_NOT_FIT);
    }
    if left.data_type() != right.data_type() {
        return Err(CANNOT_EVALUATE);
    }
    Ok(format!("{} {symbol} {}", operand(left)?, operand(right)?))
}

/// Whether a column is compared with a constant of another type, to which the tree may cast the column.
fn is_misfit(side: &ExpressionTree, other: &ExpressionTree) -> bool {
    let column = match side {
        ExpressionTree::Operator { op: TreeOperator::Cast, args, .. } if args.len() == 1 => &args[0],
        _ => side,
    };
    matches!((column, other), (ExpressionTree::Column { .. }, ExpressionTree::Literal { .. }))
        && column.data_type() != other.data_type()
}

fn operand(tree: &ExpressionTree) -> Spelling {
    match tree {
        ExpressionTree::Column { path, .. } if path.iter().any(|name| name.contains(REPLACED_WORD)) => {
            Err("the harness would misread a column's name")
        }
        ExpressionTree::Column { path, .. } => Ok(path.iter().map(|name| expr::identifier(name)).join(".")),
        ExpressionTree::Literal { value: None, .. } => Ok("NULL".to_owned()),
        ExpressionTree::Literal { value: Some(text), data_type } => constant(text, data_type),
        _ => Err(CANNOT_EVALUATE),
    }
}

fn constant(text: &str, type_name: &str) -> Spelling {
    let (data_type, _) = expr::parse_type(type_name).map_err(|_| CANNOT_EVALUATE)?;
    match Value::parse(text, &data_type).map_err(|_| CANNOT_EVALUATE)? {
        Value::Binary(_) => Err("the harness has no binary literals"),
        Value::String(text) => string(&text),
        Value::Float(number) => floating(number.into()),
        Value::Double(number) => floating(number),
        value @ (Value::Boolean(_)
        | Value::Integer(_)
        | Value::Decimal { .. }
        | Value::Date(_)
        | Value::Timestamp(_)
        | Value::TimestampNtz(_)) => Ok(expr::literal(&value, &data_type)),
        _ => Err(CANNOT_EVALUATE),
    }
}

/// Spark reads a number with an exponent as a double, which holds any float exactly. The harness rounds it
/// to the column's type, and so gets the float back.
fn floating(number: f64) -> Spelling {
    if number.is_finite() { Ok(format!("{number:E}")) } else { Err("the harness has no NaN or infinity") }
}

/// Every character stands for itself, since the harness knows no escapes. Spark would take a backslash for
/// one, and `${` for the start of a variable.
fn string(text: &str) -> Spelling {
    if text.is_empty() {
        Err("the harness takes an empty string for null")
    } else if ["\\", "${", REPLACED_WORD].iter().any(|part| text.contains(part)) {
        Err("the harness would misread a string")
    } else {
        Ok(format!("'{}'", text.replace('\'', "''")))
    }
}

/// The top-level columns that a filter reads.
pub fn columns_of(filter: &ExpressionTree) -> Vec<&String> {
    match filter {
        ExpressionTree::Column { path, .. } => path.first().into_iter().collect(),
        ExpressionTree::Literal { .. } => Vec::new(),
        ExpressionTree::Call { args, .. } | ExpressionTree::Operator { args, .. } => {
            args.iter().flat_map(columns_of).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::expr::Expr;
    use crate::protocol::DataType;

    const COLUMNS: &str = "struct<n: int, big: long, m: decimal(10,2), wide: decimal(20,4), f: float, \
        d: double, s: string, bytes: binary, b: boolean, day: date, t: timestamp, ntz: timestamp_ntz, \
        r: struct<`a.b`: int>, `order`: int, TIMESTAMP_NTZ_1: int>";

    fn tree(sql: &str) -> ExpressionTree {
        let (DataType::Struct(schema), _) = expr::parse_type(COLUMNS).unwrap() else { panic!("no struct") };
        Expr::predicate(sql, &schema).unwrap().to_tree()
    }

    #[test]
    fn a_filter_is_respelt_with_the_same_meaning() {
        for (sql, respelt) in [
            ("m = 1.5", "m = 1.50"),
            ("m > -7", "m > -7.00"),
            ("m <= 1.500BD", "m <= 1.50"),
            ("d > 0.25D AND d < 1.5D", "d > 2.5E-1 AND d < 1.5E0"),
            ("d = 4.9e-324D", "d = 5E-324"),
            ("f = 0.1F", "f = 1.0000000149011612E-1"),
            ("f >= -3.4028234663852886e38F", "f >= -3.4028234663852886E38"),
            ("big = 5L", "big = 5"),
            ("big > -9223372036854775808", "big > -9223372036854775808"),
            (r"s = 'a\u0000b'", "s = 'a\0b'"),
            (r#"s = "it's""#, "s = 'it''s'"),
            ("N == 1 OR 2 != R.`a.b`", "n = 1 OR 2 <> r.`a.b`"),
            ("(b OR n <=> NULL) AND NOT `order` < n", "(b OR n <=> NULL) AND NOT (`order` < n)"),
            ("n BETWEEN 1 AND 1 + 1", "n >= 1 AND n <= 2"),
            ("bytes IS NULL OR r IS NOT NULL", "bytes IS NULL OR r IS NOT NULL"),
            ("day = '2024-01-31'", "day = DATE '2024-01-31'"),
            ("t < TIMESTAMP '2024-01-01 02:00:00.5+02:00'", "t < TIMESTAMP '2024-01-01 00:00:00.500+00:00'"),
            ("ntz < TIMESTAMP_NTZ '2024-01-01'", "ntz < TIMESTAMP_NTZ '2024-01-01 00:00:00'"),
        ] {
            assert_eq!(spell(&tree(sql)), Ok(respelt.to_owned()), "{sql}");
            assert_eq!(tree(respelt), tree(sql), "{sql}");
        }
    }

    #[test]
    fn a_filter_without_such_a_spelling_gives_the_reason() {
        for (sql, reason) in [
            ("bytes = X'ff00'", "no binary literals"),
            ("n = 1 OR s = ''", "an empty string for null"),
            ("m < 0.104", DOES_NOT_FIT),
            ("1.4 > n", DOES_NOT_FIT),
            ("n < 4294967296", DOES_NOT_FIT),
            ("f = 0.1", DOES_NOT_FIT),
            ("d < CAST('Infinity' AS DOUBLE)", "no NaN or infinity"),
            (r"s = 'a\\b'", "misread a string"),
            (r"s = '$\u007Bx}'", "misread a string"),
            ("s = 'TIMESTAMP_NTZ'", "misread a string"),
            ("TIMESTAMP_NTZ_1 = 1", "misread a column's name"),
            ("m = wide", CANNOT_EVALUATE),
            ("n = big", CANNOT_EVALUATE),
            ("n + 1 = 2", CANNOT_EVALUATE),
            ("n IN (1, 2)", CANNOT_EVALUATE),
            ("lower(s) IS NULL", CANNOT_EVALUATE),
            ("b AND NULL", CANNOT_EVALUATE),
        ] {
            let found = spell(&tree(sql)).expect_err(sql);
            assert!(found.contains(reason), "{sql}: {found}");
        }
    }
}
