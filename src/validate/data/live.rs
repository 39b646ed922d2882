//! What the check of the files has and has not shown of one version's `add`.

use super::{ClaimRole, ClaimsOnFile, DataWork, FileChecker, FileClaim, LiveClaim, file};
use crate::diagnostic::{Diagnostic, Location};
use crate::error::Result;
use crate::protocol::actions::Add;
use crate::protocol::features::MappingMode;
use crate::reader::{SnapshotDefinition, StoredTable};

impl DataWork {
    /// The definitions under which the file was checked with the size, the vector and the partition of an `add`.
    pub fn checked_under<'a>(&'a self, add: &'a Add) -> impl Iterator<Item = &'a SnapshotDefinition> {
        let claims = self.files.get(&add.path).into_iter().flat_map(|claims| &claims.all);
        claims.filter(|claim| claim.reads_like(add)).map(|claim| &claim.shape.definition)
    }

    /// Whether columns are found by their ids in some versions, and by their names in others.
    pub fn changes_lookup_of_columns(&self) -> bool {
        let claims = self.files.values().flat_map(|claims| &claims.all);
        let mut by_id = claims.map(|claim| claim.shape.definition.mapping == MappingMode::Id);
        let first = by_id.next();
        by_id.any(|other| Some(other) != first)
    }

    /// Whether all that the log says of a file is said of it in the last version too.
    pub fn has_only_live_claim(&self, uri: &str) -> bool {
        self.files.get(uri).is_some_and(|claims| claims.all.len() == 1 && claims.live.is_some())
    }

    /// Whether the action at a location says the same of a file as the live one, and was checked in its place.
    pub fn stands_for_live_claim(&self, uri: &str, location: &Location) -> bool {
        let Some(claims) = self.files.get(uri) else { return false };
        claims.live.as_ref().is_some_and(|live| claims.all[live.covered_by].spot.is_at(location))
    }

    /// Checks a file again, against only what the last version says of it.
    pub fn recheck_live(&self, table: &StoredTable, uri: &str) -> Result<Vec<Diagnostic>> {
        let Some(claims) = self.files.get(uri) else { return Ok(Vec::new()) };
        let Some(live) = &claims.live else { return Ok(Vec::new()) };
        let claim = FileClaim { role: claims.all[live.covered_by].role, ..live.claim.clone() };
        let alone = ClaimsOnFile { all: vec![claim.clone()], live: Some(LiveClaim { claim, covered_by: 0 }) };
        let checker = FileChecker {
            table,
            has_later_versions: false,
            knows_live_files: self.knows_live_files,
            last_row_id: self.last_row_id,
        };
        Ok(file::check(&checker, &alone)?.diagnostics.into_diagnostics().collect())
    }
}

impl FileClaim {
    fn reads_like(&self, add: &Add) -> bool {
        let ours = &self.add;
        self.role != ClaimRole::Changes
            && ours.size == add.size
            && ours.deletion_vector == add.deletion_vector
            && ours.partition_values == add.partition_values
    }
}
