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

/// The rows that are written in place of those that are taken out. A delete has none.
#[derive(Default)]
pub struct ReplacementRows {
    /// What the matched rows of each file become.
    pub updated: Vec<LazyRows>,
    /// New rows of a `merge`, which go into the same files as the first of the updated ones.
    pub inserted: Option<LazyRows>,
}

impl Model<'_> {
    /// Deletes the rows of which the condition is true.
    pub(super) fn delete(
        &mut self,
        condition: &At<Sql>,
        commit: &mut OpenCommit,
    ) -> Result<Effect, BuildError> {
        let condition = Formula::predicate(condition, &self.state.definition.schema)?;
        self.delete_rows(self.rows_where(&condition)?, commit)
    }

    /// Deletes rows that have been found.
    pub(super) fn delete_rows(
        &mut self,
        matches: Vec<FileMatch>,
        commit: &OpenCommit,
    ) -> Result<Effect, BuildError> {
        let by_vector = self.deletes_by_vector(commit)?;
        let old_rows = LazyRows::chain(matches.iter().map(|matched| self.rows_of(matched)));
        let mut effect = self.take_out(matches, ReplacementRows::default(), by_vector, commit)?;
        effect.changed_rows.push(self.changed(ChangeType::Delete, old_rows));
        Ok(effect)
    }

    /// Writes new values in place of rows that have been found.
    pub(super) fn replace_rows(
        &mut self,
        matches: Vec<FileMatch>,
        replacements: ReplacementRows,
        commit: &mut OpenCommit,
    ) -> Result<Effect, BuildError> {
        let by_vector = self.deletes_by_vector(commit)?;
        let old_rows = LazyRows::chain(matches.iter().map(|matched| self.rows_of(matched)));
        let new_rows = LazyRows::chain(replacements.updated.clone());
        self.enforce_rules(&new_rows, commit)?;
        let mut effect = self.take_out(matches, replacements, by_vector, commit)?;
        // Adds and removes would show an update as a delete and an insert.
        effect.needs_change_files |= !new_rows.is_empty();
        effect.changed_rows.push(self.changed(ChangeType::UpdatePreimage, old_rows));
        effect.changed_rows.push(self.changed(ChangeType::UpdatePostimage, new_rows));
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

    fn take_out(
        &mut self,
        matches: Vec<FileMatch>,
        replacements: ReplacementRows,
        by_vector: bool,
        commit: &OpenCommit,
    ) -> Result<Effect, BuildError> {
        if by_vector {
            self.take_out_by_vector(matches, replacements, commit)
        } else {
            self.take_out_by_rewrite(matches, replacements, commit)
        }
    }

    /// Adds each file again with a new deletion vector. The replacements all go into new files together.
    fn take_out_by_vector(
        &mut self,
        matches: Vec<FileMatch>,
        replacements: ReplacementRows,
        commit: &OpenCommit,
    ) -> Result<Effect, BuildError> {
        let mut effect = Effect::default();
        if !replacements.updated.is_empty() {
            let mut parts = vec![LazyRows::chain(replacements.updated)];
            parts.extend(replacements.inserted);
            effect.added = self.rewrite(&LazyRows::chain(parts), commit)?;
        }
        for matched in matches {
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

    /// Copies what is left of each file into a new one, followed by that file's replacements.
    fn take_out_by_rewrite(
        &mut self,
        matches: Vec<FileMatch>,
        replacements: ReplacementRows,
        commit: &OpenCommit,
    ) -> Result<Effect, BuildError> {
        let mut effect = Effect::default();
        let mut updated = replacements.updated.into_iter();
        let mut inserted = replacements.inserted;
        for matched in matches {
            let kept = positions_left(&matched);
            // Adds and removes would show the copied rows as deleted and inserted.
            effect.needs_change_files |= !kept.is_empty();
            let copied = matched.live.physical_rows(&self.state.definition, self.tracks_rows()).masked(kept);
            let mut parts = vec![copied];
            parts.extend(updated.next());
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
