//! What readers are asked of a table: the automatic checks, `reads` and `probes`, each with its answer.

mod probes;
mod reads;
mod versions;

use foldhash::HashSet;

use super::expect::{self, ExpectSubject};
use crate::diagnostic::Code;
use crate::diagnostic::codes::spec as codes;
use crate::encode::Log;
use crate::model::query::{self, ModelAnswer};
use crate::model::{BuildError, Change, noted};
use crate::protocol::DataType;
use crate::spec::grammar::{Spec, TimestampPartitions, Versions};
use crate::spec::{At, Mistake, Mistakes, Span, TableSpec, limits};
use crate::suite::format::{Check, CheckKind, Expected, ExpectedError, Level, Query};

/// Up to this many commits, every version is read unless the spec says otherwise.
const SHORT_HISTORY: usize = 20;

pub struct Planned {
    pub name: String,
    pub check: Check,
    /// The rows, for a read that has them.
    pub answer: Option<ModelAnswer>,
    /// An earlier check whose expected file is also this one's.
    pub same_rows_as: Option<String>,
}

struct Planner<'a> {
    spec: &'a Spec,
    changes: &'a [Change],
    /// `None` where the spec has a mistake: names and types are then checked, but no rows.
    log: Option<&'a Log<'a>>,
    /// Where the model's first mistake is, in a spec that has none in its keys.
    first_mistake: Option<Span>,
    planned: Vec<Planned>,
    names: HashSet<String>,
}

pub fn plan(
    table: &TableSpec,
    changes: &[Change],
    log: Option<&Log>,
    mistakes: &mut Mistakes,
) -> Result<Vec<Planned>, BuildError> {
    let spec = &table.spec;
    for code in &spec.diagnostics {
        let known = code.parse::<Code>().map_err(|cause| Mistake::new(codes::WRONG_KIND, code.span, cause));
        mistakes.keep(known.map_err(|mistake| mistake.help("`dat validate --help-diagnostics` lists them")));
    }
    if changes.len() < spec.commits.0.len() || changes.is_empty() {
        return Ok(Vec::new());
    }
    let mut planner = Planner {
        spec,
        changes,
        log,
        first_mistake: mistakes.first_span().filter(|_| table.sound),
        planned: Vec::new(),
        names: HashSet::default(),
    };
    noted(planner.automatic(), mistakes)?;
    for (commit, version) in spec.commits.0.iter().zip(0..) {
        if let Some(expected) = &commit.expect {
            let outcome = planner.after_commit(version, expected, mistakes);
            noted(outcome, mistakes)?;
        }
    }
    for read in &spec.reads {
        let outcome = planner.read(read, mistakes);
        noted(outcome, mistakes)?;
    }
    for column in &spec.probes {
        noted(planner.probe(column), mistakes)?;
    }
    Ok(planner.planned)
}

impl Planner<'_> {
    fn latest(&self) -> u64 {
        self.changes.len() as u64 - 1
    }

    fn up_to(&self, version: u64) -> &[Change] {
        &self.changes[..=version as usize]
    }

    /// A check with the table's defaults and no answer yet.
    fn check(&self, kind: CheckKind, query: Query) -> Check {
        Check {
            kind,
            query,
            expected: None,
            error: None,
            level: self.spec.level.unwrap_or_default(),
            may_refuse: self.spec.may_refuse,
            covers: self.spec.covers.iter().map(|id| id.value.clone()).collect(),
            transactions: Default::default(),
            domains: Default::default(),
        }
    }

    fn add(
        &mut self,
        name: String,
        mut check: Check,
        answer: Option<ModelAnswer>,
        span: Span,
    ) -> Result<(), Mistake> {
        if !self.names.insert(name.to_lowercase()) {
            return Err(Mistake::new(
                codes::DUPLICATE_NAME,
                span,
                format!("the table has a check `{name}` already"),
            )
            .help("give this one another name"));
        }
        if self.planned.len() >= limits::CHECKS {
            return Err(Mistake::new(
                codes::LIMIT,
                span,
                format!("the table is past the limit of {} checks", limits::CHECKS),
            ));
        }
        if let Some(answer) = &answer {
            check.expected = Some(Expected::Rows { row_count: answer.len() });
        }
        self.planned.push(Planned { name, check, answer, same_rows_as: None });
        Ok(())
    }

    fn add_refusal(
        &mut self,
        name: String,
        mut check: Check,
        code: &At<String>,
        reason: String,
    ) -> Result<(), Mistake> {
        check.error = Some(ExpectedError { error_code: code.value.clone(), error_message: reason });
        check.may_refuse = false;
        self.add(name, check, None, code.span)
    }

    /// A timestamp partition value without a zone is in the writer's, which the log does not record.
    fn level_of_rows(&self, version: u64) -> Level {
        let is_zoneless = |change: &Change| {
            let mut types = change
                .definition
                .partition_by
                .iter()
                .map(|column| &change.definition.schema.fields[*column].data_type);
            change.write.timestamp_partitions == TimestampPartitions::Local
                && !change.effect.added.is_empty()
                && types.any(|data_type| *data_type == DataType::Timestamp)
        };
        self.spec.level.unwrap_or_default().max(if self.up_to(version).iter().any(is_zoneless) {
            Level::Should
        } else {
            Level::Must
        })
    }

    fn automatic(&mut self) -> Result<(), BuildError> {
        let span = self.spec.commits.span;
        match (&self.spec.invalid, self.why_unreadable(self.latest())) {
            (Some(code), None) if self.log.is_some() && !self.is_edited() => {
                let mistake = Mistake::new(
                    codes::EXPECT_FAILED,
                    code.span,
                    "the table is `invalid`, but nothing in the spec breaks it",
                );
                return Err(mistake
                    .help("add `tamper`, raw `actions`, or a reader feature that no reader has")
                    .into());
            }
            (Some(code), reason) => {
                let reason = reason.unwrap_or_else(|| "the table is damaged".to_owned());
                self.add_refusal(
                    "read_latest".to_owned(),
                    self.check(CheckKind::Read, Query::default()),
                    code,
                    reason,
                )?;
            }
            (None, Some(reason)) => {
                let (code, span) = self
                    .spec
                    .tamper
                    .first()
                    .map_or((codes::UNREADABLE, span), |tamper| (codes::TAMPER, tamper.span));
                let mistake =
                    Mistake::new(code, span, format!("no reader could return the table's rows: {reason}"));
                return Err(mistake.help("say which error it must give, with `invalid: CODE`").into());
            }
            (None, None) => self.full_read(None, span)?,
        }
        for (version, span) in self.versions()? {
            let is_refused = self.spec.invalid.is_some() && version == self.latest();
            if !is_refused
                && self.why_unreadable(version).is_none()
                && !self.names.contains(&format!("read_v{version}"))
            {
                self.full_read(Some(version), span)?;
            }
        }
        Ok(())
    }

    fn versions(&self) -> Result<Vec<(u64, Span)>, Mistake> {
        let usual = if self.changes.len() <= SHORT_HISTORY && self.spec.invalid.is_none() {
            &Versions::All
        } else {
            &Versions::Latest
        };
        match self.spec.versions.as_ref().unwrap_or(usual) {
            Versions::Latest => Ok(Vec::new()),
            Versions::All if self.changes.len() > limits::CHECKS / 2 => Err(Mistake::new(
                codes::LIMIT,
                self.spec.commits.span,
                format!("`versions: all` is past the limit of {} checks", limits::CHECKS),
            )),
            Versions::All => {
                Ok((0..=self.latest()).map(|version| (version, self.spec.commits.span)).collect())
            }
            Versions::Listed(versions) => match versions.iter().find(|version| version.value > self.latest())
            {
                Some(version) => {
                    Err(Mistake::new(codes::UNREADABLE, version.span, self.no_such_version(version.value)))
                }
                None => Ok(versions.iter().map(|version| (version.value, version.span)).collect()),
            },
        }
    }

    /// The read and the snapshot check of a version, or of the latest.
    fn full_read(&mut self, asked: Option<u64>, span: Span) -> Result<(), Mistake> {
        let version = asked.unwrap_or(self.latest());
        let suffix = asked.map_or_else(|| "latest".to_owned(), |version| format!("v{version}"));
        let query = Query { version: asked, ..Query::default() };
        let read = Check { level: self.level_of_rows(version), ..self.check(CheckKind::Read, query.clone()) };
        self.add(format!("read_{suffix}"), read, Some(query::table(self.up_to(version), false)), span)?;
        if let Some(planned) =
            self.planned.last_mut().filter(|_| asked == Some(self.changes.len() as u64 - 1))
        {
            planned.same_rows_as = Some("read_latest".to_owned());
        }

        let state = self.log.map(|log| log.state_without_files(version)).unwrap_or_default();
        let (Some(protocol), Some(metadata)) = (state.protocol, state.metadata) else { return Ok(()) };
        // What a writer keeps in its own domains is no business of a reader's.
        let domains = state.domains.into_values().filter(|domain| !domain.domain.starts_with("delta."));
        let snapshot = Check {
            expected: Some(Expected::Snapshot { protocol, metadata: Box::new(metadata.as_ref().clone()) }),
            transactions: state.transactions.into_values().map(|txn| (txn.app_id, txn.version)).collect(),
            domains: domains
                .map(|domain| (domain.domain, (!domain.removed).then_some(domain.configuration)))
                .collect(),
            ..self.check(CheckKind::Snapshot, query)
        };
        self.add(format!("snapshot_{suffix}"), snapshot, None, span)
    }

    fn after_commit(
        &mut self,
        version: u64,
        expected: &At<Box<crate::spec::grammar::Expect>>,
        mistakes: &mut Mistakes,
    ) -> Result<(), BuildError> {
        if let Some(code) = &expected.error {
            if version == self.latest() && self.spec.invalid.is_none() {
                return Err(Mistake::new(
                    codes::CONFLICTING_KEYS,
                    code.span,
                    "a table whose latest version must be refused is `invalid`",
                )
                .into());
            }
            let reason = self.confirm_refusal(self.why_unreadable(version), code)?;
            self.planned.retain(|planned| planned.check.query.version != Some(version));
            self.names.remove(&format!("read_v{version}"));
            let check = self.check(CheckKind::Read, Query { version: Some(version), ..Query::default() });
            self.add_refusal(format!("read_v{version}"), check, code, reason)?;
        }
        // What comes before the first mistake is as the author meant it.
        let is_sound = self.log.is_some() || self.first_mistake.is_some_and(|first| first > expected.span);
        let answer = query::table(self.up_to(version), false);
        expect::check(
            expected,
            &ExpectSubject { answer: &answer, changes: self.up_to(version), log: self.log, is_sound },
            mistakes,
        )
    }

    /// Whether the table's files are not only what the model made, so that it cannot know all that is wrong with them.
    fn is_edited(&self) -> bool {
        !self.spec.tamper.is_empty() || self.spec.commits.0.iter().any(|commit| !commit.actions.is_empty())
    }

    /// Why a read that the author expects to fail does fail.
    fn confirm_refusal(&self, reason: Option<String>, code: &At<String>) -> Result<String, Mistake> {
        let takes_their_word = self.log.is_none() || self.is_edited();
        let reason = reason.or_else(|| takes_their_word.then(|| "the table is damaged".to_owned()));
        reason.ok_or_else(|| {
            Mistake::new(
                codes::EXPECT_FAILED,
                code.span,
                "expected an error, but a correct reader returns rows here",
            )
        })
    }
}
