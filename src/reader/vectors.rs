//! Loads a deletion vector, whether it is inline or in a file.

use roaring::RoaringTreemap;

use super::store::{Object, Store};
use super::{ReadError, catch_panic};
use crate::diagnostic::Location;
use crate::diagnostic::codes::files;
use crate::protocol::vector::{self, FILE_VERSION, VectorDescriptor, VectorLocation};

/// In a file, a vector stands between its length and its checksum, which each have this many bytes.
const FRAME_FIELD_BYTES: usize = 4;

/// The positions of the deleted rows. `at` is where the log has the descriptor.
pub fn load(
    store: &Store,
    descriptor: &VectorDescriptor,
    at: &Location,
) -> Result<RoaringTreemap, ReadError> {
    let bytes = serialized_vector(store, descriptor, at)?;
    let rows = catch_panic(|| vector::deserialize(&bytes)).map_err(|cause| {
        ReadError::new(files::BAD_BITMAP, format!("the vector is unreadable: {cause}"), at.clone())
    })?;
    if i64::try_from(rows.len()) != Ok(descriptor.cardinality) {
        let message =
            format!("cardinality is {}, but the vector holds {}", descriptor.cardinality, rows.len());
        return Err(ReadError::new(files::CARDINALITY, message, at.clone()));
    }
    Ok(rows)
}

/// Fails if the vector deletes a row beyond the last of a file that has so many rows.
pub fn check_range(deleted: &RoaringTreemap, rows: u64, at: &Location) -> Result<(), ReadError> {
    if let Some(last) = deleted.iter().next_back()
        && last >= rows
    {
        let message = format!("the vector deletes row {last}, counting from 0, of a file with {rows}");
        return Err(ReadError::new(files::VECTOR_RANGE, message, at.clone()));
    }
    Ok(())
}

fn serialized_vector(
    store: &Store,
    descriptor: &VectorDescriptor,
    at: &Location,
) -> Result<Vec<u8>, ReadError> {
    let location =
        descriptor.storage().map_err(|cause| ReadError::new(files::BAD_DESCRIPTOR, cause, at.clone()))?;
    let (file, name) = match location {
        VectorLocation::Inline(bytes) => return Ok(bytes),
        VectorLocation::Relative(path) => (store.file_at(&store.resolve_relative(&path))?, path),
        VectorLocation::Absolute(uri) => (store.file(&uri)?, uri),
    };
    let Some(file) = file else {
        let message = format!("the vector file `{name}` does not exist");
        return Err(ReadError::new(files::MISSING_VECTOR, message, at.clone()));
    };
    read_frame(&file, descriptor)
}

/// Reads a vector from its file, and checks its length and its checksum.
fn read_frame(file: &Object, descriptor: &VectorDescriptor) -> Result<Vec<u8>, ReadError> {
    let offset = descriptor.offset.unwrap_or(0);
    let size = descriptor.size_in_bytes;
    if file.read(0..1)?[..] != [FILE_VERSION] {
        return Err(bad_frame(file, offset, "is in a file that does not start with the byte 1"));
    }
    let frame = match frame_range(offset, size) {
        Some(range) if range.end <= file.size => file.read(range)?,
        _ => return Err(bad_frame(file, offset, &format!("needs {size} bytes, which the file lacks"))),
    };
    let (length, rest) = frame.split_at(FRAME_FIELD_BYTES);
    let (bytes, checksum) = rest.split_at(rest.len() - FRAME_FIELD_BYTES);
    if length != size.to_be_bytes() {
        let cause = format!("does not start with its length, which sizeInBytes gives as {size}");
        return Err(bad_frame(file, offset, &cause));
    }
    if checksum != crc32fast::hash(bytes).to_be_bytes() {
        return Err(bad_frame(file, offset, "does not match its CRC-32"));
    }
    Ok(bytes.to_vec())
}

/// `None` if the offset or the size is negative.
fn frame_range(offset: i32, size: i32) -> Option<std::ops::Range<u64>> {
    let start = u64::try_from(offset).ok()?;
    let length = u64::try_from(size).ok()? + 2 * FRAME_FIELD_BYTES as u64;
    Some(start..start + length)
}

fn bad_frame(file: &Object, offset: i32, cause: &str) -> ReadError {
    ReadError::new(files::BAD_FRAME, format!("the vector at offset {offset} {cause}"), file.location())
}
