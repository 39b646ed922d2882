//! Reads a local Parquet file that belongs to no table, with the same care as a table's data file.

use std::path::{Path, PathBuf};

use arrow::array::RecordBatch;
use arrow::datatypes::SchemaRef;

use super::ReadError;
use super::parquet::{ColumnTypes, ParquetFile};
use super::store::Object;
use crate::compare::ArrowRows;
use crate::diagnostic::codes::data::UNREADABLE_FILE;
use crate::error::{Error, ErrorKind, OnPath, Result};

/// A local Parquet file whose footer has been read.
///
/// A malformed file gives an error, and never a panic or a huge allocation. Each error reads
/// `cannot read PATH: cause`, and has the cause alone as its source.
pub struct LocalParquet {
    path: PathBuf,
    file: ParquetFile,
}

impl LocalParquet {
    /// Opens the file and reads its footer.
    pub fn open(path: &Path, types: ColumnTypes) -> Result<Self> {
        let object = Object::local(path).on_path("read", path)?;
        let file =
            ParquetFile::open_as(object, UNREADABLE_FILE, types).map_err(|error| unreadable(path, error))?;
        Ok(Self { path: path.to_owned(), file })
    }

    /// How many rows the footer counts.
    pub fn row_count(&self) -> u64 {
        self.file.rows()
    }

    /// The columns.
    pub fn schema(&self) -> SchemaRef {
        self.file.schema()
    }

    /// Reads the rows as they are asked for. An error is the last item.
    pub fn batches(&self) -> impl Iterator<Item = Result<RecordBatch>> + Send + use<> {
        let path = self.path.clone();
        self.file.batches().map(move |batch| batch.map_err(|error| unreadable(&path, error)))
    }

    /// Reads every row.
    pub fn read_all(&self) -> Result<ArrowRows> {
        self.read_first(usize::MAX)
    }

    /// Reads at most so many rows, from the start.
    pub fn read_first(&self, most: usize) -> Result<ArrowRows> {
        let mut batches = Vec::new();
        let mut unread = self.batches();
        let mut room = most;
        while room > 0
            && let Some(batch) = unread.next()
        {
            let mut batch = batch?;
            if batch.num_rows() > room {
                batch = batch.slice(0, room);
            }
            room -= batch.num_rows();
            batches.push(batch);
        }
        Ok(ArrowRows { schema: self.schema(), batches })
    }
}

fn unreadable(path: &Path, error: ReadError) -> Error {
    match error {
        ReadError::Table(diagnostic) => {
            let what = format_args!("cannot read {}", path.display());
            Error::caused_by(ErrorKind::Malformed, what, diagnostic.message)
        }
        ReadError::Other(error) => error,
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::sync::Arc;

    use arrow::array::{ArrayRef, LargeStringArray};
    use arrow::compute::concat_batches;
    use arrow::datatypes::DataType as Arrow;
    use parquet::arrow::ArrowWriter;

    use super::*;

    /// Writes two row groups, each with the rows "a", "b" and "c".
    fn write_letters(path: &Path) -> RecordBatch {
        let letters: ArrayRef = Arc::new(LargeStringArray::from(vec!["a", "b", "c"]));
        let batch = RecordBatch::try_from_iter([("letter", letters)]).unwrap();
        let mut writer = ArrowWriter::try_new(fs::File::create(path).unwrap(), batch.schema(), None).unwrap();
        for _ in 0..2 {
            writer.write(&batch).unwrap();
            writer.flush().unwrap();
        }
        writer.close().unwrap();
        concat_batches(&batch.schema(), [&batch, &batch]).unwrap()
    }

    #[test]
    fn the_first_rows_come_in_the_types_asked_for() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("letters.parquet");
        let written = write_letters(&path);

        let file = LocalParquet::open(&path, ColumnTypes::AsWritten).unwrap();
        assert_eq!(file.row_count(), 6);
        for most in 0..8 {
            let rows = file.read_first(most).unwrap();
            assert_eq!(concat_batches(&rows.schema, &rows.batches).unwrap(), written.slice(0, most.min(6)));
        }
        let plain = LocalParquet::open(&path, ColumnTypes::ParquetOnly).unwrap().read_all().unwrap();
        assert_eq!(plain.schema.field(0).data_type(), &Arrow::Utf8);
    }

    #[test]
    fn a_malformed_file_gives_all_its_rows_or_an_error_that_names_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("letters.parquet");
        write_letters(&path);
        let sound = fs::read(&path).unwrap();

        let mut errors = 0;
        for position in 0..sound.len() {
            let mut changed = sound.clone();
            changed[position] ^= 0xff;
            fs::write(&path, changed).unwrap();
            match LocalParquet::open(&path, ColumnTypes::AsWritten).and_then(|file| file.read_all()) {
                Ok(rows) => assert_eq!(rows.batches.iter().map(RecordBatch::num_rows).sum::<usize>(), 6),
                Err(error) => {
                    assert_eq!(error.kind(), ErrorKind::Malformed);
                    assert!(
                        error.to_string().contains("letters.parquet: not readable as Parquet"),
                        "{error}"
                    );
                    errors += 1;
                }
            }
        }
        assert!(errors > 0);
    }
}
