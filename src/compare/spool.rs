//! Keeps batches in a temporary file, so that rows which come only once can be read again.

use std::fs::File;
use std::io::{BufReader, Seek};

use arrow::array::RecordBatch;
use arrow::error::ArrowError;
use arrow::ipc::reader::StreamReader;
use arrow::ipc::writer::StreamWriter;

/// Each batch is an Arrow IPC stream of its own, since batches differ in which of their fields are nullable.
pub(super) struct BatchSpool {
    file: File,
    batches: usize,
}

impl BatchSpool {
    pub fn new() -> Result<Self, ArrowError> {
        Ok(Self { file: tempfile::tempfile()?, batches: 0 })
    }

    pub fn push(&mut self, batch: &RecordBatch) -> Result<(), ArrowError> {
        let mut stream = StreamWriter::try_new_buffered(&self.file, &batch.schema())?;
        stream.write(batch)?;
        stream.finish()?;
        self.batches += 1;
        stream.flush()
    }

    /// Every batch, from the first.
    pub fn read(&mut self) -> Result<impl Iterator<Item = Result<RecordBatch, ArrowError>>, ArrowError> {
        self.file.rewind()?;
        let mut file = BufReader::new(&self.file);
        Ok((0..self.batches).flat_map(move |_| match StreamReader::try_new(&mut file, None) {
            Ok(stream) => Vec::from_iter(stream),
            Err(cause) => vec![Err(cause)],
        }))
    }
}
