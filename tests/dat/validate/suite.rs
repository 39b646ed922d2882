//! The validator and the reader against every table of `specs/`.

use std::fs;
use std::path::{Path, PathBuf};

use delta_dat::TableInfo;
use delta_dat::internals::{
    DELTA_FOLDER, StoredTable, TABLE_CONTENT_FILE, TABLE_INFO_FILE, TableKind, diff_rows,
};
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use rayon::prelude::*;

use super::{printed, report, serious_codes};

fn check(kind: TableKind, folder: &Path) -> Result<(), String> {
    let info: TableInfo = serde_json::from_slice(&fs::read(folder.join(TABLE_INFO_FILE)).unwrap()).unwrap();
    let root = folder.join(DELTA_FOLDER);
    let (report, mut wanted) = (report(&root), info.diagnostics);
    wanted.sort();
    if serious_codes(&report) != wanted {
        return Err(format!(
            "expected {wanted:?}, but got {:?}\n{}",
            serious_codes(&report),
            printed(&report)
        ));
    }
    let rows = StoredTable::open(&root)
        .and_then(|table| table.follow_outside(true).snapshot(None)?.scan().collect::<Result<Vec<_>, _>>());
    match (kind, rows) {
        (TableKind::Invalid, Ok(_)) => Err("the reader did not refuse it".to_owned()),
        (TableKind::Invalid, Err(_)) => Ok(()),
        // A damaged table that could be read may also be refused.
        (TableKind::Generated, Err(fault)) => {
            if wanted.is_empty() {
                Err(fault.to_string())
            } else {
                Ok(())
            }
        }
        (TableKind::Generated, Ok(rows)) => {
            let content = ParquetRecordBatchReaderBuilder::try_new(
                fs::File::open(folder.join(TABLE_CONTENT_FILE)).unwrap(),
            );
            let expected: Vec<_> = content.unwrap().build().unwrap().map(Result::unwrap).collect();
            assert!(rows.iter().all(|batch| batch.schema() == info.schema.to_arrow()), "{}", info.name);
            diff_rows(&info.schema, &expected, &rows).map_or(Ok(()), |diff| Err(diff.to_string()))
        }
    }
}

#[test]
fn every_table_gives_exactly_its_diagnostics_and_its_rows() {
    let out = tempfile::tempdir().unwrap();
    let specs = Path::new(crate::support::REPOSITORY).join("specs");
    let summary = delta_dat::build(&delta_dat::BuildOptions::new([specs], out.path())).unwrap();
    let in_folder = |kind: TableKind| {
        fs::read_dir(out.path().join(kind.folder()))
            .into_iter()
            .flatten()
            .map(move |entry| (kind, entry.unwrap().path()))
    };
    let tables: Vec<(TableKind, PathBuf)> = TableKind::ALL.into_iter().flat_map(in_folder).collect();
    assert!(summary.built > 0 && tables.len() == summary.built, "{summary:?}");
    let failure = |(kind, folder): &(TableKind, PathBuf)| {
        Some(format!("{}: {}", folder.file_name()?.display(), check(*kind, folder).err()?))
    };
    let failures: Vec<_> = tables.par_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{} of {} tables:\n{}", failures.len(), tables.len(), failures.join("\n"));
}
