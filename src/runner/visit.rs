//! Puts the checks of one table to a reader, and keeps the table as it was built.

use std::time::Instant;

use super::cases::{Expectation, ReaderCheck};
use super::catalog::OfferedCatalog;
use super::guarded_table::GuardedTable;
use super::judge::{Judgement, ask_lazily, judge_answer};
use super::{CheckResult, Outcome};
use crate::engine::place::{is_plain, plain_scratch, why_unfair};
use crate::engine::{Engine, Failure, Request, TableLocation};
use crate::error::Result;
use crate::files::ScratchFolder;
use crate::suite::read::BuiltTable;

/// Checks the engine's greeting, and makes a folder for its copies of the tables if it needs copies.
pub(super) fn prepare<'a>(
    engine: &dyn Engine,
    tables: impl IntoIterator<Item = &'a BuiltTable>,
) -> Result<Option<ScratchFolder>> {
    engine.greeting().check()?;
    if engine.is_read_only() && tables.into_iter().all(|table| is_plain(&table.delta())) {
        return Ok(None);
    }
    plain_scratch().map(Some)
}

/// Puts some checks of one table to the engine, in order.
pub(super) fn run_cases(
    table: &BuiltTable,
    cases: &[ReaderCheck],
    engine: &dyn Engine,
    scratch: Option<&ScratchFolder>,
) -> Result<Vec<CheckResult>> {
    let mut visit = TableVisit::new(table, engine, scratch)?;
    cases.iter().map(|case| visit.run(case)).collect()
}

/// One engine at one table, whose checks it is asked in turn.
pub(super) struct TableVisit<'a> {
    table: &'a BuiltTable,
    engine: &'a dyn Engine,
    /// Where the engine finds the table.
    location: TableLocation,
    /// `None` for an engine that is trusted with the suite's own files.
    guarded: Option<GuardedTable>,
    /// For a catalog-managed table: its catalog, or why the engine can be given none.
    catalog: Option<Result<OfferedCatalog, Judgement>>,
    /// Why no check of the table can be put to an engine, if that is so.
    pub reason_to_skip: Option<String>,
}

impl<'a> TableVisit<'a> {
    pub fn new(
        table: &'a BuiltTable,
        engine: &'a dyn Engine,
        scratch: Option<&ScratchFolder>,
    ) -> Result<Self> {
        let original = table.delta();
        let in_place = table.info.absolute_root.is_some();
        let guarded = match scratch {
            Some(scratch) => Some(GuardedTable::new(&original, table.name(), in_place, scratch)?),
            None => None,
        };
        let root = guarded.as_ref().map_or(original.as_path(), GuardedTable::path);
        let location = TableLocation::local(root)?;
        let catalog = match &table.catalog {
            Some(answer) => Some(OfferedCatalog::for_reader(engine.greeting(), root, answer)?),
            None => None,
        };
        let reason_to_skip = table.misplaced().or_else(|| why_unfair(table));
        Ok(Self { table, engine, location, guarded, catalog, reason_to_skip })
    }

    /// Asks a check's questions, up to the first that does not pass.
    pub fn run(&mut self, case: &ReaderCheck) -> Result<CheckResult> {
        let started = Instant::now();
        let mut judgement = Judgement::PASS;
        let mut query = String::new();
        let mut has_answered = false;
        for (request, expectation) in &case.questions {
            query = request.describe();
            if case.by_path {
                query += ", with no catalog";
            }
            let location = match self.location_for(case) {
                Ok(location) => location,
                Err(not_asked) => {
                    judgement = not_asked;
                    break;
                }
            };
            let judged = self.ask_and_judge(&location, request, expectation)?;
            has_answered |= judged.is_ok();
            judgement = judged.unwrap_or_else(|failure| self.judge_failure(case, expectation, failure));
            judgement = self.restore(judgement)?;
            if judgement.outcome != Outcome::Pass {
                break;
            }
        }
        // The copy is gone by the time anyone reads the message.
        if let Some(copy) = &self.guarded {
            let original = self.table.delta();
            judgement.message =
                judgement.message.replace(&*copy.path().to_string_lossy(), &original.to_string_lossy());
        }
        let mut result = judgement.into_result(self.table.name(), &case.name, case.level, &query, started);
        result.facts.support = case.support;
        result.facts.refusal_passes = case.refusal_passes();
        result.facts.refused = result.outcome == Outcome::Pass && !has_answered;
        result.facts.needs = case.needs(self.table);
        result.facts.source_check = Some(case.source.clone());
        Ok(result)
    }

    /// Where the engine finds the table in a check, or why the check cannot be put to it.
    fn location_for(&self, case: &ReaderCheck) -> Result<TableLocation, Judgement> {
        if let Some(reason) = &self.reason_to_skip {
            return Err(Judgement::new(Outcome::Skipped, reason));
        }
        let catalog = match &self.catalog {
            Some(Ok(offered)) if !case.by_path => Some(offered.catalog.clone()),
            Some(Err(reason)) if !case.by_path => return Err(reason.clone()),
            _ => None,
        };
        Ok(self.location.clone().with_catalog(catalog))
    }

    /// The judgement of the engine's answer, or the failure that it gave instead.
    fn ask_and_judge(
        &self,
        location: &TableLocation,
        request: &Request,
        expectation: &Expectation,
    ) -> Result<Result<Judgement, Failure>> {
        match ask_lazily(self.engine, location, request) {
            Ok(answer) => judge_answer(self.table, self.engine.greeting(), expectation, answer, &|| {
                ask_lazily(self.engine, location, request)
            }),
            Err(failure) => Ok(Err(failure)),
        }
    }

    fn judge_failure(&self, case: &ReaderCheck, expectation: &Expectation, failure: Failure) -> Judgement {
        let refusal_passes = case.may_refuse || matches!(expectation, Expectation::Refusal(_));
        if refusal_passes && matches!(failure, Failure::Refused(_)) {
            return Judgement::PASS;
        }
        Judgement::of_failure(failure, &self.table.info.reader_features, &self.engine.greeting().features)
    }

    /// Undoes any change that the engine made to the table, which is a failure too.
    fn restore(&mut self, judgement: Judgement) -> Result<Judgement> {
        let altered = match &mut self.guarded {
            Some(guarded) => guarded.restore()?,
            None => None,
        };
        if let Some(file) = altered
            && !judgement.outcome.is_failure()
        {
            return Ok(Judgement::new(
                Outcome::Wrong,
                format!("a read changed or removed {}", file.display()),
            ));
        }
        Ok(judgement)
    }
}
