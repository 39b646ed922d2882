//! Table features, what switches each on, and the protocol versions that carry them.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{DataType, Properties, Schema, is_enabled, keys};

/// The reader version that lists its features.
pub const LISTING_READER: i32 = 3;
/// The writer version that lists its features.
pub const LISTING_WRITER: i32 = 7;

/// A ratified table feature.
#[derive(Debug, PartialEq, Eq)]
pub struct Feature {
    pub name: &'static str,
    /// Whether readers must implement it too.
    pub for_readers: bool,
    /// The reader and writer versions that imply it, if it is older than feature lists.
    pub legacy: Option<(i32, i32)>,
    /// The boolean property that switches it on, if it has one.
    pub property: Option<&'static str>,
    /// Features that must be listed with it.
    pub requires: &'static [&'static Feature],
}

const fn writer(name: &'static str) -> Feature {
    Feature { name, for_readers: false, legacy: None, property: None, requires: &[] }
}

const fn reader(name: &'static str) -> Feature {
    Feature { for_readers: true, ..writer(name) }
}

pub const APPEND_ONLY: Feature =
    Feature { legacy: Some((1, 2)), property: Some(keys::APPEND_ONLY), ..writer("appendOnly") };
pub const INVARIANTS: Feature = Feature { legacy: Some((1, 2)), ..writer("invariants") };
pub const CHECK_CONSTRAINTS: Feature = Feature { legacy: Some((1, 3)), ..writer("checkConstraints") };
pub const CHANGE_DATA_FEED: Feature =
    Feature { legacy: Some((1, 4)), property: Some(keys::ENABLE_CHANGE_FEED), ..writer("changeDataFeed") };
pub const GENERATED_COLUMNS: Feature = Feature { legacy: Some((1, 4)), ..writer("generatedColumns") };
pub const COLUMN_MAPPING: Feature = Feature { legacy: Some((2, 5)), ..reader("columnMapping") };
pub const IDENTITY_COLUMNS: Feature = Feature { legacy: Some((1, 6)), ..writer("identityColumns") };
pub const COLUMN_DEFAULTS: Feature = writer("allowColumnDefaults");
pub const DELETION_VECTORS: Feature =
    Feature { property: Some(keys::ENABLE_DELETION_VECTORS), ..reader("deletionVectors") };
pub const DOMAIN_METADATA: Feature = writer("domainMetadata");
pub const ROW_TRACKING: Feature = Feature {
    property: Some(keys::ENABLE_ROW_TRACKING),
    requires: &[&DOMAIN_METADATA],
    ..writer("rowTracking")
};
pub const TIMESTAMP_NTZ: Feature = reader("timestampNtz");
pub const V2_CHECKPOINT: Feature = reader("v2Checkpoint");
pub const IN_COMMIT_TIMESTAMP: Feature =
    Feature { property: Some(keys::ENABLE_IN_COMMIT_TIMESTAMPS), ..writer("inCommitTimestamp") };
pub const CATALOG_MANAGED: Feature =
    Feature { requires: &[&IN_COMMIT_TIMESTAMP], ..reader("catalogManaged") };
pub const ICEBERG_V1: Feature = Feature {
    property: Some(keys::ENABLE_ICEBERG_V1),
    requires: &[&COLUMN_MAPPING],
    ..writer("icebergCompatV1")
};
pub const ICEBERG_V2: Feature = Feature {
    property: Some(keys::ENABLE_ICEBERG_V2),
    requires: &[&COLUMN_MAPPING],
    ..writer("icebergCompatV2")
};
pub const CLUSTERING: Feature = Feature { requires: &[&DOMAIN_METADATA], ..writer("clustering") };
pub const VACUUM_PROTOCOL_CHECK: Feature = reader("vacuumProtocolCheck");
pub const TYPE_WIDENING: Feature =
    Feature { property: Some(keys::ENABLE_TYPE_WIDENING), ..reader("typeWidening") };
pub const VARIANT_TYPE: Feature = reader("variantType");
pub const VARIANT_SHREDDING: Feature = Feature {
    property: Some(keys::ENABLE_VARIANT_SHREDDING),
    requires: &[&VARIANT_TYPE],
    ..reader("variantShredding")
};

pub const ALL: [&Feature; 22] = [
    &APPEND_ONLY,
    &INVARIANTS,
    &CHECK_CONSTRAINTS,
    &CHANGE_DATA_FEED,
    &GENERATED_COLUMNS,
    &COLUMN_MAPPING,
    &IDENTITY_COLUMNS,
    &COLUMN_DEFAULTS,
    &DELETION_VECTORS,
    &DOMAIN_METADATA,
    &ROW_TRACKING,
    &TIMESTAMP_NTZ,
    &V2_CHECKPOINT,
    &IN_COMMIT_TIMESTAMP,
    &CATALOG_MANAGED,
    &ICEBERG_V1,
    &ICEBERG_V2,
    &CLUSTERING,
    &VACUUM_PROTOCOL_CHECK,
    &TYPE_WIDENING,
    &VARIANT_TYPE,
    &VARIANT_SHREDDING,
];

pub fn find(name: &str) -> Option<&'static Feature> {
    ALL.into_iter().find(|feature| feature.name == name)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MappingMode {
    None,
    Name,
    Id,
}

impl MappingMode {
    /// The mode that the properties ask for, or `None` if it is not one of the three.
    pub fn of(properties: &Properties) -> Option<Self> {
        match properties.get(keys::MAPPING_MODE).map(|mode| mode.to_ascii_lowercase()).as_deref() {
            None | Some("none") => Some(Self::None),
            Some("name") => Some(Self::Name),
            Some("id") => Some(Self::Id),
            Some(_) => None,
        }
    }
}

/// The features that a schema and properties switch on, without those that they require in turn.
pub fn in_use(schema: &Schema, properties: &Properties) -> Vec<&'static Feature> {
    let fields = schema.all_fields();
    let has_key = |key: &str| fields.iter().any(|field| field.metadata.contains_key(key));
    let has_type = |wanted: DataType| schema.contains(&|data_type| *data_type == wanted);
    let by_metadata = [
        (&INVARIANTS, has_key(keys::INVARIANTS)),
        (&CHECK_CONSTRAINTS, properties.keys().any(|key| key.starts_with(keys::CONSTRAINT_PREFIX))),
        (&GENERATED_COLUMNS, has_key(keys::GENERATION_EXPRESSION)),
        (&COLUMN_MAPPING, matches!(MappingMode::of(properties), Some(MappingMode::Name | MappingMode::Id))),
        (&IDENTITY_COLUMNS, has_key(keys::IDENTITY_START)),
        (&COLUMN_DEFAULTS, has_key(keys::DEFAULT)),
        (&TIMESTAMP_NTZ, has_type(DataType::TimestampNtz)),
        (
            &V2_CHECKPOINT,
            properties.get(keys::CHECKPOINT_POLICY).is_some_and(|policy| policy.eq_ignore_ascii_case("v2")),
        ),
        (&TYPE_WIDENING, has_key(keys::TYPE_CHANGES)),
        (&VARIANT_TYPE, has_type(DataType::Variant)),
    ];
    let used = |feature: &&Feature| {
        feature.property.is_some_and(|key| is_enabled(properties, key))
            || by_metadata.contains(&(feature, true))
    };
    ALL.into_iter().filter(used).collect()
}

/// The `protocol` action.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Protocol {
    pub min_reader_version: i32,
    pub min_writer_version: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reader_features: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub writer_features: Option<Vec<String>>,
}

impl Protocol {
    /// Whether writers must respect the feature: it is listed, or the writer version implies it.
    pub fn supports(&self, feature: &Feature) -> bool {
        match &self.writer_features {
            Some(listed) => listed.iter().any(|name| name == feature.name),
            None => feature.legacy.is_some_and(|(reader, writer)| {
                self.min_reader_version >= reader && self.min_writer_version >= writer
            }),
        }
    }

    /// What a reader must implement: the listed reader features, or what the reader version implies.
    pub fn features_for_readers(&self) -> BTreeSet<String> {
        match &self.reader_features {
            Some(listed) => listed.iter().cloned().collect(),
            None => {
                (self.min_reader_version == 2).then(|| COLUMN_MAPPING.name.to_owned()).into_iter().collect()
            }
        }
    }

    /// Every feature that is listed or that the versions imply.
    pub fn features(&self) -> BTreeSet<String> {
        let implied =
            ALL.into_iter().filter(|feature| self.supports(feature)).map(|feature| feature.name.to_owned());
        implied.chain(self.reader_features.iter().chain(&self.writer_features).flatten().cloned()).collect()
    }
}
