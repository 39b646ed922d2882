//! Answers with more rows than dat holds in memory.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use arrow::array::RecordBatch;
use delta_dat::BuildOptions;
use delta_dat::testing::{
    Acceptance, Answer, Deltalake, Engine, Failure, Greeting, Request, RowStream, Verdict,
};

use crate::support::Project;

const LARGE: &str = "
schema: {id: long}
properties: {delta.enableChangeDataFeed: true}
versions: latest
commits: [{append: {generate: {count: 120000, columns: {id: i}}}}]
reads: [{name: few, where: id < 3}, {name: feed, changes: {from: 0}}]
";

const PADDED: &str = "
schema: {code: char(8)}
commits: [{append: {generate: {count: 120000, columns: {code: 'CAST(i AS STRING)'}}}}]
";

type Batches = Vec<Result<RecordBatch, Failure>>;
/// Changes an answer, given how often the engine has been asked before.
type Alteration = fn(&mut Batches, usize);

/// The built-in engine, but it ignores filters and alters its rows.
struct Altering {
    engine: Deltalake,
    alter: Alteration,
    asked: AtomicUsize,
}

impl Engine for Altering {
    fn greeting(&self) -> &Greeting {
        self.engine.greeting()
    }

    fn ask(&self, table: &Path, request: &Request) -> Result<Answer, Failure> {
        let request = match request {
            Request::Read(_) => &Request::Read(Default::default()),
            other => other,
        };
        let Answer::Rows(rows) = self.engine.ask(table, request)? else { panic!("no rows") };
        let mut batches = Vec::from_iter(rows.batches.into_iter().map(Ok));
        (self.alter)(&mut batches, self.asked.fetch_add(1, Ordering::Relaxed));
        let schema = batches[0].as_ref().unwrap().schema();
        Ok(Answer::Stream(RowStream::new(schema, batches.into_iter())))
    }
}

/// The verdict as text, and how often the engine was asked.
fn verdict(acceptance: &Acceptance, id: &str, alter: Alteration) -> (String, usize) {
    let engine = Altering { engine: Deltalake::default(), alter, asked: AtomicUsize::new(0) };
    let text = match acceptance.clone().only([id]).cases().unwrap()[0].run(&engine).unwrap() {
        Verdict::Passed => "passed".to_owned(),
        Verdict::Skipped(why) => format!("skipped: {why}"),
        Verdict::Failed(why) => why,
        other => panic!("{id} is {other:?}"),
    };
    (text, engine.asked.into_inner())
}

/// Loses the second row of the first batch, and gives the first twice.
fn repeat_a_row(batches: &mut Batches, _asked: usize) {
    let first = batches.remove(0).unwrap();
    batches.extend([first.slice(0, 1), first.slice(0, 1), first.slice(2, first.num_rows() - 2)].map(Ok));
}

fn drop_last_column(batches: &mut Batches, _asked: usize) {
    for batch in batches.iter_mut().flatten() {
        batch.remove_column(batch.num_columns() - 1);
    }
}

#[test]
fn a_large_answer_is_judged_as_a_small_one_is() {
    let project = Project::with_specs(&[("large", LARGE), ("padded", PADDED)]);
    let suite = Acceptance::build(&BuildOptions::new([project.path("specs")], project.path("out"))).unwrap();
    let cases: [(&str, Alteration, &str, usize); 10] = [
        ("large/read_latest", |batches, _| batches.reverse(), "passed", 1),
        ("large/read_latest", repeat_a_row, "1 missing (-), 1 unexpected (+)\n  id\n- 1\n+ 0", 2),
        ("large/read_latest", |batches, _| batches.truncate(1), "expected 120000 rows, got 1000:", 1),
        ("large/read_few", |_, _| {}, "expected 3 rows, got 120000: 0 missing (-), 119997 unexpected", 2),
        ("large/read_latest", |batches, _| batches.push(Err(Failure::refused("late"))), "late", 1),
        ("large/read_latest", drop_last_column, "expected columns (id), got ()", 1),
        ("large/feed_cdf", drop_last_column, "skipped: its changes have no _commit_timestamp", 1),
        ("padded/read_latest", |_, _| {}, "passed", 1),
        ("padded/read_latest", repeat_a_row, "1 missing (-), 1 unexpected (+)", 1),
        (
            "large/read_latest",
            |batches, asked| batches.truncate(batches.len() + asked - 1),
            "got 119000 that differ; asked again, it did not give the same answer",
            2,
        ),
    ];
    for (id, alter, part, times) in cases {
        let (text, asked) = verdict(&suite, id, alter);
        assert!(text.contains(part), "{id}: no `{part}` in {text}");
        assert_eq!(asked, times, "{id}: {text}");
    }
}
