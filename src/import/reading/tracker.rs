//! Follows the live files from one version to the next, and reads only those that are new.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashSet;
use itertools::{EitherOrBoth, Itertools};

use super::data_files::DataFileReader;
use crate::diagnostic::Code;
use crate::error::Result;
use crate::import::held_files::{FileTurnover, HeldDataFile};
use crate::protocol::actions::{Add, FileKey};
use crate::reader::ReadError;

/// The live files of one version, under the keys that the replay has for them.
#[derive(Default)]
pub struct FileTracker(BTreeMap<FileKey, TrackedFile>);

struct TrackedFile {
    add: Arc<Add>,
    /// `None` if the file cannot be read, or if `--where` leaves nothing of it.
    held: Option<Arc<HeldDataFile>>,
    /// Why it cannot be read.
    loss: Option<Code>,
    is_damaged: bool,
}

/// What the live files come to.
#[derive(Default)]
pub struct ReadTotals {
    /// The files that are held, and their rows.
    pub files: usize,
    pub rows: usize,
    /// Why the first of the files that are left out cannot be read.
    pub first_loss: Option<Code>,
    /// Whether a file is damaged, even one that `--where` leaves nothing of.
    pub has_damage: bool,
}

impl ReadTotals {
    fn count(&mut self, file: &TrackedFile) {
        if let Some(held) = &file.held {
            self.files += 1;
            self.rows += held.rows.len();
        }
        self.first_loss = self.first_loss.or(file.loss);
        self.has_damage |= file.is_damaged;
    }
}

impl FileTracker {
    /// Adds up the live files.
    pub fn totals(&self) -> ReadTotals {
        let mut totals = ReadTotals::default();
        for file in self.0.values() {
            totals.count(file);
        }
        totals
    }

    /// Moves on to the version whose live files are `adds`.
    pub fn follow(
        &mut self,
        adds: &BTreeMap<FileKey, Arc<Add>>,
        reader: &mut DataFileReader,
    ) -> Result<FileTurnover> {
        let (mut stale, mut fresh) = (Vec::new(), Vec::new());
        let pairs = self.0.iter().merge_join_by(adds, |(old_key, old), (key, add)| {
            // Most files stay, and pointers compare faster than paths.
            if Arc::ptr_eq(&old.add, add) { Ordering::Equal } else { old_key.cmp(key) }
        });
        for pair in pairs {
            if !matches!(pair, EitherOrBoth::Both((_, old), (_, add)) if Arc::ptr_eq(&old.add, add)) {
                let (old, new) = pair.left_and_right();
                stale.extend(old.map(|(key, _)| key.clone()));
                fresh.extend(new.map(|(key, add)| (key.clone(), add.clone())));
            }
        }
        let removed = stale.iter().filter_map(|key| self.0.remove(key)?.held).collect();
        Ok(without_files_that_stay(removed, self.read(fresh, reader)?))
    }

    /// Reads the files that are held once more, in the columns that the reader now has. The others are forgotten.
    pub fn read_again(&mut self, reader: &mut DataFileReader) -> Result<FileTurnover> {
        let (mut removed, mut adds) = (Vec::new(), Vec::new());
        for (key, file) in std::mem::take(&mut self.0) {
            if let Some(held) = file.held {
                removed.push(held);
                adds.push((key, file.add));
            }
        }
        Ok(FileTurnover { removed, added: self.read(adds, reader)? })
    }

    /// Tracks further files, and gives those that are held.
    fn read(
        &mut self,
        adds: Vec<(FileKey, Arc<Add>)>,
        reader: &mut DataFileReader,
    ) -> Result<Vec<Arc<HeldDataFile>>> {
        let mut totals = self.totals();
        let mut held = Vec::new();
        for (key, add) in adds {
            let mut tracked = TrackedFile { add, held: None, loss: None, is_damaged: false };
            match reader.file(&tracked.add, totals.rows) {
                Ok(file) => {
                    tracked.is_damaged = file.damage.is_some();
                    if !(reader.decoder.has_filter() && file.rows.is_empty()) {
                        held.push(file.clone());
                        tracked.held = Some(file);
                    }
                }
                Err(ReadError::Table(found)) => tracked.loss = Some(found.code),
                Err(ReadError::Other(error)) => return Err(error),
            }
            totals.count(&tracked);
            // Files without rows take memory too, so each counts as at least one.
            reader.decoder.check_size(totals.rows.max(totals.files))?;
            self.0.insert(key, tracked);
        }
        Ok(held)
    }
}

/// A checkpoint, or a commit of new statistics, has a new action for a file that is live already.
fn without_files_that_stay(
    mut removed: Vec<Arc<HeldDataFile>>,
    mut added: Vec<Arc<HeldDataFile>>,
) -> FileTurnover {
    let before: HashSet<_> = removed.iter().map(Arc::as_ptr).collect();
    let after: HashSet<_> = added.iter().map(Arc::as_ptr).collect();
    removed.retain(|file| !after.contains(&Arc::as_ptr(file)));
    added.retain(|file| !before.contains(&Arc::as_ptr(file)));
    FileTurnover { removed, added }
}
