//! What a commit says of its rows, against the files that it removes and adds: change files, and
//! `dataChange: false`. Rows are compared by hash, so a rewrite need not fit in memory.

use std::sync::Arc;

use arrow::array::{AsArray, RecordBatch};
use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::carry::Carry;
use super::file::Rows;
use crate::compare::row_key;
use crate::diagnostic::codes::data::{BAD_CHANGE_TYPE, FEED_DIFFERS, HIDDEN_CHANGE};
use crate::diagnostic::{Diagnostic, Location};
use crate::error::Result;
use crate::protocol::actions::Add;
use crate::protocol::arrays::row_at;
use crate::protocol::{Value, keys};
use crate::reader::store::Store;
use crate::reader::{ReadError, columns::conform, open_data_file, scan_file};
use crate::validate::context::Shape;

const ARRIVALS: [&str; 2] = ["insert", "update_postimage"];
const DEPARTURES: [&str; 2] = ["delete", "update_preimage"];

/// The files on both sides of a commit, each with its action's `dataChange`.
pub struct Rewrite {
    pub commit: String,
    pub before: Arc<Shape>,
    pub carry: Carry,
    pub after: Arc<Shape>,
    pub old: Vec<(Arc<Add>, bool)>,
    pub new: Vec<(Arc<Add>, bool)>,
    pub changes: Vec<Arc<Add>>,
}

/// A set of rows of a commit.
#[derive(Clone, Copy)]
enum Source {
    Old { only_moved: bool },
    New { only_moved: bool },
    Changes([&'static str; 2]),
}

const OLD: Source = Source::Old { only_moved: false };
const NEW: Source = Source::New { only_moved: false };

fn change_type(stored: &RecordBatch, row: usize) -> Option<&str> {
    let types = stored.column_by_name(keys::CHANGE_TYPE)?.as_string_opt::<i32>()?;
    arrow::array::Array::is_valid(types, row).then(|| types.value(row))
}

pub fn check_change_types(stored: &RecordBatch, rows: &Rows) -> Result<(), ReadError> {
    let is_known = |name: &str| ARRIVALS.contains(&name) || DEPARTURES.contains(&name);
    let Some(row) = (0..stored.num_rows()).find(|row| !change_type(stored, *row).is_some_and(is_known))
    else {
        return Ok(());
    };
    let found = change_type(stored, row).map_or("missing".to_owned(), |found| format!("`{found}`"));
    Err(ReadError::new(
        BAD_CHANGE_TYPE,
        format!("the change type is {found}"),
        rows.location(row, Some(keys::CHANGE_TYPE)),
    ))
}

impl Rewrite {
    pub fn check(&self, store: &Store) -> Result<Vec<Diagnostic>> {
        let mut found = Vec::new();
        for outcome in [self.check_feed(store), self.check_moves(store)] {
            match outcome {
                Ok(diagnostic) => found.extend(diagnostic),
                Err(ReadError::Other(error)) => return Err(error),
                // A file that is gone or unreadable has been reported by itself.
                Err(ReadError::Table(_)) => {}
            }
        }
        Ok(found)
    }

    fn check_feed(&self, store: &Store) -> Result<Option<Diagnostic>, ReadError> {
        if self.changes.is_empty() {
            return Ok(None);
        }
        let (arrivals, departures) = (Source::Changes(ARRIVALS), Source::Changes(DEPARTURES));
        let mut tests = vec![(
            vec![departures],
            vec![OLD],
            "the feed deletes or updates rows that the commit's old files lack",
        )];
        if self.digest(store, &[OLD, arrivals])? != self.digest(store, &[NEW, departures])? {
            tests.push((
                vec![NEW, departures],
                vec![OLD, arrivals],
                "the new files hold rows that the feed does not account for",
            ));
            tests.push((
                vec![OLD, arrivals],
                vec![NEW, departures],
                "the new files lack rows that the feed leaves in the table",
            ));
        }
        self.first_failure(store, FEED_DIFFERS, tests)
    }

    fn check_moves(&self, store: &Store) -> Result<Option<Diagnostic>, ReadError> {
        let (moved_in, moved_out) = (Source::New { only_moved: true }, Source::Old { only_moved: true });
        if self.digest(store, &[moved_in])? == self.digest(store, &[moved_out])? {
            return Ok(None);
        }
        let tests = vec![
            (
                vec![moved_in],
                vec![OLD],
                "files added with dataChange: false hold rows that no removed file held",
            ),
            (
                vec![moved_out],
                vec![NEW],
                "files removed with dataChange: false held rows that no added file holds",
            ),
        ];
        self.first_failure(store, HIDDEN_CHANGE, tests)
    }

    /// Each test is that the first rows are all among the second, duplicates counted.
    fn first_failure(
        &self,
        store: &Store,
        code: crate::diagnostic::Code,
        tests: Vec<(Vec<Source>, Vec<Source>, &str)>,
    ) -> Result<Option<Diagnostic>, ReadError> {
        for (part, whole, message) in tests {
            let mut surplus: HashMap<u128, u64> = HashMap::default();
            self.for_each_row(store, &part, &mut |hash, _| *surplus.entry(hash).or_default() += 1)?;
            if surplus.is_empty() {
                continue;
            }
            self.for_each_row(store, &whole, &mut |hash, _| {
                surplus.entry(hash).and_modify(|count| *count = count.saturating_sub(1));
            })?;
            let count: u64 = surplus.values().sum();
            if count > 0 {
                let mut example = None;
                self.for_each_row(store, &part, &mut |hash, row| {
                    if example.is_none() && surplus.get(&hash) > Some(&0) {
                        example = Some(Value::Struct(row));
                    }
                })?;
                let message = format!("{message}: {count}, such as {}", example.unwrap_or(Value::Null));
                return Ok(Some(Diagnostic::new(code, message, Location::file(&self.commit))));
            }
        }
        Ok(None)
    }

    /// The same for the same rows in any order.
    fn digest(&self, store: &Store, sources: &[Source]) -> Result<u128, ReadError> {
        let mut sum = 0_u128;
        self.for_each_row(store, sources, &mut |hash, _| sum = sum.wrapping_add(hash)).map(|()| sum)
    }

    fn for_each_row(
        &self,
        store: &Store,
        sources: &[Source],
        visit: &mut dyn FnMut(u128, Vec<Value>),
    ) -> Result<(), ReadError> {
        let mut emit = |batch: &RecordBatch, row| {
            let values = row_at(batch.columns(), row, &self.after.relaxed().schema);
            visit(xxh3_128(&row_key(&values)), values);
        };
        for source in sources {
            let (files, only_moved, table) = match *source {
                Source::Old { only_moved } => (&self.old, only_moved, self.before.relaxed()),
                Source::New { only_moved } => (&self.new, only_moved, self.after.relaxed()),
                Source::Changes(types) => {
                    self.changes
                        .iter()
                        .try_for_each(|file| self.for_each_change(store, file, types, &mut emit))?;
                    continue;
                }
            };
            for (add, _) in files.iter().filter(|(_, changes_data)| !(only_moved && *changes_data)) {
                for batch in scan_file(store, table, add) {
                    let batch = match source {
                        Source::Old { .. } => self.carry.apply(batch?, &Location::file(&add.path))?,
                        _ => batch?,
                    };
                    (0..batch.num_rows()).for_each(|row| emit(&batch, row));
                }
            }
        }
        Ok(())
    }

    fn for_each_change(
        &self,
        store: &Store,
        file: &Add,
        types: [&str; 2],
        emit: &mut dyn FnMut(&RecordBatch, usize),
    ) -> Result<(), ReadError> {
        let (file_at, table) = (Location::file(&file.path), self.after.relaxed());
        for stored in open_data_file(store, &file.path)?.batches() {
            let stored = stored?;
            let batch = conform(&stored, table, &file.partition_values, &file_at)?;
            check_change_types(&stored, &Rows::whole(batch.clone(), &file.path))?;
            let wanted = (0..batch.num_rows())
                .filter(|row| change_type(&stored, *row).is_some_and(|found| types.contains(&found)));
            wanted.for_each(|row| emit(&batch, row));
        }
        Ok(())
    }
}
