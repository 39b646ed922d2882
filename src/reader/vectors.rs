//! Loads a deletion vector from any of its three storages.

use roaring::RoaringTreemap;

use super::store::{Object, Store};
use super::{ReadError, catch_panic};
use crate::diagnostic::Location;
use crate::diagnostic::codes::files;
use crate::protocol::vector::{self, FILE_VERSION, VectorDescriptor, VectorLocation};

/// The deleted positions. `at` is where the log has the descriptor.
pub fn load(
    store: &Store,
    descriptor: &VectorDescriptor,
    at: &Location,
) -> Result<RoaringTreemap, ReadError> {
    let fault = |code, message| ReadError::new(code, message, at.clone());
    let from_file = |name: &str, file: Option<Object>| {
        let missing = || fault(files::MISSING_VECTOR, format!("the vector file `{name}` does not exist"));
        read_frame(&file.ok_or_else(missing)?, descriptor)
    };
    let bytes = match descriptor.storage().map_err(|cause| fault(files::BAD_DESCRIPTOR, cause.to_string()))? {
        VectorLocation::Inline(bytes) => bytes,
        VectorLocation::Relative(path) => from_file(&path, store.file_at(&store.resolve_relative(&path))?)?,
        VectorLocation::Absolute(uri) => from_file(&uri, store.file(&uri)?)?,
    };
    let rows = catch_panic(|| vector::deserialize(&bytes))
        .map_err(|cause| fault(files::BAD_BITMAP, format!("the vector is unreadable: {cause}")))?;
    if i64::try_from(rows.len()) != Ok(descriptor.cardinality) {
        let message =
            format!("cardinality is {}, but the vector holds {}", descriptor.cardinality, rows.len());
        return Err(fault(files::CARDINALITY, message));
    }
    Ok(rows)
}

/// Fails if the vector deletes a row beyond the last of a file.
pub fn check_range(deleted: &RoaringTreemap, rows: u64, at: &Location) -> Result<(), ReadError> {
    match deleted.iter().next_back().filter(|last| *last >= rows) {
        Some(last) => {
            let message = format!("the vector deletes row {last}, counting from 0, of a file with {rows}");
            Err(ReadError::new(files::VECTOR_RANGE, message, at.clone()))
        }
        None => Ok(()),
    }
}

fn read_frame(file: &Object, descriptor: &VectorDescriptor) -> Result<Vec<u8>, ReadError> {
    let (offset, size) = (descriptor.offset.unwrap_or(0), descriptor.size_in_bytes);
    let damaged = |cause: &str| {
        ReadError::new(files::BAD_FRAME, format!("the vector at offset {offset} {cause}"), file.location())
    };
    if file.read(0..1)?[..] != [FILE_VERSION] {
        return Err(damaged("is in a file that does not start with the byte 1"));
    }
    let range = u64::try_from(offset).ok().zip(u64::try_from(size).ok()).map(|(at, size)| at..at + size + 8);
    let range = range.filter(|range| range.end <= file.size);
    let frame =
        file.read(range.ok_or_else(|| damaged(&format!("needs {size} bytes, which the file lacks")))?)?;
    let (length, rest) = frame.split_at(4);
    let (bytes, checksum) = rest.split_at(rest.len() - 4);
    if length != size.to_be_bytes() {
        Err(damaged(&format!("does not start with its length, which sizeInBytes gives as {size}")))
    } else if checksum != crc32fast::hash(bytes).to_be_bytes() {
        Err(damaged("does not match its CRC-32"))
    } else {
        Ok(bytes.to_vec())
    }
}
