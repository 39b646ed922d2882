//! Puts the selected checks to an engine, several tables at a time.

#[cfg(feature = "cli")]
use std::collections::BTreeSet;
#[cfg(feature = "cli")]
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

#[cfg(feature = "cli")]
use rayon::prelude::*;

use super::cases::{self, Expectation, ReaderCheck};
use super::guarded_table::GuardedTable;
use super::judge::{Judgement, ask, judge};
use super::{CheckResult, Outcome, Selection};
use crate::compare::Rows;
use crate::engine::place::{is_plain, plain_scratch, why_unfair};
use crate::engine::{Answer, Engine, Failure, Request, TableLocation};
#[cfg(feature = "cli")]
use crate::error::ErrorKind;
use crate::error::{Error, Result};
use crate::files::ScratchFolder;
use crate::suite::format::Level;
use crate::suite::read::{BuiltTable, Suite};

/// Runs every check of the suite in `root`, on as many threads as there are cores.
#[cfg(feature = "cli")]
pub fn run_suite(root: &Path, engine: &dyn Engine) -> Result<Vec<CheckResult>> {
    let jobs = std::thread::available_parallelism().map_or(1, usize::from);
    ReaderPlan::new(&Suite::open(root)?, &Selection::default())?.run(engine, jobs, &|| ())
}

/// Runs every check of one table, on this thread.
#[cfg(feature = "cli")]
pub fn run_table(table: &BuiltTable, engine: &dyn Engine) -> Result<Vec<CheckResult>> {
    let scratch = prepare(engine, [table])?;
    run_cases(table, &cases::of_table(table), engine, scratch.as_ref())
}

/// The selected checks of a suite, ready to be put to any number of engines.
pub struct ReaderPlan {
    tables: Vec<(BuiltTable, Vec<ReaderCheck>)>,
}

impl ReaderPlan {
    /// Selecting no check is an error.
    pub fn new(suite: &Suite, selection: &Selection) -> Result<Self> {
        let mut tables = Vec::new();
        for table in selection.tables(suite)? {
            let cases = cases::of_table(&table);
            tables.push((table, cases));
        }
        selection.narrow(&mut tables)?;
        if tables.is_empty() {
            return Err(Error::usage(format!("no check in {} is selected", suite.root().display())));
        }
        Ok(Self { tables })
    }

    /// The tables that have a selected check.
    #[cfg(feature = "cli")]
    pub fn tables(&self) -> impl Iterator<Item = &BuiltTable> {
        self.tables.iter().map(|(table, _)| table)
    }

    /// Each check by itself, in the suite's order.
    pub fn into_checks(self) -> Vec<PlannedCheck> {
        let mut checks = Vec::new();
        for (table, cases) in self.tables {
            let table = Arc::new(table);
            for case in cases {
                checks.push(PlannedCheck { table: table.clone(), case });
            }
        }
        checks
    }

    /// The results come in the suite's order; `progress` is called after each table.
    #[cfg(feature = "cli")]
    pub fn run(
        &self,
        engine: &dyn Engine,
        jobs: usize,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Vec<CheckResult>> {
        let scratch = prepare(engine, self.tables())?;
        in_parallel(&self.tables, jobs, |(table, cases)| {
            let results = run_cases(table, cases, engine, scratch.as_ref())?;
            progress();
            Ok(results)
        })
    }
}

/// One check of a suite: a file of a table's `specs/`, or one that follows from it, such as its count.
#[derive(Debug)]
pub struct PlannedCheck {
    table: Arc<BuiltTable>,
    case: ReaderCheck,
}

impl PlannedCheck {
    /// The table that it asks about.
    pub fn table(&self) -> &BuiltTable {
        &self.table
    }

    /// Its name within the table.
    pub fn name(&self) -> &str {
        &self.case.name
    }

    /// How firmly the protocol demands its answer.
    pub fn level(&self) -> Level {
        self.case.level
    }

    /// What an engine is asked.
    pub fn requests(&self) -> impl Iterator<Item = &Request> {
        self.case.questions.iter().map(|(request, _)| request)
    }

    /// Whether only an error passes.
    pub fn must_refuse(&self) -> bool {
        self.case.must_refuse()
    }

    /// The names of what an engine must support to pass it.
    #[cfg(feature = "cli")]
    pub(crate) fn needs(&self) -> BTreeSet<String> {
        self.case.needs(&self.table)
    }

    /// Whether an error is as good as the right answer.
    pub fn may_refuse(&self) -> bool {
        self.case.may_refuse
    }

    /// The right answer, where that is rows.
    pub fn expected_rows(&self) -> Result<Option<Rows>> {
        match self.case.questions.first() {
            Some((_, Expectation::Rows(check))) => self.table.expected_rows(check).map(Some),
            _ => Ok(None),
        }
    }

    /// Asks the engine, and judges its answer. It fails only if the greeting is wrong, or the suite's own
    /// files cannot be read.
    pub fn run(&self, engine: &dyn Engine) -> Result<CheckResult> {
        let scratch = prepare(engine, [self.table()])?;
        let cases = std::slice::from_ref(&self.case);
        Ok(run_cases(&self.table, cases, engine, scratch.as_ref())?.remove(0))
    }
}

/// Does the work on `jobs` threads, and gives the results in the order of the items.
#[cfg(feature = "cli")]
pub(super) fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    jobs: usize,
    work: impl Fn(&T) -> Result<Vec<R>> + Sync,
) -> Result<Vec<R>> {
    let threads = rayon::ThreadPoolBuilder::new().num_threads(jobs.clamp(1, items.len().max(1))).build();
    let threads = threads
        .map_err(|cause| Error::caused_by(ErrorKind::Io, format!("cannot start {jobs} jobs"), cause))?;
    let results: Vec<_> =
        threads.install(|| items.par_iter().with_max_len(1).map(&work).collect::<Result<_>>())?;
    Ok(results.into_iter().flatten().collect())
}

/// Checks the engine's greeting, and makes a folder for its copies of the tables if it needs copies.
fn prepare<'a>(
    engine: &dyn Engine,
    tables: impl IntoIterator<Item = &'a BuiltTable>,
) -> Result<Option<ScratchFolder>> {
    engine.greeting().check()?;
    if engine.is_read_only() && tables.into_iter().all(|table| is_plain(&table.delta())) {
        return Ok(None);
    }
    plain_scratch().map(Some)
}

fn run_cases(
    table: &BuiltTable,
    cases: &[ReaderCheck],
    engine: &dyn Engine,
    scratch: Option<&ScratchFolder>,
) -> Result<Vec<CheckResult>> {
    let mut visit = TableVisit::new(table, engine, scratch)?;
    cases.iter().map(|case| visit.run(case)).collect()
}

/// One engine at one table, whose checks it is asked in turn.
struct TableVisit<'a> {
    table: &'a BuiltTable,
    engine: &'a dyn Engine,
    /// Where the engine finds the table.
    location: TableLocation,
    /// `None` for an engine that is trusted with the suite's own files.
    guarded: Option<GuardedTable>,
    /// Why no check of the table can be put to an engine, if that is so.
    reason_to_skip: Option<String>,
}

impl<'a> TableVisit<'a> {
    fn new(table: &'a BuiltTable, engine: &'a dyn Engine, scratch: Option<&ScratchFolder>) -> Result<Self> {
        let original = table.delta();
        let in_place = table.info.absolute_root.is_some();
        let guarded = match scratch {
            Some(scratch) => Some(GuardedTable::new(&original, table.name(), in_place, scratch)?),
            None => None,
        };
        let location = TableLocation::local(guarded.as_ref().map_or(original.as_path(), GuardedTable::path))?;
        let reason_to_skip = table.misplaced().or_else(|| why_unfair(table));
        Ok(Self { table, engine, location, guarded, reason_to_skip })
    }

    /// Asks a check's questions, up to the first that does not pass.
    fn run(&mut self, case: &ReaderCheck) -> Result<CheckResult> {
        let started = Instant::now();
        let mut judgement = Judgement::PASS;
        let mut query = String::new();
        let mut has_answered = false;
        for (request, expectation) in &case.questions {
            query = request.describe();
            if let Some(reason) = &self.reason_to_skip {
                judgement = Judgement::new(Outcome::Skipped, reason);
                break;
            }
            let reply = ask(self.engine, &self.location, request);
            has_answered |= reply.is_ok();
            judgement = self.judge_and_restore(case, expectation, reply)?;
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
        result.facts.refusal_passes = case.refusal_passes();
        result.facts.refused = result.outcome == Outcome::Pass && !has_answered;
        result.facts.needs = case.needs(self.table);
        result.facts.source_check = Some(case.source.clone());
        Ok(result)
    }

    /// Judges a reply, and undoes any change that the engine made to the table, which is a failure too.
    fn judge_and_restore(
        &mut self,
        case: &ReaderCheck,
        expectation: &Expectation,
        reply: Result<Answer, Failure>,
    ) -> Result<Judgement> {
        let altered = match &mut self.guarded {
            Some(guarded) => guarded.restore()?,
            None => None,
        };
        let judgement = judge(self.table, self.engine.greeting(), expectation, case.may_refuse, reply)?;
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
