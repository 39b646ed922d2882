//! The writes that a writer must refuse, and those that it may decline.

use delta_dat::testing::Failure;
use serde_json::json;

use super::copier::{Copier, actions, commit_path};
use super::{Project, assert_outcome, story, written_by};

/// A table with one row, after which a write must be refused.
fn refusing(properties: &str, write: &str) -> Project {
    story(&format!(
        "description: A refusal.\nschema: {{id: long, part: string}}\npartition_by: [part]\n\
         properties: {{{properties}}}\ncommits: [create, {{append: [[1, x]], refuses: [{{{write}}}]}}]"
    ))
}

const ICEBERG: &str = "delta.enableIcebergCompatV1: true, delta.columnMapping.mode: name";

#[test]
fn a_refused_overwrite_asks_for_its_own_partitioning() {
    let project = refusing(ICEBERG, "overwrite: {partition_by: [ID], rows: [[1, x]]}");
    let copier = Copier::of(&project);
    assert_outcome(&written_by(&copier, &project), "v1_refuses_1", "pass", "");
    assert_eq!(copier.asked.lock().unwrap()[2]["partitionBy"], json!(["id"]));
}

#[test]
fn a_refused_overwrite_with_a_new_schema_is_not_asked_with_the_old_one() {
    let write = "overwrite: {schema: {id: long, part: string, list: array<int>}, rows: [[1, x, [2]]]}";
    let project = refusing(ICEBERG, write);
    assert_outcome(
        &written_by(&Copier::of(&project), &project),
        "v1_refuses_1",
        "skipped",
        "cannot put these rows",
    );
}

#[test]
fn only_a_rule_of_the_protocol_demands_the_refusal_of_an_overwrite() {
    for (properties, write, outcome) in [
        ("", "overwrite: {where: id = 1, rows: [[2, x]]}", "advisory"),
        ("delta.appendOnly: true", "overwrite: {where: id = 1, rows: [[1, y]]}", "wrong"),
    ] {
        let project = refusing(properties, write);
        let careless =
            Copier { accepts_anything: true, ..Copier::of(&project) }.after("overwrite", |table| {
                let path = &actions(table, 1, "add")[0]["path"];
                let remove = json!({"remove": {"path": path, "dataChange": true, "deletionTimestamp": 1}});
                std::fs::write(commit_path(table, 2), format!("{remove}\n")).unwrap();
            });
        assert_outcome(&written_by(&careless, &project), "v1_refuses_1", outcome, "it accepted");
    }
}

#[test]
fn a_writer_may_decline_only_what_the_protocol_leaves_open() {
    let required = "struct<n: int not null>";
    for (column, commits, check, outcome) in [
        (required, "append: [[1, {n: 1}]]", "v1_append", "error"),
        (required, "append: [[1, null]]", "v1_append", "advisory"),
        (required, "append: [[1, null], [2, {n: 2}]], delete: id = 2", "v2_delete", "advisory"),
        ("struct<n: int>", "append: [[1, null]]", "v1_append", "error"),
        ("struct<t: struct<n: int not null>>", "append: [[1, {t: null}]]", "v1_append", "advisory"),
        ("array<struct<n: int not null>>", "append: [[1, []]]", "create", "advisory"),
        ("array<int not null>", "append: [[1, []]]", "create", "error"),
        ("void", "alter: {change_type: {c: array<int>}}", "v1_alter", "advisory"),
        ("array<array<int not null>>", "append: [[1, []]]", "create", "advisory"),
        ("struct<`a b`: int>", "append: [[1, null]]", "create", "advisory"),
        ("int", "alter: {add_columns: {s: 'struct<n: int not null>'}}", "v1_alter", "advisory"),
        ("int", "alter: {add_columns: {s: 'struct<n: int>'}}", "v1_alter", "error"),
        ("void", "alter: {change_type: {c: int}}", "v1_alter", "error"),
    ] {
        let project = story(&format!(
            "description: Declined.\nschema: {{id: long, c: '{column}'}}\ncommits: [create, {commits}]"
        ));
        let mut declining = Copier::of(&project).pacing(|_| 0);
        for op in ["create", "append", "delete", "alter"] {
            declining = declining.failing(op, Failure::Refused("not this".into()));
        }
        assert_outcome(&written_by(&declining, &project), check, outcome, "not this");
    }
}
