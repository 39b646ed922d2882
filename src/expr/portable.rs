//! An expression as a tree that any program can walk, for engines that parse no SQL.
//!
//! These types are public, and their doc comments become part of the published JSON Schemas.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A node of an expression. Each has the name of the Delta type that it gives, such as `decimal(10,2)`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "op", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ExpressionTree {
    /// A column, or a field of a struct column.
    Column {
        /// The name of its Delta type.
        #[serde(rename = "type")]
        data_type: String,
        /// The names from the top-level column down.
        path: Vec<String>,
    },
    /// A constant that is not nested, or a null of any type.
    Literal {
        /// The name of its Delta type.
        #[serde(rename = "type")]
        data_type: String,
        /// The value as text, or null. Bytes are hex digits, and dates and times are in ISO 8601.
        value: Option<String>,
    },
    /// A call of a Spark SQL function. A nested constant is a call of `array`, `map` or `struct`.
    Call {
        /// The name of the result's Delta type.
        #[serde(rename = "type")]
        data_type: String,
        /// The arguments.
        args: Vec<ExpressionTree>,
        /// The function's name, such as `lower`.
        name: String,
    },
    /// An operator with its operands.
    #[serde(untagged)]
    Operator {
        /// The operator.
        op: TreeOperator,
        /// The name of the result's Delta type.
        #[serde(rename = "type")]
        data_type: String,
        /// The operands.
        args: Vec<ExpressionTree>,
    },
}

impl ExpressionTree {
    /// The name of the Delta type that the node gives.
    pub fn data_type(&self) -> &str {
        match self {
            Self::Column { data_type, .. }
            | Self::Literal { data_type, .. }
            | Self::Call { data_type, .. }
            | Self::Operator { data_type, .. } => data_type,
        }
    }
}

/// An operator of an expression, with the meaning that it has in Spark SQL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TreeOperator {
    /// All operands are true.
    And,
    /// Some operand is true.
    Or,
    /// The operand is false.
    Not,
    /// The operands are equal.
    #[serde(rename = "=")]
    Equal,
    /// The operands differ.
    #[serde(rename = "<>")]
    NotEqual,
    /// The first operand is less than the second.
    #[serde(rename = "<")]
    Less,
    /// The first operand is at most the second.
    #[serde(rename = "<=")]
    LessOrEqual,
    /// The first operand is greater than the second.
    #[serde(rename = ">")]
    Greater,
    /// The first operand is at least the second.
    #[serde(rename = ">=")]
    GreaterOrEqual,
    /// The operands are equal, or both are null. The result is never null.
    #[serde(rename = "<=>")]
    NullSafeEqual,
    /// The operand is null.
    IsNull,
    /// The operand is not null.
    IsNotNull,
    /// The sum.
    #[serde(rename = "+")]
    Add,
    /// The difference.
    #[serde(rename = "-")]
    Subtract,
    /// The product.
    #[serde(rename = "*")]
    Multiply,
    /// The quotient, with its fraction.
    #[serde(rename = "/")]
    Divide,
    /// The remainder, with the sign of the first operand.
    #[serde(rename = "%")]
    Remainder,
    /// The quotient, without its fraction.
    #[serde(rename = "div")]
    IntegerDivide,
    /// The operand with the other sign.
    Negate,
    /// The first operand equals one of the others.
    In,
    /// The first operand matches the pattern in the second, in which a backslash escapes.
    Like,
    /// The operand, cast to the node's type.
    Cast,
    /// Each condition is followed by its result. The last operand is the result for all other rows.
    Case,
}
