//! Holds a table that an engine wrote to the model: it is valid, and has the model's columns, properties and rows.

use std::collections::HashSet;
use std::path::Path;

use arrow::array::{AsArray, RecordBatch};
use arrow::datatypes::Int64Type;
use serde_json::{Value as Json, json};

use super::script::{Point, Script};
use crate::compare::{Mismatch, Rows, diff_rows};
use crate::diagnostic::Severity;
use crate::engine::judge::{Finding, Pair, differences};
use crate::engine::{Outcome, Request};
use crate::error::Result;
use crate::model::Definition;
use crate::protocol::schema::same_name;
use crate::protocol::{DataType, Field, Schema, features, keys};
use crate::reader::{self, Fault, Snapshot, Table};
use crate::validate;

/// A table that holds what the model does.
pub(super) struct Verified {
    pub version: u64,
    /// It chose other identity values than the model, as it may. Later operations could then match other rows.
    pub has_own_identities: bool,
}

/// The latest snapshot and its rows, by dat's own reader.
pub(super) fn read(folder: &Path) -> Result<(Snapshot, Rows), Fault> {
    let snapshot = Table::open(folder)?.snapshot(None)?;
    let rows = Rows {
        schema: snapshot.definition.schema.clone(),
        batches: snapshot.scan().collect::<Result<_, _>>()?,
    };
    Ok((snapshot, rows))
}

/// `requests` took the table from `before` to `after`. The outer error is a failure of the model.
pub(super) fn verify(
    folder: &Path,
    script: &Script,
    (before, after): (Option<Point>, Point),
    requests: &[Request],
) -> Result<Result<Verified, Finding>> {
    let expected_rows = script.rows(after).to_batches()?;
    let wrong = |message: String| Finding::new(Outcome::Wrong, message);
    let check = || {
        check_validity(folder).map_err(wrong)?;
        let (snapshot, rows) =
            read(folder).map_err(|fault| wrong(format!("dat cannot read the table: {fault}")))?;
        let (model, actual) = (script.definition(after), &snapshot.definition);
        let mut pairs = vec![
            ("columns".to_owned(), declared(&model.schema), declared(&actual.schema)),
            (
                "partition columns".to_owned(),
                json!(model.partition_names()),
                json!(actual.metadata.partition_columns),
            ),
        ];
        // Dropping a feature may unset its property or switch it off.
        let earlier = before.filter(|_| asked(requests, "dropFeature").next().is_none());
        pairs.extend(properties(earlier.map(|point| &**script.definition(point)), model, actual));
        pairs.extend(effects(folder, requests, model, &snapshot));
        let finding = differences(pairs);
        if finding.outcome != Outcome::Pass {
            return Err(finding);
        }
        let inserts = requests.iter().any(|request| matches!(request.op(), "append" | "overwrite" | "merge"));
        let has_own_identities = match diff_rows(&model.schema, &expected_rows, &rows.batches) {
            None => false,
            Some(_)
                if inserts && differs_only_in_identities(&model.schema, &expected_rows, &rows.batches) =>
            {
                true
            }
            Some(diff) => return Err(Finding::of_mismatch(Some(Mismatch::Rows(diff)))),
        };
        Ok(Verified { version: snapshot.version, has_own_identities })
    };
    Ok(check())
}

fn check_validity(folder: &Path) -> Result<(), String> {
    const SHOWN: usize = 3;
    let report = validate::table(folder, &validate::Options::default()).map_err(|error| error.0)?;
    let errors = report.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
    let lines: Vec<_> =
        errors.take(SHOWN).map(|error| Fault::Table(Box::new(error.clone())).to_string()).collect();
    if lines.is_empty() {
        Ok(())
    } else {
        Err(format!("the table fails `dat validate`: {}", lines.join("\n")))
    }
}

/// What a user declares of each column. A writer may respell SQL, so an expression need only be there.
fn declared(schema: &Schema) -> Json {
    let describe = |field: &Field| {
        let mut text =
            format!("{} {}{}", field.name, field.data_type, if field.nullable { "" } else { " not null" });
        for key in [keys::GENERATION_EXPRESSION, keys::DEFAULT, keys::INVARIANTS] {
            text.extend(field.metadata.get(key).map(|_| format!(", {key}")));
        }
        for key in [keys::COMMENT, keys::IDENTITY_START, keys::IDENTITY_STEP, keys::IDENTITY_ALLOW_EXPLICIT] {
            text.extend(field.metadata.get(key).map(|value| format!(", {key} {value}")));
        }
        text
    };
    schema.fields.iter().map(describe).collect()
}

/// The declared properties are there, and those that this step removed are not. Others are the writer's business.
fn properties(before: Option<&Definition>, model: &Definition, actual: &reader::Definition) -> Vec<Pair> {
    const THE_WRITERS_OWN: [&str; 7] = [
        keys::MAPPING_MAX_ID,
        keys::ICT_ENABLEMENT_VERSION,
        keys::ICT_ENABLEMENT_TIMESTAMP,
        keys::ROW_ID_COLUMN,
        keys::ROW_COMMIT_VERSION_COLUMN,
        "delta.minReaderVersion",
        "delta.minWriterVersion",
    ];
    let (expected, stored) = (&model.properties, &actual.metadata.configuration);
    let removed =
        before.iter().flat_map(|before| before.properties.keys()).filter(|key| !expected.contains_key(*key));
    let declared = expected.keys().chain(removed);
    let pair = |key: &String| {
        if key.starts_with(keys::CONSTRAINT_PREFIX) {
            let is_stored = stored.keys().any(|stored| same_name(stored, key));
            (format!("whether {key} is set"), json!(expected.contains_key(key)), json!(is_stored))
        } else {
            (format!("property {key}"), json!(expected.get(key)), json!(stored.get(key)))
        }
    };
    declared
        .filter(|key| !THE_WRITERS_OWN.contains(&key.as_str()) && !key.starts_with(keys::FEATURE_PREFIX))
        .map(pair)
        .collect()
}

/// The value of a field in each request that has it.
fn asked<'a>(requests: &'a [Request], field: &'a str) -> impl Iterator<Item = &'a Json> {
    requests.iter().filter_map(move |request| match request {
        Request::Write { fields, .. } => fields.get(field),
        _ => None,
    })
}

/// What the requests must have done that shows in neither rows, columns nor properties.
fn effects(folder: &Path, requests: &[Request], model: &Definition, snapshot: &Snapshot) -> Vec<Pair> {
    let mut pairs = Vec::new();
    let added = asked(requests, "features")
        .chain(asked(requests, "addFeatures"))
        .filter_map(Json::as_array)
        .flatten();
    for (name, expected) in
        added.map(|name| (name, true)).chain(asked(requests, "dropFeature").map(|name| (name, false)))
    {
        if let Some(feature) = name.as_str().and_then(features::find) {
            let what = format!("whether the protocol has {}", feature.name);
            pairs.push((what, json!(expected), json!(snapshot.definition.supports(feature))));
        }
    }
    if asked(requests, "clusterBy").next().is_some() {
        let domain = snapshot
            .domains
            .get(keys::CLUSTERING_DOMAIN)
            .and_then(|text| serde_json::from_str::<Json>(text).ok());
        let actual = domain.and_then(|domain| domain["clusteringColumns"].as_array().map(Vec::len));
        let expected = model.cluster_by.as_ref().map_or(0, Vec::len);
        pairs.push((
            "the number of clustering columns".to_owned(),
            json!(expected),
            json!(actual.unwrap_or(0)),
        ));
    }
    if requests.iter().any(|request| request.op() == "checkpoint") {
        let is_there =
            Table::open(folder).is_ok_and(|table| table.listing.checkpoints.contains_key(&snapshot.version));
        pairs.push(("whether the latest version has a checkpoint".to_owned(), json!(true), json!(is_there)));
    }
    pairs
}

/// Whether all other columns match, and each identity value is one of the model's or a fresh one of its sequence.
fn differs_only_in_identities(schema: &Schema, expected: &[RecordBatch], actual: &[RecordBatch]) -> bool {
    let sequence = |field: &Field| {
        let number = |key| field.metadata.get(key)?.as_i64().map(i128::from);
        number(keys::IDENTITY_START)
            .zip(number(keys::IDENTITY_STEP))
            .filter(|_| field.data_type == DataType::Long)
    };
    let values = |batches: &[RecordBatch], column: usize| -> Vec<Option<i64>> {
        batches.iter().flat_map(|batch| batch.column(column).as_primitive::<Int64Type>()).collect()
    };
    let mut others = Vec::new();
    for (column, field) in schema.fields.iter().enumerate() {
        let Some((start, step)) = sequence(field) else {
            others.push(column);
            continue;
        };
        let is_in_sequence = |value: i64| {
            let distance = i128::from(value) - start;
            distance.checked_rem(step) == Some(0) && distance / step >= 0
        };
        let (expected, actual) = (values(expected, column), values(actual, column));
        let (known, distinct): (HashSet<_>, HashSet<_>) =
            (expected.iter().collect(), actual.iter().collect());
        let are_sound = actual.iter().all(|value| known.contains(value) || value.is_some_and(is_in_sequence));
        let keeps_explicit =
            expected.iter().all(|value| distinct.contains(value) || value.is_some_and(is_in_sequence));
        if !are_sound || !keeps_explicit || distinct.len() < known.len() {
            return false;
        }
    }
    let project = |batches: &[RecordBatch]| {
        batches.iter().filter_map(|batch| batch.project(&others).ok()).collect::<Vec<_>>()
    };
    let rest = Schema::new(others.iter().map(|column| schema.fields[*column].clone()).collect());
    others.len() < schema.fields.len() && diff_rows(&rest, &project(expected), &project(actual)).is_none()
}
