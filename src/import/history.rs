//! A table's versions with their rows in memory, narrowed as asked and within the limits.

use std::collections::BTreeSet;
use std::sync::Arc;

use arrow::compute::filter_record_batch;
use foldhash::{HashMap, HashSet};

use super::nanoseconds::columns_with_nanoseconds;
use super::notes::Notes;
use super::values::{ValueLoss, make_writable};
use super::{MAX_VERSIONS, Options, cannot_be_said, too_big};
use crate::compare::exact_row_key;
use crate::diagnostic::suggest;
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::protocol::actions::{Action, Add, FileKey};
use crate::protocol::{Schema, Value, arrays};
use crate::reader::{self, Definition, Fault, Snapshot, Table};

/// The memory that rows may take, for each row that one version may have.
const HELD_BYTES_A_ROW: usize = 32 << 10;
const MOST_HELD_BYTES: usize = 2 << 30;

pub struct History {
    /// Never empty, and the last has all its rows.
    pub versions: Vec<Version>,
    pub notes: Notes,
}

pub struct Version {
    pub snapshot: Snapshot,
    /// The columns that are kept.
    pub schema: Schema,
    /// The live files that can be read.
    pub files: Vec<Arc<File>>,
    /// False if some cannot, as after a vacuum.
    pub is_readable: bool,
    /// The previous version's files in this one's columns, if they can be read so.
    pub files_before: Option<Vec<Arc<File>>>,
    pub has_checkpoint: bool,
    /// Empty if the commit file is gone or malformed.
    pub actions: Vec<Action>,
}

pub struct File {
    pub add: Arc<Add>,
    pub key: FileKey,
    /// With their values as a spec can write them.
    pub rows: Vec<Row>,
    /// What that has lost, with the name of the column.
    losses: Vec<(String, ValueLoss)>,
}

pub struct Row {
    pub values: Vec<Value>,
    /// Equal exactly when the rows are.
    pub key: Vec<u8>,
}

impl Version {
    pub fn number(&self) -> u64 {
        self.snapshot.version
    }

    pub fn definition(&self) -> &Definition {
        &self.snapshot.definition
    }

    pub fn commit_info(&self) -> Option<&serde_json::Value> {
        self.actions
            .iter()
            .find_map(|action| if let Action::CommitInfo(info) = action { Some(info) } else { None })
    }

    /// The operation as the writer named it.
    pub fn operation(&self) -> &str {
        self.commit_info().and_then(|info| info["operation"].as_str()).unwrap_or_default()
    }

    pub fn adds(&self) -> impl Iterator<Item = &Add> {
        self.actions
            .iter()
            .filter_map(|action| if let Action::Add(add) = action { Some(add.as_ref()) } else { None })
    }
}

pub fn rows_of(files: &[Arc<File>]) -> Vec<&Row> {
    files.iter().flat_map(|file| &file.rows).collect()
}

/// The files that `others` lacks.
pub fn files_only_in(these: &[Arc<File>], others: &[Arc<File>]) -> Vec<Arc<File>> {
    let keys: HashSet<&FileKey> = others.iter().map(|file| &file.key).collect();
    these.iter().filter(|file| !keys.contains(&file.key)).cloned().collect()
}

/// The rows that `others` lacks, duplicates counted.
pub fn rows_only_in<'a>(these: &[&'a Row], others: &[&Row]) -> Vec<&'a Row> {
    let mut counts: HashMap<&[u8], usize> = HashMap::default();
    others.iter().for_each(|row| *counts.entry(&row.key).or_default() += 1);
    let mut is_matched = |row: &Row| {
        counts.get_mut(row.key.as_slice()).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
    };
    these.iter().copied().filter(|row| !is_matched(row)).collect()
}

impl History {
    pub fn read(table: &Table, options: &Options) -> Result<Self> {
        let last = table
            .snapshot(options.to)
            .map_err(|fault| unreadable(options.to.unwrap_or(table.latest_version()), &fault))?;
        let range = options.from.unwrap_or(0)..=last.version;
        if range.is_empty() {
            return Err(Error(format!("--from {} is after version {}", range.start(), range.end())));
        }
        let numbers: Vec<u64> =
            table.versions().into_iter().filter(|number| range.contains(number)).collect();
        if numbers.len() > MAX_VERSIONS {
            return Err(too_big(format_args!(
                "it has {} versions, and the limit is {MAX_VERSIONS}",
                numbers.len()
            )));
        }
        let mut reader = Reader::new(table, options, &last.definition)?;
        // The last version is the likeliest to be too big, and has to be whole.
        reader.adopt(&last)?;
        if let (_, Some(fault)) = reader.files(&last.files, last.version)? {
            return Err(unreadable(last.version, &fault));
        }
        let mut history = Self { versions: Vec::new(), notes: Notes::default() };
        for number in numbers {
            let before = history.versions.last().filter(|before| before.number() + 1 == number);
            match before.map_or_else(|| table.snapshot(Some(number)), |before| before.snapshot.next(table)) {
                Ok(snapshot) => {
                    let version = reader.version(snapshot, history.versions.last(), &mut history.notes)?;
                    history.versions.push(version);
                }
                Err(Fault::Table(found)) => {
                    history
                        .notes
                        .at(number, format!("left out, as no reader can open it ({})", found.code.title));
                }
                Err(Fault::Other(error)) => return Err(error),
            }
        }
        match history.versions.last() {
            Some(version) if version.number() == last.version && version.is_readable => Ok(history),
            _ => Err(Error("the table changed while it was being read".to_owned())),
        }
    }
}

fn unreadable(version: u64, fault: &Fault) -> Error {
    match fault {
        Fault::Other(error) => error.clone(),
        Fault::Table(_) => Error(format!(
            "version {version} cannot be read: {fault}\n\
             Import an earlier version with --to; `dat validate` says all that is wrong with the table"
        )),
    }
}

/// Reads each file once for as long as the columns stay the same.
struct Reader<'a> {
    table: &'a Table,
    options: &'a Options,
    /// The display and stored names of the columns asked for.
    wanted: Vec<(String, String)>,
    definition: Arc<Definition>,
    columns: Vec<usize>,
    filter: Option<Expr>,
    read: HashMap<FileKey, Arc<File>>,
    held_bytes: usize,
}

impl<'a> Reader<'a> {
    fn new(table: &'a Table, options: &'a Options, last: &Arc<Definition>) -> Result<Self> {
        let names = |name: &String| match last.schema.field(name.trim()) {
            Some(field) => Ok((field.name.clone(), last.stored_name(field).to_owned())),
            None => Err(Error(format!(
                "the table has no column `{name}`; {}",
                suggest(name, last.schema.names())
            ))),
        };
        Ok(Self {
            table,
            options,
            wanted: options.columns.iter().map(names).collect::<Result<_>>()?,
            definition: last.clone(),
            columns: Vec::new(),
            filter: None,
            read: HashMap::default(),
            held_bytes: 0,
        })
    }

    /// Reads under the snapshot's definition from now on.
    fn adopt(&mut self, snapshot: &Snapshot) -> Result<()> {
        let definition = &snapshot.definition;
        if !reads_alike(&self.definition, definition) {
            self.read.clear();
        }
        let is_kept = |column: &usize| {
            let field = &definition.schema.fields[*column];
            self.wanted.is_empty()
                || definition.partition_columns.contains(column)
                || self
                    .wanted
                    .iter()
                    .any(|(name, stored)| *name == field.name || stored == definition.stored_name(field))
        };
        self.columns = (0..definition.schema.fields.len()).filter(is_kept).collect();
        let filter = self.options.filter.as_ref().map(|sql| Expr::predicate(sql, &definition.schema));
        self.filter = filter.transpose().map_err(|cause| bad_filter(snapshot.version, &cause.message))?;
        self.definition = definition.clone();
        Ok(())
    }

    fn version(
        &mut self,
        snapshot: Snapshot,
        previous: Option<&Version>,
        notes: &mut Notes,
    ) -> Result<Version> {
        let number = snapshot.version;
        self.adopt(&snapshot)?;
        let (files, fault) = self.files(&snapshot.files, number)?;
        if let Some(Fault::Table(found)) = &fault {
            let title = found.code.title;
            notes.at(
                number,
                format!(
                    "not readable ({title}); the spec has the rows that are left, and no check reads them"
                ),
            );
        }
        for (column, loss) in files.iter().flat_map(|file| &file.losses) {
            notes.of_table(format!("column `{column}`: {loss}"));
        }
        let files_before = match previous {
            None => Some(Vec::new()),
            Some(previous) if reads_alike(previous.definition(), &self.definition) => {
                Some(previous.files.clone())
            }
            Some(previous) => {
                let adds: Vec<_> = previous.files.iter().map(|file| file.add.clone()).collect();
                let (files, fault) = self.files(&adds, number)?;
                fault.is_none().then_some(files)
            }
        };
        let commit = self.table.listing.commits.contains_key(&number).then(|| self.table.commit(number));
        let actions = match commit.transpose() {
            Ok(actions) => actions.unwrap_or_default(),
            Err(Fault::Other(error)) => return Err(error),
            Err(Fault::Table(_)) => {
                notes.at(number, "the commit file is malformed; the spec has a sound one");
                Vec::new()
            }
        };
        let fields = self.columns.iter().map(|column| self.definition.schema.fields[*column].clone());
        Ok(Version {
            schema: Schema::new(fields.collect()),
            files,
            is_readable: fault.is_none(),
            files_before,
            has_checkpoint: self.table.listing.checkpoints.contains_key(&number),
            actions,
            snapshot,
        })
    }

    /// The files that can be read, and why the first of the others cannot.
    fn files(&mut self, adds: &[Arc<Add>], version: u64) -> Result<(Vec<Arc<File>>, Option<Fault>)> {
        let (mut files, mut first_fault, mut rows) = (Vec::new(), None, 0);
        for add in adds {
            let known =
                self.read.get(&add.key()).filter(|file| file.add.partition_values == add.partition_values);
            let file = match known.cloned().map_or_else(|| self.file(add, rows, version), Ok) {
                Ok(file) => file,
                Err(Fault::Other(error)) => return Err(error),
                Err(fault) => {
                    first_fault.get_or_insert(fault);
                    continue;
                }
            };
            rows += file.rows.len();
            self.check_size(rows.max(files.len()), version)?;
            self.read.insert(file.key.clone(), file.clone());
            files.extend((self.filter.is_none() || !file.rows.is_empty()).then_some(file));
        }
        Ok((files, first_fault))
    }

    fn file(&mut self, add: &Arc<Add>, rows_so_far: usize, version: u64) -> Result<Arc<File>, Fault> {
        let mut rows = Vec::new();
        let mut losses_of_columns = vec![BTreeSet::new(); self.definition.schema.fields.len()];
        for batch in reader::scan_file(&self.table.store, &self.definition, add) {
            let mut batch = batch?;
            if let Some(filter) = &self.filter {
                let kept = filter.matches(batch.columns(), batch.num_rows());
                let kept = kept.map_err(|cause| bad_filter(version, &cause.message))?;
                batch = filter_record_batch(&batch, &kept).map_err(|cause| Error(cause.to_string()))?;
            }
            for row in 0..batch.num_rows() {
                let mut values = Vec::new();
                for &column in &self.columns {
                    let field = &self.definition.schema.fields[column];
                    let mut value = arrays::value_at(batch.column(column), row, &field.data_type);
                    make_writable(&mut value, &mut losses_of_columns[column]).map_err(|cause| {
                        cannot_be_said(version, format_args!("in column `{}`, {cause}", field.name))
                    })?;
                    values.push(value);
                }
                let key = exact_row_key(&values);
                self.held_bytes += 2 * key.len() + size_of_val(values.as_slice());
                rows.push(Row { values, key });
                self.check_size(rows_so_far + rows.len(), version)?;
            }
        }
        if !rows.is_empty() {
            for column in columns_with_nanoseconds(self.table, &self.definition, &add.path, &self.columns)? {
                losses_of_columns[column].insert(ValueLoss::Nanoseconds);
            }
        }
        let mut losses = Vec::new();
        for (field, lost) in self.definition.schema.fields.iter().zip(losses_of_columns) {
            losses.extend(lost.into_iter().map(|loss| (field.name.clone(), loss)));
        }
        Ok(Arc::new(File { add: add.clone(), key: add.key(), rows, losses }))
    }

    fn check_size(&self, rows: usize, version: u64) -> Result<()> {
        let limit = self.options.max_rows;
        let most_bytes =
            limit.max(super::USUAL_MAX_ROWS).saturating_mul(HELD_BYTES_A_ROW).min(MOST_HELD_BYTES);
        if rows > limit {
            Err(too_big(format_args!("version {version} has more than {limit} rows")))
        } else if self.held_bytes > most_bytes {
            Err(too_big(format_args!("its versions hold more than {} MiB of values", most_bytes >> 20)))
        } else {
            Ok(())
        }
    }
}

fn reads_alike(one: &Definition, other: &Definition) -> bool {
    (&one.schema, one.mapping, &one.partition_columns)
        == (&other.schema, other.mapping, &other.partition_columns)
}

fn bad_filter(version: u64, cause: &str) -> Error {
    Error(format!("--where fails at version {version}: {cause}"))
}
