//! The tables of a writer test: an engine makes each one, and other engines read what it wrote.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use super::perform::{Performed, WriterTask};
use super::script::Script;
use super::stage::Stage;
use super::strictness::TableStrictness;
use super::verify::{SoundTable, read_rows};
use crate::answers::operations::{OPERATIONS_FILE, Operations};
use crate::compare::compare;
use crate::engine::place::plain_scratch;
use crate::engine::{Answer, Engine, EngineOp, Failure, Request, TableLocation};
use crate::error::{Error, Result};
use crate::files::ScratchFolder;
use crate::runner::catalog::OfferedCatalog;
use crate::runner::guarded_table::GuardedTable;
use crate::runner::judge::{Judgement, ask};
use crate::runner::on_store::ABSOLUTE_PATHS;
use crate::runner::run::in_parallel;
use crate::runner::{CheckResult, Outcome, Selection};
use crate::suite::format::{Level, Query};
use crate::suite::read::{BuiltTable, Suite};

/// Has the engine perform the steps of one table for which `is_wanted` holds, on this thread. A table that carries
/// no operations has no results.
pub fn run_writer(
    table: &BuiltTable,
    engine: &dyn Engine,
    is_wanted: &dyn Fn(&str) -> bool,
) -> Result<Vec<CheckResult>> {
    Ok(write_table(table, engine, &plain_scratch()?, is_wanted, false)?.results)
}

fn write_table(
    table: &BuiltTable,
    engine: &dyn Engine,
    scratch: &ScratchFolder,
    is_wanted: &dyn Fn(&str) -> bool,
    keeps_table: bool,
) -> Result<Performed> {
    let Some(operations) = Operations::open(&table.folder)? else { return Ok(Performed::default()) };
    let performed = Script::new(operations).and_then(|script| {
        WriterTask { table, script: &script, engine, scratch }.perform(is_wanted, keeps_table)
    });
    performed.map_err(|cause| Error::caused_by(cause.kind(), table.name(), cause))
}

/// The one result of a table that no writer is asked for.
fn left_out(table: &BuiltTable, reason: &str) -> CheckResult {
    Judgement::new(Outcome::Skipped, reason).into_result(
        table.name(),
        "create",
        Level::Must,
        "create",
        Instant::now(),
    )
}

fn name_of_read(writer: &str) -> String {
    format!("read_from_{writer}")
}

fn has_operations(table: &BuiltTable) -> bool {
    table.latest_version.is_some() && table.folder.join(OPERATIONS_FILE).exists()
}

/// The selected tables, and what engines have written of them so far.
pub struct WriterPlan {
    /// Whether the engines reach the tables through dat's store.
    is_on_store: bool,
    tables: Vec<BuiltTable>,
    selection: Selection,
    written: Vec<KeptTable>,
    scratch: ScratchFolder,
}

/// A table that an engine wrote, kept for the others to read.
struct KeptTable {
    writer: String,
    /// Its position among the plan's tables.
    table: usize,
    stage: Stage,
}

impl WriterPlan {
    /// A shard takes whole tables, since a step needs those before it. Selecting no table is an error.
    pub fn new(suite: &Suite, selection: &Selection, is_on_store: bool) -> Result<Self> {
        let mut tables = selection.tables(suite)?;
        let mut is_ours = selection.dealer();
        tables.retain(|_| is_ours());
        if !tables.iter().any(has_operations) {
            return Err(Error::usage(format!(
                "no selected table in {} carries operations for a writer",
                suite.root().display()
            )));
        }
        Ok(Self {
            is_on_store,
            tables,
            selection: selection.clone(),
            written: Vec::new(),
            scratch: plain_scratch()?,
        })
    }

    /// The tables that a writer is asked to make.
    pub fn tables(&self) -> &[BuiltTable] {
        &self.tables
    }

    /// Has the engine perform every table's operations. Its tables stay for [`Self::read`], under the name
    /// `writer`. `progress` is called after each table.
    pub fn write(
        &mut self,
        engine: &dyn Engine,
        writer: &str,
        jobs: usize,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Vec<CheckResult>> {
        let kept = Mutex::new(Vec::new());
        let numbered: Vec<_> = self.tables.iter().enumerate().collect();
        let results = in_parallel(&numbered, jobs, |&(index, table)| {
            let keeps_table = self.selection.has_check(table.name(), &name_of_read(writer));
            let Performed { results, stage } = if let Some(reason) = self.reason_to_skip(table) {
                let mut results = vec![left_out(table, reason)];
                results.retain(|result| self.selection.has_check(&result.table, &result.check));
                Performed { results, stage: None }
            } else {
                let selection = &self.selection;
                write_table(
                    table,
                    engine,
                    &self.scratch,
                    &|check| selection.has_check(table.name(), check),
                    keeps_table,
                )?
            };
            if keeps_table && let Some(stage) = stage {
                let written = KeptTable { writer: writer.to_owned(), table: index, stage };
                kept.lock().unwrap_or_else(PoisonError::into_inner).push(written);
            }
            progress();
            Ok(results)
        })?;
        self.written.extend(kept.into_inner().unwrap_or_else(PoisonError::into_inner));
        self.written.sort_by_key(|written| written.table);
        Ok(results)
    }

    fn reason_to_skip(&self, table: &BuiltTable) -> Option<&'static str> {
        if !has_operations(table) {
            Some(
                "no writer can be asked for this table: it is invalid, is tampered with or holds raw actions",
            )
        } else if self.is_on_store && table.info.absolute_root.is_some() {
            Some(ABSOLUTE_PATHS)
        } else {
            None
        }
    }

    /// The number of tables that [`Self::read`] goes through.
    pub fn written_count(&self) -> usize {
        self.written.len()
    }

    /// Has the engine that is called `reader` read each table that was kept.
    /// Each was found to hold the model's rows when it was written.
    pub fn read(
        &self,
        engine: &dyn Engine,
        reader: &str,
        jobs: usize,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Vec<CheckResult>> {
        in_parallel(&self.written, jobs, |written| {
            progress();
            Ok(vec![self.read_one(written, engine, written.writer == reader)?])
        })
    }

    fn read_one(&self, written: &KeptTable, engine: &dyn Engine, is_its_own: bool) -> Result<CheckResult> {
        let (table, check) = (&self.tables[written.table], &name_of_read(&written.writer));
        let started = Instant::now();
        let strictness = TableStrictness::of(table);
        let TableStrictness { read_support, may_refuse, .. } = strictness;
        let level = strictness.level_on(Some(&written.stage));
        let snapshot = written.stage.place.open()?.snapshot(None)?;
        let expected = read_rows(&snapshot)?;
        let copy = GuardedTable::new(&written.stage.place.folder, table.name(), false, &self.scratch)?;
        let greeting = engine.greeting();
        let query = format!("read the table that {} wrote", written.writer);
        let offered = match written.stage.place.answer() {
            None => None,
            Some(answer) => match OfferedCatalog::for_reader(greeting, copy.path(), &answer)? {
                Ok(offered) => Some(offered),
                Err(not_asked) => {
                    let mut result = not_asked.into_result(table.name(), check, level, &query, started);
                    result.facts.written_by = Some(written.writer.clone());
                    return Ok(result);
                }
            },
        };
        let catalog = offered.as_ref().map(|offered| offered.catalog.clone());
        let location = TableLocation::local(copy.path())?.with_catalog(catalog);
        let reply = ask(engine, &location, &Request::Read(Query::default()));
        let refused = may_refuse && matches!(reply, Err(Failure::Refused(_)));
        let needed = snapshot.definition.protocol.features_for_readers();
        let judgement = match reply {
            Ok(Answer::Rows(rows)) => {
                Judgement::of_mismatch(compare(&expected, &rows, &greeting.representation))
            }
            Ok(_) => Judgement::of_another_kind(),
            Err(_) if refused => Judgement::PASS,
            Err(failure) => {
                // No missing feature excuses a writer that cannot read what it has written.
                let is_begun_by_dat = written.stage.sound.as_ref().is_some_and(SoundTable::is_adopted);
                let excuses = if is_its_own && !is_begun_by_dat { BTreeSet::new() } else { needed.clone() };
                Judgement::of_failure(failure, &excuses, &greeting.features)
            }
        };
        let mut result = judgement.into_result(table.name(), check, level, &query, started);
        result.facts.support = read_support;
        result.facts.needs.extend(needed.into_iter().chain([EngineOp::Read.to_string()]));
        result.facts.refusal_passes = may_refuse;
        result.facts.refused = refused;
        result.facts.written_by = Some(written.writer.clone());
        Ok(result)
    }
}
