//! A suite as the cases of a test runner, judged as `dat test` judges them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Engine, Outcome, PlannedCheck, TestError};
use crate::build::BuildOptions;
use crate::error::Result;
use crate::runner::{ReaderPlan, Selection, Selectors};
use crate::suite::format::Level;
use crate::suite::read::Suite;
use crate::text::printable;
use crate::verdict::{Evidence, KnownFailures, Role, Standing};

/// A built suite, and what counts as failing it.
#[derive(Clone, Debug)]
pub struct Acceptance {
    suite: Suite,
    only: Vec<String>,
    level: Level,
    known_failures: Option<PathBuf>,
    #[cfg(feature = "live")]
    is_live: bool,
}

/// One check as a test case.
#[derive(Debug)]
pub struct Case {
    check: PlannedCheck,
    level: Level,
    known_failures: Option<Arc<KnownFailures>>,
}

/// How a case came out. The text says why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The engine gave the right answer, or refused where it must or may.
    Passed,
    /// The engine lacks the operation, or refused a table whose features it does not claim.
    Skipped(String),
    /// A known failure, or one at a level that does not fail the run.
    Tolerated(String),
    /// A failure, or any other outcome than the list of known failures expects.
    Failed(String),
}

impl Acceptance {
    /// The standard suite, built in `out` unless it is up to date there.
    pub fn standard(out: impl AsRef<Path>) -> Result<Self, TestError> {
        Self::build(&BuildOptions::standard(out)?)
    }

    /// Any specs, built unless they are up to date. Only the tables of `options.only` are taken.
    pub fn build(options: &BuildOptions) -> Result<Self, TestError> {
        crate::build(options)?.into_result()?;
        Ok(Self { only: options.only.clone(), ..Self::open(&options.out)? })
    }

    /// A suite that is built already.
    pub fn open(root: impl AsRef<Path>) -> Result<Self> {
        Ok(Self {
            suite: Suite::open(root.as_ref())?,
            only: Vec::new(),
            level: Level::Must,
            known_failures: None,
            #[cfg(feature = "live")]
            is_live: false,
        })
    }

    /// Takes the live checks, as `dat test --live` does, and not the reader's. The engine must take tables on S3.
    #[cfg(feature = "live")]
    pub fn live(self) -> Self {
        Self { is_live: true, ..self }
    }

    /// Takes only the tables, or `table/check`s, that match one of these globs.
    pub fn only(self, globs: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { only: globs.into_iter().map(Into::into).collect(), ..self }
    }

    /// The weakest level whose failures fail a case. The default is [`Level::Must`].
    pub fn level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// Holds each case to what this file, in the format of `dat test --known-failures`, lists under the engine's name.
    pub fn known_failures(self, file: impl Into<PathBuf>) -> Self {
        Self { known_failures: Some(file.into()), ..self }
    }

    /// One case a check. Selecting none is an error.
    pub fn cases(&self) -> Result<Vec<Case>> {
        let known_failures = match &self.known_failures {
            Some(file) => Some(Arc::new(KnownFailures::read(file)?)),
            None => None,
        };
        let mut cases = Vec::new();
        for check in self.checks()? {
            cases.push(Case { check, level: self.level, known_failures: known_failures.clone() });
        }
        Ok(cases)
    }

    fn checks(&self) -> Result<Vec<PlannedCheck>> {
        let selection = Selection::new(Selectors { only: self.only.clone(), ..Selectors::default() }, None)?;
        #[cfg(feature = "live")]
        if self.is_live {
            return Ok(crate::runner::LivePlan::new(&self.suite, &selection)?.into_checks());
        }
        Ok(ReaderPlan::new(&self.suite, &selection)?.into_checks())
    }
}

impl Case {
    /// What it asks, and of which table.
    pub fn check(&self) -> &PlannedCheck {
        &self.check
    }

    /// Asks the engine. It fails only if its greeting is wrong, or the suite's own files cannot be read.
    pub fn run(&self, engine: &dyn Engine) -> Result<Verdict> {
        let (verdict, _) = self.run_with_evidence(engine)?;
        Ok(verdict)
    }

    /// As [`run`](Self::run), for a runner that also judges the whole: give the evidence of all its cases to
    /// [`Shortfall::of_evidence`](super::Shortfall::of_evidence), so that an engine that answers nothing fails.
    pub fn run_with_evidence(&self, engine: &dyn Engine) -> Result<(Verdict, Evidence)> {
        let mut result = self.check.run(engine)?;
        if let Some(known) = &self.known_failures {
            let role = if self.check.is_live() { Role::Live } else { Role::Reader };
            known.mark_result(role, &engine.greeting().name, &mut result);
        }
        let standing = Standing::of(&result, self.level);
        let account = printable(result.to_string().trim_end());
        let verdict = match standing {
            Standing::Failing => {
                let table = self.check.table().delta();
                Verdict::Failed(format!("{account}\nthe table is {}", table.display()))
            }
            Standing::Lost | Standing::Fixed => {
                Verdict::Failed(format!("{account}\n{}", standing.advice().unwrap_or_default()))
            }
            Standing::Known => Verdict::Tolerated(format!("a known failure: {}", result.outcome)),
            Standing::Advisory => Verdict::Tolerated(format!("the protocol does not demand it: {account}")),
            Standing::Fine if result.outcome == Outcome::Pass => Verdict::Passed,
            Standing::Fine => Verdict::Skipped(printable(&result.message)),
        };
        Ok((verdict, Evidence::of(&result)))
    }
}
