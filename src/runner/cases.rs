//! A table's checks as questions for an engine, with those that follow from them: counts, `txn`, domains.

use std::collections::{BTreeMap, BTreeSet};

use crate::engine::Request;
use crate::protocol::actions::Metadata;
use crate::protocol::features::Protocol;
use crate::protocol::keys::{ROW_COMMIT_VERSION, ROW_ID};
use crate::suite::format::{Check, CheckKind, Expected, ExpectedError, Level, Query};
use crate::suite::read::BuiltTable;

/// One line of a report. It passes if every one of its questions does.
#[derive(Debug)]
pub(super) struct Case {
    pub name: String,
    pub level: Level,
    pub may_refuse: bool,
    /// The optional parts of a query that its questions use.
    query_parts: Vec<&'static str>,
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

impl Case {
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
        // An engine without a feature refuses the table, which is enough where a refusal passes.
        if !self.refusal_passes() {
            needs.extend(table.info.reader_features.iter().cloned());
        }
        needs
    }
}

pub(super) fn of_table(table: &BuiltTable) -> Vec<Case> {
    table.checks.iter().flat_map(|(name, check)| of_check(table, name, check)).collect()
}

fn of_check(table: &BuiltTable, name: &str, check: &Check) -> Vec<Case> {
    let query = &check.query;
    let request = request_of(check);
    // The checks that follow from this one ask about the same version, and nothing else of its query.
    let at = Query { version: query.version, timestamp: query.timestamp.clone(), ..Query::default() };
    let mut cases = Vec::new();
    match check.expected.clone() {
        None => {
            if let Some(error) = &check.error {
                cases.push(case(name, check, query, vec![(request, Expectation::Refusal(error.clone()))]));
            }
        }
        Some(Expected::Rows { row_count }) => {
            cases.push(case(name, check, query, vec![(request, Expectation::Rows(name.to_owned()))]));
            if check.kind == CheckKind::Read && query.predicate.is_none() {
                let question = (Request::Count(at.clone()), Expectation::Count(row_count));
                cases.push(case(&format!("{name}.count"), check, &at, vec![question]));
            }
        }
        Some(Expected::Snapshot { protocol, metadata }) => {
            let is_latest = query.version.is_none() && query.timestamp.is_none();
            let version = if is_latest { table.latest_version } else { query.version };
            let expectation = Expectation::Snapshot { version, protocol, metadata };
            cases.push(case(name, check, query, vec![(request, expectation)]));
            if !check.transactions.is_empty() {
                let mut questions = Vec::new();
                for (app_id, version) in &check.transactions {
                    let request = Request::Txn { query: at.clone(), app_id: app_id.clone() };
                    questions.push((request, Expectation::Txn(*version)));
                }
                cases.push(case(&format!("{name}.txn"), check, &at, questions));
            }
            if !check.domains.is_empty() {
                let request =
                    Request::Domains { query: at.clone(), domains: check.domains.keys().cloned().collect() };
                let question = (request, Expectation::Domains(check.domains.clone()));
                cases.push(case(&format!("{name}.domains"), check, &at, vec![question]));
            }
        }
    }
    cases
}

fn request_of(check: &Check) -> Request {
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

fn case(name: &str, check: &Check, query: &Query, questions: Vec<(Request, Expectation)>) -> Case {
    Case {
        name: name.to_owned(),
        level: check.level,
        may_refuse: check.may_refuse,
        query_parts: parts_of(query),
        questions,
    }
}

fn parts_of(query: &Query) -> Vec<&'static str> {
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
