//! Holds an engine's rows to the expected ones: in memory if they are few, and else as they stream by.

use arrow::array::RecordBatch;
use arrow::datatypes::Schema as ArrowSchema;

use super::Outcome;
use super::judge::Judgement;
use crate::compare::{
    ArrowRows, BatchSource, Glance, LARGE_ROWS, Mismatch, Rows, StreamedComparison, compare,
};
use crate::engine::{Answer, Failure, Greeting, RowStream};
use crate::error::Result;
use crate::protocol::Schema;
use crate::protocol::keys::{COMMIT_TIMESTAMP, COMMIT_VERSION};
use crate::suite::format::{Check, CheckKind, expected_file};
use crate::suite::read::{BuiltRows, BuiltTable};
use crate::text::count;

/// The columns in which an answer is compared.
///
/// They are all those of the check, unless that reads a whole change feed. The protocol gives the feed's columns
/// no order, and only recommends the commit's version and time, so an answer that is right but for lacking those
/// is unsupported and not wrong.
struct ComparedColumns {
    schema: Schema,
    is_whole_feed: bool,
    /// Each with its position, once those before it in this list are gone.
    lacking: Vec<(&'static str, usize)>,
}

impl ComparedColumns {
    fn new(check: Option<&Check>, expected: &Schema, actual: &ArrowSchema) -> Self {
        let is_whole_feed =
            check.is_some_and(|check| check.kind == CheckKind::Cdf && check.query.columns.is_none());
        let mut columns = Self { schema: expected.clone(), is_whole_feed, lacking: Vec::new() };
        for name in [COMMIT_VERSION, COMMIT_TIMESTAMP] {
            if is_whole_feed
                && actual.index_of(name).is_err()
                && let Some(position) = columns.schema.index_of(name)
            {
                columns.schema.fields.remove(position);
                columns.lacking.push((name, position));
            }
        }
        columns
    }

    fn of_expected(&self, mut batch: RecordBatch) -> RecordBatch {
        for (_, position) in &self.lacking {
            batch.remove_column(*position);
        }
        batch
    }

    fn of_actual(&self, rows: ArrowRows) -> ArrowRows {
        if self.is_whole_feed { rows.in_order_of(&self.schema).unwrap_or(rows) } else { rows }
    }

    fn judgement(&self, mismatch: Option<Mismatch>) -> Judgement {
        if mismatch.is_some() || self.lacking.is_empty() {
            return Judgement::of_mismatch(mismatch);
        }
        let names = Vec::from_iter(self.lacking.iter().map(|(name, _)| *name));
        Judgement::new(Outcome::Unsupported, format!("its changes have no {}", names.join(" and no ")))
    }
}

/// Judges the answer to one of a table's checks. It gives the engine's failure if the rows end in one.
pub(super) fn judge(
    table: &BuiltTable,
    name: &str,
    greeting: &Greeting,
    answer: Answer,
    ask_again: &dyn Fn() -> Result<Answer, Failure>,
) -> Result<Result<Judgement, Failure>> {
    let expected = table.open_rows(&expected_file(name))?;
    let check = table.checks.get(name);
    match answer {
        Answer::Rows(rows) if expected.row_count() <= LARGE_ROWS as u64 => {
            Ok(Ok(judge_in_memory(check, &expected.read_first(usize::MAX)?, rows, greeting)))
        }
        Answer::Rows(rows) => {
            let large = LargeCheck::new(check, expected, &rows.schema, greeting);
            large.judge(stream_of_rows(rows.clone()), &|| Ok(Answer::Rows(rows.clone())))
        }
        Answer::Stream(stream) => {
            LargeCheck::new(check, expected, &stream.schema(), greeting).judge(stream, ask_again)
        }
        _ => Ok(Ok(Judgement::of_another_kind())),
    }
}

/// Judges rows where both sides are at hand.
pub(super) fn judge_in_memory(
    check: Option<&Check>,
    expected: &Rows,
    rows: ArrowRows,
    greeting: &Greeting,
) -> Judgement {
    let columns = ComparedColumns::new(check, &expected.schema, &rows.schema);
    let batches = expected.batches.iter().map(|batch| columns.of_expected(batch.clone())).collect();
    let expected = Rows { schema: columns.schema.clone(), batches };
    columns.judgement(compare(&expected, &columns.of_actual(rows), &greeting.representation))
}

/// The rows of an answer, if it is of a kind that has rows.
pub(super) fn stream_of(answer: Answer) -> Option<RowStream> {
    match answer {
        Answer::Rows(rows) => Some(stream_of_rows(rows)),
        Answer::Stream(stream) => Some(stream),
        _ => None,
    }
}

fn stream_of_rows(mut rows: ArrowRows) -> RowStream {
    if rows.batches.is_empty() {
        // An answer without rows still has columns and types.
        rows.batches.push(RecordBatch::new_empty(rows.schema.clone()));
    }
    RowStream::new(rows.schema, rows.batches.into_iter().map(Ok))
}

/// A check whose expected rows, or whose answer, is too large to hold.
struct LargeCheck<'a> {
    expected: BuiltRows,
    columns: ComparedColumns,
    greeting: &'a Greeting,
}

impl BatchSource for LargeCheck<'_> {
    fn schema(&self) -> &Schema {
        &self.columns.schema
    }

    fn row_count(&self) -> u64 {
        self.expected.row_count()
    }

    fn batches(&self) -> impl Iterator<Item = Result<RecordBatch>> {
        self.expected.batches().map(|batch| Ok(self.columns.of_expected(batch?)))
    }
}

impl<'a> LargeCheck<'a> {
    fn new(check: Option<&Check>, expected: BuiltRows, actual: &ArrowSchema, greeting: &'a Greeting) -> Self {
        Self { columns: ComparedColumns::new(check, expected.schema(), actual), expected, greeting }
    }

    /// Keeping an answer costs more than comparing it, so only a wrong one is kept, by asking for it again.
    fn judge(
        &self,
        stream: RowStream,
        ask_again: &dyn Fn() -> Result<Answer, Failure>,
    ) -> Result<Result<Judgement, Failure>> {
        let comparison = StreamedComparison { expected: self, allowances: &self.greeting.representation };
        if !comparison.can_glance() {
            let mismatch = self.to_its_end(stream, |batches| comparison.mismatch(batches))?;
            return Ok(mismatch.map(|mismatch| self.columns.judgement(mismatch)));
        }
        let actual_rows = match self.to_its_end(stream, |batches| comparison.glance(batches))? {
            Err(failure) => return Ok(Err(failure)),
            Ok(Glance::Same) => return Ok(Ok(self.columns.judgement(None))),
            Ok(Glance::OtherSchema(mismatch)) => return Ok(Ok(self.columns.judgement(Some(mismatch)))),
            Ok(Glance::OtherRows(rows)) => rows,
        };
        if let Some(again) = ask_again().ok().and_then(stream_of)
            && let Ok(Some(mismatch)) = self.to_its_end(again, |batches| comparison.mismatch(batches))?
        {
            return Ok(Ok(self.columns.judgement(Some(mismatch))));
        }
        let message = format!(
            "expected {}, got {actual_rows} that differ; asked again, it did not give the same answer",
            count(self.row_count() as usize, "row")
        );
        Ok(Ok(Judgement::new(Outcome::Wrong, message)))
    }

    /// Hands the batches to a comparison. A failure among them overrules that, even if it comes after a mismatch.
    fn to_its_end<T>(
        &self,
        stream: RowStream,
        compare: impl FnOnce(&mut dyn Iterator<Item = RecordBatch>) -> Result<T>,
    ) -> Result<Result<T, Failure>> {
        let compared = itertools::process_results(stream, |batches| {
            let mut batches = batches.fuse().flat_map(|batch| {
                self.columns.of_actual(ArrowRows { schema: batch.schema(), batches: vec![batch] }).batches
            });
            let compared = compare(&mut batches)?;
            batches.for_each(drop);
            Ok(compared)
        });
        match compared {
            Ok(compared) => compared.map(Ok),
            Err(failure) => Ok(Err(failure)),
        }
    }
}
