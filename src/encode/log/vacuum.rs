//! Finds the files that `vacuum` removes, from the commits since the last one.

use foldhash::HashMap;

use super::Log;
use crate::model::{Change, LiveFile, LiveFiles, count_visits};

/// The table as the last `vacuum` saw it.
#[derive(Default)]
pub(super) struct Vacuumed {
    /// How many commits it had.
    commits: usize,
    live: LiveFiles,
    /// How many live files use each path. Deletion vectors may share a file.
    users: HashMap<String, usize>,
}

impl Log<'_> {
    /// Lists the data, change and vector files that the latest version does not use. Those that an earlier call
    /// has listed may be left out.
    pub(super) fn unused_files(&mut self, latest: &Change) -> Vec<String> {
        let mut seen = std::mem::take(&mut self.vacuumed);
        let mut unused = Vec::new();
        // The last `vacuum` spared the change files of its own commit.
        if let Some(last) = seen.commits.checked_sub(1) {
            unused.extend_from_slice(&self.commits[last].change_files);
        }
        for (commit, change) in self.commits[seen.commits..].iter().zip(&self.table.changes[seen.commits..]) {
            count_visits(1);
            unused.extend(commit.new_files().chain(&commit.rejected.data).cloned());
            for live in change.effect.removed.iter().chain(&change.effect.added) {
                if let Some(before) = seen.live.remove(&live.file.id) {
                    self.release(&before, &mut seen, &mut unused);
                }
            }
            for live in &change.effect.added {
                for path in self.paths_of(live) {
                    *seen.users.entry(path.to_owned()).or_default() += 1;
                }
                seen.live.insert(live.file.id, live.clone());
            }
        }
        let spared: foldhash::HashSet<_> =
            self.commits[latest.version as usize].change_files.iter().collect();
        unused.retain(|path| seen.users.get(path).is_none_or(|users| *users == 0) && !spared.contains(path));
        self.vacuumed = Vacuumed { commits: self.commits.len(), ..seen };
        unused
    }

    fn release(&self, live: &LiveFile, seen: &mut Vacuumed, unused: &mut Vec<String>) {
        for path in self.paths_of(live) {
            if let Some(users) = seen.users.get_mut(path) {
                *users -= 1;
            }
            unused.push(path.to_owned());
        }
    }
}
