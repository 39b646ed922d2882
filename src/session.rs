//! One `dat test`: starts each engine, puts the selected checks to it, and holds it to its known failures.

mod known_failures;

use std::num::NonZeroUsize;
use std::path::Path;

use indicatif::ProgressBar;
use itertools::Itertools;

use crate::engine::{Engine, Greeting};
use crate::error::{Error, Result};
use crate::runner::{LivePlan, ReaderPlan, Selection, ThroughStore, WriterPlan};
use crate::store::ObjectStore;
use crate::suite::format::Level;
use crate::suite::read::Suite;
use crate::text::progress::table_bar;
use crate::text::shell_word;
use crate::verdict::{Role, Run, RunPart, TableStore, TestResults};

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
    /// What the engines are tested as.
    pub role: Role,
    /// Where the engines find the tables.
    pub store: TableStore,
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
}

impl TestSession<'_> {
    /// Tests the engines, one at a time since some take gigabytes.
    pub fn run(&self, entrants: &[impl Entrant]) -> Result<SessionRecord> {
        let store = match self.store {
            TableStore::Local => None,
            TableStore::S3 => Some(ObjectStore::start()?),
        };
        let mut record = match self.role {
            Role::Live => self.test_live(entrants, store.as_ref())?,
            Role::Reader => self.test_readers(entrants, store.as_ref())?,
            Role::Writer => self.test_writers(entrants, store.as_ref())?,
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

    fn test_readers(&self, entrants: &[impl Entrant], store: Option<&ObjectStore>) -> Result<SessionRecord> {
        let plan = ReaderPlan::new(self.suite, self.selection)?;
        let mut record = SessionRecord::new(TestResults::new(self.suite, plan.tables()));
        for entrant in entrants {
            let Some((engine, mut run)) = self.begin_run(entrant, &mut record) else { continue };
            let bar = progress_bar(&run.engine, plan.tables().count());
            let jobs = self.jobs_for(entrant);
            run.results = match store {
                Some(store) => plan.run_on_store(&*engine, store, jobs, &|| bar.inc(1))?,
                None => plan.run(&*engine, jobs, &|| bar.inc(1))?,
            };
            run.add_up_traffic();
            record.results.runs.push(run);
        }
        Ok(record)
    }

    fn test_writers(&self, entrants: &[impl Entrant], store: Option<&ObjectStore>) -> Result<SessionRecord> {
        let mut plan = WriterPlan::new(self.suite, self.selection, store.is_some())?;
        let mut record = SessionRecord::new(TestResults::new(self.suite, plan.tables()));
        let mut started = Vec::new();
        let mut any_can_write = false;
        for entrant in entrants {
            let Some((engine, mut run)) = self.begin_run(entrant, &mut record) else { continue };
            // A check may read what any of the engines wrote, so running it again takes them all.
            run.command = self.command(entrants) + " --writer";
            if engine.greeting().can_write() {
                let bar = progress_bar(&format!("{} writes", run.engine), plan.tables().len());
                run.results = through(store, &*engine, |engine| {
                    plan.write(engine, &run.engine, self.jobs_for(entrant), &|| bar.inc(1))
                })?;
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
            let jobs = self.jobs_for(entrant);
            let reads =
                through(store, &*engine, |engine| plan.read(engine, &run.engine, jobs, &|| bar.inc(1)))?;
            run.results.extend(reads);
        }
        Ok(record)
    }

    fn test_live(&self, entrants: &[impl Entrant], store: Option<&ObjectStore>) -> Result<SessionRecord> {
        let store = store.ok_or_else(|| Error::usage("live tests need the store"))?;
        let plan = LivePlan::new(self.suite, self.selection)?;
        let mut record = SessionRecord::new(TestResults::new(self.suite, plan.tables()));
        for entrant in entrants {
            let Some((engine, mut run)) = self.begin_run(entrant, &mut record) else { continue };
            let bar = progress_bar(&run.engine, plan.tables().count());
            run.results = plan.run(&*engine, store, self.live_jobs_for(entrant), &|| bar.inc(1))?;
            record.results.runs.push(run);
        }
        Ok(record)
    }

    /// The option that sends the tables through the store.
    fn store_option(&self) -> &'static str {
        if self.role == Role::Live { "--live" } else { "--store s3" }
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
        // The live scenarios of catalog-managed tables need no store.
        let has_catalog_scenarios = self.role == Role::Live && engine.greeting().can_use_unity();
        if self.store == TableStore::S3 && !engine.greeting().can_use_s3() && !has_catalog_scenarios {
            let option = self.store_option();
            let cause =
                format!("{name} cannot be tested with {option}: the `stores` of its greeting lack `s3`");
            record.note_not_started(entrant, Error::usage(cause));
            return None;
        }
        let run = Run {
            engine: name,
            version: engine.greeting().version.clone(),
            role: self.role,
            store: self.store,
            level: self.level,
            command: self.command(std::slice::from_ref(entrant)),
            parts: vec![self.part()],
            traffic: None,
            greeting: Some(engine.greeting().clone()),
            causes: Vec::new(),
            comparison: None,
            results: Vec::new(),
            missing_shards: Vec::new(),
        };
        Some((engine, run))
    }

    /// Which suite was run, and which of its checks, so that the reports of shards can be merged.
    fn part(&self) -> RunPart {
        RunPart {
            suite: self.suite.manifest.digest(),
            selectors: self.selection.selectors().clone(),
            shard: self.selection.shard(),
        }
    }

    /// The command that runs the suite on these engines again.
    fn command(&self, entrants: &[impl Entrant]) -> String {
        let options = entrants.iter().flat_map(Entrant::options).unique().join(" ");
        let mut command = format!("dat test {} {options}", shell_word(&self.folder.to_string_lossy()));
        if self.store == TableStore::S3 {
            command += &format!(" {}", self.store_option());
        }
        match self.level {
            Level::Must => {}
            Level::Should => command += " --level should",
            Level::May => command += " --level may",
        }
        command
    }

    /// In a live check an engine mostly waits between its retries. One that gets a single job is too large for more.
    fn live_jobs_for(&self, entrant: &impl Entrant) -> usize {
        const JOBS_FOR_EACH: usize = 4;
        let default = match entrant.default_jobs() {
            1 => 1,
            jobs => jobs * JOBS_FOR_EACH,
        };
        self.jobs.map_or(default, usize::from)
    }

    fn jobs_for(&self, entrant: &impl Entrant) -> usize {
        self.jobs.map_or(entrant.default_jobs(), usize::from)
    }
}

impl SessionRecord {
    fn new(results: TestResults) -> Self {
        Self { results, start_errors: Vec::new() }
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

/// Does some work with the engine, which reaches its tables through the store if there is one.
fn through<T>(store: Option<&ObjectStore>, engine: &dyn Engine, work: impl FnOnce(&dyn Engine) -> T) -> T {
    match store {
        Some(store) => work(&ThroughStore::new(engine, store)),
        None => work(engine),
    }
}

/// It draws only on a terminal, and clears itself when dropped.
fn progress_bar(label: &str, tables: usize) -> ProgressBar {
    let bar = table_bar(label);
    bar.set_length(tables as u64);
    bar
}
