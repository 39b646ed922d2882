//! One file, or one deletion vector, under two spellings.
//!
//! dat's replay knows a file by where its URI leads. Many readers go by the URI's text, so that for them a
//! second spelling is a second file: an `add` doubles its rows, and a `remove` leaves them in the table.

use super::state::{FileAction, ReplayState};
use crate::diagnostic::Location;
use crate::diagnostic::codes::log::{ADDED_AND_REMOVED, TWO_SPELLINGS};
use crate::protocol::names::decode_path;
use crate::protocol::vector::{VectorDescriptor, VectorLocation};
use crate::reader::store::{Place, Store};
use crate::validate::diagnostics::DiagnosticSink;

/// Holds an `add` to the spelling of the file that is `live` at its path, unless the commit removes that file.
pub fn check_add(
    add: &FileAction,
    live: &FileAction,
    remove: Option<&FileAction>,
    diagnostics: &mut DiagnosticSink,
) {
    let is_removed = remove.is_some_and(|remove| remove.uri() == live.uri());
    if live.uri() != add.uri() && !is_removed {
        let message = format!(
            "`{}` is added, but the same file is already in the table as `{}`",
            add.uri(),
            live.uri()
        );
        diagnostics.add(TWO_SPELLINGS, add.spot.field("add.path"), message);
    }
}

/// Holds a `remove` to the spellings of the files that are live before its commit.
pub fn check_remove(
    remove: &FileAction,
    state: &ReplayState,
    store: &Store,
    diagnostics: &mut DiagnosticSink,
) {
    let Some(live) = state.live.get(&remove.path) else {
        if let Some(meant) = meant_file(remove, state) {
            let message = format!(
                "`{}` is removed, but the table has the file as `{}`, which stays",
                remove.uri(),
                meant.uri()
            );
            diagnostics.add(TWO_SPELLINGS, remove.spot.field("remove.path"), message);
        }
        return;
    };
    if live.has_vector_of(remove) {
        if live.uri() != remove.uri() {
            let message =
                format!("`{}` is removed, but the file was added as `{}`", remove.uri(), live.uri());
            diagnostics.add(TWO_SPELLINGS, remove.spot.field("remove.path"), message);
        }
    } else if let (Some(added), Some(removed)) = (&live.vector, &remove.vector)
        && let Some(place) = vector_place(added, store)
        && vector_place(removed, store) == Some(place)
    {
        let message = format!(
            "the deletion vector `{}` was added as `{}`, so this does not remove `{}`",
            removed.unique_id(),
            added.unique_id(),
            live.uri()
        );
        diagnostics.add(TWO_SPELLINGS, remove.spot.field("remove.deletionVector"), message);
    }
}

/// The live file that a `remove` of an unknown path would name, had its writer spelt the path rightly.
fn meant_file<'a>(remove: &FileAction, state: &'a ReplayState) -> Option<&'a FileAction> {
    if state.removed.contains_key(&remove.path) {
        return None;
    }
    // It was not encoded.
    if let Some(live) = state.live.get(remove.uri()) {
        return Some(live);
    }
    // It was encoded twice.
    if let Some(live) = decode_path(&remove.path).and_then(|decoded| state.live.get(&*decoded)) {
        return Some(live);
    }
    // It was made absolute, and the table has been copied or moved since.
    if remove.path.starts_with('/') || remove.path.contains("://") {
        let mut tails = remove.path.match_indices('/').map(|(at, _)| &remove.path[at + 1..]);
        return tails.find_map(|tail| state.live.get(tail));
    }
    None
}

/// The file and the offset of a vector that is not inline.
fn vector_place(vector: &VectorDescriptor, store: &Store) -> Option<(Place, i32)> {
    let file = match vector.storage().ok()? {
        VectorLocation::Inline(_) => return None,
        VectorLocation::Relative(path) => store.resolve_relative(&path),
        VectorLocation::Absolute(uri) => store.resolve(&uri)?,
    };
    Some((file, vector.offset.unwrap_or(0)))
}

/// Readers of later versions start from a checkpoint, so its spellings are those that later commits must use.
pub fn take_spellings(adds: &[FileAction], state: &mut ReplayState) {
    for add in adds {
        if let Some(live) = state.live.get_mut(&add.path) {
            live.spelling.clone_from(&add.spelling);
        }
    }
}

/// Holds the tombstones of a checkpoint to its own live files, which are `state`.
pub fn check_tombstones(removes: &[FileAction], state: &ReplayState, diagnostics: &mut DiagnosticSink) {
    for remove in removes {
        if let Some(live) = state.target(remove) {
            report_added_and_removed(live, remove, remove.spot.field("remove.path"), diagnostics);
        }
    }
}

/// Reports an `add` and a `remove` of one file with one vector, which are in the same commit or checkpoint.
pub fn report_added_and_removed(
    add: &FileAction,
    remove: &FileAction,
    at: Location,
    diagnostics: &mut DiagnosticSink,
) {
    if add.uri() == remove.uri() {
        let message =
            format!("`{}` is both added and removed, with the same deletion vector or none", add.path);
        diagnostics.add(ADDED_AND_REMOVED, at, message);
    } else {
        let message = format!("`{}` is added, and is also removed as `{}`", add.uri(), remove.uri());
        diagnostics.add(TWO_SPELLINGS, at, message);
    }
}
