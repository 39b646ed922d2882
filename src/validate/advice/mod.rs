//! What to do about a table's faults: the options, what each costs, and the commands for Spark and `deltalake`.
//!
//! dat runs none of them. `tests/dat/validate/advice.rs` runs each, and validates the table again.

mod files;
mod history;
mod log;
mod quote;
mod scope;
mod scripts;
mod switches;

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashSet;
use serde::Serialize;

use super::impact::{Assessment, Readability};
use crate::diagnostic::{Code, Diagnostic};
use crate::error::Result;
use crate::protocol::actions::Add;
use crate::reader::{ReadError, Snapshot};
use crate::text::files_with_rows;
use scripts::{RemedyScript, ScriptWriter};

/// One problem of a table, and the ways out of it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// What is wrong, in a sentence or two.
    pub problem: String,
    /// The codes of the diagnostics that it is about.
    pub codes: BTreeSet<Code>,
    /// The alternatives, with those that lose no data first. One of them is enough.
    pub options: Vec<Remedy>,
}

/// One way out of a problem.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Remedy {
    pub action: RemedyAction,
    /// What to do.
    pub summary: String,
    /// What that costs.
    pub cost: String,
    /// Whether the latest version loses rows or changes by it, or may.
    pub loses_data: bool,
    /// The rows in the files that leave the table, if any do and the log counts them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows_removed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub versions_undone: Option<u64>,
    /// The size of the files that are written again. For `drop_files`, only Spark writes any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bytes_rewritten: Option<u64>,
    /// Python that does it in a PySpark session named `spark`, if open-source Delta can.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spark: Option<String>,
    /// Python that does it with the package `deltalake`, if that can.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deltalake: Option<String>,
}

/// The kind of a remedy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RemedyAction {
    /// Put sound copies of files back, from a backup.
    PutBack,
    /// Move files that the latest version does not need out of the way.
    SetAside,
    /// Move the newest commits out of the log.
    CutLog,
    /// Commit the state of an older version.
    Restore,
    /// Take unreadable files out of the table.
    DropFiles,
    /// Add files again, with the sizes that they have.
    CorrectSizes,
    /// Write the same rows into new files.
    Rewrite,
    /// Drop a CHECK constraint or a `not null`.
    DropRule,
    /// Delete the rows that break a constraint.
    DeleteRows,
    /// Write the rows into a new table.
    CopyTable,
    /// Write a checkpoint, and delete the log before it.
    CleanUpLog,
    /// Let the usual clean-up of the log take the fault away.
    Wait,
    /// Something that dat has no command for.
    ByHand,
}

impl Advice {
    fn new<'a>(
        problem: String,
        faults: impl IntoIterator<Item = &'a &'a Diagnostic>,
        options: Vec<Remedy>,
    ) -> Self {
        Self { problem, codes: faults.into_iter().map(|fault| fault.code).collect(), options }
    }
}

impl Remedy {
    /// A remedy that loses no data, and has no commands.
    fn new(action: RemedyAction, summary: impl Into<String>, cost: impl Into<String>) -> Self {
        Self {
            action,
            summary: summary.into(),
            cost: cost.into(),
            loses_data: false,
            rows_removed: None,
            versions_undone: None,
            bytes_rewritten: None,
            spark: None,
            deltalake: None,
        }
    }

    fn put_back(what: &str) -> Self {
        let summary =
            format!("If a backup or your bucket's versioning has {what}, put that back under the same name.");
        Self::new(RemedyAction::PutBack, summary, "Nothing is lost.")
    }
}

/// Works out the advice for one table.
struct Adviser<'a> {
    found: &'a Assessment<'a>,
    scripts: ScriptWriter<'a>,
    /// The faults of the latest version that no advice covers yet.
    current: Vec<&'a Diagnostic>,
}

/// The files that one state of the table has and another lacks, both ways.
struct FileChanges<'a> {
    leaving: Vec<&'a Arc<Add>>,
    returning: Vec<&'a Arc<Add>>,
}

/// The problems in the order in which to take them on.
pub(super) fn advise(found: &Assessment) -> Result<Vec<Advice>> {
    // Commands act on the true latest version, which has not been judged then.
    if found.checked.options.at_version.is_some() && found.checked.has_later_versions {
        return Ok(Vec::new());
    }
    let scripts = ScriptWriter::new(found.checked, found.latest.as_ref());
    let mut adviser = Adviser { found, scripts, current: found.current.clone() };
    let mut advice = Vec::from_iter(adviser.about_summaries()?);
    if found.latest.is_none() && found.readability == Readability::No && advice.is_empty() {
        advice.push(adviser.about_broken_log()?);
    }
    // All other advice depends on which files are live, which the log must settle first.
    let changes_files = advice.iter().flat_map(|advice| &advice.options).any(|remedy| remedy.loses_data);
    if changes_files || (found.latest.is_none() && !advice.is_empty()) {
        return Ok(advice);
    }
    advice.extend(adviser.about_latest()?);
    let is_latest_sound = advice.is_empty();
    advice.extend(adviser.about_doubtful_commits()?);
    // Cleaning up the log would take away the versions that the other advice goes back to.
    if is_latest_sound {
        advice.extend(adviser.about_history());
    }
    Ok(advice)
}

impl Adviser<'_> {
    fn latest_version(&self) -> u64 {
        self.found.checked.table.latest_version()
    }

    fn with_script(&self, remedy: Remedy, script: RemedyScript) -> Remedy {
        let RemedyScript { spark, deltalake } = self.scripts.finish(script);
        Remedy { spark, deltalake, ..remedy }
    }

    /// Such as `2 files with 7 rows`.
    fn files_with_rows(&self, files: &[&Arc<Add>]) -> String {
        files_with_rows(files.len() as u64, self.found.total_rows(files.iter().copied()))
    }

    /// A sentence on what a change of state does to the table's files.
    fn describe(&self, changes: &FileChanges) -> String {
        let mut parts = Vec::new();
        if !changes.leaving.is_empty() {
            parts.push(format!("loses {}", self.files_with_rows(&changes.leaving)));
        }
        if !changes.returning.is_empty() {
            parts.push(format!("gets back {}", self.files_with_rows(&changes.returning)));
        }
        if parts.is_empty() {
            return "The table keeps its files.".to_owned();
        }
        format!("The table {}.", parts.join(", and "))
    }

    /// The remedy of going back to a version. `None` if there is none, or if it has the state of the latest.
    fn restore(&self, target: Option<(u64, Readability)>, condition: &str) -> Result<Option<Remedy>> {
        let (Some((version, readability)), Some(latest)) = (target, &self.found.latest) else {
            return Ok(None);
        };
        let Some(old) = unless_refused(self.found.checked.table.snapshot(Some(version)))? else {
            return Ok(None);
        };
        let changes = FileChanges::between(latest, &old);
        let keeps_schema = old.definition.schema == latest.definition.schema;
        if changes.leaving.is_empty() && changes.returning.is_empty() && keeps_schema {
            return Ok(None);
        }
        let mut summary = format!("{condition} version {version}, and then run the later jobs again.");
        if readability == Readability::Unknown {
            summary +=
                &format!(" Not all of it was checked, so first validate it with `--at-version {version}`.");
        }
        let mut cost =
            format!("It undoes {}. {}", versions(version + 1, latest.version), self.describe(&changes));
        if old.definition.metadata != latest.definition.metadata {
            cost += " The schema and the properties go back too.";
        }
        let remedy = Remedy {
            loses_data: true,
            rows_removed: self.found.total_rows(changes.leaving),
            versions_undone: Some(latest.version - version),
            ..Remedy::new(RemedyAction::Restore, summary, cost)
        };
        Ok(Some(self.with_script(remedy, self.scripts.restore(version))))
    }
}

impl<'a> FileChanges<'a> {
    fn between(from: &'a Snapshot, to: &'a Snapshot) -> Self {
        Self { leaving: only_in(from, to), returning: only_in(to, from) }
    }
}

fn only_in<'a>(snapshot: &'a Snapshot, other: &Snapshot) -> Vec<&'a Arc<Add>> {
    let keys: HashSet<_> = other.files.iter().map(|add| add.key()).collect();
    snapshot.files.iter().filter(|add| !keys.contains(&add.key())).collect()
}

/// `None` if the reader refuses the table. An error of storage stays an error.
fn unless_refused<T>(read: Result<T, ReadError>) -> Result<Option<T>> {
    match read {
        Ok(value) => Ok(Some(value)),
        Err(ReadError::Table(_)) => Ok(None),
        Err(ReadError::Other(error)) => Err(error),
    }
}

/// Such as `version 3` or `versions 3 to 5`.
fn versions(first: u64, last: u64) -> String {
    if first == last { format!("version {first}") } else { format!("versions {first} to {last}") }
}
