//! Puts the selected checks to an engine, several tables at a time.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use rayon::prelude::*;

use super::cases::{self, Case, Expectation};
use super::judge::{Finding, ask, judge};
use super::scratch::{GuardedTable, Scratch};
use super::{CheckResult, Engine, Outcome, Request, Selection};
use crate::compare::Rows;
use crate::error::{Error, Result};
use crate::suite::format::Level;
use crate::suite::read::{BuiltTable, Suite};

/// Runs every check of the suite in `root`, on as many threads as there are cores.
pub fn run_suite(root: &Path, engine: &dyn Engine) -> Result<Vec<CheckResult>> {
    let jobs = std::thread::available_parallelism().map_or(1, usize::from);
    Plan::new(&Suite::open(root)?, &Selection::default())?.run(engine, jobs, &|_| ())
}

/// Runs every check of one table, on this thread.
pub fn run_table(table: &BuiltTable, engine: &dyn Engine) -> Result<Vec<CheckResult>> {
    run_cases(table, &cases::of_table(table), engine, scratch_for(engine)?.as_ref(), &|_| ())
}

/// The selected checks of a suite, ready to be put to any number of engines.
pub struct Plan {
    tables: Vec<(BuiltTable, Vec<Case>)>,
}

impl Plan {
    /// Selecting no check is an error.
    pub fn new(suite: &Suite, selection: &Selection) -> Result<Self> {
        let with_cases = |table| {
            let cases = cases::of_table(&table);
            (table, cases)
        };
        let mut tables: Vec<_> = selection.tables(suite)?.into_iter().map(with_cases).collect();
        selection.narrow(&mut tables)?;
        if tables.is_empty() {
            return Err(Error(format!("no check in {} is selected", suite.root().display())));
        }
        Ok(Self { tables })
    }

    pub fn tables(&self) -> impl Iterator<Item = &BuiltTable> {
        self.tables.iter().map(|(table, _)| table)
    }

    pub fn check_count(&self) -> usize {
        self.tables.iter().map(|(_, cases)| cases.len()).sum()
    }

    /// Each check by itself, in the suite's order.
    pub fn into_checks(self) -> Vec<PlannedCheck> {
        let of_table = |(table, cases): (BuiltTable, Vec<Case>)| {
            let table = Arc::new(table);
            cases.into_iter().map(move |case| PlannedCheck { table: table.clone(), case })
        };
        self.tables.into_iter().flat_map(of_table).collect()
    }

    /// The results come in the suite's order; `progress` sees each as it is known.
    pub fn run(&self, engine: &dyn Engine, jobs: usize, progress: Progress) -> Result<Vec<CheckResult>> {
        let scratch = scratch_for(engine)?;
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
    pub fn table(&self) -> &BuiltTable {
        &self.table
    }

    /// Its name within the table.
    pub fn name(&self) -> &str {
        &self.case.name
    }

    pub fn level(&self) -> Level {
        self.case.level
    }

    /// What an engine is asked.
    pub fn requests(&self) -> impl Iterator<Item = &Request> {
        self.case.questions.iter().map(|(request, _)| request)
    }

    /// Whether only an error passes.
    pub fn must_refuse(&self) -> bool {
        self.case.questions.iter().any(|(_, expected)| matches!(expected, Expectation::Refusal(_)))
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

    /// Asks the engine, and judges its answer. It fails only if the suite's own files cannot be read.
    pub fn run(&self, engine: &dyn Engine) -> Result<CheckResult> {
        let (cases, scratch) = (std::slice::from_ref(&self.case), scratch_for(engine)?);
        Ok(run_cases(&self.table, cases, engine, scratch.as_ref(), &|_| ())?.remove(0))
    }
}

pub(super) type Progress<'a> = &'a (dyn Fn(&CheckResult) + Sync);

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

fn scratch_for(engine: &dyn Engine) -> Result<Option<Scratch>> {
    (!engine.is_read_only()).then(Scratch::new).transpose()
}

fn run_cases(
    table: &BuiltTable,
    cases: &[Case],
    engine: &dyn Engine,
    scratch: Option<&Scratch>,
    progress: Progress,
) -> Result<Vec<CheckResult>> {
    let (original, misplaced) = (table.delta(), table.misplaced());
    let in_place = table.info.absolute_root.is_some();
    let mut guarded =
        scratch.map(|scratch| GuardedTable::new(&original, table.name(), in_place, scratch)).transpose()?;
    let exposed = guarded.as_ref().map_or(original.as_path(), GuardedTable::path).to_owned();
    let mut run_case = |case: &Case| {
        let started = Instant::now();
        let (mut finding, mut query) = (Finding::PASS, String::new());
        for (request, expectation) in &case.questions {
            query = request.describe();
            if let Some(cause) = &misplaced {
                finding = Finding::new(Outcome::Skipped, cause);
                break;
            }
            let reply = ask(engine, &exposed, request);
            let damaged = guarded.as_mut().map(GuardedTable::restore).transpose()?.flatten();
            finding = judge(table, engine.greeting(), expectation, case.may_refuse, reply)?;
            if let Some(file) = damaged.filter(|_| !finding.outcome.is_failure()) {
                finding =
                    Finding::new(Outcome::Wrong, format!("a read changed or removed {}", file.display()));
            }
            if finding.outcome != Outcome::Pass {
                break;
            }
        }
        // The copy is gone by the time anyone reads the message.
        finding.message = finding.message.replace(&*exposed.to_string_lossy(), &original.to_string_lossy());
        let result = finding.into_result(table.name(), &case.name, case.level, &query, started);
        progress(&result);
        Ok(result)
    };
    cases.iter().map(&mut run_case).collect()
}
