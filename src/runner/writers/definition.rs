//! Holds a written table's columns, partitioning, properties and features to the model's.

use serde_json::{Value as Json, json};

use super::flaw::Flaw;
use super::preserved::{clustering_columns, is_protocol_request};
use super::script::{Script, Step, StepKind};
use crate::model::Definition;
use crate::protocol::schema::same_name;
use crate::protocol::{Field, Schema, features, keys};
use crate::reader::{self, Snapshot, StoredTable};
use crate::runner::Outcome;
use crate::runner::judge::{Pair, differences};

/// The table has the model's columns, partitioning and declared properties.
pub(super) fn check_definition(model: &Definition, actual: &reader::SnapshotDefinition) -> Result<(), Flaw> {
    let partition_columns = &actual.metadata.partition_columns;
    let mut pairs = vec![
        ("columns".to_owned(), declared_columns(&model.schema), declared_columns(&actual.schema)),
        ("partition columns".to_owned(), json!(model.partition_names()), json!(partition_columns)),
    ];
    pairs.extend(model.properties.keys().filter_map(|key| property(key, model, actual)));
    check_pairs(pairs)
}

/// The step has done what shows in neither the rows nor [`check_definition`].
pub(super) fn check_effects(
    script: &Script,
    step: &Step,
    table: &StoredTable,
    latest: &Snapshot,
) -> Result<(), Flaw> {
    let model = script.definition(step.after);
    let mut pairs = Vec::new();
    // Dropping a feature may unset its property or switch it off.
    if let Some(before) = step.before
        && step.asked("dropFeature").next().is_none()
    {
        for key in script.definition(before).properties.keys() {
            if !model.properties.contains_key(key) {
                pairs.extend(property(key, model, &latest.definition));
            }
        }
    }
    for name in step.asked("features").chain(step.asked("addFeatures")).filter_map(Json::as_array).flatten() {
        pairs.extend(feature(name, true, latest));
    }
    for name in step.asked("dropFeature") {
        pairs.extend(feature(name, false, latest));
    }
    if step.asked("clusterBy").next().is_some() {
        let expected = model.cluster_by.as_ref().map_or(0, Vec::len);
        let actual =
            latest.domains.get(keys::CLUSTERING_DOMAIN).map_or(0, |text| clustering_columns(text).len());
        pairs.push(("the number of clustering columns".to_owned(), json!(expected), json!(actual)));
    }
    if step.kind == StepKind::Checkpoint {
        let is_there = table.listing.checkpoints.contains_key(&latest.version);
        pairs.push(("whether the latest version has a checkpoint".to_owned(), json!(true), json!(is_there)));
    }
    check_pairs(pairs)
}

fn check_pairs(pairs: Vec<Pair>) -> Result<(), Flaw> {
    let finding = differences(pairs);
    if finding.outcome == Outcome::Pass { Ok(()) } else { Err(Flaw::InTable(finding)) }
}

fn declared_columns(schema: &Schema) -> Json {
    schema.fields.iter().map(declared_column).collect()
}

/// What a user declares of a column. A writer may respell SQL, so an expression need only be there.
fn declared_column(field: &Field) -> String {
    let mut text = format!("{} {}", field.name, field.data_type);
    if !field.nullable {
        text += " not null";
    }
    for key in [keys::GENERATION_EXPRESSION, keys::DEFAULT, keys::INVARIANTS] {
        if field.metadata.contains_key(key) {
            text += &format!(", {key}");
        }
    }
    for key in [keys::COMMENT, keys::IDENTITY_START, keys::IDENTITY_STEP, keys::IDENTITY_ALLOW_EXPLICIT] {
        if let Some(value) = field.metadata.get(key) {
            text += &format!(", {key} {value}");
        }
    }
    text
}

/// `None` for a property that is the writer's own business.
fn property(key: &str, model: &Definition, actual: &reader::SnapshotDefinition) -> Option<Pair> {
    if keys::MAINTAINED_PROPERTIES.contains(&key) || is_protocol_request(key) {
        return None;
    }
    let (expected, stored) = (&model.properties, &actual.metadata.configuration);
    if key.starts_with(keys::CONSTRAINT_PREFIX) {
        let is_stored = stored.keys().any(|stored| same_name(stored, key));
        return Some((format!("whether {key} is set"), json!(expected.contains_key(key)), json!(is_stored)));
    }
    Some((format!("property {key}"), json!(expected.get(key)), json!(stored.get(key))))
}

fn feature(name: &Json, is_expected: bool, snapshot: &Snapshot) -> Option<Pair> {
    let feature = features::find(name.as_str()?)?;
    let what = format!("whether the protocol has {}", feature.name);
    Some((what, json!(is_expected), json!(snapshot.definition.supports(feature))))
}
