//! The validator and the reader against tables that Spark, Databricks and delta-rs wrote.

use std::time::Duration;

use delta_dat::internals::{ReadError, StoredTable};
use delta_dat::testing::{Answer, Deltalake, Engine, Request};
use delta_dat::{Query, Rows, Severity, ValidateOptions, compare, validate};

use super::printed;
use crate::real_tables::{RealTable, TableState, real_tables};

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
    for RealTable { name, root, state } in real_tables() {
        let table = StoredTable::open(&root).unwrap();
        for version in table.versions() {
            let theirs = engine.ask(&root, &Request::Read(Query::at_version(version)));
            // An old version may have lost its files to a vacuum, but then deltalake cannot read it either.
            let must_be_readable = match state {
                TableState::Invalid { .. } => false,
                TableState::Valid if version == table.latest_version() => true,
                _ => theirs.is_ok(),
            };
            match (our_rows(&table, version), theirs) {
                (Ok(ours), Ok(Answer::Rows(theirs))) => {
                    compared += 1;
                    if let Some(mismatch) = compare(&ours, &theirs, &engine.greeting().representation) {
                        differences.push(format!("{name} at {version}: {mismatch}"));
                    }
                }
                (Err(error), _) if must_be_readable => {
                    differences.push(format!("{name} at {version}: {error}"))
                }
                _ => {}
            }
        }
    }
    println!("{compared} versions compared");
    assert!(compared > 300 && differences.is_empty(), "{}", differences.join("\n"));
}
