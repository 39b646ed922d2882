//! The comparison of [`compare`](super::compare), for more rows than should be held in memory.

use std::collections::BTreeMap;

use arrow::array::RecordBatch;

use super::conform::conform_batch;
use super::diff::{RowMatcher, empty_diff, unless_empty};
use super::digest::RowDigest;
use super::ledger::{RowLedger, RowSurplus};
use super::spool::BatchSpool;
use super::{Allowance, CharPadding, DiffRow, Mismatch};
use crate::error::{Error, ErrorKind, Result};
use crate::protocol::Schema;

/// Expected rows that can be read any number of times.
pub(crate) trait BatchSource: Sync {
    fn schema(&self) -> &Schema;
    fn row_count(&self) -> u64;
    /// Every row, in dat's own types.
    fn batches(&self) -> impl Iterator<Item = Result<RecordBatch>>;
}

/// What one look at each row shows.
pub(crate) enum Glance {
    Same,
    OtherSchema(Mismatch),
    /// The rows differ, and the answer had so many.
    OtherRows(u64),
}

/// Compares answers with one source of expected rows. An answer must have a batch, even if it has no row.
pub(crate) struct StreamedComparison<'a, S> {
    pub expected: &'a S,
    pub allowances: &'a [Allowance],
}

impl<S: BatchSource> StreamedComparison<'_, S> {
    /// Whether a glance can tell. It cannot at a `char(n)`, whose padding counts unless every row has it.
    pub fn can_glance(&self) -> bool {
        CharPadding::of(self.expected.schema()).is_empty()
    }

    /// Compares digests, and keeps no row.
    pub fn glance(&self, actual: impl Iterator<Item = RecordBatch>) -> Result<Glance> {
        // Not on rayon: a waiting worker would take up another table while it holds this one's engine.
        std::thread::scope(|scope| {
            let expected = scope.spawn(|| self.expected_digest());
            let mut digest = RowDigest::default();
            for batch in actual {
                match self.conformed(batch) {
                    Ok(batch) => digest.add(&self.matcher().hashes(&batch)),
                    Err(mismatch) => return Ok(Glance::OtherSchema(mismatch)),
                }
            }
            let expected = expected.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            Ok(if digest == expected { Glance::Same } else { Glance::OtherRows(digest.rows) })
        })
    }

    /// Gives what [`compare`](super::compare) would, by way of temporary files.
    pub fn mismatch(&self, actual: impl Iterator<Item = RecordBatch>) -> Result<Option<Mismatch>> {
        let mut spool = BatchSpool::new().map_err(in_temporary_file)?;
        let mut padding = CharPadding::of(self.expected.schema());
        let mut diff = empty_diff(self.expected.schema().names().map(str::to_owned).collect());
        for batch in actual {
            let batch = match self.conformed(batch) {
                Ok(batch) => batch,
                Err(mismatch) => return Ok(Some(mismatch)),
            };
            padding = padding.shown_by(std::slice::from_ref(&batch));
            diff.actual_rows += batch.num_rows() as u64;
            spool.push(&batch).map_err(in_temporary_file)?;
        }

        diff.expected_rows = self.expected.row_count();
        let mut ledger = RowLedger::new(diff.expected_rows + diff.actual_rows).map_err(in_temporary_file)?;
        for batch in self.both_sides(&mut spool, &padding)? {
            ledger.enter(&self.matcher().hashes(&batch?)).map_err(in_temporary_file)?;
        }
        let (missing, unexpected) = ledger.settle(diff.expected_rows).map_err(in_temporary_file)?;

        let positions = missing.first.iter().chain(&unexpected.first).map(|(position, _)| *position);
        let printed = self.printed_rows(self.both_sides(&mut spool, &padding)?, positions)?;
        (diff.missing_rows, diff.missing) = (missing.rows, kept_rows(&missing, &printed));
        (diff.unexpected_rows, diff.unexpected) = (unexpected.rows, kept_rows(&unexpected, &printed));
        Ok(unless_empty(diff).map(Mismatch::Rows))
    }

    fn matcher(&self) -> RowMatcher<'_> {
        RowMatcher::allowing(self.expected.schema(), self.allowances)
    }

    fn conformed(&self, batch: RecordBatch) -> Result<RecordBatch, Mismatch> {
        conform_batch(batch, self.expected.schema(), self.allowances)
            .map_err(|mismatch| Mismatch::Schema(mismatch.to_string()))
    }

    fn expected_digest(&self) -> Result<RowDigest> {
        let mut digest = RowDigest::default();
        for batch in self.expected.batches() {
            digest.add(&self.matcher().hashes(&batch?));
        }
        Ok(digest)
    }

    /// The expected rows and then the actual ones, as they are compared.
    fn both_sides(
        &self,
        actual: &mut BatchSpool,
        padding: &CharPadding,
    ) -> Result<impl Iterator<Item = Result<RecordBatch>>> {
        let actual = actual.read().map_err(in_temporary_file)?.map(|batch| batch.map_err(in_temporary_file));
        Ok(self.expected.batches().chain(actual).map(|batch| Ok(padding.trim(&batch?))))
    }

    /// The cells of the rows at some positions. It reads no further than the last of them.
    fn printed_rows(
        &self,
        mut batches: impl Iterator<Item = Result<RecordBatch>>,
        positions: impl Iterator<Item = u64>,
    ) -> Result<BTreeMap<u64, Vec<String>>> {
        let mut printed = BTreeMap::from_iter(positions.map(|position| (position, Vec::new())));
        let mut start = 0;
        while printed.range(start..).next().is_some()
            && let Some(batch) = batches.next().transpose()?
        {
            let end = start + batch.num_rows() as u64;
            for (position, cells) in printed.range_mut(start..end) {
                *cells = self.matcher().printed(&batch, (position - start) as usize);
            }
            start = end;
        }
        Ok(printed)
    }
}

fn kept_rows(surplus: &RowSurplus, printed: &BTreeMap<u64, Vec<String>>) -> Vec<DiffRow> {
    let rows = surplus.first.iter();
    rows.map(|(position, count)| DiffRow { cells: printed[position].clone(), count: *count }).collect()
}

fn in_temporary_file(cause: impl std::error::Error + Send + Sync + 'static) -> Error {
    let folder = std::env::temp_dir();
    Error::caused_by(ErrorKind::Io, format_args!("cannot keep a large answer in {}", folder.display()), cause)
}
