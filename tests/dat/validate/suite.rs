//! The validator and the reader against every table of `specs/`.

use std::fs;
use std::path::{Path, PathBuf};

use arrow::array::RecordBatch;
use delta_dat::internals::{
    DELTA_FOLDER, ReadError, StoredTable, TABLE_CONTENT_FILE, TABLE_INFO_FILE, TableKind, diff_rows,
    read_json,
};
use delta_dat::{CatalogAnswer, TableInfo, ValidateOptions};
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use rayon::prelude::*;

use super::{printed, report_in_catalog, serious_codes};

/// The tables that have a fault which a reader may get round, and which dat's reader refuses.
const REFUSED: [&str; 6] = [
    "ckpt_damaged_cut",
    "ckpt_damaged_empty",
    "ckpt_damaged_part",
    "ckpt_damaged_sidecar",
    "cm_id_file_without_ids",
    "dv_inline_example",
];

fn read(root: &Path, answer: Option<&CatalogAnswer>) -> Result<Vec<RecordBatch>, ReadError> {
    StoredTable::open_in_catalog(root, answer)?.follow_outside(true).snapshot(None)?.scan().collect()
}

fn expected_rows(folder: &Path) -> Vec<RecordBatch> {
    let file = fs::File::open(folder.join(TABLE_CONTENT_FILE)).unwrap();
    let reader = ParquetRecordBatchReaderBuilder::try_new(file).unwrap().build().unwrap();
    reader.map(Result::unwrap).collect()
}

/// Says how the validator or the reader differs from what the table's spec expects, if either does.
fn mismatch(kind: TableKind, folder: &Path) -> Option<String> {
    let info: TableInfo = serde_json::from_slice(&fs::read(folder.join(TABLE_INFO_FILE)).unwrap()).unwrap();
    let name = &info.name;
    let root = folder.join(DELTA_FOLDER);
    let catalog = folder.join("catalog.json");
    let answer: Option<CatalogAnswer> = catalog.exists().then(|| read_json(&catalog).unwrap());
    let report = report_in_catalog(&root, answer.as_ref());
    let codes = serious_codes(&report);
    let mut wanted = info.diagnostics;
    wanted.sort();
    if codes != wanted {
        return Some(format!("{name}: expected {wanted:?}, but got {codes:?}\n{}", printed(&report)));
    }
    if !codes.is_empty() {
        super::shards::assert_shards_merge_to(&report, &root, &ValidateOptions::default(), 2);
        super::quick::assert_quick_agrees_with(&report, &root);
    } else if let Some(alarm) = report.alarms().next() {
        return Some(format!("{name}: {alarm}"));
    }
    let must_be_refused = kind == TableKind::Invalid || REFUSED.contains(&name.as_str());
    match read(&root, answer.as_ref()) {
        Err(_) if must_be_refused => None,
        Ok(_) if must_be_refused => Some(format!("{name}: the reader did not refuse it")),
        Err(error) => Some(format!("{name}: {error}")),
        Ok(rows) => {
            assert!(rows.iter().all(|batch| batch.schema() == info.schema.to_arrow()), "{name}");
            let diff = diff_rows(&info.schema, &expected_rows(folder), &rows)?;
            Some(format!("{name}: {diff}"))
        }
    }
}

#[test]
fn every_table_gives_exactly_its_diagnostics_and_its_rows() {
    let out = tempfile::tempdir().unwrap();
    let specs = Path::new(crate::support::REPOSITORY).join("specs");
    let summary = delta_dat::build(&delta_dat::BuildOptions::new([specs], out.path())).unwrap();
    let mut tables: Vec<(TableKind, PathBuf)> = Vec::new();
    for kind in TableKind::ALL {
        for entry in fs::read_dir(out.path().join(kind.folder())).unwrap() {
            tables.push((kind, entry.unwrap().path()));
        }
    }
    assert!(summary.built > 0 && tables.len() == summary.built, "{summary:?}");
    let failures: Vec<_> = tables.par_iter().filter_map(|(kind, folder)| mismatch(*kind, folder)).collect();
    assert!(failures.is_empty(), "{} of {} tables:\n{}", failures.len(), tables.len(), failures.join("\n"));
}
