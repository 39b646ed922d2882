//! `dat pack`.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use serde_json::json;

use super::SMALL;
use crate::support::{Project, tree};

const HISTORY: &str = "schema: {id: long, name: string}
properties: {delta.enableChangeDataFeed: true}
commits:
  - create
  - {append: [[1, a]], after: 1500ms}
reads:
  - {name: plain, where: id > 0}
  - {name: pattern, where: name LIKE 'a%'}
  - {name: projected, where: id > 0, columns: [name]}
  - {name: timed, timestamp: 2024-01-01T00:00:01.500Z}
  - {name: feed, changes: {from: 0}}
  - {name: open, level: should}
";

fn suite() -> Project {
    let project = Project::with_specs(&[
        ("t", HISTORY),
        ("absolute", &format!("{SMALL}write: {{paths: absolute}}")),
        ("colon", &format!("{SMALL}write: {{file_prefix: 'a:b'}}")),
        ("refused", &format!("{SMALL}tamper: [remove: {{data: 0}}]\ninvalid: X")),
    ]);
    project.dat(&["build"]).exits(0);
    project
}

/// Unpacks with the system's `tar`, and lists what is under a folder of the archive.
fn unpacked(project: &Project, archive: &str, folder: &str) -> BTreeSet<String> {
    fs::create_dir_all(project.path("unpacked")).unwrap();
    assert!(
        Command::new("tar")
            .args(["-xzf", archive, "-C", "unpacked"])
            .current_dir(project.path(""))
            .status()
            .unwrap()
            .success()
    );
    tree(&project.path("unpacked").join(folder))
        .into_keys()
        .map(|path| path.display().to_string())
        .filter(|path| !path.contains("delta/"))
        .collect()
}

#[test]
fn a_full_archive_is_reproducible_keeps_times_and_can_be_tested() {
    let (project, other) = (suite(), suite());
    for project in [&project, &other] {
        let ran = project.dat(&["pack", "--layout", "full", "--output", "a.tar.gz"]).exits(0);
        ran.says("Packed 2 tables")
            .says("tagged absolute-paths (`--include absolute-paths` packs them): absolute")
            .says("tagged not-for-windows");
    }
    assert_eq!(fs::read(project.path("a.tar.gz")).unwrap(), fs::read(other.path("a.tar.gz")).unwrap());
    unpacked(&project, "a.tar.gz", "out");
    let built = tree(&project.path("out/tables/generated/t"));
    assert_eq!(tree(&project.path("unpacked/out/tables/generated/t")), built);
    project.dat(&["test", "unpacked/out"]).exits(0);
    project
        .dat(&["pack", "--layout", "full", "--output", "a.tar.gz", "--include", "not-for-windows"])
        .exits(0)
        .says("Packed 3 tables");
}

#[test]
fn reader_tests_take_only_versions_that_have_rows() {
    let project = suite();
    project
        .dat(&["pack", "--layout", "reader-tests", "--output", "a.tar.gz"])
        .exits(0)
        .says("cannot expect an error: refused");
    let expected = [
        "t/expected/latest/table_content/part-00000.parquet",
        "t/expected/latest/table_version_metadata.json",
        "t/expected/v1/table_content/part-00000.parquet",
        "t/expected/v1/table_version_metadata.json",
        "t/test_case_info.json",
    ];
    assert_eq!(
        unpacked(&project, "a.tar.gz", "out/reader_tests/generated"),
        expected.map(String::from).into()
    );
    assert_eq!(
        project.json("unpacked/out/reader_tests/generated/t/expected/latest/table_version_metadata.json"),
        json!({"version": 1, "properties": {"delta.enableChangeDataFeed": "true"}, "min_reader_version": 1, "min_writer_version": 4})
    );
}

#[test]
fn workloads_keep_the_checks_that_the_harness_can_run_and_count_the_rest() {
    let project = suite();
    let ran = project.dat(&["pack", "--layout", "workloads", "--output", "a.tar.gz"]).exits(0);
    assert_eq!(ran.stdout.matches("left out 1 check of packed tables").count(), 5, "{}", ran.stdout);
    let checks = unpacked(&project, "a.tar.gz", "workloads/t/specs");
    let expected =
        ["read_latest", "read_plain", "read_v0", "read_v1", "snapshot_latest", "snapshot_v0", "snapshot_v1"];
    assert_eq!(checks, expected.map(|name| format!("{name}.json")).into());
    assert!(project.path("unpacked/workloads/refused/specs/read_latest.json").exists());
}
