//! The validator and the reader against tables that Spark, Databricks and delta-rs wrote.

use std::time::Duration;

use delta_dat::internals::StoredTable;
use delta_dat::testing::{Answer, Deltalake, Engine, Request};
use delta_dat::{Query, Severity, ValidateOptions, compare, validate};

use super::printed;
use crate::real_tables::{RealTable, TableState, real_tables};
use crate::support::rows_at;

#[test]
#[ignore = "needs DAT_CORPUS"]
fn valid_tables_have_no_error_and_broken_ones_the_right_code() {
    for RealTable { name, root, state } in real_tables() {
        let options =
            ValidateOptions { log_only: state == TableState::LogOnly, ..ValidateOptions::default() };
        let report = validate(root, &options).unwrap();
        let errors = report.diagnostics.iter().filter(|found| found.severity == Severity::Error);
        let codes: Vec<_> = errors.map(|found| found.code.number).collect();
        let is_right = match state {
            TableState::Invalid { code } => codes.contains(&code),
            TableState::Valid | TableState::NoError | TableState::LogOnly => codes.is_empty(),
        };
        assert!(is_right, "{name} is {state:?}:\n{}", printed(&report));
        assert_eq!(report.alarms().next(), None, "{name}");
    }
}

/// The versions of tables without an error that neither dat nor deltalake reads.
const READ_BY_NEITHER: [(&str, &[u64]); 10] = [
    // These have lost data files.
    ("delta/dat-no_replay", &[2]),
    ("delta/snapshot-vacuumed", &[0, 1, 2, 3, 4]),
    // Both refuse its first `metaData`.
    ("delta-rs/delta-live-table", &[0]),
    // These need a catalog, or a feature that neither implements.
    ("delta-rs/err_logs-table_d", &[0]),
    ("delta/catalog-owned-preview", &[0]),
    ("kernel/catalog_managed_0", &[0]),
    ("kernel/table-with-geo", &[0]),
    // These name a data file outside the table.
    ("kernel/golden-canonicalized-paths-normal-a", &[0]),
    ("kernel/golden-canonicalized-paths-special-a", &[0]),
    ("kernel/golden-canonicalized-paths-special-b", &[0]),
];

/// The versions of tables without an error that dat reads and deltalake refuses.
const READ_BY_DAT_ALONE: [(&str, &[u64]); 8] = [
    // It refuses their variant columns.
    ("delta/spark-variant-stats-nested-no-checkpoint", &[1]),
    ("delta/spark-variant-stats-no-checkpoint", &[1]),
    ("delta/spark-variant-stats-state-reconstruction", &[0]),
    ("delta/spark-variant-stats-with-struct-no-checkpoint", &[1]),
    // It cannot widen the elements of an array.
    ("delta/type-widening-nested", &[2]),
    // It still looks for a file that was removed under another spelling of its path.
    ("kernel/golden-canonicalized-paths-normal-a", &[1]),
    ("kernel/golden-canonicalized-paths-special-a", &[1]),
    ("kernel/golden-canonicalized-paths-special-b", &[1]),
];

/// The versions of invalid tables that dat refuses and deltalake reads.
const READ_BY_DELTALAKE_ALONE: [(&str, &[u64]); 1] = [
    // A group of its inline vector's Z85 text exceeds 32 bits.
    ("kernel/cdf-table-with-dv", &[5]),
];

fn is_listed(list: &[(&str, &[u64])], name: &str, version: u64) -> bool {
    list.iter().any(|(table, versions)| *table == name && versions.contains(&version))
}

/// Says what is amiss in how dat and deltalake read one version of a table, if anything is.
fn mismatch(engine: &Deltalake, real: &RealTable, table: &StoredTable, version: u64) -> Option<String> {
    let ours = rows_at(table, version);
    let theirs = engine.ask(&real.root, &Request::Read(Query::at_version(version)));
    let who_reads = (ours.is_ok(), theirs.is_ok());
    let is_as_expected = match real.state {
        // Which versions of these can be read depends on where the error lies, and on which files are there.
        TableState::Invalid { .. } | TableState::LogOnly => {
            (who_reads == (false, true)) == is_listed(&READ_BY_DELTALAKE_ALONE, real.name, version)
        }
        TableState::Valid | TableState::NoError => {
            if is_listed(&READ_BY_NEITHER, real.name, version) {
                who_reads == (false, false)
            } else if is_listed(&READ_BY_DAT_ALONE, real.name, version) {
                who_reads == (true, false)
            } else {
                who_reads == (true, true)
            }
        }
    };
    if !is_as_expected {
        return Some(format!("dat's error is {:?}, and deltalake's is {:?}", ours.err(), theirs.err()));
    }
    let (Ok(ours), Ok(answer)) = (ours, theirs) else { return None };
    let Answer::Rows(theirs) = answer else { panic!("deltalake answered a read without rows") };
    compare(&ours, &theirs, &engine.greeting().representation).map(|mismatch| mismatch.to_string())
}

#[test]
#[ignore = "needs DAT_CORPUS"]
fn the_reader_agrees_with_deltalake_on_every_version() {
    let engine = Deltalake::with_timeout(Duration::from_secs(600));
    let mut sound_versions = 0;
    let mut mismatches = Vec::new();
    for real in real_tables() {
        let table = StoredTable::open(&real.root).unwrap();
        for version in table.versions() {
            if let Some(mismatch) = mismatch(&engine, &real, &table, version) {
                mismatches.push(format!("{} at {version}: {mismatch}", real.name));
            }
            if real.state == TableState::Valid {
                sound_versions += 1;
            }
        }
    }
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
    assert!(sound_versions > 320, "the valid tables have only {sound_versions} versions");
}
