//! A commit may be a statement of Spark SQL. It gives Spark's rows, and a mistake in it is shown in the SQL.

use delta_dat::Diagnostic;
use serde_json::json;

use super::mistakes::diagnostics_of;
use crate::support::{Project, tree};

#[test]
fn awkward_statements_end_as_they_do_on_spark() {
    let mut wrong = Vec::new();
    for case in include_str!("statements.txt").split("\n\n").skip(1) {
        let lines: Vec<&str> = case.lines().collect();
        let [_, schema, statements @ .., ending] = &lines[..] else { panic!("{case}") };
        let mut spec = format!("schema: {}\ncommits:\n  - create\n", json!(schema));
        for statement in statements {
            spec += &format!("  - sql: {}\n", json!(statement));
        }
        if let Some(rows) = ending.strip_prefix("= ") {
            spec += &format!("    expect: {{rows: {rows}}}\n");
        }
        let found = diagnostics_of(&spec);
        let last_line = Some(statements.len() as u64 + 3);
        let is_right = match (ending.strip_prefix("! "), &found[..]) {
            (Some(words), [only]) => only.message.contains(words) && only.location.line == last_line,
            (Some(_), _) => false,
            (None, _) => found.is_empty(),
        };
        if !is_right {
            wrong.push(format!("{case}\n{}", found.iter().map(Diagnostic::to_string).collect::<String>()));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn a_statement_writes_the_same_data_files_as_its_operation() {
    let data_files = |commit: &str| {
        let project = Project::built(&format!(
            "schema: id INT, p STRING\npartition_by: [p]\nproperties: {{delta.enableChangeDataFeed: true}}\n\
             commits:\n  - append: {{files: [[[1, a]], [[2, a], [3, b]]]}}\n  - {commit}"
        ));
        let mut files = tree(&project.path("out/tables/generated/t/delta"));
        files.retain(|path, _| path.extension().is_some_and(|extension| extension == "parquet"));
        files.into_values().map(|(bytes, _)| bytes).collect::<Vec<_>>()
    };
    for (sql, operation) in [
        ("INSERT INTO db.t VALUES (4, 'a');", "append: [[4, a]]"),
        ("INSERT OVERWRITE t VALUES (4, 'a')", "overwrite: [[4, a]]"),
        ("insert overwrite t partition (p = 'a') values (4)", "overwrite: {where: p = 'a', rows: [[4, a]]}"),
        ("DELETE FROM delta.`/a/b` AS x WHERE x.id = 2", "delete: id = 2"),
        ("UPDATE t SET id = id + 5 WHERE p = 'a'", "update: {set: {id: id + 5}, where: p = 'a'}"),
        ("OPTIMIZE t WHERE p = 'a'", "optimize: {where: p = 'a'}"),
    ] {
        assert!(data_files(&format!("sql: {sql}")) == data_files(operation), "{sql}");
    }
}

#[test]
fn a_mistake_is_shown_at_its_place_in_the_sql() {
    for (value, words) in [
        ("DELETE §t WHERE id = 1", "expected `FROM`"),
        ("DELETE FROM t WHERE §idd = 1", "did you mean `id`?"),
        ("'UPDATE t SET name = ''é'', §nme = 1'", "did you mean `name`?"),
        ("DELETE FROM t; §DELETE FROM t", "a second statement"),
        (
            "|\n      MERGE INTO t USING range(3) s\n      ON t.id = s.id\n      WHEN MATCHED THEN §INSERT *",
            "UPDATE",
        ),
        ("§VACUUM t", "then: [vacuum]"),
    ] {
        let spec = format!("schema: id INT, name STRING\ncommits:\n  - sql: {value}\n");
        let before: Vec<&str> = spec.split('§').next().unwrap().split('\n').collect();
        let place = (Some(before.len() as u64), Some(before.last().unwrap().chars().count() as u64 + 1));
        let found = diagnostics_of(&spec.replace('§', ""));
        let [only] = &found[..] else { panic!("{value}: {found:?}") };
        assert_eq!((only.location.line, only.location.column), place, "{only}");
        assert!(only.to_string().contains(words), "{only}");
    }
}

#[test]
fn only_a_merge_without_an_equality_is_held_to_the_limit_on_pairs() {
    let merge = |condition: &str| {
        diagnostics_of(&format!(
            "schema: id BIGINT\nversions: latest\ncommits:\n  - sql: INSERT INTO t SELECT * FROM range(20000)\n  \
             - sql: MERGE INTO t USING range(20000) s ON {condition} WHEN MATCHED THEN DELETE\n    \
             expect: {{count: 10000}}"
        ))
    };
    assert_eq!(merge("s.id % 2 = 0 AND t.id + 1 = s.id + 1").len(), 0);
    assert_eq!(merge("t.id < s.id").iter().map(|found| found.code.number).collect::<Vec<_>>(), [1103]);
}

#[test]
fn a_matrix_takes_a_list_by_its_name() {
    let spec = "matrix: {kind: table_kinds}\nschema: {id: int, part: int}\npartition_by: '{{ kind.by }}'\n\
                properties: '{{ kind.properties }}'\ncommits: [append: [[1, 1]]]";
    let project = Project::built(spec);
    project.dat(&["list"]).exits(0).says("t_plain").says("t_tracking");
    assert!(project.path("out/tables/generated/t_partitions/delta/part=1").is_dir());
    let found = diagnostics_of(&spec.replace("table_kinds", "table_kind"));
    assert!(found[0].to_string().contains("table_kinds"), "{found:?}");
}

#[test]
fn a_table_that_loses_its_last_data_column_keeps_its_rows_and_takes_no_more() {
    let spec = "schema: id INT, word STRING
partition_by: [id]
properties: {delta.columnMapping.mode: name}
commits:
  - sql: INSERT INTO t VALUES (1, 'a'), (1, 'b')
  - sql: ALTER TABLE t DROP COLUMN word
    expect: {rows: [[1], [1]]}
";
    Project::built(spec).dat(&["validate", "out/tables/generated/t/delta"]).exits(0);
    let found = diagnostics_of(&format!("{spec}  - sql: INSERT INTO t VALUES (2)"));
    assert!(found[0].message.contains("while every column is a partition column"), "{found:?}");
}
