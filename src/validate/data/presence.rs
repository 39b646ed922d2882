//! The quick check of a data file: that it and its vector files are there, with the sizes that the log needs.

use super::file::{self, CheckedFile};
use super::folder::FolderListing;
use super::{ClaimsOnFile, FileChecker, FileClaim};
use crate::error::Result;
use crate::reader::store::Place;
use crate::reader::{ReadError, vectors};
use crate::validate::stopping_at_fault;

/// Checks one file, and opens none. What it reports, the whole check would report too.
pub(super) fn check(
    checker: &FileChecker,
    folder: &FolderListing,
    claims: &ClaimsOnFile,
) -> Result<CheckedFile> {
    let mut checked = CheckedFile::default();
    let Some(place) = file::place_of(checker, claims) else { return Ok(checked) };
    stopping_at_fault(&mut checked.diagnostics, |diagnostics| {
        let Some(size) = size_at(checker, folder, &place)? else {
            return Err(file::absence(checker, claims, &place));
        };
        file::check_sizes(claims, &place, size, diagnostics);
        for (index, claim) in claims.all.iter().enumerate() {
            let is_live = claims.live_if_covered_by(index).is_some();
            let vector = check_vector(checker, folder, claim);
            diagnostics.absorb(file::allowing_for_vacuum(checker, vector, is_live))?;
        }
        Ok(())
    })?;
    Ok(checked)
}

fn check_vector(checker: &FileChecker, folder: &FolderListing, claim: &FileClaim) -> Result<(), ReadError> {
    let Some(vector) = &claim.add.deletion_vector else { return Ok(()) };
    let Some(place) = vectors::place_of_file(&checker.table.store, vector) else { return Ok(()) };
    let Some(size) = size_at(checker, folder, &place)? else {
        return Err(vectors::missing_file(&place, &claim.field("deletionVector")));
    };
    vectors::frame_in_file(vector, place.name(), size)?;
    Ok(())
}

/// The size of a file, from the listing if that knows. A local file is always looked at, as it may be a link.
fn size_at(checker: &FileChecker, folder: &FolderListing, place: &Place) -> Result<Option<u64>, ReadError> {
    let store = &checker.table.store;
    let listed = folder.found(place);
    if !store.is_local() && (listed.is_some() || folder.covers(place)) {
        return Ok(listed.map(|file| file.size));
    }
    store.size_at(place)
}
