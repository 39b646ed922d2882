//! The files of `_delta_log`, sorted by what their names say.

use std::collections::{BTreeMap, BTreeSet};

use super::Fault;
use super::store::{Entry, Store};
use crate::diagnostic::Location;
use crate::diagnostic::codes::log;
use crate::protocol::names::{LAST_CHECKPOINT, LOG_FOLDER, LogFile};

#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub latest: u64,
    pub commits: BTreeMap<u64, Entry>,
    /// The complete checkpoints of each version.
    pub checkpoints: BTreeMap<u64, Vec<Checkpoint>>,
    pub incomplete_checkpoints: Vec<Checkpoint>,
    pub checksums: BTreeMap<u64, Entry>,
    /// By first and last version.
    pub compactions: BTreeMap<(u64, u64), Entry>,
    pub last_checkpoint: Option<Entry>,
    pub others: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub struct Checkpoint {
    pub version: u64,
    pub naming: Naming,
    /// Never empty.
    pub parts: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    Classic,
    MultiPart { parts: u32 },
    Uuid,
}

impl Listing {
    pub fn read(store: &Store) -> Result<Self, Fault> {
        let mut entries = store.list(LOG_FOLDER)?;
        entries.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        let mut listing = Self::default();
        let mut multi_part: BTreeMap<(u64, u32), Vec<Entry>> = BTreeMap::new();
        for entry in entries {
            let file = LogFile::parse(&entry.path[LOG_FOLDER.len() + 1..]);
            // A version is a long.
            match file.filter(|file| i64::try_from(file.version()).is_ok()) {
                Some(LogFile::Commit(version)) => drop(listing.commits.insert(version, entry)),
                Some(LogFile::Checksum(version)) => drop(listing.checksums.insert(version, entry)),
                Some(LogFile::Compaction { from, to }) => drop(listing.compactions.insert((from, to), entry)),
                Some(LogFile::ClassicCheckpoint(version)) => {
                    listing.add(version, Naming::Classic, vec![entry])
                }
                Some(LogFile::UuidCheckpoint { version, .. }) => {
                    listing.add(version, Naming::Uuid, vec![entry])
                }
                Some(LogFile::CheckpointPart { version, part, parts }) if (1..=parts).contains(&part) => {
                    multi_part.entry((version, parts)).or_default().push(entry);
                }
                _ if entry.path == LAST_CHECKPOINT => listing.last_checkpoint = Some(entry),
                _ => listing.others.push(entry),
            }
        }
        for ((version, parts), found) in multi_part {
            listing.add(version, Naming::MultiPart { parts }, found);
        }
        let no_log =
            || Fault::new(log::NO_LOG, "there is no commit or checkpoint here", Location::file(LOG_FOLDER));
        listing.latest = *listing.versions().last().ok_or_else(no_log)?;
        Ok(listing)
    }

    fn add(&mut self, version: u64, naming: Naming, parts: Vec<Entry>) {
        let complete = !matches!(naming, Naming::MultiPart { parts: count } if count as usize != parts.len());
        let list = if complete {
            self.checkpoints.entry(version).or_default()
        } else {
            &mut self.incomplete_checkpoints
        };
        list.push(Checkpoint { version, naming, parts });
    }

    /// The versions that have a commit or a complete checkpoint.
    pub fn versions(&self) -> BTreeSet<u64> {
        self.commits.keys().chain(self.checkpoints.keys()).copied().collect()
    }
}

impl Checkpoint {
    pub fn location(&self) -> Location {
        Location::file(&self.parts[0].path)
    }
}
