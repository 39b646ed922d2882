//! A spec that is written from Spark, pandas or SQL habit either builds, or is told the line to type.

use delta_dat::Diagnostic;

use super::mistakes::{completed_lines, diagnostics_of};

/// Each case is `spec | typed | line`. With `typed` in the place of `§`, a message must show `line`, and with `line`
/// there the spec must build. `;` ends a line, and `»` stands for a first commit and the start of a second.
const TAUGHT: &str = r#"
§ | schema: [{name: id, type: int}] | schema: {id: int, name: string}
§ | schema: [id INT, name STRING] | schema: {id: int, name: string}
§ | schema: {type: struct, fields: [{name: id, type: integer}]} | schema: {id: int, name: string}
§ | columns: {id: int} | schema: {id: int, name: string}
§ | rows: [[1, a]] | commits: [append: [[1, a], [2, b]]]
§ | operations: [create] | commits: [append: [[1, a], [2, b]]]
§ | commits: {append: [[1, a]]} | commits: [append: [[1, a], [2, b]]]
§ | expect: {count: 1} | commits: [{append: [[1, a]], expect: {count: 1}}]
§ | primary_key: id | commits: [create, merge: {rows: [[1, a]], key: id}]
§ | partition_cols: name | partition_by: [name]
§ | configuration: {a: b} | properties: {delta.appendOnly: true}
§ | constraints: {positive: id > 0} | properties: {delta.constraints.positive: id > 0}
§ | queries: [] | reads: [{name: first, where: id = 1}]
schema: {id: §, name: string} | int64 | long
schema: {id: §, name: string} | LongType() | long
schema: {id: §, name: string} | float64 | double
schema: {id: §, name: string} | double precision | double
schema: {id: int, name: §} | object | string
schema: {id: int, name: §} | json | variant
schema: {t: §};commits: [create] | datetime | timestamp
schema:;  id: int;  §;commits: [create] | total: long GENERATED ALWAYS AS (id * 2) | total: {type: long, generated: id * 2}
schema:;  id: int;  §;commits: [create] | total: long GENERATED ALWAYS AS IDENTITY | total: {type: long, identity: {start: 1, step: 1}}
schema:;  id: int;  §;commits: [create] | total: long DEFAULT 0 | total: {type: long, default: 0}
schema:;  id: int;  §;commits: [create] | total: long COMMENT 'x' | total: {type: long, comment: The text}
schema:;  id: int;  §;commits: [create] | total: long CHECK (id > 0) | total: {type: long, invariant: id > 0}
schema:;  id: int;  §;commits: [create] | total: long PRIMARY KEY | total: long not null
schema: {id: {type: int, §}, name: string} | check: id > 0 | invariant: id > 0
schema: {id: {type: int, §}, name: string} | not_null: true | nullable: false
schema: {id: int};commits: [append: [§]] | None | null
»§ | insert: [[1, a]] | append: [[1, a], [2, b]]
»§ | op: append | append: [[1, a], [2, b]]
»§ | {version: 1, append: []} | append: [[1, a], [2, b]]
»§ | write: {mode: append} | append: [[1, a], [2, b]]
»§ | INSERT INTO t VALUES (1, 'a') | sql: DELETE FROM t WHERE id = 1
»§ | append: {id: [1, 2], name: [a, b]} | append: [[1, a], [2, b]]
»append: § | range(10) | {generate: {count: 10, columns: {id: i}}}
»§ | insert_overwrite: [] | overwrite: [[1, a], [2, b]]
»§ | replaceWhere: id = 1 | overwrite: {where: id = 1, rows: [[1, a]]}
»§ | delete | delete: id = 1
»§ | UPDATE t SET name = 'x' | sql: DELETE FROM t WHERE id = 1
»§ | upsert: [[1, a]] | merge: {rows: [[1, a]], key: id}
»§ | add_column: {age: int} | alter: {add_columns: {age: int}}
»§ | set_properties: {a: b} | alter: {set_properties: {delta.appendOnly: true}}
»§ | add_constraint: id > 0 | alter: {add_constraints: {positive: id > 0}}
properties: {delta.columnMapping.mode: name};»§ | drop_column: name | alter: {drop_columns: [name]}
properties: {delta.columnMapping.mode: name};»§ | rename_column: a | alter: {rename_columns: {name: title}}
»§ | compact | optimize: {}
»§ | rollback: 0 | restore: 0
»{append: [], §} | mergeSchema: true | evolve: {add_columns: {age: int}}
»{append: [], §} | timestamp: 2024-03-01 | at: 2024-03-01T09:00:00Z
»{append: [], §} | checkpoint: true | then: [checkpoint]
»{append: [], §} | vacuum: {retain_hours: 0} | then: [vacuum]
»{append: [], §} | crc: true | then: [checksum]
»{append: [], §} | cleanup_metadata: true | then: [checkpoint, clean_log]
»{append: [], §} | expect: [[1, a]] | expect: {rows: [[1, a]]}
»{append: [], §} | txnAppId: loader | txn: {app: loader, version: 1}
»{append: [], expect: {§}} | num_rows: 1 | count: 1
»append: {§} | values: [[1, a]] | rows: [[1, a]]
»overwrite: {rows: [], §} | replaceWhere: id = 1 | where: id = 1
»delete: {§} | predicate: id = 1 | where: id = 1
»delete: § | WHERE id = 1 | id = 1
»delete: § | id == 1 & name == 'a' | id = 1 AND name = 'a'
»delete: § | id.isin([1, 2]) | id IN (1, 2)
»update: {§} | set: "name = 'x'" | set: {name: upper(name)}
»merge: {rows: [], §} | on: id | key: [id]
»restore: {§} | timestamp: 2024-01-01 | version: 0
»alter: {§} | add: age | add_columns: {age: int}
»alter: {§} | tblproperties: {a: b} | set_properties: {delta.appendOnly: true}
»alter: {§} | check: id > 0 | add_constraints: {positive: id > 0}
properties: {delta.columnMapping.mode: name};»alter: {§} | drop: name | drop_columns: [name]
properties: {delta.columnMapping.mode: name};»alter: {§} | rename: a | rename_columns: {name: title}
reads: [{name: r, §}] | versionAsOf: 0 | version: 0
reads: [{name: r, §}] | timestampAsOf: 2024-01-01 | timestamp: 2024-01-01T00:00:00Z
reads: [{name: r, §}] | filter: id = 1 | where: id = 1
reads: [{name: r, §}] | select: [id] | columns: [id]
"#;

/// What a build says of a case's spec.
fn messages(spec: &str) -> String {
    let spec = spec.replace('»', "commits:;  - append: [[1, a]];  - ");
    let found = diagnostics_of(&completed_lines(&spec).join("\n"));
    found.iter().map(Diagnostic::to_string).collect()
}

#[test]
fn each_habit_is_told_a_line_that_builds() {
    let mut wrong = Vec::new();
    for case in TAUGHT.trim().lines() {
        let [spec, typed, line] = case.split(" | ").collect::<Vec<_>>()[..] else { panic!("{case}") };
        let of_habit = messages(&spec.replace('§', typed));
        let of_line = messages(&spec.replace('§', line));
        if !of_habit.contains(&format!("`{line}`")) || !of_line.is_empty() {
            wrong.push(format!("{case}\n{of_habit}\n{of_line}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn the_obvious_forms_mean_the_same_as_the_short_ones() {
    for spec in [
        "»{delete: {where: id = 1}, expect: {count: 0}}",
        "»{truncate: , expect: {count: 0}}",
        "»delete: true;  - {restore: {version: 0}, expect: {rows: [[1, a]]}}",
        "schema: id BIGINT NOT NULL, name STRING;»{empty: , refuses: [append: [[null, a]]]}",
        "schema: '(`the id`: int, name varchar(1))';»{empty: , refuses: [append: [[1, ab]]]}",
        "»alter:;      add_columns: n DECIMAL(3,1), m MAP<INT, INT>;  - append: [[2, b, 1.5, {1: 2}]]",
    ] {
        assert_eq!(messages(spec), "", "{spec}");
    }
}

#[test]
fn a_column_list_is_held_to_the_rules_of_any_schema() {
    for (schema, cause) in [
        ("id INT, ID INT", "ID"),
        ("id INT name STRING", "expected `,` or the end of the columns, found `name`"),
        ("id INT,", "expected a name"),
        ("id", "expected a type"),
        ("(id INT", "expected `,` or `)`"),
    ] {
        let said = messages(&format!("schema: {schema};commits: [create]"));
        assert!(said.contains(cause), "{schema}: {said}");
    }
}

#[test]
fn a_different_word_is_not_suggested() {
    for spec in ["write: {mode: x}", "»{append: [], expect: {exists: 1}}", "»delete: nothing_like(id)"] {
        let said = messages(spec);
        assert!(said.contains("expected one of") && !said.contains("did you mean"), "{spec}: {said}");
    }
}
