//! What a check is about: table features, and abilities such as time travel. Each has a row of the matrix.

use std::collections::BTreeSet;

use crate::engine::EngineOp;
use crate::engine::greeting::MADE_UP_FEATURE;
use crate::protocol::features::{self, IN_COMMIT_TIMESTAMP};
use crate::runner::CheckResult;
use crate::verdict::TableSummary;

/// The names of table features and abilities.
pub(super) type Subjects<'a> = BTreeSet<&'a str>;

/// Every kind of read has this subject.
pub(super) const READ: &str = "read";
/// The subject of a check that passes if the engine refuses.
pub(super) const REFUSAL: &str = "refusal";
const READ_BACK: &str = "read_from";

/// Each operation, part of a query and option of a write that a check can need, and its title.
const ABILITIES: [(&str, &str); 40] = [
    (READ, "Basic reads"),
    ("predicate", "Filters"),
    ("columns", "Chosen columns"),
    ("count", "Row counts"),
    ("version", "Time travel by version"),
    ("timestamp", "Time travel by timestamp"),
    ("cdf", "Change feed"),
    ("row_tracking", "Row ids"),
    ("snapshot", "Protocol and metadata"),
    ("txn", "Reading transaction ids"),
    ("domains", "Reading domains"),
    ("open", "Tables kept open"),
    ("create", "Create"),
    ("append", "Append"),
    ("txn_append", "Idempotent append"),
    ("byName", "Write by column name"),
    ("mergeSchema", "Schema merging"),
    ("overwrite", "Overwrite"),
    ("dynamic", "Dynamic overwrite"),
    ("delete", "Delete"),
    ("truncate", "Truncate"),
    ("update", "Update"),
    ("update_fields", "Update of nested fields"),
    ("merge", "Merge by key"),
    ("merge_into", "Merge with clauses"),
    ("alter", "Alter"),
    ("dropNotNull", "Dropping not null"),
    ("setComment", "Column comments"),
    ("moveColumn", "Moving columns"),
    ("optimize", "Optimize"),
    ("zOrderBy", "Z-order"),
    ("targetSize", "Target file size"),
    ("restore", "Restore"),
    ("checkpoint", "Writing checkpoints"),
    ("checksum", "Writing checksums"),
    ("vacuum", "Vacuum"),
    ("clean_log", "Log cleanup"),
    ("set_domains", "Writing domains"),
    (READ_BACK, "Reading what writers made"),
    (REFUSAL, "Refusing what is invalid"),
];

/// The title of an ability. Any other name is that of a table feature.
pub(super) fn ability_title(name: &str) -> Option<&'static str> {
    ABILITIES.iter().find(|(ability, _)| *ability == name).map(|(_, title)| *title)
}

/// Orders the rows: the features that dat implements, any others, and then the abilities.
pub(super) fn position(name: &str) -> (Option<usize>, usize) {
    let ability = ABILITIES.iter().position(|(ability, _)| *ability == name);
    let feature = features::ALL.iter().position(|feature| feature.name == name);
    (ability, feature.unwrap_or(usize::MAX))
}

/// The subjects of a check. It has none if its report does not record what it needs.
pub(super) fn subjects_of<'a>(result: &'a CheckResult, table: &TableSummary) -> Subjects<'a> {
    let mut subjects: Subjects = result.facts.needs.iter().map(String::as_str).collect();
    if subjects.is_empty() {
        return subjects;
    }
    // Among a writer's results, a feature's row must tell whether the engine can write it.
    if result.facts.written_by.is_some() {
        return Subjects::from([READ_BACK]);
    }
    if EngineOp::READS.iter().any(|operation| subjects.contains(operation.name())) {
        subjects.insert(READ);
    }
    // Readers need not claim this feature, but it decides what time a commit has.
    let uses_commit_times = subjects.contains("timestamp") || subjects.contains(EngineOp::Cdf.name());
    if uses_commit_times && table.features.iter().any(|name| name == IN_COMMIT_TIMESTAMP.name) {
        subjects.insert(IN_COMMIT_TIMESTAMP.name);
    }
    if result.facts.refusal_passes {
        subjects.insert(REFUSAL);
    }
    // Only the versions from before a table had it can be read.
    subjects.remove(MADE_UP_FEATURE);
    subjects
}

/// Those of a check's subjects that an engine shows it supports by passing.
pub(super) fn shown_by_pass<'a>(subjects: &Subjects<'a>) -> Subjects<'a> {
    // An engine that has none of the other subjects refuses too.
    if subjects.contains(REFUSAL) {
        return Subjects::from([REFUSAL]);
    }
    let mut shown = subjects.clone();
    // An engine may describe a table whose rows it cannot read.
    let descriptions = [EngineOp::Snapshot, EngineOp::Txn, EngineOp::Domains];
    if descriptions.iter().any(|operation| subjects.contains(operation.name())) {
        shown.retain(|name| *name != READ && ability_title(name).is_some());
    }
    shown
}
