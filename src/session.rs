//! One `dat test`: starts each engine, puts the selected checks to it, and holds it to its known failures.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::Path;

use indicatif::ProgressBar;
use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64;

use crate::engine::{Engine, Greeting};
use crate::error::{Error, Result};
use crate::runner::{ReaderPlan, Selection, WriterPlan};
use crate::suite::format::Level;
use crate::suite::read::Suite;
use crate::text::progress::table_bar;
use crate::text::{count, shell_word};
use crate::verdict::{KnownFailures, ListLock, ListRefresh, Role, Run, RunPart, TestResults, UnaskedCheck};

/// An engine that was asked for and is not yet started.
pub trait Entrant {
    /// Starts it. That may happen more than once.
    fn start(&self) -> Result<Box<dyn Engine>>;

    /// Its name in reports and in lists of known failures.
    fn name<'a>(&self, greeting: &'a Greeting) -> &'a str;

    /// How many tables it is given at once, unless the user says.
    fn default_jobs(&self) -> usize;

    /// The options of `dat test` that choose it.
    fn options(&self) -> Vec<String>;
}

/// What to test, and how.
pub struct TestSession<'a> {
    pub suite: &'a Suite,
    /// The suite's folder as the user named it, for the commands that run a check again.
    pub folder: &'a Path,
    pub selection: &'a Selection,
    /// Whether the engines are tested as readers or as writers.
    pub role: Role,
    /// The weakest level whose failures fail a run.
    pub level: Level,
    /// How many tables an engine is given at once, if the user has said.
    pub jobs: Option<NonZeroUsize>,
}

/// What a session found.
pub struct SessionRecord {
    pub results: TestResults,
    /// Why some engines did not start. That does not cost the results of the others.
    pub start_errors: Vec<Error>,
    /// The number of selected tables that no writer can be asked to make.
    pub tables_left_out: usize,
}

impl TestSession<'_> {
    /// Tests the engines, one at a time since some take gigabytes.
    pub fn run(&self, entrants: &[impl Entrant]) -> Result<SessionRecord> {
        let mut record = match self.role {
            Role::Reader => self.test_readers(entrants)?,
            Role::Writer => self.test_writers(entrants)?,
        };
        // An engine that only reads has no part in a selection of writers' steps.
        record.results.runs.retain(|run| !run.results.is_empty());
        if record.results.runs.is_empty() && record.start_errors.is_empty() {
            return Err(Error::usage("no check is selected"));
        }
        // The manifest names specs from the folder in which `dat build` ran, or from the suite's parent.
        record.results.quote_specs(Path::new("."));
        record.results.quote_specs(&self.folder.join(".."));
        Ok(record)
    }

    fn test_readers(&self, entrants: &[impl Entrant]) -> Result<SessionRecord> {
        let plan = ReaderPlan::new(self.suite, self.selection)?;
        let mut record = SessionRecord::new(TestResults::new(self.suite, plan.tables()));
        for entrant in entrants {
            let Some((engine, mut run)) = self.begin_run(entrant, &mut record) else { continue };
            let bar = progress_bar(&run.engine, plan.tables().count());
            run.results = plan.run(&*engine, self.jobs_for(entrant), &|| bar.inc(1))?;
            record.results.runs.push(run);
        }
        Ok(record)
    }

    fn test_writers(&self, entrants: &[impl Entrant]) -> Result<SessionRecord> {
        let mut plan = WriterPlan::new(self.suite, self.selection)?;
        let mut record = SessionRecord::new(TestResults::new(self.suite, plan.tables()));
        record.tables_left_out = plan.without_operations;
        let mut started = Vec::new();
        let mut any_can_write = false;
        for entrant in entrants {
            let Some((engine, mut run)) = self.begin_run(entrant, &mut record) else { continue };
            // A check may read what any of the engines wrote, so running it again takes them all.
            run.command = self.command(entrants) + " --writer";
            if engine.greeting().can_write() {
                let bar = progress_bar(&format!("{} writes", run.engine), plan.tables().len());
                let keep_as = if entrants.len() > 1 { Some(run.engine.as_str()) } else { None };
                run.results = plan.write(&*engine, keep_as, self.jobs_for(entrant), &|| bar.inc(1))?;
                any_can_write = true;
            }
            record.results.runs.push(run);
            started.push(entrant);
        }
        if !any_can_write && record.start_errors.is_empty() {
            return Err(Error::usage(
                "none of the engines can write: add one that can, such as --engine delta-rs",
            ));
        }
        if plan.written_count() == 0 {
            return Ok(record);
        }
        for (index, entrant) in started.into_iter().enumerate() {
            let Some(engine) = record.start(entrant) else { continue };
            let run = &mut record.results.runs[index];
            let bar = progress_bar(&format!("{} reads", run.engine), plan.written_count());
            run.results.extend(plan.read(&*engine, self.jobs_for(entrant), &|| bar.inc(1))?);
        }
        Ok(record)
    }

    /// Starts the engine, and gives its run without results.
    fn begin_run(
        &self,
        entrant: &impl Entrant,
        record: &mut SessionRecord,
    ) -> Option<(Box<dyn Engine>, Run)> {
        let engine = record.start(entrant)?;
        let name = entrant.name(engine.greeting()).to_owned();
        // Reports and known failures go by the name.
        if record.results.runs.iter().any(|run| run.engine == name) {
            let cause = format!("two engines are both called {name}: give each its own name in its greeting");
            record.note_not_started(entrant, Error::usage(cause));
            return None;
        }
        let run = Run {
            engine: name,
            version: engine.greeting().version.clone(),
            role: self.role,
            level: self.level,
            command: self.command(std::slice::from_ref(entrant)),
            parts: vec![self.part()],
            results: Vec::new(),
            missing_shards: Vec::new(),
        };
        Some((engine, run))
    }

    /// Which suite was run, and which of its checks, so that the reports of shards can be merged.
    fn part(&self) -> RunPart {
        let mut tables = String::new();
        for (name, entry) in &self.suite.manifest.tables {
            tables += &format!("{name} {}\n", entry.digest);
        }
        RunPart {
            suite: format!("{:016x}", xxh3_64(tables.as_bytes())),
            only: self.selection.globs(),
            tags: self.selection.tags(),
            shard: self.selection.shard(),
        }
    }

    /// The command that runs the suite on these engines again.
    fn command(&self, entrants: &[impl Entrant]) -> String {
        let options = entrants.iter().flat_map(Entrant::options).unique().join(" ");
        let mut command = format!("dat test {} {options}", shell_word(&self.folder.to_string_lossy()));
        match self.level {
            Level::Must => {}
            Level::Should => command += " --level should",
            Level::May => command += " --level may",
        }
        command
    }

    fn jobs_for(&self, entrant: &impl Entrant) -> usize {
        self.jobs.map_or(entrant.default_jobs(), usize::from)
    }

    /// Holds the runs to the list in the file, and returns warnings for the user.
    pub fn hold_to_list(&self, path: &Path, results: &mut TestResults) -> Result<Vec<String>> {
        let known = KnownFailures::read(path)?;
        let mut warnings = Vec::new();
        for run in &mut results.runs {
            known.mark(run);
            warnings.extend(unheld_passes(&known, run));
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
        }
        Ok(warnings)
    }

    /// Makes the list in the file agree with the runs, holds them to it, and returns warnings for the user.
    pub fn update_list(&self, path: &Path, results: &mut TestResults) -> Result<Vec<String>> {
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
                known.update(run, refresh);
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

    /// The checks that a selection left out, where they can be known. A writer's are known only by performing
    /// its tables, and those of a table that is not built cannot be known at all.
    fn unasked_checks(&self, results: &TestResults) -> Option<Vec<UnaskedCheck>> {
        if self.selection.is_whole_suite() || self.role == Role::Writer {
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

impl SessionRecord {
    fn new(results: TestResults) -> Self {
        Self { results, start_errors: Vec::new(), tables_left_out: 0 }
    }

    fn start(&mut self, entrant: &impl Entrant) -> Option<Box<dyn Engine>> {
        match entrant.start() {
            Ok(engine) => Some(engine),
            Err(error) => {
                self.note_not_started(entrant, error);
                None
            }
        }
    }

    fn note_not_started(&mut self, entrant: &impl Entrant, error: Error) {
        self.results.not_started.insert(entrant.options().join(" "));
        self.start_errors.push(error);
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

/// It draws only on a terminal, and clears itself when dropped.
fn progress_bar(label: &str, tables: usize) -> ProgressBar {
    let bar = table_bar(label);
    bar.set_length(tables as u64);
    bar
}
