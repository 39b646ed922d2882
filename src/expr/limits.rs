//! How large an expression and its results may be.

pub const MAX_SQL_BYTES: usize = 1 << 20;
pub const MAX_TOKENS: usize = 100_000;
/// A filter tree takes two levels of JSON for each of these, and common JSON readers stop at 128.
pub const MAX_DEPTH: usize = 60;
/// Operators and operands, counted after `BETWEEN`, `CASE x` and `nullif` have repeated theirs.
pub const MAX_NODES: usize = 200_000;
pub const MAX_TYPE_DEPTH: usize = 32;
/// One string that `repeat`, `lpad`, `rpad` or `replace` makes.
pub const MAX_STRING_BYTES: usize = 16 << 20;
/// The results or operands of one operator on one batch of rows: half of what Arrow's offsets reach.
pub const MAX_BATCH_BYTES: usize = 1 << 30;
