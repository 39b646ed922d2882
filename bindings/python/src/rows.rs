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
/// The error number of a lack of memory, which is the same on every system.
const ENOMEM: c_int = 12;

/// Takes the stream out of what an `__arrow_c_stream__` returned.
pub fn take(capsule: &Bound<PyCapsule>) -> PyResult<FFI_ArrowArrayStream> {
    let pointer = capsule.pointer_checked(Some(STREAM))?;
    // SAFETY: a capsule of this name holds an `ArrowArrayStream`. Moving it leaves a released one behind.
    Ok(unsafe { FFI_ArrowArrayStream::from_raw(pointer.as_ptr().cast()) })
}

/// The producer may need the interpreter on other threads, so the caller does not hold it.
///
/// An error of the producer itself is an [`ArrowError::ExternalError`], unless it has run out of memory.
pub fn read(mut stream: FFI_ArrowArrayStream) -> Result<ArrowRows, ArrowError> {
    let (Some(get_schema), Some(get_next), Some(_)) = (stream.get_schema, stream.get_next, stream.release)
    else {
        return Err(ArrowError::CDataInterface("the stream has been read already".to_owned()));
    };
    let mut described = FFI_ArrowSchema::empty();
    // SAFETY, here and below: the stream is not released, and gives arrays of the schema that it states.
    let code = unsafe { get_schema(&mut stream, &mut described) };
    succeeded(code, &mut stream)?;
    let mut rows = ArrowRows { schema: Schema::try_from(&described)?.into(), batches: Vec::new() };
    loop {
        let mut array = FFI_ArrowArray::empty();
        let code = unsafe { get_next(&mut stream, &mut array) };
        succeeded(code, &mut stream)?;
        if array.is_released() {
            return Ok(rows);
        }
        let data = unsafe {
            forget_null_buffers(&mut array, &described);
            from_ffi(array, &described)?
        };
        let options = RecordBatchOptions::new().with_row_count(Some(data.len()));
        let columns = StructArray::from(data).into_parts().1;
        rows.batches.push(RecordBatch::try_new_with_options(rows.schema.clone(), columns, &options)?);
    }
}

fn succeeded(code: c_int, stream: &mut FFI_ArrowArrayStream) -> Result<(), ArrowError> {
    if code == 0 {
        return Ok(());
    }
    // SAFETY: the last call failed, and its message, if it has one, lives until the next.
    let message =
        stream.get_last_error.map(|last_error| unsafe { last_error(stream) }).filter(|text| !text.is_null());
    let message = message.map(|text| unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned());
    let message = message.unwrap_or_else(|| format!("error {code}"));
    if code == ENOMEM {
        return Err(ArrowError::MemoryError(message));
    }
    Err(ArrowError::ExternalError(message.into()))
}

/// Polars gives a column of the null type a buffer, where the format has none. Arrow's own reader of streams
/// refuses that, which is why it is not used.
unsafe fn forget_null_buffers(array: &mut FFI_ArrowArray, schema: &FFI_ArrowSchema) {
    if schema.format() == "n" {
        array.n_buffers = 0;
    }
    for (index, child) in schema.children().take(array.num_children()).enumerate() {
        unsafe { forget_null_buffers(&mut **array.children.add(index), child) }
    }
}

pub fn give(py: Python<'_>, rows: ArrowRows) -> PyResult<Bound<'_, PyCapsule>> {
    let reader = RecordBatchIterator::new(rows.batches.into_iter().map(Ok), rows.schema);
    PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(Box::new(reader)), STREAM)
}
