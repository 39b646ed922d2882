//! A Parquet file of rows that a build wrote beside a table, such as the expected rows of a check.

use std::path::PathBuf;

use arrow::array::RecordBatch;

use crate::compare::{BatchSource, Rows, conform, conform_batch};
use crate::error::{OnPath, Result};
use crate::protocol::Schema;
use crate::protocol::arrow_types::{VariantStructs, delta_schema_of};
use crate::reader::{ColumnTypes, LocalParquet};
use crate::suite::format::FOOTER_SCHEMA_KEY;

/// Such a file, whose footer has been read.
pub struct BuiltRows {
    path: PathBuf,
    file: LocalParquet,
    schema: Schema,
    /// Whether the footer states the schema, since Arrow's types do not say all of it.
    is_schema_stated: bool,
}

impl BuiltRows {
    pub(super) fn open(path: PathBuf, variants: VariantStructs) -> Result<Self> {
        let file = LocalParquet::open(&path, ColumnTypes::AsWritten)?;
        let columns = file.schema();
        let stated = columns.metadata().get(FOOTER_SCHEMA_KEY);
        let schema = match stated {
            Some(text) => Schema::parse(text).on_path("read", &path)?,
            None => delta_schema_of(columns.fields(), variants).on_path("read", &path)?,
        };
        Ok(Self { path, file, schema, is_schema_stated: stated.is_some() })
    }

    /// At most so many rows, from the start.
    pub fn read_first(self, most: usize) -> Result<Rows> {
        let rows = self.file.read_first(most)?;
        let batches = if self.is_schema_stated {
            conform(&rows, &self.schema, &[]).on_path("read", &self.path)?
        } else {
            rows.batches
        };
        Ok(Rows { schema: self.schema, batches })
    }
}

impl BatchSource for BuiltRows {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn row_count(&self) -> u64 {
        self.file.row_count()
    }

    fn batches(&self) -> impl Iterator<Item = Result<RecordBatch>> {
        self.file.batches().map(|batch| conform_batch(batch?, &self.schema, &[]).on_path("read", &self.path))
    }
}
