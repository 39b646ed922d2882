//! The built-in engine's faults on the standard suite. The build fixes both, so the list ships in the binary.

use std::collections::BTreeMap;
use std::path::Path;

use crate::error::{Context, Result};
use crate::report::known::KnownFailures;
use crate::report::{Run, Standing, TableSummary};
use crate::suite::format::Manifest;

const LIST: &str = include_str!("../../known-failures/deltalake.yaml");
const STANDARD_MANIFEST: &str = include_str!("../../out/manifest.json");

/// Marks the listed failures on tables that are the standard suite's byte for byte, and counts them.
pub(super) fn mark(run: &mut Run, tables: &BTreeMap<String, TableSummary>) -> Result<usize> {
    let path = Path::new("known-failures/deltalake.yaml");
    KnownFailures::parse(path, LIST).on_path("read", path)?.mark(run);
    let standard: Manifest =
        serde_json::from_str(STANDARD_MANIFEST).on_path("read", Path::new("the standard manifest"))?;
    for result in &mut run.results {
        let digests = standard.tables.get(&result.table).zip(tables.get(&result.table));
        let is_standard = digests.is_some_and(|(standard, tested)| standard.digest == tested.digest);
        // The user cannot update this list, so an entry that now passes does not fail their run.
        result.known = result.known.filter(|_| is_standard && result.outcome.is_failure());
    }
    Ok(run.with_standing(Standing::Known).len())
}
