//! Builds one table as a suite of its own, and puts some of its checks to an engine as `dat test` would.

use std::time::Duration;

use tempfile::TempDir;

use super::ScriptSource;
use crate::build::{BuildOptions, build};
use crate::diagnostic::Diagnostic;
use crate::engine::Engine;
use crate::engine::place::plain_scratch;
use crate::error::{Error, Result};
use crate::files::ScratchFolder;
use crate::runner::{
    CheckResult, LivePlan, Outcome, ReaderPlan, Selection, Selectors, ThroughStore, WriterPlan,
};
use crate::spec::SpecFile;
use crate::store::ObjectStore;
use crate::suite::read::{BuiltTable, Suite};
use crate::verdict::{Role, TableStore};

/// An engine that has started, and how it is tested.
pub struct ReproEngine<'a> {
    pub engine: &'a dyn Engine,
    /// Its name in reports.
    pub name: &'a str,
    pub role: Role,
    pub store: TableStore,
    /// The options of `dat test` that choose it, its role and its store.
    pub options: String,
    /// The limit on each request.
    pub timeout: Duration,
    pub scripts: ScriptSource<'a>,
}

/// An engine, with a place to build tables for it.
pub struct CheckBench<'a> {
    pub(super) tested: ReproEngine<'a>,
    pub(super) scratch: ScratchFolder,
    store: Option<ObjectStore>,
}

/// A suite of one table, which is deleted when this is dropped.
pub struct LoneTable {
    pub spec: SpecFile,
    pub built: BuiltTable,
    suite: Suite,
    _folder: TempDir,
}

/// A table, and how the engine did in one of its checks.
pub struct CheckCase {
    pub table: LoneTable,
    pub result: CheckResult,
}

impl<'a> CheckBench<'a> {
    /// It is an error if the engine cannot be tested in its role, or on its store.
    pub fn new(tested: ReproEngine<'a>) -> Result<Self> {
        let ReproEngine { name, role, .. } = tested;
        let greeting = tested.engine.greeting();
        if role == Role::Writer && !greeting.can_write() {
            return Err(Error::usage(format!("{name} cannot write")));
        }
        let uses_store = role == Role::Live || tested.store == TableStore::S3;
        // The live scenarios of catalog-managed tables need no store.
        let has_catalog_scenarios = role == Role::Live && greeting.can_use_unity();
        if uses_store && !greeting.can_use_s3() && !has_catalog_scenarios {
            return Err(Error::usage(format!(
                "{name} cannot be tested on dat's store: the `stores` of its greeting lack `s3`"
            )));
        }
        let store = uses_store.then(ObjectStore::start).transpose()?;
        Ok(Self { tested, scratch: plain_scratch()?, store })
    }

    /// Builds the spec's table of this name. The inner error holds the mistakes in the spec.
    pub fn build(&self, spec: SpecFile, name: &str) -> Result<Result<LoneTable, Vec<Diagnostic>>> {
        let folder = self.scratch.folder()?;
        let texts = vec![(spec.path.clone(), spec.text.clone())];
        let options =
            BuildOptions { only: vec![name.to_owned()], ..BuildOptions::of_texts(texts, folder.path()) };
        let mut summary = build(&options, &|_| ())?;
        if let Some(error) = summary.errors.pop() {
            return Err(error);
        }
        if summary.built == 0 {
            return Ok(Err(summary.diagnostics));
        }
        let suite = Suite::open(folder.path())?;
        let built = suite.tables(|_| true)?.remove(0);
        Ok(Ok(LoneTable { spec, built, suite, _folder: folder }))
    }

    /// Runs the checks that the glob matches, and gives the one that came out worst.
    pub fn worst_case(&self, table: LoneTable, checks: &str) -> Result<CheckCase> {
        let results = self.run(&table, checks, None)?;
        let worst = results.into_iter().min_by_key(|result| {
            let is_asked = result.outcome.is_failure() || result.outcome == Outcome::Pass;
            (!result.outcome.is_failure(), !is_asked, result.level_of_outcome(), result.outcome)
        });
        match worst {
            Some(result) => Ok(CheckCase { table, result }),
            None => Err(Error::usage(format!("no check matches `{}/{checks}`", table.built.name()))),
        }
    }

    /// Runs the checks that one glob matches, less those that another does.
    pub(super) fn run(&self, table: &LoneTable, checks: &str, but: Option<&str>) -> Result<Vec<CheckResult>> {
        self.run_on(self.tested.engine, self.store.as_ref(), table, &selection(table, checks, but)?)
    }

    /// Runs one check in a local folder, whatever the store, with this engine in place of the bench's.
    pub(super) fn run_locally(
        &self,
        engine: &dyn Engine,
        table: &LoneTable,
        check: &str,
    ) -> Result<Option<CheckResult>> {
        Ok(self.run_on(engine, None, table, &selection(table, &globset::escape(check), None)?)?.pop())
    }

    fn run_on(
        &self,
        engine: &dyn Engine,
        store: Option<&ObjectStore>,
        table: &LoneTable,
        selection: &Selection,
    ) -> Result<Vec<CheckResult>> {
        let suite = &table.suite;
        match (self.tested.role, store) {
            (Role::Reader, None) => ReaderPlan::new(suite, selection)?.run(engine, 1, &|| ()),
            (Role::Reader, Some(store)) => {
                ReaderPlan::new(suite, selection)?.run_on_store(engine, store, 1, &|| ())
            }
            (Role::Writer, None) => self.write(engine, WriterPlan::new(suite, selection, false)?),
            (Role::Writer, Some(store)) => {
                self.write(&ThroughStore::new(engine, store), WriterPlan::new(suite, selection, true)?)
            }
            (Role::Live, Some(store)) => LivePlan::new(suite, selection)?.run(engine, store, 1, &|| ()),
            (Role::Live, None) => Ok(Vec::new()),
        }
    }

    fn write(&self, engine: &dyn Engine, mut plan: WriterPlan) -> Result<Vec<CheckResult>> {
        let mut results = plan.write(engine, self.tested.name, 1, &|| ())?;
        results.extend(plan.read(engine, self.tested.name, 1, &|| ())?);
        Ok(results)
    }
}

fn selection(table: &LoneTable, checks: &str, but: Option<&str>) -> Result<Selection> {
    let name = table.built.name();
    let selectors = Selectors {
        only: vec![format!("{name}/{checks}")],
        exclude: Vec::from_iter(but.map(|glob| format!("{name}/{glob}"))),
        ..Selectors::default()
    };
    Selection::new(selectors, None)
}
