//! The `add` actions of a commit, with their deletion vectors and statistics.

use std::cell::LazyCell;
use std::sync::Arc;

use super::{LastAdd, Log, LoggedCommit};
use crate::diagnostic::codes::spec as codes;
use crate::encode::stats::{StatsColumns, with_tight_bounds};
use crate::encode::vectors::{self, EncodedVector};
use crate::model::{BuildError, Change, LiveFile};
use crate::protocol::actions::{Action, Add};
use crate::protocol::features;
use crate::protocol::vector::VectorDescriptor;
use crate::spec::grammar::VectorBounds;
use crate::spec::{Mistake, Mistakes};

impl Log<'_> {
    /// Makes the change's `add` actions and encodes their new vectors. The new files are noted in `commit`.
    pub(super) fn add_actions(
        &mut self,
        change: &Change,
        commit: &mut LoggedCommit,
        mistakes: &mut Mistakes,
    ) -> Result<Vec<Action>, BuildError> {
        let (definition, write) = (&change.definition, &change.write);
        let mut new_vectors = self.encode_new_vectors(change)?.into_iter();
        // Most commits use the statistics that were gathered while their files were encoded, and never need
        // these.
        let stats_columns = LazyCell::new(|| StatsColumns::of(definition));
        let supports_vectors = change.protocol.supports(&features::DELETION_VECTORS);

        let mut actions = Vec::with_capacity(change.effect.added.len());
        for live in &change.effect.added {
            let num_records = live.file.rows.len();
            if change.effect.refreshes_stats {
                let rows = live.physical_rows(definition, false);
                self.files[live.file.id].stats = stats_columns.measure(&rows, num_records, write)?;
            }
            let vector = self.note_files(change, live, &mut new_vectors, commit, mistakes);

            let file_stats = self.files[live.file.id].stats.as_deref();
            let stats = if live.vector.is_some() && write.vector_bounds == VectorBounds::Tight {
                let of_kept_rows =
                    stats_columns.measure(&live.rows(definition, false), num_records, write)?;
                Some(stats_with_vector(of_kept_rows.as_deref(), num_records, true))
            } else if live.vector.is_some() {
                Some(stats_with_vector(file_stats, num_records, false))
            } else if supports_vectors {
                file_stats.map(|stats| with_tight_bounds(stats, true))
            } else {
                file_stats.map(str::to_owned)
            };

            let (descriptor, vector_file) = match vector {
                Some(vector) => (Some(vector.descriptor), vector.file),
                None => (None, None),
            };
            let action = Arc::new(self.add_action(change, live, stats, descriptor));
            self.last_adds.insert(live.key(), LastAdd { action: action.clone(), vector_file });
            actions.push(Action::Add(action));
        }
        Ok(actions)
    }

    /// Encodes the vectors that no earlier commit had, in the order of the change's files.
    fn encode_new_vectors(&self, change: &Change) -> Result<Vec<EncodedVector>, BuildError> {
        let mut files = Vec::new();
        for live in &change.effect.added {
            if live.vector.is_some() && !self.last_adds.contains_key(&live.key()) {
                files.push(live);
            }
        }
        Ok(vectors::encode(self.table, change, &files)?)
    }

    /// Notes in `commit` the data file or the vector's file that is new with this logical file, and gives its
    /// vector. A new vector is the next of `new_vectors`.
    fn note_files(
        &self,
        change: &Change,
        live: &LiveFile,
        new_vectors: &mut impl Iterator<Item = EncodedVector>,
        commit: &mut LoggedCommit,
        mistakes: &mut Mistakes,
    ) -> Option<EncodedVector> {
        // A logical file that is added again, as by a restore, has the files that it had before.
        if let Some(earlier) = self.last_adds.get(&live.key()) {
            if self.paths_of(live).any(|path| self.removed.contains(path)) {
                let message = "this would bring back a file that `vacuum` has removed";
                mistakes.add(Mistake::new(codes::ILLEGAL_COMMIT, self.table.span_of(change), message));
            }
            let descriptor = earlier.action.deletion_vector.clone()?;
            return Some(EncodedVector { descriptor, file: earlier.vector_file.clone() });
        }
        if live.vector.is_none() {
            commit.data_files.push(self.files[live.file.id].path.clone());
            return None;
        }
        let vector = new_vectors.next()?;
        // Vectors that share a file follow one another.
        if let Some(file) = &vector.file
            && commit.vector_files.last() != Some(file)
        {
            commit.vector_files.push(file.clone());
        }
        Some(vector)
    }

    fn add_action(
        &self,
        change: &Change,
        live: &LiveFile,
        stats: Option<String>,
        deletion_vector: Option<VectorDescriptor>,
    ) -> Add {
        let file = &self.files[live.file.id];
        Add {
            path: file.uri.clone(),
            partition_values: file.partition_values.clone(),
            size: file.size as i64,
            modification_time: file.time,
            data_change: !change.effect.rearranges,
            stats,
            tags: None,
            deletion_vector,
            base_row_id: live.row_ids.map(|ids| ids.base),
            default_row_commit_version: live.row_ids.map(|ids| ids.commit_version as i64),
            clustering_provider: live.file.clustered.then(|| "dat".to_owned()),
        }
    }
}

/// The protocol demands the row count of a file with a vector, even where the options leave statistics out.
fn stats_with_vector(stats: Option<&str>, num_records: u32, is_tight: bool) -> String {
    match stats {
        Some(stats) => with_tight_bounds(stats, is_tight),
        None => with_tight_bounds(&format!(r#"{{"numRecords":{num_records}}}"#), is_tight),
    }
}
