//! The files of a built table, as other harnesses expect them.

use std::fs;

use parquet::file::reader::{FileReader, SerializedFileReader};
use serde_json::json;

use super::SMALL;
use crate::support::Project;

fn parquet_schema(path: &std::path::Path) -> String {
    let mut printed = Vec::new();
    parquet::schema::printer::print_schema(
        &mut printed,
        SerializedFileReader::new(fs::File::open(path).unwrap()).unwrap().metadata().file_metadata().schema(),
    );
    String::from_utf8(printed).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

const EVERY_SHAPE: &str = "schema:
  p: date
  t: timestamp not null
  a: array<decimal(5,2) not null>
  m: map<string, timestamp_ntz>
  v: variant
  nothing: void
partition_by: [p]
properties: {delta.columnMapping.mode: id}
write: {timestamps: int96, lists: legacy, decimals: fixed, column_names: display}
commits: [append: [{t: 2024-01-01}]]
";

#[test]
fn expected_parquet_has_one_layout_whatever_the_data_files_have() {
    let project = Project::built(EVERY_SHAPE);
    assert_eq!(
        parquet_schema(&project.path("out/tables/generated/t/parquet/table_content.parquet")),
        "message schema { OPTIONAL INT32 p (DATE); REQUIRED INT64 t (TIMESTAMP(MICROS,true)); \
         OPTIONAL group a (LIST) { REPEATED group list { REQUIRED INT32 element (DECIMAL(5,2)); } } \
         OPTIONAL group m (MAP) { REPEATED group key_value { REQUIRED BYTE_ARRAY key (STRING); OPTIONAL INT64 value (TIMESTAMP(MICROS,false)); } } \
         OPTIONAL group v { REQUIRED BYTE_ARRAY metadata; REQUIRED BYTE_ARRAY value; } OPTIONAL INT32 nothing (UNKNOWN); }"
    );
    let data = crate::support::tree(&project.path(""))
        .into_keys()
        .find(|path| path.to_string_lossy().contains("c000"))
        .unwrap();
    assert_eq!(
        parquet_schema(&project.path("").join(data)),
        "message schema { REQUIRED INT96 t [2]; OPTIONAL group a [3] (LIST) { REPEATED FIXED_LEN_BYTE_ARRAY (3) array (DECIMAL(5,2)); } \
         OPTIONAL group m [4] (MAP) { REPEATED group key_value (MAP_KEY_VALUE) { REQUIRED BYTE_ARRAY key (STRING); OPTIONAL INT64 value (TIMESTAMP(MICROS,false)); } } \
         OPTIONAL group v [5] { REQUIRED BYTE_ARRAY value; REQUIRED BYTE_ARRAY metadata; } }"
    );
}

#[test]
fn checks_have_the_workload_format_and_leave_out_lost_versions() {
    let project = Project::built(
        "schema: {id: long}
properties: {delta.enableChangeDataFeed: true}
commits:
  - append: [1]
  - {append: [2], then: [checkpoint, clean_log], txn: {app: a, version: 3}}
reads:
  - {name: some, timestamp: 2024-01-01T01:00:01+01:00, columns: [ID]}
  - {name: feed, changes: {from: 1, to: 1}}
  - {name: gone, version: 0, expect: {error: DELTA_TRUNCATED_TRANSACTION_LOG}}
",
    );
    let table = "out/tables/generated/t";
    let mut names: Vec<_> = fs::read_dir(project.path(&format!("{table}/specs")))
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .collect();
    names.sort();
    assert_eq!(
        names,
        [
            "feed_cdf.json",
            "read_gone.json",
            "read_latest.json",
            "read_some.json",
            "read_v1.json",
            "snapshot_latest.json",
            "snapshot_v1.json"
        ]
    );
    let check = |name| project.json(&format!("{table}/specs/{name}.json"));
    assert_eq!(
        check("read_some"),
        json!({"type": "read", "timestamp": "2024-01-01 00:00:01.000", "columns": ["id"], "expected": {"rowCount": 2, "fileCount": 2, "filesSkipped": 0}, "level": "must", "support": "should"})
    );
    assert_eq!(
        check("feed_cdf"),
        json!({"type": "cdf", "startVersion": 1, "endVersion": 1, "expected": {"rowCount": 1}, "level": "must"})
    );
    assert_eq!(
        check("read_gone")["error"],
        json!({"errorCode": "DELTA_TRUNCATED_TRANSACTION_LOG", "errorMessage": "the log no longer gives version 0"})
    );
    assert_eq!(
        check("snapshot_v1")["expected"]["protocol"],
        json!({"minReaderVersion": 1, "minWriterVersion": 4})
    );
    assert_eq!(check("snapshot_v1")["transactions"], json!({"a": 3}));
    let mut log_info = project.json(&format!("{table}/table_info.json"))["logInfo"].take();
    assert!(log_info.as_object_mut().unwrap().remove("sizeInBytes").unwrap().as_u64() > Some(0));
    assert_eq!(
        log_info,
        json!({"numAddFiles": 2, "numRemoveFiles": 0, "numCommits": 1, "numActions": 3, "lastCheckpointVersion": 1, "numCheckpointFiles": 1})
    );
}

#[test]
fn the_spec_schema_refuses_what_an_editor_should_underline() {
    let project = Project::built(SMALL);
    let schema = jsonschema::validator_for(&project.json("out/schemas/spec.schema.json")).unwrap();
    let with = |commit| json!({"x-note": 1, "schema": {"id": "long"}, "commits": [commit]});
    assert!(schema.is_valid(&with(json!({"append": [1], "write": {"stats": "{{ detail }}"}}))));
    for wrong in [
        json!({"apend": [1]}),
        json!({"append": [1], "write": {"stats": "some"}}),
        json!({"merge": {"rows": [], "key": "id", "when_matched": "upsert"}}),
        json!({"restore": "x"}),
    ] {
        assert!(!schema.is_valid(&with(wrong.clone())), "{wrong}");
    }
    assert!(!schema.is_valid(&json!({"schema": {"id": "long"}})));
}

#[test]
fn the_original_command_writes_the_named_tables_where_it_is_told() {
    let project = Project::with_specs(&[("a", SMALL), ("b", SMALL), ("c", SMALL)]);
    project
        .dat(&["write-generated-reference-tables", "--table-names", "a,c", "--output-path", "here"])
        .exits(0);
    let mut made: Vec<_> =
        fs::read_dir(project.path("here")).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    made.sort();
    assert_eq!(made, ["a", "c"]);
    assert_eq!(project.json("here/c/table_metadata.json")["version"], 0);
    project.dat(&["write-generated-reference-tables"]).exits(0);
    project.dat(&["build", "--check"]).exits(0);
    project
        .dat(&["write-generated-reference-tables", "--table-names", "a,nope"])
        .exits(2)
        .says("no table matches `nope`");
}
