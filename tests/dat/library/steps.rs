//! Tables from a spec, whole and one commit at a time.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use delta_dat::testing::{Matcher, Subject, TestError, TestTable, expect, matchers::*};
use delta_dat::{BuildOptions, Suite};

use crate::support::{Project, tree};

const UPKEEP: &str = "
schema: {id: int, part: string}
partition_by: [part]
properties: {delta.enableDeletionVectors: true, delta.enableChangeDataFeed: true}
commits:
  - append: [[1, a], [2, a], [3, 'b c%']]
    at: 2024-03-01T09:00:00Z
    then: [checkpoint, checksum]
  - update: {set: {id: 20}, where: id = 2}
    after: 1h
    then: [{compact_log: {}}]
  - overwrite: [[4, a]]
    then: [{checkpoint: {parts: 2}}, clean_log, vacuum]
  - append: [[5, a]]
    then: [{checkpoint: {sidecars: 2}}]
tamper:
  - {replace: notes.txt, text: stray}
";

#[test]
fn each_step_shows_its_version_and_no_more() {
    let mut table = TestTable::stepwise(UPKEEP).unwrap();
    assert!(tree(table.path()).is_empty());
    assert_eq!((table.version(), table.time(), table.last_version()), (None, None, 3));
    let states =
        ["[[1, a], [2, a], [3, 'b c%']]", "[[1, a], [20, a], [3, 'b c%']]", "[[4, a]]", "[[4, a], [5, a]]"];
    for ((version, state), seconds) in (0..).zip(states).zip([0, 3600, 3601, 3602]) {
        assert_eq!(table.step().unwrap(), Some(version));
        expect(&table).to(rows(state).and(valid()));
        assert_eq!(expect(&table).version(), Some(version));

        let time = SystemTime::UNIX_EPOCH + Duration::from_secs(1_709_283_600 + seconds);
        let commit = table.path().join(format!("_delta_log/{version:020}.json"));
        assert_eq!((table.time(), commit.metadata().unwrap().modified().unwrap()), (Some(time), time));
        let hint = std::fs::read(table.path().join("_delta_log/_last_checkpoint")).unwrap();
        let hint: serde_json::Value = serde_json::from_slice(&hint).unwrap();
        assert_eq!(hint["version"], [0, 0, 2, 3][version as usize]);
        assert_eq!(Subject::table(&table, Some(0)).is_ok(), version < 2, "upkeep comes at its version");
        assert_eq!(table.path().join("notes.txt").exists(), version == 3);
    }
    assert_eq!(table.step().unwrap(), None);
}

/// With their times, which `tree` gives only from the folder above.
fn delta_files(delta: &Path) -> BTreeMap<PathBuf, (Vec<u8>, Option<SystemTime>)> {
    tree(delta.parent().unwrap()).into_iter().filter(|(path, _)| path.starts_with("delta")).collect()
}

#[test]
fn the_last_step_leaves_what_a_build_makes() {
    let project = Project::empty();
    let mut options = BuildOptions::standard(project.path("out")).unwrap();
    options.texts.retain(|(_, text)| {
        !text.contains("matrix:")
            && !text.contains("generate:")
            && (text.contains("then:") || text.contains("tamper:"))
    });
    options.texts = options.texts.into_iter().step_by(3).collect();
    delta_dat::build(&options).unwrap().into_result().unwrap();
    let suite = Suite::open(&options.out).unwrap();
    let built = suite.tables(|_| true).unwrap();
    assert!(built.len() > 20);
    for built in built.iter().filter(|built| built.info.absolute_root.is_none()) {
        let spec = format!("{}/{}", crate::support::REPOSITORY, suite.manifest.tables[built.name()].spec);
        let stepped = TestTable::from_file(spec).unwrap();
        let (stepped, whole) = (delta_files(stepped.path()), delta_files(&built.delta()));
        assert_eq!(Vec::from_iter(stepped.keys()), Vec::from_iter(whole.keys()), "{}", built.name());
        assert!(stepped == whole, "{}", built.name());
    }
}

#[test]
fn a_step_never_replaces_another_writers_commit() {
    let mut table = TestTable::stepwise(UPKEEP).unwrap();
    table.advance_to(1).unwrap();
    assert!(table.advance_to(0).unwrap_err().to_string().contains("cannot go back"));
    assert!(table.advance_to(4).unwrap_err().to_string().contains("its last is 3"));
    let commit = table.path().join("_delta_log/00000000000000000002.json");
    std::fs::write(&commit, "theirs").unwrap();
    assert!(table.step().unwrap_err().to_string().contains("another writer"));
    assert_eq!(std::fs::read_to_string(&commit).unwrap(), "theirs");
    drop(table);
    assert!(!commit.ancestors().nth(3).unwrap().exists());
}

#[test]
fn absolute_paths_lead_into_the_table() {
    let table =
        TestTable::from_yaml("{schema: {id: int}, write: {paths: absolute}, commits: [{append: [1]}]}");
    expect(&table.unwrap()).to(rows("[1]"));
}

#[test]
fn a_spec_with_mistakes_makes_no_table() {
    let error = |spec| TestTable::from_yaml(spec).unwrap_err();
    let mistaken = error("schema: {id: int}\ncommits:\n  - append: [x]\nreeds: []");
    let lines: Vec<_> = mistaken.diagnostics().iter().map(|mistake| mistake.location.line.unwrap()).collect();
    assert!(lines.contains(&3) && lines.contains(&4), "{mistaken}");
    assert!(matches!(
        error("{schema: {id: int}, commits: [{append: [1], expect: {count: 2}}]}"),
        TestError::Invalid(_)
    ));
    assert!(matches!(error(""), TestError::Invalid(_)));
    assert!(
        error("{matrix: {n: [1, 2]}, schema: {id: int}, commits: [create]}").to_string().contains("2 tables")
    );
}
