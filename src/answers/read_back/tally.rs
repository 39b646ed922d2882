//! Compares rows without holding them all, as a table may be larger than memory.

use arrow::array::RecordBatch;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_128;

use super::ReadBackError;
use crate::compare::{ArrowRows, Rows, compare, row_key};
use crate::model::BuildError;
use crate::model::query::ModelAnswer;
use crate::protocol::{Schema, Value, arrays};

/// Up to this many rows are kept, to show how they differ.
const KEPT_ROWS: usize = 100_000;
const ROWS_A_TASK: usize = 1024;

/// Rows in any order, duplicates counted.
pub(super) struct RowTally {
    schema: Schema,
    count: usize,
    /// The sum of each row's hash.
    digest: u128,
    kept: Vec<RecordBatch>,
}

impl RowTally {
    /// Starts a tally of no rows.
    pub fn new(schema: Schema) -> Self {
        Self { schema, count: 0, digest: 0, kept: Vec::new() }
    }

    /// Counts and hashes the rows of a batch.
    pub fn add(&mut self, batch: RecordBatch) {
        let rows = (0..batch.num_rows()).into_par_iter().with_min_len(ROWS_A_TASK);
        let digest = rows.map(|row| self.hash(&batch, row)).reduce(|| 0, u128::wrapping_add);
        self.digest = self.digest.wrapping_add(digest);
        self.count += batch.num_rows();
        if self.count <= KEPT_ROWS {
            self.kept.push(batch);
        }
    }

    fn hash(&self, batch: &RecordBatch, row: usize) -> u128 {
        let columns = batch.columns().iter().zip(&self.schema.fields);
        let values: Vec<Value> =
            columns.map(|(column, field)| arrays::value_at(column, row, &field.data_type)).collect();
        xxh3_128(&row_key(&values))
    }

    /// Gives an error unless these are the model's columns and rows.
    pub fn compare_with(self, answer: &ModelAnswer) -> Result<(), ReadBackError> {
        let mut expected = Self::new(answer.schema.clone());
        let outcome = answer.for_each_batch(|batch| {
            expected.add(batch);
            Ok(())
        });
        outcome.map_err(|error: BuildError| ReadBackError::Machine(error.into()))?;

        let are_same_rows = (self.count, self.digest) == (expected.count, expected.digest);
        let mut wanted = Rows { schema: expected.schema, batches: Vec::new() };
        let mut found = ArrowRows { schema: self.schema.to_arrow(), batches: Vec::new() };
        if !are_same_rows && self.count.max(expected.count) <= KEPT_ROWS {
            (wanted.batches, found.batches) = (expected.kept, self.kept);
        }
        match compare(&wanted, &found, &[]) {
            Some(mismatch) => Err(ReadBackError::Differs(mismatch.to_string())),
            None if are_same_rows => Ok(()),
            None => Err(ReadBackError::Differs(format!(
                "a correct reader returns {} rows, which are not the {} expected",
                self.count, expected.count
            ))),
        }
    }
}
