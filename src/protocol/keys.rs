//! The names that the protocol gives to table properties, column metadata, domains and columns.

// Table properties.
pub const APPEND_ONLY: &str = "delta.appendOnly";
pub const CHECKPOINT_INTERVAL: &str = "delta.checkpointInterval";
pub const CHECKPOINT_POLICY: &str = "delta.checkpointPolicy";
pub const CHECKPOINT_STATS_AS_JSON: &str = "delta.checkpoint.writeStatsAsJson";
pub const CHECKPOINT_STATS_AS_STRUCT: &str = "delta.checkpoint.writeStatsAsStruct";
pub const COMPRESSION_CODEC: &str = "delta.parquet.compression.codec";
pub const CONSTRAINT_PREFIX: &str = "delta.constraints.";
pub const ENABLE_CHANGE_FEED: &str = "delta.enableChangeDataFeed";
pub const ENABLE_DELETION_VECTORS: &str = "delta.enableDeletionVectors";
pub const ENABLE_ICEBERG_V1: &str = "delta.enableIcebergCompatV1";
pub const ENABLE_ICEBERG_V2: &str = "delta.enableIcebergCompatV2";
pub const ENABLE_IN_COMMIT_TIMESTAMPS: &str = "delta.enableInCommitTimestamps";
pub const ENABLE_MATERIALIZE_PARTITIONS: &str = "delta.enableMaterializePartitionColumnsFeature";
pub const ENABLE_ROW_TRACKING: &str = "delta.enableRowTracking";
pub const ENABLE_TYPE_WIDENING: &str = "delta.enableTypeWidening";
pub const ENABLE_VARIANT_SHREDDING: &str = "delta.enableVariantShredding";
pub const FEATURE_PREFIX: &str = "delta.feature.";
pub const ICT_ENABLEMENT_TIMESTAMP: &str = "delta.inCommitTimestampEnablementTimestamp";
/// The id by which Unity Catalog knows a table that it manages.
pub const UNITY_TABLE_ID: &str = "io.unitycatalog.tableId";
pub const ICT_ENABLEMENT_VERSION: &str = "delta.inCommitTimestampEnablementVersion";
pub const INDEXED_COLUMNS: &str = "delta.dataSkippingNumIndexedCols";
pub const LOG_CLEANUP: &str = "delta.enableExpiredLogCleanup";
pub const LOG_RETENTION: &str = "delta.logRetentionDuration";
pub const MAPPING_MAX_ID: &str = "delta.columnMapping.maxColumnId";
pub const MAPPING_MODE: &str = "delta.columnMapping.mode";
pub const PARQUET_FORMAT_VERSION: &str = "delta.parquet.format.version";
pub const PROTECTED_BEFORE: &str = "delta.requireCheckpointProtectionBeforeVersion";
pub const ROW_COMMIT_VERSION_COLUMN: &str = "delta.rowTracking.materializedRowCommitVersionColumnName";
pub const ROW_ID_COLUMN: &str = "delta.rowTracking.materializedRowIdColumnName";
pub const ROW_TRACKING_SUSPENDED: &str = "delta.rowTrackingSuspended";
pub const STATS_COLUMNS: &str = "delta.dataSkippingStatsColumns";
pub const TOMBSTONE_RETENTION: &str = "delta.deletedFileRetentionDuration";
pub const TXN_RETENTION: &str = "delta.setTransactionRetentionDuration";
pub const WRITE_PARTITION_COLUMNS: &str = "delta.writePartitionColumnsToParquet";

// Column metadata.
pub const COLLATIONS: &str = "__COLLATIONS";
pub const COMMENT: &str = "comment";
pub const DEFAULT: &str = "CURRENT_DEFAULT";
pub const GENERATION_EXPRESSION: &str = "delta.generationExpression";
pub const IDENTITY_ALLOW_EXPLICIT: &str = "delta.identity.allowExplicitInsert";
pub const IDENTITY_HIGH_WATER_MARK: &str = "delta.identity.highWaterMark";
pub const IDENTITY_START: &str = "delta.identity.start";
pub const IDENTITY_STEP: &str = "delta.identity.step";
pub const INVARIANTS: &str = "delta.invariants";
pub const MAPPING_ID: &str = "delta.columnMapping.id";
pub const MAPPING_NESTED_IDS: &str = "delta.columnMapping.nested.ids";
pub const MAPPING_PHYSICAL_NAME: &str = "delta.columnMapping.physicalName";
pub const TYPE_CHANGES: &str = "delta.typeChanges";
/// A member of each type change under `typeWidening-preview`.
pub const TYPE_CHANGE_VERSION: &str = "tableVersion";

// Metadata domains.
pub const CLUSTERING_DOMAIN: &str = "delta.clustering";
pub const ROW_TRACKING_DOMAIN: &str = "delta.rowTracking";

// Columns of the change feed.
pub const CHANGE_TYPE: &str = "_change_type";
pub const COMMIT_TIMESTAMP: &str = "_commit_timestamp";
pub const COMMIT_VERSION: &str = "_commit_version";

// Row tracking's hidden columns, as Spark selects them.
pub const ROW_COMMIT_VERSION: &str = "_metadata.row_commit_version";
pub const ROW_ID: &str = "_metadata.row_id";

/// The properties that a writer maintains itself, and that a user does not set.
#[cfg(feature = "live")]
pub const MAINTAINED_PROPERTIES: [&str; 5] = [
    MAPPING_MAX_ID,
    ICT_ENABLEMENT_VERSION,
    ICT_ENABLEMENT_TIMESTAMP,
    ROW_ID_COLUMN,
    ROW_COMMIT_VERSION_COLUMN,
];
