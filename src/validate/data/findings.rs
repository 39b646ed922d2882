//! What the checks of the files have found, as plain data. Findings merge by union, so it does not matter
//! how the files were shared out.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::ClaimsOnFile;
use crate::diagnostic::codes::{data, files, metadata};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::reader::store::Store;
use crate::validate::diagnostics::{DiagnosticSink, InfoLimit};

/// The faults that stop a read under some schemas, or with some deletion vectors, and not with others.
const MAY_STOP_A_READ: [Code; 7] = [
    metadata::TOO_DEEP,
    files::FILES,
    data::UNREADABLE_FILE,
    data::WRONG_TYPE,
    data::FIELD_ID,
    data::REPEATED_COLUMN,
    data::NULL_IN_NOT_NULL,
];

/// The diagnostics of some files, and which of those files cannot be used.
#[derive(Serialize, Deserialize)]
pub struct FileFindings {
    pub diagnostics: DiagnosticSink,
    /// By the data file's path, as replay knows it. A file that can be read has no entry.
    pub obstacles: BTreeMap<String, BTreeSet<Obstacle>>,
}

/// What stands in the way of reading a data file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    /// The file does not exist.
    Gone,
    /// It is not sound Parquet.
    Undecodable,
    /// An action gives it this size, which it does not have.
    WrongSize(i64),
    /// The file of the deletion vector with this id does not exist.
    VectorGone(String),
    /// It is outside the table, and was not opened.
    NotOpened,
    /// Whether it can be read depends on the version, so only a read can tell.
    Doubtful,
}

impl FileFindings {
    /// The findings of no files.
    pub fn new(limit: InfoLimit) -> Self {
        Self { diagnostics: DiagnosticSink::new(limit), obstacles: BTreeMap::new() }
    }

    /// Adds the findings of other files.
    pub fn merge(&mut self, other: Self) {
        self.diagnostics.merge(other.diagnostics);
        for (path, obstacles) in other.obstacles {
            self.obstacles.entry(path).or_default().extend(obstacles);
        }
    }

    /// Takes all the diagnostics of one file.
    pub(super) fn add_file(&mut self, store: &Store, claims: &ClaimsOnFile, found: DiagnosticSink) {
        let Some(first) = claims.all.first() else { return };
        let path = store.identity(&first.add.path);
        for mut diagnostic in found.into_diagnostics() {
            if let Some(obstacle) = obstacle_of(&diagnostic, &path, claims) {
                self.obstacles.entry(path.to_string()).or_default().insert(obstacle);
            }
            diagnostic.location.data_file = Some(path.to_string());
            self.diagnostics.push(diagnostic);
        }
    }
}

fn obstacle_of(diagnostic: &Diagnostic, path: &str, claims: &ClaimsOnFile) -> Option<Obstacle> {
    let Diagnostic { code, location, .. } = diagnostic;
    let live = claims.live.iter().map(|live| &live.claim);
    let claim = claims.all.iter().chain(live).find(|claim| claim.spot.is_at(location));
    let is_at_vector = location.field.as_deref() == Some("add.deletionVector");
    if *code == files::MISSING_VECTOR || (*code == data::VACUUMED && is_at_vector) {
        return Some(Obstacle::VectorGone(claim?.add.deletion_vector.as_ref()?.unique_id()));
    }
    if *code == data::MISSING_FILE || *code == data::VACUUMED {
        return Some(Obstacle::Gone);
    }
    if *code == data::WRONG_SIZE {
        return Some(Obstacle::WrongSize(claim?.add.size));
    }
    if *code == files::OUTSIDE && location.file == path {
        return Some(Obstacle::NotOpened);
    }
    // With a field, it is a value that does not fit its column.
    if *code == data::UNREADABLE_FILE && location.field.is_none() {
        return Some(Obstacle::Undecodable);
    }
    let may_stop = diagnostic.severity > Severity::Info && code.is_under_any(&MAY_STOP_A_READ);
    may_stop.then_some(Obstacle::Doubtful)
}
