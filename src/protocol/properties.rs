//! The values that table properties may have. The protocol decides, and where it is silent, Delta on Spark.

use super::{features, keys, time};

/// Delta on Spark's table properties, less the `delta.` that each starts with.
pub const KNOWN: [&str; 44] = [
    "appendOnly",
    "autoOptimize",
    "autoOptimize.autoCompact",
    "autoOptimize.optimizeWrite",
    "checkpoint.writeStatsAsJson",
    "checkpoint.writeStatsAsStruct",
    "checkpointInterval",
    "checkpointPolicy",
    "checkpointRetentionDuration",
    "columnMapping.maxColumnId",
    "columnMapping.mode",
    "dataSkippingNumIndexedCols",
    "dataSkippingStatsColumns",
    "dataSkippingStringPrefixLength",
    "deletedFileRetentionDuration",
    "enableChangeDataFeed",
    "enableDeletionVectors",
    "enableExpiredLogCleanup",
    "enableFullRetentionRollback",
    "enableIcebergCompatV1",
    "enableIcebergCompatV2",
    "enableIcebergCompatV3",
    "enableInCommitTimestamps",
    "enableMaterializePartitionColumnsFeature",
    "enableRowTracking",
    "enableTypeWidening",
    "enableVariantShredding",
    "inCommitTimestampEnablementTimestamp",
    "inCommitTimestampEnablementVersion",
    "isolationLevel",
    "logRetentionDuration",
    "minReaderVersion",
    "minWriterVersion",
    "parquet.compression.codec",
    "parquet.format.version",
    "randomizeFilePrefixes",
    "randomPrefixLength",
    "requireCheckpointProtectionBeforeVersion",
    "rowTracking.materializedRowCommitVersionColumnName",
    "rowTracking.materializedRowIdColumnName",
    "rowTrackingSuspended",
    "setTransactionRetentionDuration",
    "universalFormat.enabledFormats",
    "writePartitionColumnsToParquet",
];

/// The boolean properties that do not switch a table feature on.
const OTHER_BOOLEANS: [&str; 4] = [
    keys::CHECKPOINT_STATS_AS_JSON,
    keys::CHECKPOINT_STATS_AS_STRUCT,
    keys::ROW_TRACKING_SUSPENDED,
    keys::WRITE_PARTITION_COLUMNS,
];

/// Lists the properties whose value is `true` or `false`.
fn boolean_keys() -> impl Iterator<Item = &'static str> {
    features::ALL.iter().filter_map(|feature| feature.property).chain(OTHER_BOOLEANS)
}

/// The values of a property that has only a few.
pub fn choices(key: &str) -> &'static [&'static str] {
    match key {
        keys::MAPPING_MODE => &["none", "name", "id"],
        keys::CHECKPOINT_POLICY => &["classic", "v2"],
        _ if boolean_keys().any(|known| known == key) => &["true", "false"],
        _ => &[],
    }
}

/// A property has a value that it may not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}")]
pub struct PropertyValueError {
    /// Describes the values that are allowed, as in `true or false`.
    pub expected: &'static str,
}

/// Checks the value of a property. Words may be in any letter case, and an unknown property may hold anything.
///
/// The compression codec may hold anything too, because the protocol only lists the widely supported ones.
pub fn check_value(key: &str, value: &str) -> Result<(), PropertyValueError> {
    let value = value.to_ascii_lowercase();
    let value = value.as_str();
    let (is_allowed, expected) = match key {
        keys::MAPPING_MODE => (choices(key).contains(&value), "none, name or id"),
        keys::CHECKPOINT_POLICY => (choices(key).contains(&value), "classic or v2"),
        // Spark reads these two as 32-bit numbers.
        keys::CHECKPOINT_INTERVAL => {
            (value.parse::<i32>().is_ok_and(|number| number >= 1), "a positive whole number")
        }
        keys::INDEXED_COLUMNS => {
            (value.parse::<i32>().is_ok_and(|number| number >= -1), "a whole number from -1 up")
        }
        keys::MAPPING_MAX_ID | keys::ICT_ENABLEMENT_VERSION | keys::PROTECTED_BEFORE => {
            (value.parse::<i64>().is_ok_and(|number| number >= 0), "a whole number from 0 up")
        }
        keys::ICT_ENABLEMENT_TIMESTAMP => (value.parse::<i64>().is_ok(), "a whole number"),
        keys::PARQUET_FORMAT_VERSION => (is_parquet_format_version(value), "1.0.0 or 2.x.y"),
        keys::TOMBSTONE_RETENTION | keys::TXN_RETENTION => {
            (is_retention(value), "an interval such as `interval 7 days`")
        }
        _ if boolean_keys().any(|known| known == key) => (choices(key).contains(&value), "true or false"),
        _ => return Ok(()),
    };
    if is_allowed { Ok(()) } else { Err(PropertyValueError { expected }) }
}

fn is_parquet_format_version(value: &str) -> bool {
    let numbers: Option<Vec<u32>> = value.split('.').map(|number| number.parse().ok()).collect();
    matches!(numbers.as_deref(), Some([1, 0, 0] | [2, _, _]))
}

/// Whether Spark takes this lowercase text as a retention: an interval that is not negative and has no months.
/// That is more than [`time::parse_interval`] reads, since amounts may have a sign, and seconds a fraction.
fn is_retention(value: &str) -> bool {
    let mut words = value.split_whitespace().peekable();
    words.next_if_eq(&"interval");
    if words.peek().is_none() {
        return false;
    }
    let mut months = 0.0;
    let mut micros = 0.0;
    while let Some(word) = words.next() {
        // A sign may stand apart from its number.
        let amount = match word {
            "+" | "-" => format!("{word}{}", words.next().unwrap_or_default()),
            _ => word.to_owned(),
        };
        let Some(unit) = words.next() else { return false };
        let unit = unit.strip_suffix('s').unwrap_or(unit);
        let is_well_formed =
            amount.chars().all(|c| matches!(c, '0'..='9' | '+' | '-') || (c == '.' && unit == "second"));
        let Ok(amount) = amount.parse::<f64>() else { return false };
        match (unit, time::micros_in(unit)) {
            _ if !is_well_formed => return false,
            ("year", _) => months += 12.0 * amount,
            ("month", _) => months += amount,
            (_, Some(length)) => micros += amount * length as f64,
            (_, None) => return false,
        }
    }
    months == 0.0 && micros >= 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_values(key: &str, allowed: &[&str], refused: &[&str]) {
        for value in allowed {
            assert_eq!(check_value(key, value), Ok(()), "{key} = {value}");
        }
        for value in refused {
            assert!(check_value(key, value).is_err(), "{key} = {value}");
        }
    }

    #[test]
    fn words_numbers_and_versions() {
        assert_values(keys::APPEND_ONLY, &["true", "FALSE"], &["yes", ""]);
        assert_values(keys::MAPPING_MODE, &["Name", "id", "none"], &["names"]);
        assert_values(keys::CHECKPOINT_INTERVAL, &["1", "2147483647"], &["0", "2147483648", "1.0"]);
        assert_values(keys::INDEXED_COLUMNS, &["-1"], &["-2"]);
        assert_values(keys::PARQUET_FORMAT_VERSION, &["1.0.0", "2.12.0"], &["2.", "2.6", "1.1.0"]);
        assert_values(keys::COMPRESSION_CODEC, &["zstd", "brotli"], &[]);
    }

    #[test]
    fn a_retention_has_no_months_and_is_not_negative() {
        assert_values(
            keys::TOMBSTONE_RETENTION,
            &["interval 1 week", "0 DAYS", "1.5 seconds", "1 day - 2 hours"],
            &["", "interval", "7", "interval 1 month", "-1 day", "1.5 days", "1e3 seconds", "1 fortnight"],
        );
    }
}
