//! Rows in and out by the Arrow PyCapsule interface.

use std::ffi::{CStr, c_int};

use arrow::array::{RecordBatch, RecordBatchIterator, RecordBatchOptions, StructArray};
use arrow::datatypes::Schema;
use arrow::error::ArrowError;
use arrow::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi};
use arrow::ffi_stream::FFI_ArrowArrayStream;
use delta_dat::ArrowRows;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

const STREAM: &CStr = c"arrow_array_stream";
/// How the C data interface names the null type.
const NULL_FORMAT: &str = "n";
/// The error number of a lack of memory, which is the same on every system.
const ENOMEM: c_int = 12;

/// Takes the stream out of what an `__arrow_c_stream__` returned.
pub fn take(capsule: &Bound<PyCapsule>) -> PyResult<FFI_ArrowArrayStream> {
    let pointer = capsule.pointer_checked(Some(STREAM))?;
    // SAFETY: a capsule of this name holds an `ArrowArrayStream`. Moving it leaves a released one behind.
    Ok(unsafe { FFI_ArrowArrayStream::from_raw(pointer.as_ptr().cast()) })
}

/// Reads a stream to its end. The producer may need the interpreter on other threads, so the
/// caller must not hold it.
///
/// An error of the producer itself is an [`ArrowError::ExternalError`], unless it has run out of memory.
pub fn read(mut stream: FFI_ArrowArrayStream) -> Result<ArrowRows, ArrowError> {
    let (Some(get_schema), Some(get_next), Some(_)) = (stream.get_schema, stream.get_next, stream.release)
    else {
        return Err(ArrowError::CDataInterface("the stream has been read already".to_owned()));
    };
    let mut schema = FFI_ArrowSchema::empty();
    // SAFETY, here and below: the stream is not released, and gives arrays of the schema that it states.
    let code = unsafe { get_schema(&mut stream, &mut schema) };
    check_status(code, &mut stream)?;
    let mut rows = ArrowRows { schema: Schema::try_from(&schema)?.into(), batches: Vec::new() };
    loop {
        let mut array = FFI_ArrowArray::empty();
        let code = unsafe { get_next(&mut stream, &mut array) };
        check_status(code, &mut stream)?;
        if array.is_released() {
            return Ok(rows);
        }
        let data = unsafe {
            forget_null_buffers(&mut array, &schema);
            from_ffi(array, &schema)?
        };
        let options = RecordBatchOptions::new().with_row_count(Some(data.len()));
        let (_, columns, _) = StructArray::from(data).into_parts();
        rows.batches.push(RecordBatch::try_new_with_options(rows.schema.clone(), columns, &options)?);
    }
}

/// Turns the status code of the stream's last call into an error, unless it is zero.
fn check_status(code: c_int, stream: &mut FFI_ArrowArrayStream) -> Result<(), ArrowError> {
    if code == 0 {
        return Ok(());
    }
    let message = last_error(stream).unwrap_or_else(|| format!("error {code}"));
    if code == ENOMEM {
        return Err(ArrowError::MemoryError(message));
    }
    Err(ArrowError::ExternalError(message.into()))
}

/// The message of the call that has just failed, if the stream has one.
fn last_error(stream: &mut FFI_ArrowArrayStream) -> Option<String> {
    let get_last_error = stream.get_last_error?;
    // SAFETY, here and below: the last call failed, and its message lives until the next.
    let message = unsafe { get_last_error(stream) };
    if message.is_null() {
        return None;
    }
    Some(unsafe { CStr::from_ptr(message) }.to_string_lossy().into_owned())
}

/// Polars gives a column of the null type a buffer, where the format has none. Arrow's own reader of streams
/// refuses that, which is why it is not used.
unsafe fn forget_null_buffers(array: &mut FFI_ArrowArray, schema: &FFI_ArrowSchema) {
    if schema.format() == NULL_FORMAT {
        array.n_buffers = 0;
    }
    for (index, child) in schema.children().take(array.num_children()).enumerate() {
        unsafe { forget_null_buffers(&mut **array.children.add(index), child) }
    }
}

/// Makes the capsule that an `__arrow_c_stream__` returns.
pub fn give(py: Python<'_>, rows: ArrowRows) -> PyResult<Bound<'_, PyCapsule>> {
    let reader = RecordBatchIterator::new(rows.batches.into_iter().map(Ok), rows.schema);
    PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(Box::new(reader)), STREAM)
}
