//! Holds a writer to the row ids and row commit versions that it should preserve.

use std::collections::HashMap;

use super::commits::files_only_in;
use super::counts::ModelChanges;
use super::error::VerifyError;
use crate::answers::tracked_rows;
use crate::reader::{Snapshot, StoredTable};
use crate::text::count;

/// Returns an advisory unless only deleted rows lose their id, and just the updated ones get a new commit version.
pub(super) fn check_row_tracking(
    table: &StoredTable,
    before: &Snapshot,
    after: &Snapshot,
    model: &ModelChanges,
) -> Result<Option<String>, VerifyError> {
    let new_versions = versions_by_row_id(table, after, before)?;
    let (mut lost_ids, mut changed_versions) = (0_u64, 0_u64);
    for (id, old_version) in versions_by_row_id(table, before, after)? {
        match new_versions.get(&id) {
            None => lost_ids += 1,
            Some(version) if *version != old_version => changed_versions += 1,
            Some(_) => {}
        }
    }
    let (deleted, updated) = (model.rows.deleted.len(), model.rows.preimages.len());
    let altered = updated - model.unaltered.len();
    Ok(if lost_ids > deleted {
        Some(format!("it gave another row id to {} that it updated or copied", rows(lost_ids - deleted)))
    } else if changed_versions > updated {
        Some(format!(
            "it gave another row commit version to {} that it only copied",
            rows(changed_versions - updated)
        ))
    } else if changed_versions < altered {
        Some(format!(
            "it kept the row commit version of {} that it updated",
            rows(altered - changed_versions)
        ))
    } else {
        None
    })
}

fn rows(number: u64) -> String {
    count(number as usize, "row")
}

/// The row commit version of each row in the files that a snapshot has and the other lacks.
fn versions_by_row_id(
    table: &StoredTable,
    snapshot: &Snapshot,
    other: &Snapshot,
) -> Result<HashMap<i64, i64>, VerifyError> {
    let mut versions = HashMap::new();
    for add in files_only_in(snapshot, other) {
        let tracked = tracked_rows(table, &snapshot.definition, add).map_err(VerifyError::InDat)?;
        versions.extend(
            tracked.map_err(|cause| VerifyError::wrong(format!("dat cannot read row ids: {cause}")))?,
        );
    }
    Ok(versions)
}
