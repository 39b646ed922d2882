//! Holds the data files to what the log says of them. Each file is decoded once, on any core, and
//! everything that any version claims about it is checked in that pass.

mod bounds;
mod carry;
mod changes;
mod columns;
mod file;
mod rows;
mod unread;
mod variant_bounds;

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;
use rayon::prelude::*;
use roaring::RoaringTreemap;

pub use carry::Carry;
pub use changes::Rewrite;
pub use rows::RowRules;

use super::context::Shape;
use super::findings::{Findings, Spot};
use crate::diagnostic::codes::{data, features};
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::error::Result;
use crate::protocol::actions::Add;
use crate::reader::{ReadError, StoredTable};

/// How many files' results are held before they are merged.
const FILES_A_ROUND: usize = 1024;

/// What one action says of a data file, and the shape of the table in which it says so.
#[derive(Clone)]
pub struct Claim {
    pub add: Arc<Add>,
    /// A checkpoint's `stats_parsed`, as JSON.
    pub typed_stats: Option<Arc<str>>,
    pub spot: Spot,
    pub shape: Arc<Shape>,
    pub role: Role,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    /// The file was written for this commit, so the rules for writers apply.
    Written,
    /// The file may be older than the shape.
    #[default]
    Kept,
    /// A change file.
    Changes,
}

#[derive(Default)]
struct Claims {
    all: Vec<Claim>,
    /// Which of them is live in the last version, and the `add` that is.
    live: Option<(usize, Claim)>,
}

/// What replay leaves to be checked.
#[derive(Default)]
pub struct Work {
    files: IndexMap<String, Claims>,
    pub rewrites: Vec<Rewrite>,
    /// The high water mark of row ids in the last version.
    pub last_row_id: Option<i64>,
    /// Whether replay knows which files are live.
    is_certain: bool,
}

impl Claim {
    /// Whether checking `self` also checks `other`.
    fn covers(&self, other: &Self) -> bool {
        let (a, b) = (&self.add, &other.add);
        (self.role == Role::Changes) == (other.role == Role::Changes)
            && (a.size, &a.deletion_vector, &a.partition_values)
                == (b.size, &b.deletion_vector, &b.partition_values)
            && (b.stats.is_none() || a.stats == b.stats)
            && (other.typed_stats.is_none() || self.typed_stats == other.typed_stats)
            && (Arc::ptr_eq(&self.shape, &other.shape)
                || self.shape.row_rules().asks_the_same_as(other.shape.row_rules()))
    }

    fn action(&self) -> &'static str {
        if self.role == Role::Changes { "cdc" } else { "add" }
    }

    fn field(&self, field: &str) -> Location {
        self.spot.field(format!("{}.{field}", self.action()))
    }
}

impl Claims {
    /// Only the latest few are searched: a checkpoint repeats the latest, and a longer search would be quadratic.
    fn insert(&mut self, claim: Claim) -> usize {
        let covering = self.all.iter().enumerate().rev().take(4).find(|(_, earlier)| earlier.covers(&claim));
        covering.map(|(index, _)| index).unwrap_or_else(|| {
            self.all.push(claim);
            self.all.len() - 1
        })
    }
}

impl Work {
    pub fn claim(&mut self, claim: Claim) {
        self.files.entry(claim.add.path.clone()).or_default().insert(claim);
    }

    /// Takes the files of the last version, under its shape.
    pub fn finish(&mut self, live: impl Iterator<Item = Claim>, is_certain: bool) {
        self.is_certain = is_certain;
        for claim in live {
            let claims = self.files.entry(claim.add.path.clone()).or_default();
            claims.live = Some((claims.insert(claim.clone()), claim));
        }
    }
}

/// Values that no two live rows may share: row ids, and each identity column's. `None` is the row id.
type Unique = BTreeMap<Option<String>, RoaringTreemap>;

/// What the check of every file needs.
struct Checker<'a> {
    table: &'a StoredTable,
    /// Whether the table goes on after the version that is judged, so that vacuum may have taken its files.
    has_later_versions: bool,
    /// Whether replay knows which files are live.
    is_certain: bool,
    last_row_id: Option<i64>,
}

impl Checker<'_> {
    /// The fault of a file that the version being judged needs, and that is not there.
    fn missing(&self, mut fault: Diagnostic) -> ReadError {
        if self.has_later_versions {
            let version = self.table.latest_version();
            fault.help = Some(format!(
                "version {version} is not the latest; if vacuum took the file, that version has expired"
            ));
        }
        ReadError::Table(Box::new(fault))
    }
}

/// Checks every file that `work` names, and then what each commit says of its rows.
pub fn check(
    table: &StoredTable,
    has_later_versions: bool,
    work: Work,
    findings: &mut Findings,
) -> Result<()> {
    let checker =
        Checker { table, has_later_versions, is_certain: work.is_certain, last_row_id: work.last_row_id };
    let mut taken = Unique::new();
    let files: Vec<_> = work.files.iter().collect();
    for round in files.chunks(FILES_A_ROUND) {
        let checked =
            round.par_iter().map(|(_, claims)| file::check(&checker, claims)).collect::<Result<Vec<_>>>()?;
        for ((path, _), (found, unique)) in round.iter().zip(checked) {
            findings.merge(found);
            if !work.is_certain {
                continue;
            }
            for (column, values) in unique {
                let earlier = taken.entry(column.clone()).or_default();
                if let Some(value) = (&values & &*earlier).min() {
                    let (code, message) = repeated(column.as_deref(), value as i64);
                    findings.add(code, Location::file(*path), message);
                }
                *earlier |= values;
            }
        }
    }
    for round in work.rewrites.chunks(FILES_A_ROUND) {
        let checked =
            round.par_iter().map(|rewrite| rewrite.check(&table.store)).collect::<Result<Vec<_>>>()?;
        for diagnostic in checked.into_iter().flatten() {
            findings.push(diagnostic);
        }
    }
    Ok(())
}

fn repeated(column: Option<&str>, value: i64) -> (Code, String) {
    match column {
        Some(name) => {
            (data::WRONG_IDENTITY, format!("two live rows have {value} in identity column `{name}`"))
        }
        None => (features::ROW_ID_REUSED, format!("two live rows have the row id {value}")),
    }
}
