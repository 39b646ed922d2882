//! Finds in the sound spec's table the actions and files that answer to those of the real one.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Map, Value as Json, json};

use crate::error::Result;
use crate::import::check::PassedDraft;
use crate::import::commit_file::{map_lines, members_of};
use crate::import::held_files::HeldDataFile;
use crate::import::history::{HeldHistory, HeldVersion};
use crate::protocol::actions::{Add, FileKey};
use crate::reader::StoredTable;

/// The table that the sound spec has built. Its versions have the spec's numbers.
pub struct BuiltLog<'a> {
    pub table: StoredTable,
    pub history: HeldHistory,
    /// The history that the spec tells.
    pub told: &'a HeldHistory,
    /// How much lower the spec's numbers are than the real table's.
    shift: u64,
    commits: BTreeMap<u64, Vec<Map<String, Json>>>,
    pub checksums: BTreeMap<u64, Map<String, Json>>,
}

/// An action of the built table.
#[derive(Clone)]
pub struct BuiltAction {
    pub commit: u64,
    pub kind: &'static str,
    /// Its position among the commit's actions of its kind.
    pub index: usize,
    pub fields: Json,
}

/// A data file of the built table.
pub struct TwinFile {
    /// The action that adds it, unless the log has been cleaned of that.
    pub add: Option<BuiltAction>,
    /// The data file as a target of `tamper`, on the same condition.
    pub target: Option<Json>,
    pub size: i64,
}

/// The live files of a version of the told history, and those of the built version that answers to it.
pub struct FilesSideBySide {
    /// The version's position in the told history, and its number in the spec.
    pub index: usize,
    number: u64,
    told: Vec<Arc<HeldDataFile>>,
    built: Vec<Arc<HeldDataFile>>,
}

impl<'a> BuiltLog<'a> {
    /// Reads the commits of the table that a draft of `told` has built.
    pub fn read(passed: &PassedDraft, told: &'a HeldHistory) -> Result<Self> {
        let table = StoredTable::open(passed.table.root())?;
        let mut commits = BTreeMap::new();
        for &number in table.listing.commits.keys() {
            commits.insert(number, map_lines(&table, number, members_of)?);
        }
        let mut checksums = BTreeMap::new();
        for (number, entry) in &table.listing.checksums {
            checksums.insert(*number, members_of(&table.store.listed(entry)?.read(0..entry.size)?));
        }
        let history = passed.history()?;
        let shift = told.last().number - history.last().number;
        Ok(Self { table, history, told, shift, commits, checksums })
    }

    /// The spec's number for a version of the real table.
    pub fn number_of(&self, version: u64) -> Option<u64> {
        version.checked_sub(self.shift)
    }

    /// The built version that answers to one of the real table.
    pub fn version_for(&self, version: &HeldVersion) -> Option<&HeldVersion> {
        let number = self.number_of(version.number)?;
        self.history.versions.iter().find(|built| built.number == number)
    }

    /// The actions of one kind in a commit.
    pub fn actions(&self, commit: u64, kind: &'static str) -> Vec<BuiltAction> {
        let lines = self.commits.get(&commit).map(Vec::as_slice).unwrap_or_default();
        let of_kind = lines.iter().filter_map(|line| line.get(kind)).enumerate();
        of_kind.map(|(index, fields)| BuiltAction { commit, kind, index, fields: fields.clone() }).collect()
    }

    /// The first action of a kind in the latest commit up to `number` that has one.
    pub fn in_force(&self, number: u64, kind: &'static str) -> Option<BuiltAction> {
        self.commits
            .range(..=number)
            .rev()
            .find_map(|(commit, _)| self.actions(*commit, kind).into_iter().next())
    }

    /// The files of the version at a position of the told history. `None` if the built table lacks that version.
    pub fn files_at(&self, index: usize) -> Option<FilesSideBySide> {
        let number = self.number_of(self.told.versions[index].number)?;
        let built_index = self.history.versions.iter().position(|built| built.number == number)?;
        let (told, built) = (self.told.files_at(index).files(), self.history.files_at(built_index).files());
        Some(FilesSideBySide { index, number, told, built })
    }

    /// The built file that has the rows of a told one.
    /// Its `add` is the one in force at the spec's version `asked`, if it has one by then.
    pub fn twin_of(&self, key: &FileKey, files: &FilesSideBySide, asked: Option<u64>) -> Option<TwinFile> {
        let position = files.told.iter().position(|file| file.key == *key)?;
        let file = &files.told[position];
        // Files with the same rows, as stand-ins are, are paired in their order.
        let earlier_alike = files.told[..position].iter().filter(|other| has_same_rows(file, other)).count();
        let alike = files.built.iter().filter(|other| has_same_rows(file, other)).nth(earlier_alike);
        let twin = alike.or_else(|| files.built.iter().find(|other| shares_a_row(file, other)))?;
        let add_as_asked = asked.and_then(|number| self.latest_add(&twin.add, number));
        Some(TwinFile {
            add: add_as_asked.or_else(|| self.latest_add(&twin.add, files.number)),
            target: self.target_of(&twin.add),
            size: twin.add.size,
        })
    }

    fn latest_add(&self, add: &Add, number: u64) -> Option<BuiltAction> {
        for (commit, lines) in self.commits.range(..=number).rev() {
            let mut adds = lines.iter().filter_map(|line| line.get("add")).enumerate();
            if let Some((index, fields)) = adds.find(|(_, fields)| fields["path"] == *add.path) {
                return Some(BuiltAction { commit: *commit, kind: "add", index, fields: fields.clone() });
            }
        }
        None
    }

    /// A commit writes the files that it is the first to add, which are those without a deletion vector.
    fn target_of(&self, add: &Add) -> Option<Json> {
        for (commit, lines) in &self.commits {
            let adds = lines.iter().filter_map(|line| line.get("add"));
            let mut written = adds.filter(|fields| fields["deletionVector"].is_null());
            if let Some(index) = written.position(|fields| fields["path"] == *add.path) {
                return Some(numbered("data", *commit, index));
            }
        }
        None
    }
}

fn has_same_rows(file: &HeldDataFile, other: &HeldDataFile) -> bool {
    file.rows.iter().eq(other.rows.iter())
}

fn shares_a_row(file: &HeldDataFile, other: &HeldDataFile) -> bool {
    file.rows.iter().next().is_some_and(|first| other.rows.iter().any(|row| row == first))
}

/// A target of `tamper`, such as `{data: 3, index: 1}`.
pub fn numbered(kind: &str, number: u64, index: usize) -> Json {
    if index == 0 { json!({kind: number}) } else { json!({kind: number, "index": index}) }
}
