//! The logical table. It applies each commit of a spec to rows and yields a [`Change`], which has logical
//! files only, with no bytes, paths or log. Every expected answer comes from here.
//!
//! `reader` and `validate` also work out which files are live and which tables are legal. The model shares
//! none of that code, on purpose: a built table is checked by them, and a shared bug would pass that check.

pub mod assignments;
mod catalog;
mod commit;
pub mod define;
mod definition;
mod domains;
mod error;
mod files;
#[cfg(feature = "cli")]
pub mod forbidden;
mod history;
mod index;
mod input;
mod intent;
pub mod merge_clauses;
pub mod merged_schema;
mod model_files;
mod operations;
mod own_columns;
mod parquet_input;
mod partitioning;
pub mod query;
pub mod rows;
mod rules;
mod select;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod times;
mod visits;
#[cfg(feature = "live")]
pub mod writes;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

pub use assignments::with_values_as_sql;
pub use catalog::{Keeping, RejectedChange, no_catalog};
pub use definition::{Definition, same_shape};
pub use error::{BuildError, noted};
pub use files::{DataFile, Extra, FileId, LiveFile, LogicalVector, RowIds};
pub use history::{Change, ChangeType, ChangedRows, Effect, LiveFiles, TableSize, live_files};
pub use intent::check_intent;
use model_files::ModelFiles;
pub use rules::show_row;
pub use visits::count_visits;

use crate::error::Error;
use crate::protocol::features::Protocol;
use crate::protocol::ids::DerivedId;
use crate::spec::grammar::{Alteration, Write};
use crate::spec::{At, Mistakes, Span, TableSpec};

/// Applies every commit of a spec, and gives one change for each version.
///
/// Mistakes in the spec are noted and the run goes on where it can, so the changes describe the table only
/// if there were none.
pub fn run(table: &TableSpec, mistakes: &mut Mistakes) -> Result<Vec<Change>, Error> {
    Model::new(table).run(mistakes)
}

/// One run through a spec.
struct Model<'a> {
    table: &'a TableSpec,
    /// The commits made so far.
    changes: Vec<Change>,
    scratch: rows::Scratch,
    /// The spec's top-level `write`, which serves each commit that has none of its own.
    write: Arc<Write>,
    /// Where in the spec each piece of SQL in the table's metadata was written.
    sql_spans: HashMap<String, Span>,
    /// See [`Spec::wants_catalog`](crate::spec::grammar::Spec::wants_catalog).
    wants_catalog: bool,
    state: ModelState,
    files: ModelFiles,
    indexes: index::Indexes,
}

/// Everything that an operation can change, so that a copy of it can undo one. The files are not part of it.
#[derive(Clone, Default)]
struct ModelState {
    definition: Arc<Definition>,
    rules: Arc<rules::Rules>,
    /// This is `None` until version 0 is made.
    protocol: Option<Arc<Protocol>>,
    /// The configuration of each metadata domain.
    domains: Arc<BTreeMap<String, String>>,
    column_ids: define::ColumnIds,
    files_made: usize,
    vectors_made: usize,
    next_row_id: i64,
    /// The last version that optimized every partition, and whether the table had clustering columns then.
    last_optimized: Option<(u64, bool)>,
}

/// The commit that is being made.
struct OpenCommit<'a> {
    version: u64,
    /// Milliseconds since 1970.
    time: i64,
    /// Where its operation was written.
    span: Span,
    write: Arc<Write>,
    requests: define::protocol::Requests,
    /// The steps of `evolve` that wait for the new schema of an `overwrite`.
    waiting_steps: Vec<At<Alteration>>,
    mistakes: &'a mut Mistakes,
}

impl<'a> Model<'a> {
    fn new(table: &'a TableSpec) -> Self {
        // `over` is what decodes a `write`. The top-level one has no other beneath it.
        let write = Arc::new(table.spec.write.over(&table.spec.write));
        Self {
            table,
            changes: Vec::new(),
            scratch: rows::Scratch::default(),
            write,
            sql_spans: HashMap::new(),
            wants_catalog: table.spec.wants_catalog(),
            state: ModelState::default(),
            files: ModelFiles::default(),
            indexes: index::Indexes::default(),
        }
    }

    fn run(mut self, mistakes: &mut Mistakes) -> Result<Vec<Change>, Error> {
        for commit in &self.table.spec.commits.0 {
            if self.commit(commit, mistakes)?.is_break() {
                break;
            }
        }
        Ok(self.changes)
    }

    /// The seed of the names that the table makes up, such as those of physical columns.
    fn ids(&self) -> DerivedId {
        DerivedId::of_table(&self.table.name)
    }
}
