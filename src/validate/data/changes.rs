//! Checks a commit's change files, and its claims of `dataChange: false`, against the rows of the files that
//! it removes and adds. Rows are compared by hash, so a rewrite need not fit in memory.

use std::sync::Arc;

use arrow::array::{Array, AsArray, RecordBatch};
use foldhash::HashMap;
use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_128;

use super::calendar::{BlurredRows, HybridKinds};
use super::carry::ColumnCarry;
use super::file::LiveRows;
use crate::compare::{CharPadding, row_key};
use crate::diagnostic::codes::data::{BAD_CHANGE_TYPE, CALENDAR_DOUBT, FEED_DIFFERS, HIDDEN_CHANGE};
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::error::Result;
use crate::protocol::actions::Add;
use crate::protocol::arrays::row_at;
use crate::protocol::{Value, keys};
use crate::reader::store::Store;
use crate::reader::{ReadError, columns::conform, open_data_file, scan_file};
use crate::text;
use crate::validate::context::TableShape;

/// The change types of rows that enter the table.
const ARRIVALS: [&str; 2] = ["insert", "update_postimage"];
/// The change types of rows that leave the table.
const DEPARTURES: [&str; 2] = ["delete", "update_preimage"];

/// A commit whose rows must be compared: the files that it takes away and the files that it brings.
pub struct Rewrite {
    /// The path of the commit file.
    pub commit: String,
    pub before: Arc<TableShape>,
    pub after: Arc<TableShape>,
    pub carry: ColumnCarry,
    pub old_files: Vec<RewrittenFile>,
    pub new_files: Vec<RewrittenFile>,
    pub change_files: Vec<Arc<Add>>,
}

/// A data file on one side of a commit.
pub struct RewrittenFile {
    pub add: Arc<Add>,
    /// The `dataChange` of the commit's action for the file, which may be a `remove`.
    pub data_change: bool,
}

/// A set of rows of a commit.
#[derive(Clone, Copy, PartialEq)]
enum CommitRows {
    /// The live rows of the files that the commit takes away.
    Old,
    /// Those of the old rows whose files are removed with `dataChange: false`.
    MovedOut,
    /// The live rows of the files that the commit adds.
    New,
    /// Those of the new rows whose files are added with `dataChange: false`.
    MovedIn,
    /// The rows that enter the table, according to the change files.
    Arrivals,
    /// The rows that leave the table, according to the change files.
    Departures,
}

/// The demand that the rows of `part` are all among those of `whole`, with duplicates counted.
struct Inclusion {
    part: &'static [CommitRows],
    whole: &'static [CommitRows],
    /// What it means if they are not, with `ROWS` for their number.
    otherwise: &'static str,
    /// What can have led to that.
    help: &'static str,
}

const DEPARTURES_WERE_THERE: Inclusion = Inclusion {
    part: &[CommitRows::Departures],
    whole: &[CommitRows::Old],
    otherwise: "the change feed deletes or updates ROWS that this commit did not take out of the table",
    help: "either the feed has changes that never happened, or the commit lacks a `remove`",
};

// A true feed has old + arrivals - departures = new. With no subtraction, these two sums are equal.
const OLD_AND_ARRIVALS: &[CommitRows] = &[CommitRows::Old, CommitRows::Arrivals];
const NEW_AND_DEPARTURES: &[CommitRows] = &[CommitRows::New, CommitRows::Departures];

const FEED_BALANCES: [Inclusion; 2] = [
    Inclusion {
        part: NEW_AND_DEPARTURES,
        whole: OLD_AND_ARRIVALS,
        otherwise: "after this commit the table has ROWS that a copy which follows the change feed would lack",
        help: "either the feed leaves out or misstates a change, or the commit kept or added rows by mistake",
    },
    Inclusion {
        part: OLD_AND_ARRIVALS,
        whole: NEW_AND_DEPARTURES,
        otherwise: "after this commit the table lacks ROWS that a copy which follows the change feed would have",
        help: "either the commit lost rows, or the feed inserts too much or leaves out a deletion",
    },
];

const MOVES_CHANGE_NOTHING: [Inclusion; 2] = [
    Inclusion {
        part: &[CommitRows::MovedIn],
        whole: &[CommitRows::Old],
        otherwise: "the commit says that it only moves rows (dataChange: false), but the table gains ROWS",
        help: "either a rewrite changed or doubled rows, or the writer should have set dataChange: true",
    },
    Inclusion {
        part: &[CommitRows::MovedOut],
        whole: &[CommitRows::New],
        otherwise: "the commit says that it only moves rows (dataChange: false), but the table loses ROWS",
        help: "either a rewrite lost rows, or the writer should have set dataChange: true",
    },
];

/// Takes the hash of a row, and its values.
type RowVisitor<'a> = &'a mut dyn FnMut(u128, Vec<Value>);

fn change_type(stored: &RecordBatch, row: usize) -> Option<&str> {
    let types = stored.column_by_name(keys::CHANGE_TYPE)?.as_string_opt::<i32>()?;
    types.is_valid(row).then(|| types.value(row))
}

/// Stops at the first row of a change file whose change type is missing or unknown.
pub fn check_change_types(stored: &RecordBatch, rows: &LiveRows) -> Result<(), ReadError> {
    for row in 0..stored.num_rows() {
        let message = match change_type(stored, row) {
            Some(name) if ARRIVALS.contains(&name) || DEPARTURES.contains(&name) => continue,
            Some(name) => {
                format!("`_change_type` is `{name}`, not insert, delete, update_preimage or update_postimage")
            }
            None => "the row of the change file has no `_change_type`".to_owned(),
        };
        return Err(ReadError::new(BAD_CHANGE_TYPE, message, rows.location(row, Some(keys::CHANGE_TYPE))));
    }
    Ok(())
}

impl Rewrite {
    /// Reads the files, and gives at most one diagnostic for the change files and one for `dataChange`.
    pub fn check(&self, store: &Store) -> Result<Vec<Diagnostic>> {
        let mut found = Vec::new();
        for check in [Self::check_feed, Self::check_moves] {
            match check(self, store) {
                Ok(diagnostic) => found.extend(diagnostic),
                Err(ReadError::Other(error)) => return Err(error),
                // A file that is gone or unreadable has been reported by itself.
                Err(ReadError::Table(_)) => {}
            }
        }
        Ok(found)
    }

    /// The old files, and then the new ones.
    pub fn data_files(&self) -> impl Iterator<Item = &RewrittenFile> {
        self.old_files.iter().chain(&self.new_files)
    }

    /// What the rows of one of [`Self::data_files`] add to the commit's balance, which is 0 if the rows that come
    /// are those that go. `None` if the file is gone or unreadable, which has been reported by itself.
    pub fn share_of_balance(&self, store: &Store, index: usize) -> Result<Option<u64>> {
        let is_old = index < self.old_files.len();
        let file =
            if is_old { &self.old_files[index] } else { &self.new_files[index - self.old_files.len()] };
        let mut sum = 0_u64;
        match self.visit_data_file(store, file, is_old, &mut |hash, _| sum = sum.wrapping_add(hash as u64)) {
            Ok(()) => Ok(Some(if is_old { sum.wrapping_neg() } else { sum })),
            Err(ReadError::Table(_)) => Ok(None),
            Err(ReadError::Other(error)) => Err(error),
        }
    }

    /// The kinds of value that any of the files holds in the hybrid calendar.
    fn hybrid_kinds(&self, store: &Store) -> Result<HybridKinds, ReadError> {
        let mut kinds = HybridKinds::default();
        let data_files = self.data_files().map(|file| &file.add);
        for add in data_files.chain(&self.change_files) {
            let file = match open_data_file(store, &add.path) {
                Ok(file) => file,
                // A file that is gone took no part in the difference.
                Err(ReadError::Table(_)) => continue,
                Err(error) => return Err(error),
            };
            let Some(calendar) = &file.calendar else { continue };
            for field in file.fields() {
                kinds.add(calendar, field.data_type());
            }
        }
        Ok(kinds)
    }

    /// Whether an inclusion may hold once the hybrid calendar of some file is allowed for.
    fn calendar_explains(&self, store: &Store, inclusion: &Inclusion) -> Result<bool, ReadError> {
        let kinds = self.hybrid_kinds(store)?;
        if kinds == HybridKinds::default() {
            return Ok(false);
        }
        let (mut part, mut whole) = (BlurredRows::default(), BlurredRows::default());
        self.visit_rows(store, inclusion.part, &mut |_, row| part.add(row, kinds))?;
        self.visit_rows(store, inclusion.whole, &mut |_, row| whole.add(row, kinds))?;
        Ok(part.may_be_among(whole))
    }

    fn check_feed(&self, store: &Store) -> Result<Option<Diagnostic>, ReadError> {
        if self.change_files.is_empty() {
            return Ok(None);
        }
        let mut inclusions = vec![DEPARTURES_WERE_THERE];
        // Equal digests spare the search for a row that differs, which keeps a hash of every row.
        if self.digest(store, OLD_AND_ARRIVALS)? != self.digest(store, NEW_AND_DEPARTURES)? {
            inclusions.extend(FEED_BALANCES);
        }
        self.first_unmet(store, FEED_DIFFERS, &inclusions)
    }

    fn check_moves(&self, store: &Store) -> Result<Option<Diagnostic>, ReadError> {
        if self.digest(store, &[CommitRows::MovedIn])? == self.digest(store, &[CommitRows::MovedOut])? {
            return Ok(None);
        }
        self.first_unmet(store, HIDDEN_CHANGE, &MOVES_CHANGE_NOTHING)
    }

    /// The diagnostic for the first inclusion that does not hold, with one row as an example. It is only a
    /// doubt if the hybrid calendar can explain each that does not.
    fn first_unmet(
        &self,
        store: &Store,
        code: Code,
        inclusions: &[Inclusion],
    ) -> Result<Option<Diagnostic>, ReadError> {
        let mut doubt = None;
        for inclusion in inclusions {
            let surplus = self.surplus(store, inclusion)?;
            let count: u64 = surplus.values().sum();
            if count == 0 {
                continue;
            }
            let mut example = None;
            self.visit_rows(store, inclusion.part, &mut |hash, row| {
                if example.is_none() && surplus.get(&hash).is_some_and(|count| *count > 0) {
                    example = Some(self.describe_row(&row));
                }
            })?;
            let what = inclusion.otherwise.replace("ROWS", &text::count(count as usize, "row"));
            let message = format!("{what}, such as ({})", example.unwrap_or_default());
            let at = Location::file(&self.commit);
            if !self.calendar_explains(store, inclusion)? {
                let help = Some(inclusion.help.to_owned());
                return Ok(Some(Diagnostic { help, ..Diagnostic::new(code, message, at) }));
            }
            doubt.get_or_insert(Diagnostic::new(CALENDAR_DOUBT, message, at));
        }
        Ok(doubt)
    }

    /// Such as `id = 1, city = "Oslo"`.
    fn describe_row(&self, row: &[Value]) -> String {
        let names = self.after.definition.schema.names();
        names.zip(row).map(|(name, value)| format!("{name} = {value}")).join(", ")
    }

    /// For each row's hash, how many more times it occurs in the part than in the whole.
    fn surplus(&self, store: &Store, inclusion: &Inclusion) -> Result<HashMap<u128, u64>, ReadError> {
        let mut surplus: HashMap<u128, u64> = HashMap::default();
        self.visit_rows(store, inclusion.part, &mut |hash, _| *surplus.entry(hash).or_default() += 1)?;
        if !surplus.is_empty() {
            self.visit_rows(store, inclusion.whole, &mut |hash, _| {
                if let Some(count) = surplus.get_mut(&hash) {
                    *count = count.saturating_sub(1);
                }
            })?;
        }
        Ok(surplus)
    }

    /// A number that is the same for the same rows in any order.
    fn digest(&self, store: &Store, sets: &[CommitRows]) -> Result<u128, ReadError> {
        let mut sum = 0_u128;
        self.visit_rows(store, sets, &mut |hash, _| sum = sum.wrapping_add(hash))?;
        Ok(sum)
    }

    /// Reads each row of some sets, in the columns that the table has after the commit.
    fn visit_rows(&self, store: &Store, sets: &[CommitRows], visit: RowVisitor) -> Result<(), ReadError> {
        for &set in sets {
            match set {
                CommitRows::Old | CommitRows::MovedOut | CommitRows::New | CommitRows::MovedIn => {
                    self.visit_data_files(store, set, visit)?
                }
                CommitRows::Arrivals => self.visit_change_files(store, ARRIVALS, visit)?,
                CommitRows::Departures => self.visit_change_files(store, DEPARTURES, visit)?,
            }
        }
        Ok(())
    }

    fn visit_data_files(&self, store: &Store, set: CommitRows, visit: RowVisitor) -> Result<(), ReadError> {
        let is_old = matches!(set, CommitRows::Old | CommitRows::MovedOut);
        let only_moved = matches!(set, CommitRows::MovedOut | CommitRows::MovedIn);
        for file in if is_old { &self.old_files } else { &self.new_files } {
            if !(only_moved && file.data_change) {
                self.visit_data_file(store, file, is_old, visit)?;
            }
        }
        Ok(())
    }

    fn visit_data_file(
        &self,
        store: &Store,
        file: &RewrittenFile,
        is_old: bool,
        visit: RowVisitor,
    ) -> Result<(), ReadError> {
        let shape = if is_old { &self.before } else { &self.after };
        for batch in scan_file(store, shape.relaxed(), &file.add) {
            let mut batch = batch?;
            if is_old {
                batch = self.carry.apply(batch, &Location::file(&file.add.path))?;
            }
            let batch = self.without_padding(&batch);
            for row in 0..batch.num_rows() {
                self.visit_row(&batch, row, visit);
            }
        }
        Ok(())
    }

    fn visit_change_files(
        &self,
        store: &Store,
        types: [&str; 2],
        visit: RowVisitor,
    ) -> Result<(), ReadError> {
        for file in &self.change_files {
            let at = Location::file(&file.path);
            for stored in open_data_file(store, &file.path)?.batches() {
                let stored = stored?;
                let batch = conform(&stored, self.after.relaxed(), &file.partition_values, &at)?;
                check_change_types(&stored, &LiveRows::whole(batch.clone(), &file.path))?;
                let batch = self.without_padding(&batch);
                for row in 0..batch.num_rows() {
                    if change_type(&stored, row).is_some_and(|found| types.contains(&found)) {
                        self.visit_row(&batch, row, visit);
                    }
                }
            }
        }
        Ok(())
    }

    /// Spark pads each `char` of the rows that it copies, which changes no value.
    fn without_padding(&self, batch: &RecordBatch) -> RecordBatch {
        CharPadding::of(&self.after.relaxed().schema).trim(batch)
    }

    fn visit_row(&self, batch: &RecordBatch, row: usize, visit: RowVisitor) {
        let values = row_at(batch.columns(), row, &self.after.relaxed().schema);
        visit(xxh3_128(&row_key(&values)), values);
    }
}
