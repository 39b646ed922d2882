//! The `protocol` action, and the features in use against it.

use crate::diagnostic::codes::{features as feature_codes, metadata};
use crate::protocol::features::{self, Feature, LISTING_READER, LISTING_WRITER, Protocol};
use crate::protocol::keys;
use crate::reader::{SnapshotDefinition, ratified_name};
use crate::validate::findings::{Findings, Spot};

/// The features whose use the protocol forbids while they are unlisted. For the others it is only ignored.
const NEVER_INERT: [&Feature; 6] = [
    &features::CHECK_CONSTRAINTS,
    &features::COLUMN_MAPPING,
    &features::ROW_TRACKING,
    &features::TIMESTAMP_NTZ,
    &features::VARIANT_TYPE,
    &features::VARIANT_SHREDDING,
];

pub fn is_unknown(name: &str) -> bool {
    features::find(ratified_name(name)).is_none()
}

pub fn check(protocol: &Protocol, spot: &Spot, findings: &mut Findings) {
    let at = |field: &str| spot.field(format!("protocol.{field}"));
    let (reader, writer) = (protocol.min_reader_version, protocol.min_writer_version);
    for (field, version, listing, list, names) in [
        ("minReaderVersion", reader, LISTING_READER, "readerFeatures", &protocol.reader_features),
        ("minWriterVersion", writer, LISTING_WRITER, "writerFeatures", &protocol.writer_features),
    ] {
        if version < 1 {
            findings.add(metadata::BAD_PROTOCOL, at(field), format!("{field} is {version}"));
        } else if version > listing {
            let message = format!("{field} is {version}, and dat knows only up to {listing}");
            findings.add(metadata::UNKNOWN_VERSION, at(field), message);
        } else if names.is_some() != (version == listing) {
            let state = if names.is_some() { "present" } else { "missing" };
            findings.add(
                metadata::BAD_PROTOCOL,
                at(list),
                format!("{list} is {state}, but {field} is {version}"),
            );
        }
    }
    if reader == LISTING_READER && writer < LISTING_WRITER {
        findings.add(
            metadata::BAD_PROTOCOL,
            at("minWriterVersion"),
            "reader version 3 needs writer version 7",
        );
    }
    let [for_readers, for_writers] = [&protocol.reader_features, &protocol.writer_features]
        .map(|names| names.iter().flatten().map(String::as_str).collect::<std::collections::BTreeSet<_>>());
    for name in for_readers.union(&for_writers).copied() {
        let list = if for_writers.contains(name) { "writerFeatures" } else { "readerFeatures" };
        if protocol.writer_features.is_some() && !for_writers.contains(name) {
            findings.add(
                metadata::BAD_PROTOCOL,
                at(list),
                format!("`{name}` is listed for readers, but not for writers"),
            );
        }
        let Some(feature) = features::find(ratified_name(name)) else {
            findings.add(
                metadata::UNKNOWN_FEATURE,
                at(list),
                format!("dat does not know the feature `{name}`"),
            );
            continue;
        };
        if feature.name != name {
            findings.add(
                metadata::FEATURE_NAME,
                at(list),
                format!("`{name}` is checked as `{}`", feature.name),
            );
        }
        match (feature.for_readers, for_readers.contains(name)) {
            (false, true) => findings.add(
                metadata::FEATURE_NAME,
                at("readerFeatures"),
                format!("`{name}` binds only writers"),
            ),
            (true, false) if *feature == features::COLUMN_MAPPING && reader == 2 => {}
            (true, false) => {
                let is_quirk = *feature == features::COLUMN_MAPPING && reader == LISTING_READER;
                let code = if is_quirk { metadata::UNLISTED_FOR_READERS } else { metadata::BAD_PROTOCOL };
                findings.add(
                    code,
                    at("readerFeatures"),
                    format!("`{name}` binds readers, but is listed only for writers"),
                );
            }
            _ => {}
        }
        let is_listed = |needed: &Feature| for_writers.iter().any(|name| ratified_name(name) == needed.name);
        for needed in feature.requires.iter().filter(|needed| !is_listed(needed)) {
            findings.add(metadata::FEATURE_CONFLICT, at(list), format!("`{name}` needs `{}`", needed.name));
        }
        if *feature == features::CATALOG_MANAGED {
            let message = "the table is catalog-managed, and only its published commits were checked";
            findings.add(feature_codes::NEEDS_CATALOG, at(list), message);
        }
    }
}

pub fn check_use(table: &SnapshotDefinition, spot: &Spot, findings: &mut Findings) {
    let has_type_changes =
        || table.schema.all_fields().iter().any(|field| field.metadata.contains_key(keys::TYPE_CHANGES));
    for feature in features::in_use(&table.schema, &table.metadata.configuration) {
        if table.supports(feature) {
            continue;
        }
        if NEVER_INERT.contains(&feature) || (*feature == features::TYPE_WIDENING && has_type_changes()) {
            let message = format!("the table uses `{}`, which its protocol does not support", feature.name);
            findings.add(metadata::FEATURE_NOT_LISTED, spot.location(), message);
        } else {
            let message =
                format!("the settings for `{}` do nothing: the protocol does not support it", feature.name);
            findings.add(metadata::INERT, spot.location(), message);
        }
    }
    let (v1, v2) = (table.is_active(&features::ICEBERG_V1), table.is_active(&features::ICEBERG_V2));
    let is_clustered = table.supports(&features::CLUSTERING);
    let is_managed =
        table.supports(&features::CATALOG_MANAGED) && table.supports(&features::IN_COMMIT_TIMESTAMP);
    for (conflicts, message) in [
        (v1 && v2, "`icebergCompatV1` and `icebergCompatV2` are both on"),
        (
            v1 && table.supports(&features::DELETION_VECTORS),
            "`icebergCompatV1` is on while `deletionVectors` is listed",
        ),
        (
            v2 && table.is_active(&features::DELETION_VECTORS),
            "`icebergCompatV2` and deletion vectors are both on",
        ),
        (
            is_clustered && !table.metadata.partition_columns.is_empty(),
            "the table is both clustered and partitioned",
        ),
        (
            is_managed && !table.is_active(&features::IN_COMMIT_TIMESTAMP),
            "`catalogManaged` needs in-commit timestamps on",
        ),
    ] {
        if conflicts {
            findings.add(metadata::FEATURE_CONFLICT, spot.location(), message);
        }
    }
}
