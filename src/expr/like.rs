//! Checks and evaluates the patterns of `LIKE`.

use std::sync::Arc;

use arrow::array::{ArrayRef, AsArray};
use arrow::compute::kernels::comparison;

use super::error::{ExprError, ExprResult, excerpt};
use super::kernel::datum;
use crate::diagnostic::Code;
use crate::diagnostic::codes::spec;

/// Rewrites a pattern so that its escape character is a backslash. A bad escape is an error with `code`.
pub fn with_backslash_escapes(pattern: &str, escape: char, code: Code) -> ExprResult<String> {
    let mut rewritten = String::with_capacity(pattern.len());
    let mut chars = pattern.chars();
    while let Some(c) = chars.next() {
        if c == escape {
            match chars.next() {
                Some(wildcard @ ('%' | '_')) => {
                    rewritten.extend(['\\', wildcard]);
                    continue;
                }
                // Two escape characters stand for one, which is written below.
                Some(next) if next == escape => {}
                _ => return Err(bad_escape(pattern, escape, code)),
            }
        }
        if c == '\\' {
            rewritten.push('\\');
        }
        rewritten.push(c);
    }
    Ok(rewritten)
}

fn bad_escape(pattern: &str, escape: char, code: Code) -> ExprError {
    let pattern = excerpt(pattern);
    ExprError::new(
        code,
        format!("in the pattern '{pattern}', `{escape}` must be followed by `%`, `_` or itself"),
    )
}

/// Matches each value against its pattern, whose escape character is a backslash.
pub fn apply(values: &ArrayRef, patterns: &ArrayRef) -> ExprResult<ArrayRef> {
    // Arrow accepts any character after a backslash, but Spark does not.
    for pattern in patterns.as_string::<i32>().iter().flatten() {
        if pattern.contains('\\') {
            with_backslash_escapes(pattern, '\\', spec::EVALUATION)?;
        }
    }
    Ok(Arc::new(comparison::like(&*datum(values.clone()), &*datum(patterns.clone()))?))
}
