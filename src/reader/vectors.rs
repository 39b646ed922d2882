//! Loads a deletion vector, whether it is inline or in a file.

use std::ops::Range;

use roaring::RoaringTreemap;

use super::store::{Object, Place, Store};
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
        ReadError::new(
            files::BAD_BITMAP,
            format!("the deletion vector cannot be decoded: {cause}"),
            at.clone(),
        )
    })?;
    if i64::try_from(rows.len()) != Ok(descriptor.cardinality) {
        let message = format!(
            "the log gives the deletion vector a cardinality of {}, but the number of rows that it deletes is {}",
            descriptor.cardinality,
            rows.len()
        );
        return Err(ReadError::new(files::CARDINALITY, message, at.clone()));
    }
    Ok(rows)
}

/// Fails if the vector deletes a row beyond the last of a file that has so many rows.
pub fn check_range(deleted: &RoaringTreemap, rows: u64, at: &Location) -> Result<(), ReadError> {
    if let Some(last) = deleted.iter().next_back()
        && last >= rows
    {
        let message = format!(
            "the deletion vector deletes row {last}, counting from 0, but its data file has only {rows} rows"
        );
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
    let place = match location {
        VectorLocation::Inline(bytes) => return Ok(bytes),
        VectorLocation::Relative(path) => store.resolve_relative(&path),
        VectorLocation::Absolute(uri) => store
            .resolve(&uri)
            .ok_or_else(|| ReadError::new(files::BAD_PATH, "the path is not UTF-8", Location::file(&uri)))?,
    };
    let Some(file) = store.file_at(&place)? else { return Err(missing_file(&place, at)) };
    read_frame(&file, descriptor)
}

/// Where a vector's file is. `None` if the vector is inline, or if its descriptor is malformed.
pub fn place_of_file(store: &Store, descriptor: &VectorDescriptor) -> Option<Place> {
    match descriptor.storage().ok()? {
        VectorLocation::Inline(_) => None,
        VectorLocation::Relative(path) => Some(store.resolve_relative(&path)),
        VectorLocation::Absolute(uri) => store.resolve(&uri),
    }
}

/// The error for a vector file that is not there. `at` is where the log has the descriptor.
pub fn missing_file(place: &Place, at: &Location) -> ReadError {
    let message = format!("the deletion vector file `{}` does not exist", place.name());
    ReadError::new(files::MISSING_VECTOR, message, at.clone())
}

/// The bytes that a vector takes in its file, with its length and its checksum. Fails if the file is too short.
pub fn frame_in_file(
    descriptor: &VectorDescriptor,
    file: &str,
    file_size: u64,
) -> Result<Range<u64>, ReadError> {
    let offset = descriptor.offset.unwrap_or(0);
    let size = descriptor.size_in_bytes;
    match frame_range(offset, size) {
        Some(range) if range.end <= file_size => Ok(range),
        _ => Err(bad_frame(file, offset, &format!("needs {size} bytes, but the file ends before that"))),
    }
}

/// Reads a vector from its file, and checks its length and its checksum.
fn read_frame(file: &Object, descriptor: &VectorDescriptor) -> Result<Vec<u8>, ReadError> {
    let offset = descriptor.offset.unwrap_or(0);
    let size = descriptor.size_in_bytes;
    let range = frame_in_file(descriptor, &file.name, file.size)?;
    if file.read(0..1)?[..] != [FILE_VERSION] {
        return Err(bad_frame(&file.name, offset, "is in a file that does not start with the byte 1"));
    }
    let frame = file.read(range)?;
    let (length, rest) = frame.split_at(FRAME_FIELD_BYTES);
    let (bytes, checksum) = rest.split_at(rest.len() - FRAME_FIELD_BYTES);
    if length != size.to_be_bytes() {
        let cause = format!("does not start with its length, which sizeInBytes gives as {size}");
        return Err(bad_frame(&file.name, offset, &cause));
    }
    if checksum != crc32fast::hash(bytes).to_be_bytes() {
        return Err(bad_frame(&file.name, offset, "is damaged: it does not match its checksum (CRC-32)"));
    }
    Ok(bytes.to_vec())
}

/// `None` if the offset or the size is negative.
fn frame_range(offset: i32, size: i32) -> Option<Range<u64>> {
    let start = u64::try_from(offset).ok()?;
    let length = u64::try_from(size).ok()? + 2 * FRAME_FIELD_BYTES as u64;
    Some(start..start + length)
}

fn bad_frame(file: &str, offset: i32, cause: &str) -> ReadError {
    ReadError::new(
        files::BAD_FRAME,
        format!("the deletion vector at offset {offset} {cause}"),
        Location::file(file),
    )
}
