//! Decodes the rows of a data file, narrowed as asked, and holds equal rows once.

use std::collections::BTreeSet;
use std::sync::Arc;

use arrow::array::{BooleanArray, RecordBatch};
use foldhash::HashSet;
use roaring::RoaringTreemap;

use super::blanks::stand_in_row;
use super::nanoseconds::columns_with_nanoseconds;
use crate::diagnostic::suggest;
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::import::held_rows::{KeyedRow, has_part};
use crate::import::values::{ValueLoss, make_writable};
use crate::import::{ImportOptions, USUAL_MAX_ROWS, cannot_be_said, too_big};
use crate::protocol::actions::Add;
use crate::protocol::{Field, Schema, Value, arrays};
use crate::reader::calendar::depends_on_zone;
use crate::reader::{self, ReadError, SnapshotDefinition, StoredTable};

/// The memory that rows may take, for each row that one version may have.
const HELD_BYTES_A_ROW: usize = 32 << 10;
const MOST_HELD_BYTES: usize = 2 << 30;

/// A column of `--columns`. Its stored name finds it in the versions from before it was renamed.
struct WantedColumn {
    name: String,
    stored_name: String,
}

/// The live rows of a data file that `--where` keeps.
pub struct DecodedRows {
    pub rows: Vec<Arc<KeyedRow>>,
    /// Their positions among all its live rows, and how many of those it has.
    pub kept: RoaringTreemap,
    pub live_rows: u64,
    /// What the rows have lost, with the name of the column.
    pub losses: Vec<(String, ValueLoss)>,
}

/// Decodes files under the definition of one version after another.
pub struct RowDecoder<'a> {
    pub table: &'a StoredTable,
    options: &'a ImportOptions,
    /// Empty if all columns are wanted.
    wanted: Vec<WantedColumn>,
    /// The version that is being read, and its definition.
    version: u64,
    pub definition: Arc<SnapshotDefinition>,
    /// The positions in its schema of the columns that are kept.
    columns: Vec<usize>,
    /// Those columns, unless all are wanted.
    pub narrowed_schema: Option<Arc<Schema>>,
    filter: Option<Expr>,
    held_rows: HashSet<Arc<KeyedRow>>,
    held_bytes: usize,
}

impl<'a> RowDecoder<'a> {
    /// A decoder for the last version, by whose names the options know the columns.
    pub fn new(
        table: &'a StoredTable,
        options: &'a ImportOptions,
        last: &Arc<SnapshotDefinition>,
        version: u64,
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
        let mut decoder = Self {
            table,
            options,
            wanted,
            version,
            definition: last.clone(),
            columns: Vec::new(),
            narrowed_schema: None,
            filter: None,
            held_rows: HashSet::default(),
            held_bytes: 0,
        };
        decoder.bind_options()?;
        Ok(decoder)
    }

    /// Decodes under this version's definition from now on.
    pub fn adopt(&mut self, definition: &Arc<SnapshotDefinition>, version: u64) -> Result<()> {
        self.version = version;
        if Arc::ptr_eq(&self.definition, definition) {
            return Ok(());
        }
        self.definition = definition.clone();
        self.bind_options()
    }

    fn bind_options(&mut self) -> Result<()> {
        let schema = &self.definition.schema;
        self.columns.clear();
        for (column, field) in schema.fields.iter().enumerate() {
            if self.is_wanted(field) || self.definition.partition_columns.contains(&column) {
                self.columns.push(column);
            }
        }
        if !self.wanted.is_empty() {
            let kept = self.columns.iter().map(|column| schema.fields[*column].clone());
            self.narrowed_schema = Some(Arc::new(Schema::new(kept.collect())));
        }
        if let Some(sql) = &self.options.filter {
            let filter = Expr::predicate(sql, schema);
            self.filter = Some(filter.map_err(|cause| bad_filter(self.version, &cause.message))?);
        }
        Ok(())
    }

    fn is_wanted(&self, field: &Field) -> bool {
        let stored_name = self.definition.stored_name(field);
        self.wanted.is_empty()
            || self.wanted.iter().any(|wanted| wanted.name == field.name || wanted.stored_name == stored_name)
    }

    /// Whether `--where` is given.
    pub fn has_filter(&self) -> bool {
        self.filter.is_some()
    }

    /// Whether the rows that it gives depend on the display names of the columns.
    pub fn goes_by_names(&self) -> bool {
        self.has_filter() || !self.wanted.is_empty()
    }

    /// `rows_so_far` are those of the version's other files, which count towards the limit.
    pub fn decode(&mut self, add: &Add, rows_so_far: usize) -> Result<DecodedRows, ReadError> {
        let (mut rows, mut kept, mut live_rows) = (Vec::new(), RoaringTreemap::new(), 0);
        let mut losses_of_columns = vec![BTreeSet::new(); self.definition.schema.fields.len()];
        for batch in reader::scan_file(&self.table.store, &self.definition, add) {
            let batch = batch?;
            for position in self.rows_to_keep(&batch)?.values().set_indices() {
                let values = self.values_at(&batch, position, &mut losses_of_columns)?;
                rows.push(self.held(values));
                kept.insert(live_rows + position as u64);
                self.check_size(rows_so_far + rows.len())?;
            }
            live_rows += batch.num_rows() as u64;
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
        Ok(DecodedRows { rows, kept, live_rows, losses })
    }

    /// `--where` cannot judge blanks, but it does decide whether the file's partition values may be shown.
    pub fn stand_in_rows(&mut self, add: &Add) -> Result<Vec<Arc<KeyedRow>>> {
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

    fn rows_to_keep(&self, batch: &RecordBatch) -> Result<BooleanArray> {
        let Some(filter) = &self.filter else { return Ok(vec![true; batch.num_rows()].into()) };
        let kept = filter.matches(batch.columns(), batch.num_rows());
        kept.map_err(|cause| bad_filter(self.version, &cause.message))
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

    /// Fails if a version of so many rows is past the limit, or if all the rows so far take too much memory.
    pub fn check_size(&self, rows: usize) -> Result<()> {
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

fn bad_filter(version: u64, cause: &str) -> Error {
    Error::usage(format!("--where fails at version {version}: {cause}"))
}
