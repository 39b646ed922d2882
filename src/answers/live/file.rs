//! Writes the spec from which a live test makes a table's files anew, commit by commit.

use super::{SWEEP_TAG, shape};
use crate::answers::operations::{copy_input, write_spec};
use crate::encode::folder::Folder;
use crate::error::Result;
use crate::spec::TableSpec;
use crate::spec::grammar::RowSource;

/// The file's name in a built table's folder.
pub const LIVE_FILE: &str = "live.json";

/// Writes the file, if the table has scenarios or asks for sweeps.
pub fn write(table: &TableSpec, folder: &Folder) -> Result<()> {
    let is_wanted = !table.spec.live.is_empty() || table.spec.tags.iter().any(|tag| tag == SWEEP_TAG);
    if !is_wanted || !shape::is_whole_in_model(&table.spec) {
        return Ok(());
    }
    let mut spec = table.spec.clone();
    spec.name = Some(table.name.clone());
    for commit in &mut spec.commits.value.0 {
        commit.value.expect = None;
        commit.value.refuses.clear();
    }
    for scenario in &mut spec.live {
        scenario.value.expect = None;
    }
    for (number, operation) in spec.operations_mut().flatten().enumerate() {
        if let Some(RowSource::From(path)) = operation.value.row_source_mut() {
            let source = table.folder.join(&path.value);
            path.value = format!("inputs/live-{number}.parquet");
            copy_input(&source, &path.value, folder)?;
        }
    }
    write_spec(&spec, &["live"], LIVE_FILE, folder)
}
