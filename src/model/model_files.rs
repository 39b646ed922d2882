//! The files of the model's latest version.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::{Change, FileId, LiveFile, LiveFiles, RowIds, TableSize, count_visits, live_files};

/// The live files, and what must be remembered of earlier ones. Only a commit that is final changes them.
#[derive(Default)]
pub struct ModelFiles {
    live: LiveFiles,
    live_rows: u64,
    /// The live files that have no live row, and so are in no index.
    without_rows: BTreeSet<FileId>,
    /// The row ids of every file that has had any, including removed files, which `restore` can bring back.
    row_ids: HashMap<FileId, RowIds>,
    /// The versions that added a file which was live already, each with that file.
    added_again: HashSet<(u64, FileId)>,
}

impl ModelFiles {
    /// Goes on to the next version.
    pub fn apply(&mut self, change: &Change) {
        for removed in &change.effect.removed {
            self.remove(removed.file.id);
        }
        for added in &change.effect.added {
            let id = added.file.id;
            if self.remove(id) {
                self.added_again.insert((change.version, id));
            }
            if added.row_count() == 0 {
                self.without_rows.insert(id);
            }
            self.row_ids.extend(added.row_ids.map(|ids| (id, ids)));
            self.live_rows += added.row_count();
            self.live.insert(id, added.clone());
        }
    }

    /// Says whether the file was live.
    fn remove(&mut self, id: FileId) -> bool {
        let Some(removed) = self.live.remove(&id) else { return false };
        self.live_rows -= removed.row_count();
        self.without_rows.remove(&id);
        true
    }

    /// Counts the live files.
    pub fn len(&self) -> usize {
        self.live.len()
    }

    /// Counts the live files and their rows.
    pub fn size(&self) -> TableSize {
        TableSize { files: self.len(), rows: self.live_rows }
    }

    /// Lists every live file, in order.
    pub fn all(&self) -> impl Iterator<Item = &LiveFile> {
        count_visits(self.len());
        self.live.values()
    }

    /// Lists those of some files that are live, in order.
    pub fn among(&self, ids: BTreeSet<FileId>) -> impl Iterator<Item = &LiveFile> {
        count_visits(ids.len());
        ids.into_iter().filter_map(|id| self.live.get(&id))
    }

    /// Adds the live files that have no live row to some others, and keeps them all in order.
    pub fn and_those_without_rows(&self, mut files: Vec<LiveFile>) -> Vec<LiveFile> {
        files.extend(self.among(self.without_rows.clone()).cloned());
        files.sort_by_key(|live| live.file.id);
        files.dedup_by_key(|live| live.file.id);
        files
    }

    /// The row ids that a file was first given.
    pub fn row_ids(&self, id: FileId) -> Option<RowIds> {
        self.row_ids.get(&id).copied()
    }

    /// Gives the files of an earlier version and those of the latest. Files that both have may be left out.
    /// `changes` is the whole history, which is gone through from the nearer end.
    pub fn then_and_now(&self, changes: &[Change], version: usize) -> (LiveFiles, LiveFiles) {
        let (earlier, later) = changes.split_at(version + 1);
        if earlier.len() < later.len() {
            return (live_files(earlier), self.all().map(|live| (live.file.id, live.clone())).collect());
        }
        count_visits(later.len());
        let mut then = LiveFiles::new();
        let mut touched = BTreeSet::new();
        for change in later.iter().rev() {
            for added in &change.effect.added {
                if !self.added_again.contains(&(change.version, added.file.id)) {
                    then.remove(&added.file.id);
                    touched.insert(added.file.id);
                }
            }
            for removed in &change.effect.removed {
                then.insert(removed.file.id, removed.clone());
                touched.insert(removed.file.id);
            }
        }
        (then, self.among(touched).map(|live| (live.file.id, live.clone())).collect())
    }
}
