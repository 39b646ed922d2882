//! Puts the selected checks to an engine, several tables at a time.

use std::path::Path;
use std::time::Instant;

use rayon::prelude::*;

use super::cases::{self, Case};
use super::judge::{Finding, ask, judge};
use super::scratch::{GuardedTable, Scratch};
use super::{CheckResult, Engine, Outcome, Selection};
use crate::error::{Error, Result};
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

    /// The results come in the suite's order; `progress` sees each as it is known.
    pub fn run(&self, engine: &dyn Engine, jobs: usize, progress: Progress) -> Result<Vec<CheckResult>> {
        let scratch = scratch_for(engine)?;
        in_parallel(&self.tables, jobs, |(table, cases)| {
            run_cases(table, cases, engine, scratch.as_ref(), progress)
        })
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
