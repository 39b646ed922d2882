//! A table's checks as questions for an engine, with those that follow from them: counts, `txn`, domains.

use std::collections::BTreeMap;

use super::Request;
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
    pub questions: Vec<(Request, Expectation)>,
}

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

pub(super) fn of_table(table: &BuiltTable) -> Vec<Case> {
    table.checks.iter().flat_map(|(name, check)| of_check(table, name, check)).collect()
}

fn of_check(table: &BuiltTable, name: &str, check: &Check) -> Vec<Case> {
    let query = &check.query;
    let tracks_rows =
        query.columns.iter().flatten().any(|column| column == ROW_ID || column == ROW_COMMIT_VERSION);
    let request = match check.kind {
        CheckKind::Read if tracks_rows => Request::RowTracking(query.clone()),
        CheckKind::Read => Request::Read(query.clone()),
        CheckKind::Snapshot => Request::Snapshot(query.clone()),
        CheckKind::Cdf => Request::Cdf(query.clone()),
    };
    let at = Query { version: query.version, timestamp: query.timestamp.clone(), ..Query::default() };
    let mut cases = Vec::new();
    let mut add = |suffix: &str, questions: Vec<_>| {
        if !questions.is_empty() {
            cases.push(Case {
                name: format!("{name}{suffix}"),
                level: check.level,
                may_refuse: check.may_refuse,
                questions,
            });
        }
    };
    match check.expected.clone() {
        None => add(
            "",
            check.error.iter().map(|error| (request.clone(), Expectation::Refusal(error.clone()))).collect(),
        ),
        Some(Expected::Rows { row_count }) => {
            add("", vec![(request, Expectation::Rows(name.to_owned()))]);
            if check.kind == CheckKind::Read && query.predicate.is_none() {
                add(".count", vec![(Request::Count(at), Expectation::Count(row_count))]);
            }
        }
        Some(Expected::Snapshot { protocol, metadata }) => {
            let version = query.version.or(table.latest_version.filter(|_| query.timestamp.is_none()));
            add("", vec![(request, Expectation::Snapshot { version, protocol, metadata })]);
            let txn = |(app_id, version): (&String, &i64)| {
                (Request::Txn { query: at.clone(), app_id: app_id.clone() }, Expectation::Txn(*version))
            };
            add(".txn", check.transactions.iter().map(txn).collect());
            if !check.domains.is_empty() {
                let request =
                    Request::Domains { query: at, domains: check.domains.keys().cloned().collect() };
                add(".domains", vec![(request, Expectation::Domains(check.domains.clone()))]);
            }
        }
    }
    cases
}
