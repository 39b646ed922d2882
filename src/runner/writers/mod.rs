//! Tests writers: an engine performs each table's operations itself, and other engines read what it wrote.

mod attempt;
mod commits;
mod counts;
mod definition;
mod feed;
mod flaw;
mod history;
mod identity;
mod perform;
mod preserved;
mod requests;
mod script;
mod stage;
mod verify;

use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use self::perform::{Strictness, perform};
use self::script::Script;
use self::stage::Stage;
use super::guarded_table::GuardedTable;
use super::judge::{Finding, ask};
use super::run::in_parallel;
use super::{CheckResult, Selection};
use crate::answers::operations::{OPERATIONS_FILE, Operations};
use crate::compare::compare;
use crate::engine::greeting::WRITER_OPS;
use crate::engine::place::plain_scratch;
use crate::engine::{Answer, Engine, Failure, Greeting, Request};
use crate::error::{Error, Result};
use crate::files::ScratchFolder;
use crate::reader::StoredTable;
use crate::suite::format::Query;
use crate::suite::read::{BuiltTable, Suite};

/// The start of the name of a check in which an engine reads what the named one wrote.
pub const READ_FROM: &str = "read_from_";

impl Greeting {
    /// Whether the engine serves any of the writer's operations.
    pub fn can_write(&self) -> bool {
        self.ops.iter().any(|op| WRITER_OPS.contains(&op.as_str()))
    }
}

/// Has the engine perform one table's operations, on this thread. A table that carries none has no results.
pub fn run_writer(table: &BuiltTable, engine: &dyn Engine) -> Result<Vec<CheckResult>> {
    Ok(write_table(table, engine, &plain_scratch()?)?.0)
}

/// The result of each step, and the last sound table that the engine wrote to.
fn write_table(
    table: &BuiltTable,
    engine: &dyn Engine,
    scratch: &ScratchFolder,
) -> Result<(Vec<CheckResult>, Option<Stage>)> {
    let Some(operations) = Operations::open(&table.folder)? else { return Ok((Vec::new(), None)) };
    let performed = Script::new(operations).and_then(|script| perform(table, &script, engine, scratch));
    performed.map_err(|cause| Error(format!("{}: {cause}", table.name())))
}

fn has_operations(table: &BuiltTable) -> bool {
    table.latest_version.is_some() && table.folder.join(OPERATIONS_FILE).exists()
}

/// The selected tables that carry operations, and what engines have written of them so far.
pub struct WriterPlan {
    tables: Vec<BuiltTable>,
    selection: Selection,
    /// Selected tables whose point is in bytes that no writer can be asked for.
    pub without_operations: usize,
    written: Vec<Written>,
    scratch: ScratchFolder,
}

struct Written {
    writer: String,
    table: usize,
    stage: Stage,
}

impl WriterPlan {
    /// A shard takes whole tables, since a step needs those before it. Selecting no table is an error.
    pub fn new(suite: &Suite, selection: &Selection) -> Result<Self> {
        let (mut tables, others): (Vec<_>, Vec<_>) =
            selection.tables(suite)?.into_iter().partition(has_operations);
        let mut is_ours = selection.dealer();
        tables.retain(|_| is_ours());
        if tables.is_empty() {
            return Err(Error(format!(
                "no selected table in {} carries operations for a writer",
                suite.root().display()
            )));
        }
        let (selection, without_operations) = (selection.clone(), others.len());
        Ok(Self { tables, selection, without_operations, written: Vec::new(), scratch: plain_scratch()? })
    }

    /// The tables that a writer is asked to make.
    pub fn tables(&self) -> &[BuiltTable] {
        &self.tables
    }

    /// Has the engine perform every table's operations. With `keep_as`, its tables stay for [`Self::read`]
    /// under that name. `progress` is called after each table.
    pub fn write(
        &mut self,
        engine: &dyn Engine,
        keep_as: Option<&str>,
        jobs: usize,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Vec<CheckResult>> {
        let kept = Mutex::new(Vec::new());
        let numbered: Vec<_> = self.tables.iter().enumerate().collect();
        let results = in_parallel(&numbered, jobs, |&(index, table)| {
            let (mut results, stage) = write_table(table, engine, &self.scratch)?;
            if let (Some(writer), Some(stage)) = (keep_as, stage) {
                let written = Written { writer: writer.to_owned(), table: index, stage };
                kept.lock().unwrap_or_else(PoisonError::into_inner).push(written);
            }
            results.retain(|result| self.selection.has_check(&result.table, &result.check));
            progress();
            Ok(results)
        })?;
        self.written.extend(kept.into_inner().unwrap_or_else(PoisonError::into_inner));
        self.written.sort_by_key(|written| written.table);
        Ok(results)
    }

    /// The number of tables that [`Self::read`] goes through.
    pub fn written_count(&self) -> usize {
        self.written.len()
    }

    /// Has the engine read each table that was kept. Each was found to hold the model's rows when it was written.
    pub fn read(
        &self,
        engine: &dyn Engine,
        jobs: usize,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Vec<CheckResult>> {
        in_parallel(&self.written, jobs, |written| {
            progress();
            let table = &self.tables[written.table];
            let check = format!("{READ_FROM}{}", written.writer);
            if !self.selection.has_check(table.name(), &check) {
                return Ok(Vec::new());
            }
            Ok(vec![self.read_one(table, &check, written, engine)?])
        })
    }

    fn read_one(
        &self,
        table: &BuiltTable,
        check: &str,
        written: &Written,
        engine: &dyn Engine,
    ) -> Result<CheckResult> {
        let started = Instant::now();
        let Strictness { level, may_refuse } = Strictness::of(table);
        let snapshot = StoredTable::open(&written.stage.table)?.snapshot(None)?;
        let expected = verify::read_rows(&snapshot)?;
        let copy = GuardedTable::new(&written.stage.table, table.name(), false, &self.scratch)?;
        let greeting = engine.greeting();
        let reply = ask(engine, copy.path(), &Request::Read(Query::default()));
        let refused = may_refuse && matches!(reply, Err(Failure::Refused(_)));
        let finding = match reply {
            Ok(Answer::Rows(rows)) => {
                Finding::of_mismatch(compare(&expected, &rows, &greeting.representation))
            }
            Ok(_) => Finding::of_another_kind(),
            Err(_) if refused => Finding::PASS,
            Err(failure) => {
                let needed = snapshot.definition.protocol.features_for_readers();
                Finding::of_failure(failure, &needed, &greeting.features)
            }
        };
        let query = format!("read the table that {} wrote", written.writer);
        let mut result = finding.into_result(table.name(), check, level, &query, started);
        result.facts.refusal_passes = may_refuse;
        result.facts.refused = refused;
        result.facts.written_by = Some(written.writer.clone());
        Ok(result)
    }
}
