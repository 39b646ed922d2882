//! The validator and the reader against tables that Spark, Databricks and delta-rs wrote.

use std::path::PathBuf;
use std::time::Duration;

use delta_dat::internals::{ReadError, StoredTable};
use delta_dat::testing::{Answer, Deltalake, Engine, Request};
use delta_dat::{Query, Rows, Severity, ValidateOptions, compare, validate};

use super::printed;

/// The code of each fault that the index describes.
const BROKEN: [(&str, u16); 13] = [
    ("inCommitTimestamp goes backwards", 6202),
    ("commit 7 missing", 2102),
    ("commit 12 missing", 2102),
    ("versions jump", 2102),
    ("lacks inCommitTimestamp", 6201),
    ("no schemaString", 2202),
    ("empty _last_checkpoint", 5201),
    ("metaData", 2303),
    ("DV path", 4401),
    ("not valid Z85", 4401),
    ("crc lists", 5402),
    ("stats describe", 8103),
    ("partition value for a column", 4201),
];

/// Tables that the index calls valid, and are not.
const MISLABELLED: [(&str, u16); 2] = [
    // The change files of commit 2 insert five rows, but the table is empty before and after it.
    ("kernel/cdf-table-simple", 9102),
    // The checkpoint has another table id, one more column and other properties than the only `metaData`.
    ("kernel/parquet_row_group_skipping", 5103),
];

/// Each table's name, folder and state.
fn index() -> Vec<(String, PathBuf, String)> {
    let corpus = crate::support::path_from("DAT_CORPUS");
    let index = std::fs::read_to_string(corpus.join("index.tsv")).unwrap();
    let rows = index.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>());
    rows.map(|cells| (cells[0].to_owned(), corpus.join(cells[0]), cells[6].to_owned())).collect()
}

#[test]
#[ignore = "needs DAT_CORPUS"]
fn valid_tables_have_no_error_and_broken_ones_the_right_code() {
    for (name, root, state) in index() {
        let report =
            validate(root, &ValidateOptions { log_only: state == "log-only", ..ValidateOptions::default() })
                .unwrap();
        let errors = report.diagnostics.iter().filter(|found| found.severity == Severity::Error);
        let errors: Vec<_> = errors.map(|found| found.code.number).collect();
        let wanted = match state.strip_prefix("broken:") {
            Some(fault) => Some(BROKEN.iter().find(|(words, _)| fault.contains(words)).expect(fault).1),
            None => MISLABELLED.iter().find(|(table, _)| *table == name).map(|(_, code)| *code),
        };
        let is_right = wanted.map_or(errors.is_empty() || state == "unsure", |code| errors.contains(&code));
        assert!(is_right, "{name} is {state}:\n{}", printed(&report));
    }
}

fn our_rows(table: &StoredTable, version: u64) -> Result<Rows, ReadError> {
    let snapshot = table.snapshot(Some(version))?;
    Ok(Rows {
        schema: snapshot.definition.schema.clone(),
        batches: snapshot.scan().collect::<Result<_, _>>()?,
    })
}

#[test]
#[ignore = "needs DAT_CORPUS"]
fn the_reader_agrees_with_deltalake_on_every_version() {
    let engine = Deltalake::with_timeout(Duration::from_secs(600));
    let (mut compared, mut differences) = (0, Vec::new());
    for (name, root, state) in index() {
        let table = StoredTable::open(&root).unwrap();
        for version in table.versions() {
            let query = Query { version: Some(version), ..Query::default() };
            let difference = match (our_rows(&table, version), engine.ask(&root, &Request::Read(query))) {
                (Ok(ours), Ok(Answer::Rows(theirs))) => {
                    compared += 1;
                    compare(&ours, &theirs, &engine.greeting().representation)
                        .map(|mismatch| mismatch.to_string())
                }
                (Err(fault), Ok(_)) if !state.starts_with("broken") => Some(fault.to_string()),
                (Err(fault), _) if state == "valid" && version == table.latest_version() => {
                    Some(fault.to_string())
                }
                _ => None,
            };
            differences.extend(difference.map(|difference| format!("{name} at {version}: {difference}")));
        }
    }
    println!("{compared} versions compared");
    assert!(compared > 300 && differences.is_empty(), "{}", differences.join("\n"));
}
