//! `--at-version`, which judges one version as if it were the latest.

use std::fs;

use delta_dat::{ValidateOptions, validate};

use super::{Built, built, printed, serious_codes};

fn at(version: u64) -> ValidateOptions {
    ValidateOptions { at_version: Some(version), ..ValidateOptions::default() }
}

fn codes_at(table: &Built, version: u64) -> Vec<String> {
    serious_codes(&validate(&table.root, &at(version)).unwrap())
}

#[test]
fn the_files_of_the_version_must_be_there() {
    let table = built(
        "{schema: {id: long}, properties: {delta.enableDeletionVectors: true}, commits: [
          append: [1], overwrite: [2, 3, 4], delete: id = 2, {delete: id = 3, then: [vacuum]}]}",
    );
    assert_eq!(codes_at(&table, 0), ["7101"]);
    assert_eq!(codes_at(&table, 1), [""; 0]);
    assert_eq!(codes_at(&table, 2), ["4402"]);
    assert_eq!(codes_at(&table, 3), [""; 0]);
    let found = printed(&validate(&table.root, &at(0)).unwrap());
    assert!(found.contains("if vacuum took the file, that version has expired"), "{found}");
}

#[test]
fn later_faults_do_not_count() {
    for (name, text) in [
        ("00000000000000000002.json", "{"),
        ("00000000000000000005.json", "{}"),
        ("00000000000000000002.checkpoint.parquet", "corrupt"),
        ("00000000000000000005.crc", "{}"),
        ("00000000000000000001.00000000000000000005.compacted.json", "{"),
        ("_last_checkpoint", r#"{"version":2,"size":3}"#),
        ("_last_checkpoint", "{"),
    ] {
        let table = built("{schema: {id: long}, commits: [append: [1], append: [2], append: [3]]}");
        fs::write(table.root.join("_delta_log").join(name), text).unwrap();
        assert!(!super::report(&table.root).codes().is_empty(), "{name}");
        assert_eq!(codes_at(&table, 1), [""; 0], "{name}");
    }
}

#[test]
fn earlier_faults_do() {
    let table = built("{schema: {id: long}, commits: [append: [1], append: [2], append: [3], append: [4]]}");
    fs::write(table.root.join("_delta_log/_last_checkpoint"), r#"{"version":0,"size":3}"#).unwrap();
    fs::remove_file(table.root.join("_delta_log/00000000000000000001.json")).unwrap();
    for version in [1, 2] {
        assert_eq!(codes_at(&table, version), ["2102", "5202"]);
    }
}

#[test]
fn a_version_that_has_expired_or_does_not_exist_is_no_fault_of_the_table() {
    let table = built(
        "{schema: {id: long}, commits: [append: [1], append: [2], {append: [3], then: [checkpoint]}, append: [4]]}",
    );
    fs::remove_file(table.root.join("_delta_log/00000000000000000000.json")).unwrap();
    for (version, message) in [
        (0, "version 0 has expired: the oldest that the log can still rebuild is 2"),
        (1, "version 1 has expired: the oldest that the log can still rebuild is 2"),
        (4, "there is no version 4: the latest is 3"),
    ] {
        assert_eq!(validate(&table.root, &at(version)).unwrap_err().to_string(), message);
    }
    assert_eq!(codes_at(&table, 2), [""; 0]);
}
