//! The built-in engine's known failures on the standard suite. The build fixes both, so the list ships in the binary.

use std::path::Path;

use super::chosen_engine::ChosenEngine;
use crate::engine::BUILT_IN;
use crate::error::{OnPath, Result};
use crate::runner::Outcome;
use crate::verdict::{KnownFailures, Role, Standing, TestResults, is_standard_table};

const LIST: &str = include_str!("../../known-failures/deltalake.yaml");

/// Holds the built-in engine, if it was chosen, to its list on the tables that are the standard suite's byte
/// for byte. Returns the number of its known failures.
pub(super) fn mark(choices: &[ChosenEngine], results: &mut TestResults) -> Result<usize> {
    // An adapter can call itself by the same name.
    if !choices.iter().any(|choice| matches!(choice, ChosenEngine::BuiltIn { .. })) {
        return Ok(0);
    }
    let Some(run) = results.runs.iter_mut().find(|run| run.engine == BUILT_IN && run.role != Role::Writer)
    else {
        return Ok(0);
    };
    let list = KnownFailures::parse(LIST).on_path("read", Path::new("known-failures/deltalake.yaml"))?;
    list.mark(run);
    for result in &mut run.results {
        let is_standard =
            results.tables.get(&result.table).is_some_and(|table| is_standard_table(&result.table, table));
        // The user cannot update this list, so an entry that now passes does not fail their run.
        if !is_standard || result.outcome == Outcome::Pass {
            result.known = None;
            result.facts.note = None;
        }
    }
    Ok(run.with_standing(Standing::Known).len())
}
