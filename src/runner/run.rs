//! Puts the selected checks to an engine, several tables at a time.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use rayon::prelude::*;

use super::cases::{self, Case, Expectation};
use super::guarded_table::GuardedTable;
use super::judge::{Finding, ask, judge};
use super::{CheckResult, Outcome, Selection};
use crate::compare::Rows;
use crate::engine::place::{is_plain, plain_scratch, why_unfair};
use crate::engine::{Engine, Request};
use crate::error::{Error, Result};
use crate::files::ScratchFolder;
use crate::suite::format::Level;
use crate::suite::read::{BuiltTable, Suite};

/// Runs every check of the suite in `root`, on as many threads as there are cores.
pub fn run_suite(root: &Path, engine: &dyn Engine) -> Result<Vec<CheckResult>> {
    let jobs = std::thread::available_parallelism().map_or(1, usize::from);
    ReaderPlan::new(&Suite::open(root)?, &Selection::default())?.run(engine, jobs, &|_| ())
}

/// Runs every check of one table, on this thread.
pub fn run_table(table: &BuiltTable, engine: &dyn Engine) -> Result<Vec<CheckResult>> {
    let scratch = prepare(engine, [table])?;
    run_cases(table, &cases::of_table(table), engine, scratch.as_ref(), &|_| ())
}

/// The selected checks of a suite, ready to be put to any number of engines.
pub struct ReaderPlan {
    tables: Vec<(BuiltTable, Vec<Case>)>,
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
            return Err(Error(format!("no check in {} is selected", suite.root().display())));
        }
        Ok(Self { tables })
    }

    /// The tables that have a selected check.
    pub fn tables(&self) -> impl Iterator<Item = &BuiltTable> {
        self.tables.iter().map(|(table, _)| table)
    }

    /// The number of selected checks.
    pub fn check_count(&self) -> usize {
        self.tables.iter().map(|(_, cases)| cases.len()).sum()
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

    /// The results come in the suite's order; `progress` sees each as it is known.
    pub fn run(&self, engine: &dyn Engine, jobs: usize, progress: Progress) -> Result<Vec<CheckResult>> {
        let scratch = prepare(engine, self.tables())?;
        in_parallel(&self.tables, jobs, |(table, cases)| {
            run_cases(table, cases, engine, scratch.as_ref(), progress)
        })
    }
}

/// One check of a suite: a file of a table's `specs/`, or one that follows from it, such as its count.
#[derive(Debug)]
pub struct PlannedCheck {
    table: Arc<BuiltTable>,
    case: Case,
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

    /// Asks the engine, and judges its answer. It fails only if the greeting has a mistake, or the suite's own
    /// files cannot be read.
    pub fn run(&self, engine: &dyn Engine) -> Result<CheckResult> {
        let scratch = prepare(engine, [self.table()])?;
        let cases = std::slice::from_ref(&self.case);
        Ok(run_cases(&self.table, cases, engine, scratch.as_ref(), &|_| ())?.remove(0))
    }
}

pub(super) type Progress<'a> = &'a (dyn Fn(&CheckResult) + Sync);

/// Does the work on `jobs` threads, and gives the results in the order of the items.
pub(super) fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    jobs: usize,
    work: impl Fn(&T) -> Result<Vec<R>> + Sync,
) -> Result<Vec<R>> {
    let threads = rayon::ThreadPoolBuilder::new().num_threads(jobs.clamp(1, items.len().max(1))).build();
    let threads = threads.map_err(|cause| Error(format!("cannot start {jobs} jobs: {cause}")))?;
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
    cases: &[Case],
    engine: &dyn Engine,
    scratch: Option<&ScratchFolder>,
    progress: Progress,
) -> Result<Vec<CheckResult>> {
    let original = table.delta();
    let in_place = table.info.absolute_root.is_some();
    let mut guarded =
        scratch.map(|scratch| GuardedTable::new(&original, table.name(), in_place, scratch)).transpose()?;
    let exposed = guarded.as_ref().map_or(original.as_path(), GuardedTable::path).to_owned();
    let reason_to_skip = table.misplaced().or_else(|| why_unfair(table));
    let mut results = Vec::new();
    for case in cases {
        let started = Instant::now();
        let mut finding = Finding::PASS;
        let mut query = String::new();
        let mut has_answered = false;
        for (request, expectation) in &case.questions {
            query = request.describe();
            if let Some(cause) = &reason_to_skip {
                finding = Finding::new(Outcome::Skipped, cause);
                break;
            }
            let reply = ask(engine, &exposed, request);
            has_answered |= reply.is_ok();
            let damaged = match &mut guarded {
                Some(guarded) => guarded.restore()?,
                None => None,
            };
            finding = judge(table, engine.greeting(), expectation, case.may_refuse, reply)?;
            if let Some(file) = damaged
                && !finding.outcome.is_failure()
            {
                finding =
                    Finding::new(Outcome::Wrong, format!("a read changed or removed {}", file.display()));
            }
            if finding.outcome != Outcome::Pass {
                break;
            }
        }
        // The copy is gone by the time anyone reads the message.
        finding.message = finding.message.replace(&*exposed.to_string_lossy(), &original.to_string_lossy());
        let mut result = finding.into_result(table.name(), &case.name, case.level, &query, started);
        result.facts.refusal_passes = case.refusal_passes();
        result.facts.refused = result.outcome == Outcome::Pass && !has_answered;
        result.facts.needs = case.needs(table);
        progress(&result);
        results.push(result);
    }
    Ok(results)
}
