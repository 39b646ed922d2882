//! Checkpoints and their sidecars. A Parquet row is read as the JSON line that a commit would hold,
//! so that one parser, and one set of rules, serves both.

use std::io::Write;

use arrow::array::{Array, AsArray, RecordBatch, StructArray};
use arrow::datatypes::{DataType, Int32Type, Int64Type};
use arrow::util::display::{ArrayFormatter, FormatOptions};
use rayon::prelude::*;

use super::ReadError;
use super::lines::{self, LINES_A_TASK, Position};
use super::listing::ListedCheckpoint;
use super::parquet::ParquetFile;
use super::store::{Object, Place, Store};
use crate::diagnostic::Location;
use crate::diagnostic::codes::upkeep;
use crate::protocol::actions::{Action, Sidecar};
use crate::protocol::names::SIDECAR_FOLDER;

/// As [`lines::map_lines`], for a log file in either format.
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

/// As [`lines::map_lines`], for the batches of a Parquet log file.
pub fn map_batches<T: Send>(
    batches: impl Iterator<Item = Result<RecordBatch, ReadError>>,
    map: impl Fn(Position, &[u8]) -> T + Sync,
    mut take: impl FnMut(T) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut first_row = 0;
    for batch in batches {
        let rows = StructArray::from(batch?);
        let mapped =
            (0..rows.len()).into_par_iter().with_min_len(LINES_A_TASK).map_init(Vec::new, |text, row| {
                text.clear();
                write_json(&rows, row, text);
                map(Position::Row((first_row + row) as u64), text)
            });
        for item in mapped.collect::<Vec<_>>() {
            take(item)?;
        }
        first_row += rows.len();
    }
    Ok(())
}

/// Every action of a checkpoint and of its sidecars. Stops at the first fault.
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
    sidecars.iter().try_for_each(|sidecar| {
        lines::for_each_action(&open_sidecar(store, sidecar, checkpoint.location())?, visit)
    })
}

/// Sidecars are always in the table's own folder for them, so a longer path counts only for its last part.
pub fn open_sidecar(store: &Store, sidecar: &Sidecar, at: Location) -> Result<Object, ReadError> {
    let name = sidecar.path.rsplit('/').next().unwrap_or_default();
    let file = match store.resolve(&format!("{SIDECAR_FOLDER}/{name}")) {
        Some(place @ Place::Inside(_)) => store.file_at(&place)?,
        _ => None,
    };
    file.ok_or_else(|| {
        ReadError::new(upkeep::BAD_SIDECAR, format!("the sidecar `{name}` is not in {SIDECAR_FOLDER}"), at)
    })
}

/// A null field of a struct is left out, as in a commit; a null in a map stays. Arrow's own JSON writer
/// treats the two alike.
fn write_json(array: &dyn Array, row: usize, out: &mut Vec<u8>) {
    fn quoted(text: &str, out: &mut Vec<u8>) {
        let _ = serde_json::to_writer(out, text);
    }
    fn separated<T>(
        [open, close]: [u8; 2],
        items: impl Iterator<Item = T>,
        out: &mut Vec<u8>,
        write: impl Fn(T, &mut Vec<u8>),
    ) {
        out.push(open);
        for (index, item) in items.enumerate() {
            out.extend((index > 0).then_some(b','));
            write(item, out);
        }
        out.push(close);
    }
    let span = |offsets: &[i32]| offsets[row] as usize..offsets[row + 1] as usize;
    let is_null = |array: &dyn Array| array.is_null(row) || array.data_type().is_null();
    match array.data_type() {
        _ if is_null(array) => out.extend(b"null"),
        DataType::Struct(fields) => {
            let members =
                fields.iter().zip(array.as_struct().columns()).filter(|(_, column)| !is_null(column));
            separated(*b"{}", members, out, |(field, column), out| {
                quoted(field.name(), out);
                out.push(b':');
                write_json(column, row, out);
            });
        }
        DataType::Map(..) => {
            let map = array.as_map();
            separated(*b"{}", span(map.value_offsets()), out, |entry, out| {
                write_json(map.keys(), entry, out);
                out.push(b':');
                write_json(map.values(), entry, out);
            });
        }
        DataType::List(_) => {
            let list = array.as_list::<i32>();
            separated(*b"[]", span(list.value_offsets()), out, |item, out| {
                write_json(list.values(), item, out)
            });
        }
        DataType::Utf8 => quoted(array.as_string::<i32>().value(row), out),
        DataType::Binary => quoted(&String::from_utf8_lossy(array.as_binary::<i32>().value(row)), out),
        DataType::Boolean => drop(write!(out, "{}", array.as_boolean().value(row))),
        DataType::Int32 => drop(write!(out, "{}", array.as_primitive::<Int32Type>().value(row))),
        DataType::Int64 => drop(write!(out, "{}", array.as_primitive::<Int64Type>().value(row))),
        other => {
            let formatter = ArrayFormatter::try_new(array, &FormatOptions::new());
            match formatter.and_then(|formatter| formatter.value(row).try_to_string()) {
                Ok(number) if other.is_integer() => out.extend(number.as_bytes()),
                Ok(text) => quoted(&text, out),
                Err(_) => out.extend(b"null"),
            }
        }
    }
}
