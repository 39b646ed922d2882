//! The built-in engine's known failures on the standard suite. The build fixes both, so the list ships in the binary.

use std::path::Path;

use super::chosen_engine::ChosenEngine;
use crate::engine::BUILT_IN;
use crate::error::{OnPath, Result};
use crate::runner::Outcome;
use crate::suite::format::Manifest;
use crate::verdict::{KnownFailures, Role, Standing, TestResults};

const LIST: &str = include_str!("../../known-failures/deltalake.yaml");
const STANDARD_MANIFEST: &str = include_str!("../../out/manifest.json");

/// Holds the built-in engine, if it was chosen, to its list on the tables that are the standard suite's byte
/// for byte. Returns the number of its known failures.
pub(super) fn mark(choices: &[ChosenEngine], results: &mut TestResults) -> Result<usize> {
    // An adapter can call itself by the same name.
    if !choices.iter().any(|choice| matches!(choice, ChosenEngine::BuiltIn { .. })) {
        return Ok(0);
    }
    let Some(run) = results.runs.iter_mut().find(|run| run.engine == BUILT_IN && run.role == Role::Reader)
    else {
        return Ok(0);
    };
    let list = KnownFailures::parse(LIST).on_path("read", Path::new("known-failures/deltalake.yaml"))?;
    list.mark(run);
    let standard: Manifest =
        serde_json::from_str(STANDARD_MANIFEST).on_path("read", Path::new("the standard manifest"))?;
    for result in &mut run.results {
        let is_standard = match (standard.tables.get(&result.table), results.tables.get(&result.table)) {
            (Some(standard), Some(tested)) => standard.digest == tested.digest,
            _ => false,
        };
        // The user cannot update this list, so an entry that now passes does not fail their run.
        if !is_standard || result.outcome == Outcome::Pass {
            result.known = None;
        }
    }
    Ok(run.with_standing(Standing::Known).len())
}
