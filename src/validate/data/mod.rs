//! Checks the data files against what the log says of them. Each file is decoded once, on any core, and
//! everything that any version claims about it is checked in that pass.

mod bounds;
mod calendar;
mod carry;
mod changes;
mod columns;
mod extremes;
mod file;
mod findings;
mod folder;
mod live;
mod packed;
mod partitions;
mod pass;
mod presence;
mod rows;
mod share;
mod spanning;
mod sql_rule;
mod unique;
mod unnamed;
mod unread;
mod values;
mod variant_bounds;
mod zones;

use std::sync::Arc;

use indexmap::IndexMap;

pub use carry::ColumnCarry;
pub use changes::{Rewrite, RewrittenFile};
pub use findings::{FileFindings, Obstacle};
pub use pass::FilePass;
pub use rows::RowRules;
pub use spanning::SpanningEvidence;
pub use sql_rule::SqlOwner;

use super::context::TableShape;
use super::diagnostics::Spot;
use crate::diagnostic::{Diagnostic, Location};
use crate::protocol::actions::Add;
use crate::reader::{ReadError, StoredTable};

/// How many of a file's latest claims are searched for one that covers a new claim. A checkpoint repeats
/// the latest, and a search of all would take quadratic time.
const CLAIMS_SEARCHED: usize = 4;

/// What one action says of a data file, and the shape of the table in which it says so.
#[derive(Clone)]
pub struct FileClaim {
    pub add: Arc<Add>,
    /// A checkpoint's `stats_parsed`, as JSON.
    pub typed_stats: Option<Arc<str>>,
    pub spot: Spot,
    pub shape: Arc<TableShape>,
    pub role: ClaimRole,
}

/// What a file is to the action that makes a claim on it.
#[derive(Clone, Copy, PartialEq)]
pub enum ClaimRole {
    /// The file was written for this commit, so the rules for writers apply.
    Written,
    /// The file may be older than the shape.
    Kept,
    /// A change file.
    Changes,
}

/// Everything that the log says of one path.
#[derive(Default)]
struct ClaimsOnFile {
    all: Vec<FileClaim>,
    live: Option<LiveClaim>,
}

/// The claim of the `add` that is live in the last version.
struct LiveClaim {
    claim: FileClaim,
    /// The index of the claim in [`ClaimsOnFile::all`] whose check covers this one.
    covered_by: usize,
}

/// What replay leaves to be checked.
#[derive(Default)]
pub struct DataWork {
    files: IndexMap<String, ClaimsOnFile>,
    /// The commits whose rows must be compared.
    pub rewrites: Vec<Rewrite>,
    /// The high water mark of row ids in the last version.
    pub last_row_id: Option<i64>,
    /// Whether replay knows which files are live.
    knows_live_files: bool,
    /// Whether no commit is missing from the replay, or may be held by a catalog.
    pub has_every_commit: bool,
}

impl FileClaim {
    /// Whether checking `self` also checks `other`.
    fn covers(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.add, &other.add);
        let is_same_file = (self.role == ClaimRole::Changes) == (other.role == ClaimRole::Changes)
            && ours.size == theirs.size
            && ours.deletion_vector == theirs.deletion_vector
            && ours.partition_values == theirs.partition_values;
        let covers_stats = (theirs.stats.is_none() || ours.stats == theirs.stats)
            && (other.typed_stats.is_none() || self.typed_stats == other.typed_stats);
        if !is_same_file || !covers_stats {
            return false;
        }
        Arc::ptr_eq(&self.shape, &other.shape)
            || self.shape.row_rules().asks_the_same_as(other.shape.row_rules())
    }

    fn action(&self) -> &'static str {
        if self.role == ClaimRole::Changes { "cdc" } else { "add" }
    }

    fn field(&self, field: &str) -> Location {
        self.spot.field(format!("{}.{field}", self.action()))
    }
}

impl ClaimsOnFile {
    /// Adds a claim unless a recent one covers it. Returns the index of the claim that will be checked.
    fn insert(&mut self, claim: FileClaim) -> usize {
        for (index, earlier) in self.all.iter().enumerate().rev().take(CLAIMS_SEARCHED) {
            if earlier.covers(&claim) {
                return index;
            }
        }
        self.all.push(claim);
        self.all.len() - 1
    }

    /// The live claim, if the claim at this index is the one that covers it.
    fn live_if_covered_by(&self, index: usize) -> Option<&FileClaim> {
        let live = self.live.as_ref()?;
        (live.covered_by == index).then_some(&live.claim)
    }
}

impl DataWork {
    /// Notes a claim, to be checked when its file is read.
    pub fn claim(&mut self, claim: FileClaim) {
        self.files.entry(claim.add.path.clone()).or_default().insert(claim);
    }

    /// Takes the files of the last version, under its shape.
    pub fn finish(&mut self, live: impl Iterator<Item = FileClaim>, knows_live_files: bool) {
        self.knows_live_files = knows_live_files;
        for claim in live {
            let claims = self.files.entry(claim.add.path.clone()).or_default();
            let covered_by = claims.insert(claim.clone());
            claims.live = Some(LiveClaim { claim, covered_by });
        }
    }
}

/// What the check of every file needs.
struct FileChecker<'a> {
    table: &'a StoredTable,
    /// Whether the table goes on after the version that is judged, so that vacuum may have taken its files.
    has_later_versions: bool,
    /// Whether replay knows which files are live.
    knows_live_files: bool,
    last_row_id: Option<i64>,
}

impl FileChecker<'_> {
    /// Adds help to the diagnostic for a file that the judged version needs, and that is not there.
    fn missing(&self, mut diagnostic: Diagnostic) -> ReadError {
        if self.has_later_versions {
            let version = self.table.latest_version();
            diagnostic.help = Some(format!(
                "version {version} is not the latest; if vacuum took the file, that version has expired"
            ));
        }
        ReadError::Table(Box::new(diagnostic))
    }
}
