//! Values and properties mean what their author typed, or the spec is refused.

use serde_json::json;

use super::mistakes::diagnostics_of;
use crate::support::Project;

const FIRST_COMMIT: &str = "out/tables/generated/t/delta/_delta_log/00000000000000000000.json";

#[test]
fn values_give_what_the_same_row_would() {
    let schema =
        "schema: {s: string, b: boolean, n: long, f: float, x: double, d: 'decimal(38,1)', day: date,
  t: timestamp, z: timestamp_ntz, y: binary, v: variant, a: array<float>, m: 'map<string,array<long>>',
  r: 'struct<p string, q date>'}";
    let rows = [
        r#"{s: 2024-03-01, b: True, n: -9223372036854775808, f: 0.1, x: -0.0, d: 1234567890123456789012345678901234567.8,
  day: 0001-01-01, t: 2024-03-01T01:02:03.000004+01:00, z: 9999-12-31, y: {hex: 00ff}, v: {a: [1.10, 1e3, "it's"]},
  a: [0.5, 0.1, .nan, null, 3e38], m: {007: [1, 9223372036854775807], b: [], c: null}, r: {p: 007}}"#,
        r#"{s: "it's \\ ${x}\n", b: null, n: 0, f: .inf, x: 5e-324, y: 007, v: {json: "null"}, a: [], m: {}, r: NULL}"#,
    ];
    for row in rows {
        let appended = Project::built(&format!("{schema}\ncommits: [append: [{row}]]"));
        let updated =
            Project::built(&format!("{schema}\ncommits: [append: [{{s: old}}], update: {{values: {row}}}]"));
        assert_eq!(updated.rows("read_latest"), appended.rows("read_latest"));
    }
}

#[test]
fn writers_are_given_values_as_sql_and_show_prints_them_as_written() {
    let project = Project::built(
        "schema: {id: int not null, s: string, r: 'struct<p string, q int>'}
commits:
  - append: [[1, a, [b, 2]]]
  - update: {set: {id: id + 1}, values: {s: 2024-03-01, r.p: 007}}
    refuses: [update: {values: {id: null}}]",
    );
    assert_eq!(project.rows("read_latest"), [r#"[2, "2024-03-01", ["007", 2]]"#]);
    let commit = &project.json("out/tables/generated/t/operations.json")["commits"][1];
    assert_eq!(commit["update"], json!({"set": {"id": "id + 1", "s": "'2024-03-01'", "r.p": "'007'"}}));
    assert_eq!(commit["refuses"], json!([{"update": {"set": {"id": "NULL"}}}]));
    project.dat(&["show", "specs/t.yaml"]).exits(0).says("values: {s: 2024-03-01");
}

#[test]
fn sql_stores_no_number_as_text_without_a_cast() {
    let table = "schema: {n: int, s: string, r: 'struct<p string>', a: array<string>}\ncommits: ";
    let specs = [
        format!("{table}[create, update: {{set: {{s: n}}}}]"),
        format!("{table}[create, update: {{set: {{s: 'TRUE'}}}}]"),
        format!("{table}[create, update: {{set: {{r.p: 007}}}}]"),
        format!("{table}[create, update: {{set: {{r: struct(1)}}}}]"),
        format!("{table}[create, update: {{set: {{a: array(1.10)}}}}]"),
        format!("{table}[append: {{generate: {{count: 1, columns: {{s: i}}}}}}]"),
        format!("{table}[merge: {{key: n, generate: {{count: 1, columns: {{n: i, s: i}}}}}}]"),
        format!("{table}[create, alter: {{set_defaults: {{s: 007}}}}]"),
        format!("{table}[create, overwrite: {{rows: [], schema: {{s: {{type: string, default: 1}}}}}}]"),
        "schema: {s: {type: string, default: 2024-03-01}}\ncommits: [create]".to_owned(),
        "schema: {n: int, s: {type: string, generated: n + 1}}\ncommits: [create]".to_owned(),
    ];
    for spec in specs {
        let found = diagnostics_of(&spec);
        assert!(matches!(&found[..], [only] if only.message.contains("without a CAST")), "{spec}\n{found:?}");
    }
    let cast = Project::built(
        "schema: {s: string}\ncommits: [append: [a], update: {set: {s: CAST(1 + 1 AS STRING)}}]",
    );
    assert_eq!(cast.rows("read_latest"), [r#"["2"]"#]);
}

#[test]
fn nulls_booleans_and_numbers_are_those_of_yaml() {
    let project = Project::built(
        "schema: {s: string, v: variant}
properties: {delta.enableChangeDataFeed: True, note: 'True'}
vars: {nothing: NULL}
commits:
  - append: [[Null, [True, FALSE, NULL, .5, +1, 0x1F, 0o17, 007, 'True', !!int '3']], ['{{ nothing }}', 1], [True, 2]]
    actions: [futureAction: {a: True}]
  - update: {set: {s: NULL}, where: s = 'x'}
    expect: {contains: [{s: NULL, v: 1}]}",
    );
    let expected = Project::built(
        r#"schema: {s: string, v: variant}
commits: [append: [[null, {json: '[true,false,null,0.5,1,31,15,"007","True",3]'}], [null, 1], ["True", 2]]]"#,
    );
    assert_eq!(project.rows("read_latest"), expected.rows("read_latest"));
    let log = project.read(FIRST_COMMIT);
    assert!(log.contains(r#"{"delta.enableChangeDataFeed":"true","note":"True"}"#), "{log}");
    assert!(log.contains(r#"{"futureAction":{"a":true}}"#), "{log}");
}

#[test]
fn conversion_keeps_null_apart_from_its_text_and_refuses_what_json_would_change() {
    let project = Project::with_specs(&[
        (
            "t",
            "schema: {m: 'map<string,string>'}\ncommits: [append: [[{'NULL': Null, a: 'Null', b: \"\\u202e\\x85\"}]]]",
        ),
        ("flag", "schema: {v: variant}\ncommits: [append: [True]]"),
    ]);
    project.dat(&["validate", "--mode", "convert", "specs/t.yaml", "--out-file", "t.yaml"]).exits(0);
    let converted = project.read("t.yaml");
    assert!(converted.contains(r#"{"NULL": null, a: "Null", b: "\u202e\u0085"}"#), "{converted}");
    project
        .dat(&["validate", "--mode", "convert", "specs/flag.yaml"])
        .exits(1)
        .says("JSON cannot spell `True`");
}

#[test]
fn the_version_properties_act_as_in_spark() {
    let cases = [
        ("delta.minReaderVersion: 2, delta.minWriterVersion: 5", "", json!([2, 5, null])),
        ("delta.minWriterVersion: 4", "", json!([1, 4, null])),
        ("delta.minWriterVersion: 1", "", json!([1, 1, null])),
        ("delta.minReaderVersion: 2, delta.minWriterVersion: 3", "", json!([1, 3, null])),
        ("delta.minReaderVersion: 3, delta.minWriterVersion: 7", "", json!([1, 1, null])),
        (
            "delta.minWriterVersion: 7, delta.enableChangeDataFeed: true",
            "",
            json!([1, 7, ["changeDataFeed"]]),
        ),
        (
            "delta.minWriterVersion: 3, delta.enableDeletionVectors: true",
            "",
            json!([3, 7, ["appendOnly", "checkConstraints", "deletionVectors", "invariants"]]),
        ),
        ("", "delta.minReaderVersion: 2, delta.minWriterVersion: 5", json!([2, 5, null])),
        ("delta.minWriterVersion: 4", "delta.minWriterVersion: 2", json!([1, 4, null])),
    ];
    for (created, altered, expected) in cases {
        let project = Project::built(&format!(
            "schema: {{id: int}}\nproperties: {{{created}}}\ncommits: [create, alter: {{set_properties: {{{altered}}}}}]"
        ));
        let info = project.json("out/tables/generated/t/table_info.json");
        let protocol = &info["protocol"];
        let found =
            json!([protocol["minReaderVersion"], protocol["minWriterVersion"], protocol["writerFeatures"]]);
        assert_eq!(found, expected, "{created}; {altered}");
        assert!(!info["properties"].to_string().contains("delta.min"), "{info}");
    }
}
