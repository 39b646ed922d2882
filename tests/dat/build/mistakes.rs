//! A mistake in a spec is shown as a compiler would show it, and one run shows them all.

use std::collections::BTreeSet;
use std::path::Path;

use delta_dat::internals::{BuildPlan, SpecFile, on_threads};
use delta_dat::{Code, Diagnostic};

use super::SMALL;
use crate::support::Project;

/// What a build says of a spec with this text.
pub fn diagnostics_of(text: &str) -> Vec<Diagnostic> {
    on_threads(1, || {
        let mut plan = BuildPlan::of_files(vec![SpecFile::from_text(Path::new("t.yaml"), text)], &[])?;
        plan.try_out(&|_| "/t".into(), |_, _| Ok(()))?;
        Ok(plan.diagnostics())
    })
    .unwrap()
}

/// The lines of a case's spec, followed by each of the usual keys that it lacks.
pub fn completed_lines(spec: &str) -> Vec<&str> {
    let mut lines: Vec<&str> = spec.split(';').collect();
    for usual in USUAL {
        let (key, _) = usual.split_once(':').unwrap();
        if !lines.iter().any(|line| line.starts_with(key)) {
            lines.push(usual);
        }
    }
    lines
}

/// The line and the column of the `§`, each counted from 1.
fn marked_place(lines: &[&str]) -> (u64, u64) {
    for (index, line) in lines.iter().enumerate() {
        if let Some(column) = line.chars().position(|c| c == '§') {
            return (index as u64 + 1, column as u64 + 1);
        }
    }
    panic!("no place is marked in {lines:?}");
}

/// Each case is `CODE | text of the diagnostic | spec`, where `§` marks the place and `;` ends a line.
/// A spec without a schema or commits gets these.
const USUAL: [&str; 2] = ["schema: {id: long not null, name: string}", "commits: [append: [[1, a]]]"];
const CASES: &str = r#"
1101 | leave the colons out | schema:;  s: struct<a§: int>
1101 | second YAML document | schema: {a: int};commits: [create];---;§a: 1
1101 | quote a template | write: {stats: {§{ x }}}
1101 | has no meaning | tags: [§!!binary aGk=]
1102 | also on line 1 | tags: [a];§"tags": [b]
1102 | names ignore case | commits: [append: [{id: 1, §ID: 2}]]
1102 | the key 1 twice | schema: {m: "map<int,int>"};commits: [append: [[{1: 1, §01: 2}]]]
1104 | did you mean `mode`? | matrix: {mode: [a]};tags: [§"{{ mod }}"]
1104 | name a value in `vars` | vars: {a: 1};tags: [§"{% set b = a %}"]
1104 | bad template: too many arguments | vars: {a: 1};tags: [§"{{ a|abs(1) }}"]
1201 | did you mean `partition_by`? | §partitionBy: [name]
1201 | did you mean `append`? | commits: [§apend: [[1, a]]]
1202 | a merge needs `key` or `on` | commits: [§merge: {rows: []}]
1202 | expected one of these keys | commits: [§{txn: {app: a, version: 1}}]
1203 | did you mean `zstd`? | write: {compression: §zstandard}
1203 | expected an expression | commits: [create, {delete: §[a]}]
1204 | cannot stand beside `append` | commits: [{append: [], §delete: id = 1}]
1204 | cannot stand beside `at` | commits: [{empty: , at: 2024-01-01, after: §1s}]
1204 | no other matcher | reads: [{name: r, version: 9, expect: §{error: X, count: 1}}]
1205 | letters, digits | name: §a b
1206 | check `read_latest` already | reads: [name: §latest]
1301 | long | schema: {id: §lng};commits: [append: [1]]
1302 | did you mean `name`? | commits: [append: [{id: 1, §nme: a}]]
1302 | single quotes | commits: [create, update: {set: {name: §'Oslo'}}]
1302 | did you mean `name`? | reads: [{name: r, columns: [§nam]}]
1303 | expected 2 values, found 3 | commits: [append: [§[1, a, b]]]
1304 | -128 to 127 | schema: {b: byte};commits: [append: [§128]]
1304 | 2 after it | schema: {d: "decimal(4,2)"};commits: [append: [§1.005]]
1304 | is not UTF-8 | schema: {b: binary, n: int};partition_by: [b];commits: [§append: [[{hex: ff}, 1]]]
1304 | which is finer | schema: {t: timestamp};write: {timestamps: millis};commits: [§append: ["2024-01-01 00:00:00.0001"]]
1304 | 128 | schema: {b: byte};commits: [append: {generate: {count: 20000, columns: {b: §i}}}]
1305 | `id` is `not null` | commits: [append: [[§null, a]]]
1305 | `id` is `not null` | commits: [append: [§{name: a}]]
1305 | `a.element` is `not null` | schema: {a: array<int not null>};commits: [append: [[[1, §~]]]]
1305 | `id` is `not null` | commits: [append: [[1, a]], update: {set: {id: §null}}]
1305 | empty partition value is null | schema: {p: string not null, n: int};partition_by: [p];commits: [§append: [["", 1]]]
1306 | ignore case | schema: {id: int, §ID: int};commits: [create]
1307 | missing.parquet | commits: [append: {from: §missing.parquet}]
1308 | `age` | commits: [append: {columns: §"id int, age int", rows: [[1, 2]]}]
1404 | expected `FROM` | commits: [sql: DELETE §t]
1401 | expected | commits: [create, delete: §id = = 1]
1402 | boolean | commits: [create, delete: §id + 1]
1403 | zero | commits: [append: [[1, a]], delete: §1 / (id - 1) > 0]
1501 | needs (3, 7) | protocol: §{reader: 1, writer: 2};properties: {delta.enableDeletionVectors: true}
1502 | did you mean `deletionVectors`? | features: [§deletionVector]
1502 | delta.columnMapping.mode: name | commits: [create, alter: {rename_columns: {§name: n}}]
1502 | delta.enableTypeWidening | schema: {n: int};commits: [create, alter: {change_type: {§n: long}}]
1502 | delta.enableDeletionVectors | write: {deletes: §vector};commits: [append: [[1, a]], delete: id = 1]
1502 | not both | schema: {§a: int, b: int};partition_by: [a];cluster_by: [b];commits: [create]
1502 | excludes deletion vectors | schema: {§a: int};commits: [create];properties: {delta.enableIcebergCompatV2: true, delta.columnMapping.mode: id, delta.enableDeletionVectors: true}
1502 | still uses it | schema: {t: timestamp_ntz};commits: [create, alter: {drop_features: [§timestampNtz]}]
1503 | `delta.appendOnly` cannot be `yes` | properties: {delta.appendOnly: §yes}
1503 | did you mean `delta.enableDeletionVectors`? | properties: {§delta.enableDeletionVector: true}
1504 | breaks the constraint `c` | properties: {delta.constraints.c: name > 'a'};commits: [append: [[1, b], §[2, null]]]
1504 | breaks the constraint `c` | commits: [append: [[1, a]], §alter: {add_constraints: {c: id > 1}}]
1504 | generates `b` | schema: {a: int, b: {type: int, generated: a + 1}};commits: [append: [§[1, 3]]]
1504 | identity column | schema: {n: {type: long, identity: {}}};commits: [append: [§1]]
1504 | overwrite's `where` | commits: [create, overwrite: {where: id = 1, rows: [§[2, a]]}]
1505 | append-only | properties: {delta.appendOnly: true};commits: [append: [[1, a]], §delete: id = 1]
1505 | two source rows | commits: [append: [[1, a]], merge: {key: [id], rows: [[1, b], §[1, c]]}]
1505 | `vacuum` has removed | commits: [append: [[1, a]], {overwrite: [], then: vacuum}, §restore: 0]
1505 | holds void | schema: {n: int, a: array<void>};commits: [§append: [[1, []]]]
1505 | commit of their own | commits: [append: [[1, a]], {empty: , evolve: §{cluster_by: [id]}}]
1506 | does not widen | properties: {delta.enableTypeWidening: true};commits: [create, alter: {change_type: {id: §int}}]
1506 | cannot be a partition column | schema: {a: array<int>, n: int};partition_by: [§a];commits: [create]
1506 | would break the expression | properties: {delta.columnMapping.mode: id, delta.constraints.c: id > 0};commits: [create, alter: {drop_columns: [§id]}]
1507 | not later than | commits: [create, {empty: , at: §2024-01-01}]
1508 | there is none | commits: [{create: , then: [§clean_log]}]
1508 | excludes multi-part | features: [v2Checkpoint];commits: [{create: , then: [§{checkpoint: {parts: 2}}]}]
1509 | no such data file | tamper: [§{remove: {data: 0, index: 1}}]
1509 | invalid: CODE | tamper: [§{truncate: {data: 0}, bytes: 4}]
1509 | edited actions change | partition_by: [name];tamper: [§{edit: {commit: 0}, action: add, set: {partitionValues.name: b}}]
1509 | edited actions change | tamper: [§{edit: {commit: 0}, action: add, set: {path: gone.parquet}}]
1509 | edited actions change | tamper: [§{edit: {commit: 0}, action: metaData, set: {schemaString.fields.1.name: other}}]
1509 | edited actions change | commits: [create, empty];tamper: [§{replace: {commit: 1}, text: not json}]
1602 | is gone | commits: [create, {empty: , then: checkpoint}, empty];tamper: [remove: {commit: 1}];reads: [{name: §r, timestamp: 2024-01-01T00:00:01Z}]
1602 | cannot follow | properties: {delta.enableChangeDataFeed: true, delta.columnMapping.mode: name};commits: [append: [[1, a]], overwrite: {schema: {id: long}, rows: []}];reads: [{name: §r, changes: {from: 0}}]
1601 | - 2 | commits: [{append: [[1, a]], expect: {rows: §[[2, a]]}}]
1601 | expected 2 rows, found 1 | commits: [{append: [[1, a]], expect: {count: §2}}]
1601 | `contains` is not there | commits: [{append: [[1, a]], expect: {contains: [§{name: b}]}}]
1601 | `excludes` is there | commits: [{append: [[1, a]], expect: {excludes: [§{name: a}]}}]
1601 | one is [1, null] | commits: [{append: [[1, null]], expect: {all: §name = 'a'}}]
1601 | at least 1 row | commits: [{append: [[1, a]], expect: {any: §id = 2}}]
1601 | expected no row | commits: [{append: [[1, a]], expect: {none: §id = 1}}]
1601 | expected 2 rows | commits: [{append: [[1, a]], expect: {exactly: §{count: 2, where: id = 1}}}]
1601 | at least 2 rows | commits: [{append: [[1, a]], expect: {at_least: §{count: 2}}}]
1601 | at most 1 row | commits: [{append: [[1, a], [1, a]], expect: {at_most: §{count: 1}}}]
1601 | 2 live data files, found 1 | commits: [{append: [[1, a]], expect: {files: §2}}]
1601 | {reader: 1, writer: 2 | commits: [{create: , expect: {protocol: §{writer: 3}}}]
1601 | such `add` action | commits: [{append: [[1, a]], expect: {log: [§{action: add, has: {stats.numRecords: 2}}]}}]
1601 | such `add` action | commits: [{append: [[1, a]], expect: {log: [§{action: add, lacks: stats}]}}]
1601 | not those of `expect` | schema: {x: double};commits: [{append: [-0.0], expect: {rows: §[0.0]}}]
1601 | not those of `expect` | commits: [{append: [[1, a], [1, a]], expect: {rows: §[[1, a]]}}]
1601 | returns rows here | reads: [{name: r, expect: {error: §X}}]
1601 | nothing in the spec breaks it | invalid: §X
1601 | need not refuse it | commits: [{append: [[1, a]], refuses: [§delete: id = 1]}]
1603 | `read_latest` | tamper: [§{edit: {commit: 0}, action: add, set: {stats.numRecords: 2}}]
1604 | gives [] for the table | diagnostics: §[8102]
1402 | write "'2024-03-01'" | commits: [create, update: {set: {name: §'2024-03-01'}}]
1402 | write "'2024-03-01'" | schema: {d: date};commits: [create, update: {set: {d: §2024-03-01}}]
1202 | names no column | commits: [create, §update: {where: id = 1}]
1102 | is set twice | commits: [create, update: {set: {id: 1}, values: {id: §2}}]
1304 | a whole number | commits: [create, update: {values: {id: §id + 1}}]
1304 | no NaN | schema: {v: variant};commits: [append: [§.NaN]]
1305 | `id` is `not null` | commits: [append: [[§NULL, a]]]
1101 | not what its tag | tags: [§!!null a]
1503 | from 1 to 7 | properties: {delta.minWriterVersion: §8}
1503 | did you mean `delta.minReaderVersion`? | properties: {§delta.minreaderversion: 2}
1503 | did you mean `delta.enableChangeDataFeed`? | properties: {§delta.enableChangeDataCapture: true}
1503 | did you mean `delta.logRetentionDuration`? | commits: [create, alter: {set_properties: {§delta.logRetensionDuraton: x}}]
1503 | did you mean `delta.constraints.c`? | properties: {§delta.constraint.c: id > 0}
1503 | expected supported | properties: {delta.feature.appendOnly: §disabled}
1502 | did you mean `deletionVectors`? | properties: {§delta.feature.deletionVector: supported}
1602 | no version 1 | reads: [{name: §r, version: 1}]
1602 | not enabled at version 0 | reads: [{name: §r, changes: {from: 0}}]
1510 | nothing happens | live: [{name: §s, engine: read}]
1510 | has no catalog | live: [{name: s, engine: read, fault: {at: §catalog, do: fail}}]
1510 | whose reply from a catalog | live: [{name: s, engine: {append: [[1, a]]}, fault: {at: commit, do: lose_reply, resend: §conflict}}]
1510 | in a local folder | features: [catalogManaged];live: [{name: s, engine: {append: [[1, a]]}, fault: {at: §data, do: fail}}]
1510 | neither cut a download | features: [catalogManaged];live: [{name: s, engine: {append: [[1, a]]}, fault: {at: commit, do: §kill}}]
1510 | permits an engine no | features: [catalogManaged];live: [{name: s, engine: §vacuum, meanwhile: [optimize]}]
1511 | has no catalog | commits: [create, {append: [[1, a]], published: §false}]
1511 | has no catalog | past_catalog: [§optimize]
1511 | does not go through the catalog | commits: [create, {alter: {add_features: [catalogManaged]}, published: §false}]
1511 | published in order | features: [catalogManaged];commits: [create, {append: [[1, a]], published: false}, {append: [[2, a]], published: §true}]
1511 | holds every unpublished | features: [catalogManaged];commits: [create, {append: [[1, a]], published: false, in_catalog: §false}]
1511 | names this commit's staged file | features: [catalogManaged];commits: [create, {append: [[1, a]], published: false, staged: §false}]
1511 | only a published version | features: [catalogManaged];commits: [create, {append: [[1, a]], published: false, then: [§checkpoint]}]
1511 | holds earlier commits | features: [catalogManaged];commits: [create, {append: [[1, a]], in_catalog: true}, {append: [[2, a]], then: [checkpoint, §clean_log]}]
1511 | published name already | features: [catalogManaged];commits: [create, {append: [[1, a]], rejected: [§{append: [[2, a]], file: published}]}]
1511 | takes a checkpoint | features: [catalogManaged, v2Checkpoint];commits: [create, {published: false, §alter: {drop_features: [v2Checkpoint]}}]
1511 | cannot remove the files | features: [catalogManaged];past_catalog: [{append: [[1, a]], then: [§vacuum]}]
1602 | reader feature `future` | features: [{name: future, kind: reader}];commits: §[create]
1602 | raw or edited actions | commits: §[{create: , actions: [add: {path: x, partitionValues: {}, size: 1, modificationTime: 1, dataChange: true}]}]
"#;

#[test]
fn each_mistake_has_its_code_its_place_and_its_cause() {
    let mut wrong = Vec::new();
    // Past a limit, and `dat coverage`'s unknown id, have tests of their own.
    let mut triggered = BTreeSet::from(["1103", "1207"].map(str::to_owned));
    for case in CASES.trim().lines() {
        let [code, text, spec] = case.splitn(3, " | ").collect::<Vec<_>>()[..] else { panic!("{case}") };
        let lines = completed_lines(spec);
        let (line, column) = marked_place(&lines);
        let found = diagnostics_of(&lines.join("\n").replace('§', ""));
        let is_right = found.len() == 1
            && found[0].code.to_string() == code
            && found[0].location.line == Some(line)
            && found[0].location.column == Some(column)
            && found[0].to_string().contains(text);
        if !is_right {
            wrong.push(format!(
                "{case}\n{}",
                found.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n")
            ));
        }
        triggered.insert(code.to_owned());
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
    let leaves = Code::all().filter(|code| (1000..2000).contains(&code.number) && code.number % 100 != 0);
    assert_eq!(triggered, leaves.map(|code| code.to_string()).collect());
}

#[test]
fn a_mistake_is_shown_as_a_compiler_would() {
    let project =
        Project::with_specs(&[("t", "schema: {città: string}\ncommits:\n  - append: [{citta: Oslo}]\n")]);
    let expected = "\
error[1302]: unknown column `citta`
 --> specs/t.yaml:3:15
  |
3 |   - append: [{citta: Oslo}]
  |               ^^^^^
  |
  = help: did you mean `città`?

";
    assert_eq!(project.dat(&["build"]).exits(1).says("1 mistake in specs").stderr, expected);
}

#[test]
fn one_run_reports_every_mistake_of_every_spec() {
    let many = "descripton: x\nschema: {id: int not null, d: dat}\ncommits:\n  - append: [[x, 1], [null, 1], [1]]\n  - delete: nope > 1\n    expect: {none: id +}\nreads: [{name: r, where: idd = 1}]\n";
    let project =
        Project::with_specs(&[("many", many), ("a/twin", SMALL), ("b/TWIN", SMALL), ("sound", SMALL)]);
    let ran = project.dat(&["build"]).exits(1).says("Built 1 table ");
    let codes: Vec<&str> =
        ran.stderr.lines().filter_map(|line| line.strip_prefix("error[")?.get(..4)).collect();
    assert_eq!(
        codes,
        ["1206", "1201", "1301", "1304", "1305", "1303", "1302", "1401", "1302"],
        "{}",
        ran.stderr
    );
}

#[test]
fn a_comma_inside_braces_is_explained() {
    for spec in [
        "schema: {d: decimal(10,2)}\ncommits: [create]",
        "schema:\n  d: {type: decimal(10,2)}\ncommits: [create]",
    ] {
        let found = diagnostics_of(spec);
        assert!(
            !found.is_empty()
                && found.iter().all(|diagnostic| diagnostic.to_string().contains(r#""decimal(10,2)""#)),
            "{found:?}"
        );
    }
}

#[test]
fn a_mistake_in_some_of_a_matrix_names_the_table_once() {
    let found = diagnostics_of(
        "matrix: {n: [1, 200, 300]}\nschema: {b: int}\ncommits: [{append: ['{{ n }}'], expect: {none: b > 100 AND b < 250}}]",
    );
    assert!(matches!(&found[..], [only] if only.message.ends_with("(in `t_200`)")), "{found:?}");
}

#[test]
fn wrong_usage_exits_2() {
    let project = Project::with_specs(&[("table", SMALL)]);
    project.dat(&["build", "nowhere"]).exits(2).says("cannot read nowhere");
    project.dat(&["build", "--only", "tabel"]).exits(2).says("did you mean `table`?");
    project.dat(&["build", "--jobs", "0"]).exits(2);
    project.write("specs/latin1.yaml", b"description: caf\xe9\n");
    project.dat(&["build"]).exits(1).says("not UTF-8");
}

#[test]
fn an_expect_is_judged_up_to_the_first_mistake() {
    let found = diagnostics_of(
        "schema: {a: int}\ncommits: [{append: [1], expect: {count: 5}}, {append: [x], expect: {count: 2}}]",
    );
    assert_eq!(found.iter().map(|diagnostic| diagnostic.code.number).collect::<Vec<_>>(), [1601, 1304]);
}

#[test]
fn a_column_is_not_replaced_in_the_commit_that_ends_column_mapping() {
    let found = diagnostics_of(
        "schema: {a: int, b: int}\nproperties: {delta.columnMapping.mode: name}\n\
         commits: [append: [[1, 2]], alter: {drop_features: [columnMapping], drop_columns: [b], add_columns: {b: int}}]",
    );
    assert!(matches!(&found[..], [only] if only.message.contains("belongs to another column")), "{found:?}");
}
