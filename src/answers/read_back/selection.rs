//! A check's filter and columns, applied to the rows that were read back.

use std::sync::Arc;

use arrow::array::{ArrayRef, RecordBatch, RecordBatchOptions};
use arrow::compute::filter_record_batch;
use arrow::datatypes::SchemaRef;

use super::ReadBackError;
use crate::expr::{Expr, ExprError};
use crate::protocol::{DataType, Field, Schema, features, keys};
use crate::reader::{SnapshotDefinition, feed_schema};
use crate::suite::format::Query;

/// What a check calls row tracking's columns, and what they come back as.
const TRACKING_COLUMNS: [(&str, &str); 2] =
    [(keys::ROW_ID, "row_id"), (keys::ROW_COMMIT_VERSION, "row_commit_version")];

/// A check's filter and projection, bound to the columns that the reader finds.
pub(super) struct RowSelection {
    /// The columns that are read: the table's, then those of the change feed or of row tracking.
    input: Schema,
    arrow_input: SchemaRef,
    filter: Option<Expr>,
    /// Positions in `input`.
    output: Vec<usize>,
    wants_row_tracking: bool,
}

impl From<ExprError> for ReadBackError {
    fn from(error: ExprError) -> Self {
        Self::Differs(format!("the filter fails on it: {error}"))
    }
}

impl RowSelection {
    /// For a read of one version.
    pub fn of_table(definition: &SnapshotDefinition, query: &Query) -> Result<Self, ReadBackError> {
        let selection = Self::new(definition.schema.clone(), query)?;
        if selection.wants_row_tracking && !definition.is_active(&features::ROW_TRACKING) {
            return Err(ReadBackError::Refuses("row tracking is not enabled".to_owned()));
        }
        Ok(selection)
    }

    /// For a read of the change feed.
    pub fn of_feed(definition: &SnapshotDefinition, query: &Query) -> Result<Self, ReadBackError> {
        Self::new(feed_schema(&definition.schema), query)
    }

    fn new(schema: Schema, query: &Query) -> Result<Self, ReadBackError> {
        let filter = query.predicate.as_ref().map(|sql| Expr::predicate(sql, &schema)).transpose()?;
        let width = schema.fields.len();
        let mut output = Vec::new();
        for name in query.columns.iter().flatten() {
            let tracked = TRACKING_COLUMNS.iter().position(|(asked, _)| asked == name);
            let position = tracked.map(|position| width + position).or_else(|| schema.index_of(name));
            output
                .push(position.ok_or_else(|| ReadBackError::Refuses(format!("it has no column `{name}`")))?);
        }
        if query.columns.is_none() {
            output.extend(0..width);
        }
        let wants_row_tracking = output.iter().any(|position| *position >= width);
        let mut input = schema;
        if wants_row_tracking {
            input.fields.extend(TRACKING_COLUMNS.map(|(_, name)| Field::new(name, DataType::Long)));
        }
        let arrow_input = input.to_arrow();
        Ok(Self { input, arrow_input, filter, output, wants_row_tracking })
    }

    /// Whether the check asks for a row's id or its commit version.
    pub fn wants_row_tracking(&self) -> bool {
        self.wants_row_tracking
    }

    /// The columns and struct fields that the filter names.
    pub fn filtered_paths(&self) -> Vec<Vec<String>> {
        self.filter.as_ref().map(Expr::paths).unwrap_or_default()
    }

    /// Gives the columns that the check asks for, in its order.
    pub fn output_schema(&self) -> Schema {
        Schema::new(self.output.iter().map(|position| self.input.fields[*position].clone()).collect())
    }

    /// The rows that the filter keeps, still with every column.
    pub fn filter(&self, columns: Vec<ArrayRef>, rows: usize) -> Result<RecordBatch, ReadBackError> {
        let options = RecordBatchOptions::new().with_row_count(Some(rows));
        let batch = RecordBatch::try_new_with_options(Arc::clone(&self.arrow_input), columns, &options)?;
        match &self.filter {
            Some(filter) => Ok(filter_record_batch(&batch, &filter.matches(batch.columns(), rows)?)?),
            None => Ok(batch),
        }
    }

    /// Keeps only the columns that the check asks for.
    pub fn project(&self, batch: &RecordBatch) -> Result<RecordBatch, ReadBackError> {
        Ok(batch.project(&self.output)?)
    }
}
