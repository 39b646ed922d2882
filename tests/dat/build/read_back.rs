//! A spec is refused if its edits make an answer wrong, or if its `diagnostics` are not the validator's.

use delta_dat::testing::TestTable;

use super::mistakes::diagnostics_of;

const TWO_APPENDS: &str = "schema: {id: int}\ncommits: [append: [1, 2, 3], append: [4]]\n";
const FEED: &str = "schema: {id: int, p: int}
partition_by: [p]
properties: {delta.enableChangeDataFeed: true, delta.enableDeletionVectors: true}
commits:
  - append: [[1, 1], [2, 1], [3, 2]]
  - update: {values: {id: 9}, where: id = 1}
  - delete: id = 3
reads: [{name: all, changes: {from: 0}}]
";
const TIMED: &str = "schema: {id: int}
properties: {delta.enableInCommitTimestamps: true}
commits: [append: [1], {append: [2], after: 1h}]
reads: [{name: early, timestamp: 2024-01-01T00:30:00Z}]
";
const TRACKED: &str = "schema: {id: int}
properties: {delta.enableRowTracking: true}
commits: [append: [1, 2]]
reads: [{name: ids, columns: [id, _metadata.row_id, _metadata.row_commit_version]}]
";
const FILTERED: &str = "schema: {id: int, s: 'struct<t string>'}
properties: {delta.columnMapping.mode: none}
commits: [append: [[1, [b]], [3, null]]]
reads: [{name: three, where: id = 3}, {name: nulls, where: s.t IS NULL}, {name: b, where: s.t = 'b'}]
";
const KEPT_UP: &str = "schema: {id: int}
versions: latest
commits:
  - {append: [1], txn: {app: a, version: 1}, domains: {d: x}}
  - {append: [2], then: [checkpoint]}
  - append: [3]
  - {append: [4], then: [{compact_log: {from: 2}}, {checksum: {all_files: true}}]}
";

#[track_caller]
fn assert_refused(spec: &str, code: &str, text: &str) {
    let found = diagnostics_of(spec);
    let is_right =
        matches!(&found[..], [only] if only.code.to_string() == code && only.message.contains(text));
    assert!(is_right, "{spec}\nexpected {code} with `{text}`, found {found:#?}");
}

#[track_caller]
fn assert_builds(spec: &str) {
    let found = diagnostics_of(spec);
    assert!(found.is_empty(), "{spec}\n{found:#?}");
}

fn edit(file: &str, action: &str, set: &str) -> String {
    format!("{{edit: {{{file}}}, action: {action}, set: {{{set}}}}}")
}

#[test]
fn an_edit_that_changes_an_answer_is_refused() {
    let swap = format!("{{copy: {{data: 0}}, to: x}}, {}", edit("commit: 1", "add", "path: x, stats: null"));
    let cases = [
        (TWO_APPENDS, swap, "`read_latest`"),
        (TWO_APPENDS, edit("commit: 1", "add", "stats.numRecords: 5"), "counts by `numRecords` finds 5"),
        (TWO_APPENDS, edit("commit: 1", "add", "size: 5"), "the log says 5"),
        (FILTERED, edit("commit: 0", "add", "stats.maxValues.id: 2"), "`read_three`"),
        (FILTERED, edit("commit: 0", "add", "stats.nullCount.id: 2"), "`read_three`"),
        (FILTERED, edit("commit: 0", "add", "stats.nullCount.s.t: 0"), "`read_nulls`"),
        (FILTERED, edit("commit: 0", "add", "stats.minValues.s.t: c"), "`read_b`"),
        (FEED, edit("commit: 0", "add", "dataChange: false"), "`all_cdf`"),
        (FEED, edit("commit: 2", "remove", "dataChange: false"), "`all_cdf`"),
        (FEED, edit("commit: 2", "remove", "partitionValues.p: '7'"), "`all_cdf`"),
        (FEED, edit("commit: 1", "cdc", "partitionValues.p: '7'"), "`all_cdf`"),
        (FEED, "{edit: {commit: 1}, action: cdc}".to_owned(), "`all_cdf`"),
        (
            FEED,
            edit("commit: 0", "metaData", "configuration.delta.enableChangeDataFeed: 'false'"),
            "feed is off",
        ),
        (TIMED, edit("commit: 1", "commitInfo", "inCommitTimestamp: 1704067200001"), "`read_early`"),
        (TIMED, edit("commit: 1", "commitInfo", "inCommitTimestamp: 1"), "not later than"),
        (TRACKED, edit("commit: 0", "add", "baseRowId: 5"), "`read_ids`"),
        (TRACKED, edit("commit: 0", "add", "defaultRowCommitVersion: 5"), "`read_ids`"),
        // The checkpoint still says what the commit did.
        (KEPT_UP, edit("commit: 0", "txn", "version: 2"), "other transactions"),
        (KEPT_UP, edit("commit: 0", "domainMetadata", "configuration: y"), "other domains"),
        (KEPT_UP, edit("commit: 0", "metaData", "name: other"), "other metadata"),
        (
            KEPT_UP,
            edit("commit: 0", "protocol", "writerFeatures: [domainMetadata, appendOnly]"),
            "another protocol",
        ),
        // Only a reader that uses these files is misled.
        (KEPT_UP, "{edit: {compaction: 3}, action: add}".to_owned(), "`read_latest`"),
        (KEPT_UP, "{edit: {checksum: 3}, set: {allFiles: []}}".to_owned(), "`read_latest`"),
        (KEPT_UP, "{edit: {checksum: 3}, set: {metadata.name: other}}".to_owned(), "other metadata"),
        (
            KEPT_UP,
            "{copy: {checkpoint: 1}, to: _delta_log/00000000000000000009.checkpoint.parquet}".to_owned(),
            "latest version is 9",
        ),
    ];
    for (table, edits, text) in cases {
        assert_builds(&format!("{table}tamper: [{{replace: stray, text: x}}]"));
        assert_refused(&format!("{table}tamper: [{edits}]"), "1603", text);
    }
}

#[test]
fn a_wrong_early_version_is_refused_only_where_it_is_asked_for() {
    let spec = "schema: {id: int}
commits: [append: [1], overwrite: [2]]
tamper: [{edit: {commit: 0}, action: add, set: {stats.numRecords: 2}}]
";
    assert_refused(spec, "1603", "`read_v0`");
    assert_builds(&format!("{spec}versions: latest"));
}

#[test]
fn a_raw_action_is_read_back_too() {
    let spec = "schema: {id: int}
properties: {delta.enableChangeDataFeed: true}
commits: [{append: [1], actions: [cdc: {path: x, partitionValues: {}, size: 1, dataChange: false}]}]
";
    assert_builds(spec);
    assert_refused(&format!("{spec}reads: [{{name: all, changes: {{from: 0}}}}]"), "1603", "`all_cdf`");
}

#[test]
fn may_refuse_excuses_a_refusal_and_never_other_rows() {
    let faulty = format!("{KEPT_UP}tamper:\n  - {{truncate: {{checkpoint: 1}}, bytes: 9}}\n");
    assert_refused(&faulty, "1603", "may refuse it");
    assert_builds(&format!("{faulty}may_refuse: true"));
    let swap = format!("  - {{copy: {{data: 0}}, to: x}}\n  - {}\n", edit("commit: 1", "add", "path: x"));
    assert_refused(&format!("{faulty}{swap}may_refuse: true"), "1603", "1 missing");
}

#[test]
fn tables_that_are_large_or_have_absolute_paths_are_read_back() {
    let swap = format!(
        "tamper: [{{copy: {{data: 0}}, to: x}}, {}]",
        edit("commit: 1", "add", "path: x, stats: null")
    );
    let large = "schema: {id: int}
commits: [append: [1], append: [2], append: {generate: {count: 100001, columns: {id: i}}}]
";
    assert_refused(&format!("{large}{swap}"), "1603", "100003 rows, which are not the 100003");
    let absolute = format!("{TWO_APPENDS}write: {{paths: absolute}}\ndiagnostics: []\n");
    assert_builds(&format!("{absolute}tamper: [{}]", edit("commit: 0", "add", "tags: {a: b}")));
    assert_refused(&format!("{absolute}{swap}"), "1603", "`read_latest`");
}

#[test]
fn an_invalid_table_must_be_broken() {
    let spec = format!("{TWO_APPENDS}invalid: X\ntamper: [{}]", edit("commit: 0", "add", "tags: {a: b}"));
    assert_refused(&spec, "1601", "must fail");
}

#[test]
fn no_action_names_a_file_outside_the_table() {
    for path in ["../other/x.parquet", "/x.parquet", "file:///x.parquet", "%2E%2E/x.parquet"] {
        let edited = edit("commit: 1", "add", &format!("path: '{path}'"));
        assert_refused(&format!("{TWO_APPENDS}invalid: X\ntamper: [{edited}]"), "1509", "outside the table");
        let raw = format!(
            "schema: {{id: int}}\ninvalid: X\ncommits: [{{create: , actions: [add: {{path: '{path}'}}]}}]"
        );
        assert_refused(&raw, "1509", "outside the table");
    }
}

#[test]
fn a_spec_is_held_to_its_diagnostics_if_it_has_the_key() {
    let spec = format!("{TWO_APPENDS}tamper: [{}]\n", edit("commit: 0", "add", "stats.maxValues.id: 2"));
    assert_builds(&spec);
    assert_builds(&format!("{spec}diagnostics: [8102]"));
    assert_refused(&format!("{spec}diagnostics: []"), "1604", "gives [8102] for the table, not []");
    assert_refused(&format!("{spec}diagnostics: [8101, 8102]"), "1604", "not [8101, 8102]");
    assert_refused(&format!("{TWO_APPENDS}diagnostics: [8102]"), "1604", "gives [] for the table");
}

#[test]
fn diagnostics_may_leave_out_a_code_that_is_newer_than_the_format() {
    let long_text = "a".repeat(40);
    let spec =
        format!("schema: {{s: string}}\nwrite: {{string_stats: prefix}}\ncommits: [append: [{long_text}]]\n");
    assert_builds(&format!("{spec}diagnostics: []"));
    assert_builds(&format!("{spec}diagnostics: [8106]"));
    assert_refused(&format!("{TWO_APPENDS}diagnostics: [8106]"), "1604", "not [8106]");
}

#[test]
fn a_test_table_may_mislead_readers_but_is_held_to_its_diagnostics() {
    let spec = format!("{TWO_APPENDS}tamper: [{}]\n", edit("commit: 1", "add", "stats.numRecords: 5"));
    assert_eq!(TestTable::from_yaml(&spec).unwrap().version(), Some(1));
    let error = TestTable::from_yaml(&format!("{spec}diagnostics: []")).unwrap_err();
    assert!(error.to_string().contains("gives [8101]"), "{error}");
}

#[test]
fn false_statistics_are_no_reason_to_demand_a_refusal() {
    let edit = "tamper: [{edit: {commit: 0}, action: add, set: {stats.maxValues.id: 0}}]";
    let found = diagnostics_of(&format!("{TWO_APPENDS}{edit}\ninvalid: FAILED_READ_FILE"));
    assert!(matches!(&found[..], [only] if only.message.contains("can be read")), "{found:?}");
}
