//! Narrows a search to the files that can matter to it, so that a small commit does not cost the whole table.
//!
//! An expression that search after search tests, such as a key column, gets an index of its values in the live
//! rows. A file is left out only if the search would neither find a row in it nor fail on it. The index is made from
//! the model's rows and never from statistics, which a spec may leave out or cut short.

mod values;

use std::collections::BTreeSet;
use std::fmt::Write;

use foldhash::HashMap;
use rayon::prelude::*;

use super::rows::Batch;
use super::{BuildError, Change, Definition, FileId, LiveFile, Model, ModelFiles, count_visits};
use crate::expr::{Demand, Expr};
use crate::spec::{Mistake, Span};
use values::{FileValues, ValueIndex};

/// Each index takes memory for every file, so further expressions get none.
const MOST_INDEXES: usize = 32;
/// Fewer files than this are not worth handing to another thread.
const FILES_PER_TASK: usize = 32;
/// A look-up first stops after this many entries, to see whether another part of the demand has fewer.
const FIRST_LIMIT: usize = 16;

/// When an index saves more than it costs.
#[derive(Clone, Copy)]
pub struct IndexThreshold {
    pub live_files: usize,
    /// How many earlier versions must have searched by the expression.
    pub searches: usize,
}

impl Default for IndexThreshold {
    fn default() -> Self {
        Self { live_files: 32, searches: 3 }
    }
}

/// The indexes of one table.
#[derive(Default)]
pub struct Indexes {
    pub threshold: IndexThreshold,
    /// By [`meaning_of`] each expression.
    uses: HashMap<String, ExpressionUse>,
    indexes: Vec<ValueIndex>,
}

#[derive(Default)]
struct ExpressionUse {
    /// The version that last searched by the expression, and how many did before it.
    version: usize,
    earlier_searches: usize,
    /// Its position in [`Indexes::indexes`]. The index has the files that were live before `version`.
    index: Option<usize>,
}

/// One search's use of the indexes.
pub struct IndexSearch<'a> {
    indexes: &'a mut Indexes,
    files: &'a ModelFiles,
    changes: &'a [Change],
    definition: &'a Definition,
    /// How many other columns the expressions see before the table's.
    first_column: usize,
    used: BTreeSet<usize>,
}

impl Model<'_> {
    /// Gives the live files that may meet a demand, in order, and those on which an expression in it fails.
    /// The expressions see `first_column` other columns before the table's.
    pub(super) fn files_that_may_meet(
        &mut self,
        first_column: usize,
        demand: impl FnOnce(&mut IndexSearch) -> Option<Demand>,
    ) -> Vec<LiveFile> {
        if self.files.len() >= self.indexes.threshold.live_files {
            let mut search = IndexSearch {
                indexes: &mut self.indexes,
                files: &self.files,
                changes: &self.changes,
                definition: &self.state.definition,
                first_column,
                used: BTreeSet::new(),
            };
            if let Some(found) = demand(&mut search).and_then(|demand| search.files_of(&demand)) {
                return self.files.among(found).cloned().collect();
            }
        }
        self.all_files()
    }
}

impl IndexSearch<'_> {
    /// Works out what a condition on the table's columns demands.
    pub fn demand_of(&mut self, condition: &Expr) -> Demand {
        condition.demand(&mut |value| self.index_of(value))
    }

    /// Brings the index of an expression up to date and gives its number, if it has one or has earned one.
    pub fn index_of(&mut self, value: &Expr) -> Option<usize> {
        if !value.data_type().is_comparable() {
            return None;
        }
        let version = self.changes.len();
        let meaning = meaning_of(value, self.definition, self.first_column);
        let Indexes { threshold, uses, indexes } = &mut *self.indexes;
        let usage = uses.entry(meaning).or_insert(ExpressionUse { version, ..ExpressionUse::default() });
        let last_version = std::mem::replace(&mut usage.version, version);
        usage.earlier_searches += usize::from(last_version < version);

        let (index, outdated) = match usage.index {
            Some(index) => (index, files_touched_by(&self.changes[last_version..])),
            None if usage.earlier_searches >= threshold.searches && indexes.len() < MOST_INDEXES => {
                indexes.push(ValueIndex::default());
                (*usage.index.insert(indexes.len() - 1), self.files.all().map(|live| live.file.id).collect())
            }
            None => return None,
        };
        self.refresh(index, value, outdated);
        self.used.insert(index);
        Some(index)
    }

    fn refresh(&mut self, index: usize, value: &Expr, outdated: BTreeSet<FileId>) {
        let (definition, first_column) = (self.definition, self.first_column);
        let index = &mut self.indexes.indexes[index];
        for file in &outdated {
            index.remove(*file);
        }
        let files: Vec<&LiveFile> = self.files.among(outdated).collect();
        // The search itself will meet any failure again, and will report it.
        let values: Vec<Option<FileValues>> = if files.len() <= FILES_PER_TASK {
            files.iter().map(|live| values_in(live, value, definition, first_column).ok()).collect()
        } else {
            files.par_iter().map(|live| values_in(live, value, definition, first_column).ok()).collect()
        };
        for (live, values) in files.iter().zip(values) {
            index.insert(live.file.id, values);
        }
    }

    /// Gives `None` if the demand lets so many files through that it is as quick to search them all.
    fn files_of(&self, demand: &Demand) -> Option<BTreeSet<FileId>> {
        let mut limit = FIRST_LIMIT;
        loop {
            if let Some(found) = self.look_up(demand, limit) {
                let failing = self.used.iter().flat_map(|index| &self.indexes.indexes[*index].failing);
                return Some(found.into_iter().chain(failing.copied()).collect());
            }
            if limit > self.files.len() * FIRST_LIMIT {
                return None;
            }
            limit *= 4;
        }
    }

    /// Lists the files that may meet the demand, unless that takes more than `limit` entries.
    fn look_up(&self, demand: &Demand, limit: usize) -> Option<Vec<FileId>> {
        let found: Vec<FileId> = match demand {
            Demand::Nothing => return None,
            Demand::Within { index, ranges } => {
                let index = &self.indexes.indexes[*index];
                ranges.iter().flat_map(|range| index.files_within(range)).take(limit + 1).collect()
            }
            Demand::All(demands) => {
                demands.iter().filter_map(|demand| self.look_up(demand, limit)).min_by_key(Vec::len)?
            }
            Demand::Any(demands) => {
                let mut found = Vec::new();
                for demand in demands {
                    found.extend(self.look_up(demand, limit - found.len())?);
                }
                found
            }
        };
        (found.len() <= limit).then_some(found)
    }
}

/// Lists the files that some changes add or remove.
pub fn files_touched_by(changes: &[Change]) -> BTreeSet<FileId> {
    count_visits(changes.len());
    let mut touched = BTreeSet::new();
    for Change { effect, .. } in changes {
        touched.extend(effect.removed.iter().chain(&effect.added).map(|live| live.file.id));
    }
    touched
}

/// Spells out all that decides an expression's values in a file. So an index outlasts a change to other columns,
/// but is not used once its own have been widened, or their names have gone to others.
fn meaning_of(value: &Expr, definition: &Definition, first_column: usize) -> String {
    let mut meaning = format!("{:?}", value.to_tree());
    for input in value.inputs() {
        for schema in [&definition.schema, &definition.stored] {
            let field = &schema.fields[input - first_column];
            // Writing to a string cannot fail.
            let _ = write!(meaning, " {:?} {}", field.name, field.data_type);
        }
    }
    meaning
}

fn values_in(
    live: &LiveFile,
    value: &Expr,
    definition: &Definition,
    first_column: usize,
) -> Result<FileValues, BuildError> {
    let wanted: Vec<usize> = value.inputs().iter().map(|input| input - first_column).collect();
    let mut all = FileValues::default();
    live.rows(definition, false).scan(
        &wanted,
        |batch| values_in_batch(&batch, value, first_column),
        |values| {
            all.include(values);
            Ok(())
        },
    )?;
    Ok(all)
}

fn values_in_batch(batch: &Batch, value: &Expr, first_column: usize) -> Result<FileValues, BuildError> {
    let values = value
        .evaluate(&batch.columns_after(first_column), batch.len)
        .and_then(|array| FileValues::of(&array));
    Ok(values.map_err(|error| Mistake::in_expression(error, Span::default()))?)
}
