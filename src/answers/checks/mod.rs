//! Plans what readers are asked of a table: the automatic checks, `reads` and `probes`, each with its answer.

mod automatic;
mod disputes;
mod feed;
mod probes;
mod query;
mod reads;
mod skipping;
mod support;
mod versions;

use foldhash::{HashMap, HashSet};

use super::expect::{self, ExpectSubject};
use crate::diagnostic::Code;
use crate::diagnostic::codes::spec as codes;
use crate::encode::Log;
use crate::model::query::ModelAnswer;
use crate::model::{self, BuildError, Change, FileId, noted};
use crate::protocol::features;
use crate::spec::grammar::{Expect, Read, Spec};
use crate::spec::{At, Mistake, Mistakes, Span, TableSpec, limits};
use crate::suite::format::{Check, CheckKind, ExpectedError, Level, Query};
use automatic::full_read_name;
use disputes::DisputesByFile;

/// The reason that a check gives for a refusal when only the spec's author knows the fault.
const UNKNOWN_FAULT: &str = "the table is damaged";

/// A check with its answer, before its files are written.
pub struct AnsweredCheck {
    pub name: String,
    pub check: Check,
    /// The rows, for a read that has them.
    pub answer: Option<ModelAnswer>,
    /// The name of an earlier check whose expected file is also this one's.
    pub same_rows_as: Option<String>,
}

/// Gathers the checks of one table.
struct CheckPlanner<'a> {
    spec: &'a Spec,
    changes: &'a [Change],
    /// This is `None` if the spec has a mistake, or if the table has not been encoded.
    log: Option<&'a Log<'a>>,
    /// This is false if the spec has a mistake. Names and types are then checked, but no rows.
    is_sound: bool,
    /// Where the model's first mistake is, in a spec that has none in its keys.
    first_mistake: Option<Span>,
    /// How firmly a reader must be able to read each file, by the form in which it was written.
    support_by_file: HashMap<FileId, Level>,
    disputes_by_file: DisputesByFile,
    planned: Vec<AnsweredCheck>,
    /// The names in use. They are in lower case, as they become file names and some systems ignore case.
    taken_names: HashSet<String>,
}

/// Plans every check, and holds each `expect` against the model's answer. Without a `log`, this only finds
/// mistakes.
pub fn plan(
    table: &TableSpec,
    changes: &[Change],
    log: Option<&Log>,
    mistakes: &mut Mistakes,
) -> Result<Vec<AnsweredCheck>, BuildError> {
    let spec = &table.spec;
    check_diagnostic_codes(spec, mistakes);
    // The model stops at a mistake that leaves the schema in doubt, and then no read can be judged.
    if changes.len() < spec.commits.0.len() || changes.is_empty() {
        return Ok(Vec::new());
    }
    let mut planner = CheckPlanner::new(spec, changes, log, log.is_some())?;
    if table.sound {
        planner.first_mistake = mistakes.first_span();
    }
    mistakes.keep(planner.add_automatic_checks());
    for (commit, version) in spec.commits.0.iter().zip(0..) {
        if let Some(expected) = &commit.expect {
            let outcome = planner.expect_after_commit(version, expected, mistakes);
            noted(outcome, mistakes)?;
        }
    }
    for read in &spec.reads {
        let outcome = planner.add_read(read, mistakes);
        noted(outcome, mistakes)?;
    }
    for column in &spec.probes {
        noted(planner.add_probes(column), mistakes)?;
    }
    Ok(planner.planned)
}

/// Plans one read of a table that has no mistakes, as it is after `changes`. Without a `log`, every version counts
/// as readable. This gives `None` after a mistake in the read.
pub fn answer_read(
    spec: &Spec,
    changes: &[Change],
    log: Option<&Log>,
    read: &At<Read>,
    mistakes: &mut Mistakes,
) -> Result<Option<AnsweredCheck>, BuildError> {
    let mut planner = CheckPlanner::new(spec, changes, log, true)?;
    planner.add_read(read, mistakes)?;
    Ok(planner.planned.pop())
}

fn check_diagnostic_codes(spec: &Spec, mistakes: &mut Mistakes) {
    for code in &spec.diagnostics {
        if let Err(cause) = code.parse::<Code>() {
            let mistake = Mistake::new(codes::WRONG_KIND, code.span, cause.to_string());
            mistakes.add(mistake.help("`dat validate --help-diagnostics` lists them"));
        }
    }
}

impl<'a> CheckPlanner<'a> {
    fn new(
        spec: &'a Spec,
        changes: &'a [Change],
        log: Option<&'a Log<'a>>,
        is_sound: bool,
    ) -> Result<Self, BuildError> {
        Ok(Self {
            spec,
            changes,
            log,
            is_sound,
            first_mistake: None,
            support_by_file: support::by_file(changes),
            disputes_by_file: if is_sound { disputes::by_file(changes)? } else { DisputesByFile::default() },
            planned: Vec::new(),
            taken_names: HashSet::default(),
        })
    }

    fn latest(&self) -> u64 {
        self.changes.len() as u64 - 1
    }

    fn change(&self, version: u64) -> &'a Change {
        &self.changes[version as usize]
    }

    fn changes_up_to(&self, version: u64) -> &'a [Change] {
        &self.changes[..=version as usize]
    }

    /// Gives the table's own columns of every row of a version.
    fn rows_at(&self, version: u64) -> ModelAnswer {
        model::query::table(self.changes_up_to(version), false)
    }

    /// Makes a check with the table's defaults and no answer yet.
    fn new_check(&self, kind: CheckKind, query: Query) -> Check {
        Check {
            kind,
            query,
            expected: None,
            error: None,
            level: self.spec.level.unwrap_or_default(),
            support: self.spec.support.unwrap_or_default(),
            may_refuse: self.spec.may_refuse,
            by_path: false,
            covers: self.spec.covers.iter().map(|id| id.value.clone()).collect(),
            skippable_files: Vec::new(),
            transactions: Default::default(),
            domains: Default::default(),
        }
    }

    fn is_taken(&self, name: &str) -> bool {
        self.taken_names.contains(&name.to_lowercase())
    }

    /// Adds a check, with its rows if it has any. Mistakes are shown at `span`.
    fn add(
        &mut self,
        name: String,
        check: Check,
        answer: Option<ModelAnswer>,
        span: Span,
    ) -> Result<&mut AnsweredCheck, Mistake> {
        if self.is_taken(&name) {
            let message = format!("the table has a check `{name}` already");
            return Err(Mistake::new(codes::DUPLICATE_NAME, span, message).help("give this one another name"));
        }
        if self.planned.len() >= limits::CHECKS {
            let message = format!("the table is past the limit of {} checks", limits::CHECKS);
            return Err(Mistake::new(codes::LIMIT, span, message));
        }
        self.taken_names.insert(name.to_lowercase());
        let position = self.planned.len();
        self.planned.push(AnsweredCheck { name, check, answer, same_rows_as: None });
        Ok(&mut self.planned[position])
    }

    /// Adds a check that readers must refuse, with the error code that the spec gives.
    fn add_refusal(
        &mut self,
        name: String,
        mut check: Check,
        code: &At<String>,
        reason: String,
    ) -> Result<(), Mistake> {
        check.error = Some(ExpectedError { error_code: code.value.clone(), error_message: reason });
        check.support = Level::Must;
        check.may_refuse = false;
        self.add(name, check, None, code.span)?;
        Ok(())
    }

    /// Holds a commit's `expect` against the table as that commit leaves it.
    fn expect_after_commit(
        &mut self,
        version: u64,
        expected: &At<Box<Expect>>,
        mistakes: &mut Mistakes,
    ) -> Result<(), BuildError> {
        if let Some(code) = &expected.error {
            self.refuse_version(version, code)?;
        }
        // What comes before the first mistake is as the author meant it.
        let is_sound = self.is_sound || self.first_mistake.is_some_and(|first| first > expected.span);
        let answer = if expected.of_rows.is_about_columns() {
            self.rows_at(version)
        } else {
            model::query::table_without_columns(self.change(version))
        };
        let subject =
            ExpectSubject { answer: &answer, changes: self.changes_up_to(version), log: self.log, is_sound };
        expect::check(expected, &subject, mistakes)
    }

    /// Puts a read that must fail in the place of a version's automatic checks.
    fn refuse_version(&mut self, version: u64, code: &At<String>) -> Result<(), Mistake> {
        if version == self.latest() && self.spec.invalid.is_none() {
            let message = "a table whose latest version must be refused is `invalid`";
            return Err(Mistake::new(codes::CONFLICTING_KEYS, code.span, message));
        }
        let reason = self.confirm_refusal(self.why_unreadable(version), code)?;
        for replaced in self.planned.extract_if(.., |planned| planned.check.query.version == Some(version)) {
            self.taken_names.remove(&replaced.name.to_lowercase());
        }
        let check = self.new_check(CheckKind::Read, Query { version: Some(version), ..Query::default() });
        self.add_refusal(full_read_name(Some(version)), check, code, reason)
    }

    /// Whether the spec changes the table behind the model's back, so that the model cannot know all its
    /// faults.
    fn is_edited(&self) -> bool {
        !self.spec.tamper.is_empty() || self.spec.commits.0.iter().any(|commit| !commit.actions.is_empty())
    }

    /// Gives the reason why a read fails that the author expects to fail. Where dat knows no reason, it takes
    /// the author's word only if it has no table to judge by, or one that was edited.
    fn confirm_refusal(&self, known_reason: Option<String>, code: &At<String>) -> Result<String, Mistake> {
        match known_reason {
            Some(reason) => Ok(reason),
            None if self.log.is_none() || self.is_edited() => Ok(UNKNOWN_FAULT.to_owned()),
            None => {
                let message = "expected an error, but a correct reader returns rows here";
                let mistake = Mistake::new(codes::EXPECT_FAILED, code.span, message);
                Err(Mistake { help: self.help_for_known_features(), ..mistake })
            }
        }
    }

    /// Tells an author who expects a refusal that the table's reader features are no cause for one.
    fn help_for_known_features(&self) -> Option<String> {
        let listed = self.change(self.latest()).protocol.reader_features.as_ref()?;
        if listed.is_empty() || listed.iter().any(|name| features::find(name).is_none()) {
            return None;
        }
        Some(format!(
            "dat knows `{}`, which a reader may support: expect no error, or add a feature that no reader has, \
             such as {{name: futureFeature, kind: reader}}",
            listed.join("`, `")
        ))
    }
}
