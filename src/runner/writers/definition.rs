//! Holds a written table's columns, partitioning, properties and features to the model's.

use super::error::VerifyError;
use super::preserved::{clustering_columns, is_protocol_request};
use super::script::Script;
use super::step::{StepKind, WriterStep};
use crate::engine::WriteRequest;
use crate::model::Definition;
use crate::protocol::schema::same_name;
use crate::protocol::{Field, Schema, features, keys};
use crate::reader::{self, Snapshot, StoredTable};
use crate::runner::Outcome;
use crate::runner::judge::{ComparedValue, differences};

/// The table has the model's columns, partitioning and declared properties.
pub(super) fn check_definition(
    model: &Definition,
    actual: &reader::SnapshotDefinition,
) -> Result<(), VerifyError> {
    let partition_columns = &actual.metadata.partition_columns;
    let mut compared = vec![
        ComparedValue::new("columns", declared_columns(&model.schema), declared_columns(&actual.schema)),
        ComparedValue::new("partition columns", model.partition_names(), partition_columns),
    ];
    compared.extend(model.properties.keys().filter_map(|key| property(key, model, actual)));
    check_all(compared)
}

/// The step has done what shows in neither the rows nor [`check_definition`].
pub(super) fn check_effects(
    script: &Script,
    step: &WriterStep,
    table: &StoredTable,
    latest: &Snapshot,
) -> Result<(), VerifyError> {
    let model = script.definition(step.after);
    let mut compared = Vec::new();
    // Dropping a feature may unset its property or switch it off.
    if let Some(before) = step.before
        && step.dropped_features().is_empty()
    {
        for key in script.definition(before).properties.keys() {
            if !model.properties.contains_key(key) {
                compared.extend(property(key, model, &latest.definition));
            }
        }
    }
    for name in step.added_features() {
        compared.extend(feature(name, true, latest));
    }
    // Without the feature a default is mere metadata, which no writer need apply.
    if model.schema.fields.iter().any(|field| field.metadata.contains_key(keys::DEFAULT)) {
        compared.extend(feature(features::COLUMN_DEFAULTS.name, true, latest));
    }
    for name in step.dropped_features() {
        compared.extend(feature(name, false, latest));
    }
    if step.sets_clustering() {
        let expected = model.cluster_by.as_ref().map_or(0, Vec::len);
        let actual =
            latest.domains.get(keys::CLUSTERING_DOMAIN).map_or(0, |text| clustering_columns(text).len());
        compared.push(ComparedValue::new("the number of clustering columns", expected, actual));
    }
    if let Some((application, version)) = step.transaction() {
        let is_reached = latest.transactions.get(application).is_some_and(|txn| txn.version >= version);
        let what = format!("whether the `txn` of `{application}` has reached {version}");
        compared.push(ComparedValue::new(what, true, is_reached));
    }
    for (domain, configuration) in step.domains() {
        compared.push(ComparedValue::new(
            format!("the domain `{domain}`"),
            configuration,
            latest.domains.get(domain),
        ));
    }
    // A version that is not yet published can have no checkpoint.
    let is_published =
        table.catalog.as_ref().is_none_or(|sources| sources.published.commits.contains_key(&latest.version));
    if step.kind == StepKind::Checkpoint && is_published {
        // The latest version that it can have known is the one before any rival's commits.
        let oldest = latest.version.saturating_sub(step.race.map_or(0, |race| race.rival_commits));
        let is_there = table.listing.checkpoints.range(oldest..).next().is_some();
        compared.push(ComparedValue::new("whether the latest version has a checkpoint", true, is_there));
    }
    if matches!(step.requests(), [WriteRequest::Checksum]) && is_published {
        let is_there = table.listing.checksums.contains_key(&latest.version);
        compared.push(ComparedValue::new("whether the latest version has a checksum", true, is_there));
    }
    check_all(compared)
}

fn check_all(compared: Vec<ComparedValue>) -> Result<(), VerifyError> {
    let judgement = differences(compared);
    if judgement.outcome == Outcome::Pass { Ok(()) } else { Err(VerifyError::TableFault(judgement)) }
}

fn declared_columns(schema: &Schema) -> Vec<String> {
    schema.fields.iter().map(declared_column).collect()
}

/// What a user declares of a column. A writer may respell SQL, so an expression need only be there.
fn declared_column(field: &Field) -> String {
    let mut text = format!("{} {}", field.name, field.declared_type());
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
    for inner in field.data_type.structs().into_iter().flat_map(Schema::all_fields) {
        if let Some(comment) = inner.metadata.get(keys::COMMENT) {
            text += &format!(", comment of {} {comment}", inner.name);
        }
    }
    text
}

/// Compares a property with the model's. `None` for one that is the writer's own business.
fn property(key: &str, model: &Definition, actual: &reader::SnapshotDefinition) -> Option<ComparedValue> {
    // A writer's versions are not numbered as the model's are, so it protects the checkpoints before another.
    if keys::MAINTAINED_PROPERTIES.contains(&key) || key == keys::PROTECTED_BEFORE || is_protocol_request(key)
    {
        return None;
    }
    let (expected, stored) = (&model.properties, &actual.metadata.configuration);
    if key.starts_with(keys::CONSTRAINT_PREFIX) {
        let is_stored = stored.keys().any(|stored| same_name(stored, key));
        return Some(ComparedValue::new(
            format!("whether {key} is set"),
            expected.contains_key(key),
            is_stored,
        ));
    }
    if !stored.contains_key(key) && expected.get(key).is_some_and(|value| means_absent(key, value)) {
        return None;
    }
    Some(ComparedValue::new(format!("property {key}"), expected.get(key), stored.get(key)))
}

/// Whether the protocol makes a property with this value the same as none, so that a writer need not store it.
fn means_absent(key: &str, value: &str) -> bool {
    let is_switch = features::ALL.iter().any(|feature| feature.property == Some(key));
    (is_switch && value.eq_ignore_ascii_case("false"))
        || (key == keys::MAPPING_MODE && value.eq_ignore_ascii_case("none"))
}

/// Compares whether the protocol has a feature. `None` for a feature that dat does not know.
fn feature(name: &str, is_expected: bool, snapshot: &Snapshot) -> Option<ComparedValue> {
    let feature = features::find(name)?;
    let what = format!("whether the protocol has {}", feature.name);
    // A preview serves where the feature is asked for, but may stay where only the ratified name is dropped.
    let definition = &snapshot.definition;
    let has_feature =
        if is_expected { definition.supports(feature) } else { definition.protocol.supports(feature) };
    Some(ComparedValue::new(what, is_expected, has_feature))
}
