//! MiniJinja, set up so that no template can take much time or memory.

use std::io;
use std::sync::LazyLock;

use minijinja::value::Rest;
use minijinja::{Environment, Error, ErrorKind, UndefinedBehavior, Value};
use regex::Regex;

use super::values::text_of;
use crate::spec::limits;

/// Filters whose result can be far larger than their arguments.
const GROWING_FILTERS: [&str; 6] = ["join", "replace", "format", "indent", "batch", "slice"];
/// The other filters whose arguments are checked for size.
const OTHER_FILTERS: [&str; 32] = [
    "abs",
    "bool",
    "capitalize",
    "count",
    "d",
    "default",
    "dictsort",
    "first",
    "float",
    "int",
    "items",
    "last",
    "length",
    "list",
    "lower",
    "map",
    "max",
    "min",
    "reject",
    "rejectattr",
    "reverse",
    "round",
    "select",
    "selectattr",
    "sort",
    "split",
    "string",
    "sum",
    "title",
    "trim",
    "unique",
    "upper",
];

/// MiniJinja as it comes, which has the filters that ours call once they have checked the size.
static BUILT_IN: LazyLock<Environment> = LazyLock::new(Environment::new);

/// The environment in which every template runs.
pub static ENVIRONMENT: LazyLock<Environment> = LazyLock::new(|| {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_keep_trailing_newline(true);
    environment.set_debug(false);
    environment.set_fuel(Some(limits::TEMPLATE_STEPS));
    environment.set_formatter(|output, _, value| {
        check_output_size(value.len().unwrap_or(0))?;
        Ok(output.write_str(&text_of(value))?)
    });
    for name in GROWING_FILTERS.into_iter().chain(OTHER_FILTERS) {
        environment.add_filter(name, move |arguments: Rest<Value>| {
            check_output_size(estimated_size(name, &arguments))?;
            BUILT_IN.empty_state().apply_filter(name, &arguments)
        });
    }
    environment
});

/// Whether a template has a statement such as `set` or `macro`. Those could double a string at each step,
/// which the limit on steps does not prevent.
pub fn has_forbidden_statement(source: &str) -> bool {
    static FORBIDDEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\{%[-+]?\s*(set|with|macro|call|filter|block|do)\b|recursive\s*[-+]?%\}")
            .expect("the pattern is valid")
    });
    FORBIDDEN.is_match(source)
}

/// How large a filter's result could be, judged before the filter runs.
fn estimated_size(filter: &str, arguments: &[Value]) -> usize {
    let sizes = arguments.iter().map(|argument| argument_size(filter, argument));
    if filter == "format" {
        widest_field(arguments.first().and_then(Value::as_str).unwrap_or_default())
    } else if GROWING_FILTERS.contains(&filter) {
        sizes.fold(1, usize::saturating_mul)
    } else {
        sizes.max().unwrap_or(0)
    }
}

/// The length of a string or a list, or the number itself where the filter takes it for a width or a count.
fn argument_size(filter: &str, argument: &Value) -> usize {
    let size = match argument.len() {
        Some(length) => length,
        None if matches!(filter, "indent" | "batch" | "slice") => argument.as_usize().unwrap_or(1),
        None => 1,
    };
    size.max(1)
}

/// The greatest width or precision that a field of a format starts with, such as the 8 of `%-8s`.
fn widest_field(format: &str) -> usize {
    let mut widest = 0;
    for field in format.split('%').skip(1) {
        let after_flags = field.trim_start_matches(|c: char| !c.is_alphanumeric());
        let digits = after_flags.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
        widest = widest.max(digits.parse().unwrap_or(0));
    }
    widest
}

/// Fails with [`ErrorKind::WriteFailure`] if a result of this size would be past the limit.
pub fn check_output_size(size: usize) -> Result<(), Error> {
    if size > limits::TEMPLATE_OUTPUT_BYTES { Err(ErrorKind::WriteFailure.into()) } else { Ok(()) }
}

/// A template's output, which refuses to grow past the limit.
#[derive(Default)]
pub struct BoundedOutput(pub Vec<u8>);

impl io::Write for BoundedOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        check_output_size(self.0.len() + bytes.len()).map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
