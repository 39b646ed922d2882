//! Makes what it can of a damaged data file.

use std::sync::Arc;

use super::blanks::with_sound_partition_values;
use super::data_files::DataFileReader;
use crate::diagnostic::Code;
use crate::diagnostic::codes::files::{BAD_PARTITION_VALUE, VECTORS};
use crate::error::Result;
use crate::import::held_files::{FileDamage, FileRepair, HeldDataFile};
use crate::import::held_rows::HeldLiveRows;
use crate::protocol::actions::Add;
use crate::reader::ReadError;

/// For a file whose reading fails with `code`. `earlier` is the same data file under its previous vector.
pub fn salvage(
    reader: &mut DataFileReader,
    add: &Arc<Add>,
    earlier: Option<&HeldDataFile>,
    code: Code,
    rows_so_far: usize,
) -> Result<HeldDataFile> {
    let attempt = if code.parent() == Some(VECTORS) {
        Some((read_without_vector(reader, add, earlier, rows_so_far), FileRepair::GuessedDeletions))
    } else if code == BAD_PARTITION_VALUE {
        let mended = Arc::new(with_sound_partition_values(add, &reader.decoder.definition));
        Some((reader.read_file(&mended, rows_so_far), FileRepair::BlankPartitionValue))
    } else {
        None
    };
    let (rows, losses, repair) = match attempt {
        Some((Ok(file), repair)) => (file.rows, file.losses, repair),
        Some((Err(ReadError::Other(error)), _)) => return Err(error),
        _ => (HeldLiveRows::new(reader.decoder.stand_in_rows(add)?), Vec::new(), FileRepair::StandIn),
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
fn read_without_vector(
    reader: &mut DataFileReader,
    add: &Add,
    earlier: Option<&HeldDataFile>,
    rows_so_far: usize,
) -> Result<HeldDataFile, ReadError> {
    let mut file = reader.read_file(&Arc::new(Add { deletion_vector: None, ..add.clone() }), rows_so_far)?;
    let mut newly_deleted = deleted_rows(add);
    if let Some(earlier) = earlier {
        file.rows.clone_from(&earlier.rows);
        newly_deleted = newly_deleted.saturating_sub(deleted_rows(&earlier.add));
    }
    // The spec has a vector only if a row goes and a row stays.
    file.rows.truncate(file.rows.len().saturating_sub(newly_deleted.max(1)).max(1));
    Ok(file)
}

fn deleted_rows(add: &Add) -> usize {
    add.deletion_vector.as_ref().and_then(|vector| usize::try_from(vector.cardinality).ok()).unwrap_or(0)
}
