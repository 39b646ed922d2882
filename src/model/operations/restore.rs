//! `restore`: brings back the files and the definition of an earlier version.

use std::sync::Arc;

use super::illegal_commit;
use crate::model::define::DraftDefinition;
use crate::model::rows::LazyRows;
use crate::model::{
    BuildError, ChangeType, ChangedRows, Definition, Effect, LiveFile, LiveFiles, Model, OpenCommit,
};
use crate::protocol::{features, keys};
use crate::spec::At;

impl Model<'_> {
    /// Makes the table what it was at a version, but for its protocol and its high water marks.
    pub(super) fn restore(
        &mut self,
        version: &At<u64>,
        commit: &mut OpenCommit,
    ) -> Result<Effect, BuildError> {
        let index = version.value as usize;
        let Some(target) = self.changes.get(index) else {
            let message =
                format!("only an earlier version can be restored, and this is version {}", commit.version);
            return Err(illegal_commit(version.span, message).into());
        };
        let current = &self.state.definition;
        let (target_files, files) = self.files.then_and_now(&self.changes, index);
        let (removed, deleted) = only_in(&files, &target_files, current, ChangeType::Delete);
        let (added, inserted) = only_in(&target_files, &files, &target.definition, ChangeType::Insert);

        // The files that come back may need features that have been dropped since, and that no property names.
        for feature in
            [&features::DELETION_VECTORS, &features::VARIANT_SHREDDING, &features::VARIANT_SHREDDING_PREVIEW]
        {
            if target.protocol.supports(feature) {
                commit.requests.add(feature);
            }
        }
        let draft = restored_definition(&target.definition, current);
        self.state.column_ids.forget_owners();
        self.adopt(draft, commit);
        Ok(Effect { removed, added, changed_rows: vec![deleted, inserted], ..Effect::default() })
    }
}

fn restored_definition(target: &Definition, current: &Definition) -> DraftDefinition {
    let mut draft = DraftDefinition::of(target, true);
    // The protocol keeps the feature, so the table stays clustered, by no column.
    if draft.cluster_by.is_none() && current.cluster_by.is_some() {
        draft.cluster_by = Some(Vec::new());
    }
    // A high water mark never goes back, or a later row would repeat a value of an earlier version.
    for (field, stored) in draft.schema.fields.iter_mut().zip(&target.stored.fields) {
        if field.metadata.contains_key(keys::IDENTITY_START)
            && let Some(now) = current.stored.field(&stored.name)
            && now.metadata.get(keys::IDENTITY_STEP) == field.metadata.get(keys::IDENTITY_STEP)
            && let Some(mark) = now.metadata.get(keys::IDENTITY_HIGH_WATER_MARK)
        {
            field.metadata.insert(keys::IDENTITY_HIGH_WATER_MARK.to_owned(), mark.clone());
        }
    }
    draft
}

/// Finds the logical files that only `these` has, and the rows that only they have.
fn only_in(
    these: &LiveFiles,
    others: &LiveFiles,
    definition: &Arc<Definition>,
    change_type: ChangeType,
) -> (Vec<LiveFile>, ChangedRows) {
    let mut files = Vec::new();
    let mut parts = Vec::new();
    for live in these.values() {
        match others.get(&live.file.id) {
            None => parts.push(live.rows(definition, false)),
            Some(other) if other.key() == live.key() => continue,
            // Both have the data file, with different deletion vectors.
            Some(other) => {
                let only_here = live.kept().as_ref() - other.kept().as_ref();
                parts.push(live.physical_rows(definition, false).masked(Arc::new(only_here)));
            }
        }
        files.push(live.clone());
    }
    (files, ChangedRows { change_type, rows: LazyRows::chain(parts), definition: definition.clone() })
}
