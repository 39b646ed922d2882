//! Checks what the log says of a deletion vector. A vector in a file is read later, with the data.

use super::actions::why_no_uri;
use super::line::LineChecker;
use crate::diagnostic::Location;
use crate::diagnostic::codes::{files, metadata};
use crate::protocol::features;
use crate::protocol::vector::{VectorDescriptor, VectorLocation};
use crate::reader::store::Store;
use crate::reader::{ReadError, vectors};
use crate::validate::diagnostics::{DiagnosticSink, Spot};

/// Checks the descriptor of an `add`. `rows` is the file's `numRecords`, if the log has it.
pub fn check(
    checker: LineChecker,
    vector: &VectorDescriptor,
    rows: Option<i64>,
    spot: &Spot,
    diagnostics: &mut DiagnosticSink,
) {
    let at = spot.field("add.deletionVector");
    if checker.context.lacks(&features::DELETION_VECTORS) {
        let message = "the file has a deletion vector, but the protocol does not list `deletionVectors`";
        diagnostics.add(metadata::FEATURE_NOT_LISTED, at.clone(), message);
    }
    let is_negative =
        vector.size_in_bytes < 0 || vector.cardinality < 0 || vector.offset.is_some_and(i32::is_negative);
    match vector.storage() {
        Err(cause) => diagnostics.add(files::BAD_DESCRIPTOR, at, cause.to_string()),
        Ok(_) if is_negative => diagnostics.add(
            files::BAD_DESCRIPTOR,
            at,
            "the deletion vector's size, offset or cardinality is negative",
        ),
        Ok(VectorLocation::Inline(_)) if vector.offset.is_some() => {
            diagnostics.add(
                files::BAD_DESCRIPTOR,
                at,
                "the deletion vector is inline, so it may not have an offset",
            );
        }
        Ok(VectorLocation::Inline(_)) => {
            if let Err(ReadError::Table(diagnostic)) = check_inline(checker.store, vector, rows, &at) {
                diagnostics.push(*diagnostic);
            }
        }
        Ok(VectorLocation::Absolute(uri)) if !is_absolute_uri(&uri) => {
            diagnostics.add(files::BAD_DESCRIPTOR, at, format!("`{uri}` is not an absolute URI"));
        }
        Ok(VectorLocation::Absolute(_) | VectorLocation::Relative(_)) => {
            if let Some(rows) = rows
                && vector.cardinality > rows
            {
                let message = format!(
                    "the deletion vector deletes {} rows, but the file's numRecords is only {rows}",
                    vector.cardinality
                );
                diagnostics.add(files::VECTOR_RANGE, at, message);
            }
        }
    }
}

fn check_inline(
    store: &Store,
    vector: &VectorDescriptor,
    rows: Option<i64>,
    at: &Location,
) -> Result<(), ReadError> {
    let deleted = vectors::load(store, vector, at)?;
    vectors::check_range(&deleted, rows.map_or(u64::MAX, |rows| rows as u64), at)
}

fn is_absolute_uri(uri: &str) -> bool {
    why_no_uri(uri).is_none() && (uri.starts_with('/') || uri.contains(":/"))
}
