//! Holds a session's runs to a list of known failures, or brings the list up to date with them.

use std::collections::HashSet;
use std::path::Path;

use super::TestSession;
use crate::error::Result;
use crate::runner::{ReaderPlan, Selection};
use crate::text::count;
use crate::verdict::{KnownFailures, ListLock, ListRefresh, Role, Run, TestResults, UnaskedCheck};

impl TestSession<'_> {
    /// Holds the runs to the list in the file, and returns warnings for the user.
    pub fn hold_to_list(&self, path: &Path, results: &mut TestResults) -> Result<Vec<String>> {
        let known = KnownFailures::read(path)?;
        let mut warnings = Vec::new();
        for run in &mut results.runs {
            known.mark(run);
            warnings.extend(unheld_passes(&known, run));
            if let Some(glob) = known.misplaced_glob(run) {
                warnings
                    .push(format!("`{glob}` in the known failures matches nothing: globs go under `causes`"));
            }
            // Only a whole run shows that a check has left the suite.
            if !self.selection.is_whole_suite() {
                continue;
            }
            let stale = known.stale_entries(run, &results.tables);
            if let Some((table, check)) = stale.first() {
                warnings.push(format!(
                    "the known failures of {} name {} that the suite lacks, such as {table}/{check}; --update drops them",
                    run.engine,
                    count(stale.len(), "check"),
                ));
            }
            for glob in known.idle_globs(run) {
                warnings.push(format!(
                    "the glob `{glob}` in the known failures of {} covers no failure; --update drops it",
                    run.engine
                ));
            }
        }
        Ok(warnings)
    }

    /// Makes the list in the file agree with the runs, holds them to it, and returns warnings for the user.
    /// `by_cause` puts the failures that are new to it under their causes.
    pub fn update_list(&self, path: &Path, results: &mut TestResults, by_cause: bool) -> Result<Vec<String>> {
        let unasked = self.unasked_checks(results);
        let refresh = match &unasked {
            Some(checks) => ListRefresh::AllBut(checks),
            None if self.selection.is_whole_suite() => ListRefresh::WholeSuite(&results.tables),
            None => ListRefresh::Part,
        };
        let _lock = ListLock::acquire(path)?;
        let mut known = KnownFailures::read_for_update(path)?;
        let mut warnings = Vec::new();
        let mut is_changed = false;
        for run in &mut results.runs {
            // An engine that is broken or badly set up would otherwise have all of its checks excused.
            if let Some(shortfall) = run.lack_of_evidence() {
                warnings.push(format!("the known failures of {} are not updated: {shortfall}", run.engine));
            } else {
                known.update(run, refresh, if by_cause { &run.causes } else { &[] });
                warnings.extend(unheld_passes(&known, run));
                is_changed = true;
            }
            known.mark(run);
        }
        if is_changed {
            known.save(path)?;
        }
        Ok(warnings)
    }

    /// The checks that a selection left out, where they can be known. What a writer's or a live check needs is known
    /// only by running it, and those of a table that is not built cannot be known at all.
    fn unasked_checks(&self, results: &TestResults) -> Option<Vec<UnaskedCheck>> {
        if self.selection.is_whole_suite() || self.role != Role::Reader {
            return None;
        }
        // Every reader is asked the same checks.
        let first_run = results.runs.first()?;
        let asked: HashSet<_> =
            first_run.results.iter().map(|result| (result.table.as_str(), result.check.as_str())).collect();
        let mut unasked = Vec::new();
        for check in ReaderPlan::new(self.suite, &Selection::default()).ok()?.into_checks() {
            if !asked.contains(&(check.table().name(), check.name())) {
                unasked.push(UnaskedCheck {
                    table: check.table().name().to_owned(),
                    check: check.name().to_owned(),
                    needs: check.needs(),
                });
            }
        }
        Some(unasked)
    }
}

/// A warning, if the list would not notice that a check which passes today became unsupported.
fn unheld_passes(known: &KnownFailures, run: &Run) -> Option<String> {
    if known.holds_passes(run) {
        return None;
    }
    Some(format!(
        "the known failures of {} do not say what is unsupported, so a lost feature would go unnoticed; \
         --update on the whole suite records it",
        run.engine
    ))
}
