//! The `protocol` action, and the features in use against it.

use std::collections::BTreeSet;

use super::at_schema;
use crate::diagnostic::Code;
use crate::diagnostic::codes::features::{NEEDS_CATALOG, PARTLY_CHECKED};
use crate::diagnostic::codes::metadata;
use crate::protocol::features::named::{self, FeatureReach};
use crate::protocol::features::{self, Feature, LISTING_READER, LISTING_WRITER, Protocol};
use crate::protocol::{DataType, keys};
use crate::reader::{SnapshotDefinition, ratified_name};
use crate::validate::context::dotted_name;
use crate::validate::diagnostics::{DiagnosticSink, Spot};

/// The features whose use the protocol forbids while they are unlisted. The settings of any other are
/// ignored.
const NEVER_INERT: [&Feature; 5] = [
    &features::CHECK_CONSTRAINTS,
    &features::ROW_TRACKING,
    &features::TIMESTAMP_NTZ,
    &features::VARIANT_TYPE,
    &features::VARIANT_SHREDDING,
];

/// Whether a feature of this name could change any rule, for all that dat knows of it.
pub fn is_unknown(name: &str) -> bool {
    features::find(name).is_none()
        && named::find(name).is_none_or(|feature| feature.reach == FeatureReach::Anything)
}

/// Reports the faults of one `protocol` action.
struct ProtocolCheck<'a> {
    protocol: &'a Protocol,
    /// Whether the table was opened through its catalog.
    has_catalog: bool,
    reader_features: BTreeSet<&'a str>,
    writer_features: BTreeSet<&'a str>,
    spot: &'a Spot,
    diagnostics: &'a mut DiagnosticSink,
}

/// Checks a `protocol` action by itself.
pub fn check(protocol: &Protocol, has_catalog: bool, spot: &Spot, diagnostics: &mut DiagnosticSink) {
    let reader_features = feature_set(&protocol.reader_features);
    let writer_features = feature_set(&protocol.writer_features);
    let all_features = &reader_features | &writer_features;
    let mut check =
        ProtocolCheck { protocol, has_catalog, reader_features, writer_features, spot, diagnostics };
    check.versions();
    for name in all_features {
        check.feature(name);
    }
}

/// The names in a list of features. Their order means nothing.
pub fn feature_set(names: &Option<Vec<String>>) -> BTreeSet<&str> {
    names.iter().flatten().map(String::as_str).collect()
}

impl ProtocolCheck<'_> {
    fn report(&mut self, code: Code, field: &str, message: impl Into<String>) {
        self.diagnostics.add(code, self.spot.field(format!("protocol.{field}")), message);
    }

    fn versions(&mut self) {
        let protocol = self.protocol;
        let reader = protocol.min_reader_version;
        let writer = protocol.min_writer_version;
        self.version(
            "minReaderVersion",
            reader,
            LISTING_READER,
            "readerFeatures",
            protocol.reader_features.is_some(),
        );
        self.version(
            "minWriterVersion",
            writer,
            LISTING_WRITER,
            "writerFeatures",
            protocol.writer_features.is_some(),
        );
        if reader == LISTING_READER && writer < LISTING_WRITER {
            self.report(
                metadata::BAD_PROTOCOL,
                "minWriterVersion",
                "reader version 3 needs writer version 7",
            );
        }
    }

    /// Checks one of the two versions. `listing` is the newest, and the only one that has a list of features.
    fn version(&mut self, field: &str, version: i32, listing: i32, list: &str, has_list: bool) {
        if version < 1 {
            self.report(
                metadata::BAD_PROTOCOL,
                field,
                format!("{field} is {version}, but versions start at 1"),
            );
        } else if version > listing {
            let message = format!("{field} is {version}, and dat knows only up to {listing}");
            self.report(metadata::UNKNOWN_VERSION, field, message);
        } else if has_list != (version == listing) {
            let state = if has_list { "present" } else { "missing" };
            self.report(metadata::BAD_PROTOCOL, list, format!("{list} is {state}, but {field} is {version}"));
        }
    }

    fn feature(&mut self, name: &str) {
        let is_listed_for_writers = self.writer_features.contains(name);
        let list = if is_listed_for_writers { "writerFeatures" } else { "readerFeatures" };
        if self.protocol.writer_features.is_some() && !is_listed_for_writers {
            self.report(
                metadata::BAD_PROTOCOL,
                list,
                format!("`{name}` is in readerFeatures, but not in writerFeatures"),
            );
        }
        let Some(feature) = features::find(name) else {
            self.unimplemented_feature(name, list);
            return;
        };
        if let Some(ratified) = feature.preview_of {
            self.report(
                metadata::FEATURE_NAME,
                list,
                format!("`{name}` is a preview's name, and dat checks it as `{}`", ratified.name),
            );
        }
        self.listing_for_readers(name, feature.for_readers);
        for needed in feature.requires {
            if !self.writer_features.iter().any(|listed| ratified_name(listed) == needed.name) {
                self.report(
                    metadata::FEATURE_CONFLICT,
                    list,
                    format!("the protocol lists `{name}`, but not `{}`, which that needs", needed.name),
                );
            }
        }
        if *feature == features::CATALOG_MANAGED && !self.has_catalog {
            let message = "the table is catalog-managed, and only its published commits were checked";
            self.report(NEEDS_CATALOG, list, message);
        }
    }

    /// Says what goes unchecked with a feature whose rules dat lacks.
    fn unimplemented_feature(&mut self, name: &str, list: &str) {
        let Some(feature) = named::find(name) else {
            self.report(metadata::UNKNOWN_FEATURE, list, format!("dat does not know the feature `{name}`"));
            return;
        };
        let message = format!("dat knows `{name}` only by name, and does not check {}", feature.brings);
        if let FeatureReach::Columns { for_readers } = feature.reach {
            self.report(PARTLY_CHECKED, list, message);
            self.listing_for_readers(name, for_readers);
        } else {
            self.report(metadata::UNKNOWN_FEATURE, list, message);
        }
    }

    /// Checks that a feature is listed for readers exactly if it binds them.
    fn listing_for_readers(&mut self, name: &str, for_readers: bool) {
        if self.reader_features.contains(name) {
            if !for_readers {
                self.report(
                    metadata::FEATURE_NAME,
                    "readerFeatures",
                    format!("`{name}` is in readerFeatures, but only writers need it"),
                );
            }
            return;
        }
        if !for_readers {
            return;
        }
        let is_column_mapping = name == features::COLUMN_MAPPING.name;
        let code = match self.protocol.min_reader_version {
            // Reader version 2 has no list, and stands for column mapping.
            2 if is_column_mapping => return,
            // Delta 3.1 left it out for Iceberg tables, so this has a milder code.
            LISTING_READER if is_column_mapping => metadata::UNLISTED_FOR_READERS,
            _ => metadata::BAD_PROTOCOL,
        };
        self.report(
            code,
            "readerFeatures",
            format!("readers need the feature `{name}` too, but it is only in writerFeatures"),
        );
    }
}

/// Checks that the protocol supports the features that the metadata uses, and that those go together.
pub fn check_use(table: &SnapshotDefinition, spot: &Spot, diagnostics: &mut DiagnosticSink) {
    for feature in features::in_use(&table.schema, &table.metadata.configuration) {
        if table.supports(feature) {
            continue;
        }
        let message = format!("the table uses `{}`, which its protocol does not support", feature.name);
        if NEVER_INERT.contains(&feature) {
            diagnostics.add(metadata::FEATURE_NOT_LISTED, spot.location(), message);
        } else if *feature == features::COLUMN_MAPPING
            || (*feature == features::TYPE_WIDENING && has_type_changes(table))
        {
            let doubt = "the protocol gives the setting a meaning only where the feature is supported";
            diagnostics.add_unproven(metadata::FEATURE_NOT_LISTED, spot.location(), message, doubt);
        } else {
            let message =
                format!("the settings for `{}` do nothing: the protocol does not support it", feature.name);
            diagnostics.add(metadata::INERT, spot.location(), message);
        }
    }
    check_opaque_types(table, spot, diagnostics);
    for message in conflicts(table) {
        diagnostics.add(metadata::FEATURE_CONFLICT, spot.location(), message);
    }
}

/// Checks that each type that is known only by name has its feature, and says what is not checked of it.
fn check_opaque_types(table: &SnapshotDefinition, spot: &Spot, diagnostics: &mut DiagnosticSink) {
    for part in table.schema.parts() {
        let DataType::Opaque(type_name) = part.data_type else { continue };
        let Some(feature) = named::defining_type(type_name) else { continue };
        let column = dotted_name(&part);
        if table.lists_named(|listed| listed == feature) {
            let message =
                format!("`{column}` is {type_name}, so its values, nulls and bounds are not checked");
            diagnostics.add(PARTLY_CHECKED, at_schema(spot), message);
        } else {
            let message =
                format!("`{column}` is {type_name}, but the protocol does not support `{}`", feature.stem);
            diagnostics.add(metadata::FEATURE_NOT_LISTED, at_schema(spot), message);
        }
    }
}

fn has_type_changes(table: &SnapshotDefinition) -> bool {
    table.schema.all_fields().iter().any(|field| field.metadata.contains_key(keys::TYPE_CHANGES))
}

/// A message for each combination of features that the protocol forbids.
fn conflicts(table: &SnapshotDefinition) -> Vec<&'static str> {
    let is_iceberg_v1 = table.is_active(&features::ICEBERG_V1);
    let is_iceberg_v2 = table.is_active(&features::ICEBERG_V2);
    let mut conflicts = Vec::new();
    if is_iceberg_v1 && is_iceberg_v2 {
        conflicts.push("`icebergCompatV1` and `icebergCompatV2` are both on");
    }
    if is_iceberg_v1 && table.supports(&features::DELETION_VECTORS) {
        conflicts.push("`icebergCompatV1` is on while `deletionVectors` is listed");
    }
    if is_iceberg_v2 && table.is_active(&features::DELETION_VECTORS) {
        conflicts.push("`icebergCompatV2` and deletion vectors are both on");
    }
    if table.supports(&features::CLUSTERING) && !table.metadata.partition_columns.is_empty() {
        conflicts.push("the table is both clustered and partitioned");
    }
    // If in-commit timestamps are not even listed, that has been reported at the `protocol` action.
    if table.supports(&features::CATALOG_MANAGED)
        && table.supports(&features::IN_COMMIT_TIMESTAMP)
        && !table.is_active(&features::IN_COMMIT_TIMESTAMP)
    {
        conflicts.push("`catalogManaged` needs in-commit timestamps on");
    }
    conflicts
}
