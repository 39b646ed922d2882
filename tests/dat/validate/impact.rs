//! What the report says can be read, against really reading every version.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use delta_dat::internals::StoredTable;
use delta_dat::{CatalogAnswer, Impact, Report, ValidateOptions, Validity, validate, validate_in_catalog};
use rayon::prelude::*;

use super::faults::{faults, matching, plant_fault};
use super::{built, files_under, printed, report};
use crate::support::standard_suite;

/// The codes that say that dat cannot read a table for lack of something.
const LIMITS: [u16; 7] = [3102, 3103, 3201, 3307, 4102, 6501, 6601];

const HISTORIES: [&str; 3] = [
    "
schema: {id: long, part: string}
partition_by: [part]
properties: {delta.enableDeletionVectors: true, delta.enableChangeDataFeed: true}
commits:
  - append: [[1, a], [2, a], [3, a], [4, b]]
  - delete: id = 1
  - {append: [[5, b], [6, null]], then: [checkpoint]}
  - delete: id = 2
  - optimize
  - {append: [[7, c]], then: [{checkpoint: {sidecars: 1}}]}
  - restore: 3
  - append: [[8, a]]
",
    "
schema: {id: int}
properties: {delta.columnMapping.mode: name, delta.enableTypeWidening: true}
commits:
  - append: [1, 2]
  - {overwrite: [3], then: [vacuum]}
  - {append: [4], then: [checkpoint, clean_log]}
  - alter: {change_type: {id: long}}
  - {append: [5], write: {stats: none}}
  - delete: id = 3
",
    "{schema: {id: long}, commits: [create, append: [1], overwrite: [2], overwrite: [3], append: [4], overwrite: [5]]}",
];

/// Whether a version gives all its rows, from files that have the sizes by which engines find their footers.
fn reads(table: &StoredTable, root: &Path, version: u64) -> bool {
    let Ok(snapshot) = table.snapshot(Some(version)) else { return false };
    for add in &snapshot.files {
        let path =
            percent_encoding::percent_decode_str(add.path.trim_start_matches("file:")).decode_utf8_lossy();
        if root.join(&*path).metadata().is_ok_and(|file| file.len() as i64 != add.size) {
            return false;
        }
    }
    snapshot.scan().all(|batch| batch.is_ok())
}

/// Says how a report's claims differ from what reading shows, if they do.
fn untrue_claim(root: &Path, answer: Option<&CatalogAnswer>) -> Option<String> {
    let (mut last, mut is_readable) = (None, false);
    if let Ok(table) = StoredTable::open_in_catalog(root, answer) {
        last = (0..=table.latest_version()).rev().find(|version| reads(&table, root, *version));
        is_readable = last == Some(table.latest_version());
    }
    for (log_only, quick) in [(false, false), (false, true), (true, false)] {
        let is_partial = log_only || quick;
        let options = ValidateOptions { log_only, quick, ..ValidateOptions::default() };
        let report = validate_in_catalog(root, answer, &options).unwrap();
        let impact = report.impact.as_ref().unwrap();
        let meets_limit = report
            .diagnostics
            .iter()
            .any(|found| LIMITS.contains(&found.code.number) || found.message.contains("geospatial"));
        let is_true = match impact.last_possibly_readable_version {
            // What was not checked is not claimed, and no version that can be read is ruled out.
            Some(possible) => {
                (is_partial || meets_limit)
                    && Some(possible) >= last
                    && (impact.readable.is_none(), impact.last_readable_version)
                        == (Some(possible) == report.version, None)
            }
            None => {
                (impact.readable, impact.last_readable_version) == (Some(is_readable), last)
                    && !(is_partial && last.is_some())
            }
        };
        // Whatever is not valid gets advice, unless there is no table to give it on.
        let needs_advice = report.verdict != Validity::Valid && report.version.is_some();
        if !is_true || report.advice.is_empty() == needs_advice {
            return Some(format!(
                "the last to read is {last:?}; {options:?} gives {impact:?}\n{}",
                printed(&report)
            ));
        }
    }
    None
}

fn assert_none(failures: &[String]) {
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn it_is_true_of_every_planted_fault() {
    let all = faults();
    let failures = all.cases.par_iter().filter_map(|case| {
        let table = built(all.tables.get(&case.table).unwrap_or(&case.table));
        plant_fault(&table.root, case);
        untrue_claim(&table.root, None).map(|claim| format!("{case:?}: {claim}"))
    });
    assert_none(&failures.collect::<Vec<_>>());
}

#[test]
fn it_is_true_of_the_suites_broken_tables() {
    let mut tables = standard_suite().tables(|_| true).unwrap();
    tables.retain(|table| table.latest_version.is_none() || !table.info.diagnostics.is_empty());
    assert!(tables.len() > 100);
    let failures = tables.par_iter().filter_map(|table| {
        untrue_claim(&table.delta(), table.catalog.as_ref())
            .map(|claim| format!("{}: {claim}", table.info.name))
    });
    assert_none(&failures.collect::<Vec<_>>());
}

/// Removes, cuts or changes a file.
fn damage(random: &mut fastrand::Rng, file: &Path) {
    let Ok(mut bytes) = fs::read(file) else { return };
    if bytes.is_empty() {
        return;
    }
    let at = random.usize(..bytes.len());
    match random.u8(..4) {
        0 | 1 => return fs::remove_file(file).unwrap(),
        2 => bytes.truncate(at),
        _ => bytes[at] ^= 1 << random.u8(..8),
    }
    fs::write(file, bytes).unwrap();
}

#[test]
fn it_is_true_of_tables_that_are_damaged_at_random() {
    let rounds: u64 = std::env::var("DAT_DAMAGE_ROUNDS").map_or(60, |rounds| rounds.parse().unwrap());
    for spec in HISTORIES {
        let table = built(spec);
        let sound: Vec<_> =
            files_under(&table.root).into_iter().map(|file| (fs::read(&file).unwrap(), file)).collect();
        let mut answers = BTreeMap::new();
        for seed in 0..rounds {
            let mut random = fastrand::Rng::with_seed(seed);
            for _ in 0..random.usize(1..=3) {
                let (_, file) = &sound[random.usize(..sound.len())];
                damage(&mut random, file);
            }
            assert_eq!(untrue_claim(&table.root, None), None, "seed {seed} of {spec}");
            *answers.entry(impact_of(report(&table.root)).last_readable_version).or_insert(0) += 1;
            for (bytes, file) in &sound {
                fs::write(file, bytes).unwrap();
            }
        }
        assert!(answers.len() >= 4, "the damage leaves too few different answers: {answers:?}");
    }
}

fn impact_of(report: Report) -> Impact {
    report.impact.unwrap()
}

fn remove_file_of(root: &Path, version: u64) {
    fs::remove_file(&matching(root, &format!("@{version}"))[0]).unwrap();
}

#[test]
fn affected_rows_are_counted_by_partition_without_deleted_ones() {
    let table = built(
        "
schema: {id: long, city: string}
partition_by: [city]
properties: {delta.enableDeletionVectors: true, delta.columnMapping.mode: name}
commits:
  - append: [[1, Oslo], [2, Oslo], [3, Oslo]]
  - append: [[4, null]]
  - append: [[5, Lima]]
  - {append: [[6, Rome], [7, Rome]], write: {stats: none}}
  - delete: id = 1
",
    );
    remove_file_of(&table.root, 0);
    remove_file_of(&table.root, 1);
    let expected = serde_json::json!({
        "files": 2, "rows": 3, "unreadable_files": 2, "unreadable_rows": 3,
        "partitions": [{"values": {"city": null}, "files": 1, "rows": 1}, {"values": {"city": "Oslo"}, "files": 1, "rows": 2}],
    });
    assert_eq!(serde_json::to_value(impact_of(report(&table.root)).affected).unwrap(), expected);

    remove_file_of(&table.root, 3);
    let affected = impact_of(report(&table.root)).affected.unwrap();
    let by_partition: Vec<_> = affected.partitions.iter().map(|partition| partition.rows).collect();
    assert_eq!((affected.files, affected.rows, by_partition), (3, None, vec![Some(1), Some(2), None]));
}

#[test]
fn every_faulty_file_is_listed_and_only_infos_are_counted() {
    let table = built("{schema: {id: long}, commits: [append: [1]]}");
    let add = r#""partitionValues":{},"size":1,"modificationTime":0,"dataChange":true"#;
    let lines: String =
        (0..25).map(|number| format!("{{\"add\":{{\"path\":\"_a/b%20{number}\",{add}}}}}\n")).collect();
    fs::write(table.root.join("_delta_log/00000000000000000001.json"), lines).unwrap();
    for (every_info, infos, omitted) in [(false, 10, vec![15]), (true, 25, vec![])] {
        let report =
            validate(&table.root, &ValidateOptions { every_info, ..ValidateOptions::default() }).unwrap();
        assert_eq!(report.diagnostics.len(), 25 + infos);
        assert_eq!(report.omitted.iter().map(|omitted| omitted.count).collect::<Vec<_>>(), omitted);
        assert_eq!(report.diagnostics[24].location.data_file.as_deref(), Some("_a/b 24"));
        let files = impact_of(report).files;
        assert_eq!((files.len(), files[0].path.as_str(), files[0].readable), (25, "_a/b 0", Some(false)));
    }
}
