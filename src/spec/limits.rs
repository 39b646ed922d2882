//! How much a spec may ask for, and the mistakes of asking for more. docs/spec.md lists these limits.

use super::{Mistake, Node, Span};
use crate::diagnostic::codes::spec as codes;

/// The size of a spec file.
pub const FILE_BYTES: u64 = 32 << 20;
/// The levels of lists and mappings inside each other.
pub const NESTING: usize = 100;
/// The size of a file once aliases, `repeat` and `matrix` are expanded, in the units of `Node::weight`.
pub const EXPANDED_WEIGHT: u64 = 10_000_000;
/// The tables of one `matrix`.
pub const TABLES_PER_FILE: u64 = 10_000;
/// The commits of one file, over all its tables.
pub const COMMITS_PER_FILE: u64 = 200_000;
/// The commits of one table's scenarios: for each, the table's own and the rival's, times the serial orders.
pub const COMMITS_IN_SCENARIOS: u64 = 100_000;
/// The generated rows of one file, over all its tables.
pub const GENERATED_ROWS: u64 = 1_000_000_000;
/// The data files of one table.
pub const DATA_FILES: usize = 2_000_000;
/// The checks of one table.
pub const CHECKS: usize = 10_000;
/// The parts or sidecars of one checkpoint.
pub const CHECKPOINT_FILES: u64 = 1000;
/// The length of a table's or a read's name.
pub const NAME_BYTES: usize = 200;
/// The length of one template: an `{{ expression }}`, or a scalar that holds `{% statements %}`.
pub const TEMPLATE_SOURCE_BYTES: usize = 2000;
/// The size of one template's result.
pub const TEMPLATE_OUTPUT_BYTES: usize = 1 << 20;
/// The steps, which MiniJinja calls fuel, of one template.
pub const TEMPLATE_STEPS: u64 = 1_000_000;
/// The steps of all the templates of one file.
pub const TEMPLATE_STEPS_PER_FILE: u64 = 20_000_000;
/// The rows of one `from` file, which is held in memory.
pub const INPUT_ROWS: u64 = 50_000_000;
/// The pairs of rows on which one merge tries the part of its condition that is no equality.
pub const MERGE_PAIRS: u64 = 100_000_000;

/// Refuses a node that is past [`NESTING`] or [`EXPANDED_WEIGHT`].
pub(super) fn check_size(node: &Node, span: Span) -> Result<(), Mistake> {
    if node.depth > NESTING {
        Err(too_deep(span))
    } else if node.weight > EXPANDED_WEIGHT {
        Err(too_large(span))
    } else {
        Ok(())
    }
}

/// The mistake of passing [`NESTING`].
pub(super) fn too_deep(span: Span) -> Mistake {
    Mistake::new(codes::LIMIT, span, format!("the spec nests deeper than the limit of {NESTING} levels"))
}

/// The mistake of passing [`EXPANDED_WEIGHT`].
pub(super) fn too_large(span: Span) -> Mistake {
    let message = format!(
        "with aliases, templates, `repeat` and `matrix` expanded, the spec is past the limit of {EXPANDED_WEIGHT} values"
    );
    Mistake::new(codes::LIMIT, span, message).help("use `generate` or `from` for many rows")
}

/// The mistake of passing [`COMMITS_PER_FILE`].
pub(super) fn too_many_commits(span: Span) -> Mistake {
    let message =
        format!("`repeat` and `matrix` together are past the limit of {COMMITS_PER_FILE} commits a file");
    Mistake::new(codes::LIMIT, span, message)
}
