//! The engine under test: builds a document, puts the table to it, and says how that fails.

use super::FeatureSet;
use super::bench::{BenchTable, DatFault, TableBench};
use super::document::items;
use super::generate::{generate, generate_live};
use super::symptom::{Symptom, gist};
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::protocol::features;
use crate::runner::{CheckResult, Outcome, run_scenarios, run_table, run_writer};
use crate::spec::Node;
use crate::store::ObjectStore;
use crate::suite::format::{Check, CheckKind, Level, Query};
use crate::verdict::Role;

/// An engine that is being fuzzed, as a reader, as a writer or with live scenarios.
pub struct FuzzTarget<'a> {
    pub engine: &'a dyn Engine,
    pub role: Role,
    bench: TableBench,
    /// It is started only for live scenarios.
    store: Option<ObjectStore>,
}

/// Whose fault a failure is.
#[derive(Clone, Debug)]
pub enum Blame {
    /// The engine did not pass this check.
    Engine(Box<CheckResult>),
    /// dat could not build its own spec, or its validator rejects the table. The engine was not asked.
    Dat(String),
}

/// One way in which a generated table failed.
#[derive(Clone, Debug)]
pub struct TrialFailure {
    /// How it failed, without the details of this table.
    pub symptom: Symptom,
    /// Whose fault it is.
    pub blame: Blame,
    /// The filter of a probe, which the spec does not spell out.
    pub probe: Option<String>,
    /// A reader failed a check of the table's metadata, rather than of its rows.
    pub is_of_snapshot: bool,
}

/// The result of trying one table.
#[derive(Default)]
pub struct Trial {
    /// The first failure with each symptom, the worst first.
    pub failures: Vec<TrialFailure>,
    /// The checks that the engine answered, rightly or not.
    pub answered: u64,
}

impl From<DatFault> for TrialFailure {
    fn from(fault: DatFault) -> Self {
        // One code covers many mistakes, and shrinking must not turn this one into another.
        let detail = format!("{} {}", fault.kind, gist(&fault.message));
        Self {
            symptom: Symptom(format!("dat: {detail}")),
            blame: Blame::Dat(fault.message),
            probe: None,
            is_of_snapshot: false,
        }
    }
}

impl TrialFailure {
    /// A crash costs a restart, unless it is a panic that was caught, and a timeout costs its whole length.
    pub fn is_costly(&self) -> bool {
        let Blame::Engine(result) = &self.blame else { return false };
        matches!(result.outcome, Outcome::Crash | Outcome::Timeout) && !result.facts.panicked
    }
}

impl<'a> FuzzTarget<'a> {
    /// Prepares to fuzz an engine. It is an error to fuzz as a writer one that cannot write.
    pub fn new(engine: &'a dyn Engine, role: Role) -> Result<Self> {
        let greeting = engine.greeting();
        if role == Role::Writer && !greeting.can_write() {
            return Err(Error::usage(format!(
                "{} cannot write: choose an engine that can, such as --engine delta-rs",
                greeting.name
            )));
        }
        if role == Role::Live && !greeting.can_use_s3() {
            return Err(Error::usage(format!(
                "{} cannot be fuzzed with --live: the `stores` of its greeting lack `s3`",
                greeting.name
            )));
        }
        let store = (role == Role::Live).then(ObjectStore::start).transpose()?;
        Ok(Self { engine, role, bench: TableBench::new()?, store })
    }

    /// Generates the spec of a seed.
    pub(super) fn generate(&self, name: &str, seed: u64, features: &FeatureSet) -> Node {
        match self.role {
            Role::Reader | Role::Writer => generate(name, seed, features),
            Role::Live => generate_live(name, seed, features, &self.engine.greeting().ops),
        }
    }

    /// The features to fuzz with: those that are asked for, or else all that the engine claims.
    pub fn features(&self, asked: Option<&FeatureSet>) -> Result<FeatureSet> {
        let greeting = self.engine.greeting();
        let writes = self.role != Role::Reader && greeting.can_write();
        let claimed = FeatureSet::all().such_that(|feature| {
            let has_catalog = match self.role {
                Role::Reader => !greeting.catalogs.is_empty(),
                Role::Writer | Role::Live => greeting.can_use_unity(),
            };
            if *feature == features::CATALOG_MANAGED && !has_catalog {
                return false;
            }
            if writes {
                return greeting.writer_features.iter().any(|name| name == feature.name);
            }
            // A reader need not claim a feature that binds only writers.
            !feature.for_readers || greeting.features.iter().any(|name| name == feature.name)
        });
        let Some(asked) = asked else { return Ok(claimed) };
        match asked.iter().find(|feature| !claimed.has(feature)) {
            Some(feature) if *feature == features::CATALOG_MANAGED => Err(Error::usage(format!(
                "{} does not claim `{}` and the features that go with it, or declares no catalog for it",
                greeting.name, feature.name
            ))),
            Some(feature) => {
                Err(Error::usage(format!("{} does not claim the feature `{}`", greeting.name, feature.name)))
            }
            None => Ok(asked.clone()),
        }
    }

    /// Builds a document, validates the table, and puts all its checks to the engine.
    pub(super) fn examine(&self, document: &Node) -> Result<Trial> {
        let fault = match self.bench.build(document)? {
            Ok(mut table) => match table.validate()? {
                Some(fault) => fault,
                None => return self.ask(document, &mut table, |_| true),
            },
            Err(fault) => fault,
        };
        Ok(Trial { failures: vec![fault.into()], answered: 0 })
    }

    /// Whether the document fails in the same way. To save time, it asks only the checks that could tell.
    pub(super) fn repeats(&self, document: &Node, failure: &TrialFailure) -> Result<bool> {
        let mut table = match self.bench.build(document)? {
            Ok(table) => table,
            Err(fault) => return Ok(TrialFailure::from(fault).symptom == failure.symptom),
        };
        if let Blame::Dat(_) = failure.blame {
            let Some(fault) = table.validate()? else { return Ok(false) };
            return Ok(TrialFailure::from(fault).symptom == failure.symptom);
        }
        let trial =
            self.ask(document, &mut table, |kind| (kind == CheckKind::Snapshot) == failure.is_of_snapshot)?;
        // The validator comes last, because most candidates do not fail and so never need it.
        Ok(trial.failures.iter().any(|other| other.symptom == failure.symptom) && table.validate()?.is_none())
    }

    /// Puts the table that was built from a document to the engine. A reader gets only the `wanted` checks.
    fn ask(
        &self,
        document: &Node,
        table: &mut BenchTable,
        wanted: impl Fn(CheckKind) -> bool,
    ) -> Result<Trial> {
        let built = &mut table.built;
        let mut results = match (&self.store, self.role) {
            (Some(store), _) => run_scenarios(built, self.engine, store)?,
            (None, Role::Writer) => run_writer(built, self.engine, &|_| true)?,
            (None, _) => {
                built.checks.retain(|_, check| check.level == Level::Must && wanted(check.kind));
                run_table(built, self.engine)?
            }
        };

        let answered =
            results.iter().filter(|result| result.outcome == Outcome::Pass || result.outcome.is_failure());
        let mut trial = Trial { failures: Vec::new(), answered: answered.count() as u64 };
        results.retain(|result| result.outcome.is_failure() && result.level_of_outcome() == Level::Must);
        // What fails with no fault and no rival is for the other kinds of fuzzing to find.
        results.retain(|result| !result.facts.is_undisturbed);
        // Among equal outcomes, the plain read of the latest version makes the clearest report.
        results.sort_by_key(|result| {
            (result.outcome, !built.checks.get(&result.check).is_some_and(is_plain_read))
        });
        for mut result in results {
            result.message = result.message.replace(&*built.delta().to_string_lossy(), "<table>");
            let symptom = Symptom::of(&result);
            if trial.failures.iter().any(|failure| failure.symptom == symptom) {
                continue;
            }
            let check = built.checks.get(&result.check);
            let is_of_snapshot = check.is_some_and(|check| check.kind == CheckKind::Snapshot);
            let probe = check.and_then(|check| probe_filter(check, document));
            trial.failures.push(TrialFailure {
                symptom,
                blame: Blame::Engine(result.into()),
                probe,
                is_of_snapshot,
            });
        }
        Ok(trial)
    }
}

/// Whether the check reads all of the latest version.
fn is_plain_read(check: &Check) -> bool {
    check.kind == CheckKind::Read && check.query == Query::default()
}

/// The filter of a check that a probe made. Every other check with a filter is one of the spec's `reads`.
fn probe_filter(check: &Check, document: &Node) -> Option<String> {
    let predicate = check.query.predicate.as_ref()?;
    for read in items(document.get("reads")) {
        if read.get("where").is_some_and(|sql| sql.key_text().trim() == predicate) {
            return None;
        }
    }
    Some(predicate.clone())
}
