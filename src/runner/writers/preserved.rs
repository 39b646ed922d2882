//! What a step must leave as it is, beside the rows: the table's id, protocol, properties, `txn` and domains.

use std::collections::BTreeSet;

use serde_json::Value as Json;

use super::error::VerifyError;
use super::step::{StepKind, WriterStep};
use crate::protocol::{features, keys};
use crate::reader::{Snapshot, SnapshotDefinition, ratified_name};

/// Holds one version that the step committed to the version before it. `adopted` is the table as dat handed
/// it to the writer, if dat began it: its transactions and user domains are other applications'.
pub(super) fn check_preserved(
    step: &WriterStep,
    before: &Snapshot,
    after: &Snapshot,
    adopted: Option<&Snapshot>,
) -> Result<(), VerifyError> {
    let mut losses = Vec::new();
    losses.extend(lost_metadata(step, &before.definition, &after.definition));
    losses.extend(lost_protocol(step, &before.definition, &after.definition));
    losses.extend(lost_properties(step, &before.definition, &after.definition));
    losses.extend(lost_transactions(step, before, after, adopted));
    losses.extend(lost_domains(step, before, after, adopted));
    if losses.is_empty() {
        return Ok(());
    }
    Err(VerifyError::wrong(format!("version {} {}", after.version, losses.join(", and "))))
}

fn lost_metadata(step: &WriterStep, before: &SnapshotDefinition, after: &SnapshotDefinition) -> Vec<String> {
    let (old, new) = (&before.metadata, &after.metadata);
    let mut losses = Vec::new();
    if old.id != new.id {
        losses.push("changes the table's id".to_owned());
    }
    if step.kind != StepKind::Restore {
        if old.name.is_some() && old.name != new.name {
            losses.push("changes the table's name".to_owned());
        }
        if old.description.is_some() && old.description != new.description {
            losses.push("changes the table's description".to_owned());
        }
    }
    losses
}

fn lost_protocol(step: &WriterStep, before: &SnapshotDefinition, after: &SnapshotDefinition) -> Vec<String> {
    let (old, new) = (&before.protocol, &after.protocol);
    if old == new {
        return Vec::new();
    }
    let mut may_go = BTreeSet::new();
    for name in step.dropped_features() {
        let name = ratified_name(name);
        may_go.insert(name);
        if let Some(feature) = features::find(name) {
            may_go.extend(feature.requires.iter().map(|needed| needed.name));
        }
    }
    // A writer that starts to list features, or drops one, need not keep the unused ones that a version implied.
    let starts_listing = old.writer_features.is_none() && new.writer_features.is_some();
    if starts_listing || !may_go.is_empty() {
        let in_use = features::in_use(&before.schema, &before.metadata.configuration);
        for feature in features::ALL {
            if feature.legacy.is_some() && !in_use.contains(&feature) {
                may_go.insert(feature.name);
            }
        }
    }
    let kept = new.features();
    let mut losses = Vec::new();
    for name in old.features() {
        // The ratified name is no substitute for the preview's: some clients know only one of them.
        if !may_go.contains(ratified_name(&name)) && !kept.contains(&name) {
            losses.push(format!("takes `{name}` out of the protocol"));
        }
    }
    losses
}

/// An `alter` or a `restore` changes properties, and is held to the model's when it ends. Any other step must
/// keep them all in each of its commits, also those that the writer once set for itself.
fn lost_properties(
    step: &WriterStep,
    before: &SnapshotDefinition,
    after: &SnapshotDefinition,
) -> Vec<String> {
    if matches!(step.kind, StepKind::Alter | StepKind::Restore) {
        return Vec::new();
    }
    let mut losses = Vec::new();
    for (key, value) in &before.metadata.configuration {
        if is_protocol_request(key) {
            continue;
        }
        match after.property(key) {
            None => losses.push(format!("drops the property {key}")),
            Some(new) if new != value && is_fixed(key) => losses.push(format!("changes the property {key}")),
            Some(_) => {}
        }
    }
    losses
}

/// Whether the property only asks for a protocol. A writer need not store it.
pub(super) fn is_protocol_request(key: &str) -> bool {
    key.starts_with(keys::FEATURE_PREFIX)
        || matches!(key, "delta.minReaderVersion" | "delta.minWriterVersion")
}

/// Whether only an `alter` gives the property another value. New columns raise the highest column id, and
/// a writer may keep notes of its own under any key that is not Delta's.
fn is_fixed(key: &str) -> bool {
    key.starts_with("delta.") && key != keys::MAPPING_MAX_ID
}

fn lost_transactions(
    step: &WriterStep,
    before: &Snapshot,
    after: &Snapshot,
    adopted: Option<&Snapshot>,
) -> Vec<String> {
    let may_expire = after.definition.property(keys::TXN_RETENTION).is_some();
    let mut losses = Vec::new();
    for (application, old) in &before.transactions {
        let is_own = step.transaction().is_some_and(|(own, _)| own == application);
        let is_anothers =
            !is_own && adopted.is_some_and(|adopted| adopted.transactions.contains_key(application));
        match after.transactions.get(application) {
            None if !may_expire => losses.push(format!("loses the `txn` of `{application}`")),
            Some(new) if new.version < old.version || (is_anothers && new.version != old.version) => {
                losses.push(format!(
                    "moves the `txn` of `{application}` from {} to {}",
                    old.version, new.version
                ));
            }
            _ => {}
        }
    }
    losses
}

fn lost_domains(
    step: &WriterStep,
    before: &Snapshot,
    after: &Snapshot,
    adopted: Option<&Snapshot>,
) -> Vec<String> {
    let drops_feature = !step.dropped_features().is_empty();
    let may_recluster = step.kind == StepKind::Restore || step.sets_clustering() || step.repartitions();
    let mut losses = Vec::new();
    for (domain, old) in &before.domains {
        let is_system = domain.starts_with("delta.");
        let is_clustering = domain == keys::CLUSTERING_DOMAIN;
        if (is_system && drops_feature)
            || (is_clustering && may_recluster)
            || step.domains().iter().any(|(own, _)| *own == domain)
        {
            continue;
        }
        let is_anothers = !is_system && adopted.is_some_and(|adopted| adopted.domains.contains_key(domain));
        match after.domains.get(domain) {
            None => losses.push(format!("removes the domain `{domain}`")),
            Some(new) if is_anothers && new != old => losses.push(format!("changes the domain `{domain}`")),
            Some(new) if is_clustering && clustering_columns(new) != clustering_columns(old) => {
                losses.push("changes the clustering columns".to_owned());
            }
            Some(_) => {}
        }
    }
    losses
}

/// The paths that the configuration of the clustering domain lists.
pub(super) fn clustering_columns(configuration: &str) -> Vec<Json> {
    let parsed: Json = serde_json::from_str(configuration).unwrap_or_default();
    parsed["clusteringColumns"].as_array().cloned().unwrap_or_default()
}
