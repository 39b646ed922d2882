//! The right rows of a check, and the `expect`s that state them in a spec.

use crate::compare::Rows;
use crate::error::{Error, Result};
use crate::fuzz::document::{history, items, list, map, values_of, with, without, word};
use crate::model::{Change, query};
use crate::runner::CheckResult;
use crate::spec::Node;
use crate::spec::values::row_to_node;
use crate::suite::format::CheckKind;
use crate::suite::read::BuiltTable;

/// An answer with more rows is stated by their number.
const MOST_LISTED_ROWS: usize = 12;

/// The spec without the `expect`s that an edit would make false. An expected error stays: it makes a check.
pub(super) fn without_expectations(spec: &Node) -> Node {
    let mut bare = spec.clone();
    for key in ["commits", "past_catalog", "reads"] {
        let Some(all) = spec.get(key).and_then(Node::items) else { continue };
        let mut kept = Vec::new();
        for item in all {
            kept.push(match item.get("expect").map(|expect| expect.get("error")) {
                None => item.clone(),
                Some(None) => without(item, "expect"),
                Some(Some(code)) => with(item, "expect", map([("error", code.clone())])),
            });
        }
        bare = with(&bare, key, list(kept));
    }
    bare
}

/// Adds an `expect` with the right rows to the spec, where the engine failed.
pub(super) fn with_expectation(spec: &Node, result: &CheckResult, table: &BuiltTable) -> Result<Node> {
    // Only a reader's result comes from one of the table's checks.
    let name = result.facts.source_check.as_deref();
    let check = name.and_then(|name| table.checks.get(name));
    if check.is_some_and(|check| check.error.is_some()) {
        return Ok(spec.clone());
    }
    if let Some(name) = name
        && let Some(read) = items(spec.get("reads")).iter().position(|read| check_name_of(read) == name)
    {
        return Ok(with_expect_at(spec, "reads", read, &table.expected_rows(name)?));
    }
    let Ok(changes) = history(spec)? else { return Ok(spec.clone()) };
    let latest = items(spec.get("commits")).len().saturating_sub(1);
    let version = match check.and_then(|check| check.query.version) {
        Some(version) => latest.min(version as usize),
        None => latest,
    };
    match changes.get(..=version) {
        Some(changes) => Ok(with_expect_at(spec, "commits", version, &rows_after(changes)?)),
        None => Ok(spec.clone()),
    }
}

/// The model's rows after these commits.
pub(super) fn rows_after(changes: &[Change]) -> Result<Rows> {
    let answer = query::table(changes, false);
    let batches = answer.to_batches().map_err(Error::from)?;
    Ok(Rows { schema: answer.schema, batches })
}

/// The name of the check that an entry of `reads` is built into.
fn check_name_of(read: &Node) -> String {
    let kind = if read.get("changes").is_some() { CheckKind::Cdf } else { CheckKind::Read };
    kind.check_name(read.get("name").map_or("", Node::key_text))
}

/// An `expect` that states these rows, or their number if they are many.
pub(super) fn expectation_of(rows: &Rows) -> Node {
    let count: usize = rows.batches.iter().map(|batch| batch.num_rows()).sum();
    if count > MOST_LISTED_ROWS {
        return map([("count", word(count))]);
    }
    let mut listed = Vec::new();
    for row in values_of(&rows.batches, &rows.schema) {
        let cells: Vec<_> = row.into_iter().map(Some).collect();
        listed.push(row_to_node(&cells, &rows.schema));
    }
    map([("rows", list(listed))])
}

/// Adds an `expect` to one item of the spec's `reads` or `commits`.
fn with_expect_at(spec: &Node, key: &str, index: usize, rows: &Rows) -> Node {
    let mut all = items(spec.get(key)).to_vec();
    all[index] = with(&all[index], "expect", expectation_of(rows));
    with(spec, key, list(all))
}
