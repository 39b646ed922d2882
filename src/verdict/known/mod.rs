//! The list of known failures: a YAML file that people review and annotate, and `--update` rewrites.
//!
//! For each engine it says what every check is expected to give. A check's own entry comes first. Without one,
//! a failure that a cause's glob covers is excused, a check that a rule covers is expected to be unsupported, and
//! any other to pass.

mod causes;
mod comments;
#[cfg(feature = "cli")]
mod layers;
#[cfg(feature = "cli")]
mod lock;
mod read;
mod rules;
#[cfg(feature = "cli")]
mod tally;
#[cfg(feature = "cli")]
mod update;
#[cfg(feature = "cli")]
mod write;

use std::collections::{BTreeMap, BTreeSet};

#[cfg(feature = "cli")]
pub use self::lock::ListLock;
#[cfg(feature = "cli")]
pub use self::update::{ListRefresh, UnaskedCheck};

use self::causes::CauseEntry;
use self::comments::Comments;
use self::rules::SupportRule;
#[cfg(feature = "cli")]
use super::Run;
use super::{Role, TableStore};
#[cfg(feature = "cli")]
use crate::error::{Error, Result};
use crate::runner::{CheckResult, Outcome};

const FORMAT_VERSION: u64 = 2;
const HEADING: &str =
    "# Checks that are known to fail or be unsupported. `dat test --update` keeps notes and comments.";

/// What some engines are known to fail or not to support.
#[derive(Debug)]
pub struct KnownFailures {
    engines: BTreeMap<(ListSection, String), EngineList>,
    /// What applies to an engine that the file does not name.
    unnamed_engine: EngineList,
    comments: Comments,
}

/// A top-level key of the file. A section for S3 holds only the differences from its role's local section.
type ListSection = (Role, TableStore);

/// Live runs are always on S3, so their only section is whole, as a local one is.
#[cfg(feature = "cli")]
fn section_of(run: &Run) -> ListSection {
    (run.role, if run.role == Role::Live { TableStore::Local } else { run.store })
}

/// One engine's part of the list.
#[derive(Clone, Debug, Default, PartialEq)]
struct EngineList {
    /// `None` where the list does not record what is unsupported, and so accepts that of any check.
    rules: Option<BTreeSet<SupportRule>>,
    causes: BTreeMap<String, CauseEntry>,
    tables: BTreeMap<String, TableEntry>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct TableEntry {
    note: Option<String>,
    /// A pass here is an exception to a rule.
    checks: BTreeMap<String, Outcome>,
    /// For each check that the file names under a cause: that cause.
    causes: BTreeMap<String, String>,
    /// Checks that come and go, so that any outcome is accepted. Only a person lists them.
    flaky: BTreeSet<String>,
}

/// A check that a list names as failing.
#[cfg(feature = "cli")]
pub(super) struct ListedFailure<'a> {
    pub outcome: Outcome,
    pub note: Option<&'a str>,
}

impl KnownFailures {
    /// A list that expects every check to pass.
    pub fn new() -> Self {
        Self {
            engines: BTreeMap::new(),
            unnamed_engine: EngineList { rules: Some(BTreeSet::new()), ..EngineList::default() },
            comments: [(vec!["format_version".to_owned()], vec![HEADING.to_owned()])].into(),
        }
    }

    /// An engine's list for local tables.
    fn engine(&self, role: Role, name: &str) -> &EngineList {
        self.engines.get(&((role, TableStore::Local), name.to_owned())).unwrap_or(&self.unnamed_engine)
    }

    /// What the file has for the run's engine in the run's own section.
    #[cfg(feature = "cli")]
    fn own_part(&self, run: &Run) -> Option<&EngineList> {
        self.engines.get(&(section_of(run), run.engine.clone()))
    }

    /// The whole list that a run is held to.
    #[cfg(feature = "cli")]
    fn list_of(&self, run: &Run) -> EngineList {
        let local = self.engine(run.role, &run.engine);
        match (section_of(run), self.own_part(run)) {
            ((_, TableStore::S3), Some(differences)) => differences.laid_on(local),
            _ => local.clone(),
        }
    }

    /// Whether a pass of this run's engine that turns into `unsupported` would be noticed.
    #[cfg(feature = "cli")]
    pub fn holds_passes(&self, run: &Run) -> bool {
        self.list_of(run).rules.is_some()
    }

    /// Gives each result of the run its listed outcome.
    #[cfg(feature = "cli")]
    pub fn mark(&self, run: &mut Run) {
        let list = self.list_of(run);
        for result in &mut run.results {
            list.mark(result);
        }
    }

    /// How an engine fails the check of `result`, which may be another engine's result.
    #[cfg(feature = "cli")]
    pub(super) fn listed_failure(
        &self,
        role: Role,
        engine: &str,
        result: &CheckResult,
    ) -> Option<ListedFailure<'_>> {
        let list = self.engine(role, engine);
        let outcome = list.own_entry(&result.table, &result.check)?;
        outcome
            .is_failure()
            .then(|| ListedFailure { outcome, note: list.note_on(&result.table, &result.check) })
    }

    /// Says of a table and a check whether the list names it, or has a glob for it, as one that a reader does not
    /// pass. The engine may be left out if the list has only one reader.
    #[cfg(feature = "cli")]
    pub fn failing_checks(&self, engine: Option<&str>) -> Result<impl Fn(&str, &str) -> bool + use<>> {
        let list = self.reader(engine)?.clone();
        if let Some((name, _)) = list.causes.iter().find(|(_, cause)| cause.message.is_some()) {
            return Err(Error::usage(format!(
                "only a run can tell which checks have the `message` of the cause `{name}`: list them by name, \
                 or take `message` out"
            )));
        }
        Ok(move |table: &str, check: &str| {
            let mut globs = list.causes.values().flat_map(|cause| &cause.globs);
            list.own_entry(table, check).is_some_and(|outcome| outcome != Outcome::Pass)
                || list.is_flaky(table, check)
                || globs.any(|(_, pattern)| pattern.matches(table, check))
        })
    }

    #[cfg(feature = "cli")]
    fn reader(&self, engine: Option<&str>) -> Result<&EngineList> {
        let mut names = Vec::new();
        for (section, name) in self.engines.keys() {
            if *section == (Role::Reader, TableStore::Local) {
                names.push(name.as_str());
            }
        }
        match (engine, names.as_slice()) {
            (_, []) => Err(Error::usage("the known failures have no engine under `readers`")),
            (None, [only]) => Ok(self.engine(Role::Reader, only)),
            (Some(name), _) if names.contains(&name) => Ok(self.engine(Role::Reader, name)),
            _ => Err(Error::usage(format!(
                "name one of the readers of the known failures with --engine: {}",
                names.join(", ")
            ))),
        }
    }

    /// Gives one result its listed outcome.
    pub fn mark_result(&self, role: Role, engine: &str, result: &mut CheckResult) {
        self.engine(role, engine).mark(result);
    }
}

impl EngineList {
    fn own_entry(&self, table: &str, check: &str) -> Option<Outcome> {
        self.tables.get(table)?.checks.get(check).copied()
    }

    fn is_flaky(&self, table: &str, check: &str) -> bool {
        self.tables.get(table).is_some_and(|entry| entry.flaky.contains(check))
    }

    fn has_rule_for(&self, needs: &BTreeSet<String>) -> bool {
        self.rules.iter().flatten().any(|rule| rule.covers(needs))
    }

    fn expected(&self, table: &str, check: &str, needs: &BTreeSet<String>) -> Outcome {
        match self.own_entry(table, check) {
            Some(outcome) => outcome,
            None if self.has_rule_for(needs) => Outcome::Unsupported,
            None => Outcome::Pass,
        }
    }

    fn mark(&self, result: &mut CheckResult) {
        if let Some(cause) = self.glob_entry(result) {
            result.known = Some(result.outcome);
            result.facts.note.clone_from(&cause.note);
            return;
        }
        result.known = self.known_outcome(result);
        // A note does not explain another failure than the one that is listed.
        let is_named = self.own_entry(&result.table, &result.check) == Some(result.outcome)
            || self.is_flaky(&result.table, &result.check);
        let note = self.note_on(&result.table, &result.check);
        result.facts.note = note.filter(|_| is_named && result.outcome != Outcome::Pass).map(str::to_owned);
    }

    fn known_outcome(&self, result: &CheckResult) -> Option<Outcome> {
        if self.is_flaky(&result.table, &result.check) {
            return result.outcome.is_failure().then_some(result.outcome);
        }
        match self.expected(&result.table, &result.check, &result.facts.needs) {
            // That a check is expected to pass goes without saying, unless it is what fails the run.
            Outcome::Pass if result.outcome != Outcome::Unsupported || self.rules.is_none() => None,
            expected => Some(expected),
        }
    }
}

#[cfg(test)]
mod tests;
