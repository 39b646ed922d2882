//! `char(n)` and `varchar(n)`.

use std::sync::Arc;

use delta_dat::arrow::array::{ArrayRef, ListBuilder, StringArray, StringBuilder};
use serde_json::json;

use super::{TABLE, actions, assert_refused, columns, imported, passes};
use crate::support::{Project, Ran};

const KEY: &str = "__CHAR_VARCHAR_TYPE_STRING";

#[test]
fn the_log_has_a_string_and_the_declared_type_on_the_column() {
    let project = Project::built(
        r#"
schema:
  c: CHARACTER(3) not null
  s: "struct<a char(2) not null, c int, d array<map<varchar(1), long>>, e decimal(5,2), f byte, g short, h interval day>"
  p: char(3)
partition_by: [p]
commits: [append: [[a, null, p]]]"#,
    );
    let columns = columns(&project, 0);
    assert_eq!(
        columns[0],
        json!({"name": "c", "type": "string", "nullable": false, "metadata": {KEY: "char(3)"}})
    );
    assert_eq!(
        columns[1]["metadata"][KEY],
        "struct<a:char(2),c:int,d:array<map<varchar(1),bigint>>,e:decimal(5,2),f:tinyint,g:smallint,h:interval day>"
    );
    assert_eq!(
        columns[1]["type"]["fields"][0],
        json!({"name": "a", "type": "string", "nullable": false, "metadata": {}})
    );
    // Spark pads nothing that it is given.
    assert_eq!(actions(&project, 0, "add")[0]["partitionValues"], json!({"p": "p"}));
    assert_eq!(project.rows("read_latest"), [r#"["a", null, "p"]"#]);
    project.dat(&["show", "specs/t.yaml"]).exits(0).says("char(3) not null");
}

#[test]
fn a_string_past_its_limit_is_a_mistake_however_it_is_written() {
    for (column, commits) in [
        ("char(2)", "append: [abc]"),
        ("varchar(2)", r#"append: ["ab "]"#),
        ("varchar(0)", "append: [a]"),
        ("array<char(2)>", "append: [[[a, abc]]]"),
        ("'map<varchar(2), int>'", "append: [[{abc: 1}]]"),
        ("'struct<n int, m map<int, char(2)>>'", "append: [[[1, {1: abc}]]]"),
        ("varchar(2)", r#"append: {generate: {count: 11, columns: {v: "'a' || i"}}}"#),
        ("varchar(2)", r#"append: [a], update: {set: {v: "v || 'bc'"}}"#),
        ("varchar(2)", "append: [a], merge: {key: [v], rows: [abc]}"),
    ] {
        assert_refused(&format!("schema: {{v: {column}}}\ncommits: [{commits}]"), "is too long for");
    }
    Project::built("schema: {v: char(2)}\ncommits: [append: [😀😀, null]]");
    assert_refused("schema: {v: varchar}\ncommits: [create]", "needs a length");
}

#[test]
fn limits_under_metadata_only_go_into_the_log() {
    let project = Project::built(&format!(
        "schema: {{v: {{type: string, metadata: {{{KEY}: char(2)}}}}}}\ncommits: [append: [abc, a], delete: v = 'a']"
    ));
    assert_eq!(project.rows("read_latest"), [r#"["abc"]"#]);
    let ran = project.dat(&["import", TABLE]).exits(0);
    assert_eq!(columns(&Project::built(&ran.stdout), 0)[0]["metadata"][KEY], "char(2)");
}

#[test]
fn sql_may_only_test_a_char_for_null() {
    let head = "schema: {id: int, c: char(2), s: 'struct<c char(2), n int>', v: varchar(2)}\n";
    let rows = "append: [[1, a, [a, 1], a]]";
    for rest in [
        format!("commits: [{rows}, delete: c = 'a']"),
        format!("commits: [{rows}, delete: length(s.c) IS NULL]"),
        format!("commits: [{rows}, update: {{set: {{v: c}}}}]"),
        format!("commits: [{rows}, merge: {{key: [c], rows: [[2, a, null, b]]}}]"),
        format!("commits: [{rows}]\nreads: [{{name: r, where: s = s}}]"),
        format!("commits: [{rows}]\nprobes: [c]"),
        format!("commits: [{rows}, alter: {{add_constraints: {{k: c = 'a'}}}}]"),
    ] {
        assert_refused(&format!("{head}{rest}"), "is padded");
    }
    let update = "update: {set: {s.n: 2, c: \"'b'\"}, where: c IS NOT NULL AND s.n = 1 AND v = 'a'}";
    let project = Project::built(&format!("{head}commits: [{rows}, {update}]"));
    assert_eq!(project.rows("read_latest"), [r#"[1, "b", ["a", 2], "a"]"#]);
}

#[test]
fn limits_follow_their_fields_and_come_back_from_an_import() {
    let project = Project::built(
        "
schema: {v: char(2), s: 'struct<n int, c char(2)>'}
properties: {delta.columnMapping.mode: name}
commits:
  - append: [[a, [1, b]]]
  - alter: {change_type: {v: varchar(4)}, add_columns: {s.z: varchar(1)}}
  - alter: {drop_columns: [s.n], rename_columns: {s.c: d}, reorder: [s.z]}
  - alter: {change_type: {v: string, s.d: string}}
  - append: [[a long one, [x, a long one]]]",
    );
    for (version, declared) in [
        (1, json!(["varchar(4)", "struct<n:int,c:char(2),z:varchar(1)>"])),
        (2, json!(["varchar(4)", "struct<z:varchar(1),d:char(2)>"])),
        (3, json!([null, "struct<z:varchar(1),d:string>"])),
    ] {
        let columns = columns(&project, version);
        assert_eq!(json!([columns[0]["metadata"][KEY], columns[1]["metadata"][KEY]]), declared);
        assert!(actions(&project, version, "protocol").is_empty());
    }
    assert!(imported(&project).contains("v: char(2)"));
}

#[test]
fn a_limit_changes_only_as_spark_lets_it() {
    for (old, new) in [
        ("char(4)", "char(5)"),
        ("char(4)", "varchar(3)"),
        ("varchar(4)", "varchar(3)"),
        ("string", "varchar(9)"),
    ] {
        let spec = format!("schema: {{v: {old}}}\ncommits: [create, alter: {{change_type: {{v: {new}}}}}]");
        assert_refused(&spec, &format!("{old} cannot become {new}"));
    }
}

fn texts(values: [&str; 2]) -> ArrayRef {
    Arc::new(StringArray::from(values.to_vec()))
}

#[test]
fn a_reader_pads_every_char_or_none() {
    let project = Project::built("schema: {v: char(3)}\ncommits: [append: [é, 'b ']]");
    assert!(passes(&project, texts(["é", "b "])));
    assert!(passes(&project, texts(["é  ", "b  "])));
    for wrong in [["é", "b"], ["é  ", "b "], ["é ", "b  "], ["é   ", "b   "], ["  é", "b  "], ["x  ", "b  "]]
    {
        assert!(!passes(&project, texts(wrong)), "{wrong:?}");
    }
    let project = Project::built("schema: {v: varchar(3)}\ncommits: [append: [a, b]]");
    assert!(!passes(&project, texts(["a  ", "b  "])));

    let project = Project::built("schema: {v: array<char(2)>}\ncommits: [append: [[[a, null]]]]");
    let mut lists = ListBuilder::new(StringBuilder::new());
    lists.append_value([Some("a "), None]);
    assert!(passes(&project, Arc::new(lists.finish())));
}

/// Builds a table in which the limit is only metadata, and validates it after one replacement in its log.
fn validated(commits: &str, version: u64, edit: [&str; 2]) -> Ran {
    let project =
        Project::built(&format!("schema: {{v: {{type: string, metadata: {{{KEY}: char(3)}}}}}}\n{commits}"));
    let commit = format!("{TABLE}/_delta_log/{version:020}.json");
    let text = project.read(&commit);
    assert!(text.contains(edit[0]), "{text}");
    project.write(&commit, text.replace(edit[0], edit[1]));
    project.dat(&["validate", TABLE])
}

#[test]
fn a_rewrite_that_only_pads_changes_no_row() {
    let as_optimize = [r#""dataChange":true"#, r#""dataChange":false"#];
    let ran = validated("commits: [append: [a], overwrite: ['a  ']]", 1, as_optimize).exits(0);
    assert!(!ran.stderr.contains("warning") && !ran.stdout.contains("warning"), "{ran:?}");
    validated("commits: [append: [a], overwrite: [' a ']]", 1, as_optimize).exits(1).says("error[9201]");
}

#[test]
fn a_constraint_on_a_char_holds_with_or_without_padding() {
    let commits = "properties: {delta.constraints.k: v <> 'z'}\ncommits: [append: ['a  ']]";
    let ran = validated(commits, 0, ["v <> 'z'", "v IN ('a', 'bc')"]).exits(0);
    assert!(!ran.stderr.contains("warning") && !ran.stdout.contains("warning"), "{ran:?}");
    validated(commits, 0, ["v <> 'z'", "v = 'b'"]).says("warning[8202]");
}

#[test]
fn a_string_past_its_limit_is_a_warning() {
    validated("commits: [append: [éé, ééé]]", 0, ["char(3)", "varchar(2)"])
        .says("warning[8202]: `v` has a value of 3 characters, which is too long for varchar(2)");
}
