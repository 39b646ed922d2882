//! `dat diff` names every change of meaning, and says truly how far it reaches.

use super::diff;
use crate::support::{Project, Ran};

/// No check reads any version but the last, which undoes all that came before it.
const TEMPLATE: &str = "
description: <description>
covers: [<covers>]
tags: [<tag>]
source: <source>
schema: {id: long not null, n: <type>, s: {type: string, comment: <comment>}}
versions: latest
level: <level>
may_refuse: <may_refuse>
write: {compression: <compression>}
commits:
  - append: [[1, <row>, a], [2, 2, b], [3, 3, c]]
    txn: {app: loader, version: <txn>}
  - merge: {key: [id], rows: [[1, 5, m], [9, <source_row>, x]], when_not_matched: ignore, when_matched: <matched>}
    at: <time>
    domains: {app: <domain>}
  - delete: <condition>
    then: [<upkeep>]
  - update: {set: {n: <update>}, where: id = 3}
    refuses: [{append: [[null, <refused>, z]]}]
  - alter: {set_properties: {note: <property>}}
    actions: [{futureAction: {x: <action>}}]
  - evolve: {unset_properties: [note]}
    append: {generate: {count: 3, columns: {id: i + <formula>}}}
    then: [checkpoint, <cleaning>]
  - overwrite: {schema: {id: long}, rows: [<last_row>]}
    at: 2025-01-01T00:00:00Z
    write: {stats: <stats>}
    txn: {app: loader, version: 1000}
    domains: {app: null}
tamper: [{replace: notes.txt, text: <tamper>}]
reads: [{name: some, where: id > <filter>}]
";

const ANSWERS: &str = "answers moved";
const HISTORY: &str = "history changed";
const BYTES: &str = "only bytes changed";
const LABELS: &str = "only labels changed";

/// Each blank of the template, the two texts that can fill it, and the kind of change from one to the other.
/// The diff must show the second text, whichever way the change goes.
const BLANKS: [(&str, [&str; 2], &str); 28] = [
    ("description", ["First", "Second"], LABELS),
    ("covers", ["dv.apply", "dv.index"], LABELS),
    ("tag", ["red", "green"], LABELS),
    ("source", ["https://example.com/1", "https://example.com/2"], LABELS),
    ("compression", ["gzip", "zstd"], BYTES),
    ("stats", ["full", "counts"], BYTES),
    ("type", ["int", "short"], HISTORY),
    ("comment", ["early", "late"], HISTORY),
    ("row", ["111", "777"], HISTORY),
    ("txn", ["41", "42"], HISTORY),
    ("source_row", ["555", "666"], HISTORY),
    ("matched", ["update", "delete"], HISTORY),
    ("time", ["2024-02-01T00:00:00Z", "2024-03-01T00:00:00Z"], HISTORY),
    ("domain", ["north", "south"], HISTORY),
    ("condition", ["id = 2", "id IN (2, 99)"], HISTORY),
    ("upkeep", ["", "compact_log"], HISTORY),
    ("update", ["888", "999"], HISTORY),
    ("refused", ["321", "654"], HISTORY),
    ("property", ["draft", "final"], HISTORY),
    ("action", ["left", "right"], HISTORY),
    ("formula", ["5000", "6000"], HISTORY),
    ("cleaning", ["checksum", "clean_log"], HISTORY),
    ("tamper", ["before", "after"], HISTORY),
    ("level", ["must", "should"], ANSWERS),
    ("may_refuse", ["false", "true"], ANSWERS),
    ("last_row", ["7001", "7002"], ANSWERS),
    ("filter", ["-71", "-72"], ANSWERS),
    ("nothing", ["", ""], "No table has changed"),
];

fn spec_with(choices: &[bool]) -> String {
    let mut spec = TEMPLATE.to_owned();
    for ((blank, texts, _), choice) in BLANKS.iter().zip(choices) {
        spec = spec.replace(&format!("<{blank}>"), texts[usize::from(*choice)]);
    }
    spec
}

#[test]
fn any_one_change_to_a_spec_is_named() {
    let mut random = fastrand::Rng::with_seed(13);
    for (position, (blank, texts, kind)) in BLANKS.iter().enumerate() {
        let mut choices: Vec<bool> = BLANKS.iter().map(|_| random.bool()).collect();
        let old = spec_with(&choices);
        choices[position] = !choices[position];
        let new = format!("# Another text, so that both sides are built.{}", spec_with(&choices));
        let shown = diff(&[("t", &old)], &[("t", &new)], &[]).exits(0).stdout;
        let words = if *blank == "may_refuse" { "(may refuse)" } else { texts[1] };
        assert!(shown.contains(kind) && shown.contains(words), "{blank}:\n{shown}\n{old}");
    }
}

fn diff_of(old: &str, new: &str) -> Ran {
    diff(&[("t", old)], &[("t", new)], &[]).exits(0)
}

#[test]
fn a_value_shows_beside_a_new_type_name_or_column() {
    let old = "schema: {id: int}\ncommits: [{append: [111, 5]}]";
    for (schema, rows, shown) in [
        ("{id: long}", "[777, 5]", "- 111\n  + 777\n"),
        ("{key: int}", "[777, 5]", "id → key\n  - 111\n  + 777\n"),
        ("{id: int, n: int}", "[[111, 777], [5, null]]", "- 111  null\n  + 111  777\n"),
    ] {
        diff_of(old, &format!("schema: {schema}\ncommits: [{{append: {rows}}}]")).says(shown);
    }
}

#[test]
fn a_comment_or_an_order_shows_beside_another_change_of_schema() {
    let spec = |schema: &str| format!("schema: {schema}\ncommits: [create]");
    diff_of(
        &spec("{a: int, b: {type: int, comment: old}, c: int, d: int}"),
        &spec("{a: long, b: {type: int, comment: new}, d: int, c: int}"),
    )
    .says("+a long")
    .says("comment=\"new\"")
    .says("in another order");
}

#[test]
fn long_texts_are_cut_but_not_where_they_differ() {
    let spec = |last: char| {
        let long = format!("{}{last}", "a".repeat(3000));
        format!(
            "description: {long}\nschema: {{s: string}}\nproperties: {{p: {long}}}\ncommits: [{{append: [{long}]}}]"
        )
    };
    let shown = diff_of(&spec('X'), &spec('Y')).stdout;
    assert_eq!((shown.matches("aX").count(), shown.matches("aY").count()), (3, 3), "{shown}");
    assert!(shown.len() < 3000, "{shown}");
}

#[test]
fn the_order_of_rows_is_only_bytes_unless_it_gives_them_their_ids() {
    let spec = |tracking: bool, rows: &str| {
        format!(
            "schema: {{id: int}}\nproperties: {{delta.enableRowTracking: {tracking}}}\ncommits: [{{append: {rows}}}]"
        )
    };
    diff_of(&spec(false, "[1, 2]"), &spec(false, "[2, 1]")).says(BYTES);
    diff_of(&spec(true, "[1, 2]"), &spec(true, "[2, 1]")).says(HISTORY).says("version 0: other row ids");
}

#[test]
fn a_new_error_code_is_named() {
    let spec = |code: &str| {
        format!(
            "schema: {{id: int}}\ncommits: [{{append: [1]}}]\ntamper: [{{remove: {{data: 0}}}}]\n\
             diagnostics: [7101]\ninvalid: {code}"
        )
    };
    diff_of(&spec("ONE"), &spec("OTHER")).says(ANSWERS).says("ONE → OTHER");
}

#[test]
fn the_file_that_a_refused_operation_reads_is_compared() {
    let project = Project::empty();
    for (folder, value) in [("old", -111), ("specs", -777)] {
        let source = Project::built(&format!("schema: {{id: long}}\ncommits: [{{append: [{value}]}}]"));
        let rows =
            std::fs::read(source.path("out/tables/generated/t/parquet/table_content.parquet")).unwrap();
        project.write(&format!("{folder}/rows.parquet"), rows);
        project.write(
            &format!("{folder}/t.yaml"),
            "schema: {id: {type: long, invariant: id > 0}}\n\
             commits: [{append: [1], refuses: [{append: {from: rows.parquet}}]}]",
        );
    }
    project.dat(&["diff", "old", "specs"]).exits(0).says(HISTORY).says("- -111").says("+ -777");
}

#[test]
fn what_is_cut_is_counted_and_all_shows_it() {
    let spec = |start: u32| {
        format!(
            "schema: {{id: int}}\ncommits:\n  - repeat: {{times: 40, commits: [{{append: ['{{{{ n + {start} }}}}']}}]}}\n  - overwrite: [0]"
        )
    };
    let (old, new) = (spec(1000), spec(2000));
    assert!(!diff_of(&old, &new).says("11 more changes not shown").stdout.contains("2039"));
    let whole = diff(&[("t", &old)], &[("t", &new)], &["--all"]).exits(0).says("version 39:").says("+ 2039");
    assert!(!whole.stdout.contains("not shown"), "{}", whole.stdout);
}

#[test]
fn rows_that_are_too_many_to_list_are_still_compared() {
    let spec = |formula: &str| {
        format!(
            "schema: {{id: long}}\nversions: latest\n\
             commits: [{{append: {{generate: {{count: 2000001, columns: {{id: {formula}}}}}}}}}, {{overwrite: [0]}}]"
        )
    };
    diff_of(&spec("i"), &spec("i + 1")).says("version 0: other rows are inserted\n    … too many to list");
}
