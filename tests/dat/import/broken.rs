//! `dat import` takes a broken table as far as it can, and gives the spec the same faults.

use std::fs;
use std::path::{Path, PathBuf};

use delta_dat::internals::StoredTable;
use delta_dat::{Suite, ValidateOptions, validate};

use super::TABLE;
use crate::support::{Project, Ran, standard_suite};

const BROKEN: &str = "out/tables/invalid/t/delta";
const MASKS: [&[&str]; 2] = [&[], &["--mask-names"]];

fn codes(root: &Path) -> Vec<u16> {
    let report = validate(root, &ValidateOptions::default()).unwrap();
    report.codes().iter().map(|code| code.number).collect()
}

fn import(root: &Path, options: &[&str]) -> Ran {
    Project::empty().dat(&[&["import", root.to_str().unwrap(), "--name", "t"], options].concat())
}

/// Builds an imported spec, and gives the codes of its table.
fn codes_of_spec(spec: &str) -> Vec<u16> {
    let project = Project::built(spec);
    codes(&project.path(if project.path(BROKEN).exists() { BROKEN } else { TABLE }))
}

/// Breaks a table with the spec's edits, and imports it with and without a mask. Gives the unmasked import.
#[track_caller]
fn carried(spec: &str, expected: &[u16]) -> Ran {
    let project = Project::built(&format!("{spec}\ninvalid: DAT_BROKEN\nlevel: may"));
    assert_eq!(codes(&project.path(BROKEN)), expected);
    let [plain, _] = MASKS.map(|mask| {
        let ran = import(&project.path(BROKEN), mask).exits(0);
        assert_eq!(codes_of_spec(&ran.stdout), expected, "{}", ran.stdout);
        assert!(!ran.stdout.contains("does not reproduce"), "{}", ran.stdout);
        ran
    });
    plain
}

const THREE_FILES: &str = "
schema: {id: long not null, city: string}
partition_by: [city]
properties: {delta.enableDeletionVectors: true}
commits:
  - append: [[1, Oslo], [2, Oslo], [3, Oslo], [4, Lima]]
  - append: [[5, Rome]]
  - delete: id = 1
tamper:";

#[test]
fn a_lost_file_has_a_stand_in_and_the_others_keep_their_rows() {
    let ran = carried(&format!("{THREE_FILES} [remove: {{data: 1}}]"), &[7101]);
    ran.says("[4, Lima]")
        .says("append: [[0, Rome]]")
        .says("remove: {data: 1}")
        .says("invalid: ")
        .says("versions: [0]");
}

#[test]
fn every_lost_file_is_lost_in_the_spec_too() {
    let project = Project::built(
        "schema: {id: long}\ncommits: [append: {generate: {count: 30, rows_per_file: 1, columns: {id: i}}}]",
    );
    for entry in fs::read_dir(project.path(TABLE)).unwrap() {
        let path = entry.unwrap().path();
        if path.is_file() {
            fs::remove_file(path).unwrap();
        }
    }
    let spec = import(&project.path(TABLE), &[]).exits(0).stdout;
    assert_eq!(spec.matches("remove: {data: 0").count(), 30, "{spec}");
}

#[test]
fn several_faults_come_back_together() {
    let edits = "[{truncate: {data: 1}, bytes: 50}, remove: {vector: 2},
        {edit: {commit: 0}, action: add, index: 1, set: {stats.numRecords: 7}}]";
    carried(&format!("{THREE_FILES} {edits}"), &[4402, 7102, 7103, 8101]).says("remove: {vector: 2}");
}

#[test]
fn each_kind_of_wrong_action_comes_back() {
    for (edit, code) in [
        ("{commit: 1}, action: add, set: {size: 7}", 7102),
        ("{commit: 1}, action: add, set: {size: seven}", 2203),
        ("{commit: 1}, action: add, unset: [modificationTime]", 2202),
        ("{commit: 1}, action: add, set: {stats: '{'}", 4301),
        (
            "{commit: 1}, action: add, set: {stats.maxValues.id: 4, stats.minValues.id: 4, stats.tightBounds: false}",
            8102,
        ),
        ("{commit: 1}, action: add, set: {stats.nullCount.id: 1}", 8103),
        ("{commit: 1}, action: add, set: {partitionValues.town: Rome}", 4201),
        ("{commit: 0}, action: metaData, set: {configuration.delta.checkpointInterval: never}", 3202),
    ] {
        carried(&format!("{THREE_FILES} [{{edit: {edit}}}]"), &[code]);
    }
}

#[test]
fn a_maximum_below_its_minimum_comes_back_with_both_its_codes() {
    let edit = "{edit: {commit: 1}, action: add, set: {stats.maxValues.id: 0, stats.tightBounds: false}}";
    carried(&format!("{THREE_FILES} [{edit}]"), &[4301, 8102]);
}

#[test]
fn rows_that_break_a_rule_are_kept_and_break_it_again() {
    let table = "schema: {id: long, n: long}\nproperties: {delta.constraints.small: id < 99}
commits: [append: [[1, 7], [50, null]]]\ntamper:\n  - edit: {commit: 0}\n    action: metaData\n    set:";
    carried(&format!("{table} {{schemaString.fields.1.nullable: false}}"), &[8201]).says("[50, null]");
    carried(&format!("{table} {{configuration.delta.constraints.small: id < 10}}"), &[8202]).says("id < 10");
}

#[test]
fn a_wrong_type_an_unescaped_path_and_a_hidden_change_come_back() {
    let table =
        "schema: {id: long}\ncommits: [append: [1, 2], delete: id = 1]\nwrite: {stats: counts}\ntamper:";
    let metadata = "edit: {commit: 0}, action: metaData";
    let rewrite = "edit: {commit: 1}, set: {dataChange: false}";
    for (edits, code) in [
        (format!("{{{metadata}, set: {{schemaString.fields.0.type: date}}}}"), 7201),
        (format!("{{{metadata}, set: {{configuration.delta.appendOnly: 'true'}}}}"), 2308),
        (format!("{{{rewrite}, action: add}}, {{{rewrite}, action: remove}}"), 9201),
        ("{copy: {data: 1}, to: a b}, {edit: {commit: 1}, action: add, set: {path: a b}}".to_owned(), 4101),
    ] {
        carried(&format!("{table} [{edits}]"), &[code]);
    }
}

#[test]
fn a_bad_partition_value_is_quoted_only_without_a_mask() {
    let spec = "schema: {id: long, day: date}\npartition_by: [day]\ncommits: [append: [[1, 2024-01-01]]]
tamper: [{edit: {commit: 0}, action: add, set: {partitionValues.day: yesterday}}]";
    carried(spec, &[4202]).says("yesterday");
    let project = Project::built(&format!("{spec}\ninvalid: DAT_BROKEN"));
    assert!(!import(&project.path(BROKEN), &["--mask"]).exits(0).stdout.contains("yesterday"));
}

#[test]
fn the_columns_of_a_lost_schema_come_from_a_data_file() {
    let spec = "schema: {id: long, word: string}\ncommits: [append: [[1, a]], append: [[2, b]]]
tamper: [remove: {commit: 0}]";
    carried(spec, &[2103]).says("word: string").says("[2, b]").says("the schema is lost");
}

#[test]
fn a_fault_in_a_cleaned_log_is_carried_without_the_checkpoint() {
    let project = Project::built(
        "schema: {id: long}\ncommits: [append: [1], {append: [2], then: [checkpoint, clean_log]}]",
    );
    let last_commit = StoredTable::open(project.path(TABLE)).unwrap().commit(1).unwrap();
    let kept = serde_json::to_string(&last_commit).unwrap();
    for entry in fs::read_dir(project.path(TABLE)).unwrap() {
        let entry = entry.unwrap();
        if entry.path().is_file() && !kept.contains(entry.file_name().to_str().unwrap()) {
            fs::remove_file(entry.path()).unwrap();
        }
    }
    assert_eq!(codes_of_spec(&import(&project.path(TABLE), &[]).exits(0).stdout), [7101]);
}

#[test]
fn a_lost_file_in_a_partition_that_is_left_out_is_not_shown() {
    let project = Project::built(&format!("{THREE_FILES} [remove: {{data: 1}}]\ninvalid: DAT_BROKEN"));
    let ran = import(&project.path(BROKEN), &["--where", "city = 'Oslo'"]).exits(0);
    assert!(!ran.says("does not reproduce the table's fault 7101").stdout.contains("Rome"));
}

/// How a set of broken tables has fared.
#[derive(Default)]
struct Tally {
    broken: usize,
    refused: Vec<String>,
    with_other_codes: Vec<String>,
}

/// Imports each table that has a warning or an error, builds all the specs, and compares the codes.
fn round_trips(tables: &[(String, PathBuf)], mask: &[&str]) -> Tally {
    let project = Project::empty();
    let mut tally = Tally::default();
    let mut imported = Vec::new();
    for (name, root) in tables {
        let expected = codes(root);
        if expected.is_empty() {
            continue;
        }
        tally.broken += 1;
        let spec_name = format!("t{}", tally.broken);
        let file = format!("specs/{spec_name}.yaml");
        match project.dat(&[&["import", root.to_str().unwrap(), "--out-file", &file], mask].concat()).code {
            0 => imported.push((name, spec_name, expected)),
            _ => tally.refused.push(name.clone()),
        }
    }
    project.dat(&["build"]).exits(0);
    let suite = Suite::open(&project.path("out")).unwrap();
    for (name, spec_name, expected) in imported {
        if codes(&suite.tables(|built| built == spec_name).unwrap()[0].delta()) != expected {
            tally.with_other_codes.push(name.clone());
        }
    }
    println!(
        "{mask:?}: of {} tables with faults, these are refused: {:?}\nand these have other codes: {:?}",
        tally.broken, tally.refused, tally.with_other_codes
    );
    tally
}

fn standard_tables(is_wanted: fn(&Path) -> bool) -> Vec<(String, PathBuf)> {
    let mut tables = Vec::new();
    for table in standard_suite().tables(|_| true).unwrap() {
        // Without its catalog, a sound table that has one gets a warning too.
        if is_wanted(&table.delta()) && !table.name().starts_with("catalog_") {
            tables.push((table.name().to_owned(), table.delta()));
        }
    }
    tables
}

#[test]
fn every_invalid_standard_table_comes_back_masked_with_its_codes() {
    let invalid = standard_tables(|root| root.iter().any(|folder| folder == "invalid"));
    let tally = round_trips(&invalid, &["--mask-names"]);
    assert!(tally.broken > 50 && tally.refused.is_empty() && tally.with_other_codes.is_empty());
}

mod corpus {
    use super::{MASKS, round_trips, standard_tables};
    use crate::real_tables::{TableState, real_tables};

    #[test]
    #[ignore = "needs DAT_CORPUS"]
    fn most_broken_tables_come_back_with_their_codes() {
        let mut real = Vec::new();
        for table in real_tables() {
            if matches!(table.state, TableState::Invalid { .. } | TableState::LogOnly) {
                real.push((table.name.to_owned(), table.root));
            }
        }
        for mask in MASKS {
            let tally = round_trips(&standard_tables(|_| true), mask);
            assert!(tally.refused.is_empty() && tally.with_other_codes.len() <= 5);
            let tally = round_trips(&real, mask);
            assert!(tally.refused.len() <= 2 && tally.with_other_codes.len() <= 8);
        }
    }
}
