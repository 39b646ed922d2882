//! `delete`, and taking rows out of their files for any operation: by a rewrite or by a deletion vector.

use std::sync::Arc;

use roaring::RoaringBitmap;

use super::search::FileMatch;
use crate::model::define::needs_property;
use crate::model::rows::{Formula, LazyRows};
use crate::model::{BuildError, ChangeType, Effect, LiveFile, LogicalVector, Model, OpenCommit};
use crate::protocol::keys;
use crate::spec::grammar::{Deletes, EmptiedFiles, Sql};
use crate::spec::{At, Mistake};

/// What becomes of the rows that an operation touches in one file.
pub struct FileEdit {
    pub touched: FileMatch,
    pub deleted: Vec<LazyRows>,
    /// The rows that are updated, as they were.
    pub preimages: Vec<LazyRows>,
    /// What they become, in the same order.
    pub postimages: Vec<LazyRows>,
}

impl FileEdit {
    /// An edit that touches nothing yet.
    pub fn of_no_rows(live: &LiveFile) -> Self {
        let touched = FileMatch { live: live.clone(), positions: Arc::default(), partners: Vec::new() };
        Self { touched, deleted: Vec::new(), preimages: Vec::new(), postimages: Vec::new() }
    }
}

impl Model<'_> {
    /// Deletes the rows of which the condition is true.
    pub(super) fn delete(
        &mut self,
        condition: &At<Sql>,
        commit: &mut OpenCommit,
    ) -> Result<Effect, BuildError> {
        let condition = Formula::predicate(condition, &self.state.definition.schema)?;
        self.delete_where(&condition, commit)
    }

    /// Does what [`Self::delete`] does, with a condition that is bound already.
    pub(super) fn delete_where(
        &mut self,
        condition: &Formula,
        commit: &mut OpenCommit,
    ) -> Result<Effect, BuildError> {
        let matches = self.rows_where(condition)?;
        let mut edits = Vec::with_capacity(matches.len());
        for touched in matches {
            let deleted = vec![self.rows_of(&touched)];
            edits.push(FileEdit { touched, deleted, preimages: Vec::new(), postimages: Vec::new() });
        }
        self.edit_rows(edits, None, commit)
    }

    /// Takes rows out of their files, and writes the new values of those that are updated. `inserted` are new
    /// rows of a `merge`, which go into the same files as the first of those.
    pub(super) fn edit_rows(
        &mut self,
        edits: Vec<FileEdit>,
        inserted: Option<LazyRows>,
        commit: &mut OpenCommit,
    ) -> Result<Effect, BuildError> {
        let by_vector = self.deletes_by_vector(commit)?;
        let deleted = LazyRows::chain(edits.iter().flat_map(|edit| edit.deleted.clone()));
        let preimages = LazyRows::chain(edits.iter().flat_map(|edit| edit.preimages.clone()));
        let postimages = LazyRows::chain(edits.iter().flat_map(|edit| edit.postimages.clone()));
        self.enforce_rules(&postimages, commit)?;
        let mut effect = if by_vector {
            let new_rows = LazyRows::chain([postimages.clone()].into_iter().chain(inserted));
            self.take_out_by_vector(edits, &new_rows, commit)?
        } else {
            self.take_out_by_rewrite(edits, inserted, commit)?
        };
        // Adds and removes would show an update as a delete and an insert.
        effect.needs_change_files |= !postimages.is_empty();
        effect.changed_rows.push(self.changed(ChangeType::Delete, deleted));
        effect.changed_rows.push(self.changed(ChangeType::UpdatePreimage, preimages));
        effect.changed_rows.push(self.changed(ChangeType::UpdatePostimage, postimages));
        Ok(effect)
    }

    fn deletes_by_vector(&self, commit: &OpenCommit) -> Result<bool, Mistake> {
        let is_enabled = self.state.definition.enables(keys::ENABLE_DELETION_VECTORS);
        let Some(asked) = &commit.write.deletes else { return Ok(is_enabled) };
        let by_vector = asked.value == Deletes::Vector;
        if by_vector && !is_enabled {
            return Err(needs_property(
                "`deletes: vector`",
                keys::ENABLE_DELETION_VECTORS,
                "true",
                asked.span,
            ));
        }
        Ok(by_vector)
    }

    /// Adds each file again with a new deletion vector. The new rows all go into new files together.
    fn take_out_by_vector(
        &mut self,
        edits: Vec<FileEdit>,
        new_rows: &LazyRows,
        commit: &OpenCommit,
    ) -> Result<Effect, BuildError> {
        let mut effect = Effect { added: self.rewrite(new_rows, commit)?, ..Effect::default() };
        for FileEdit { touched: matched, .. } in edits {
            let kept = positions_left(&matched);
            if !kept.is_empty() || commit.write.emptied_files == EmptiedFiles::Keep {
                self.state.vectors_made += 1;
                let vector = LogicalVector { id: self.state.vectors_made, kept };
                effect.added.push(LiveFile { vector: Some(Arc::new(vector)), ..matched.live.clone() });
            }
            effect.removed.push(matched.live);
        }
        Ok(effect)
    }

    /// Copies what is left of each file into a new one, followed by that file's updated rows.
    fn take_out_by_rewrite(
        &mut self,
        edits: Vec<FileEdit>,
        mut inserted: Option<LazyRows>,
        commit: &OpenCommit,
    ) -> Result<Effect, BuildError> {
        let mut effect = Effect::default();
        for FileEdit { touched: matched, postimages, .. } in edits {
            let kept = positions_left(&matched);
            // Adds and removes would show the copied rows as deleted and inserted.
            effect.needs_change_files |= !kept.is_empty();
            let copied = matched.live.physical_rows(&self.state.definition, self.tracks_rows()).masked(kept);
            let mut parts = vec![copied];
            parts.extend(postimages);
            parts.extend(inserted.take());
            effect.added.extend(self.rewrite(&LazyRows::chain(parts), commit)?);
            effect.removed.push(matched.live);
        }
        Ok(effect)
    }
}

/// The positions of a file's rows that are neither matched now nor deleted before.
fn positions_left(matched: &FileMatch) -> Arc<RoaringBitmap> {
    let mut kept = matched.live.kept().as_ref() - matched.positions.as_ref();
    kept.optimize();
    Arc::new(kept)
}
