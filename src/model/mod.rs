//! The logical table. It applies each commit of a spec to rows and yields a [`Change`]: logical
//! files only, with no bytes, paths or log. Every expected answer comes from here.

mod assignments;
mod commit;
pub mod define;
mod definition;
mod files;
mod history;
mod input;
mod operations;
mod parquet_input;
mod partitioning;
pub mod query;
pub mod rows;
mod rules;
mod slips;
pub mod writes;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

pub use assignments::with_values_as_sql;
pub use definition::{Definition, same_shape};
pub use files::{DataFile, Extra, FileId, LiveFile, RowIds, Vector};
pub use history::{Change, ChangeType, ChangedRows, Effect, LiveFiles, live_files};
pub use rows::BuildError;
pub use rules::show_row;
pub use slips::check_slips;

use crate::error::Error;
use crate::protocol::features::Protocol;
use crate::protocol::ids::DerivedId;
use crate::spec::grammar::Write;
use crate::spec::{Mistakes, Span, TableSpec};

/// Applies every commit. Mistakes in the spec are noted and the run goes on where it can, so the
/// changes are the table's only if there were none.
pub fn run(table: &TableSpec, mistakes: &mut Mistakes) -> Result<Vec<Change>, Error> {
    let mut model = Model::new(table);
    for commit in &table.spec.commits.0 {
        if !model.commit(commit, mistakes)? {
            break;
        }
    }
    Ok(model.changes)
}

/// Notes a mistake in the spec and goes on; a failure of the machine ends the run.
pub fn noted<T>(result: Result<T, BuildError>, mistakes: &mut Mistakes) -> Result<Option<T>, Error> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(BuildError::Spec(mistake)) => Ok(mistakes.keep(Err(mistake))),
        Err(BuildError::Machine(error)) => Err(error),
    }
}

struct Model<'a> {
    table: &'a TableSpec,
    changes: Vec<Change>,
    scratch: rows::Scratch,
    /// The top-level `write`.
    write: Arc<Write>,
    /// Where each piece of SQL in the table's metadata was written.
    written: HashMap<String, Span>,
    state: State,
}

/// The table between two commits, and the counters that only grow.
#[derive(Clone, Default)]
struct State {
    definition: Arc<Definition>,
    rules: Arc<rules::Rules>,
    protocol: Option<Arc<Protocol>>,
    live: LiveFiles,
    domains: BTreeMap<String, String>,
    column_ids: define::ColumnIds,
    row_ids: foldhash::HashMap<FileId, RowIds>,
    files_made: usize,
    vectors_made: usize,
    next_row_id: i64,
}

/// The commit being made.
struct Step<'a> {
    version: u64,
    time: i64,
    /// Where its operation was written.
    span: Span,
    write: Arc<Write>,
    requests: define::protocol::Requests,
    mistakes: &'a mut Mistakes,
}

impl<'a> Model<'a> {
    fn new(table: &'a TableSpec) -> Self {
        let write = Arc::new(table.spec.write.over(&table.spec.write));
        Self {
            table,
            changes: Vec::new(),
            scratch: rows::Scratch::default(),
            write,
            written: HashMap::new(),
            state: State::default(),
        }
    }

    fn ids(&self) -> DerivedId {
        DerivedId::of_table(&self.table.name)
    }
}
