//! What this build of dat knows of the standard suite: which tables are its own, and which checks Spark fails.

use std::sync::LazyLock;

use super::{KnownFailures, TableSummary, TestResults};
use crate::build::standard::MANIFEST;
use crate::runner::SparkFailure;

/// The engine's name in its list of known failures.
const SPARK: &str = "spark";

static FAILURES_OF_SPARK: LazyLock<KnownFailures> = LazyLock::new(|| {
    KnownFailures::parse(include_str!("../../known-failures/spark.yaml")).expect("a test reads Spark's list")
});

/// Whether the table is the standard suite's, byte for byte. What is known of those holds for no other.
pub fn is_standard_table(name: &str, table: &TableSummary) -> bool {
    MANIFEST.tables.get(name).is_some_and(|standard| standard.digest == table.digest)
}

/// Notes in each failure of another engine whether Spark fails that check too. It changes no verdict.
pub fn mark_failures_of_spark(results: &mut TestResults) {
    for run in results.runs.iter_mut().filter(|run| run.engine != SPARK) {
        for result in run.results.iter_mut().filter(|result| result.outcome.is_failure()) {
            let Some(table) = results.tables.get(&result.table) else { continue };
            if is_standard_table(&result.table, table)
                && let Some(listed) = FAILURES_OF_SPARK.listed_failure(run.role, SPARK, result)
            {
                let note = listed.note.unwrap_or_default().to_owned();
                result.facts.spark = Some(SparkFailure { outcome: listed.outcome, note });
            }
        }
    }
}
