//! `dat import`, on tables that specs have built.

mod broken;
mod losses;
mod mask;

use std::path::Path;

use delta_dat::internals::{ReadError, StoredTable, diff_rows, same_shape};

use crate::support::{Project, Ran, rows_at};

const TABLE: &str = "out/tables/generated/t/delta";
const MISSING_DATA_FILE: u16 = 7101;

/// Fails unless every version of `source` has the same schema and rows in `built`.
/// The exception is an old version that has lost a file, as it does to a vacuum.
fn assert_same_history(source: &Path, built: &Path) {
    let [source_table, built_table] = [source, built].map(|root| StoredTable::open(root).unwrap());
    assert_eq!(source_table.latest_version(), built_table.latest_version());
    for version in source_table.versions() {
        let at = format!("{} at version {version}", source.display());
        match rows_at(&source_table, version) {
            Ok(original) => {
                let rebuilt = rows_at(&built_table, version).expect(&at);
                assert!(same_shape(&original.schema, &rebuilt.schema), "{at}");
                assert_eq!(diff_rows(&original.schema, &original.batches, &rebuilt.batches), None, "{at}");
            }
            Err(error) => {
                let has_lost_a_file =
                    matches!(&error, ReadError::Table(found) if found.code.number == MISSING_DATA_FILE);
                assert!(has_lost_a_file && version < source_table.latest_version(), "{at}: {error}");
            }
        }
    }
}

fn round_trip(spec: &str) -> Ran {
    let project = Project::built(spec);
    let ran = project.dat(&["import", TABLE]).exits(0);
    let again = Project::built(&ran.stdout);
    assert_same_history(&project.path(TABLE), &again.path(TABLE));
    ran
}

#[test]
fn each_operation_comes_back_as_itself() {
    let ran = round_trip(
        "
schema: {id: long, city: string, n: int}
partition_by: [city]
properties: {delta.enableDeletionVectors: true, delta.enableChangeDataFeed: true}
commits:
  - append: [[1, Oslo, 1], [2, Oslo, 1], [3, Lima, 1], [4, null, 1]]
    at: 2021-02-03T04:05:06.007Z
    txn: {app: loader, version: 7}
  - delete: id = 2
    write: {vector_storage: inline}
  - update: {set: {n: 5}, where: id = 3}
    then: [{checkpoint: {parts: 2}}, checksum]
  - merge: {key: [id], rows: [[1, Oslo, 9], [8, Rome, 2]]}
  - optimize:
  - restore: 1
    domains: {app: one}
  - overwrite: {where: city = 'Lima', rows: [[6, Lima, 6]]}
",
    );
    assert!(!ran.stderr.contains("note:") && !ran.stdout.contains("rewrite"), "{}{}", ran.stdout, ran.stderr);
    for part in [
        "at: 2021-02-03T04:05:06.007Z",
        "{app: loader, version: 7}",
        "delete: id = 2",
        "vector_storage: inline",
        "update: {set: {n: 5}, where: id = 3}",
        "{checkpoint: {parts: 2}}, checksum",
        "merge: {key: [id]",
        "restore: ",
        "domains: {app: one}",
        "overwrite: {where: city = 'Lima'",
    ] {
        assert!(ran.stdout.contains(part), "no {part:?} in:\n{}", ran.stdout);
    }
}

#[test]
fn changes_of_schema_come_back_as_steps() {
    let ran = round_trip(
        "
schema: {id: int not null, old: string, s: 'array<struct<a int, b string>>'}
properties: {delta.columnMapping.mode: id, delta.enableTypeWidening: true}
commits:
  - append: [[1, x, [[2, y]]]]
  - alter: {drop_columns: [old], rename_columns: {s: 'a list', s.element.a: c}, drop_not_null: [id]}
  - evolve: {add_columns: {old: date}, change_type: {id: long}, reorder: [old], add_constraints: {positive: id > 0}}
    append: [[2024-01-01, 3000000000, null]]
  - alter: {set_properties: {delta.columnMapping.mode: none}}
",
    );
    assert!(
        !ran.stderr.contains("note:") && !ran.stdout.contains("overwrite"),
        "{}{}",
        ran.stdout,
        ran.stderr
    );
    ran.says("drop_columns: [old]").says("change_type: {id: long}").says("reorder: [old]");
}

#[test]
fn a_cleaned_log_keeps_its_version_numbers() {
    let spec = "schema: {id: long}\ncommits:\n  - repeat: {times: 5, commits: [{append: ['{{ n }}']}]}\n  - {delete: id = 1, then: [checkpoint, clean_log]}\n  - append: [9]";
    round_trip(spec).says("# version 5").says("clean_log");
}

#[test]
fn awkward_text_survives() {
    round_trip(
        r#"
schema: {"null": string, "a.b": binary, "x: y": "map<string, double>"}
properties: {note: "{{ not a template }}\n# no comment"}
commits:
  - append: [["null", {hex: "00ff"}, {"null": .nan}], [null, "", {"": -0.0}], ["it's\n007", null, null]]
  - delete: "`null` = 'it\\'s\\n007'"
"#,
    );
}

#[test]
fn text_that_yaml_would_read_as_something_else_survives() {
    let words = [
        "NULL",
        "Null",
        "~",
        "TRUE",
        "no",
        "1e3",
        "0x1F",
        "1.10",
        ".inf",
        "2024-01-01",
        "<<",
        "*a",
        "&a",
        "!a",
        "- a",
        "? a",
        "a: b",
        "a #b",
        " a ",
        "[a]",
        "{{ a }}",
        "---",
        "|",
        "\u{1b}[0m",
        "\u{85}",
        "\u{202e}",
        "\r\n",
        "\0",
    ];
    // A JSON string is a YAML one too, once these two characters are escaped.
    let quoted = words.map(|word| {
        serde_json::Value::from(word).to_string().replace('\u{85}', "\\u0085").replace('\u{202e}', "\\u202e")
    });
    let mut spec = "schema: {\"NULL\": string, m: 'map<string, string>', v: variant}\ncommits:\n".to_owned();
    for word in &quoted {
        spec += &format!(
            "  - {{append: [[{word}, {{{word}: {word}}}, {{{word}: {word}}}]], \
             txn: {{app: {word}, version: 1}}, domains: {{{word}: {word}}}}}\n"
        );
    }
    let ran = round_trip(&spec);
    assert!(!ran.stderr.contains("note:"), "{}", ran.stderr);
    assert!(!ran.stdout.contains(['\u{1b}', '\u{85}', '\u{202e}', '\r', '\0']), "{}", ran.stdout);
}

#[test]
fn a_formula_or_an_update_gives_text_and_nulls_as_they_were() {
    let ran = round_trip(
        "
schema: {id: long, digits: string, gap: int}
commits:
  - append: {generate: {count: 20, columns: {id: i, digits: CAST(i AS STRING)}}}
  - update: {set: {digits: null}, where: id = 3}
",
    );
    assert!(!ran.stderr.contains("note:"), "{}", ran.stderr);
    ran.says("generate:").says("update:");
}

#[test]
fn seeded_histories_round_trip() {
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..12 {
        let mut spec = format!(
            "schema: {{a: int, b: int, p: int}}\npartition_by: [{}]\nproperties: {{delta.enableDeletionVectors: {}}}\ncommits:\n  - create:\n",
            if random.bool() { "p" } else { "" },
            random.bool()
        );
        for version in 1..10 {
            let mut value = || ["0", "1", "2", "null"][random.usize(..4)];
            let rows = (0..4)
                .map(|_| format!("[{}, {}, {}]", value(), value(), value()))
                .collect::<Vec<_>>()
                .join(", ");
            let condition = format!("a + b <=> {}", value());
            spec += &match random.u8(..8) {
                0..3 => format!("  - append: [{rows}]\n"),
                3 => format!("  - delete: {condition}\n"),
                4 => format!("  - update: {{set: {{a: b, p: a}}, where: {condition}}}\n"),
                5 => format!("  - overwrite: [{rows}]\n"),
                6 => format!("  - restore: {}\n", random.u8(..version)),
                _ => "  - optimize:\n".to_owned(),
            };
        }
        round_trip(&spec);
    }
}

#[test]
fn what_is_left_out_is_listed_but_not_who_committed() {
    let project = Project::built(
        "schema: {id: long}\ncommits: [{append: [1]}, {append: [2], actions: [{futureAction: {x: 1}}]}]",
    );
    let commit = format!("{TABLE}/_delta_log/00000000000000000001.json");
    let who = r#"{"commitInfo":{"userName":"someone@example.com","clusterId":"cluster-7","notebook":{"notebookId":"77777"},"#;
    project.write(&commit, project.read(&commit).replace(r#"{"commitInfo":{"#, who));
    let ran = project.dat(&["import", TABLE]).exits(0);
    assert!(
        ran.stdout.contains("# - version 1: the unknown action `futureAction` is left out"),
        "{}",
        ran.stdout
    );
    assert!(
        ["someone", "cluster-7", "77777"]
            .iter()
            .all(|secret| !ran.stdout.contains(secret) && !ran.stderr.contains(secret))
    );
}

#[test]
fn a_big_table_is_refused_until_it_is_narrowed() {
    let project = Project::built(
        "schema: {id: long, secret: string}\ncommits:\n  - append: {generate: {count: 10001, columns: {id: i, secret: \"'hidden'\"}}}\n  - delete: id = 1\n  - append: [[0, hidden]]",
    );
    assert_eq!(project.dat(&["import", TABLE]).exits(2).says("too big").says("--where").stdout, "");
    let narrowed = project
        .dat(&["import", TABLE, "--where", "id < 3", "--columns", "id", "--from", "1", "--to", "1"])
        .exits(0);
    assert!(!narrowed.stdout.contains("hidden"));
    assert_eq!(Project::built(&narrowed.stdout).rows("read_v1"), ["[0]", "[2]"]);
    project.dat(&["import", TABLE, "--columns", "di"]).exits(2).says("no column `di`");
    project.dat(&["import", TABLE, "--where", "id <"]).exits(2).says("--where fails");
    project.dat(&["import", TABLE, "--to", "9"]).exits(2).says("there is no version 9");
}

#[test]
fn a_table_that_breaks_its_own_rules_loses_them_openly() {
    let project = Project::built(
        "schema: {id: long}\nproperties: {delta.constraints.small: id < 99}\ncommits: [{append: [50]}]",
    );
    let commit = format!("{TABLE}/_delta_log/00000000000000000000.json");
    project.write(&commit, project.read(&commit).replace("id < 99", "id < 10"));
    project.dat(&["import", TABLE]).exits(0).says("the property `delta.constraints.small` is left out");
}

#[test]
fn no_spec_is_printed_that_fails_its_check_and_no_file_is_replaced() {
    let project =
        Project::built("schema: {id: long, p: string}\npartition_by: [p]\ncommits: [{append: [[1, a]]}]");
    project.dat(&["import", TABLE, "--out-file", "specs/t.yaml"]).exits(2).says("exists");
    project.dat(&["import", TABLE, "--out-file", &format!("{TABLE}/t.yaml")]).exits(2).says("Delta table");
    assert_eq!(
        project
            .dat(&["import", TABLE, "--columns", "p"])
            .exits(2)
            .says("version 0 cannot be said in a spec")
            .stdout,
        ""
    );
}

#[test]
fn a_row_is_held_once_however_many_versions_have_it() {
    // A copy of these rows for each version would be past the limit on memory.
    let table = "schema: {id: long, s: string}\nproperties: {delta.enableDeletionVectors: true}\ncommits:
  - append: {generate: {count: 40, columns: {id: i, s: \"repeat('a', 100000)\"}}}";
    let deletes: String = (0..22).map(|n| format!("\n  - delete: id = {n}")).collect();
    let columns: String = (0..60).map(|n| format!("\n  - alter: {{add_columns: {{c{n}: int}}}}")).collect();
    let project = Project::built(&format!("{table}{deletes}{columns}\nversions: latest"));
    project.dat(&["import", TABLE]).exits(0).says("at 83 versions");
}

#[test]
fn vectors_that_grow_and_shrink_come_back_under_a_filter() {
    let project = Project::built(
        "schema: {id: long}\nproperties: {delta.enableDeletionVectors: true}\ncommits:
  - append: {generate: {count: 12, columns: {id: i}}}
  - delete: id IN (0, 1)
  - delete: id IN (4, 5)
  - delete: id = 9
  - restore: 0
  - delete: id = 7
versions: all",
    );
    let ran = project.dat(&["import", TABLE, "--from", "1", "--where", "id % 2 = 1"]).exits(0);
    let again = Project::built(&format!("{}versions: [1, 2, 3, 4, 5]\n", ran.stdout));
    for version in 1..=5 {
        let check = format!("read_v{version}");
        let mut odd = project.rows(&check);
        odd.retain(|row| row.trim_matches(['[', ']']).parse::<i64>().unwrap() % 2 == 1);
        assert_eq!(again.rows(&check), odd, "{}", ran.stdout);
    }
}

#[test]
fn a_row_of_mostly_nulls_names_its_values_and_the_nulls_that_a_default_would_fill() {
    let columns: String = (0..20).map(|n| format!(", c{n}: int")).collect();
    round_trip(&format!(
        "schema: {{id: int, filled: {{type: int, default: '7'}}{columns}}}\ncommits: [append: [{{id: 1, filled: null}}]]"
    ))
    .says("{id: 1, filled: null}");
}

mod corpus {
    use super::assert_same_history;
    use crate::real_tables::{TableState, real_tables};
    use crate::support::Project;

    /// Each of these has a million rows.
    pub const TOO_BIG: [&str; 2] =
        ["delta/parquet-decimal-dictionaries", "delta/parquet-decimal-dictionaries-v2"];

    #[test]
    #[ignore = "needs DAT_CORPUS"]
    fn real_tables_import_and_build_to_the_same_rows() {
        let project = Project::empty();
        let mut valid = real_tables();
        valid.retain(|table| table.state == TableState::Valid);
        let mut imported = Vec::new();
        for (number, table) in valid.iter().enumerate() {
            let file = format!("specs/t{number}.yaml");
            let ran = project.dat(&["import", table.root.to_str().unwrap(), "--out-file", &file]);
            if TOO_BIG.contains(&table.name) {
                ran.exits(2).says("too big to be a spec");
            } else {
                ran.exits(0);
                imported.push((number, &table.root));
            }
        }
        project.dat(&["build"]).exits(0);
        for (number, root) in &imported {
            assert_same_history(root, &project.path(&format!("out/tables/generated/t{number}/delta")));
        }
        println!("{} of {} valid tables round-trip", imported.len(), valid.len());
    }
}

/// `REPLACE TABLE` changes the mapping mode, the clustering and the constraints together with the schema.
#[test]
fn a_table_that_is_replaced_whole_comes_back() {
    let ran = round_trip(
        "
schema: {id: long, s: string}
cluster_by: [id]
properties: {delta.columnMapping.mode: name, delta.enableChangeDataFeed: true}
write: {change_files: always}
commits:
  - append: [[1, a]]
  - evolve: {unset_properties: [delta.columnMapping.mode], add_constraints: {k: b > 1}, cluster_by: [b]}
    overwrite: {schema: {a: double, b: int}, rows: [[0.5, 2]]}
  - evolve: {set_properties: {delta.columnMapping.mode: id}, add_constraints: {l: a > 1}}
    overwrite: [[1.5, 3]]
",
    );
    for wanted in ["cluster_by: [b]", "k: b > 1", "delta.columnMapping.mode: id"] {
        assert!(ran.stdout.contains(wanted), "{wanted} is not in\n{}", ran.stdout);
    }
    assert!(!ran.stdout.contains("fault"), "{}", ran.stdout);
}

#[test]
fn a_variant_may_have_the_empty_key() {
    for write in ["{}", "{shred: {v: 'struct<a long>'}}"] {
        let ran = round_trip(&format!(
            "{{schema: {{v: variant}}, properties: {{delta.enableVariantShredding: true}}, write: {write},
              commits: [append: [{{v: {{a: 1, b: {{'': 2}}}}}}]]}}"
        ));
        assert!(!ran.stdout.contains("fault"), "{}", ran.stdout);
    }
}
