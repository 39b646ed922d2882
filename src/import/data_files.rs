//! Reads the rows of data files, narrowed as asked. A damaged file gives what can be made out of it.

use std::collections::BTreeSet;
use std::sync::Arc;

use arrow::array::RecordBatch;
use arrow::compute::filter_record_batch;
use arrow::datatypes::{FieldRef, Fields};
use foldhash::{HashMap, HashSet};

use super::blanks::{stand_in_row, with_sound_partition_values};
use super::history::{FileDamage, FileRepair, HeldDataFile, KeyedRow, has_part};
use super::nanoseconds::columns_with_nanoseconds;
use super::values::{ValueLoss, make_writable};
use super::{ImportOptions, USUAL_MAX_ROWS, cannot_be_said, too_big};
use crate::diagnostic::codes::files::{BAD_PARTITION_VALUE, OUTSIDE, VECTORS};
use crate::diagnostic::{Code, suggest};
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::protocol::actions::{Add, FileKey};
use crate::protocol::{Field, Schema, Value, arrays};
use crate::reader::calendar::depends_on_zone;
use crate::reader::columns::locate;
use crate::reader::{self, ReadError, SnapshotDefinition, StoredTable};

/// The memory that rows may take, for each row that one version may have.
const HELD_BYTES_A_ROW: usize = 32 << 10;
const MOST_HELD_BYTES: usize = 2 << 30;

/// A column of `--columns`. Its stored name finds it in the versions from before it was renamed.
struct WantedColumn {
    name: String,
    stored_name: String,
}

/// The files of a version, as far as they can be read.
#[derive(Default)]
pub struct ReadFiles {
    pub files: Vec<Arc<HeldDataFile>>,
    /// Why the first of the files that are left out cannot be read.
    pub first_loss: Option<Code>,
    /// Whether a file was damaged, even one that `--where` leaves nothing of.
    pub has_damage: bool,
}

/// Reads each file once for as long as it gives the same rows, and holds equal rows once.
pub struct DataFileReader<'a> {
    pub table: &'a StoredTable,
    options: &'a ImportOptions,
    /// Empty if all columns are wanted.
    wanted: Vec<WantedColumn>,
    /// The last version's files. Only they are salvaged: any other may simply have been vacuumed.
    live_at_last: HashSet<FileKey>,
    /// The version that is being read, and its definition.
    version: u64,
    definition: Arc<SnapshotDefinition>,
    /// The positions in its schema of the columns that are kept.
    columns: Vec<usize>,
    filter: Option<Expr>,
    already_read: HashMap<FileKey, Arc<HeldDataFile>>,
    /// Each data file as it was last given, by its path.
    last_given: HashMap<String, Arc<HeldDataFile>>,
    /// Every column that one of the data files at `surveyed_paths` stores.
    stored_columns: HashSet<FieldRef>,
    surveyed_paths: HashSet<String>,
    held_rows: HashSet<Arc<KeyedRow>>,
    held_bytes: usize,
}

impl<'a> DataFileReader<'a> {
    /// `last` and `last_files` are the definition and the files of the last version.
    pub fn new(
        table: &'a StoredTable,
        options: &'a ImportOptions,
        last: &Arc<SnapshotDefinition>,
        last_files: &[Arc<Add>],
    ) -> Result<Self> {
        let mut wanted = Vec::new();
        for name in &options.columns {
            let Some(field) = last.schema.field(name.trim()) else {
                let hint = suggest(name, last.schema.names());
                return Err(Error::usage(format!("the table has no column `{name}`; {hint}")));
            };
            wanted.push(WantedColumn {
                name: field.name.clone(),
                stored_name: last.stored_name(field).to_owned(),
            });
        }
        Ok(Self {
            table,
            options,
            wanted,
            live_at_last: last_files.iter().map(|add| add.key()).collect(),
            version: 0,
            definition: last.clone(),
            columns: Vec::new(),
            filter: None,
            already_read: HashMap::default(),
            last_given: HashMap::default(),
            stored_columns: HashSet::default(),
            surveyed_paths: HashSet::default(),
            held_rows: HashSet::default(),
            held_bytes: 0,
        })
    }

    /// Reads under this version's definition from now on.
    pub fn adopt(&mut self, definition: &Arc<SnapshotDefinition>, version: u64) -> Result<()> {
        if !self.reads_as(definition) && !self.keeps_rows_under(definition)? {
            self.already_read.clear();
            self.last_given.clear();
        }
        self.version = version;
        self.definition = definition.clone();
        self.columns.clear();
        for (column, field) in definition.schema.fields.iter().enumerate() {
            if definition.partition_columns.contains(&column) || self.is_wanted(field) {
                self.columns.push(column);
            }
        }
        if let Some(sql) = &self.options.filter {
            let filter = Expr::predicate(sql, &definition.schema);
            self.filter = Some(filter.map_err(|cause| bad_filter(version, &cause.message))?);
        }
        Ok(())
    }

    /// Whether a file now gives the same rows as it does under that definition.
    pub fn reads_as(&self, other: &SnapshotDefinition) -> bool {
        self.definition.schema == other.schema && self.has_layout_of(other)
    }

    fn has_layout_of(&self, other: &SnapshotDefinition) -> bool {
        self.definition.mapping == other.mapping
            && self.definition.partition_columns == other.partition_columns
    }

    /// A row leaves out its last nulls, so files keep their rows when columns that none of them has are added.
    fn keeps_rows_under(&mut self, next: &SnapshotDefinition) -> Result<bool> {
        let Some(added) = next.schema.fields.strip_prefix(self.definition.schema.fields.as_slice()) else {
            return Ok(false);
        };
        let has_damage = self.already_read.values().any(|file| file.damage.is_some());
        if has_damage || !self.has_layout_of(next) || added.iter().any(|field| !field.nullable) {
            return Ok(false);
        }
        for (path, _) in self.already_read.keys() {
            if !self.surveyed_paths.contains(path) {
                self.stored_columns
                    .extend(reader::open_data_file(&self.table.store, path)?.fields().iter().cloned());
                self.surveyed_paths.insert(path.clone());
            }
        }
        let stored: Fields = self.stored_columns.iter().cloned().collect();
        Ok(locate(&stored, &Schema::new(added.to_vec()), next.mapping).iter().all(Option::is_none))
    }

    fn is_wanted(&self, field: &Field) -> bool {
        let stored_name = self.definition.stored_name(field);
        self.wanted.is_empty()
            || self.wanted.iter().any(|wanted| wanted.name == field.name || wanted.stored_name == stored_name)
    }

    /// The columns that rows now have.
    pub fn kept_columns(&self) -> Schema {
        Schema::new(
            self.columns.iter().map(|column| self.definition.schema.fields[*column].clone()).collect(),
        )
    }

    /// Whether a file that has been read had this fault.
    pub fn has_met(&self, code: Code) -> bool {
        self.already_read.values().any(|file| file.damage.is_some_and(|damage| damage.code == code))
    }

    /// What is made of a damaged file depends on the versions before it, so it must be read in its turn.
    pub fn forget_damaged_files(&mut self) {
        self.already_read.retain(|_, file| file.damage.is_none());
        self.last_given.clear();
    }

    /// The files of one version.
    pub fn files(&mut self, adds: &[Arc<Add>]) -> Result<ReadFiles> {
        let mut read = ReadFiles::default();
        let mut rows = 0;
        for add in adds {
            let file = match self.file(add, rows) {
                Ok(file) => file,
                Err(ReadError::Other(error)) => return Err(error),
                Err(ReadError::Table(found)) => {
                    read.first_loss.get_or_insert(found.code);
                    continue;
                }
            };
            rows += file.rows.len();
            read.has_damage |= file.damage.is_some();
            // Files without rows take memory too, so each counts as at least one.
            self.check_size(rows.max(read.files.len()))?;
            if add.deletion_vector.is_some() || !self.last_given.contains_key(&add.path) {
                self.last_given.insert(add.path.clone(), file.clone());
            }
            let is_filtered_away = self.filter.is_some() && file.rows.is_empty();
            if !is_filtered_away {
                read.files.push(file);
            }
        }
        Ok(read)
    }

    fn file(&mut self, add: &Arc<Add>, rows_so_far: usize) -> Result<Arc<HeldDataFile>, ReadError> {
        let key = add.key();
        if let Some(known) = self.already_read.get(&key)
            && known.add.partition_values == add.partition_values
        {
            return Ok(known.clone());
        }
        let file = match self.read_file(add, rows_so_far) {
            Err(ReadError::Table(found)) if self.live_at_last.contains(&key) => {
                if found.code == OUTSIDE {
                    let cause = ReadError::Table(found);
                    return Err(Error::usage(format!("{cause}\nPass --follow-outside to read it")).into());
                }
                self.salvage(add, found.code, rows_so_far)?
            }
            other => other?,
        };
        let file = Arc::new(file);
        self.already_read.insert(key, file.clone());
        Ok(file)
    }

    /// Makes what it can of a file whose reading fails with `code`.
    fn salvage(&mut self, add: &Arc<Add>, code: Code, rows_so_far: usize) -> Result<HeldDataFile> {
        let attempt = if code.parent() == Some(VECTORS) {
            Some((self.read_without_vector(add, rows_so_far), FileRepair::GuessedDeletions))
        } else if code == BAD_PARTITION_VALUE {
            let mended = Arc::new(with_sound_partition_values(add, &self.definition));
            Some((self.read_file(&mended, rows_so_far), FileRepair::BlankPartitionValue))
        } else {
            None
        };
        let (rows, losses, repair) = match attempt {
            Some((Ok(file), repair)) => (file.rows, file.losses, repair),
            Some((Err(ReadError::Other(error)), _)) => return Err(error),
            _ => (self.stand_in_rows(add)?, Vec::new(), FileRepair::StandIn),
        };
        Ok(HeldDataFile {
            add: add.clone(),
            key: add.key(),
            rows,
            losses,
            damage: Some(FileDamage { code, repair }),
        })
    }

    /// The rows that the file had before, less as many of the last ones as its lost vector newly deletes.
    fn read_without_vector(&mut self, add: &Add, rows_so_far: usize) -> Result<HeldDataFile, ReadError> {
        let mut file =
            self.read_file(&Arc::new(Add { deletion_vector: None, ..add.clone() }), rows_so_far)?;
        let mut newly_deleted = deleted_rows(add);
        if let Some(earlier) = self.last_given.get(&add.path) {
            file.rows.clone_from(&earlier.rows);
            newly_deleted = newly_deleted.saturating_sub(deleted_rows(&earlier.add));
        }
        // The spec has a vector only if a row goes and a row stays.
        file.rows.truncate(file.rows.len().saturating_sub(newly_deleted.max(1)).max(1));
        Ok(file)
    }

    /// `--where` cannot judge blanks, but it does decide whether the file's partition values may be shown.
    fn stand_in_rows(&mut self, add: &Add) -> Result<Vec<Arc<KeyedRow>>> {
        let row = stand_in_row(add, &self.definition);
        if let Some(filter) = &self.filter
            && filter.inputs().iter().any(|column| self.definition.partition_columns.contains(column))
        {
            let mut columns = Vec::new();
            for (value, field) in row.iter().zip(&self.definition.schema.fields) {
                let column = arrays::repeat(value, &field.data_type, 1);
                columns.push(column.map_err(|cause| Error::internal(cause.to_string()))?);
            }
            if !filter.matches(&columns, 1).is_ok_and(|kept| kept.value(0)) {
                return Ok(Vec::new());
            }
        }
        let values = self.columns.iter().map(|column| row[*column].clone()).collect();
        Ok(vec![self.held(values)])
    }

    fn read_file(&mut self, add: &Arc<Add>, rows_so_far: usize) -> Result<HeldDataFile, ReadError> {
        let mut rows = Vec::new();
        let mut losses_of_columns = vec![BTreeSet::new(); self.definition.schema.fields.len()];
        for batch in reader::scan_file(&self.table.store, &self.definition, add) {
            let batch = self.filtered(batch?)?;
            for position in 0..batch.num_rows() {
                let values = self.values_at(&batch, position, &mut losses_of_columns)?;
                rows.push(self.held(values));
                self.check_size(rows_so_far + rows.len())?;
            }
        }
        self.held_bytes += size_of_val(rows.as_slice());
        if !rows.is_empty() {
            for column in columns_with_nanoseconds(self.table, &self.definition, &add.path, &self.columns)? {
                losses_of_columns[column].insert(ValueLoss::Nanoseconds);
            }
            for column in self.columns_with_uncertain_times(add, &rows)? {
                losses_of_columns[column].insert(ValueLoss::WriterZone);
            }
        }
        let mut losses = Vec::new();
        for (field, lost) in self.definition.schema.fields.iter().zip(losses_of_columns) {
            losses.extend(lost.into_iter().map(|loss| (field.name.clone(), loss)));
        }
        Ok(HeldDataFile { add: add.clone(), key: add.key(), rows, losses, damage: None })
    }

    /// The row of these values, which all files that have it share.
    fn held(&mut self, values: Vec<Value>) -> Arc<KeyedRow> {
        let row = KeyedRow::new(values);
        if let Some(known) = self.held_rows.get(&row) {
            return known.clone();
        }
        // The key is about as large as what the values hold on the heap.
        self.held_bytes += 2 * row.key.len() + size_of_val(row.stored_values());
        let row = Arc::new(row);
        self.held_rows.insert(row.clone());
        row
    }

    /// The positions in the schema of the columns in which a file's rows depend on the writer's time zone.
    fn columns_with_uncertain_times(
        &self,
        add: &Add,
        rows: &[Arc<KeyedRow>],
    ) -> Result<Vec<usize>, ReadError> {
        let mut with_old_times = Vec::new();
        for (position, column) in self.columns.iter().enumerate() {
            if !self.definition.partition_columns.contains(column)
                && rows.iter().any(|row| has_part(row.value(position), &depends_on_zone))
            {
                with_old_times.push(*column);
            }
        }
        if with_old_times.is_empty() {
            return Ok(with_old_times);
        }
        let file = reader::open_data_file(&self.table.store, &add.path)?;
        let is_uncertain = file.calendar.is_some_and(|calendar| !calendar.is_in_utc());
        Ok(if is_uncertain { with_old_times } else { Vec::new() })
    }

    fn filtered(&self, batch: RecordBatch) -> Result<RecordBatch> {
        let Some(filter) = &self.filter else { return Ok(batch) };
        let kept = filter.matches(batch.columns(), batch.num_rows());
        let kept = kept.map_err(|cause| bad_filter(self.version, &cause.message))?;
        filter_record_batch(&batch, &kept).map_err(|cause| Error::internal(cause.to_string()))
    }

    /// The kept columns of one row, as a spec can write them.
    fn values_at(
        &self,
        batch: &RecordBatch,
        position: usize,
        losses_of_columns: &mut [BTreeSet<ValueLoss>],
    ) -> Result<Vec<Value>> {
        let mut values = Vec::with_capacity(self.columns.len());
        for &column in &self.columns {
            let field = &self.definition.schema.fields[column];
            let mut value = arrays::value_at(batch.column(column), position, &field.data_type);
            make_writable(&mut value, &mut losses_of_columns[column]).map_err(|cause| {
                cannot_be_said(self.version, format_args!("in column `{}`, {cause}", field.name))
            })?;
            values.push(value);
        }
        Ok(values)
    }

    fn check_size(&self, rows: usize) -> Result<()> {
        let most_rows = self.options.max_rows;
        let most_bytes = most_rows.max(USUAL_MAX_ROWS).saturating_mul(HELD_BYTES_A_ROW).min(MOST_HELD_BYTES);
        if rows > most_rows {
            Err(too_big(format_args!("version {} has more than {most_rows} rows", self.version)))
        } else if self.held_bytes > most_bytes {
            Err(too_big(format_args!("its versions hold more than {} MiB of values", most_bytes >> 20)))
        } else {
            Ok(())
        }
    }
}

fn deleted_rows(add: &Add) -> usize {
    add.deletion_vector.as_ref().and_then(|vector| usize::try_from(vector.cardinality).ok()).unwrap_or(0)
}

fn bad_filter(version: u64, cause: &str) -> Error {
    Error::usage(format!("--where fails at version {version}: {cause}"))
}
