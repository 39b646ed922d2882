//! How large an expression and its results may be.

/// The text of an expression has at most this many bytes.
pub const MAX_SQL_BYTES: usize = 1 << 20;

/// An expression has at most this many tokens.
pub const MAX_TOKENS: usize = 100_000;

/// An expression nests at most this deeply. A filter tree takes two levels of JSON for each level of the
/// expression, and common JSON readers stop at 128.
pub const MAX_DEPTH: usize = 60;

/// An expression has at most this many operators and operands, counted after `BETWEEN`, `CASE x` and
/// `nullif` have repeated theirs.
pub const MAX_NODES: usize = 200_000;

/// A type nests at most this deeply.
pub const MAX_TYPE_DEPTH: usize = 32;

/// `repeat`, `lpad`, `rpad` and `replace` add at most this many bytes to one string.
pub const MAX_STRING_BYTES: usize = 16 << 20;

/// The results or operands of one operator take at most this many bytes for one batch of rows. It is half
/// of what Arrow's 32-bit offsets can address.
pub const MAX_BATCH_BYTES: usize = 1 << 30;
