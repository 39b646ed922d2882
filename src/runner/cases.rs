//! A table's checks as questions for an engine, with those that follow from them: counts, `txn`, domains.

use std::collections::{BTreeMap, BTreeSet};

use crate::engine::{EngineOp, Request};
use crate::protocol::actions::Metadata;
use crate::protocol::features::{self, Protocol};
use crate::protocol::keys::{ROW_COMMIT_VERSION, ROW_ID};
use crate::suite::format::{Check, CheckKind, Expected, ExpectedError, Level, Query};
use crate::suite::read::BuiltTable;

/// One line of a report. It passes if every one of its questions does.
#[derive(Debug)]
pub(super) struct ReaderCheck {
    pub name: String,
    pub level: Level,
    pub support: Level,
    pub may_refuse: bool,
    /// Whether the engine is given no catalog, although the table has one.
    pub by_path: bool,
    /// The name of the suite's check that it is, or that it follows from.
    pub source: String,
    /// The optional parts of a query that its questions use.
    query_parts: Vec<&'static str>,
    /// Each request, with what its answer must be.
    pub questions: Vec<(Request, Expectation)>,
}

/// What the answer to a question must be.
#[derive(Debug)]
pub(super) enum Expectation {
    Refusal(ExpectedError),
    /// The expected rows of the check of this name, which are read only once there is an answer.
    Rows(String),
    Count(u64),
    Snapshot {
        version: Option<u64>,
        protocol: Protocol,
        metadata: Box<Metadata>,
    },
    Txn(i64),
    Domains(BTreeMap<String, Option<String>>),
}

impl ReaderCheck {
    /// Whether only an error passes.
    pub fn must_refuse(&self) -> bool {
        self.questions.iter().any(|(_, expected)| matches!(expected, Expectation::Refusal(_)))
    }

    /// Whether a refusal is required or allowed.
    pub fn refusal_passes(&self) -> bool {
        self.may_refuse || self.must_refuse()
    }

    /// The names of what an engine must support to pass: the operation, the parts of the query that an
    /// engine may lack, and the table's reader features.
    pub fn needs(&self, table: &BuiltTable) -> BTreeSet<String> {
        let mut needs = BTreeSet::new();
        for (request, _) in &self.questions {
            needs.insert(request.op().to_owned());
        }
        needs.extend(self.query_parts.iter().map(|part| part.to_string()));
        if table.catalog.is_some() && !self.by_path {
            needs.insert(features::CATALOG_MANAGED.name.to_owned());
        }
        // An engine without a feature refuses the table, which is enough where a refusal passes.
        if !self.refusal_passes() {
            needs.extend(table.info.reader_features.iter().cloned());
        }
        needs
    }
}

/// Every check of a table, each followed by those that follow from it.
pub(super) fn of_table(table: &BuiltTable) -> Vec<ReaderCheck> {
    table.checks.iter().flat_map(|(name, check)| SuiteCheck { name, check }.expand(table)).collect()
}

/// The names of all that a reader is asked of a table.
#[cfg(feature = "cli")]
pub(crate) fn names_of_checks(table: &BuiltTable) -> Vec<String> {
    of_table(table).into_iter().map(|check| check.name).collect()
}

/// A check as the suite has it in a file.
struct SuiteCheck<'a> {
    name: &'a str,
    check: &'a Check,
}

impl SuiteCheck<'_> {
    /// The check itself, and those that follow from it.
    fn expand(&self, table: &BuiltTable) -> Vec<ReaderCheck> {
        let query = &self.check.query;
        let mut checks = Vec::new();
        match (self.check.expected.clone(), &self.check.error) {
            (Some(Expected::Rows { row_count, .. }), _) => {
                checks.push(self.itself(Expectation::Rows(self.name.to_owned())));
                if self.check.kind == CheckKind::Read && query.predicate.is_none() {
                    let question = (Request::Count(self.same_version()), Expectation::Count(row_count));
                    checks.push(self.follower(EngineOp::Count, vec![question]));
                }
            }
            (Some(Expected::Snapshot { protocol, metadata }), _) => {
                let is_latest = query.version.is_none() && query.timestamp.is_none();
                let version = if is_latest { table.latest_version } else { query.version };
                checks.push(self.itself(Expectation::Snapshot { version, protocol, metadata }));
                checks.extend(self.transactions());
                checks.extend(self.domains());
            }
            (None, Some(error)) => checks.push(self.itself(Expectation::Refusal(error.clone()))),
            (None, None) => {}
        }
        checks
    }

    fn itself(&self, expectation: Expectation) -> ReaderCheck {
        ReaderCheck {
            name: self.name.to_owned(),
            level: self.check.level,
            support: self.check.support,
            may_refuse: self.check.may_refuse,
            by_path: self.check.by_path,
            source: self.name.to_owned(),
            query_parts: parts_of(&self.check.query),
            questions: vec![(request_of(self.check), expectation)],
        }
    }

    /// A check that follows from this one is named after it and after its own operation.
    fn follower(&self, operation: EngineOp, questions: Vec<(Request, Expectation)>) -> ReaderCheck {
        ReaderCheck {
            name: format!("{}.{operation}", self.name),
            level: self.check.level,
            support: self.check.support,
            may_refuse: self.check.may_refuse,
            by_path: self.check.by_path,
            source: self.name.to_owned(),
            query_parts: parts_of(&self.same_version()),
            questions,
        }
    }

    /// The query of a check that follows from this one: the same version, and nothing else.
    fn same_version(&self) -> Query {
        let query = &self.check.query;
        Query { version: query.version, timestamp: query.timestamp.clone(), ..Query::default() }
    }

    fn transactions(&self) -> Option<ReaderCheck> {
        if self.check.transactions.is_empty() {
            return None;
        }
        let mut questions = Vec::new();
        for (app_id, version) in &self.check.transactions {
            let request = Request::Txn { query: self.same_version(), app_id: app_id.clone() };
            questions.push((request, Expectation::Txn(*version)));
        }
        Some(self.follower(EngineOp::Txn, questions))
    }

    fn domains(&self) -> Option<ReaderCheck> {
        let domains = &self.check.domains;
        if domains.is_empty() {
            return None;
        }
        let request =
            Request::Domains { query: self.same_version(), domains: domains.keys().cloned().collect() };
        Some(self.follower(EngineOp::Domains, vec![(request, Expectation::Domains(domains.clone()))]))
    }
}

/// The request that puts a check to an engine.
pub(super) fn request_of(check: &Check) -> Request {
    let query = check.query.clone();
    let tracks_rows =
        query.columns.iter().flatten().any(|column| column == ROW_ID || column == ROW_COMMIT_VERSION);
    match check.kind {
        CheckKind::Read if tracks_rows => Request::RowTracking(query),
        CheckKind::Read => Request::Read(query),
        CheckKind::Snapshot => Request::Snapshot(query),
        CheckKind::Cdf => Request::Cdf(query),
    }
}

/// The optional parts that a query uses, by their names in a list of known failures.
pub(super) fn parts_of(query: &Query) -> Vec<&'static str> {
    let mut parts = Vec::new();
    if query.version.is_some() {
        parts.push("version");
    }
    if query.timestamp.is_some() || query.start_timestamp.is_some() || query.end_timestamp.is_some() {
        parts.push("timestamp");
    }
    if query.predicate.is_some() {
        parts.push("predicate");
    }
    if query.columns.is_some() {
        parts.push("columns");
    }
    parts
}
