//! The engine interface: typed requests, locations, and rows as a stream.

use std::path::Path;
use std::sync::Mutex;

use delta_dat::arrow::array::RecordBatch;
use delta_dat::internals::{Selection, WriterPlan, run_suite};
use delta_dat::testing::{
    Answer, CheckResult, Deltalake, Engine, Failure, Greeting, Outcome, Request, RowStream, TableLocation,
};
use delta_dat::{Query, Suite};
use serde_json::{Value as Json, json};

use super::adapters::greetings::fits;
use super::{Project, TWO_ROWS, spec};

type StreamEnd = fn() -> Option<Result<RecordBatch, Failure>>;

/// Streams the latest version's rows whatever it is asked, and then ends in its own way.
struct Lazy {
    greeting: Greeting,
    end: StreamEnd,
}

impl Engine for Lazy {
    fn greeting(&self) -> &Greeting {
        &self.greeting
    }

    fn ask(&self, table: &Path, _: &Request) -> Result<Answer, Failure> {
        let answer =
            Deltalake::default().ask_at(&TableLocation::local(table)?, &Request::Read(Query::default()))?;
        let Answer::Stream(rows) = answer else { return Err(Failure::Unsupported("no stream".into())) };
        Ok(Answer::Stream(RowStream::new(rows.schema(), rows.chain(std::iter::from_fn(self.end)))))
    }
}

fn result_of<'a>(results: &'a [CheckResult], check: &str) -> &'a CheckResult {
    results.iter().find(|result| result.check == check).unwrap()
}

#[test]
fn a_stream_is_judged_by_how_it_ends() {
    let reads = "reads: [{name: future, version: 9, expect: {error: DELTA_VERSION_NOT_FOUND}}]";
    let project = Project::of_specs([("plain", spec("long", TWO_ROWS, reads))]);
    // The outcome where rows are due, and where a refusal is.
    let ends: [(StreamEnd, [Outcome; 2]); 4] = [
        (|| None, [Outcome::Pass, Outcome::Wrong]),
        (|| Some(Err(Failure::refused("late"))), [Outcome::Error, Outcome::Pass]),
        (|| Some(Err(Failure::Crashed("panicked, it says".into()))), [Outcome::Crash; 2]),
        (|| panic!("late"), [Outcome::Crash; 2]),
    ];
    let mut panicked = Vec::new();
    for (end, expected) in ends {
        let engine = Lazy { greeting: Greeting { ops: vec!["read".into()], ..Greeting::default() }, end };
        let results = run_suite(&project.path("out"), &engine).unwrap();
        assert_eq!(["read_latest", "read_future"].map(|check| result_of(&results, check).outcome), expected);
        panicked.push(result_of(&results, "read_latest").facts.panicked);
    }
    assert_eq!(panicked, [false, false, false, true]);
}

#[test]
fn an_engine_for_folders_gets_only_local_tables() {
    let project = Project::of_specs([("plain", spec("long", TWO_ROWS, ""))]);
    let engine = Lazy { greeting: Greeting::default(), end: || None };
    let request = Request::Read(Query::default());

    let by_path = TableLocation::local(project.path("out/tables/generated/t_plain/delta")).unwrap();
    let by_url = TableLocation::of_url(by_path.url()).unwrap();
    assert!(matches!(engine.ask_at(&by_url, &request).unwrap().drained(), Ok(Answer::Rows(_))));

    let remote = TableLocation::of_url("s3://bucket/sales").unwrap();
    assert!(matches!(engine.ask_at(&remote, &request), Err(Failure::Unsupported(_))));
}

#[test]
fn a_location_prints_no_secret() {
    let table =
        TableLocation::of_url("s3://me:hunter2@bucket/sales").unwrap().with_storage_option("key", "sesame");
    let printed = format!("{table:?}");
    assert!(printed.contains("bucket/sales"), "{printed}");
    assert!(!printed.contains("hunter2") && !printed.contains("sesame"), "{printed}");
    assert_eq!(table.storage_options()["key"], "sesame");
}

const EVERY_WRITE: &str = "
description: Every kind of write.
schema: {id: int, op: string, s: 'struct<a: int>'}
properties: {delta.columnMapping.mode: name, delta.enableTypeWidening: true}
features: [allowColumnDefaults]
commits:
  - append: [[1, a, [1]], [2, b, null]]
  - overwrite: {rows: [[2, c, null]], where: id = 2}
  - update: {set: {op: lower(op)}, where: s.a IS NOT NULL}
  - merge: {key: [id], rows: [[3, d, null]], when_matched: delete}
  - delete: id = 3
  - optimize: {}
  - restore: 4
  - alter: {add_columns: {s.b: long}}
  - alter: {rename_columns: {s.b: c}}
  - alter: {drop_columns: [s.c]}
  - alter: {change_type: {id: long}}
  - alter: {reorder: [op, id, s]}
  - alter: {set_properties: {op: mine}}
  - alter: {unset_properties: [op]}
  - alter: {add_constraints: {positive: id > 0}}
  - alter: {drop_constraints: [positive]}
  - alter: {set_defaults: {id: 7}}
  - alter: {cluster_by: [id]}
  - alter: {add_features: [inCommitTimestamp]}
  - alter: {drop_features: [inCommitTimestamp]}
";

/// Notes each request, and performs none.
struct Noting {
    greeting: Greeting,
    asked: Mutex<Vec<Request>>,
}

impl Engine for Noting {
    fn greeting(&self) -> &Greeting {
        &self.greeting
    }

    fn ask(&self, _: &Path, request: &Request) -> Result<Answer, Failure> {
        self.asked.lock().unwrap().push(request.clone());
        Err(Failure::Unsupported("it only takes notes".into()))
    }
}

fn writes_asked(project: &Project) -> Vec<Request> {
    let ops = "create append overwrite update merge delete optimize restore checkpoint vacuum alter";
    let greeting = Greeting { ops: ops.split(' ').map(String::from).collect(), ..Greeting::default() };
    let engine = Noting { greeting, asked: Mutex::default() };
    let suite = Suite::open(&project.path("out")).unwrap();
    WriterPlan::new(&suite, &Selection::default(), false)
        .unwrap()
        .write(&engine, "writer", 1, &|| ())
        .unwrap();
    engine.asked.into_inner().unwrap()
}

#[test]
fn every_write_is_described_and_fits_the_schema() {
    // A vacuum would leave dat's own table without the files of the earlier steps, so it has a table of its own.
    let upkeep =
        "description: Upkeep.\nschema: {id: int}\ncommits: [{append: [1], then: [checkpoint, vacuum]}]";
    let project = Project::of_specs([("all", EVERY_WRITE.to_owned()), ("upkeep", upkeep.to_owned())]);
    let asked = writes_asked(&project);
    let described: Vec<_> = asked.iter().map(Request::describe).collect();
    for expected in [
        "create, schema: struct<id integer>",
        "append",
        "overwrite, predicate: id = 2",
        "update, set: {op: {sql: lower(op)}}, predicate: s.a IS NOT NULL",
        "merge, key: [id], whenMatched: delete, whenNotMatched: insert",
        "delete, predicate: id = 3",
        "optimize",
        "restore, version: 4",
        "checkpoint",
        "vacuum",
        "alter, addColumns: [{name: b, type: long, nullable: true, metadata: {}}], parent: [s]",
        "alter, renameColumn: {path: [s, b], to: c}",
        "alter, dropColumns: [[s, c]]",
        "alter, changeType: {path: [id], type: long}",
        "alter, reorder: [op, id, s]",
        "alter, setProperties: {op: mine}",
        "alter, unsetProperties: [op]",
        "alter, addConstraint: {sql: id > 0, name: positive}",
        "alter, dropConstraint: positive",
        "alter, setDefault: {sql: 7, column: id}",
        "alter, clusterBy: [[id]]",
        "alter, addFeatures: [inCommitTimestamp]",
        "alter, dropFeature: inCommitTimestamp",
    ] {
        assert!(described.iter().any(|line| line == expected), "no `{expected}` in {described:#?}");
    }
    for request in &asked {
        let line = with_table(json!(request));
        assert!(fits(&project, "WriterLine", &line), "{line}");
    }
}

fn with_table(mut fields: Json) -> Json {
    fields["table"] = json!("/t");
    fields
}

#[test]
fn the_schema_refuses_a_write_or_a_tree_of_another_shape() {
    let project = Project::of_specs([("plain", spec("long", TWO_ROWS, ""))]);
    let deleting = |filter| json!({"op": "delete", "predicate": "a", "filter": filter});
    let sound = deleting(json!({"op": "column", "type": "boolean", "path": ["a"]}));
    assert!(fits(&project, "WriterLine", &with_table(sound)));
    for fields in [
        json!({"op": "append"}),
        json!({"op": "restore", "version": "1"}),
        json!({"op": "alter"}),
        json!({"op": "alter", "renameColumn": {"path": ["a"]}}),
        json!({"op": "merge", "input": "/i", "key": [], "whenMatched": "insert", "whenNotMatched": "insert"}),
        deleting(json!({"op": "column", "type": "boolean"})),
        deleting(
            json!({"op": "not", "type": "boolean", "args": [{"op": "xor", "type": "boolean", "args": []}]}),
        ),
    ] {
        assert!(!fits(&project, "WriterLine", &with_table(fields.clone())), "{fields}");
    }
}
