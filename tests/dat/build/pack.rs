//! `dat pack`.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use serde_json::json;

use super::SMALL;
use crate::support::{Project, Ran, tree};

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

/// Unpacks afresh with the system's `tar`, and lists what is under a folder of the archive.
fn unpacked(project: &Project, archive: &str, folder: &str) -> BTreeSet<String> {
    if project.path("unpacked").exists() {
        fs::remove_dir_all(project.path("unpacked")).unwrap();
    }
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

const LITERALS: &str = r#"schema: {id: int, price: 'decimal(5,2)', x: double, s: string, b: binary}
commits:
  - append: [[1, 1.5, 0.25, "a\0", a], [2, 2, 1, '', b], [3, 3, 2, c, c]]
reads:
  - {name: scale, where: price = 1.5}
  - {name: suffix, where: x > 0.25D AND x < 1.5D}
  - {name: escape, where: s = 'a\u0000'}
  - {name: bytes, where: b = X'61'}
  - {name: empty, where: s = ''}
  - {name: misfit, where: id < 1.5}
"#;

#[test]
fn workloads_respell_literals_and_keep_their_answers() {
    let project = Project::built(LITERALS);
    let before = tree(&project.path("out"));
    pack(&project, "--layout workloads")
        .exits(0)
        .says("1 check of packed tables: the harness has no binary literals")
        .says("1 check of packed tables: the harness takes an empty string for null")
        .says("1 check of packed tables: the harness needs a constant that fits the column's type");
    assert_eq!(
        packed_names(&project, "workloads/t/specs"),
        "read_escape read_latest read_scale read_suffix read_v0 snapshot_latest snapshot_v0"
    );
    for (name, respelt) in [
        ("read_scale", "price = 1.50"),
        ("read_suffix", "x > 2.5E-1 AND x < 1.5E0"),
        ("read_escape", "s = 'a\0'"),
    ] {
        let mut check = project.json(&format!("out/tables/generated/t/specs/{name}.json"));
        assert_eq!(check["expected"]["rowCount"], 1);
        check["predicate"] = respelt.into();
        assert_eq!(project.json(&format!("unpacked/workloads/t/specs/{name}.json")), check);
    }
    let built = tree(&project.path("out/tables/generated/t/expected"));
    for (path, file) in tree(&project.path("unpacked/workloads/t/expected")) {
        assert!(built[&path] == file, "{}", path.display());
    }
    assert!(tree(&project.path("out")) == before);
}

const VERSIONS: &str = "schema: {id: long}\ncommits: [append: [1], append: [2], append: [3]]\n";

/// The table `a` has three versions, `b` has a tag, and `c` has a feature.
fn three_tables() -> Project {
    let project = Project::with_specs(&[
        ("a", VERSIONS),
        ("b", &format!("{SMALL}tags: [mine]")),
        ("c", &format!("{SMALL}properties: {{delta.enableDeletionVectors: true}}")),
    ]);
    project.dat(&["build"]).exits(0);
    project
}

fn pack(project: &Project, options: &str) -> Ran {
    let arguments: Vec<&str> =
        ["pack", "--output", "a.tar.gz"].into_iter().chain(options.split(' ')).collect();
    project.dat(&arguments)
}

/// The names in a folder of the archive that [`pack`] wrote, without their endings.
fn packed_names(project: &Project, folder: &str) -> String {
    let mut names = BTreeSet::new();
    for path in unpacked(project, "a.tar.gz", folder) {
        names.insert(path.split(['/', '.']).next().unwrap().to_owned());
    }
    Vec::from_iter(names).join(" ")
}

#[test]
fn selectors_choose_the_tables_of_every_layout() {
    let project = three_tables();
    for (layout, folder) in [
        ("workloads", "workloads"),
        ("reader-tests", "out/reader_tests/generated"),
        ("full", "out/tables/generated"),
    ] {
        for (selectors, tables) in [
            ("--only a --only c", "a c"),
            ("--exclude b", "a c"),
            ("--tag mine", "b"),
            ("--feature deletionVectors", "c"),
            ("--only [ab] --exclude a/*", "b"),
        ] {
            pack(&project, &format!("--layout {layout} {selectors}")).exits(0);
            assert_eq!(packed_names(&project, folder), tables, "{layout} {selectors}");
        }
    }
}

#[test]
fn a_selection_that_packs_nothing_is_an_error_and_keeps_the_old_archive() {
    let project = three_tables();
    project.write("a.tar.gz", "old");
    for (options, cause) in [
        ("workloads --only a --only d", "matches `d`"),
        ("workloads --exclude d", "matches `d`"),
        ("workloads --only a/read_v9", "no check matches `a/read_v9`"),
        ("workloads --tag mines", "did you mean `mine`?"),
        ("workloads --feature deletionVector", "did you mean `deletionVectors`?"),
        ("workloads --exclude *", "no selected table"),
        ("full --only a/read_*", "only whole tables, and a check is not selected: a"),
        ("reader-tests --only a/*_v1", "needs read_latest and snapshot_latest, and one is not selected: a"),
        ("workloads --known-failures none.yaml", "none.yaml"),
        ("workloads --engine mine", "--known-failures"),
    ] {
        pack(&project, &format!("--layout {options}")).exits(2).says(cause);
        assert_eq!(project.read("a.tar.gz"), "old");
    }
}

#[test]
fn tables_that_are_not_selected_need_be_neither_built_nor_current() {
    let project = three_tables();
    fs::remove_dir_all(project.path("out/tables/generated/b")).unwrap();
    project.write("specs/c.yaml", VERSIONS);
    pack(&project, "--layout full --only c").exits(2).says("out of date");
    pack(&project, "--layout full --only a").exits(0).says("Packed 1 table ");
}

#[test]
fn a_check_is_left_out_alone_with_its_version_or_with_its_table() {
    let project = three_tables();
    project.write(
        "known.yaml",
        "format_version: 2\nreaders:\n  mine:\n    tables:\n      a: {wrong: [read_v1]}\n      \
         b: {unsupported: [snapshot_latest]}\n",
    );
    for (options, reason) in [
        ("--known-failures known.yaml", "known to fail"),
        ("--exclude a/read_v1 --exclude b/snapshot_latest", "not selected"),
    ] {
        let ran = pack(&project, &format!("--layout workloads {options}")).exits(0);
        ran.says(&format!("left out 2 checks of packed tables: {reason}"));
        assert_eq!(
            packed_names(&project, "workloads/a/specs"),
            "read_latest read_v0 read_v2 snapshot_latest snapshot_v0 snapshot_v1 snapshot_v2"
        );
        assert_eq!(packed_names(&project, "workloads/b/specs"), "read_latest read_v0 snapshot_v0");

        pack(&project, &format!("--layout reader-tests {options}")).exits(0).says(&format!("{reason}: b"));
        assert_eq!(packed_names(&project, "out/reader_tests/generated"), "a c");
        assert_eq!(packed_names(&project, "out/reader_tests/generated/a/expected"), "latest v0 v2");

        pack(&project, &format!("--layout full {options}")).exits(0).says(&format!("{reason}: a, b"));
        assert_eq!(packed_names(&project, "out/tables/generated"), "c");
    }
}

#[test]
fn a_list_of_several_readers_needs_one_named() {
    let project = three_tables();
    project.write(
        "known.yaml",
        "format_version: 2\nreaders:\n  one: {tables: {a: {wrong: [read_v1]}}}\n  \
         two: {tables: {b: {error: [read_latest]}}}\n",
    );
    let options = "--layout full --known-failures known.yaml";
    pack(&project, options).exits(2).says("--engine: one, two");
    pack(&project, &format!("{options} --engine three")).exits(2).says("--engine: one, two");
    pack(&project, &format!("{options} --engine two")).exits(0);
    assert_eq!(packed_names(&project, "out/tables/generated"), "a c");
}

#[test]
fn a_part_of_a_suite_is_named_as_if_it_had_been_built_alone() {
    let project = three_tables();
    pack(&project, "--layout full --only b").exits(0);
    unpacked(&project, "a.tar.gz", "out");
    project.dat(&["build", "--only", "b", "--out", "alone"]).exits(0);
    let manifest = project.json("unpacked/out/manifest.json");
    assert_eq!(manifest, project.json("alone/manifest.json"));
    assert_ne!(manifest["suite"], project.json("out/manifest.json")["suite"]);
    project.dat(&["test", "unpacked/out"]).exits(0).says("on 1 table");
}
