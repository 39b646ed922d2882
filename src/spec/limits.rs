//! How much a spec may ask for. docs/spec.md lists these.

pub const FILE_BYTES: u64 = 32 << 20;
pub const NESTING: usize = 100;
/// The size of a file once aliases, `repeat` and `matrix` are expanded, in the units of `Node::weight`.
pub const EXPANDED_WEIGHT: u64 = 10_000_000;
pub const TABLES_PER_FILE: u64 = 10_000;
/// Commits of one file, over all its tables.
pub const COMMITS_PER_FILE: u64 = 200_000;
/// Generated rows of one file, over all its tables.
pub const GENERATED_ROWS: u64 = 1_000_000_000;
pub const DATA_FILES: usize = 2_000_000;
pub const CHECKS: usize = 10_000;
pub const CHECKPOINT_FILES: u64 = 1000;
pub const NAME_BYTES: usize = 200;
/// One `{{ expression }}`, or one scalar that holds `{% statements %}`.
pub const TEMPLATE_SOURCE_BYTES: usize = 2000;
pub const TEMPLATE_OUTPUT_BYTES: usize = 1 << 20;
pub const TEMPLATE_STEPS: u64 = 1_000_000;
pub const TEMPLATE_STEPS_PER_FILE: u64 = 20_000_000;
/// Rows of one `from` file, which is held in memory.
pub const INPUT_ROWS: u64 = 50_000_000;
