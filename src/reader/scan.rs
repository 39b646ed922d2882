//! Streams the live rows of a snapshot, or of one file, as batches of the table's own schema.

use std::sync::Arc;

use arrow::array::{BooleanArray, BooleanBufferBuilder, RecordBatch};
use arrow::compute::filter_record_batch;
use roaring::RoaringTreemap;

use super::parquet::ParquetFile;
use super::store::Store;
use super::{ReadError, Snapshot, SnapshotDefinition, columns, vectors};
use crate::diagnostic::Location;
use crate::diagnostic::codes::data;
use crate::protocol::actions::Add;

/// A stream of rows. It ends at its first fault.
pub type Batches = Box<dyn Iterator<Item = Result<RecordBatch, ReadError>> + Send>;

impl Snapshot {
    /// Every live row, file by file, in batches whose schema is `definition.schema.to_arrow()`.
    pub fn scan(&self) -> Batches {
        let (store, definition) = (self.store.clone(), self.definition.clone());
        until_error(self.files.clone().into_iter().flat_map(move |add| scan_file(&store, &definition, &add)))
    }

    /// The rows of one file that its deletion vector leaves, in the file's order.
    pub fn scan_file(&self, add: &Add) -> Batches {
        scan_file(&self.store, &self.definition, add)
    }
}

pub fn scan_file(store: &Store, definition: &Arc<SnapshotDefinition>, add: &Add) -> Batches {
    start(store, definition.clone(), add).unwrap_or_else(|fault| Box::new(std::iter::once(Err(fault))))
}

pub fn open_data_file(store: &Store, uri: &str) -> Result<ParquetFile, ReadError> {
    let missing = || ReadError::new(data::MISSING_FILE, "the data file does not exist", Location::file(uri));
    ParquetFile::open(store.file(uri)?.ok_or_else(missing)?, data::UNREADABLE_FILE)
}

fn start(store: &Store, definition: Arc<SnapshotDefinition>, add: &Add) -> Result<Batches, ReadError> {
    let file = open_data_file(store, &add.path)?;
    let at = file.object.location();
    let deleted = add.deletion_vector.as_ref().map(|vector| vectors::load(store, vector, &at)).transpose()?;
    deleted.iter().try_for_each(|deleted| vectors::check_range(deleted, file.rows(), &at))?;
    let partition = add.partition_values.clone();
    let mut first_row = 0;
    Ok(until_error(file.batches().map(move |batch| {
        let mut batch = batch?;
        let rows = batch.num_rows();
        // Deleted rows go first: they need not fit the schema as it is now.
        if let Some(deleted) = &deleted {
            batch = filter_record_batch(&batch, &live_rows(deleted, first_row, rows))
                .map_err(|cause| ReadError::new(data::UNREADABLE_FILE, cause.to_string(), at.clone()))?;
        }
        first_row += rows as u64;
        columns::conform(&batch, &definition, &partition, &at)
    })))
}

/// Which of `rows` rows, from position `first_row` on, are not deleted.
pub fn live_rows(deleted: &RoaringTreemap, first_row: u64, rows: usize) -> BooleanArray {
    let mut live = BooleanBufferBuilder::new(rows);
    live.append_n(rows, true);
    let mut positions = deleted.iter();
    positions.advance_to(first_row);
    for position in positions.take_while(|position| *position < first_row + rows as u64) {
        live.set_bit((position - first_row) as usize, false);
    }
    BooleanArray::new(live.finish(), None)
}

pub(super) fn until_error(
    mut batches: impl Iterator<Item = Result<RecordBatch, ReadError>> + Send + 'static,
) -> Batches {
    let mut failed = false;
    Box::new(std::iter::from_fn(move || {
        let next = if failed { None } else { batches.next() };
        failed |= matches!(next, Some(Err(_)));
        next
    }))
}
