//! Reads checkpoints and their sidecars.
//!
//! A Parquet row is read as the JSON line that a commit would hold, so that one parser, and one set of
//! rules, serves both.

use arrow::array::{Array, RecordBatch, StructArray};
use rayon::prelude::*;

use super::ReadError;
use super::lines::{self, LINES_PER_TASK, Position};
use super::listing::ListedCheckpoint;
use super::parquet::ParquetFile;
use super::row_json::write_json;
use super::store::{Object, Place, Store};
use crate::diagnostic::Location;
use crate::diagnostic::codes::upkeep;
use crate::protocol::actions::{Action, Sidecar};
use crate::protocol::names::SIDECAR_FOLDER;

/// Does what [`lines::map_lines`] does, for a log file in either format.
pub fn map_rows<T: Send>(
    file: &Object,
    map: impl Fn(Position, &[u8]) -> T + Sync,
    take: impl FnMut(T) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    match open_parquet(file)? {
        Some(parquet) => map_batches(parquet.batches(), map, take),
        None => lines::map_lines(file, map, take),
    }
}

/// Opens a log file as Parquet. `None` if it is JSON.
pub fn open_parquet(file: &Object) -> Result<Option<ParquetFile>, ReadError> {
    if file.name.ends_with(".json") {
        return Ok(None);
    }
    ParquetFile::open(file.clone(), upkeep::UNREADABLE_CHECKPOINT).map(Some)
}

/// Does what [`lines::map_lines`] does, for the batches of a Parquet log file.
pub fn map_batches<T: Send>(
    batches: impl Iterator<Item = Result<RecordBatch, ReadError>>,
    map: impl Fn(Position, &[u8]) -> T + Sync,
    mut take: impl FnMut(T) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut first_row = 0;
    for batch in batches {
        let rows = StructArray::from(batch?);
        let numbers = (0..rows.len()).into_par_iter().with_min_len(LINES_PER_TASK);
        // Each task writes all its rows into one buffer in turn.
        let mapped = numbers.map_init(Vec::new, |text, row| {
            text.clear();
            write_json(&rows, row, text);
            map(Position::Row((first_row + row) as u64), text)
        });
        for item in mapped.collect::<Vec<T>>() {
            take(item)?;
        }
        first_row += rows.len();
    }
    Ok(())
}

/// Visits every action of a checkpoint and of its sidecars. It stops at the first error.
pub fn for_each_action(
    store: &Store,
    checkpoint: &ListedCheckpoint,
    visit: &mut dyn FnMut(Action),
) -> Result<(), ReadError> {
    let mut sidecars = Vec::new();
    for part in &checkpoint.parts {
        lines::for_each_action(&store.listed(part)?, &mut |action| match action {
            Action::Sidecar(sidecar) => sidecars.push(sidecar),
            other => visit(other),
        })?;
    }
    for sidecar in &sidecars {
        let file = open_sidecar(store, sidecar, checkpoint.location())?;
        lines::for_each_action(&file, visit)?;
    }
    Ok(())
}

/// Opens the file that a `sidecar` action names. `at` is where the checkpoint has the action.
pub fn open_sidecar(store: &Store, sidecar: &Sidecar, at: Location) -> Result<Object, ReadError> {
    // Sidecars are always in the table's own folder for them, so only the last part of a path counts.
    let name = sidecar.path.rsplit('/').next().unwrap_or_default();
    if let Some(place @ Place::Inside(_)) = store.resolve(&format!("{SIDECAR_FOLDER}/{name}"))
        && let Some(file) = store.file_at(&place)?
    {
        return Ok(file);
    }
    Err(ReadError::new(upkeep::BAD_SIDECAR, format!("the sidecar `{name}` is not in {SIDECAR_FOLDER}"), at))
}
