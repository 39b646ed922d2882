//! The Parquet file in which a writer is handed the rows of a request.

use std::fs::File;
use std::path::Path;

use arrow::array::RecordBatch;
use arrow::compute::cast;
use parquet::arrow::ArrowWriter;

use crate::error::{OnPath, Result};
use crate::model::writes::WriterInput;
use crate::protocol::Schema;

/// Rows in the table's columns allow nulls everywhere. In the file, those are as strict as in `table`.
pub(super) fn write_input(input: &WriterInput, table: &Schema, path: &Path) -> Result<()> {
    let declared = if input.has_own_columns { &input.rows.schema } else { table };
    let input = &input.rows;
    let fields = input.schema.fields.iter().map(|field| declared.field(&field.name).unwrap_or(field).clone());
    let schema = Schema::new(fields.collect()).to_arrow();
    let file = File::create(path).on_path("write", path)?;
    let mut writer = ArrowWriter::try_new(file, schema.clone(), None).on_path("write", path)?;
    input.for_each_batch(|batch| {
        let mut columns = Vec::new();
        for (column, field) in batch.columns().iter().zip(schema.fields()) {
            columns.push(cast(column, field.data_type())?);
        }
        writer.write(&RecordBatch::try_new(schema.clone(), columns)?).on_path("write", path)?;
        Ok(())
    })?;
    writer.close().on_path("write", path)?;
    Ok(())
}
