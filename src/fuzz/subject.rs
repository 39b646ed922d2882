//! The engine under test: builds a document, puts the table to it, and says how that fails.

use super::Features;
use super::bench::{Bench, Flaw, Table};
use super::symptom::{Symptom, gist};
use crate::engine::{CheckResult, Engine, Outcome, run_table, run_writer};
use crate::error::{Error, Result};
use crate::report::Role;
use crate::spec::Node;
use crate::suite::format::{CheckKind, Level};

pub struct Subject<'a> {
    pub engine: &'a dyn Engine,
    pub role: Role,
    pub(super) bench: Bench,
}

/// Whose fault a failure is.
#[derive(Clone, Debug)]
pub enum Blame {
    Engine(Box<CheckResult>),
    /// dat could not build its own spec, or its validator rejects the table. The engine was not asked.
    Dat(String),
}

#[derive(Clone, Debug)]
pub struct Failed {
    pub symptom: Symptom,
    pub blame: Blame,
    /// The filter of a probe, which the spec does not spell out.
    pub probe: Option<String>,
}

/// How one table came out.
#[derive(Default)]
pub struct Trial {
    /// The first failure with each symptom, the worst first.
    pub failures: Vec<Failed>,
    /// The checks that the engine answered, rightly or not.
    pub answered: u64,
}

impl From<Flaw> for Failed {
    fn from(flaw: Flaw) -> Self {
        let detail = if flaw.kind == Flaw::PANIC { gist(&flaw.message) } else { flaw.kind };
        Self { symptom: Symptom(format!("dat: {detail}")), blame: Blame::Dat(flaw.message), probe: None }
    }
}

impl Failed {
    /// A crash costs a restart, unless it is a panic that was caught, and a timeout costs its whole length.
    pub fn is_costly(&self) -> bool {
        let Blame::Engine(result) = &self.blame else { return false };
        matches!(result.outcome, Outcome::Crash | Outcome::Timeout) && !result.message.starts_with("panicked")
    }
}

impl<'a> Subject<'a> {
    pub fn new(engine: &'a dyn Engine, role: Role) -> Result<Self> {
        let greeting = engine.greeting();
        if role == Role::Writer && !greeting.can_write() {
            return Err(Error(format!(
                "{} cannot write: choose an engine that can, such as --engine delta-rs",
                greeting.name
            )));
        }
        Ok(Self { engine, role, bench: Bench::new()? })
    }

    /// The features that it claims, or those of them that are asked for. A reader need not claim a writer's.
    pub fn features(&self, asked: Option<&Features>) -> Result<Features> {
        let greeting = self.engine.greeting();
        let claimed = Features::all().such_that(|feature| match self.role {
            Role::Reader => !feature.for_readers || greeting.features.iter().any(|name| name == feature.name),
            Role::Writer => greeting.writer_features.iter().any(|name| name == feature.name),
        });
        match asked
            .into_iter()
            .flat_map(Features::names)
            .find(|name| claimed.names().all(|other| other != *name))
        {
            Some(name) => Err(Error(format!("{} does not claim the feature `{name}`", greeting.name))),
            None => Ok(asked.cloned().unwrap_or(claimed)),
        }
    }

    pub(super) fn examine(&self, document: &Node) -> Result<Trial> {
        let flaw = match self.bench.build(document)? {
            Ok(mut table) => match table.flaw()? {
                Some(flaw) => flaw,
                None => return self.ask(&mut table, |_| true),
            },
            Err(flaw) => flaw,
        };
        Ok(Trial { failures: vec![flaw.into()], answered: 0 })
    }

    /// Whether the document fails in the same way. It asks no more than it takes to tell.
    pub(super) fn repeats(&self, document: &Node, failed: &Failed) -> Result<bool> {
        let is_same = |other: &Failed| other.symptom == failed.symptom;
        Ok(match (self.bench.build(document)?, &failed.blame) {
            (Err(flaw), _) => is_same(&flaw.into()),
            (Ok(table), Blame::Dat(_)) => table.flaw()?.is_some_and(|flaw| is_same(&flaw.into())),
            (Ok(mut table), Blame::Engine(result)) => {
                let of_snapshots = result.check.starts_with("snapshot");
                let trial = self.ask(&mut table, |kind| (kind == CheckKind::Snapshot) == of_snapshots)?;
                trial.failures.iter().any(is_same) && table.flaw()?.is_none()
            }
        })
    }

    fn ask(&self, table: &mut Table, wanted: impl Fn(CheckKind) -> bool) -> Result<Trial> {
        let built = &mut table.built;
        let mut results = match self.role {
            Role::Writer => run_writer(built, self.engine)?,
            Role::Reader => {
                built.checks.retain(|_, check| check.level == Level::Must && wanted(check.kind));
                run_table(built, self.engine)?
            }
        };
        let is_answered =
            |result: &&CheckResult| result.outcome == Outcome::Pass || result.outcome.is_failure();
        let mut trial =
            Trial { failures: Vec::new(), answered: results.iter().filter(is_answered).count() as u64 };
        results.retain(|result| result.outcome.is_failure() && result.level == Level::Must);
        results.sort_by_key(|result| (result.outcome, result.check != "read_latest"));
        for mut result in results {
            result.message = result.message.replace(&*built.delta().to_string_lossy(), "<table>");
            let symptom = Symptom::of(&result);
            if trial.failures.iter().all(|failed| failed.symptom != symptom) {
                let check =
                    built.checks.get(&result.check).filter(|_| result.check.starts_with("read_probe_"));
                let probe = check.and_then(|check| check.query.predicate.clone());
                trial.failures.push(Failed { symptom, blame: Blame::Engine(result.into()), probe });
            }
        }
        Ok(trial)
    }
}
